//! A bot that meets the most urgent ball, aims it at a brick, and in between dodges shots and
//! fetches capsules.

use super::ball::Ball;
use super::remix::perk::Perk;
use super::remix::tricks::SLAM_TICKS;
use super::rules::{Breakout, Phase};
use super::tuning::*;
use crate::engine::bot::Reflex;
use crate::engine::geometry::mirrored;
use crate::engine::offer::Offer;
use crate::engine::pickup;
use crate::engine::prelude::*;

/// It keeps this far in from the paddle's tips, as a share of the half width.
const SAFE_OFFSET: f64 = 0.8;
/// Ticks in hand that it wants before leaving the ball for a capsule.
const SPARE_TICKS: f64 = 25.0;
/// How long it holds a ball, so that a watcher sees the serve.
const SERVE_TICKS: u32 = ticks(0.8);
/// A change of course smaller than this in a tick is a curve, which it follows without surprise.
const CURVE: f64 = 0.06;
/// It minds a shot that will land within this many ticks, and clears it by this many units.
const DODGE_TICKS: f64 = 30.0;
const DODGE_ROOM: f64 = 30.0;

pub struct Bot {
    seat: usize,
    skill: Skill,
    reflex: Reflex<Vec2>,
    rng: Rng,
    /// The brick that it aims for.
    target: Vec2,
    /// Where it wants the paddle's centre.
    goal: f64,
    holding_for: u32,
    /// The watched ball's course in the last tick, and after its last sharp turn.
    course: Vec2,
    cue: Vec2,
    /// Its pick from the offer that is open.
    wanted: Option<Perk>,
}

/// When and where a ball will reach the paddles, if no brick turns it.
struct Arrival {
    ticks: f64,
    x: f64,
    direction: Vec2,
}

impl crate::engine::bot::Bot<Breakout> for Bot {
    fn new(seat: usize, skill: Skill, rng: Rng) -> Bot {
        let reflex = Reflex::new(skill);
        Bot {
            seat,
            skill,
            reflex,
            rng,
            target: Vec2::ZERO,
            goal: FIELD.x / 2.0,
            holding_for: 0,
            course: Vec2::ZERO,
            cue: Vec2::ZERO,
            wanted: None,
        }
    }

    fn command(&mut self, game: &Breakout) -> Command {
        if let Phase::Choosing(offer) = &game.phase {
            return offer.command_to_take(self.pick(game, offer), self.skill);
        }
        self.wanted = None;
        let arrival = self.next_arrival(game);
        if let Some(arrival) = &arrival {
            self.watch(game, arrival);
        }
        let holding = game.balls.iter().any(|ball| ball.seat == self.seat && ball.hold.is_some());
        self.holding_for = if holding { self.holding_for + 1 } else { 0 };
        let mut command = self.skill.turn(game.players[self.seat].paddle.steps_to(self.goal));
        // The button is held for the laser, and pressed afresh to serve or slam.
        command.held.set(Button::Primary, !holding);
        let lead = f64::from(SLAM_TICKS) * (0.5 + 20.0 * self.reflex.error);
        let slams = game.has(Perk::Slam) && arrival.is_some_and(|arrival| arrival.ticks < lead);
        command.pressing(Button::Primary, slams || self.holding_for > SERVE_TICKS)
    }
}

impl Bot {
    /// Any perk but one that gambles with lives that it is short of.
    fn pick(&mut self, game: &Breakout, offer: &Offer<Perk>) -> Perk {
        let is_rash =
            |perk: &Perk| matches!(perk, Perk::Legato | Perk::LastDance) && game.lives < LIVES;
        let sound = Vec::from_iter(offer.records.into_iter().filter(|perk| !is_rash(perk)));
        *self.wanted.get_or_insert_with(|| self.rng.pick(&sound))
    }

    fn watch(&mut self, game: &Breakout, arrival: &Arrival) {
        // A bounce off a side wall was foreseen, so it is no news.
        let course = vec2(arrival.direction.x.abs(), arrival.direction.y);
        if course.distance(std::mem::replace(&mut self.course, course)) > CURVE {
            self.cue = course;
        }
        if self.reflex.notices(self.cue, &mut self.rng) {
            self.choose_target(game);
        }
        if self.reflex.ready() {
            let paddle = &game.players[self.seat].paddle;
            let mut to_meet_ball = self.place_for(arrival, paddle.width);
            if game.has(Perk::Mirror)
                && (to_meet_ball < FIELD.x / 2.0) != (paddle.x < FIELD.x / 2.0)
            {
                to_meet_ball = FIELD.x - to_meet_ball;
            }
            let goal = self.pickup_to_fetch(game, arrival).unwrap_or(to_meet_ball);
            self.goal = self.dodge(game, arrival, goal) + self.reflex.error * FIELD.x;
        }
    }

    /// The nearest place to `goal` that is clear of the next shot, if the ball can wait.
    fn dodge(&self, game: &Breakout, ball: &Arrival, goal: f64) -> f64 {
        let reach = game.players[self.seat].paddle.width / 2.0 + DODGE_ROOM;
        let threat = game.shots.iter().find_map(|shot| {
            let ticks = (PADDLE_TOP - shot.at.y) / (shot.velocity.y * TICK);
            let x = shot.at.x + shot.velocity.x * TICK * ticks;
            let pressing = (-5.0..DODGE_TICKS).contains(&ticks) && ticks + SPARE_TICKS < ball.ticks;
            (pressing && (x - goal).abs() < reach).then_some(x)
        });
        threat.map_or(goal, |x| x + reach.copysign(game.players[self.seat].paddle.x - x))
    }

    /// The next ball to come down, leaving to a partner one that the partner is nearer to.
    fn next_arrival(&self, game: &Breakout) -> Option<Arrival> {
        let flying =
            game.balls.iter().filter(|ball| ball.hold.is_none() && ball.at.y <= PADDLE_TOP);
        let urgency = |arrival: &Arrival| {
            let distance = |seat: usize| (game.players[seat].paddle.x - arrival.x).abs();
            let ours = (0..game.players.len()).all(|seat| distance(self.seat) <= distance(seat));
            arrival.ticks + if ours { 0.0 } else { 1000.0 }
        };
        flying.map(|ball| arrival(game, ball)).min_by(|a, b| urgency(a).total_cmp(&urgency(b)))
    }

    fn choose_target(&mut self, game: &Breakout) {
        let cells = match game.boss {
            Some(_) => Vec::from_iter(game.wall.eyes().map(|(cell, _)| cell)),
            None => Vec::from_iter(game.wall.breakable()),
        };
        if let Some(&cell) = cells.get(self.rng.below(cells.len() as u32) as usize) {
            self.target = game.wall.area(cell).centre();
        }
    }

    fn place_for(&self, arrival: &Arrival, paddle_width: f64) -> f64 {
        let lean = libm::atan2(self.target.x - arrival.x, PADDLE_TOP - self.target.y);
        let offset = (lean / TIP_ANGLE).clamp(-SAFE_OFFSET, SAFE_OFFSET);
        arrival.x - offset * paddle_width / 2.0
    }

    fn pickup_to_fetch(&self, game: &Breakout, ball: &Arrival) -> Option<f64> {
        let paddle = &game.players[self.seat].paddle;
        let in_reach = |at: &Vec2| {
            let fall = pickup::ticks_to_fall(at.y, PADDLE_TOP);
            let way_back = (paddle.steps_to(ball.x) - paddle.steps_to(at.x)).abs();
            fall > -4.0 && fall + way_back / self.skill.top_speed + SPARE_TICKS < ball.ticks
        };
        let capsules = game.capsules.iter().map(|capsule| capsule.centre);
        capsules.chain(game.coins.iter().map(|coin| coin.centre)).find(in_reach).map(|at| at.x)
    }
}

fn arrival(game: &Breakout, ball: &Ball) -> Arrival {
    let velocity = game.velocity_of(ball) * TICK;
    let radius = game.ball_radius();
    let landing = PADDLE_TOP - radius;
    // A rising ball is guessed to turn round a little above where it is.
    let fall = (landing - ball.at.y).max(0.0) + if velocity.y < 0.0 { ball.at.y } else { 0.0 };
    let ticks = fall / velocity.y.abs();
    let unbounded = ball.at.x + velocity.x * ticks;
    let x = if game.has(Perk::Crossfade) {
        radius + (unbounded - radius).rem_euclid(FIELD.x - 2.0 * radius)
    } else {
        mirrored(unbounded, radius, FIELD.x - radius)
    };
    Arrival { ticks, x, direction: ball.direction }
}
