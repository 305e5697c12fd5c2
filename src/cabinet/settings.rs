//! What a player has chosen and reached, kept between visits.

use super::notice::Notice;
use super::{Cabinet, words};
use crate::controls::keys::Bindings;
use crate::controls::profile::Profile;
use crate::engine::command::SEATS;
use crate::engine::data::Data;
use crate::engine::setting::Values;
use crate::engine::stored::{Counts, Format, Misfit, Stored, Unreadable, stored};

const FORMAT: Format = Format { name: "jogcade-settings", version: 1 };
pub const LONGEST_NAME: usize = 16;
const RECENT_NAMES: usize = 8;

/// A setting that is a whole number.
pub struct Dial {
    /// Its name in storage.
    key: &'static str,
    default: u32,
    pub min: u32,
    pub max: u32,
    pub step: u32,
}

const fn dial(key: &'static str, default: u32, [min, max, step]: [u32; 3]) -> Dial {
    Dial { key, default, min, max, step }
}

const fn switch(key: &'static str) -> Dial {
    dial(key, 0, [0, 1, 1])
}

/// In per cent.
pub const SENSITIVITY: [Dial; SEATS] =
    [dial("sensitivity1", 100, [25, 400, 25]), dial("sensitivity2", 100, [25, 400, 25])];
pub const REVERSED: [Dial; SEATS] = [switch("reversed1"), switch("reversed2")];
pub const CROSSFADER: Dial = switch("crossfader");
/// In ticks, as in [`Handling`].
pub const REPEAT_DELAY: Dial = dial("repeatDelay", 10, [1, 20, 1]);
pub const REPEAT_INTERVAL: Dial = dial("repeatInterval", 2, [0, 10, 1]);
pub const SOFT_DROP: Dial = dial("softDrop", 2, [0, 10, 1]);
/// In per cent.
pub const MUSIC: Dial = dial("music", 70, [0, 100, 10]);
pub const EFFECTS: Dial = dial("effects", 80, [0, 100, 10]);
pub const MUTED: Dial = switch("muted");
/// 0 follows the system, 1 is off and 2 is on.
pub const REDUCED_MOTION: Dial = dial("reducedMotion", 0, [0, 2, 1]);
/// 0 follows the page, 1 is English and 2 is Japanese.
pub const LANGUAGE: Dial = dial("language", 0, [0, 2, 1]);
pub const KNOWS_BACKSPIN: Dial = switch("knowsBackspin");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Only those that have been changed.
    dials: Counts,
    /// By seat.
    names: Vec<String>,
    /// Latest first.
    pub recent_names: Vec<String>,
    pub keys: Bindings,
    /// Controllers that were learnt or imported. They outrank the built-in ones.
    pub profiles: Vec<Profile>,
    /// The furthest stage reached, by game.
    pub furthest: Counts,
    /// A later release wrote what is stored, so this one must not write over it.
    read_only: bool,
}

stored!(Settings {
    "dials": dials, "names": names, "recentNames": recent_names,
    "keys": keys, "profiles": profiles, "furthest": furthest,
});

impl Stored for Bindings {
    fn save(&self) -> Data {
        self.0.save()
    }

    fn load(&mut self, data: &Data) -> Result<(), Misfit> {
        self.0.load(data)
    }
}

impl Settings {
    pub fn get(&self, dial: &Dial) -> u32 {
        self.dials.get(dial.key).unwrap_or(dial.default).max(dial.min).min(dial.max)
    }

    pub fn is_on(&self, dial: &Dial) -> bool {
        self.get(dial) > 0
    }

    pub fn set(&mut self, dial: &Dial, value: u32) {
        self.dials.set(dial.key, value);
    }

    pub fn values(&self) -> Values {
        serde_json::from_value(self.dials.0.iter().cloned().collect()).unwrap_or_default()
    }

    /// A real wheel's movement as a player likes it.
    pub fn adjust(&self, seat: usize, amount: i32) -> i32 {
        let sign = if self.is_on(&REVERSED[seat]) { -1.0 } else { 1.0 };
        (sign * f64::from(amount) * f64::from(self.get(&SENSITIVITY[seat])) / 100.0).round() as i32
    }

    /// Empty for a player who has given none.
    pub fn name(&self, seat: usize) -> &str {
        self.names.get(seat).map_or("", String::as_str)
    }

    pub fn set_name(&mut self, seat: usize, typed: &str) {
        let name = tidy_name(typed);
        if !name.is_empty() {
            self.recent_names.retain(|recent| *recent != name);
            self.recent_names.insert(0, name.clone());
            self.recent_names.truncate(RECENT_NAMES);
        }
        self.names.resize(SEATS, String::new());
        self.names[seat] = name;
    }

    /// Replaces any profile for the same port.
    pub fn keep_profile(&mut self, profile: Profile) {
        self.profiles.retain(|kept| kept.port != profile.port);
        self.profiles.insert(0, profile);
    }
}

/// A name on one line, with single spaces, and without the marks that turn other text around.
pub fn tidy_name(typed: &str) -> String {
    let mut name = String::new();
    let mut gap = false;
    for letter in typed.chars() {
        match letter {
            '\u{200B}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' => {}
            '\0'..=' ' | '\u{7F}'..='\u{A0}' | '\u{2028}' | '\u{2029}' | '\u{3000}' => {
                gap = !name.is_empty()
            }
            _ if name.chars().count() + usize::from(gap) >= LONGEST_NAME => break,
            _ => name.extend(std::mem::take(&mut gap).then_some(' ').into_iter().chain([letter])),
        }
    }
    name
}

impl Cabinet {
    /// Takes up what was stored. Returns false if it is damaged, and should be set aside.
    pub fn load_settings(&mut self, stored: &Data) -> bool {
        let mut settings = Settings::default();
        match FORMAT.load(stored, &mut settings) {
            Ok(()) => self.settings = settings,
            Err(Unreadable::Newer) => {
                self.settings.read_only = true;
                self.advise(words::STORED_BY_NEWER);
            }
            Err(_) => {
                self.advise(words::SET_ASIDE);
                return false;
            }
        }
        self.match_profiles();
        self.refresh_panel();
        true
    }

    pub(super) fn save_settings(&mut self) {
        if !self.settings.read_only {
            self.notices.push(Notice::SaveSettings(FORMAT.save(&self.settings)));
        }
    }

    /// The `muted` attribute sets where the switch starts; the player has the last word.
    pub fn toggle_sound(&mut self) {
        self.settings.set(&MUTED, u32::from(!self.muted()));
        self.host.muted = false;
        self.save_settings();
    }
}
