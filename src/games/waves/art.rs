//! The ship, the enemies and the bosses, as neon line art that is shaded once into sprites.

use super::boss::Boss;
use super::enemy::Kind;
use super::tuning::{SHIP_WIDTH, SHOT_RADIUS};
use crate::engine::prelude::*;

/// Four SVG paths in field units around the craft's centre, from the back to the front.
struct Drawing {
    wings: &'static str,
    body: &'static str,
    seams: &'static str,
    lights: &'static str,
}

/// A sprite's variant is an index into this, plus [`CRACK`] for each crack.
const DRAWINGS: [Drawing; 10] =
    [SHIP, DRONE, DIVER, GUNNER, ARMOURED, SPLITTER, MITE, WOOFER, MIRRORBALL, QUEEN];
const CRACK: u32 = 16;
/// In a box 50 across, which is stretched to the craft's height.
const CRACKS: [&str; 3] =
    ["M-9-18L-4-10L-10-4L-6 3M-10-4L-17-2", "M14-13L7-7L12 0L6 9M12 0L19 3", "M-14 9L-6 7L-2 15"];

pub struct Look {
    pub name: Text,
    pub color: Color,
    drawing: u32,
}

impl Kind {
    pub const fn look(self) -> Look {
        let (drawing, color, name) = match self {
            Kind::Drone => (1, 0xA06BFF, text("DRONES", "ドローン")),
            Kind::Diver => (2, 0xFF4F9A, text("DIVERS", "ダイバー")),
            Kind::Gunner => (3, 0xFF7040, text("GUNNERS", "ガンナー")),
            Kind::Armoured => (4, 0x8FA8E8, text("ARMOUR", "アーマー")),
            Kind::Splitter => (5, 0x6BE04A, text("SPLITTERS", "スプリッター")),
            Kind::Mite => (6, 0xB6F55A, text("MITES", "マイト")),
            Kind::Boss(Boss::Woofer) => (7, 0xFF3D8A, text("THE WOOFER", "ウーファー")),
            Kind::Boss(Boss::Mirrorball) => (8, 0x7FB4FF, text("MIRRORBALL", "ミラーボール")),
            Kind::Boss(Boss::Queen) => (9, 0xC46BFF, text("THE QUEEN", "クイーン")),
        };
        Look { name, color: Color::hex(color), drawing }
    }
}

/// An enemy that has lost this share of its health.
pub fn enemy(kind: Kind, damage: f64) -> Sprite {
    let Look { color, drawing, .. } = kind.look();
    let cracks = (damage * (CRACKS.len() + 1) as f64) as u32;
    Sprite::new(craft_art, kind.build().size, color).variant(drawing + CRACK * cracks).margin(16.0)
}

pub fn ship(seat: usize) -> Sprite {
    Sprite::new(craft_art, vec2(SHIP_WIDTH, 54.0), palette::SEATS[seat]).margin(16.0)
}

/// A player's bullet, with its tip at the top.
pub fn bullet(size: Vec2, color: Color) -> Sprite {
    Sprite::new(bullet_art, size, color).margin(10.0)
}

/// Round and ringed, as nothing harmless is.
pub const SHOT: Sprite =
    Sprite::new(shot_art, vec2(SHOT_RADIUS * 2.0, SHOT_RADIUS * 2.0), palette::DANGER).margin(14.0);

fn craft_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let drawing = &DRAWINGS[(sprite.variant % CRACK) as usize];
    let (area, color) = (sprite.area(), sprite.color);
    let line = 1.1 + area.h / 100.0;
    let wings = [(0.0, color.darker(0.1)), (1.0, color.darker(0.7))];
    let body = [(0.0, color.lighter(0.45)), (0.4, color.darker(0.1)), (1.0, color.darker(0.65))];
    for (path, shades, rim) in [(drawing.wings, &wings[..], 0.35), (drawing.body, &body, 0.65)] {
        painter.halo(11.0, color);
        painter.fill(Shape::Path(path), Paint::down(area, shades));
        painter.halo(0.0, color);
        painter.stroke(Shape::Path(path), line, color.lighter(rim));
    }
    painter.stroke(Shape::Path(drawing.seams), line * 0.8, color.lighter(0.55).alpha(0.8));
    painter.stroke(Shape::Path(drawing.lights), line * 2.4, color.darker(0.85));
    painter.halo(5.0, color.lighter(0.5));
    painter.fill(Shape::Path(drawing.lights), palette::WHITE);
    painter.halo(0.0, color);
    let zoom = area.h / 50.0;
    painter.with(Layer::PLAIN.scaled(zoom), |painter| {
        for crack in CRACKS.iter().take((sprite.variant / CRACK) as usize) {
            painter.stroke(Shape::Path(crack), 3.0 / zoom, palette::GROUND);
            painter.stroke(Shape::Path(crack), 1.0 / zoom, palette::GOLD);
        }
    });
}

fn bullet_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let (area, color) = (sprite.area(), sprite.color);
    let streak = [(0.1, palette::WHITE), (0.4, color), (1.0, color.alpha(0.0))];
    painter.halo(8.0, color);
    painter.fill(Shape::Round(area, area.w / 2.0), Paint::down(area, &streak));
}

fn shot_art(painter: &mut dyn Painter, sprite: &Sprite) {
    painter.halo(10.0, sprite.color);
    painter.fill(Shape::Circle(Vec2::ZERO, SHOT_RADIUS + 1.5), sprite.color);
    painter.fill(Shape::Circle(Vec2::ZERO, SHOT_RADIUS - 2.0), palette::WHITE);
}

const SHIP: Drawing = Drawing {
    wings: "M4-4L18 7L21-9L24 12L22 19L5 13ZM-4-4L-18 7L-21-9L-24 12L-22 19L-5 13Z",
    body: "M0-27Q7-12 8 8L5 19L0 16L-5 19L-8 8Q-7-12 0-27Z",
    seams: "M9 7L19 13M-9 7L-19 13",
    lights: "M0-12Q4-4 3 3L0 5L-3 3Q-4-4 0-12Z",
};

const DRONE: Drawing = Drawing {
    wings: "M5-4Q12-18 22-17Q22-3 12 2Q20 7 17 16Q8 14 4 5ZM-5-4Q-12-18-22-17Q-22-3-12 2\
        Q-20 7-17 16Q-8 14-4 5Z",
    body: "M0-11Q9-10 8 1Q6 11 0 17Q-6 11-8 1Q-9-10 0-11Z",
    seams: "M2-11L5-17M10-4L18-13M-2-11L-5-17M-10-4L-18-13",
    lights: "M1 3L7-3L6 4L2 6ZM-1 3L-7-3L-6 4L-2 6Z",
};

const DIVER: Drawing = Drawing {
    wings: "M3 10Q19 2 20-22Q13-8 3-7ZM-3 10Q-19 2-20-22Q-13-8-3-7Z",
    body: "M0-12L5-19L7 2L0 22L-7 2L-5-19Z",
    seams: "M8 1L15-6M-8 1L-15-6",
    lights: "M0 3L4 0L3 6L0 12L-3 6L-4 0Z",
};

const GUNNER: Drawing = Drawing {
    wings: "M9-8L16-20L24-12L24 6L18 14L17 1L9 4ZM-9-8L-16-20L-24-12L-24 6L-18 14L-17 1L-9 4Z",
    body: "M0-18L8-16L13-4L9 7L4 9L4 17L6 22L0 22L-6 22L-4 17L-4 9L-9 7L-13-4L-8-16Z",
    seams: "M0-12a8 8 0 1 0 .1 0ZM-4 13H4",
    lights: "M0-8a4 4 0 1 0 .1 0Z",
};

const ARMOURED: Drawing = Drawing {
    wings: "M0-23L14-23L26-11L26 10L17 23L11 14L0 14L-11 14L-17 23L-26 10L-26-11L-14-23Z",
    body: "M0-17L11-17L18-6L15 10L0 21L-15 10L-18-6L-11-17Z",
    seams: "M0-17V-5M19-9L25-10M18 5L25 8M-19-9L-25-10M-18 5L-25 8",
    lights: "M0 2L12-3L10 4L0 8L-10 4L-12-3Z",
};

const SPLITTER: Drawing = Drawing {
    wings: "M4 4L7 18L12 9L17 18L20 8L26 13L24-2ZM-4 4L-7 18L-12 9L-17 18L-20 8L-26 13L-24-2Z",
    body: "M0-8Q5-18 14-18Q26-16 25-3Q23 10 12 10Q4 9 0 4Q-4 9-12 10Q-23 10-25-3Q-26-16-14-18\
        Q-5-18 0-8Z",
    seams: "M0-8L-2-4L2 0L0 4",
    lights: "M13-7.5a4.5 4.5 0 1 0 .1 0ZM-13-7.5a4.5 4.5 0 1 0 .1 0Z",
};

const MITE: Drawing = Drawing {
    wings: "M0 0L11-2L12 11L6 6L0 13L-6 6L-12 11L-11-2Z",
    body: "M0-13a10 10 0 1 0 .1 0Z",
    seams: "",
    lights: "M0-6a4 4 0 1 0 .1 0Z",
};

const WOOFER: Drawing = Drawing {
    wings: "M36-34L62-52L96-52L110-30L110 26L98 60L88 40L56 40L36 22ZM-36-34L-62-52L-96-52\
        L-110-30L-110 26L-98 60L-88 40L-56 40L-36 22Z",
    body: "M0-44L24-44L44-60L48-20L42 26L22 48L14 60L0 54L-14 60L-22 48L-42 26L-48-20L-44-60\
        L-24-44ZM78-25a27 27 0 1 0 .1 0ZM-78-25a27 27 0 1 0 .1 0Z",
    seams: "M78-17a19 19 0 1 0 .1 0ZM-78-17a19 19 0 1 0 .1 0ZM78-10a12 12 0 1 0 .1 0Z\
        M-78-10a12 12 0 1 0 .1 0ZM66-41L92-41M68-34L90-34M8 20L8 42M16 18L16 38M24 16L24 30\
        M-66-41L-92-41M-68-34L-90-34M-8 20L-8 42M-16 18L-16 38M-24 16L-24 30M0 22V44",
    lights: "M7-2L36-22L32-2L12 5ZM-7-2L-36-22L-32-2L-12 5ZM78-4a6 6 0 1 0 .1 0Z\
        M-78-4a6 6 0 1 0 .1 0Z",
};

const MIRRORBALL: Drawing = Drawing {
    wings: "M44-28L108-56L90-22L54-8ZM52-4L110-10L88 14L52 14ZM48 18L100 34L104 60L38 36Z\
        M-44-28L-108-56L-90-22L-54-8ZM-52-4L-110-10L-88 14L-52 14ZM-48 18L-100 34L-104 60\
        L-38 36ZM-12 50H12L7 60H-7Z",
    body: "M0-59a56 56 0 1 0 .1 0Z",
    seams: "M0-59V53M-56-3H56M-50-27Q0-17 50-27M-50 21Q0 31 50 21M-34-47Q0-41 34-47M-34 41\
        Q0 47 34 41M0-59Q44-3 0 53M6-58Q80-3 6 52M0-59Q-44-3 0 53M-6-58Q-80-3-6 52",
    lights: "M0-18Q18-16 30-3Q18 10 0 12Q-18 10-30-3Q-18-16 0-18ZM0-15Q-9-3 0 9Q9-3 0-15Z\
        M-32-44l3 8l8 3l-8 3l-3 8l-3-8l-8-3l8-3Z",
};

const QUEEN: Drawing = Drawing {
    wings: "M14-14Q50-64 110-58Q108-10 62 4Q98 18 90 60Q40 56 14 14ZM-14-14Q-50-64-110-58\
        Q-108-10-62 4Q-98 18-90 60Q-40 56-14 14Z",
    body: "M0-60L9-42L24-56L22-32Q34-14 22 6Q26 36 0 60Q-26 36-22 6Q-34-14-22-32L-24-56L-9-42Z",
    seams: "M28-14Q60-44 100-50M32-6L60-6M28 14L82 52M-28-14Q-60-44-100-50M-32-6L-60-6M-28 14\
        L-82 52M78-39a13 13 0 1 0 .1 0ZM-78-39a13 13 0 1 0 .1 0ZM-21 14Q0 24 21 14M-18 28\
        Q0 37 18 28M-12 41Q0 48 12 41",
    lights: "M3-6L21-24L20-8L7-1ZM-3-6L-21-24L-20-8L-7-1ZM78-32a6 6 0 1 0 .1 0Z\
        M-78-32a6 6 0 1 0 .1 0ZM66 22a4 4 0 1 0 .1 0ZM-66 22a4 4 0 1 0 .1 0Z",
};
