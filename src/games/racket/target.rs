//! The kinds of target, and the strings in which they cross the court.

use super::metronome::BEAT;
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Kind {
    /// Over every room, too high for an ordinary return.
    Star,
    Balloon,
    Record,
    Lantern,
    Kite,
    Bubble,
    Fish,
    Cassette,
    Bolt,
    Planet,
    Saucer,
}

/// What a whole string earns, besides points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prize {
    Life,
    WideRacket,
    /// Part of the mirror ball's charge.
    Charge,
    /// For a while every return is a smash.
    Overdrive,
    /// Every target in sight bursts, but for the stars.
    Nova,
}

impl Kind {
    pub fn points(self) -> u32 {
        match self {
            Kind::Bubble => 10,
            Kind::Balloon | Kind::Lantern | Kind::Cassette | Kind::Planet => 20,
            Kind::Fish => 30,
            Kind::Record | Kind::Kite | Kind::Bolt => 50,
            Kind::Star | Kind::Saucer => 100,
        }
    }

    pub fn prize(self) -> Option<Prize> {
        match self {
            Kind::Star => Some(Prize::Life),
            Kind::Kite => Some(Prize::WideRacket),
            Kind::Fish => Some(Prize::Charge),
            Kind::Bolt => Some(Prize::Overdrive),
            Kind::Saucer => Some(Prize::Nova),
            _ => None,
        }
    }

    /// How far a target strays from its place in a straight file, `along` the lane and at `beat`.
    fn sway(self, along: f64, slot: u8, beat: f64) -> Vec2 {
        let slot = f64::from(slot);
        match self {
            Kind::Star | Kind::Balloon | Kind::Record => vec2(0.0, 16.0 * sin(along / 60.0)),
            // As if hung from a cord between poles.
            Kind::Lantern => vec2(0.0, 36.0 * sin(along / 102.0).abs() - 18.0),
            Kind::Kite => vec2(0.0, 60.0 * sin(along / 75.0)),
            Kind::Bubble => Vec2::from_angle(beat + 2.4 * slot) * 16.0,
            // They dart ahead on every second beat.
            Kind::Fish => vec2(11.0 * sin(TAU * beat / 2.0), 24.0 * sin(along / 90.0)),
            // They nearly stop between beats, like a conveyor.
            Kind::Cassette => vec2(4.6 * sin(TAU * beat), 0.0),
            Kind::Bolt => vec2(0.0, ((along / 58.0).rem_euclid(2.0) - 1.0).abs() * 64.0 - 32.0),
            // The file is curled into a wheel, which turns once in four bars.
            Kind::Planet => {
                let rim = Vec2::from_angle(TAU * (slot / 6.0 + beat / 16.0)) * 62.0;
                rim + vec2(TARGET_SPACING * slot - 62.0, 0.0)
            }
            Kind::Saucer => vec2(0.0, 50.0 * sin(along / 110.0)),
        }
    }
}

/// Targets that drift across in single file. Once they are all hit or gone, more follow.
#[derive(Clone, Copy, Serialize)]
pub struct Lane {
    pub kind: Kind,
    y: f64,
    /// Negative from right to left.
    pub speed: f64,
    count: u8,
    /// How far the leader has come from the wall where it entered.
    travelled: f64,
    /// A bit for each target that has been hit.
    hit: u8,
    /// A bit for each string to come: whether it crosses the other way from the last.
    turns: u32,
}

impl Lane {
    pub const fn new(kind: Kind, y: f64, speed: f64, count: u8) -> Lane {
        Lane { kind, y, speed, count, travelled: -2.0 * TARGET_RADIUS, hit: 0, turns: 0 }
    }

    /// Settles all its strings at once, so that they do not depend on the play.
    pub fn dealt(self, rng: &mut Rng) -> Lane {
        Lane { turns: rng.bits(), ..self }
    }

    /// Already part of the way across.
    pub fn advanced(self, travelled: f64) -> Lane {
        Lane { travelled, ..self }
    }

    /// The places in the file that still hold a target.
    pub fn slots(self) -> impl Iterator<Item = u8> {
        (0..self.count).filter(move |slot| self.hit & (1 << slot) == 0)
    }

    pub fn remove(&mut self, slot: u8) {
        self.hit |= 1 << slot;
    }

    /// Where a target would be `seconds` after `beat`, which is now, at its present speed.
    pub fn place(&self, slot: u8, beat: f64, seconds: f64) -> Vec2 {
        let along =
            self.travelled - TARGET_SPACING * f64::from(slot) + self.drift_speed() * seconds;
        let at = vec2(along, self.y) + self.kind.sway(along, slot, beat + seconds / BEAT);
        if self.speed > 0.0 { at } else { vec2(ARCADE.size.x - at.x, at.y) }
    }

    /// A new string sweeps in and then settles, so that a good player never waits for targets.
    fn drift_speed(&self) -> f64 {
        self.speed.abs() + (ENTRY_LENGTH - self.travelled).max(0.0) * ENTRY_HASTE
    }

    pub fn drift(&mut self, beat: f64, seconds: f64) {
        self.travelled += self.drift_speed() * seconds;
        let middle = ARCADE.size.x / 2.0;
        let is_gone = |slot| {
            (self.place(slot, beat, 0.0).x - middle) * self.speed.signum() > middle + TARGET_RADIUS
        };
        if self.slots().all(is_gone) {
            let speed = if self.turns & 1 == 1 { -self.speed } else { self.speed };
            let turns = self.turns.rotate_right(1);
            *self = Lane { turns, ..Lane::new(self.kind, self.y, speed, self.count) };
        }
    }
}
