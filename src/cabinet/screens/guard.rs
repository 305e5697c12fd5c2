//! A screen that cuts into play is deaf for a moment, since the game's buttons are still being hit.

use crate::controls::Signal;

/// Presses that come this close together are one burst of fire.
const BURST_GAP_MS: f64 = 450.0;
/// Whoever is still pressing by now means it.
const LONGEST_MS: f64 = 3500.0;

pub struct Guard {
    raised_at: f64,
    until: f64,
}

impl Guard {
    pub fn new(now: f64, ms: f64) -> Guard {
        Guard { raised_at: now, until: now + ms }
    }

    /// A press that it stops keeps it up for the next of that burst.
    pub fn stops(&mut self, signal: Signal, now: f64) -> bool {
        let is_up = now < self.until;
        if is_up && matches!(signal, Signal::Press { .. } | Signal::Choose) {
            self.until = (now + BURST_GAP_MS).clamp(self.until, self.raised_at + LONGEST_MS);
        }
        is_up
    }
}
