//! The garbage of a dig: rows with one gap each, which come up as those above them are cleared.

use super::board::Board;
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Dig {
    /// Rows that are still under the floor.
    pub buried: u32,
    /// Rows that are in the well. They are always its lowest.
    pub showing: u32,
    last_gap: u32,
    rng: Rng,
}

impl Dig {
    pub fn new(mut rng: Rng, board: &mut Board) -> Dig {
        let mut dig =
            Dig { buried: DIG_ROWS, showing: 0, last_gap: rng.below(COLUMNS as u32), rng };
        dig.follow_lock(0, board);
        dig
    }

    pub fn rows_left(&self) -> u32 {
        self.buried + self.showing
    }

    /// Takes a bit for each row that a piece cleared, and returns how many rows rose. As in versus,
    /// none rises under a piece that clears.
    pub fn follow_lock(&mut self, cleared: u32, board: &mut Board) -> u32 {
        self.showing -= (cleared & ((1 << self.showing) - 1)).count_ones();
        let risen = if cleared == 0 { self.buried.min(DIG_ROWS_SHOWING - self.showing) } else { 0 };
        for _ in 0..risen {
            // No gap lies right under another.
            let columns = COLUMNS as u32;
            self.last_gap = (self.last_gap + 1 + self.rng.below(columns - 1)) % columns;
            board.raise(self.last_gap);
        }
        (self.buried, self.showing) = (self.buried - risen, self.showing + risen);
        risen
    }
}
