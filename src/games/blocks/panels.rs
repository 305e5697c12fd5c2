//! What stands around a well: the held piece, the queue, figures, gauges and the name of a feat.

use super::art::{self, point};
use super::board::Spin;
use super::piece::Kind;
use super::rules::Contest;
use super::scoring::Feat;
use super::tuning::*;
use super::view::Booth;
use super::{ATTACK, INFO, LEVEL, LINES};
use crate::engine::prelude::*;
use std::f64::consts::FRAC_PI_2;

pub const HOLD_PANE: Rect = rect(8.0, WELL.y, 108.0, 112.0);
const NEXT_PANE: Rect = rect(504.0, WELL.y, 108.0, 416.0);
const LEFT: f64 = HOLD_PANE.centre().x;
const RIGHT: f64 = NEXT_PANE.centre().x;
/// How long a feat is named, and how long the queue takes to move up.
const NAMED_TICKS: f64 = 130.0;
const ADVANCE_TICKS: f64 = 7.0;

const HOLD: Text = text("HOLD", "ホールド");
const NEXT: Text = text("NEXT", "ネクスト");
const TO_GO: Figure = Figure::count("to-go", text("TO GO", "残り"));
const T_SPIN: Text = text("T-SPIN", "Tスピン");
const MINI: Text = text("MINI", "ミニ");
const COMBO: Text = text("{0} COMBO", "{0}コンボ");
const BACK_TO_BACK: Text = text("B2B ×{0}", "B2B ×{0}");
const CLEARS: [Text; 4] = [
    text("SINGLE", "シングル"),
    text("DOUBLE", "ダブル"),
    text("TRIPLE", "トリプル"),
    text("QUAD", "クアッド"),
];

pub fn draw(booth: &Booth, painter: &mut dyn Painter) {
    if booth.game.wells.len() > 1 {
        let name = Lettering::new(20.0, palette::SEATS[booth.side]).within(HOLD_PANE.w);
        name.draw(painter, booth.frame.names[booth.side], vec2(LEFT, WELL.y / 2.0));
    }
    draw_hold(booth, painter);
    draw_queue(booth, painter);
    draw_feat(booth, painter);
    draw_figures(booth, painter);
    draw_shift_gauge(booth, painter);
    draw_turn_gauge(booth, painter);
    if booth.game.contest == Contest::Versus {
        draw_garbage(booth, painter);
    } else {
        draw_progress(booth, painter);
    }
}

pub fn feat_color(feat: Feat) -> Color {
    match (feat.spin, feat.lines) {
        (Spin::None, 4) => art::color(Some(Kind::I)),
        (Spin::None, _) => INFO.accent.lighter(0.4),
        _ => art::color(Some(Kind::T)),
    }
}

fn label(booth: &Booth, painter: &mut dyn Painter, words: Text, at: Vec2) {
    let lettering = Lettering::new(13.0, palette::MUTED).plain().within(HOLD_PANE.w - 8.0);
    lettering.draw(painter, words.get(booth.frame.lang), at);
}

fn draw_pane(booth: &Booth, painter: &mut dyn Painter, area: Rect, title: Text) {
    painter.sprite(&art::pane(area.size()), area.centre());
    label(booth, painter, title, area.at(0.5, 0.0) + vec2(0.0, 20.0));
}

fn draw_hold(booth: &Booth, painter: &mut dyn Painter) {
    draw_pane(booth, painter, HOLD_PANE, HOLD);
    if let Some(kind) = booth.well.hold {
        let tile = booth.well.may_hold.then_some(kind);
        art::exhibit(painter, kind, tile, HOLD_PANE.at(0.5, 0.62), 24.0);
    }
}

fn draw_queue(booth: &Booth, painter: &mut dyn Painter) {
    const SPACING: f64 = 72.0;
    draw_pane(booth, painter, NEXT_PANE, NEXT);
    let dealt = booth.well.last_lock.filter(|_| !booth.frame.reduced_motion);
    let behind = booth.afterglow(dealt, ADVANCE_TICKS);
    for (place, &kind) in booth.well.queue.previews().iter().enumerate() {
        let y = NEXT_PANE.y + 70.0 + SPACING * (place as f64 + 0.3 * behind * behind);
        art::exhibit(
            painter,
            kind,
            Some(kind),
            vec2(RIGHT, y),
            if place == 0 { 24.0 } else { 21.0 },
        );
    }
}

/// Names the last feat under the held piece, where it hides nothing. A back-to-back chain stays up
/// for as long as it is alive.
fn draw_feat(booth: &Booth, painter: &mut dyn Painter) {
    let (well, lang) = (booth.well, booth.frame.lang);
    let write = |painter: &mut dyn Painter, words: Message, y: f64, size: f64, color: Color| {
        Lettering::new(size, color).within(HOLD_PANE.w).draw(
            painter,
            &words.get(lang),
            vec2(0.0, y),
        );
    };
    if let chain @ 1.. = well.tally.hard_streak.saturating_sub(1) {
        painter.with(Layer::at(vec2(LEFT, 216.0)), |painter| {
            write(painter, BACK_TO_BACK.with(&[&chain]), 0.0, 17.0, palette::GOLD);
        });
    }
    let left = booth.afterglow(well.last_feat, NAMED_TICKS);
    let Some(feat) = well.last_feat.map(|lock| lock.feat).filter(|_| left > 0.0) else { return };
    let zoom = if booth.frame.reduced_motion { 1.0 } else { 1.0 + 2.5 * (left - 0.93).max(0.0) };
    let layer = Layer::at(vec2(LEFT, 310.0)).scaled(zoom).faded((left * 4.0).min(1.0));
    painter.with(layer, |painter| {
        let color = feat_color(feat);
        glow(painter, Vec2::ZERO, 76.0, color.alpha(0.35 * left));
        if feat.spin == Spin::Mini {
            write(painter, MINI.into(), -56.0, 13.0, color);
        }
        if feat.spin != Spin::None {
            write(painter, T_SPIN.into(), -30.0, 20.0, color);
        }
        if feat.lines > 0 {
            write(painter, CLEARS[feat.lines as usize - 1].into(), 0.0, 24.0, color);
        }
        if feat.combo > 0 {
            write(painter, COMBO.with(&[&feat.combo]), 34.0, 17.0, palette::GOLD);
        }
    });
}

fn draw_figures(booth: &Booth, painter: &mut dyn Painter) {
    let well = booth.well;
    let lines = LINES.of(well.tally.lines);
    let second = match booth.game.contest {
        Contest::Marathon => LEVEL.of(well.level),
        Contest::Sprint => TO_GO.of(SPRINT_LINES.saturating_sub(lines.value)),
        Contest::Ultra => super::SPINS.of(well.tally.spins),
        Contest::Versus => ATTACK.of(well.tally.attack),
    };
    for (stat, y) in [(super::pace(well), 560.0), (second, 636.0), (lines, 712.0)] {
        label(booth, painter, stat.figure.label, vec2(LEFT, y));
        let digits = Lettering::new(24.0, INFO.accent.lighter(0.3)).within(HOLD_PANE.w);
        digits.draw(painter, &stat.format(), vec2(LEFT, y + 30.0));
    }
}

/// A ruler under the well: the piece's columns are lit, and a needle follows every step of the wheel.
fn draw_shift_gauge(booth: &Booth, painter: &mut dyn Painter) {
    let (piece, color) = (booth.well.falling.piece, palette::SEATS[booth.side]);
    let (left, right) = piece.span();
    for column in 0..COLUMNS {
        let lit = (left..right).contains(&column);
        let mark = Rect::around(point(f64::from(column) + 0.5, -0.6), vec2(CELL - 6.0, 4.0));
        painter.fill(Shape::Rect(mark), color.alpha(if lit { 0.95 } else { 0.2 }));
    }
    let needle = point(piece.middle() + booth.well.shift_wheel.lean(), -0.78);
    painter.with(Layer::at(needle), |painter| {
        painter.fill(Shape::Path("M0 0L7 11H-7Z"), palette::WHITE);
    });
}

/// A little record that turns with the piece, and between quarters with the right wheel.
fn draw_turn_gauge(booth: &Booth, painter: &mut dyn Painter) {
    let (well, color) = (booth.well, palette::SEATS[booth.side]);
    let (at, piece) = (vec2(RIGHT, 700.0), well.falling.piece);
    label(booth, painter, INFO.axes[1].label, at - vec2(0.0, 66.0));
    painter.sprite(&art::record(color), at);
    let angle = (f64::from(piece.facing) + well.turn_wheel.lean()) * FRAC_PI_2;
    painter.with(Layer::at(at).turned(angle), |painter| {
        art::exhibit(painter, piece.kind, Some(piece.kind), Vec2::ZERO, 11.0);
        painter.stroke(Shape::Path("M0-26V-38"), 3.5, palette::WHITE);
    });
}

/// A cell for each row on its way: hollow while it is only announced, and solid once it is due.
fn draw_garbage(booth: &Booth, painter: &mut dyn Painter) {
    let garbage = &booth.well.garbage;
    for (y, row) in (0..VISIBLE_ROWS).zip(&garbage.rows) {
        let cell = Rect::around(point(-0.46, f64::from(y) + 0.5), vec2(10.0, CELL - 6.0));
        if row.warning > 0 {
            painter.stroke(Shape::Round(cell, 3.0), 2.0, palette::GOLD);
        } else {
            glow(
                painter,
                cell.centre(),
                34.0,
                palette::DANGER.alpha(0.4 + 0.4 * booth.frame.pulse),
            );
            painter.fill(Shape::Round(cell, 3.0), palette::DANGER.lighter(0.15));
        }
    }
    if garbage.count() > 0 {
        let warning = format!("+{}", garbage.count());
        Lettering::new(34.0, palette::DANGER).draw(painter, &warning, vec2(LEFT, 470.0));
    }
}

fn draw_progress(booth: &Booth, painter: &mut dyn Painter) {
    let track = rect(WELL.right() + 13.0, WELL.y, 4.0, WELL.h);
    let done = track.h * booth.game.contest.progress(booth.well);
    let bar = Rect { y: track.bottom() - done, h: done, ..track };
    painter.fill(Shape::Rect(track), INFO.accent.alpha(0.18));
    painter.fill(Shape::Rect(bar), palette::GOLD);
    glow(painter, bar.at(0.5, 0.0), 18.0, palette::GOLD);
}
