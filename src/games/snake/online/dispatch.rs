//! Writes one player's update: what that player can see, less what they already know.
//! [`wire`](super::wire) lists the parts.

use super::wire::*;
use crate::engine::geometry::grid::Grid;
use crate::engine::prelude::*;
use crate::games::snake::arena::{Arena, Event};
use crate::games::snake::fighter::{Bullet, Id};
use crate::games::snake::food::Morsel;
use crate::games::snake::local::Seat;
use crate::games::snake::sight::{Camera, Seen, Sight};
use crate::games::snake::tuning::*;
use crate::games::snake::window::AnyWindow;
use std::collections::BTreeMap;

/// A client's camera runs ahead of the host's, so the window is centred this far in front of the
/// player's head, and is this much wider on each side.
const LEAD: f64 = 28.0;
const MARGIN: f64 = 72.0;
/// One circle in this many is looked at, to tell whether a snake is in the window.
const GLANCE: u32 = 8;
const FOOD_CELL: f64 = 128.0;
/// The longest snakes are in one update of this many.
const UPDATES_PER_STANDINGS: u32 = 8;
/// How many of them the standings show by name.
const NAMED_LEADERS: usize = 5;

/// A point in whole numbers of some grain.
type Grains = [i32; 2];

/// What a client holds. Its lists are in the client's own order.
#[derive(Default)]
pub struct Known {
    /// Counts from 1, and changes whenever the client must start again from nothing.
    scene: u32,
    updates: u32,
    heads: Vec<(Id, Grains)>,
    food: Vec<u64>,
    bullets: Vec<u64>,
    names: Vec<u64>,
    leaders: Vec<Id>,
}

impl Known {
    pub fn scene(&self) -> u32 {
        self.scene
    }

    pub fn forget_all(&mut self) {
        *self = Known { scene: self.scene % 100 + 1, ..Known::default() };
    }

    pub fn forget_name(&mut self, player: Id) {
        let stale = self.names.iter_mut().filter(|key| **key == u64::from(player.code()));
        stale.for_each(|key| *key = u64::MAX);
    }
}

/// All that an update is made from.
pub struct News<'a> {
    pub arena: &'a Arena,
    /// From [`file_food`].
    pub food: &'a Grid,
    pub seat: &'a Seat,
    /// How many of the player's orders have been obeyed in this scene.
    pub answered: u32,
    /// Since the last update.
    pub events: &'a [Event],
    pub names: &'a BTreeMap<Id, &'a str>,
}

/// A crowd drops food by the ten thousand, which is too much to look through for each player.
pub fn file_food(arena: &Arena) -> Grid {
    let (morsels, width) = (&arena.food.morsels, 2.0 * arena.round.radius());
    let area = Rect::around(Vec2::ZERO, vec2(width, width));
    Grid::new(area, FOOD_CELL, morsels.len(), |index| morsels[index].at(arena.tick))
}

pub fn write_update(news: &News, known: &mut Known) -> Vec<u8> {
    let News { arena, seat, .. } = news;
    let course = arena.snake(seat.run.player).map(|snake| Vec2::from_angle(snake.body.heading));
    let centre = seat.camera.centre + course.unwrap_or_default() * LEAD;
    let window = AnyWindow::new(Camera { centre, ..seat.camera }, MARGIN);
    let bounds = window.bounds;
    let (morsels, mut nearby) = (&arena.food.morsels, Vec::new());
    let (place, reach) =
        (|index: usize| morsels[index].at(arena.tick), bounds.size().length() / 2.0);
    news.food.near(bounds.centre(), reach, place, &mut |index, at| {
        if window.contains(at) {
            nearby.push(morsels[index]);
        }
    });
    let mut sight = arena.sight_with(&nearby, seat.run.player, seat.followed, bounds);
    sight.snakes.retain(|Seen { body, .. }| {
        (0..body.length() + GLANCE)
            .step_by(GLANCE as usize)
            .any(|nth| window.contains(body.circle(nth)))
    });
    // A camera that is still on its way to a snake needs to know where that is.
    let unseen = |id: Id| sight.snakes.iter().all(|seen| seen.id != id);
    if let Some(snake) = arena.snake(seat.followed).filter(|snake| unseen(snake.id)) {
        sight.snakes.push(Seen { id: snake.id, body: &snake.body, shield: snake.shield });
    }
    sight.bullets.retain(|bullet| bullet.owner != sight.viewer && window.contains(bullet.at));

    let wire = Writer { bytes: Vec::with_capacity(512), viewer: sight.viewer };
    let mut dispatch = Dispatch { news, sight, window, known, wire };
    dispatch.scene();
    dispatch.round();
    dispatch.seat();
    dispatch.standings();
    dispatch.snakes();
    dispatch.food();
    dispatch.bullets();
    dispatch.names();
    dispatch.events();
    dispatch.known.updates += 1;
    dispatch.wire.bytes
}

struct Dispatch<'a> {
    news: &'a News<'a>,
    sight: Sight<'a>,
    window: AnyWindow,
    known: &'a mut Known,
    wire: Writer,
}

impl Dispatch<'_> {
    fn scene(&mut self) {
        self.wire.number(if self.known.updates == 0 { self.known.scene } else { 0 });
    }

    fn round(&mut self) {
        let round = self.sight.round;
        let rewound = if round.finish.is_none() { TICKS_PER_UPDATE } else { 0 };
        self.wire.numbers([round.number, round.places, round.age.saturating_sub(rewound)]);
        self.wire.number(round.finish.is_some().into());
        round.finish.inspect(|finish| self.wire.anyone(finish.winner));
    }

    fn seat(&mut self) {
        let Seat { run, died, followed, .. } = self.news.seat;
        self.wire.numbers([
            run.score,
            run.kills,
            run.rounds,
            run.victories,
            run.longest,
            run.place,
        ]);
        self.wire.number(died.is_some().into());
        self.wire.id(*followed);
    }

    fn standings(&mut self) {
        let Dispatch { sight, known, wire, .. } = self;
        wire.numbers([sight.alive, sight.followed.map_or(0, |(_, place)| place)]);
        if !known.updates.is_multiple_of(UPDATES_PER_STANDINGS) {
            return wire.number(0);
        }
        wire.number(sight.leaders.len() as u32);
        for blip in &sight.leaders {
            wire.id(blip.id);
            wire.number(blip.length);
            wire.point(blip.at, PLACE_GRAIN);
        }
        known.leaders = sight.leaders.iter().take(NAMED_LEADERS).map(|blip| blip.id).collect();
    }

    fn snakes(&mut self) {
        let Dispatch { sight, known, wire, news, .. } = self;
        let heads = std::mem::take(&mut known.heads);
        wire.number(sight.snakes.len() as u32);
        for &Seen { id, body, shield } in &sight.snakes {
            // A body is where its head has been, so it holds the path of the last few ticks.
            let circle = |index: u32| grains(body.circle(index), BODY_GRAIN);
            let boosts = u32::from(body.boosts) & ((1 << TICKS_PER_UPDATE) - 1);
            let steps = TICKS_PER_UPDATE + boosts.count_ones();
            let is_new = !heads.contains(&(id, circle(steps)));
            wire.id(id);
            wire.numbers([
                body.length(),
                shield.min(SHIELD_TICKS) << SHIELD_SHIFT | boosts << 1 | u32::from(is_new),
            ]);
            let oldest = steps + if is_new { body.length() - 1 } else { 0 };
            if is_new {
                wire.grains(circle(oldest));
            }
            for index in (0..oldest).rev() {
                let (from, to) = (circle(index + 1), circle(index));
                wire.grains([to[0] - from[0], to[1] - from[1]]);
            }
            if id == sight.viewer {
                wire.numbers([turns(body.heading), news.answered]);
            }
            known.heads.push((id, circle(0)));
        }
    }

    fn food(&mut self) {
        let tick = self.sight.tick;
        // One that rebounds has a new start, and is sent afresh.
        let key = |morsel: &Morsel| pair(morsel.serial, morsel.since);
        for morsel in self.wire.changes(&mut self.known.food, &self.sight.food, key) {
            let age = (tick - morsel.since).saturating_sub(TICKS_PER_UPDATE).min(OLDEST_MORSEL);
            let velocity = morsel.velocity.get();
            let start = morsel.at(tick) - velocity * f64::from(age + TICKS_PER_UPDATE);
            self.wire.point(start, PLACE_GRAIN);
            self.wire.point(velocity, DRIFT_GRAIN);
            self.wire.number(age << 2 | if morsel.ember { EMBER } else { morsel.serial % EMBER });
        }
    }

    fn bullets(&mut self) {
        let key = |bullet: &Bullet| pair(bullet.owner.code(), bullet.serial);
        for bullet in self.wire.changes(&mut self.known.bullets, &self.sight.bullets, key) {
            self.wire.point(bullet.at - bullet.velocity * f64::from(TICKS_PER_UPDATE), PLACE_GRAIN);
            self.wire.point(bullet.velocity, FLIGHT_GRAIN);
        }
    }

    fn names(&mut self) {
        let Dispatch { sight, known, wire, news, .. } = self;
        let in_feed = sight.feed.iter().flat_map(|death| [Some(death.victim), death.killer]);
        let mut named = Vec::from_iter(sight.snakes.iter().map(|seen| seen.id));
        named.extend(in_feed.flatten().chain(known.leaders.iter().copied()));
        named.retain(|&id| id.is_player() && id != sight.viewer);
        named.sort_unstable();
        named.dedup();
        for &id in wire.changes(&mut known.names, &named, |id| id.code().into()) {
            let name = news.names.get(&id).copied().unwrap_or_default();
            wire.id(id);
            wire.number(name.chars().count() as u32);
            name.chars().for_each(|letter| wire.number(letter.into()));
        }
    }

    fn events(&mut self) {
        let (viewer, seen) = (self.sight.viewer, |at: Vec2| self.window.contains(at));
        // The client makes its own shots and meals, and hears of the end of its run with its seat.
        let told = |event: &Event| match *event {
            Event::RoundBegan => Some((ROUND_BEGAN, None, None, Vec2::ZERO, 0)),
            Event::Shot { by, at } if by != viewer && seen(at) => {
                Some((SHOT, Some(by), None, at, 0))
            }
            Event::Hit { by, victim, at, circles } if seen(at) => {
                Some((HIT, Some(by), Some(victim), at, circles))
            }
            Event::Died { death, at, points } => {
                let at = if seen(at) || death.killer == Some(viewer) { at } else { NOWHERE };
                Some((DIED, death.killer, Some(death.victim), at, points))
            }
            Event::RoundFinished { winner, bonus } => {
                Some((ROUND_FINISHED, winner, None, Vec2::ZERO, bonus))
            }
            _ => None,
        };
        let events = Vec::from_iter(self.news.events.iter().filter_map(told));
        self.wire.number(events.len() as u32);
        for (kind, by, victim, at, amount) in events {
            self.wire.number(kind);
            self.wire.anyone(by);
            self.wire.anyone(victim);
            self.wire.point(at, PLACE_GRAIN);
            self.wire.number(amount);
        }
    }
}

/// The other half of [`Reader`].
struct Writer {
    bytes: Vec<u8>,
    viewer: Id,
}

impl Writer {
    fn number(&mut self, number: u32) {
        write_number(&mut self.bytes, number);
    }

    fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        numbers.into_iter().for_each(|number| self.number(number));
    }

    fn grains(&mut self, point: Grains) {
        self.numbers(point.map(|signed| (signed << 1 ^ signed >> 31) as u32));
    }

    fn point(&mut self, point: Vec2, grain: f64) {
        self.grains(grains(point, grain));
    }

    fn id(&mut self, id: Id) {
        self.anyone(Some(id));
    }

    fn anyone(&mut self, id: Option<Id>) {
        self.number(match id.map(|id| if id == self.viewer { ME } else { id }) {
            None => 0,
            Some(Id::Player(number)) => 2 * number + 1,
            Some(Id::Bot(number)) => 2 * number + 2,
        });
    }

    /// Brings the client's list, whose keys are `known`, to hold `wanted`. It writes the removals
    /// and the count of additions, and returns those for the caller to write.
    fn changes<'a, T>(
        &mut self,
        known: &mut Vec<u64>,
        wanted: &'a [T],
        key: impl Fn(&T) -> u64,
    ) -> Vec<&'a T> {
        let mut keyed = Vec::from_iter(wanted.iter().map(|item| (key(item), Some(item))));
        keyed.sort_unstable_by_key(|(key, _)| *key);
        let mut gone = Vec::new();
        // From the end, so that each removal leaves the earlier places good.
        for place in (0..known.len()).rev() {
            match keyed.binary_search_by_key(&known[place], |(key, _)| *key) {
                Ok(index) => keyed[index].1 = None,
                Err(_) => {
                    known.swap_remove(place);
                    gone.push(place as u32);
                }
            }
        }
        self.number(gone.len() as u32);
        gone.into_iter().for_each(|place| self.number(place));

        let added = Vec::from_iter(keyed.into_iter().filter_map(|(_, item)| item));
        known.extend(added.iter().map(|item| key(item)));
        self.number(added.len() as u32);
        added
    }
}

fn grains(point: Vec2, grain: f64) -> Grains {
    [point.x, point.y].map(|units| (units * grain).round() as i32)
}

fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
