//! The notes. Each kind has a shape of its own as well as a colour.

use super::{Booth, neon};
use crate::engine::prelude::*;
use crate::games::scratch::note::{Kind, Note};
use crate::games::scratch::tuning::SPIN_STEPS;
use std::f64::consts::TAU;

/// Catches that are nearer in time than this are joined by a ribbon.
const JOINED_SECONDS: f64 = 1.0;
/// Signs are drawn for a road of this width.
const ART_WIDTH: f64 = 520.0;
const GEM: &str = "M0-27L24 0L0 27L-24 0Z";
const PAD: &str = "M-24-24H24V24H-24Z";
const BLADES: &str = "M-24-26L24 26M24-26L-24 26";
const ARROWS: [&str; 2] = [
    "M-50-36L-96 0L-50 36M20-36L-26 0L20 36M90-36L44 0L90 36",
    "M50-36L96 0L50 36M-20-36L26 0L-20 36M-90-36L-44 0L-90 36",
];
const WHIRL: &str =
    "M44 0A44 44 0 0 0-22-38L-4-50M-22-38L-2-26M-44 0A44 44 0 0 0 22 38L4 50M22 38L2 26";

pub fn color_of(kind: Kind, seat: usize) -> Color {
    match kind {
        Kind::Catch => palette::SEATS[seat],
        Kind::Hit | Kind::Hold => Color::hex(0x5CFF7A),
        Kind::Scratch => Color::hex(0xFFE53D),
        Kind::Spin => Color::hex(0xC77DFF),
        Kind::Cut => Color::hex(0xFF4766),
    }
}

/// A kind's sign, about 60 units high. `way` is a scratch's.
pub fn sign(kind: Kind, way: i8, seat: usize) -> Sprite {
    let width = if kind == Kind::Scratch { 210.0 } else { 110.0 };
    let variant = match kind {
        Kind::Catch => 0,
        Kind::Hit | Kind::Hold => 1,
        Kind::Cut => 2,
        Kind::Spin => 3,
        Kind::Scratch => 4 + u32::from(way > 0),
    };
    Sprite::new(sign_art, vec2(width, 110.0), color_of(kind, seat)).variant(variant).margin(20.0)
}

fn sign_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let path = [GEM, PAD, BLADES, WHIRL, ARROWS[0], ARROWS[1]][sprite.variant as usize];
    let (shape, color) = (Shape::Path(path), sprite.color);
    let is_solid = [GEM, PAD].contains(&path);
    let width = if is_solid { 7.0 } else { 14.0 };
    painter.stroke(shape, width + 9.0, palette::GROUND.alpha(0.8));
    painter.halo(18.0, color);
    painter.stroke(shape, width, color);
    painter.halo(0.0, color);
    if is_solid {
        let face = [(0.3, palette::WHITE), (0.55, color), (0.75, color.darker(0.4))];
        painter.fill(shape, Paint::down(sprite.area(), &face));
    }
    painter.stroke(shape, width * 0.36, color.lighter(0.85));
}

impl Booth<'_> {
    pub fn draw_notes(&self, painter: &mut dyn Painter) {
        let edge = self.now + self.road.sight();
        let waiting = self.deck.waiting(&self.game.notes);
        let seen: Vec<(usize, Note)> = waiting.take_while(|(_, note)| note.at < edge).collect();
        self.draw_ribbon(painter, &seen);
        for &(index, note) in seen.iter().rev() {
            let is_held = self.deck.holding.is_some_and(|(held, _)| held == index);
            let ahead = note.at - self.now;
            let ahead = if is_held || note.kind == Kind::Spin { ahead.max(0.0) } else { ahead };
            let opacity = self.road.clarity(ahead).min(1.0 + 5.0 * ahead);
            painter
                .with(Layer::PLAIN.faded(opacity), |painter| self.draw_note(painter, note, ahead));
        }
    }

    fn draw_note(&self, painter: &mut dyn Painter, note: Note, ahead: f64) {
        let (road, color) = (&self.road, color_of(note.kind, self.seat));
        let scale = road.scale(ahead) * (road.width / ART_WIDTH).max(0.75);
        let end = (note.until - self.now).min(road.sight()).max(ahead);
        let mut layer = Layer::at(road.at(note.lane, ahead)).scaled(scale);
        match note.kind {
            Kind::Catch => layer = layer.scaled(1.4 * scale),
            Kind::Hit | Kind::Hold => {
                if note.kind == Kind::Hold {
                    let tail = road.patch([0.42, 0.58], ahead, end);
                    painter.fill(
                        Shape::Line(&tail),
                        color.alpha(if ahead == 0.0 { 0.8 } else { 0.4 }),
                    );
                    painter.stroke(Shape::Line(&tail), 2.5, color);
                }
                neon(painter, Shape::Line(&road.row(0.03, 0.97, ahead)), 13.0 * scale, color);
                layer = layer.scaled(0.85 * scale);
            }
            Kind::Cut => {
                for [from, to] in [[0.03, 0.16], [0.24, 0.37], [0.63, 0.76], [0.84, 0.97]] {
                    neon(painter, Shape::Line(&road.row(from, to, ahead)), 11.0 * scale, color);
                }
            }
            Kind::Scratch => {
                painter.stroke(
                    Shape::Line(&road.row(0.0, 1.0, ahead)),
                    4.0 * scale,
                    color.alpha(0.7),
                );
                let lane = 0.5 + 0.17 * f64::from(note.way);
                layer = Layer::at(road.at(lane, ahead)).scaled(0.85 * scale);
            }
            Kind::Spin => {
                painter.fill(Shape::Line(&road.patch([0.0, 1.0], ahead, end)), color.alpha(0.3));
                for rung in 0..=6 {
                    let ahead = ahead + (end - ahead) * f64::from(rung) / 6.0;
                    neon(
                        painter,
                        Shape::Line(&road.row(0.0, 1.0, ahead)),
                        5.0 * road.scale(ahead),
                        color,
                    );
                }
                let turns = self.scene.beat / 2.0 + self.deck.spun / SPIN_STEPS;
                layer = Layer::at(layer.origin - vec2(0.0, 70.0 * scale))
                    .scaled(1.5 * scale)
                    .turned(-TAU * turns);
            }
        }
        painter.with(layer, |painter| {
            painter.sprite(&sign(note.kind, note.way, self.seat), Vec2::ZERO)
        });
    }

    /// The way that the needle must go.
    fn draw_ribbon(&self, painter: &mut dyn Painter, seen: &[(usize, Note)]) {
        let catches: Vec<Note> =
            seen.iter().map(|(_, note)| *note).filter(|note| note.kind == Kind::Catch).collect();
        for pair in catches.windows(2).filter(|pair| pair[1].at - pair[0].at < JOINED_SECONDS) {
            let at = |note: &Note, side: f64| {
                self.road.at(note.lane + side * 0.045, (note.at - self.now).max(0.0))
            };
            let strip =
                [at(&pair[0], -1.0), at(&pair[0], 1.0), at(&pair[1], 1.0), at(&pair[1], -1.0)];
            let strength = 0.3 * self.road.clarity(pair[1].at - self.now);
            painter.fill(Shape::Line(&strip), palette::SEATS[self.seat].alpha(strength));
        }
    }
}
