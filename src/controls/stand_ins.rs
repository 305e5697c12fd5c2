//! Screens and games ask for LOAD and eight pads. This is what serves on a controller that has less.

use super::profile::Profile;
use super::{Scheme, Switch};
use crate::engine::text::{Message, Text, text};

/// The pads that a short deck's headphone CUE and SYNC buttons stand in for.
pub const HEADPHONES_PAD: u8 = 5;
pub const SYNC_PAD: u8 = 8;

const LOAD: Text = text("LOAD", "LOAD");
pub const PAD: Text = text("PAD {0}", "パッド{0}");
const RIGHT_PAD: Text = text("RIGHT PAD {0}", "右パッド{0}");
const HEADPHONES: Text = text("PHONES", "ヘッドホン");
const SYNC: Text = text("SYNC", "SYNC");

/// A button on a controller, as a hint should name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckButton {
    Load,
    /// On either deck.
    Pad(u8),
    RightPad(u8),
    Headphones,
    Sync,
}

impl DeckButton {
    pub fn label(self) -> Message {
        match self {
            DeckButton::Load => LOAD.into(),
            DeckButton::Pad(number) => PAD.with(&[&number]),
            DeckButton::RightPad(number) => RIGHT_PAD.with(&[&number]),
            DeckButton::Headphones => HEADPHONES.into(),
            DeckButton::Sync => SYNC.into(),
        }
    }

    pub fn is_pad(self, side: usize, number: u8) -> bool {
        self == DeckButton::Pad(number) || side == 1 && self == DeckButton::RightPad(number)
    }
}

impl Profile {
    /// What goes back outside play. Menus use pads 1 to 4, so a short left deck keeps them if it can.
    pub fn back_button(&self) -> Option<DeckButton> {
        match self.decks().map(|deck| deck.pad_count()) {
            _ if self.decks().iter().any(|deck| !deck.load.is_empty()) => Some(DeckButton::Load),
            [0..=4, right @ 2..=8] => Some(DeckButton::RightPad(right)),
            [left @ 2..=8, _] => Some(DeckButton::Pad(left)),
            _ => None,
        }
    }

    /// What presses one of a game's eight pads, if anything does.
    pub fn pad_button(&self, number: u8, players: usize) -> Option<DeckButton> {
        let [left, right] = self.decks().map(|deck| deck.pad_count());
        match number {
            _ if number <= left => Some(DeckButton::Pad(number)),
            _ if players == 1 && number <= left + right => {
                Some(DeckButton::RightPad(number - left))
            }
            HEADPHONES_PAD if !self.left.headphones.is_empty() => Some(DeckButton::Headphones),
            SYNC_PAD if !self.left.sync.is_empty() => Some(DeckButton::Sync),
            _ => None,
        }
    }

    /// For a lone player, the right deck's pads count on from where a short left deck's end.
    pub fn stand_in(&self, side: usize, switch: Switch, scheme: &Scheme) -> Switch {
        let Switch::Pad(number) = switch else { return switch };
        let further = self.left.pad_count() + number;
        let counts_on = side == 1 && scheme.players == 1 && scheme.is_playing() && further <= 8;
        if counts_on { Switch::Pad(further) } else { switch }
    }
}
