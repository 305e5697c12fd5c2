//! Who touches what. Nothing here changes the arena, and no answer depends on the order of the
//! snakes.
//!
//! Every circle of every body counts, but few are looked at. A body is filed in a grid as one point
//! for each stretch of circles, and only a stretch that is near enough is searched.

use super::fighter::{Bullet, Fighter};
use super::food::Morsel;
use super::tuning::*;
use crate::engine::geometry::grid::Grid;
use crate::engine::prelude::*;
use std::ops::Range;

/// Circles in a stretch.
const STRETCH: u32 = 32;
/// No part of a stretch is further than this from the point that it is filed under.
const STRETCH_REACH: f64 = (STRETCH / 2) as f64 * SPEED + MOST_RADIUS + ROUNDING;
/// Covers the rounding of distances that are added up.
const ROUNDING: f64 = 1e-6;
const CELL_WIDTH: f64 = 128.0;

/// Where everything is in one tick. Snakes and food are known by their places in their lists.
pub struct Chart {
    /// Shielded snakes are left out.
    pub stretches: Grid<Stretch>,
    pub food: Grid<u32>,
}

#[derive(Clone, Copy)]
pub struct Stretch {
    pub snake: u16,
    /// The index of its first circle.
    pub first: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meal {
    pub morsel: usize,
    pub eater: usize,
}

impl Stretch {
    fn circles(self) -> Range<u32> {
        u32::from(self.first)..u32::from(self.first) + STRETCH
    }
}

impl Chart {
    pub fn new(radius: f64, snakes: &[Fighter], morsels: &[Morsel], tick: u32) -> Chart {
        let area = Rect::default().grown(radius);
        let mut stretches = Grid::new(area, CELL_WIDTH, snakes.len() * 8);
        for (index, snake) in snakes.iter().enumerate().filter(|(_, snake)| snake.shield == 0) {
            for first in (0..snake.body.length().div_ceil(STRETCH)).map(|nth| nth * STRETCH) {
                let stretch = Stretch { snake: index as u16, first: first as u16 };
                stretches.insert(snake.body.circle(first + STRETCH / 2), stretch);
            }
        }
        let mut food = Grid::new(area, CELL_WIDTH, morsels.len());
        for (index, morsel) in morsels.iter().enumerate() {
            food.insert(morsel.at(tick), index as u32);
        }
        Chart { stretches, food }
    }

    /// Visits each snake that the head of snake `index` touches, perhaps more than once.
    pub fn touched_by(&self, snakes: &[Fighter], index: usize, visit: &mut dyn FnMut(usize)) {
        let Fighter { body, shield: 0, .. } = &snakes[index] else { return };
        let (head, radius) = (body.head(), body.radius());
        self.stretches.near(head, radius + STRETCH_REACH, &mut |_, stretch| {
            let other = usize::from(stretch.snake);
            let body = &snakes[other].body;
            if other != index
                && body.first_within(stretch.circles(), head, radius + body.radius()).is_some()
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
        const REACH: f64 = BULLET_SPEED / 2.0 + BULLET_RADIUS + ROUNDING;
        let sweep = bullet.sweep();
        let midway = sweep.at(0.5);
        let mut first: Option<((f64, u32), usize)> = None;
        self.stretches.near(midway, REACH + STRETCH_REACH, &mut |_, stretch| {
            let index = usize::from(stretch.snake);
            let Fighter { id, body, .. } = &snakes[index];
            if *id == bullet.owner {
                return;
            }
            let (mut circles, radius) = (stretch.circles(), body.radius());
            while let Some(circle) = body.first_within(circles.clone(), midway, REACH + radius) {
                if let Some(contact) = sweep.circle(body.circle(circle), radius) {
                    let order = (contact.time, id.code());
                    if first.is_none_or(|(best, _)| order < best) {
                        first = Some((order, index));
                    }
                }
                circles.start = circle + 1;
            }
        });
        first.map(|(_, index)| index)
    }

    /// Each morsel that is within a bite, with the nearest head, in the order of the morsels.
    pub fn meals(&self, snakes: &[Fighter]) -> Vec<Meal> {
        let mut meals: Vec<Meal> = Vec::new();
        for (eater, snake) in snakes.iter().enumerate().filter(|(_, snake)| snake.shield == 0) {
            self.food.near(snake.body.head(), snake.body.radius() + BITE, &mut |at, morsel| {
                let morsel = morsel as usize;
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
