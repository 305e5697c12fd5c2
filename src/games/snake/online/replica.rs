//! Reads a host's update into the client's arena, which holds only what the player can see.
//! [`wire`](super::wire) lists the parts. Whatever the bytes, it neither panics nor takes long.

use super::client::{Client, Path};
use super::wire::*;
use crate::engine::prelude::*;
use crate::games::snake::arena::{Arena, Death, Event, Run};
use crate::games::snake::body::{Body, Stride, shortest};
use crate::games::snake::fighter::{Bullet, Fighter, Id};
use crate::games::snake::food::Morsel;
use crate::games::snake::local::Seat;
use crate::games::snake::packed::Packed;
use crate::games::snake::round::{Finish, Round};
use crate::games::snake::sight::Blip;
use crate::games::snake::tuning::*;
use std::f64::consts::TAU;

pub struct Replica<'a> {
    pub client: &'a mut Client,
    pub arena: &'a mut Arena,
    pub seat: &'a mut Seat,
    pub wire: Reader<'a>,
}

impl Replica<'_> {
    /// Leaves things as they were just before the update's first tick. Returns false if it is
    /// garbled, having made of it what it could.
    pub fn read(mut self, events: &mut Vec<Event>) -> bool {
        self.scene();
        self.round();
        self.seat();
        self.standings();
        self.snakes();
        self.food();
        self.bullets();
        self.names();
        self.events(events);
        self.wire.is_sound()
    }

    fn scene(&mut self) {
        let scene = self.wire.number();
        if scene > 0 {
            self.client.cut_to(scene, self.arena);
        }
    }

    fn round(&mut self) {
        let wire = &mut self.wire;
        let mut round = Round::new(wire.number(), wire.number_up_to(MOST_PLACES));
        round.age = wire.number_up_to(ticks(3600.0));
        if wire.number() > 0 {
            round.finish = Some(Finish { winner: wire.anyone(), ticks_ago: 0 });
        }
        self.arena.round = round;
    }

    fn seat(&mut self) {
        let Seat { run, died, ticks, followed, .. } = self.seat;
        let Run { score, kills, rounds, victories, longest, place, .. } = run;
        for figure in [score, kills, rounds, victories, longest, place] {
            *figure = self.wire.number();
        }
        let is_dead = self.wire.number() > 0;
        if died.is_some() && !is_dead {
            *ticks = 0;
        }
        *died = is_dead.then_some(died.unwrap_or(self.arena.tick));
        *followed = self.wire.id();
    }

    fn standings(&mut self) {
        let Replica { client, wire, .. } = self;
        (client.alive, client.place) = (wire.number(), wire.number());
        for rank in 0..wire.count() {
            let blip = Blip { id: wire.id(), length: wire.number(), at: wire.point(PLACE_GRAIN) };
            client.leaders.truncate(rank as usize);
            client.leaders.push(blip);
        }
    }

    fn snakes(&mut self) {
        let Replica { client, arena, wire, .. } = self;
        let mut known = std::mem::take(&mut arena.snakes);
        let mut certain = client.certain.take();
        client.paths.clear();
        for _ in 0..wire.number_up_to(2 * MOST_PLACES) {
            let (id, length) = (wire.id(), wire.number_up_to(MAX_LENGTH).max(MIN_LENGTH));
            let flags = wire.number_up_to(SHIELD_TICKS << SHIELD_SHIFT | ((1 << SHIELD_SHIFT) - 1));
            let (shield, is_new) = (flags >> SHIELD_SHIFT, flags & 1 == 1);
            let mut snake = match known.iter().position(|snake| snake.id == id) {
                Some(index) if !is_new => known.swap_remove(index),
                _ if !is_new => return wire.spoil(),
                _ => {
                    let mut body = Body::new(wire.point(BODY_GRAIN), 0.0, length, 0.0);
                    (1..length).for_each(|_| body.glide(wire.point(BODY_GRAIN)));
                    body.wanted = body.heading;
                    Fighter::new(id, body, &mut arena.rng)
                }
            };
            let mut path = Path::default();
            for (stride, bit) in path.iter_mut().zip((1..SHIELD_SHIFT).rev()) {
                let boosted = flags >> bit & 1 == 1;
                *stride = Stride(wire.point(BODY_GRAIN), boosted.then(|| wire.point(BODY_GRAIN)));
            }
            snake.shield = shield;
            snake.body.resize(length);
            if id == ME {
                let mut body = certain.take().unwrap_or_else(|| snake.body.clone());
                body.resize(length);
                path.iter().for_each(|&stride| body.follow(stride));
                body.heading = shortest(f64::from(wire.number_up_to(0xFFFF)) * (TAU / 65536.0));
                client.prediction.correct(&mut snake, &body, wire.number(), arena.round.radius());
                client.certain = Some(body);
            }
            arena.snakes.push(snake);
            client.paths.push(path);
        }
    }

    fn food(&mut self) {
        let (wire, morsels) = (&mut self.wire, &mut self.arena.food.morsels);
        for _ in 0..thin_out(morsels, wire) {
            let (start, velocity) = (wire.point(PLACE_GRAIN), wire.point(DRIFT_GRAIN));
            let both = wire.number_up_to(OLDEST_MORSEL << 2 | EMBER);
            let (age, look) = (both >> 2, both & 3);
            morsels.push(Morsel {
                start: Packed::new(start),
                velocity: Packed::new(velocity),
                since: self.arena.tick - age,
                serial: look,
                ember: look == EMBER,
            });
        }
    }

    fn bullets(&mut self) {
        let (wire, bullets) = (&mut self.wire, &mut self.arena.bullets);
        for _ in 0..thin_out(bullets, wire) {
            let (at, velocity) = (wire.point(PLACE_GRAIN), wire.point(FLIGHT_GRAIN));
            // Others' bullets all look alike.
            bullets.push(Bullet { owner: Id::Bot(0), serial: 0, at, velocity });
        }
    }

    fn names(&mut self) {
        let (wire, names) = (&mut self.wire, &mut self.client.names);
        for _ in 0..thin_out(names, wire) {
            let (id, mut name) = (wire.id(), String::new());
            for _ in 0..wire.count() {
                name.push(char::from_u32(wire.number()).unwrap_or('?'));
            }
            names.push((id, name));
        }
    }

    fn events(&mut self, events: &mut Vec<Event>) {
        let wire = &mut self.wire;
        for _ in 0..wire.count() {
            let (kind, by, victim) =
                (wire.number_up_to(ROUND_FINISHED), wire.anyone(), wire.anyone());
            let (at, amount) = (wire.point(PLACE_GRAIN), wire.number());
            events.push(match (kind, by, victim) {
                (SHOT, Some(by), _) => Event::Shot { by, at },
                (HIT, Some(by), Some(victim)) => Event::Hit { by, victim, at, circles: amount },
                (DIED, killer, Some(victim)) => {
                    let death = Death { victim, killer, tick: self.arena.tick };
                    self.arena.announce(death);
                    Event::Died { death, at, points: amount }
                }
                (ROUND_FINISHED, winner, _) => Event::RoundFinished { winner, bonus: amount },
                (ROUND_BEGAN, ..) => Event::RoundBegan,
                _ => return wire.spoil(),
            });
        }
    }
}

/// Removes what is gone from a list, and returns how many new items follow.
fn thin_out<T>(list: &mut Vec<T>, wire: &mut Reader) -> u32 {
    for _ in 0..wire.count() {
        let index = wire.number() as usize;
        if index >= list.len() {
            return wire.spoil();
        }
        list.swap_remove(index);
    }
    wire.count()
}
