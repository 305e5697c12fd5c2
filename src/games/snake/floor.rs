//! The arena itself: a dance floor inside a ring of fire.

use super::view::{EMBER, FIRE, View};
use crate::engine::prelude::*;
use std::f64::consts::{PI, TAU};

const FLOOR: Color = Color::hex(0x0B0819);
const TILE: f64 = 72.0;
const TILE_LIGHTS: [Color; 3] = [Color::hex(0x7A3DFF), Color::hex(0x2E5BFF), Color::hex(0xC13DFF)];
/// One tile in this many lights up.
const LIT_ONE_IN: u32 = 4;
/// The most that the points of the flames' edge lie apart.
const FLAME_STEP: f64 = 7.0;
/// Each sheet of flame, from the back: its height and colour.
const FLAMES: [(f64, Color); 3] =
    [(92.0, Color::hex(0xE01438).alpha(0.4)), (56.0, FIRE.alpha(0.8)), (24.0, EMBER)];
const SCORCHED: Color = Color::hex(0x1E050C);

impl View<'_> {
    pub fn draw_floor(&self, painter: &mut dyn Painter) {
        let (window, frame) = (self.window(), self.frame);
        let span = |from: f64, to: f64| (from / TILE).floor() as i32..(to / TILE).ceil() as i32;
        let (columns, rows) = (span(window.x, window.right()), span(window.y, window.bottom()));
        // The cabinet's backdrop stands still, which would spoil the sense of moving.
        painter.fill(Shape::Rect(window), FLOOR.into());
        let seam = TILE_LIGHTS[0].alpha(0.2).into();
        for column in columns.clone() {
            let x = f64::from(column) * TILE;
            painter.fill(Shape::Rect(Rect { x: x - 0.5, w: 1.0, ..window }), seam);
        }
        for row in rows {
            let y = f64::from(row) * TILE;
            painter.fill(Shape::Rect(Rect { y: y - 0.5, h: 1.0, ..window }), seam);
            for column in columns.clone() {
                let mut dice = Rng::stream(column as u32, row as u32);
                if dice.below(LIT_ONE_IN) == 0 {
                    let time = if frame.calm { 0.0 } else { frame.time };
                    let swell = 0.5 + 0.5 * libm::sin(time * 1.3 + dice.spread(PI));
                    let light = dice.pick(&TILE_LIGHTS).alpha(swell * (0.2 + 0.06 * frame.pulse));
                    let tile = rect(f64::from(column) * TILE, y, TILE, TILE).grown(-4.0);
                    painter.fill(Shape::Rect(tile), light.into());
                }
            }
        }
    }

    /// The flames lean outwards, so that the bright line at their foot is exactly what kills.
    pub fn draw_wall(&self, painter: &mut dyn Painter) {
        let radius = self.sight.round.smooth_radius(self.frame.alpha);
        let (eye, reach) = (self.camera.centre, self.window().size().length() / 2.0);
        let farthest = eye.length() + reach;
        if farthest < radius {
            return;
        }
        // Only the arc in view is drawn. Its points keep their angles as the wall closes in.
        let points = ((TAU * radius / FLAME_STEP) as u32).next_power_of_two();
        let step = TAU / f64::from(points);
        let half_arc = if eye.length() > reach { (1.6 * reach / eye.length()).min(PI) } else { PI };
        let first = ((eye.angle() - half_arc) / step) as i32;
        let numbers = first..first + (2.0 * half_arc / step + 1.5) as i32;
        let rays = Vec::from_iter(numbers.map(|n| (n, Vec2::from_angle(f64::from(n) * step))));
        let foot = Vec::from_iter(rays.iter().map(|&(_, ray)| ray * radius));

        let time = if self.frame.calm { 0.0 } else { self.frame.time };
        let mut sheet = |height: &dyn Fn(i32) -> f64, color: Color| {
            let mut outline = foot.clone();
            rays.iter().rev().for_each(|&(n, ray)| outline.push(ray * (radius + height(n))));
            painter.fill(Shape::Line(&outline), color.into());
        };
        sheet(&|_| farthest - radius + TILE, SCORCHED);
        for (height, color) in FLAMES {
            let tongue = |number: i32| {
                // Whole numbers of waves fit the ring, so it has no seam.
                let along = f64::from(number) * TAU / 64.0;
                let lick = libm::sin(4.0 * along + 3.1 * time + height);
                let gust =
                    libm::sin(2.0 * along - 2.3 * time) + libm::sin(9.0 * along + 5.0 * time);
                height * (1.0 - 0.6 * lick.abs() * (2.0 - lick.abs()) + 0.13 * gust)
            };
            sheet(&tongue, color);
        }
        painter.stroke(Shape::Line(&foot), 22.0, FIRE.alpha(0.2).into());
        painter.stroke(Shape::Line(&foot), 3.0, EMBER.lighter(0.7).into());
    }
}
