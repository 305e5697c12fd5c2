//! One tempo and one downbeat for a whole track, and the ways that a player can correct them.

use super::Onset;
use super::phase::Line;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const BEATS_PER_BAR: usize = 4;
/// The tempos that an edit may reach.
pub const BPM_RANGE: RangeInclusive<f64> = 40.0..=300.0;
pub const FEWEST_TAPS: usize = 4;
/// A track cut on its downbeat keeps its first bar, though that is found up to so many seconds early.
const CUT_SLACK: f64 = 0.02;
/// A tap further than this many beats from the others' line is not in time with them.
const WORST_TAP: f64 = 0.25;
/// The ratios by which a found tempo is likely to be wrong, and how near to one the taps must come.
const MISTAKES: [f64; 7] = [1.0, 2.0, 0.5, 1.5, 2.0 / 3.0, 4.0 / 3.0, 0.75];
const TAPPED_TEMPO_ERROR: f64 = 0.04;
/// Onsets within so many seconds of a tapped beat draw it to them, in turn.
const PULLS: [f64; 2] = [0.06, 0.025];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub bpm: f64,
    /// When some bar begins, in seconds. The grid runs both ways from it.
    pub downbeat: f64,
}

/// Why a grid was left as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditError {
    /// The tempo would leave [`BPM_RANGE`].
    TempoOutOfRange,
    TooFewTaps,
    UnevenTaps,
}

impl Grid {
    pub fn beat_seconds(self) -> f64 {
        60.0 / self.bpm
    }

    pub fn bar_seconds(self) -> f64 {
        self.beat_seconds() * BEATS_PER_BAR as f64
    }

    /// The first beat at or after the start of the track, in seconds.
    pub fn first_beat(self) -> f64 {
        self.downbeat.rem_euclid(self.beat_seconds())
    }

    /// When the first whole bar begins, in seconds. Beats, sixteenths and bars count from here.
    pub fn first_bar(self) -> f64 {
        (self.downbeat + CUT_SLACK).rem_euclid(self.bar_seconds()) - CUT_SLACK
    }

    /// Beats since the first bar began: negative before it.
    pub fn beat_at(self, seconds: f64) -> f64 {
        (seconds - self.first_bar()) / self.beat_seconds()
    }

    pub fn time_of(self, beat: f64) -> f64 {
        self.first_bar() + beat * self.beat_seconds()
    }

    pub(super) fn with_bpm(self, bpm: f64) -> Result<Grid, EditError> {
        if BPM_RANGE.contains(&bpm) {
            Ok(Grid { bpm, ..self })
        } else {
            Err(EditError::TempoOutOfRange)
        }
    }

    /// The grid through taps on successive beats, the first of them a downbeat.
    pub(super) fn through(taps: &[f64]) -> Result<Grid, EditError> {
        if taps.len() < FEWEST_TAPS {
            return Err(EditError::TooFewTaps);
        }
        let mut line = Line::default();
        for (n, &tap) in taps.iter().enumerate() {
            line.add(n as f64, tap, 1.0);
        }
        let (beat, downbeat) = line.fit().ok_or(EditError::TooFewTaps)?;
        let is_even =
            |(n, tap): (usize, &f64)| (tap - downbeat - n as f64 * beat).abs() < WORST_TAP * beat;
        if !taps.iter().enumerate().all(is_even) {
            return Err(EditError::UnevenTaps);
        }
        Grid { bpm: 0.0, downbeat }.with_bpm(60.0 / beat)
    }

    /// No hand taps exactly enough to last a track. So a tapped tempo that is near a simple ratio of
    /// the found one takes that ratio, turning about its beat at `around` seconds.
    pub(super) fn with_tempo_from(self, found: Grid, around: f64) -> Option<Grid> {
        let is_near = |bpm: &f64| (self.bpm / bpm - 1.0).abs() < TAPPED_TEMPO_ERROR;
        let bpm = MISTAKES.into_iter().map(|ratio| found.bpm * ratio).find(is_near)?;
        let beats = (around - self.downbeat) / self.beat_seconds();
        Grid { downbeat: around - beats * 60.0 / bpm, ..self }.with_bpm(bpm).ok()
    }

    /// Moved to where the onsets near its beats gather.
    pub(super) fn pulled_to(mut self, onsets: &[Onset]) -> Grid {
        for reach in PULLS {
            let (mut errors, mut weights) = (0.0, f64::MIN_POSITIVE);
            for onset in onsets {
                let beat = (onset.seconds() - self.downbeat) / self.beat_seconds();
                let error = (beat - beat.round()) * self.beat_seconds();
                if error.abs() < reach {
                    let strength: f64 = onset.strength.into_iter().map(f64::from).sum();
                    errors += strength * strength * error;
                    weights += strength * strength;
                }
            }
            self.downbeat += errors / weights;
        }
        self
    }
}
