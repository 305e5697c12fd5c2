//! The pieces to come, dealt in shuffled bags of seven.

use super::piece::Kind;
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Queue {
    /// The next piece is first.
    pieces: Vec<Kind>,
    rng: Rng,
}

impl Queue {
    /// The bags follow the pieces of `opening`.
    pub fn new(opening: Vec<Kind>, rng: Rng) -> Queue {
        Queue { pieces: opening, rng }
    }

    pub fn deal(&mut self) -> Kind {
        if self.pieces.len() <= PREVIEWS {
            let mut bag = Kind::ALL;
            for last in (1..bag.len()).rev() {
                bag.swap(last, self.rng.below(last as u32 + 1) as usize);
            }
            self.pieces.extend(bag);
        }
        self.pieces.remove(0)
    }

    /// There are always enough, once a piece has been dealt.
    pub fn previews(&self) -> &[Kind] {
        &self.pieces[..PREVIEWS]
    }
}
