//! Every number that shapes how snake plays. Distances are arena units, speeds are units a tick,
//! and a snake's length is a count of circles.

use crate::engine::prelude::*;

pub const BATTLE_PLACES: u32 = 16;
pub const ROYALE_PLACES: u32 = 500;
/// For [`BATTLE_PLACES`]. A larger arena has the same area for each snake.
pub const ARENA_RADIUS: f64 = 800.0;
pub const FINAL_RADIUS: f64 = 120.0;
/// Between one step of the wall and the next.
pub const SHRINK_TICKS: u32 = 8;
/// The clock runs at least this long after the wall has stopped, and on to a whole half minute.
pub const OVERTIME_TICKS: u32 = ticks(20.0);
/// Between the end of a round and the start of the next.
pub const INTERVAL_TICKS: u32 = ticks(4.0);
/// Between the last player's death and the result screen.
pub const DEATH_CAM_TICKS: u32 = ticks(1.5);

/// A head leaves one circle behind it in each tick, so this is also how far apart circles are.
pub const SPEED: f64 = 2.0;
/// A boost lays two circles a tick, and takes one off the tail for this many ticks of it.
pub const BOOST_TICKS_PER_CIRCLE: u32 = 6;
pub const MIN_LENGTH: u32 = 8;
pub const START_LENGTH: u32 = 64;
/// Bots start at lengths between these, so that a player has both prey and foes at once.
pub const BOT_LENGTHS: (u32, u32) = (36, 72);
/// Bounds what a snake costs to draw and to send.
pub const MAX_LENGTH: u32 = 1000;
/// A snake's radius grows evenly from the least to the most, which it has at this length.
pub const THICKEST_LENGTH: u32 = 700;
pub const LEAST_RADIUS: f64 = 4.0;
pub const MOST_RADIUS: f64 = 18.0;
pub const RADIUS_PER_CIRCLE: f64 = (MOST_RADIUS - LEAST_RADIUS) / THICKEST_LENGTH as f64;
/// The radius of a snake's tightest turn is the first plus the second times its own: the thin are
/// nimble.
pub const TURNING_CIRCLE: (f64, f64) = (10.4, 2.6);
/// How long a new snake is out of all contacts.
pub const SHIELD_TICKS: u32 = ticks(3.0);

pub const BULLET_SPEED: f64 = 9.0;
pub const BULLET_RADIUS: f64 = 4.0;
pub const RELOAD_TICKS: u32 = ticks(0.2);
/// At the minimum length, where a shot is free.
pub const FREE_RELOAD_TICKS: u32 = ticks(0.5);
pub const SHOT_COST: u32 = 1;
pub const HIT_CIRCLES: u32 = 8;
/// Circles for each food that is left by a hit, and by a death.
pub const SHED_PER_FOOD: u32 = 2;
pub const REMAINS_PER_FOOD: u32 = 8;

pub const FOOD_RADIUS: f64 = 4.0;
/// How far beyond its own radius a head snaps up food.
pub const BITE: f64 = 16.0;
/// Circles gained from one food.
pub const NOURISHMENT: u32 = 3;
/// Food is topped up to one for this much area, in square units.
pub const AREA_PER_FOOD: f64 = 7000.0;
/// The share of a full stock that can grow back in a tick.
pub const FOOD_REGROWTH: f64 = 0.002;
/// The most that food drifts along each axis.
pub const FOOD_DRIFT: f64 = 0.16;

pub const FOOD_POINTS: u32 = 10;
/// Times the survivor's length.
pub const KILL_POINTS: u32 = 20;
/// Times the round's score.
pub const VICTORY_BONUS: u32 = 2;

pub const THINK_TICKS: u32 = 10;
/// The chance that a bot passes a roll is drawn from between these.
pub const INTELLIGENCE: (f64, f64) = (0.3, 0.9);
/// A bot this near the wall steers for the centre.
pub const WALL_MARGIN: f64 = 60.0;
/// How far a bot sees snakes, and food.
pub const SIGHT: f64 = 380.0;
pub const FOOD_SIGHT: f64 = 130.0;
/// A bot hunts a shorter player within the first distance, and flees a longer within the second.
pub const HUNT_RANGE: f64 = 220.0;
pub const FLEE_RANGE: f64 = 100.0;
/// A bot hunts another bot within this distance.
pub const BRAWL_RANGE: f64 = 115.0;
/// Bots begin by leaving alone those whose length is within this ratio of their own. Their boldness
/// rises to 1 as the wall closes, or when only two are left. It also scales [`HUNT_RANGE`].
pub const FIRST_BOLDNESS: f64 = 0.5;
/// A round opens with the bots shy of any player below this length: they keep this far off, and
/// have to be close to hunt. That wears off over so many ticks, slowly at first.
pub const SPARED_LENGTH: u32 = 105;
pub const SHY_RANGE: f64 = 550.0;
pub const OPENING_TICKS: u32 = ticks(60.0);
/// A hunter boosts within this distance of its prey, if it has so many circles more.
pub const POUNCE_RANGE: f64 = 110.0;
pub const POUNCE_SPARE: u32 = 20;
/// A bot boosts away from a longer head that is coming at it from within this distance.
pub const BOLT_RANGE: f64 = 70.0;
/// It dodges the snakes that it does not hunt, within this distance.
pub const DODGE_RANGE: f64 = 150.0;
/// A bot holds its fire unless the shot would pass this close to the target.
pub const AIM_TOLERANCE: f64 = 22.0;
/// The most that a wandering bot turns at a thought, in radians.
pub const WANDER: f64 = 0.6;
