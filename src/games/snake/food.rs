//! Food. A morsel is a start and a velocity, so it changes only when it rebounds from the wall.

use super::packed::Packed;
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;
use std::f64::consts::PI;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Morsel {
    /// Where it was at the tick `since`.
    pub start: Packed,
    pub velocity: Packed,
    pub since: u32,
    /// Counts up from 0, for as long as the arena lasts.
    pub serial: u32,
    /// It was once part of a snake.
    pub ember: bool,
}

#[derive(Clone, Default, Serialize)]
pub struct Food {
    pub morsels: Vec<Morsel>,
    made: u32,
}

impl Morsel {
    #[inline(always)] // A build for size would make a call of it.
    pub fn at(&self, tick: u32) -> Vec2 {
        self.start.get() + self.velocity.get() * f64::from(tick - self.since)
    }
}

impl Food {
    #[inline(always)] // A massacre drops thousands.
    pub fn drop_at(&mut self, at: Vec2, ember: bool, tick: u32, rng: &mut Rng) {
        let (start, velocity) = (Packed::new(at), Packed::new(jitter(FOOD_DRIFT, rng)));
        self.morsels.push(Morsel { start, velocity, since: tick, serial: self.made, ember });
        self.made = self.made.wrapping_add(1);
    }

    /// Scatters up to `share` of a full stock over an arena of this radius, if it is short of food.
    pub fn top_up(&mut self, share: f64, radius: f64, tick: u32, rng: &mut Rng) {
        let stock = PI * radius * radius / AREA_PER_FOOD;
        let missing = (stock as usize).saturating_sub(self.morsels.len());
        // Rounding by chance lets less than one morsel a tick add up.
        let due = (stock * share + rng.between(0.0, 1.0)) as usize;
        for _ in 0..due.min(missing) {
            self.drop_at(somewhere_within(radius - FOOD_RADIUS, rng), false, tick, rng);
        }
    }

    /// Turns back what has drifted into the wall, and removes what the wall has overtaken.
    pub fn meet_wall(&mut self, radius: f64, tick: u32) {
        let clear = radius - FOOD_RADIUS;
        let mut index = 0;
        while let Some(morsel) = self.morsels.get_mut(index) {
            let at = morsel.at(tick);
            if at.length_squared() > clear * clear {
                if at.length() > radius {
                    self.morsels.swap_remove(index);
                    continue;
                }
                if morsel.velocity.get().dot(at) > 0.0 {
                    let velocity = Packed::new(morsel.velocity.get().reflected(at.unit()));
                    *morsel = Morsel { start: Packed::new(at), velocity, since: tick, ..*morsel };
                }
            }
            index += 1;
        }
    }
}

/// Up to `reach` either way along each axis. One roll serves both, as a death calls for hundreds.
pub fn jitter(reach: f64, rng: &mut Rng) -> Vec2 {
    let bits = rng.bits();
    vec2(f64::from(bits as i16), f64::from((bits >> 16) as i16)) * (reach / 32768.0)
}

/// Any point within `radius` of the centre, with equal odds.
pub fn somewhere_within(radius: f64, rng: &mut Rng) -> Vec2 {
    Vec2::from_angle(rng.spread(PI)) * (radius * rng.between(0.0, 1.0).sqrt())
}
