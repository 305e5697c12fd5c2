use super::book::{Book, Entry, FORMAT, PLACES, boards};
use crate::cabinet::Status;
use crate::cabinet::tests::Rig;
use crate::engine::data::Data;
use crate::engine::figures::Ranking;
use crate::engine::stored::{Counts, Unreadable};
use crate::engine::testing::json;

const SNAKE: &str = "snake/battle";
const QUICK_GAME: &str = "game=racket&mode=classic";

fn rankings(board: &str) -> &'static [Ranking] {
    boards().into_iter().find(|(name, _)| name == board).unwrap().1
}

fn run(id: &str, board: &str, name: &str, figures: &[(&str, u32)]) -> Entry {
    let figures =
        Counts(figures.iter().map(|&(figure, value)| (figure.to_owned(), value)).collect());
    Entry {
        id: id.into(),
        board: board.into(),
        name: name.into(),
        date: 1,
        figures,
        ..Entry::default()
    }
}

fn book(installation: &str, runs: &[Entry]) -> Book {
    let mut book = Book::default();
    book.installation = installation.into();
    runs.iter().for_each(|run| book.enter(run, None));
    book.prune();
    book
}

/// The name and main figure of each place.
fn table(book: &Book, board: &str, ranking: usize) -> Vec<(String, u32)> {
    let ranking = &rankings(board)[ranking];
    book.ranked(board, ranking)
        .into_iter()
        .map(|entry| (entry.name, entry.figures.get(ranking.by.id).unwrap()))
        .collect()
}

fn names(book: &Book, board: &str, ranking: usize) -> String {
    table(book, board, ranking).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn snake_has_four_rankings_with_ties_going_by_the_other_figure() {
    let snake = |id, name, score, kills, victories| {
        run(id, SNAKE, name, &[("score", score), ("kills", kills), ("victories", victories)])
    };
    let book = book(
        "i",
        &[
            snake("1", "A", 50, 1, 0),
            snake("2", "B", 50, 2, 1),
            snake("3", "C", 30, 2, 1),
            snake("4", "C", 30, 0, 0),
        ],
    );
    assert_eq!(
        [0, 1, 2, 3].map(|ranking| names(&book, SNAKE, ranking)),
        ["BACC", "BCAC", "CBA", "CBA"]
    );
}

#[test]
fn sprint_is_ranked_by_the_shortest_time() {
    let sprint =
        |name, ticks| run(name, "blocks/sprint", name, &[("score", ticks), ("ticks", ticks)]);
    assert_eq!(
        names(&book("i", &[sprint("A", 5000), sprint("B", 3000)]), "blocks/sprint", 0),
        "BA"
    );
}

#[test]
fn totals_and_personal_bests_survive_outside_the_top_100() {
    let mut runs: Vec<Entry> = (0..150)
        .map(|n| run(&n.to_string(), SNAKE, "A", &[("score", 1000 + n), ("kills", 1)]))
        .collect();
    runs.extend([
        run("low", SNAKE, "B", &[("score", 7)]),
        run("lower", SNAKE, "B", &[("score", 5)]),
    ]);
    let book = book("i", &runs);
    let by_score = table(&book, SNAKE, 0);
    assert_eq!((by_score.len(), &by_score[PLACES]), (PLACES + 1, &("B".to_owned(), 7)));
    assert_eq!(
        table(&book, SNAKE, 2),
        [("A".to_owned(), (1000..1150).sum()), ("B".to_owned(), 12)]
    );
}

#[test]
fn two_browsers_that_exchange_exports_twice_agree_exactly() {
    let mut rigs = [1, 2].map(|entropy| Rig::with_entropy("game=snake", entropy));
    let mut totals = 0;
    for (exchange, name) in ["ねこ", "AAA"].into_iter().enumerate() {
        for rig in &mut rigs {
            let stored = (exchange > 0).then(|| FORMAT.save(&rig.cabinet.scores.book));
            rig.cabinet.update_scores(stored.as_ref());
            rig.play();
            rig.lose();
            rig.cabinet.name_seat(0, name);
            rig.cabinet.update_scores(stored.as_ref());
            rig.cabinet.scores_saved();
            totals +=
                rig.cabinet.scores.results[0].as_ref().unwrap().entry.figures.get("score").unwrap();
        }
        for _ in 0..2 {
            let exports = [0, 1].map(|index| rigs[index].cabinet.export_scores());
            rigs[0].cabinet.import_scores(&exports[1]).unwrap();
            rigs[1].cabinet.import_scores(&exports[0]).unwrap();
        }
        for rig in &mut rigs {
            rig.cabinet.update_scores(Some(&FORMAT.save(&rig.cabinet.scores.book)));
            rig.cabinet.scores_saved();
        }
    }
    assert_eq!(rigs[0].cabinet.export_scores(), rigs[1].cabinet.export_scores());
    let book = &rigs[0].cabinet.scores.book;
    assert_eq!(table(book, SNAKE, 0).len(), 4);
    assert_eq!(table(book, SNAKE, 2).iter().map(|(_, score)| score).sum::<u32>(), totals);
}

#[test]
fn a_run_whose_saving_failed_is_saved_with_the_next_and_only_once() {
    let mut rig = Rig::started("game=snake");
    rig.lose();
    let lost_write = rig.cabinet.update_scores(None).write;
    assert!(lost_write.is_some());
    let stored = rig.cabinet.update_scores(None).write.unwrap();
    rig.cabinet.scores_saved();
    assert_eq!(rig.cabinet.update_scores(Some(&stored)).write, None);
    let totals = rig.cabinet.scores.book.ranked(SNAKE, &rankings(SNAKE)[2]);
    assert_eq!(totals[0].figures.get("rounds"), Some(1));
}

#[test]
fn chosen_seeds_and_custom_levels_are_not_ranked() {
    for (query, ranked) in [
        (QUICK_GAME, true),
        ("game=racket&mode=classic&seed=1", false),
        ("game=blocks&level=#", false),
    ] {
        let mut rig = Rig::started(query);
        rig.lose();
        assert_eq!(rig.cabinet.update_scores(None).write.is_some(), ranked, "{query}");
    }
}

#[test]
fn an_unfinished_sprint_has_no_time() {
    let mut rig = Rig::started("game=blocks&mode=sprint");
    rig.lose();
    assert_eq!(rig.cabinet.placing(0), "Not ranked");
}

#[test]
fn the_wheel_spells_initials_or_picks_a_recent_name_and_play_skips_it() {
    let mut rig = Rig::started(QUICK_GAME);
    rig.lose();
    rig.jog(0, 50);
    rig.pad(0, 1);
    for letter in [3, 9, 0] {
        rig.jog(0, 50 * letter);
        rig.pad(0, 1);
    }
    assert_eq!(rig.cabinet.name_of(0), "DJA");
    rig.cabinet.settings.set_name(0, "ねこ");
    for confirmed in [false, true] {
        rig.play();
        rig.lose();
        rig.jog(0, 50);
        (0..usize::from(confirmed)).for_each(|_| rig.pad(0, 1));
    }
    let mut signed: Vec<String> =
        table(&rig.cabinet.scores.book, "racket/classic", 0).into_iter().map(|run| run.0).collect();
    signed.sort();
    assert_eq!(signed, ["DJA", "DJA", "ねこ"]);
}

#[test]
fn enter_takes_a_letter_while_initials_are_being_spelt_and_then_plays_again() {
    let mut rig = Rig::started(QUICK_GAME);
    rig.lose();
    for code in ["ArrowRight", "Space", "Enter", "ArrowRight", "Enter", "Enter", "Enter"] {
        assert_eq!(rig.cabinet.status, Status::Over);
        rig.key(code, true);
        rig.key(code, false);
    }
    assert_eq!(rig.cabinet.name_of(0), "ABA");
    assert_eq!(rig.cabinet.status, Status::Playing);
}

#[test]
fn scores_of_the_first_format_open_whole() {
    let stored = json(include_str!("../../../tests/fixtures/scores-v1.json"));
    let mut book = Book::read(&stored).unwrap();
    book.prune();
    assert_eq!(FORMAT.save(&book), stored);
    assert_eq!(table(&book, "breakout/campaign", 0), [("ねこ".to_owned(), 41_250)]);
    assert_eq!(table(&book, SNAKE, 2), [("AAA".to_owned(), 19_000)]);
}

#[test]
fn a_board_that_this_release_does_not_know_is_kept() {
    let stored = FORMAT.save(&book("i", &[run("1", "pinball/classic", "A", &[("tilts", 3)])]));
    assert!(matches!(stored.get("runs"), Some(Data::List(runs)) if runs.len() == 1));
}

#[test]
fn what_cannot_be_read_is_told_apart() {
    let read = |text| Book::read(&json(text)).unwrap_err();
    assert_eq!(read("[1]"), Unreadable::Foreign);
    assert_eq!(read(r#"{"format": "jogcade-scores", "version": 2, "runs": 0}"#), Unreadable::Newer);
    let Unreadable::Damaged(misfit) =
        read(r#"{"format": "jogcade-scores", "version": 1, "runs": [{"figures": {"score": -1}}]}"#)
    else {
        panic!("a negative score is damage");
    };
    assert_eq!(
        misfit.message().get(Default::default()),
        "\"/runs/0/figures/score\" should be a whole number, 0 or more."
    );
}
