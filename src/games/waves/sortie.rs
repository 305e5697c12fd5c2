//! When enemies come, how many, how fast and of what kinds.

use super::enemy::{Act, Enemy, Kind};
use super::rules::{Event, Waves};
use super::tuning::*;
use crate::engine::prelude::*;

/// Each kind that flies in arcade besides the drone, and the wave that introduces it.
const DEBUTS: [(Kind, u32); 4] =
    [(Kind::Diver, 2), (Kind::Gunner, 3), (Kind::Armoured, 5), (Kind::Splitter, 6)];

impl Schedule {
    pub fn of(classic: bool) -> &'static Schedule {
        if classic { &CLASSIC_SCHEDULE } else { &ARCADE_SCHEDULE }
    }
}

impl Waves {
    pub fn keep_schedule(&mut self, events: &mut Vec<Event>) {
        if self.boss().is_some() {
            return;
        }
        self.countdown -= 1;
        if self.countdown > 0 {
            return;
        }
        let schedule = Schedule::of(self.classic);
        self.countdown = schedule.interval;
        if self.sorties_left == 0 {
            self.wave += 1;
            events.push(Event::WaveBegan);
            if !self.classic && self.wave.is_multiple_of(BOSS_EVERY) {
                return self.summon_boss();
            }
            self.sorties_left = schedule.sorties_per_wave;
        }
        self.launch_sortie();
        self.sorties += 1;
        self.sorties_left -= 1;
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
        DEBUTS.iter().find(|(_, wave)| *wave == self.wave && !self.classic).map(|(kind, _)| *kind)
    }

    /// Each enemy in the pool tries once, until the sortie is full.
    fn launch_sortie(&mut self) {
        let schedule = Schedule::of(self.classic);
        let size = (schedule.first_size + self.sorties).min(schedule.top_size);
        let full = self.launched + size;
        for _ in self.enemies.len()..POOL {
            let kind = self.choose_kind();
            let half = kind.build().size * 0.5;
            let at = vec2(self.rng.between(half.x, FIELD.x - half.x), -half.y);
            let heading = self.rng.pick(&[-1.0, 0.0, 1.0]);
            let act = Act::Cruise { until: self.rng.between(AIMING_HEIGHTS[0], AIMING_HEIGHTS[1]) };
            self.launch(Enemy { act, ..Enemy::new(kind, at, heading, self.sortie_speed()) });
            if self.launched == full {
                break;
            }
        }
    }

    fn choose_kind(&mut self) -> Kind {
        if let Some(kind) = self.newcomer()
            && self.rng.chance(NEWCOMER_SHARE)
        {
            return kind;
        }
        let known = DEBUTS.iter().filter(|(_, wave)| *wave < self.wave && !self.classic).count();
        if known > 0 && self.rng.chance(VETERANS_PER_WAVE * f64::from(self.wave)) {
            self.rng.pick(&DEBUTS[..known]).0
        } else {
            Kind::Drone
        }
    }

    /// The only way onto the field. An enemy that finds no room stays in the pool.
    pub fn launch(&mut self, enemy: Enemy) {
        if self.has_room(enemy.area(), None) {
            self.enemies.push(Enemy { id: self.launched, ..enemy });
            self.launched += 1;
        }
    }
}
