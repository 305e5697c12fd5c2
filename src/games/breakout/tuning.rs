//! Every number that shapes how breakout plays. Lengths are field units; speeds are units a second.

use crate::engine::prelude::*;

pub const FIELD: Vec2 = vec2(800.0, 800.0);
/// The track's, on whose bars walls rise and bosses move.
pub const BPM: u8 = 124;
pub const LIVES: u32 = 3;
pub const MAX_LIVES: u32 = 6;

pub const PADDLE_TOP: f64 = 740.0;
pub const PADDLE: Vec2 = vec2(100.0, 16.0);
pub const CLASSIC_PADDLE: Vec2 = vec2(100.0, 10.0);
pub const WIDE_PADDLE: f64 = 160.0;
/// How much a paddle's width changes in a tick.
pub const PADDLE_GROWTH: f64 = 4.0;

pub const BALL_RADIUS: f64 = 8.0;
pub const MAX_BALLS: usize = 12;
/// On the first wall. Each later wall adds [`SPEED_PER_WALL`] to both.
pub const SERVE_SPEED: f64 = 460.0;
pub const TOP_SPEED: f64 = 690.0;
pub const SPEED_PER_WALL: f64 = 11.0;
/// In place of [`SPEED_PER_WALL`], in `remix`.
pub const SPEED_PER_STAGE: f64 = 36.0;
/// Gained at each return.
pub const SPEED_PER_RETURN: f64 = 14.0;
pub const SLOW_FACTOR: f64 = 0.62;

/// From the vertical: a return off the very tip, and the least that any return leans.
pub const TIP_ANGLE: f64 = 62_f64.to_radians();
pub const LEAST_ANGLE: f64 = 3_f64.to_radians();
/// The least share of a ball's speed that is vertical: the sine of 20°.
pub const LEAST_CLIMB: f64 = 0.342;
/// Between a ball and one that splits from it.
pub const SPLIT_ANGLE: f64 = 24_f64.to_radians();
/// Where a served ball sits, as a share of the paddle's half width.
pub const SERVE_OFFSET: f64 = 0.3;
/// A held ball leaves by itself after this long.
pub const HOLD_TICKS: u32 = ticks(8.0);

/// A ball that has touched neither paddle nor breakable brick for this long bounces crookedly...
pub const NUDGE_TICKS: u32 = ticks(3.0);
pub const NUDGE_ANGLE: f64 = 9_f64.to_radians();
/// ...and after this long it slips through steel, so no path can be closed.
pub const GHOST_TICKS: u32 = ticks(7.0);

/// Each return calls lightning on a brick once this few are left...
pub const STRAGGLERS: usize = 4;
/// ...or, in `remix`, this share of the wall...
pub const STRAGGLING_SHARE: f64 = 0.04;
/// ...or once none has been hit for this long.
pub const DROUGHT_TICKS: u32 = ticks(10.0);

pub const CLASSIC_BRICK: Vec2 = vec2(100.0, 50.0);
/// Bricks shrink from this size as far as needed to fit their wall into [`WALL_ROOM`].
pub const BRICK: Vec2 = vec2(56.0, 28.0);
pub const WALL_ROOM: Rect = rect(20.0, 90.0, 760.0, 460.0);
/// Between an explosive brick breaking and its neighbours going.
pub const FUSE_TICKS: u32 = 5;
/// The share of a wall that Radio Edit skips.
pub const RADIO_EDIT_REST: f64 = 0.25;

pub const BRICK_POINTS: u32 = 50;
pub const CAPSULE_POINTS: u32 = 250;
/// Times the wall's number.
pub const WALL_POINTS: u32 = 500;
/// For each life that is left at the end.
pub const LIFE_POINTS: u32 = 1000;
/// In `remix`, a wall's bonus for speed falls from this to nothing over [`PAR_TICKS`]. After
/// that each return burns and calls lightning, so that no wall drags on.
pub const HASTE_POINTS: u32 = 20_000;
pub const PAR_TICKS: u32 = ticks(120.0);
/// A return calls one more stroke of lightning for each such span of overtime.
pub const STORM_TICKS: u32 = ticks(12.0);
/// A coin is worth this many times its brick.
pub const COIN_RATE: u32 = 3;
pub const HITS_PER_MULTIPLIER: u32 = 2;
pub const TOP_MULTIPLIER: u32 = 8;

pub const CAPSULE_CHANCE: f64 = 0.17;
/// The share of capsules that are an extra life: about one in four walls.
pub const LIFE_CHANCE: f64 = 0.025;
pub const MAX_FALLING_CAPSULES: usize = 2;
pub const BOLT_SPEED: f64 = 1100.0;
pub const BOLT_RADIUS: f64 = 3.0;
pub const RELOAD_TICKS: u32 = ticks(0.3);

/// The pauses after a cleared wall and a lost life.
pub const CLEARED_TICKS: u32 = ticks(1.7);
pub const MISSED_TICKS: u32 = ticks(0.9);
