//! What a player has chosen and reached, kept between visits as JSON.

use super::notice::Notice;
use super::{Cabinet, words};
use crate::controls::Device;
use crate::controls::keys::Bindings;
use crate::controls::profile::Profile;
use crate::engine::command::SEATS;
use crate::engine::game::Handling;
use crate::engine::text::Lang;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    version: u32,
    pub players: [PlayerSettings; SEATS],
    pub keys: Bindings,
    /// As in [`Handling`], in ticks.
    pub repeat_delay: u32,
    pub repeat_interval: u32,
    pub soft_drop: u32,
    pub crossfader: bool,
    /// In per cent.
    pub music_volume: u32,
    pub effects_volume: u32,
    pub muted: bool,
    /// None follows the system.
    pub reduced_motion: Option<bool>,
    pub language: Language,
    /// Controllers that were learnt or imported. They outrank the built-in ones.
    pub profiles: Vec<Profile>,
    /// For each game that can be continued, its id and the furthest stage reached.
    furthest: Vec<(String, u32)>,
    pub knows_backspin: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerSettings {
    pub name: String,
    /// In per cent.
    pub sensitivity: u32,
    pub reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Auto,
    En,
    Ja,
}

impl Default for Settings {
    fn default() -> Settings {
        let handling = Handling::default();
        Settings {
            version: VERSION,
            players: Default::default(),
            keys: Bindings::default(),
            repeat_delay: handling.repeat_delay.into(),
            repeat_interval: handling.repeat_interval.into(),
            soft_drop: handling.soft_drop.into(),
            crossfader: false,
            music_volume: 70,
            effects_volume: 80,
            muted: false,
            reduced_motion: None,
            language: Language::Auto,
            profiles: Vec::new(),
            furthest: Vec::new(),
            knows_backspin: false,
        }
    }
}

impl Default for PlayerSettings {
    fn default() -> PlayerSettings {
        PlayerSettings { name: String::new(), sensitivity: 100, reversed: false }
    }
}

impl Settings {
    pub fn handling(&self) -> Handling {
        let [repeat_delay, repeat_interval, soft_drop] =
            [self.repeat_delay, self.repeat_interval, self.soft_drop]
                .map(|ticks| ticks.min(60) as u8);
        Handling { repeat_delay, repeat_interval, soft_drop }
    }

    pub fn furthest(&self, game: &str) -> u32 {
        self.furthest.iter().find(|(id, _)| id == game).map_or(0, |(_, stage)| *stage)
    }

    pub fn set_furthest(&mut self, game: &str, stage: u32) {
        self.furthest.retain(|(id, _)| id != game);
        self.furthest.push((game.to_owned(), stage));
    }
}

impl PlayerSettings {
    /// A wheel's movement as this player likes it. Only a real wheel can feel backwards.
    pub fn adjust(&self, amount: i32, device: Device) -> i32 {
        let scaled = (f64::from(amount) * f64::from(self.sensitivity) / 100.0).round() as i32;
        if self.reversed && device == Device::Deck { scaled.saturating_neg() } else { scaled }
    }
}

impl Language {
    pub fn chosen(self) -> Option<Lang> {
        match self {
            Language::Auto => None,
            Language::En => Some(Lang::En),
            Language::Ja => Some(Lang::Ja),
        }
    }
}

impl Cabinet {
    pub(super) fn save_settings(&mut self) {
        let _ = words::CONNECTED;
        self.notices
            .push(Notice::SaveSettings(serde_json::to_string(&self.settings).unwrap_or_default()));
    }

    pub fn toggle_sound(&mut self) {
        self.settings.muted = !self.settings.muted;
        self.save_settings();
    }
}
