//! Plays a [`Tone`] with Web Audio nodes, on a live context or an offline one.

use crate::engine::rng::Rng;
use crate::engine::sound::{Tone, Wave};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioNode, AudioParam, AudioScheduledSourceNode, BaseAudioContext,
    BiquadFilterType, OscillatorType,
};

/// Long enough not to click, in seconds.
const ATTACK: f64 = 0.003;
/// A tone ends at this share of its peak: 40 dB down.
const TAIL: f32 = 0.01;
const NOISE_RATE: u32 = 44_100;
/// Noise is centred this many times higher than its tone's pitch.
const NOISE_PITCH: f64 = 4.0;
/// A square or saw wave starts this many harmonics bright, and dulls to the second number.
const BRIGHTNESS: [f64; 2] = [14.0, 2.5];
const HIGHEST_HERTZ: f64 = 15_000.0;

pub struct Synth {
    noise: AudioBuffer,
}

impl Synth {
    pub fn new(context: &BaseAudioContext) -> Result<Synth, JsValue> {
        let mut rng = Rng::new(0);
        let samples: Vec<f32> = (0..NOISE_RATE).map(|_| rng.spread(1.0) as f32).collect();
        let noise = context.create_buffer(1, NOISE_RATE, NOISE_RATE as f32)?;
        noise.copy_to_channel(&samples, 0)?;
        Ok(Synth { noise })
    }

    /// Schedules a tone into `output`, its delay after `time`. Its nodes are freed when it stops.
    pub fn play(
        &self,
        output: &AudioNode,
        tone: &Tone,
        key_note: u8,
        time: f64,
    ) -> Result<(), JsValue> {
        let context = output.context();
        let start = time + f64::from(tone.delay);
        let end = start + f64::from(tone.length);
        let first = tone.hertz(key_note);
        let last = first * libm::exp2(f64::from(tone.glide) / 12.0);
        let slide = |parameter: AudioParam, from: f64, to: f64| {
            parameter.set_value_at_time(from.min(HIGHEST_HERTZ) as f32, start)?;
            parameter.exponential_ramp_to_value_at_time(to.min(HIGHEST_HERTZ) as f32, end)
        };

        let envelope = context.create_gain()?;
        envelope.gain().set_value(0.0);
        envelope
            .gain()
            .set_value_at_time(0.0, start)?
            .linear_ramp_to_value_at_time(tone.gain, start + ATTACK)?;
        envelope.gain().exponential_ramp_to_value_at_time(tone.gain * TAIL, end)?;
        envelope.connect_with_audio_node(output)?;

        let source: AudioScheduledSourceNode = if tone.wave == Wave::Noise {
            let noise = context.create_buffer_source()?;
            noise.set_buffer(Some(&self.noise));
            noise.set_loop(true);
            noise.into()
        } else {
            let oscillator = context.create_oscillator()?;
            oscillator.set_type(match tone.wave {
                Wave::Square => OscillatorType::Square,
                Wave::Saw => OscillatorType::Sawtooth,
                Wave::Triangle => OscillatorType::Triangle,
                _ => OscillatorType::Sine,
            });
            slide(oscillator.frequency(), first, last)?;
            oscillator.into()
        };
        let (shape, factors) = match tone.wave {
            Wave::Noise => (Some(BiquadFilterType::Bandpass), [NOISE_PITCH; 2]),
            Wave::Square | Wave::Saw => (Some(BiquadFilterType::Lowpass), BRIGHTNESS),
            Wave::Sine | Wave::Triangle => (None, [1.0; 2]),
        };
        let mut signal: AudioNode = source.clone().into();
        if let Some(shape) = shape {
            let filter = context.create_biquad_filter()?;
            filter.set_type(shape);
            slide(filter.frequency(), first * factors[0], last * factors[1])?;
            signal = signal.connect_with_audio_node(&filter)?;
        }
        signal.connect_with_audio_node(&envelope)?;
        source.start_with_when(start)?;
        source.stop_with_when(end)
    }
}
