//! One snake's shape and motion. Nothing here needs a world, so a client can predict its own snake
//! with the very code that the arena runs.

use super::packed::{Packed, ROUNDING};
use super::tuning::*;
use crate::engine::command::STEPS_PER_TURN;
use crate::engine::prelude::*;
use serde::Serialize;
use std::f64::consts::TAU;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Body {
    /// Where the head has been: a ring whose size is a power of two, read from `newest` onwards.
    /// Neighbours are never more than [`SPEED`] apart.
    ring: Box<[Packed]>,
    newest: u32,
    length: u32,
    /// How many circles it has ever laid. Only the view cares.
    #[serde(skip)]
    pub laid: u32,
    /// A bit for each of the last ticks, the latest lowest: whether it laid two circles.
    pub boosts: u8,
    /// In radians.
    pub heading: f64,
    /// The heading that it is turning towards.
    pub wanted: f64,
}

/// How a head moves in a tick: one step, and in a boost a second.
#[derive(Clone, Copy, Default)]
pub struct Stride(pub Vec2, pub Option<Vec2>);

impl Body {
    /// A snake that has come to `head` along a curve, turning by `curl` radians a tick.
    pub fn new(head: Vec2, heading: f64, length: u32, curl: f64) -> Body {
        let mut ring = ring_for(length);
        let (mut at, mut step) = (head, Vec2::from_angle(heading) * SPEED);
        let bend = Vec2::from_angle(-curl);
        for circle in &mut ring[..length as usize] {
            *circle = Packed::new(at);
            at = at - step;
            step = step.rotated(bend);
        }
        Body { ring, newest: 0, length, laid: 0, boosts: 0, heading, wanted: heading }
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    pub fn radius(&self) -> f64 {
        radius_at(self.length())
    }

    /// Counted from the head. Any index past the end gives the tail.
    #[inline(always)] // Inlined, the misses of the cache overlap.
    pub fn circle(&self, index: u32) -> Vec2 {
        self.ring[self.slot(index.min(self.length - 1))].get()
    }

    #[inline(always)]
    fn slot(&self, index: u32) -> usize {
        (self.newest + index) as usize & (self.ring.len() - 1)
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
        let before_tail = (0..self.length).map(|index| self.circle(index)).rfind(|&at| at != tail);
        let backwards = before_tail.map_or(-forwards, |before| (tail - before).unit());
        [(self.head(), forwards), (tail, backwards)]
    }

    /// Whether the head touches the wall of an arena of this radius.
    pub fn meets_wall(&self, radius: f64) -> bool {
        self.head().length() + self.radius() >= radius
    }

    /// Whether the centre of any circle is in `area`, or within a few units of it.
    pub fn reaches_into(&self, area: Rect) -> bool {
        const STRIDE: u32 = 8;
        let near = area.grown(f64::from(STRIDE / 2) * SPEED);
        area.grown(f64::from(self.length) * SPEED).contains(self.head())
            && (0..self.length / STRIDE + 2).any(|nth| near.contains(self.circle(nth * STRIDE)))
    }

    /// In radians a step.
    pub fn turn_rate(&self) -> f64 {
        SPEED / (TURNING_CIRCLE.0 + TURNING_CIRCLE.1 * self.radius())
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
        self.boosts <<= 1;
        self.step();
    }

    /// One tick of motion at twice the speed.
    pub fn dash(&mut self) {
        self.slither();
        self.step();
        self.boosts |= 1;
    }

    pub fn is_dashing(&self) -> bool {
        self.boosts & 1 == 1
    }

    fn step(&mut self) {
        let (turn, most) = (shortest(self.wanted - self.heading), self.turn_rate());
        let turn = if turn.abs() > most { most.copysign(turn) } else { turn };
        self.heading = shortest(self.heading + turn);
        self.lay(self.head() + Vec2::from_angle(self.heading) * SPEED);
    }

    /// One tick of motion that was worked out elsewhere.
    pub fn follow(&mut self, Stride(first, second): Stride) {
        self.boosts = self.boosts << 1 | u8::from(second.is_some());
        std::iter::once(first).chain(second).for_each(|step| self.glide(step));
    }

    pub fn glide(&mut self, step: Vec2) {
        self.heading = step.angle();
        self.lay(self.head() + step);
    }

    /// Moves the whole body sideways.
    pub fn shift(&mut self, by: Vec2) {
        self.ring.iter_mut().for_each(|circle| *circle = Packed::new(circle.get() + by));
    }

    #[inline(always)] // A build for size would make a call of it.
    fn lay(&mut self, head: Vec2) {
        self.laid = self.laid.wrapping_add(1);
        self.newest = self.slot(self.ring.len() as u32 - 1) as u32;
        self.ring[self.newest as usize] = Packed::new(head);
    }

    /// Cuts the tail or adds to it, within the limits. New circles are piled on the tail, which
    /// then waits while they are paid out.
    pub fn resize(&mut self, length: u32) {
        let length = length.clamp(MIN_LENGTH, MAX_LENGTH);
        if length as usize > self.ring.len() {
            let mut ring = ring_for(length);
            (0..self.length).for_each(|index| ring[index as usize] = self.ring[self.slot(index)]);
            (self.ring, self.newest) = (ring, 0);
        }
        for index in self.length..length {
            self.ring[self.slot(index)] = self.ring[self.slot(index - 1)];
        }
        self.length = length;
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

fn ring_for(length: u32) -> Box<[Packed]> {
    vec![Packed::new(Vec2::ZERO); length.next_power_of_two() as usize].into()
}

/// How thick a snake of this length is.
pub fn radius_at(length: u32) -> f64 {
    LEAST_RADIUS + f64::from(length.min(THICKEST_LENGTH)) * RADIUS_PER_CIRCLE
}

/// The same angle, between -π and π.
pub fn shortest(radians: f64) -> f64 {
    radians - TAU * (radians / TAU + 0.5).floor()
}
