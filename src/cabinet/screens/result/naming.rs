//! Signing a run without a text field: pick a recent name, spell initials with the wheel, or type.

use crate::cabinet::screens::wrap;
use crate::engine::name::LONGEST_NAME;

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
pub const INITIALS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Naming {
    /// The run has the name that it shows.
    #[default]
    Settled,
    Recent(String),
    /// The offer to spell.
    New,
    /// The letters so far, and the one under the wheel. A space there ends the name.
    Spelling {
        done: String,
        next: char,
    },
}

impl Naming {
    pub fn spelling() -> Naming {
        Naming::Spelling { done: String::new(), next: 'A' }
    }

    /// The name so far, with a line for each initial to come.
    pub fn spelt(&self) -> Option<String> {
        match self {
            Naming::Settled | Naming::New => None,
            Naming::Recent(name) => Some(name.clone()),
            Naming::Spelling { done, next } => {
                Some(format!("{:_<INITIALS$}", format!("{done}{next}").replace(' ', "_")))
            }
        }
    }

    /// The letters on each side of the one under the wheel.
    pub fn neighbours(&self) -> String {
        let Naming::Spelling { next, .. } = self else { return String::new() };
        let shown = (-3..=3).map(|by| match (by, letter_after(*next, by)) {
            (0, letter) => format!("[{letter}]"),
            (_, letter) => letter.to_string(),
        });
        shown.collect::<Vec<_>>().join(" ")
    }

    /// `others` are the recent names, less the one that the run has.
    pub fn browse(&mut self, items: i32, others: &[&String]) {
        let position = match self {
            Naming::Spelling { next, .. } => {
                *next = letter_after(*next, items);
                return;
            }
            Naming::Settled => 0,
            Naming::Recent(name) => 1 + others.iter().position(|other| *other == name).unwrap_or(0),
            Naming::New => 1 + others.len(),
        };
        *self = match wrap(position, items, others.len() + 2) {
            0 => Naming::Settled,
            next => {
                others.get(next - 1).map_or(Naming::New, |name| Naming::Recent((*name).clone()))
            }
        };
    }

    /// Takes what is showing. Returns the name, once it is whole.
    pub fn confirm(&mut self) -> Option<String> {
        match std::mem::take(self) {
            Naming::Settled => return None,
            Naming::Recent(name) => return Some(name),
            Naming::New => *self = Naming::spelling(),
            Naming::Spelling { mut done, next } => {
                done.push(next);
                if next == ' ' || done.chars().count() >= INITIALS {
                    return Some(done);
                }
                *self = Naming::Spelling { done, next: 'A' };
            }
        }
        None
    }

    pub fn takes_letters(&self) -> bool {
        matches!(self, Naming::New | Naming::Spelling { .. })
    }

    pub fn type_letter(&mut self, letter: char) {
        let mut done = match std::mem::take(self) {
            Naming::Spelling { done, .. } => done,
            _ => String::new(),
        };
        if done.chars().count() < LONGEST_NAME {
            done.extend(letter.to_uppercase());
        }
        *self = Naming::Spelling { done, next: ' ' };
    }

    /// A letter that was typed goes. One that was taken with the wheel comes back under it.
    pub fn erase(&mut self) {
        if let Naming::Spelling { done, next } = self {
            match done.pop() {
                Some(_) if *next == ' ' => {}
                Some(last) => *next = last,
                None => *self = Naming::New,
            }
        }
    }
}

fn letter_after(letter: char, by: i32) -> char {
    let index = LETTERS.iter().position(|known| char::from(*known) == letter);
    LETTERS[wrap(index.unwrap_or(0), by, LETTERS.len())].into()
}
