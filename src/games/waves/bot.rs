//! A bot that weighs every place on its line: what could hit it there or on the way, and what it
//! could shoot or catch. It acts on each look at the field only after its reaction time.

use super::arena::Arena;
use super::boss::Stage;
use super::enemy::{Act, Enemy, Kind};
use super::rules::Waves;
use super::ship::Ship;
use super::tour::flight::{CLING_TICKS, Leg};
use super::tour::upgrade::Upgrade;
use super::tuning::*;
use crate::engine::bot::Reflex;
use crate::engine::geometry::mirrored;
use crate::engine::pickup;
use crate::engine::prelude::*;
use crate::engine::slider::STEPS_ACROSS;

/// Between the places that it considers.
const PLACE_SPACING: f64 = 12.0;
/// How far each way round a ring it looks for one.
const RING_RANGE: f64 = 480.0;
/// How many ticks ahead it looks for trouble, beyond the time that it takes to react.
const FORESIGHT: f64 = 45.0;
/// Trouble that is this many ticks away counts half.
const HALF_FEAR_TICKS: f64 = 15.0;
/// The room that it likes to leave a threat.
const ELBOW_ROOM: f64 = 30.0;
/// What things are worth, against 1 for lining up on an enemy at the top of the field.
const CRASH_COST: f64 = 400.0;
const CAPSULE_WORTH: f64 = 9.0;
const CROSSING_COST: f64 = 5.0;
/// It bombs when the safest plan is still this risky, where 1 is a certain crash at once.
const PANIC: f64 = 0.45;

pub struct Bot {
    seat: usize,
    skill: Skill,
    /// Its cue is the tick of its latest look.
    reflex: Reflex<u32>,
    rng: Rng,
    looked_at: u32,
    /// What it decided at that look, and has yet to act on.
    plan: Plan,
    /// Where it is heading meanwhile.
    goal: f64,
    /// The record that it is reaching for.
    wanted: Option<Upgrade>,
}

#[derive(Clone, Copy)]
struct Plan {
    x: f64,
    fire: bool,
    bomb: bool,
}

/// Something that will be on the ships' line between two times, counted in ticks from now.
struct Threat {
    ticks: [f64; 2],
    /// Where it is now, and its sideways speed.
    x: f64,
    drift: f64,
    /// How near its centre a ship's centre is hit.
    reach: f64,
}

impl Threat {
    /// Something on a straight course. `size` is its own and the hull's together.
    fn falling(at: Vec2, velocity: Vec2, size: Vec2) -> Threat {
        let reach = size * 0.5 + vec2(0.0, velocity.y);
        let ticks = [-reach.y, reach.y].map(|edge| (SHIP_Y + edge - at.y) / velocity.y);
        Threat { ticks, x: at.x, drift: velocity.x, reach: reach.x }
    }

    /// A swoop is judged by the end of its curve, as if it had been straight all along.
    fn of(enemy: &Enemy, hull: Vec2) -> Option<Threat> {
        let Act::Fly(flight) = enemy.act else {
            return Some(Threat::falling(enemy.at, enemy.velocity(), enemy.size + hull));
        };
        let size = enemy.kind.build().size + hull;
        match flight.leg {
            Leg::Swooping(curve) => {
                let velocity = curve.last_velocity();
                let at = curve.end() - velocity * ((1.0 - curve.progress) / curve.rate);
                let mut threat = Threat::falling(at, velocity, size);
                if enemy.kind == Kind::Burr {
                    threat.ticks[1] += f64::from(CLING_TICKS);
                }
                Some(threat)
            }
            Leg::Clinging { ticks_left } => {
                let ticks = [0.0, f64::from(ticks_left) + 6.0];
                Some(Threat { ticks, x: enemy.at.x, drift: 0.0, reach: size.x / 2.0 })
            }
            _ => None,
        }
    }
}

impl crate::engine::bot::Bot<Waves> for Bot {
    fn new(seat: usize, skill: Skill, rng: Rng) -> Bot {
        let plan = Plan { x: FIELD.x / 2.0, fire: false, bomb: false };
        let reflex = Reflex::new(skill);
        Bot { seat, skill, reflex, rng, looked_at: 0, plan, goal: plan.x, wanted: None }
    }

    fn command(&mut self, game: &Waves) -> Command {
        let ship = &game.ships[self.seat];
        if let Some(offer) = game.offer() {
            let wanted = *self.wanted.get_or_insert_with(|| self.rng.pick(&offer.records));
            return offer.command_to_take(wanted, self.skill);
        }
        if self.wanted.take().is_some() {
            (self.goal, self.plan.x) = (ship.slider.x, ship.slider.x);
        }
        self.reflex.notices(self.looked_at, &mut self.rng);
        let mut bomb = false;
        if self.reflex.ready() {
            self.goal = self.plan.x + self.reflex.error * FIELD.x;
            bomb = self.plan.bomb && ship.safe == 0;
            self.plan = self.look(game, ship);
            self.looked_at = game.tick;
        }
        let mut command = self.skill.turn(ship.slider.steps_to(self.goal));
        command.held.set(Button::Primary, self.plan.fire);
        command.pressing(Button::Second, bomb)
    }
}

impl Bot {
    fn look(&mut self, game: &Waves, ship: &Ship) -> Plan {
        let threats = self.threats(game, ship);
        let prizes = self.prizes(game, ship);
        let mut best = (f64::MIN, ship.slider.x, 0.0);
        let [first, last] = [-1.0, 1.0].map(|side| match game.arena {
            Arena::Sky => game.arena.within_reach(side * FIELD.x),
            Arena::Ring => ship.slider.x + side * RING_RANGE,
        });
        for place in 0..=((last - first) / PLACE_SPACING) as u32 {
            let x = first + PLACE_SPACING * f64::from(place);
            let risk: f64 = threats.iter().map(|threat| self.risk(threat, ship, x)).sum();
            let gain: f64 = prizes.iter().map(|prize| prize.worth_from(x)).sum();
            let worth = gain - CRASH_COST * risk - CROSSING_COST * (x - self.goal).abs() / FIELD.x;
            if worth > best.0 {
                best = (worth, x, risk);
            }
        }
        let (_, x, risk) = best;
        Plan { x, fire: game.enemies.iter().any(|enemy| enemy.at.y > 0.0), bomb: risk > PANIC }
    }

    /// Ticks from a look to acting on it.
    fn delay(&self) -> f64 {
        f64::from(self.skill.reaction + 1)
    }

    /// Each is misjudged separately, so a crowd is harder to thread than a single enemy.
    fn threats(&mut self, game: &Waves, ship: &Ship) -> Vec<Threat> {
        let hull = game.hull();
        let shot_size = vec2(2.0, 2.0) * SHOT_RADIUS;
        let mut threats = Vec::from_iter(game.enemies.iter().filter_map(|it| Threat::of(it, hull)));
        threats.extend(
            game.shots.iter().map(|shot| Threat::falling(shot.at, shot.velocity, shot_size + hull)),
        );
        if let Some((_, fight)) = game.boss()
            && fight.attack.pattern.burns()
            && matches!(fight.stage, Stage::Telling | Stage::Attacking)
        {
            let wait =
                if fight.stage == Stage::Telling { BOSS_TELL_TICKS - fight.clock } else { 0 };
            let (wait, drift) = (f64::from(wait), fight.attack.drift());
            let (ticks, reach) = ([wait, wait + FORESIGHT], (BEAM_WIDTH + hull.x) / 2.0);
            let beam = |x: f64| Threat { ticks, x: x - drift * wait, drift, reach };
            threats.extend(fight.landings(game.arena).into_iter().map(beam));
        }
        let soon = self.delay().max(f64::from(ship.safe))..self.delay() + FORESIGHT;
        threats.retain(|threat| threat.ticks[0] < soon.end && threat.ticks[1] > soon.start);
        for threat in &mut threats {
            threat.x = ship.slider.x + game.arena.way(ship.slider.x, threat.x);
            threat.x += self.rng.spread(self.skill.error * FIELD.x);
        }
        threats
    }

    /// How likely a threat is to hit a ship that makes for `x`, discounted by how far off that is.
    fn risk(&self, threat: &Threat, ship: &Ship, x: f64) -> f64 {
        let speed = self.skill.top_speed * FIELD.x / STEPS_ACROSS;
        let travel =
            |from: f64, to: f64, ticks: f64| to.min(from + speed * ticks).max(from - speed * ticks);
        let turning_point = travel(ship.slider.x, self.goal, self.delay());
        let (from, to) = (threat.ticks[0].max(self.delay()), threat.ticks[1]);
        let arrival = (self.delay() + (x - turning_point).abs() / speed).max(from).min(to);
        // The offset changes steadily between these moments, so they bracket every value of it.
        let [a, b, c] = [from, arrival, to].map(|ticks| {
            travel(turning_point, x, ticks - self.delay()) - (threat.x + threat.drift * ticks)
        });
        let nearest = a.min(b).min(c).max(-a.max(b).max(c)).max(0.0);
        let closeness = (1.0 - (nearest - threat.reach) / ELBOW_ROOM).clamp(0.0, 1.0);
        closeness * closeness * closeness / (1.0 + (from - self.delay()) / HALF_FEAR_TICKS)
    }

    fn prizes(&self, game: &Waves, ship: &Ship) -> Vec<Prize> {
        let (arena, mut prizes) = (game.arena, Vec::new());
        if let Some((_, fight)) = game.boss()
            && let Some(guard) = fight.boss.guard()
        {
            let openings = guard.openings_at(f64::from(fight.age) + 2.0 * self.delay() + 20.0);
            prizes.extend(openings.map(|x| Prize { x, reach: guard.width * 0.8, worth: 9.0 }));
        }
        let is_in_range = |enemy: &&Enemy| enemy.at.y > arena.top() && enemy.at.y < MUZZLE_Y;
        for enemy in game.enemies.iter().filter(is_in_range) {
            let (velocity, half) = (enemy.velocity(), enemy.size.x / 2.0);
            let closing = (arena.bullet_speed() + velocity.y).max(1.0);
            let x = enemy.at.x + velocity.x * (self.delay() + (MUZZLE_Y - enemy.at.y) / closing);
            let x = if arena == Arena::Sky { mirrored(x, half, FIELD.x - half) } else { x };
            prizes.push(Prize { x, reach: half, worth: 1.0 + 4.0 * enemy.at.y / FIELD.y });
        }
        for capsule in &game.capsules {
            if (0.0..FORESIGHT + self.delay())
                .contains(&pickup::ticks_to_fall(capsule.centre.y, SHIP_Y))
            {
                prizes.push(Prize { x: capsule.centre.x, reach: SCOOP.x, worth: CAPSULE_WORTH });
            }
        }
        if arena == Arena::Ring {
            for prize in &mut prizes {
                prize.x = ship.slider.x + arena.way(ship.slider.x, prize.x);
            }
        } else if game.ships.get(1 - self.seat).is_some_and(Ship::flying) {
            // It leaves the other half of the field to its partner.
            let side = if self.seat == 0 { -1.0 } else { 1.0 };
            prizes.retain(|prize| side * (prize.x - FIELD.x / 2.0) > -prize.reach);
            prizes.push(Prize {
                x: FIELD.x * (0.5 + side / 4.0),
                reach: FIELD.x / 2.0,
                worth: 1.0,
            });
        }
        prizes
    }
}

/// A reason to be within `reach` of `x`.
struct Prize {
    x: f64,
    reach: f64,
    worth: f64,
}

impl Prize {
    fn worth_from(&self, x: f64) -> f64 {
        let miss = (x - self.x) / self.reach;
        self.worth * (1.0 - miss * miss).max(0.0)
    }
}
