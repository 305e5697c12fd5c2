//! Runs that can be sent to someone. A challenge says how to play the same run and what to beat. A
//! replay is a challenge with its log. docs/replays.md has the format.

mod challenge;
mod format;
mod playback;
mod timeline;

pub use challenge::{Challenge, Mark};
#[cfg(test)]
pub(super) use format::pack;
pub use format::{LONGEST_TEXT, Received};
pub use playback::Playback;
pub use timeline::Timeline;

use super::board::{self, Board, Variant};
use super::log::Log;
use super::{Figures, Session, Source};
use crate::engine::command::SEATS;
use crate::engine::text::Message;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub challenge: Challenge,
    pub log: Arc<Log>,
}

/// What playing a replay has shown.
#[derive(Debug, PartialEq)]
pub struct Checked {
    /// The same for two replays of one run, whatever else was done to them.
    pub fingerprint: u64,
    pub backspin: bool,
    pub seats: [Option<Figures>; SEATS],
}

impl Replay {
    /// None unless people played it here, within the limits of a log.
    pub fn of(session: &Session, names: [String; SEATS]) -> Option<Replay> {
        (session.source == Source::Players && !session.log.is_too_long()).then(|| Replay {
            challenge: Challenge::of(session, names),
            log: Arc::new(session.log.clone()),
        })
    }

    pub fn read(text: &str) -> Result<Replay, Message> {
        match Received::read(text)? {
            Received::Replay(replay) => Ok(replay),
            Received::Challenge(_) => Err(format::ONLY_A_CHALLENGE.into()),
        }
    }

    pub fn seed(&self) -> u32 {
        self.challenge.setup.seed
    }

    /// Its length, in sixtieths of a second.
    pub fn steps(&self) -> u32 {
        self.log.steps()
    }

    /// Where a server may rank it. A track that only its player has might be made to be easy.
    pub fn board(&self) -> Option<Board> {
        let (info, setup) = (self.challenge.kind.info, &self.challenge.setup);
        let board = Board::of(info, setup);
        (board::is_fair(info, setup) && !matches!(board.variant, Variant::Own(_))).then_some(board)
    }

    /// Plays all of it.
    pub fn check(&self) -> Result<Checked, Message> {
        let mut session = Session::replaying(self)?;
        let mut fingerprint = None;
        while !session.has_ended() {
            session.update(&Default::default(), None);
            // Ticks after the outcome are free to add or drop.
            let is_over = session.game.outcome().is_some();
            fingerprint = fingerprint.or_else(|| is_over.then(|| session.game.hash()));
            fingerprint = fingerprint.filter(|_| is_over);
        }
        session.verify()?;
        Ok(Checked {
            fingerprint: fingerprint.ok_or(format::DOES_NOT_PLAY)?,
            backspin: session.used_backspin(),
            seats: std::array::from_fn(|seat| session.result(seat)),
        })
    }

    /// For tests and benchmarks. A bot plays for so many ticks, and then lets the run end.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn by_bot(board: Board, seed: u32, ticks: u32) -> Replay {
        use crate::engine::prelude::{Button, Command, Setup, Skill};
        let kind = crate::games::GAMES.iter().find(|kind| kind.info.id == board.info.id);
        let mode = board.info.modes.iter().position(|mode| mode.id == board.mode.id);
        let mut setup = Setup { mode: mode.unwrap(), players: 1, seed, ..Setup::default() };
        match (board.variant, board.mode.option) {
            (Variant::Daily(day), _) => setup = super::daily::run_of(day, board.mode, setup),
            (Variant::House(track), Some(option)) => setup.settings.set(option, track),
            _ => {}
        }
        let mut session = Session::new(kind.unwrap(), setup, Source::Players).unwrap();
        let mut bot = session.game.bot(0, Skill::EXPERT, seed);
        while session.game.outcome().is_none() {
            let command = match session.tick < ticks {
                true => bot(session.game()),
                false => Command::turning(2.0).pressing(Button::Primary, session.tick % 30 == 0),
            };
            session.update(&[command, Command::default()], None);
        }
        Replay::of(&session, ["BOT".into(), String::new()]).expect("it ended in time")
    }
}
