//! Given the tempo, finds which of the places where attacks gather is the beat, and which beat
//! begins a bar.

use super::features::{Attack, Features};
use super::grid::{BEATS_PER_BAR, Grid};

/// An attack this near to a beat is on it, in seconds.
const ON_THE_BEAT: f64 = 0.025;
/// Notes and chords change on beats, and most of all on downbeats. Change is measured over spans
/// of so many beats.
const SPANS: [f64; 3] = [1.0, 2.0, 4.0];

/// The evidence for beats that fall `phase` seconds after the multiples of the beat.
pub struct Candidate {
    phase: f64,
    /// By band, and squared: as much may start off the beat as on it, but the hardest hits are on it.
    rise: [f32; 3],
    /// For each span, at each beat of the bar.
    change: [[f32; BEATS_PER_BAR]; 3],
}

impl Candidate {
    pub fn new(features: &Features, seconds: f64, beat: f64, phase: f64) -> Candidate {
        let mut rise = [0.0; 3];
        for attack in &features.attacks {
            if nearest_beat(attack.at, beat, phase).1.abs() < ON_THE_BEAT {
                rise =
                    std::array::from_fn(|band| rise[band] + attack.rise[band] * attack.rise[band]);
            }
        }
        let mut change = [[0.0; BEATS_PER_BAR]; 3];
        for n in 0..(seconds / beat) as usize {
            for (sums, span) in change.iter_mut().zip(SPANS) {
                // Squared, so that a drop outweighs many small changes.
                let change = features.change(phase + n as f64 * beat, span * beat);
                sums[n % BEATS_PER_BAR] += change * change;
            }
        }
        Candidate { phase, rise, change }
    }

    /// Each band has a vote, and so has the change from bar to bar. Alone, the low band follows an
    /// off-beat bass, and the high band off-beat hats.
    fn votes(&self, all: &[Candidate]) -> f32 {
        let evidence = |one: &Candidate| {
            let [low, mid, high] = one.rise;
            [low, mid, high, one.change[2].iter().sum()]
        };
        (0..4).map(|n| share(evidence(self)[n], all.iter().map(|one| evidence(one)[n]).sum())).sum()
    }

    fn downbeat(&self) -> usize {
        let votes =
            |beat: usize| self.change.iter().map(|sums| share(sums[beat], sums.iter().sum())).sum();
        best_of(BEATS_PER_BAR, votes)
    }
}

/// The grid of the best candidate.
pub fn choose(candidates: &[Candidate], attacks: &[Attack], beat: f64) -> Grid {
    let best = &candidates[best_of(candidates.len(), |n| candidates[n].votes(candidates))];
    let (mut beat, mut phase) = (beat, best.phase);
    // The fold is only as fine as its bins. A line through the attacks on the beat is finer.
    for _ in 0..2 {
        let mut line = Line::default();
        for attack in attacks {
            let (n, error) = nearest_beat(attack.at, beat, phase);
            if error.abs() < ON_THE_BEAT {
                line.add(n, attack.at, f64::from(attack.weight() * attack.weight()));
            }
        }
        (beat, phase) = line.fit().unwrap_or((beat, phase));
    }
    Grid { bpm: 60.0 / beat, downbeat: phase + best.downbeat() as f64 * beat }
}

/// The number of the beat nearest to `at`, and how many seconds after it `at` is.
fn nearest_beat(at: f64, beat: f64, phase: f64) -> (f64, f64) {
    let n = ((at - phase) / beat + 0.5).floor();
    (n, at - phase - n * beat)
}

fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// The index below `count` with the highest score: the first, in a tie.
pub fn best_of(count: usize, score: impl Fn(usize) -> f32) -> usize {
    (1..count).fold(0, |best, n| if score(n) > score(best) { n } else { best })
}

/// A weighted least-squares line.
#[derive(Default)]
pub struct Line {
    weight: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
}

impl Line {
    pub fn add(&mut self, x: f64, y: f64, weight: f64) {
        self.weight += weight;
        self.x += weight * x;
        self.y += weight * y;
        self.xx += weight * x * x;
        self.xy += weight * x * y;
    }

    /// The slope and the intercept, if the points spread over more than a step or two of `x`.
    pub fn fit(&self) -> Option<(f64, f64)> {
        let (x, y) = (self.x / self.weight, self.y / self.weight);
        let variance = self.xx / self.weight - x * x;
        let slope = (self.xy / self.weight - x * y) / variance;
        (variance > 1.0).then_some((slope, y - slope * x))
    }
}
