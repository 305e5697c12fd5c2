//! Acid techno in F sharp minor.

use crate::engine::audio::music::{Part, Role, Track};
use crate::engine::audio::patch::*;

pub const TRACK: Track = Track {
    key_note: 54,
    bpm: 136,
    swing: 0,
    side_chain: 0.7,
    reverb_seconds: 2.8,
    form: "igbDDg_bDDgggb_bDDDgbDD",
    harmony: "00011022110301222430024",
    progressions: &["0", "00000056", "5500", "00330066", "0506"],
    voicing: &[0, 2, 4],
    parts: &[
        Part {
            lane: "000011.0011020.00110201",
            role: Role::Kick,
            patch: Patch { bend: 2.7, drive: 2.5, decay: 0.075, gain: 0.5, ..KICK },
            patterns: &[
                "X...X...X...X...",
                "X...X...X...X... X...X...X...X..x",
                "X...X...X..oX... X...X...X.o.X.o.",
            ],
        },
        Part {
            lane: "..0001.000.110.0001.001",
            role: Role::Snare,
            patch: Patch { cutoff: 1900.0, decay: 0.04, reverb: 0.7, ..CLAP },
            patterns: &["....X.......X...", "............X... ....X....o..X..."],
        },
        Part {
            lane: "01111021110201.11110211",
            role: Role::Hat,
            patch: Patch { transpose: 5, cutoff: 9000.0, decay: 0.012, ..HAT },
            patterns: &["..X...X...X...X?", "xoXoxoXoxoXoxoXx", "x.ox.ox.ox.ox.o?"],
        },
        Part {
            lane: ".0.001..0010.0..0010.01",
            role: Role::Percussion,
            patch: Patch { transpose: 5, decay: 0.09, ..OPEN_HAT },
            patterns: &["..x...x...x...x.", "o.x.o.x.o.x.o.x."],
        },
        Part {
            lane: "0.1.1001.1011.0..101..1",
            role: Role::Percussion,
            patch: Patch { transpose: -7, bend: 1.0, decay: 0.07, delay: 0.3, ..CONGA },
            patterns: &["...0..2....0.?.. ...0..4..2...0.?", "..0..0.?..4..2.0"],
        },
        Part {
            lane: "001110.1112201.11210211",
            role: Role::Bass,
            patch: Patch { cutoff: 170.0, sweep: 1.8, sweep_time: 0.04, gain: 0.3, ..BASS },
            patterns: &["..0-..0-..0-..0-", ".000.000.000.00?", ".00.0.00.0.0?.0."],
        },
        Part {
            lane: "00112201203311012233012",
            role: Role::Bass,
            patch: Patch {
                transpose: -12,
                cutoff: 650.0,
                resonance: 6.0,
                sweep: 2.0,
                sweep_time: 0.09,
                follow: 1.3,
                drive: 3.0,
                gain: 0.09,
                pan: 0.15,
                delay: 0.4,
                ..BASS
            },
            patterns: &[
                "0..0..7...0..?..",
                "0.70.0?.0-7.0?.7",
                "007?0-70?07-0?70",
                "7-.0?.0.7-.?0.?.",
            ],
        },
        Part {
            lane: ".0..10.0.10.1.0..10.1.1",
            role: Role::Chords,
            patch: Patch {
                filter: Pass::Band,
                cutoff: 800.0,
                resonance: 1.4,
                gain: 0.162,
                reverb: 0.7,
                delay: 0.8,
                ..STAB
            },
            patterns: &["...x............ ......x......?..", "x..x..x......... ...x..x...x....."],
        },
        Part {
            lane: "0...0.00.0..0.00.00...0",
            role: Role::Pad,
            patch: Patch { cutoff: 900.0, resonance: 2.0, detune: 18.0, ..PAD },
            patterns: &["x---------------"],
        },
        Part {
            lane: "..001.1001.10011010.001",
            role: Role::Arpeggio,
            patch: Patch { source: Source::Saw, decay: 0.06, gain: 0.135, ..PLUCK },
            patterns: &["07?07?07?07?0?4?", "7..?..4.?..7..?."],
        },
        Part {
            lane: "...01.2.01.2..2.012..10",
            role: Role::Lead,
            patch: Patch { detune: 20.0, bend: -0.2, bend_time: 0.04, ..LEAD },
            patterns: &[
                "0-.0-.4-..3-2-.. 0-.0-.7---4---.. 0-.0-.4-..3-2-.. 0-.0-.?---?---..",
                "7---4-7-9---7-4- 7---4-2-4-----.. 7---4-7-b---9-7- ?---?-?-0-----..",
                "?-----------.... ......?---?-----",
            ],
        },
    ],
};
