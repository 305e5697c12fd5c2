//! The kinds of enemy, and how those of a sortie fly without ever touching one another.

use super::arena::{Arena, HOLE_DEPTH, LABEL_RADIUS, SPINDLE_Y};
use super::boss::{Boss, Fight};
use super::rules::{Event, Waves};
use super::tour::flight::{Flight, Leg};
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    Drone,
    Diver,
    Gunner,
    Armoured,
    Splitter,
    /// Crosses the ships' line at a slant.
    Spinner,
    /// Hops on the beat.
    Skipper,
    /// Sticks on the ships' line for a while.
    Burr,
    /// Drops shots as it passes.
    Bomber,
    /// Swoops with an escort, and fires a fan.
    Captain,
    /// Half of a splitter.
    Mite,
    Boss(Boss),
}

pub struct Build {
    pub size: Vec2,
    pub health: u32,
    pub points: u32,
}

impl Kind {
    pub const fn build(self) -> Build {
        let (size, health, points) = match self {
            Kind::Drone => (vec2(44.0, 36.0), 1, 50),
            Kind::Diver => (vec2(40.0, 44.0), 1, 80),
            Kind::Gunner => (vec2(48.0, 44.0), 2, 120),
            Kind::Armoured => (vec2(52.0, 46.0), 4, 200),
            Kind::Splitter => (vec2(52.0, 36.0), 1, 100),
            Kind::Spinner => (vec2(40.0, 40.0), 1, 70),
            Kind::Skipper => (vec2(44.0, 38.0), 2, 110),
            Kind::Burr => (vec2(42.0, 42.0), 2, 130),
            Kind::Bomber => (vec2(56.0, 38.0), 3, 180),
            Kind::Captain => (vec2(54.0, 52.0), 5, 400),
            Kind::Mite => (vec2(24.0, 26.0), 1, 60),
            Kind::Boss(Boss::Spindle | Boss::Lathe) => (vec2(150.0, 150.0), 40, 2500),
            Kind::Boss(_) => (vec2(220.0, 120.0), 40, 2500),
        };
        Build { size, health, points }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Enemy {
    /// Its place in the order of launch.
    pub id: u32,
    pub kind: Kind,
    /// The centre, now and before the last tick.
    pub at: Vec2,
    pub was: Vec2,
    pub size: Vec2,
    /// -1 for down-left, 0 for down, 1 for down-right.
    pub heading: f64,
    /// Fixed at launch.
    pub speed: f64,
    pub act: Act,
    pub health: u32,
    pub full_health: u32,
    /// The tick on which it was last hit.
    pub hit_at: u32,
    /// Moves in a row that have been undone.
    pub blocked: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Act {
    /// Follows its heading. A diver or gunner takes aim on reaching the height `until`.
    Cruise {
        until: f64,
    },
    /// Shows that it will strike at `x` on the ships' line.
    Aim {
        x: f64,
        ticks_left: u32,
    },
    Dive {
        velocity: Vec2,
    },
    Fight(Fight),
    /// One of a squadron.
    Fly(Flight),
}

/// Cruising with no attack to come.
const PASSING: Act = Act::Cruise { until: f64::MAX };

/// An enemy's bullet.
#[derive(Clone, Copy, Serialize)]
pub struct Shot {
    pub at: Vec2,
    pub velocity: Vec2,
}

impl Enemy {
    pub fn new(kind: Kind, at: Vec2, heading: f64, speed: f64) -> Enemy {
        let Build { size, health, .. } = kind.build();
        Enemy {
            id: 0,
            kind,
            at,
            was: at,
            size,
            heading,
            speed,
            act: PASSING,
            health,
            full_health: health,
            hit_at: 0,
            blocked: 0,
        }
    }

    pub fn with_health(self, health: u32) -> Enemy {
        Enemy { health, full_health: health, ..self }
    }

    pub fn area(&self) -> Rect {
        Rect::around(self.at, self.size)
    }

    /// Where its shots and beams come from.
    pub fn muzzle(&self) -> Vec2 {
        self.area().at(0.5, 0.9)
    }

    /// A boss at the centre of a ring fires straight up the groove at `x`.
    pub fn muzzle_for(&self, x: f64, arena: Arena) -> Vec2 {
        match arena {
            Arena::Sky => self.muzzle(),
            Arena::Ring => vec2(x, self.muzzle().y),
        }
    }

    /// How large it is shown. In a ring it grows as it climbs out of the spindle hole.
    pub fn zoom(&self, arena: Arena) -> f64 {
        let radius = self.at.y - SPINDLE_Y;
        match (arena, self.kind) {
            (Arena::Sky, _) => 1.0,
            (Arena::Ring, Kind::Boss(_)) => (1.0 + radius / HOLE_DEPTH).max(0.0),
            (Arena::Ring, _) => arena.zoom(self.at.y) * (radius / LABEL_RADIUS).clamp(0.0, 1.0),
        }
    }

    pub fn is_diving(&self) -> bool {
        matches!(self.act, Act::Dive { .. } | Act::Fly(Flight { leg: Leg::Swooping(_), .. }))
    }

    fn is_gone(&self, arena: Arena) -> bool {
        self.area().y > FIELD.y
            || self.area().bottom() < arena.top() - HOLE_DEPTH
            || matches!(self.act, Act::Fly(flight) if flight.is_over())
    }

    /// The move that it would make if nothing were in the way.
    pub fn velocity(&self) -> Vec2 {
        match self.act {
            Act::Cruise { .. } if self.heading == 0.0 => vec2(0.0, self.speed),
            Act::Cruise { .. } if self.blocked >= WEDGED_TICKS => vec2(0.0, self.speed / 2.0),
            Act::Cruise { .. } => vec2(self.heading, 1.0) * (self.speed / 2.0),
            Act::Aim { .. } => vec2(0.0, AIM_CREEP),
            Act::Dive { velocity } => velocity,
            Act::Fight(fight) => fight.course(self.at),
            Act::Fly(_) => self.at - self.was,
        }
    }
}

/// The velocity that takes something from `from` to `x` on the ships' line, falling `fall` a tick.
fn towards(from: Vec2, x: f64, fall: f64) -> Vec2 {
    vec2((x - from.x) / (SHIP_Y - from.y), 1.0) * fall
}

fn within_sides(area: Rect) -> bool {
    area.x >= 0.0 && area.right() <= FIELD.x
}

impl Waves {
    pub fn move_enemies(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.enemies.len() {
            match self.enemies[index].act {
                Act::Fly(_) => self.fly(index, events),
                Act::Fight(_) => {
                    self.advance(index);
                    self.fight(index, events);
                }
                _ => {
                    self.advance(index);
                    if matches!(self.enemies[index].kind, Kind::Diver | Kind::Gunner) {
                        self.attack(index, events);
                    }
                }
            }
        }
        self.enemies.retain(|enemy| !enemy.is_gone(self.arena));
    }

    /// Whether `area` is between the side walls and touches no enemy but the one numbered `own`.
    pub fn has_room(&self, area: Rect, own: Option<u32>) -> bool {
        // Most are at quite another height, which is quick to see.
        let level = |other: &&Enemy| (other.at.y - area.y).abs() <= other.size.y + area.h;
        let touches = |other: &Enemy| Some(other.id) != own && other.area().overlaps(area);
        (self.arena == Arena::Ring || within_sides(area))
            && !self.enemies.iter().filter(level).any(touches)
    }

    fn advance(&mut self, index: usize) {
        let mut enemy = self.enemies[index];
        let ahead = |enemy: &Enemy| Rect::around(enemy.at + enemy.velocity(), enemy.size);
        if !within_sides(ahead(&enemy)) {
            enemy.heading = -enemy.heading;
        }
        enemy.was = enemy.at;
        if self.has_room(ahead(&enemy), Some(enemy.id)) {
            enemy.at += enemy.velocity();
            enemy.blocked = 0;
        } else {
            enemy.heading = -enemy.heading;
            enemy.blocked += 1;
            // A diver gives up rather than swerve, so it never strays from the line that it showed.
            if let Act::Dive { .. } = enemy.act {
                enemy.act = PASSING;
            }
        }
        self.enemies[index] = enemy;
    }

    fn attack(&mut self, index: usize, events: &mut Vec<Event>) {
        let enemy = self.enemies[index];
        self.enemies[index].act = match enemy.act {
            Act::Cruise { until } if enemy.at.y >= until && until <= AIMING_HEIGHTS[1] => {
                events.push(Event::TookAim);
                Act::Aim { x: self.choose_victim(), ticks_left: AIM_TICKS }
            }
            Act::Aim { x, ticks_left: 0 } if enemy.kind == Kind::Diver => {
                events.push(Event::Dived);
                Act::Dive { velocity: towards(enemy.at, x, enemy.speed * DIVE_FACTOR) }
            }
            Act::Aim { x, ticks_left: 0 } => {
                events.push(Event::EnemyFired { at: enemy.muzzle() });
                self.shoot(enemy.muzzle(), x);
                Act::Cruise { until: enemy.at.y + GUNNER_STRIDE }
            }
            Act::Aim { x, ticks_left } => Act::Aim { x, ticks_left: ticks_left - 1 },
            unchanged => unchanged,
        };
    }

    /// Where one of the ships is.
    pub fn choose_victim(&mut self) -> f64 {
        let seat = self.rng.below(self.ships.len() as u32) as usize;
        let other = self.ships.len() - 1 - seat;
        self.ships[if self.ships[seat].flying() { seat } else { other }].slider.x
    }

    /// Fires a shot that will cross the ships' line at `x`.
    pub fn shoot(&mut self, from: Vec2, x: f64) {
        let fall = match &self.tour {
            Some(tour) => tour.venue().shot_speed * self.pitch(),
            None => self.sortie_speed() + SHOT_LEAD,
        };
        let velocity = towards(from, x, fall);
        self.shots.push(Shot { at: from, velocity });
    }

    pub fn move_shots(&mut self) {
        self.shots.retain_mut(|shot| {
            shot.at += shot.velocity;
            shot.at.y - SHOT_RADIUS <= FIELD.y
        });
    }

    /// Both halves start within the space that the splitter had, so there is always room for them.
    pub fn split(&mut self, splitter: &Enemy) {
        for side in [-1.0, 1.0] {
            let at = splitter.at + vec2(side * splitter.size.x / 4.0, 0.0);
            self.launch(Enemy::new(Kind::Mite, at, side, splitter.speed * MITE_FACTOR));
        }
    }
}
