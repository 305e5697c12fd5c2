//! Where a bot would like a piece to go. It looks at one piece, and at each place that a turn and
//! a slide can reach: a few dozen boards.

use super::board::{Board, FULL_ROW};
use super::piece::{Kind, Piece, Turn};
use super::tuning::*;
use crate::engine::prelude::*;

/// What each of Pierre Dellacherie's measures of a stack costs.
const LANDING_COST: i32 = 45;
const ROW_EDGE_COST: i32 = 32;
const COLUMN_EDGE_COST: i32 = 93;
const HOLE_COST: i32 = 79;
const PIT_COST: i32 = 34;
const LINE_GAIN: i32 = 34;

/// While the stack is clean and lower than this, the right column is kept open for a quad.
const SAFE_HEIGHT: u32 = 12;
const SHAFT: u16 = 1 << (COLUMNS - 1);
const SPOILT_SHAFT_COST: i32 = 420;
const SPENT_I_COST: i32 = 90;
const QUAD_GAIN: i32 = 1000;

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Plan {
    pub turn: Option<Turn>,
    /// The left edge of the piece's box, once it is in place.
    pub x: i32,
    /// A last turn, to be made on the ground.
    pub spin: Option<Turn>,
}

/// What limits a bot's choice.
pub struct Planner<'a> {
    pub board: &'a Board,
    /// The rows that a piece falls in the time that the bot needs for each column.
    pub rows_per_shift: u32,
    /// The most by which it misjudges a cost.
    pub doubt: u32,
    pub rng: &'a mut Rng,
}

impl Planner<'_> {
    /// The plan that seems best, and its cost.
    pub fn best(&mut self, piece: Piece) -> (Plan, i32) {
        let board = self.board;
        // Once pieces fall fast, a high stack would wall off the shaft.
        let safe_height = SAFE_HEIGHT.saturating_sub(self.rows_per_shift * 2);
        let stacking = board.height() < safe_height && is_clean(board);
        let mut best = (Plan { turn: None, x: piece.x, spin: None }, i32::MAX);
        placements(board, piece, self.rows_per_shift, |plan, landed| {
            let cost = cost(board, landed, stacking) + self.rng.below(self.doubt + 1) as i32;
            if cost < best.1 {
                best = (plan, cost);
            }
        });
        best
    }
}

/// Visits each plan that a turn and a slide can carry out, with where the piece then lands.
pub fn placements(
    board: &Board,
    piece: Piece,
    rows_per_shift: u32,
    mut visit: impl FnMut(Plan, Piece),
) {
    for turn in [None, Some(Turn::Clockwise), Some(Turn::Anticlockwise), Some(Turn::Half)] {
        let turned = turn.map_or(Some((0, piece)), |turn| board.turned(piece, turn));
        let Some((_, start)) = turned else { continue };
        for direction in [-1, 1] {
            let mut place = start;
            while board.fits(place) {
                visit(Plan { turn, x: place.x, spin: None }, board.dropped(place));
                place = board.slid(place, (0, -1), rows_per_shift).moved(direction, 0);
            }
        }
    }
}

/// No holes, and nothing in the shaft.
fn is_clean(board: &Board) -> bool {
    board.rows.windows(2).all(|pair| pair[1] & !pair[0] == 0 && pair[0] & SHAFT == 0)
}

fn cost(board: &Board, landed: Piece, stacking: bool) -> i32 {
    let mut after = board.clone();
    let lines = after.lock(landed).count_ones() as i32;
    let landing = landed.cells().iter().map(|cell| cell.1).sum::<i32>() * LANDING_COST / 4;
    let ambition = match lines {
        4 => -QUAD_GAIN,
        _ if !stacking => 0,
        _ if landed.span().1 == COLUMNS => SPOILT_SHAFT_COST,
        _ if landed.kind == Kind::I => SPENT_I_COST,
        _ => 0,
    };
    landing + ambition - lines * LINE_GAIN + untidiness(&after, if stacking { SHAFT } else { 0 })
}

/// The columns in `wall` are taken to be filled.
fn untidiness(board: &Board, wall: u16) -> i32 {
    let count = |cells: u16| cells.count_ones() as i32;
    let (mut total, mut above, mut roofed) = (0, wall, 0);
    // The pit cells of the last few rows, the nearest first. Each row of depth costs more.
    let mut pits = [0; 4];
    for row in board.rows[..board.height() as usize].iter().rev().map(|row| row | wall) {
        let (on_left, on_right) = (row << 1 | 1, row >> 1 | SHAFT);
        let pit = !row & on_left & on_right & FULL_ROW;
        pits = [pit, pit & pits[0], pit & pits[1], pit & pits[2]];
        // An empty row has two edges, so only those beyond two count against a row.
        total += ROW_EDGE_COST * (count(on_left ^ (row | 1 << COLUMNS)) - 2)
            + COLUMN_EDGE_COST * count(row ^ above)
            + HOLE_COST * count(roofed & !row)
            + PIT_COST * pits.into_iter().map(count).sum::<i32>();
        (above, roofed) = (row, roofed | row);
    }
    total + COLUMN_EDGE_COST * count(above ^ FULL_ROW)
}
