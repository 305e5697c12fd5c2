//! What should be heard: which record is on, how it is moving and how much of it is playing.

use super::{Cabinet, Status, settings};
use crate::audio::turntable::Motion;
use crate::audio::{Mix, PICKER_TRACK};
use crate::engine::audio::music::{LAYERS, Track};
use crate::engine::clock::TICK;

/// The music's energy follows the heat up within about this many seconds, and down within this many.
const WARMING_SECONDS: f64 = 0.6;
const COOLING_SECONDS: f64 = 25.0;
/// The energy at which each layer after the first comes in.
const LAYER_ENERGIES: [f64; LAYERS as usize - 1] = [0.05, 0.18, 0.36];

impl Cabinet {
    pub fn mix(&self) -> Mix {
        let in_picker = self.status == Status::Picker;
        let motion = match self.run.scrub() {
            Some(scrub) => {
                Motion::Held { seconds_back: (f64::from(scrub.latest) - scrub.position) * TICK }
            }
            None if self.is_in_play() && self.run.last_chance().is_none() => Motion::Playing,
            // The picker plays only to someone who is using it.
            None if in_picker
                && self.attended
                && !self.config.demo
                && self.panels.open.is_none() =>
            {
                Motion::Playing
            }
            None => Motion::Stopped,
        };
        let earned =
            1 + LAYER_ENERGIES.iter().filter(|needed| self.run.energy >= **needed).count() as u32;
        // Squared, since the ear hears ratios.
        let gain = |dial| {
            if self.muted() { 0.0 } else { f64::from(self.settings.get(dial).pow(2)) / 10_000.0 }
        };
        Mix {
            track: self.track(),
            motion,
            layers: if in_picker { LAYERS } else { earned },
            filter: self.devices.filter,
            music: gain(&settings::MUSIC),
            effects: gain(&settings::EFFECTS),
        }
    }

    /// Sets the lights and the backdrop by the music that is really being heard.
    pub fn set_beat(&mut self, beat: f64) {
        self.stage.beat = beat;
    }

    pub(super) fn track(&self) -> &'static Track {
        if self.status == Status::Picker { &PICKER_TRACK } else { self.run.info.track }
    }

    pub(super) fn follow_heat(&mut self, seconds: f64) {
        let run = &mut self.run;
        let heat = run.heat();
        let within = if heat > run.energy { WARMING_SECONDS } else { COOLING_SECONDS };
        run.energy += (heat - run.energy) * seconds / within;
    }
}
