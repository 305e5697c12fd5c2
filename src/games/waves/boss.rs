//! Bosses and their attacks. A ship moves only sideways, so an attack is described by the places
//! where it crosses the ships' line; the same places are shown beforehand and then fired at.

use super::enemy::{Act, Enemy, Kind};
use super::rules::{Event, Waves};
use super::tuning::*;
use super::weapons::Power;
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use serde::Serialize;

/// Between the shots of a fan, the shots of a curtain, and beams.
const FAN_SPACING: f64 = 150.0;
const CURTAIN_SPACING: f64 = 28.0;
const BEAM_SPACING: f64 = 230.0;
/// The widths of the gap in a curtain and of a slalom's lane.
const CURTAIN_GAP: f64 = 170.0;
const SLALOM_LANE: f64 = 240.0;
/// How far a slalom's lane winds each way, and its radians a volley.
const SLALOM_SWING: f64 = 110.0;
const SLALOM_BEND: f64 = 0.22;
/// How far from its victim the way through a curtain or slalom may open.
const DETOUR: f64 = 170.0;
/// Where a brood hatches, from the boss's muzzle and mirrored.
const NEST: Vec2 = vec2(70.0, 50.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Boss {
    Woofer,
    Mirrorball,
    Queen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Pattern {
    /// Spreads of shots, each aimed at the gaps of the one before.
    Fan,
    /// A wall of shots with one gap.
    Curtain,
    /// A curtain whose gap leads into a winding lane between two streams.
    Slalom,
    Beams,
    /// Pairs of divers.
    Brood,
}
use Pattern::*;

impl Boss {
    /// In the order that it uses them.
    pub fn patterns(self) -> &'static [Pattern] {
        match self {
            Boss::Woofer => &[Fan, Curtain],
            Boss::Mirrorball => &[Beams, Slalom, Fan],
            Boss::Queen => &[Brood, Curtain, Beams, Slalom],
        }
    }
}

impl Pattern {
    /// How many volleys it has, and the ticks that each lasts.
    fn rhythm(self) -> (u32, u32) {
        match self {
            Fan => (3, 44),
            Curtain => (2, 30),
            Slalom => (30, 5),
            Beams => (1, 50),
            Brood => (3, 50),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fight {
    pub age: u32,
    pub full_health: u32,
    /// How many attacks it has finished.
    attacks: u32,
    pub pattern: Pattern,
    pub stage: Stage,
    /// Ticks since the stage began.
    pub clock: u32,
    /// The middle of the attack, on the ships' line.
    aim: f64,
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
    pub kind: Kind,
    pub at: Vec2,
    pub ticks_left: u32,
}

impl Fight {
    /// The boss's next move from `at`. It bobs, so that like any enemy it keeps descending.
    pub fn course(&self, at: Vec2) -> Vec2 {
        if self.stage == Stage::Leaving {
            return vec2(0.0, BOSS_SPEED);
        }
        let swing = |ticks: f64| sin(f64::from(self.age) / ticks);
        let sway =
            vec2(BOSS_SWAY.x * swing(BOSS_SWAY_TICKS.x), BOSS_SWAY.y * swing(BOSS_SWAY_TICKS.y));
        let way = BOSS_STATION + sway - at;
        way.unit() * way.length().min(BOSS_SPEED)
    }

    /// Where a volley of the present attack crosses the ships' line.
    pub fn landings(&self, volley: u32) -> Vec<f64> {
        let bend = SLALOM_SWING * sin(f64::from(volley) * SLALOM_BEND);
        let (shift, gap, spacing) = match self.pattern {
            Fan => (f64::from(volley) * FAN_SPACING / 2.0, 0.0, FAN_SPACING),
            Curtain => (0.0, CURTAIN_GAP, CURTAIN_SPACING),
            // It opens with a curtain, or a ship could wait outside the lane and be pinned there.
            Slalom if volley == 0 => (0.0, SLALOM_LANE, CURTAIN_SPACING),
            Slalom => {
                return vec![
                    self.aim + bend - SLALOM_LANE / 2.0,
                    self.aim + bend + SLALOM_LANE / 2.0,
                ];
            }
            Beams => (0.0, 0.0, BEAM_SPACING),
            Brood => return Vec::new(),
        };
        let mut landings = Vec::new();
        for step in 0..=(FIELD.x / spacing) as u32 {
            let offset = gap / 2.0 + spacing * f64::from(step);
            landings.push(self.aim + shift + offset);
            landings.extend((offset > 0.0).then_some(self.aim + shift - offset));
        }
        landings.retain(|x| (0.0..FIELD.x).contains(x));
        landings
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
            .filter(|(_, fight)| fight.pattern == Beams && fight.stage == Stage::Attacking)
            .map_or(Vec::new(), |(_, fight)| fight.landings(0))
    }

    pub fn summon_boss(&mut self) {
        const ORDER: [Boss; 3] = [Boss::Woofer, Boss::Mirrorball, Boss::Queen];
        let boss = ORDER[(self.wave / BOSS_EVERY - 1) as usize % ORDER.len()];
        let enemy = Enemy::new(Kind::Boss(boss), BOSS_START, 0.0, BOSS_SPEED);
        let health = enemy.health + BOSS_HEALTH_PER_WAVE * self.wave * self.ships.len() as u32;
        let fight = Fight {
            age: 0,
            full_health: health,
            attacks: 0,
            pattern: Fan,
            stage: Stage::Arriving,
            clock: 0,
            aim: 0.0,
        };
        self.launch(Enemy { health, act: Act::Fight(fight), ..enemy });
    }

    pub fn fight(&mut self, boss: Boss, index: usize, events: &mut Vec<Event>) {
        let Act::Fight(mut fight) = self.enemies[index].act else { return };
        fight.age += 1;
        fight.clock += 1;
        let (volleys, volley_ticks) = fight.pattern.rhythm();
        match (fight.stage, fight.clock) {
            // It waits for its brood, which might otherwise block the only way through an attack.
            (Stage::Resting, BOSS_REST_TICKS) if self.enemies.len() > 1 => fight.clock -= 1,
            (Stage::Resting, BOSS_REST_TICKS) if fight.attacks == BOSS_ATTACKS => {
                fight.begin(Stage::Leaving);
            }
            (Stage::Arriving, BOSS_ARRIVAL_TICKS) | (Stage::Resting, BOSS_REST_TICKS) => {
                fight.pattern = boss.patterns()[fight.attacks as usize % boss.patterns().len()];
                fight.aim = self.aim_for(fight.pattern);
                fight.begin(Stage::Telling);
                events.push(Event::TookAim);
            }
            (Stage::Telling, BOSS_TELL_TICKS) => fight.begin(Stage::Attacking),
            (Stage::Attacking, clock) if clock == volleys * volley_ticks => {
                fight.attacks += 1;
                fight.begin(Stage::Resting);
            }
            _ => {}
        }
        if fight.stage == Stage::Attacking && fight.clock.is_multiple_of(volley_ticks) {
            self.fire_volley(
                &fight,
                fight.clock / volley_ticks,
                self.enemies[index].muzzle(),
                events,
            );
        }
        self.enemies[index].act = Act::Fight(fight);
    }

    /// Fans and beams go for a ship. The way through the others opens near one, inside the field.
    fn aim_for(&mut self, pattern: Pattern) -> f64 {
        let victim = self.choose_victim();
        let margin = match pattern {
            Curtain => CURTAIN_GAP / 2.0,
            Slalom => SLALOM_LANE / 2.0 + SLALOM_SWING,
            _ => return victim,
        };
        (victim + self.rng.spread(DETOUR)).max(margin).min(FIELD.x - margin)
    }

    fn fire_volley(&mut self, fight: &Fight, volley: u32, muzzle: Vec2, events: &mut Vec<Event>) {
        match fight.pattern {
            Beams => return events.push(Event::BeamsLit),
            Brood => {
                for side in [-1.0, 1.0] {
                    let at = muzzle + vec2(side * NEST.x, NEST.y);
                    let diver = Enemy::new(Kind::Diver, at, side, self.sortie_speed());
                    self.launch(Enemy { act: Act::Cruise { until: at.y + NEST.y }, ..diver });
                }
            }
            _ => fight.landings(volley).into_iter().for_each(|x| self.shoot(muzzle, x)),
        }
        events.push(Event::EnemyFired { at: muzzle });
    }

    /// Its shots die with it, and a partner who was out of lives comes back.
    pub fn beat_boss(&mut self, boss: &Enemy) {
        self.shots.clear();
        self.wreck = Some(Wreck { kind: boss.kind, at: boss.at, ticks_left: WRECK_TICKS });
        for ship in self.ships.iter_mut().filter(|ship| ship.lives == 0) {
            (ship.lives, ship.away) = (1, RESPAWN_TICKS);
        }
    }

    pub fn burn_wreck(&mut self, events: &mut Vec<Event>) {
        let burnt_out = |wreck: &mut Wreck| {
            wreck.ticks_left -= 1;
            wreck.ticks_left == 0
        };
        if let Some(Wreck { kind, at, .. }) = self.wreck.take_if(burnt_out) {
            let prize = if kind == Kind::Boss(Boss::Woofer) { Power::Life } else { Power::Bomb };
            self.capsules.push(Pickup { kind: prize, centre: at });
            events.push(Event::WreckBurst { at, kind });
        }
    }
}
