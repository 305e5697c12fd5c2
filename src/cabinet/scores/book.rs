//! The score book: the best runs, and lifetime totals. Every entry has an id that is unique to it
//! and a revision that only its own installation raises, so merging two books in any order, any
//! number of times, gives the same result.

use crate::engine::command::SEATS;
use crate::engine::document::{Document, should_be};
use crate::engine::figures::{Figure, Ranking, Unit};
use crate::engine::game::{Info, Mode};
use crate::engine::text::{Message, Text, text};
use crate::games::GAMES;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub const PLACES: usize = 100;
/// Each name keeps this many of its best runs, wherever they rank. The runs on a result screen may
/// yet be signed by someone else, so they must not be able to push out a personal best.
const BESTS_KEPT: usize = SEATS + 1;

const ENTRIES: Text =
    text("a list of entries, each with an id and a board", "id と board を持つ記録のリスト");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Book {
    /// Names this browser's totals. An export has none.
    #[serde(default)]
    pub installation: String,
    runs: Entries,
    totals: Entries,
}

/// By id. It is stored as a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Entry>", into = "Vec<Entry>")]
struct Entries(BTreeMap<String, Entry>);

/// One run, or one name's totals in one installation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub id: String,
    pub revision: u32,
    /// As in [`Board::name`].
    pub board: String,
    pub name: String,
    /// Seconds since 1970.
    pub date: u32,
    pub backspin: bool,
    /// By [`Figure::id`]. Those that this release does not know are kept.
    pub figures: BTreeMap<String, u32>,
}

/// The rankings of one mode.
#[derive(Clone, Copy)]
pub struct Board {
    pub info: &'static Info,
    pub mode: &'static Mode,
}

impl Board {
    pub fn all() -> impl Iterator<Item = Board> {
        GAMES
            .iter()
            .flat_map(|game| game.info.modes.iter().map(|mode| Board { info: game.info, mode }))
    }

    /// `game/mode`.
    pub fn name(self) -> String {
        format!("{}/{}", self.info.id, self.mode.id)
    }
}

impl Document for Book {
    const FORMAT: &str = "jogcade-scores";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Message> {
        for (path, entries) in [("/runs", &self.runs), ("/totals", &self.totals)] {
            if entries.0.values().any(|entry| entry.id.is_empty() || entry.board.is_empty()) {
                return Err(should_be(path, ENTRIES));
            }
        }
        Ok(())
    }
}

impl Book {
    pub fn merge(&mut self, other: &Book) {
        other.runs.0.values().for_each(|run| self.runs.keep_latest(run.clone()));
        other.totals.0.values().for_each(|total| self.totals.keep_latest(total.clone()));
    }

    /// Enters a run, in place of an earlier revision of it if that is given.
    pub fn enter(&mut self, run: &Entry, replaces: Option<&Entry>) {
        self.runs.keep_latest(run.clone());
        let board = Board::all().find(|board| board.name() == run.board);
        if board.is_some_and(|board| board.mode.rankings.iter().any(|ranking| ranking.lifetime)) {
            if let Some(earlier) = replaces {
                self.count(earlier, u32::saturating_sub);
            }
            self.count(run, u32::saturating_add);
        }
    }

    /// Forgets runs that are in no top 100 and are not among anyone's best. Boards that this release
    /// does not know are left whole.
    pub fn prune(&mut self) {
        let mut unwanted = Vec::new();
        for board in Board::all() {
            let (name, mut wanted) = (board.name(), BTreeSet::new());
            for ranking in board.mode.rankings.iter().filter(|ranking| !ranking.lifetime) {
                let mut better_runs: BTreeMap<&str, usize> = BTreeMap::new();
                for (place, run) in sorted(self.runs.on(&name), ranking).into_iter().enumerate() {
                    let better = better_runs.entry(&run.name).or_default();
                    if place < PLACES || *better < BESTS_KEPT {
                        wanted.insert(&run.id);
                    }
                    *better += 1;
                }
            }
            let ids = self.runs.on(&name).map(|run| &run.id);
            unwanted.extend(ids.filter(|id| !wanted.contains(id)).cloned());
        }
        unwanted.iter().for_each(|id| _ = self.runs.0.remove(id));
    }

    /// Best first. Ties go by the second figure, and then to whoever was first.
    pub fn ranked(&self, board: &str, ranking: &Ranking) -> Vec<Entry> {
        if !ranking.lifetime {
            return sorted(self.runs.on(board), ranking).into_iter().cloned().collect();
        }
        let mut by_name: BTreeMap<&str, Entry> = BTreeMap::new();
        for total in self.totals.on(board) {
            let sum = by_name.entry(&total.name);
            sum.and_modify(|sum| sum.combine(total, u32::saturating_add)).or_insert(total.clone());
        }
        sorted(by_name.values(), ranking).into_iter().cloned().collect()
    }

    fn count(&mut self, run: &Entry, combine: fn(u32, u32) -> u32) {
        let id = format!("{}/{}/{}", self.installation, run.board, run.name);
        let kept = self.totals.0.get(&id);
        let mut total = Entry {
            revision: kept.map_or(0, |kept| kept.revision.saturating_add(1)),
            figures: kept.map(|kept| kept.figures.clone()).unwrap_or_default(),
            backspin: false,
            id,
            ..run.clone()
        };
        total.combine(run, combine);
        self.totals.keep_latest(total);
    }
}

impl Entry {
    pub fn value(&self, figure: &Figure) -> u32 {
        self.figures.get(figure.id).copied().unwrap_or(0)
    }

    fn combine(&mut self, other: &Entry, combine: fn(u32, u32) -> u32) {
        for (figure, count) in &other.figures {
            let own = self.figures.entry(figure.clone()).or_default();
            *own = combine(*own, *count);
        }
        self.date = self.date.max(other.date);
    }

    /// Greater is better.
    fn merit(&self, ranking: &Ranking) -> [u32; 3] {
        let [first, second] = [Some(ranking.by), ranking.then].map(|figure| {
            let value = figure.and_then(|figure| self.figures.get(figure.id));
            let less_is_better = figure.is_some_and(|figure| figure.unit == Unit::Ticks);
            value.map_or(0, |&value| if less_is_better { !value } else { value })
        });
        [first, second, !self.date]
    }
}

impl Entries {
    fn on(&self, board: &str) -> impl Iterator<Item = &Entry> {
        self.0.values().filter(move |entry| entry.board == board)
    }

    fn keep_latest(&mut self, entry: Entry) {
        if self.0.get(&entry.id).is_none_or(|kept| kept.revision < entry.revision) {
            self.0.insert(entry.id.clone(), entry);
        }
    }
}

impl From<Vec<Entry>> for Entries {
    fn from(list: Vec<Entry>) -> Entries {
        let mut entries = Entries::default();
        list.into_iter().for_each(|entry| entries.keep_latest(entry));
        entries
    }
}

impl From<Entries> for Vec<Entry> {
    fn from(entries: Entries) -> Vec<Entry> {
        entries.0.into_values().collect()
    }
}

/// A name whose only run was signed by someone else is left with totals of nothing, and left out.
fn sorted<'a>(entries: impl Iterator<Item = &'a Entry>, ranking: &Ranking) -> Vec<&'a Entry> {
    let mut entries: Vec<&Entry> =
        entries.filter(|entry| entry.figures.values().any(|count| *count > 0)).collect();
    entries.sort_by_cached_key(|entry| Reverse(entry.merit(ranking)));
    entries
}
