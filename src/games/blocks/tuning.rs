//! Every number that shapes how blocks plays. The tables of points are in `scoring`.

use crate::engine::command::STEP;
use crate::engine::prelude::*;

pub const COLUMNS: i32 = 10;
pub const VISIBLE_ROWS: i32 = 20;
/// With the hidden ones above.
pub const ROWS: usize = 32;
pub const PREVIEWS: usize = 5;

/// Each player has a booth of this size, in field units, with the well in its middle.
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
pub const ULTRA_TICKS: u32 = ticks(120.0);
/// Versus speeds up by the clock, so that every match ends.
pub const VERSUS_TICKS_PER_LEVEL: u32 = ticks(25.0);

/// Garbage is announced for this long before it may rise.
pub const GARBAGE_WARNING_TICKS: u32 = ticks(1.0);
/// The most rows that rise under one piece.
pub const GARBAGE_CAP: u32 = 8;
/// The bot that takes the other well in versus.
pub const RIVAL: Skill = Skill { reaction: 16, error: 0.05, top_speed: 5.0 };

/// A stack this many rows high, counting garbage on its way, sets off the alarm.
pub const DANGER_ROWS: u32 = 16;

/// The count-in is three of these.
pub const COUNT_TICKS: u32 = ticks(0.6);
/// Between the end of play and the result.
pub const ENDING_TICKS: u32 = ticks(1.3);

/// Parts of a row in a tick. A row takes (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds.
pub fn gravity(level: u32) -> u32 {
    let base = 0.8 - 0.007 * f64::from(level - 1);
    let seconds_per_row: f64 = (1..level).map(|_| base).product();
    (f64::from(ROW_PARTS) * TICK / seconds_per_row).round() as u32
}
