//! Garbage on its way to a well.

use super::board::Board;
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Row {
    gap: u32,
    /// Ticks until it may rise.
    pub warning: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Garbage {
    /// The oldest is first.
    pub rows: Vec<Row>,
    rng: Rng,
}

impl Garbage {
    pub fn new(rng: Rng) -> Garbage {
        Garbage { rows: Vec::new(), rng }
    }

    pub fn count(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The rows of one attack share their gap.
    pub fn announce(&mut self, rows: u32) {
        let row = Row { gap: self.rng.below(COLUMNS as u32), warning: GARBAGE_WARNING_TICKS };
        self.rows.extend((0..rows).map(|_| row));
    }

    pub fn tick(&mut self) {
        for row in &mut self.rows {
            row.warning = row.warning.saturating_sub(1);
        }
    }

    /// Spends an attack on the oldest rows, and returns how many it cancelled.
    pub fn cancel(&mut self, attack: u32) -> u32 {
        let cancelled = attack.min(self.count());
        self.rows.drain(..cancelled as usize);
        cancelled
    }

    /// Raises the rows that are due, and returns how many.
    pub fn rise(&mut self, board: &mut Board) -> u32 {
        let due = self.rows.iter().take_while(|row| row.warning == 0).count() as u32;
        let risen = due.min(GARBAGE_CAP);
        self.rows.drain(..risen as usize).for_each(|row| board.raise(row.gap));
        risen
    }
}
