//! A game that is played to the music: its timing, its tracks and their boards.

use super::sound::put_on;
use super::*;
use crate::audio::record::Music;
use crate::cabinet::medals::Medal;
use crate::cabinet::scores::book::Board;
use crate::cabinet::sound::tracks::Edit;

impl Rig {
    /// Runs frames at this rate, and leaves the clock between two of them at so many seconds.
    fn run_to(&mut self, seconds: f64, hertz: f64) {
        let frame = |rig: &Rig| ((rig.now * hertz / 1000.0 + 1e-6).floor() + 1.0) * 1000.0 / hertz;
        while frame(self) <= 1000.0 * seconds {
            self.now = frame(self);
            self.cabinet.advance(self.now);
        }
        self.now = 1000.0 * seconds;
    }

    /// The time of the first note of a kind to come into `state()`.
    fn first(&mut self, kind: &str) -> f64 {
        loop {
            let notes = self.state()["notes"].as_array().unwrap().clone();
            match notes.iter().find(|note| note["kind"] == kind) {
                Some(note) => return note["at"].as_f64().unwrap(),
                None => self.frames(30),
            }
        }
    }

    fn stat(&self, id: &str) -> u32 {
        self.session().stats(0).iter().find(|stat| stat.figure.id == id).unwrap().value
    }

    fn let_the_expert_finish(&mut self) {
        let mut bot = self.session().game().bot(0, Skill::EXPERT, 1);
        let session = &mut self.cabinet.screen.playfield_mut().unwrap().session;
        while !session.has_ended() {
            session.update(&[bot(session.game()), Command::default()], None);
        }
        self.lose();
        self.sync();
    }
}

#[test]
fn a_press_is_judged_at_its_own_time_to_within_half_a_millisecond_at_any_frame_rate() {
    for hertz in [30.0, 60.0, 144.0] {
        for (late, expected) in
            [(-0.0405, [1, 0]), (-0.0395, [0, 0]), (0.0395, [0, 0]), (0.0405, [0, 1])]
        {
            let mut rig = Rig::started("game=scratch&mode=easy");
            let at = rig.first("hit");
            rig.run_to(at + late, hertz);
            rig.pad(0, 1);
            rig.run_to(at + 0.1, hertz);
            assert!(rig.player(0, "combo") > 0.0);
            assert_eq!(["early", "late"].map(|id| rig.stat(id)), expected, "{late} at {hertz} Hz");
        }
    }
}

#[test]
fn the_sound_check_recovers_a_delay_of_150_ms_keeps_it_and_is_not_offered_again() {
    let mut rig = Rig::started("game=scratch&mode=easy");
    let is_offered =
        |rig: &mut Rig| rig.draw().labels.iter().any(|label| label.line.contains("TAP"));
    assert!(is_offered(&mut rig));
    for (beat, wobble) in (2..).zip([0.01, -0.02, 0.09, 0.0, 0.015, -0.005]) {
        rig.run_to(f64::from(beat) * 60.0 / 128.0 + 0.15 + wobble, 60.0);
        rig.pad(0, 1);
    }
    rig.run_to(4.0, 60.0);
    assert_eq!(json!(rig.cabinet.context.settings.values())["scratch-delay1"], 150);
    rig.cabinet.start(rig.now);
    assert!(!is_offered(&mut rig));
    let at = 4.0 + rig.first("hit");
    rig.run_to(at + 0.15, 60.0);
    rig.pad(0, 1);
    rig.frames(2);
    assert!(rig.player(0, "combo") > 0.0 && rig.stat("late") == 0);
}

#[test]
fn throwing_the_crossfader_to_either_side_cuts_the_sound() {
    let mut rig = Rig::started("game=scratch");
    let cuts = [0x40, 0x7F, 0x78, 0x40, 0x00, 0x7F].map(|position| {
        rig.frames(12);
        rig.send(&[0xB6, 0x1F, position]);
        rig.send(&[0xB6, 0x3F, 0]);
        rig.frames(1);
        rig.cabinet.mix().strip.level == 0.0
    });
    assert_eq!(cuts, [false, true, false, false, true, true]);
}

#[test]
fn a_run_is_charted_from_the_track_that_is_on_and_begins_again_when_that_changes() {
    let mut rig = Rig::started("game=scratch");
    rig.frames(30);
    put_on(&mut rig, "a");
    rig.cabinet.take_notices();
    assert_eq!((rig.status(), rig.session().tick()), (Status::Playing, 0));
    assert_eq!(rig.state()["notes"][0]["at"].as_f64().unwrap() % 0.5, 0.0);
    assert_eq!(rig.cabinet.mix().cue.lock.unwrap().bpm, 120.0);
    rig.play();
    rig.cabinet.context.audio.tracks.edit(Edit::Double).unwrap();
    rig.cabinet.take_notices();
    assert_eq!((rig.status(), rig.session().tempo().bpm), (Status::Ready, 240.0));
    assert!(rig.announcement().ends_with("Track: a"));
}

#[test]
fn each_track_has_a_board_of_its_own_and_any_earns_a_medal() {
    let mut rig = Rig::new("game=scratch");
    rig.keys("ArrowUp Enter");
    assert!(matches!(rig.cabinet.mix().cue.music, Music::House(track) if track.bpm == 114));
    rig.let_the_expert_finish();
    let (info, mode) = (rig.session().info, rig.session().mode());
    assert_eq!(rig.cabinet.context.medals.in_mode(info, mode), Some(Medal::Platinum));
    let id = put_on(&mut rig, "a");
    rig.cabinet.start(rig.now);
    assert!(rig.cabinet.context.scores.table().is_empty());
    rig.let_the_expert_finish();
    let scores = &rig.cabinet.context.scores;
    let names = Vec::from_iter(scores.boards().map(Board::name));
    assert_eq!(names, ["scratch/normal/house/1".to_owned(), format!("scratch/normal/own/{id}")]);
    assert!(scores.unknown_boards().is_empty() && scores.placing(0).unwrap().is_personal_best());
    for unknown in ["scratch/normal/house/99", "scratch/normal/own/x", "racket/versus/house/0"] {
        assert!(Board::named(unknown).is_none(), "{unknown}");
    }
}
