//! The cabinet: everything around a game. It runs the life cycle of picker, ready, playing, paused
//! and over, and never branches on which game is in it.

mod backspin;
pub mod config;
pub mod devices;
mod lamps;
mod link;
mod menus;
pub mod notice;
pub mod panels;
mod report;
mod routing;
mod run;
mod scores;
mod settings;
mod sound;
#[cfg(test)]
mod tests;
mod view;
mod words;

use crate::controls::Device;
use crate::controls::platter::Until;
use crate::engine::audio::sound::{Sound, Tone, Wave};
use crate::engine::clock::Clock;
use crate::engine::data::Data;
use crate::engine::game::{Info, Setup};
use crate::engine::geometry::Vec2;
use crate::engine::rng::Rng;
use crate::engine::text::{Lang, Message};
use crate::games::GAMES;
use config::{Attributes, Config};
use devices::Devices;
use link::Link;
use notice::{Notice, Reported};
use panels::Panels;
use run::Run;
use scores::Scores;
use settings::Settings;
#[cfg(not(target_arch = "wasm32"))]
pub use settings::tidy_name;
use view::Stage;

/// A finished demo stays on screen for this long before the next begins.
const DEMO_REST_MS: f64 = 2500.0;
/// A menu goes on being drawn for this long after the last input, to let its animations settle.
const SETTLE_MS: f64 = 3000.0;
/// Effects move by no more than this in one frame.
const LONGEST_FRAME_MS: f64 = 100.0;

const TICK: Sound = Sound(&[Tone::new(Wave::Triangle, 14, 0.05, 0.2)]);
const CONFIRM: Sound = Sound(&[
    Tone::new(Wave::Triangle, 7, 0.08, 0.3),
    Tone::new(Wave::Triangle, 14, 0.2, 0.3).after(0.07),
]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Picker,
    Ready,
    Playing,
    Paused,
    Rewinding,
    Over,
    /// The host's attributes cannot be played.
    Error,
}

/// What the next run will be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Choice {
    /// An index into [`GAMES`].
    game: usize,
    mode: usize,
    players: usize,
    /// Start from the furthest stage reached before.
    continuing: bool,
}

/// What the browser says about the player.
pub struct Host {
    /// Seconds since 1970.
    pub date: fn() -> u32,
    pub lang: Lang,
    /// The `lang` attribute, which outranks the player's own setting.
    pub fixed_lang: Option<Lang>,
    pub reduced_motion: bool,
    pub muted: bool,
    /// A click or key has let the page make sound.
    pub sound_unlocked: bool,
}

pub struct Cabinet {
    pub host: Host,
    status: Status,
    config: Config,
    choice: Choice,
    /// There is always one: in the picker a bot plays it, and on the ready screen it waits.
    run: Run,
    /// Only while a run is online.
    link: Option<Link>,
    settings: Settings,
    scores: Scores,
    panels: Panels,
    devices: Devices,
    stage: Stage,
    clock: Clock,
    /// Where random seeds come from.
    rng: Rng,
    /// In the pause screen: the player has been asked whether to leave.
    leaving: bool,
    /// Someone has used the cabinet, and has not turned to something else since.
    attended: bool,
    /// In milliseconds: the latest frame or input, the latest frame, and the last change of status.
    now: f64,
    frame_at: f64,
    entered_at: f64,
    /// Frames are wanted until then, even in a menu.
    awake_until: f64,
    sounds: Vec<(&'static Sound, i8)>,
    notices: Vec<Notice>,
    reported: Reported,
}

impl Cabinet {
    /// `device` is the one that hints name until another is used. `profiles` is
    /// [`BUILT_IN`](crate::controls::profile::BUILT_IN), parsed.
    pub fn new(mut rng: Rng, date: fn() -> u32, device: Device, profiles: &Data) -> Cabinet {
        let choice = Choice { players: 1, ..Choice::default() };
        let setup = Setup { players: 1, seed: rng.bits(), ..Setup::default() };
        Cabinet {
            host: Host {
                date,
                lang: Lang::En,
                fixed_lang: None,
                reduced_motion: false,
                muted: false,
                sound_unlocked: false,
            },
            status: Status::Picker,
            config: Config::default(),
            choice,
            run: Run::new(&GAMES[0], &setup)
                .expect("no level, so nothing can fail")
                .flown_by_bots(),
            link: None,
            settings: Settings::default(),
            scores: Scores::default(),
            panels: Panels::default(),
            devices: Devices::new(device, profiles),
            stage: Stage::default(),
            clock: Clock::default(),
            rng,
            leaving: false,
            attended: false,
            now: 0.0,
            frame_at: 0.0,
            entered_at: 0.0,
            awake_until: 0.0,
            sounds: Vec::new(),
            notices: Vec::new(),
            reported: Reported::default(),
        }
    }

    /// Applies the element's attributes. Only those that define the run end it.
    pub fn configure(&mut self, attributes: &Attributes, now: f64) {
        self.wake(now);
        let config = match Config::read(attributes) {
            Ok(config) => config,
            Err((code, message)) => return self.fail(code, &message),
        };
        let mut kept = Config { picker: config.picker, ..self.config.clone() };
        kept.demo &= config.demo || self.run.is_demo();
        if !self.run.mode.online {
            (kept.server, kept.room) = (config.server.clone(), config.room.clone());
        }
        let same_run = kept == config;
        self.config = config;
        if same_run && self.status != Status::Error {
            return;
        }
        let Config { game, mode, players, .. } = self.config;
        self.choice = Choice { game: game.unwrap_or(0), mode, players, continuing: false };
        match game {
            None => self.show_picker(),
            Some(_) if self.config.demo => self.start_demo(),
            Some(_) => self.show_ready(),
        }
    }

    pub fn resize(&mut self, size: Vec2) {
        self.stage.size = size;
    }

    /// Begins a fresh run of the chosen game.
    pub fn start(&mut self, now: f64) {
        self.wake(now);
        if self.status != Status::Error && self.load_run() {
            if self.run.mode.online {
                self.connect();
            }
            self.enter(Status::Playing);
            self.sounds.push((&CONFIRM, 0));
            if !self.host.sound_unlocked && !self.muted() {
                self.notices.push(Notice::WantsSound(words::SOUND_WAITS.get(self.lang()).into()));
            }
        }
    }

    pub fn pause(&mut self, now: f64) {
        self.wake(now);
        self.end_scrub();
        if self.status == Status::Playing && self.link.is_none() {
            self.enter(Status::Paused);
        }
    }

    pub fn resume(&mut self, now: f64) {
        self.wake(now);
        if self.status == Status::Paused {
            self.enter(Status::Playing);
        }
    }

    /// The one button: start, pause, resume, play again.
    pub fn press_main_button(&mut self, now: f64) {
        self.wake(now);
        match self.status {
            Status::Playing if self.run.is_demo() => self.start(now),
            Status::Playing if self.run.last_chance().is_some() => self.finish(),
            Status::Playing | Status::Rewinding => self.pause_or_leave(now),
            Status::Paused => self.resume(now),
            Status::Picker | Status::Ready | Status::Over | Status::Error => self.start(now),
        }
    }

    /// Brings everything up to the time of an animation frame.
    pub fn advance(&mut self, now: f64) {
        let seconds = (now - self.frame_at).clamp(0.0, LONGEST_FRAME_MS) / 1000.0;
        (self.now, self.frame_at) = (now, now);
        self.poll_wheels();
        self.devices.hands.note_frame(now);
        self.clock.advance_to(now);
        (self.run.effects.reduced_motion, self.run.effects.lang) =
            (self.reduced_motion(), self.lang());

        self.devices.midi_since_frame = false;
        self.run.follow_scrub(seconds);
        while let Some(tick_end) = self.clock.next_tick() {
            let commands = self.devices.hands.take(tick_end);
            if self.is_stepping() {
                self.run.update(&commands);
                self.after_tick();
            }
        }
        self.send_commands();
        if self.status != Status::Paused {
            self.run.effects.advance(seconds);
            self.follow_heat(seconds);
            self.stage.advance(seconds, self.track().bpm, self.choice.game, self.reduced_motion());
        }
        if self.run.is_demo() && self.status == Status::Over && now - self.entered_at > DEMO_REST_MS
        {
            self.start_demo();
        }
    }

    /// Whether the picture will change without any further input.
    pub fn wants_frames(&self) -> bool {
        match self.status {
            Status::Playing if self.link.is_some() => true,
            _ if self.panels.open.is_some() => false,
            Status::Picker | Status::Playing | Status::Rewinding => true,
            Status::Paused | Status::Error => false,
            Status::Over
                if self.run.is_demo() || self.run.scrub().is_some() || self.is_stepping() =>
            {
                true
            }
            Status::Ready | Status::Over => self.now < self.awake_until,
        }
    }

    /// The effects that have been asked for since the last call, each with its rise in pitch.
    pub fn take_sounds(&mut self) -> Vec<(&'static Sound, i8)> {
        let mut sounds = std::mem::take(&mut self.sounds);
        let of_the_game = self.run.effects.sounds.drain(..);
        sounds.extend(of_the_game.filter(|_| self.run.pilots.is_empty()));
        sounds
    }

    pub fn lang(&self) -> Lang {
        let chosen =
            [self.host.lang, Lang::En, Lang::Ja][self.settings.get(&settings::LANGUAGE) as usize];
        self.host.fixed_lang.unwrap_or(chosen)
    }

    pub fn muted(&self) -> bool {
        self.host.muted || self.settings.is_on(&settings::MUTED)
    }

    fn reduced_motion(&self) -> bool {
        [self.host.reduced_motion, false, true]
            [self.settings.get(&settings::REDUCED_MOTION) as usize]
    }

    fn info(&self) -> &'static Info {
        GAMES[self.choice.game].info
    }

    /// A person is playing, as opposed to watching a demo or a menu.
    fn is_in_play(&self) -> bool {
        matches!(self.status, Status::Playing | Status::Rewinding) && !self.run.is_demo()
    }

    fn is_stepping(&self) -> bool {
        match self.status {
            Status::Picker | Status::Playing => true,
            Status::Over => self.run.game.goes_on() && self.run.scrub().is_none(),
            _ => false,
        }
    }

    fn after_tick(&mut self) {
        match self.status {
            Status::Picker if self.run.has_ended() => self.show_picker(),
            Status::Playing if !self.run.has_ended() => self.note_progress(),
            _ => self.follow_outcome(),
        }
        self.listen_for_silence();
    }

    fn finish(&mut self) {
        self.enter(Status::Over);
        self.rank_run();
        self.report_changes();
        self.notices.push(Notice::GameOver(self.describe_result()));
    }

    fn note_progress(&mut self) {
        let reached = self.run.game.checkpoint();
        if reached > 0 && !self.run.is_demo() && reached > self.furthest() {
            self.settings.furthest.set(self.info().id, reached);
            self.save_settings();
        }
    }

    /// The stage that the chosen game can be continued from, or 0.
    fn furthest(&self) -> u32 {
        if self.level().is_some() {
            0
        } else {
            self.settings.furthest.get(self.info().id).unwrap_or(0)
        }
    }

    /// The host's level, unless the player has picked something that it was not written for.
    fn level(&self) -> Option<&String> {
        let fits = self.config.game == Some(self.choice.game)
            && self.info().modes[self.choice.mode].takes_level;
        self.config.level.as_ref().filter(|_| fits)
    }

    /// Makes way for another run. One that was waiting for a backspin has finished all the same.
    fn put_run_away(&mut self) {
        if matches!(self.status, Status::Playing | Status::Paused)
            && self.run.last_chance().is_some()
        {
            self.finish();
        }
        self.hang_up();
    }

    fn show_picker(&mut self) {
        self.put_run_away();
        (self.choice.mode, self.choice.continuing) = (0, false);
        let setup = Setup { players: 1, seed: self.rng.bits(), ..Setup::default() };
        if let Ok(run) = Run::new(&GAMES[self.choice.game], &setup) {
            self.run = run.flown_by_bots();
            self.enter(Status::Picker);
        }
    }

    fn show_ready(&mut self) {
        if self.load_run() {
            self.enter(Status::Ready);
        }
    }

    fn start_demo(&mut self) {
        if self.load_run() {
            self.run.hand_to_bots();
            self.enter(Status::Playing);
        }
    }

    /// Sets up the chosen game. Returns false, having said why, if its level cannot be read.
    fn load_run(&mut self) -> bool {
        self.put_run_away();
        if self.info().modes[self.choice.mode].online {
            self.choice.players = 1;
            self.notices.push(Notice::FetchRankings);
        }
        let setup = Setup {
            mode: self.choice.mode,
            players: self.choice.players,
            seed: self.config.seed.unwrap_or(self.rng.bits()),
            level: self.level().cloned(),
            checkpoint: if self.choice.continuing { self.furthest() } else { 0 },
            settings: self.settings.values(),
        };
        match Run::new(&GAMES[self.choice.game], &setup) {
            Ok(run) => {
                let ranked =
                    self.config.seed.is_none() && setup.level.is_none() && setup.checkpoint == 0;
                self.run = run;
                self.run.ranked = ranked;
                self.scores.results = Default::default();
                self.review_scores();
                true
            }
            Err(message) => {
                self.fail("bad-level", &message);
                false
            }
        }
    }

    fn enter(&mut self, status: Status) {
        let previous = std::mem::replace(&mut self.status, status);
        self.leaving = false;
        if self.is_in_play() && self.panels.open.is_some() {
            self.close_panel();
        }
        if status == Status::Playing || previous != status {
            self.entered_at = self.now;
            self.clock = Clock::starting_at(self.now);
            self.awake_until = self.now + SETTLE_MS;
            self.devices.change_screen();
        }
        if previous != status && status != Status::Playing && status != Status::Rewinding {
            self.devices.ignore_wheels(Until::Rest);
        }
    }

    /// Notes the time of an input or a call. A resting cabinet has had no frame to tell it.
    fn wake(&mut self, now: f64) {
        self.now = self.now.max(now);
        self.awake_until = self.now + SETTLE_MS;
    }

    fn fail(&mut self, code: &'static str, message: &Message) {
        self.hang_up();
        self.enter(Status::Error);
        self.report_error(code, message);
    }
}
