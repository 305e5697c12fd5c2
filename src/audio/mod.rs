//! The music: records, and the turntable that plays them. It knows no game and no browser.

pub mod analysis;
#[cfg(test)]
mod tests;
pub mod turntable;

use crate::engine::audio::music::Track;
use crate::engine::audio::sound::Wave;
use turntable::Motion;

/// Deep house in G minor.
pub const PICKER_TRACK: Track = Track {
    key_note: 55,
    bpm: 118,
    swing: 22,
    chords: b"00355340",
    drums: b"k...x...k...x...",
    hats: b"..o...oh..o..ho.",
    bass: b"0-.0..4...0-..6.0..0..7.4-..0.6.",
    keys: b"..x..x.....x..x.",
    lead: b"....4-.2-.0-........2.4.6-4-....7-.6-.4-..2.4---..2.0.2-..0-....",
    bass_wave: Wave::Triangle,
    lead_wave: Wave::Sine,
};

/// What should be heard.
pub struct Mix {
    pub track: &'static Track,
    pub motion: Motion,
    /// From 1 to [`LAYERS`](crate::engine::audio::music::LAYERS).
    pub layers: u32,
    /// From -1, all highs cut, to 1, all lows cut.
    pub filter: f64,
    /// Gains, from 0 to 1.
    pub music: f64,
    pub effects: f64,
}
