//! A snake in the arena: a body, a gun, and a player or a brain to work them.

use super::body::Body;
use super::brain::{Brain, near_wall};
use super::tuning::*;
use crate::engine::geometry::sweep::Sweep;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Id {
    /// The number is chosen by whoever hosts the arena.
    Player(u32),
    /// The number is unique within a round, and gives the bot its name.
    Bot(u32),
}

#[derive(Clone, Serialize)]
pub struct Fighter {
    pub id: Id,
    pub body: Body,
    /// It shoots whenever it has reloaded.
    pub firing: bool,
    /// It boosts for as long as it has length to pay with.
    pub boosting: bool,
    /// Ticks of boost that are not yet paid for.
    pub debt: u32,
    /// Ticks until it can shoot.
    pub reload: u32,
    /// Ticks for which it is still out of all contacts.
    pub shield: u32,
    /// A player has none.
    pub brain: Option<Brain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bullet {
    pub owner: Id,
    /// No other bullet of its owner's has the same.
    pub serial: u32,
    pub at: Vec2,
    pub velocity: Vec2,
}

impl Id {
    pub fn is_player(self) -> bool {
        matches!(self, Id::Player(_))
    }

    /// Whether it is played from this cabinet.
    pub fn is_seated(self) -> bool {
        matches!(self, Id::Player(seat) if (seat as usize) < SEATS)
    }

    /// A number that no other snake in the round has.
    pub fn code(self) -> u32 {
        match self {
            Id::Player(number) => number,
            Id::Bot(number) => !number,
        }
    }
}

impl Fighter {
    pub fn new(id: Id, body: Body, rng: &mut Rng) -> Fighter {
        let brain = (!id.is_player())
            .then(|| Brain::new(rng.between(INTELLIGENCE.0, INTELLIGENCE.1), Rng::new(rng.bits())));
        Fighter {
            id,
            body,
            firing: false,
            boosting: false,
            debt: 0,
            reload: 0,
            shield: SHIELD_TICKS,
            brain,
        }
    }

    pub fn obey(&mut self, command: &Command) {
        self.body.wanted = self.body.aimed_by(command);
        self.firing = command.active(Button::Primary);
        self.boosting = command.active(Button::Second);
    }

    /// A bot steers away from the wall. The wall itself turns back a bot or a shielded player.
    pub fn mind_wall(&mut self, radius: f64) {
        let (is_bot, body) = (self.brain.is_some(), &mut self.body);
        if near_wall(body, radius) {
            let turned_back = (is_bot || self.shield > 0) && body.meets_wall(radius);
            if is_bot || turned_back {
                body.wanted = (-body.head()).angle();
            }
            if turned_back {
                body.heading = body.wanted;
            }
        }
    }

    /// A tick's motion alone, which is all that a client replays.
    pub fn travel(&mut self) {
        if self.boosting && self.body.length() > MIN_LENGTH {
            self.body.dash();
        } else {
            self.body.slither();
        }
    }

    /// Moves for a tick, and returns true if it shot.
    pub fn advance(&mut self, bullets: &mut Vec<Bullet>, tick: u32) -> bool {
        self.shield = self.shield.saturating_sub(1);
        self.reload = self.reload.saturating_sub(1);
        self.travel();
        self.debt += u32::from(self.body.is_dashing());
        if self.debt == BOOST_TICKS_PER_CIRCLE {
            self.debt = 0;
            self.body.resize(self.body.length() - 1);
        }
        let shoots = self.firing && self.reload == 0;
        if shoots {
            self.shoot(bullets, tick);
        }
        shoots
    }

    fn shoot(&mut self, bullets: &mut Vec<Bullet>, tick: u32) {
        let (body, mut serial) = (&mut self.body, tick);
        for (at, direction) in body.guns() {
            bullets.push(Bullet { owner: self.id, serial, at, velocity: direction * BULLET_SPEED });
            serial = !serial;
        }
        self.reload = if body.length() > MIN_LENGTH { RELOAD_TICKS } else { FREE_RELOAD_TICKS };
        body.resize(body.length() - SHOT_COST);
    }
}

impl Bullet {
    /// How far into the coming tick it meets a circle, if it does. One that it is in, it has met.
    pub fn meets(&self, centre: Vec2, radius: f64) -> Option<f64> {
        let reach = BULLET_RADIUS + radius;
        if (self.at - centre).length_squared() <= reach * reach {
            return Some(0.0);
        }
        let flight = Sweep { from: self.at, motion: self.velocity, radius: BULLET_RADIUS };
        flight.circle(centre, radius).map(|contact| contact.time)
    }

    /// The middle of its flight in the coming tick.
    pub fn midway(&self) -> Vec2 {
        self.at + self.velocity * 0.5
    }
}
