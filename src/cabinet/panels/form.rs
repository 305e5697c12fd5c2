//! What a dialog is made of. The shell turns these into real DOM: see www/dialog.ts.

use crate::engine::data::{Data, record};
use crate::engine::text::{Lang, Message, Text};

/// Files past this size are refused unread. A full score book is under a tenth of it.
pub const MAX_FILE_BYTES: u32 = 4_000_000;

/// What a control does when it is used.
#[derive(Clone, Copy)]
pub enum Act {
    Open(super::Panel),
    Close,
    Board,
    Ranking,
    ExportScores,
    ImportScores,
    Name(usize),
    Dial(&'static crate::cabinet::settings::Dial),
    KeySet,
    Bind(usize),
    ResetKeys,
    CopyReport,
    /// With an index into the connected controllers.
    Learn(usize),
    /// With an index into the saved profiles.
    ExportProfile(usize),
    ForgetProfile(usize),
    ImportProfile,
    NextStep,
    SkipRightDeck,
}

pub struct Form {
    pub lang: Lang,
    pub items: Vec<Data>,
    /// What each item does, if it is a control.
    pub acts: Vec<Option<Act>>,
}

impl Form {
    pub fn say(&self, message: impl Into<Message>) -> String {
        message.into().get(self.lang)
    }

    /// Every item has the same fields, so that the shell can compare and patch any two.
    pub fn add(&mut self, kind: &str, label: &str, value: Data, options: Data, act: Option<Act>) {
        self.items.push(record! { kind: kind, label: label, value: value, options: options });
        self.acts.push(act);
    }

    pub fn heading(&mut self, label: &str) {
        self.add("heading", label, Data::Null, Data::Null, None);
    }

    pub fn paragraph(&mut self, words: &str) {
        self.add("paragraph", "", words.into(), Data::Null, None);
    }

    pub fn button(&mut self, label: Text, act: Act) {
        self.add("button", label.get(self.lang), Data::Null, Data::Null, Some(act));
    }

    pub fn file(&mut self, label: Text, act: Act) {
        self.add("file", label.get(self.lang), MAX_FILE_BYTES.into(), Data::Null, Some(act));
    }

    /// The control reports the index of the option that is chosen.
    pub fn select(&mut self, label: Text, chosen: usize, options: Vec<Data>, act: Act) {
        self.add("select", label.get(self.lang), chosen.into(), Data::List(options), Some(act));
    }
}
