//! The state of a run, the order of a tick, and what a hit is worth.

use super::arena::Arena;
use super::boss::Wreck;
use super::enemy::{Act, Enemy, Kind, Shot};
use super::ship::Ship;
use super::tour::Tour;
use super::tour::flight::Flight;
use super::tour::upgrade::Upgrade;
use super::tuning::*;
use super::weapons::{Bullet, DROPS, Power};
use crate::engine::offer::OfferEvent;
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use crate::engine::tempo::{BEATS_PER_BAR, is_on_beat};
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Waves {
    /// Only drones and one life: no bosses, capsules, bombs or chains.
    pub classic: bool,
    /// Sends squadrons, in place of sorties.
    pub tour: Option<Tour>,
    pub arena: Arena,
    pub upgrades: Vec<Upgrade>,
    pub seed: u32,
    pub tick: u32,
    /// Counted from 1.
    pub wave: u32,
    /// Sorties launched in the run, and those still to come in this wave.
    pub sorties: u32,
    pub sorties_left: usize,
    /// Until the next sortie, in the unit of the schedule's gaps. It waits while a boss is about.
    pub countdown: u32,
    /// In order of launch. No two of a sortie ever overlap.
    pub enemies: Vec<Enemy>,
    /// How many enemies have flown, which numbers the next.
    pub launched: u32,
    pub shots: Vec<Shot>,
    pub wreck: Option<Wreck>,
    pub ships: Vec<Ship>,
    pub bullets: Vec<Bullet>,
    pub capsules: Vec<Pickup<Power>>,
    /// Deals the sorties.
    pub dealer: Rng,
    /// Decides who attacks and where, which depends on the play.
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
    /// A boss's guard stopped a bullet, or a bullet stopped a shot.
    Parried {
        at: Vec2,
    },
    ShieldBroke {
        seat: usize,
    },
    SquadronWiped {
        points: u32,
    },
    Offer(OfferEvent<Upgrade>),
    /// At a venue of the tour.
    Arrived,
    Finished {
        seat: usize,
        points: u32,
    },
}

/// Whether a bar of the music begins on this tick. The first tick stands for the first beat.
pub fn is_on_bar(tick: u32) -> bool {
    tick == 1 || is_on_beat(BPM, tick, BEATS_PER_BAR)
}

impl Waves {
    pub fn start(setup: &Setup) -> Waves {
        let classic = setup.mode == super::CLASSIC;
        let arena = Arena::Sky;
        let ship = |seat: usize| Ship::new(arena.berth(seat, setup.players), classic);
        Waves {
            classic,
            tour: (setup.mode == super::TOUR).then(Tour::new),
            arena,
            upgrades: Vec::new(),
            seed: setup.seed,
            tick: 0,
            wave: 1,
            sorties: 0,
            sorties_left: Schedule::of(classic).gaps.len(),
            countdown: 1,
            enemies: Vec::new(),
            launched: 0,
            shots: Vec::new(),
            wreck: None,
            ships: (0..setup.players).map(ship).collect(),
            bullets: Vec::new(),
            capsules: Vec::new(),
            dealer: Rng::new(setup.seed),
            rng: Rng::stream(setup.seed, AIM_STREAM),
        }
    }

    /// Bullets land before ships are hurt, so a shot at the last moment saves the player.
    pub fn play(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        if self.tick == 0 {
            events.push(if self.tour.is_some() { Event::Arrived } else { Event::WaveBegan });
        }
        self.tick += 1;
        self.move_enemies(events);
        let is_choosing = self.offer().is_some();
        match self.tour.take() {
            Some(mut tour) => {
                tour.advance(self, commands, events);
                self.tour = Some(tour);
            }
            None => self.keep_schedule(events),
        }
        if is_choosing {
            return;
        }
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
        match (enemy.kind, enemy.act) {
            (Kind::Splitter, Act::Fly(_)) => self.scatter_mites(&enemy),
            (Kind::Splitter, _) => self.split(&enemy),
            (Kind::Boss(boss), _) => self.beat_boss(boss, enemy.at),
            _ => {}
        }
        true
    }

    /// Adds to a score, and returns what the points came to.
    pub fn award(&mut self, seat: usize, points: u32) -> u32 {
        let points = (f64::from(points) * self.points_factor()).round() as u32;
        self.ships[seat].score = self.ships[seat].score.saturating_add(points);
        points
    }

    fn reward(&mut self, enemy: &Enemy, seat: usize, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat];
        let daring = if enemy.is_diving() { 2 } else { 1 };
        let multiplier = ship.chain.multiplier();
        let worth = ship.chain.hit(enemy.kind.build().points * daring);
        ship.kills += 1;
        let points = self.award(seat, worth);
        events.push(Event::Destroyed { at: enemy.at, kind: enemy.kind, points, seat });
        if self.ships[seat].chain.multiplier() > multiplier {
            events.push(Event::MultiplierRose { seat });
        }
        if let Act::Fly(Flight { squadron: Some(squadron), .. }) = enemy.act
            && let Some(bonus) = self.tour.as_mut().and_then(|tour| tour.strike_off(squadron))
        {
            // Each ship had a part in it.
            let share = bonus / self.ships.len() as u32;
            let points = (0..self.ships.len()).map(|seat| self.award(seat, share)).sum();
            events.push(Event::SquadronWiped { points });
        }
        if !self.classic {
            self.drop_capsule(self.ships[seat].kills, enemy.at);
        }
    }

    /// If a player's count of kills has earned one. The first is always the showiest gun.
    fn drop_capsule(&mut self, kills: u32, centre: Vec2) {
        let kills_per_capsule = match self.tour {
            None => KILLS_PER_CAPSULE,
            Some(_) if self.has(Upgrade::CrateDigger) => TOUR_KILLS_PER_CAPSULE / 2,
            Some(_) => TOUR_KILLS_PER_CAPSULE,
        };
        if kills % kills_per_capsule == FIRST_CAPSULE_KILLS {
            let kind = match kills / kills_per_capsule {
                0 => DROPS[0],
                number => Rng::stream(self.seed, CAPSULE_STREAMS + number).pick(&DROPS),
            };
            self.capsules.push(Pickup { kind, centre });
        }
    }
}
