//! Where everything goes, in CSS pixels, for any size of canvas.

use crate::engine::geometry::{Rect, Vec2, rect, vec2};

/// The least size of anything that a finger presses.
pub const TOUCH_TARGET: f64 = 44.0;
/// The field gives up at most this share of its size to make room for panels beside it.
const MOST_SHRINK: f64 = 0.84;

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub canvas: Rect,
    pub field: Rect,
    /// A score card for each side.
    pub cards: [Rect; 2],
    pub stage: Rect,
    pub title: Option<Rect>,
    pub decks: [Option<Deck>; 2],
    /// Empty room for a thumb to drag in.
    pub thumb: Option<Rect>,
}

/// The picture of one deck.
#[derive(Clone, Copy, Debug)]
pub struct Deck {
    /// A square, unless there is no room for it.
    pub platter: Option<Rect>,
    pub cue: Rect,
    pub play: Rect,
    pads: Rect,
}

impl Layout {
    pub fn new(size: Vec2, field: Vec2, players: usize) -> Layout {
        let canvas = Rect::sized(size);
        let margin = (size.x.min(size.y) * 0.02).round();
        let room = canvas.grown(-margin);
        let panel_width = (room.h * 0.27).max(110.0);
        let beside = fitted(
            field,
            Rect::around(room.centre(), vec2(room.w - 2.0 * (panel_width + margin), room.h)),
        );
        if beside.h >= room.h * MOST_SHRINK {
            Layout::with_panels(canvas, room, beside, margin)
        } else {
            Layout::stacked(canvas, room, field, players, margin)
        }
    }

    /// A deck on each side of the field, as on each side of a mixer.
    fn with_panels(canvas: Rect, room: Rect, field: Rect, margin: f64) -> Layout {
        let spare = field.x - room.x - margin;
        let width = spare.min((room.h * 0.42).max(196.0));
        let inset = (spare - width) / 2.0;
        let columns = [room.x + inset, room.right() - inset - width];
        let (head, card) = ((width * 0.2).min(room.h * 0.1), (width * 0.36).min(room.h * 0.17));
        let below = room.y + head + card + 2.0 * margin;
        let deck = |x: f64| Deck::upright(rect(x, below, width, room.bottom() - below));
        let heads = columns.map(|x| rect(x, room.y, width, head));
        Layout {
            canvas,
            field,
            cards: columns.map(|x| rect(x, room.y + head + margin, width, card)),
            stage: heads[1],
            title: Some(heads[0]),
            decks: columns.map(deck),
            thumb: None,
        }
    }

    /// The scores above the field, and the deck below it if there is room.
    fn stacked(canvas: Rect, room: Rect, field: Vec2, players: usize, margin: f64) -> Layout {
        let strip = (room.w * 0.14).min(room.h * 0.09).max(32.0).round();
        let top = room.y + strip + margin;
        let rest = rect(room.x, top, room.w, room.bottom() - top);
        let mut field = fitted(field, rest);
        let height =
            (rest.h - field.h - margin).min(room.w * if players == 1 { 0.44 } else { 0.72 });
        let bottom = rect(room.x, room.bottom() - height, room.w, height);
        let half = Rect { w: (room.w - margin) / 2.0, ..bottom };
        let decks = match players {
            1 => [Deck::flat(bottom), None],
            _ => [Deck::upright(half), Deck::upright(Rect { x: room.right() - half.w, ..half })],
        };
        let mut thumb = None;
        if decks[0].is_some() {
            field.y = top;
            let gap = rect(room.x, field.bottom(), room.w, bottom.y - field.bottom());
            thumb = Some(gap).filter(|gap| gap.h >= TOUCH_TARGET);
        }
        let bar = Rect::around(
            vec2(room.centre().x, room.y + strip / 2.0),
            vec2(room.w.min(strip * 15.0), strip),
        );
        let part =
            |from: f64, share: f64| Rect { x: bar.x + bar.w * from, w: bar.w * share, ..bar };
        let cards = [part(0.0, 0.37), part(0.63, 0.37)];
        Layout { canvas, field, cards, stage: part(0.38, 0.24), title: None, decks, thumb }
    }

    /// The field, and any room for a thumb below it.
    pub fn above_the_deck(&self) -> Rect {
        Rect { h: self.field.h + self.thumb.map_or(0.0, |thumb| thumb.h), ..self.field }
    }

    /// The CUE button that stands in for a deck where none fits.
    pub fn lone_cue(&self) -> Option<Rect> {
        let corner = self.canvas.at(0.0, 1.0) + vec2(18.0, -18.0);
        self.decks[0].is_none().then(|| Rect::around(corner, vec2(30.0, 30.0)))
    }
}

impl Deck {
    /// The platter above the buttons.
    fn upright(area: Rect) -> Option<Deck> {
        let row = area.w / 4.0;
        if area.w < 100.0 || area.h < 3.0 * row {
            return None;
        }
        let diameter = area.w.min(area.h - 2.85 * row);
        let height = if diameter > 1.2 * row { diameter + 2.85 * row } else { 3.0 * row };
        let bottom = area.y + (area.h + height) / 2.0;
        let platter = Rect::around(
            vec2(area.centre().x, bottom - height + diameter / 2.0),
            vec2(diameter, diameter),
        );
        let buttons = rect(area.x, bottom - 3.0 * row, area.w, 3.0 * row);
        Some(Deck::with_buttons(buttons, (diameter > 1.2 * row).then_some(platter)))
    }

    /// The platter beside the buttons.
    fn flat(area: Rect) -> Option<Deck> {
        let row = (area.h / 3.0).min(area.w / 7.2);
        let whole = Rect::around(area.centre(), vec2(7.2 * row, 3.0 * row));
        let buttons = Rect { x: whole.right() - 4.0 * row, w: 4.0 * row, ..whole };
        (row >= 26.0).then(|| Deck::with_buttons(buttons, Some(Rect { w: whole.h, ..whole })))
    }

    /// `area` is four pads wide and three high: CUE and PLAY, then two rows of pads.
    fn with_buttons(area: Rect, platter: Option<Rect>) -> Deck {
        let row = area.h / 3.0;
        let round = |across: f64| {
            Rect::around(vec2(area.x + row * across, area.y + row / 2.0), vec2(row, row) * 0.9)
        };
        Deck {
            platter,
            cue: round(0.5),
            play: round(3.5),
            pads: rect(area.x, area.y + row, area.w, 2.0 * row),
        }
    }

    /// All but the platter.
    pub fn buttons(&self) -> Rect {
        Rect { y: self.pads.y - self.pads.h / 2.0, h: self.pads.h * 1.5, ..self.pads }
    }

    /// Numbered from 1 to 8.
    pub fn pad(&self, number: u8) -> Rect {
        let (column, row) = (f64::from((number - 1) % 4), f64::from((number - 1) / 4));
        let side = self.pads.w / 4.0;
        rect(self.pads.x + column * side, self.pads.y + row * side, side, side)
    }
}

/// The largest rectangle of this shape that fits in the middle of `room`, on whole pixels.
pub fn fitted(shape: Vec2, room: Rect) -> Rect {
    let width = room.w.min(room.h * shape.x / shape.y).floor().max(1.0);
    let area = Rect::around(room.centre(), shape * (width / shape.x));
    Rect { x: area.x.round(), y: area.y.round(), ..area }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_overlaps_the_field_or_leaves_the_canvas() {
        let sizes =
            [(264, 240), (320, 192), (390, 792), (788, 390), (768, 972), (1280, 668), (3840, 2108)];
        for size in sizes.map(|(w, h)| vec2(f64::from(w), f64::from(h))) {
            for (width, players) in [(620.0, 1), (800.0, 1), (800.0, 2), (1200.0, 2), (1400.0, 2)] {
                let layout = Layout::new(size, vec2(width, 800.0), players);
                let decks = layout.decks.iter().flatten();
                let parts = decks.flat_map(|deck| [deck.platter, Some(deck.cue), Some(deck.pads)]);
                for part in parts.flatten().chain(layout.cards).chain([layout.stage]) {
                    assert!(!part.grown(-0.5).overlaps(layout.field), "{size:?} {width}");
                    let canvas = layout.canvas.grown(0.5);
                    assert!(
                        canvas.contains(part.at(0.0, 0.0)) && canvas.contains(part.at(1.0, 1.0))
                    );
                }
            }
        }
    }

    #[test]
    fn a_phone_gets_pads_that_a_finger_can_press() {
        for (size, players) in
            [(vec2(390.0, 792.0), 1), (vec2(390.0, 792.0), 2), (vec2(788.0, 390.0), 1)]
        {
            let deck = Layout::new(size, vec2(800.0, 800.0), players).decks[0].unwrap();
            assert!(deck.pad(1).w >= TOUCH_TARGET, "{size:?}");
        }
    }
}
