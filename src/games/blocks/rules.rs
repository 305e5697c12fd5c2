//! A run: the count-in, the modes, and what passes between two wells.

use super::bot;
use super::dig::Dig;
use super::handling::Handling;
use super::practice::Opening;
use super::tuning::*;
use super::well::{Event, Fate, Well};
use crate::engine::prelude::*;
use crate::engine::setting::{Scale, Setting};
use crate::engine::tempo::{BEATS_PER_BAR, Tempo, is_on_beat};
use serde::Serialize;
use std::cmp::{Ordering, Reverse};

pub const FIRST_LEVEL: Setting = Setting {
    key: "blocksFirstLevel",
    label: text("Starting level", "開始レベル"),
    default: 1,
    scale: Scale::Count { min: 1, max: TOP_LEVEL },
};
/// An index into [`RIVALS`].
pub const STRENGTH: Setting = Setting {
    key: "blocksRival",
    label: text("Bot", "ボット"),
    default: 1,
    scale: Scale::Named(&[
        text("Easy", "やさしい"),
        text("Normal", "ふつう"),
        text("Hard", "つよい"),
        text("Master", "達人"),
    ]),
};

/// In the order of [`Info::modes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Contest {
    Marathon,
    Sprint,
    Ultra,
    Versus,
    Dig,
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
        let contest = Contest::ALL[setup.mode];
        let level = setup.level.as_deref().filter(|_| contest == Contest::Marathon);
        let opening = level.map_or(Ok(Opening::default()), Opening::read)?;
        let sides = if contest == Contest::Versus { SEATS } else { setup.players };
        let mut wells =
            Vec::from_iter((0..sides).map(|side| Well::new(setup, opening.clone(), side, sides)));
        for (side, well) in wells.iter_mut().enumerate() {
            match contest {
                Contest::Marathon => well.level = setup.settings.get(&FIRST_LEVEL),
                Contest::Dig => {
                    well.dig = Some(Dig::new(Rng::stream(setup.seed, 3), &mut well.board))
                }
                Contest::Versus if side >= setup.players => well.handling = Handling::RIVAL,
                _ => {}
            }
        }
        let strength = setup.settings.get(&STRENGTH) as usize;
        Ok(Blocks {
            contest,
            wells,
            rival: (sides > setup.players)
                .then(|| bot::Bot::rival(1, strength, Rng::stream(setup.seed, 2))),
            count_in: if level.is_some() { 0 } else { COUNT_IN_TICKS },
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
        self.call_time(events);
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

    /// Stops a racer who is too far behind one who has finished.
    fn call_time(&mut self, events: &mut Vec<(usize, Event)>) {
        let winner = self.wells.iter().find(|well| well.fate == Some(Fate::Finished));
        let Some(limit) = winner.map(|well| well.clock + RACE_GRACE_TICKS) else { return };
        for (side, well) in self.wells.iter_mut().enumerate() {
            if self.contest.is_race() && well.fate.is_none() && well.clock >= limit {
                well.fate = Some(Fate::Outrun);
                events.push((side, Event::Ended(Fate::Outrun)));
            }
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
        let won_by = |second_against_first| match second_against_first {
            Ordering::Less => Outcome::Winner(0),
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Winner(1),
        };
        match &self.wells[..] {
            [first, second] if self.contest == Contest::Versus && any(Some(Fate::ToppedOut)) => {
                Some(won_by(second.fate.is_none().cmp(&first.fate.is_none())))
            }
            [first, second]
                if self.contest.is_race() && !any(None) && any(Some(Fate::Finished)) =>
            {
                let claim = |well: &Well| (well.fate == Some(Fate::Finished), Reverse(well.clock));
                Some(won_by(claim(second).cmp(&claim(first))))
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
    const ALL: [Contest; 5] =
        [Contest::Marathon, Contest::Sprint, Contest::Ultra, Contest::Versus, Contest::Dig];

    pub fn is_race(self) -> bool {
        matches!(self, Contest::Sprint | Contest::Dig)
    }

    /// How far a well has come towards the goal, which is reached at 1.
    pub fn progress(self, well: &Well) -> f64 {
        let (done, goal) = match self {
            Contest::Marathon => (well.tally.lines, MARATHON_LINES),
            Contest::Sprint => (well.tally.lines, SPRINT_LINES),
            Contest::Ultra => (well.clock, ULTRA_TICKS),
            Contest::Versus => (0, 1),
            Contest::Dig => (DIG_ROWS - well.rows_to_go(), DIG_ROWS),
        };
        f64::from(done.min(goal)) / f64::from(goal)
    }

    fn judge(self, well: &mut Well, events: &mut Vec<Event>) {
        let speeds_up = well.clock > 0 && is_on_beat(BPM, well.clock, VERSUS_BEATS_PER_LEVEL);
        let level = TOP_LEVEL.min(match self {
            Contest::Marathon => 1 + well.tally.lines / LINES_PER_LEVEL,
            Contest::Versus => well.level + u32::from(speeds_up),
            Contest::Sprint | Contest::Ultra | Contest::Dig => 1,
        });
        if level > well.level {
            well.level = level;
            events.push(Event::LevelledUp);
        }
        if self == Contest::Versus && is_on_beat(BPM, well.clock, BEATS_PER_BAR) {
            let bar = Tempo::steady(BPM, well.clock).beat.round() as u32 / BEATS_PER_BAR;
            if bar >= SUDDEN_DEATH_BAR {
                well.garbage.announce(1 + (bar - SUDDEN_DEATH_BAR) / BARS_PER_SUDDEN_ROW);
            }
        }
        if self.progress(well) == 1.0 {
            well.end(Fate::Finished, events);
        }
    }
}
