//! A client with no cabinet around it, for the server's tests and its load benchmark.

use super::client::Client;
use super::prediction::MENDING;
use super::wire::{AGAIN, ME};
use crate::engine::prelude::*;
use crate::engine::remote::Remote;
use crate::games::snake::Snake;
use crate::games::snake::arena::Run;
use crate::games::snake::tuning::*;

pub struct Guest {
    pub(super) game: Snake,
    bot: <Snake as Game>::Bot,
    /// How far the host's word moved the predicted head in the last tick.
    pub correction: f64,
}

impl Guest {
    pub fn new(seed: u32) -> Guest {
        let mut game = Snake::start(BATTLE_PLACES, 1, seed);
        game.connect();
        Guest { game, bot: Bot::new(0, Skill::QUICK, Rng::new(seed)), correction: 0.0 }
    }

    /// Returns false once an update has been garbled.
    pub fn receive(&mut self, update: Vec<u8>) -> bool {
        self.game.receive(update)
    }

    /// Lets the demo's bot play a tick, and returns the message to send, unless it is empty.
    pub fn play(&mut self, always_firing: bool) -> Vec<u8> {
        let command = self.bot.command(&self.game).pressing(Button::Primary, always_firing);
        self.obey(command)
    }

    pub(super) fn obey(&mut self, command: Command) -> Vec<u8> {
        let slip = self.client().prediction.slip;
        self.game.update(&[command, Command::default()], &mut Vec::new());
        let mended = self.client().prediction.slip * (1.0 / (1.0 - MENDING));
        self.correction = self.length().map_or(0.0, |_| mended.distance(slip));
        self.game.outgoing()
    }

    /// The message that asks for a new run.
    pub fn again() -> Vec<u8> {
        vec![AGAIN as u8]
    }

    /// The length of its snake, if it has one.
    pub fn length(&self) -> Option<u32> {
        self.game.arena.snake(ME).map(|snake| snake.body.length())
    }

    pub fn has_died(&self) -> bool {
        self.game.seats[0].died.is_some()
    }

    pub fn run(&self) -> Run {
        self.game.seats[0].run
    }

    /// How many of the host's ticks it has played.
    pub fn ticks(&self) -> u32 {
        self.game.arena.tick - DEATH_CAM_TICKS
    }

    /// The other players that it has been told of.
    pub fn names(&self) -> Vec<&str> {
        self.client().names().map(|(_, name)| name).collect()
    }

    pub(super) fn client(&self) -> &Client {
        self.game.client.as_ref().expect("a guest is made connected")
    }
}
