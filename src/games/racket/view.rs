//! What racket looks like.

use super::art::{self, MIRROR_BALL_FRAMES};
use super::ball::Ball;
use super::metronome::BEAT;
use super::rooms::ROOMS;
use super::rules::{Racket, Variant};
use super::sky::Sky;
use super::stroke::Stroke;
use super::target::{Kind, Lane};
use super::tuning::*;
use super::{hazard_view, looks, scenery, target_art};
use crate::engine::paddle;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use std::f64::consts::{PI, TAU};

pub const LIME: Color = super::INFO.accent;
pub const FIRE: Color = Color::hex(0xFF6A1F);
/// The timing ring appears this many beats before a ball lands, this far out from its mark.
const RING_BEATS: f64 = 2.0;
const RING_REACH: f64 = 70.0;
/// The least height of lettering that is still an 11 px font, in CSS pixels.
const LEAST_LETTERING: f64 = 8.5;

pub fn draw(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    scenery::draw(game, painter, frame);
    match game.variant {
        Variant::Arcade => draw_sky(game, painter, frame),
        Variant::Classic => {
            let count = Lettering::new(64.0, LIME.alpha(0.16 + 0.06 * frame.pulse)).plain();
            count.draw(painter, &game.rally.to_string(), Rect::sized(CLASSIC.size).at(0.5, 0.42));
        }
        Variant::Versus => draw_match(game, painter),
    }
    frame.effects.draw(painter);
    for seat in (0..game.players.len()).rev() {
        draw_racket(game, seat, painter, frame);
    }
    for (index, ball) in game.balls.iter().enumerate() {
        if game.variant != Variant::Classic && ball.in_play() && !ball.missed {
            draw_landing(game, index, painter, frame);
        }
        draw_ball(game, ball, painter, frame);
    }
    hazard_view::draw_ink(game, painter, frame);
}

pub fn ball_color(ball: &Ball) -> Color {
    if ball.smashed { FIRE } else { LIME }
}

/// Where a side's score is shown in versus.
pub fn score_place(side: usize) -> Vec2 {
    vec2(VERSUS.home(side, SEATS), 170.0)
}

/// Seconds for the scenery to move by.
pub fn idle_time(frame: &Frame) -> f64 {
    if frame.reduced_motion { 0.0 } else { frame.time }
}

/// The racket in `seat`, where this frame shows it.
fn shown_racket(game: &Racket, seat: usize, frame: &Frame) -> Slider {
    let mut racket = game.players[seat].racket;
    racket.x = if game.is_rival(seat) {
        racket.x - racket.moved * (1.0 - frame.alpha)
    } else {
        racket.drawn_x(&frame.pending[seat], frame.alpha)
    };
    racket
}

fn draw_sky(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    hazard_view::draw(game, painter, frame);
    draw_mirror_ball(&game.sky, painter, frame);
    for lane in &game.sky.lanes {
        draw_lane(game, lane, painter, frame);
    }
    draw_chain(&game.sky, painter);
    draw_progress(game, painter, frame);
}

fn draw_lane(game: &Racket, lane: &Lane, painter: &mut dyn Painter, frame: &Frame) {
    let sprite = target_art::sprite(lane.kind);
    let seconds = (frame.alpha - 1.0) * game.metronome.tick();
    for slot in lane.slots() {
        let place = |seconds| lane.place(slot, game.metronome.beat(), seconds);
        let at = place(seconds);
        let angle = match lane.kind {
            Kind::Kite | Kind::Fish => (place(seconds + 2.0 * BEAT) - at).angle(),
            _ if frame.reduced_motion => 0.0,
            Kind::Record => at.x / 18.0,
            _ => 0.2 * cos(at.x / 40.0),
        };
        let layer = Layer::at(at).turned(angle).scaled(1.0 + 0.08 * frame.pulse);
        painter.with(layer, |painter| painter.sprite(&sprite, Vec2::ZERO));
    }
}

/// The room's name, over a bar for each room that fills as it is played.
fn draw_progress(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    let (room, right) = (game.room(), ARCADE.size.x - 24.0);
    let name = Lettering::new((LEAST_LETTERING * frame.pixel).max(20.0).ceil(), room.color);
    name.aligned(Align::Right).draw(painter, room.name.get(frame.lang), vec2(right, 48.0));
    let played = game.room_index as f64 + game.room_beat() / room.beats();
    for (index, room) in ROOMS.iter().enumerate() {
        let bar = rect(right - 42.0 * (ROOMS.len() - index) as f64 + 4.0, 76.0, 36.0, 7.0);
        painter.fill(Shape::Rect(bar), palette::WHITE.alpha(0.16));
        let share = (played - index as f64).clamp(0.0, 1.0);
        painter.fill(Shape::Rect(Rect { w: bar.w * share, ..bar }), room.color);
    }
}

/// The multiplier, over a bar that shows how long the chain has left.
fn draw_chain(sky: &Sky, painter: &mut dyn Painter) {
    let multiplier = sky.chain.multiplier();
    if multiplier > 1 {
        let at = vec2(90.0, 54.0);
        Lettering::new(36.0, LIME).draw(painter, &format!("×{multiplier}"), at);
        let size = vec2(130.0 * f64::from(sky.chain_left) / f64::from(CHAIN_TICKS), 5.0);
        painter.fill(Shape::Rect(Rect::around(at + vec2(0.0, 30.0), size)), LIME);
    }
}

/// The ring around it fills as it charges.
fn draw_mirror_ball(sky: &Sky, painter: &mut dyn Painter, frame: &Frame) {
    let centre = sky.mirror_ball;
    painter.stroke(Shape::Line(&[vec2(centre.x, 0.0), centre]), 2.0, palette::MUTED);
    let lit = sky.charged() || sky.fever > 0;
    if lit {
        glow(painter, centre, 130.0, palette::WHITE.alpha(0.5 + 0.3 * frame.pulse));
    }
    let sprite = art::mirror_ball((idle_time(frame) * 12.0) as u32 % MIRROR_BALL_FRAMES);
    let layer = Layer::at(centre).scaled(if lit { 1.0 } else { 0.8 });
    painter.with(layer, |painter| {
        painter.sprite(&sprite, Vec2::ZERO);
        let (centre, radius) = (Vec2::ZERO, MIRROR_BALL_RADIUS + 9.0);
        let to = TAU * f64::from(sky.charge) / f64::from(sky.full_charge) - PI / 2.0;
        painter.stroke(Shape::Circle(centre, radius), 5.0, palette::WHITE.alpha(0.12));
        painter.stroke(Shape::Arc { centre, radius, from: -PI / 2.0, to }, 5.0, LIME);
    });
}

/// The net, and each side's score over a lamp for every point that it needs.
fn draw_match(game: &Racket, painter: &mut dyn Painter) {
    for (side, player) in game.players.iter().enumerate() {
        let (at, color) = (score_place(side), palette::SEATS[side]);
        Lettering::new(100.0, color).draw(painter, &player.score.to_string(), at);
        for point in 0..WINNING_SCORE {
            let lamp = Shape::Circle(at + vec2(30.0 * (f64::from(point) - 3.0), 90.0), 8.0);
            painter.stroke(lamp, 2.0, color.alpha(0.4));
            if point < player.score {
                painter.fill(lamp, color);
            }
        }
    }
    painter.sprite(&art::net(), NET.centre());
}

/// A swing throws an arc over the racket, which is then dim until it can swing again.
fn draw_racket(game: &Racket, seat: usize, painter: &mut dyn Painter, frame: &Frame) {
    let (court, player) = (game.court(), &game.players[seat]);
    let Slider { x, width, .. } = shown_racket(game, seat, frame);
    let area = rect(x - width / 2.0, court.face(), width, court.racket.y);
    if player.overdrive > 0 {
        draw_overdrive(area, painter, frame);
    }
    let swing = f64::from(player.since_swing) / f64::from(SWING_TICKS + 1);
    if swing < 1.0 {
        let centre = area.centre() + vec2(0.0, area.w * (0.8 - 0.3 * swing));
        let arc = Shape::Arc { centre, radius: area.w * 0.9, from: -0.68 * PI, to: -0.32 * PI };
        painter.stroke(arc, 9.0 * (1.0 - swing), palette::GOLD);
    }
    let flash = (1.0 - f64::from(player.since_return) / 10.0).max(1.0 - swing).max(0.0);
    let opacity = if swing < 1.0 || player.can_swing() { 1.0 } else { 0.6 };
    painter.with(Layer::PLAIN.faded(opacity), |painter| {
        if !game.is_rival(seat) {
            looks::draw(painter, area, frame.look, frame.pulse);
        }
        paddle::draw(painter, area, seat, flash);
    });
}

/// Lightning along the racket's face.
fn draw_overdrive(area: Rect, painter: &mut dyn Painter, frame: &Frame) {
    glow(painter, area.centre(), area.w * 0.8, FIRE.alpha(0.7));
    let spark: [Vec2; 13] = std::array::from_fn(|n| {
        area.at(n as f64 / 12.0, -0.2 - (n % 2) as f64 * (0.6 + 0.5 * frame.pulse))
    });
    painter.stroke(Shape::Line(&spark), 3.0, palette::GOLD);
}

/// Marks where a ball will land, with a ring that closes on the moment to smash.
fn draw_landing(game: &Racket, index: usize, painter: &mut dyn Painter, frame: &Frame) {
    let court = game.court();
    let landing = game.balls[index].flight.landing(court);
    let seconds = landing.seconds + (1.0 - frame.alpha) * game.metronome.tick();
    let now = seconds <= f64::from(SWING_TICKS) * game.metronome.tick();
    let color =
        if now { palette::GOLD } else { LIME }.alpha((1.3 - seconds * 0.55).clamp(0.45, 1.0));
    painter.stroke(Shape::Circle(landing.at, court.ball_radius), 2.5, color);
    // The sooner, the larger: of several marks, the next stands out.
    let size = (1.35 - 0.25 * seconds / BEAT).max(0.55);
    painter.with(Layer::at(vec2(landing.at.x, court.floor)).scaled(size), |painter| {
        let pointer = Shape::Path("M0 14L14 38H-14Z");
        painter.stroke(pointer, 6.0, palette::GROUND);
        painter.fill(pointer, color.lighter(0.3));
    });
    let open = seconds / (RING_BEATS * BEAT);
    if open < 1.0 {
        let ring = Shape::Circle(landing.at, court.ball_radius + RING_REACH * open);
        painter.stroke(ring, if now { 7.0 } else { 3.0 }, color.alpha(1.0 - open * open));
    }
    draw_aim(game, index, landing.at, color.opacity(), painter, frame);
}

/// Once a player's racket is under a mark, dots show where it would send the ball.
fn draw_aim(
    game: &Racket,
    index: usize,
    from: Vec2,
    opacity: f64,
    painter: &mut dyn Painter,
    frame: &Frame,
) {
    let (court, seat) = (game.court(), game.nearest_seat(from.x));
    let racket = shown_racket(game, seat, frame);
    let covered = (racket.x - from.x).abs() <= racket.width / 2.0 + court.ball_radius;
    if covered && !game.is_rival(seat) {
        let offset = paddle::offset(&racket, from.x);
        let stroke = Stroke { from, offset, spin: 0.0, smash: game.players[seat].overdrive > 0 };
        let (flight, _) = game.plan_return(index, stroke, game.balls[index].due);
        for dot in (1..14).map(f64::from) {
            let color = palette::SEATS[seat].alpha(opacity * (0.9 - dot / 16.0));
            painter.fill(Shape::Circle(flight.place_in(dot * 0.055, court), 3.5), color);
        }
    }
}

/// A tennis ball, whose seams show it turning. A ring closes on one that waits to be served.
fn draw_ball(game: &Racket, ball: &Ball, painter: &mut dyn Painter, frame: &Frame) {
    let (at, radius) = (ball.was.lerp(ball.flight.at, frame.alpha), game.court().ball_radius);
    let color = ball_color(ball);
    if !ball.in_play() {
        let ring = Shape::Circle(at, radius + 6.0 + f64::from(ball.wait));
        painter.stroke(ring, 3.0, color.alpha(0.7));
    }
    paddle::draw_ball(painter, at, radius, color);
    let angle = (at.x + at.y * ball.flight.pull.x / TOP_SPIN) / (3.0 * radius);
    painter.with(Layer::at(at).turned(angle).scaled(radius / 10.0), |painter| {
        painter.fill(Shape::Circle(Vec2::ZERO, 10.0), color.alpha(0.7));
        painter.stroke(Shape::Path("M-6-7Q0 0-6 7M6-7Q0 0 6 7"), 1.6, palette::WHITE);
    });
}
