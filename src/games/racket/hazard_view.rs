//! What the hazards look like: an outline during the warning, and then the thing itself.

use super::hazard::{Hazard, Threat, WARNING_BEATS};
use super::rules::Racket;
use super::tuning::*;
use super::view::idle_time;
use crate::engine::prelude::*;
use std::f64::consts::TAU;

const INK: Color = Color::hex(0x0B0418);
const INK_EDGE: Color = Color::hex(0x7A4DC8);
const WORMHOLE: Color = Color::hex(0x4DFFE0);

/// All but the ink, which goes over the balls.
pub fn draw(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    let Some(threat) = game.threats.current else { return };
    let warned = (1.0 + threat.age / WARNING_BEATS).min(1.0);
    let opacity =
        if threat.strikes() { (threat.beats_left * 2.0).min(1.0) } else { 0.35 + 0.4 * warned };
    painter.with(Layer::PLAIN.faded(opacity), |painter| match game.room().hazard {
        Hazard::Speakers => {
            threat.places().iter().for_each(|&at| speaker(at, &threat, painter, frame))
        }
        Hazard::Wind => wind(&threat, painter, frame),
        Hazard::Ink => threat.places().iter().for_each(|at| squid(at.x, warned, painter)),
        Hazard::Lasers => threat.places().iter().for_each(|at| laser(at.x, &threat, painter)),
        Hazard::Wormholes => wormholes(&threat, warned, painter, frame),
    });
}

fn speaker(at: Vec2, threat: &Threat, painter: &mut dyn Painter, frame: &Frame) {
    painter.stroke(Shape::Line(&[vec2(at.x, 0.0), at]), 2.0, palette::MUTED.alpha(0.4));
    let thump = if threat.strikes() { frame.pulse } else { 0.0 };
    if threat.strikes() {
        painter.fill(Shape::Circle(at, BLAST_RADIUS), palette::DANGER.alpha(0.12));
        painter.stroke(Shape::Circle(at, BLAST_RADIUS), 3.0, palette::DANGER);
        let wave = Shape::Circle(at, BLAST_RADIUS - 36.0 * thump);
        painter.stroke(wave, 6.0, palette::DANGER.alpha(thump));
    }
    painter.with(Layer::at(at).scaled(1.0 + 0.1 * thump), |painter| {
        let case = Shape::Round(rect(-32.0, -44.0, 64.0, 88.0), 7.0);
        painter.fill(case, palette::PANEL);
        painter.stroke(case, 3.0, palette::MUTED);
        for (y, radius) in [(-26.0, 9.0), (14.0, 22.0)] {
            painter.stroke(Shape::Circle(vec2(0.0, y), radius), 3.0, palette::DANGER);
            painter.fill(Shape::Circle(vec2(0.0, y), radius * 0.4), palette::MUTED);
        }
    });
}

/// Arrows say which way it will blow, and streaks that it does.
fn wind(threat: &Threat, painter: &mut dyn Painter, frame: &Frame) {
    let (way, middle) = (threat.direction(), ARCADE.size.x / 2.0);
    for arrow in 0..=2 * threat.count {
        let x = middle + way * (44.0 * (arrow as f64 - threat.count as f64) - 10.0 * frame.pulse);
        let chevron =
            [vec2(x - 12.0 * way, 192.0), vec2(x + 12.0 * way, 216.0), vec2(x - 12.0 * way, 240.0)];
        painter.stroke(Shape::Line(&chevron), 8.0, palette::WHITE.alpha(0.8));
    }
    if !threat.strikes() {
        return;
    }
    let mut streaks = Rng::new(3);
    for _ in 0..14 * threat.count {
        let blown =
            streaks.between(0.0, 1200.0) + idle_time(frame) * streaks.between(600.0, 1000.0);
        let head = vec2(middle + way * (blown % 1200.0 - 520.0), streaks.between(90.0, 660.0));
        let tail = head - vec2(way * streaks.between(50.0, 130.0), 0.0);
        painter.stroke(Shape::Line(&[tail, head]), 2.5, palette::WHITE.alpha(0.3));
    }
}

/// It swims down to where its ink will be.
fn squid(x: f64, warned: f64, painter: &mut dyn Painter) {
    const MANTLE: &str = "M0-52L26-18L16-16Q22 4 16 16H-16Q-22 4-16-16L-26-18Z";
    const ARMS: &str = "M-13 16Q-26 34-16 48M-5 16Q-10 38-4 54M5 16Q10 38 4 54M13 16Q26 34 16 48";
    painter.with(Layer::at(vec2(x, 530.0 - 300.0 * (1.0 - warned) * (1.0 - warned))), |painter| {
        painter.stroke(Shape::Path(ARMS), 6.0, INK_EDGE.lighter(0.3));
        painter.fill(Shape::Path(MANTLE), INK_EDGE.lighter(0.3));
        for eye in [vec2(-8.0, 4.0), vec2(8.0, 4.0)] {
            painter.fill(Shape::Circle(eye, 6.0), palette::WHITE);
            painter.fill(Shape::Circle(eye + vec2(0.0, 2.0), 3.0), INK);
        }
    });
}

/// Ink hides the last of a ball's fall, and its ring. The racket and the floor still show.
pub fn draw_ink(game: &Racket, painter: &mut dyn Painter, frame: &Frame) {
    let Some(ink) = game.threat_of(Hazard::Ink).filter(Threat::strikes) else { return };
    let spread = (ink.age * 2.0).min(ink.beats_left * 2.0).min(1.0);
    let above_rackets = Rect::sized(vec2(ARCADE.size.x, ARCADE.face()));
    painter.with(Layer::PLAIN.clipped(above_rackets), |painter| {
        for cloud in ink.places() {
            billows(vec2(cloud.x, ARCADE.face() - 50.0), spread, painter, frame);
        }
    });
}

/// A cloud, at `spread` of its full size.
fn billows(centre: Vec2, spread: f64, painter: &mut dyn Painter, frame: &Frame) {
    for (color, edge) in [(INK_EDGE, 3.0), (INK, 0.0)] {
        painter.fill(Shape::Circle(centre, INK_RADIUS * 0.7 * spread), color);
        for billow in (0..9).map(f64::from) {
            let at = centre + Vec2::from_angle(TAU * billow / 9.0) * (INK_RADIUS * 0.66 * spread);
            let radius = INK_RADIUS * (0.4 + 0.04 * sin(idle_time(frame) * 2.0 + billow * 2.0));
            painter.fill(Shape::Circle(at, (radius + edge) * spread), color);
        }
    }
}

/// Two sights close on the spot, and the beam comes as they meet.
fn laser(x: f64, threat: &Threat, painter: &mut dyn Painter) {
    let beam = |x: f64, width: f64| Shape::Rect(rect(x - width / 2.0, 0.0, width, ARCADE.floor));
    if threat.strikes() {
        painter.fill(beam(x, LASER_WIDTH * 2.4), palette::DANGER.alpha(0.25));
        painter.fill(beam(x, LASER_WIDTH), palette::DANGER);
        painter.fill(beam(x, LASER_WIDTH * 0.4), palette::WHITE);
        glow(painter, vec2(x, ARCADE.floor), 90.0, palette::DANGER);
    } else {
        for side in [-1.0, 1.0] {
            painter.fill(beam(x + side * 12.0 * threat.age, 3.0), palette::DANGER.lighter(0.3));
        }
        painter.with(Layer::at(vec2(x, ARCADE.face() - 50.0)), |painter| {
            painter.fill(Shape::Path("M0-26L26 20H-26Z"), palette::GOLD);
            painter.stroke(Shape::Path("M0-9V4M0 13V13.2"), 5.0, palette::GROUND);
        });
    }
    painter.fill(Shape::Round(rect(x - 20.0, -8.0, 40.0, 30.0), 8.0), palette::MUTED);
}

fn wormholes(threat: &Threat, warned: f64, painter: &mut dyn Painter, frame: &Frame) {
    let radius = threat.wormhole_radius() * warned;
    painter.stroke(Shape::Line(&threat.spots), 2.0, WORMHOLE.alpha(0.25));
    for centre in threat.spots {
        glow(painter, centre, radius * 1.7 + 1.0, WORMHOLE.alpha(0.4));
        painter.fill(Shape::Circle(centre, radius), palette::GROUND.alpha(0.85));
        for arm in (0..6).map(f64::from) {
            let from = arm * 2.2 + idle_time(frame) * (1.5 + 0.6 * arm);
            let arc =
                Shape::Arc { centre, radius: radius * (1.0 - arm / 7.0), from, to: from + 4.2 };
            painter.stroke(arc, 4.5 - 0.5 * arm, WORMHOLE.alpha(1.0 - arm / 8.0));
        }
    }
}
