//! Every number that shapes how blocks plays. The tables of points are in `scoring`.

use crate::engine::command::STEP;
use crate::engine::prelude::*;

/// The track's.
pub const BPM: u8 = 130;

pub const COLUMNS: i32 = 10;
pub const VISIBLE_ROWS: i32 = 20;
/// With the hidden ones above.
pub const ROWS: usize = 32;
pub const PREVIEWS: usize = 5;

/// Each player has a booth of this size, with the well in its middle. A pointer aims across booths
/// that stand side by side and whole, however much of them is shown.
pub const BOOTH: Vec2 = vec2(620.0, 800.0);
pub const CELL: f64 = 34.0;
pub const WELL: Rect = rect(140.0, 76.0, CELL * COLUMNS as f64, CELL * VISIBLE_ROWS as f64);

/// Wheel movement from one notch to the next.
pub const COLUMN_PITCH: i32 = 20 * STEP;
pub const TURN_PITCH: i32 = 60 * STEP;
/// A notch clicks this far towards the next, in percent. All past 50 is hysteresis.
pub const CLICK_PERCENT: i32 = 70;

/// Falling is counted in parts of a row. At level 1 a piece sinks a thousand in a tick.
pub const ROW_PARTS: u32 = 60_000;
pub const LOCK_TICKS: u32 = ticks(0.5);
pub const LOCK_RESETS: u32 = 15;
/// A hard drop this soon after a piece locked by itself was meant for that piece, and is ignored.
pub const LATE_DROP_TICKS: u32 = 7;

pub const LINES_PER_LEVEL: u32 = 10;
pub const TOP_LEVEL: u32 = 15;
pub const MARATHON_LINES: u32 = TOP_LEVEL * LINES_PER_LEVEL;
pub const SPRINT_LINES: u32 = 40;
pub const DIG_ROWS: u32 = 18;
/// No more of them than this are in the well at once.
pub const DIG_ROWS_SHOWING: u32 = 9;
/// How long the second player of a race has to finish, once the first has.
pub const RACE_GRACE_TICKS: u32 = ticks(30.0);
pub const ULTRA_TICKS: u32 = ticks(120.0);
/// Versus speeds up by the clock. This is 14 bars, or 26 s.
pub const VERSUS_BEATS_PER_LEVEL: u32 = 56;
/// From this bar on, after six minutes, each bar sends garbage to both wells: one row at first, and
/// one more every so many bars.
pub const SUDDEN_DEATH_BAR: u32 = 196;
pub const BARS_PER_SUDDEN_ROW: u32 = 8;

/// Garbage is announced for this long before it may rise.
pub const GARBAGE_WARNING_TICKS: u32 = ticks(1.0);
/// The most rows that rise under one piece.
pub const GARBAGE_CAP: u32 = 8;
/// The bots that can take the other well in versus. The last is the master, who looks ahead.
pub const RIVALS: [Skill; 4] = [
    Skill { reaction: 34, error: 0.07, top_speed: 4.0 },
    Skill { reaction: 16, error: 0.05, top_speed: 5.0 },
    Skill { reaction: 6, error: 0.015, top_speed: 9.0 },
    Skill::EXPERT,
];

/// A stack this many rows high, counting garbage on its way, sets off the alarm.
pub const DANGER_ROWS: u32 = 16;

/// The count-in is one bar of the music, and counts on its last three beats.
pub const COUNT_IN_TICKS: u32 = ticks(4.0 * 60.0 / BPM as f64);
pub const COUNT_TICKS: u32 = ticks(60.0 / BPM as f64);
/// Between the end of play and the result.
pub const ENDING_TICKS: u32 = ticks(1.3);

/// Parts of a row in a tick. A row takes (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds.
pub fn gravity(level: u32) -> u32 {
    let base = 0.8 - 0.007 * f64::from(level - 1);
    let seconds_per_row: f64 = (1..level).map(|_| base).product();
    (f64::from(ROW_PARTS) * TICK / seconds_per_row).round() as u32
}
