//! Finds the length of a beat: roughly from the intervals between attacks, then exactly by folding
//! the whole track onto one beat.

use super::features::Attack;
use super::phase::best_of;
use std::ops::Range;

/// Tempos outside these are found as their half or double.
const SLOWEST_BPM: f64 = 70.0;
const FASTEST_BPM: f64 = 210.0;
/// Between a tempo and its double, the nearer to this is favoured, on a bell so many octaves wide.
const USUAL_BPM: f64 = 135.0;
const USUAL_OCTAVES: f64 = 0.9;
/// Neighbouring rough tempos differ by this share.
const ROUGH_STEP: f64 = 0.0005;
/// The exact beat is sought within this share of the rough one.
const ROUGH_ERROR: f64 = 0.0015;
/// Intervals are counted up to this many seconds, in bins of so many.
const LONGEST_INTERVAL: f64 = 8.0;
const BIN_SECONDS: f64 = 0.005;
/// Neighbouring exact tempos drift apart by this many seconds over the track.
const DRIFT_STEP: f64 = 0.008;
/// A folded beat has this many bins: a multiple of both sixteenths and triplets.
const BINS: usize = 96;
/// Attacks at random times fold with a significance of 30 to 60.
const LEAST_SIGNIFICANCE: f32 = 120.0;
/// Steadiness is judged on runs of so many attacks, and this share of the track must keep time.
const RUN: usize = 48;
const LEAST_IN_TIME: f32 = 0.75;

/// The autocorrelation of the attacks: how much of them lies each interval apart.
pub struct Intervals(Vec<f32>);

impl Intervals {
    pub fn new() -> Intervals {
        Intervals(vec![0.0; (LONGEST_INTERVAL / BIN_SECONDS) as usize + 2])
    }

    /// Counts the intervals that begin at some of the attacks.
    pub fn count(&mut self, attacks: &[Attack], firsts: Range<usize>) {
        for index in firsts {
            let first = &attacks[index];
            for second in attacks[index + 1..]
                .iter()
                .take_while(|second| second.at - first.at < LONGEST_INTERVAL)
            {
                // Band by band, so that a kick pairs with a kick and not with a hat. The weights make up
                // in part for the bands' unequal numbers of channels.
                let ([a, b, c], [x, y, z]) = (first.rise, second.rise);
                let likeness = 2.0 * a * x + 0.5 * b * y + c * z;
                let position = (second.at - first.at) / BIN_SECONDS;
                let (bin, part) = (position as usize, position.fract() as f32);
                self.0[bin] += likeness * (1.0 - part);
                self.0[bin + 1] += likeness * part;
            }
        }
    }

    /// The beat, in seconds, at whose multiples the track most repeats.
    pub fn rough_beat(&self) -> f64 {
        let smooth = blurred(&blurred(&self.0));
        let at = |seconds: f64| {
            let position = seconds / BIN_SECONDS;
            let (bin, part) = (position as usize, position.fract());
            f64::from(smooth[bin]) * (1.0 - part) + f64::from(smooth[bin + 1]) * part
        };
        let (mut best, mut best_score) = (60.0 / USUAL_BPM, 0.0);
        let mut beat = 60.0 / FASTEST_BPM;
        while beat < 60.0 / SLOWEST_BPM {
            let count = (LONGEST_INTERVAL / beat) as u32;
            let beats =
                (1..=count).map(|n| at(f64::from(n) * beat)).sum::<f64>() / f64::from(count);
            // A dotted rhythm repeats as well as the beat does, but does not halve or make bars.
            let metre = [0.5, 1.0, 2.0, 4.0, 8.0].map(|n| at(n * beat)).iter().sum::<f64>() / 5.0;
            let octaves = libm::log2(60.0 / beat / USUAL_BPM) / USUAL_OCTAVES;
            let score = (beats + metre) / (1.0 + 0.5 * octaves * octaves);
            if score > best_score {
                (best, best_score) = (beat, score);
            }
            beat *= 1.0 + ROUGH_STEP;
        }
        best
    }
}

/// A search around a rough beat for the one that folds the attacks most sharply.
pub struct Sweep {
    next: f64,
    last: f64,
    step: f64,
    best: Fold,
}

impl Sweep {
    pub fn new(attacks: &[Attack], rough_beat: f64, seconds: f64) -> Sweep {
        Sweep {
            next: rough_beat * (1.0 - ROUGH_ERROR),
            last: rough_beat * (1.0 + ROUGH_ERROR),
            step: rough_beat * DRIFT_STEP / seconds,
            best: Fold::new(attacks, rough_beat),
        }
    }

    /// Tries so many more beats, and gives the best once all have been tried.
    pub fn advance(&mut self, attacks: &[Attack], tries: usize) -> Option<Fold> {
        for _ in 0..tries {
            if self.next > self.last {
                return Some(self.best.clone());
            }
            let fold = Fold::new(attacks, self.next);
            if fold.contrast > self.best.contrast {
                self.best = fold;
            }
            self.next += self.step;
        }
        None
    }
}

/// The attacks' weight at each phase of a beat, counted from the start of the track.
#[derive(Clone)]
pub struct Fold {
    /// In seconds.
    pub beat: f64,
    bins: Vec<f32>,
    /// The bins' variance over their mean's square: 0 when the attacks fall anywhere.
    contrast: f32,
}

impl Fold {
    fn new(attacks: &[Attack], beat: f64) -> Fold {
        let mut bins = [0.0; BINS];
        let bins_per_second = BINS as f64 / beat;
        for attack in attacks {
            let position = attack.at * bins_per_second;
            let bin = position as usize;
            let (weight, part) = (attack.weight(), (position - bin as f64) as f32);
            bins[bin % BINS] += weight * (1.0 - part);
            bins[(bin + 1) % BINS] += weight * part;
        }
        let bins = blurred(&bins);
        let sum: f32 = bins.iter().sum();
        let squares: f32 = bins.iter().map(|bin| bin * bin).sum();
        let contrast = if sum > 0.0 { squares * BINS as f32 / (sum * sum) - 1.0 } else { 0.0 };
        Fold { beat, bins, contrast }
    }

    /// The times within the first beat where attacks gather, the heaviest first.
    pub fn peaks(&self, count: usize) -> Vec<f64> {
        let mut bins = self.bins.clone();
        let mut peaks = Vec::new();
        for _ in 0..count {
            let peak = best_of(BINS, |n| bins[n]);
            peaks.push(peak as f64 / BINS as f64 * self.beat);
            // The next is more than a thirty-second note away.
            (BINS - BINS / 8..=BINS + BINS / 8).for_each(|n| bins[(peak + n) % BINS] = -1.0);
        }
        peaks
    }

    /// Whether the fold is sharper than chance, and holds for most of the track.
    pub fn is_steady(&self, attacks: &[Attack]) -> bool {
        let total: f32 = attacks.iter().map(Attack::weight).sum();
        let squares: f32 = attacks.iter().map(|attack| attack.weight() * attack.weight()).sum();
        let significance = self.contrast * total * total / squares;

        // A run's fit averages 1 if it is out of time, and 1 + contrast over the whole track.
        let bin = |attack: &Attack| {
            self.bins[(attack.at / self.beat * BINS as f64 + 0.5) as usize % BINS]
        };
        let mut in_time = 0.0;
        for run in attacks.chunks(RUN) {
            let weight: f32 = run.iter().map(Attack::weight).sum();
            let met: f32 = run.iter().map(|attack| attack.weight() * bin(attack)).sum();
            let fit = met / weight / (total / BINS as f32);
            if fit > 1.0 + 0.25 * self.contrast {
                in_time += weight;
            }
        }
        significance > LEAST_SIGNIFICANCE && in_time > LEAST_IN_TIME * total
    }
}

/// Each value shared with its neighbours, round the ends too.
fn blurred(values: &[f32]) -> Vec<f32> {
    let count = values.len();
    (0..count)
        .map(|n| {
            0.5 * values[n] + 0.25 * (values[(n + count - 1) % count] + values[(n + 1) % count])
        })
        .collect()
}
