//! Bosses: how one arrives, rests, attacks on the bar, and falls or leaves.

use super::arena::{Arena, HOLE_DEPTH, LAP, SPINDLE_Y};
use super::attack::{Attack, Pattern, Pattern::*};
use super::enemy::{Act, Enemy, Kind};
use super::rules::{Event, Waves, is_on_bar};
use super::tuning::*;
use super::weapons::Power;
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use serde::Serialize;

/// Where a brood hatches, from the boss's muzzle and mirrored.
const NEST: Vec2 = vec2(70.0, 50.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Boss {
    Woofer,
    Mirrorball,
    Queen,
    Boombox,
    Spindle,
    Airship,
    Lathe,
    Headliner,
}

/// The turning shield of a boss that sits at the centre of a ring, where no bullet could miss it.
#[derive(Clone, Copy)]
pub struct Guard {
    pub openings: u32,
    /// Of each opening, and its speed, both as on the rim.
    pub width: f64,
    pub speed: f64,
}

impl Boss {
    /// In the order that it uses them.
    pub fn patterns(self) -> &'static [Pattern] {
        match self {
            Boss::Woofer => &[Fan, Curtain],
            Boss::Mirrorball => &[Beams, Slalom, Fan],
            Boss::Queen => &[Brood, Curtain, Beams, Slalom],
            Boss::Boombox => &[Curtain, Snipe, Curtain, Sweep],
            Boss::Spindle => &[Sweep, Lighthouse, Curtain],
            Boss::Airship => &[Beams, Fan, Slalom, Sweep],
            Boss::Lathe => &[Lighthouse, Snipe, Slalom, Fan, Beams],
            Boss::Headliner => &[Snipe, Curtain, Brood, Beams, Sweep, Slalom, Fan],
        }
    }

    pub fn guard(self) -> Option<Guard> {
        match self {
            Boss::Spindle => Some(Guard { openings: 2, width: 620.0, speed: 2.2 }),
            Boss::Lathe => Some(Guard { openings: 3, width: 330.0, speed: -3.0 }),
            _ => None,
        }
    }

    fn prize(self) -> Power {
        match self {
            Boss::Woofer | Boss::Boombox | Boss::Spindle => Power::Life,
            _ => Power::Bomb,
        }
    }
}

impl Guard {
    /// The middle of each opening, so many ticks into the fight.
    pub fn openings_at(self, age: f64) -> impl Iterator<Item = f64> {
        let apart = LAP / f64::from(self.openings);
        (0..self.openings).map(move |opening| age * self.speed + apart * f64::from(opening))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fight {
    pub boss: Boss,
    pub age: u32,
    /// How many attacks it has finished.
    attacks: u32,
    pub attack: Attack,
    pub stage: Stage,
    /// Ticks since the stage began.
    pub clock: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stage {
    Arriving,
    Telling,
    Attacking,
    Resting,
    Leaving,
}

/// A beaten boss, burning.
#[derive(Clone, Copy, Serialize)]
pub struct Wreck {
    pub boss: Boss,
    pub at: Vec2,
    pub ticks_left: u32,
}

impl Fight {
    /// The boss's next move from `at`. In the sky it bobs, so that like any enemy it keeps descending.
    pub fn course(&self, at: Vec2) -> Vec2 {
        let swing = |ticks: f64| sin(f64::from(self.age) / ticks);
        let sway =
            vec2(BOSS_SWAY.x * swing(BOSS_SWAY_TICKS.x), BOSS_SWAY.y * swing(BOSS_SWAY_TICKS.y));
        let way = match (self.boss.guard(), self.stage) {
            (None, Stage::Leaving) => return vec2(0.0, BOSS_SPEED),
            (Some(_), Stage::Leaving) => return vec2(0.0, -BOSS_SPEED),
            (None, _) => BOSS_STATION + sway - at,
            (Some(_), _) => vec2(0.0, SPINDLE_Y - at.y),
        };
        way.unit() * way.length().min(BOSS_SPEED)
    }

    /// Whether its guard stops a bullet that comes down the groove at `x`.
    pub fn parries(&self, x: f64) -> bool {
        self.boss.guard().is_some_and(|guard| {
            let mut openings = guard.openings_at(f64::from(self.age));
            openings.all(|middle| Arena::Ring.way(middle, x).abs() > guard.width / 2.0)
        })
    }

    /// Where the attack that it is showing or making crosses the ships' line.
    pub fn landings(&self, arena: Arena) -> Vec<f64> {
        let (_, volley_ticks) = self.attack.pattern.rhythm();
        let volley = if self.stage == Stage::Attacking { self.clock / volley_ticks } else { 0 };
        self.attack.landings(volley, arena)
    }

    fn begin(&mut self, stage: Stage) {
        (self.stage, self.clock) = (stage, 0);
    }
}

impl Waves {
    pub fn boss(&self) -> Option<(&Enemy, &Fight)> {
        self.enemies.iter().find_map(|enemy| match &enemy.act {
            Act::Fight(fight) => Some((enemy, fight)),
            _ => None,
        })
    }

    /// Where beams are burning on the ships' line.
    pub fn beams(&self) -> Vec<f64> {
        self.boss()
            .filter(|(_, fight)| fight.attack.pattern.burns() && fight.stage == Stage::Attacking)
            .map_or(Vec::new(), |(_, fight)| fight.landings(self.arena))
    }

    pub fn summon(&mut self, boss: Boss, health: u32) {
        let mut enemy = Enemy::new(Kind::Boss(boss), BOSS_START, 0.0, BOSS_SPEED);
        if self.arena == Arena::Ring {
            enemy.at = vec2(0.0, SPINDLE_Y - HOLE_DEPTH);
            (enemy.was, enemy.size) = (enemy.at, vec2(2.0 * LAP, 2.0 * GUARD_RADIUS));
        }
        let fight = Fight {
            boss,
            age: 0,
            attacks: 0,
            attack: Attack { pattern: Fan, aim: 0.0, direction: 1.0 },
            stage: Stage::Arriving,
            clock: 0,
        };
        self.enlist(Enemy { act: Act::Fight(fight), ..enemy.with_health(health) });
    }

    pub fn fight(&mut self, index: usize, events: &mut Vec<Event>) {
        let Act::Fight(mut fight) = self.enemies[index].act else { return };
        fight.age += 1;
        fight.clock += 1;
        let (volleys, volley_ticks) = fight.attack.pattern.rhythm();
        let pause =
            if fight.stage == Stage::Arriving { BOSS_ARRIVAL_TICKS } else { BOSS_REST_TICKS };
        // It waits for its brood, which might otherwise block the only way through an attack.
        let is_ready = fight.clock >= pause && self.enemies.len() == 1;
        match fight.stage {
            Stage::Resting if is_ready && fight.attacks == BOSS_ATTACKS => {
                fight.begin(Stage::Leaving);
            }
            Stage::Arriving | Stage::Resting
                if is_ready && is_on_bar(self.tick + BOSS_TELL_TICKS) =>
            {
                let patterns = fight.boss.patterns();
                let pattern = patterns[fight.attacks as usize % patterns.len()];
                fight.attack = Attack::on(self.choose_victim(), pattern, self.arena, &mut self.rng);
                fight.begin(Stage::Telling);
                events.push(Event::TookAim);
            }
            Stage::Telling if fight.clock == BOSS_TELL_TICKS => fight.begin(Stage::Attacking),
            Stage::Attacking if fight.clock == volleys * volley_ticks => {
                fight.attacks += 1;
                fight.begin(Stage::Resting);
            }
            _ => {}
        }
        if fight.stage == Stage::Attacking && fight.clock.is_multiple_of(volley_ticks) {
            self.fire_volley(&mut fight, self.enemies[index], events);
        }
        self.enemies[index].act = Act::Fight(fight);
    }

    fn fire_volley(&mut self, fight: &mut Fight, boss: Enemy, events: &mut Vec<Event>) {
        match fight.attack.pattern {
            Beams | Lighthouse if fight.clock == 0 => return events.push(Event::BeamsLit),
            Beams | Lighthouse => return,
            Snipe if fight.clock > 0 => fight.attack.aim = self.choose_victim(),
            Brood => {
                for side in [-1.0, 1.0] {
                    let at = boss.muzzle() + vec2(side * NEST.x, NEST.y);
                    let diver = Enemy::new(Kind::Diver, at, side, self.sortie_speed());
                    self.launch(Enemy { act: Act::Cruise { until: at.y + NEST.y }, ..diver });
                }
            }
            _ => {}
        }
        for x in fight.landings(self.arena) {
            self.shoot(boss.muzzle_for(x, self.arena), x);
        }
        events.push(Event::EnemyFired { at: boss.muzzle_for(fight.attack.aim, self.arena) });
    }

    /// Its shots die with it, and a partner who was out of lives comes back.
    pub fn beat_boss(&mut self, boss: Boss, at: Vec2) {
        self.shots.clear();
        self.wreck = Some(Wreck { boss, at, ticks_left: WRECK_TICKS });
        for ship in self.ships.iter_mut().filter(|ship| ship.lives == 0) {
            (ship.lives, ship.away) = (1, RESPAWN_TICKS);
        }
    }

    pub fn burn_wreck(&mut self, events: &mut Vec<Event>) {
        let Some(wreck) = &mut self.wreck else { return };
        wreck.ticks_left -= 1;
        if wreck.ticks_left == 0 {
            let Wreck { boss, at, .. } = *wreck;
            self.wreck = None;
            // From the centre of a ring every groove is as near, so it takes a ship's.
            let x = if self.arena == Arena::Ring { self.choose_victim() } else { at.x };
            self.capsules.push(Pickup { kind: boss.prize(), centre: vec2(x, at.y) });
            events.push(Event::WreckBurst { at, kind: Kind::Boss(boss) });
        }
    }
}
