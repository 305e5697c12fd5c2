//! Guns, bombs and the capsules that bring them.

use super::arena::Arena;
use super::enemy::Act;
use super::rules::{Event, Waves};
use super::tour::upgrade::Upgrade;
use super::tuning::*;
use crate::engine::geometry::sweep::{Contact, Earliest, Sweep};
use crate::engine::pickup::{self, Badge};
use crate::engine::prelude::*;
use crate::engine::tempo::{BEATS_PER_BAR, is_on_beat};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Gun {
    Plain,
    Wide,
    Twin,
    /// Hits hard, and flies on through whatever it destroys.
    Lance,
    /// Thrown off by a kill, and never by its own.
    Shrapnel,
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
            Gun::Shrapnel => (0, 1, &[(-12.0, -13.0), (12.0, 13.0)]),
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
    fn covers(&self, point: Vec2, arena: Arena) -> bool {
        arena.place(point).distance(arena.place(self.centre)) <= BLAST_SPEED * f64::from(self.age)
    }
}

fn salvo(gun: Gun, muzzle: Vec2, seat: usize, arena: Arena) -> impl Iterator<Item = Bullet> {
    let climb = arena.bullet_speed() * if gun == Gun::Shrapnel { SHRAPNEL_CLIMB } else { 1.0 };
    gun.firing().barrels.iter().map(move |&(offset, drift)| {
        let (at, velocity) = (muzzle + vec2(offset, 0.0), vec2(drift, -climb));
        Bullet { at, velocity, gun, seat, scored: false }
    })
}

impl Waves {
    pub fn use_weapons(&mut self, seat: usize, command: &Command, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat];
        ship.shot_waiting |= command.pressed(Button::Primary);
        if ship.reload == 0 && (ship.shot_waiting || command.active(Button::Primary)) {
            self.fire(seat);
            events.push(Event::Fired { seat });
        }
        let is_drop =
            self.has(Upgrade::TheDrop) && is_on_beat(BPM, self.tick, DROP_BARS * BEATS_PER_BAR);
        let ship = &mut self.ships[seat];
        let is_asked = command.pressed(Button::Second) && ship.bombs > 0 && ship.blast.is_none();
        if is_drop || is_asked {
            ship.bombs -= u32::from(!is_drop);
            ship.blast = Some(Blast { centre: ship.centre(), age: 0 });
            ship.safe = ship.safe.max(BLAST_TICKS);
            events.push(Event::Bombed { seat });
        }
    }

    pub fn reload_ticks(&self, gun: Gun) -> u32 {
        (f64::from(gun.firing().reload_ticks) * self.reload_factor()).round() as u32
    }

    /// Only the ship's own bullets count towards its accuracy.
    fn fire(&mut self, seat: usize) {
        let (x, gun) = (self.ships[seat].slider.x, self.ships[seat].gun);
        let reload = self.reload_ticks(gun);
        let ship = &mut self.ships[seat];
        (ship.reload, ship.shot_waiting) = (reload, false);
        ship.salvos += 1;
        ship.fired += gun.firing().barrels.len() as u32;
        let mut escorts = if ship.salvos.is_multiple_of(2) { self.wingmen(x) } else { Vec::new() };
        escorts.extend(self.ghost(x));
        self.bullets.extend(salvo(gun, vec2(x, MUZZLE_Y), seat, self.arena));
        for x in escorts {
            let bullets = salvo(Gun::Plain, vec2(x, MUZZLE_Y), seat, self.arena);
            self.bullets.extend(bullets.map(|bullet| Bullet { scored: true, ..bullet }));
        }
    }

    pub fn move_bullets(&mut self, events: &mut Vec<Event>) {
        for mut bullet in std::mem::take(&mut self.bullets) {
            if self.has(Upgrade::AutoTune) {
                self.seek(&mut bullet);
            }
            if self.has(Upgrade::NoiseGate) {
                self.stop_shots(&bullet, events);
            }
            let spent = self.strike(&mut bullet, events);
            bullet.at += bullet.velocity;
            if !spent && bullet.at.y > self.arena.ceiling() {
                self.bullets.push(bullet);
            }
        }
    }

    /// Bends a bullet towards the nearest enemy ahead of it.
    fn seek(&self, bullet: &mut Bullet) {
        let places = self.enemies.iter().filter(|enemy| enemy.at.y > self.arena.ceiling());
        let ways = places.map(|enemy| self.arena.beside(enemy.at, bullet.at.x) - bullet.at);
        let ahead = ways.filter(|way| way.y < 0.0 && way.x.abs() < SEEK_REACH);
        if let Some(way) = ahead.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) {
            let wanted = way.x / way.y * bullet.velocity.y;
            bullet.velocity.x += (wanted - bullet.velocity.x).clamp(-SEEK_TURN, SEEK_TURN);
        }
    }

    fn stop_shots(&mut self, bullet: &Bullet, events: &mut Vec<Event>) {
        let is_near =
            |at: Vec2| self.arena.beside(at, bullet.at.x).distance(bullet.at) < GATE_REACH;
        for shot in Vec::from_iter(self.shots.extract_if(.., |shot| is_near(shot.at))) {
            self.award(bullet.seat, GATE_POINTS);
            events.push(Event::Parried { at: shot.at });
        }
    }

    /// Hits what a bullet meets in this tick, nearest first. Returns true if that stops it.
    fn strike(&mut self, bullet: &mut Bullet, events: &mut Vec<Event>) -> bool {
        let is_deep = self.has(Upgrade::DeepCut);
        while let Some((contact, index)) = self.first_in_the_way(bullet) {
            let (enemy, spot) = (self.enemies[index], bullet.at + bullet.velocity * contact.time);
            if matches!(enemy.act, Act::Fight(fight) if fight.parries(spot.x)) {
                events.push(Event::Parried { at: spot });
                return true;
            }
            self.ships[bullet.seat].hits += u32::from(!bullet.scored);
            bullet.scored = true;
            let damage = bullet.gun.firing().damage * if is_deep { 2 } else { 1 };
            if !self.hit_enemy(index, damage, spot, bullet.seat, events) {
                return true;
            }
            if self.has(Upgrade::Feedback) && bullet.gun != Gun::Shrapnel {
                let shrapnel = salvo(Gun::Shrapnel, enemy.at, bullet.seat, self.arena);
                self.bullets.extend(shrapnel.map(|piece| Bullet { scored: true, ..piece }));
            }
            if bullet.gun != Gun::Lance && !is_deep {
                return true;
            }
        }
        false
    }

    /// The bullet is swept as each enemy sees it, so their own moves cannot let it through.
    fn first_in_the_way(&self, bullet: &Bullet) -> Option<(Contact, usize)> {
        let mut first = Earliest(None);
        for (index, enemy) in self.enemies.iter().enumerate() {
            let area = Rect::around(self.arena.beside(enemy.was, bullet.at.x), enemy.size);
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
            self.shots.retain(|shot| !blast.covers(shot.at, self.arena));
            // Backwards, since a hit may remove that enemy.
            for index in (0..self.enemies.len()).rev() {
                let enemy = &self.enemies[index];
                let spot = enemy.area().nearest(self.arena.beside(blast.centre, enemy.at.x));
                if spot.y > self.arena.top() && blast.covers(spot, self.arena) {
                    self.hit_enemy(index, 1, spot, seat, events);
                }
            }
        }
    }

    /// Keeps each capsule on the same lap as its nearest ship, which may also draw it in.
    fn guide_capsules(&mut self) {
        let pull = if self.has(Upgrade::CrateDigger) { CAPSULE_PULL } else { 0.0 };
        for capsule in &mut self.capsules {
            let ships = self.ships.iter().filter(|ship| ship.flying()).map(|ship| ship.slider.x);
            let distance = |x: &f64| self.arena.way(*x, capsule.centre.x).abs();
            if let Some(x) = ships.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                capsule.centre = self.arena.beside(capsule.centre, x);
                capsule.centre.x += (x - capsule.centre.x).clamp(-pull, pull);
            }
        }
    }

    pub fn catch_capsules(&mut self, events: &mut Vec<Event>) {
        self.guide_capsules();
        let mut scoops = [None; SEATS];
        for (scoop, ship) in scoops.iter_mut().zip(&self.ships) {
            *scoop = ship.flying().then(|| Rect::around(ship.centre(), SCOOP));
        }
        for (seat, capsule) in pickup::fall(&mut self.capsules, &scoops, FIELD.y) {
            self.award(seat, CAPSULE_POINTS);
            let ship = &mut self.ships[seat];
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
