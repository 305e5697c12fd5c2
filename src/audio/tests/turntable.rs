use super::{FRAME, LATENCY, LEAD, Rig, own, power};
use crate::audio::record::Music;
use crate::audio::turntable::{Cue, Motion};
use crate::audio::{PICKER_TRACK, RATE};
use crate::engine::rng::Rng;
use crate::engine::tempo::Tempo;
use libm::{exp, sin};
use std::f64::consts::TAU;

fn tone(hertz: f64) -> Music {
    own(|time| sin(TAU * hertz * time))
}

/// Each sample says where in the record it is.
fn ramp() -> Music {
    own(|time| time / 0.7)
}

fn kicks() -> Music {
    own(|time| {
        let since = (time - 0.25).rem_euclid(0.5);
        sin(TAU * 150.0 * since) * exp(-since / 0.05)
    })
}

fn drag(speed: f64) -> impl FnMut(&mut Cue, f64) {
    move |cue, seconds| cue.motion = Motion::Held { seconds: speed * seconds }
}

fn follow(bpm: f64, from_beat: f64) -> impl FnMut(&mut Cue, f64) {
    move |cue, seconds| {
        cue.motion = Motion::Playing;
        cue.lock = Some(Tempo { bpm, beat: from_beat + seconds * bpm / 60.0 });
    }
}

#[test]
fn an_own_track_plays_sample_for_sample_through_slow_frames() {
    let mut rig = Rig::playing(ramp());
    (0..40).for_each(|frame| rig.frame(if frame % 4 == 0 { 0.15 } else { FRAME }));
    let heard = rig.heard(0.1, 2.0);
    assert!(heard.windows(2).all(|pair| (f64::from(pair[1] - pair[0]) * RATE - 1.0).abs() < 0.02));
}

#[test]
fn a_brake_slows_the_record_to_silence_and_it_goes_on_from_there() {
    let mut rig = Rig::playing(ramp());
    rig.run(2.0, |_, _| {});
    rig.cue.motion = Motion::Stopped;
    rig.frame(2.0);
    assert!(power(&rig.heard(2.3, 2.4)) > 0.0 && power(&rig.heard(2.7, 4.0)) == 0.0);
    // Slowing evenly for 0.6 s covers what 0.3 s would at full speed, and starting loses 0.05 s.
    rig.run(1.0, |cue, _| cue.motion = Motion::Playing);
    assert!((rig.heard(4.55, 4.6)[0] - (2.3 + 0.45)).abs() < 0.01);
}

#[test]
fn a_backspin_of_an_own_track_is_that_track_reversed() {
    let mut rng = Rng::new(1);
    let mut low = 0.0;
    let mut rig = Rig::playing(own(|_| {
        low += 0.05 * (rng.spread(1.0) - low);
        low
    }));
    rig.run(3.0, |_, _| {});
    rig.run(2.0, drag(-1.0));
    let (played, mut dragged) = (rig.heard(1.0, 2.0), rig.heard(4.5, 4.52));
    dragged.reverse();
    let difference = |lag: usize| {
        dragged.iter().zip(&played[lag..]).map(|(a, b)| (a - b) * (a - b)).sum::<f32>()
    };
    let least = (0..played.len() - dragged.len()).map(difference).fold(f32::MAX, f32::min);
    assert!(least / (dragged.len() as f32) < power(&dragged) / 20.0);
}

#[test]
fn a_hand_is_heard_as_soon_as_the_output_can_change() {
    let outputs = [0.0, -0.02].map(|moved| {
        let mut rig = Rig::playing(tone(440.0));
        rig.run(1.0, |_, _| {});
        rig.run(1.0, drag(0.0));
        rig.run(0.1, |cue, _| cue.motion = Motion::Held { seconds: moved });
        rig.heard(2.0 + LATENCY, 2.2)
    });
    let first = outputs[0].iter().zip(&outputs[1]).position(|(a, b)| (a - b).abs() > 0.05);
    assert!(first.expect("it is heard") as f64 / RATE < LEAD + 0.003);
}

#[test]
fn a_scratch_has_no_clicks_and_no_gap_in_a_slow_frame() {
    let mut rig = Rig::playing(tone(100.0));
    rig.run(5.0, |_, _| {});
    rig.run(2.0, |cue, seconds| {
        cue.motion = Motion::Held { seconds: 0.3 * sin(TAU * 3.0 * seconds) }
    });
    rig.run(1.0, drag(-2.0));
    rig.cue.motion = Motion::Held { seconds: -2.0 };
    rig.frame(0.1);
    rig.run(0.5, follow(120.0, 3.3));
    // No step is steeper than the tone's own at six times its pitch, or than a crossfade's.
    let steepest = 0.7 * TAU * 600.0 / RATE;
    let heard = rig.heard(0.0, 8.5);
    assert!(heard.windows(2).all(|pair| f64::from(pair[1] - pair[0]).abs() < 1.05 * steepest));
    assert!(rig.heard(7.5, 8.5).chunks_exact(441).all(|part| power(part) > 0.1));
}

#[test]
fn a_tone_that_is_dragged_past_the_nyquist_limit_does_not_alias() {
    for speed in [1.6, 2.0, 3.0, 5.5] {
        let level = |hertz_heard: f64| {
            let mut rig = Rig::playing(tone(hertz_heard / speed));
            rig.run(1.5, drag(speed));
            power(&rig.heard(1.2, 1.4))
        };
        assert!(level(27_000.0) < level(5000.0) / 1e5, "at {speed}");
    }
}

#[test]
fn a_roll_repeats_a_half_beat_of_the_grid_and_keeps_the_place() {
    let mut rig = Rig::playing(ramp());
    rig.run(1.3, |_, _| {});
    let late = 1.0 - f64::from(rig.heard(1.0, 1.1)[0]);
    rig.run(1.0, |cue, _| cue.rolling = true);
    rig.run(1.0, |cue, _| cue.rolling = false);
    let place = |time: f64| f64::from(rig.heard(time + late, time + late + 0.01)[0]);
    for line in [1.5, 1.75, 2.0] {
        assert!((place(line + 0.001) - 1.251).abs() < 0.0005, "{}", place(line + 0.001));
    }
    assert!((place(3.0) - 3.0).abs() < 0.0005);
}

#[test]
fn a_locked_record_keeps_the_beat_through_a_pause_a_backspin_and_lost_time() {
    for (music, bpm) in [(Music::House(&PICKER_TRACK), 118.0 * 0.7), (kicks(), 120.0)] {
        let mut rig = Rig::playing(music);
        let play_from = |rig: &mut Rig, beat: f64| {
            let began = rig.time;
            rig.run(3.0, follow(bpm, beat));
            for beats in [1.0, 2.0, 3.0] {
                let error = rig.kick_error(began + (beat.floor() + beats - beat) * 60.0 / bpm);
                assert!(error.abs() < 0.01, "{error} s, {beats} beats after {beat} at {bpm}");
            }
        };
        play_from(&mut rig, 0.0);
        rig.run(0.3, |cue, _| cue.motion = Motion::Stopped);
        play_from(&mut rig, 5.6);
        rig.run(1.0, drag(-2.0));
        play_from(&mut rig, 4.3);
        rig.frame(0.5);
        play_from(&mut rig, 10.5);
    }
}

#[test]
fn a_house_track_follows_a_tempo_that_keeps_changing() {
    let mut rig = Rig::playing(Music::House(&PICKER_TRACK));
    let (mut beat, mut beat_times) = (0.0_f64, Vec::new());
    rig.run(10.0, |cue, seconds| {
        let bpm = 150.0 - 50.0 * sin(seconds);
        cue.lock = Some(Tempo { bpm, beat });
        let next = beat + FRAME * bpm / 60.0;
        if next.floor() > beat.floor() {
            beat_times.push(seconds + (next.floor() - beat) * 60.0 / bpm);
        }
        beat = next;
    });
    assert!(beat_times.len() > 20);
    for time in beat_times {
        assert!(rig.kick_error(time).abs() < 0.015, "{} s at {time}", rig.kick_error(time));
    }
}
