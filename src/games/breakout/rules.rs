//! The course of a run: serves, lives, breaking bricks and moving on to the next wall.

use super::ball::Ball;
use super::capsules::{Bolt, Power, Timers};
use super::tuning::*;
use super::wall::{self, Brick, Kind, Wall};
use crate::engine::combo::Combo;
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Breakout {
    /// No capsules, combos or lightning.
    pub classic: bool,
    pub phase: Phase,
    pub players: Vec<Player>,
    /// Two players share them.
    pub lives: u32,
    pub wall: Wall,
    /// Counted from 1.
    pub wall_number: u32,
    pub last_wall: u32,
    /// Ticks since the wall went up, and since a breakable brick was last hit.
    pub wall_age: u32,
    pub drought: u32,
    pub balls: Vec<Ball>,
    /// Shared by every ball, before the slow capsule's effect.
    pub speed: f64,
    pub capsules: Vec<Pickup<Power>>,
    pub bolts: Vec<Bolt>,
    pub fuses: Vec<Fuse>,
    pub rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Phase {
    Rally,
    Missed { ticks_left: u32 },
    Cleared { ticks_left: u32 },
    Over { won: bool },
}

#[derive(Clone, Serialize)]
pub struct Player {
    pub paddle: Slider,
    pub score: u32,
    pub bricks: u32,
    pub combo: Combo,
    pub powers: Timers,
    /// Ticks until the laser can fire again.
    pub reload: u32,
    /// Ticks since the paddle last returned a ball.
    pub since_return: u32,
}

/// An explosive brick that has broken and is about to take its neighbours with it.
#[derive(Clone, Copy, Serialize)]
pub struct Fuse {
    cell: usize,
    ticks_left: u32,
    seat: usize,
}

/// How hard a brick is hit.
#[derive(Clone, Copy, PartialEq)]
pub enum Blow {
    Tap,
    /// Breaks a tough brick outright.
    Smash,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    WallRaised,
    Launched,
    Bounced {
        at: Vec2,
    },
    Returned {
        at: Vec2,
        seat: usize,
    },
    /// A brick was hit and still stands.
    Dented {
        at: Vec2,
        brick: Brick,
    },
    Broke {
        at: Vec2,
        brick: Brick,
        points: u32,
        seat: usize,
    },
    Exploded {
        at: Vec2,
    },
    Lightning {
        from: Vec2,
        to: Vec2,
    },
    Caught {
        at: Vec2,
        power: Power,
    },
    Fired,
    BallLost {
        x: f64,
    },
    LifeLost,
    Cleared {
        bonus: u32,
    },
}

impl Breakout {
    pub fn start(setup: &Setup) -> Result<Breakout, Message> {
        let classic = setup.mode == super::CLASSIC;
        let last_wall =
            if classic || setup.level.is_some() { 1 } else { wall::campaign().count() as u32 };
        let wall_number = setup.checkpoint.clamp(1, last_wall);
        let wall = match &setup.level {
            Some(level) => Wall::read(level, if classic { CLASSIC_BRICK } else { BRICK })?,
            None if classic => Wall::classic(),
            None => Wall::of_campaign(wall_number),
        };
        let width = if classic { CLASSIC_PADDLE.x } else { PADDLE.x };
        let player = |seat: usize| Player {
            paddle: Slider::new(
                FIELD.x * (seat + 1) as f64 / (setup.players + 1) as f64,
                width,
                FIELD.x,
            ),
            score: 0,
            bricks: 0,
            combo: Combo::new(HITS_PER_MULTIPLIER, if classic { 1 } else { TOP_MULTIPLIER }),
            powers: Timers::default(),
            reload: 0,
            since_return: u32::MAX,
        };
        let mut game = Breakout {
            classic,
            phase: Phase::Rally,
            players: (0..setup.players).map(player).collect(),
            lives: LIVES,
            wall,
            wall_number,
            last_wall,
            wall_age: 0,
            drought: 0,
            balls: Vec::new(),
            speed: 0.0,
            capsules: Vec::new(),
            bolts: Vec::new(),
            fuses: Vec::new(),
            rng: Rng::new(setup.seed),
        };
        game.serve();
        Ok(game)
    }

    pub fn play(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        if self.wall_age == 0 {
            events.push(Event::WallRaised);
        }
        self.wall_age += 1;
        self.move_paddles(commands);
        match self.phase {
            Phase::Rally => self.rally(commands, events),
            Phase::Missed { ticks_left: 0 } if self.lives == 0 => {
                self.phase = Phase::Over { won: false }
            }
            Phase::Missed { ticks_left: 0 } => self.serve(),
            Phase::Cleared { ticks_left: 0 } => self.next_wall(),
            Phase::Missed { ref mut ticks_left } | Phase::Cleared { ref mut ticks_left } => {
                *ticks_left -= 1
            }
            Phase::Over { .. } => {}
        }
    }

    pub fn paddle_height(&self) -> f64 {
        if self.classic { CLASSIC_PADDLE.y } else { PADDLE.y }
    }

    /// Where a player's paddle would be with its centre at `x`.
    pub fn paddle_area(&self, seat: usize, x: f64) -> Rect {
        let width = self.players[seat].paddle.width;
        rect(x - width / 2.0, PADDLE_TOP, width, self.paddle_height())
    }

    fn move_paddles(&mut self, commands: &Commands) {
        let usual = if self.classic { CLASSIC_PADDLE.x } else { PADDLE.x };
        for (player, command) in self.players.iter_mut().zip(commands) {
            let wanted = if player.powers.has(Power::Wide) { WIDE_PADDLE } else { usual };
            player.paddle.width +=
                (wanted - player.paddle.width).clamp(-PADDLE_GROWTH, PADDLE_GROWTH);
            player.paddle.steer(command);
            player.since_return = player.since_return.saturating_add(1);
        }
    }

    fn rally(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        self.drought += 1;
        self.move_balls(commands, events);
        self.use_powers(commands, events);
        self.burn_fuses(events);

        if self.wall.breakable().next().is_none() {
            self.clear_wall(events);
        } else if self.balls.is_empty() && self.fuses.is_empty() {
            self.lives -= 1;
            self.end_rally(Phase::Missed { ticks_left: MISSED_TICKS });
            events.push(Event::LifeLost);
        }
    }

    /// Puts a ball on each paddle.
    fn serve(&mut self) {
        self.phase = Phase::Rally;
        self.drought = 0;
        self.speed = SERVE_SPEED + self.speed_for_wall();
        for (seat, player) in self.players.iter().enumerate() {
            self.balls.push(Ball::served(seat, &player.paddle, SERVE_OFFSET * self.rng.sign()));
        }
    }

    pub fn speed_for_wall(&self) -> f64 {
        SPEED_PER_WALL * f64::from(self.wall_number - 1)
    }

    fn end_rally(&mut self, phase: Phase) {
        self.phase = phase;
        self.balls.clear();
        self.bolts.clear();
        self.capsules.clear();
        self.fuses.clear();
        for player in &mut self.players {
            player.powers = Timers::default();
            player.combo.end();
        }
    }

    fn clear_wall(&mut self, events: &mut Vec<Event>) {
        let spare = if self.wall_number == self.last_wall { self.lives } else { 0 };
        let bonus = WALL_POINTS * self.wall_number + LIFE_POINTS * spare;
        self.players.iter_mut().for_each(|player| player.score += bonus);
        self.end_rally(Phase::Cleared { ticks_left: CLEARED_TICKS });
        events.push(Event::Cleared { bonus });
    }

    fn next_wall(&mut self) {
        if self.wall_number == self.last_wall {
            self.phase = Phase::Over { won: true };
            return;
        }
        self.wall_number += 1;
        self.wall = Wall::of_campaign(self.wall_number);
        self.wall_age = 0;
        self.serve();
    }

    /// Hits whatever is in a cell, for the player in `seat`. Returns true if the cell is now empty.
    pub fn hit_brick(
        &mut self,
        cell: usize,
        blow: Blow,
        seat: usize,
        events: &mut Vec<Event>,
    ) -> bool {
        let at = self.wall.area(cell).centre();
        let slot = self.wall.brick_mut(cell);
        let Some(brick) = slot else { return true };
        if brick.kind != Kind::Steel {
            self.drought = 0;
            brick.damage = if blow == Blow::Smash { brick.strength } else { brick.damage + 1 };
        }
        let Some(brick) = slot.take_if(|brick| brick.damage == brick.strength) else {
            events.extend(slot.map(|brick| Event::Dented { at, brick }));
            return false;
        };

        let player = &mut self.players[seat];
        let points = player.combo.hit(BRICK_POINTS * u32::from(brick.strength));
        player.score += points;
        player.bricks += 1;
        events.push(Event::Broke { at, brick, points, seat });
        if brick.kind == Kind::Explosive {
            self.fuses.push(Fuse { cell, ticks_left: FUSE_TICKS, seat });
        } else if !self.classic {
            self.maybe_drop_capsule(at);
        }
        true
    }

    fn burn_fuses(&mut self, events: &mut Vec<Event>) {
        self.fuses.iter_mut().for_each(|fuse| fuse.ticks_left -= 1);
        while let Some(index) = self.fuses.iter().position(|fuse| fuse.ticks_left == 0) {
            let fuse = self.fuses.remove(index);
            let area = self.wall.area(fuse.cell);
            events.push(Event::Exploded { at: area.centre() });
            for neighbour in self.wall.cells_in(area.grown(1.0)) {
                self.hit_brick(neighbour, Blow::Smash, fuse.seat, events);
            }
        }
    }

    /// Whether a return would call lightning, which spares players the hunt for the last bricks.
    pub fn lightning_ready(&self) -> bool {
        let stragglers = self.wall.breakable().nth(STRAGGLERS).is_none();
        !self.classic && (stragglers || self.drought >= DROUGHT_TICKS)
    }

    pub fn call_lightning(&mut self, from: Vec2, seat: usize, events: &mut Vec<Event>) {
        let Some(cell) = self.wall.breakable().last() else { return };
        events.push(Event::Lightning { from, to: self.wall.area(cell).centre() });
        // A drought lasts until the ball itself finds a brick.
        let drought = self.drought;
        self.hit_brick(cell, Blow::Smash, seat, events);
        self.drought = drought;
    }
}
