//! What a server needs of a replay: which board it belongs on, and what it really comes to.

use super::{Replay, format};
use crate::engine::prelude::*;
use crate::games::GAMES;
use crate::session::board::{self, Board, Variant};
use crate::session::{Figures, Session, Source, daily};

/// What playing a replay has shown.
#[derive(Debug, PartialEq)]
pub struct Checked {
    /// The same for two replays of one run, whatever else was done to them.
    pub fingerprint: u64,
    pub backspin: bool,
    pub seats: [Option<Figures>; SEATS],
}

impl Replay {
    pub fn seed(&self) -> u32 {
        self.challenge.setup.seed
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
    pub fn by_bot(board: Board, seed: u32, ticks: u32) -> Replay {
        let kind = GAMES.iter().find(|kind| kind.info.id == board.info.id);
        let mode = board.info.modes.iter().position(|mode| mode.id == board.mode.id);
        let mut setup = Setup { mode: mode.unwrap(), players: 1, seed, ..Setup::default() };
        match (board.variant, board.mode.option) {
            (Variant::Daily(day), _) => setup = daily::run_of(day, board.mode, setup),
            (Variant::House(track), Some(option)) => setup.settings.set(option, track),
            _ => {}
        }
        let mut session = Session::new(kind.unwrap(), setup, Source::Players).unwrap();
        let mut bot = session.game.bot(0, Skill::EXPERT, seed);
        while session.game.outcome().is_none() {
            let command = match session.tick < ticks {
                true => bot(session.game()),
                false => {
                    Command::turning(2.0).pressing(Button::Primary, session.tick.is_multiple_of(30))
                }
            };
            session.update(&[command, Command::default()], None);
        }
        Replay::of(&session, ["BOT".into(), String::new()]).expect("it ended in time")
    }
}
