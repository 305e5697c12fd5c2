//! A bot that meets the next ball to land, and picks the stroke that promises most.

use super::flight::Landing;
use super::hazard::Hazard;
use super::rules::{Racket, Variant};
use super::stroke::Stroke;
use super::tuning::*;
use crate::engine::bot::Reflex;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use serde::Serialize;

/// The contact points that it considers, safest first.
const OFFSETS: [f64; 6] = [0.15, -0.15, 0.4, -0.4, 0.65, -0.65];
/// It follows an arc in steps of this many seconds, looking for targets.
const LOOK_STEP: f64 = 0.04;
/// In versus it plays away from an opponent who is this far off centre, and otherwise guesses.
const GUESSWORK: f64 = 60.0;
/// How often it thinks of smashing.
const SMASH_CHANCE: f64 = 0.45;
/// Seconds by which it mistimes a swing, for each field's width by which it misjudges a place.
const TIMING_ERROR: f64 = 3.0;
/// How many times as far it misjudges a landing that ink hides.
const INK_ERROR: f64 = 1.5;
/// It keeps out of a laser's way until a ball is this many real seconds from landing.
const DASH_SECONDS: f64 = 0.4;

#[derive(Clone, Serialize)]
pub struct Bot {
    seat: usize,
    skill: Skill,
    /// Watches which ball is next, and that ball's count of courses.
    reflex: Reflex<Option<(usize, u32)>>,
    rng: Rng,
    /// The stroke that it means to play.
    offset: f64,
    smash: bool,
    /// Where it wants the racket's centre, once it has seen anything.
    goal: Option<f64>,
}

impl crate::engine::bot::Bot<Racket> for Bot {
    fn new(seat: usize, skill: Skill, rng: Rng) -> Bot {
        Bot { seat, skill, reflex: Reflex::new(skill), rng, offset: 0.0, smash: false, goal: None }
    }

    fn command(&mut self, game: &Racket) -> Command {
        let racket = &game.players[self.seat].racket;
        let next = self.next_landing(game);
        let cue = next.map(|(index, _)| (index, game.balls[index].courses));
        let news = self.reflex.notices(cue, &mut self.rng);
        let mut swing = false;
        let seconds =
            next.map_or(f64::INFINITY, |(_, landing)| landing.seconds / game.metronome.rate());
        if let Some((index, landing)) = next {
            if news && game.variant != Variant::Classic {
                self.choose_stroke(game, index, landing);
            }
            if self.reflex.ready() {
                let blur = if game.is_inked(landing.at.x) { INK_ERROR } else { 1.0 };
                let seen = landing.at.x + blur * self.reflex.error * game.court().size.x;
                self.goal = Some(seen - self.offset * racket.width / 2.0);
                let lead = f64::from(SWING_TICKS) * TICK / 2.0 + self.reflex.error * TIMING_ERROR;
                swing = self.smash && seconds <= lead;
            }
        } else if self.reflex.ready() {
            self.goal = Some(game.court().home(self.seat, game.players.len()));
        }
        let goal = self.goal.map(|goal| {
            if seconds > DASH_SECONDS { clear_of_lasers(game, racket, goal) } else { goal }
        });
        let steps = goal.map_or(0.0, |goal| racket.steps_to(goal));
        self.skill.turn(steps).pressing(Button::Primary, swing)
    }
}

impl Bot {
    /// The first ball to come down, of those that are not a partner's or an opponent's.
    fn next_landing(&self, game: &Racket) -> Option<(usize, Landing)> {
        let flying = game.balls.iter().enumerate().filter(|(_, ball)| ball.in_play());
        flying
            .map(|(index, ball)| (index, ball.flight.landing(game.court())))
            .filter(|(_, landing)| game.nearest_seat(landing.at.x) == self.seat)
            .min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
    }

    fn choose_stroke(&mut self, game: &Racket, index: usize, landing: Landing) {
        self.smash = self.rng.chance(SMASH_CHANCE);
        if game.variant == Variant::Versus {
            let opponent = 1 - self.seat;
            let astray = game.players[opponent].racket.x - game.court().home(opponent, SEATS);
            let open_side = self.rng.spread(GUESSWORK) - astray;
            // Never the two safest, which go to the middle.
            self.offset = self.rng.pick(&OFFSETS[2..]).copysign(open_side);
            return;
        }
        // A bot that knows its hand to be unsteady keeps away from the tips.
        let steady = 1.0 - self.skill.error * ARCADE.size.x / ARCADE.racket.x;
        let mut best = None;
        for offset in OFFSETS.map(|offset| offset * steady) {
            let stroke = Stroke { from: landing.at, offset, spin: 0.0, smash: self.smash };
            let promise = Some(promise(game, index, stroke, landing.seconds));
            if promise > best {
                (best, self.offset) = (promise, offset);
            }
        }
    }
}

/// The nearest place to `goal` that the racket can get to without meeting a beam.
fn clear_of_lasers(game: &Racket, racket: &Slider, goal: f64) -> f64 {
    let Some(lasers) = game.threat_of(Hazard::Lasers).filter(|lasers| lasers.age > -1.0) else {
        return goal;
    };
    let clearance = racket.width / 2.0 + LASER_WIDTH;
    lasers.places().iter().fold(goal, |goal, beam| {
        if racket.x < beam.x { goal.min(beam.x - clearance) } else { goal.max(beam.x + clearance) }
    })
}

/// Roughly what a stroke that is played in `delay` seconds would hit.
fn promise(game: &Racket, index: usize, stroke: Stroke, delay: f64) -> u32 {
    let (flight, _) = game.plan_return(index, stroke, game.balls[index].due);
    let (sky, steps) = (&game.sky, (flight.landing(&ARCADE).seconds / LOOK_STEP) as u32);
    let mut points = 0;
    for seconds in (0..steps).map(|step| f64::from(step) * LOOK_STEP) {
        let at = flight.place_in(seconds, &ARCADE);
        let near = |centre: Vec2, radius: f64| at.distance(centre) < radius + ARCADE.ball_radius;
        for lane in &sky.lanes {
            let place = |slot| lane.place(slot, game.metronome.beat(), delay + seconds);
            let hit = lane.slots().any(|slot| near(place(slot), TARGET_RADIUS));
            points += u32::from(hit) * lane.kind.points();
        }
        if sky.charged() && near(sky.mirror_ball, MIRROR_BALL_RADIUS) {
            points += MIRROR_BALL_POINTS;
        }
    }
    points
}
