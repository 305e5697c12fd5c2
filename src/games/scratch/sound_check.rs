//! Tapping along to a house track's first bars shows how late the player hears them.

use crate::engine::prelude::*;
use crate::engine::setting::{PlayerSetting, Scale};
use serde::Serialize;

const MOST_DELAY_MS: u32 = 300;
pub const TAPS: usize = 5;
/// A tap is in time with the others if it is within so many seconds of their median.
const STEADY: f64 = 0.04;
/// A tap belongs to the beat before it, unless it is within this share of a beat of the next.
const EARLIEST: f64 = 0.25;

/// In milliseconds. The picture and the judging wait for the sound by this long.
pub const DELAY: PlayerSetting = PlayerSetting::new(
    ["scratch-delay1", "scratch-delay2"],
    text("Sound delay (ms)", "音の遅れ (ms)"),
    0,
    Scale::Count { min: 0, max: MOST_DELAY_MS },
);
/// It turns itself off once a check has been passed.
pub const WANTED: PlayerSetting = PlayerSetting::new(
    ["scratch-check1", "scratch-check2"],
    text("Sound check at the start", "開始時にサウンドチェック"),
    1,
    Scale::Switch,
);

#[derive(Clone, Default, Serialize)]
pub struct SoundCheck {
    /// How many seconds after its beat each of the latest taps was.
    lags: Vec<f64>,
    last_beat: Option<f64>,
}

impl SoundCheck {
    pub fn taps(&self) -> usize {
        self.lags.len()
    }

    /// Takes a tap at so many beats. Returns the delay in milliseconds, once enough taps agree.
    pub fn tap(&mut self, beats: f64, beat_seconds: f64) -> Option<u32> {
        let beat = (beats + EARLIEST).floor();
        // Two taps to a beat are not tapping along.
        if self.last_beat.replace(beat) == Some(beat) {
            self.lags.clear();
        }
        self.lags.push((beats - beat) * beat_seconds);
        self.lags.sort_by(f64::total_cmp);
        let median = self.lags[self.lags.len() / 2];
        let steady: Vec<f64> =
            self.lags.iter().copied().filter(|lag| (lag - median).abs() <= STEADY).collect();
        let mean = steady.iter().sum::<f64>() / steady.len() as f64;
        (steady.len() >= TAPS).then(|| ((1000.0 * mean).round() as u32).min(MOST_DELAY_MS))
    }
}
