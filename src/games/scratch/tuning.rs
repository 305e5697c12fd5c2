//! Every number that sets how Scratch feels. Times are in seconds, and places across the road are in
//! lanes: 0 at its left edge and 1 at its right.

/// Input this near its note is perfect, great and good.
pub const WINDOWS: [f64; 3] = [0.04, 0.08, 0.12];
/// Earlier than good, but within this, it spoils the note. So mashing cannot find every window.
pub const TOO_EARLY: f64 = 0.2;
/// Two presses at nothing, this close together, break the combo.
pub const MASHING: f64 = 0.35;

/// Steps of the wheel from one edge of the road to the other.
pub const ROAD_STEPS: f64 = 160.0;
/// A stroke is so many steps one way, from rest or from going the other way.
pub const STROKE_STEPS: f64 = 6.0;
/// A wheel that has not moved for this long is at rest.
pub const REST: f64 = 0.06;
/// A stroke is timed from its start, but from no longer than this before it became one.
pub const SLOWEST_STROKE: f64 = 0.05;
pub const SPIN_STEPS: f64 = 90.0;
/// What a held key adds to a spin, in steps a tick.
pub const KEY_SPIN: f64 = 5.0;

pub const FULL_SCORE: u32 = 1_000_000;
pub const NOTES_PER_MULTIPLIER: u32 = 8;
pub const TOP_MULTIPLIER: u32 = 4;

/// A miss muffles the track this far, and each note after it opens it by so much.
pub const MUFFLED: f64 = 0.8;
pub const OPENING: f64 = 0.16;
pub const CUT_SECONDS: f64 = 0.1;

/// No note comes sooner. A house track leaves time for the sound check.
pub const LEAD_IN: f64 = 2.5;
pub const HOUSE_LEAD_IN: f64 = 4.6;
/// The run goes on for at least this long after the last note.
pub const OUTRO: f64 = 2.5;

/// What differs between the modes.
#[derive(Debug)]
pub struct Level {
    /// Notes a second, where the music is at its height.
    pub top_rate: f64,
    /// The least time between two notes of one kind, and of two kinds.
    pub gap: f64,
    pub change: f64,
    /// The fastest that catches make the needle move, in lanes a second.
    pub top_speed: f64,
    /// The bars that a sweep takes to go there and back.
    pub sweep_bars: f64,
    /// The needle catches what is within so many lanes of it.
    pub reach: f64,
    pub repertoire: Repertoire,
    /// The share of the crowd that a miss loses, and that a perfect note wins back.
    pub miss_cost: f64,
    pub hit_gain: f64,
    /// How quickly notes come down the road: one that is `1 / rush` seconds off is half size.
    pub rush: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repertoire {
    /// Catches, hits and spins.
    Basic,
    /// Every kind, for one hand at a time.
    Full,
    /// And hits in the middle of a sweep.
    BothHands,
}

pub const EASY: Level = Level {
    top_rate: 2.2,
    gap: 0.33,
    change: 0.42,
    top_speed: 0.45,
    sweep_bars: 2.0,
    reach: 0.17,
    repertoire: Repertoire::Basic,
    miss_cost: 0.0,
    hit_gain: 0.0,
    rush: 1.1,
};

pub const NORMAL: Level = Level {
    top_rate: 4.0,
    gap: 0.17,
    change: 0.33,
    top_speed: 0.8,
    sweep_bars: 2.0,
    reach: 0.14,
    repertoire: Repertoire::Full,
    miss_cost: 0.04,
    hit_gain: 0.025,
    rush: 1.5,
};

pub const HARD: Level = Level {
    top_rate: 6.2,
    gap: 0.108,
    change: 0.22,
    top_speed: 1.2,
    sweep_bars: 1.0,
    reach: 0.11,
    repertoire: Repertoire::BothHands,
    miss_cost: 0.11,
    hit_gain: 0.008,
    rush: 1.9,
};

/// In the order of the modes.
pub const LEVELS: [&Level; 3] = [&NORMAL, &EASY, &HARD];
