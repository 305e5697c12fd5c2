//! A bot for a player's seat. It thinks as the arena's own bots do, but more often, and it has to
//! turn a wheel and keep off the wall like anyone else.

use super::body::shortest;
use super::brain::{Brain, Decision, Survey, Temper};
use super::local::Snake;
use super::tuning::*;
use crate::engine::command::STEPS_PER_TURN;
use crate::engine::prelude::*;
use std::f64::consts::TAU;

/// Ticks between thoughts, besides its reaction time.
const QUICKEST_THOUGHT: u32 = 3;
/// It looks at one circle in this many.
const GLANCE: usize = 32;
/// It behaves as if the wall were this much nearer, since for it the wall is deadly.
const WALL_RESPECT: f64 = 35.0;
/// Radians of misjudgement for each unit of [`Skill::error`].
const CLUMSINESS: f64 = 6.0;

pub struct Bot {
    seat: usize,
    skill: Skill,
    brain: Brain,
    rng: Rng,
    decision: Decision,
    ticks_to_think: u32,
}

impl crate::engine::bot::Bot<Snake> for Bot {
    fn new(seat: usize, skill: Skill, mut rng: Rng) -> Bot {
        let brain = Brain::new(1.0, Rng::new(rng.bits()));
        Bot { seat, skill, brain, rng, decision: Decision::default(), ticks_to_think: 0 }
    }

    fn command(&mut self, game: &Snake) -> Command {
        let arena = &game.arena;
        let Some(me) = arena.snake(game.seats[self.seat].run.player) else {
            return Command::default();
        };
        if self.ticks_to_think == 0 {
            let in_sight = |at: Vec2, range: f64| at.distance(me.body.head()) <= range;
            // Any longer bot may hunt a player, so it takes risks to stay ahead.
            let temper = Temper {
                hunts_below: 0.97,
                shoots_from: 1.0,
                wariness: 0.5,
                nerve: 1.0,
                ..arena.temper()
            };
            let mut survey = Survey::new(me, &[], temper);
            for other in &arena.snakes {
                for circle in (0..other.body.length()).step_by(GLANCE) {
                    if in_sight(other.body.circle(circle), SIGHT) {
                        survey.see_snake(other, circle, other.body.circle(circle));
                    }
                }
            }
            let food = arena.food.morsels.iter().map(|morsel| morsel.at(arena.tick));
            food.filter(|&at| in_sight(at, SIGHT)).for_each(|at| survey.see_food(at));
            self.decision = self.brain.decide(&survey, arena.round.radius() - WALL_RESPECT);
            self.decision.heading += self.rng.spread(self.skill.error * CLUMSINESS);
            self.ticks_to_think = QUICKEST_THOUGHT + self.skill.reaction;
        }
        self.ticks_to_think -= 1;
        let Decision { heading, firing, boosting } = self.decision;
        let steps = shortest(heading - me.body.wanted) / TAU * f64::from(STEPS_PER_TURN);
        self.skill.turn(steps).pressing(Button::Primary, firing).pressing(Button::Second, boosting)
    }
}
