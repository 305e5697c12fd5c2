//! Who touches what. Nothing here changes the arena, and no answer depends on the order of the
//! snakes.
//!
//! Every circle of every body counts, but few are looked at. A body is filed in a grid as one point
//! for each stretch of circles, and only a stretch that is near enough is searched.

use super::body::{Body, radius_at};
use super::fighter::{Bullet, Fighter};
use super::food::Morsel;
use super::packed::{Packed, ROUNDING};
use super::tuning::*;
use crate::engine::geometry::grid::Grid;
use crate::engine::prelude::*;
use std::ops::Range;

/// Circles in a stretch.
const STRETCH: u32 = 32;
/// No part of a bullet is further than this from the middle of its flight in a tick.
const FLIGHT_REACH: f64 = BULLET_SPEED / 2.0 + BULLET_RADIUS + ROUNDING;
const CELL_WIDTH: f64 = 96.0;

/// Where everything is in one tick. Snakes and food are known by their places in their lists.
pub struct Chart {
    stretches: Box<[Stretch]>,
    stretch_grid: Grid,
    /// No part of a stretch is further than this from its middle.
    stretch_reach: f64,
    food_grid: Grid,
    tick: u32,
}

#[derive(Clone, Copy)]
struct Stretch {
    middle: Packed,
    snake: u16,
    /// The index of its first circle.
    first: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meal {
    pub morsel: usize,
    pub eater: usize,
}

impl Chart {
    pub fn new(radius: f64, snakes: &[Fighter], morsels: &[Morsel], tick: u32) -> Chart {
        let (mut stretches, mut longest) = (Vec::with_capacity(snakes.len() * 8), 0);
        for (index, Fighter { body, .. }) in snakes.iter().enumerate() {
            longest = body.length().max(longest);
            let mut first = 0;
            while first < body.length() {
                let middle = Packed::new(body.circle(first + STRETCH / 2));
                stretches.push(Stretch { middle, snake: index as u16, first: first as u16 });
                first += STRETCH;
            }
        }
        let (area, stretches) = (Rect::default().grown(radius), stretches.into_boxed_slice());
        Chart {
            stretch_grid: Grid::new(area, CELL_WIDTH, stretches.len(), |n| {
                stretches[n].middle.get()
            }),
            stretches,
            stretch_reach: f64::from(STRETCH / 2) * SPEED + radius_at(longest) + ROUNDING,
            food_grid: Grid::new(area, CELL_WIDTH, morsels.len(), |n| morsels[n].at(tick)),
            tick,
        }
    }

    /// Visits each stretch whose middle is within `reach`: its snake, its circles and its middle.
    pub fn stretches_near(
        &self,
        centre: Vec2,
        reach: f64,
        mut visit: impl FnMut(usize, Range<u32>, Vec2),
    ) {
        self.stretches_within(centre, reach, &mut |number, at| {
            let Stretch { snake, first, .. } = self.stretches[number];
            visit(snake.into(), first.into()..u32::from(first) + STRETCH, at);
        });
    }

    /// Not generic, so that every search shares its code.
    fn stretches_within(&self, centre: Vec2, reach: f64, visit: &mut dyn FnMut(usize, Vec2)) {
        self.stretch_grid.near(centre, reach, |n| self.stretches[n].middle.get(), visit);
    }

    /// Visits each morsel within `reach`: its index and where it is.
    pub fn food_near(
        &self,
        morsels: &[Morsel],
        centre: Vec2,
        reach: f64,
        visit: &mut dyn FnMut(usize, Vec2),
    ) {
        self.food_grid.near(centre, reach, |n| morsels[n].at(self.tick), visit);
    }

    /// Visits each snake that the head of snake `index` touches, perhaps more than once.
    pub fn touched_by(&self, snakes: &[Fighter], index: usize, visit: &mut dyn FnMut(usize)) {
        let Fighter { body, shield: 0, .. } = &snakes[index] else { return };
        let (head, radius) = (body.head(), body.radius());
        self.stretches_near(head, radius + self.stretch_reach, |other, circles, _| {
            let Fighter { body, shield, .. } = &snakes[other];
            if other != index
                && *shield == 0
                && body.first_within(circles, head, radius + body.radius()).is_some()
            {
                visit(other);
            }
        });
    }

    /// For each snake, the one that kills it: the longest of the longer ones that it is in contact
    /// with. `luck` settles ties.
    pub fn killers(&self, snakes: &[Fighter], luck: u32) -> Vec<Option<usize>> {
        let might = |index: usize| {
            let Fighter { id, body, .. } = &snakes[index];
            (body.length(), Rng::stream(luck, id.code()).bits(), id.code())
        };
        let mut killers = vec![None; snakes.len()];
        for index in 0..snakes.len() {
            self.touched_by(snakes, index, &mut |other| {
                let (winner, loser) =
                    if might(index) > might(other) { (index, other) } else { (other, index) };
                if killers[loser].is_none_or(|rival| might(winner) > might(rival)) {
                    killers[loser] = Some(winner);
                }
            });
        }
        killers
    }

    /// The first snake that a bullet meets in the coming tick.
    pub fn struck_by(&self, snakes: &[Fighter], bullet: &Bullet) -> Option<usize> {
        // When it arrives matters only in the rare tick in which it meets two snakes.
        let arrival = |index: usize| {
            let Fighter { id, body, .. } = &snakes[index];
            let (mut circles, mut earliest) = (0..body.length(), f64::MAX);
            while let Some(time) = next_impact(bullet, body, &mut circles) {
                earliest = earliest.min(time);
            }
            (earliest, id.code())
        };
        let mut struck = None;
        let reach = FLIGHT_REACH + self.stretch_reach;
        self.stretches_near(bullet.midway(), reach, |index, mut circles, _| {
            if struck != Some(index)
                && snakes[index].id != bullet.owner
                && snakes[index].shield == 0
                && next_impact(bullet, &snakes[index].body, &mut circles).is_some()
                && struck.is_none_or(|other| arrival(index) < arrival(other))
            {
                struck = Some(index);
            }
        });
        struck
    }

    /// Each morsel that is within a bite, with the nearest head, in the order of the morsels.
    pub fn meals(&self, snakes: &[Fighter], morsels: &[Morsel]) -> Vec<Meal> {
        let mut meals: Vec<Meal> = Vec::new();
        for (eater, snake) in snakes.iter().enumerate().filter(|(_, snake)| snake.shield == 0) {
            let (head, reach) = (snake.body.head(), snake.body.radius() + BITE);
            self.food_near(morsels, head, reach, &mut |morsel, at| {
                let claim = |by: usize| (snakes[by].body.head().distance(at), snakes[by].id.code());
                match meals.binary_search_by_key(&morsel, |meal| meal.morsel) {
                    Err(place) => meals.insert(place, Meal { morsel, eater }),
                    Ok(place) if claim(eater) < claim(meals[place].eater) => {
                        meals[place].eater = eater;
                    }
                    Ok(_) => {}
                }
            });
        }
        meals
    }
}

/// Takes circles from the front of `circles` until a bullet meets one, and says when it does.
fn next_impact(bullet: &Bullet, body: &Body, circles: &mut Range<u32>) -> Option<f64> {
    let (midway, radius) = (bullet.midway(), body.radius());
    loop {
        let circle = body.first_within(circles.clone(), midway, FLIGHT_REACH + radius)?;
        circles.start = circle + 1;
        if let Some(time) = bullet.meets(body.circle(circle), radius) {
            return Some(time);
        }
    }
}
