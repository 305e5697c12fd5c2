//! Enemies and bosses, and the warnings that they give.

use super::{View, art};
use crate::engine::prelude::*;
use crate::games::waves::arena::{Arena, CENTRE, LAP, bearing};
use crate::games::waves::boss::{Fight, Stage};
use crate::games::waves::enemy::{Act, Enemy, Kind};
use crate::games::waves::tour::flight::{CLING_TICKS, Leg};
use crate::games::waves::tuning::*;
use std::f64::consts::{FRAC_PI_2, TAU};

/// How long an enemy that survives a hit stays lit.
const FLINCH_TICKS: u32 = 6;
/// A warning's line is bent round a ring in this many pieces.
const PIECES: usize = 8;

impl View<'_> {
    pub fn draw_enemies(&self, painter: &mut dyn Painter) {
        self.game.enemies.iter().for_each(|enemy| self.draw_enemy(enemy, painter));
        if let Some(wreck) = &self.game.wreck {
            let shudder = vec2(sin(self.now * 1.9), sin(self.now * 1.3)) * 4.0;
            let sprite = art::enemy(Kind::Boss(wreck.boss), 0.9);
            painter.sprite(&sprite, self.arena.place(wreck.at) + shudder);
        }
    }

    fn draw_enemy(&self, enemy: &Enemy, painter: &mut dyn Painter) {
        let (arena, frame) = (self.arena, self.frame);
        let between = enemy.was.lerp(enemy.at, frame.alpha);
        let at = arena.place(between);
        let mut turn = arena.tilt(between.x) + 0.09 * sin(self.now / 9.0 + f64::from(enemy.id));
        let onwards = || self.course(enemy.at, enemy.at - enemy.was) - FRAC_PI_2;
        match enemy.act {
            Act::Cruise { .. } if enemy.blocked == 0 => turn -= 0.2 * enemy.heading,
            Act::Cruise { .. } => {}
            Act::Aim { x, ticks_left } => turn = self.draw_aim(between, x, ticks_left, painter),
            Act::Dive { velocity } => turn = velocity.angle() - FRAC_PI_2,
            Act::Fight(fight) => {
                glow(painter, at, 170.0, enemy.kind.look().color.alpha(0.3 + 0.25 * frame.pulse));
                self.draw_attack(&Enemy { at: between, ..*enemy }, &fight, painter);
                self.draw_guard(enemy, &fight, painter);
                turn = match arena {
                    Arena::Sky => 0.02 * (enemy.at.x - enemy.was.x),
                    Arena::Ring => 0.3 * sin(self.now / 34.0),
                };
            }
            Act::Fly(flight) => match flight.leg {
                Leg::Aiming { x, ticks_left } if enemy.kind.swoop().warns => {
                    turn = self.draw_aim(between, x, ticks_left, painter);
                }
                Leg::Clinging { ticks_left } => {
                    let left = f64::from(ticks_left) / f64::from(CLING_TICKS);
                    let dial = Shape::Arc { centre: at, radius: 29.0, from: 0.0, to: TAU * left };
                    painter.stroke(dial, 4.0, palette::DANGER);
                }
                _ if enemy.kind == Kind::Spinner => turn += self.now * 0.16,
                Leg::Swooping(_) if enemy.kind == Kind::Skipper => {}
                Leg::Joining(_) | Leg::Swooping(_) | Leg::Leaving(_) => turn = onwards(),
                Leg::Holding | Leg::Aiming { .. } => {}
            },
        }

        let boss = matches!(enemy.kind, Kind::Boss(_));
        let sprite =
            art::enemy(enemy.kind, 1.0 - f64::from(enemy.health) / f64::from(enemy.full_health));
        // The whole swarm dances to the beat.
        let zoom = enemy.zoom(arena) * (1.0 + frame.pulse * if boss { 0.03 } else { 0.1 });
        let layer = Layer::at(at).turned(turn).scaled(zoom).faded(self.opacity(between.y));
        painter.with(layer, |painter| painter.sprite(&sprite, Vec2::ZERO));
        // A boss is too large to flash at every hit.
        let flinches = enemy.hit_at > 0 && self.game.tick - enemy.hit_at < FLINCH_TICKS;
        if flinches && !boss && !frame.reduced_motion {
            glow(painter, at, sprite.size.x * 0.8 * zoom, palette::WHITE);
        }
    }

    /// Returns how far the enemy is turned, to face its mark.
    fn draw_aim(&self, from: Vec2, x: f64, ticks_left: u32, painter: &mut dyn Painter) -> f64 {
        let charge = (1.0 - f64::from(ticks_left) / f64::from(AIM_TICKS)).max(0.0);
        let (at, mark) = (self.arena.place(from), self.arena.place(vec2(x, SHIP_Y)));
        self.draw_warning(from, x, charge, painter);
        glow(painter, at, 30.0 + 36.0 * charge, palette::DANGER);
        (mark - at).angle() - FRAC_PI_2
    }

    /// The line of an attack to come, with a mark where it will land. `charge` runs from 0 to 1.
    fn draw_warning(&self, from: Vec2, x: f64, charge: f64, painter: &mut dyn Painter) {
        let landing = vec2(x, SHIP_Y);
        let reach = (charge * 4.0).min(1.0) / PIECES as f64;
        let line: [Vec2; PIECES + 1] =
            std::array::from_fn(|piece| self.arena.place(from.lerp(landing, reach * piece as f64)));
        painter.stroke(Shape::Line(&line), 2.0, palette::DANGER.alpha(0.2 + 0.4 * charge));
        painter.with(Layer::at(self.arena.place(landing)).turned(self.arena.tilt(x)), |painter| {
            painter.fill(Shape::Path("M-8-6H8L0 7Z"), palette::DANGER.alpha(0.5 + 0.5 * charge));
        });
    }

    fn draw_attack(&self, boss: &Enemy, fight: &Fight, painter: &mut dyn Painter) {
        let (arena, attack) = (self.arena, fight.attack);
        let mouth = if arena == Arena::Sky { boss.muzzle() } else { CENTRE };
        if fight.stage == Stage::Telling {
            let charge = f64::from(fight.clock) / f64::from(BOSS_TELL_TICKS);
            for x in fight.landings(arena) {
                let muzzle = boss.muzzle_for(x, arena);
                if attack.pattern.burns() {
                    let color = palette::DANGER.alpha(0.1 + 0.2 * charge);
                    self.draw_beam(muzzle, x, 1.0, color, painter);
                    self.draw_arrows(x, attack.drift(), painter);
                }
                self.draw_warning(muzzle, x, charge, painter);
            }
            glow(painter, mouth, 40.0 + 70.0 * charge, palette::DANGER);
            let gathering = Shape::Circle(mouth, 110.0 * (1.0 - charge));
            painter.stroke(gathering, 3.0, palette::WHITE.alpha(charge));
        } else if fight.stage == Stage::Attacking && attack.pattern.burns() {
            let layers = [
                (1.0, palette::DANGER.alpha(0.75)),
                (0.7, palette::DANGER.lighter(0.5).alpha(0.7)),
                (0.4 + 0.08 * sin(self.now * 0.9), palette::WHITE),
            ];
            for x in fight.landings(arena) {
                let x = x - attack.drift() * (1.0 - self.frame.alpha);
                for (share, color) in layers {
                    self.draw_beam(boss.muzzle_for(x, arena), x, share, color, painter);
                }
                glow(painter, arena.place(vec2(x, SHIP_Y)), 70.0, palette::DANGER);
            }
            glow(painter, mouth, 90.0, palette::WHITE);
        }
    }

    /// Which way a beam will move, if at all.
    fn draw_arrows(&self, x: f64, drift: f64, painter: &mut dyn Painter) {
        for step in (2..5).filter(|_| drift != 0.0) {
            let at = vec2(x + drift * 7.0 * f64::from(step), SHIP_Y - 40.0);
            let layer = Layer::at(self.arena.place(at)).turned(self.course(at, vec2(drift, 0.0)));
            painter.with(layer, |painter| {
                painter.stroke(Shape::Path("M-6-12L6 0L-6 12"), 4.0, palette::DANGER);
            });
        }
    }

    /// A cone like a spotlight's, which is this `share` of a beam's width on the ships' line.
    fn draw_beam(&self, from: Vec2, x: f64, share: f64, color: Color, painter: &mut dyn Painter) {
        let to_floor = (FIELD.y - from.y) / (SHIP_Y - from.y);
        let edge =
            |side: f64| from.lerp(vec2(x + side * share * BEAM_WIDTH / 2.0, SHIP_Y), to_floor);
        let lens = vec2(if self.arena == Arena::Sky { 8.0 } else { BEAM_WIDTH / 2.0 } * share, 0.0);
        let corners = [from - lens, from + lens, edge(1.0), edge(-1.0)];
        painter.fill(Shape::Line(&corners.map(|corner| self.arena.place(corner))), color);
    }

    /// The plates between its openings.
    fn draw_guard(&self, boss: &Enemy, fight: &Fight, painter: &mut dyn Painter) {
        let Some(guard) = fight.boss.guard() else { return };
        let (color, zoom) = (boss.kind.look().color, boss.zoom(self.arena));
        for middle in guard.openings_at(f64::from(fight.age) + self.frame.alpha - 1.0) {
            let from = bearing(middle + guard.width / 2.0);
            let to = bearing(middle + LAP / f64::from(guard.openings) - guard.width / 2.0);
            let plate =
                Shape::Arc { centre: CENTRE, radius: (GUARD_RADIUS - 7.0) * zoom, from, to };
            for (width, color) in [(24.0, color.alpha(0.25)), (13.0, color), (5.0, palette::WHITE)]
            {
                painter.stroke(plate, width * zoom, color);
            }
        }
    }
}
