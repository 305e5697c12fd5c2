//! What is read rather than dodged: a boss's health, the set list, and each ship's stores.

use super::View;
use crate::engine::offer::Record;
use crate::engine::prelude::*;
use crate::games::waves::boss::Fight;
use crate::games::waves::enemy::Enemy;
use crate::games::waves::ship::Ship;
use crate::games::waves::tour::Tour;
use crate::games::waves::tuning::*;
use crate::games::waves::weapons::{Gun, Power};

/// The height of lettering, unless that would be less than so many CSS pixels.
const LETTERS: f64 = 14.0;
const LEAST_LETTERS: f64 = 8.5;
const MARGIN: f64 = 14.0;
const NAME_WIDTH: f64 = 176.0;
const BOMB_ICON: &str = "M-.1-.4a.5.5 0 1 0 .01 0ZM.15-.4L.45-.7L.58-.57L.28-.27Z";

impl View<'_> {
    pub fn draw_gauges(&self, painter: &mut dyn Painter) {
        match (self.game.boss(), &self.game.tour) {
            (Some((boss, fight)), _) => self.draw_health(boss, fight, painter),
            (None, Some(tour)) => draw_set_list(tour, painter),
            (None, None) => {}
        }
        for (place, upgrade) in (0..).zip(&self.game.upgrades) {
            upgrade.sleeve().draw(painter, vec2(26.0, 52.0 + 34.0 * f64::from(place)), 30.0);
        }
        for (seat, ship) in self.game.ships.iter().enumerate().filter(|(_, ship)| ship.lives > 0) {
            self.draw_stores(ship, seat, painter);
        }
    }

    fn letters(&self) -> f64 {
        LETTERS.max((LEAST_LETTERS * self.frame.pixel).ceil())
    }

    /// On a small screen the bar takes the place of the name too.
    fn draw_health(&self, boss: &Enemy, fight: &Fight, painter: &mut dyn Painter) {
        let look = boss.kind.look();
        let mut left = MARGIN;
        if self.letters() == LETTERS {
            let lettering = Lettering::new(LETTERS, look.color).aligned(Align::Left);
            lettering.draw(painter, look.name.get(self.frame.lang), vec2(MARGIN, 18.0));
            left = NAME_WIDTH;
        }
        let bar = rect(left, 14.0, FIELD.x - MARGIN - left, 9.0);
        let arrived = (f64::from(fight.age) / f64::from(BOSS_ARRIVAL_TICKS)).min(1.0);
        let share = arrived * f64::from(boss.health) / f64::from(boss.full_health);
        painter.fill(Shape::Rect(bar.grown(2.0)), look.color.darker(0.75));
        painter.fill(Shape::Rect(Rect { w: bar.w * share, ..bar }), look.color.lighter(0.3));
    }

    /// Bombs, the multiplier and the gun, running in from the player's own bottom corner.
    fn draw_stores(&self, ship: &Ship, seat: usize, painter: &mut dyn Painter) {
        let size = self.letters();
        let mut inset = MARGIN;
        let mut next = |width: f64| {
            inset += width;
            let x = inset - width / 2.0;
            vec2(if seat == 0 { x } else { FIELD.x - x }, FIELD.y - 12.0 - size / 2.0)
        };
        for _ in 0..ship.bombs {
            painter.with(Layer::at(next(size * 1.3)).scaled(size), |painter| {
                painter.fill(Shape::Path(BOMB_ICON), Power::Bomb.badge().color);
            });
        }
        let mut show = |words: &str, left: f64, color: Color| {
            let at = next(size * 2.8);
            Lettering::new(size, color).draw(painter, words, at);
            let bar = Rect::around(vec2(at.x, FIELD.y - 6.0), vec2(size * 2.2, 3.0));
            painter.fill(Shape::Rect(bar), color.alpha(0.25));
            painter.fill(Shape::Rect(Rect { w: bar.w * left, ..bar }), color);
        };
        let multiplier = ship.chain.multiplier();
        if multiplier > 1 {
            let left = f64::from(ship.chain_ticks) / f64::from(CHAIN_TICKS);
            show(&format!("×{multiplier}"), left, palette::GOLD);
        }
        if ship.gun != Gun::Plain {
            let badge = Power::Gun(ship.gun).badge();
            let left = f64::from(ship.gun_ticks) / f64::from(WEAPON_TICKS);
            show(&badge.letter.to_string(), left, badge.color);
        }
    }
}

/// A dot for each of the venue's squadrons, filled once it has come, and a diamond for its boss.
fn draw_set_list(tour: &Tour, painter: &mut dyn Painter) {
    let color = tour.venue().color.lighter(0.3);
    let place =
        |item: usize| vec2(FIELD.x / 2.0 + 22.0 * (item as f64 - SQUADRONS as f64 / 2.0), 18.0);
    for squadron in 0..SQUADRONS {
        let dot = Shape::Circle(place(squadron), 5.0);
        painter.stroke(dot, 1.5, color);
        if squadron < tour.squadrons() {
            painter.fill(dot, color);
        }
    }
    painter.with(Layer::at(place(SQUADRONS)), |painter| {
        painter.stroke(Shape::Path("M0-8L8 0L0 8L-8 0Z"), 2.0, color);
    });
}
