//! `remix`: seven walls dealt by the seed, a choice of perks between them, and a boss at the end.

pub mod boss;
pub mod perk;
mod sleeves;
pub mod tricks;

use super::wall::{self, Design, Wall};
use crate::engine::prelude::*;
use perk::Perk;
use serde::Serialize;

/// Counting the boss.
pub const STAGES: u32 = 7;
/// The walls are cut into this many grades, and a run meets one wall of each.
pub const GRADES: usize = STAGES as usize - 1;
/// Each stage's bricks are cut into so many across and down, so that walls keep up with perks.
const CUTS: [[usize; 2]; GRADES] = [[1, 1], [1, 2], [1, 2], [2, 2], [2, 2], [2, 2]];
const BRICK: Vec2 = vec2(48.0, 34.0);
const DEAL_STREAM: u32 = 1;

/// The walls before the boss, from the easiest to the hardest.
pub fn designs() -> impl Iterator<Item = Design> {
    wall::designs(include_str!("walls.txt"))
}

/// All that the seed decides about a run. It is dealt before the first serve, so play cannot
/// change it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Deal {
    /// Indices into [`designs`].
    pub walls: [usize; GRADES],
    /// An index into [`boss::BOSSES`].
    pub boss: usize,
    /// After each wall. No perk comes twice.
    pub offers: [[Perk; 3]; GRADES],
    /// Which backdrop each wall stands in.
    pub venues: [usize; GRADES],
}

impl Deal {
    pub fn new(seed: u32) -> Deal {
        let rng = &mut Rng::stream(seed, DEAL_STREAM);
        let per_grade = designs().count() / GRADES;
        let mut perks = Vec::from_iter(Perk::all());
        let mut venues = Vec::from_iter(0..GRADES);
        Deal {
            walls: std::array::from_fn(|grade| {
                grade * per_grade + rng.below(per_grade as u32) as usize
            }),
            boss: rng.below(boss::BOSSES.len() as u32) as usize,
            offers: [(); GRADES].map(|()| [(); 3].map(|()| draw(&mut perks, rng))),
            venues: [(); GRADES].map(|()| draw(&mut venues, rng)),
        }
    }

    /// Stages are counted from 1.
    pub fn design(&self, stage: u32) -> Design {
        match self.walls.get(stage as usize - 1) {
            Some(&index) => designs().nth(index).expect("a dealt wall exists"),
            None => boss::BOSSES[self.boss].design,
        }
    }

    pub fn wall(&self, stage: u32) -> Wall {
        match CUTS.get(stage as usize - 1) {
            Some(&cut) => self.design(stage).build(BRICK).cut(cut),
            None => self.design(stage).build(boss::BRICK),
        }
    }
}

fn draw<T>(deck: &mut Vec<T>, rng: &mut Rng) -> T {
    deck.swap_remove(rng.below(deck.len() as u32) as usize)
}
