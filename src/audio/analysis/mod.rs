//! Finds a track's beat grid, onsets and energy. An [`Analyser`] takes the samples, its [`Finisher`]
//! fits the grid, and the [`Analysis`] is what is stored with the track.

mod analyser;
mod features;
mod grid;
mod phase;
mod spectrum;
mod structure;
mod tempo;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod tests;

pub use analyser::{Analyser, Finisher, SHORTEST_SECONDS, SLICE_SAMPLES};
pub use features::LEVEL_SECONDS;
pub use grid::{BEATS_PER_BAR, BPM_RANGE, EditError, FEWEST_TAPS, Grid};
pub use structure::{BARS_PER_PHRASE, Bar, Phrase, Sixteenth};

use serde::{Deserialize, Serialize};

/// Something of the low, mid and high bands. In each, 255 is about the most that the track has.
pub type Bands = [u8; 3];

/// Onsets and levels are kept by the clock. Sixteenths, bars and phrases are worked out from them
/// when asked for, so they follow every edit of the grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub seconds: f64,
    /// About the track itself: edits leave it alone.
    pub verdict: Verdict,
    /// The grid to play to. Unless the verdict is `Steady`, it begins as a guess.
    pub grid: Grid,
    /// The grid before any edit.
    pub found: Grid,
    /// In order of time.
    pub onsets: Vec<Onset>,
    /// The waveform: each band's amplitude, every [`LEVEL_SECONDS`].
    pub levels: Vec<Bands>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Steady,
    /// No one grid fits three quarters of the track.
    NoSteadyBeat,
    /// Under [`SHORTEST_SECONDS`].
    TooShort,
    /// Or empty.
    Silent,
}

/// The start of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Onset {
    pub millisecond: u32,
    pub strength: Bands,
}

impl Onset {
    pub fn seconds(self) -> f64 {
        f64::from(self.millisecond) / 1000.0
    }
}

impl Analysis {
    /// Analyses mono samples in one go, where no picture is waiting.
    pub fn of(samples: &[f32], sample_rate: u32) -> Analysis {
        let mut analyser = Analyser::new(sample_rate);
        analyser.feed(samples);
        let mut finisher = analyser.finish();
        loop {
            if let Some(analysis) = finisher.step() {
                return analysis;
            }
        }
    }

    pub fn halve(&mut self) -> Result<(), EditError> {
        self.grid = self.grid.with_bpm(self.grid.bpm / 2.0)?;
        Ok(())
    }

    pub fn double(&mut self) -> Result<(), EditError> {
        self.grid = self.grid.with_bpm(self.grid.bpm * 2.0)?;
        Ok(())
    }

    /// Moves the grid later, or earlier if negative. A whole beat moves only the bar lines.
    pub fn nudge(&mut self, seconds: f64) {
        self.grid.downbeat += seconds;
    }

    /// Sets the grid from taps on successive beats, in seconds of the track. The first is a downbeat.
    pub fn tap(&mut self, taps: &[f64]) -> Result<(), EditError> {
        let tapped = Grid::through(taps)?;
        self.grid = match tapped.with_tempo_from(self.found, taps[taps.len() / 2]) {
            Some(exact) if self.verdict == Verdict::Steady => exact.pulled_to(&self.onsets),
            _ => tapped,
        };
        Ok(())
    }

    pub fn reset_grid(&mut self) {
        self.grid = self.found;
    }
}
