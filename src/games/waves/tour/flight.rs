//! How the members of a squadron fly: in on a curve, in formation, down at a ship and round again.
//! Unlike a sortie's enemies, they pass over one another.

use crate::engine::prelude::*;
use crate::engine::tempo::Tempo;
use crate::games::waves::arena::{Arena, SPINDLE_Y};
use crate::games::waves::enemy::{Act, Enemy, Kind};
use crate::games::waves::rules::{Event, Waves};
use crate::games::waves::tuning::*;
use serde::Serialize;

/// How far a formation in the sky sways each way, and the ticks a radian of that.
const SWAY: f64 = 52.0;
const SWAY_TICKS: f64 = 67.0;
/// The share by which it spreads and closes, twice in each sway.
const BREATH: f64 = 0.04;
/// How fast the rows of a ring turn, as on the rim. The middle one goes against the others.
const SPIN: f64 = 2.4;
const MIDDLE_GROOVES: std::ops::Range<f64> = SPINDLE_Y + 110.0..SPINDLE_Y + 150.0;
/// How fast a flier makes for a new slot.
const CLOSING_SPEED: f64 = 7.0;
/// The way back to a slot, and the way out when the squadron's time is up.
const RETURN_TICKS: f64 = 80.0;
const FLEE_TICKS: f64 = 70.0;
/// A skipper moves only in this share of each beat.
const HOP: f64 = 1.0 / 3.0;
pub const CLING_TICKS: u32 = ticks(2.6);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Flight {
    /// Its number in the venue. A mite belongs to none.
    pub squadron: Option<usize>,
    /// Its place in the formation, until the formation breaks up.
    pub slot: Option<Vec2>,
    pub leg: Leg,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Leg {
    Joining(Curve),
    Holding,
    /// About to strike at `x` on the ships' line.
    Aiming {
        x: f64,
        ticks_left: u32,
    },
    /// The curve ends on the ships' line, and the flier carries straight on.
    Swooping(Curve),
    /// A burr, stuck on the ships' line.
    Clinging {
        ticks_left: u32,
    },
    /// On its way out. At the end of the curve it is gone.
    Leaving(Curve),
}

/// A Bézier curve, and how far along it a flier is.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Curve {
    points: [Vec2; 6],
    /// From 0 to 1, and what a tick adds to that.
    pub progress: f64,
    pub rate: f64,
}

/// How a kind attacks.
pub struct Swoop {
    ticks: f64,
    /// How far from its victim it may aim.
    pub scatter: f64,
    /// How far it swings out on the way, and how far aside it is with a fifth of the way to go.
    swing: f64,
    slant: f64,
    /// How far along it fires, and where each volley lands, measured from straight below.
    volleys: &'static [f64],
    spread: &'static [f64],
    /// It shows its aim first.
    pub warns: bool,
}

impl Kind {
    pub const fn swoop(self) -> Swoop {
        let plain = Swoop {
            ticks: 140.0,
            scatter: 130.0,
            swing: 210.0,
            slant: 0.0,
            volleys: &[],
            spread: &[0.0],
            warns: false,
        };
        match self {
            Kind::Diver | Kind::Gunner => {
                Swoop { ticks: 66.0, scatter: 0.0, swing: 0.0, warns: true, ..plain }
            }
            Kind::Spinner => Swoop { ticks: 150.0, swing: 330.0, slant: 70.0, ..plain },
            Kind::Skipper => Swoop { ticks: 150.0, scatter: 40.0, swing: 420.0, ..plain },
            Kind::Armoured => Swoop { ticks: 170.0, scatter: 30.0, swing: 0.0, ..plain },
            Kind::Burr => Swoop { ticks: 100.0, scatter: 240.0, swing: 60.0, ..plain },
            Kind::Mite => Swoop { ticks: 85.0, swing: 40.0, ..plain },
            Kind::Bomber => {
                Swoop { ticks: 190.0, swing: 520.0, volleys: &[0.3, 0.42, 0.54], ..plain }
            }
            Kind::Captain => {
                Swoop { scatter: 0.0, volleys: &[0.4], spread: &[-130.0, 0.0, 130.0], ..plain }
            }
            Kind::Drone | Kind::Splitter | Kind::Boss(_) => plain,
        }
    }
}

impl Curve {
    pub fn new(points: [Vec2; 6], ticks: f64) -> Curve {
        Curve { points, progress: 0.0, rate: 1.0 / ticks }
    }

    fn straight(from: Vec2, to: Vec2, ticks: f64) -> Curve {
        Curve::new([0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|share| from.lerp(to, share)), ticks)
    }

    /// Up and over, and then down to `x` on the ships' line.
    pub fn swoop(kind: Kind, from: Vec2, x: f64, haste: f64) -> Curve {
        let Swoop { ticks, swing, slant, .. } = kind.swoop();
        let (end, side) = (vec2(x, SHIP_Y), (from.x - x).signum());
        let point = |x: f64, share: f64| vec2(x, from.lerp(end, share).y);
        let points = [
            from,
            point(from.x + side * swing / 3.0, -0.15),
            point(from.x + side * swing / 2.0, 0.3),
            point(x - side * swing + 2.0 * side * slant, 0.55),
            point(x - side * slant, 0.75),
            end,
        ];
        Curve::new(points, ticks / haste)
    }

    pub fn end(&self) -> Vec2 {
        self.points[5]
    }

    /// The move that it makes in a tick, at its end and beyond.
    pub fn last_velocity(&self) -> Vec2 {
        (self.points[5] - self.points[4]) * (5.0 * self.rate)
    }

    /// Moves on by so many ticks, and returns the place there.
    fn advance(&mut self, ticks: f64) -> Vec2 {
        self.progress += self.rate * ticks;
        if self.progress >= 1.0 {
            return self.end() + self.last_velocity() * ((self.progress - 1.0) / self.rate);
        }
        // De Casteljau's construction.
        let mut points = self.points;
        for count in (1..points.len()).rev() {
            for index in 0..count {
                points[index] = points[index].lerp(points[index + 1], self.progress);
            }
        }
        points[0]
    }
}

/// Where a slot is at a tick.
pub fn slot_at(slot: Vec2, tick: u32, arena: Arena) -> Vec2 {
    let now = f64::from(tick);
    let shift = match arena {
        Arena::Sky => {
            let phase = now / SWAY_TICKS;
            SWAY * sin(phase) + (slot.x - FIELD.x / 2.0) * BREATH * cos(2.0 * phase)
        }
        Arena::Ring if MIDDLE_GROOVES.contains(&slot.y) => -SPIN * now,
        Arena::Ring => SPIN * now,
    };
    slot + vec2(shift, 0.0)
}

impl Flight {
    pub fn is_over(&self) -> bool {
        matches!(self.leg, Leg::Leaving(curve) if curve.progress >= 1.0)
    }
}

impl Waves {
    pub fn fly(&mut self, index: usize, events: &mut Vec<Event>) {
        let mut enemy = self.enemies[index];
        let Act::Fly(mut flight) = enemy.act else { return };
        let arena = self.arena;
        enemy.was = enemy.at;
        if let (Leg::Holding | Leg::Aiming { .. }, Some(slot)) = (flight.leg, flight.slot) {
            let way = arena.beside(slot_at(slot, self.tick, arena), enemy.at.x) - enemy.at;
            enemy.at += way.unit() * way.length().min(CLOSING_SPEED);
        }
        flight.leg = match flight.leg {
            Leg::Joining(mut curve) => {
                enemy.at = curve.advance(1.0);
                if curve.progress < 1.0 { Leg::Joining(curve) } else { Leg::Holding }
            }
            Leg::Holding if flight.slot.is_some() => Leg::Holding,
            Leg::Holding => {
                let exit = vec2(enemy.at.x, arena.top() - enemy.size.y);
                Leg::Leaving(Curve::straight(enemy.at, exit, FLEE_TICKS))
            }
            Leg::Aiming { x, ticks_left: 0 } => self.strike_at(x, &enemy, events),
            Leg::Aiming { x, ticks_left } => Leg::Aiming { x, ticks_left: ticks_left - 1 },
            Leg::Swooping(curve) => self.swoop(&mut enemy, curve, flight.slot, events),
            Leg::Clinging { ticks_left: 0 } => {
                Leg::Leaving(Curve::straight(enemy.at, vec2(enemy.at.x, FIELD.y + 30.0), 12.0))
            }
            Leg::Clinging { ticks_left } => Leg::Clinging { ticks_left: ticks_left - 1 },
            Leg::Leaving(mut curve) => {
                enemy.at = curve.advance(1.0);
                Leg::Leaving(curve)
            }
        };
        enemy.size = arena.footprint(enemy.kind.build().size, enemy.at.y);
        self.enemies[index] = Enemy { act: Act::Fly(flight), ..enemy };
    }

    /// A gunner fires from its slot. Any other goes itself.
    fn strike_at(&mut self, x: f64, enemy: &Enemy, events: &mut Vec<Event>) -> Leg {
        if enemy.kind == Kind::Gunner {
            events.push(Event::EnemyFired { at: enemy.muzzle() });
            self.shoot(enemy.muzzle(), x);
            return Leg::Holding;
        }
        events.extend(enemy.kind.swoop().warns.then_some(Event::Dived));
        Leg::Swooping(Curve::swoop(enemy.kind, enemy.at, x, self.haste()))
    }

    fn swoop(
        &mut self,
        enemy: &mut Enemy,
        mut curve: Curve,
        slot: Option<Vec2>,
        events: &mut Vec<Event>,
    ) -> Leg {
        let before = curve.progress;
        let is_hopping = Tempo::steady(BPM, self.tick).beat.fract() < HOP;
        enemy.at = curve.advance(match enemy.kind {
            Kind::Skipper if is_hopping => 1.0 / HOP,
            Kind::Skipper => 0.0,
            _ => 1.0,
        });
        let Swoop { volleys, spread, .. } = enemy.kind.swoop();
        if volleys.iter().any(|share| (before..curve.progress).contains(share)) {
            events.push(Event::EnemyFired { at: enemy.muzzle() });
            spread.iter().for_each(|offset| self.shoot(enemy.muzzle(), enemy.at.x + offset));
        }
        if enemy.kind == Kind::Burr && curve.progress >= 1.0 {
            return Leg::Clinging { ticks_left: CLING_TICKS };
        }
        if enemy.area().y <= FIELD.y {
            return Leg::Swooping(curve);
        }
        let Some(slot) = slot else { return Leg::Leaving(curve) };
        // Past the bottom, it comes round again from the top.
        let end = slot_at(slot, self.tick + RETURN_TICKS as u32, self.arena);
        enemy.at = vec2(end.x, self.arena.top() - enemy.size.y);
        enemy.was = enemy.at;
        Leg::Joining(Curve::straight(enemy.at, end, RETURN_TICKS))
    }

    /// A splitter's halves carry on down. One that breaks too near the ships' line leaves none.
    pub fn scatter_mites(&mut self, splitter: &Enemy) {
        if splitter.at.y > SHIP_Y - MITE_CLEARANCE {
            return;
        }
        for side in [-1.0, 1.0] {
            let at = splitter.at + vec2(side * splitter.size.x / 4.0, 0.0);
            let curve = Curve::swoop(Kind::Mite, at, at.x + side * MITE_SPREAD, self.haste());
            let flight = Flight { squadron: None, slot: None, leg: Leg::Swooping(curve) };
            self.enlist(Enemy { act: Act::Fly(flight), ..Enemy::new(Kind::Mite, at, side, 0.0) });
        }
    }
}
