//! Piano house in A minor.

use crate::engine::audio::music::Track;
use crate::engine::audio::sound::Wave;

pub const TRACK: Track = Track {
    key_note: 57,
    bpm: 124,
    swing: 10,
    chords: b"05260536",
    drums: b"k...x...k...x...",
    hats: b"..o...o...o..ho.",
    bass: b"0..0..0.7..0.4..0.70.70.70.70.4.",
    keys: b"x..x..x...x..x..",
    lead: b"4-.4-.2.4-..7-..4-.2-.0.2---....7-.7-.9.7-.4-.2.4-.4-.7.4-2-0---",
    bass_wave: Wave::Saw,
    lead_wave: Wave::Square,
};
