//! What hangs over the arcade court: strings of targets, and the mirror ball that they charge.

use super::ball::Ball;
use super::rules::{Event, Racket};
use super::tuning::*;
use crate::engine::combo::Combo;
use crate::engine::geometry::sweep::Sweep;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Kind {
    Balloon,
    Record,
    /// Too high for anything but a smash. A whole string of them earns a life.
    Star,
}

impl Kind {
    pub fn points(self) -> u32 {
        match self {
            Kind::Balloon => 20,
            Kind::Record => 50,
            Kind::Star => 100,
        }
    }
}

/// Targets that drift across in single file. Once they are all hit or gone, more follow.
#[derive(Clone, Copy, Serialize)]
pub struct Lane {
    pub kind: Kind,
    y: f64,
    /// Negative from right to left.
    speed: f64,
    count: u8,
    /// How far the leader has come from the wall where it entered.
    travelled: f64,
    /// A bit for each target that has been hit.
    hit: u8,
}

const LANES: [Lane; 5] = [
    Lane::new(Kind::Star, 135.0, 70.0, 5, 300.0),
    Lane::new(Kind::Record, 225.0, -62.0, 4, 330.0),
    Lane::new(Kind::Record, 305.0, 84.0, 4, 400.0),
    Lane::new(Kind::Balloon, 390.0, -74.0, 5, 460.0),
    Lane::new(Kind::Balloon, 475.0, 56.0, 5, 340.0),
];

#[derive(Clone, Serialize)]
pub struct Sky {
    pub lanes: [Lane; 5],
    /// Two players share it.
    pub chain: Combo,
    /// Ticks until the chain ends.
    pub chain_left: u32,
    /// Targets hit towards [`FULL_CHARGE`].
    pub charge: u32,
    pub mirror_ball: Vec2,
    /// Ticks of fever left, in which points double and the floor returns the ball.
    pub fever: u32,
}

impl Lane {
    const fn new(kind: Kind, y: f64, speed: f64, count: u8, travelled: f64) -> Lane {
        Lane { kind, y, speed, count, travelled, hit: 0 }
    }

    /// The places in the file that still hold a target.
    pub fn slots(self) -> impl Iterator<Item = u8> {
        (0..self.count).filter(move |slot| self.hit & (1 << slot) == 0)
    }

    /// Where a target would be in `seconds`, at its present speed.
    pub fn place(&self, slot: u8, seconds: f64) -> Vec2 {
        let along = self.along(slot) + self.drift_speed() * seconds;
        let x = if self.speed > 0.0 { along } else { ARCADE.size.x - along };
        vec2(x, self.y + WEAVE.y * sin(along / WEAVE.x))
    }

    /// A new string sweeps in and then settles, so that a good player never waits for targets.
    fn drift_speed(&self) -> f64 {
        self.speed.abs() + (ENTRY_LENGTH - self.travelled).max(0.0) * ENTRY_HASTE
    }

    fn along(&self, slot: u8) -> f64 {
        self.travelled - TARGET_SPACING * f64::from(slot)
    }

    fn drift(&mut self, rng: &mut Rng) {
        self.travelled += self.drift_speed() * TICK;
        if self.slots().all(|slot| self.along(slot) > ARCADE.size.x + TARGET_RADIUS) {
            (self.travelled, self.hit) = (-2.0 * TARGET_RADIUS, 0);
            self.speed *= rng.sign();
        }
    }
}

impl Sky {
    pub fn new() -> Sky {
        Sky {
            lanes: LANES,
            chain: Combo::new(HITS_PER_MULTIPLIER, TOP_MULTIPLIER),
            chain_left: 0,
            charge: 0,
            mirror_ball: vec2(ARCADE.size.x / 2.0, MIRROR_BALL_HEIGHTS[0]),
            fever: 0,
        }
    }

    pub fn drift(&mut self, rng: &mut Rng) {
        self.lanes.iter_mut().for_each(|lane| lane.drift(rng));
        let way = MIRROR_BALL_HEIGHTS[usize::from(self.charged())] - self.mirror_ball.y;
        self.mirror_ball.y += way.clamp(-MIRROR_BALL_SPEED * TICK, MIRROR_BALL_SPEED * TICK);
        self.fever = self.fever.saturating_sub(1);
        self.chain_left = self.chain_left.saturating_sub(1);
        if self.chain_left == 0 {
            self.chain.end();
        }
    }

    pub fn charged(&self) -> bool {
        self.charge >= FULL_CHARGE
    }

    /// Adds a link to the chain, and returns what `points` are worth when `ball` wins them.
    fn link(&mut self, points: u32, ball: &Ball) -> u32 {
        self.chain_left = CHAIN_TICKS;
        self.chain.hit(points) << (u32::from(ball.smashed) + u32::from(self.fever > 0))
    }
}

impl Racket {
    /// Bursts whatever a ball passed through in this tick. Nothing here turns it, so its landing
    /// mark stays true.
    pub fn burst_targets(&mut self, ball: Ball, events: &mut Vec<Event>) {
        let motion = ball.flight.at - ball.was;
        let path = Sweep { from: ball.was, motion, radius: ARCADE.ball_radius };
        // A target can also drift into a ball that is moving away from it.
        let touches = |centre: Vec2, radius: f64| {
            path.circle(centre, radius).is_some()
                || path.from.distance(centre) <= radius + path.radius
        };
        for index in 0..LANES.len() {
            let lane = self.sky.lanes[index];
            for slot in lane.slots().filter(|slot| touches(lane.place(*slot, 0.0), TARGET_RADIUS)) {
                self.burst(index, slot, &ball, events);
            }
        }
        let sky = &mut self.sky;
        if sky.charged() && touches(sky.mirror_ball, MIRROR_BALL_RADIUS) {
            let points = sky.link(MIRROR_BALL_POINTS, &ball);
            (sky.charge, sky.fever) = (0, FEVER_TICKS);
            self.players[ball.seat].score += points;
            events.push(Event::Fever { points });
        }
    }

    fn burst(&mut self, lane: usize, slot: u8, ball: &Ball, events: &mut Vec<Event>) {
        let (sky, player) = (&mut self.sky, &mut self.players[ball.seat]);
        let lane = &mut sky.lanes[lane];
        lane.hit |= 1 << slot;
        let (at, kind, whole) = (lane.place(slot, 0.0), lane.kind, lane.slots().next().is_none());

        let points = sky.link(kind.points() * if whole { STRING_BONUS } else { 1 }, ball);
        player.score += points;
        player.targets += 1;
        events.push(Event::Burst { at, kind, slot, points, whole });
        if whole && kind == Kind::Star && self.lives < MAX_LIVES {
            self.lives += 1;
            events.push(Event::LifeWon);
        }
        if sky.fever == 0 && !sky.charged() {
            sky.charge += 1;
            events.extend(sky.charged().then_some(Event::Charged));
        }
    }
}
