//! Which runs keep their replays. The shell stores them apart from the book, by the run's id.

use super::book::{Book, Entry};
use serde::Serialize;
use std::collections::BTreeSet;
use tsify::Tsify;

const MOST_KEPT: usize = 500;

#[derive(Default)]
pub struct Replays {
    /// The last ranked run's, until it has been handed to the shell.
    pub unsaved: Option<Kept>,
    /// The runs whose replays the shell has.
    pub stored: BTreeSet<String>,
}

#[derive(Serialize, Tsify)]
pub struct Kept {
    pub run: String,
    pub text: String,
}

/// What the shell is to do once the scores are safe.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ReplayPlan {
    add: Option<Kept>,
    /// Every other replay is deleted.
    keep: Vec<String>,
}

impl Replays {
    /// The `latest` run may yet be given any name, so it is kept, and outdates nobody's best.
    pub fn plan(&mut self, book: &Book, latest: Option<&str>) -> ReplayPlan {
        let bests = book.personal_bests(|entry| Some(run_of(entry)) != latest);
        // An id begins with its date.
        let runs: BTreeSet<&str> = bests.into_iter().map(run_of).chain(latest).collect();
        let keep = runs.into_iter().rev().take(MOST_KEPT).map(str::to_owned).collect();
        ReplayPlan { add: self.unsaved.take(), keep }
    }
}

/// An entry's id is its run's, and then its seat.
pub fn run_of(entry: &Entry) -> &str {
    entry.id.strip_suffix(['0', '1']).unwrap_or(&entry.id)
}
