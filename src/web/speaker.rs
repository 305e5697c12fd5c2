//! The sound output.

use super::synth::Synth;
use crate::engine::sound::{Sound, Tone};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, GainNode};

pub struct Speaker {
    context: AudioContext,
    synth: Synth,
    effects: GainNode,
}

impl Speaker {
    pub fn new() -> Result<Speaker, JsValue> {
        let context = AudioContext::new()?;
        let effects = context.create_gain()?;
        effects.connect_with_audio_node(&context.destination())?;
        Ok(Speaker { synth: Synth::new(&context)?, context, effects })
    }

    pub fn play(&self, sound: &Sound, raise: i8) -> Result<(), JsValue> {
        for tone in sound.0 {
            let tone = Tone { degree: tone.degree.saturating_add(raise), ..*tone };
            self.synth.play(&self.effects, &tone, 57, self.context.current_time())?;
        }
        Ok(())
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.context.close();
    }
}
