//! The state of a run, the order of a tick, and what a hit is worth.

use super::boss::Wreck;
use super::enemy::{Act, Enemy, Kind, Shot};
use super::ship::Ship;
use super::tuning::*;
use super::weapons::{Bullet, DROPS, Power};
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Waves {
    /// Only drones and one life: no bosses, capsules, bombs or chains.
    pub classic: bool,
    pub tick: u32,
    /// Counted from 1.
    pub wave: u32,
    /// Sorties launched in the run, and those still to come in this wave.
    pub sorties: u32,
    pub sorties_left: u32,
    /// Ticks until the next sortie. It waits while a boss is about.
    pub countdown: u32,
    /// In order of launch. No two ever overlap.
    pub enemies: Vec<Enemy>,
    /// How many enemies have flown, which numbers the next.
    pub launched: u32,
    pub shots: Vec<Shot>,
    pub wreck: Option<Wreck>,
    pub ships: Vec<Ship>,
    pub bullets: Vec<Bullet>,
    pub capsules: Vec<Pickup<Power>>,
    pub rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    WaveBegan,
    /// A diver, gunner or boss began to show where it will strike.
    TookAim,
    Dived,
    EnemyFired {
        at: Vec2,
    },
    BeamsLit,
    Fired {
        seat: usize,
    },
    Bombed {
        seat: usize,
    },
    Dented {
        at: Vec2,
        kind: Kind,
    },
    Destroyed {
        at: Vec2,
        kind: Kind,
        points: u32,
        seat: usize,
    },
    WreckBurst {
        at: Vec2,
        kind: Kind,
    },
    MultiplierRose {
        seat: usize,
    },
    Caught {
        at: Vec2,
        power: Power,
    },
    ShipLost {
        seat: usize,
    },
    Respawned {
        seat: usize,
    },
}

impl Waves {
    pub fn start(setup: &Setup) -> Waves {
        let classic = setup.mode == super::CLASSIC;
        let place = |seat: usize| FIELD.x * (seat + 1) as f64 / (setup.players + 1) as f64;
        Waves {
            classic,
            tick: 0,
            wave: 1,
            sorties: 0,
            sorties_left: Schedule::of(classic).sorties_per_wave,
            countdown: 1,
            enemies: Vec::new(),
            launched: 0,
            shots: Vec::new(),
            wreck: None,
            ships: (0..setup.players).map(|seat| Ship::new(place(seat), classic)).collect(),
            bullets: Vec::new(),
            capsules: Vec::new(),
            rng: Rng::new(setup.seed),
        }
    }

    /// Bullets land before ships are hurt, so a shot at the last moment saves the player.
    pub fn play(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        if self.tick == 0 {
            events.push(Event::WaveBegan);
        }
        self.tick += 1;
        self.move_enemies(events);
        self.keep_schedule(events);
        self.fly_ships(commands, events);
        self.move_bullets(events);
        self.spread_blasts(events);
        self.burn_wreck(events);
        self.catch_capsules(events);
        self.move_shots();
        self.hurt_ships(events);
    }

    /// Damages an enemy at `spot`, for the player in `seat`. Returns true if that destroyed it.
    pub fn hit_enemy(
        &mut self,
        index: usize,
        damage: u32,
        spot: Vec2,
        seat: usize,
        events: &mut Vec<Event>,
    ) -> bool {
        self.ships[seat].chain_ticks = CHAIN_TICKS;
        let enemy = &mut self.enemies[index];
        enemy.health = enemy.health.saturating_sub(damage);
        enemy.hit_at = self.tick;
        if enemy.health > 0 {
            events.push(Event::Dented { at: spot, kind: enemy.kind });
            return false;
        }

        let enemy = self.enemies.remove(index);
        self.reward(&enemy, seat, events);
        match enemy.kind {
            Kind::Splitter => self.split(&enemy),
            Kind::Boss(_) => self.beat_boss(&enemy),
            _ => {}
        }
        true
    }

    fn reward(&mut self, enemy: &Enemy, seat: usize, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat];
        let daring = if matches!(enemy.act, Act::Dive { .. }) { 2 } else { 1 };
        let multiplier = ship.chain.multiplier();
        let points = ship.chain.hit(enemy.kind.build().points * daring);
        ship.score = ship.score.saturating_add(points);
        ship.kills += 1;
        events.push(Event::Destroyed { at: enemy.at, kind: enemy.kind, points, seat });
        if ship.chain.multiplier() > multiplier {
            events.push(Event::MultiplierRose { seat });
        }
        if !self.classic && ship.kills % KILLS_PER_CAPSULE == FIRST_CAPSULE_KILLS {
            // The first is always the showiest gun.
            let first = ship.kills == FIRST_CAPSULE_KILLS;
            let kind = if first { DROPS[0] } else { self.rng.pick(&DROPS) };
            self.capsules.push(Pickup { kind, centre: enemy.at });
        }
    }
}
