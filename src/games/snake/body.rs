//! One snake's shape and motion. Nothing here needs a world, so a client can predict its own snake
//! with the very code that the arena runs.

use super::packed::{Packed, ROUNDING};
use super::tuning::*;
use crate::engine::command::STEPS_PER_TURN;
use crate::engine::prelude::*;
use serde::Serialize;
use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Body {
    /// Where the head has been, newest first. Neighbours are never more than [`SPEED`] apart.
    circles: VecDeque<Packed>,
    /// In radians.
    pub heading: f64,
    /// The heading that it is turning towards.
    pub wanted: f64,
}

impl Body {
    /// A snake that has come to `head` along a curve, turning by `curl` radians a tick.
    pub fn new(head: Vec2, heading: f64, length: u32, curl: f64) -> Body {
        let mut circles = VecDeque::with_capacity(length as usize);
        let (mut at, mut step) = (head, Vec2::from_angle(heading) * SPEED);
        let bend = Vec2::from_angle(-curl);
        for _ in 0..length {
            circles.push_back(Packed::new(at));
            at = at - step;
            step = step.rotated(bend);
        }
        Body { circles, heading, wanted: heading }
    }

    pub fn length(&self) -> u32 {
        self.circles.len() as u32
    }

    pub fn radius(&self) -> f64 {
        radius_at(self.length())
    }

    /// Counted from the head. Any index past the end gives the tail.
    #[inline(always)] // Inlined, the misses of the cache overlap.
    pub fn circle(&self, index: u32) -> Vec2 {
        self.circles[index.min(self.length() - 1) as usize].get()
    }

    pub fn head(&self) -> Vec2 {
        self.circle(0)
    }

    pub fn tail(&self) -> Vec2 {
        self.circle(u32::MAX)
    }

    /// The head and the tail, each with the unit vector that it points along.
    pub fn guns(&self) -> [(Vec2, Vec2); 2] {
        let (forwards, tail) = (Vec2::from_angle(self.heading), self.tail());
        let before_tail = self.circles.iter().rfind(|circle| circle.get() != tail);
        let backwards = before_tail.map_or(-forwards, |before| (tail - before.get()).unit());
        [(self.head(), forwards), (tail, backwards)]
    }

    /// Whether the head touches the wall of an arena of this radius.
    pub fn meets_wall(&self, radius: f64) -> bool {
        self.head().length() + self.radius() >= radius
    }

    /// In radians a tick.
    pub fn turn_rate(&self) -> f64 {
        SPEED / (TURNING_CIRCLE * self.radius())
    }

    /// The heading that is wanted after `command`. The wheel turns it one to one, and a key as fast
    /// as the head can follow.
    pub fn aimed_by(&self, command: &Command) -> f64 {
        let by_wheel = command.steps() * TAU / f64::from(STEPS_PER_TURN);
        let by_keys = f64::from(command.direction()) * self.turn_rate();
        shortest(command.heading().unwrap_or(self.wanted) + by_wheel + by_keys)
    }

    /// One tick of motion.
    pub fn slither(&mut self) {
        let (turn, most) = (shortest(self.wanted - self.heading), self.turn_rate());
        let turn = if turn.abs() > most { most.copysign(turn) } else { turn };
        self.heading = shortest(self.heading + turn);
        let head = self.head() + Vec2::from_angle(self.heading) * SPEED;
        self.circles.pop_back();
        self.circles.push_front(Packed::new(head));
    }

    /// Cuts the tail or adds to it, within the limits. New circles are piled on the tail, which
    /// then waits while they are paid out.
    pub fn resize(&mut self, length: u32) {
        let (length, tail) = (length.clamp(MIN_LENGTH, MAX_LENGTH), self.tail());
        self.circles.truncate(length as usize);
        while self.length() < length {
            self.circles.push_back(Packed::new(tail));
        }
    }

    /// The first of `circles` whose centre is within `reach` of `point`. It is exact, yet looks at
    /// few: if the middle one of a bunch is far enough off, none of the bunch can be near.
    pub fn first_within(&self, circles: Range<u32>, point: Vec2, reach: f64) -> Option<u32> {
        const BUNCH: u32 = 8;
        let wide = reach + f64::from(BUNCH / 2) * SPEED + ROUNDING;
        let (mut index, end) = (circles.start, circles.end.min(self.length()));
        while index < end {
            let bunch_end = end.min(index + BUNCH);
            if (self.circle(index + BUNCH / 2) - point).length_squared() <= wide * wide {
                while index < bunch_end {
                    if (self.circle(index) - point).length_squared() <= reach * reach {
                        return Some(index);
                    }
                    index += 1;
                }
            }
            index = bunch_end;
        }
        None
    }
}

/// How thick a snake of this length is.
pub fn radius_at(length: u32) -> f64 {
    LEAST_RADIUS + f64::from(length.min(THICKEST_LENGTH)) * RADIUS_PER_CIRCLE
}

/// The same angle, between -π and π.
pub fn shortest(radians: f64) -> f64 {
    radians - TAU * (radians / TAU + 0.5).floor()
}
