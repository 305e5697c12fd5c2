//! The mixer, made of the browser's own nodes, so that it answers at once and works through a stall.
//!
//! ```text
//! record -> three bands -> low-pass -> high-pass -> fader -+-------> music -+-> soft clip -> out
//!                                                  samples -+-> echo -^     |
//! effects ------------------------------------------------------------------+
//! ```

use crate::audio::Mix;
use wasm_bindgen::JsValue;
use web_sys::BiquadFilterType::{self, Allpass, Highpass, Lowpass};
use web_sys::{AudioContext, AudioNode, AudioParam, BiquadFilterNode, GainNode};

/// Where the EQ's bands meet, in hertz.
const CROSSOVERS: [f32; 2] = [250.0, 2500.0];
/// A Butterworth filter's Q, which a low-pass or high-pass node takes in decibels. Two in a row make
/// a Linkwitz-Riley crossover, whose bands add up to a flat response.
const BUTTERWORTH: f32 = std::f32::consts::FRAC_1_SQRT_2;
const BUTTERWORTH_DB: f32 = -3.0103;
const FILTER_RESONANCE_DB: f32 = 1.0;
const ECHO_BEATS: f64 = 0.75;
const LONGEST_ECHO: f64 = 1.2;
const ECHO_SEND: f64 = 0.7;
const ECHO_FEEDBACK: f32 = 0.55;
/// Echoes leave the bass to the record, below this many hertz.
const ECHO_LOW_CUT: f32 = 300.0;
/// A control reaches a new value within about this many seconds: fast enough to cut, without a click.
const GLIDE: f64 = 0.004;
/// The soft clip's input is scaled down by this, and its curve scales it up again, so it can
/// round off a sum this many times too loud.
const HEADROOM: f64 = 4.0;
const KNEE: f64 = 0.65;
const CEILING: f64 = 0.95;
/// The music sits this far under the effects.
const MUSIC_LEVEL: f64 = 0.7;
const CONTROLS: usize = 11;

pub struct Graph {
    /// The inputs.
    pub record: GainNode,
    pub samples: GainNode,
    pub effects: GainNode,
    /// All of the sound, before the last switch.
    pub sum: AudioNode,
    /// In the order of [`Graph::set`]'s values, each with the one that it was last given.
    controls: [(AudioParam, Option<f64>); CONTROLS],
}

impl Graph {
    pub fn new(context: &AudioContext) -> Result<Graph, JsValue> {
        let gain = || context.create_gain();
        let biquad = |kind: BiquadFilterType, hertz: f32, q: f32| {
            let node = context.create_biquad_filter()?;
            node.set_type(kind);
            node.frequency().set_value(hertz);
            node.q().set_value(q);
            Ok::<BiquadFilterNode, JsValue>(node)
        };
        let split = |input: &AudioNode, kind, hertz| {
            let second = biquad(kind, hertz, BUTTERWORTH_DB)?;
            chain(&[input, &*biquad(kind, hertz, BUTTERWORTH_DB)?, &second]).map(|()| second)
        };
        let [record, samples, effects] = [gain()?, gain()?, gain()?];
        let [low, mid, high, fader, music] = [gain()?, gain()?, gain()?, gain()?, gain()?];
        let low_pass = biquad(Lowpass, 0.0, FILTER_RESONANCE_DB)?;
        let high_pass = biquad(Highpass, 0.0, FILTER_RESONANCE_DB)?;

        let [lower, upper] = CROSSOVERS;
        let (lows, rest) = (split(&record, Lowpass, lower)?, split(&record, Highpass, lower)?);
        // The all-pass turns the lows' phase as the upper crossover turns the rest's.
        chain(&[&lows, &*biquad(Allpass, upper, BUTTERWORTH)?, &low, &low_pass])?;
        chain(&[&*split(&rest, Lowpass, upper)?, &mid, &low_pass])?;
        chain(&[&*split(&rest, Highpass, upper)?, &high, &low_pass])?;

        let clip = context.create_wave_shaper()?;
        let mut curve: Vec<f32> =
            (-512..=512).map(|point| soft_clip(f64::from(point) / 512.0 * HEADROOM)).collect();
        clip.set_curve_opt_f32_slice(Some(&mut curve));
        chain(&[&low_pass, &high_pass, &fader, &samples, &music, &clip])?;
        let out = gain()?;
        chain(&[&clip, &out, &context.destination()])?;
        chain(&[&effects, &clip])?;

        let (send, feedback) = (gain()?, gain()?);
        let delay = context.create_delay_with_max_delay_time(LONGEST_ECHO)?;
        feedback.gain().set_value(ECHO_FEEDBACK);
        chain(&[
            &samples,
            &send,
            &*biquad(Highpass, ECHO_LOW_CUT, BUTTERWORTH_DB)?,
            &delay,
            &music,
        ])?;
        chain(&[&delay, &feedback, &delay])?;

        let controls = [
            low.gain(),
            mid.gain(),
            high.gain(),
            low_pass.frequency(),
            high_pass.frequency(),
            fader.gain(),
            send.gain(),
            delay.delay_time(),
            music.gain(),
            effects.gain(),
            out.gain(),
        ];
        let controls = controls.map(|control| (control, None));
        Ok(Graph { record, samples, effects, sum: clip.into(), controls })
    }

    pub fn set(&mut self, mix: &Mix, bpm: f64, time: f64) -> Result<(), JsValue> {
        let strip = mix.strip;
        let values: [f64; CONTROLS] = [
            strip.bands[0],
            strip.bands[1],
            strip.bands[2],
            strip.low_pass,
            strip.high_pass,
            strip.level,
            if strip.echoes { ECHO_SEND } else { 0.0 },
            (ECHO_BEATS * 60.0 / bpm).min(LONGEST_ECHO),
            mix.music * MUSIC_LEVEL / HEADROOM,
            mix.effects / HEADROOM,
            f64::from(u8::from(mix.is_audible)),
        ];
        for ((control, last), value) in self.controls.iter_mut().zip(values) {
            match last.replace(value) {
                None => control.set_value(value as f32),
                Some(last) if last != value => {
                    control.set_target_at_time(value as f32, time, GLIDE)?;
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}

fn chain(nodes: &[&AudioNode]) -> Result<(), JsValue> {
    nodes.windows(2).try_for_each(|pair| pair[0].connect_with_audio_node(pair[1]).map(drop))
}

/// Leaves a signal alone up to the knee, and bends anything louder in under the ceiling.
fn soft_clip(level: f64) -> f32 {
    let (over, room) = ((level.abs() - KNEE).max(0.0), CEILING - KNEE);
    (level.abs().min(KNEE) + room * over / (room + over)).copysign(level) as f32
}
