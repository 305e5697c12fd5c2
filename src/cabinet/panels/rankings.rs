//! The table of a top 100.

use super::form::{Act, Form};
use crate::cabinet::scores::book::{PLACES, boards};
use crate::cabinet::{Cabinet, words};
use crate::engine::data::{Data, record};
use crate::engine::text::Text;
use crate::games::GAMES;

impl Cabinet {
    pub(super) fn show_own_board(&mut self) {
        let own = self.board();
        self.panels.board = boards().iter().position(|(board, _)| *board == own).unwrap_or(0);
        self.panels.ranking = 0;
    }

    pub(super) fn rankings_form(&self, form: &mut Form) -> Text {
        let lang = form.lang;
        let mut titles = Vec::new();
        for game in GAMES {
            for mode in game.info.modes {
                titles.push(format!("{} · {}", game.info.title, mode.name.get(lang)).into());
            }
        }
        form.select(words::GAME, self.panels.board, titles, Act::Board);

        let (board, rankings) = &boards()[self.panels.board];
        if rankings.len() > 1 {
            let mut names = Vec::new();
            for ranking in *rankings {
                let scope = if ranking.lifetime { words::LIFETIME_BY } else { words::RUNS_BY };
                names.push(form.say(scope.with(&[&ranking.by.label.get(lang)])).into());
            }
            form.select(words::RANKING, self.panels.ranking, names, Act::Ranking);
        }

        let ranking = &rankings[self.panels.ranking];
        let figures: Vec<_> = [Some(ranking.by), ranking.then].into_iter().flatten().collect();
        let mut columns = vec![words::PLACE.get(lang), words::NAME.get(lang)];
        columns.extend(figures.iter().map(|figure| figure.label.get(lang)));
        columns.push(words::DATE.get(lang));

        let mut rows = Vec::new();
        for (index, entry) in
            self.scores.book.ranked(board, ranking).iter().take(PLACES).enumerate()
        {
            let name = if entry.name.is_empty() { words::NO_NAME.get(lang) } else { &entry.name };
            let mut cells = vec![(index + 1).to_string().into(), name.into()];
            for figure in &figures {
                cells.push(figure.format(entry.figures.get(figure.id).unwrap_or(0).into()).into());
            }
            let mark = entry.backspin.then_some(words::USED_BACKSPIN.get(lang));
            rows.push(record! { cells: Data::List(cells), date: entry.date, mark: mark, latest: self.is_latest_result(entry) });
        }
        if rows.is_empty() {
            form.paragraph(words::NO_SCORES.get(lang));
        } else {
            form.add(
                "table",
                words::RANKINGS.get(lang),
                Data::List(rows),
                Data::list(columns),
                None,
            );
        }
        form.button(words::EXPORT, Act::ExportScores);
        form.file(words::IMPORT, Act::ImportScores);
        words::RANKINGS
    }
}
