//! Driving techno in F sharp minor.

use crate::engine::audio::music::Track;
use crate::engine::audio::sound::Wave;

pub const TRACK: Track = Track {
    key_note: 54,
    bpm: 136,
    swing: 0,
    chords: b"00650356",
    drums: b"k...x...k...x..k",
    hats: b"h.ohh.ohh.ohh.oh",
    bass: b".000.000.000.0.7.007.007.004.076",
    keys: b"aa.aa.aa.aa.a.aa",
    lead: b"0-.0-.4-..3-2-..0-.0-.7---4---..7---4-7-9---7-4-7---4-2-4-----..",
    bass_wave: Wave::Saw,
    lead_wave: Wave::Saw,
};
