//! Runs that can be sent to someone. A challenge says how to play the same run and what to beat. A
//! replay is a challenge with its log. docs/replays.md has the format.

mod challenge;
#[cfg(not(target_arch = "wasm32"))]
mod check;
mod format;
mod playback;
mod timeline;

pub use challenge::{Challenge, Mark};
#[cfg(not(target_arch = "wasm32"))]
pub use check::Checked;
#[cfg(test)]
pub(super) use format::pack;
pub use format::{LONGEST_TEXT, Received};
pub use playback::Playback;
pub use timeline::Timeline;

use super::Session;
use super::log::Log;
use crate::engine::command::SEATS;
use crate::engine::text::Message;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub challenge: Challenge,
    pub log: Arc<Log>,
}

impl Replay {
    /// None unless it was played here, in a local mode and within the limits of a log.
    pub fn of(session: &Session, names: [String; SEATS]) -> Option<Replay> {
        let is_whole = session.source.is_logged() && !session.log.is_too_long();
        (is_whole && !session.mode().online).then(|| Replay {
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

    /// Its length, in sixtieths of a second.
    pub fn steps(&self) -> u32 {
        self.log.steps()
    }
}
