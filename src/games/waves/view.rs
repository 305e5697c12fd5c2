//! What waves looks like.

use super::boss::{Fight, Pattern, Stage};
use super::enemy::{Act, Enemy, Kind};
use super::rules::Waves;
use super::ship::Ship;
use super::tuning::*;
use super::weapons::{Gun, Power};
use super::{art, space};
use crate::engine::prelude::*;
use std::f64::consts::{FRAC_PI_2, TAU};

/// How long an enemy that survives a hit stays lit.
const FLINCH_TICKS: u32 = 6;
/// The shield's ring shows its last this many ticks running out.
const SHIELD_DIAL_TICKS: f64 = SAFE_TICKS as f64;
const HEALTH_BAR: Rect = rect(190.0, 14.0, 510.0, 9.0);

pub fn draw(game: &Waves, painter: &mut dyn Painter, frame: &Frame) {
    // From the state, so that it runs backwards in a backspin.
    let now = if frame.reduced_motion { 0.0 } else { f64::from(game.tick) + frame.alpha };
    space::draw(painter, game.wave, now);
    for enemy in &game.enemies {
        draw_enemy(game, enemy, now, painter, frame);
    }
    if let Some(wreck) = &game.wreck {
        let shudder = vec2(sin(now * 1.9), sin(now * 1.3)) * 4.0;
        painter.sprite(&art::enemy(wreck.kind, 0.9), wreck.at + shudder);
    }
    frame.effects.draw(painter);
    for capsule in &game.capsules {
        capsule.kind.badge().draw(painter, capsule.centre, frame);
    }
    for bullet in &game.bullets {
        let size = if bullet.gun == Gun::Lance { vec2(9.0, 70.0) } else { vec2(6.0, 32.0) };
        let sprite = art::bullet(size, gun_color(bullet.gun, bullet.seat));
        let tip = bullet.at - bullet.velocity * (1.0 - frame.alpha);
        let layer = Layer::at(tip).turned(bullet.velocity.x / BULLET_SPEED);
        let fade = ((tip.y - BULLET_CEILING) / 50.0).min(1.0);
        painter.with(layer.faded(fade), |painter| painter.sprite(&sprite, vec2(0.0, size.y * 0.3)));
    }
    for (seat, ship) in game.ships.iter().enumerate().rev() {
        draw_blast(ship, seat, painter, frame);
        if ship.lives > 0 {
            draw_ship(ship, seat, game.ships.len() > 1, now, painter, frame);
            draw_stores(ship, seat, painter);
        }
    }
    // Whatever can kill is drawn over every spark.
    for shot in &game.shots {
        painter.sprite(&art::SHOT, shot.at - shot.velocity * (1.0 - frame.alpha));
    }
    if let Some((boss, fight)) = game.boss() {
        draw_health(boss, fight, painter, frame);
    }
}

fn gun_color(gun: Gun, seat: usize) -> Color {
    if gun == Gun::Lance { Power::Gun(gun).badge().color } else { palette::SEATS[seat] }
}

fn draw_enemy(game: &Waves, enemy: &Enemy, now: f64, painter: &mut dyn Painter, frame: &Frame) {
    let at = enemy.was.lerp(enemy.at, frame.alpha);
    let muzzle = enemy.muzzle() + (at - enemy.at);
    let mut full_health = enemy.kind.build().health;
    let mut turn = 0.09 * sin(now / 9.0 + f64::from(enemy.id));
    match enemy.act {
        Act::Cruise { .. } if enemy.blocked == 0 => turn -= 0.2 * enemy.heading,
        Act::Cruise { .. } => {}
        Act::Aim { x, ticks_left } => {
            let charge = 1.0 - f64::from(ticks_left) / f64::from(AIM_TICKS);
            draw_warning(painter, at, x, charge);
            glow(painter, at, 30.0 + 36.0 * charge, palette::DANGER);
            turn = (vec2(x, SHIP_Y) - at).angle() - FRAC_PI_2;
        }
        Act::Dive { velocity } => turn = velocity.angle() - FRAC_PI_2,
        Act::Fight(fight) => {
            glow(painter, at, 170.0, enemy.kind.look().color.alpha(0.3 + 0.25 * frame.pulse));
            draw_attack(&fight, muzzle, now, painter);
            (full_health, turn) = (fight.full_health, 0.02 * (enemy.at.x - enemy.was.x));
        }
    }

    let boss = matches!(enemy.kind, Kind::Boss(_));
    let sprite = art::enemy(enemy.kind, 1.0 - f64::from(enemy.health) / f64::from(full_health));
    // The whole swarm dances to the beat.
    let swell = 1.0 + frame.pulse * if boss { 0.03 } else { 0.1 };
    painter.with(Layer::at(at).turned(turn).scaled(swell), |painter| {
        painter.sprite(&sprite, Vec2::ZERO);
    });
    // A boss is too large to flash at every hit.
    if !boss && !frame.reduced_motion && enemy.hit_at > 0 && game.tick - enemy.hit_at < FLINCH_TICKS
    {
        glow(painter, at, enemy.size.x * 0.8, palette::WHITE);
    }
}

/// The line of an attack to come, with a mark where it will land. `charge` runs from 0 to 1.
fn draw_warning(painter: &mut dyn Painter, from: Vec2, x: f64, charge: f64) {
    let landing = vec2(x, SHIP_Y);
    let line = [from, from.lerp(landing, (charge * 4.0).min(1.0))];
    painter.stroke(Shape::Line(&line), 2.0, palette::DANGER.alpha(0.2 + 0.4 * charge));
    painter.with(Layer::at(landing), |painter| {
        painter.fill(Shape::Path("M-8-6H8L0 7Z"), palette::DANGER.alpha(0.5 + 0.5 * charge));
    });
}

fn draw_attack(fight: &Fight, muzzle: Vec2, now: f64, painter: &mut dyn Painter) {
    let beams = fight.pattern == Pattern::Beams;
    if fight.stage == Stage::Telling {
        let charge = f64::from(fight.clock) / f64::from(BOSS_TELL_TICKS);
        for x in fight.landings(0) {
            if beams {
                draw_beam(painter, muzzle, x, 1.0, palette::DANGER.alpha(0.1 + 0.2 * charge));
            }
            draw_warning(painter, muzzle, x, charge);
        }
        glow(painter, muzzle, 40.0 + 70.0 * charge, palette::DANGER);
        let gathering = Shape::Circle(muzzle, 110.0 * (1.0 - charge));
        painter.stroke(gathering, 3.0, palette::WHITE.alpha(charge));
    } else if fight.stage == Stage::Attacking && beams {
        let core = 0.4 + 0.08 * sin(now * 0.9);
        for x in fight.landings(0) {
            draw_beam(painter, muzzle, x, 1.0, palette::DANGER.alpha(0.75));
            draw_beam(painter, muzzle, x, 0.7, palette::DANGER.lighter(0.5).alpha(0.7));
            draw_beam(painter, muzzle, x, core, palette::WHITE);
            glow(painter, vec2(x, SHIP_Y), 70.0, palette::DANGER);
        }
        glow(painter, muzzle, 90.0, palette::WHITE);
    }
}

/// A cone like a spotlight's, which is this `share` of a beam's width on the ships' line.
fn draw_beam(painter: &mut dyn Painter, from: Vec2, x: f64, share: f64, color: Color) {
    let to_floor = (FIELD.y - from.y) / (SHIP_Y - from.y);
    let edge = |side: f64| from.lerp(vec2(x + side * share * BEAM_WIDTH / 2.0, SHIP_Y), to_floor);
    let lens = vec2(8.0 * share, 0.0);
    painter.fill(Shape::Line(&[from - lens, from + lens, edge(1.0), edge(-1.0)]), color);
}

fn draw_health(boss: &Enemy, fight: &Fight, painter: &mut dyn Painter, frame: &Frame) {
    let look = boss.kind.look();
    let arrived = (f64::from(fight.age) / f64::from(BOSS_ARRIVAL_TICKS)).min(1.0);
    let share = arrived * f64::from(boss.health) / f64::from(fight.full_health);
    let name = look.name.get(frame.lang);
    let lettering = Lettering::new(14.0, look.color).aligned(Align::Right).within(160.0);
    lettering.draw(painter, name, HEALTH_BAR.at(-0.03, 0.5));
    painter.fill(Shape::Rect(HEALTH_BAR.grown(2.0)), look.color.darker(0.75));
    let left = Rect { w: HEALTH_BAR.w * share, ..HEALTH_BAR };
    painter.fill(Shape::Rect(left), look.color.lighter(0.3));
}

fn draw_ship(
    ship: &Ship,
    seat: usize,
    numbered: bool,
    now: f64,
    painter: &mut dyn Painter,
    frame: &Frame,
) {
    let color = palette::SEATS[seat];
    let at = vec2(ship.slider.drawn_x(&frame.pending[seat], frame.alpha), SHIP_Y);
    // A ship that is coming back rises from below the field.
    let below = f64::from(ship.away) / f64::from(RESPAWN_TICKS);
    let bank = (ship.lean * 0.025).clamp(-0.3, 0.3);
    let layer = Layer::at(at + vec2(0.0, 320.0 * below * below)).turned(bank);
    painter.with(layer.faded(if ship.flying() { 1.0 } else { 0.5 }), |painter| {
        glow(painter, vec2(0.0, 14.0), 52.0, color.alpha(0.35 + 0.2 * frame.pulse));
        painter.with(Layer::at(vec2(0.0, 14.0)).scaled(1.0 + 0.15 * sin(now * 1.3)), |painter| {
            painter.sprite(&art::bullet(vec2(9.0, 32.0), color), vec2(0.0, 16.0));
        });
        painter.sprite(&art::ship(seat), Vec2::ZERO);
        if ship.reload + 3 > ship.gun.firing().reload_ticks && !frame.reduced_motion {
            glow(painter, vec2(0.0, -28.0), 24.0, gun_color(ship.gun, seat).lighter(0.4));
        }
    });
    if ship.safe > 0 {
        let left = (f64::from(ship.safe) / SHIELD_DIAL_TICKS).min(1.0);
        let (from, to) = (-FRAC_PI_2, TAU * left - FRAC_PI_2);
        painter.fill(Shape::Circle(at, 38.0), color.alpha(0.14));
        painter.stroke(Shape::Arc { centre: at, radius: 38.0, from, to }, 3.0, color.lighter(0.7));
    }
    if numbered {
        Lettering::new(11.0, color).draw(painter, ["1", "2"][seat], at + vec2(-24.0, 34.0));
    }
    let multiplier = ship.chain.multiplier();
    if multiplier > 1 {
        let under = vec2((at.x + 34.0).min(FIELD.x - 20.0), at.y + 32.0);
        Lettering::new(14.0, palette::GOLD).draw(painter, &format!("×{multiplier}"), under);
        let left = f64::from(ship.chain_ticks) / f64::from(CHAIN_TICKS);
        draw_timer(painter, rect(under.x - 15.0, under.y + 12.0, 30.0, 3.0), left, palette::GOLD);
    }
}

/// Bombs, and the time left on a gun, running in from the player's own bottom corner.
fn draw_stores(ship: &Ship, seat: usize, painter: &mut dyn Painter) {
    let place = |inset: f64| vec2(if seat == 0 { inset } else { FIELD.x - inset }, FIELD.y - 16.0);
    let mut inset = 20.0;
    let mut show = |power: Power, painter: &mut dyn Painter| {
        let (badge, at) = (power.badge(), place(inset));
        painter.stroke(Shape::Circle(at, 10.5), 1.5, badge.color.alpha(0.7));
        Lettering::new(10.0, badge.color).draw(painter, &badge.letter.to_string(), at);
        inset += 27.0;
    };
    (0..ship.bombs).for_each(|_| show(Power::Bomb, painter));
    if ship.gun != Gun::Plain {
        let power = Power::Gun(ship.gun);
        show(power, painter);
        let left = f64::from(ship.gun_ticks) / f64::from(WEAPON_TICKS);
        let bar = Rect::around(place(inset + 16.0), vec2(52.0, 6.0));
        draw_timer(painter, bar, left, power.badge().color);
    }
}

fn draw_timer(painter: &mut dyn Painter, bar: Rect, left: f64, color: Color) {
    painter.fill(Shape::Rect(bar), color.alpha(0.25));
    painter.fill(Shape::Rect(Rect { w: bar.w * left, ..bar }), color);
}

fn draw_blast(ship: &Ship, seat: usize, painter: &mut dyn Painter, frame: &Frame) {
    let Some(blast) = ship.blast else { return };
    let age = f64::from(blast.age) + frame.alpha;
    let color = palette::SEATS[seat];
    let strength =
        (1.0 - age / f64::from(BLAST_TICKS)).sqrt() * if frame.reduced_motion { 0.4 } else { 1.0 };
    for (width, color) in
        [(90.0, color.alpha(0.16)), (34.0, color.alpha(0.45)), (7.0, palette::WHITE)]
    {
        let radius = (BLAST_SPEED * age - width / 2.0).max(0.0);
        painter.stroke(Shape::Circle(blast.centre, radius), width, color.alpha(strength));
    }
}
