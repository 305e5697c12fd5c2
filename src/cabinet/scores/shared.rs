//! A server's rankings. They are fetched when they are about to be shown, and never stored.

use super::book::Entry;
use crate::cabinet::Cabinet;
use crate::engine::data::Data;
use crate::engine::stored::{Stored, stored};

/// What `/api/rankings` answers, in the order of the online mode's own rankings.
#[derive(Default)]
pub struct Shared {
    rankings: Vec<Table>,
}

#[derive(Default)]
struct Table {
    entries: Vec<Entry>,
}

stored!(Shared { "rankings": rankings });
stored!(Table { "entries": entries });

impl Shared {
    /// Best first; nothing until the server has answered.
    pub fn ranked(&self, ranking: usize) -> Option<&[Entry]> {
        self.rankings.get(ranking).map(|table| &table.entries[..])
    }
}

impl Cabinet {
    /// Takes the server's answer, which is null if there was none.
    pub fn show_shared_rankings(&mut self, answer: &Data) {
        if self.scores.shared.load(answer).is_err() {
            self.scores.shared = Shared::default();
        }
        self.review_scores();
    }
}
