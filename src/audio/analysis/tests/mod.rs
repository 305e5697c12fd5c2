mod edits;
pub mod recordings;
mod signals;

use super::*;
use crate::engine::rng::Rng;
use signals::{RATE, Tape, house};

/// The grid's first and last bar lines are within 6 ms of the true ones.
#[track_caller]
fn assert_grid(analysis: &Analysis, bpm: f64, downbeat: f64) {
    let (found, truth) = (analysis.grid, Grid { bpm, downbeat });
    assert_eq!(analysis.verdict, Verdict::Steady, "{truth:?}");
    for beat in [0.0, truth.beat_at(analysis.seconds)] {
        let error = found.time_of(beat) - truth.time_of(beat);
        assert!(error.abs() < 0.006, "{found:?} is {error} s from {truth:?} at beat {beat}");
    }
}

#[test]
fn finds_odd_tempos_at_any_offset() {
    for (bpm, downbeat) in [(93.7, 0.0), (108.31, 1.7), (123.45, 0.31), (139.9, 0.9), (174.2, 0.05)]
    {
        assert_grid(&Analysis::of(&house(24.0, RATE, bpm, downbeat), RATE), bpm, downbeat);
    }
}

#[test]
fn every_sample_rate_gives_the_same_grid() {
    for rate in [8_000, 22_050, 32_000, 44_100, 48_000, 96_000] {
        assert_grid(&Analysis::of(&house(12.0, rate, 126.3, 0.4), rate), 126.3, 0.4);
    }
}

#[test]
fn slices_make_no_difference() {
    let samples = house(10.0, RATE, 128.0, 0.2);
    let mut analyser = Analyser::new(RATE);
    samples.chunks(777).for_each(|slice| analyser.feed(slice));
    assert_eq!(finished(analyser), Analysis::of(&samples, RATE));
}

fn finished(analyser: Analyser) -> Analysis {
    let mut finisher = analyser.finish();
    std::iter::repeat_with(|| finisher.step()).flatten().next().unwrap()
}

#[test]
fn a_quiet_copy_and_broken_samples_keep_the_grid() {
    let mut samples: Vec<f32> =
        house(12.0, RATE, 128.0, 0.2).iter().map(|sample| sample / 100.0).collect();
    samples[5_000..5_003].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::MIN]);
    assert_grid(&Analysis::of(&samples, RATE), 128.0, 0.2);
}

#[test]
fn the_grid_holds_for_fifteen_minutes_in_little_memory() {
    // Four bars that loop on a whole sample.
    let (seconds, bpm) = (7.53125, 16.0 * 60.0 / 7.53125);
    let looped = house(seconds, 8_000, bpm, 0.1);
    let memory = allocation_counter::measure(|| {
        let mut analyser = Analyser::new(8_000);
        (0..119).for_each(|_| analyser.feed(&looped));
        assert_grid(&finished(analyser), bpm, 0.1);
    });
    assert!(memory.bytes_max < 16 << 20, "{} bytes", memory.bytes_max);
}

#[test]
fn a_long_intro_without_drums_is_passed_over() {
    let mut tape = Tape::new(80.0, RATE);
    for n in 0..12 {
        tape.pad(4.7 * f64::from(n), 7.0, 180.0 + 23.0 * f64::from(n % 5));
    }
    tape.house(60.3, 131.7, 11);
    let analysis = Analysis::of(&tape.samples, RATE);
    assert_eq!(analysis.verdict, Verdict::Steady);
    for beat in [0.0, 40.0] {
        let found = analysis.grid.beat_at(60.3 + beat * 60.0 / 131.7) / 4.0;
        assert!((found - found.round()).abs() * analysis.grid.bar_seconds() < 0.006, "bar {found}");
    }
}

#[test]
fn silence_and_scraps_say_so() {
    for (samples, verdict) in [
        (vec![], Verdict::Silent),
        (vec![0.0; 200_000], Verdict::Silent),
        (
            house(6.0, RATE, 120.0, 0.0).iter().map(|sample| sample * 1e-4).collect(),
            Verdict::Silent,
        ),
        (house(3.0, RATE, 120.0, 0.0), Verdict::TooShort),
    ] {
        let analysis = Analysis::of(&samples, RATE);
        assert_eq!(analysis.verdict, verdict);
        assert_eq!(analysis.overview(10).len(), 10);
        assert!(analysis.phrases().iter().all(|phrase| (0.0..=1.0).contains(&phrase.energy)));
    }
}

#[test]
fn sound_without_one_tempo_has_no_steady_beat() {
    let mut rng = Rng::new(7);
    type Record<'a> = &'a mut dyn FnMut(&mut Tape);
    let tracks: [(&str, Record); 7] = [
        ("noise", &mut |tape| tape.add(0.0, 40.0, |_, noise| 0.2 * noise)),
        ("a held tone", &mut |tape| tape.add(0.0, 40.0, |t, _| 0.3 * libm::sin(400.0 * t))),
        ("one clap", &mut |tape| tape.clap(3.0)),
        ("pads", &mut |tape| {
            (0..9).for_each(|n| tape.pad(4.3 * f64::from(n), 6.0, 150.0 + 31.0 * f64::from(n)))
        }),
        ("notes at random", &mut |tape| {
            (0..150).for_each(|_| {
                tape.note(rng.between(0.0, 40.0), 0.3, rng.between(100.0, 900.0), 0.1)
            });
        }),
        ("speeding up", &mut |tape| {
            (0..20).map(f64::from).fold(0.0, |at, bar| {
                tape.house(at, 110.0 + bar, 1);
                at + 240.0 / (110.0 + bar)
            });
        }),
        ("two tempos", &mut |tape| {
            tape.house(0.0, 120.0, 10);
            tape.house(20.0, 133.0, 11);
        }),
    ];
    for (name, record) in tracks {
        let mut tape = Tape::new(40.0, RATE);
        record(&mut tape);
        let analysis = Analysis::of(&tape.samples, RATE);
        assert_eq!(analysis.verdict, Verdict::NoSteadyBeat, "{name}");
        assert!(BPM_RANGE.contains(&analysis.grid.bpm), "{name}");
    }
}

#[test]
fn sixteenths_tell_kicks_from_hats_and_rests() {
    let mut tape = Tape::new(12.0, RATE);
    for beat in 0..24 {
        tape.kick(0.1 + 0.5 * f64::from(beat));
        tape.hat(0.35 + 0.5 * f64::from(beat));
    }
    for (n, sixteenth) in Analysis::of(&tape.samples, RATE).sixteenths().iter().enumerate() {
        let [low, _, high] = sixteenth.strength;
        match n % 4 {
            0 => assert!(low > 150 && high < 60, "{n}: {sixteenth:?}"),
            2 => assert!(high > 150 && low < 60, "{n}: {sixteenth:?}"),
            _ => assert_eq!(sixteenth.strength, [0; 3], "{n}"),
        }
    }
}

#[test]
fn phrases_follow_a_breakdown() {
    let mut tape = Tape::new(53.9, RATE);
    tape.house(0.0, 120.0, 3);
    tape.pad(6.0, 16.0, 220.0);
    tape.house(22.0, 120.0, 16);
    let analysis = Analysis::of(&tape.samples, RATE);
    assert_grid(&analysis, 120.0, 0.0);
    let phrases = analysis.phrases();
    let spans: Vec<_> = phrases.iter().map(|phrase| phrase.bars.clone()).collect();
    assert_eq!(spans, [0..3, 3..11, 11..19, 19..27]);
    assert!(phrases[1].energy < 0.5 * phrases[2].energy, "{phrases:?}");
}

#[test]
fn an_analysis_is_stored_whole() {
    let analysis = Analysis::of(&house(8.0, RATE, 128.0, 0.2), RATE);
    let stored = serde_json::to_string(&analysis).unwrap();
    assert_eq!(serde_json::from_str::<Analysis>(&stored).unwrap(), analysis);
}
