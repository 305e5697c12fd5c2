//! The scenes that `npm run bench` times. Only a build with the `bench` feature has them.

use crate::games::snake::{arena::Arena, crowd::crowd};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct SnakeCrowd(Arena);

#[wasm_bindgen]
impl SnakeCrowd {
    #[wasm_bindgen(constructor)]
    pub fn new(snakes: u32, seed: u32) -> SnakeCrowd {
        SnakeCrowd(crowd(snakes, seed))
    }

    /// Plays one whole tick, and returns how many things happened in it.
    pub fn tick(&mut self) -> usize {
        let mut events = Vec::new();
        self.0.update(&mut events);
        events.len()
    }
}
