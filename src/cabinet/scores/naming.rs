//! Signing a run with the wheel, on the result screen: pick a recent name, or spell three initials.

use crate::cabinet::menus::wrap;
use crate::cabinet::{CONFIRM, Cabinet, Status, TICK};

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
pub const INITIALS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Naming {
    /// The run has the seat's name.
    #[default]
    Settled,
    /// An index into the recent names.
    Recent(usize),
    /// The offer to spell.
    New,
    /// Indices into [`LETTERS`]; the last is under the wheel.
    Spelling(Vec<usize>),
}

pub fn spelt(letters: &[usize]) -> String {
    letters.iter().map(|&letter| char::from(LETTERS[letter])).collect()
}

impl Cabinet {
    pub(in crate::cabinet) fn browse_names(&mut self, seat: usize, items: i32) {
        let Some(placed) = &mut self.scores.results[seat] else { return };
        let recent = &self.settings.recent_names;
        // The seat's own name is the latest, and is already on offer.
        let others: Vec<usize> =
            (0..recent.len()).filter(|&index| recent[index] != self.settings.name(seat)).collect();
        self.sounds.push((&TICK, 0));
        let position = match &mut placed.naming {
            Naming::Spelling(letters) => {
                letters
                    .last_mut()
                    .into_iter()
                    .for_each(|letter| *letter = wrap(*letter, items, LETTERS.len()));
                return;
            }
            Naming::Settled => 0,
            Naming::Recent(index) => {
                1 + others.iter().position(|other| other == index).unwrap_or(0)
            }
            Naming::New => 1 + others.len(),
        };
        placed.naming = match wrap(position, items, others.len() + 2) {
            0 => Naming::Settled,
            next => others.get(next - 1).map_or(Naming::New, |index| Naming::Recent(*index)),
        };
    }

    /// Whether the seat that this side signs for is part of the way through its initials.
    pub(in crate::cabinet) fn is_spelling(&self, side: usize) -> bool {
        let placed = &self.scores.results[self.signer(side)];
        self.status == Status::Over
            && placed.as_ref().is_some_and(|placed| matches!(placed.naming, Naming::Spelling(_)))
    }

    /// Returns false if there was nothing to confirm.
    pub(in crate::cabinet) fn confirm_name(&mut self, seat: usize) -> bool {
        let Some(placed) = &mut self.scores.results[seat] else { return false };
        match &mut placed.naming {
            Naming::Settled => return false,
            Naming::New => placed.naming = Naming::Spelling(vec![0]),
            Naming::Spelling(letters) if letters.len() < INITIALS => letters.push(0),
            Naming::Spelling(letters) => {
                let name = spelt(letters);
                self.name_seat(seat, &name);
            }
            Naming::Recent(index) => {
                let name = self.settings.recent_names.get(*index).cloned().unwrap_or_default();
                self.name_seat(seat, &name);
            }
        }
        self.sounds.push((&CONFIRM, 0));
        true
    }
}
