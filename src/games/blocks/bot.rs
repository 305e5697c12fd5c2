//! A bot that plays as a person at the deck would: it looks, turns the piece with a pad, wheels it
//! into place and drops it.

use super::falling::Falling;
use super::piece::Turn;
use super::plan::{Plan, Planner};
use super::rules::Blocks;
use super::tuning::*;
use super::well::Well;
use crate::engine::command::STEP;
use crate::engine::prelude::*;
use serde::Serialize;

/// Even the quickest bot rests this long before a drop, so that a watcher can follow.
const SETTLE_TICKS: u32 = 12;
/// Turns a skill's error into a misjudgement of a board's cost.
const DOUBT_PER_ERROR: f64 = 2000.0;
/// Without any, two bots that are dealt the same pieces would play the same game.
const LEAST_DOUBT: u32 = 20;
/// With a stack this high, a skill's error is also the chance of missing by a column. The chance
/// grows with the stack, so pressure tells on a bot as it does on a person.
const ROWS_PER_SLIP: f64 = 8.0;
const STEPS_PER_COLUMN: f64 = (COLUMN_PITCH / STEP) as f64;

#[derive(Clone, Debug, Serialize)]
pub struct Bot {
    seat: usize,
    skill: Skill,
    rng: Rng,
    /// The pieces that had locked when it last looked.
    pieces: Option<u32>,
    plan: Option<Plan>,
    /// Ticks before it plans, or with a plan carried out, before it drops.
    wait: u32,
}

impl crate::engine::bot::Bot<Blocks> for Bot {
    fn new(seat: usize, skill: Skill, rng: Rng) -> Bot {
        Bot { seat, skill, rng, pieces: None, plan: None, wait: 0 }
    }

    fn command(&mut self, game: &Blocks) -> Command {
        self.play(&game.wells[self.seat], game.count_in == 0)
    }
}

impl Bot {
    pub fn play(&mut self, well: &Well, started: bool) -> Command {
        if !started || well.fate.is_some() {
            return Command::default();
        }
        if self.pieces.replace(well.tally.pieces) != Some(well.tally.pieces) {
            (self.plan, self.wait) = (None, self.skill.reaction);
        }
        let piece = well.falling.piece;
        let columns = self.plan.map_or(0, |plan| plan.x - piece.x);
        let button = if !well.board.fits(piece.moved(columns.signum(), 0)) {
            // The piece has sunk behind something on its way.
            self.make_plan(well)
        } else if columns != 0 {
            return self
                .skill
                .turn((f64::from(columns) - well.shift_wheel.lean()) * STEPS_PER_COLUMN);
        } else if self.wait > 0 {
            self.wait -= 1;
            None
        } else if self.plan.is_some() {
            Some(Button::Primary)
        } else {
            self.make_plan(well)
        };
        button.map_or(Command::default(), |button| Command::default().pressing(button, true))
    }

    /// Returns the button with which the plan begins.
    fn make_plan(&mut self, well: &Well) -> Option<Button> {
        let ticks_per_shift = (STEPS_PER_COLUMN / self.skill.top_speed).ceil() as u32;
        let mut planner = Planner {
            board: &well.board,
            rows_per_shift: (gravity(well.level) * ticks_per_shift).div_ceil(ROW_PARTS),
            doubt: LEAST_DOUBT.max((self.skill.error * DOUBT_PER_ERROR) as u32),
            rng: &mut self.rng,
        };
        let mut plan = planner.best(well.falling.piece);
        let other = Falling::enter(well.hold.unwrap_or(well.queue.previews()[0]), &well.board);
        if well.may_hold && planner.best(other.piece).cost < plan.cost {
            (self.plan, self.wait) = (None, self.skill.reaction / 2);
            return Some(Button::Fourth);
        }
        let pressure = f64::from(well.board.height() + well.garbage.count()) / ROWS_PER_SLIP;
        if self.rng.chance(self.skill.error * pressure) {
            plan.x += self.rng.sign() as i32;
        }
        (self.plan, self.wait) = (Some(plan), SETTLE_TICKS + self.skill.reaction);
        plan.turn.map(|turn| match turn {
            Turn::Clockwise => Button::Second,
            Turn::Anticlockwise => Button::Third,
            Turn::Half => Button::Flip,
        })
    }
}
