//! What the perks do at each moment of play: a return, a flight, a bounce, a broken brick.

use super::boss::Shot;
use super::perk::Perk::*;
use crate::engine::prelude::*;
use crate::engine::tempo::BEATS_PER_BAR;
use crate::games::breakout::ball::{Ball, steepened};
use crate::games::breakout::bricks::{Blow, Burn};
use crate::games::breakout::event::Event;
use crate::games::breakout::rules::Breakout;
use crate::games::breakout::tuning::*;
use crate::games::breakout::wall::{Brick, Kind};
use serde::Serialize;

/// As shares of the paddle's half width: its middle, and where its ends begin.
pub const SWEET_OFFSET: f64 = 0.3;
pub const BACKSTAGE_OFFSET: f64 = 0.55;
/// A press this shortly before a return is a slam. One that follows another within the rest is
/// mashing, and does not count.
pub const SLAM_TICKS: u32 = ticks(0.2);
const SLAM_REST_TICKS: u32 = ticks(0.35);
const SLAM_BRICKS: u8 = 6;
/// For which a ball that catches fire in any other way burns.
const BLAZE_BRICKS: u8 = 2;
/// Reverb turns a ball round at this height, and the net hangs at this.
pub const REVERB_LINE: f64 = 520.0;
pub const NET_LINE: f64 = 778.0;
/// The most that each perk bends a ball in a tick, in radians.
const SCRATCH_BEND: f64 = 0.035;
const HOMING_BEND: f64 = 0.02;
const MAGNET_BEND: f64 = 0.004;
/// A paddle that moves this far in a tick bends the ball fully.
const SCRATCH_STROKE: f64 = 12.0;
/// A scratched ball catches fire once it has been bent this far, in radians.
const SCRATCH_HEAT: f64 = 0.45;
/// In units a second.
const MAGNET_PULL: f64 = 130.0;
const CINDER_SPEED: f64 = 240.0;
/// One plain brick in this many is made explosive.
const PYRO_SPACING: usize = 7;
const SAMPLER_HITS: u32 = 5;
const FEEDBACK_HITS: u32 = 3;
const STAGE_DIVE_BRICKS: usize = 3;

/// What a ball has gained since it was last returned.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tricks {
    /// The bricks that it will still cut through.
    pub pierce: u8,
    /// It explodes on the next brick.
    pub bomb: bool,
    /// It passes through everything on its way to the ceiling.
    pub phantom: bool,
    pub echoed: bool,
    pub found_brick: bool,
    /// How far it has been scratched, in radians.
    bent: f64,
}

impl Breakout {
    pub fn lace_wall(&mut self) {
        if self.has(Pyro) {
            let plain = self.wall.bricks().filter(|(_, brick)| brick.kind == Kind::Plain);
            for (cell, brick) in Vec::from_iter(plain.skip(2).step_by(PYRO_SPACING)) {
                *self.wall.brick_mut(cell) = Some(Brick { kind: Kind::Explosive, ..brick });
            }
        }
    }

    /// Once in every tick of a rally, before the balls move.
    pub fn perks_on_tick(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        let flying = self.balls.iter().any(|ball| ball.hold.is_none());
        for (seat, command) in commands.iter().enumerate().take(self.players.len()) {
            let player = &mut self.players[seat];
            if command.pressed(Button::Primary) {
                if player.since_press > SLAM_REST_TICKS {
                    player.since_swing = 0;
                }
                player.since_press = 0;
            }
            if self.has(Strobe) && flying && self.is_on_beat(BEATS_PER_BAR) {
                self.fire_lasers(seat, Blow::Echo, events);
            }
        }
        if self.has(Downbeat) && self.is_on_beat(4 * BEATS_PER_BAR) {
            for ball in &mut self.balls {
                ball.tricks.bomb = true;
                events.push(Event::Charged { at: ball.at });
            }
        }
        if self.has(Magnet) {
            let capsules = self.capsules.iter_mut().map(|capsule| &mut capsule.centre);
            for at in capsules.chain(self.coins.iter_mut().map(|coin| &mut coin.centre)) {
                let gaps = self.players.iter().map(|player| player.paddle.x - at.x);
                let gap = gaps.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
                at.x += gap.clamp(-MAGNET_PULL * TICK, MAGNET_PULL * TICK);
            }
        }
    }

    /// The tricks of a ball that `seat` returns from `offset` along the paddle.
    pub fn tricks_on_return(&self, seat: usize, offset: f64) -> Tricks {
        let slammed = self.has(Slam) && self.players[seat].since_swing <= SLAM_TICKS;
        let cuts = [
            (self.has(Needle), 1),
            (slammed, SLAM_BRICKS),
            (self.is_last_dance(), BLAZE_BRICKS),
            (self.overtime() > 0, BLAZE_BRICKS),
        ];
        Tricks {
            pierce: cuts.iter().filter(|(earned, _)| *earned).map(|(_, bricks)| bricks).sum(),
            bomb: self.has(SweetSpot) && offset.abs() <= SWEET_OFFSET,
            phantom: self.has(Backstage) && offset.abs() >= BACKSTAGE_OFFSET,
            ..Tricks::default()
        }
    }

    /// Before each tick of a ball's flight.
    pub fn perks_on_flight(&mut self, ball: &mut Ball, events: &mut Vec<Event>) {
        if ball.direction.y < 0.0 {
            return self.bend_rising(ball, events);
        }
        if self.has(Magnet) && ball.at.y < PADDLE_TOP {
            let faces = (0..self.players.len()).flat_map(|seat| self.faces(seat));
            let places = faces.map(|face| vec2(face.x, PADDLE_TOP));
            ball.bend_towards(nearest(places, ball.at), MAGNET_BEND);
        }
        let echoes = self.has(Reverb) && !ball.tricks.echoed && ball.at.y > REVERB_LINE;
        let netted = self.net && self.balls.len() == 1 && ball.at.y > NET_LINE - self.ball_radius();
        if echoes || netted {
            ball.direction.y = -ball.direction.y;
            ball.tricks.echoed = true;
            self.net &= echoes;
            events.push(Event::Sprang { at: ball.at });
        }
    }

    fn bend_rising(&self, ball: &mut Ball, events: &mut Vec<Event>) {
        if self.has(Scratch) {
            let stroke = (self.players[ball.seat].paddle.moved / SCRATCH_STROKE).clamp(-1.0, 1.0);
            let was_cold = ball.tricks.bent < SCRATCH_HEAT;
            ball.bend(stroke * SCRATCH_BEND);
            ball.tricks.bent += stroke.abs() * SCRATCH_BEND;
            if was_cold && ball.tricks.bent >= SCRATCH_HEAT {
                ball.tricks.pierce += BLAZE_BRICKS;
                events.push(Event::Charged { at: ball.at });
            }
        }
        if self.has(Homing) {
            let above = |wanted: fn(Kind) -> bool| {
                let bricks = self.wall.bricks().filter(move |(_, brick)| wanted(brick.kind));
                let places = bricks.map(|(cell, _)| self.wall.area(cell).centre());
                nearest(places.filter(|place| place.y < ball.at.y), ball.at)
            };
            let prize = above(|kind| matches!(kind, Kind::Explosive | Kind::Eye));
            let target = prize.or_else(|| above(|kind| kind != Kind::Steel));
            ball.bend_towards(target, HOMING_BEND);
        }
    }

    /// When a ball meets the ceiling or a side wall, whose open side `normal` points into.
    pub fn meet_court(&mut self, ball: &mut Ball, normal: Vec2, events: &mut Vec<Event>) {
        let at = ball.at - normal * self.ball_radius();
        events.push(Event::Bounced { at });
        let is_ceiling = normal.x == 0.0;
        if is_ceiling {
            ball.tricks.phantom = false;
            if self.has(HiHat) {
                self.spark(at, ball.seat, events);
            }
        } else if self.has(Sidechain) {
            for rise in [0.0, 0.7] {
                self.fire_bolt(ball.at, (normal + Vec2::UP * rise).unit(), ball.seat, Blow::Tap);
            }
            events.push(Event::Fired);
        }
        if self.has(Crossfade) && !is_ceiling {
            ball.at.x = FIELD.x - ball.at.x;
            ball.was = ball.at;
            ball.tricks.pierce = ball.tricks.pierce.max(BLAZE_BRICKS);
            events.push(Event::Charged { at: ball.at });
        } else {
            self.bounce(ball, normal);
        }
    }

    /// After a brick has broken and been paid for.
    pub fn perks_on_break(&mut self, cell: usize, brick: Brick, blow: Blow, seat: usize) {
        let at = self.wall.area(cell).centre();
        if self.has(Pyro) && brick.kind == Kind::Explosive {
            self.shots.push(Shot { at, velocity: vec2(0.0, CINDER_SPEED) });
        }
        if blow == Blow::Echo {
            return;
        }
        if self.has(Shrapnel) && matches!(brick.kind, Kind::Tough | Kind::Explosive) {
            for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
                self.fire_bolt(at, vec2(x, 0.7 * y).unit(), seat, Blow::Echo);
            }
        }
        let hits = self.players[seat].combo.hits;
        if self.has(Harmony) && brick.kind == Kind::Plain {
            self.light_fuse(cell, Burn::Hue(brick.hue), seat);
        }
        if self.has(Feedback) && hits.is_multiple_of(FEEDBACK_HITS) {
            self.light_fuse(cell, Burn::Spark, seat);
        }
        if self.has(Sampler) && hits.is_multiple_of(SAMPLER_HITS) {
            self.light_fuse(cell, Burn::Split, seat);
        }
    }

    pub fn perks_on_drop(&mut self, ball: &Ball, events: &mut Vec<Event>) {
        if self.has(StageDive) {
            (0..STAGE_DIVE_BRICKS).for_each(|_| self.spark(ball.at, ball.seat, events));
        }
        if self.has(Sampler) {
            self.players[ball.seat].combo.end();
        }
    }

    pub fn perks_on_capsule(&mut self, at: Vec2, seat: usize, events: &mut Vec<Event>) {
        if self.has(Mashup) {
            for ray in -3..=3 {
                let direction = Vec2::UP.rotated(Vec2::from_angle(0.17 * f64::from(ray)));
                self.fire_bolt(at, direction, seat, Blow::Tap);
            }
            events.push(Event::Fired);
        }
    }
}

impl Ball {
    /// Turns it clockwise, but never flat.
    fn bend(&mut self, radians: f64) {
        self.direction = steepened(self.direction.rotated(Vec2::from_angle(radians)));
    }

    fn bend_towards(&mut self, target: Option<Vec2>, most: f64) {
        if let Some(target) = target {
            let wanted = (target - self.at).unit();
            let turn = self.direction.x * wanted.y - self.direction.y * wanted.x;
            self.bend(turn.clamp(-most, most));
        }
    }
}

fn nearest(places: impl Iterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    places.min_by(|a, b| (*a - to).length_squared().total_cmp(&(*b - to).length_squared()))
}
