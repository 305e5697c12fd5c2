//! Choosing between one player and two, before a run or a party's turn.

use crate::cabinet::view::layout::columns;
use crate::cabinet::view::widgets::{Chip, Look, Sheet};
use crate::cabinet::view::{View, hints};
use crate::cabinet::words;
use crate::controls::{Device, Signal, Switch};
use crate::engine::prelude::*;

/// The decks on which a pad has been pressed.
#[derive(Default)]
pub struct Seats([bool; SEATS]);

impl Seats {
    /// The number of players that a signal asks for, if it is not what there are.
    pub fn input(&mut self, signal: Signal, players: usize) -> Option<usize> {
        let wanted = match signal {
            Signal::Vertical(_) => 3 - players,
            Signal::Press { switch: Switch::Cue, .. } => 1,
            Signal::Press { side, switch: Switch::Pad(_) } => {
                self.0[side] = true;
                Some(SEATS).filter(|_| self.0 == [true; SEATS])?
            }
            _ => return None,
        };
        *self = Seats::default();
        (wanted != players).then_some(wanted)
    }
}

pub fn draw_players(view: &mut View, painter: &mut dyn Painter, sheet: Sheet, row: Rect) {
    for (index, (label, area)) in
        words::PLAYERS.into_iter().zip(columns(row, SEATS, 4.0)).enumerate()
    {
        let is_chosen = view.session.players() == index + 1;
        let control = match (view.context.devices.current, index) {
            _ if is_chosen => None,
            (Device::Deck, 0) => Some(view.context.say(words::CUE)),
            (Device::Deck, _) => Some(view.context.say(words::PAD_ON_EACH_DECK)),
            _ => hints::menu_control(view.context, Signal::Vertical(1)),
        };
        let look = if is_chosen { Look::Chosen } else { Look::Plain };
        Chip { area, label: view.say(label), control, color: palette::SEATS[index], look }
            .draw(painter);
        if !is_chosen {
            view.hotspot(sheet, area, Signal::Vertical(1));
        }
    }
}
