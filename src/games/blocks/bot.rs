//! A bot that plays as a person at the deck would: it looks, turns the piece with a pad, wheels it
//! into place and drops it.

use super::piece::Turn;
use super::plan::{Plan, Planner};
use super::rules::Blocks;
use super::search::{Choice, Search};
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
    mind: Mind,
    rng: Rng,
    /// The pieces that had locked when it last looked.
    pieces: Option<u32>,
    stage: Stage,
    /// Ticks before it goes on, once the piece is where it should be.
    wait: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Mind {
    /// Weighs one piece and the held one, and stacks for quads.
    Stacker,
    /// Looks through the queue, and T-spins.
    Master,
}

/// How far it has got with the piece in play.
#[derive(Clone, Debug, Serialize)]
enum Stage {
    Looking,
    Searching(Search),
    Turning(Plan),
    Placing(Plan),
    /// The piece has been spun into its slot.
    Spun,
}

impl crate::engine::bot::Bot<Blocks> for Bot {
    fn new(seat: usize, skill: Skill, rng: Rng) -> Bot {
        Bot { seat, skill, mind: Mind::Stacker, rng, pieces: None, stage: Stage::Looking, wait: 0 }
    }

    fn command(&mut self, game: &Blocks) -> Command {
        self.play(&game.wells[self.seat], game.count_in == 0)
    }
}

impl Bot {
    /// `strength` is an index into [`RIVALS`].
    pub fn rival(seat: usize, strength: usize, rng: Rng) -> Bot {
        let mind = if strength + 1 == RIVALS.len() { Mind::Master } else { Mind::Stacker };
        Bot { mind, ..crate::engine::bot::Bot::new(seat, RIVALS[strength], rng) }
    }

    pub fn play(&mut self, well: &Well, started: bool) -> Command {
        if !started || well.fate.is_some() {
            return Command::default();
        }
        if self.pieces.replace(well.tally.pieces) != Some(well.tally.pieces) {
            (self.stage, self.wait) = (Stage::Looking, self.skill.reaction);
        }
        let (piece, rows_per_shift) = (well.falling.piece, self.rows_per_shift(well));
        let button = match &mut self.stage {
            Stage::Placing(plan) if plan.x != piece.x => {
                let columns = plan.x - piece.x;
                if well.board.fits(piece.moved(columns.signum(), 0)) {
                    let columns = f64::from(columns) - well.shift_wheel.lean();
                    return self.skill.turn(columns * STEPS_PER_COLUMN);
                }
                // The piece has sunk behind something on its way.
                self.weigh(well)
            }
            &mut Stage::Turning(plan) => self.begin(plan),
            Stage::Searching(search) => {
                search.deepen(well, rows_per_shift).and_then(|choice| self.follow(choice))
            }
            _ if self.wait > 0 => {
                self.wait -= 1;
                None
            }
            Stage::Looking if self.mind == Mind::Master => {
                self.stage = Stage::Searching(Search::new(well));
                None
            }
            Stage::Looking => self.weigh(well),
            &mut Stage::Placing(Plan { spin: Some(turn), .. }) => Some(self.spin(well, turn)),
            Stage::Placing(_) | Stage::Spun => Some(Button::Primary),
        };
        button.map_or(Command::default(), |button| Command::default().pressing(button, true))
    }

    fn rows_per_shift(&self, well: &Well) -> u32 {
        let ticks_per_shift = (STEPS_PER_COLUMN / self.skill.top_speed).ceil() as u32;
        (gravity(well.level) * ticks_per_shift).div_ceil(ROW_PARTS)
    }

    /// Chooses by one piece alone. This and the next three return the button to press.
    fn weigh(&mut self, well: &Well) -> Option<Button> {
        let mut planner = Planner {
            board: &well.board,
            rows_per_shift: self.rows_per_shift(well),
            doubt: LEAST_DOUBT.max((self.skill.error * DOUBT_PER_ERROR) as u32),
            rng: &mut self.rng,
        };
        let (mut plan, cost) = planner.best(well.falling.piece);
        let other = well.board.entry(well.hold.unwrap_or(well.queue.previews()[0]));
        if well.may_hold && planner.best(other).1 < cost {
            (self.stage, self.wait) = (Stage::Looking, self.skill.reaction / 2);
            return Some(Button::Fourth);
        }
        let pressure = f64::from(well.board.height() + well.garbage.count()) / ROWS_PER_SLIP;
        if self.rng.chance(self.skill.error * pressure) {
            plan.x += self.rng.sign() as i32;
        }
        self.begin(plan)
    }

    fn follow(&mut self, Choice { holds, plan }: Choice) -> Option<Button> {
        if holds {
            self.stage = Stage::Turning(plan);
            return Some(Button::Fourth);
        }
        self.begin(plan)
    }

    fn begin(&mut self, plan: Plan) -> Option<Button> {
        // The master's search has already given a watcher some of that time.
        let rest = if self.mind == Mind::Master { SETTLE_TICKS / 3 } else { SETTLE_TICKS };
        (self.stage, self.wait) = (Stage::Placing(plan), rest + self.skill.reaction);
        plan.turn.map(button_for)
    }

    fn spin(&mut self, well: &Well, turn: Turn) -> Button {
        if well.board.fits(well.falling.piece.moved(0, -1)) {
            return Button::Down;
        }
        (self.stage, self.wait) = (Stage::Spun, SETTLE_TICKS / 2);
        button_for(turn)
    }
}

fn button_for(turn: Turn) -> Button {
    match turn {
        Turn::Clockwise => Button::Second,
        Turn::Anticlockwise => Button::Third,
        Turn::Half => Button::Flip,
    }
}
