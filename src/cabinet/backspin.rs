//! Backspin: turning time with the wheel. History is a snapshot each second and the commands since,
//! so any tick can be played again; no game has code for it.

use super::run::Run;
use crate::engine::any_game::AnyGame;
use crate::engine::clock::{TICKS_PER_SECOND, ticks};
use crate::engine::command::{Commands, STEP};
use crate::engine::effects::Effects;

/// The most time that the meter holds, and so the furthest that play can go back.
const FULL_METER: u32 = ticks(5.0);
/// With less than this in the meter, a death cannot be got away from.
const USEFUL_METER: u32 = ticks(2.0);
/// A game takes up to this long to play out the last death, which is not charged for.
const DYING_TICKS: u32 = ticks(2.0);
/// How much of a finished run can be looked through.
const REVIEW_TICKS: u32 = ticks(60.0);
const SNAPSHOT_EVERY: u32 = TICKS_PER_SECOND;
const STEPS_PER_TICK: f64 = 2.0;
/// Without a wheel, time runs backwards at this many times its usual speed.
const HELD_SPEED: f64 = 1.5;
/// Scoring refills the meter by this many ticks, and up to as many again for heat...
const REFILL: f64 = 3.0;
/// ...but no more often than this, so that a game of many small scores does not fill it faster.
const REFILL_EVERY: u32 = ticks(0.5);

pub struct Backspin {
    /// The ticks that may still be taken back.
    meter: u32,
    pub used: bool,
    /// The tick of the first snapshot and of the first commands.
    oldest: u32,
    snapshots: Vec<Box<dyn AnyGame>>,
    commands: Vec<Commands>,
    /// Points that are scored again after going back earn nothing.
    highest_score: u32,
    since_refill: u32,
    scrub: Option<Scrub>,
}

/// Time, under someone's hand.
pub struct Scrub {
    /// Whose CUE it is.
    pub side: usize,
    /// In ticks, between `earliest` and `latest`.
    pub position: f64,
    pub earliest: u32,
    pub latest: u32,
    /// The meter pays for the ticks before this one.
    paid_from: u32,
    /// It runs backwards by itself.
    held: bool,
    /// The game as it was taken hold of.
    present: Box<dyn AnyGame>,
}

impl Backspin {
    pub fn new(game: &dyn AnyGame) -> Backspin {
        Backspin {
            meter: FULL_METER,
            used: false,
            oldest: 0,
            snapshots: vec![game.snapshot()],
            commands: Vec::new(),
            highest_score: 0,
            since_refill: 0,
            scrub: None,
        }
    }

    /// Notes a tick that has just been played.
    pub fn record(&mut self, commands: Commands, game: &dyn AnyGame) {
        self.commands.push(commands);
        if (self.commands.len() as u32).is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshots.push(game.snapshot());
        }
        if self.commands.len() as u32 >= REVIEW_TICKS + SNAPSHOT_EVERY {
            self.snapshots.remove(0);
            self.commands.drain(..SNAPSHOT_EVERY as usize);
            self.oldest += SNAPSHOT_EVERY;
        }

        let standings = (0..game.sides()).map(|side| game.standing(side));
        let (score, heat) = standings.fold((0_u32, 0.0), |(score, heat), side| {
            (score.saturating_add(side.score), side.heat.max(heat))
        });
        self.since_refill += 1;
        if score > self.highest_score && self.since_refill >= REFILL_EVERY {
            self.meter = (self.meter + (REFILL * (1.0 + heat)) as u32).min(FULL_METER);
            (self.highest_score, self.since_refill) = (score, 0);
        }
    }

    /// How full the meter is, less what the present scrub would cost, from 0 to 1.
    pub fn level(&self) -> f64 {
        let cost = self
            .scrub
            .as_ref()
            .map_or(0.0, |scrub| (f64::from(scrub.paid_from) - scrub.position).max(0.0));
        ((f64::from(self.meter) - cost) / f64::from(FULL_METER)).max(0.0)
    }

    pub fn can_undo_a_death(&self) -> bool {
        self.meter >= USEFUL_METER
    }

    #[cfg(test)]
    pub fn ticks_kept(&self) -> u32 {
        (self.commands.len() as u32).max((self.snapshots.len() as u32 - 1) * SNAPSHOT_EVERY)
    }

    fn game_at(&self, tick: u32) -> Box<dyn AnyGame> {
        let snapshot = (tick - self.oldest) / SNAPSHOT_EVERY;
        let mut game = self.snapshots[snapshot as usize].snapshot();
        for commands in
            &self.commands[(snapshot * SNAPSHOT_EVERY) as usize..(tick - self.oldest) as usize]
        {
            game.advance(commands, None);
        }
        game
    }

    /// Makes `tick` the present.
    fn forget_after(&mut self, tick: u32) {
        self.commands.truncate((tick - self.oldest) as usize);
        self.snapshots.truncate(((tick - self.oldest) / SNAPSHOT_EVERY) as usize + 1);
    }
}

impl Run {
    pub fn scrub(&self) -> Option<&Scrub> {
        self.backspin.as_ref()?.scrub.as_ref()
    }

    fn scrub_mut(&mut self) -> Option<&mut Scrub> {
        self.backspin.as_mut()?.scrub.as_mut()
    }

    /// Takes hold of time, unless the mode forbids it or someone already has. A `review` only looks
    /// back, further and for free.
    pub fn grab_time(&mut self, side: usize, held: bool, review: bool) -> bool {
        let Some(backspin) = self.backspin.as_mut().filter(|backspin| backspin.scrub.is_none())
        else {
            return false;
        };
        let just_died = self.game.outcome().is_some() && self.since_life_lost <= DYING_TICKS;
        let free = if just_died { self.since_life_lost } else { 0 };
        let reach = if review { REVIEW_TICKS } else { FULL_METER.min(backspin.meter + free) };
        backspin.scrub = Some(Scrub {
            side,
            position: self.ticks.into(),
            earliest: self.ticks.saturating_sub(reach).max(backspin.oldest),
            latest: self.ticks,
            paid_from: self.ticks - free,
            held,
            present: self.game.snapshot(),
        });
        self.effects = Effects::new(self.effects.field);
        true
    }

    /// `amount` is a wheel's movement, in the units of a command.
    pub fn turn_time(&mut self, amount: i32) {
        self.move_time(f64::from(amount) / f64::from(STEP) / STEPS_PER_TICK);
    }

    fn move_time(&mut self, ticks: f64) {
        if let Some(scrub) = self.scrub_mut() {
            scrub.position =
                (scrub.position + ticks).max(scrub.earliest.into()).min(scrub.latest.into());
        }
    }

    /// Shows the tick that the hand has reached. Called once a frame, however far the wheel went.
    pub fn follow_scrub(&mut self, seconds: f64) {
        if self.scrub().is_some_and(|scrub| scrub.held) {
            self.move_time(-HELD_SPEED * seconds * f64::from(TICKS_PER_SECOND));
        }
        let Some(backspin) = &self.backspin else { return };
        let wanted = backspin.scrub.as_ref().map(|scrub| scrub.position.ceil() as u32);
        if let Some(tick) = wanted.filter(|tick| *tick != self.ticks) {
            (self.game, self.ticks) = (backspin.game_at(tick), tick);
        }
    }

    /// Lets go. Play resumes from the tick that is shown, at the meter's cost; a `review` springs
    /// back to where it began. Returns true if time was taken back.
    pub fn release_time(&mut self, review: bool) -> bool {
        self.follow_scrub(0.0);
        let Some(backspin) = &mut self.backspin else { return false };
        let Some(scrub) = backspin.scrub.take() else { return false };
        if review || self.ticks == scrub.latest {
            (self.game, self.ticks) = (scrub.present, scrub.latest);
            return false;
        }
        backspin.meter -= scrub.paid_from.saturating_sub(self.ticks);
        backspin.used = true;
        backspin.forget_after(self.ticks);
        (self.since_outcome, self.since_life_lost) = (0, u32::MAX);
        true
    }
}
