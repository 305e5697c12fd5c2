//! The authority for one room: an arena, and for each player a queue of orders and a record of what
//! they have been told.

use super::dispatch::{Index, Known, News, write_update};
use super::pacer::Pacer;
use super::wire::{AGAIN, ORDERS, Order, Reader, TICKS_PER_UPDATE};
use crate::engine::prelude::*;
use crate::games::snake::arena::{Arena, Event, Run};
use crate::games::snake::brain::near_wall;
use crate::games::snake::fighter::Id;
use crate::games::snake::local::Seat;
use crate::games::snake::round::Finish;
use crate::games::snake::tuning::INTERVAL_TICKS;
use std::collections::{BTreeMap, VecDeque};

/// A round has a winner only if one in this many of the others was killed. Otherwise they left, or
/// made for the wall, and it is a walkover.
const RIVALS_PER_KILL: u32 = 3;

/// A player, as the host's owner numbers them.
pub type Player = u32;

pub struct Host {
    pub(super) arena: Arena,
    members: BTreeMap<Player, Member>,
    /// Since the last updates.
    events: Vec<Event>,
    /// In this round, by anyone.
    kills: u32,
    index: Index,
}

struct Member {
    name: String,
    seat: Seat,
    orders: VecDeque<Order>,
    pacer: Pacer,
    answered: u32,
    /// The last in this scene.
    last_order: Option<Order>,
    /// The run has had some input.
    attended: bool,
    known: Known,
}

/// What came of a tick.
#[derive(Default)]
pub struct Tick {
    /// Each run that ended in death.
    pub ended: Vec<(Player, Run)>,
    /// A message for each player, or none at all between updates.
    pub updates: Vec<(Player, Vec<u8>)>,
}

/// Why a message is not taken, and its sender should go.
#[derive(Debug, PartialEq)]
pub enum Rejection {
    /// No client of this version would send it.
    Malformed,
    /// It asks for another run, after a whole one with no input.
    Idle,
}

impl Host {
    /// An arena for `places` snakes, which is at most [`MOST_PLACES`](super::wire::MOST_PLACES).
    pub fn new(places: u32, seed: u32) -> Host {
        let arena = Arena::new(places, &[], seed);
        Host {
            arena,
            members: BTreeMap::new(),
            events: Vec::new(),
            kills: 0,
            index: Index::default(),
        }
    }

    /// Starts a run for a player who is not in the room. Someone who has the room to themselves
    /// gets a fresh round.
    pub fn admit(&mut self, player: Player, name: &str) {
        let id = id_of(player);
        if self.members.is_empty() {
            self.arena = Arena::new(self.arena.round.places, &[id], self.arena.rng.bits());
            (self.events, self.kills) = (Vec::new(), 0);
        }
        self.arena.join(id);
        let mut member = Member {
            name: String::new(),
            seat: Seat::new(&self.arena, id),
            orders: VecDeque::new(),
            pacer: Pacer::default(),
            answered: 0,
            last_order: None,
            attended: false,
            known: Known::default(),
        };
        member.cut();
        self.members.insert(player, member);
        self.rename(player, name);
    }

    /// Takes a player out of the room, and returns their run if one was being played.
    pub fn dismiss(&mut self, player: Player) -> Option<Run> {
        self.members.remove(&player);
        self.arena.leave(id_of(player)).filter(|run| run.rounds > 0)
    }

    /// The player has a new connection, and is told everything afresh.
    pub fn resume(&mut self, player: Player) {
        self.members.entry(player).and_modify(Member::cut);
    }

    pub fn rename(&mut self, player: Player, name: &str) {
        let name = if name.is_empty() { format!("GUEST {}", player + 1) } else { name.into() };
        self.members.entry(player).and_modify(|member| member.name = name);
        self.members.values_mut().for_each(|member| member.known.forget_name(id_of(player)));
    }

    /// Whether a player who came now would play at once.
    pub fn is_open(&self) -> bool {
        self.arena.round.is_open()
    }

    /// Whether the next tick is the first of a new round.
    pub fn is_about_to_begin_round(&self) -> bool {
        self.arena.round.finish.is_some_and(|finish| finish.ticks_ago == INTERVAL_TICKS)
    }

    /// The players', in the order of their numbers.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.values().map(|member| member.name.as_str())
    }

    /// Takes a player's message. One that is rejected changes nothing.
    pub fn receive(&mut self, player: Player, message: &[u8]) -> Result<(), Rejection> {
        let Some(member) = self.members.get_mut(&player) else { return Ok(()) };
        let mut wire = Reader::new(message);
        match wire.number() {
            ORDERS => {
                let (scene, mut orders) = (wire.number(), Vec::new());
                while wire.has_more() {
                    orders.push(Order(wire.number_up_to(Order::GREATEST)));
                }
                if !wire.is_sound() {
                    return Err(Rejection::Malformed);
                }
                // Orders from an earlier scene were meant for a snake that faced another way.
                if scene == member.known.scene() {
                    member.orders.extend(orders);
                }
            }
            AGAIN if wire.is_sound() => {
                if member.seat.died.is_some() && !member.attended {
                    return Err(Rejection::Idle);
                }
                self.arena.join(id_of(player));
                if member.seat.died.is_some() {
                    member.take_seat(&self.arena);
                }
            }
            _ => return Err(Rejection::Malformed),
        }
        Ok(())
    }

    pub fn update(&mut self) -> Tick {
        for member in self.members.values_mut() {
            member.obey(&mut self.arena);
        }
        let earlier = self.events.len();
        self.arena.update(&mut self.events);
        self.void_walkover(earlier);
        let events = &self.events[earlier..];
        let round_began = events.contains(&Event::RoundBegan);
        // A crowd makes many shots, and a seat need hear of none of them.
        let is_grave = |event: &Event| matches!(event, Event::Died { .. } | Event::RunEnded(_));
        let deaths = Vec::from_iter(events.iter().copied().filter(is_grave));

        let mut tick = Tick::default();
        for (&player, member) in &mut self.members {
            let was_alive = member.seat.died.is_none();
            member.seat.keep_up(&self.arena, &deaths);
            if was_alive && member.seat.died.is_some() {
                tick.ended.push((player, member.seat.run));
            }
            if round_began && !member.take_seat(&self.arena) {
                member.cut();
            }
        }
        if self.arena.tick.is_multiple_of(TICKS_PER_UPDATE) {
            tick.updates = self.write_updates();
        }
        tick
    }

    /// Takes back a victory that was not fought for. `earlier` events are from before this tick.
    fn void_walkover(&mut self, earlier: usize) {
        let Host { arena, events, kills, .. } = self;
        for event in &mut events[earlier..] {
            match *event {
                Event::RoundBegan => *kills = 0,
                Event::Died { death, .. } => *kills += u32::from(death.killer.is_some()),
                Event::RoundFinished { winner: Some(winner), bonus }
                    if *kills * RIVALS_PER_KILL < arena.round.places - 1 =>
                {
                    if let Some(run) = arena.run_mut(winner) {
                        run.victories -= 1;
                        (run.score, run.round_score) = (run.score - bonus, run.round_score - bonus);
                    }
                    arena.round.finish = Some(Finish { winner: None, ticks_ago: 0 });
                    *event = Event::RoundFinished { winner: None, bonus: 0 };
                }
                _ => {}
            }
        }
    }

    fn write_updates(&mut self) -> Vec<(Player, Vec<u8>)> {
        let (mut names, mut readers) = (BTreeMap::new(), Vec::new());
        for (&player, Member { name, seat, answered, known, .. }) in &mut self.members {
            names.insert(id_of(player), name.as_str());
            readers.push((player, &*seat, *answered, known));
        }
        let (arena, names, events) = (&self.arena, &names, &std::mem::take(&mut self.events));
        let index = &mut self.index;
        index.refile(arena);
        let write = |(player, seat, answered, known)| {
            (player, write_update(&News { arena, seat, answered, events, names }, index, known))
        };
        readers.into_iter().map(write).collect()
    }
}

impl Member {
    /// Begins a new scene.
    fn cut(&mut self) {
        self.known.forget_all();
        self.orders.clear();
        (self.pacer, self.answered, self.last_order) = (Pacer::default(), 0, None);
    }

    /// Moves to the player's new snake, and returns false if there is none.
    fn take_seat(&mut self, arena: &Arena) -> bool {
        let spawned = arena.snake(self.seat.run.player).is_some();
        if spawned {
            self.attended &= self.seat.died.is_none();
            self.seat = Seat::new(arena, self.seat.run.player);
            self.cut();
        }
        spawned
    }

    /// However many orders come, a snake moves once a tick. With none it holds its course.
    fn obey(&mut self, arena: &mut Arena) {
        let due = self.pacer.take(self.orders.len() as u32);
        self.answered = self.answered.wrapping_add(due);
        let order = self.orders.drain(..due as usize).reduce(Order::then);
        if let Some(order) = order.filter(|_| !self.attended) {
            // The wall turns a shielded snake back, and its orders with it.
            let turned_back = arena.snake(self.seat.run.player).is_some_and(|snake| {
                snake.shield > 0 && near_wall(&snake.body, arena.round.radius())
            });
            self.attended = order.is_input(self.last_order.unwrap_or(order), turned_back);
            self.last_order = Some(order);
        }
        arena.command(self.seat.run.player, &order.map_or(Command::default(), Order::command));
    }
}

/// The lowest numbers are a cabinet's own seats.
pub(super) fn id_of(player: Player) -> Id {
    Id::Player(player + SEATS as u32)
}
