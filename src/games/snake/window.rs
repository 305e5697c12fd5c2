//! The window on the arena. It takes the shape of the room and keeps its area, so that no screen
//! shows more than another.

use crate::engine::prelude::*;

/// Each pane's area in square field units, for one player and for two.
const PANE_AREAS: [f64; SEATS] = [768_000.0, 560_000.0];
/// A pane's long side is at most this many times its short one.
const LONGEST_SHAPE: f64 = 2.1;

pub fn field(players: usize, room: Vec2) -> Vec2 {
    let room = vec2(room.x.max(1.0), room.y.max(1.0));
    let split = split(players, room);
    let shape = (room.x / split.x / (room.y / split.y)).clamp(1.0 / LONGEST_SHAPE, LONGEST_SHAPE);
    let height = (PANE_AREAS[players - 1] / shape).sqrt();
    vec2(height * shape * split.x, height * split.y)
}

/// The part of the field that is a seat's own.
pub fn pane(players: usize, seat: usize, field: Vec2) -> Rect {
    let split = split(players, field);
    let size = vec2(field.x / split.x, field.y / split.y);
    let corner = (field - size) * seat as f64;
    rect(corner.x, corner.y, size.x, size.y)
}

/// Panes across and down: two players halve the longer side.
fn split(players: usize, area: Vec2) -> Vec2 {
    if area.x >= area.y { vec2(players as f64, 1.0) } else { vec2(1.0, players as f64) }
}

/// All that one player's window could show, whatever its shape: a cross with hollow corners.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Copy)]
pub struct AnyWindow {
    pub centre: Vec2,
    /// Half of the longest side, less the margin.
    half_length: f64,
    quarter_area: f64,
    margin: f64,
}

#[cfg(not(target_arch = "wasm32"))]
impl AnyWindow {
    /// `margin` is in arena units.
    pub fn new(camera: super::sight::Camera, margin: f64) -> AnyWindow {
        let quarter_area = PANE_AREAS[0] / (4.0 * camera.zoom * camera.zoom);
        let half_length = (quarter_area * LONGEST_SHAPE).sqrt();
        AnyWindow { centre: camera.centre, half_length, quarter_area, margin }
    }

    /// How far its furthest corner is from its centre.
    pub fn reach(&self) -> f64 {
        let half_width = self.half_length / LONGEST_SHAPE;
        vec2(self.half_length + self.margin, half_width + self.margin).length()
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let way = point - self.centre;
        let [across, down] = [way.x, way.y].map(|side| (side.abs() - self.margin).max(0.0));
        across.max(down) <= self.half_length && across * down <= self.quarter_area
    }
}
