//! What the cabinet has to tell the page. The shell collects these after each call has returned,
//! so a listener is free to call back in.

use super::Status;
use crate::engine::command::SEATS;
use crate::engine::data::{Data, record};

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Status(Status),
    /// `player` counts from 0, as an index into `state().players`.
    Score {
        player: usize,
        score: u32,
    },
    GameOver(Data),
    Error {
        code: &'static str,
        message: String,
    },
    /// A line to show for a while.
    Advice(String),
    /// Play has begun with sound still locked, and the line to show if it must stay so.
    WantsSound(String),
    /// A line for screen readers alone.
    Announce(String),
    /// The labels and states of the page's own buttons.
    Toolbar(Data),
    /// The dialog to show, or null for none.
    Dialog(Data),
    /// A deck or gamepad moved the dialog's focus, or used what has it.
    Gesture(Data),
    SaveSettings(Data),
    /// Asks for a transaction on the stored scores.
    SyncScores,
    /// Opens a socket to the server in place of any other, or with null only closes.
    Socket(Data),
    /// A list goes as bytes, and a record as JSON.
    Send(Data),
    FetchRankings,
    Download(Data),
    Copy(String),
}

/// What the page was last told, so that only changes are sent.
#[derive(Default)]
pub struct Reported {
    pub status: Option<Status>,
    pub scores: [u32; SEATS],
    pub screen: Option<super::report::Screen>,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Picker => "picker",
            Status::Ready => "ready",
            Status::Playing => "playing",
            Status::Paused => "paused",
            Status::Rewinding => "rewinding",
            Status::Over => "over",
            Status::Error => "error",
        }
    }
}

impl From<Notice> for Data {
    fn from(notice: Notice) -> Data {
        let (kind, detail) = match notice {
            Notice::Status(status) => ("status", record! { status: status.name() }),
            Notice::Score { player, score } => ("score", record! { player: player, score: score }),
            Notice::GameOver(result) => ("gameover", result),
            Notice::Error { code, message } => ("error", record! { code: code, message: message }),
            Notice::Advice(line) => ("advice", line.into()),
            Notice::WantsSound(line) => ("wantsSound", line.into()),
            Notice::Announce(line) => ("announce", line.into()),
            Notice::Toolbar(toolbar) => ("toolbar", toolbar),
            Notice::Dialog(dialog) => ("dialog", dialog),
            Notice::Gesture(gesture) => ("gesture", gesture),
            Notice::SaveSettings(settings) => ("saveSettings", settings),
            Notice::SyncScores => ("syncScores", Data::Null),
            Notice::Socket(opening) => ("socket", opening),
            Notice::Send(message) => ("send", message),
            Notice::FetchRankings => ("fetchRankings", Data::Null),
            Notice::Download(file) => ("download", file),
            Notice::Copy(text) => ("copy", text.into()),
        };
        record! { kind: kind, detail: detail }
    }
}
