//! A player's end of an online game. The others are played back a few ticks behind the host, one
//! tick for each of this cabinet's, so the view interpolates them just as it does a local game.

use super::pacer::{BACKLOG, Pacer};
use super::prediction::Prediction;
use super::replica::Replica;
use super::wire::{AGAIN, ME, PROTOCOL, Reader, TICKS_PER_UPDATE, write_number};
use crate::engine::prelude::*;
use crate::engine::remote::Remote;
use crate::games::snake::arena::{Arena, Event};
use crate::games::snake::body::{Body, Stride};
use crate::games::snake::fighter::Id;
use crate::games::snake::local::{Seat, Snake};
use crate::games::snake::sight::{Blip, Camera, Sight};
use crate::games::snake::tuning::*;

const CONNECTING: Text = text("Connecting…", "接続中…");
const WAITING: Text = text("You join the next round", "次のラウンドから参加します");

/// How a head moves in each tick of an update.
pub type Path = [Stride; TICKS_PER_UPDATE as usize];

#[derive(Clone, Default)]
pub struct Client {
    /// Updates that wait to be played, oldest first.
    inbox: Vec<Vec<u8>>,
    pacer: Pacer,
    /// Of the update that is being played.
    ticks_left: u32,
    /// Nothing was played back in the last tick.
    pub(super) stalled: bool,
    /// It is 0 until the first update.
    scene: u32,
    /// The camera has yet to find the new scene.
    cut: bool,
    /// One for each of the arena's snakes.
    pub(super) paths: Vec<Path>,
    /// The player's body as the host last had it.
    pub(super) certain: Option<Body>,
    pub(super) prediction: Prediction,
    pub(super) leaders: Vec<Blip>,
    /// What the places of things in sight are counted from.
    pub(super) origin: Vec2,
    pub(super) alive: u32,
    pub(super) place: u32,
    pub(super) names: Vec<(Id, String)>,
    again: Again,
    garbled: bool,
    disconnected: bool,
}

/// The request to play in the next round, which is made once a scene.
#[derive(Clone, Copy, Default, PartialEq)]
enum Again {
    #[default]
    Unwanted,
    Wanted,
    Asked,
}

impl Client {
    /// One tick of this cabinet's clock.
    pub fn update(
        &mut self,
        arena: &mut Arena,
        seat: &mut Seat,
        command: &Command,
        events: &mut Vec<Event>,
    ) {
        let due = self.pacer.take(self.waiting());
        self.stalled = due == 0;
        (0..due).for_each(|_| self.play_back(arena, seat, events));
        self.prediction.update(arena, command, events);
        seat.ticks += u32::from(seat.died.is_none() && self.certain.is_some());
        seat.move_camera(arena);
        if let Some(snake) = arena.snake(seat.followed).filter(|_| std::mem::take(&mut self.cut)) {
            seat.camera = Camera::over(&snake.body);
            seat.camera_was = seat.camera;
        }
        // It takes a tick to ask, so a page that nobody can see does not go on playing.
        if self.again == Again::Unwanted
            && arena.round.finish.is_some()
            && seat.is_past_death_cam(arena)
        {
            self.again = Again::Wanted;
        }
    }

    /// Adds what the host has said of the rest of the arena.
    pub fn complete(&self, sight: &mut Sight, seat: &Seat) {
        (sight.leaders, sight.alive) = (self.leaders.clone(), self.alive);
        sight.followed = sight.followed.map(|(blip, _)| (blip, self.place));
        sight.bullets.extend_from_slice(&self.prediction.bullets);
        (sight.online, sight.stalled) = (true, self.stalled);
        sight.notice = match self.scene {
            0 => Some(CONNECTING),
            _ => (self.certain.is_none() && seat.died.is_none()).then_some(WAITING),
        };
    }

    pub fn names(&self) -> impl Iterator<Item = (Id, &str)> {
        self.names.iter().map(|(id, name)| (*id, name.as_str()))
    }

    pub fn alive(&self) -> usize {
        self.alive as usize
    }

    pub fn is_disconnected(&self) -> bool {
        self.disconnected
    }

    /// Forgets all that the host has sent.
    pub(super) fn cut_to(&mut self, scene: u32, arena: &mut Arena) {
        arena.clear();
        self.names.clear();
        self.paths.clear();
        self.origin = Vec2::ZERO;
        (self.scene, self.cut, self.again) = (scene, true, Again::Unwanted);
        (self.certain, self.prediction) = (None, Prediction::default());
    }

    /// How many ticks have come and not been played.
    fn waiting(&self) -> u32 {
        self.ticks_left + self.inbox.len() as u32 * TICKS_PER_UPDATE
    }

    /// Plays one of the host's ticks, which must be waiting.
    fn play_back(&mut self, arena: &mut Arena, seat: &mut Seat, events: &mut Vec<Event>) {
        if self.ticks_left == 0 {
            let update = self.inbox.remove(0);
            let wire = Reader::new(&update);
            self.garbled |= !Replica { client: self, arena, seat, wire }.read(events);
            self.ticks_left = TICKS_PER_UPDATE;
        }
        for (snake, path) in arena.snakes.iter_mut().zip(&self.paths) {
            if snake.id != ME {
                snake.body.follow(path[(TICKS_PER_UPDATE - self.ticks_left) as usize]);
            }
        }
        arena.bullets.iter_mut().for_each(|bullet| bullet.at += bullet.velocity);
        arena.round.age += u32::from(arena.round.finish.is_none());
        arena.tick += 1;
        self.ticks_left -= 1;
    }
}

impl Snake {
    /// Plays back, unseen, until no more than so many ticks wait.
    fn skip_to(&mut self, waiting: u32) -> &mut Client {
        let client = self.client.get_or_insert_default();
        while client.waiting() > waiting {
            client.play_back(&mut self.arena, &mut self.seats[0], &mut Vec::new());
        }
        client
    }
}

impl Remote for Snake {
    fn protocol(&self) -> u32 {
        PROTOCOL
    }

    fn connect(&mut self) {
        self.client = Some(Box::default());
        self.arena.clear();
        // The client counts ticks for itself. Starting here leaves room for things to be older.
        self.arena.tick = DEATH_CAM_TICKS;
    }

    fn receive(&mut self, update: Vec<u8>) -> bool {
        // A hidden page has no frames, and so no ticks.
        let client = self.skip_to(BACKLOG);
        client.inbox.push(update);
        !client.garbled
    }

    fn outgoing(&mut self) -> Vec<u8> {
        let mut message = Vec::new();
        match &mut self.client {
            Some(client) if client.again == Again::Wanted => {
                client.again = Again::Asked;
                write_number(&mut message, AGAIN);
            }
            Some(client) => client.prediction.send(client.scene, &mut message),
            None => {}
        }
        message
    }

    fn disconnect(&mut self) {
        self.skip_to(0).disconnected = true;
        self.seats[0].died = Some(0);
    }
}
