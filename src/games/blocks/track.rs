//! Two-step garage in D minor.

use crate::engine::audio::music::{Part, Role, Track};
use crate::engine::audio::patch::*;

pub const TRACK: Track = Track {
    key_note: 62,
    bpm: 130,
    swing: 28,
    side_chain: 0.4,
    reverb_seconds: 1.5,
    form: "iggbDD_bDDg_gbDDgg_bDD",
    harmony: "0001112212303244011314",
    progressions: &["0356", "0564", "5534", "0033", "3460"],
    voicing: &[0, 2, 4, 6],
    parts: &[
        Part {
            lane: "001012.0120.201210.012",
            role: Role::Kick,
            patch: Patch { transpose: -29, bend: 2.0, decay: 0.07, ..KICK },
            patterns: &[
                "X.........X..... X......x..X.....",
                "X......x..X..... X.x.......X..o..",
                "X...X...X...X..o X...X..xX...X...",
            ],
        },
        Part {
            lane: "001011.0110.101101.011",
            role: Role::Snare,
            patch: Patch {
                transpose: 2,
                noise: 1.4,
                cutoff: 320.0,
                decay: 0.035,
                gain: 0.18,
                ..SNARE
            },
            patterns: &["....X.......X...", "....X..?.o..X... ....X....?..X..o"],
        },
        Part {
            lane: "0111220122101122010122",
            role: Role::Hat,
            patch: Patch { transpose: -3, cutoff: 6500.0, noise: 1.0, gain: 0.13, ..HAT },
            patterns: &["..x...x...x..ox.", "o.X..ox.o.X..o.x", "o?Xo.oX?o.Xx.oXo"],
        },
        Part {
            lane: ".01.1100110.1.1101..11",
            role: Role::Percussion,
            patch: RIM,
            patterns: &["...x.....x....?. ...x..?....x....", ".?.x..x..x.?...x"],
        },
        Part {
            lane: "..0.00..00..0.00.0..00",
            role: Role::Percussion,
            patch: Patch { decay: 0.05, ..OPEN_HAT },
            patterns: &["..x.......x...x."],
        },
        Part {
            lane: "001012.0123.301230.021",
            role: Role::Bass,
            patch: Patch {
                source: Source::Fm { ratio: 2.0, depth: 0.35 },
                cutoff: 900.0,
                sweep_time: 0.16,
                follow: 0.7,
                gain: 0.27,
                ..SUB
            },
            patterns: &[
                "0--..0....4-.2..",
                "0-.7..0-..4-..6. 0-.7..0-..?-.?..",
                "0---..0--.7-.0-. ..0-..?-.0--.?-.",
                "0-----....0-.?.. ...0--.?..0-....",
            ],
        },
        Part {
            lane: "0011221012302122.01021",
            role: Role::Chords,
            patch: Patch {
                source: Source::Fm { ratio: 3.0, depth: 0.2 },
                decay: 0.14,
                sustain: 0.3,
                release: 0.02,
                delay: 0.4,
                ..PIANO
            },
            patterns: &[
                "...x..x-....x...",
                "x-.x..x-...x.?.. ...x..x-.x...x..",
                ".x.x..X-.x.x..X-",
                "X-----.....x.... ...x--....?.....",
            ],
        },
        Part {
            lane: "0..0.000.0.0.0.00.00.0",
            role: Role::Pad,
            patch: Patch { source: Source::Square, cutoff: 900.0, gain: 0.03, ..PAD },
            patterns: &["x---------------"],
        },
        Part {
            lane: ".0.1.10.0101.1.0101.01",
            role: Role::Arpeggio,
            patch: Patch { decay: 0.1, pan: 0.45, ..BELL },
            patterns: &[".7.?..4..?.7..?.", "7.?4.?7.9.?4.?.2"],
        },
        Part {
            lane: "..2.012.10.22.01.22.10",
            role: Role::Lead,
            patch: Patch {
                source: Source::Saw,
                transpose: 0,
                filter: Pass::Band,
                cutoff: 1100.0,
                resonance: 3.0,
                sweep: -1.2,
                sweep_time: 0.06,
                bend: -0.17,
                bend_time: 0.04,
                gain: 0.351,
                ..LEAD
            },
            patterns: &[
                "4.2.0..2..4-..7. 4.2.0..2..0-.... 4.2.0..2..4-..7. 9.7.6..?..?-....",
                "7.4.7..9..7-..4. 2.4.7..4..2-0--- 7.4.7..9..b-..9. ?.?.?..4..7-----",
                "......?..?-..... ...?..?..?---...",
            ],
        },
    ],
};
