//! A ball's parabola, in closed form. Nothing is integrated step by step, so no error builds up.
//! Its times are court seconds.

use super::tuning::{CEILING_BOUNCE, Court};
use crate::engine::geometry::mirrored;
use crate::engine::prelude::*;
use serde::Serialize;

/// Enough to time a smash within a microsecond.
const BISECTIONS: u32 = 36;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Flight {
    pub at: Vec2,
    pub velocity: Vec2,
    /// The acceleration: spin across, and gravity down.
    pub pull: Vec2,
}

/// When and where a ball will be down at the rackets, unless the net turns it.
#[derive(Clone, Copy)]
pub struct Landing {
    pub seconds: f64,
    pub at: Vec2,
}

impl Flight {
    /// In open air.
    pub fn after(self, seconds: f64) -> Flight {
        let velocity = self.velocity + self.pull * seconds;
        Flight { at: self.at + (self.velocity + velocity) * (seconds / 2.0), velocity, ..self }
    }

    /// The same arc, flown `pace` times as fast.
    pub fn paced(self, pace: f64) -> Flight {
        Flight { velocity: self.velocity * pace, pull: self.pull * (pace * pace), ..self }
    }

    /// Thrown up just hard enough to land in `seconds`, which must not take it to the ceiling.
    pub fn lobbed_for(self, seconds: f64, court: &Court) -> Flight {
        self.rising_at(self.pull.y * seconds / 2.0 - (court.level() - self.at.y) / seconds)
    }

    /// Thrown against the ceiling just hard enough to land in `seconds`. The harder, the sooner.
    pub fn smashed_for(self, seconds: f64, court: &Court) -> Flight {
        let grazing = (2.0 * self.pull.y * (self.at.y - court.ball_radius)).sqrt();
        let (mut soft, mut hard) = (grazing, 4.0 * grazing);
        for _ in 0..BISECTIONS {
            let speed = soft.midpoint(hard);
            if self.rising_at(speed).landing(court).seconds > seconds {
                soft = speed;
            } else {
                hard = speed;
            }
        }
        self.rising_at(hard)
    }

    fn rising_at(self, speed: f64) -> Flight {
        Flight { velocity: vec2(self.velocity.x, -speed), ..self }
    }

    /// Seconds until it crosses the line that lies `gap` away along the unit vector `towards`,
    /// while moving that way. Infinite if it never does.
    pub fn time_to_cross(self, gap: f64, towards: Vec2) -> f64 {
        let (speed, pull) = (self.velocity.dot(towards), self.pull.dot(towards));
        let arrival_squared = speed * speed + 2.0 * pull * gap;
        if arrival_squared < 0.0 || (speed <= 0.0 && pull <= 0.0) {
            return f64::INFINITY;
        }
        // Two forms of one root. Each is used where it subtracts no nearly equal numbers.
        let arrival = arrival_squared.sqrt();
        let time =
            if speed > 0.0 { 2.0 * gap / (speed + arrival) } else { (arrival - speed) / pull };
        time.max(0.0)
    }

    pub fn time_to_fall_to(self, y: f64) -> f64 {
        self.time_to_cross(y - self.at.y, -Vec2::UP)
    }

    pub fn time_to_ceiling(self, court: &Court) -> f64 {
        self.time_to_cross(self.at.y - court.ball_radius, Vec2::UP)
    }

    pub fn off_ceiling(self) -> Flight {
        Flight { velocity: vec2(self.velocity.x, self.velocity.y * -CEILING_BOUNCE), ..self }
    }

    /// A wall mirrors the spin too, so the rest of the arc is a true mirror image.
    pub fn off_wall(self) -> Flight {
        let mirror = |vector: Vec2| vec2(-vector.x, vector.y);
        Flight { velocity: mirror(self.velocity), pull: mirror(self.pull), ..self }
    }

    /// Where it will be in `seconds`, allowing for the walls and the ceiling.
    pub fn place_in(self, seconds: f64, court: &Court) -> Vec2 {
        let rising = self.time_to_ceiling(court);
        let Flight { at, .. } = if seconds > rising {
            self.after(rising).off_ceiling().after(seconds - rising)
        } else {
            self.after(seconds)
        };
        vec2(mirrored(at.x, court.ball_radius, court.size.x - court.ball_radius), at.y)
    }

    pub fn landing(self, court: &Court) -> Landing {
        let rising = self.time_to_ceiling(court);
        let seconds = if rising.is_finite() {
            rising + self.after(rising).off_ceiling().time_to_fall_to(court.level())
        } else {
            self.time_to_fall_to(court.level())
        };
        Landing { seconds, at: self.place_in(seconds, court) }
    }
}
