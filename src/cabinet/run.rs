//! One run of one game: its state, its effects, its history and whoever is playing it.

use super::backspin::Backspin;
use crate::engine::any_game::{AnyBot, AnyGame, GameKind};
use crate::engine::bot::Skill;
use crate::engine::clock::ticks;
use crate::engine::command::{Commands, SEATS};
use crate::engine::effects::Effects;
use crate::engine::figures::{SCORE, Stat, TIME};
use crate::engine::game::{Info, Mode, Outcome, Setup};
use crate::engine::input::Action;
use crate::engine::text::Message;

/// How long a player who has just lost may take to reach for backspin.
const LAST_CHANCE_TICKS: u32 = ticks(3.0);

pub struct Run {
    pub game: Box<dyn AnyGame>,
    pub info: &'static Info,
    pub mode: &'static Mode,
    pub players: usize,
    /// Ticks played. It stops at the outcome.
    pub ticks: u32,
    pub effects: Effects,
    pub backspin: Option<Backspin>,
    pub ranked: bool,
    /// One for each seat in a demo; otherwise none.
    pub pilots: Vec<AnyBot>,
    /// How far they have turned each of their wheels, for the picture of the deck.
    pub pilots_wheels: [i32; SEATS],
    /// Ticks since the outcome, and since a life was last lost.
    pub since_outcome: u32,
    pub since_life_lost: u32,
    /// Whether anyone has steered, and pressed the main button, yet.
    pub tried: [bool; 2],
    /// The heat, smoothed, which decides how many layers the music has.
    pub energy: f64,
    seed: u32,
}

impl Run {
    pub fn new(kind: &GameKind, setup: &Setup) -> Result<Run, Message> {
        let game = (kind.new)(setup)?;
        let mode = &kind.info.modes[setup.mode];
        Ok(Run {
            info: kind.info,
            mode,
            players: setup.players,
            ticks: 0,
            effects: Effects::new(game.field(Default::default())),
            backspin: mode.backspin.then(|| Backspin::new(game.as_ref())),
            ranked: false,
            pilots: Vec::new(),
            pilots_wheels: [0; SEATS],
            since_outcome: 0,
            since_life_lost: u32::MAX,
            tried: [false; 2],
            energy: 0.0,
            seed: setup.seed,
            game,
        })
    }

    pub fn hand_to_bots(&mut self) {
        self.pilots =
            (0..self.players).map(|seat| self.game.bot(seat, Skill::EXPERT, self.seed)).collect();
        (self.ranked, self.backspin) = (false, None);
    }

    pub fn flown_by_bots(mut self) -> Run {
        self.hand_to_bots();
        self
    }

    pub fn is_demo(&self) -> bool {
        !self.pilots.is_empty()
    }

    pub fn update(&mut self, commands: &Commands) {
        if self.game.outcome().is_some() {
            self.since_outcome = self.since_outcome.saturating_add(1);
            if self.game.goes_on() {
                self.game.advance(&Commands::default(), Some(&mut self.effects));
            }
            return;
        }
        let mut commands = *commands;
        for (seat, pilot) in self.pilots.iter_mut().enumerate() {
            commands[seat] = pilot(self.game.as_ref());
            self.pilots_wheels[seat] =
                self.pilots_wheels[seat].wrapping_add(commands[seat].wheels[0]);
        }
        let lives = self.lives();
        self.game.advance(&commands, Some(&mut self.effects));
        self.ticks += 1;
        self.since_life_lost =
            if self.lives() < lives { 0 } else { self.since_life_lost.saturating_add(1) };
        let main_action = self.actions().next();
        for command in &commands {
            self.tried[0] |=
                command.wheels[0] != 0 || command.direction() != 0 || command.aim.is_some();
            self.tried[1] |= main_action.is_none_or(|action| command.pressed(action.button));
        }
        if let Some(backspin) = &mut self.backspin {
            backspin.record(commands, self.game.as_ref());
        }
    }

    /// The share that is left of the moment in which a lost run can still be turned back.
    pub fn last_chance(&self) -> Option<f64> {
        let possible = self.game.outcome() == Some(Outcome::Lost)
            && self.backspin.as_ref().is_some_and(Backspin::can_undo_a_death);
        (possible && self.since_outcome < LAST_CHANCE_TICKS)
            .then(|| 1.0 - f64::from(self.since_outcome) / f64::from(LAST_CHANCE_TICKS))
    }

    pub fn has_ended(&self) -> bool {
        self.game.outcome().is_some() && self.last_chance().is_none()
    }

    /// The score first, then the game's own figures, then the time.
    pub fn stats(&self, side: usize) -> Vec<Stat> {
        let mut stats = vec![SCORE.of(self.game.standing(side).score)];
        stats.extend(self.game.stats(side));
        if stats.iter().all(|stat| stat.figure.id != TIME.id) {
            stats.push(TIME.of(self.ticks));
        }
        stats
    }

    /// The actions that do something in this mode.
    pub fn actions(&self) -> impl Iterator<Item = &'static Action> {
        self.info.actions.iter().filter(|action| self.game.uses(action.button))
    }

    /// That of the hottest player.
    pub fn heat(&self) -> f64 {
        (0..self.players).map(|seat| self.game.standing(seat).heat).fold(0.0, f64::max)
    }

    fn lives(&self) -> u32 {
        (0..self.players).map(|seat| self.game.standing(seat).lives).sum()
    }
}
