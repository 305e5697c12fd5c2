//! The table of a top 100, and the ways to change it.

use super::form::{FormBuilder, Item, Row};
use super::row::{self, RowForm};
use crate::cabinet::context::Context;
use crate::cabinet::notice::Notice;
use crate::cabinet::scores::book::{Book, Edit, Entry, PLACES, RowId};
use crate::cabinet::{Effect, words};
use crate::controls::Signal;
use crate::engine::document::{Json, ReadError};
use crate::engine::figures::{Figure, Ranking};
use crate::engine::text::{Message, Text, text};
use crate::session::board::{Board, Variant};

const CLEAR: Text = text("Clear this board…", "この表を消去…");
const CLEAR_QUESTION: Text =
    text("Delete every score of {0} from this browser?", "{0}の記録をすべて削除しますか?");
const CLEAR_UNKNOWN: Text = text("Clear unknown games…", "不明なゲームの記録を消去…");
const UNKNOWN_GAMES: Text = text("games that this version lacks", "この版にないゲーム");
const HOW_TO_EDIT: Text =
    text("Choose a row to rename or delete it.", "行を選ぶと、名前の変更や削除ができます。");
const REMOVED_TRACK: Text = text("a track that was removed", "削除された曲");
const ARE_YOU_SURE: Text = text("Are you sure?", "確認");
const YES: Text = text("Yes", "はい");
const NO: Text = text("No", "いいえ");
const SAVING: Text = text("Saving…", "保存しています…");
const RENAMED: Text = text("Renamed.", "名前を変更しました。");
const DELETED: Text = text("Deleted.", "削除しました。");
const LEFT_OUT: Text = text(
    "Imported. Rows left out because you deleted them or cleared their board: {0}.",
    "読み込みました。削除・消去済みの{0}件は除きました。",
);
const RESTORE: Text = text("Import those too", "除いた記録も読み込む");
const EXPORT_IS_PARTIAL: Text = text(
    "The file is full. It leaves out unknown games and the oldest runs.",
    "ファイルの上限のため、不明なゲームと古い記録は含まれていません。",
);

pub struct Rankings {
    board: Board,
    /// An index into the board's rankings.
    ranking: usize,
    step: Step,
    /// The row that was last chosen. Until then the table opens at the player's own.
    cursor: Option<usize>,
    /// What the last import left out, which the player may yet ask for.
    left_out: Option<Book>,
    /// What to say of the last change, once it is saved.
    outcome: Option<Message>,
}

enum Step {
    Table,
    Row(RowForm),
    Question(Message, Edit),
}

#[derive(Clone)]
pub enum Action {
    Board,
    Ranking,
    Export,
    Restore,
    ChooseRow,
    Row(row::Action),
    Ask(Message, Edit),
    Confirm,
    Back,
}

impl From<Action> for super::Action {
    fn from(action: Action) -> Self {
        super::Action::Rankings(action)
    }
}

impl Rankings {
    /// The picker chooses only a game, so the mode is the one in which that was last played.
    pub fn of_choice(context: &Context) -> Rankings {
        let chosen = Board {
            info: context.choice.info(),
            mode: context.choice.mode(),
            variant: Variant::Usual,
        };
        let played = context.scores.board().filter(|board| board.info.id == chosen.info.id);
        Rankings::of(played.unwrap_or(chosen))
    }

    fn of(board: Board) -> Rankings {
        Rankings {
            board,
            ranking: 0,
            step: Step::Table,
            cursor: None,
            left_out: None,
            outcome: None,
        }
    }

    /// `value` is what the control reported.
    pub fn act(&mut self, action: Action, value: &str, context: &mut Context) -> Option<Notice> {
        let index = value.parse().unwrap_or(0);
        self.outcome = None;
        match action {
            Action::Board => {
                *self = Rankings::of(*boards(context).get(index)?);
                return self.fetch();
            }
            Action::Ranking => {
                (self.ranking, self.cursor) = (index.min(self.board.mode.rankings.len() - 1), None);
            }
            Action::Export => {
                self.outcome = (!context.scores.fits_an_export()).then(|| EXPORT_IS_PARTIAL.into());
                let contents = context.scores.export();
                return Some(Notice::Download { name: "jogcade-scores.json", contents });
            }
            Action::Restore => {
                context.scores.restore(self.left_out.take()?);
                self.outcome = Some(words::IMPORTED.into());
            }
            Action::ChooseRow => self.choose_row(value, context),
            Action::Row(action) => {
                if let Step::Row(row) = &mut self.step {
                    row.act(action, value);
                }
            }
            Action::Ask(question, edit) => self.step = Step::Question(question, edit),
            Action::Confirm => {
                if let Step::Question(_, edit) = std::mem::replace(&mut self.step, Step::Table) {
                    let done = if matches!(edit, Edit::Rename(..)) { RENAMED } else { DELETED };
                    self.outcome = Some(done.into());
                    context.scores.edit(edit);
                }
            }
            Action::Back => self.step = Step::Table,
        }
        None
    }

    /// Takes those of a deck's signals that mean more here than in any other dialog.
    pub fn work(&mut self, signal: Signal) -> Effect {
        match (&mut self.step, signal) {
            (Step::Row(row), _) if row.is_spelling() => row.spell(signal),
            (Step::Row(_) | Step::Question(..), Signal::Back | Signal::Escape) => {
                self.step = Step::Table;
            }
            _ => return Effect::Nothing,
        }
        Effect::Something
    }

    pub fn import(&mut self, json: &impl Json, context: &mut Context) -> Result<(), ReadError> {
        let left_out = context.scores.import(json)?;
        (self.outcome, self.left_out) = match left_out.entries().count() {
            0 => (Some(words::IMPORTED.into()), None),
            count => (Some(LEFT_OUT.with(&[&count])), Some(left_out)),
        };
        Ok(())
    }

    pub fn outcome(&self, context: &Context) -> Option<Message> {
        let outcome = self.outcome.clone()?;
        Some(if context.scores.is_saved() { outcome } else { SAVING.into() })
    }

    /// An online board is the server's, and must be asked for.
    pub fn fetch(&self) -> Option<Notice> {
        self.board.mode.online.then_some(Notice::FetchRankings)
    }

    pub fn fill(&self, form: &mut FormBuilder, context: &Context) -> Text {
        match &self.step {
            Step::Table => self.fill_table(form, context),
            Step::Row(row) => row.fill(form, context),
            Step::Question(question, _) => {
                form.paragraph(question.clone());
                // The focus starts on the first, so a press too many does no harm.
                form.button(NO, Action::Back.into());
                form.button(YES, Action::Confirm.into());
                ARE_YOU_SURE
            }
        }
    }

    fn choose_row(&mut self, id: &str, context: &Context) {
        let entries = context.scores.ranked(self.board, self.ranking).unwrap_or_default();
        self.cursor = entries.iter().position(|entry| entry.id == id);
        if let Some(entry) = self.cursor.map(|index| &entries[index]) {
            let ranking = self.ranking();
            let figure = ranking.by.format(entry.value(ranking.by).into());
            let label = format!("{} · {figure}", shown_name(entry, context));
            self.step = Step::Row(RowForm::new(RowId::of(entry, ranking), label, &entry.name));
        }
    }

    fn ranking(&self) -> &'static Ranking {
        &self.board.mode.rankings[self.ranking]
    }

    fn fill_table(&self, form: &mut FormBuilder, context: &Context) -> Text {
        let (boards, rankings) = (boards(context), self.board.mode.rankings);
        let title = |board: &Board| title(*board, context);
        let chosen = boards.iter().position(|board| board.name() == self.board.name());
        form.select(
            words::GAME,
            chosen.unwrap_or(0),
            boards.iter().map(title).collect(),
            Action::Board.into(),
        );
        if rankings.len() > 1 {
            let names = rankings.iter().map(|ranking| {
                let scope = if ranking.lifetime { words::LIFETIME_BY } else { words::RUNS_BY };
                form.say(Message::from(scope).and(ranking.by.label))
            });
            form.select(words::RANKING, self.ranking, names.collect(), Action::Ranking.into());
        }

        let entries = context.scores.ranked(self.board, self.ranking);
        match entries.as_deref() {
            None => form.paragraph(words::NO_ANSWER),
            Some([]) => form.paragraph(words::NO_SCORES),
            Some(entries) => form.control(self.table(entries, context), Action::ChooseRow.into()),
        }
        if self.board.mode.online {
            return words::RANKINGS;
        }
        form.button(words::EXPORT, Action::Export.into());
        form.file(words::IMPORT, super::Action::ImportScores);
        if self.left_out.is_some() {
            form.button(RESTORE, Action::Restore.into());
        }
        let unknown = context.scores.unknown_boards();
        if !unknown.is_empty() {
            let question = Message::from(CLEAR_QUESTION).and(UNKNOWN_GAMES);
            form.button(CLEAR_UNKNOWN, Action::Ask(question, Edit::Clear(unknown)).into());
        }
        if entries.is_some_and(|entries| !entries.is_empty()) {
            let question = CLEAR_QUESTION.with(&[&title(&self.board)]);
            form.button(
                CLEAR,
                Action::Ask(question, Edit::Clear([self.board.name()].into())).into(),
            );
            form.paragraph(HOW_TO_EDIT);
        }
        words::RANKINGS
    }

    fn table(&self, entries: &[Entry], context: &Context) -> Item {
        let (ranking, entries) = (self.ranking(), &entries[..entries.len().min(PLACES)]);
        let figures: Vec<&Figure> =
            [Some(ranking.by), ranking.then].into_iter().flatten().collect();
        let labels = figures.iter().map(|figure| figure.label);
        let columns = [words::PLACE, words::NAME].into_iter().chain(labels).chain([words::DATE]);
        let row = |(place, entry): (usize, &Entry)| {
            let values = figures.iter().map(|figure| figure.format(entry.value(figure).into()));
            Row {
                id: entry.id.clone(),
                cells: [place.to_string(), shown_name(entry, context)]
                    .into_iter()
                    .chain(values)
                    .collect(),
                date: entry.date,
                mark: entry.backspin.then(|| context.say(words::USED_BACKSPIN)),
                latest: context.scores.is_latest(entry),
            }
        };
        let latest = entries.iter().position(|entry| context.scores.is_latest(entry));
        let best = entries.iter().position(|entry| entry.name == context.settings.name(0));
        Item::Table {
            label: context.say(words::RANKINGS),
            columns: columns.map(|column| context.say(column)).collect(),
            rows: (1..).zip(entries).map(row).collect(),
            cursor: self.cursor.or(latest).or(best).unwrap_or(0).min(entries.len() - 1),
            editable: !self.board.mode.online,
        }
    }
}

fn shown_name(entry: &Entry, context: &Context) -> String {
    if entry.name.is_empty() { context.say(words::NO_NAME) } else { entry.name.clone() }
}

fn boards(context: &Context) -> Vec<Board> {
    let offered =
        Board::all().filter(|board| !board.mode.online || context.config.server.is_some());
    let mut boards: Vec<Board> = offered.collect();
    // A track is listed once it has been played, or is about to be.
    for board in context.scores.boards().chain(context.scores.board()) {
        if board.variant != Variant::Usual
            && boards.iter().all(|listed| listed.name() != board.name())
        {
            boards.push(board);
        }
    }
    boards
}

fn title(board: Board, context: &Context) -> String {
    let title = format!("{} · {}", board.info.title, context.say(board.mode.name));
    let Some(option) = board.mode.option.filter(|_| board.mode.takes_song) else { return title };
    let track = match board.variant {
        Variant::Usual | Variant::Daily(_) => context.say(words::value(option, option.default)),
        Variant::House(value) => context.say(words::value(option, value)),
        Variant::Own(id) => {
            let mut labels = context.audio.tracks.labels().iter();
            let label = labels.find(|label| u64::from_str_radix(&label.id, 16) == Ok(id));
            label.map_or_else(|| context.say(REMOVED_TRACK), |label| label.name.clone())
        }
    };
    format!("{title} · {track}")
}
