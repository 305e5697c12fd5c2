//! What every room has: its lights, its crowd and its dance floor.

use super::ball::Ball;
use super::rules::{Phase, Racket, Variant};
use super::target::Kind;
use super::tuning::*;
use super::view::idle_time;
use super::{art, backdrop, target_art};
use crate::engine::prelude::*;
use crate::engine::tempo::BEATS_PER_BAR;
use std::f64::consts::TAU;

/// The floor blinks for this long before a fever ends.
const WARNING_TICKS: u32 = ticks(2.0);
const TILES: u32 = 16;
const DANCERS: u32 = 15;
const UNLIT_CROWD: Color = Color::hex(0x2B2350);
const RAYS: u32 = 12;

pub fn draw(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    if game.variant != Variant::Classic {
        backdrop::draw(game, painter, frame);
    }
    painter.with(Layer::PLAIN.additive(), |painter| draw_beams(game, painter, frame));
    draw_crowd(game, painter, frame);
    // Classic's floor is the bottom of its field.
    if game.variant != Variant::Classic {
        draw_floor(game, painter, frame);
    }
}

/// The colours that the lights take in turn.
fn party_color(turn: u32) -> Color {
    target_art::color([Kind::Balloon, Kind::Record, Kind::Star][turn as usize % 3])
}

/// A spotlight follows each ball, until the mirror ball takes over in a fever.
fn draw_beams(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    let size = game.court().size;
    let mut beam = |from: Vec2, heading: Vec2, spread: f64, color: Color| {
        let edge = |side: f64| from + heading.rotated(vec2(1.0, side * spread)) * (size.x * 1.4);
        painter.fill(Shape::Line(&[from, edge(-1.0), edge(1.0)]), color);
    };
    if game.sky.fever > 0 {
        for ray in 0..RAYS {
            let angle = TAU * f64::from(ray) / f64::from(RAYS) + idle_time(frame) * 0.4;
            beam(game.sky.mirror_ball, Vec2::from_angle(angle), 0.035, party_color(ray).alpha(0.2));
        }
        return;
    }
    for ball in &game.balls {
        let at = ball.was.lerp(ball.flight.at, frame.alpha);
        // The lamps hang out of sight, above the corners.
        for lamp in [vec2(0.0, size.y * -0.2), vec2(size.x, size.y * -0.2)] {
            beam(lamp, (at - lamp).unit(), 0.04, game.room().color.alpha(0.04));
        }
    }
}

/// Dancers who jump on the beat. More of them put their hands up as the game heats up.
fn draw_crowd(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    let (court, heat) = (game.court(), game.standing(0).heat);
    let spacing = court.size.x / f64::from(DANCERS);
    let color =
        if game.variant == Variant::Classic { UNLIT_CROWD } else { game.room().color.darker(0.72) };
    // The same seed in every frame gives each dancer a lasting place and temper.
    let mut traits = Rng::new(4);
    for dancer in 0..DANCERS {
        let excited = traits.between(-0.1, 1.0) < heat;
        let jump = frame.pulse * traits.between(0.3, 1.0) * if excited { 0.25 } else { 0.08 };
        let x = f64::from(dancer) + 0.5 + traits.spread(0.2);
        let at = vec2(x * spacing, court.floor - (0.4 + traits.spread(0.14) + jump) * spacing);
        let pose = if excited { 1 + dancer % 2 } else { 0 };
        painter.sprite(&art::dancer(spacing, pose, color), at);
    }
}

/// Tiles that light up under the balls, and all together in a fever.
fn draw_floor(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    let (court, fever) = (game.court(), game.sky.fever);
    let blinking = fever < WARNING_TICKS && fever % 30 < 12 && !frame.reduced_motion;
    let width = court.size.x / f64::from(TILES);
    let floor = rect(0.0, court.floor, court.size.x, court.size.y - court.floor);
    painter.fill(Shape::Rect(floor), palette::GROUND);
    for tile in 0..TILES {
        let area = Rect { x: f64::from(tile) * width, w: width, ..floor };
        let nearness = |x: f64| (1.0 - (x - area.centre().x).abs() / (width * 1.6)).max(0.0);
        let under = |ball: &Ball| nearness(ball.flight.at.x) * ball.flight.at.y / court.floor;
        let (color, light) = match game.phase {
            Phase::Dropped { x, ticks_left } if nearness(x) > 0.0 => {
                (palette::DANGER, nearness(x) * f64::from(ticks_left) / f64::from(DROPPED_TICKS))
            }
            _ if fever > 0 && !blinking => (party_color(tile), 0.8),
            _ => (game.room().color, 0.7 * game.balls.iter().map(under).fold(0.0, f64::max)),
        };
        // Each beat of the bar has its own tiles.
        let counted = tile % BEATS_PER_BAR == game.metronome.beat() as u32 % BEATS_PER_BAR;
        let beat = if counted { 0.2 * frame.pulse } else { 0.0 };
        painter.fill(Shape::Round(area.grown(-3.0), 6.0), color.alpha(0.1 + beat + 0.7 * light));
    }
    painter.fill(Shape::Rect(Rect { y: floor.y - 1.5, h: 3.0, ..floor }), game.room().color);
    // In a fever the floor is as high as the rackets, and its gold edge shows how long is left.
    if fever > 0 {
        let raised = Rect { y: court.face(), h: court.racket.y, ..floor };
        painter.fill(Shape::Rect(raised), palette::GOLD.alpha(0.25));
        let size = vec2(floor.w * f64::from(fever) / f64::from(FEVER_TICKS), 6.0);
        painter.fill(Shape::Rect(Rect::around(raised.at(0.5, 0.15), size)), palette::GOLD);
    }
}
