//! Turns a [`Tone`] into samples. Having the samples, rather than live oscillators, is what lets
//! the music be played backwards.

use super::sound::{Sound, Tone, Wave};
use crate::engine::rng::Rng;
use libm::exp2;
use std::f64::consts::PI;

/// Long enough not to click, in seconds.
const ATTACK: f64 = 0.002;
/// A tone dies away by this many halvings over its length: 42 dB.
const DECAY_OCTAVES: f64 = 7.0;
/// Noise is centred this many times higher than its tone's pitch.
const NOISE_PITCH: f64 = 4.0;
/// A square or saw wave starts this many harmonics bright, and dulls by so many octaves.
const BRIGHTNESS: f64 = 16.0;
const DULLING_OCTAVES: f64 = 3.0;
/// The filter's damping: 2 is none of the peak that makes a bass squelch.
const DAMPING: f64 = 0.9;

/// Adds a tone into `ring` from sample `start`, carrying on from the beginning if it runs off the end.
pub fn add_tone(ring: &mut [f32], start: usize, tone: &Tone, key_note: u8, sample_rate: f64) {
    let samples = f64::from(tone.length) * sample_rate;
    let per_sample = |octaves: f64| exp2(octaves / samples);
    let octaves_of_glide = f64::from(tone.glide) / 12.0;
    let is_noise = tone.wave == Wave::Noise;

    // In cycles a sample.
    let mut pitch = tone.hertz(key_note) / sample_rate;
    let mut cutoff = pitch * if is_noise { NOISE_PITCH } else { BRIGHTNESS };
    let mut level = f64::from(tone.gain);
    let glide = per_sample(octaves_of_glide);
    let dulling = per_sample(octaves_of_glide - if is_noise { 0.0 } else { DULLING_OCTAVES });
    let decay = per_sample(-DECAY_OCTAVES);

    let (mut phase, mut filter, mut hiss) = (0.0, Filter::default(), Rng::new(start as u32));
    let mut index = (start + (f64::from(tone.delay) * sample_rate) as usize) % ring.len();
    for sample in 0..samples as u32 {
        let wave = match tone.wave {
            Wave::Sine => sine(phase),
            Wave::Triangle => 1.0 - 4.0 * (phase - 0.5_f64).abs(),
            Wave::Saw => filter.update(saw(phase, pitch), cutoff).0,
            Wave::Square => {
                filter.update(saw(phase, pitch) - saw((phase + 0.5).fract(), pitch), cutoff).0
            }
            Wave::Noise => filter.update(hiss.spread(1.5), cutoff).1,
        };
        ring[index] +=
            (wave * level * (f64::from(sample) / (ATTACK * sample_rate)).min(1.0)) as f32;
        index = if index + 1 == ring.len() { 0 } else { index + 1 };
        phase = (phase + pitch).fract();
        (pitch, cutoff, level) = (pitch * glide, cutoff * dulling, level * decay);
    }
}

/// The samples of a whole sound, `raise` degrees of the scale higher.
pub fn render(sound: &Sound, raise: i8, key_note: u8, sample_rate: f64) -> Vec<f32> {
    let seconds = sound.0.iter().map(|tone| tone.delay + tone.length).fold(0.0, f32::max);
    let mut samples = vec![0.0; (f64::from(seconds) * sample_rate) as usize + 2];
    for tone in sound.0 {
        add_tone(
            &mut samples,
            0,
            &Tone { degree: tone.degree.saturating_add(raise), ..*tone },
            key_note,
            sample_rate,
        );
    }
    samples
}

/// Two parabolas, bent to within 0.1% of a sine. `phase` runs from 0 to 1.
fn sine(phase: f64) -> f64 {
    let x = 1.0 - 2.0 * phase;
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A ramp whose jump is rounded over one sample each way, so that high notes do not alias.
fn saw(phase: f64, pitch: f64) -> f64 {
    let (after, before) = ((1.0 - phase / pitch).max(0.0), (1.0 - (1.0 - phase) / pitch).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

/// A state-variable filter, in the form that is stable at any cutoff.
#[derive(Default)]
struct Filter {
    band: f64,
    low: f64,
}

impl Filter {
    /// The low-pass and band-pass outputs. `cutoff` is in cycles a sample.
    fn update(&mut self, input: f64, cutoff: f64) -> (f64, f64) {
        let gain = PI * cutoff.min(0.45);
        let band = (self.band + gain * (input - self.low)) / (1.0 + gain * (gain + DAMPING));
        let low = self.low + gain * band;
        (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
        (low, band)
    }
}
