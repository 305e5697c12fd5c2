//! What the field's edges tell: the perks held, the bonus for speed, timers and multipliers.

use crate::engine::offer::Record;
use crate::engine::prelude::*;
use crate::games::breakout::capsules::{Power, TIMED};
use crate::games::breakout::rules::{Breakout, Phase};
use crate::games::breakout::tuning::*;

/// A power's bar blinks for this long before it runs out.
const WARNING_TICKS: u32 = ticks(2.0);
/// The least height of a capital, in CSS pixels, which is a font of 11.
const LEAST_CAPITAL: f64 = 8.5;
const MARGIN: f64 = 14.0;

pub fn draw(game: &Breakout, painter: &mut dyn Painter, frame: &Frame) {
    let side = (24.0 * frame.pixel).clamp(46.0, 66.0);
    draw_perks(game, vec2(MARGIN, MARGIN) + vec2(side, side) * 0.5, side, painter);
    if game.phase == Phase::Rally && game.haste() > 0.0 {
        draw_stopwatch(game.haste(), vec2(FIELD.x - MARGIN - 22.0, MARGIN + 26.0), painter);
    }
    if let Some(boss) = game.boss.as_ref().filter(|_| game.wall.eyes().next().is_some()) {
        let bar = rect(470.0, MARGIN + 18.0, 250.0, 16.0);
        painter.stroke(Shape::Round(bar.grown(3.0), 6.0), 2.0, palette::WHITE);
        let left = Rect { w: bar.w * boss.health(&game.wall), ..bar };
        painter.fill(Shape::Round(left, 4.0), palette::DANGER);
    }
    draw_multipliers(game, painter, frame);
    for (seat, player) in game.players.iter().enumerate() {
        // Each player's timers stack up from their own bottom corner.
        let height = (LEAST_CAPITAL * frame.pixel).max(11.0);
        let x = if seat == 0 { MARGIN } else { FIELD.x - MARGIN - height - 56.0 };
        for (slot, power) in TIMED.into_iter().filter(|power| player.powers.has(*power)).enumerate()
        {
            let y = PADDLE_TOP - 24.0 - height * (0.5 + 1.5 * slot as f64);
            draw_timer(
                game,
                power,
                player.powers.left(power),
                rect(x, y, height, height),
                painter,
                frame,
            );
        }
    }
}

/// A row of the sleeves that are held, from a first whose centre is at `first`.
pub fn draw_perks(game: &Breakout, first: Vec2, side: f64, painter: &mut dyn Painter) {
    for (slot, perk) in game.perks.iter().enumerate() {
        perk.sleeve().draw(painter, first + vec2(side * 1.12 * slot as f64, 0.0), side);
    }
}

fn draw_stopwatch(share: f64, centre: Vec2, painter: &mut dyn Painter) {
    use std::f64::consts::{FRAC_PI_2, TAU};
    let color = palette::GOLD.alpha(0.8);
    painter.stroke(Shape::Circle(centre, 19.0), 2.5, color);
    painter.fill(Shape::Rect(Rect::around(centre - vec2(0.0, 24.0), vec2(12.0, 5.0))), color);
    let from = -FRAC_PI_2 + TAU * (1.0 - share);
    painter.stroke(Shape::Arc { centre, radius: 12.0, from, to: TAU - FRAC_PI_2 }, 5.0, color);
    painter.stroke(
        Shape::Line(&[centre, centre + Vec2::from_angle(from) * 13.0]),
        3.0,
        palette::WHITE,
    );
}

/// Each under its paddle. Two players' keep to their own sides of the point between them.
fn draw_multipliers(game: &Breakout, painter: &mut dyn Painter, frame: &Frame) {
    let height = (LEAST_CAPITAL * frame.pixel).max(15.0);
    let reach = 1.8 * height;
    let place = |seat: usize| game.players[seat].paddle.drawn_x(&frame.pending[seat], frame.alpha);
    for (seat, player) in game.players.iter().enumerate() {
        let mut x = place(seat).clamp(reach, FIELD.x - reach);
        if game.players.len() == 2 {
            let middle = place(0).midpoint(place(1)).clamp(2.0 * reach, FIELD.x - 2.0 * reach);
            let on_left = (place(0) <= place(1)) == (seat == 0);
            x = if on_left { x.min(middle - reach) } else { x.max(middle + reach) };
        }
        let multiplier = player.combo.multiplier();
        if multiplier > 1 {
            let at = vec2(x, PADDLE_TOP + PADDLE.y + 8.0 + height / 2.0);
            Lettering::new(height, palette::GOLD).draw(painter, &format!("×{multiplier}"), at);
        }
    }
}

/// The power's letter fills `square`, and its bar follows.
fn draw_timer(
    game: &Breakout,
    power: Power,
    ticks_left: u32,
    square: Rect,
    painter: &mut dyn Painter,
    frame: &Frame,
) {
    let badge = power.badge();
    let blinking = ticks_left < WARNING_TICKS && ticks_left % 24 < 10 && !frame.reduced_motion;
    let color = badge.color.alpha(if blinking { 0.3 } else { 1.0 });
    Lettering::new(square.h, color).draw(painter, &badge.letter.to_string(), square.centre());
    let bar = rect(square.right() + 8.0, square.centre().y - 3.0, 48.0, 6.0);
    painter.fill(Shape::Rect(bar), color.alpha(0.25));
    let share = f64::from(ticks_left) / f64::from(game.duration_of(power));
    painter.fill(Shape::Rect(Rect { w: bar.w * share, ..bar }), color);
}
