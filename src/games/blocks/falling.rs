//! The piece in play: how it moves, sinks and comes to lock.

use super::board::{Board, Spin};
use super::piece::{Kind, Piece, Turn};
use super::tuning::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Falling {
    pub piece: Piece,
    /// What it would count as if it locked here.
    pub spin: Spin,
    /// Parts of the way to the next row.
    sunk: u32,
    /// Ticks on the ground since the lock delay last restarted.
    pub rested: u32,
    /// The lowest row that it has reached.
    lowest: i32,
    /// Moves made since it touched the ground at that depth, if it has.
    resets: Option<u32>,
}

impl Falling {
    pub fn enter(kind: Kind, board: &Board) -> Falling {
        let piece = board.entry(kind);
        let lowest = piece.bottom();
        Falling { piece, spin: Spin::None, sunk: 0, rested: 0, lowest, resets: None }
    }

    /// Goes up to `columns` to the right, or left if negative, as one move. False if it cannot.
    pub fn shift(&mut self, columns: i32, board: &Board) -> bool {
        let shifted = board.slid(self.piece, (columns.signum(), 0), columns.unsigned_abs());
        let moved = shifted != self.piece;
        if moved {
            self.restart_lock_delay();
            self.arrive(shifted, Spin::None);
        }
        moved
    }

    /// False if no kick fits, and then nothing has changed.
    pub fn turn(&mut self, turn: Turn, board: &Board) -> bool {
        let Some((kick, turned)) = board.turned(self.piece, turn) else { return false };
        // Gravity must not take back a lift before the player can use it.
        if turned.y > self.piece.y {
            self.sunk = 0;
        }
        self.restart_lock_delay();
        self.arrive(turned, board.spin(turned, turn, kick));
        true
    }

    /// Goes down by up to `rows` at once, and returns how many.
    pub fn lower(&mut self, rows: u32, board: &Board) -> u32 {
        let lowered = board.slid(self.piece, (0, -1), rows);
        let fallen = self.piece.y.abs_diff(lowered.y);
        if fallen > 0 {
            self.sunk = 0;
            self.arrive(lowered, Spin::None);
        }
        fallen
    }

    /// One tick of falling at `speed` parts of a row. Returns the rows fallen.
    pub fn sink(&mut self, speed: u32, board: &Board) -> u32 {
        let sunk = self.sunk + speed;
        let fallen = self.lower(sunk / ROW_PARTS, board);
        self.sunk = sunk % ROW_PARTS;
        if self.grounded(board) {
            self.sunk = 0;
            self.rested += 1;
            self.resets.get_or_insert(0);
        }
        fallen
    }

    pub fn must_lock(&self, board: &Board) -> bool {
        self.grounded(board) && (self.rested > LOCK_TICKS || self.resets >= Some(LOCK_RESETS))
    }

    fn grounded(&self, board: &Board) -> bool {
        !board.fits(self.piece.moved(0, -1))
    }

    fn restart_lock_delay(&mut self) {
        self.rested = 0;
        self.resets = self.resets.map(|resets| resets + 1);
    }

    fn arrive(&mut self, piece: Piece, spin: Spin) {
        (self.piece, self.spin) = (piece, spin);
        if piece.bottom() < self.lowest {
            (self.lowest, self.rested, self.resets) = (piece.bottom(), 0, None);
        }
    }
}
