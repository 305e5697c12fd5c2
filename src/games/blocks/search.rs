//! The master's way of choosing: a beam search through the queue, which builds slots for T-spins
//! and keeps back-to-back alive. It looks one piece further in each tick, so no tick is slow.
//! The measures of a stack, and their first weights, are those of the Cold Clear bot.

use super::board::{Board, FULL_ROW, Spin};
use super::piece::{Kind, Piece, Turn};
use super::plan::{Plan, placements};
use super::tuning::*;
use super::well::Well;
use serde::Serialize;

/// How many pieces it looks through, and how many lines of play it keeps at each.
const DEPTH: usize = 5;
const BEAM_WIDTH: usize = 7;

/// By lines cleared.
const CLEAR_COST: [i32; 5] = [0, 143, 100, 58, -390];
const SPIN_GAIN: [i32; 4] = [0, 121, 520, 700];
const SLOT_GAIN: [i32; 3] = [30, 170, 300];
const BACK_TO_BACK_GAIN: i32 = 104;
const SPENT_T_COST: i32 = 152;

const HEIGHT_COST: i32 = 39;
/// For each row above these heights.
const PERIL_COSTS: [(i32, i32); 2] = [(10, 150), (15, 511)];
const STEP_COST: i32 = 24;
const SQUARED_STEP_COST: i32 = 7;
const HOLE_COST: i32 = 173;
const ROOF_COST: i32 = 17;
const ROW_EDGE_COST: i32 = 5;
/// For each row that is full but for the lowest column.
const READY_ROW_GAIN: i32 = 57;

#[derive(Clone, Debug, Serialize)]
pub struct Search {
    /// The best is first.
    beam: Vec<Line>,
    depth: usize,
}

/// A line of play.
#[derive(Clone, Debug, Serialize)]
struct Line {
    first: Option<Choice>,
    board: Board,
    hold: Option<Kind>,
    /// How many pieces it has taken, counting the one in play.
    taken: usize,
    back_to_back: bool,
    /// What its clears have cost, and that together with the stack that they leave.
    spent: i32,
    cost: i32,
}

/// What to do with the piece in play.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Choice {
    /// The plan is for the piece that holding brings in.
    pub holds: bool,
    pub plan: Plan,
}

impl Search {
    pub fn new(well: &Well) -> Search {
        let (board, hold, back_to_back) =
            (well.board.clone(), well.hold, well.tally.hard_streak > 0);
        let root = Line { first: None, board, hold, taken: 0, back_to_back, spent: 0, cost: 0 };
        Search { beam: vec![root], depth: 0 }
    }

    /// Looks one piece further. Returns its choice once it has looked far enough.
    pub fn deepen(&mut self, well: &Well, rows_per_shift: u32) -> Option<Choice> {
        let mut lines = Vec::new();
        for line in &self.beam {
            line.branch(well, rows_per_shift, &mut lines);
        }
        lines.sort_by_key(|line| line.cost);
        // Two facings, or two orders, often come to the same thing.
        lines.dedup_by(|a, b| a.board.rows == b.board.rows && a.hold == b.hold);
        lines.truncate(BEAM_WIDTH);
        if !lines.is_empty() {
            self.beam = lines;
        }
        self.depth += 1;
        if self.depth < DEPTH { None } else { self.beam[0].first }
    }
}

impl Line {
    /// Adds each way of going on by one piece, with and without holding.
    fn branch(&self, well: &Well, rows_per_shift: u32, lines: &mut Vec<Line>) {
        let dealt = |index: usize| match index {
            0 => well.falling.piece,
            _ => self.board.entry(well.queue.previews()[index - 1]),
        };
        let mut place = |piece: Piece, holds: bool, hold: Option<Kind>, taken: usize| {
            let mut add = |plan: Plan, landed: Piece, spin: Spin| {
                let first = self.first.or(Some(Choice { holds, plan }));
                let line = Line { first, hold, taken, ..self.clone() };
                lines.push(line.after(landed, spin, well.garbage.count()));
            };
            placements(&self.board, piece, rows_per_shift, |plan, landed| {
                add(plan, landed, Spin::None);
                for (spin, spun) in spins(&self.board, landed) {
                    add(Plan { spin: Some(spin), ..plan }, spun, Spin::Full);
                }
            });
        };
        let piece = dealt(self.taken);
        place(piece, false, self.hold, self.taken + 1);
        if well.may_hold || self.first.is_some() {
            match self.hold {
                Some(held) => place(self.board.entry(held), true, Some(piece.kind), self.taken + 1),
                None => place(dealt(self.taken + 1), true, Some(piece.kind), self.taken + 2),
            }
        }
    }

    fn after(mut self, landed: Piece, spin: Spin, garbage: u32) -> Line {
        let lines = self.board.lock(landed).count_ones() as usize;
        self.spent += match (spin, landed.kind) {
            (Spin::Full, _) => -SPIN_GAIN[lines],
            (_, Kind::T) => CLEAR_COST[lines] + SPENT_T_COST,
            _ => CLEAR_COST[lines],
        };
        if lines > 0 {
            let hard = lines == 4 || spin == Spin::Full;
            self.spent -= BACK_TO_BACK_GAIN * i32::from(hard && self.back_to_back);
            self.back_to_back = hard;
        }
        let chain = BACK_TO_BACK_GAIN / 2 * i32::from(self.back_to_back);
        self.cost = self.spent - chain + prospect_cost(&self.board, garbage);
        self
    }
}

/// Each turn by which a piece that has landed becomes a T-spin, and where it then lies.
fn spins(board: &Board, landed: Piece) -> impl Iterator<Item = (Turn, Piece)> {
    let turns = [Turn::Clockwise, Turn::Anticlockwise];
    turns.into_iter().filter(move |_| landed.kind == Kind::T).filter_map(move |turn| {
        let (kick, spun) = board.turned(landed, turn)?;
        let counts = board.spin(spun, turn, kick) == Spin::Full && !board.fits(spun.moved(0, -1));
        counts.then_some((turn, spun))
    })
}

/// A stack with a slot is judged as it will be once a T has been spun into that.
fn prospect_cost(board: &Board, garbage: u32) -> i32 {
    let peril = |(safe, cost): (i32, i32)| cost * ((board.height() + garbage) as i32 - safe).max(0);
    let mut cost: i32 = PERIL_COSTS.map(peril).iter().sum();
    if let Some(slot) = t_slot(board) {
        let mut after = board.clone();
        let lines = after.lock(slot).count_ones() as usize;
        cost -= SLOT_GAIN[lines];
        if lines > 0 {
            return cost + stack_cost(&after);
        }
    }
    cost + stack_cost(board)
}

/// A T that points down, under a roof on one side, where it could be dropped in and turned.
fn t_slot(board: &Board) -> Option<Piece> {
    let mut roofed = 0;
    for y in (0..(board.height() as usize).saturating_sub(2)).rev() {
        let [foot, arms, roof] = [0, 1, 2].map(|up| board.rows[y + up]);
        roofed |= roof;
        let notch = foot & !foot >> 1 & foot >> 2;
        let room = !(arms | arms >> 1 | arms >> 2 | roofed >> 1);
        let overhung = roof & !roofed >> 2 | roof >> 2 & !roofed;
        let slots = notch & room & overhung;
        if slots != 0 {
            let x = slots.trailing_zeros() as i32;
            return Some(Piece { kind: Kind::T, facing: 2, x, y: y as i32 });
        }
    }
    None
}

fn stack_cost(board: &Board) -> i32 {
    let count = |cells: u16| cells.count_ones() as i32;
    let rows = &board.rows[..board.height() as usize];
    let (mut heights, mut roofed) = ([0; COLUMNS as usize], 0);
    let mut cost = HEIGHT_COST * rows.len() as i32;
    for (y, &row) in rows.iter().enumerate().rev() {
        for (x, height) in heights.iter_mut().enumerate() {
            if (row & !roofed) >> x & 1 == 1 {
                *height = y as i32 + 1;
            } else if (roofed & !row) >> x & 1 == 1 {
                cost += HOLE_COST + ROOF_COST * (*height - y as i32 - 1).min(6);
            }
        }
        cost += ROW_EDGE_COST * count((row << 1 | 1) ^ (row | 1 << COLUMNS));
        roofed |= row;
    }
    // The lowest column is the shaft for a quad, so its sides are not steps.
    let shaft = (0..heights.len()).rev().min_by_key(|&x| heights[x]).unwrap_or_default();
    let ready =
        rows[heights[shaft] as usize..].iter().take_while(|&&row| row | 1 << shaft == FULL_ROW);
    heights.copy_within(shaft + 1.., shaft);
    for pair in heights[..COLUMNS as usize - 1].windows(2) {
        let step = (pair[0] - pair[1]).abs();
        cost += STEP_COST * step + SQUARED_STEP_COST * step * step;
    }
    cost - READY_ROW_GAIN * ready.count() as i32
}
