//! Writes one player's update: what that player can see, less what they already know.
//! [`wire`](super::wire) lists the parts. What is the same for every player is worked out once.

use super::catalogue::Catalogue;
use super::wire::*;
use super::writer::{Grains, Writer, grains, minus};
use crate::engine::prelude::*;
use crate::games::snake::arena::{Arena, Death, Event, FEED_LENGTH, Run};
use crate::games::snake::body::Body;
use crate::games::snake::fighter::{Fighter, Id};
use crate::games::snake::local::Seat;
use crate::games::snake::sight::{Camera, LEADERS};
use crate::games::snake::tuning::*;
use crate::games::snake::window::AnyWindow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A client's camera runs ahead of the host's, so the window is centred this far in front of the
/// player's head, and is this much wider on each side.
const LEAD: f64 = 28.0;
const MARGIN: f64 = 72.0;
/// One circle in this many is looked at, to tell whether a snake is in the window.
const GLANCE: u32 = 8;
/// The longest snakes are in one update of this many.
const UPDATES_PER_STANDINGS: u32 = 8;
/// How many of them the standings show by name.
const NAMED_LEADERS: usize = 5;
/// Among more snakes than this, deaths come too fast to read, and only those in sight are told.
const CROWD: usize = 2 * BATTLE_PLACES as usize;

/// What a client holds. Its lists are in the client's own order, and those of numbers hold places
/// in the [`Index`].
#[derive(Default)]
pub struct Known {
    /// Counts from 1, and changes whenever the client must start again from nothing.
    scene: u32,
    updates: u32,
    origin: Grains,
    /// Its number and age, and whether it has finished.
    round: Option<(u32, u32, bool)>,
    figures: [Option<u32>; 6],
    snakes: Vec<u32>,
    food: Vec<u32>,
    bullets: Vec<u32>,
    /// None is a name that has changed.
    names: Vec<Option<Id>>,
    leaders: Vec<Id>,
    feed: Vec<Death>,
}

impl Known {
    pub fn scene(&self) -> u32 {
        self.scene
    }

    pub fn forget_all(&mut self) {
        *self = Known { scene: self.scene % 100 + 1, ..Known::default() };
    }

    pub fn forget_name(&mut self, player: Id) {
        self.names.iter_mut().filter(|id| **id == Some(player)).for_each(|id| *id = None);
    }
}

/// An arena at an update. Places are those in the arena's own lists.
#[derive(Default)]
pub struct Index {
    snakes: Catalogue,
    food: Catalogue,
    bullets: Catalogue,
    places: BTreeMap<Id, usize>,
    longest_first: Vec<usize>,
}

impl Index {
    /// Every client must be written an update between one call and the next.
    pub fn refile(&mut self, arena: &Arena) {
        let (Arena { snakes, bullets, .. }, radius) = (arena, arena.round.radius());
        // A snake is the same one only if it has come from where its head was.
        let keys = snakes.iter().map(|Fighter { id, body, .. }| {
            let key = |[x, y]: Grains| [id.code(), x as u32, y as u32];
            (key(circle(body, steps(body))), key(circle(body, 0)))
        });
        let spots = snakes.iter().enumerate().flat_map(|(place, Fighter { body, .. })| {
            let glanced = (0..body.length() + GLANCE).step_by(GLANCE as usize);
            glanced.map(move |nth| (place, body.circle(nth)))
        });
        self.snakes.refile(radius, keys, spots);

        // A morsel that rebounds has a new start, and is sent afresh.
        let morsels = arena.food.morsels.iter();
        let keys = morsels.clone().map(|morsel| [morsel.serial, morsel.since, 0]);
        let spots = morsels.map(|morsel| morsel.at(arena.tick)).enumerate();
        self.food.refile(radius, keys.map(|key| (key, key)), spots);

        let keys = bullets.iter().map(|bullet| [bullet.serial, bullet.owner.code(), 0]);
        let spots = bullets.iter().map(|bullet| bullet.at).enumerate();
        self.bullets.refile(radius, keys.map(|key| (key, key)), spots);

        self.places = snakes.iter().map(|snake| snake.id).zip(0..).collect();
        self.longest_first = Vec::from_iter(0..snakes.len());
        self.longest_first.sort_by_key(|&place| Reverse(snakes[place].body.length()));
    }
}

/// All that an update is made from.
pub struct News<'a> {
    pub arena: &'a Arena,
    pub seat: &'a Seat,
    /// How many of the player's orders have been obeyed in this scene.
    pub answered: u32,
    /// Since the last update.
    pub events: &'a [Event],
    pub names: &'a BTreeMap<Id, &'a str>,
}

pub fn write_update(news: &News, index: &mut Index, known: &mut Known) -> Vec<u8> {
    let (Seat { run, camera, followed, .. }, viewer) = (news.seat, news.seat.run.player);
    let own = index.places.get(&run.player).map(|&place| &news.arena.snakes[place].body);
    let course = own.map(|body| Vec2::from_angle(body.heading)).unwrap_or_default();
    let window =
        AnyWindow::new(Camera { centre: camera.centre + course * LEAD, ..*camera }, MARGIN);
    let (followed, wire) = (index.places.get(followed).copied(), Writer::new(viewer));

    let mut dispatch = Dispatch { news, index, known, viewer, followed, window, wire };
    dispatch.scene();
    dispatch.round();
    dispatch.seat();
    dispatch.standings();
    dispatch.snakes();
    dispatch.food();
    dispatch.bullets();
    dispatch.events();
    dispatch.names();
    dispatch.known.updates += 1;
    dispatch.wire.finish()
}

struct Dispatch<'a> {
    news: &'a News<'a>,
    index: &'a mut Index,
    known: &'a mut Known,
    viewer: Id,
    /// The place of the snake that the camera follows.
    followed: Option<usize>,
    window: AnyWindow,
    wire: Writer,
}

impl Dispatch<'_> {
    fn scene(&mut self) {
        let Dispatch { known, wire, window, .. } = self;
        if wire.flag(known.updates == 0) {
            wire.number(known.scene);
        }
        let origin = grains(window.centre, PAN);
        wire.grains(minus(origin, known.origin), PAN.order);
        known.origin = origin;
    }

    fn origin(&self) -> Vec2 {
        vec2(self.known.origin[0].into(), self.known.origin[1].into()) * (1.0 / PAN.grains)
    }

    fn round(&mut self) {
        let (round, wire) = (self.news.arena.round, &mut self.wire);
        let rewound = if round.finish.is_none() { TICKS_PER_UPDATE } else { 0 };
        let state = |age| Some((round.number, age, round.finish.is_some()));
        let age = round.age.saturating_sub(rewound);
        if wire.flag(self.known.round != state(age)) {
            [round.number, round.places, age].into_iter().for_each(|number| wire.number(number));
            wire.flag(round.finish.is_some());
            round.finish.inspect(|finish| wire.anyone(finish.winner));
        }
        self.known.round = state(age + rewound);
    }

    fn seat(&mut self) {
        let Seat { run, died, followed, .. } = self.news.seat;
        let Run { score, kills, rounds, victories, longest, place, .. } = *run;
        let figures = [score, kills, rounds, victories, longest, place];
        for (figure, known) in figures.into_iter().zip(&mut self.known.figures) {
            if self.wire.flag(known.replace(figure) != Some(figure)) {
                self.wire.number(figure);
            }
        }
        self.wire.flag(died.is_some());
        self.wire.id(*followed);
    }

    fn standings(&mut self) {
        let Dispatch { news, index, known, wire, followed, .. } = self;
        let (snakes, order) = (&news.arena.snakes, &index.longest_first);
        let length = |place: usize| snakes[place].body.length();
        let rank = followed.map(|own| order.partition_point(|&other| length(other) > length(own)));
        wire.number(snakes.len() as u32);
        wire.number(rank.map_or(0, |rank| rank as u32 + 1));
        if !known.updates.is_multiple_of(UPDATES_PER_STANDINGS) {
            return wire.count(0);
        }
        // The followed snake comes first among its equals.
        let (longer, rest) = order.split_at(rank.unwrap_or(0));
        let rest = rest.iter().filter(|&&place| Some(place) != *followed);
        let leaders = longer.iter().chain(&*followed).chain(rest).take(LEADERS);
        let leaders = Vec::from_iter(leaders.map(|&place| &snakes[place]));
        wire.count(leaders.len());
        let mut last_length = MAX_LENGTH;
        for Fighter { id, body, .. } in &leaders {
            wire.id(*id);
            wire.golomb(last_length - body.length(), GAP_ORDER);
            wire.point(body.head(), MAP);
            last_length = body.length();
        }
        known.leaders = leaders.iter().take(NAMED_LEADERS).map(|snake| snake.id).collect();
    }

    fn snakes(&mut self) {
        let Dispatch { news, index, known, wire, window, followed, viewer } = self;
        // A camera that is still on its way to a snake needs to know where that is.
        let added =
            index.snakes.bring_up_to_date(&mut known.snakes, window, |_| true, *followed, wire);
        let added = added.len();
        for (nth, &place) in known.snakes.iter().enumerate() {
            let Fighter { id, body, shield, .. } = &news.arena.snakes[place as usize];
            wire.golomb(body.length() - MIN_LENGTH, LENGTH_ORDER);
            wire.golomb((*shield).min(SHIELD_TICKS), 0);
            wire.golomb(boosts(body), 0);
            // A body is where its head has been, so it holds the path of the last few ticks.
            let mut oldest = steps(body);
            let mut step = minus(circle(body, oldest), circle(body, oldest + 1));
            if nth + added >= known.snakes.len() {
                (oldest, step) = (oldest + body.length() - 1, [0, 0]);
                wire.id(*id);
                wire.grains(circle(body, oldest), TAIL.order);
            }
            let mut from = circle(body, oldest);
            for to in (0..oldest).rev().map(|nth| circle(body, nth)) {
                wire.grains(minus(minus(to, from), step), BEND.order);
                (step, from) = (minus(to, from), to);
            }
            if id == viewer {
                wire.bits(turns(body.heading), 16);
                wire.number(news.answered);
            }
        }
    }

    fn food(&mut self) {
        let (origin, arena) = (self.origin(), self.news.arena);
        let Dispatch { index, known, wire, window, .. } = self;
        for &place in index.food.bring_up_to_date(&mut known.food, window, |_| true, None, wire) {
            let morsel = &arena.food.morsels[place as usize];
            let age =
                (arena.tick - morsel.since).saturating_sub(TICKS_PER_UPDATE).min(OLDEST_MORSEL);
            let velocity = morsel.velocity.get();
            let start = morsel.at(arena.tick) - velocity * f64::from(age + TICKS_PER_UPDATE);
            wire.point(start - origin, NEARBY);
            wire.point(velocity, DRIFT);
            if wire.flag(age < OLDEST_MORSEL) {
                wire.golomb(age, 0);
            }
            wire.bits(if morsel.ember { EMBER } else { morsel.serial % EMBER }, 2);
        }
    }

    fn bullets(&mut self) {
        let (origin, bullets) = (self.origin(), &self.news.arena.bullets);
        let Dispatch { index, known, wire, window, viewer, .. } = self;
        let is_anothers = |place: usize| bullets[place].owner != *viewer;
        for &place in
            index.bullets.bring_up_to_date(&mut known.bullets, window, is_anothers, None, wire)
        {
            let bullet = &bullets[place as usize];
            wire.point(bullet.at - bullet.velocity * f64::from(TICKS_PER_UPDATE) - origin, NEARBY);
            let half_a_step = 1 << (15 - FLIGHT_BITS);
            wire.bits(
                (turns(bullet.velocity.angle()) + half_a_step) >> (16 - FLIGHT_BITS),
                FLIGHT_BITS,
            );
        }
    }

    fn events(&mut self) {
        let origin = self.origin();
        let Dispatch { news, known, wire, window, viewer, .. } = self;
        let (seen, viewer) = (|at: Vec2| window.contains(at), *viewer);
        // The client makes its own shots and meals, and hears of the end of its run with its seat.
        for event in news.events {
            let (kind, by, victim, at, amount) = match *event {
                Event::RoundBegan => (ROUND_BEGAN, None, None, None, 0),
                Event::Shot { by, at } if seen(at) && by != viewer => {
                    wire.bits(SHOT, KIND_BITS);
                    wire.id(by);
                    wire.point(at - origin, NEARBY);
                    continue;
                }
                Event::Hit { by, victim, at, circles } if seen(at) => {
                    (HIT, Some(by), Some(victim), Some(at), circles)
                }
                Event::Died { death, at, points } => {
                    let is_near =
                        seen(at) || [Some(death.victim), death.killer].contains(&Some(viewer));
                    if !is_near && news.arena.snakes.len() > CROWD {
                        continue;
                    }
                    known.feed.insert(0, death);
                    known.feed.truncate(FEED_LENGTH);
                    (DIED, death.killer, Some(death.victim), is_near.then_some(at), points)
                }
                Event::RoundFinished { winner, bonus } => {
                    (ROUND_FINISHED, winner, None, None, bonus)
                }
                _ => continue,
            };
            wire.bits(kind, KIND_BITS);
            wire.anyone(by);
            wire.anyone(victim);
            wire.flag(at.is_some());
            at.inspect(|&at| wire.point(at - origin, NEARBY));
            wire.number(amount);
        }
        wire.bits(NO_MORE, KIND_BITS);
    }

    fn names(&mut self) {
        let Dispatch { news, known, wire, viewer, .. } = self;
        let in_feed = known.feed.iter().flat_map(|death| [Some(death.victim), death.killer]);
        let in_sight = known.snakes.iter().map(|&place| news.arena.snakes[place as usize].id);
        let named = in_sight.chain(in_feed.flatten()).chain(known.leaders.iter().copied());
        let named = Vec::from_iter(named.filter(|id| id.is_player() && id != viewer).map(Some));
        wire.thin_out(&mut known.names, |id| named.contains(id));
        let kept = known.names.len();
        for id in named {
            if !known.names.contains(&id) {
                known.names.push(id);
            }
        }
        wire.count(known.names.len() - kept);
        for &id in known.names[kept..].iter().flatten() {
            let name = news.names.get(&id).copied().unwrap_or_default();
            wire.id(id);
            wire.count(name.chars().count());
            name.chars().for_each(|letter| wire.number(letter.into()));
        }
    }
}

/// A bit for each of the update's ticks, the latest lowest.
fn boosts(body: &Body) -> u32 {
    u32::from(body.boosts) & ((1 << TICKS_PER_UPDATE) - 1)
}

/// How many circles a body has laid since the last update.
fn steps(body: &Body) -> u32 {
    TICKS_PER_UPDATE + boosts(body).count_ones()
}

fn circle(body: &Body, nth: u32) -> Grains {
    grains(body.circle(nth), TAIL)
}
