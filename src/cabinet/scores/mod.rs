//! Keeping scores. A change shows at once in the book in memory. It then waits for the shell to
//! open a transaction, and is made again to whatever is stored by then, so tabs never undo each other.

pub mod book;
pub mod naming;
mod shared;
#[cfg(test)]
mod tests;

use super::notice::Notice;
use super::{Cabinet, Status, words};
use crate::engine::command::SEATS;
use crate::engine::data::Data;
use crate::engine::figures::{Ranking, Unit};
use crate::engine::game::Outcome;
use crate::engine::stored::{Counts, Unreadable};
use book::{Book, Entry, FORMAT, PLACES};
use naming::Naming;
use shared::Shared;

#[derive(Default)]
pub struct Scores {
    pub book: Book,
    pub shared: Shared,
    /// Oldest first. Those that a transaction is writing stay until it has succeeded.
    unsaved: Vec<Change>,
    being_saved: usize,
    /// The run that is on the result screen, for each seat that was ranked.
    pub results: [Option<Placed>; SEATS],
    /// The seat whose name the keys and gamepad choose.
    pub signing: usize,
    /// The best in the chosen mode's first ranking, as it is shown.
    pub best: String,
}

enum Change {
    Enter { run: Entry, replaces: Option<Entry> },
    Import(Book),
}

pub struct Placed {
    entry: Entry,
    /// From 1; none outside the top 100.
    pub place: Option<usize>,
    /// That player's best, unless this run is it.
    pub personal_best: Option<String>,
    pub naming: Naming,
    /// It came to nothing, so there is nothing to celebrate even if it is the only run.
    pub blank: bool,
}

/// What the shell's transaction should do.
#[derive(Debug, PartialEq)]
pub struct Update {
    /// Keep a copy of what was stored, which is damaged.
    pub set_aside: bool,
    pub write: Option<Data>,
}

impl Placed {
    pub fn is_record(&self) -> bool {
        self.place == Some(1) && !self.blank
    }

    pub fn is_personal_best(&self) -> bool {
        self.personal_best.is_none() && !self.blank
    }
}

impl Change {
    fn apply(&self, book: &mut Book) {
        match self {
            Change::Enter { run, replaces } => book.enter(run, replaces.as_ref()),
            Change::Import(other) => book.merge(other),
        }
        book.prune();
    }
}

impl Cabinet {
    /// Called within a transaction, with what is stored, if anything.
    pub fn update_scores(&mut self, stored: Option<&Data>) -> Update {
        let (mut book, set_aside) = match stored.map(Book::read) {
            None => (Book::default(), false),
            Some(Ok(book)) => (book, false),
            Some(Err(Unreadable::Newer)) => {
                self.advise(words::STORED_BY_NEWER);
                return Update { set_aside: false, write: None };
            }
            Some(Err(_)) => {
                self.advise(words::SET_ASIDE);
                (Book::default(), true)
            }
        };
        if book.installation.is_empty() {
            book.installation = self.new_id();
        }
        let scores = &mut self.scores;
        scores.unsaved.iter().for_each(|change| change.apply(&mut book));
        scores.being_saved = scores.unsaved.len();
        let write = (set_aside || scores.being_saved > 0).then(|| FORMAT.save(&book));
        scores.book = book;
        self.review_scores();
        Update { set_aside, write }
    }

    /// The transaction has succeeded.
    pub fn scores_saved(&mut self) {
        self.scores.unsaved.drain(..std::mem::take(&mut self.scores.being_saved));
    }

    pub(super) fn import_scores(&mut self, data: &Data) -> Result<(), Unreadable> {
        self.change_scores(Change::Import(Book::read(data)?));
        Ok(())
    }

    pub(super) fn export_scores(&self) -> Data {
        let mut book = self.scores.book.clone();
        book.installation.clear();
        FORMAT.save(&book)
    }

    /// Enters the run that has just ended, if it counts.
    pub(super) fn rank_run(&mut self) {
        self.scores.results = Default::default();
        let against_the_clock = self.main_ranking().by.unit == Unit::Ticks;
        let counts = self.run.ranked || self.link.is_some();
        if !counts || against_the_clock && self.run.game.outcome() == Some(Outcome::Lost) {
            return;
        }
        for seat in 0..self.run.players {
            // In a race, only whoever crossed the line has a time.
            if against_the_clock
                && matches!(self.run.game.outcome(), Some(Outcome::Winner(side)) if side != seat)
            {
                continue;
            }
            let figures = self
                .run
                .stats(seat)
                .into_iter()
                .map(|stat| (stat.figure.id.to_owned(), stat.value));
            let run = Entry {
                id: self.new_id(),
                revision: 0,
                board: self.board(),
                name: self.settings.name(seat).to_owned(),
                date: (self.host.date)(),
                backspin: self.run.backspin.as_ref().is_some_and(|backspin| backspin.used),
                figures: Counts(figures.collect()),
            };
            let placed = Placed {
                entry: run.clone(),
                place: None,
                personal_best: None,
                naming: Naming::default(),
                blank: run.figures.get(self.main_ranking().by.id) == Some(0),
            };
            self.scores.results[seat] = Some(placed);
            self.change_scores(Change::Enter { run, replaces: None });
        }
    }

    /// Names a seat, and with it the run that it has just finished.
    pub(super) fn name_seat(&mut self, seat: usize, typed: &str) {
        self.settings.set_name(seat, typed);
        self.save_settings();
        self.send_name();
        if let Some(Placed { entry, naming, .. }) =
            self.scores.results[seat].as_mut().filter(|_| self.status == Status::Over)
        {
            let run = Entry {
                name: self.settings.name(seat).to_owned(),
                revision: entry.revision + 1,
                ..entry.clone()
            };
            let replaces = Some(std::mem::replace(entry, run.clone()));
            *naming = Naming::default();
            self.change_scores(Change::Enter { run, replaces });
        }
    }

    fn change_scores(&mut self, change: Change) {
        // An online run is the server's to keep.
        if !(self.run.mode.online && matches!(change, Change::Enter { .. })) {
            change.apply(&mut self.scores.book);
            self.scores.unsaved.push(change);
            self.notices.push(Notice::SyncScores);
        }
        self.review_scores();
    }

    /// Works out again what the screens show from the book.
    pub(super) fn review_scores(&mut self) {
        let ranking = self.main_ranking();
        let own = self.scores.book.ranked(&self.board(), ranking);
        let shared = self.scores.shared.ranked(0).unwrap_or_default();
        let ranked = if self.run.mode.online { shared } else { &own };
        let shown =
            |entry: &Entry| ranking.by.format(entry.figures.get(ranking.by.id).unwrap_or(0).into());
        self.scores.best = ranked.first().map_or(ranking.by.format(0), shown);
        for placed in self.scores.results.iter_mut().flatten() {
            if let Some(link) = &self.link {
                placed.entry.id = link.recorded.clone();
            }
            placed.place = ranked
                .iter()
                .take(PLACES)
                .position(|run| run.id == placed.entry.id)
                .map(|index| index + 1);
            let best = ranked.iter().find(|run| run.name == placed.entry.name);
            placed.personal_best = best.filter(|best| best.id != placed.entry.id).map(shown);
        }
        self.refresh_panel();
    }

    /// Someone is part of the way through choosing a name.
    pub(super) fn is_naming(&self) -> bool {
        self.scores.results.iter().flatten().any(|placed| placed.naming != Naming::Settled)
    }

    pub(super) fn is_latest_result(&self, entry: &Entry) -> bool {
        self.scores.results.iter().flatten().any(|placed| placed.entry.id == entry.id)
    }

    pub(super) fn board(&self) -> String {
        book::board_name(self.run.info, self.run.mode)
    }

    fn main_ranking(&self) -> &'static Ranking {
        &self.run.mode.rankings[0]
    }

    /// 64 random bits and the date, which no other run or installation will have.
    fn new_id(&mut self) -> String {
        format!("{:08x}{:08x}{:08x}", (self.host.date)(), self.rng.bits(), self.rng.bits())
    }
}
