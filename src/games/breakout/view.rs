//! What breakout looks like.

use super::ball::Ball;
use super::capsules::{self, Power, TIMED};
use super::rules::Breakout;
use super::tuning::*;
use super::wall::{Brick, Kind};
use crate::engine::paddle;
use crate::engine::prelude::*;

/// In the order of [`Brick::hue`].
const HUES: [u32; 8] =
    [0xFF3D6E, 0xFF8A2A, 0xFFD93D, 0x4BE07A, 0x2AD9E8, 0x4D7DFF, 0xB45CFF, 0xE8ECFF];
const FIRE: Color = Color::hex(0xFF6A1F);
pub const LIGHTNING: Color = Color::hex(0xB9E6FF);
/// How long a new wall takes to drop into place.
const RAISE_TICKS: f64 = 40.0;
/// A power's bar blinks for this long before it runs out.
const WARNING_TICKS: u32 = ticks(2.0);

pub fn draw(game: &Breakout, painter: &mut dyn Painter, frame: &Frame) {
    super::dawn::draw(game, painter, frame);
    draw_wall(game, painter, frame);
    frame.effects.draw(painter);
    for capsule in &game.capsules {
        capsule.kind.badge().draw(painter, capsule.centre, frame);
    }
    for bolt in &game.bolts {
        let tip = bolt.at + vec2(0.0, BOLT_SPEED * TICK * (1.0 - frame.alpha));
        glow(painter, tip, 24.0, Power::Laser.badge().color);
        painter.fill(Shape::Rect(rect(tip.x - 2.0, tip.y, 4.0, 22.0)), palette::WHITE);
    }
    let paddle_x =
        |seat: usize| game.players[seat].paddle.drawn_x(&frame.pending[seat], frame.alpha);
    for seat in (0..game.players.len()).rev() {
        draw_player(game, seat, paddle_x(seat), painter, frame);
    }
    for ball in &game.balls {
        let at = match ball.hold {
            Some(hold) => hold.place(paddle_x(ball.seat), game.players[ball.seat].paddle.width),
            None => ball.was.lerp(ball.at, frame.alpha),
        };
        if ball.hold.is_some() {
            draw_aim(painter, at, ball.direction, frame);
        }
        painter.with(Layer::PLAIN.faded(if ball.ghost { 0.6 } else { 1.0 }), |painter| {
            paddle::draw_ball(painter, at, BALL_RADIUS, ball_color(game, ball));
        });
    }
}

pub fn ball_color(game: &Breakout, ball: &Ball) -> Color {
    if game.players[ball.seat].powers.has(Power::Pierce) { FIRE } else { palette::SEATS[ball.seat] }
}

pub fn brick_color(brick: Brick) -> Color {
    match brick.kind {
        Kind::Plain => Color::hex(HUES[usize::from(brick.hue)]),
        Kind::Tough if brick.strength == 2 => Color::hex(0x9FB0DC),
        Kind::Tough => Color::hex(0xE6B85C),
        Kind::Steel => Color::hex(0x4A4D68),
        Kind::Explosive => FIRE,
    }
}

fn draw_wall(game: &Breakout, painter: &mut dyn Painter, frame: &Frame) {
    // Before the first tick the wall stands whole, for the ready screen to show.
    let settled = frame.reduced_motion || game.wall_number == 1;
    let raised = if settled { 2.0 } else { (f64::from(game.wall_age) + frame.alpha) / RAISE_TICKS };
    let marked = game.wall.breakable().last().filter(|_| game.lightning_ready());
    for (cell, brick) in game.wall.bricks() {
        let area = game.wall.area(cell);
        let from_middle = (area.centre().x / FIELD.x - 0.5).abs();
        let aloft = (1.0 - 2.0 * (raised - from_middle)).max(0.0);
        let centre = area.centre() - vec2(0.0, aloft * aloft * WALL_ROOM.bottom());
        let art = match brick.kind {
            Kind::Plain => plain_art,
            Kind::Tough => tough_art,
            Kind::Steel => steel_art,
            Kind::Explosive => explosive_art,
        };
        let variant = u32::from(brick.strength) << 4 | u32::from(brick.damage);
        let sprite = Sprite::new(art, game.wall.brick_size, brick_color(brick));
        painter.sprite(&sprite.variant(variant).margin(area.h * 0.3), centre);
        if brick.kind == Kind::Explosive {
            glow(painter, centre, area.h * 1.3, FIRE.alpha(0.3 + 0.5 * frame.pulse));
        }
        if marked == Some(cell) {
            let sight = Shape::Round(area.grown(3.0 + 4.0 * frame.pulse), 8.0);
            painter.stroke(sight, 2.5, LIGHTNING);
        }
    }
}

fn draw_player(game: &Breakout, seat: usize, x: f64, painter: &mut dyn Painter, frame: &Frame) {
    let player = &game.players[seat];
    let area = game.paddle_area(seat, x);
    if player.powers.has(Power::Laser) {
        for muzzle in capsules::muzzles(x, area.w) {
            let barrel = Rect::around(muzzle, vec2(8.0, 20.0));
            painter.fill(Shape::Round(barrel, 3.0), Power::Laser.badge().color);
        }
    }
    if player.powers.has(Power::Catch) {
        let web = [area.at(0.08, -0.25), area.at(0.92, -0.25)];
        painter.stroke(Shape::Line(&web), 4.0, Power::Catch.badge().color);
    }
    paddle::draw(painter, area, seat, (1.0 - f64::from(player.since_return) / 10.0).max(0.0));

    let multiplier = player.combo.multiplier();
    if multiplier > 1 {
        let place = vec2(x, area.bottom() + 16.0);
        Lettering::new(15.0, palette::GOLD).draw(painter, &format!("×{multiplier}"), place);
    }
    // Each player's timers run in from their own bottom corner.
    let powers = TIMED.into_iter().filter(|power| player.powers.has(*power));
    for (slot, power) in powers.enumerate() {
        let inset = 14.0 + 76.0 * slot as f64;
        let left = if seat == 0 { inset } else { FIELD.x - inset - 66.0 };
        draw_timer(painter, power, player.powers.left(power), vec2(left, FIELD.y - 14.0), frame);
    }
}

fn draw_timer(painter: &mut dyn Painter, power: Power, ticks_left: u32, at: Vec2, frame: &Frame) {
    let badge = power.badge();
    let blinking = ticks_left < WARNING_TICKS && ticks_left % 24 < 10 && !frame.reduced_motion;
    let color = badge.color.alpha(if blinking { 0.3 } else { 1.0 });
    Lettering::new(11.0, color).draw(painter, &badge.letter.to_string(), at + vec2(6.0, 0.0));
    let bar = rect(at.x + 18.0, at.y - 3.0, 48.0, 6.0);
    painter.fill(Shape::Rect(bar), color.alpha(0.25));
    let share = f64::from(ticks_left) / f64::from(power.duration());
    painter.fill(Shape::Rect(Rect { w: bar.w * share, ..bar }), color);
}

/// Dots that march along the line on which a held ball will leave.
fn draw_aim(painter: &mut dyn Painter, from: Vec2, direction: Vec2, frame: &Frame) {
    let march = if frame.reduced_motion { 0.5 } else { (frame.time * 1.5).fract() };
    for dot in 0..6 {
        let along = f64::from(dot) + march;
        let color = palette::WHITE.alpha(0.7 * (1.0 - along / 6.0));
        painter.fill(Shape::Circle(from + direction * (14.0 + 22.0 * along), 2.5), color);
    }
}

/// The shaded slab that every kind of brick starts from. Returns its face.
fn slab(painter: &mut dyn Painter, sprite: &Sprite, top: Color, bottom: Color) -> Rect {
    let unit = sprite.size.x.min(sprite.size.y);
    let face = sprite.area().grown(-unit * 0.06);
    let round = unit * 0.16;
    painter.halo(unit * 0.25, sprite.color.alpha(0.55));
    painter.fill(Shape::Round(face, round), Paint::down(face, &[(0.0, top), (1.0, bottom)]));
    painter.halo(0.0, sprite.color);
    let rim =
        [(0.0, sprite.color.lighter(0.7)), (0.5, sprite.color), (1.0, sprite.color.darker(0.3))];
    painter.stroke(
        Shape::Round(face.grown(-unit * 0.025), round),
        unit * 0.05,
        Paint::down(face, &rim),
    );
    face
}

fn plain_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let face = slab(painter, sprite, sprite.color.lighter(0.12), sprite.color.darker(0.5));
    let inner = face.grown(-face.w.min(face.h) * 0.14);
    let gloss = Rect { h: inner.h * 0.45, ..inner };
    let shine = [(0.0, palette::WHITE.alpha(0.5)), (1.0, palette::WHITE.alpha(0.05))];
    painter.fill(Shape::Round(gloss, gloss.h * 0.3), Paint::down(gloss, &shine));
}

/// A rivet for each hit that it can still take, and a crack for each that it has taken.
fn tough_art(painter: &mut dyn Painter, sprite: &Sprite) {
    const CRACKS: [&[(f64, f64)]; 2] = [
        &[(0.3, 0.0), (0.22, 0.35), (0.34, 0.55), (0.2, 1.0), (0.34, 0.55), (0.46, 0.68)],
        &[(0.66, 1.0), (0.76, 0.62), (0.66, 0.38), (0.8, 0.0), (0.66, 0.38), (0.5, 0.2)],
    ];
    let (strength, damage) = (sprite.variant >> 4, sprite.variant & 0xF);
    let worn = 0.18 * f64::from(damage);
    let face = slab(painter, sprite, sprite.color.darker(worn), sprite.color.darker(0.55 + worn));
    let left = strength - damage;
    for rivet in 0..left {
        let at = face.at(0.5 + 0.2 * (f64::from(rivet) - f64::from(left - 1) / 2.0), 0.5);
        let radius = (face.h * 0.15).min(face.w * 0.08);
        painter.fill(Shape::Circle(at, radius * 1.35), sprite.color.darker(0.7));
        painter.fill(Shape::Circle(at, radius), sprite.color.lighter(0.7));
    }
    for crack in &CRACKS[..damage as usize] {
        let points: Vec<Vec2> = crack.iter().map(|&(across, down)| face.at(across, down)).collect();
        painter.stroke(Shape::Line(&points), face.h * 0.08, palette::GROUND);
    }
}

fn steel_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let face = slab(painter, sprite, sprite.color.darker(0.35), sprite.color.darker(0.7));
    painter.with(Layer::PLAIN.clipped(face.grown(-face.h * 0.12)), |painter| {
        for stripe in 0..6 {
            let across = 0.22 * f64::from(stripe);
            let line = [face.at(across, 0.0), face.at(across - 0.25, 1.0)];
            painter.stroke(Shape::Line(&line), face.w * 0.07, sprite.color.lighter(0.15));
        }
    });
}

fn explosive_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let face = slab(painter, sprite, sprite.color.darker(0.55), sprite.color.darker(0.8));
    let size = face.w.min(face.h) / 24.0;
    painter.halo(face.h * 0.3, sprite.color);
    painter.with(Layer::PLAIN.scaled(size), |painter| {
        let star = "M0-10L2.5-4L9-7L5-1L12 2L4 3L5 10L0 5L-6 9L-4 3L-12 1L-5-2L-8-8L-2-4Z";
        painter.fill(Shape::Path(star), palette::GOLD);
    });
}
