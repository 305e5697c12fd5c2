//! The sound output. Music goes out as a queue of short buffers, scheduled ahead on the audio clock.
//!
//! ```text
//! music -> low-pass -> high-pass -> gain -+-> soft clip -> out
//! effects -----------------------> gain --+
//! ```

use super::cache::{Cache, key_of};
use crate::audio::Mix;
use crate::audio::turntable::{Motion, Turntable};
use crate::engine::audio::sound::Sound;
use crate::engine::audio::synth;
use libm::exp2;
use std::mem::discriminant;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AudioBuffer, AudioContext, AudioNode, AudioParam, AudioScheduledSourceNode, BiquadFilterNode,
    BiquadFilterType, GainNode,
};

const CHUNK_SAMPLES: usize = 1024;
/// How much music is kept queued, in seconds: enough to ride out a slow frame, and less under a
/// hand, which must hear itself at once.
const QUEUED: f64 = 0.25;
const QUEUED_WHEN_HELD: f64 = 0.04;
/// The least warning that the audio thread needs.
const LEAD: f64 = 0.02;
/// An effect that would make more than this many at once is not played.
const MAX_VOICES: usize = 12;
/// The soft clip's input is scaled down by this, and its curve scales it up again, so it can
/// round off a sum this many times too loud.
const HEADROOM: f64 = 4.0;
const CEILING: f64 = 0.95;
/// The music sits this far under the effects.
const MUSIC_LEVEL: f64 = 0.7;
/// A CFX knob this near its centre does nothing.
const FILTER_DEAD_BAND: f64 = 0.05;
const CACHED_SAMPLES: f64 = 2e6;

pub struct Speaker {
    context: AudioContext,
    low_pass: BiquadFilterNode,
    high_pass: BiquadFilterNode,
    music: GainNode,
    effects: GainNode,
    /// The filter's position and the two gains, as they were last set.
    levels: Option<[f64; 3]>,
    turntable: Turntable,
    motion: Motion,
    /// Music that is scheduled, each chunk with the time at which it ends.
    queue: Vec<(AudioScheduledSourceNode, f64)>,
    /// When each effect that is sounding will end.
    voices: Vec<f64>,
    rendered: Cache,
}

impl Speaker {
    pub fn new() -> Result<Speaker, JsValue> {
        let context = AudioContext::new()?;
        let (low_pass, high_pass) =
            (context.create_biquad_filter()?, context.create_biquad_filter()?);
        high_pass.set_type(BiquadFilterType::Highpass);
        let (music, effects, clip) =
            (context.create_gain()?, context.create_gain()?, context.create_wave_shaper()?);
        let mut curve: Vec<f32> =
            (-512..=512).map(|point| soft_clip(f64::from(point) / 512.0 * HEADROOM)).collect();
        clip.set_curve_opt_f32_slice(Some(&mut curve));
        let chain: [&AudioNode; 5] = [&low_pass, &high_pass, &music, &clip, &context.destination()];
        for pair in chain.windows(2) {
            pair[0].connect_with_audio_node(pair[1])?;
        }
        effects.connect_with_audio_node(&clip)?;
        Ok(Speaker {
            turntable: Turntable::new(context.sample_rate().into()),
            context,
            low_pass,
            high_pass,
            music,
            effects,
            levels: None,
            motion: Motion::Stopped,
            queue: Vec::new(),
            voices: Vec::new(),
            rendered: Cache::new(CACHED_SAMPLES),
        })
    }

    /// A browser may suspend sound at any time; a later click or key lets it start again.
    pub fn wake(&self) {
        let _ = self.context.resume();
    }

    /// Plays a frame's effects and tops up the music. Returns the beat that is being heard, if any.
    pub fn play(
        &mut self,
        mix: &Mix,
        sounds: &[(&'static Sound, i8)],
    ) -> Result<Option<f64>, JsValue> {
        let now = self.context.current_time();
        self.set_levels(mix, now)?;
        self.voices.retain(|end| *end > now);
        for &(sound, raise) in
            sounds.iter().filter(|_| mix.effects > 0.0).take(MAX_VOICES - self.voices.len())
        {
            self.play_effect(sound, raise, mix.track.key_note, now)?;
        }
        self.queue.retain(|(_, end)| *end > now);
        self.queue_music(mix, now)?;
        Ok(self.queue.last().map(|(_, end)| self.turntable.beat(end - now)))
    }

    fn play_effect(
        &mut self,
        sound: &'static Sound,
        raise: i8,
        key_note: u8,
        now: f64,
    ) -> Result<(), JsValue> {
        let key = key_of(&[sound.0.as_ptr() as u32, raise as u32, key_note.into()]);
        if self.rendered.get(key).is_none() {
            let samples = synth::render(sound, raise, key_note, self.context.sample_rate().into());
            self.rendered.insert(key, self.buffer_of(&samples)?.into(), samples.len() as f64);
        }
        let buffer: &AudioBuffer =
            self.rendered.get(key).expect("it was just made").unchecked_ref();
        self.voices.push(now + buffer.duration());
        self.schedule(buffer, &self.effects, now).map(drop)
    }

    fn queue_music(&mut self, mix: &Mix, now: f64) -> Result<(), JsValue> {
        let motion = if mix.music > 0.0 { mix.motion } else { Motion::Stopped };
        let rate = f64::from(self.context.sample_rate());
        // On a whole sample, so that chunks join without a seam.
        let soonest = ((now + LEAD) * rate).ceil() / rate;
        let mut end = self.queue.last().map_or(soonest, |(_, end)| *end);
        if self.queue.is_empty() && motion == Motion::Stopped {
            // The music ran out while no frames came, as in a hidden tab. It is too late to brake.
            self.turntable.stop_dead();
        }

        let new_record = motion != Motion::Stopped && self.turntable.put_on(mix.track);
        if new_record
            || discriminant(&std::mem::replace(&mut self.motion, motion)) != discriminant(&motion)
        {
            for (chunk, _) in self.queue.drain(..) {
                chunk.stop_with_when(soonest)?;
            }
            self.turntable.unplay(if new_record { 0.0 } else { (end - soonest).max(0.0) });
            (self.motion, end) = (motion, soonest);
        }

        let wanted = |end: f64, turntable: &Turntable| match motion {
            Motion::Playing => end < soonest + QUEUED,
            Motion::Held { .. } => end < soonest + QUEUED_WHEN_HELD,
            // A paused cabinet draws no frames, so the whole brake is queued at once.
            Motion::Stopped => !turntable.is_still(),
        };
        let mut samples = vec![0.0; CHUNK_SAMPLES];
        while wanted(end, &self.turntable) {
            self.turntable.fill(&mut samples, motion, mix.layers);
            let chunk = self.schedule(&self.buffer_of(&samples)?, &self.low_pass, end)?;
            end = ((end * rate).round() + CHUNK_SAMPLES as f64) / rate;
            self.queue.push((chunk, end));
        }
        Ok(())
    }

    fn set_levels(&mut self, mix: &Mix, now: f64) -> Result<(), JsValue> {
        let levels = [mix.filter, mix.music, mix.effects];
        let before = self.levels.replace(levels);
        if before == Some(levels) {
            return Ok(());
        }
        let set = |parameter: AudioParam, value: f64| match before {
            None => parameter.set_value_at_time(value as f32, now),
            Some(_) => parameter.set_target_at_time(value as f32, now, 0.015),
        };
        let turned = |amount: f64| (amount - FILTER_DEAD_BAND).max(0.0);
        let open = f64::from(self.context.sample_rate()) * 0.45;
        set(self.low_pass.frequency(), open * exp2(-7.0 * turned(-mix.filter)))?;
        set(self.high_pass.frequency(), 20.0 * exp2(8.0 * turned(mix.filter)))?;
        set(self.music.gain(), mix.music * MUSIC_LEVEL / HEADROOM)?;
        set(self.effects.gain(), mix.effects / HEADROOM).map(drop)
    }

    fn buffer_of(&self, samples: &[f32]) -> Result<AudioBuffer, JsValue> {
        let buffer =
            self.context.create_buffer(1, samples.len() as u32, self.context.sample_rate())?;
        buffer.copy_to_channel(samples, 0)?;
        Ok(buffer)
    }

    /// The browser frees the source once it has played.
    fn schedule(
        &self,
        buffer: &AudioBuffer,
        into: &AudioNode,
        time: f64,
    ) -> Result<AudioScheduledSourceNode, JsValue> {
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(buffer));
        source.connect_with_audio_node(into)?;
        source.start_with_when(time)?;
        Ok(source.into())
    }
}

/// Leaves a signal alone up to half of full scale, and bends anything louder in under the ceiling.
fn soft_clip(level: f64) -> f32 {
    let (over, room) = ((level.abs() - 0.5).max(0.0), CEILING - 0.5);
    (level.abs().min(0.5) + room * over / (room + over)).copysign(level) as f32
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.context.close();
    }
}
