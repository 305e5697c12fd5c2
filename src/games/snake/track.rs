//! Drum and bass in E minor.

use crate::engine::audio::music::{Part, Role, Track};
use crate::engine::audio::patch::*;

pub const TRACK: Track = Track {
    key_note: 52,
    bpm: 172,
    swing: 0,
    side_chain: 0.3,
    reverb_seconds: 3.2,
    form: "igbDDDg_bDDDgg__bDDDg_bDDDgg",
    harmony: "0001121332130040424201102320",
    progressions: &["00005533", "00550066", "55330044", "55660000", "33005566"],
    voicing: &[2, 4, 6, 8],
    parts: &[
        Part {
            lane: "0000120.001210..00210.012101",
            role: Role::Kick,
            patch: Patch { transpose: -19, bend: 2.0, decay: 0.05, drive: 1.5, ..KICK },
            patterns: &[
                "X.........X.....",
                "X.........X..... X.x.......X..o..",
                "X.....x...X..... X........xX.....",
            ],
        },
        Part {
            lane: "0101121.011202.201211.021110",
            role: Role::Snare,
            patch: Patch { transpose: 3, drive: 1.0, decay: 0.055, gain: 0.22, ..SNARE },
            patterns: &[
                "....X.......X...",
                "....X..o.o..X... ....X..o.?..X.?o",
                "........X......? .......o..o.X...",
            ],
        },
        Part {
            lane: "0112221012221100122210122201",
            role: Role::Hat,
            patch: Patch {
                source: Source::Noise,
                noise: 0.0,
                cutoff: 8000.0,
                decay: 0.02,
                gain: 0.14,
                ..HAT
            },
            patterns: &["x.o.x.o.x.o.x.o.", "x.x.x.xo?.x.x.x?", "XoxoX?xoxoXox?xo"],
        },
        Part {
            lane: "...000...000.0...000...000.0",
            role: Role::Percussion,
            patch: Patch {
                transpose: 9,
                cutoff: 5500.0,
                decay: 0.16,
                noise: 0.2,
                gain: 0.09,
                ..OPEN_HAT
            },
            patterns: &["x...x...x...x.?."],
        },
        Part {
            lane: ".0..0.00..0.00.0..0.00..0.00",
            role: Role::Percussion,
            patch: SHAKER,
            patterns: &["o.xoo.xoo?xoo.xo"],
        },
        Part {
            lane: "0001210.012130..02131.012203",
            role: Role::Bass,
            patch: Patch { transpose: -12, sustain: 1.0, gain: 0.2, ..SUB },
            patterns: &[
                "0-----------.... 0-----..0-------",
                "0-----..0-4---.. 0---..7-..0---?-",
                "0--0--0-..?---0- 0-------..?-0-..",
                "0---------..?--- ......0---0-----",
            ],
        },
        Part {
            lane: "...010...010.2...102...011.2",
            role: Role::Bass,
            patch: Patch {
                transpose: -12,
                detune: 22.0,
                cutoff: 1100.0,
                resonance: 2.0,
                sweep: -2.2,
                sweep_time: 0.16,
                follow: 1.0,
                drive: 2.5,
                sustain: 1.0,
                gain: 0.11,
                ..BASS
            },
            patterns: &[
                "0-----..0-4---.. 0---..7-..0-----",
                "0--0--0-..7---0- 0-------..4-0-..",
                "................ ......0---0-----",
            ],
        },
        Part {
            lane: "01....10....1100....10....10",
            role: Role::Chords,
            patch: Patch { transpose: 12, decay: 0.8, delay: 0.5, gain: 0.061, ..PIANO },
            patterns: &["x-----------.... ......x---------", "x-----x---...... ..........?-...."],
        },
        Part {
            lane: "0.0..0.00.0..0000..0.00.00.0",
            role: Role::Pad,
            patch: Patch { transpose: 12, attack: 0.5, cutoff: 1700.0, gain: 0.041, ..PAD },
            patterns: &["x---------------"],
        },
        Part {
            lane: ".01.01.11.01.0101.100.1.0101",
            role: Role::Arpeggio,
            patch: Patch { transpose: 24, decay: 0.12, gain: 0.081, ..BELL },
            patterns: &["0..?..4.?..7..?.", "0.4.?.4.7.?.4.?."],
        },
        Part {
            lane: "...001.2.011..22.100.2.011.2",
            role: Role::Lead,
            patch: Patch {
                source: Source::Fm { ratio: 2.0, depth: 0.25 },
                sweep_time: 0.6,
                attack: 0.02,
                reverb: 0.8,
                gain: 0.101,
                ..LEAD
            },
            patterns: &[
                "7-----4---..2-4- 0-------........ 7-----4---..6-7- ?-------?-------",
                "4---7---9-----7- 4-----2-4------- 4---7---b-----9- ?-----?-7-------",
                "?--------------- ........?---?---",
            ],
        },
    ],
};
