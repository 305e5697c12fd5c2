//! Racket's sprites: the targets, the mirror ball, the net and the dancers.

use super::sky::Kind;
use super::tuning::*;
use crate::engine::prelude::*;
use std::f64::consts::PI;

/// The pictures in which the mirror ball turns by one facet.
pub const MIRROR_BALL_FRAMES: u32 = 6;
const SILVER: Color = Color::hex(0xE4E9FF);

pub fn target_color(kind: Kind) -> Color {
    match kind {
        Kind::Balloon => Color::hex(0xFF4FA8),
        Kind::Record => Color::hex(0xA77BFF),
        Kind::Star => palette::GOLD,
    }
}

pub fn target(kind: Kind) -> Sprite {
    let art = match kind {
        Kind::Balloon => balloon_art,
        Kind::Record => record_art,
        Kind::Star => star_art,
    };
    Sprite::new(art, vec2(2.0, 2.0) * TARGET_RADIUS, target_color(kind)).margin(20.0)
}

pub fn mirror_ball(frame: u32) -> Sprite {
    Sprite::new(mirror_ball_art, vec2(2.0, 2.0) * MIRROR_BALL_RADIUS, SILVER).variant(frame)
}

pub fn net() -> Sprite {
    Sprite::new(net_art, NET.size(), super::INFO.accent).margin(20.0)
}

/// Pose 0 has its hands down, 1 one hand up, and 2 both.
pub fn dancer(width: f64, pose: u32) -> Sprite {
    Sprite::new(dancer_art, vec2(width, width * 2.0), Color::hex(0x2B2350)).variant(pose)
}

/// On a grid 20 wide and 40 high, and fading towards the floor.
fn dancer_art(painter: &mut dyn Painter, sprite: &Sprite) {
    const ARMS: [&str; 3] = [
        "M6 21L3 27L5 32M14 21L17 27L15 32",
        "M6 21L3 27L5 32M14 20L18 13L17 5",
        "M6 20L2 14L3 6M14 20L18 14L17 6",
    ];
    let stops = [(0.2, sprite.color), (0.9, palette::GROUND)];
    let shade = Paint::down(rect(0.0, 0.0, 20.0, 40.0), &stops);
    painter.with(Layer::fitting(sprite.area(), 20.0), |painter| {
        painter.fill(Shape::Circle(vec2(10.0, 13.5), 3.6), shade);
        painter.fill(Shape::Path("M5 20Q10 16 15 20L14 40H6Z"), shade);
        painter.stroke(Shape::Path(ARMS[sprite.variant as usize]), 2.6, shade);
    });
}

fn net_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let (area, color) = (sprite.area(), sprite.color);
    painter.halo(14.0, color);
    painter.fill(Shape::Round(area, 4.0), color.darker(0.8));
    painter.stroke(Shape::Round(area, 4.0), 2.0, color);
    painter.fill(Shape::Round(Rect { h: area.w, ..area }, 4.0), palette::WHITE);
    painter.halo(0.0, color);
    for row in (1..12).map(f64::from) {
        let corner = |across: f64, down: f64| area.at(across, (row + down) / 12.0);
        let cross = [corner(0.0, 0.0), corner(1.0, 1.0), corner(1.0, 0.0), corner(0.0, 1.0)];
        painter.stroke(Shape::Line(&cross), 1.0, color.lighter(0.4));
    }
}

fn balloon_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let color = sprite.color;
    painter.stroke(Shape::Path("M0 24Q-5 30 0 34T0 42"), 1.4, color.lighter(0.5));
    let stops = [(0.0, color.lighter(0.6)), (0.4, color), (1.0, color.darker(0.55))];
    let skin = Paint::Radial { centre: vec2(-7.0, -10.0), radius: 36.0, stops: &stops };
    painter.halo(12.0, color.alpha(0.8));
    painter.fill(Shape::Path("M2 21C26 12 28-24 0-24S-26 12-2 21L-4 26H4Z"), skin);
    painter.halo(0.0, color);
    painter.stroke(Shape::Path("M-13-7Q-12-15-5-17"), 3.0, palette::WHITE.alpha(0.85));
}

fn record_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let color = sprite.color;
    let disc = |radius: f64| Shape::Circle(Vec2::ZERO, radius);
    painter.halo(12.0, color);
    painter.fill(disc(TARGET_RADIUS), palette::PANEL);
    painter.halo(0.0, color);
    let sheen = "M0 0L10-20L19-12ZM0 0L-10 20L-19 12Z";
    painter.fill(Shape::Path(sheen), color.lighter(0.6).alpha(0.55));
    for groove in [12.5, 15.5, 18.5] {
        painter.stroke(disc(groove), 0.8, color.darker(0.5));
    }
    painter.stroke(disc(TARGET_RADIUS - 1.0), 2.0, color.lighter(0.2));
    painter.fill(disc(9.0), color.lighter(0.15));
    painter.fill(disc(2.2), palette::GROUND);
}

fn star_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let color = sprite.color;
    let star = Shape::Path("M0-25L7-9L24-8L11 4L15 21L0 12L-15 21L-11 4L-24-8L-7-9Z");
    painter.halo(14.0, color);
    painter.fill(star, color.lighter(0.3));
    painter.halo(0.0, color);
    let facets = "M0 0V-25L7-9ZM0 0L24-8L11 4ZM0 0L15 21L0 12ZM0 0L-15 21L-11 4ZM0 0L-24-8L-7-9Z";
    painter.fill(Shape::Path(facets), Color::hex(0xF0A020));
    painter.stroke(star, 1.5, color.lighter(0.7));
}

/// Facets between lines of latitude and longitude, lit from the upper left.
fn mirror_ball_art(painter: &mut dyn Painter, sprite: &Sprite) {
    const BANDS: u32 = 9;
    let turn = f64::from(sprite.variant) / f64::from(MIRROR_BALL_FRAMES);
    let corner = |column: f64, row: f64| {
        let angle = |steps: f64| Vec2::from_angle((steps / f64::from(BANDS)).clamp(0.0, 1.0) * PI);
        let (across, down) = (angle(column + turn - 1.0), angle(row));
        vec2(across.x * down.y, down.x) * -MIRROR_BALL_RADIUS
    };
    painter.fill(Shape::Circle(Vec2::ZERO, MIRROR_BALL_RADIUS), palette::PANEL);
    let mut glints = Rng::new(sprite.variant / 2);
    for facet in 0..BANDS * (BANDS + 1) {
        let (column, row) = (f64::from(facet / BANDS), f64::from(facet % BANDS));
        let corners = [(0.07, 0.07), (0.93, 0.07), (0.93, 0.93), (0.07, 0.93)];
        let outline = corners.map(|(across, down)| corner(column + across, row + down));
        let shade = outline[0].distance(vec2(-16.0, -20.0)) / 110.0 + glints.spread(0.3) - 0.1;
        let color = sprite.color.darker(shade.clamp(0.0, 0.85));
        painter.fill(Shape::Line(&outline), color);
    }
}
