//! Capsules: which fall, what each does and for how long.

use super::ball::{Ball, steepened};
use super::rules::{Blow, Breakout, Event};
use super::tuning::*;
use crate::engine::geometry::sweep::Sweep;
use crate::engine::pickup::{self, Badge, Pickup};
use crate::engine::prelude::*;
use serde::Serialize;

/// Between the balls that one ball splits into.
const SPLIT_ANGLE: f64 = 24_f64.to_radians();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Power {
    Wide,
    Slow,
    Catch,
    Laser,
    Pierce,
    Triple,
    Life,
}
use Power::*;

pub const TIMED: [Power; 5] = [Wide, Slow, Catch, Laser, Pierce];
/// Any capsule but a life is drawn from these, so a repeat is a weight.
const DROPS: [Power; 17] = [
    Wide, Wide, Wide, Wide, Triple, Triple, Triple, Triple, Laser, Laser, Laser, Slow, Slow, Catch,
    Catch, Pierce, Pierce,
];

impl Power {
    pub const fn duration(self) -> u32 {
        ticks(match self {
            Wide => 20.0,
            Catch => 14.0,
            Slow => 10.0,
            Laser => 8.0,
            Pierce => 6.0,
            Triple | Life => 0.0,
        })
    }

    pub const fn badge(self) -> Badge {
        let (letter, color, name) = match self {
            Wide => ('W', 0x4D9FFF, text("WIDE", "ワイド")),
            Slow => ('S', 0x3DF5B0, text("SLOW", "スロー")),
            Catch => ('C', 0xC08BFF, text("CATCH", "キャッチ")),
            Laser => ('L', 0xFF5468, text("LASER", "レーザー")),
            Pierce => ('P', 0xFF8A2A, text("PIERCE", "貫通")),
            Triple => ('3', 0xFFE066, text("3 BALLS", "3ボール")),
            Life => ('+', 0xFF9AD5, text("EXTRA LIFE", "ライフ+1")),
        };
        Badge { letter, color: Color::hex(color), name }
    }
}

/// The ticks that are left of each of the [`TIMED`] powers.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Timers([u32; TIMED.len()]);

impl Timers {
    pub fn left(&self, power: Power) -> u32 {
        self.0[power as usize]
    }

    pub fn has(&self, power: Power) -> bool {
        self.left(power) > 0
    }
}

/// A laser shot.
#[derive(Clone, Copy, Serialize)]
pub struct Bolt {
    pub at: Vec2,
    seat: usize,
}

impl Breakout {
    pub fn maybe_drop_capsule(&mut self, at: Vec2) {
        if self.capsules.len() < MAX_FALLING_CAPSULES && self.rng.chance(CAPSULE_CHANCE) {
            let kind = if self.rng.chance(LIFE_CHANCE) { Life } else { self.rng.pick(&DROPS) };
            self.capsules.push(Pickup { kind, centre: at });
        }
    }

    pub fn use_powers(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        let mut paddles = [None; SEATS];
        for (seat, player) in self.players.iter().enumerate() {
            paddles[seat] = Some(self.paddle_area(seat, player.paddle.x));
        }
        for (seat, player) in self.players.iter_mut().enumerate() {
            player.powers.0.iter_mut().for_each(|left| *left = left.saturating_sub(1));
            player.reload = player.reload.saturating_sub(1);
            if player.powers.has(Laser)
                && player.reload == 0
                && commands[seat].active(Button::Primary)
            {
                player.reload = RELOAD_TICKS;
                let muzzles = muzzles(player.paddle.x, player.paddle.width);
                self.bolts.extend(muzzles.map(|at| Bolt { at, seat }));
                events.push(Event::Fired);
            }
        }
        for (seat, capsule) in pickup::fall(&mut self.capsules, &paddles, FIELD.y) {
            self.grant(capsule.kind, seat);
            events.push(Event::Caught { at: capsule.centre, power: capsule.kind });
        }
        self.move_bolts(events);
    }

    pub fn grant(&mut self, power: Power, seat: usize) {
        self.players[seat].score += CAPSULE_POINTS;
        match power {
            Life => self.lives = (self.lives + 1).min(MAX_LIVES),
            Triple => self.split_highest_ball(seat),
            timed => self.players[seat].powers.0[timed as usize] = timed.duration(),
        }
    }

    fn split_highest_ball(&mut self, seat: usize) {
        let Some(&parent) = self.balls.iter().min_by(|a, b| a.at.y.total_cmp(&b.at.y)) else {
            return;
        };
        for turn in [-SPLIT_ANGLE, SPLIT_ANGLE].into_iter().take(MAX_BALLS - self.balls.len()) {
            let direction = steepened(parent.direction.rotated(Vec2::from_angle(turn)));
            self.balls.push(Ball { direction, seat, hold: None, ..parent });
        }
    }

    fn move_bolts(&mut self, events: &mut Vec<Event>) {
        for bolt in std::mem::take(&mut self.bolts) {
            let sweep = Sweep {
                from: bolt.at,
                motion: Vec2::UP * (BOLT_SPEED * TICK),
                radius: BOLT_RADIUS,
            };
            if let Some((_, cell)) = self.wall.first_contact(sweep, false) {
                self.hit_brick(cell, Blow::Tap, bolt.seat, events);
            } else if bolt.at.y > 0.0 {
                self.bolts.push(Bolt { at: sweep.at(1.0), ..bolt });
            }
        }
    }
}

/// Where a paddle's two lasers sit.
pub fn muzzles(paddle_x: f64, paddle_width: f64) -> [Vec2; 2] {
    [-1.0, 1.0].map(|side| vec2(paddle_x + side * (paddle_width / 2.0 - 12.0), PADDLE_TOP))
}
