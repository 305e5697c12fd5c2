//! How a ball flies and what it does to whatever it meets.

use super::capsules::Power;
use super::rules::{Blow, Breakout, Event};
use super::tuning::*;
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
    Paddle(usize),
}

impl Ball {
    pub fn served(seat: usize, paddle: &Slider, offset: f64) -> Ball {
        let hold = Hold { offset, ticks_left: HOLD_TICKS };
        let at = hold.place(paddle.x, paddle.width);
        Ball {
            at,
            was: at,
            direction: rebound(offset),
            seat,
            hold: Some(hold),
            idle: 0,
            ghost: false,
        }
    }
}

impl Hold {
    pub fn place(self, paddle_x: f64, paddle_width: f64) -> Vec2 {
        let x = paddle_x + self.offset * paddle_width / 2.0;
        vec2(x.clamp(BALL_RADIUS, FIELD.x - BALL_RADIUS), PADDLE_TOP - BALL_RADIUS)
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
    pub fn velocity_of(&self, ball: &Ball) -> Vec2 {
        let slowed = self.players.iter().any(|player| player.powers.has(Power::Slow));
        let speed = self.speed * if slowed { SLOW_FACTOR } else { 1.0 };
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
        let lost = self.balls.extract_if(.., |ball| ball.at.y > FIELD.y);
        events.extend(lost.map(|ball| Event::BallLost { x: ball.at.x }));
    }

    fn carry(&mut self, ball: &mut Ball, hold: Hold, commands: &Commands, events: &mut Vec<Event>) {
        let paddle = &self.players[ball.seat].paddle;
        ball.at = hold.place(paddle.x, paddle.width);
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
        let mut seconds_left = TICK;
        for _ in 0..MAX_CONTACTS {
            let motion = self.velocity_of(ball) * seconds_left;
            let sweep = Sweep { from: ball.at, motion, radius: BALL_RADIUS };
            let Some((contact, obstacle)) = self.first_obstacle(sweep, ball.ghost) else {
                ball.at = sweep.at(1.0);
                return;
            };
            ball.at = sweep.at(contact.time);
            seconds_left *= 1.0 - contact.time;
            match obstacle {
                Obstacle::Court => {
                    self.bounce(ball, contact.normal);
                    events.push(Event::Bounced { at: ball.at - contact.normal * BALL_RADIUS });
                }
                Obstacle::Brick(cell) => self.strike(ball, cell, contact.normal, events),
                Obstacle::Paddle(seat) => self.give_back(ball, seat, events),
            }
        }
    }

    fn first_obstacle(&self, sweep: Sweep, ghost: bool) -> Option<(Contact, Obstacle)> {
        let brick = self.wall.first_contact(sweep, ghost);
        let mut earliest = Earliest(brick.map(|(contact, cell)| (contact, Obstacle::Brick(cell))));
        earliest.offer(sweep.court(FIELD.x), Obstacle::Court);
        // Where two paddles overlap, the better placed one takes the ball.
        let distance = |seat: usize| (self.players[seat].paddle.x - sweep.from.x).abs();
        let count = self.players.len();
        let nearer = usize::from(distance(count - 1) < distance(0));
        for seat in (0..count).map(|turn| (nearer + turn) % count) {
            let contact = paddle::contact(&self.players[seat].paddle, PADDLE_TOP, sweep);
            earliest.offer(contact, Obstacle::Paddle(seat));
        }
        earliest.0
    }

    fn bounce(&mut self, ball: &mut Ball, normal: Vec2) {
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
        let piercing = self.players[ball.seat].powers.has(Power::Pierce);
        let before = *self.wall.brick_mut(cell);
        let broke =
            self.hit_brick(cell, if piercing { Blow::Smash } else { Blow::Tap }, ball.seat, events);
        if *self.wall.brick_mut(cell) != before {
            ball.idle = 0;
        }
        if !(piercing && broke) {
            self.bounce(ball, normal);
        }
    }

    fn give_back(&mut self, ball: &mut Ball, seat: usize, events: &mut Vec<Event>) {
        let player = &mut self.players[seat];
        let offset = paddle::offset(&player.paddle, ball.at.x);
        let hold =
            player.powers.has(Power::Catch).then_some(Hold { offset, ticks_left: HOLD_TICKS / 2 });
        *ball = Ball { direction: rebound(offset), seat, hold, idle: 0, ghost: false, ..*ball };
        player.combo.end();
        player.since_return = 0;
        self.speed = (self.speed + SPEED_PER_RETURN).min(TOP_SPEED + self.speed_for_wall());
        events.push(Event::Returned { at: ball.at, seat });
        if self.lightning_ready() {
            self.call_lightning(ball.at, seat, events);
        }
    }
}
