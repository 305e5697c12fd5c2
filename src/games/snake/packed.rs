//! Points at half the size, for the two things that there are thousands of: circles and food. A tick
//! mostly waits for memory, and history holds many copies.

use crate::engine::prelude::*;
use serde::Serialize;

/// Covers the rounding of a few dozen packed distances, added up, in the largest arena.
pub const ROUNDING: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Packed(f32, f32);

impl Packed {
    pub fn new(point: Vec2) -> Packed {
        Packed(point.x as f32, point.y as f32)
    }

    pub fn get(self) -> Vec2 {
        vec2(self.0.into(), self.1.into())
    }
}
