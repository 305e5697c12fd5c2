//! The tour: five venues, each a set of squadrons and then a boss, with an upgrade after each boss
//! but the last. Whatever it schedules falls on a bar.

#[cfg(test)]
mod balance;
pub mod flight;
mod squadron;
#[cfg(test)]
pub mod tests;
pub mod upgrade;
pub mod venue;

use super::enemy::{Act, Enemy, Kind};
use super::rules::{Event, Waves, is_on_bar};
use super::tuning::*;
use crate::engine::offer::{Offer, OfferEvent};
use crate::engine::prelude::*;
use flight::Leg;
use serde::Serialize;
use upgrade::Upgrade;
use venue::{VENUES, Venue};

#[derive(Clone, Serialize)]
pub struct Tour {
    /// An index into [`VENUES`].
    pub stop: usize,
    pub phase: Phase,
    /// The tick on which the ships reached this venue.
    pub arrived_at: u32,
    /// Fliers that have yet to appear, each with the tick at which it will.
    waiting: Vec<(u32, Enemy)>,
    /// One for each squadron that this venue has sent.
    rolls: Vec<Roll>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Phase {
    /// While the venue is announced, and until the next bar.
    Arriving,
    /// The latest squadron holds the sky.
    Squadron,
    /// Until the last squadron's stragglers have gone.
    Clearing,
    /// Until the boss, its wreck and its prize have gone.
    Boss,
    Choosing(Offer<Upgrade>),
    Finale {
        ticks_left: u32,
    },
}

#[derive(Clone, Copy, Serialize)]
struct Roll {
    /// Members that have not been destroyed.
    survivors: usize,
    /// Of its time.
    bars_left: u32,
}

impl Tour {
    pub fn new() -> Tour {
        let (waiting, rolls) = Default::default();
        Tour { stop: 0, phase: Phase::Arriving, arrived_at: 0, waiting, rolls }
    }

    pub fn venue(&self) -> &'static Venue {
        &VENUES[self.stop]
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Finale { ticks_left: 0 })
    }

    /// How many squadrons this venue has sent.
    pub fn squadrons(&self) -> usize {
        self.rolls.len()
    }

    /// Strikes a member off its squadron's roll. Returns the bonus if it was the very last.
    pub fn strike_off(&mut self, squadron: usize) -> Option<u32> {
        let roll = &mut self.rolls[squadron];
        roll.survivors -= 1;
        (roll.survivors == 0).then_some(WIPE_POINTS + WIPE_POINTS_PER_BAR * roll.bars_left)
    }

    pub fn advance(&mut self, game: &mut Waves, commands: &Commands, events: &mut Vec<Event>) {
        let on_bar = is_on_bar(game.tick);
        let is_announced = self.stop == 0 || game.tick >= self.arrived_at + ARRIVAL_TICKS;
        let is_clear = game.enemies.is_empty() && game.wreck.is_none();
        match &mut self.phase {
            Phase::Arriving if on_bar && is_announced => self.send_squadron(game, events),
            Phase::Squadron if on_bar => self.play_bar(game, events),
            Phase::Clearing if on_bar && is_clear => {
                let venue = self.venue();
                game.wave += 1;
                game.summon(venue.boss, for_ships(venue.boss_health as usize, game) as u32);
                events.push(Event::WaveBegan);
                self.phase = Phase::Boss;
            }
            Phase::Boss if is_clear && game.is_at_rest() => self.leave_venue(game, events),
            Phase::Choosing(offer) => {
                let event = offer.update(commands);
                events.extend(event.map(Event::Offer));
                if let Some(OfferEvent::Closed(upgrade)) = event {
                    game.upgrades.push(upgrade);
                    self.arrive(self.stop + 1, game, events);
                }
            }
            Phase::Finale { ticks_left } => *ticks_left = ticks_left.saturating_sub(1),
            _ => {}
        }
        let now = game.tick;
        for (_, flier) in self.waiting.extract_if(.., |(due, _)| *due <= now) {
            game.enlist(flier);
        }
    }

    fn arrive(&mut self, stop: usize, game: &mut Waves, events: &mut Vec<Event>) {
        *self = Tour { stop, arrived_at: game.tick, ..Tour::new() };
        game.arena = self.venue().arena;
        game.bullets.clear();
        game.shots.clear();
        let (count, is_shielded) = (game.ships.len(), game.has(Upgrade::Limiter));
        for (seat, ship) in game.ships.iter_mut().enumerate() {
            ship.slider = game.arena.berth(seat, count);
            (ship.is_shielded, ship.blast) = (is_shielded, None);
        }
        events.push(Event::Arrived);
    }

    fn leave_venue(&mut self, game: &mut Waves, events: &mut Vec<Event>) {
        if self.stop + 1 < VENUES.len() {
            let records = upgrade::deal(game.seed, self.stop);
            self.phase = Phase::Choosing(Offer::new(records, self.stop, game.ships.len()));
            return;
        }
        game.shots.clear();
        for seat in 0..game.ships.len() {
            let points = game.award(seat, POINTS_PER_LIFE_LEFT * game.ships[seat].lives);
            events.push(Event::Finished { seat, points });
        }
        self.phase = Phase::Finale { ticks_left: FINALE_TICKS };
    }

    fn send_squadron(&mut self, game: &mut Waves, events: &mut Vec<Event>) {
        let number = self.squadrons();
        let stream = SQUADRON_STREAMS + (self.stop * SQUADRONS + number) as u32;
        let mut rng = Rng::stream(game.seed, stream);
        self.waiting = squadron::deal(self.venue(), number, game.tick, &mut rng);
        self.rolls.push(Roll { survivors: self.waiting.len(), bars_left: SQUADRON_BARS });
        self.phase = Phase::Squadron;
        if self.stop + number > 0 {
            game.wave += 1;
            events.push(Event::WaveBegan);
        }
    }

    /// Some of the formation peel off. When few of the latest squadron are left, they make way for
    /// the next. Whatever outstays its time breaks up: those that are attacking do not come back,
    /// and the others flee.
    fn play_bar(&mut self, game: &mut Waves, events: &mut Vec<Event>) {
        game.peel_off(for_ships(self.venue().attackers, game), events);
        self.rolls.iter_mut().for_each(|roll| roll.bars_left = roll.bars_left.saturating_sub(1));
        let latest = self.squadrons() - 1;
        let Roll { survivors, bars_left } = self.rolls[latest];
        let is_last = self.squadrons() == SQUADRONS;
        let few = if is_last { STRAGGLERS } else { VANGUARD };
        if survivors > few && bars_left > 0 {
            return;
        }
        let stays = !is_last && bars_left > 0;
        let mut places = 0..survivors;
        for enemy in &mut game.enemies {
            if let Act::Fly(flight) = &mut enemy.act {
                let place =
                    if stays && flight.squadron == Some(latest) { places.next() } else { None };
                flight.slot = place.map(|it| squadron::vanguard_slot(it, survivors, game.arena));
            }
        }
        if is_last {
            self.phase = Phase::Clearing;
        } else {
            self.send_squadron(game, events);
        }
    }
}

/// An amount for one ship, and half as much again for two.
fn for_ships(amount: usize, game: &Waves) -> usize {
    amount * (1 + game.ships.len()) / 2
}

impl Waves {
    pub fn offer(&self) -> Option<&Offer<Upgrade>> {
        match &self.tour.as_ref()?.phase {
            Phase::Choosing(offer) => Some(offer),
            _ => None,
        }
    }

    /// Someone is alive, nobody is between lives, and nothing is left to catch.
    fn is_at_rest(&self) -> bool {
        self.capsules.is_empty()
            && self.ships.iter().all(|ship| ship.away == 0)
            && self.ships.iter().any(|ship| ship.lives > 0)
    }

    /// Sends so many from the formation at the ships, one after another. A captain takes an escort.
    fn peel_off(&mut self, count: usize, events: &mut Vec<Event>) {
        for turn in 0..count as u32 {
            let victim = self.choose_victim();
            let near = victim + self.rng.spread(PEEL_REACH);
            let Some(index) = self.nearest_in_formation(vec2(near, self.arena.top())) else {
                return;
            };
            let leader = self.enemies[index];
            let swoop = leader.kind.swoop();
            let mark = victim + self.rng.spread(swoop.scatter);
            let x = self.arena.beside(vec2(mark, SHIP_Y), leader.at.x).x;
            let mut wait = turn * PEEL_TICKS;
            if swoop.warns {
                wait += AIM_TICKS;
                events.push(Event::TookAim);
            }
            self.send(index, x, wait);
            if leader.kind == Kind::Captain {
                for side in [-1.0, 1.0] {
                    if let Some(escort) = self.nearest_in_formation(leader.at) {
                        self.send(escort, x + side * ESCORT_GAP, wait);
                    }
                }
            }
        }
    }

    /// Rows count for little, so that any rank may go.
    fn nearest_in_formation(&self, to: Vec2) -> Option<usize> {
        let distance = |index: &usize| {
            let at = self.enemies[*index].at;
            self.arena.way(to.x, at.x).abs() + (at.y - to.y).abs() / 20.0
        };
        let holds = |index: &usize| {
            let act = self.enemies[*index].act;
            matches!(act, Act::Fly(flight) if flight.slot.is_some() && matches!(flight.leg, Leg::Holding))
        };
        (0..self.enemies.len()).filter(holds).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn send(&mut self, index: usize, x: f64, ticks_left: u32) {
        let x = self.arena.within_reach(x);
        if let Act::Fly(flight) = &mut self.enemies[index].act {
            flight.leg = Leg::Aiming { x, ticks_left };
        }
    }
}
