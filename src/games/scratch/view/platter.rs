//! The player's record, the needle on its rim, and what is written on it.

use super::notes::color_of;
use super::{Booth, lettering, neon};
use crate::engine::command::STEPS_PER_TURN;
use crate::engine::prelude::*;
use crate::games::scratch::hand::RECORD_STEPS_PER_SECOND;
use crate::games::scratch::tally::Verdict;
use crate::games::scratch::tuning::WINDOWS;
use std::f64::consts::{PI, TAU};

const STROBE_DOTS: u32 = 36;
/// The label's radius, as a share of the record's.
const LABEL: f64 = 0.36;
/// A verdict is shown for so many seconds, and lights the rim for so many.
const VERDICT_SECONDS: f64 = 0.6;
const FLARE_SECONDS: f64 = 0.18;
/// Below this share, the crowd's meter is a warning.
const THIN_CROWD: f64 = 0.35;
/// The usual vinyl, and then the bronze, silver, gold and platinum discs that medals unlock.
const VINYLS: [Color; 5] = [
    Color::hex(0x6E6A96),
    Color::hex(0xE08F52),
    Color::hex(0xC9D1E0),
    Color::hex(0xFFD84A),
    Color::hex(0xA8FFF0),
];
const STYLUS: &str = "M0-16L15 12H-15Z";

const PERFECT: Text = text("PERFECT", "パーフェクト");
const GREAT: Text = text("GREAT", "グレート");
const GOOD: Text = text("GOOD", "グッド");
const MISS: Text = text("MISS", "ミス");
const EARLY: Text = text("EARLY", "はやい");
const LATE: Text = text("LATE", "おそい");

/// Points round an ellipse, clockwise from one angle to another.
fn oval(centre: Vec2, radii: Vec2, from: f64, to: f64) -> Vec<Vec2> {
    let count = ((to - from).abs() * 10.0) as u32 + 2;
    let point = |n| Vec2::from_angle(from + (to - from) * f64::from(n) / f64::from(count));
    (0..=count).map(point).map(|unit| centre + vec2(unit.x * radii.x, unit.y * radii.y)).collect()
}

impl Booth<'_> {
    pub fn draw_platter(&self, painter: &mut dyn Painter) {
        let (centre, radii, color) =
            (self.road.platter, self.road.radii, palette::SEATS[self.seat]);
        let vinyl = Sprite::new(vinyl_art, radii * 2.0, VINYLS[self.frame.look]).margin(24.0);
        painter.sprite(&vinyl, centre);

        let motor =
            if self.frame.reduced_motion { 0.0 } else { self.now * RECORD_STEPS_PER_SECOND };
        let steps = motor + self.deck.hand.turned + self.frame.pending[self.seat].steps();
        let angle = TAU * steps / f64::from(STEPS_PER_TURN);
        let on_record =
            |angle: f64, out: f64| centre + vec2(cos(angle) * radii.x, sin(angle) * radii.y) * out;
        for dot in 0..STROBE_DOTS {
            let at = on_record(angle + TAU * f64::from(dot) / f64::from(STROBE_DOTS), 0.92);
            painter.fill(Shape::Rect(Rect::around(at, vec2(5.0, 3.0))), color.alpha(0.55));
        }
        let is_gripped = self.deck.hand.scratch().is_some();
        let streaks = if is_gripped {
            palette::GOLD
        } else {
            self.scene.hue.alpha(0.25 + 0.5 * self.scene.heat)
        };
        for (out, offset) in [(0.82, 0.0), (0.7, 2.1), (0.58, 4.2), (0.76, PI)] {
            let streak = oval(centre, radii * out, angle + offset, angle + offset + 0.8);
            painter.stroke(Shape::Line(&streak), 3.0, streaks);
        }
        let sticker = [on_record(angle, LABEL + 0.08), on_record(angle, 0.62)];
        painter.stroke(Shape::Line(&sticker), 7.0, palette::WHITE.alpha(0.35));
        self.draw_label(painter);

        let flare = self.deck.latest.map_or((color, 0.0), |latest| {
            let is_missed = latest.verdict == Verdict::Miss;
            let color =
                if is_missed { palette::DANGER } else { color_of(latest.note.kind, self.seat) };
            (color, (1.0 - (self.now - latest.at) / FLARE_SECONDS).clamp(0.0, 1.0))
        });
        let line = self.road.row(0.0, 1.0, 0.0);
        neon(
            painter,
            Shape::Line(&line),
            5.0 + 7.0 * flare.1,
            palette::WHITE.mix(flare.0, flare.1),
        );
    }

    /// Its ring is the crowd that is left, where that matters, and otherwise the multiplier.
    fn draw_label(&self, painter: &mut dyn Painter) {
        let (centre, radii, deck) = (self.road.platter, self.road.radii * LABEL, self.deck);
        let color = palette::SEATS[self.seat];
        let label = oval(centre, radii, 0.0, TAU);
        painter.fill(Shape::Line(&label), color.darker(0.82));
        painter.stroke(Shape::Line(&label), 7.0, color.darker(0.6));
        let can_fail = self.game.can_be_failed();
        let level = if can_fail { deck.crowd } else { deck.tally.combo.heat() };
        let color = if can_fail && level < THIN_CROWD { palette::DANGER } else { color };
        if level > 0.0 {
            let ring = oval(centre, radii, PI / 2.0 - PI * level, PI / 2.0 + PI * level);
            neon(painter, Shape::Line(&ring), 6.0, color);
        }
    }

    pub fn draw_needle(&self, painter: &mut dyn Painter) {
        let (road, color) = (&self.road, palette::SEATS[self.seat]);
        let lane = self.deck.hand.drawn_lane(&self.frame.pending[self.seat], self.frame.alpha);
        let reach = self.game.level().reach * 0.85;
        let (at, span) = (road.at(lane, 0.0), [lane - reach, lane + reach]);
        let light = [(0.0, color.alpha(0.35)), (1.0, color.alpha(0.0))];
        let beam = Paint::Linear { from: at, to: road.at(lane, 0.45), stops: &light };
        painter.fill(Shape::Line(&road.patch(span, 0.0, 0.45)), beam);
        glow(painter, at, 80.0, color.alpha(0.5));
        let cradle = road.row(span[0], span[1], 0.0);
        painter.stroke(Shape::Line(&cradle), 24.0, palette::GROUND);
        neon(painter, Shape::Line(&cradle), 16.0, color);
        painter.with(Layer::at(at), |painter| {
            painter.stroke(Shape::Path(STYLUS), 6.0, palette::GROUND);
            painter.fill(Shape::Path(STYLUS), palette::WHITE);
        });
    }

    /// The combo, the latest verdict, and early against late.
    pub fn draw_readings(&self, painter: &mut dyn Painter) {
        let (centre, radii, frame) = (self.road.platter, self.road.radii, self.frame);
        let combo = self.deck.tally.combo;
        let color = if combo.heat() == 1.0 { palette::GOLD } else { palette::WHITE };
        lettering(34.0, color, frame).draw(painter, &combo.hits.to_string(), centre);
        if combo.multiplier() > 1 {
            let at = centre + vec2(radii.x * 0.68, 0.0);
            lettering(22.0, color, frame).draw(painter, &format!("×{}", combo.multiplier()), at);
        }
        self.draw_errors(painter, centre + vec2(0.0, 68.0));

        let Some(latest) = self.deck.latest.filter(|latest| self.now - latest.at < VERDICT_SECONDS)
        else {
            return;
        };
        let (word, color) = match latest.verdict {
            Verdict::Perfect => (PERFECT, palette::GOLD),
            Verdict::Great => (GREAT, Color::hex(0x5CFF7A)),
            Verdict::Good => (GOOD, palette::MUTED),
            Verdict::Miss => (MISS, palette::DANGER),
        };
        let word = match latest.error {
            Some(error) if error < -WINDOWS[0] => EARLY,
            Some(error) if error > WINDOWS[0] => LATE,
            _ => word,
        };
        let jump = if frame.reduced_motion {
            0.0
        } else {
            (1.0 - (self.now - latest.at) / 0.1).clamp(0.0, 1.0)
        };
        painter.with(
            Layer::at(centre - vec2(0.0, radii.y * 0.6)).scaled(1.0 + 0.2 * jump),
            |painter| {
                lettering(22.0, color, frame).draw(painter, word.get(frame.lang), Vec2::ZERO);
            },
        );
    }

    /// A mark for each of the latest presses: left of the middle if it was early.
    fn draw_errors(&self, painter: &mut dyn Painter, centre: Vec2) {
        let per_second = self.road.width * 0.3 / WINDOWS[2];
        for window in WINDOWS {
            let bar = Rect::around(centre, vec2(2.0 * window * per_second, 4.0));
            painter.fill(Shape::Rect(bar), palette::WHITE.alpha(0.14));
        }
        for (age, error) in self.deck.errors.iter().rev().enumerate() {
            let mark = Rect::around(centre + vec2(error * per_second, 0.0), vec2(4.0, 14.0));
            painter.fill(Shape::Rect(mark), palette::GOLD.alpha(1.0 / (1.0 + age as f64 / 2.0)));
        }
    }
}

fn vinyl_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let (radii, color) = (sprite.size * 0.5, sprite.color);
    let disc = |out: f64| oval(Vec2::ZERO, radii * out, 0.0, TAU);
    painter.halo(22.0, color.alpha(0.7));
    painter.fill(Shape::Line(&disc(1.0)), color.darker(0.9));
    painter.halo(0.0, color);
    for groove in 0..22 {
        let strength = if groove % 6 == 0 { 0.32 } else { 0.13 };
        painter.stroke(
            Shape::Line(&disc(0.42 + 0.021 * f64::from(groove))),
            1.0,
            color.alpha(strength),
        );
    }
    // The wedges of light that any record has.
    for middle in [-0.75, PI - 0.75, -2.5] {
        for spread in [0.06, 0.14, 0.24] {
            let mut wedge = oval(Vec2::ZERO, radii * 0.88, middle - spread, middle + spread);
            wedge.push(Vec2::ZERO);
            painter.fill(Shape::Line(&wedge), color.lighter(0.4).alpha(0.07));
        }
    }
    painter.stroke(Shape::Line(&disc(0.99)), 5.0, color);
}
