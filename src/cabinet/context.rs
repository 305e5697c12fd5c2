//! The parts of the cabinet that outlive any screen. Screens read them; dialogs also change them.

use super::config::{Attributes, Config, lang_of};
use super::medals::{Medal, Medals};
use super::scores::Scores;
use super::settings::{self, Settings};
use super::sound::Audio;
use crate::controls::devices::Devices;
use crate::engine::game::{Info, Mode, Setup};
use crate::engine::text::{Lang, Message};
use crate::games::GAMES;
use crate::session::{Session, Source};

/// A menu goes on being drawn for this long after the last input, to let its animations settle.
const SETTLE_MS: f64 = 3000.0;

pub struct Context {
    pub config: Config,
    pub choice: Choice,
    pub settings: Settings,
    pub scores: Scores,
    pub medals: Medals,
    pub devices: Devices,
    pub audio: Audio,
    /// The time of the latest frame, input or call.
    pub now: f64,
    woken_at: f64,
    browser: Browser,
    /// The `lang` attribute, which outranks the player's own setting.
    pub fixed_lang: Option<Lang>,
}

/// What the browser says about the player.
#[derive(Clone, Copy, Default)]
pub struct Browser {
    pub lang: Lang,
    pub reduced_motion: bool,
}

/// What the next run will be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// An index into [`GAMES`].
    pub game: usize,
    pub mode: usize,
    pub players: usize,
    /// Start from the furthest stage reached before.
    pub continuing: bool,
}

impl Choice {
    pub fn info(self) -> &'static Info {
        GAMES[self.game].info
    }

    pub fn mode(self) -> &'static Mode {
        &self.info().modes[self.mode]
    }
}

impl Context {
    pub fn new(scores: Scores, devices: Devices) -> Context {
        Context {
            config: Config::default(),
            choice: Choice { game: 0, mode: 0, players: 1, continuing: false },
            settings: Settings::default(),
            scores,
            medals: Medals::default(),
            devices,
            audio: Audio::default(),
            now: 0.0,
            woken_at: 0.0,
            browser: Browser::default(),
            fixed_lang: None,
        }
    }

    /// Takes up what holds even when the attributes cannot be played.
    pub fn follow_page(&mut self, attributes: &Attributes, browser: Browser) {
        self.browser = browser;
        self.fixed_lang = attributes.lang.as_deref().and_then(lang_of);
        self.audio.follow_attribute(attributes.muted);
    }

    /// Passes on whatever may have changed in the settings.
    pub fn apply_settings(&mut self) {
        self.devices.controllers.use_saved(self.settings.profiles());
    }

    /// Call when the scores have changed.
    pub fn count_medals(&mut self) {
        self.medals = Medals::of(&self.scores);
    }

    /// The finest look that a game's medals have unlocked, up to the one that the player prefers.
    pub fn look(&self, info: &Info) -> usize {
        let unlocked = self.medals.in_game(info).map_or(0, Medal::rank);
        unlocked.min(self.settings.get(&settings::LOOK) as usize)
    }

    /// Whether the chosen run is slowed for a beginner.
    pub fn is_gentle(&self) -> bool {
        self.settings.is_on(&settings::GENTLE)
            && self.choice.players == 1
            && !self.choice.mode().online
    }

    /// Notes the time of an input or a call. A resting cabinet has had no frame to tell it.
    pub fn wake(&mut self, now: f64) {
        self.now = self.now.max(now);
        self.woken_at = self.now;
    }

    pub fn is_awake(&self) -> bool {
        self.now - self.woken_at < SETTLE_MS
    }

    pub fn lang(&self) -> Lang {
        self.fixed_lang.or(self.settings.lang()).unwrap_or(self.browser.lang)
    }

    pub fn say(&self, message: impl Into<Message>) -> String {
        message.into().get(self.lang())
    }

    pub fn reduced_motion(&self) -> bool {
        self.settings.reduced_motion().unwrap_or(self.browser.reduced_motion)
    }

    pub fn muted(&self) -> bool {
        self.audio.muted_by_page || self.settings.is_on(&settings::MUTED)
    }

    /// What a side of a run is called.
    pub fn name_of(&self, session: &Session, side: usize) -> &str {
        match self.settings.name(side) {
            _ if side >= session.players() || matches!(session.source(), Source::Bots(_)) => "BOT",
            "" => ["P1", "P2"][side],
            name => name,
        }
    }

    /// The indices of a game's modes, less the online ones if there is no server.
    pub fn offered_modes(&self, info: &Info) -> Vec<usize> {
        let is_offered = |&mode: &usize| !info.modes[mode].online || self.config.server.is_some();
        (0..info.modes.len()).filter(is_offered).collect()
    }

    /// The page's level, unless the player has chosen something that it was not written for.
    pub fn level(&self) -> Option<&String> {
        let fits = self.config.game == Some(self.choice.game) && self.choice.mode().takes_level;
        self.config.level.as_ref().filter(|_| fits)
    }

    /// The stage that the chosen game can be continued from, or 0.
    pub fn furthest(&self) -> u32 {
        if self.level().is_some() { 0 } else { self.settings.furthest(self.choice.info()) }
    }

    /// The setup of the chosen run. `random` is its seed, unless the page has set one.
    pub fn setup(&self, random: u32) -> Setup {
        let Choice { mode, players, continuing, .. } = self.choice;
        Setup {
            mode,
            players,
            seed: self.config.seed.unwrap_or(random),
            level: self.level().cloned(),
            checkpoint: if continuing { self.furthest() } else { 0 },
            settings: self.settings.for_run(self.choice.info(), self.choice.mode()),
            song: if self.choice.mode().takes_song { self.audio.tracks.song() } else { None },
            ..Setup::default()
        }
    }

    /// Whether a run with this setup can be compared with everyone else's.
    pub fn is_ranked(&self, setup: &Setup) -> bool {
        let is_usual = |option| setup.settings.get(option) == option.default;
        self.config.seed.is_none()
            && setup.level.is_none()
            && setup.checkpoint == 0
            && !self.is_gentle()
            && (self.choice.mode().takes_song || self.choice.mode().option.is_none_or(is_usual))
    }
}
