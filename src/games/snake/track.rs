//! Drum and bass in E minor.

use crate::engine::audio::music::Track;
use crate::engine::audio::sound::Wave;

pub const TRACK: Track = Track {
    key_note: 52,
    bpm: 172,
    swing: 0,
    chords: b"00530536",
    drums: b"k...c.....k.c...",
    hats: b"h.h.h.ho..h.h.h.",
    bass: b"0-----..0-4---..0---..7-..0---6-",
    keys: b"a..a..a.a..a..a.",
    lead: b"7-----4---..2-4-0-------........4---7---9-----7-4-----2-4-------",
    bass_wave: Wave::Saw,
    lead_wave: Wave::Triangle,
};
