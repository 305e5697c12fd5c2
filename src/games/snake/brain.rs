//! How a bot thinks: it looks around, and then decides where to head, and whether to shoot or boost.

use super::body::Body;
use super::fighter::{Fighter, Id};
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

/// A shot takes time, so the last circles of a tail are not worth aiming at.
const FLEETING_CIRCLES: u32 = 24;
/// How much fear counts against desire, at no distance from a snake.
const CAUTION: f64 = 6.0;
/// How far ahead it reckons where another head will be.
const FORESIGHT_TICKS: f64 = 15.0;
/// A shy bot keeps clear of where a player will be this far on, so as to leave no tail in the way.
const RIGHT_OF_WAY: f64 = 100.0;
/// A longer head is given a wider berth, up to this many times the usual.
const WIDEST_BERTH: f64 = 1.6;
/// Food this near is eaten even in the middle of a gunfight.
const SNACK_RANGE: f64 = 55.0;
/// How much further off food seems for lying square to one side.
const QUARTER_TURN_COST: f64 = 70.0;
/// A body is worth ramming if this much of it will still be there on arrival.
const SPARE_BODY: f64 = 50.0;
/// A hunter heads for this share of its distance ahead of its prey.
const LEAD: f64 = 0.5;
/// It pounces only on what lies within about 45° of its course.
const POUNCE_COSINE: f64 = 0.7;

#[derive(Clone, Serialize)]
pub struct Brain {
    /// The chance of passing a roll.
    pub intelligence: f64,
    pub intent: Intent,
    /// Its own, so that what one bot decides does not depend on which thought first.
    rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Intent {
    LeaveWall,
    Hunt(Id),
    Flee,
    Snipe,
    Feed,
    Wander,
}

/// How a snake treats others, by their length as a share of its own.
#[derive(Clone, Copy)]
pub struct Temper {
    pub hunts_below: f64,
    /// It shoots at these when they happen to be in line...
    pub shoots_from: f64,
    /// ...and turns to shoot at these.
    pub snipes_from: f64,
    /// Multiplies the berth that it gives to a head.
    pub wariness: f64,
    /// From 0, when it shuns small players, to 1.
    pub nerve: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Decision {
    pub heading: f64,
    pub firing: bool,
    pub boosting: bool,
}

/// What a snake has noticed around it.
pub struct Survey<'a> {
    me: &'a Fighter,
    head: Vec2,
    forward: Vec2,
    /// Where each of its two bullets would start, and in which direction.
    guns: [(Vec2, Vec2); 2],
    /// Players whom another bot is hunting.
    spoken_for: &'a [Id],
    temper: Temper,
    shorter_player: Nearest<'a>,
    shorter_bot: Nearest<'a>,
    longer_player: Nearest<'a>,
    giant: Nearest<'a>,
    /// The best morsel's cost in distance, and the way to it.
    morsel: Option<(f64, Vec2)>,
    /// Points away from the snakes that it dodges, the more so the closer they are.
    fear: Vec2,
    rival_in_line: bool,
    /// A longer head is close behind, and coming.
    chased: bool,
}

/// The nearest part yet seen of some kind of snake: the distance, the way to it, and whose it is.
struct Nearest<'a>(Option<(f64, Vec2, &'a Fighter)>);

impl Temper {
    /// At a boldness of 1 it hunts any shorter snake and shoots any longer. Below that it leaves
    /// its near equals alone.
    pub fn new(boldness: f64, nerve: f64) -> Temper {
        Temper {
            hunts_below: boldness,
            shoots_from: 1.0 / boldness.sqrt(),
            snipes_from: 1.0 / (boldness * boldness),
            wariness: 1.0,
            nerve,
        }
    }
}

impl<'a> Nearest<'a> {
    fn offer(&mut self, distance: f64, way: Vec2, snake: &'a Fighter) {
        if self.0.is_none_or(|(best, ..)| distance < best) {
            self.0 = Some((distance, way, snake));
        }
    }

    fn within(&self, range: f64) -> Option<(Vec2, &'a Fighter)> {
        self.0.filter(|(distance, ..)| *distance <= range).map(|(_, way, snake)| (way, snake))
    }
}

impl<'a> Survey<'a> {
    pub fn new(me: &'a Fighter, spoken_for: &'a [Id], temper: Temper) -> Survey<'a> {
        Survey {
            me,
            head: me.body.head(),
            forward: Vec2::from_angle(me.body.heading),
            guns: me.body.guns(),
            spoken_for,
            temper,
            shorter_player: Nearest(None),
            shorter_bot: Nearest(None),
            longer_player: Nearest(None),
            giant: Nearest(None),
            morsel: None,
            fear: Vec2::ZERO,
            rival_in_line: false,
            chased: false,
        }
    }

    /// Notes a part of a snake that lies `at`, about `circle` circles from its head.
    pub fn see_snake(&mut self, other: &'a Fighter, circle: u32, at: Vec2) {
        if other.id == self.me.id {
            return;
        }
        let (way, length) = (at - self.head, other.body.length());
        let distance = way.length();
        let share = f64::from(length) / f64::from(self.me.body.length());
        let is_player = other.id.is_player();
        let nerve = if is_player && length < SPARED_LENGTH { self.temper.nerve } else { 1.0 };
        if nerve < 1.0 {
            let ahead = Vec2::from_angle(other.body.heading) * RIGHT_OF_WAY;
            self.dodge(way + ahead, SHY_RANGE * (1.0 - nerve));
        }
        if other.shield > 0 {
            // Nothing can be done to it yet, and it is best not to be lying on it when that changes.
            return self.dodge(way, DODGE_RANGE);
        }
        let in_range = distance <= HUNT_RANGE * self.temper.hunts_below * nerve;
        if is_player && share < 1.0 && in_range && !self.spoken_for.contains(&other.id) {
            self.shorter_player.offer(distance, way, other);
        } else if !is_player && share < self.temper.hunts_below {
            // All snakes are as fast as each other, so one that is running away cannot be caught.
            let lingers = f64::from(length - circle) * SPEED > distance + SPARE_BODY;
            if lingers || way.dot(Vec2::from_angle(other.body.heading)) < 0.0 {
                self.shorter_bot.offer(distance, way, other);
            }
        } else {
            self.dodge(way, DODGE_RANGE);
            if circle == 0 {
                // A head is dangerous where it is about to be.
                let course = Vec2::from_angle(other.body.heading) * (FORESIGHT_TICKS * SPEED);
                let berth = DODGE_RANGE * (share * self.temper.wariness).min(WIDEST_BERTH);
                self.dodge(other.body.head() + course - self.head, berth);
                self.chased |= share > 1.0
                    && distance < BOLT_RANGE
                    && way.dot(course) < 0.0
                    && way.dot(self.forward) < 0.0;
            }
        }
        if share >= 1.0 && is_player {
            self.longer_player.offer(distance, way, other);
        }
        if share >= self.temper.shoots_from && circle + FLEETING_CIRCLES < length {
            self.rival_in_line |= self.guns.iter().any(|&(muzzle, aim)| {
                let aside = (at - muzzle).dot(vec2(-aim.y, aim.x));
                aside.abs() < AIM_TOLERANCE && (at - muzzle).dot(aim) > 0.0
            });
            if share >= self.temper.snipes_from {
                self.giant.offer(distance, way, other);
            }
        }
    }

    fn dodge(&mut self, way: Vec2, range: f64) {
        let closeness = 1.0 - way.length() / range;
        if closeness > 0.0 {
            self.fear += way.unit() * (-CAUTION * closeness * closeness);
        }
    }

    pub fn see_food(&mut self, at: Vec2) {
        // What is behind costs a turn, and what is close beside cannot be turned into at all.
        let way = at - self.head;
        let detour = (1.0 - way.unit().dot(self.forward)) * QUARTER_TURN_COST;
        let cost = way.length() + detour;
        if self.morsel.is_none_or(|(best, _)| cost < best) {
            self.morsel = Some((cost, way));
        }
    }

    /// Whether a burst of speed would catch the prey, and leave it the shorter still.
    fn can_pounce(&self, prey: Id) -> bool {
        let near = [&self.shorter_player, &self.shorter_bot].map(|kind| kind.within(POUNCE_RANGE));
        near.into_iter().flatten().any(|(way, snake)| {
            snake.id == prey
                && way.unit().dot(self.forward) > POUNCE_COSINE
                && self.me.body.length() >= snake.body.length() + POUNCE_SPARE
        })
    }

    /// The way to cut a snake off, given the way to its nearest part.
    fn intercept(&self, (way, prey): (Vec2, &Fighter)) -> (Intent, Vec2) {
        let to_head = prey.body.head() - self.head;
        let ahead = to_head + Vec2::from_angle(prey.body.heading) * (LEAD * to_head.length());
        // A long body that lies across the path is better rammed than outrun.
        let across = way.length() < 0.5 * to_head.length();
        (Intent::Hunt(prey.id), if across { way } else { ahead })
    }
}

impl Brain {
    pub fn new(intelligence: f64, rng: Rng) -> Brain {
        Brain { intelligence, intent: Intent::Wander, rng }
    }

    /// What to do in an arena of this radius.
    pub fn decide(&mut self, survey: &Survey, radius: f64) -> Decision {
        let (intent, way) = self.choose(survey, radius);
        self.intent = intent;
        // Shying from the wall makes a fleeing bot curve along it, rather than be cornered.
        let cramped = (1.0 - (radius - survey.head.length() - WALL_MARGIN) / DODGE_RANGE).max(0.0);
        let fear = survey.fear - survey.head.unit() * (cramped * survey.fear.length());
        let way = if intent == Intent::LeaveWall { way } else { way.unit() + fear };
        let firing = survey.rival_in_line && (intent == Intent::Snipe || self.roll());
        let hurried = match intent {
            Intent::LeaveWall => false,
            Intent::Hunt(prey) => survey.can_pounce(prey),
            _ => survey.chased,
        };
        Decision { heading: way.angle(), firing, boosting: hurried && self.roll() }
    }

    fn choose(&mut self, survey: &Survey, radius: f64) -> (Intent, Vec2) {
        if near_wall(&survey.me.body, radius) {
            (Intent::LeaveWall, -survey.head)
        } else if let Some(prey) = survey.shorter_player.within(HUNT_RANGE)
            && self.roll()
        {
            survey.intercept(prey)
        } else if let Some((way, _)) = survey.longer_player.within(FLEE_RANGE)
            && self.roll()
        {
            (Intent::Flee, -way)
        } else if let Some(prey) = survey.shorter_bot.within(BRAWL_RANGE)
            && self.roll()
        {
            survey.intercept(prey)
        } else if let Some((way, _)) = survey.giant.within(SIGHT)
            && survey.morsel.is_none_or(|(cost, _)| cost > SNACK_RANGE)
            && (self.intent == Intent::Snipe || self.roll())
        {
            (Intent::Snipe, way)
        } else if let Some((_, way)) = survey.morsel
            && self.roll()
        {
            (Intent::Feed, way)
        } else {
            (Intent::Wander, Vec2::from_angle(survey.me.body.heading + self.rng.spread(WANDER)))
        }
    }

    fn roll(&mut self) -> bool {
        self.rng.chance(self.intelligence)
    }

    /// The player whom it is hunting.
    pub fn quarry(&self) -> Option<Id> {
        match self.intent {
            Intent::Hunt(id) if id.is_player() => Some(id),
            _ => None,
        }
    }
}

pub fn near_wall(body: &Body, radius: f64) -> bool {
    body.head().length() >= radius - WALL_MARGIN
}
