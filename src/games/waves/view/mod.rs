//! What waves looks like. Everything of the rules' goes through [`Arena::place`] on its way here.

mod art;
mod drawings;
mod enemies;
mod gauges;
mod scenery;
mod ships;
mod space;

use super::arena::Arena;
use super::rules::Waves;
use super::tour::{Phase, Tour};
use super::tuning::*;
use super::weapons::{Bullet, Gun, Power};
use crate::engine::prelude::*;
use std::f64::consts::FRAC_PI_2;

/// A venue fades in from the dark for this long.
const FADE_TICKS: f64 = 30.0;
/// What passes a ring's rim fades out over this distance.
const FADE_DISTANCE: f64 = 55.0;

const COMPLETE: Text = text("TOUR COMPLETE", "ツアー完走!");
const FAREWELL: Text = text("GOOD NIGHT!", "ありがとう!");

/// What every part of the picture is drawn from.
struct View<'a> {
    game: &'a Waves,
    frame: &'a Frame<'a>,
    arena: Arena,
    /// In ticks, from the state, so that it runs backwards in a backspin. 0 with reduced motion.
    now: f64,
}

pub fn draw(game: &Waves, painter: &mut dyn Painter, frame: &Frame) {
    let now = if frame.reduced_motion { 0.0 } else { f64::from(game.tick) + frame.alpha };
    let view = View { game, frame, arena: game.arena, now };
    match &game.tour {
        Some(tour) => scenery::draw(painter, tour.stop, now, frame.pulse),
        None => space::draw(painter, game.wave, now),
    }
    if let Some(offer) = game.offer() {
        view.draw_ships(painter);
        return offer.draw(painter, frame);
    }
    view.draw_enemies(painter);
    frame.effects.draw(painter);
    view.draw_capsules(painter);
    game.bullets.iter().for_each(|bullet| view.draw_bullet(bullet, painter));
    view.draw_ships(painter);
    // Whatever can kill is drawn over every spark.
    view.draw_shots(painter);
    view.draw_gauges(painter);
    if let Some(tour) = &game.tour {
        view.draw_curtains(tour, painter);
    }
}

fn gun_color(gun: Gun, seat: usize) -> Color {
    if gun == Gun::Lance { Power::Gun(gun).badge().color } else { palette::SEATS[seat] }
}

impl View<'_> {
    /// Where something is in this frame, which came to `at` by `velocity` in the last tick.
    fn between_ticks(&self, at: Vec2, velocity: Vec2) -> Vec2 {
        at - velocity * (1.0 - self.frame.alpha)
    }

    /// The direction on the screen of a move that ends at `at`.
    fn course(&self, at: Vec2, velocity: Vec2) -> f64 {
        (self.arena.place(at) - self.arena.place(at - velocity)).angle()
    }

    fn opacity(&self, y: f64) -> f64 {
        match self.arena {
            Arena::Sky => 1.0,
            Arena::Ring => ((FIELD.y + 10.0 - y) / FADE_DISTANCE).clamp(0.0, 1.0),
        }
    }

    fn draw_capsules(&self, painter: &mut dyn Painter) {
        // A badge makes up the time between ticks by falling down the screen.
        let alpha = if self.arena == Arena::Sky { self.frame.alpha } else { 1.0 };
        for capsule in &self.game.capsules {
            let at = self.arena.place(capsule.centre);
            painter.with(Layer::PLAIN.faded(self.opacity(capsule.centre.y)), |painter| {
                capsule.kind.badge().draw(painter, at, &Frame { alpha, ..*self.frame });
            });
        }
    }

    fn draw_bullet(&self, bullet: &Bullet, painter: &mut dyn Painter) {
        let size = match bullet.gun {
            Gun::Lance => vec2(9.0, 70.0),
            Gun::Shrapnel => vec2(6.0, 16.0),
            _ => vec2(6.0, 32.0),
        };
        let sprite = art::bullet(size, gun_color(bullet.gun, bullet.seat));
        let tip = self.between_ticks(bullet.at, bullet.velocity);
        let layer = Layer::at(self.arena.place(tip))
            .turned(self.course(tip, bullet.velocity) + FRAC_PI_2)
            .scaled(self.arena.zoom(tip.y))
            .faded(((tip.y - self.arena.ceiling()) / 50.0).min(1.0));
        painter.with(layer, |painter| painter.sprite(&sprite, vec2(0.0, size.y * 0.3)));
    }

    fn draw_shots(&self, painter: &mut dyn Painter) {
        for shot in &self.game.shots {
            let at = self.between_ticks(shot.at, shot.velocity);
            let layer = Layer::at(self.arena.place(at)).scaled(self.arena.zoom(at.y));
            painter.with(layer.faded(self.opacity(at.y)), |painter| {
                painter.sprite(&art::SHOT, Vec2::ZERO);
            });
        }
    }

    /// The dark between venues, and the last words.
    fn draw_curtains(&self, tour: &Tour, painter: &mut dyn Painter) {
        let dark = 1.0 - f64::from(self.game.tick - tour.arrived_at) / FADE_TICKS;
        if tour.stop > 0 && dark > 0.0 {
            painter.fill(Shape::Rect(Rect::sized(FIELD)), palette::GROUND.alpha(dark));
        }
        if let Phase::Finale { ticks_left } = tour.phase {
            let shown = f64::from(FINALE_TICKS - ticks_left) / FADE_TICKS;
            let left = (f64::from(ticks_left) / FADE_TICKS).min(1.0);
            let lines = [(COMPLETE, 46.0, palette::GOLD), (FAREWELL, 30.0, palette::WHITE)];
            for (row, (words, height, color)) in (0..).zip(lines) {
                let row = f64::from(row);
                let color = color.alpha((shown - 3.0 * row).clamp(0.0, left));
                let at = vec2(FIELD.x / 2.0, 190.0 + 80.0 * row);
                Lettering::new(height, color).draw(painter, words.get(self.frame.lang), at);
            }
        }
    }
}
