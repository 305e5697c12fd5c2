use super::*;
use crate::cabinet::settings::tidy_name;
use crate::engine::text::Lang;
use crate::games::GAMES;

fn error_for(query: &str) -> String {
    let mut rig = Rig::new(query);
    assert_eq!(rig.cabinet.status, Status::Error, "{query}");
    let mut notices = rig.cabinet.take_notices().into_iter();
    notices
        .find_map(
            |notice| if let Notice::Error { message, .. } = notice { Some(message) } else { None },
        )
        .unwrap()
}

#[test]
fn one_button_runs_the_whole_life_cycle_of_every_mode() {
    for game in GAMES {
        // Left alone, a snake in royale can take minutes to die.
        for mode in game.info.modes.iter().filter(|mode| mode.id != "royale" && !mode.online) {
            let mut rig = Rig::new(&format!("game={}&mode={}&seed=1", game.info.id, mode.id));
            for status in [Status::Ready, Status::Playing, Status::Paused] {
                assert_eq!(rig.cabinet.status, status);
                rig.frames(5);
                rig.play();
            }
            assert_eq!(rig.cabinet.run.ticks, 5, "only time in play counts");
            rig.lose();
            assert_eq!(rig.game_overs(), 1, "{} {}", game.info.id, mode.id);
            rig.play();
            assert_eq!((rig.cabinet.status, rig.cabinet.run.ticks), (Status::Playing, 0));
        }
    }
}

#[test]
fn leaving_a_paused_run_asks_first_and_an_embed_keeps_to_its_game() {
    for (query, destination) in
        [("game=waves", Status::Ready), ("game=waves&picker", Status::Picker)]
    {
        let mut rig = Rig::started(query);
        rig.load();
        assert_eq!(rig.cabinet.status, Status::Playing);
        rig.play();
        rig.load();
        assert_eq!((rig.cabinet.status, rig.cabinet.leaving), (Status::Paused, true));
        rig.load();
        assert_eq!(rig.cabinet.status, destination);
    }
}

#[test]
fn only_attributes_that_define_the_run_end_it() {
    let mut rig = Rig::started("game=breakout&seed=4");
    rig.cabinet
        .configure(&attributes("game= Breakout &mode=campaign&seed=4&picker&lang=ja-JP"), 0.0);
    assert_eq!(rig.cabinet.status, Status::Playing);
    rig.cabinet.configure(&attributes("game=breakout&seed=5"), 0.0);
    assert_eq!(rig.cabinet.status, Status::Ready);
}

#[test]
fn a_wrong_attribute_lists_the_right_values() {
    assert!(error_for("game=pong").ends_with("Use: breakout, waves, blocks, snake, racket."));
    assert!(error_for("game=breakout&mode=sprint").ends_with("Use: campaign, classic."));
    assert!(error_for("players=3").ends_with("Use: 1, 2."));
    assert!(error_for("seed=4294967296").contains("4294967295"));
    assert!(error_for("lang=fr").ends_with("Use: en, ja."));
    assert!(error_for("mode=classic").contains("needs \"game\""));
    assert!(error_for("game=waves&level=##").contains("takes no level"));
    assert!(error_for("game=breakout&level=#!").contains("column 2"));
}

#[test]
fn a_demo_is_silent_starts_again_by_itself_and_gives_way_to_a_person() {
    let mut rig = Rig::new("game=breakout&mode=classic&demo");
    rig.until(|cabinet| cabinet.status == Status::Over);
    assert!(rig.cabinet.take_sounds().is_empty() && rig.cabinet.scores.results[0].is_none());
    rig.until(|cabinet| cabinet.status == Status::Playing);
    assert!(rig.cabinet.run.is_demo());
    rig.pad(0, 1);
    assert!(rig.cabinet.is_in_play());
}

#[test]
fn the_furthest_wall_can_be_continued_from_unranked() {
    let mut rig = Rig::started("game=breakout");
    let mut pilot = rig.cabinet.run.game.bot(0, crate::engine::bot::Skill::EXPERT, 1);
    while rig.cabinet.run.game.checkpoint() == 0 {
        let command = pilot(rig.cabinet.run.game.as_ref());
        rig.cabinet.run.update(&[command, Default::default()]);
    }
    rig.frames(1);
    rig.cabinet.show_ready();
    rig.send(&[0xB6, 0x40, 0x7F]);
    assert_eq!(rig.cabinet.mode_name(), "FROM WALL 2");
    rig.play();
    assert_eq!((rig.cabinet.run.game.checkpoint(), rig.cabinet.run.ranked), (2, false));
}

#[test]
fn settings_of_the_first_format_open_whole() {
    let stored = json(include_str!("../../../tests/fixtures/settings-v1.json"));
    let mut rig = Rig::new("game=breakout");
    assert!(rig.cabinet.load_settings(&stored));
    let cabinet = &mut rig.cabinet;
    assert_eq!((cabinet.lang(), cabinet.muted(), cabinet.reduced_motion()), (Lang::Ja, true, true));
    assert_eq!(
        (
            cabinet.name_of(0),
            cabinet.furthest(),
            cabinet.settings.get(&crate::cabinet::settings::REPEAT_DELAY)
        ),
        ("ねこ", 7, 6)
    );
    assert!(cabinet.profile_for("Mystery Deck").is_some());
    cabinet.save_settings();
    assert!(cabinet.take_notices().contains(&Notice::SaveSettings(stored)));
}

#[test]
fn settings_from_a_newer_release_are_never_written_over() {
    let mut rig = Rig::new("");
    assert!(rig.cabinet.load_settings(&json(r#"{"format": "jogcade-settings", "version": 2}"#)));
    rig.cabinet.toggle_sound();
    assert!(rig.cabinet.muted());
    assert!(
        !rig.cabinet.take_notices().iter().any(|notice| matches!(notice, Notice::SaveSettings(_)))
    );
}

#[test]
fn a_name_is_one_tidy_line() {
    assert_eq!(tidy_name("\u{3000} DJ\t\n ねこ\u{202E} "), "DJ ねこ");
    assert_eq!(tidy_name(&"あ".repeat(40)), "あ".repeat(16));
}

#[test]
fn taking_demo_away_leaves_a_persons_run_alone() {
    let mut rig = Rig::new("game=breakout&demo");
    rig.play();
    rig.frames(30);
    rig.cabinet.configure(&super::attributes("game=breakout"), rig.now);
    assert_eq!((rig.cabinet.status, rig.cabinet.run.ticks), (Status::Playing, 30));
}

#[test]
fn a_gamepad_that_is_being_mashed_does_not_skip_the_result() {
    let mut rig = Rig::started("game=waves&mode=classic");
    rig.until(|cabinet| cabinet.status == Status::Over);
    for expected in [Status::Over, Status::Ready] {
        for pressed in [0b10, 0] {
            rig.cabinet.gamepad(0, pressed, Default::default(), rig.now);
        }
        assert_eq!(rig.cabinet.status, expected);
        rig.frames(60);
    }
}

#[test]
fn an_upright_phone_narrows_the_field_and_leaves_the_run_the_same() {
    for query in ["game=snake&seed=1", "game=blocks&mode=versus&seed=1"] {
        let [wide, narrow] = [false, true].map(|upright| {
            let mut rig = Rig::started(query);
            let room = vec2(400.0, if upright { 800.0 } else { 300.0 });
            rig.frames(300);
            (rig.cabinet.run.game.field(room).x, rig.hash())
        });
        assert!(narrow.0 < wide.0 && narrow.1 == wide.1, "{query}");
    }
}

#[test]
fn a_run_that_is_left_during_its_last_chance_is_ranked_once() {
    let mut rig = Rig::started("game=racket");
    rig.until(|cabinet| cabinet.run.last_chance().is_some());
    for _ in 0..3 {
        rig.key("Escape", true);
    }
    assert_eq!((rig.cabinet.status, rig.game_overs()), (Status::Ready, 1));
    let ranking = &rig.cabinet.run.mode.rankings[0];
    assert_eq!(rig.cabinet.scores.book.ranked("racket/arcade", ranking).len(), 1);
}
