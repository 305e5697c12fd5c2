//! The score book: the best runs, and lifetime totals. Every entry has an id that is unique to it
//! and a revision that only its own installation raises, so merging two books in any order, any
//! number of times, gives the same result.

use crate::engine::data::Data;
use crate::engine::figures::{Ranking, Unit};
use crate::engine::game::{Info, Mode};
use crate::engine::stored::{Counts, Format, Misfit, Unreadable, stored};
use crate::games::GAMES;

pub const FORMAT: Format = Format { name: "jogcade-scores", version: 1 };
pub const PLACES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Book {
    /// Names this browser's totals. An export has none.
    pub installation: String,
    /// Both are kept in order of id.
    runs: Vec<Entry>,
    totals: Vec<Entry>,
}

stored!(Book { "installation": installation, "runs": runs, "totals": totals });

/// One run, or one name's totals in one installation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub id: String,
    pub revision: u32,
    /// `game/mode`.
    pub board: String,
    pub name: String,
    /// Seconds since 1970.
    pub date: u32,
    pub backspin: bool,
    pub figures: Counts,
}

stored!(Entry {
    "id": id, "revision": revision, "board": board, "name": name,
    "date": date, "backspin": backspin, "figures": figures,
});

/// The key under which a mode's runs are stored.
pub fn board_name(info: &Info, mode: &Mode) -> String {
    format!("{}/{}", info.id, mode.id)
}

/// Every board's name and rankings.
pub fn boards() -> Vec<(String, &'static [Ranking])> {
    let mut boards = Vec::new();
    for game in GAMES {
        for mode in game.info.modes {
            boards.push((board_name(game.info, mode), mode.rankings));
        }
    }
    boards
}

impl Book {
    pub fn read(data: &Data) -> Result<Book, Unreadable> {
        let mut listed = Book::default();
        FORMAT.load(data, &mut listed)?;
        for (key, entries) in [("runs", &listed.runs), ("totals", &listed.totals)] {
            if data.get(key).is_none()
                || entries.iter().any(|entry| entry.id.is_empty() || entry.board.is_empty())
            {
                return Err(Unreadable::Damaged(
                    Misfit::new("a list of entries, each with an id and a board").within(&key),
                ));
            }
        }
        let mut book = Book { installation: listed.installation.clone(), ..Book::default() };
        book.merge(&listed);
        Ok(book)
    }

    pub fn merge(&mut self, other: &Book) {
        other.runs.iter().for_each(|run| keep_latest(&mut self.runs, run));
        other.totals.iter().for_each(|total| keep_latest(&mut self.totals, total));
    }

    /// Enters a run, in place of an earlier revision of it if that is given.
    pub fn enter(&mut self, run: &Entry, replaces: Option<&Entry>) {
        keep_latest(&mut self.runs, run);
        let has_totals = |(board, rankings): &(String, &[Ranking])| {
            *board == run.board && rankings.iter().any(|r| r.lifetime)
        };
        if boards().iter().any(has_totals) {
            if let Some(earlier) = replaces {
                self.count(earlier, u32::saturating_sub);
            }
            self.count(run, u32::saturating_add);
        }
    }

    fn count(&mut self, run: &Entry, combine: fn(u32, u32) -> u32) {
        let id = format!("{}/{}/{}", self.installation, run.board, run.name);
        let mut total = Entry { id, revision: 0, figures: Counts::default(), ..run.clone() };
        if let Some(kept) = self.totals.iter().find(|kept| kept.id == total.id) {
            (total.revision, total.figures) =
                (kept.revision.saturating_add(1), kept.figures.clone());
        }
        total.backspin = false;
        total.combine(run, combine);
        keep_latest(&mut self.totals, &total);
    }

    /// Forgets runs that are in no top 100 and are nobody's best. Boards that this release does
    /// not know are left whole.
    pub fn prune(&mut self) {
        for (board, rankings) in boards() {
            let mut wanted: Vec<String> = Vec::new();
            for ranking in rankings.iter().filter(|ranking| !ranking.lifetime) {
                let mut names: Vec<String> = Vec::new();
                for (place, run) in self.ranked(&board, ranking).into_iter().enumerate() {
                    if add_new(&mut names, run.name) | (place < PLACES) {
                        add_new(&mut wanted, run.id);
                    }
                }
            }
            self.runs.retain(|run| run.board != board || wanted.binary_search(&run.id).is_ok());
        }
    }

    /// Best first. Ties go by the second figure, and then to whoever was first.
    pub fn ranked(&self, board: &str, ranking: &Ranking) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for entry in if ranking.lifetime { &self.totals } else { &self.runs }
            .iter()
            .filter(|entry| entry.board == board)
        {
            match entries
                .iter_mut()
                .filter(|_| ranking.lifetime)
                .find(|same| same.name == entry.name)
            {
                Some(same) => same.combine(entry, u32::saturating_add),
                None => entries.push(entry.clone()),
            }
        }
        let mut ranked: Vec<Entry> = Vec::new();
        // A name whose only run was renamed is left with totals of nothing.
        for entry in
            entries.into_iter().filter(|entry| entry.figures.0.iter().any(|(_, count)| *count > 0))
        {
            let place =
                ranked.partition_point(|ahead| ahead.merit(ranking) >= entry.merit(ranking));
            ranked.insert(place, entry);
        }
        ranked
    }
}

impl Entry {
    fn combine(&mut self, other: &Entry, combine: fn(u32, u32) -> u32) {
        for (figure, count) in &other.figures.0 {
            self.figures.set(figure, combine(self.figures.get(figure).unwrap_or(0), *count));
        }
        self.date = self.date.max(other.date);
    }

    /// Greater is better.
    fn merit(&self, ranking: &Ranking) -> [u32; 3] {
        let [first, second] = [Some(ranking.by), ranking.then].map(|figure| {
            let value = figure.and_then(|figure| self.figures.get(figure.id));
            let less_is_better = figure.is_some_and(|figure| figure.unit == Unit::Ticks);
            value.map_or(0, |value| if less_is_better { !value } else { value })
        });
        [first, second, !self.date]
    }
}

fn keep_latest(entries: &mut Vec<Entry>, entry: &Entry) {
    match entries.binary_search_by(|kept| kept.id.cmp(&entry.id)) {
        Ok(index) if entries[index].revision >= entry.revision => {}
        Ok(index) => entries[index] = entry.clone(),
        Err(index) => entries.insert(index, entry.clone()),
    }
}

/// Adds to a sorted list. Returns false if it was there already.
fn add_new(sorted: &mut Vec<String>, item: String) -> bool {
    sorted.binary_search(&item).map_err(|index| sorted.insert(index, item)).is_err()
}
