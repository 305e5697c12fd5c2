//! A run: a song, its chart, and a deck for each player.

use super::chart::chart;
use super::deck::{Deck, Judgement, Turn};
use super::house::{HOUSE, HOUSE_TRACK};
use super::note::Note;
use super::sound_check::{self, SoundCheck};
use super::tuning::*;
use crate::engine::audio::Performance;
use crate::engine::audio::song::Song;
use crate::engine::prelude::*;
use serde::Serialize;
use std::cmp::Ordering;
use std::rc::Rc;

pub const HIT: Button = Button::Primary;
pub const CUT: Button = Button::Second;
/// A sound check that has not been passed by this time is dropped.
pub const CHECK_ENDS: f64 = HOUSE_LEAD_IN - 0.3;

#[derive(Clone, Serialize)]
pub struct Scratch {
    tick: u32,
    mode: usize,
    /// An index into [`HOUSE`], which is heard unless the song is the player's own.
    pub house: usize,
    pub decks: Vec<Deck>,
    // These follow from the setup, and never change.
    #[serde(skip)]
    pub song: Rc<Song>,
    #[serde(skip)]
    pub notes: Rc<[Note]>,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Judged {
        seat: usize,
        judgement: Judgement,
        combo: u32,
    },
    /// A press at nothing.
    Strayed {
        seat: usize,
    },
    Calibrated {
        seat: usize,
        milliseconds: u32,
    },
    /// Everyone has played the last note.
    Through,
}

impl Scratch {
    pub fn start(setup: &Setup) -> Scratch {
        let house = setup.settings.get(&HOUSE_TRACK) as usize;
        let (song, lead_in) = match &setup.song {
            Some(song) => (song.clone(), LEAD_IN),
            None => (Song::of(HOUSE[house]), HOUSE_LEAD_IN),
        };
        let notes = chart(&song, LEVELS[setup.mode], lead_in);
        let deck = |seat| {
            let delay = f64::from(setup.settings.of_player(&sound_check::DELAY, seat)) / 1000.0;
            let is_wanted = setup.settings.of_player(&sound_check::WANTED, seat) == 1;
            let check = (is_wanted && setup.song.is_none()).then(SoundCheck::default);
            Deck::new(seat, notes.len(), delay, check)
        };
        let decks = (0..setup.players).map(deck).collect();
        Scratch { tick: 0, mode: setup.mode, house, decks, song: song.into(), notes: notes.into() }
    }

    pub fn level(&self) -> &'static Level {
        LEVELS[self.mode]
    }

    /// In seconds of the track, at the end of the last tick.
    pub fn time(&self) -> f64 {
        f64::from(self.tick) * TICK
    }

    /// Two players both play to the end.
    pub fn can_be_failed(&self) -> bool {
        self.decks.len() == 1 && self.level().miss_cost > 0.0
    }

    pub fn play(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        let was_through = self.decks.iter().all(Deck::is_through);
        self.tick += 1;
        let (time, level) = (self.time(), self.level());
        for (seat, command) in commands.iter().enumerate().take(self.decks.len()) {
            self.check_sound(seat, command, events);
            let deck = &mut self.decks[seat];
            deck.play(
                command,
                &mut Turn { notes: &self.notes, level, now: time - deck.delay, events },
            );
        }
        if !was_through && self.decks.iter().all(Deck::is_through) {
            events.push(Event::Through);
        }
    }

    pub fn result(&self) -> Option<Outcome> {
        if self.can_be_failed() && self.decks[0].crowd == 0.0 {
            return Some(Outcome::Lost);
        }
        let end = self.notes.last().map_or(0.0, |last| last.until + OUTRO).max(self.song.seconds);
        (self.time() >= end).then(|| match &self.decks[..] {
            [left, right] => match left.tally.score().cmp(&right.tally.score()) {
                Ordering::Greater => Outcome::Winner(0),
                Ordering::Less => Outcome::Winner(1),
                Ordering::Equal => Outcome::Draw,
            },
            _ => Outcome::Finished,
        })
    }

    /// Either player can scratch and cut the one record, and it is as open as the better keeps it.
    pub fn sound(&self) -> Performance {
        Performance {
            scratch: self.decks.iter().find_map(|deck| deck.hand.scratch()),
            is_cut: self.decks.iter().any(|deck| self.time() - deck.delay < deck.cut_until),
            muffle: self.decks.iter().map(|deck| deck.muffle).fold(1.0, f64::min),
        }
    }

    fn check_sound(&mut self, seat: usize, command: &Command, events: &mut Vec<Event>) {
        let middle = self.time() - TICK / 2.0;
        let deck = &mut self.decks[seat];
        if middle > CHECK_ENDS {
            deck.check = None;
        }
        for (_, moment) in command.timed_presses().filter(|(button, _)| *button == HIT) {
            let beats = self.song.beat_at(middle + moment.seconds());
            let found =
                deck.check.as_mut().and_then(|check| check.tap(beats, self.song.beat_seconds()));
            if let Some(milliseconds) = found {
                (deck.delay, deck.check) = (f64::from(milliseconds) / 1000.0, None);
                events.push(Event::Calibrated { seat, milliseconds });
            }
        }
    }
}
