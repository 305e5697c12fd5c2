//! Runs the analysis in slices, so that a caller can draw frames between them.

use super::features::{Features, LEVEL_SECONDS};
use super::grid::Grid;
use super::phase::{self, Candidate};
use super::spectrum::Spectrogram;
use super::tempo::{Fold, Intervals, Sweep};
use super::{Analysis, Onset, Verdict};

/// At 44.1 kHz, so many samples are about a millisecond of work for [`Analyser::feed`].
pub const SLICE_SAMPLES: usize = 16_384;
/// A shorter track has too few beats to find a tempo in.
pub const SHORTEST_SECONDS: f64 = 5.0;
/// A track whose every band stays under this mean square is silent: 70 dB under full scale.
const SILENT_POWER: f32 = 1e-7;
/// The grid of a track that gives no hint of one.
const PLAIN_GRID: Grid = Grid { bpm: 120.0, downbeat: 0.0 };
/// So much silence carries the last attack through the window and its context, in seconds.
const FLUSH_SECONDS: f64 = 0.15;
/// The work of one step: attacks paired with their successors, or attacks folded.
const PAIRED_PER_STEP: usize = 500;
const FOLDED_PER_STEP: usize = 50_000;
/// Making a fold costs as much as putting so many attacks into it.
const FOLD_COST: usize = 500;
const PHASES_TRIED: usize = 4;

/// Takes a track's samples in order, and keeps none of them.
pub struct Analyser {
    sample_rate: u32,
    samples: u64,
    spectrogram: Spectrogram,
    features: Features,
}

impl Analyser {
    pub fn new(sample_rate: u32) -> Analyser {
        assert!(sample_rate > 0, "a track has a sample rate");
        Analyser {
            sample_rate,
            samples: 0,
            spectrogram: Spectrogram::new(sample_rate),
            features: Features::new(),
        }
    }

    /// The next mono samples. How a track is cut into slices makes no difference to the result.
    pub fn feed(&mut self, samples: &[f32]) {
        self.samples += samples.len() as u64;
        self.spectrogram.feed(samples, |spectrum| self.features.add(spectrum));
    }

    pub fn finish(mut self) -> Finisher {
        let rate = f64::from(self.sample_rate);
        let seconds = self.samples as f64 / rate;
        self.feed(&vec![0.0; (FLUSH_SECONDS * rate) as usize]);
        let mut features = self.features;
        // A track that is cut off ends in a click.
        features.attacks.retain(|attack| attack.at < seconds - 0.03);
        features.powers.truncate((seconds / LEVEL_SECONDS).ceil() as usize);

        let stage = if features.powers.as_flattened().iter().all(|&power| power < SILENT_POWER) {
            Stage::Done(Verdict::Silent, PLAIN_GRID)
        } else if seconds < SHORTEST_SECONDS {
            Stage::Done(Verdict::TooShort, PLAIN_GRID)
        } else {
            Stage::RoughTempo { intervals: Intervals::new(), counted: 0 }
        };
        Finisher { seconds, features, stage }
    }
}

/// Fits the grid to a track that has been fed whole.
pub struct Finisher {
    seconds: f64,
    features: Features,
    stage: Stage,
}

enum Stage {
    RoughTempo { intervals: Intervals, counted: usize },
    ExactTempo(Sweep),
    Phase { fold: Fold, untried: Vec<f64>, candidates: Vec<Candidate> },
    Done(Verdict, Grid),
}

impl Finisher {
    /// Does a millisecond or two of work. Call it until it gives the analysis.
    pub fn step(&mut self) -> Option<Analysis> {
        let attacks = &self.features.attacks;
        match &mut self.stage {
            Stage::RoughTempo { intervals, counted } if *counted < attacks.len() => {
                let end = attacks.len().min(*counted + PAIRED_PER_STEP);
                intervals.count(attacks, *counted..end);
                *counted = end;
            }
            Stage::RoughTempo { intervals, .. } => {
                self.stage =
                    Stage::ExactTempo(Sweep::new(attacks, intervals.rough_beat(), self.seconds));
            }
            Stage::ExactTempo(sweep) => {
                if let Some(fold) =
                    sweep.advance(attacks, 1 + FOLDED_PER_STEP / (attacks.len() + FOLD_COST))
                {
                    self.stage = Stage::Phase {
                        untried: fold.peaks(PHASES_TRIED),
                        fold,
                        candidates: Vec::new(),
                    };
                }
            }
            Stage::Phase { fold, untried, candidates } => {
                if let Some(phase) = untried.pop() {
                    candidates.push(Candidate::new(&self.features, self.seconds, fold.beat, phase));
                } else {
                    let verdict = if fold.is_steady(attacks) {
                        Verdict::Steady
                    } else {
                        Verdict::NoSteadyBeat
                    };
                    self.stage =
                        Stage::Done(verdict, phase::choose(candidates, attacks, fold.beat));
                }
            }
            &mut Stage::Done(verdict, grid) => return Some(self.analysis(verdict, grid)),
        }
        None
    }

    fn analysis(&self, verdict: Verdict, grid: Grid) -> Analysis {
        let Features { attacks, powers, .. } = &self.features;
        let strengths = to_bytes(attacks.iter().map(|attack| attack.rise).collect());
        let onsets = attacks.iter().zip(strengths).map(|(attack, strength)| Onset {
            millisecond: (attack.at * 1000.0).round() as u32,
            strength,
        });
        Analysis {
            seconds: self.seconds,
            verdict,
            grid,
            found: grid,
            onsets: onsets.collect(),
            levels: to_bytes(powers.iter().map(|power| power.map(f32::sqrt)).collect()),
        }
    }
}

/// Scales each band so that 255 is loud for this track. Loud is the mean weighted by the cube, which
/// one crash does not move far, and a band that is all but empty stays low.
fn to_bytes(values: Vec<[f32; 3]>) -> Vec<[u8; 3]> {
    const HEADROOM: f32 = 1.25;
    const EMPTY_BAND: f32 = 0.1;
    let loud: [f32; 3] = std::array::from_fn(|band| {
        let (mut cubes, mut fourths) = (f64::MIN_POSITIVE, 0.0);
        for value in &values {
            let value = f64::from(value[band]);
            cubes += value * value * value;
            fourths += value * value * value * value;
        }
        (fourths / cubes) as f32
    });
    let least = EMPTY_BAND * loud[0].max(loud[1]).max(loud[2]);
    let [low, mid, high] = loud.map(|loud| 255.0 / (HEADROOM * loud.max(least)));
    values
        .iter()
        .map(|value| [(value[0] * low) as u8, (value[1] * mid) as u8, (value[2] * high) as u8])
        .collect()
}
