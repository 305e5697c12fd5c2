//! A bot that meets the most urgent ball, aims it at a brick, and fetches capsules in between.

use super::ball::Ball;
use super::rules::Breakout;
use super::tuning::*;
use crate::engine::bot::Reflex;
use crate::engine::geometry::mirrored;
use crate::engine::pickup;
use crate::engine::prelude::*;

/// It keeps this far in from the paddle's tips, as a share of the half width.
const SAFE_OFFSET: f64 = 0.8;
/// Ticks in hand that it wants before leaving the ball for a capsule.
const SPARE_TICKS: f64 = 25.0;
/// How long it holds a ball, so that a watcher sees the serve.
const SERVE_TICKS: u32 = ticks(0.8);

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
        Bot { seat, skill, reflex, rng, target: Vec2::ZERO, goal: FIELD.x / 2.0, holding_for: 0 }
    }

    fn command(&mut self, game: &Breakout) -> Command {
        let paddle = &game.players[self.seat].paddle;
        if let Some(arrival) = self.next_arrival(game) {
            // A bounce off a side wall was foreseen, so it is no news.
            let course = vec2(arrival.direction.x.abs(), arrival.direction.y);
            if self.reflex.notices(course, &mut self.rng) {
                self.choose_target(game);
            }
            if self.reflex.ready() {
                let to_meet_ball = self.place_for(&arrival, paddle.width);
                let goal = self.capsule_to_fetch(game, &arrival).unwrap_or(to_meet_ball);
                self.goal = goal + self.reflex.error * FIELD.x;
            }
        }
        let holding = game.balls.iter().any(|ball| ball.seat == self.seat && ball.hold.is_some());
        self.holding_for = if holding { self.holding_for + 1 } else { 0 };
        let command = self.skill.turn(paddle.steps_to(self.goal));
        command.pressing(Button::Primary, !holding || self.holding_for > SERVE_TICKS)
    }
}

impl Bot {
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
        let index = self.rng.below(game.wall.breakable().count() as u32) as usize;
        if let Some(cell) = game.wall.breakable().nth(index) {
            self.target = game.wall.area(cell).centre();
        }
    }

    fn place_for(&self, arrival: &Arrival, paddle_width: f64) -> f64 {
        let lean = libm::atan2(self.target.x - arrival.x, PADDLE_TOP - self.target.y);
        let offset = (lean / TIP_ANGLE).clamp(-SAFE_OFFSET, SAFE_OFFSET);
        arrival.x - offset * paddle_width / 2.0
    }

    fn capsule_to_fetch(&self, game: &Breakout, ball: &Arrival) -> Option<f64> {
        let paddle = &game.players[self.seat].paddle;
        let in_reach = |capsule: &&pickup::Pickup<_>| {
            let fall = pickup::ticks_to_fall(capsule.centre.y, PADDLE_TOP);
            let way_back = (paddle.steps_to(ball.x) - paddle.steps_to(capsule.centre.x)).abs();
            fall > -4.0 && fall + way_back / self.skill.top_speed + SPARE_TICKS < ball.ticks
        };
        game.capsules.iter().find(in_reach).map(|capsule| capsule.centre.x)
    }
}

fn arrival(game: &Breakout, ball: &Ball) -> Arrival {
    let velocity = game.velocity_of(ball) * TICK;
    let landing = PADDLE_TOP - BALL_RADIUS;
    // A rising ball is guessed to turn round a little above where it is.
    let fall = (landing - ball.at.y).max(0.0) + if velocity.y < 0.0 { ball.at.y } else { 0.0 };
    let ticks = fall / velocity.y.abs();
    let x = mirrored(ball.at.x + velocity.x * ticks, BALL_RADIUS, FIELD.x - BALL_RADIUS);
    Arrival { ticks, x, direction: ball.direction }
}
