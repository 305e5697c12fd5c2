//! Breaking bricks: blows, fuses and lightning.

use super::event::Event;
use super::remix::perk::Perk;
use super::rules::{Breakout, Rules};
use super::tuning::*;
use super::wall::{Brick, Kind};
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use serde::Serialize;

/// How a brick is hit.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Blow {
    Tap,
    /// A tap that adds nothing to the combo, and sets off no perk that feeds on it.
    Echo,
    /// Breaks a tough brick outright.
    Smash,
    /// An explosion's smash.
    Blast,
}

/// Something that is about to happen where a brick was hit.
#[derive(Clone, Copy, Serialize)]
pub struct Fuse {
    cell: usize,
    burn: Burn,
    ticks_left: u32,
    seat: usize,
}

#[derive(Clone, Copy, Serialize)]
pub enum Burn {
    Explosion,
    /// The plain bricks of this hue on its four sides go.
    Hue(u8),
    /// Lightning jumps to another brick.
    Spark,
    /// A ball splits in two.
    Split,
}

impl Breakout {
    /// Hits whatever is in a cell, for the player in `seat`. Returns true if the cell is now empty.
    pub fn hit_brick(
        &mut self,
        cell: usize,
        blow: Blow,
        seat: usize,
        events: &mut Vec<Event>,
    ) -> bool {
        let Some(mut brick) = self.wall.brick(cell) else { return true };
        let is_heavy = matches!(blow, Blow::Smash | Blow::Blast);
        let damage = match brick.kind {
            Kind::Steel => 0,
            Kind::Eye => u8::from(self.boss.as_mut().is_some_and(|boss| boss.feels_blow())),
            _ if is_heavy => brick.strength - brick.damage,
            _ => 1,
        };
        if damage > 0 {
            self.drought = 0;
        }
        brick.damage += damage;
        let broke = brick.damage == brick.strength;
        *self.wall.brick_mut(cell) = (!broke).then_some(brick);
        if broke {
            self.reward(cell, brick, blow, seat, events);
        } else {
            events.push(Event::Dented { at: self.wall.area(cell).centre(), brick });
        }
        broke
    }

    fn reward(
        &mut self,
        cell: usize,
        brick: Brick,
        blow: Blow,
        seat: usize,
        events: &mut Vec<Event>,
    ) {
        let at = self.wall.area(cell).centre();
        let worth = self.brick_points() * u32::from(brick.strength);
        let combo = &mut self.players[seat].combo;
        let mut points =
            if blow == Blow::Echo { worth * combo.multiplier() } else { combo.hit(worth) };
        if self.has(Perk::TipJar) {
            self.coins.push(Pickup { kind: COIN_RATE * std::mem::take(&mut points), centre: at });
        }
        let player = &mut self.players[seat];
        player.score += points;
        player.bricks += 1;
        player.streak += 1;
        events.push(Event::Broke { at, brick, points, seat });
        if matches!(brick.kind, Kind::Explosive | Kind::Eye) {
            self.light_fuse(cell, Burn::Explosion, seat);
        } else if !(blow == Blow::Blast && self.has(Perk::Subwoofer)) {
            self.drop_capsule(brick, at);
        }
        self.perks_on_break(cell, brick, blow, seat);
    }

    pub fn light_fuse(&mut self, cell: usize, burn: Burn, seat: usize) {
        self.fuses.push(Fuse { cell, burn, ticks_left: FUSE_TICKS, seat });
    }

    pub fn burn_fuses(&mut self, events: &mut Vec<Event>) {
        self.fuses.iter_mut().for_each(|fuse| fuse.ticks_left -= 1);
        let due = Vec::from_iter(self.fuses.extract_if(.., |fuse| fuse.ticks_left == 0));
        for Fuse { cell, burn, seat, .. } in due {
            let area = self.wall.area(cell);
            match burn {
                Burn::Explosion => {
                    // Whatever touches this goes: one brick all round, or two.
                    let bricks_across = if self.has(Perk::Subwoofer) { 3.0 } else { 1.0 };
                    let core = Rect::around(area.centre(), area.size() * bricks_across);
                    events.push(Event::Exploded { at: area.centre(), reach: core.w });
                    for neighbour in self.wall.cells_in(core.grown(1.0)) {
                        self.hit_brick(neighbour, Blow::Blast, seat, events);
                    }
                }
                Burn::Hue(hue) => {
                    for neighbour in self.wall.beside(cell) {
                        let brick = self.wall.brick(neighbour);
                        if brick.is_some_and(|brick| brick.kind == Kind::Plain && brick.hue == hue)
                        {
                            self.hit_brick(neighbour, Blow::Echo, seat, events);
                        }
                    }
                }
                Burn::Spark => self.spark(area.centre(), seat, events),
                Burn::Split => self.split_highest_ball(seat, &[SPLIT_ANGLE]),
            }
        }
    }

    /// Whether a return would call lightning, which spares players the hunt for the last bricks.
    pub fn lightning_ready(&self) -> bool {
        let stragglers = self.wall.breakable().nth(STRAGGLERS).is_none()
            || self.rules == Rules::Remix && self.wall.share_broken() >= 1.0 - STRAGGLING_SHARE;
        self.rules != Rules::Classic
            && (stragglers || self.drought >= DROUGHT_TICKS || self.overtime() > 0)
    }

    /// The brick that lightning would strike.
    pub fn marked_brick(&self) -> Option<usize> {
        self.wall.eyes().next().map(|(cell, _)| cell).or(self.wall.breakable().last())
    }

    pub fn call_lightning(&mut self, from: Vec2, seat: usize, events: &mut Vec<Event>) {
        let Some(cell) = self.marked_brick() else { return };
        events.push(Event::Lightning { from, to: self.wall.area(cell).centre() });
        // A drought lasts until the ball itself finds a brick.
        let drought = self.drought;
        self.hit_brick(cell, Blow::Smash, seat, events);
        self.drought = drought;
    }

    /// Strikes a brick at random with lightning.
    pub fn spark(&mut self, from: Vec2, seat: usize, events: &mut Vec<Event>) {
        let index = self.rng.below(self.wall.breakable().count() as u32) as usize;
        let Some(cell) = self.wall.breakable().nth(index) else { return };
        events.push(Event::Lightning { from, to: self.wall.area(cell).centre() });
        self.hit_brick(cell, Blow::Smash, seat, events);
    }

    /// Takes a brick from what is left of a beaten wall, lowest first.
    pub fn crumble(&mut self, events: &mut Vec<Event>) {
        if let Some((cell, brick)) = self.wall.bricks().last() {
            *self.wall.brick_mut(cell) = None;
            events.push(Event::Crumbled { at: self.wall.area(cell).centre(), brick });
        }
    }
}
