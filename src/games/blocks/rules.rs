//! A run: the count-in, the four modes, and what passes between two wells.

use super::bot;
use super::practice::Opening;
use super::tuning::*;
use super::well::{Event, Fate, Well};
use crate::engine::prelude::*;
use serde::Serialize;

/// In the order of [`Info::modes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Contest {
    Marathon,
    Sprint,
    Ultra,
    Versus,
}

#[derive(Clone, Debug, Serialize)]
pub struct Blocks {
    pub contest: Contest,
    pub wells: Vec<Well>,
    /// Plays the second well when one person plays versus.
    pub rival: Option<bot::Bot>,
    /// Ticks left before the first piece may fall.
    pub count_in: u32,
    /// Ticks since the run was decided.
    pub ending: u32,
}

impl Blocks {
    pub fn start(setup: &Setup) -> Result<Blocks, Message> {
        let contest =
            [Contest::Marathon, Contest::Sprint, Contest::Ultra, Contest::Versus][setup.mode];
        let level = setup.level.as_deref().filter(|_| contest == Contest::Marathon);
        let opening = level.map_or(Ok(Opening::default()), Opening::read)?;
        let sides = if contest == Contest::Versus { SEATS } else { setup.players };
        Ok(Blocks {
            contest,
            wells: (0..sides).map(|side| Well::new(setup, opening.clone(), side, sides)).collect(),
            rival: (sides > setup.players).then(|| Bot::new(1, RIVAL, Rng::stream(setup.seed, 2))),
            count_in: if level.is_some() { 0 } else { 3 * COUNT_TICKS },
            ending: 0,
        })
    }

    pub fn play(&mut self, commands: &Commands, events: &mut Vec<(usize, Event)>) {
        if self.verdict().is_some() {
            self.ending = (self.ending + 1).min(ENDING_TICKS);
            return;
        }
        let started = self.count_in == 0;
        if !started {
            self.count(events);
        }
        let mut commands = *commands;
        if let Some(rival) = &mut self.rival {
            commands[1] = rival.play(&self.wells[1], started);
        }
        for (side, well) in self.wells.iter_mut().enumerate() {
            if well.fate.is_none() {
                let mut happened = Vec::new();
                well.update(&commands[side], started, &mut happened);
                self.contest.judge(well, &mut happened);
                events.extend(happened.into_iter().map(|event| (side, event)));
            }
        }
        self.send_garbage(events);
    }

    fn count(&mut self, events: &mut Vec<(usize, Event)>) {
        if self.count_in.is_multiple_of(COUNT_TICKS) {
            events.push((0, Event::Counted(self.count_in / COUNT_TICKS)));
        }
        self.count_in -= 1;
        if self.count_in == 0 {
            events.push((0, Event::Counted(0)));
        }
    }

    /// After both wells have played the tick, so that neither side goes first.
    fn send_garbage(&mut self, events: &mut Vec<(usize, Event)>) {
        for side in 0..self.wells.len() {
            let rows = std::mem::take(&mut self.wells[side].outgoing);
            if rows > 0 && self.contest == Contest::Versus {
                self.wells[1 - side].garbage.announce(rows);
                events.push((1 - side, Event::Threatened(rows)));
            }
        }
    }

    /// How the run has ended, from the tick on which that is settled.
    pub fn verdict(&self) -> Option<Outcome> {
        let any = |fate| self.wells.iter().any(|well| well.fate == fate);
        let duel_over = match self.contest {
            Contest::Versus => any(Some(Fate::ToppedOut)),
            Contest::Sprint => any(Some(Fate::Finished)),
            _ => false,
        };
        match &self.wells[..] {
            [first, second] if duel_over => {
                // A dead heat goes to the higher score.
                let claim = |well: &Well| {
                    let standing = well.fate != Some(Fate::ToppedOut);
                    (well.fate == Some(Fate::Finished), standing, well.tally.score)
                };
                Some(Outcome::Winner(usize::from(claim(second) > claim(first))))
            }
            _ if any(None) => None,
            _ if any(Some(Fate::Finished)) => Some(Outcome::Finished),
            _ => Some(Outcome::Lost),
        }
    }

    /// Ticks played, without the count-in.
    pub fn clock(&self) -> u32 {
        self.wells.iter().fold(0, |latest, well| latest.max(well.clock))
    }

    pub fn is_rival(&self, side: usize) -> bool {
        side == 1 && self.rival.is_some()
    }

    /// A well as its player should see it, with the input that has arrived since the last tick.
    pub fn shown(&self, side: usize, pending: &Commands) -> Well {
        let steered = self.verdict().is_none() && !self.is_rival(side);
        self.wells[side].with_pending(&if steered { pending[side] } else { Command::default() })
    }
}

impl Contest {
    /// How far a well has come towards the goal, which is reached at 1.
    pub fn progress(self, well: &Well) -> f64 {
        let (done, goal) = match self {
            Contest::Marathon => (well.tally.lines, MARATHON_LINES),
            Contest::Sprint => (well.tally.lines, SPRINT_LINES),
            Contest::Ultra => (well.clock, ULTRA_TICKS),
            Contest::Versus => (0, 1),
        };
        f64::from(done.min(goal)) / f64::from(goal)
    }

    fn judge(self, well: &mut Well, events: &mut Vec<Event>) {
        let levels_gained = match self {
            Contest::Marathon => well.tally.lines / LINES_PER_LEVEL,
            Contest::Versus => well.clock / VERSUS_TICKS_PER_LEVEL,
            Contest::Sprint | Contest::Ultra => 0,
        };
        let level = TOP_LEVEL.min(1 + levels_gained);
        if level > well.level {
            well.level = level;
            events.push(Event::LevelledUp);
        }
        if self.progress(well) == 1.0 {
            well.end(Fate::Finished, events);
        }
    }
}
