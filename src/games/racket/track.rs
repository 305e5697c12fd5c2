//! Disco in B minor.

use crate::engine::audio::music::Track;
use crate::engine::audio::sound::Wave;

pub const TRACK: Track = Track {
    key_note: 59,
    bpm: 114,
    swing: 14,
    chords: b"03030634",
    drums: b"k...x...k...x...",
    hats: b"h.ohh.ohh.ohh.oh",
    bass: b"0.7.0.7.0.7.4.6.0.77.04.0.77.64.",
    keys: b".x..x..x.x..x...",
    lead: b"..4.4.2.4-.7-...4.2.0.2-..0.....7.7.9.7-.4-.2.4-..7.4.2-0-2-....",
    bass_wave: Wave::Square,
    lead_wave: Wave::Square,
};
