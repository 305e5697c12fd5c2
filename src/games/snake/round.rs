//! A round's wall and clock, which follow from its age alone.

use super::fighter::Id;
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Round {
    /// Counted from 1.
    pub number: u32,
    /// How many snakes it starts with, unless there are more players than that.
    pub places: u32,
    pub first_radius: f64,
    /// Ticks played. It stops at the finish.
    pub age: u32,
    pub finish: Option<Finish>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Finish {
    /// Nobody, if the clock ran out or the last snakes died together.
    pub winner: Option<Id>,
    pub ticks_ago: u32,
}

impl Round {
    pub fn new(number: u32, places: u32) -> Round {
        let crowding = f64::from(places.max(BATTLE_PLACES)) / f64::from(BATTLE_PLACES);
        let first_radius = (ARENA_RADIUS * crowding.sqrt()).floor();
        Round { number, places, first_radius, age: 0, finish: None }
    }

    /// How far the wall moves at a step: 1 in a battle, and more in a larger arena, though not so
    /// much more that a snake cannot outrun it.
    fn stride(&self) -> f64 {
        (self.first_radius / ARENA_RADIUS).sqrt().ceil()
    }

    pub fn radius(&self) -> f64 {
        let steps = f64::from(self.age / SHRINK_TICKS);
        (self.first_radius - self.stride() * steps).max(FINAL_RADIUS)
    }

    /// The radius without its steps, `alpha` of a tick later. It is never more than the true one.
    pub fn smooth_radius(&self, alpha: f64) -> f64 {
        let age = f64::from(self.age) + if self.finish.is_none() { alpha } else { 0.0 };
        (self.first_radius - self.stride() * age / f64::from(SHRINK_TICKS)).max(FINAL_RADIUS)
    }

    /// How far the wall has closed in, from 0 to 1.
    pub fn closed(&self) -> f64 {
        (self.first_radius - self.radius()) / (self.first_radius - FINAL_RADIUS)
    }

    pub fn ticks_left(&self) -> u32 {
        let closing = ((self.first_radius - FINAL_RADIUS) / self.stride()) as u32 * SHRINK_TICKS;
        (closing + OVERTIME_TICKS).next_multiple_of(ticks(30.0)).saturating_sub(self.age)
    }

    /// Whether a player who joins now plays in this round, rather than waiting for the next.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_open(&self) -> bool {
        self.finish.is_none() && self.radius() > self.first_radius / 2.0
    }
}
