//! The arena: players come and go, and rounds follow one another for ever. It knows nothing of
//! seats, screens or sockets, so a cabinet and a server can both host one.

use super::body::{Body, shortest};
use super::fighter::{Bullet, Fighter, Id};
use super::food::{Food, somewhere_within};
use super::round::{Finish, Round};
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

/// How many deaths are remembered, for the kill feed.
pub(super) const FEED_LENGTH: usize = 4;
/// A new snake takes the roomiest of this many places.
const SPAWN_TRIES: u32 = 5;
/// A player starts at least this far from the wall.
const PLAYER_MARGIN: f64 = 300.0;

#[derive(Clone, Serialize)]
pub struct Arena {
    /// Counts on from round to round.
    pub tick: u32,
    pub round: Round,
    /// The living.
    pub snakes: Vec<Fighter>,
    pub bullets: Vec<Bullet>,
    pub food: Food,
    /// One for each player who is alive, or waiting for the next round.
    pub runs: Vec<Run>,
    /// The latest deaths, oldest first.
    pub feed: Vec<Death>,
    /// Players who have died in this round, or left it.
    fallen: Vec<Id>,
    /// Deals each round, so that one seed gives the same rounds however they are played.
    dealer: Rng,
    pub(super) rng: Rng,
}

/// What a player has done between joining and dying.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Run {
    pub player: Id,
    pub score: u32,
    /// The part of the score that was made in this round.
    pub round_score: u32,
    pub kills: u32,
    pub rounds: u32,
    pub victories: u32,
    pub longest: u32,
    /// One more than the snakes that outlived it in its last round. 0 until it dies.
    pub place: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Death {
    pub victim: Id,
    /// Nobody, if it was the wall.
    pub killer: Option<Id>,
    pub tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    RoundBegan,
    Shot {
        by: Id,
        at: Vec2,
    },
    Hit {
        by: Id,
        victim: Id,
        at: Vec2,
        circles: u32,
    },
    Ate {
        by: Id,
        at: Vec2,
    },
    /// `points` are the killer's.
    Died {
        death: Death,
        at: Vec2,
        points: u32,
    },
    /// Comes once for every run that ends in death. [`Arena::leave`] returns the others.
    RunEnded(Run),
    RoundFinished {
        winner: Option<Id>,
        bonus: u32,
    },
}

impl Run {
    pub fn new(player: Id) -> Run {
        Run {
            player,
            score: 0,
            round_score: 0,
            kills: 0,
            rounds: 0,
            victories: 0,
            longest: 0,
            place: 0,
        }
    }

    pub fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
        self.round_score = self.round_score.saturating_add(points);
    }
}

impl Arena {
    /// An arena at the start of its first round, with bots in the places that `players` leave.
    pub fn new(places: u32, players: &[Id], seed: u32) -> Arena {
        let mut arena = Arena {
            tick: 0,
            round: Round::new(0, places),
            snakes: Vec::new(),
            bullets: Vec::new(),
            food: Food::default(),
            runs: Vec::new(),
            feed: Vec::new(),
            fallen: Vec::new(),
            dealer: Rng::stream(seed, 1),
            rng: Rng::new(seed),
        };
        arena.begin_round(players);
        arena
    }

    /// Starts a run, unless the player has one. The snake comes at once if the round is open, and
    /// otherwise with the next round.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn join(&mut self, player: Id) {
        if self.run(player).is_some() {
            return;
        }
        self.runs.push(Run::new(player));
        if self.round.is_open() {
            let total: u32 = self.snakes.iter().map(|snake| snake.body.length()).sum();
            let mean = total.checked_div(self.snakes.len() as u32).unwrap_or(START_LENGTH);
            self.spawn(player, if self.fallen.contains(&player) { MIN_LENGTH } else { mean });
        }
    }

    /// Ends a player's run, if there is one, and returns it.
    pub fn leave(&mut self, player: Id) -> Option<Run> {
        let run = self.runs.remove(self.runs.iter().position(|run| run.player == player)?);
        if let Some(index) = self.snakes.iter().position(|snake| snake.id == player) {
            self.snakes.swap_remove(index);
            if !self.fallen.contains(&player) {
                self.fallen.push(player);
            }
        }
        Some(run)
    }

    /// Steers a player's snake for the next tick. Without a command it keeps on as it was.
    pub fn command(&mut self, player: Id, command: &Command) {
        if let Some(snake) = self.snakes.iter_mut().find(|snake| snake.id == player) {
            snake.obey(command);
        }
    }

    pub fn update(&mut self, events: &mut Vec<Event>) {
        self.tick += 1;
        match &mut self.round.finish {
            None => self.round.age += 1,
            Some(finish) if finish.ticks_ago < INTERVAL_TICKS => finish.ticks_ago += 1,
            Some(_) => {
                self.begin_round(&[]);
                return events.push(Event::RoundBegan);
            }
        }
        self.fight(events);
        if self.round.finish.is_none() && (self.snakes.len() < 2 || self.round.ticks_left() == 0) {
            self.finish_round(events);
        }
    }

    pub fn snake(&self, id: Id) -> Option<&Fighter> {
        self.snakes.iter().find(|snake| snake.id == id)
    }

    pub fn run(&self, player: Id) -> Option<&Run> {
        self.runs.iter().find(|run| run.player == player)
    }

    pub(super) fn run_mut(&mut self, id: Id) -> Option<&mut Run> {
        id.is_player().then(|| self.runs.iter_mut().find(|run| run.player == id))?
    }

    /// Takes a dead snake out of the round, which ends a player's run.
    pub(super) fn bury(&mut self, index: usize, death: Death, events: &mut Vec<Event>) {
        self.announce(death);
        if death.victim.is_player() {
            events.extend(self.leave(death.victim).map(Event::RunEnded));
        } else {
            self.snakes.swap_remove(index);
        }
    }

    pub(super) fn announce(&mut self, death: Death) {
        if self.feed.len() == FEED_LENGTH {
            self.feed.remove(0);
        }
        self.feed.push(death);
    }

    /// Removes all trace of the round.
    pub(super) fn clear(&mut self) {
        self.snakes.clear();
        self.bullets.clear();
        self.feed.clear();
        self.fallen.clear();
        self.food.morsels.clear();
    }

    fn begin_round(&mut self, newcomers: &[Id]) {
        self.round = Round::new(self.round.number + 1, self.round.places);
        self.clear();
        self.rng = Rng::new(self.dealer.bits());
        self.food.top_up(1.0, self.round.radius(), self.tick, &mut self.rng);
        self.runs.extend(newcomers.iter().copied().map(Run::new));
        for index in 0..self.runs.len() {
            self.spawn(self.runs[index].player, START_LENGTH);
        }
        let first_name = self.rng.below(1 << 12);
        for place in self.snakes.len() as u32..self.round.places {
            let length = BOT_LENGTHS.0 + self.rng.below(BOT_LENGTHS.1 - BOT_LENGTHS.0);
            self.spawn(Id::Bot(first_name + place), length);
        }
    }

    fn spawn(&mut self, id: Id, length: u32) {
        let mut roomiest = (0.0, Vec2::ZERO);
        let margin = if id.is_player() { PLAYER_MARGIN } else { 2.0 * WALL_MARGIN };
        for _ in 0..SPAWN_TRIES {
            let at = somewhere_within(self.round.radius() - margin, &mut self.rng);
            let gaps = self.snakes.iter().map(|snake| (snake.body.head() - at).length_squared());
            let room = gaps.fold(f64::MAX, |least, gap| if gap < least { gap } else { least });
            if room >= roomiest.0 {
                roomiest = (room, at);
            }
        }
        // Facing roughly inwards gives a player time to find the controls.
        let heading = shortest((-roomiest.1).angle() + self.rng.spread(1.0));
        let body = Body::new(roomiest.1, heading, length, self.rng.spread(0.03));
        self.snakes.push(Fighter::new(id, body, &mut self.rng));
        if let Some(run) = self.run_mut(id) {
            run.rounds += 1;
            run.round_score = 0;
            run.longest = run.longest.max(length);
        }
    }

    fn finish_round(&mut self, events: &mut Vec<Event>) {
        let winner = if let [last] = &self.snakes[..] { Some(last.id) } else { None };
        let mut bonus = 0;
        if let Some(run) = winner.and_then(|id| self.run_mut(id)) {
            bonus = run.round_score.saturating_mul(VICTORY_BONUS);
            run.earn(bonus);
            run.victories += 1;
        }
        // Nothing more can happen to those who are left.
        self.snakes.iter_mut().for_each(|snake| snake.shield = u32::MAX);
        self.round.finish = Some(Finish { winner, ticks_ago: 0 });
        events.push(Event::RoundFinished { winner, bonus });
    }
}
