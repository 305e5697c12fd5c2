//! A track as its grid divides it. Each list is one pass over the analysis: ask once, and keep it.

use super::grid::BEATS_PER_BAR;
use super::phase::best_of;
use super::{Analysis, Bands, LEVEL_SECONDS};
use crate::engine::audio::song::Song;
use std::ops::Range;

pub const BARS_PER_PHRASE: usize = 8;
/// An onset further than this from a sixteenth is not heard as on it, in seconds.
const ON_THE_GRID: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sixteenth {
    /// In seconds.
    pub at: f64,
    /// Of the onset that falls on it, or zeros.
    pub strength: Bands,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// In seconds.
    pub at: f64,
    /// Each band's mean level.
    pub levels: Bands,
    /// From 0 to 1, against the track's most: half for loudness and half for onsets, since a
    /// breakdown's chords can be as loud as a drop.
    pub energy: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub bars: Range<usize>,
    /// The mean of its bars'.
    pub energy: f32,
}

impl Analysis {
    /// Every sixteenth from the first bar to the end of the track. Bar `n` begins at `16 * n`.
    pub fn sixteenths(&self) -> Vec<Sixteenth> {
        let count = (self.grid.beat_at(self.seconds) * 4.0).ceil() as usize;
        let (first, step) = (self.grid.first_bar(), self.grid.beat_seconds() / 4.0);
        let mut sixteenths: Vec<_> = (0..count)
            .map(|n| Sixteenth { at: first + n as f64 * step, strength: [0; 3] })
            .collect();
        for onset in &self.onsets {
            let nearest = ((onset.seconds() - first) / step + 0.5) as usize;
            if let Some(sixteenth) = sixteenths.get_mut(nearest)
                && (onset.seconds() - sixteenth.at).abs() < ON_THE_GRID
            {
                sixteenth.strength = loudest(sixteenth.strength, onset.strength);
            }
        }
        sixteenths
    }

    /// Every bar that begins in the track. The last may be cut short.
    pub fn bars(&self) -> Vec<Bar> {
        let count = (self.grid.beat_at(self.seconds) / BEATS_PER_BAR as f64).ceil() as usize;
        let index = |seconds: f64| self.levels.len().min((seconds / LEVEL_SECONDS + 0.5) as usize);
        let onset = |seconds: f64| {
            self.onsets.partition_point(|onset| onset.seconds() < seconds - ON_THE_GRID)
        };
        let (mut bars, mut loudness, mut activity) = (Vec::new(), Vec::new(), Vec::new());
        for n in 0..count {
            let at = self.grid.time_of((n * BEATS_PER_BAR) as f64);
            let end = at + self.grid.bar_seconds();
            let levels = &self.levels[index(at)..index(end)];
            let means: [f32; 3] = std::array::from_fn(|band| {
                levels.iter().map(|level| f32::from(level[band])).sum::<f32>()
                    / levels.len().max(1) as f32
            });
            let onsets = &self.onsets[onset(at)..onset(end)];
            loudness.push(means.iter().sum());
            activity.push(onsets.iter().flat_map(|onset| onset.strength).map(f32::from).sum());
            bars.push(Bar { at, levels: means.map(|mean| mean as u8), energy: 0.0 });
        }
        for measure in [loudness, activity] {
            // A scrap of a last bar may be all attack, so it does not set the scale.
            let most = measure[..count.saturating_sub(1)].iter().copied().fold(1.0, f32::max);
            for (bar, value) in bars.iter_mut().zip(measure) {
                bar.energy += 0.5 * f32::min(value / most, 1.0);
            }
        }
        bars
    }

    /// The bars in eights, placed so that the rhythm changes most between phrases. The first and the
    /// last may be shorter.
    pub fn phrases(&self) -> Vec<Phrase> {
        let bars = self.bars();
        let offset = phrase_offset(&self.sixteenths());
        let mut phrases = Vec::new();
        let (mut start, mut end) = (0, if offset == 0 { BARS_PER_PHRASE } else { offset });
        while start < bars.len() {
            let span = start..end.min(bars.len());
            let energy =
                bars[span.clone()].iter().map(|bar| bar.energy).sum::<f32>() / span.len() as f32;
            phrases.push(Phrase { bars: span, energy });
            (start, end) = (end, end + BARS_PER_PHRASE);
        }
        phrases
    }

    /// All that a game needs of it, less a name.
    pub fn song(&self) -> Song {
        Song {
            bpm: self.grid.bpm,
            first_bar: self.grid.first_bar(),
            seconds: self.seconds,
            onsets: self.sixteenths().iter().map(|sixteenth| sixteenth.strength).collect(),
            energies: self.bars().iter().map(|bar| bar.energy).collect(),
            first_phrase: phrase_offset(&self.sixteenths()),
            ..Song::default()
        }
    }

    /// The whole waveform in so many columns, each the loudest of its span.
    pub fn overview(&self, columns: usize) -> Vec<Bands> {
        let count = self.levels.len();
        let column = |n: usize| {
            let start = n * count / columns;
            let end = ((n + 1) * count / columns).max(start + 1).min(count);
            self.levels[start..end].iter().copied().fold([0; 3], loudest)
        };
        (0..columns).map(column).collect()
    }
}

/// The bar of the first eight at which the rhythm changes most, then and every eight bars after.
fn phrase_offset(sixteenths: &[Sixteenth]) -> usize {
    // Four bars are compared with the next four, so that a round of chords is no change.
    const HALF: usize = 16 * BARS_PER_PHRASE / 2;
    let (mut changes, mut counts) = ([0.0; BARS_PER_PHRASE], [0.0; BARS_PER_PHRASE]);
    for (n, window) in sixteenths.windows(2 * HALF).step_by(16).enumerate() {
        let mut change = 0.0;
        for (step, band) in (0..16).flat_map(|step| [(step, 0), (step, 1), (step, 2)]) {
            let sum = |bars: &[Sixteenth]| -> f32 {
                bars[step..].iter().step_by(16).map(|one| f32::from(one.strength[band])).sum()
            };
            let difference = sum(&window[HALF..]) - sum(&window[..HALF]);
            change += difference * difference;
        }
        let bar = (n + BARS_PER_PHRASE / 2) % BARS_PER_PHRASE;
        changes[bar] += change;
        counts[bar] += 1.0;
    }
    best_of(BARS_PER_PHRASE, |bar| changes[bar] / f32::max(counts[bar], 1.0))
}

fn loudest(a: Bands, b: Bands) -> Bands {
    [a[0].max(b[0]), a[1].max(b[1]), a[2].max(b[2])]
}
