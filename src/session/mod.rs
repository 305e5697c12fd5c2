//! One run of one game: its setup, its state, all that it has been given, and backspin. It knows no
//! browser, screen or device, so a server can run one too.

mod backspin;
pub mod log;
#[cfg(test)]
mod tests;

pub use backspin::Scrub;

use crate::engine::any_game::{AnyBot, AnyGame, GameKind};
use crate::engine::bot::Skill;
use crate::engine::clock::ticks;
use crate::engine::command::Commands;
use crate::engine::effects::Effects;
use crate::engine::figures::{SCORE, Stat, TIME};
use crate::engine::game::{Info, Mode, Outcome, Setup};
use crate::engine::input::Action;
use crate::engine::remote::Remote;
use crate::engine::tempo::Tempo;
use crate::engine::text::Message;
use backspin::Backspin;
use log::Log;

/// How long a player who has just lost may take to reach for backspin.
const LAST_CHANCE_TICKS: u32 = ticks(3.0);

/// Where a session's commands come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// People at this cabinet.
    Players,
    /// The game's own bots, in every seat.
    Bots(Skill),
    /// One person here, and a server that has the last word.
    Server,
}

pub struct Session {
    pub info: &'static Info,
    pub setup: Setup,
    source: Source,
    game: Box<dyn AnyGame>,
    /// Ticks played, less those taken back. It stops at the outcome.
    tick: u32,
    bots: Vec<AnyBot>,
    /// Only [`Source::Players`] fill it. Bots follow from the setup, and a server keeps its own.
    log: Log,
    backspin: Option<Backspin>,
    /// Ticks since the outcome.
    since_outcome: u32,
    /// The tick in which a life was last lost, unless that has been taken back.
    life_lost_at: Option<u32>,
}

impl Source {
    fn bots(self, game: &dyn AnyGame, setup: &Setup) -> Vec<AnyBot> {
        let Source::Bots(skill) = self else { return Vec::new() };
        (0..setup.players).map(|seat| game.bot(seat, skill, setup.seed)).collect()
    }
}

impl Session {
    /// Fails only on a level that cannot be read.
    pub fn new(kind: &GameKind, setup: Setup, source: Source) -> Result<Session, Message> {
        let mut game = (kind.new)(&setup)?;
        if source == Source::Server {
            game.remote().expect("an online mode has a remote").connect();
        }
        let has_backspin = source == Source::Players && kind.info.modes[setup.mode].backspin;
        let backspin = has_backspin.then(|| Backspin::new(game.as_ref()));
        let bots = source.bots(game.as_ref(), &setup);
        Ok(Session {
            info: kind.info,
            setup,
            source,
            game,
            tick: 0,
            bots,
            log: Log::default(),
            backspin,
            since_outcome: 0,
            life_lost_at: None,
        })
    }

    /// Plays one tick, and returns the commands that the game was given: the `players`' own, unless
    /// the session has another source. Without `effects` the tick's events are discarded.
    pub fn update(&mut self, players: &Commands, effects: Option<&mut Effects>) -> Commands {
        if self.game.outcome().is_some() {
            self.since_outcome = self.since_outcome.saturating_add(1);
            if self.game.goes_on() {
                self.game.advance(&Commands::default(), effects);
            }
            return Commands::default();
        }
        let mut commands = *players;
        for (command, bot) in commands.iter_mut().zip(&mut self.bots) {
            *command = bot(self.game.as_ref());
        }
        if self.source == Source::Players {
            self.log.push_tick(&commands);
        }
        let lives = self.lives();
        self.game.advance(&commands, effects);
        self.tick += 1;
        if self.lives() < lives {
            self.life_lost_at = Some(self.tick);
        }
        if let Some(backspin) = &mut self.backspin {
            backspin.record(commands, self.game.as_ref());
        }
        commands
    }

    /// Online, an outcome gives way to the next run when the server starts a round.
    pub fn begin_next_run(&mut self) {
        (self.tick, self.since_outcome, self.life_lost_at) = (0, 0, None);
    }

    pub fn game(&self) -> &dyn AnyGame {
        self.game.as_ref()
    }

    pub fn remote(&mut self) -> Option<&mut dyn Remote> {
        self.game.remote().filter(|_| self.source == Source::Server)
    }

    pub fn source(&self) -> Source {
        self.source
    }

    pub fn mode(&self) -> &'static Mode {
        &self.info.modes[self.setup.mode]
    }

    pub fn players(&self) -> usize {
        self.setup.players
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn tempo(&self) -> Tempo {
        self.game.tempo().unwrap_or_else(|| Tempo::steady(self.game.track().bpm, self.tick))
    }

    pub fn ticks_since_life_lost(&self) -> Option<u32> {
        self.life_lost_at.map(|then| self.tick.saturating_sub(then))
    }

    /// The share that is left of the moment in which a lost run can still be turned back.
    pub fn last_chance(&self) -> Option<f64> {
        let possible = self.game.outcome() == Some(Outcome::Lost) && self.can_undo_a_death();
        (possible && self.since_outcome < LAST_CHANCE_TICKS)
            .then(|| 1.0 - f64::from(self.since_outcome) / f64::from(LAST_CHANCE_TICKS))
    }

    pub fn has_ended(&self) -> bool {
        self.game.outcome().is_some() && self.last_chance().is_none()
    }

    /// Whether a tick would change anything.
    pub fn is_moving(&self) -> bool {
        self.game.outcome().is_none() || self.game.goes_on()
    }

    /// The score first, then the game's own figures, then the time.
    pub fn stats(&self, side: usize) -> Vec<Stat> {
        let mut stats = vec![SCORE.of(self.game.standing(side).score)];
        stats.extend(self.game.stats(side));
        if stats.iter().all(|stat| stat.figure.id != TIME.id) {
            stats.push(TIME.of(self.tick));
        }
        stats
    }

    /// The actions that do something in this mode.
    pub fn actions(&self) -> impl Iterator<Item = &'static Action> {
        self.info.actions.iter().filter(|action| self.game.uses(action.button))
    }

    /// That of the hottest player.
    pub fn heat(&self) -> f64 {
        (0..self.players()).map(|seat| self.game.standing(seat).heat).fold(0.0, f64::max)
    }

    fn lives(&self) -> u32 {
        (0..self.players()).map(|seat| self.game.standing(seat).lives).sum()
    }
}
