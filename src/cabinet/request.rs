//! All that can be asked of the cabinet. [`flow`](super::flow) carries it out.

use super::context::Choice;
use super::dialogs::Page;
use super::screens::viewer::film::Reel;
use crate::controls::devices::Hold;
use crate::engine::setting::Setting;
use crate::engine::text::{Message, Text};
use crate::session::replay::{Received, Replay};

/// What a screen, a dialog or the page asks of the cabinet. One that makes no sense on the present
/// screen does nothing.
#[derive(Debug, PartialEq)]
pub enum Request {
    Picker(Choice),
    Ready(Choice),
    Demo(Choice),
    Start,
    Pause,
    Resume,
    /// Takes hold of time for as long as this is held.
    Backspin(Hold),
    LetGoOfTime,
    /// Ends a run as it stands, without waiting for any last chance to pass.
    Finish,
    /// The same, for an online run that the player is leaving.
    Quit,
    /// The server has begun the next run.
    NextRound,
    /// A party's count-in is over.
    PlayOn,
    /// Goes back to the picker, or as near to it as the page allows.
    Leave,
    Open(Page),
    CloseDialog,
    /// Names a player. [`Request::Sign`] also names the run that they have just finished.
    Name {
        seat: usize,
        name: String,
    },
    Sign {
        seat: usize,
        name: String,
    },
    /// Changes a setting that the ready screen shows.
    SetOption(&'static Setting, u32),
    Advise(Text),
    /// Plays a replay, or makes a film of it, and then comes back.
    Watch(Box<Replay>, Option<Reel>),
    /// Gets ready to play the run that someone else has.
    TakeUp(Box<Received>),
    ReplayEnded,
    /// It does not play to the result that it states.
    ReplayFailed(Message),
    Share,
    MakeRoom,
    /// Begins a party's turn again, with so many players.
    Turn {
        players: usize,
    },
    SignTurn {
        seat: usize,
        name: String,
    },
}
