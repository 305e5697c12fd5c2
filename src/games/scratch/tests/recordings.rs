//! Charts of real music with known grids, which is kept outside the repository. Needs ffmpeg.

use super::*;
use crate::audio::analysis::Analysis;
use crate::audio::analysis::tests::recordings::decode;
use crate::engine::testing::outside_data;
use std::collections::BTreeSet;
use std::path::Path;

const RATE: f64 = 44_100.0;

/// Whether the sound, or its treble, grows by 3 dB within 25 ms of a time. It owes nothing to the analysis.
fn rises_at(samples: &[f32], at: f64) -> bool {
    let power = |from: f64, treble: f32| -> f32 {
        let part = samples.windows(2).skip((from * RATE) as usize).take((0.02 * RATE) as usize);
        part.map(|pair| pair[1] - treble * pair[0]).map(|sample| sample * sample).sum()
    };
    let mut times = (-5..=5).map(|step| at + 0.005 * f64::from(step));
    times.any(|at| {
        [0.0, 1.0].iter().any(|&treble| power(at, treble) > 2.0 * power(at - 0.02, treble))
    })
}

fn correlation(pairs: &[[f64; 2]]) -> f64 {
    let means =
        [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64);
    let product = |a: usize, b: usize| -> f64 {
        pairs.iter().map(|pair| (pair[a] - means[a]) * (pair[b] - means[b])).sum()
    };
    product(0, 1) / (product(0, 0) * product(1, 1)).sqrt()
}

/// Also writes each chart to `target/`, for plotting.
#[test]
#[cfg_attr(not(outside_data), ignore = "needs JOGCADE_OUTSIDE_DATA")]
fn notes_are_on_the_grid_and_on_onsets_follow_the_energy_and_differ_by_track() {
    let folder = Path::new(&std::env::var_os("JOGCADE_OUTSIDE_DATA").unwrap()).join("music");
    let (mut charts, mut faults): (Vec<BTreeSet<_>>, _) = (Vec::new(), Vec::new());
    let mut shares_on_onsets = Vec::new();
    for row in outside_data("music/beats.csv").lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let [bpm, first_beat] = [1, 2].map(|cell| cells[cell].parse::<f64>().unwrap());
        let (file, samples) = (cells[0], decode(&folder.join(cells[0])));
        let song = Analysis::of(&samples, RATE as u32).song();
        let Scratch { notes, .. } = on_song("normal", &song);
        let out = format!("{}/target/chart-{file}.json", env!("CARGO_MANIFEST_DIR"));
        _ = std::fs::write(out, serde_json::to_string(&*notes).unwrap());

        let off = |at: f64, pulse: f64| {
            ((at - first_beat + pulse / 2.0).rem_euclid(pulse) - pulse / 2.0).abs()
        };
        let is_locked = off(song.first_bar, song.beat_seconds().min(60.0 / bpm)) < 0.05;
        let share = |notes: &[Note], holds: &dyn Fn(f64) -> bool| {
            notes.iter().filter(|note| holds(note.at)).count() as f64 / notes.len() as f64
        };
        let on_grid = share(&notes, &|at| off(at, 15.0 / bpm) <= 0.02);
        let hits = Vec::from_iter(notes.iter().copied().filter(|note| note.kind == Kind::Hit));
        let on_onsets = share(&hits, &|at| rises_at(&samples, at));
        let sixteenth = |note: &Note| (4.0 * song.beat_at(note.at)).round() as usize;
        let density = |bar: usize| {
            let count =
                notes.iter().filter(|note| (bar..bar + 2).contains(&(sixteenth(note) / 16)));
            [song.energy(bar) + song.energy(bar + 1), count.count() as f64]
        };
        let follows =
            correlation(&Vec::from_iter((2..song.energies.len() - 2).step_by(2).map(density)));
        let chart: BTreeSet<_> =
            notes.iter().map(|note| (sixteenth(note), note.kind as u8)).collect();
        let likeness = |other: &BTreeSet<_>| {
            chart.intersection(other).count() as f64 / chart.union(other).count() as f64
        };
        let alike = charts.iter().map(likeness).fold(0.0, f64::max);
        println!(
            "{file}: {} notes, locked {is_locked}, on the grid {on_grid:.3}, on onsets {on_onsets:.3}, r {follows:.2}, alike {alike:.2}",
            notes.len()
        );
        if is_locked && on_grid < 0.95 || follows < 0.3 || alike > 0.5 {
            faults.push(file.to_owned());
        }
        charts.push(chart);
        shares_on_onsets.extend(is_locked.then_some(on_onsets));
    }
    assert_eq!(faults, [""; 0]);
    // The mean, since one track is limited so hard that a note can start without its level rising.
    let mean = shares_on_onsets.iter().sum::<f64>() / shares_on_onsets.len() as f64;
    assert!(mean >= 0.9, "{shares_on_onsets:?}");
}
