//! Finesse: bringing a piece to its place in as few moves as there can be.

use super::board::Board;
use super::piece::{Piece, Turn};
use serde::Serialize;

/// A key is a press, a quarter turn by the wheel, or one sweep of the wheel that shifts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Finesse {
    pub keys: u32,
    /// Pieces that took more moves than they needed.
    pub faults: u32,
    /// Keys that have shifted or turned the piece in play.
    moves: u32,
    /// The way that the wheel last shifted this piece, or 0.
    sweep: i32,
    /// A piece that was soft dropped may have been tucked or spun, and is not judged.
    soft_dropped: bool,
}

impl Finesse {
    pub fn count_move(&mut self) {
        self.keys += 1;
        self.moves += 1;
    }

    pub fn count_sweep(&mut self, columns: i32) {
        if columns != 0 && columns.signum() != self.sweep {
            self.sweep = columns.signum();
            self.count_move();
        }
    }

    pub fn excuse_piece(&mut self) {
        self.soft_dropped = true;
    }

    pub fn judge(&mut self, locked: Piece) {
        self.faults += u32::from(!self.soft_dropped && self.moves > fewest_moves(locked));
    }

    pub fn begin_piece(&mut self) {
        *self = Finesse { keys: self.keys, faults: self.faults, ..Finesse::default() };
    }
}

/// The fewest taps, slides to a wall and quarter turns that bring a new piece over this place.
pub fn fewest_moves(goal: Piece) -> u32 {
    let open = &Board::default();
    let mut reached = vec![Piece::entering(goal.kind)];
    let (goal, mut moves) = (footprint(goal), 0);
    while reached.iter().all(|&piece| footprint(piece) != goal) {
        for piece in reached.clone() {
            let shifts = [(-1, 1), (1, 1), (-1, u32::MAX), (1, u32::MAX)]
                .map(|(right, count)| open.slid(piece, (right, 0), count));
            let turns = [Turn::Clockwise, Turn::Anticlockwise]
                .map(|turn| open.turned(piece, turn).map_or(piece, |(_, turned)| turned));
            for next in shifts.into_iter().chain(turns) {
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
        moves += 1;
    }
    moves
}

/// Its cells, whatever its height and whichever of two like facings it has.
fn footprint(piece: Piece) -> [(i32, i32); 4] {
    let mut cells = piece.moved(0, -piece.bottom()).cells();
    cells.sort_unstable();
    cells
}
