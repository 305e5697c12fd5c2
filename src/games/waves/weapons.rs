//! Guns, bombs and the capsules that bring them.

use super::rules::{Event, Waves};
use super::tuning::*;
use crate::engine::geometry::sweep::{Contact, Earliest, Sweep};
use crate::engine::pickup::{self, Badge};
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Gun {
    Plain,
    Wide,
    Twin,
    /// Hits hard, and flies on through whatever it destroys.
    Lance,
}

pub struct Firing {
    pub reload_ticks: u32,
    damage: u32,
    /// For each bullet of a salvo: how far from the nose it starts, and its sideways speed.
    barrels: &'static [(f64, f64)],
}

impl Gun {
    pub const fn firing(self) -> Firing {
        let (reload_ticks, damage, barrels): (_, _, &[_]) = match self {
            Gun::Plain => (11, 1, &[(0.0, 0.0)]),
            Gun::Wide => (14, 1, &[(-12.0, -2.6), (0.0, 0.0), (12.0, 2.6)]),
            Gun::Twin => (9, 1, &[(-17.0, 0.0), (17.0, 0.0)]),
            Gun::Lance => (14, 4, &[(0.0, 0.0)]),
        };
        Firing { reload_ticks, damage, barrels }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Power {
    Gun(Gun),
    Shield,
    Bomb,
    Life,
}

/// A capsule is drawn from these, so a repeat is a weight. Only a boss leaves a life.
pub const DROPS: [Power; 8] = {
    let [wide, twin, lance] =
        [Power::Gun(Gun::Wide), Power::Gun(Gun::Twin), Power::Gun(Gun::Lance)];
    [wide, wide, twin, twin, lance, lance, Power::Shield, Power::Bomb]
};

impl Power {
    pub const fn badge(self) -> Badge {
        let (letter, color, name) = match self {
            Power::Gun(Gun::Wide) => ('W', 0x3DF5B0, text("WIDE", "ワイド")),
            Power::Gun(Gun::Lance) => ('L', 0xC9A6FF, text("LANCE", "貫通")),
            Power::Gun(_) => ('T', 0x6FB4FF, text("TWIN", "ツイン")),
            Power::Shield => ('S', 0xE8ECFF, text("SHIELD", "シールド")),
            Power::Bomb => ('B', 0xFFE066, text("BOMB", "ボム+1")),
            Power::Life => ('+', 0xFF9AD5, text("EXTRA LIFE", "ライフ+1")),
        };
        Badge { letter, color: Color::hex(color), name }
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Bullet {
    pub at: Vec2,
    pub velocity: Vec2,
    pub gun: Gun,
    pub seat: usize,
    /// It has been counted as a hit.
    pub scored: bool,
}

/// A bomb going off. It wipes out shots, and hits every enemy inside it once a tick.
#[derive(Clone, Copy, Serialize)]
pub struct Blast {
    pub centre: Vec2,
    pub age: u32,
}

impl Blast {
    fn covers(&self, point: Vec2) -> bool {
        point.distance(self.centre) <= BLAST_SPEED * f64::from(self.age)
    }
}

impl Waves {
    pub fn use_weapons(&mut self, seat: usize, command: &Command, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat];
        ship.shot_waiting |= command.pressed(Button::Primary);
        if ship.reload == 0 && (ship.shot_waiting || command.active(Button::Primary)) {
            let firing = ship.gun.firing();
            (ship.reload, ship.shot_waiting) = (firing.reload_ticks, false);
            for &(offset, drift) in firing.barrels {
                let at = vec2(ship.slider.x + offset, MUZZLE_Y);
                let velocity = vec2(drift, -BULLET_SPEED);
                self.bullets.push(Bullet { at, velocity, gun: ship.gun, seat, scored: false });
                ship.fired += 1;
            }
            events.push(Event::Fired { seat });
        }
        if command.pressed(Button::Second) && ship.bombs > 0 && ship.blast.is_none() {
            ship.bombs -= 1;
            ship.blast = Some(Blast { centre: ship.centre(), age: 0 });
            ship.safe = ship.safe.max(BLAST_TICKS);
            events.push(Event::Bombed { seat });
        }
    }

    pub fn move_bullets(&mut self, events: &mut Vec<Event>) {
        for mut bullet in std::mem::take(&mut self.bullets) {
            let spent = self.strike(&mut bullet, events);
            bullet.at += bullet.velocity;
            if !spent && bullet.at.y > BULLET_CEILING {
                self.bullets.push(bullet);
            }
        }
    }

    /// Hits what a bullet meets in this tick, nearest first. Returns true if that stops it.
    fn strike(&mut self, bullet: &mut Bullet, events: &mut Vec<Event>) -> bool {
        while let Some((contact, index)) = self.first_in_the_way(bullet) {
            self.ships[bullet.seat].hits += u32::from(!bullet.scored);
            bullet.scored = true;
            let spot = bullet.at + bullet.velocity * contact.time;
            let damage = bullet.gun.firing().damage;
            if !self.hit_enemy(index, damage, spot, bullet.seat, events) || bullet.gun != Gun::Lance
            {
                return true;
            }
        }
        false
    }

    /// The bullet is swept as each enemy sees it, so their own moves cannot let it through.
    fn first_in_the_way(&self, bullet: &Bullet) -> Option<(Contact, usize)> {
        let mut first = Earliest(None);
        for (index, enemy) in self.enemies.iter().enumerate() {
            let area = Rect::around(enemy.was, enemy.size);
            let motion = bullet.velocity - (enemy.at - enemy.was);
            let contact = if area.contains(bullet.at) {
                Some(Contact { time: 0.0, normal: Vec2::UP })
            } else {
                Sweep { from: bullet.at, motion, radius: BULLET_RADIUS }.rect(area)
            };
            first.offer(contact, index);
        }
        first.0
    }

    pub fn spread_blasts(&mut self, events: &mut Vec<Event>) {
        for seat in 0..self.ships.len() {
            let Some(mut blast) = self.ships[seat].blast else { continue };
            blast.age += 1;
            self.ships[seat].blast = (blast.age < BLAST_TICKS).then_some(blast);
            self.shots.retain(|shot| !blast.covers(shot.at));
            // Backwards, since a hit may remove that enemy.
            for index in (0..self.enemies.len()).rev() {
                let spot = self.enemies[index].area().nearest(blast.centre);
                if spot.y > 0.0 && blast.covers(spot) {
                    self.hit_enemy(index, 1, spot, seat, events);
                }
            }
        }
    }

    pub fn catch_capsules(&mut self, events: &mut Vec<Event>) {
        let mut scoops = [None; SEATS];
        for (scoop, ship) in scoops.iter_mut().zip(&self.ships) {
            *scoop = ship.flying().then(|| Rect::around(ship.centre(), SCOOP));
        }
        for (seat, capsule) in pickup::fall(&mut self.capsules, &scoops, FIELD.y) {
            let ship = &mut self.ships[seat];
            ship.score = ship.score.saturating_add(CAPSULE_POINTS);
            match capsule.kind {
                Power::Gun(gun) => (ship.gun, ship.gun_ticks) = (gun, WEAPON_TICKS),
                Power::Shield => ship.safe = SHIELD_TICKS,
                Power::Bomb => ship.bombs = (ship.bombs + 1).min(MAX_BOMBS),
                Power::Life => ship.lives = (ship.lives + 1).min(MAX_LIVES),
            }
            events.push(Event::Caught { at: capsule.centre, power: capsule.kind });
        }
    }
}
