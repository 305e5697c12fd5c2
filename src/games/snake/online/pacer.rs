//! A jitter buffer's policy. Ticks' worth of news arrive in fits, and should be used one a tick.

use crate::engine::prelude::*;

/// After running dry, it waits until this many have gathered.
const CUSHION: u32 = 5;
/// This many may go unneeded for a whole [`REVIEW_TICKS`]. Any more are only delay.
const SPARE: u32 = 2;
const REVIEW_TICKS: u32 = ticks(2.0);
/// Delay is worked off by one extra in this many ticks.
const HURRY_TICKS: u32 = 4;
/// Any more than this are taken at once.
pub const BACKLOG: u32 = 30;

#[derive(Clone, Default)]
pub struct Pacer {
    flowing: bool,
    ticks: u32,
    /// The fewest that have been left over since the last review.
    fewest: u32,
    delay: u32,
}

impl Pacer {
    /// How many of those that are `waiting` to use in this tick.
    pub fn take(&mut self, waiting: u32) -> u32 {
        if waiting < if self.flowing { 1 } else { CUSHION } {
            *self = Pacer::default();
            return 0;
        }
        if waiting > BACKLOG {
            *self = Pacer::default();
            return waiting - CUSHION;
        }
        (self.flowing, self.ticks) = (true, (self.ticks + 1) % REVIEW_TICKS);
        let hurry = self.delay > 0 && waiting > 1 && self.ticks.is_multiple_of(HURRY_TICKS);
        let taken = 1 + u32::from(hurry);
        self.delay -= u32::from(hurry);
        self.fewest = self.fewest.min(waiting - taken);
        if self.ticks == 0 {
            (self.delay, self.fewest) = (self.fewest.saturating_sub(SPARE), BACKLOG);
        }
        taken
    }
}
