//! One sounding note. Its envelopes depend on its age alone, so it can be started part way through.

use crate::audio::{BLOCK, RATE};
use crate::engine::audio::music::{Note, Role};
use crate::engine::audio::patch::{Pass, Patch, Source};
use crate::engine::audio::sound::hertz;
use libm::{exp2f, expf, tanf};
use std::f32::consts::PI;

const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;
/// A voice ends when its envelope has fallen this low: 54 dB.
const INAUDIBLE: f32 = 0.002;
/// The pitches of [`Source::Metal`], as multiples of the note's.
const METAL: [f32; 3] = [2.41, 3.63, 5.27];
/// A clap's first two bursts each last so many seconds.
const BURST: f32 = 0.009;

pub struct Voice {
    pub role: Role,
    pub patch: &'static Patch,
    /// The gains to the left and the right.
    pub gains: [f32; 2],
    /// In cycles a frame.
    pitch: f32,
    /// In seconds: since the note began, and for how long it is held.
    age: f32,
    held: f32,
    level: f32,
    phases: [f32; 3],
    noise: u32,
    band: f32,
    low: f32,
}

impl Voice {
    /// `side` is -1 or 1 for the two voices of a detuned patch, and otherwise 0.
    pub fn new(note: &Note, key_note: u8, side: f32, held: f32, age: f32, seed: u32) -> Voice {
        let patch = note.patch;
        let pitch = hertz(i32::from(key_note) + i32::from(patch.transpose), note.degree) / RATE;
        let width = if note.role == Role::Bass { 0.4 } else { 0.85 };
        let pan = patch.pan * (1.0 - side.abs()) + side * width;
        let gain = patch.gain * note.velocity * if side == 0.0 { 1.0 } else { 0.7 };
        let noise = seed.wrapping_mul(0x9E37_79B9);
        // Detuned voices that began in phase would sweep like a flanger on every note.
        let phase = side.abs() * (noise >> 8) as f32 / (1 << 24) as f32;
        Voice {
            role: note.role,
            patch,
            gains: [gain * (1.0 - pan).sqrt(), gain * (1.0 + pan).sqrt()],
            pitch: pitch as f32 * exp2f(-side * patch.detune / 1200.0),
            age,
            held: if note.role.is_drum() { f32::INFINITY } else { held },
            level: 0.0,
            phases: [phase, 0.0, 0.0],
            noise,
            band: 0.0,
            low: 0.0,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.age > self.patch.attack + 3.0 * BURST && self.level < INAUDIBLE
    }

    /// The next block. `brightness` opens the filter, in octaves.
    pub fn render(&mut self, brightness: f32) -> [f32; BLOCK] {
        let patch = self.patch;
        let swept = expf(-self.age / patch.sweep_time);
        let mut samples = self.oscillate(swept);
        let octaves = patch.sweep * swept + patch.follow * brightness;
        self.filter(&mut samples, patch.cutoff * exp2f(octaves));

        self.age += BLOCK_SECONDS;
        let target = self.envelope();
        let (mut level, slope) = (self.level, (target - self.level) / BLOCK as f32);
        for sample in &mut samples {
            level += slope;
            let clean = *sample * level;
            *sample = clean * (1.0 + patch.drive) / (1.0 + patch.drive * clean.abs());
        }
        self.level = target;
        samples
    }

    fn envelope(&self) -> f32 {
        let Patch { source, attack, decay, sustain, release, .. } = *self.patch;
        if source == Source::Clap && self.age < 2.0 * BURST {
            return 1.0 - (self.age / BURST).fract();
        }
        let decayed = sustain + (1.0 - sustain) * expf(-self.age / decay);
        (self.age / attack).min(1.0) * decayed * expf(-(self.age - self.held).max(0.0) / release)
    }

    fn oscillate(&mut self, swept: f32) -> [f32; BLOCK] {
        let patch = self.patch;
        let pitch = self.pitch * exp2f(patch.bend * expf(-self.age / patch.bend_time));
        let [mut a, mut b, mut c] = self.phases;
        let mut samples = [0.0; BLOCK];
        for sample in &mut samples {
            *sample = match patch.source {
                Source::Sine => sine(turn(&mut a, pitch)),
                Source::Saw => saw(turn(&mut a, pitch), pitch),
                Source::Square => saw(turn(&mut a, pitch), pitch) - saw(wrap(a + 0.5), pitch),
                Source::Fm { ratio, depth } => {
                    let shift = sine(turn(&mut b, pitch * ratio)) * depth * (0.3 + 0.7 * swept);
                    sine(wrap(turn(&mut a, pitch) + shift))
                }
                Source::Noise | Source::Clap => hiss(&mut self.noise),
                Source::Metal => {
                    let product = (turn(&mut a, pitch * METAL[0]) - 0.5)
                        * (turn(&mut b, pitch * METAL[1]) - 0.5)
                        * (turn(&mut c, pitch * METAL[2]) - 0.5);
                    1.0_f32.copysign(product)
                }
            };
            if patch.noise > 0.0 {
                *sample += patch.noise * hiss(&mut self.noise);
            }
        }
        self.phases = [a, b, c];
        samples
    }

    /// A state-variable filter, in the form that is stable at any cutoff.
    fn filter(&mut self, samples: &mut [f32; BLOCK], hertz: f32) {
        let gain = tanf(PI * (hertz / RATE as f32).min(0.42));
        let damping = 1.0 / self.patch.resonance;
        let scale = 1.0 / (1.0 + gain * (gain + damping));
        let (mut band_state, mut low_state) = (self.band, self.low);
        for sample in samples {
            let band = (band_state + gain * (*sample - low_state)) * scale;
            let low = low_state + gain * band;
            (band_state, low_state) = (2.0 * band - band_state, 2.0 * low - low_state);
            *sample = match self.patch.filter {
                Pass::Low => low,
                Pass::Band => damping * band,
                Pass::High => *sample - damping * band - low,
            };
        }
        (self.band, self.low) = (band_state, low_state);
    }
}

// Phases run from 0 to 1. These run for every sample, so even a build for size inlines them.

#[inline(always)]
fn turn(phase: &mut f32, pitch: f32) -> f32 {
    *phase = wrap(*phase + pitch);
    *phase
}

/// For a phase less than one cycle out of range.
#[inline(always)]
fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 {
        phase - 1.0
    } else if phase < 0.0 {
        phase + 1.0
    } else {
        phase
    }
}

/// Two parabolas, bent to within 0.1% of a sine.
#[inline(always)]
fn sine(phase: f32) -> f32 {
    let x = 1.0 - 2.0 * phase;
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A ramp whose jump is rounded over one sample each way, so that high notes do not alias.
#[inline(always)]
fn saw(phase: f32, pitch: f32) -> f32 {
    let ramp = 2.0 * phase - 1.0;
    if phase < pitch {
        let after = 1.0 - phase / pitch;
        ramp + after * after
    } else if phase > 1.0 - pitch {
        let before = 1.0 - (1.0 - phase) / pitch;
        ramp - before * before
    } else {
        ramp
    }
}

/// White noise, from a linear congruential generator.
#[inline(always)]
fn hiss(state: &mut u32) -> f32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state as i32 as f32 / i32::MAX as f32
}
