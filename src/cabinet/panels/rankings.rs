//! The table of a top 100.

use super::form::{Act, Form};
use crate::cabinet::notice::Notice;
use crate::cabinet::scores::book::{PLACES, board_name};
use crate::cabinet::{Cabinet, words};
use crate::engine::data::{Data, record};
use crate::engine::game::{Info, Mode};
use crate::engine::text::Text;
use crate::games::GAMES;

type Board = (&'static Info, &'static Mode);

impl Cabinet {
    pub(super) fn show_own_board(&mut self) {
        let is_own =
            |(info, mode): &Board| (info.id, mode.id) == (self.run.info.id, self.run.mode.id);
        self.show_board(self.boards().iter().position(is_own).unwrap_or(0));
    }

    pub(super) fn show_board(&mut self, index: usize) {
        (self.panels.board, self.panels.ranking) = (index, 0);
        if self.boards().get(index).is_some_and(|(_, mode)| mode.online) {
            self.notices.push(Notice::FetchRankings);
        }
    }

    fn boards(&self) -> Vec<Board> {
        let mut boards = Vec::new();
        for game in GAMES {
            for mode in self.offered(game.info.modes) {
                boards.push((game.info, mode));
            }
        }
        boards
    }

    pub(super) fn rankings_form(&self, form: &mut Form) -> Text {
        let lang = form.lang;
        let (boards, mut titles) = (self.boards(), Vec::new());
        for (info, mode) in &boards {
            titles.push(format!("{} · {}", info.title, mode.name.get(lang)).into());
        }
        form.select(words::GAME, self.panels.board, titles, Act::Board);

        // The list is one shorter if the server has been taken away meanwhile.
        let (info, mode) = boards[self.panels.board.min(boards.len() - 1)];
        let (rankings, chosen) = (mode.rankings, self.panels.ranking.min(mode.rankings.len() - 1));
        if rankings.len() > 1 {
            let mut names = Vec::new();
            for ranking in rankings {
                let scope = if ranking.lifetime { words::LIFETIME_BY } else { words::RUNS_BY };
                names.push(form.say(scope.with(&[&ranking.by.label.get(lang)])).into());
            }
            form.select(words::RANKING, chosen, names, Act::Ranking);
        }

        let ranking = &rankings[chosen];
        let figures: Vec<_> = [Some(ranking.by), ranking.then].into_iter().flatten().collect();
        let mut columns = vec![words::PLACE.get(lang), words::NAME.get(lang)];
        columns.extend(figures.iter().map(|figure| figure.label.get(lang)));
        columns.push(words::DATE.get(lang));

        let mut rows = Vec::new();
        let own = self.scores.book.ranked(&board_name(info, mode), ranking);
        let entries = if mode.online { self.scores.shared.ranked(chosen) } else { Some(&own[..]) };
        for (index, entry) in entries.unwrap_or_default().iter().take(PLACES).enumerate() {
            let name = if entry.name.is_empty() { words::NO_NAME.get(lang) } else { &entry.name };
            let mut cells = vec![(index + 1).to_string().into(), name.into()];
            for figure in &figures {
                cells.push(figure.format(entry.figures.get(figure.id).unwrap_or(0).into()).into());
            }
            let mark = entry.backspin.then_some(words::USED_BACKSPIN.get(lang));
            rows.push(record! { cells: Data::List(cells), date: entry.date, mark: mark, latest: self.is_latest_result(entry) });
        }
        if rows.is_empty() {
            form.paragraph(entries.map_or(words::NO_ANSWER, |_| words::NO_SCORES).get(lang));
        } else {
            form.add(
                "table",
                words::RANKINGS.get(lang),
                Data::List(rows),
                Data::list(columns),
                None,
            );
        }
        if !mode.online {
            form.button(words::EXPORT, Act::ExportScores);
            form.file(words::IMPORT, Act::ImportScores);
        }
        words::RANKINGS
    }
}
