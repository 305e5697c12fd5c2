//! When enemies come, how many, how fast and of what kinds.

use super::boss::Boss;
use super::enemy::{Act, Enemy, Kind};
use super::rules::{Event, Waves, is_on_bar};
use super::tuning::*;
use crate::engine::prelude::*;

/// Each kind that flies in arcade besides the drone, and the wave that introduces it.
const DEBUTS: [(Kind, u32); 4] =
    [(Kind::Diver, 2), (Kind::Gunner, 3), (Kind::Armoured, 5), (Kind::Splitter, 6)];

const BOSSES: [Boss; 3] = [Boss::Woofer, Boss::Mirrorball, Boss::Queen];

impl Schedule {
    pub fn of(classic: bool) -> &'static Schedule {
        if classic { &CLASSIC_SCHEDULE } else { &ARCADE_SCHEDULE }
    }
}

impl Waves {
    pub fn keep_schedule(&mut self, events: &mut Vec<Event>) {
        if self.boss().is_some() || !(self.classic || is_on_bar(self.tick)) {
            return;
        }
        self.countdown -= 1;
        if self.countdown > 0 {
            return;
        }
        let gaps = Schedule::of(self.classic).gaps;
        if self.sorties_left == 0 {
            self.wave += 1;
            events.push(Event::WaveBegan);
            if !self.classic && self.wave.is_multiple_of(BOSS_EVERY) {
                self.countdown = BARS_AFTER_BOSS;
                return self.summon_boss();
            }
            self.sorties_left = gaps.len();
        }
        self.countdown = gaps[gaps.len() - self.sorties_left];
        self.launch_sortie();
        self.sorties += 1;
        self.sorties_left -= 1;
    }

    pub fn summon_boss(&mut self) {
        let boss = BOSSES[(self.wave / BOSS_EVERY - 1) as usize % BOSSES.len()];
        let extra = BOSS_HEALTH_PER_WAVE * self.wave * self.ships.len() as u32;
        self.summon(boss, Kind::Boss(boss).build().health + extra);
    }

    /// The speed of the next sortie.
    pub fn sortie_speed(&self) -> f64 {
        let schedule = Schedule::of(self.classic);
        (schedule.first_speed + SPEED_PER_SORTIE * f64::from(self.sorties)).min(schedule.top_speed)
    }

    /// How near the sorties are to their full size, from 0 to 1.
    pub fn pressure(&self) -> f64 {
        (f64::from(self.sorties) / f64::from(Schedule::of(self.classic).top_size)).min(1.0)
    }

    /// The kind that this wave is the first to bring.
    pub fn newcomer(&self) -> Option<Kind> {
        if let Some(tour) = &self.tour {
            return tour.venue().newcomers.get(tour.squadrons().checked_sub(1)?).copied();
        }
        DEBUTS.iter().find(|(_, wave)| *wave == self.wave && !self.classic).map(|(kind, _)| *kind)
    }

    /// Each enemy in the pool tries once, until the sortie is full.
    fn launch_sortie(&mut self) {
        let schedule = Schedule::of(self.classic);
        if !self.classic {
            // How many find no room depends on the play, and must not change the next sortie.
            self.dealer = Rng::stream(self.seed, SORTIE_STREAMS + self.sorties);
        }
        let size = (schedule.first_size + self.sorties).min(schedule.top_size);
        let full = self.launched + size;
        for _ in self.enemies.len()..POOL {
            let kind = self.choose_kind();
            let half = kind.build().size * 0.5;
            let at = vec2(self.dealer.between(half.x, FIELD.x - half.x), -half.y);
            let heading = self.dealer.pick(&[-1.0, 0.0, 1.0]);
            let act =
                Act::Cruise { until: self.dealer.between(AIMING_HEIGHTS[0], AIMING_HEIGHTS[1]) };
            self.launch(Enemy { act, ..Enemy::new(kind, at, heading, self.sortie_speed()) });
            if self.launched == full {
                break;
            }
        }
    }

    fn choose_kind(&mut self) -> Kind {
        if let Some(kind) = self.newcomer()
            && self.dealer.chance(NEWCOMER_SHARE)
        {
            return kind;
        }
        let known = DEBUTS.iter().filter(|(_, wave)| *wave < self.wave && !self.classic).count();
        if known > 0 && self.dealer.chance(VETERANS_PER_WAVE * f64::from(self.wave)) {
            self.dealer.pick(&DEBUTS[..known]).0
        } else {
            Kind::Drone
        }
    }

    /// An enemy that finds no room stays in the pool.
    pub fn launch(&mut self, enemy: Enemy) {
        if self.has_room(enemy.area(), None) {
            self.enlist(enemy);
        }
    }

    /// The only way onto the field.
    pub fn enlist(&mut self, enemy: Enemy) {
        self.enemies.push(Enemy { id: self.launched, ..enemy });
        self.launched += 1;
    }
}
