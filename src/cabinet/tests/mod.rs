//! The cabinet, driven natively as the shell would drive it.

mod backspin;
mod input;
mod life_cycle;
mod soak;

use super::config::Attributes;
use super::notice::Notice;
use super::{Cabinet, Status};
use crate::controls::Device;
use crate::controls::profile::BUILT_IN;
use crate::engine::data::Data;
use crate::engine::geometry::vec2;
use crate::engine::rng::Rng;
use crate::engine::testing::json;

const PORT: &str = "DDJ-FLX4";

/// A cabinet with a DDJ-FLX4, and a clock.
pub struct Rig {
    pub cabinet: Cabinet,
    pub now: f64,
}

/// Reads `game=breakout&demo` and the like.
fn attributes(query: &str) -> Attributes {
    let value = |name: &str| {
        query
            .split('&')
            .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
    };
    let flag = |name: &str| query.split('&').any(|pair| pair == name);
    Attributes {
        game: value("game"),
        mode: value("mode"),
        players: value("players"),
        seed: value("seed"),
        level: value("level"),
        lang: value("lang"),
        server: value("server"),
        room: value("room"),
        picker: flag("picker"),
        demo: flag("demo"),
    }
}

impl Rig {
    pub fn new(query: &str) -> Rig {
        Rig::with_entropy(query, 1)
    }

    pub fn with_entropy(query: &str, entropy: u32) -> Rig {
        let mut cabinet =
            Cabinet::new(Rng::new(entropy), || 1_800_000_000, Device::Keyboard, &json(BUILT_IN));
        cabinet.resize(vec2(1280.0, 668.0));
        cabinet.port_connected(PORT, 0.0);
        cabinet.configure(&attributes(query), 0.0);
        Rig { cabinet, now: 0.0 }
    }

    pub fn started(query: &str) -> Rig {
        let mut rig = Rig::new(query);
        rig.play();
        rig
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.now += 1000.0 / 60.0;
            self.cabinet.advance(self.now);
        }
    }

    pub fn until(&mut self, done: impl Fn(&Cabinet) -> bool) {
        let reached = (0..60 * 600).any(|_| {
            self.frames(1);
            done(&self.cabinet)
        });
        assert!(reached, "not within ten minutes");
    }

    /// Leaves the game to itself until it is over, and its result screen has settled.
    pub fn lose(&mut self) {
        self.until(|cabinet| cabinet.status == Status::Over);
        self.frames(60);
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.cabinet.midi_message(PORT, bytes, self.now);
    }

    pub fn jog(&mut self, side: u8, steps: i32) {
        (0..steps.abs())
            .for_each(|_| self.send(&[0xB0 + side, 0x22, (0x40 + steps.signum()) as u8]));
    }

    pub fn tap(&mut self, status: u8, note: u8) {
        self.send(&[status, note, 0x7F]);
        self.send(&[status, note, 0x00]);
    }

    pub fn play(&mut self) {
        self.tap(0x90, 0x0B);
    }

    pub fn load(&mut self) {
        self.tap(0x96, 0x46);
    }

    pub fn pad(&mut self, side: u8, number: u8) {
        self.tap(0x97 + 2 * side, number - 1);
    }

    pub fn cue(&mut self, side: u8, down: bool) {
        self.send(&[0x90 + side, 0x0C, if down { 0x7F } else { 0 }]);
    }

    pub fn key(&mut self, code: &str, down: bool) -> bool {
        self.cabinet.key(code, down, false, self.now)
    }

    /// A number from `state().players`.
    pub fn player(&self, seat: usize, field: &str) -> f64 {
        let state = self.cabinet.state();
        let Some(Data::List(players)) = state.get("players") else { panic!("no players") };
        let Some(&Data::Number(value)) = players[seat].get(field) else { panic!("no {field}") };
        value
    }

    pub fn hash(&self) -> u64 {
        self.cabinet.run.game.hash()
    }

    pub fn game_overs(&mut self) -> usize {
        self.cabinet
            .take_notices()
            .iter()
            .filter(|notice| matches!(notice, Notice::GameOver(_)))
            .count()
    }
}
