//! Plays the chart. Its skill's error is read as the standard deviation of its timing, in seconds.

use super::deck::Deck;
use super::note::{Kind, Note};
use super::rules::{CUT, HIT, Scratch};
use super::tuning::{ROAD_STEPS, STROKE_STEPS};
use crate::engine::command::Moment;
use crate::engine::prelude::*;

const STROKE_TICKS: u32 = 5;
/// It means to be under a catch so many seconds before it lands.
const HEADWAY: f64 = 0.04;

pub struct Bot {
    seat: usize,
    skill: Skill,
    rng: Rng,
    /// The next note to press or stroke, and how late it will be.
    next: usize,
    error: f64,
    /// The way of the stroke that it is making, and the ticks left of it.
    stroke: (i8, u32),
    hold_until: f64,
    last_seen: f64,
}

impl crate::engine::bot::Bot<Scratch> for Bot {
    fn new(seat: usize, skill: Skill, rng: Rng) -> Bot {
        Bot {
            seat,
            skill,
            rng,
            next: 0,
            error: 0.0,
            stroke: (0, 0),
            hold_until: f64::MIN,
            last_seen: f64::MIN,
        }
    }

    fn command(&mut self, game: &Scratch) -> Command {
        let deck = &game.decks[self.seat];
        let middle = game.time() - deck.delay + TICK / 2.0;
        // The picker turns its demo back.
        if std::mem::replace(&mut self.last_seen, middle) > middle {
            self.next = deck.next;
        }
        let mut command = Command::default();
        while let Some(note) = game.notes.get(self.next) {
            if !matches!(note.kind, Kind::Catch | Kind::Spin) && deck.verdicts[self.next].is_none()
            {
                let ticks = (note.at + self.error - middle) / TICK;
                if ticks >= 0.5 {
                    break;
                }
                self.strike(note, Moment::from_ticks(ticks), &mut command);
            }
            self.next += 1;
        }
        command.held.set(HIT, middle < self.hold_until);
        command.wheels = Command::turning(self.steps(deck, &game.notes, middle)).wheels;
        command
    }
}

impl Bot {
    fn strike(&mut self, note: &Note, moment: Moment, command: &mut Command) {
        if note.kind == Kind::Scratch {
            (self.stroke, command.moved_at) = ((note.way, STROKE_TICKS), moment);
        } else {
            command.press_at(if note.kind == Kind::Cut { CUT } else { HIT }, moment);
            self.hold_until = note.until;
        }
        // Three even rolls come near enough to a bell curve, and their deviation is 1.
        self.error = self.skill.error * (0..3).map(|_| self.rng.spread(1.0)).sum::<f64>();
    }

    fn steps(&mut self, deck: &Deck, notes: &[Note], now: f64) -> f64 {
        if let (way, left @ 1..) = self.stroke {
            self.stroke = (way, left - 1);
            return f64::from(way) * (STROKE_STEPS + 1.0);
        }
        let is_for_the_wheel =
            |note: &Note| matches!(note.kind, Kind::Catch | Kind::Scratch | Kind::Spin);
        let top_speed = self.skill.top_speed;
        match deck.waiting(notes).map(|(_, note)| note).find(is_for_the_wheel) {
            Some(note) if note.kind == Kind::Spin && now >= note.at => -top_speed,
            Some(note) if note.kind == Kind::Catch => {
                let ticks = ((note.at + self.error - HEADWAY - now) / TICK).clamp(1.0, 20.0);
                ((note.lane - deck.hand.lane()) * ROAD_STEPS / ticks).clamp(-top_speed, top_speed)
            }
            _ => 0.0,
        }
    }
}
