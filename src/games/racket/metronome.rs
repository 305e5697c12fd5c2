//! The one clock that the music and the court share.
//!
//! Balls and targets move in court seconds, of which a beat is always [`BEAT`]: they are real
//! seconds at 120 BPM. So a ball that is due on a beat lands on it, whatever the tempo does meanwhile.

use crate::engine::clock::TICKS_PER_SECOND;
use crate::engine::prelude::*;
use serde::Serialize;

/// In court seconds.
pub const BEAT: f64 = 0.5;
/// The tempo rises by 1 BPM in this many ticks: too gently to see in a ball's flight.
const RISE_TICKS: u32 = 4;

#[derive(Clone, Copy, Serialize)]
pub struct Metronome {
    pub bpm: u32,
    /// The sum of every tick's BPM, which counts beats without rounding.
    elapsed: u64,
    ticks_to_rise: u32,
}

impl Metronome {
    pub fn new(bpm: u32) -> Metronome {
        Metronome { bpm, elapsed: 0, ticks_to_rise: 0 }
    }

    /// Plays a tick, and moves the tempo towards `goal`.
    pub fn advance(&mut self, goal: u32) {
        self.ticks_to_rise = self.ticks_to_rise.saturating_sub(1);
        if self.bpm > goal {
            self.bpm -= 1;
        } else if self.bpm < goal && self.ticks_to_rise == 0 {
            self.bpm += 1;
            self.ticks_to_rise = RISE_TICKS;
        }
        self.elapsed += u64::from(self.bpm);
    }

    /// Beats since the run began, at the end of the last tick.
    pub fn beat(&self) -> f64 {
        self.elapsed as f64 / f64::from(60 * TICKS_PER_SECOND)
    }

    /// Court seconds in a real second.
    pub fn rate(&self) -> f64 {
        f64::from(self.bpm) * BEAT / 60.0
    }

    /// Court seconds in a tick.
    pub fn tick(&self) -> f64 {
        TICK * self.rate()
    }
}
