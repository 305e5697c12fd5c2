use super::*;
use crate::cabinet::devices::{Phase, PointerEvent};
use crate::cabinet::scores::naming::Naming;
use crate::cabinet::settings::{CROSSFADER, REVERSED, SENSITIVITY};
use crate::engine::geometry::Vec2;
use crate::engine::testing::seeded;
use proptest::prelude::*;

/// Breakout's field is 800 wide.
const STEP_LENGTH: f64 = 800.0 / 240.0;

/// How many steps a seat's paddle moves for what `act` does.
fn moved(rig: &mut Rig, seat: usize, act: impl FnOnce(&mut Rig)) -> f64 {
    let before = rig.player(seat, "x");
    act(rig);
    rig.frames(1);
    ((rig.player(seat, "x") - before) / STEP_LENGTH * 1000.0).round() / 1000.0
}

fn column(rig: &Rig) -> String {
    let state = rig.cabinet.state();
    let Some(Data::List(players)) = state.get("players") else { unreachable!() };
    let Some(Data::List(cells)) = players[0].get("piece").unwrap().get("cells") else {
        unreachable!()
    };
    format!("{:?}", cells[0].get("x"))
}

#[test]
fn a_pad_press_between_steps_loses_none() {
    let mut rig = Rig::started("game=breakout");
    let steps = moved(&mut rig, 0, |rig| {
        rig.jog(0, 10);
        rig.pad(0, 1);
        rig.jog(0, 10);
    });
    assert_eq!(steps, 20.0);
}

#[test]
fn a_step_every_300_ms_counts() {
    let mut rig = Rig::started("game=breakout");
    for _ in 0..5 {
        assert_eq!(moved(&mut rig, 0, |rig| rig.send(&[0xB0, 0x21, 0x41])), 1.0);
        rig.frames(16);
    }
}

#[test]
fn a_steady_turn_is_at_full_speed_at_once_and_stops_at_once() {
    let mut rig = Rig::started("game=breakout");
    let speeds = [10, 10, 10, 0].map(|steps| moved(&mut rig, 0, |rig| rig.jog(0, steps)));
    assert_eq!(speeds, [10.0, 10.0, 10.0, 0.0]);
}

#[test]
fn sensitivity_and_direction_are_each_players_own() {
    let mut rig = Rig::started("game=breakout&players=2");
    rig.cabinet.settings.set(&REVERSED[1], 1);
    rig.cabinet.settings.set(&SENSITIVITY[0], 25);
    assert_eq!(moved(&mut rig, 0, |rig| rig.jog(0, 10)), 2.5);
    assert_eq!(moved(&mut rig, 1, |rig| rig.jog(1, 10)), -10.0);
}

#[test]
fn a_wheel_that_is_still_spinning_when_a_run_ends_does_nothing_until_it_has_rested() {
    let mut rig = Rig::started("game=racket&mode=classic");
    rig.jog(0, -300);
    while rig.cabinet.status != Status::Over || rig.now - rig.cabinet.entered_at < 3000.0 {
        rig.jog(0, -1);
        rig.frames(1);
    }
    let naming = |rig: &Rig| rig.cabinet.scores.results[0].as_ref().unwrap().naming.clone();
    assert_eq!(naming(&rig), Naming::Settled);
    rig.frames(20);
    rig.jog(0, 50);
    assert_eq!(naming(&rig), Naming::New);
}

#[test]
fn in_blocks_a_released_platter_coasts_unheard_until_it_is_touched_again() {
    let mut rig = Rig::started("game=blocks&level=#&seed=1");
    rig.send(&[0x90, 0x36, 0x7F]);
    rig.jog(0, 1);
    rig.send(&[0x90, 0x36, 0x00]);
    let before = column(&rig);
    rig.jog(0, 45);
    rig.frames(2);
    assert_eq!(column(&rig), before);
    rig.send(&[0x90, 0x36, 0x7F]);
    rig.jog(0, 25);
    assert_ne!(column(&rig), before);
}

#[test]
fn the_same_input_gives_the_same_run_at_any_refresh_rate() {
    let ending = |hertz: u32| {
        let mut rig = Rig::started("game=waves&seed=3");
        let mut inputs = (0..700).map(|n| (f64::from(n) * 7.1, n)).peekable();
        for frame in 1..=5 * hertz {
            let frame_time = f64::from(frame) * 1000.0 / f64::from(hertz);
            while let Some((time, n)) = inputs.next_if(|(time, _)| *time <= frame_time) {
                rig.now = time;
                rig.jog(0, n / 50 % 3 - 1);
                rig.key("Space", n % 40 < 25);
            }
            rig.cabinet.advance(frame_time);
        }
        (rig.cabinet.run.ticks, rig.hash())
    };
    assert_eq!(ending(60).0, 300);
    assert_eq!([ending(144), ending(360)], [ending(60); 2]);
}

#[test]
fn losing_focus_lets_go_of_keys_and_pauses_unless_a_controller_is_playing() {
    let mut rig = Rig::started("game=breakout");
    rig.key("ArrowLeft", true);
    rig.jog(0, 1);
    rig.cabinet.lose_focus(rig.now);
    rig.frames(1);
    assert_eq!((rig.cabinet.status, moved(&mut rig, 0, |_| {})), (Status::Playing, 0.0));
    rig.key("ArrowLeft", true);
    rig.cabinet.lose_focus(rig.now);
    assert_eq!(rig.cabinet.status, Status::Paused);
}

#[test]
fn the_crossfader_is_optional_never_jumps_and_ends_up_absolute() {
    let fade = |rig: &mut Rig, high: u8, low: u8| {
        rig.send(&[0xB6, 0x1F, high]);
        rig.send(&[0xB6, 0x3F, low]);
    };
    let mut rig = Rig::started("game=breakout");
    assert_eq!(
        moved(&mut rig, 0, |rig| [90, 100].into_iter().for_each(|high| fade(rig, high, 0))),
        0.0
    );

    let mut rig = Rig::started("game=breakout");
    rig.cabinet.settings.set(&CROSSFADER, 1);
    assert_eq!(moved(&mut rig, 0, |rig| fade(rig, 10, 0)), 0.0);
    assert!((0.5..2.0).contains(&moved(&mut rig, 0, |rig| fade(rig, 11, 0))));
    fade(&mut rig, 127, 127);
    fade(&mut rig, 32, 0);
    assert!((rig.player(0, "x") - 200.0).abs() < 0.1);
}

#[test]
fn two_players_share_a_keyboard_or_mix_devices() {
    let mut rig = Rig::started("game=breakout&players=2");
    assert!(moved(&mut rig, 0, |rig| assert!(rig.key("KeyD", true))) > 0.0);
    assert!(moved(&mut rig, 1, |rig| assert!(rig.key("ArrowLeft", true))) < 0.0);

    // Whichever deck is in use, a gamepad or mouse gets the other seat.
    for deck in [0, 1] {
        let mut rig = Rig::started("game=breakout&players=2");
        rig.jog(deck, 1);
        rig.frames(2);
        let push = |rig: &mut Rig| assert!(rig.cabinet.gamepad(1, 0, vec2(1.0, 0.0), rig.now));
        assert!(moved(&mut rig, usize::from(1 - deck), push) > 0.0);

        let mut rig = Rig::started("game=breakout&players=2");
        rig.jog(deck, 1);
        let mouse = |phase, x, buttons| PointerEvent {
            phase,
            id: 1,
            at: vec2(x, 300.0),
            mouse: Some(buttons),
        };
        rig.cabinet.pointer(mouse(Phase::Down, 600.0, 1), rig.now);
        rig.cabinet.pointer(mouse(Phase::Move, 640.0, 0), rig.now);
        assert!((rig.player(usize::from(1 - deck), "x") - 400.0).abs() < 1.0);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_stream_of_midi_breaks_the_cabinet(
        game in 0..crate::games::GAMES.len(),
        messages in proptest::collection::vec(prop_oneof![
            proptest::collection::vec(any::<u8>(), 0..5),
            (
                proptest::sample::select(vec![0x90_u8, 0x91, 0x96, 0x97, 0x99, 0xB0, 0xB1, 0xB6]),
                proptest::sample::select(vec![0_u8, 1, 2, 3, 0x0B, 0x0C, 0x1F, 0x22, 0x36, 0x3F, 0x40, 0x41, 0x46]),
                prop_oneof![Just(0_u8), 0..0x80_u8],
            ).prop_map(|(status, number, value)| vec![status, number, value]),
        ], 600),
    ) {
        let mut rig = Rig::started(&format!("game={}&picker", crate::games::GAMES[game].info.id));
        for bytes in messages {
            rig.send(&bytes);
            rig.frames(1);
            rig.cabinet.take_notices();
            let at = rig.cabinet.run.game.anchor(0, rig.cabinet.run.effects.field);
            prop_assert!(rig.cabinet.status != Status::Error && at.distance(Vec2::ZERO).is_finite());
        }
    }
}
