//! Everything that players gave a session, in order, backspins included. With the setup it is enough
//! to play the run again. It is part of the replay format (docs/replays.md), so its fields never change.
//!
//! A command is taken apart into numbers, and each number is kept as a series of its changes. Like
//! then stands beside like, which is what deflate needs.

use crate::engine::clock::ticks;
use crate::engine::command::{Aim, Button, Buttons, Command, Commands, MAX_PRESSES, Moment};
use crate::engine::command::{SEATS, STEP};
use serde::{Deserialize, Serialize};

pub const MOST_TICKS: u32 = ticks(2.0 * 3600.0);
const MOST_BACKSPINS: usize = 2000;
/// A backspin is shown going back by so many ticks a step.
const REWIND_PER_STEP: u32 = 2;

/// The wheels' whole steps and fractions, the kind and place of the aim, what is held, when the
/// wheel moved, the presses, and when each was.
const NUMBERS: usize = 9 + MAX_PRESSES;
/// The presses are the digits of one number, in which 0 is none.
const PRESS_BASE: i32 = Button::ALL.len() as i32 + 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    /// Counting those that were taken back, and those after the outcome.
    ticks: u32,
    series: [[Series; NUMBERS]; SEATS],
    backspins: Vec<Backspin>,
}

/// A number that begins at 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Series {
    /// The ticks from each change to the next.
    gaps: Vec<u32>,
    changes: Vec<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backspin {
    /// How many of the log's ticks came before it.
    after: u32,
    /// Ticks of the session.
    pub from: u32,
    pub to: u32,
}

/// A place in a log: its end for whoever writes it, and anywhere for a reader.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    /// How many [`Step`]s have been read.
    pub step: u32,
    tick: u32,
    series: [[Place; NUMBERS]; SEATS],
    backspin: usize,
    /// How far into that backspin it is, in ticks.
    rewound: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    index: usize,
    value: i32,
    changed_at: u32,
}

/// A sixtieth of a second of a replay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Tick(Commands),
    /// Time has gone back to `at`. Play goes on once that is `backspin.to`.
    Rewind {
        backspin: Backspin,
        at: u32,
    },
}

impl Log {
    pub fn push_tick(&mut self, end: &mut Cursor, commands: &Commands) {
        // Past the limit nothing more is kept, so that memory stays flat.
        if !self.is_too_long() {
            let series = self.series.as_flattened_mut().iter_mut();
            let numbers = commands.iter().flat_map(numbers_of);
            for ((series, place), number) in series.zip(end.series.as_flattened_mut()).zip(numbers)
            {
                if let Some(value) = number.filter(|value| *value != place.value) {
                    series.gaps.push(self.ticks - place.changed_at);
                    series.changes.push(value - place.value);
                    (place.value, place.changed_at) = (value, self.ticks);
                }
            }
            self.ticks += 1;
        }
    }

    pub fn push_backspin(&mut self, from: u32, to: u32) {
        if !self.is_too_long() {
            self.backspins.push(Backspin { after: self.ticks, from, to });
        }
    }

    pub fn is_too_long(&self) -> bool {
        self.ticks > MOST_TICKS || self.backspins.len() > MOST_BACKSPINS
    }

    /// Whether it can be read without harm. Whether the game allows it shows only in playing it.
    pub fn is_well_formed(&self) -> bool {
        let is_possible = |spin: &Backspin| spin.after <= self.ticks && spin.to < spin.from;
        let taken_back = self.backspins.iter().map(|spin| u64::from(spin.from - spin.to));
        self.series.as_flattened().iter().all(|series| series.gaps.len() == series.changes.len())
            && self.backspins.iter().all(is_possible)
            && self.backspins.is_sorted_by_key(|spin| spin.after)
            && taken_back.sum::<u64>() <= self.ticks.into()
    }

    /// Its length.
    pub fn steps(&self) -> u32 {
        self.ticks + self.backspins.iter().map(|spin| spin.steps()).sum::<u32>()
    }

    /// Each backspin, with the step at which it begins.
    pub fn backspins(&self) -> impl Iterator<Item = (u32, Backspin)> {
        self.backspins.iter().scan(0, |rewinding, &spin| {
            Some((spin.after + std::mem::replace(rewinding, *rewinding + spin.steps()), spin))
        })
    }

    /// The step at which the run came to a tick for good.
    pub fn step_of(&self, tick: u32) -> u32 {
        let last = self.backspins().filter(|(_, spin)| spin.to <= tick).last();
        last.map_or(tick, |(step, spin)| step + spin.steps() + (tick - spin.to))
    }

    /// The earliest tick that a backspin after the cursor goes back to.
    pub fn furthest_back(&self, cursor: &Cursor) -> u32 {
        self.backspins[cursor.backspin..].iter().map(|spin| spin.to).min().unwrap_or(u32::MAX)
    }

    pub fn read(&self, cursor: &mut Cursor) -> Option<Step> {
        let due = self.backspins.get(cursor.backspin).filter(|spin| spin.after == cursor.tick);
        let step = match due {
            Some(&backspin) => cursor.rewind(backspin),
            None if cursor.tick < self.ticks => Step::Tick(cursor.play(self)),
            None => return None,
        };
        cursor.step += 1;
        Some(step)
    }
}

impl Backspin {
    pub fn steps(self) -> u32 {
        (self.from - self.to).div_ceil(REWIND_PER_STEP)
    }
}

impl Cursor {
    fn play(&mut self, log: &Log) -> Commands {
        for (series, place) in log.series.as_flattened().iter().zip(self.series.as_flattened_mut())
        {
            if series.gaps.get(place.index) == Some(&(self.tick - place.changed_at)) {
                place.value = place.value.wrapping_add(series.changes[place.index]);
                (place.index, place.changed_at) = (place.index + 1, self.tick);
            }
        }
        self.tick += 1;
        self.series.each_ref().map(|places| command_of(places.map(|place| place.value)))
    }

    fn rewind(&mut self, backspin: Backspin) -> Step {
        self.rewound += REWIND_PER_STEP;
        let at = backspin.from.saturating_sub(self.rewound).max(backspin.to);
        if at == backspin.to {
            (self.backspin, self.rewound) = (self.backspin + 1, 0);
        }
        Step::Rewind { backspin, at }
    }
}

/// A number that means nothing in this tick is None, and keeps its last value.
fn numbers_of(command: &Command) -> impl Iterator<Item = Option<i32>> {
    let [own, other] = command.wheels;
    let (aim, place) = match command.aim {
        None => (0, None),
        Some(Aim::Across(place)) => (1, Some(place.into())),
        Some(Aim::Heading(place)) => (2, Some(place.into())),
    };
    let (mut presses, mut moments) = (0, [None; MAX_PRESSES]);
    for (index, (button, moment)) in command.timed_presses().enumerate() {
        presses += (button as i32 + 1) * PRESS_BASE.pow(index as u32);
        moments[index] = Some(moment.0.into());
    }
    let moved_at = command.has_moved().then_some(command.moved_at.0.into());
    [own / STEP, own % STEP, other / STEP, other % STEP, aim]
        .map(Some)
        .into_iter()
        .chain([place, Some(command.held.0.into()), moved_at, Some(presses)])
        .chain(moments)
}

/// Any numbers make some command.
fn command_of(numbers: [i32; NUMBERS]) -> Command {
    let [own, own_part, other, other_part, aim, place, held, moved_at, mut presses, moments @ ..] =
        numbers;
    let mut command = Command::default();
    command.wheels = [(own, own_part), (other, other_part)]
        .map(|(steps, part)| steps.saturating_mul(STEP).saturating_add(part));
    command.aim = match aim {
        1 => Some(Aim::Across(place as u16)),
        2 => Some(Aim::Heading(place as u16)),
        _ => None,
    };
    (command.held, command.moved_at) = (Buttons(held as u8), Moment(moved_at as i8));
    for moment in moments {
        let Some(&button) = Button::ALL.get((presses % PRESS_BASE - 1) as usize) else { break };
        command.press_at(button, Moment(moment as i8));
        presses /= PRESS_BASE;
    }
    command
}
