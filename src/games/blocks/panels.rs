//! What stands around a well: the held piece, the queue, figures, gauges and the name of a feat.

use super::art::{self, point};
use super::board::Spin;
use super::layout::Layout;
use super::piece::Kind;
use super::rules::Contest;
use super::scoring::Feat;
use super::tuning::*;
use super::view::Booth;
use super::well::Lock;
use super::{ATTACK, INFO, LEVEL, LINES, SPINS, TO_GO, pace};
use crate::engine::prelude::*;
use std::f64::consts::FRAC_PI_2;

/// In CSS pixels: lettering this high is as large as the smallest font that may be used.
const LEAST_HEIGHT: f64 = 8.6;
const LABEL_HEIGHT: f64 = 13.0;
/// How long a feat is named, and how long the queue takes to move up.
const NAMED_TICKS: f64 = 130.0;
const ADVANCE_TICKS: f64 = 7.0;

const HOLD: Text = text("HOLD", "HOLD");
const NEXT: Text = text("NEXT", "NEXT");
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
        let (area, color) = (booth.layout.name(), palette::SEATS[booth.side]);
        write(booth, painter, booth.frame.names[booth.side], area.centre(), area.w, 20.0, color);
    }
    draw_hold(booth, painter);
    draw_queue(booth, painter);
    draw_feat(booth, painter);
    draw_figures(booth, painter);
    draw_shift_gauge(booth, painter);
    if booth.layout.roomy {
        draw_turn_gauge(booth, painter);
    }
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

/// The height at which a line can be read and fits `width`, as near to `height` as may be.
fn fitted(booth: &Booth, line: &str, width: f64, height: f64) -> Option<f64> {
    let heights_wide = |letter: char| if letter.is_ascii() { 1.12 } else { 1.3 };
    let tallest = width / line.chars().map(heights_wide).sum::<f64>();
    let least = LEAST_HEIGHT * booth.frame.pixel;
    (least <= tallest).then(|| height.clamp(least, tallest))
}

/// Writes a line, unless it would be too small to read.
fn write(
    booth: &Booth,
    painter: &mut dyn Painter,
    line: &str,
    at: Vec2,
    width: f64,
    height: f64,
    color: Color,
) {
    if let Some(height) = fitted(booth, line, width, height) {
        Lettering::new(height, color).draw(painter, line, at);
    }
}

fn label(booth: &Booth, painter: &mut dyn Painter, words: Text, at: Vec2, width: f64) {
    let line = words.get(booth.frame.lang);
    if let Some(height) = fitted(booth, line, width - 6.0, LABEL_HEIGHT) {
        Lettering::new(height, palette::MUTED).plain().draw(painter, line, at);
    }
}

/// Whether there is room beside the well for words that can be read.
fn has_margin(booth: &Booth) -> bool {
    booth.layout.roomy && LEAST_HEIGHT * booth.frame.pixel <= LABEL_HEIGHT
}

/// Returns where the pane's first piece goes. A pane that lies on its side has no title.
fn draw_pane(booth: &Booth, painter: &mut dyn Painter, area: Rect, title: Text) -> Vec2 {
    painter.sprite(&art::pane(area.size()), area.centre());
    if area.w > area.h {
        return area.at(0.0, 0.5) + vec2(48.0, 0.0);
    }
    label(booth, painter, title, area.at(0.5, 0.0) + vec2(0.0, 20.0), area.w);
    area.at(0.5, 0.0) + vec2(0.0, 70.0)
}

fn draw_hold(booth: &Booth, painter: &mut dyn Painter) {
    let at = draw_pane(booth, painter, booth.layout.hold, HOLD);
    if let Some(kind) = booth.well.hold {
        let tile = booth.well.may_hold.then_some(kind);
        art::exhibit(painter, kind, &art::block(tile, 22.0, booth.look()), at);
    }
}

fn draw_queue(booth: &Booth, painter: &mut dyn Painter) {
    let Layout { next, queue_step, previews, .. } = booth.layout;
    let first = draw_pane(booth, painter, next, NEXT);
    let dealt = booth.well.last_lock.filter(|_| !booth.frame.reduced_motion);
    let behind = booth.afterglow(dealt, ADVANCE_TICKS);
    for (place, &kind) in booth.well.queue.previews()[..previews].iter().enumerate() {
        let block = art::block(Some(kind), if place == 0 { 22.0 } else { 19.0 }, booth.look());
        let at = first + queue_step * (place as f64 + 0.3 * behind * behind);
        art::exhibit(painter, kind, &block, at);
    }
}

/// Names the last feat under the held piece, where it hides nothing, and keeps a back-to-back chain
/// up for as long as it is alive. Without a margin, only a hard clear is named, high in the well.
fn draw_feat(booth: &Booth, painter: &mut dyn Painter) {
    let (well, hold, margin) = (booth.well, booth.layout.hold, has_margin(booth));
    let (place, width, spread) = if margin {
        (vec2(hold.centre().x, 310.0), hold.w, 1.0)
    } else {
        (WELL.at(0.5, 0.2), WELL.w, (0.6 * booth.frame.pixel).max(1.0))
    };
    let say = |painter: &mut dyn Painter, words: Message, at: Vec2, height: f64, color: Color| {
        write(booth, painter, &words.get(booth.frame.lang), at * spread, width, height, color);
    };
    let chain = well.tally.hard_streak.saturating_sub(1);
    if chain > 0 && margin {
        say(painter, BACK_TO_BACK.with(&[&chain]), vec2(place.x, 216.0), 17.0, palette::GOLD);
    }
    let left = booth.afterglow(well.last_feat, NAMED_TICKS);
    let Some(Lock { feat, .. }) = well.last_feat else { return };
    if left == 0.0 || !(margin || feat.is_hard()) {
        return;
    }
    let zoom = if booth.frame.reduced_motion { 1.0 } else { 1.0 + 2.5 * (left - 0.93).max(0.0) };
    painter.with(Layer::at(place).scaled(zoom).faded((left * 4.0).min(1.0)), |painter| {
        let color = feat_color(feat);
        glow(painter, Vec2::ZERO, 76.0, color.alpha(0.35 * left));
        if feat.spin == Spin::Mini {
            say(painter, MINI.into(), vec2(0.0, -56.0), 13.0, color);
        }
        if feat.spin != Spin::None {
            say(painter, T_SPIN.into(), vec2(0.0, -30.0), 20.0, color);
        }
        if feat.lines > 0 {
            say(painter, CLEARS[feat.lines as usize - 1].into(), Vec2::ZERO, 24.0, color);
        }
        if feat.combo > 0 {
            say(painter, COMBO.with(&[&feat.combo]), vec2(0.0, 34.0), 17.0, palette::GOLD);
        }
    });
}

fn draw_figures(booth: &Booth, painter: &mut dyn Painter) {
    let (well, area) = (booth.well, booth.layout.figure);
    let lines = LINES.of(well.tally.lines);
    let stats = match booth.game.contest {
        Contest::Marathon => [lines, LEVEL.of(well.level), pace(well)],
        Contest::Sprint | Contest::Dig => [TO_GO.of(well.rows_to_go()), lines, pace(well)],
        Contest::Ultra => [lines, SPINS.of(well.tally.spins), pace(well)],
        Contest::Versus => [ATTACK.of(well.tally.attack), lines, pace(well)],
    };
    for (place, stat) in stats.iter().take(if has_margin(booth) { 3 } else { 1 }).enumerate() {
        let area = Rect { y: area.y - area.h * place as f64, ..area };
        if 0.3 * area.h >= LEAST_HEIGHT * booth.frame.pixel {
            label(booth, painter, stat.figure.label, area.at(0.5, 0.22), area.w + 14.0);
        }
        let color = INFO.accent.lighter(0.3);
        write(booth, painter, &stat.format(), area.at(0.5, 0.64), area.w, 24.0, color);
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
    let (at, piece) = (vec2(booth.layout.next.centre().x, 700.0), well.falling.piece);
    label(booth, painter, INFO.axes[1].label, at - vec2(0.0, 66.0), booth.layout.next.w);
    painter.sprite(&art::record(color), at);
    let angle = (f64::from(piece.facing) + well.turn_wheel.lean()) * FRAC_PI_2;
    painter.with(Layer::at(at).turned(angle), |painter| {
        art::exhibit(painter, piece.kind, &art::block(Some(piece.kind), 11.0, 0), Vec2::ZERO);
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
    if garbage.count() > 0 && has_margin(booth) {
        let warning = format!("+{}", garbage.count());
        Lettering::new(34.0, palette::DANGER).draw(
            painter,
            &warning,
            vec2(booth.layout.hold.centre().x, 470.0),
        );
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
