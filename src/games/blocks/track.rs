//! Two-step garage in D minor.

use crate::engine::audio::music::Track;
use crate::engine::audio::sound::Wave;

pub const TRACK: Track = Track {
    key_note: 62,
    bpm: 130,
    swing: 28,
    chords: b"03560564",
    drums: b"k...c..k..k.c...",
    hats: b"h.o..hh.h.o..h.h",
    bass: b"0--..0....4-.2..0-.7..0-..4-..6.",
    keys: b"...x..x.....x.a.",
    lead: b"4.2.0..2..4-..7.4.2.0..2..0-....7.4.7..9..7-..4.2.4.7..4..2-0---",
    bass_wave: Wave::Square,
    lead_wave: Wave::Triangle,
};
