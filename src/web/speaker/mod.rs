//! The sound output. Music goes out as a queue of short buffers, scheduled on the audio clock.

mod graph;

use super::cache::{Cache, key_of};
use crate::audio::clock::{Flow, OutputClock};
use crate::audio::turntable::{Motion, Now, Output, Playhead, Turntable};
use crate::audio::{Frame, Mix, RATE};
use crate::engine::audio::music::SIXTEENTHS_PER_BEAT;
use crate::engine::audio::sound::Sound;
use crate::engine::audio::synth;
use graph::Graph;
use wasm_bindgen::prelude::*;
use web_sys::{
    AudioBuffer, AudioContext, AudioContextOptions, AudioNode, AudioScheduledSourceNode,
};

/// The audio thread needs a change one of the device's buffers ahead, and never less than this many
/// seconds.
const LEAST_LEAD: f64 = 0.01;
/// An effect that would make more than this many at once is not played.
const MAX_VOICES: usize = 12;
const CACHED_SAMPLES: f64 = 2e6;

// What web-sys lacks.
#[wasm_bindgen]
extern "C" {
    type TimedContext;
    #[wasm_bindgen(method, getter, js_name = baseLatency)]
    fn base_latency(this: &TimedContext) -> Option<f64>;
    #[wasm_bindgen(method, catch, js_name = getOutputTimestamp)]
    fn output_timestamp(this: &TimedContext) -> Result<Timestamp, JsValue>;

    type Timestamp;
    #[wasm_bindgen(method, getter, js_name = contextTime)]
    fn context_time(this: &Timestamp) -> f64;
    #[wasm_bindgen(method, getter, js_name = performanceTime)]
    fn performance_time(this: &Timestamp) -> f64;

    type AudioSession;
    #[wasm_bindgen(thread_local_v2, js_namespace = navigator, js_name = audioSession)]
    static AUDIO_SESSION: Option<AudioSession>;
    #[wasm_bindgen(method, getter, js_name = type)]
    fn kind(this: &AudioSession) -> String;
    #[wasm_bindgen(method, setter, js_name = type)]
    fn set_kind(this: &AudioSession, kind: &str);
}

pub enum Heard {
    Music(Playhead),
    Nothing,
    /// The browser would not start the sound. It is said once each time the music should start.
    Suspended,
}

pub struct Speaker {
    context: AudioContext,
    graph: Graph,
    clock: OutputClock,
    turntable: Turntable,
    motion: Motion,
    queue: Queue,
    /// When each effect that is sounding will end.
    voices: Vec<f64>,
    /// When the pads' latest sample starts.
    sampled_at: f64,
    rendered: Cache,
}

impl Speaker {
    pub fn new() -> Result<Speaker, JsValue> {
        let options = AudioContextOptions::new();
        options.set_sample_rate(RATE as f32);
        let context = AudioContext::new_with_context_options(&options)?;
        let graph = Graph::new(&context)?;
        let into = graph.record.clone().into();
        Ok(Speaker {
            queue: Queue { context: context.clone(), into, chunks: Vec::new() },
            context,
            graph,
            clock: OutputClock::default(),
            turntable: Turntable::default(),
            motion: Motion::Stopped,
            voices: Vec::new(),
            sampled_at: 0.0,
            rendered: Cache::new(CACHED_SAMPLES),
        })
    }

    /// A browser may suspend sound at any time. Whether it may start again is up to the browser.
    pub fn wake(&self) {
        let _ = self.context.resume();
    }

    /// For a clip to be recorded from.
    pub fn output(&self) -> AudioNode {
        self.graph.sum.clone()
    }

    /// Tops up the music, and plays a frame's effects at once and its sample on the next sixteenth.
    /// Returns what is being heard at the frame's time, which is in milliseconds.
    pub fn play(
        &mut self,
        mix: &Mix,
        effects: &[(&'static Sound, i8)],
        sample: Option<&'static Sound>,
        frame_at: f64,
    ) -> Result<Heard, JsValue> {
        let is_wanted = mix.cue.motion != Motion::Stopped;
        if std::mem::replace(&mut self.motion, mix.cue.motion) == Motion::Stopped && is_wanted {
            self.start();
        }
        match self.clock.flow(self.context.current_time(), frame_at / 1000.0) {
            Flow::Running => {}
            Flow::JustStuck if is_wanted => {
                self.wake();
                return Ok(Heard::Suspended);
            }
            Flow::JustStuck | Flow::Stuck => return Ok(Heard::Nothing),
        }
        let now = self.now(frame_at / 1000.0);
        self.turntable.update(&mix.cue, now, &mut self.queue);
        let coming = self.turntable.playhead(now.soonest).map(|playhead| playhead.tempo);
        let time = self.context.current_time();
        self.graph.set(mix, coming.map_or(f64::MIN_POSITIVE, |tempo| tempo.bpm), time)?;

        self.queue.chunks.retain(|(_, end)| *end > time);
        self.voices.retain(|end| *end > time);
        self.rendered.end_frame();
        let room = if mix.effects > 0.0 { MAX_VOICES - self.voices.len() } else { 0 };
        for &(sound, raise) in effects.iter().take(room) {
            let buffer = self.buffer_of(sound, raise, mix.key_note)?;
            self.voices.push(time + buffer.duration());
            schedule(&self.context, &buffer, &self.graph.effects, self.context.current_time())?;
        }
        if let (Some(tempo), Some(sound)) = (coming, sample) {
            let sixteenth = 1.0 / f64::from(SIXTEENTHS_PER_BEAT);
            let start = now.soonest + (-tempo.beat).rem_euclid(sixteenth) * 60.0 / tempo.bpm;
            // Presses that fall to the same sixteenth would only be louder.
            if start - self.sampled_at > LEAST_LEAD {
                self.sampled_at = start;
                let buffer = self.buffer_of(sound, 0, mix.key_note)?;
                schedule(&self.context, &buffer, &self.graph.samples, start)?;
            }
        }
        Ok(self.turntable.playhead(now.heard).map_or(Heard::Nothing, Heard::Music))
    }

    fn start(&mut self) {
        // As media, the sound is not muted by an iPhone's silent switch. A host's own choice stands.
        AUDIO_SESSION.with(|session| {
            if let Some(session) = session.as_ref().filter(|session| session.kind() == "auto") {
                session.set_kind("playback");
            }
        });
        self.wake();
        self.clock.expect_to_run();
    }

    fn now(&mut self, page_time: f64) -> Now {
        let context: &TimedContext = self.context.unchecked_ref();
        let time = self.context.current_time();
        let buffered = context.base_latency();
        // Firefox, whose buffer is always 0, waits on its audio process for a timestamp, and now
        // and then for ever.
        match (buffered != Some(0.0)).then(|| context.output_timestamp()) {
            Some(Ok(stamp)) if stamp.context_time() > 0.0 => {
                self.clock.note(stamp.context_time(), stamp.performance_time() / 1000.0);
            }
            // Nothing is known to have reached the device.
            _ => self.clock.note(time, page_time),
        }
        let lead = buffered.unwrap_or(0.0).max(LEAST_LEAD);
        Now { heard: self.clock.heard_at(page_time).min(time), soonest: time + lead }
    }

    fn buffer_of(
        &mut self,
        sound: &Sound,
        raise: i8,
        key_note: u8,
    ) -> Result<AudioBuffer, JsValue> {
        let key = key_of(&[sound.0.as_ptr() as u32, raise as u32, key_note.into()]);
        if let Some(buffer) = self.rendered.get(key) {
            return Ok(buffer.clone().unchecked_into());
        }
        let samples = synth::render(sound, raise, key_note, RATE);
        let buffer = self.context.create_buffer(1, samples.len() as u32, RATE as f32)?;
        buffer.copy_to_channel(&samples, 0)?;
        self.rendered.insert(key, buffer.clone().into(), samples.len() as f64);
        Ok(buffer)
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.context.close();
    }
}

/// The music that is scheduled. A chunk that fails is merely not heard.
struct Queue {
    context: AudioContext,
    into: AudioNode,
    /// Each with the time at which it ends.
    chunks: Vec<(AudioScheduledSourceNode, f64)>,
}

impl Queue {
    fn buffer_of(&self, frames: &[Frame]) -> Result<AudioBuffer, JsValue> {
        let buffer = self.context.create_buffer(2, frames.len() as u32, RATE as f32)?;
        for channel in 0..2 {
            let samples: Vec<f32> = frames.iter().map(|frame| frame[channel]).collect();
            buffer.copy_to_channel(&samples, channel as i32)?;
        }
        Ok(buffer)
    }
}

impl Output for Queue {
    fn play(&mut self, time: f64, frames: &[Frame]) {
        let buffer = self.buffer_of(frames);
        if let Ok(chunk) =
            buffer.and_then(|buffer| schedule(&self.context, &buffer, &self.into, time))
        {
            self.chunks.push((chunk, time + frames.len() as f64 / RATE));
        }
    }

    fn cut(&mut self, time: f64) {
        for (chunk, end) in self.chunks.iter_mut().filter(|(_, end)| *end > time) {
            let _ = chunk.stop_with_when(time);
            *end = time;
        }
    }
}

/// The browser frees the source once it has played.
fn schedule(
    context: &AudioContext,
    buffer: &AudioBuffer,
    into: &AudioNode,
    time: f64,
) -> Result<AudioScheduledSourceNode, JsValue> {
    let source = context.create_buffer_source()?;
    source.set_buffer(Some(buffer));
    source.connect_with_audio_node(into)?;
    // One that is late loses its beginning, so that it still ends where the next begins.
    source.start_with_when_and_grain_offset(time, (context.current_time() - time).max(0.0))?;
    Ok(source.into())
}
