//! What hangs over the arcade court: strings of targets, and the mirror ball that they charge.

use super::ball::Ball;
use super::event::Event;
use super::rooms::{ROOMS, Room};
use super::rules::Racket;
use super::target::{Kind, Lane, Prize};
use super::tuning::*;
use crate::engine::combo::Combo;
use crate::engine::geometry::sweep::Sweep;
use crate::engine::prelude::*;
use serde::Serialize;

/// How far each string of the first room has come when the run begins.
const OPENING: [f64; 5] = [300.0, 330.0, 400.0, 460.0, 340.0];

#[derive(Clone, Serialize)]
pub struct Sky {
    pub lanes: [Lane; 5],
    /// Two players share it.
    pub chain: Combo,
    /// Ticks until the chain ends.
    pub chain_left: u32,
    /// Targets hit towards the mirror ball's charge, and how many fill it.
    pub charge: u32,
    pub full_charge: u32,
    /// The stars of each room give one life.
    life_given: bool,
    pub mirror_ball: Vec2,
    /// Ticks of fever left, in which points double and no ball can be dropped.
    pub fever: u32,
    rng: Rng,
}

impl Sky {
    pub fn new(mut rng: Rng) -> Sky {
        let lane = |index: usize| ROOMS[0].lanes[index].dealt(&mut rng).advanced(OPENING[index]);
        Sky {
            lanes: std::array::from_fn(lane),
            chain: Combo::new(HITS_PER_MULTIPLIER, TOP_MULTIPLIER),
            chain_left: 0,
            charge: 0,
            full_charge: ROOMS[0].charge,
            life_given: false,
            mirror_ball: vec2(ARCADE.size.x / 2.0, MIRROR_BALL_HEIGHTS[0]),
            fever: 0,
            rng,
        }
    }

    /// The mirror ball keeps its share of a charge, and a chain is held while new targets come in.
    pub fn enter(&mut self, room: &Room) {
        self.lanes = room.lanes.map(|lane| lane.dealt(&mut self.rng));
        self.chain_left = CHAIN_TICKS;
        self.charge = self.charge * room.charge / self.full_charge;
        (self.full_charge, self.life_given) = (room.charge, false);
    }

    /// Plays a tick that lasts `seconds` and ends at `beat`.
    pub fn drift(&mut self, beat: f64, seconds: f64) {
        self.lanes.iter_mut().for_each(|lane| lane.drift(beat, seconds));
        let way = MIRROR_BALL_HEIGHTS[usize::from(self.charged())] - self.mirror_ball.y;
        self.mirror_ball.y += way.clamp(-MIRROR_BALL_SPEED * seconds, MIRROR_BALL_SPEED * seconds);
        self.fever = self.fever.saturating_sub(1);
        self.chain_left = self.chain_left.saturating_sub(1);
        if self.chain_left == 0 {
            self.chain.end();
        }
    }

    pub fn charged(&self) -> bool {
        self.charge >= self.full_charge
    }

    fn add_charge(&mut self, targets: u32, events: &mut Vec<Event>) {
        if self.fever == 0 && !self.charged() {
            self.charge = (self.charge + targets).min(self.full_charge);
            events.extend(self.charged().then_some(Event::Charged));
        }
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
        self.burst_all(&ball, |_, at| touches(at, TARGET_RADIUS), events);
        let sky = &mut self.sky;
        if sky.charged() && touches(sky.mirror_ball, MIRROR_BALL_RADIUS) {
            let points = sky.link(MIRROR_BALL_POINTS, &ball);
            (sky.charge, sky.fever) = (0, FEVER_TICKS);
            self.players[ball.seat].score += points;
            events.push(Event::Fever { points });
        }
    }

    fn burst_all(
        &mut self,
        ball: &Ball,
        is_hit: impl Fn(Kind, Vec2) -> bool,
        events: &mut Vec<Event>,
    ) {
        for index in 0..self.sky.lanes.len() {
            let lane = self.sky.lanes[index];
            for slot in lane.slots() {
                let at = lane.place(slot, self.metronome.beat(), 0.0);
                if is_hit(lane.kind, at) {
                    self.burst(index, slot, at, ball, events);
                }
            }
        }
    }

    fn burst(&mut self, lane: usize, slot: u8, at: Vec2, ball: &Ball, events: &mut Vec<Event>) {
        let (sky, player) = (&mut self.sky, &mut self.players[ball.seat]);
        let lane = &mut sky.lanes[lane];
        lane.remove(slot);
        let (kind, whole) = (lane.kind, lane.slots().next().is_none());

        let points = sky.link(kind.points() * if whole { STRING_BONUS } else { 1 }, ball);
        player.score += points;
        player.targets += 1;
        events.push(Event::Burst { at, kind, slot, points, whole });
        sky.add_charge(1, events);
        if whole && let Some(prize) = kind.prize() {
            self.award(prize, at, ball, events);
        }
    }

    fn award(&mut self, prize: Prize, at: Vec2, ball: &Ball, events: &mut Vec<Event>) {
        let player = &mut self.players[ball.seat];
        match prize {
            Prize::Life if self.lives >= MAX_LIVES || self.sky.life_given => return,
            Prize::Life => (self.lives, self.sky.life_given) = (self.lives + 1, true),
            Prize::WideRacket => player.resize(WIDE_RACKET, PRIZE_TICKS),
            Prize::Charge => self.sky.add_charge(PRIZE_CHARGE, events),
            Prize::Overdrive => player.overdrive = PRIZE_TICKS,
            Prize::Nova => {
                let in_sight = |at| Rect::sized(ARCADE.size).contains(at);
                self.burst_all(ball, |kind, at| kind != Kind::Star && in_sight(at), events);
            }
        }
        events.push(Event::Won { at, prize });
    }
}
