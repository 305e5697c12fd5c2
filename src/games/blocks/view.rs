//! What a well looks like. Everything beside it is in `panels`.

use super::art::{self, centre, point};
use super::board::{Spin, Tile};
use super::layout::Layout;
use super::panels;
use super::piece::Piece;
use super::rules::Blocks;
use super::tuning::*;
use super::well::{Fate, Lock, Well};
use crate::engine::prelude::*;

/// How long each answer to a lock is seen, in ticks.
const RECOIL_TICKS: f64 = 12.0;
const GLINT_TICKS: f64 = 12.0;
const SWEEP_TICKS: f64 = 15.0;
const RISE_TICKS: f64 = 7.0;
/// How far the piece leans at a whole notch: enough to feel, too little to mistake its column.
const LEAN: f64 = 4.0;

pub fn draw(game: &Blocks, painter: &mut dyn Painter, frame: &Frame) {
    let layout = Layout::of_field(game, frame.field);
    for side in 0..game.wells.len() {
        let well = &game.shown(side, &frame.pending);
        // A well's clock stops with it, but its last moments play on.
        let now = f64::from(game.clock() + game.ending) + frame.alpha;
        let booth = Booth { game, well, side, layout, now, frame };
        let place = match layout.inset {
            Some(area) if booth.is_inset() => {
                let corner =
                    layout.origin(0) + area.at(0.0, 0.0) - WELL.at(0.0, 0.0) * (area.w / WELL.w);
                Layer::fitting(Rect { x: corner.x, y: corner.y, ..area }, WELL.w)
            }
            _ => Layer::at(layout.origin(side)),
        };
        painter.with(place, |painter| {
            painter.with(Layer::at(vec2(0.0, booth.recoil())), |painter| booth.draw_well(painter));
            if !booth.is_inset() {
                panels::draw(&booth, painter);
            }
        });
    }
    frame.effects.draw(painter);
}

/// One player's part of the picture.
pub struct Booth<'a> {
    pub game: &'a Blocks,
    pub well: &'a Well,
    pub side: usize,
    pub layout: Layout,
    /// In ticks, by the well's clock.
    now: f64,
    pub frame: &'a Frame<'a>,
}

impl Booth<'_> {
    /// 1 at the moment of a lock, falling to 0 over `ticks`.
    pub fn afterglow(&self, lock: Option<Lock>, ticks: f64) -> f64 {
        lock.map_or(0.0, |lock| (1.0 - (self.now - f64::from(lock.tick)) / ticks).max(0.0))
    }

    fn is_inset(&self) -> bool {
        self.side == 1 && self.layout.inset.is_some()
    }

    /// How far a hard drop has knocked the well down.
    fn recoil(&self) -> f64 {
        let slam =
            self.well.last_lock.filter(|lock| lock.dropped.is_some() && !self.frame.reduced_motion);
        let left = self.afterglow(slam, RECOIL_TICKS);
        left * left * slam.map_or(0.0, |lock| f64::from(4 + 2 * lock.feat.lines))
    }

    fn draw_well(&self, painter: &mut dyn Painter) {
        let well = self.well;
        let alarmed = well.in_danger() || well.fate == Some(Fate::ToppedOut);
        let tube = if alarmed { palette::DANGER } else { palette::SEATS[self.side] };
        painter.sprite(&art::well(tube), WELL.centre());
        self.draw_equaliser(painter, tube);
        self.draw_stack(painter);
        if let Some(lock) = well.last_lock {
            self.draw_glint(painter, lock);
        }
        if let Some(lock) = well.last_feat {
            painter.with(Layer::PLAIN.additive(), |painter| self.draw_sweep(painter, lock));
        }
        if well.fate.is_none() {
            self.draw_piece(painter);
        }
        if well.in_danger() {
            self.draw_entry_warning(painter);
        }
        if self.game.count_in > 0 && !self.is_inset() {
            self.draw_count(painter);
        }
    }

    /// Each column is a level meter behind the glass, which jumps higher as the run heats up.
    fn draw_equaliser(&self, painter: &mut dyn Painter, color: Color) {
        let time = if self.frame.reduced_motion { 0.0 } else { self.frame.time };
        let reach = (8.0 + 10.0 * super::heat(self.well)) * (0.8 + 0.2 * self.frame.pulse);
        for column in 0..COLUMNS {
            let x = f64::from(column);
            let wave = sin(x * 2.4 + time * 2.3) * sin(x * 0.9 - time * 1.4);
            let top = point(x, (reach * (0.65 + 0.35 * wave)).round());
            let bar = rect(top.x + 3.0, top.y + 3.0, CELL - 6.0, WELL.bottom() - top.y - 3.0);
            painter.fill(Shape::Rect(bar), color.alpha(0.045));
            painter.fill(Shape::Rect(Rect { h: 3.0, ..bar }), color.alpha(0.12));
        }
    }

    fn draw_stack(&self, painter: &mut dyn Painter) {
        let Well { board, last_lock, fate, clock, .. } = self.well;
        // Garbage pushes the stack up, and a top-out turns it to rubble from the floor.
        let risen = last_lock.filter(|_| !self.frame.reduced_motion).map_or(0, |lock| lock.risen);
        let below = f64::from(risen) * CELL * self.afterglow(*last_lock, RISE_TICKS);
        let dead = *fate == Some(Fate::ToppedOut);
        let dead_rows = if dead { self.now - f64::from(*clock) } else { 0.0 };
        for y in 0..board.height() as i32 {
            for x in (0..COLUMNS).filter(|&x| board.filled(x, y)) {
                let at = centre((x, y)) + vec2(0.0, below);
                let tile = board.tile(x, y).filter(|_| f64::from(y) >= dead_rows);
                if at.y < WELL.bottom() {
                    painter.sprite(&self.block(tile, y), at);
                }
            }
        }
    }

    /// The garbage of a dig lies in strata, which tell how deep the player has got.
    fn block(&self, tile: Tile, row: i32) -> Sprite {
        match &self.well.dig {
            Some(dig) if tile.is_none() && row < dig.showing as i32 => {
                art::stratum(dig.buried + row as u32)
            }
            _ => art::block(tile, CELL, self.look()),
        }
    }

    /// A bot has won no medals.
    pub fn look(&self) -> usize {
        if self.game.is_rival(self.side) { 0 } else { self.frame.look }
    }

    /// The streak of a hard drop, and the flash of the piece as it sets.
    fn draw_glint(&self, painter: &mut dyn Painter, lock: Lock) {
        let left = self.afterglow(Some(lock), GLINT_TICKS);
        if left == 0.0 || self.frame.reduced_motion {
            return;
        }
        let length = f64::from(lock.dropped.unwrap_or(0)) * CELL * left;
        let color = art::color(Some(lock.piece.kind));
        beam(painter, lock.piece, length, color.alpha(0.55 * left));
        if lock.cleared == 0 && lock.risen == 0 {
            whiten(painter, lock.piece, 0.7 * left);
        }
    }

    /// Rows clear at once, so that play never waits. A bar of light closes where each one was.
    fn draw_sweep(&self, painter: &mut dyn Painter, lock: Lock) {
        let left = self.afterglow(Some(lock), SWEEP_TICKS);
        let (color, strength) =
            (panels::feat_color(lock.feat), if self.frame.reduced_motion { 0.3 } else { 0.9 });
        for row in cleared_rows(lock).filter(|_| left > 0.0) {
            let size = vec2(WELL.w + 50.0 * (1.0 - left), CELL * left * left);
            let bar = Rect::around(row, size);
            painter.fill(Shape::Rect(bar), color.lighter(0.6 * left).alpha(strength * left.sqrt()));
        }
    }

    fn draw_piece(&self, painter: &mut dyn Painter) {
        let Well { board, falling, shift_wheel, .. } = self.well;
        let (piece, landed) = (falling.piece, board.dropped(falling.piece));
        let color = art::color(Some(piece.kind));
        beam(painter, landed, f64::from(piece.y - landed.y) * CELL, color.alpha(0.2));
        art::stamp(painter, &art::ghost(piece.kind), landed);
        painter.with(Layer::at(vec2(shift_wheel.lean() * LEAN, 0.0)), |painter| {
            let spun = falling.spin != Spin::None;
            let light = if spun { color.lighter(0.4) } else { color.alpha(0.5) };
            glow(painter, art::centre_of(piece), CELL * 2.8, light);
            art::stamp(painter, &art::block(Some(piece.kind), CELL, self.look()), piece);
            // It pales as the lock delay runs out.
            whiten(painter, piece, 0.55 * f64::from(falling.rested) / f64::from(LOCK_TICKS));
        });
    }

    /// Crosses on the cells that the next piece needs.
    fn draw_entry_warning(&self, painter: &mut dyn Painter) {
        for cell in Piece::entering(self.well.queue.previews()[0]).cells() {
            painter.with(Layer::at(centre(cell)), |painter| {
                let color = palette::DANGER.alpha(0.6 + 0.4 * self.frame.pulse);
                painter.stroke(Shape::Path("M-7-7L7 7M7-7L-7 7"), 3.5, color);
            });
        }
    }

    fn draw_count(&self, painter: &mut dyn Painter) {
        let beats = self.game.count_in.div_ceil(COUNT_TICKS);
        let left =
            f64::from(self.game.count_in - (beats - 1) * COUNT_TICKS) / f64::from(COUNT_TICKS);
        let zoom = if self.frame.reduced_motion { 1.0 } else { 0.85 + 0.3 * left * left };
        // The bar's first beat has no number, so there is none behind the ready screen.
        if beats <= 3 {
            painter.with(Layer::at(WELL.at(0.5, 0.4)).scaled(zoom), |painter| {
                let digit = Lettering::new(110.0, palette::SEATS[self.side].alpha(left.sqrt()));
                digit.draw(painter, &beats.to_string(), Vec2::ZERO);
            });
        }
    }
}

/// The middle of each row that a lock cleared.
pub fn cleared_rows(lock: Lock) -> impl Iterator<Item = Vec2> {
    let rows = (0..ROWS as i32).filter(move |y| lock.cleared >> y & 1 == 1);
    rows.map(|y| vec2(WELL.centre().x, centre((0, y)).y))
}

/// Light that stands on a piece and fades out `length` above it.
fn beam(painter: &mut dyn Painter, piece: Piece, length: f64, color: Color) {
    let (cells, foot) = (piece.cells(), art::centre_of(piece));
    let stops = [(0.0, color), (1.0, color.alpha(0.0))];
    let light = Paint::Linear { from: foot, to: foot - vec2(0.0, length + 1.0), stops: &stops };
    for (x, y) in cells.into_iter().filter(|&(x, y)| !cells.contains(&(x, y + 1))) {
        let top = point(f64::from(x), f64::from(y + 1));
        painter.fill(Shape::Rect(rect(top.x, top.y - length, CELL, length)), light);
    }
}

fn whiten(painter: &mut dyn Painter, piece: Piece, strength: f64) {
    for cell in piece.cells() {
        let face = Rect::around(centre(cell), vec2(CELL, CELL)).grown(-1.0);
        painter.fill(Shape::Rect(face), palette::WHITE.alpha(strength));
    }
}
