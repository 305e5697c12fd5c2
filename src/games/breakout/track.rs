//! Piano house in A minor.

use crate::engine::audio::music::{Part, Role, Track};
use crate::engine::audio::patch::*;

pub const TRACK: Track = Track {
    key_note: 57,
    bpm: 124,
    swing: 10,
    side_chain: 0.6,
    reverb_seconds: 1.9,
    form: "igbDD_bDDgg__bDDgbDDg",
    harmony: "001112120332323301440",
    progressions: &["0526", "5604", "3506", "00330054", "56025634"],
    voicing: &[0, 2, 4, 6],
    parts: &[
        Part {
            lane: "00001.001011..010.010",
            role: Role::Kick,
            patch: KICK,
            patterns: &["X...X...X...X...", "X...X...X...X... X...X...X...X..o"],
        },
        Part {
            lane: ".0001.00101..00100010",
            role: Role::Snare,
            patch: CLAP,
            patterns: &["....X.......X...", "....X.......X... ....X..o....X..?"],
        },
        Part {
            lane: "01122.12201.012201221",
            role: Role::Hat,
            patch: HAT,
            patterns: &["..x...x...x...x.", "o.x?o.x.o.x?o.xo", "xoXoxoX?xoXoxoXx"],
        },
        Part {
            lane: ".0.00..00.0...00.0000",
            role: Role::Percussion,
            patch: OPEN_HAT,
            patterns: &["..x...x...x...x."],
        },
        Part {
            lane: "0...00..011.0.01.1.01",
            role: Role::Percussion,
            patch: Patch { cutoff: 9000.0, resonance: 4.0, gain: 0.2, ..SHAKER },
            patterns: &["oxooXoxooxooXox?", "..xo..xo.?xo.xXo"],
        },
        Part {
            lane: "00112.11233..11230120",
            role: Role::Bass,
            patch: BASS,
            patterns: &[
                "0-.0-.0.7..0.4..",
                "..0-..0-..0-.07.",
                "0-.0-.7.0-.?.07. 0-.0-.7.0-.4.?.?",
                "0--...0...7-.?.. 0--...0..4.?..0.",
            ],
        },
        Part {
            lane: "0.111201103.2211.1113",
            role: Role::Chords,
            patch: Patch { source: Source::Fm { ratio: 1.0, depth: 0.7 }, gain: 0.088, ..PIANO },
            patterns: &[
                "X-.x-.x-..x-.x-.",
                "X-.x-.X-.x-.X-x- x-.X-.x-..X-.x.?",
                "X-----x-------x- X-----x---x-----",
                "..x...x..x...?.. ..x...x..x-.x...",
            ],
        },
        Part {
            lane: "..0.000.0..000.0.0.0.",
            role: Role::Pad,
            patch: PAD,
            patterns: &["x---------------"],
        },
        Part {
            lane: ".0101.01.02.101.21012",
            role: Role::Arpeggio,
            patch: PLUCK,
            patterns: &["0.4.7.4.9.4.7.?.", "04?04?047.4?.74?", "..7..?..4..?..?."],
        },
        Part {
            lane: "...012.01.32..013.10.",
            role: Role::Lead,
            patch: Patch { source: Source::Square, gain: 0.095, ..LEAD },
            patterns: &[
                "4-.4-.2.4-..7-.. 4-.2-.0.2---.... 4-.4-.2.4-..7-.. 9-.7-.6.?-..?-..",
                "7-.7-.9.7-.4-.2. 4-.4-.7.4-2-0--- 7-.7-.9.b-.9-.7. ?-.?-.?.4-------",
                "4-------2---0--- 2-----------.... 7-------6---4--- ?-----------....",
                "..?.?-..?-.?.... ......?.?.?-?---",
            ],
        },
    ],
};
