//! The table of a top 100.

use super::Action;
use super::form::{FormBuilder, Item, Row};
use crate::cabinet::context::Context;
use crate::cabinet::notice::Notice;
use crate::cabinet::scores::book::{Board, Entry, PLACES};
use crate::cabinet::words;
use crate::engine::figures::Figure;
use crate::engine::text::{Message, Text};

pub struct Rankings {
    board: Board,
    /// An index into the board's rankings.
    ranking: usize,
}

impl Rankings {
    pub fn of_choice(context: &Context) -> Rankings {
        let board = Board { info: context.choice.info(), mode: context.choice.mode() };
        Rankings { board, ranking: 0 }
    }

    pub fn choose_board(&mut self, index: usize, context: &Context) {
        if let Some(&board) = boards(context).get(index) {
            *self = Rankings { board, ranking: 0 };
        }
    }

    pub fn choose_ranking(&mut self, index: usize) {
        self.ranking = index.min(self.board.mode.rankings.len() - 1);
    }

    /// An online board is the server's, and must be asked for.
    pub fn fetch(&self) -> Option<Notice> {
        self.board.mode.online.then_some(Notice::FetchRankings)
    }

    pub fn fill(&self, form: &mut FormBuilder, context: &Context) -> Text {
        let (boards, rankings) = (boards(context), self.board.mode.rankings);
        let title = |board: &Board| format!("{} · {}", board.info.title, form.say(board.mode.name));
        let chosen = boards.iter().position(|board| board.name() == self.board.name());
        form.select(
            words::GAME,
            chosen.unwrap_or(0),
            boards.iter().map(title).collect(),
            Action::Board,
        );
        if rankings.len() > 1 {
            let names = rankings.iter().map(|ranking| {
                let scope = if ranking.lifetime { words::LIFETIME_BY } else { words::RUNS_BY };
                form.say(Message::from(scope).and(ranking.by.label))
            });
            form.select(words::RANKING, self.ranking, names.collect(), Action::Ranking);
        }

        match context.scores.ranked(self.board, self.ranking) {
            None => form.paragraph(words::NO_ANSWER),
            Some(entries) if entries.is_empty() => form.paragraph(words::NO_SCORES),
            Some(entries) => form.show(self.table(&entries, context)),
        }
        if !self.board.mode.online {
            form.button(words::EXPORT, Action::ExportScores);
            form.file(words::IMPORT, Action::ImportScores);
        }
        words::RANKINGS
    }

    fn table(&self, entries: &[Entry], context: &Context) -> Item {
        let ranking = &self.board.mode.rankings[self.ranking];
        let figures: Vec<&Figure> =
            [Some(ranking.by), ranking.then].into_iter().flatten().collect();
        let labels = figures.iter().map(|figure| figure.label);
        let columns = [words::PLACE, words::NAME].into_iter().chain(labels).chain([words::DATE]);
        let row = |(place, entry): (usize, &Entry)| {
            let name = if entry.name.is_empty() {
                context.say(words::NO_NAME)
            } else {
                entry.name.clone()
            };
            let values = figures.iter().map(|figure| figure.format(entry.value(figure).into()));
            Row {
                cells: [place.to_string(), name].into_iter().chain(values).collect(),
                date: entry.date,
                mark: entry.backspin.then(|| context.say(words::USED_BACKSPIN)),
                latest: context.scores.is_latest(entry),
            }
        };
        Item::Table {
            label: context.say(words::RANKINGS),
            columns: columns.map(|column| context.say(column)).collect(),
            rows: (1..=PLACES).zip(entries).map(row).collect(),
        }
    }
}

fn boards(context: &Context) -> Vec<Board> {
    Board::all().filter(|board| !board.mode.online || context.config.server.is_some()).collect()
}
