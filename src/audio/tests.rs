use super::PICKER_TRACK;
use super::turntable::{Motion, Turntable};
use crate::engine::audio::music::{LAYERS, LONGEST_NOTE, STEPS_PER_BAR, Track};
use crate::games::GAMES;

const RATE: f64 = 16_000.0;

fn tracks() -> Vec<&'static Track> {
    GAMES.iter().map(|game| game.info.track).chain([&PICKER_TRACK]).collect()
}

fn play(turntable: &mut Turntable, seconds: f64, motion: Motion, layers: u32) -> Vec<f32> {
    let mut samples = vec![0.0; (seconds * RATE) as usize];
    samples.chunks_mut(256).for_each(|chunk| turntable.fill(chunk, motion, layers));
    samples
}

fn playing(track: &'static Track) -> Turntable {
    let mut turntable = Turntable::new(RATE);
    turntable.put_on(track);
    turntable
}

#[test]
fn every_track_has_its_own_key_and_tempo() {
    let tracks = tracks();
    for (index, track) in tracks.iter().enumerate() {
        assert!(
            tracks[..index]
                .iter()
                .all(|other| other.bpm != track.bpm && other.key_note != track.key_note)
        );
    }
}

#[test]
fn no_eight_bars_come_twice_in_ten_minutes() {
    for track in tracks() {
        let steps = 8 * STEPS_PER_BAR;
        let count = (600.0 / track.step_seconds()) as u32 / steps;
        let section = |n: u32| {
            Vec::from_iter((n * steps..(n + 1) * steps).map(|step| track.tones(step, LAYERS)))
        };
        let sections: Vec<_> = (0..count).map(section).collect();
        assert!(
            sections
                .iter()
                .enumerate()
                .all(|(index, section)| !sections[..index].contains(section))
        );
        let mut tones = sections.iter().flatten().flatten();
        assert!(tones.all(|tone| f64::from(tone.delay + tone.length) < LONGEST_NOTE));
    }
}

#[test]
fn each_layer_adds_to_those_below_it() {
    for track in tracks() {
        let power = |layers| {
            play(&mut playing(track), 8.0, Motion::Playing, layers).iter().map(|x| x * x).sum()
        };
        let powers: Vec<f32> = (1..=LAYERS).map(power).collect();
        assert!(powers.is_sorted_by(|lower, higher| lower < higher), "{powers:?}");
    }
}

#[test]
fn a_brake_slows_the_record_to_silence() {
    let mut turntable = playing(&PICKER_TRACK);
    play(&mut turntable, 2.0, Motion::Playing, LAYERS);
    let before = turntable.beat(0.0);
    let braking = play(&mut turntable, 0.7, Motion::Stopped, LAYERS);
    assert!(
        turntable.is_still() && braking[braking.len() - 100..].iter().all(|sample| *sample == 0.0)
    );
    // Slowing evenly for 0.6 s covers what 0.3 s would at full speed.
    assert!((turntable.beat(0.0) - before - 0.3 * 118.0 / 60.0).abs() < 0.01);
}

#[test]
fn play_resumes_from_where_a_backspin_left_the_record() {
    let mut turntable = playing(&PICKER_TRACK);
    play(&mut turntable, 30.0, Motion::Playing, LAYERS);
    play(&mut turntable, 2.0, Motion::Held { seconds_back: 5.0 }, LAYERS);
    assert!((turntable.beat(0.0) - 25.0 * 118.0 / 60.0).abs() < 0.01);
    assert!(
        play(&mut turntable, 1.0, Motion::Playing, LAYERS).iter().any(|sample| sample.abs() > 0.3)
    );
}
