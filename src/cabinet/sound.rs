//! What should be heard: which record is on, how it is moving and how much of it is playing.

use super::context::Context;
use super::playfield::Playfield;
use super::screens::Screen;
use super::settings::{self, Settings};
use crate::audio::turntable::Motion;
use crate::audio::{Mix, PICKER_TRACK};
use crate::controls::Knob;
use crate::engine::audio::music::{LAYERS, Track};
use crate::engine::audio::sound::{Sound, Tone, Wave};

/// The energy at which each layer after the first comes in.
const LAYER_ENERGIES: [f64; LAYERS as usize - 1] = [0.05, 0.18, 0.36];

pub const TICK: Sound = Sound(&[Tone::new(Wave::Triangle, 14, 0.05, 0.2)]);
pub const CONFIRM: Sound = Sound(&[
    Tone::new(Wave::Triangle, 7, 0.08, 0.3),
    Tone::new(Wave::Triangle, 14, 0.2, 0.3).after(0.07),
]);

#[derive(Default)]
pub struct Audio {
    /// A click or key has let the page make sound.
    pub unlocked: bool,
    /// Someone has used the cabinet, and has not turned to something else since.
    pub attended: bool,
    /// The `muted` attribute sets where the switch starts; the player has the last word.
    pub muted_by_page: bool,
    muted_attribute: bool,
    /// The CFX knob that moved last, from -1 to 1.
    filter: f64,
    /// The menus' own sounds that wait to be played, each with its rise in pitch.
    waiting: Vec<(&'static Sound, i8)>,
}

impl Audio {
    /// Only a change to the attribute overrules the player.
    pub fn follow_attribute(&mut self, muted: bool) {
        if std::mem::replace(&mut self.muted_attribute, muted) != muted {
            self.muted_by_page = muted;
        }
    }

    pub fn toggle(&mut self, settings: &mut Settings) {
        let muted = std::mem::take(&mut self.muted_by_page) || settings.is_on(&settings::MUTED);
        settings.set(&settings::MUTED, u32::from(!muted));
    }

    pub fn turn_knob(&mut self, _side: usize, knob: Knob, position: f64) {
        if knob == Knob::Filter {
            self.filter = 2.0 * position - 1.0;
        }
    }

    pub fn play(&mut self, sound: &'static Sound, raise: i8) {
        self.waiting.push((sound, raise));
    }

    /// The menus' sounds and the game's. A demo is silent.
    pub fn take_effects(&mut self, playfield: Option<&mut Playfield>) -> Vec<(&'static Sound, i8)> {
        if let Some(playfield) = playfield {
            let is_heard = !playfield.is_demo();
            self.waiting.extend(playfield.effects.sounds.drain(..).filter(|_| is_heard));
        }
        std::mem::take(&mut self.waiting)
    }
}

pub fn track(screen: &Screen) -> &'static Track {
    match (screen, screen.playfield()) {
        (Screen::Picker(_), _) | (_, None) => &PICKER_TRACK,
        (_, Some(playfield)) => playfield.session.info.track,
    }
}

/// `covered` says that a dialog is open.
pub fn mix(screen: &Screen, context: &Context, covered: bool) -> Mix {
    let motion = match (screen, screen.scrub()) {
        (_, Some(scrub)) => Motion::Held { seconds_back: scrub.seconds_back() },
        (Screen::Playing(playing), _) if playing.playfield.session.last_chance().is_none() => {
            Motion::Playing
        }
        // The picker plays only to someone who is using it.
        (Screen::Picker(_), _) if context.audio.attended && !context.config.demo && !covered => {
            Motion::Playing
        }
        _ => Motion::Stopped,
    };
    let energy = match (screen, screen.playfield()) {
        (Screen::Picker(_), _) | (_, None) => 1.0,
        (_, Some(playfield)) => playfield.energy,
    };
    // Squared, since the ear hears ratios.
    let gain = |volume| match context.muted() {
        true => 0.0,
        false => f64::from(context.settings.get(volume).pow(2)) / 10_000.0,
    };
    Mix {
        track: track(screen),
        motion,
        layers: 1 + LAYER_ENERGIES.iter().filter(|needed| energy >= **needed).count() as u32,
        filter: context.audio.filter,
        music: gain(&settings::MUSIC),
        effects: gain(&settings::EFFECTS),
    }
}
