//! Deep house in G minor.

use crate::engine::audio::music::{Part, Role, Track};
use crate::engine::audio::patch::*;

pub const TRACK: Track = Track {
    key_note: 55,
    bpm: 118,
    swing: 22,
    side_chain: 0.55,
    reverb_seconds: 2.6,
    form: "iggbDD_gbDDgg_bDDgg",
    harmony: "0011223022203033311",
    progressions: &["0033", "0035", "5360", "33552200"],
    voicing: &[2, 4, 6, 8],
    parts: &[
        Part {
            lane: "000001.000101.00110",
            role: Role::Kick,
            patch: Patch { bend: 1.9, noise: 0.1, drive: 0.4, decay: 0.1, ..KICK },
            patterns: &["X...X...X...X...", "X...X...X...X... X...X...X...X.o."],
        },
        Part {
            lane: ".00000..0000..0000.",
            role: Role::Snare,
            patch: Patch { cutoff: 1100.0, decay: 0.04, gain: 0.5, reverb: 0.6, ..CLAP },
            patterns: &["....X.......X..."],
        },
        Part {
            lane: "0011110011101011101",
            role: Role::Hat,
            patch: Patch { transpose: 2, decay: 0.03, gain: 0.11, ..HAT },
            patterns: &["..x...x...x...x.", "..x..?xo..x..ox?"],
        },
        Part {
            lane: ".0.0000.000.0.00000",
            role: Role::Percussion,
            patch: Patch { cutoff: 5500.0, ..SHAKER },
            patterns: &["ooxoooxoooxoo?xo"],
        },
        Part {
            lane: "0.1.01.1.0110..0101",
            role: Role::Percussion,
            patch: Patch { transpose: 12, pan: 0.5, ..RIM },
            patterns: &["...x......x..... ...x...?.....x..", "......x..x.....? .x....x....x...."],
        },
        Part {
            lane: "001012.101220.01210",
            role: Role::Bass,
            patch: Patch {
                source: Source::Fm { ratio: 1.0, depth: 0.3 },
                sweep_time: 0.12,
                gain: 0.3,
                ..SUB
            },
            patterns: &[
                "0-.0..4...0-..6.",
                "0..0..7.4-..0.?. 0..0..7...?-.0..",
                "..0-.0..0-.?..0- ..0-.0..4-.?.7..",
            ],
        },
        Part {
            lane: "0011122012103211201",
            role: Role::Chords,
            patch: Patch {
                source: Source::Fm { ratio: 1.0, depth: 0.3 },
                delay: 0.5,
                gain: 0.088,
                ..PIANO
            },
            patterns: &[
                "..x-.x-....x-.?.",
                "x--...x--....x-. ..x--..x-...?...",
                "X-------..x----- ...x----..x-.x--",
                "......x-........ ...x-......?....",
            ],
        },
        Part {
            lane: "0..0.00.0.0.000.0.0",
            role: Role::Pad,
            patch: Patch { cutoff: 900.0, attack: 0.6, ..PAD },
            patterns: &["x---------------"],
        },
        Part {
            lane: "..0101.0110.0110.01",
            role: Role::Arpeggio,
            patch: Patch { source: Source::Fm { ratio: 3.0, depth: 0.15 }, decay: 0.09, ..BELL },
            patterns: &["..7..?..4..?.7..", "4.?.7..?.4.?..9."],
        },
        Part {
            lane: ".2..012..10.22.10.2",
            role: Role::Lead,
            patch: Patch {
                source: Source::Sine,
                detune: 0.0,
                attack: 0.03,
                bend: -0.08,
                bend_time: 0.06,
                reverb: 0.7,
                gain: 0.135,
                ..LEAD
            },
            patterns: &[
                "....4-.2-.0-.... ....2.4.6-4-.... ....4-.2-.0-.... ....?.?.?-------",
                "7-.6-.4-..2.4--- ..2.0.2-..0-.... 7-.9-.7-..6.4--- ..?.?.?-..4-----",
                "........?-.?---- ................",
            ],
        },
    ],
};
