//! The two shapes that the field takes. The rules know only the first: x runs along the ships' line,
//! and y falls towards it. A ring is that same field, three times as wide and with its ends joined,
//! which is bent round a record when it is shown.

use super::tuning::*;
use crate::engine::command::STEPS_PER_TURN;
use crate::engine::prelude::*;
use crate::engine::slider::{STEPS_ACROSS, Slider};
use serde::Serialize;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// Once round the rim. A step of the wheel moves a ship as far as in the sky, so this is one turn.
pub const LAP: f64 = FIELD.x * STEPS_PER_TURN as f64 / STEPS_ACROSS;
/// On the screen.
pub const CENTRE: Vec2 = vec2(FIELD.x / 2.0, FIELD.y / 2.0);
pub const RIM_RADIUS: f64 = 320.0;
pub const LABEL_RADIUS: f64 = 58.0;
/// The y of the record's centre. Anything above it is down the spindle hole.
pub const SPINDLE_Y: f64 = SHIP_Y - RIM_RADIUS;
/// How far down the hole a boss comes from.
pub const HOLE_DEPTH: f64 = 330.0;
/// A craft's size at the centre, against 1 on the rim.
const CENTRE_ZOOM: f64 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Arena {
    Sky,
    /// x runs clockwise from the top, and is never wrapped: compare places with [`Arena::beside`].
    Ring,
}

impl Arena {
    /// Where a point is on the screen.
    pub fn place(self, at: Vec2) -> Vec2 {
        match self {
            Arena::Sky => at,
            Arena::Ring => CENTRE + Vec2::from_angle(bearing(at.x)) * (at.y - SPINDLE_Y).max(0.0),
        }
    }

    /// How far something at `x` is turned on the screen, so that its foot is towards the ships' line.
    pub fn tilt(self, x: f64) -> f64 {
        match self {
            Arena::Sky => 0.0,
            Arena::Ring => x / LAP * TAU + PI,
        }
    }

    /// How large a craft at height `y` is shown.
    pub fn zoom(self, y: f64) -> f64 {
        match self {
            Arena::Sky => 1.0,
            Arena::Ring => CENTRE_ZOOM + (1.0 - CENTRE_ZOOM) * (y - SPINDLE_Y) / RIM_RADIUS,
        }
    }

    /// The room that a craft of this size takes at height `y`. Inner grooves are shorter, so it
    /// covers more of one.
    pub fn footprint(self, size: Vec2, y: f64) -> Vec2 {
        match self {
            Arena::Sky => size,
            Arena::Ring => {
                let groove = TAU * (y - SPINDLE_Y).max(LABEL_RADIUS);
                vec2(size.x * LAP / groove, size.y) * self.zoom(y)
            }
        }
    }

    /// The same place as `at`, on the lap that is nearest to `x`.
    pub fn beside(self, at: Vec2, x: f64) -> Vec2 {
        match self {
            Arena::Sky => at,
            Arena::Ring => vec2(at.x - ((at.x - x) / LAP).round() * LAP, at.y),
        }
    }

    /// The shortest way along the ships' line from one x to another.
    pub fn way(self, from: f64, to: f64) -> f64 {
        self.beside(vec2(to, SHIP_Y), from).x - from
    }

    /// The nearest x to this one that a ship can be at.
    pub fn within_reach(self, x: f64) -> f64 {
        match self {
            Arena::Sky => x.clamp(SHIP_WIDTH / 2.0, FIELD.x - SHIP_WIDTH / 2.0),
            Arena::Ring => x,
        }
    }

    /// Bullets burn out at this height, so that an enemy is seen before it is shot.
    pub fn ceiling(self) -> f64 {
        match self {
            Arena::Sky => BULLET_CEILING,
            Arena::Ring => SPINDLE_Y + LABEL_RADIUS,
        }
    }

    /// Nothing above this height can be seen.
    pub fn top(self) -> f64 {
        match self {
            Arena::Sky => 0.0,
            Arena::Ring => SPINDLE_Y,
        }
    }

    pub fn bullet_speed(self) -> f64 {
        match self {
            Arena::Sky => BULLET_SPEED,
            Arena::Ring => RING_BULLET_SPEED,
        }
    }

    /// Where one of so many ships starts. In a ring that is at the top, where clockwise is right.
    pub fn berth(self, seat: usize, ships: usize) -> Slider {
        let x = FIELD.x * (seat + 1) as f64 / (ships + 1) as f64;
        let mut slider = Slider::new(x, SHIP_WIDTH, FIELD.x);
        if self == Arena::Ring {
            slider.x -= FIELD.x / 2.0;
            slider.lane = [f64::MIN, f64::MAX];
        }
        slider
    }

    /// A command as a slider understands it: pointing at the rim is turning the wheel to there.
    pub fn for_slider(self, command: &Command, slider: &Slider) -> Command {
        let mut command = *command;
        if self == Arena::Ring {
            if let Some(heading) = command.heading() {
                let x = slider.x + self.way(slider.x, (heading + FRAC_PI_2) / TAU * LAP);
                let turn = Command::turning(slider.steps_to(x)).wheels[0];
                command.wheels[0] = command.wheels[0].saturating_add(turn);
            }
            command.aim = None;
        }
        command
    }
}

/// The direction of a place on the rim from the centre, in radians.
pub fn bearing(x: f64) -> f64 {
    x / LAP * TAU - FRAC_PI_2
}
