//! What a chart is made of, and what a hand can be asked to do.

use super::tuning::{Level, Repertoire};
use serde::Serialize;

/// No two notes need more seconds between them than this: the time to cross the road by keys.
pub const LONGEST_REST: f64 = 0.7;
/// From a spin to the hit on its drop.
pub const SPIN_REST: f64 = 0.2;
/// For the wheel to come to rest after a sweep.
const SETTLING: f64 = 0.4;
/// A wrist on a wheel or a fader is slower than a finger on a pad.
const WRIST_GAP: f64 = 0.16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Catch,
    Hit,
    Hold,
    Scratch,
    Spin,
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Note {
    pub kind: Kind,
    /// In seconds of the track. Only a hold and a spin end later than they begin.
    pub at: f64,
    pub until: f64,
    /// Where a catch is.
    pub lane: f64,
    /// Which way a scratch goes: 1 is forwards, and -1 back.
    pub way: i8,
}

impl Note {
    pub fn new(kind: Kind, at: f64) -> Note {
        Note { kind, at, until: at, lane: 0.5, way: 0 }
    }

    /// Whether a hand can play this and then `later`.
    pub fn leaves_time_for(&self, later: &Note, level: &Level) -> bool {
        use Kind::*;
        let rest = match (self.kind, later.kind) {
            // They leave the needle anywhere.
            (Scratch | Spin, Catch) => LONGEST_REST,
            (Catch, Scratch | Spin) | (Scratch, Spin) | (Spin, Scratch) => SETTLING,
            (Spin, Hit) => SPIN_REST,
            (Catch, Hit) | (Hit, Catch) if level.repertoire == Repertoire::BothHands => 0.0,
            (Scratch, Scratch) | (Cut, Cut) => level.gap.max(WRIST_GAP),
            (Catch, Catch) | (Hit, Hit) => level.gap,
            _ => level.change,
        };
        later.at - self.until >= rest
    }
}
