//! The course of a run: serves, rallies, the tempo, and what a dropped ball costs.

use super::ball::Ball;
use super::bot;
use super::flight::Flight;
use super::sky::{Kind, Sky};
use super::stroke::Player;
use super::tuning::*;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Racket {
    pub variant: Variant,
    pub phase: Phase,
    pub players: Vec<Player>,
    /// Plays the right-hand side of versus for want of a second player.
    pub rival: Option<bot::Bot>,
    /// Two players share them. Versus goes by the score instead.
    pub lives: u32,
    pub balls: Vec<Ball>,
    /// Returns since the last dropped ball, and the most that there have been.
    pub rally: u32,
    pub best_rally: u32,
    pub bpm: u32,
    /// Only arcade has anything to do with it.
    pub sky: Sky,
    rng: Rng,
}

/// The mode, in the order of [`Info::modes`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Variant {
    Arcade,
    Classic,
    Versus,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Phase {
    Rally,
    /// A ball met the floor at `x`.
    Dropped {
        x: f64,
        ticks_left: u32,
    },
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Another ball has appeared under the ceiling.
    Joined,
    Served {
        at: Vec2,
    },
    /// Off a wall or the net.
    Bounced {
        at: Vec2,
    },
    HitCeiling {
        at: Vec2,
    },
    Returned {
        at: Vec2,
        seat: usize,
        points: u32,
    },
    Swung,
    Smashed {
        at: Vec2,
    },
    Mistimed {
        seat: usize,
        early: bool,
    },
    /// `whole` if this target was the last of its string.
    Burst {
        at: Vec2,
        kind: Kind,
        slot: u8,
        points: u32,
        whole: bool,
    },
    LifeWon,
    Charged,
    Fever {
        points: u32,
    },
    Rescued {
        at: Vec2,
    },
    Dropped {
        at: Vec2,
    },
}

impl Variant {
    fn court(self) -> &'static Court {
        match self {
            Variant::Arcade => &ARCADE,
            Variant::Classic => &CLASSIC,
            Variant::Versus => &VERSUS,
        }
    }
}

/// The side of the net that `x` is on.
pub fn side_of(x: f64) -> usize {
    usize::from(x > NET.centre().x)
}

impl Racket {
    pub fn start(setup: &Setup) -> Racket {
        let variant = [Variant::Arcade, Variant::Classic, Variant::Versus][setup.mode];
        let court = variant.court();
        let sides = if variant == Variant::Versus { SEATS } else { setup.players };
        let player = |seat: usize| {
            let mut racket = Slider::new(court.home(seat, sides), court.racket.x, court.size.x);
            if variant == Variant::Versus {
                racket.lane = [[0.0, NET.x], [NET.right(), court.size.x]][seat];
            }
            Player::new(racket)
        };
        let mut game = Racket {
            variant,
            phase: Phase::Rally,
            players: (0..sides).map(player).collect(),
            rival: (sides > setup.players).then(|| Bot::new(1, RIVAL, Rng::stream(setup.seed, 1))),
            lives: court.lives,
            balls: Vec::new(),
            rally: 0,
            best_rally: 0,
            bpm: FIRST_BPM,
            sky: Sky::new(),
            rng: Rng::new(setup.seed),
        };
        game.serve(0);
        game
    }

    pub fn court(&self) -> &'static Court {
        self.variant.court()
    }

    /// How many times as fast as at first the balls fly.
    pub fn tempo(&self) -> f64 {
        f64::from(self.bpm) / f64::from(FIRST_BPM)
    }

    /// Whose ball it is, if it comes down at `x`.
    pub fn nearest_seat(&self, x: f64) -> usize {
        if self.variant == Variant::Versus {
            return side_of(x);
        }
        let distance = |seat: usize| (self.players[seat].racket.x - x).abs();
        usize::from(distance(self.players.len() - 1) < distance(0))
    }

    pub fn is_rival(&self, side: usize) -> bool {
        side == 1 && self.rival.is_some()
    }

    pub fn winner(&self) -> Option<usize> {
        let has_won = |player: &Player| player.score >= WINNING_SCORE;
        self.players.iter().position(has_won).filter(|_| self.variant == Variant::Versus)
    }

    pub fn play(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        let mut commands = *commands;
        if let Some(mut rival) = self.rival.take() {
            commands[1] = rival.command(self);
            self.rival = Some(rival);
        }
        for (seat, command) in commands.iter().enumerate().take(self.players.len()) {
            self.players[seat].steer(command);
            if command.pressed(Button::Primary) {
                self.swing(seat, events);
            }
        }
        if self.variant == Variant::Arcade {
            self.sky.drift(&mut self.rng);
        }
        match self.phase {
            Phase::Rally => self.move_balls(events),
            Phase::Dropped { ticks_left: 0, .. } if self.lives == 0 || self.winner().is_some() => {
                self.phase = Phase::Over
            }
            Phase::Dropped { ticks_left: 0, x } => self.serve(side_of(x)),
            Phase::Dropped { ref mut ticks_left, .. } => *ticks_left -= 1,
            Phase::Over => {}
        }
    }

    /// Hangs a ball under the ceiling: in versus over `side`, and otherwise at one of nine places.
    fn serve(&mut self, side: usize) {
        let court = self.court();
        let tenths = match self.variant {
            Variant::Versus => 1 + 5 * side as u32 + self.rng.below(4),
            _ => 1 + self.rng.below(9),
        };
        let flight = Flight {
            at: vec2(court.size.x * f64::from(tenths) / 10.0, court.ball_radius + SERVE_GAP),
            velocity: vec2(court.serve_speed * self.rng.sign(), 0.0),
            pull: vec2(0.0, court.gravity),
        };
        let seat = self.nearest_seat(flight.at.x);
        self.balls.push(Ball { seat, ..Ball::new(flight.paced(self.tempo()), court.serve_ticks) });
        self.phase = Phase::Rally;
    }

    fn move_balls(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.balls.len() {
            let ball = &mut self.balls[index];
            (ball.wake, ball.was) = (ball.was, ball.flight.at);
            if !ball.in_play() {
                self.count_down(index, events);
            } else if !self.fly(index, events) {
                return self.drop_ball(self.balls[index].flight.at, events);
            } else if self.variant == Variant::Arcade {
                self.burst_targets(self.balls[index], events);
            }
        }
        let progress = self.rally * self.players.len() as u32;
        let due = JOIN_AT.get(self.balls.len() - 1).is_some_and(|returns| progress >= *returns);
        if self.variant == Variant::Arcade && due {
            self.serve(0);
            events.push(Event::Joined);
        }
    }

    /// A ball that joins a rally hangs on until there is a gap for it to land in.
    fn count_down(&mut self, index: usize, events: &mut Vec<Event>) {
        let Ball { flight, wait, .. } = self.balls[index];
        if wait > 1 || self.room_for(index, flight) >= JOINING_GAP {
            self.balls[index].wait -= 1;
            events.extend((wait == 1).then_some(Event::Served { at: flight.at }));
        }
    }

    pub fn count_return(&mut self, at: Vec2, seat: usize, events: &mut Vec<Event>) {
        let points = match self.variant {
            Variant::Arcade => RETURN_POINTS * self.balls.len() as u32,
            Variant::Classic => 1,
            Variant::Versus => 0,
        };
        self.players[seat].score += points;
        self.rally += 1;
        self.best_rally = self.best_rally.max(self.rally);
        self.bpm = (self.bpm + self.court().bpm_per_return).min(TOP_BPM);
        events.push(Event::Returned { at, seat, points });
    }

    /// One dropped ball ends the rally for all of them, so a slip never costs two lives.
    fn drop_ball(&mut self, at: Vec2, events: &mut Vec<Event>) {
        if self.variant == Variant::Versus {
            self.players[1 - side_of(at.x)].score += 1;
            self.bpm = FIRST_BPM;
        } else {
            self.lives -= 1;
            self.bpm = (self.bpm - BPM_RELIEF).max(FIRST_BPM);
        }
        self.balls.clear();
        self.rally = 0;
        self.sky.chain_left = 0;
        self.phase = Phase::Dropped { x: at.x, ticks_left: DROPPED_TICKS };
        events.push(Event::Dropped { at });
    }
}
