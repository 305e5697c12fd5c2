//! How one snake is drawn. A body is a few ribbons along a thinned spine, so its cost hardly depends
//! on its length. A deadly snake has spikes and a scowl as well as a hot colour.

use super::body::Body;
use super::tuning::*;
use super::view::DEADLY;
use crate::engine::prelude::*;
use std::f64::consts::PI;

/// The spine has a joint at one circle in this many.
const CIRCLES_PER_JOINT: u32 = 4;
/// The tail narrows over this many of the body's radii.
const TAPER: f64 = 4.0;
/// Half widths from joint to joint, over the body's radius.
const SPIKES: &[f64] = &[0.9, 1.65];
const PATTERNS: [&[f64]; 3] =
    [&[0.05, 0.4, 0.75, 0.4], &[0.0, 0.6, 0.6, 0.0, 0.0], &[0.15, 0.7, 0.5, 0.32]];
/// The head's art is drawn for a body of this radius, and rendered larger than it is ever shown.
const ART_RADIUS: f64 = 10.0;
const HEAD_SPRITE: f64 = 88.0;
const HEAD_BOX: f64 = 40.0;

pub struct Skin<'a> {
    pub body: &'a Body,
    /// How far between the last two ticks to draw it.
    pub alpha: f64,
    pub color: Color,
    /// Any number, which picks the markings.
    pub pattern: u32,
    pub deadly: bool,
    pub shield: u32,
    /// It is the longest of all.
    pub crowned: bool,
}

struct Joint {
    number: usize,
    at: Vec2,
    /// From the spine to the body's edge.
    side: Vec2,
}

impl Skin<'_> {
    /// Where a circle is drawn. A tick ago, each was where the next one is now.
    pub fn spine(&self, circle: u32) -> Vec2 {
        self.body.circle(circle + 1).lerp(self.body.circle(circle), self.alpha)
    }

    pub fn draw(&self, painter: &mut dyn Painter, window: Rect, frame: &Frame) {
        let (color, joints) = (self.color, self.joints(window));
        let mut outline = Vec::new();
        let mut ribbon = |painter: &mut dyn Painter, widths: &[f64], color: Color| {
            let edge = |joint: &Joint| joint.side * widths[joint.number % widths.len()];
            outline.clear();
            joints.iter().for_each(|joint| outline.push(joint.at + edge(joint)));
            joints.iter().rev().for_each(|joint| outline.push(joint.at - edge(joint)));
            painter.fill(Shape::Line(&outline), color);
        };
        painter.with(Layer::PLAIN.faded(if self.shield > 0 { 0.7 } else { 1.0 }), |painter| {
            ribbon(painter, &[1.6 + 0.25 * frame.pulse], color.alpha(0.14));
            if self.deadly {
                ribbon(painter, SPIKES, DEADLY[0].lighter(0.55));
            }
            ribbon(painter, &[1.0], color);
            ribbon(painter, &[0.78], color.darker(0.55));
            ribbon(
                painter,
                PATTERNS[self.pattern as usize / 3 % PATTERNS.len()],
                color.lighter(0.35),
            );
        });
        if window.contains(self.spine(0)) {
            self.draw_head(painter, frame);
        }
    }

    /// The joints from the first that is in the window to the last.
    fn joints(&self, window: Rect) -> Vec<Joint> {
        let (radius, tail) = (self.body.radius(), self.spine(self.body.length()));
        let at = |number: u32| self.spine(number * CIRCLES_PER_JOINT);
        let last = self.body.length().div_ceil(CIRCLES_PER_JOINT);
        let (mut joints, mut shown) = (Vec::new(), 0);
        for number in 0..last + 1 {
            let here = at(number);
            let inside = window.contains(here);
            if inside || shown > 0 {
                let along = (at(number.saturating_sub(1)) - at(number + 1)).unit();
                // Circles that are piled on the tail are not yet part of the taper.
                let to_tail = f64::from((last - number) * CIRCLES_PER_JOINT) * SPEED;
                let to_tail =
                    if to_tail < 2.0 * TAPER * radius { here.distance(tail) } else { to_tail };
                let girth = (to_tail / (TAPER * radius)).min(1.0).sqrt();
                let side = vec2(-along.y, along.x) * (radius * girth);
                joints.push(Joint { number: number as usize, at: here, side });
            }
            if inside {
                shown = joints.len();
            }
        }
        joints.truncate(shown);
        joints
    }

    fn draw_head(&self, painter: &mut dyn Painter, frame: &Frame) {
        let (at, radius) = (self.spine(0), self.body.radius());
        let facing = Layer::at(at).turned((at - self.spine(1)).angle()).scaled(radius / ART_RADIUS);
        glow(painter, at, radius * 3.4, self.color.alpha(0.45));
        painter.with(facing, |painter| {
            let flick = (frame.time * 0.7 + f64::from(self.pattern % 16) / 16.0).fract();
            if flick < 0.2 && !frame.reduced_motion {
                painter.stroke(Shape::Path("M12 0H21L25-3M21 0L25 3"), 1.5, DEADLY[1]);
            }
            let sprite = Sprite::new(head_art, vec2(HEAD_SPRITE, HEAD_SPRITE), self.color);
            painter.with(Layer::PLAIN.scaled(HEAD_BOX / HEAD_SPRITE), |painter| {
                painter.sprite(&sprite.variant(self.deadly.into()), Vec2::ZERO);
            });
            if self.crowned {
                let crown = Shape::Path("M-4-6V6L-16 9L-11 3.5L-18 0L-11-3.5L-16-9Z");
                painter.stroke(crown, 2.0, palette::GROUND);
                painter.fill(crown, palette::GOLD);
            }
        });
        if self.shield > 0 {
            let left = PI * f64::from(self.shield) / f64::from(SHIELD_TICKS);
            let (from, to) = (self.body.heading - left, self.body.heading + left);
            let bubble = Shape::Arc { centre: at, radius: radius * 2.1, from, to };
            painter.stroke(bubble, 1.5, palette::WHITE.alpha(0.8));
        }
    }
}

/// A head that faces right. Variant 1 is the deadly one.
fn head_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let (color, deadly) = (sprite.color, sprite.variant == 1);
    let (skull, eyes, pupils) = if deadly {
        (
            "M16-3V3L8 10L-2 12.5L-15 16L-9 7V-7L-15-16L-2-12.5L8-10Z",
            "M10-3L1-10Q-2-2 10-3M10 3L1 10Q-2 2 10 3",
            "M3-5.5H5M3 5.5H5",
        )
    } else {
        (
            "M15 0C15 8 5 12-2 12S-11 6-11 0S-9-12-2-12S15-8 15 0",
            "M-1-6a4.6 4.6 0 1 0 0-.1M-1 6a4.6 4.6 0 1 0 0-.1",
            "M4.4-5.6H5.4M4.4 5.6H5.4",
        )
    };
    painter.with(Layer::PLAIN.scaled(HEAD_SPRITE / HEAD_BOX), |painter| {
        let stops = [(0.0, color.lighter(0.3)), (0.6, color), (1.0, color.darker(0.5))];
        let shading = Paint::Radial { centre: vec2(3.0, 0.0), radius: 17.0, stops: &stops };
        painter.fill(Shape::Path(skull), shading);
        painter.stroke(Shape::Path(skull), 1.0, color.lighter(0.5));
        painter.stroke(Shape::Path(eyes), 1.8, palette::GROUND);
        painter.fill(Shape::Path(eyes), if deadly { palette::GOLD } else { palette::WHITE });
        painter.stroke(Shape::Path(pupils), if deadly { 2.0 } else { 4.4 }, palette::GROUND);
    });
}
