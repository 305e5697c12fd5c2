//! How a ball flies and what it does to whatever it meets.

use super::bricks::{Blow, Burn};
use super::capsules::Power;
use super::event::Event;
use super::remix::perk::Perk;
use super::remix::tricks::Tricks;
use super::rules::Breakout;
use super::tuning::*;
use super::wall::Kind;
use crate::engine::geometry::sweep::{Contact, Earliest, Sweep};
use crate::engine::paddle;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use serde::Serialize;

/// A ball that is wedged gives up the rest of its tick after this many contacts.
const MAX_CONTACTS: usize = 16;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ball {
    pub at: Vec2,
    /// Where it was before the last tick.
    pub was: Vec2,
    /// A unit vector.
    pub direction: Vec2,
    /// Who touched it last, and scores with it.
    pub seat: usize,
    pub hold: Option<Hold>,
    /// Ticks since it touched a paddle or damaged a brick.
    pub idle: u32,
    /// It passes through steel, until it is next returned.
    pub ghost: bool,
    pub tricks: Tricks,
}

/// A ball's place on the paddle that holds it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hold {
    /// From -1 at the left tip to 1 at the right.
    pub offset: f64,
    pub ticks_left: u32,
}

#[derive(Clone, Copy)]
enum Obstacle {
    Court,
    Brick(usize),
    Paddle { seat: usize, face: Slider },
}

impl Hold {
    pub fn place(self, paddle_x: f64, paddle_width: f64, radius: f64) -> Vec2 {
        let x = paddle_x + self.offset * paddle_width / 2.0;
        vec2(x.clamp(radius, FIELD.x - radius), PADDLE_TOP - radius)
    }
}

/// The direction in which a ball leaves this point of a paddle.
pub fn rebound(offset: f64) -> Vec2 {
    let lean = (offset.abs() * TIP_ANGLE).max(LEAST_ANGLE).copysign(offset);
    Vec2::UP.rotated(Vec2::from_angle(lean))
}

/// The nearest direction that is not almost horizontal.
pub fn steepened(direction: Vec2) -> Vec2 {
    if direction.y.abs() >= LEAST_CLIMB {
        return direction.unit();
    }
    let across = (1.0 - LEAST_CLIMB * LEAST_CLIMB).sqrt();
    vec2(across.copysign(direction.x), LEAST_CLIMB.copysign(direction.y))
}

impl Breakout {
    pub fn served_ball(&self, seat: usize, offset: f64) -> Ball {
        let (hold, paddle) = (Hold { offset, ticks_left: HOLD_TICKS }, &self.players[seat].paddle);
        let at = hold.place(paddle.x, paddle.width, self.ball_radius());
        Ball {
            at,
            was: at,
            direction: rebound(offset),
            seat,
            hold: Some(hold),
            idle: 0,
            ghost: false,
            tricks: Tricks::default(),
        }
    }

    pub fn velocity_of(&self, ball: &Ball) -> Vec2 {
        let slowed = self.players.iter().any(|player| player.powers.has(Power::Slow));
        let speed = self.speed * self.pace_of(ball) * if slowed { SLOW_FACTOR } else { 1.0 };
        if ball.hold.is_some() { Vec2::ZERO } else { ball.direction * speed }
    }

    pub fn move_balls(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        for index in 0..self.balls.len() {
            let mut ball = self.balls[index];
            ball.was = ball.at;
            match ball.hold {
                Some(hold) => self.carry(&mut ball, hold, commands, events),
                None => self.fly(&mut ball, events),
            }
            self.balls[index] = ball;
        }
        for ball in Vec::from_iter(self.balls.extract_if(.., |ball| ball.at.y > FIELD.y)) {
            events.push(Event::BallLost { x: ball.at.x });
            self.perks_on_drop(&ball, events);
        }
    }

    fn carry(&mut self, ball: &mut Ball, hold: Hold, commands: &Commands, events: &mut Vec<Event>) {
        let paddle = &self.players[ball.seat].paddle;
        ball.at = hold.place(paddle.x, paddle.width, self.ball_radius());
        if commands[ball.seat].pressed(Button::Primary) || hold.ticks_left == 0 {
            (ball.hold, ball.was) = (None, ball.at);
            events.push(Event::Launched);
        } else {
            ball.hold = Some(Hold { ticks_left: hold.ticks_left - 1, ..hold });
            // Waiting earns no lightning.
            self.drought = self.drought.saturating_sub(1);
        }
    }

    /// Moves a ball through one tick, taking its contacts in time order.
    fn fly(&mut self, ball: &mut Ball, events: &mut Vec<Event>) {
        ball.idle += 1;
        ball.ghost |= ball.idle >= GHOST_TICKS;
        self.perks_on_flight(ball, events);
        let mut seconds_left = TICK;
        for _ in 0..MAX_CONTACTS {
            let motion = self.velocity_of(ball) * seconds_left;
            let sweep = Sweep { from: ball.at, motion, radius: self.ball_radius() };
            let Some((contact, obstacle)) = self.first_obstacle(sweep, ball) else {
                ball.at = sweep.at(1.0);
                return;
            };
            ball.at = sweep.at(contact.time);
            seconds_left *= 1.0 - contact.time;
            match obstacle {
                Obstacle::Court => self.meet_court(ball, contact.normal, events),
                Obstacle::Brick(cell) => self.strike(ball, cell, contact.normal, events),
                Obstacle::Paddle { seat, face } => self.give_back(ball, seat, &face, events),
            }
        }
    }

    fn first_obstacle(&self, sweep: Sweep, ball: &Ball) -> Option<(Contact, Obstacle)> {
        let brick = self.wall.first_contact(sweep, ball.ghost).filter(|_| !ball.tricks.phantom);
        let mut earliest = Earliest(brick.map(|(contact, cell)| (contact, Obstacle::Brick(cell))));
        earliest.offer(sweep.court(FIELD.x), Obstacle::Court);
        // Where two paddles overlap, the better placed one takes the ball.
        let distance = |seat: usize| (self.players[seat].paddle.x - sweep.from.x).abs();
        let count = self.players.len();
        let nearer = usize::from(distance(count - 1) < distance(0));
        for seat in (0..count).map(|turn| (nearer + turn) % count) {
            for face in self.faces(seat) {
                let contact = paddle::contact(&face, PADDLE_TOP, sweep);
                earliest.offer(contact, Obstacle::Paddle { seat, face });
            }
        }
        earliest.0
    }

    pub fn bounce(&mut self, ball: &mut Ball, normal: Vec2) {
        let mut direction = ball.direction.reflected(normal);
        if ball.idle >= NUDGE_TICKS {
            direction = direction.rotated(Vec2::from_angle(self.rng.spread(NUDGE_ANGLE)));
        }
        direction = steepened(direction);
        // Either adjustment can turn a glancing ball back into what it hit.
        if direction.dot(normal) < 0.0 {
            let away = |part: f64, normal: f64| if part * normal < 0.0 { -part } else { part };
            direction = vec2(away(direction.x, normal.x), away(direction.y, normal.y));
        }
        ball.direction = direction;
    }

    fn strike(&mut self, ball: &mut Ball, cell: usize, normal: Vec2, events: &mut Vec<Event>) {
        let piercing = self.is_piercing(ball);
        let blow = if piercing || self.has(Perk::Heavyweight) { Blow::Smash } else { Blow::Tap };
        let before = self.wall.brick(cell);
        let broke = self.hit_brick(cell, blow, ball.seat, events);
        if self.wall.brick(cell) != before {
            ball.idle = 0;
            ball.tricks.found_brick = true;
            ball.tricks.pierce = ball.tricks.pierce.saturating_sub(1);
            if ball.tricks.bomb && before.is_some_and(|brick| brick.kind != Kind::Explosive) {
                ball.tricks.bomb = false;
                self.light_fuse(cell, Burn::Explosion, ball.seat);
            }
        }
        if !(piercing && broke) {
            self.bounce(ball, normal);
        }
    }

    pub fn is_piercing(&self, ball: &Ball) -> bool {
        ball.tricks.pierce > 0 || self.players[ball.seat].powers.has(Power::Pierce)
    }

    pub fn catches(&self, seat: usize) -> bool {
        self.players[seat].powers.has(Power::Catch) || self.has(Perk::Cue)
    }

    fn give_back(&mut self, ball: &mut Ball, seat: usize, face: &Slider, events: &mut Vec<Event>) {
        if !(self.has(Perk::Legato) && ball.tricks.found_brick) {
            self.players[seat].combo.end();
        }
        let offset = paddle::offset(face, ball.at.x);
        // A reflection cannot hold anything.
        let held = self.catches(seat) && face.x == self.players[seat].paddle.x;
        let hold = held.then_some(Hold { offset, ticks_left: HOLD_TICKS / 2 });
        let mut tricks = self.tricks_on_return(seat, offset);
        tricks.bomb |= ball.tricks.bomb;
        *ball =
            Ball { direction: rebound(offset), seat, hold, idle: 0, ghost: false, tricks, ..*ball };
        self.players[seat].since_return = 0;
        let gain = SPEED_PER_RETURN * if self.has(Perk::Heavyweight) { 2.0 } else { 1.0 };
        self.speed = (self.speed + gain).min(TOP_SPEED + self.speed_for_wall());
        events.push(Event::Returned { at: ball.at, seat });
        if self.lightning_ready() {
            for _ in 0..=self.overtime() / STORM_TICKS {
                self.call_lightning(ball.at, seat, events);
            }
        }
    }
}
