//! One room: a [`Host`] for the game, and who owns and is connected to each of its players.
//! Nothing here waits, so no client can hold a room up.

use crate::database::{Change, Figures, Owner};
use crate::recorder::Recorder;
use axum::extract::ws::Message;
use jogcade::online::{Host, Player, Run, TICKS_PER_SECOND};
use std::collections::{BTreeMap, VecDeque};
use tokio::sync::mpsc;

/// How long a dropped player's place is kept. Meanwhile the snake holds its course.
const GRACE_TICKS: u32 = 6 * TICKS_PER_SECOND;

pub type Outbox = mpsc::Sender<Message>;

/// A client's greeting, checked.
pub struct Arrival {
    pub owner: Owner,
    /// Tells apart an owner's runs, as in two tabs.
    pub ticket: u32,
    /// It wants back the place that it had, or none.
    pub resume: bool,
    /// None is quick play.
    pub room: Option<String>,
    pub name: String,
}

/// One connection's hold on a player. A later connection for the same player breaks it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    player: Player,
    number: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Parting {
    Left,
    /// By the server, with this close code.
    Dismissed(u16),
    /// The client may be back.
    Dropped,
}

pub struct Room {
    pub name: Option<String>,
    size: usize,
    host: Host,
    members: BTreeMap<Player, Member>,
    /// The latest to have left. One who comes back is the same player, to the rules.
    departed: VecDeque<(Owner, Player)>,
    players_made: Player,
    closed: bool,
    recorder: Recorder,
}

struct Member {
    owner: Owner,
    ticket: u32,
    name: String,
    line: u32,
    outbox: Option<Outbox>,
    ticks_away: u32,
    /// The id under which their last run was recorded.
    last_run: Option<String>,
}

impl Room {
    pub fn new(name: Option<String>, size: u32, recorder: Recorder) -> Room {
        Room {
            name,
            size: size as usize,
            host: Host::new(size, crate::random() as u32),
            members: BTreeMap::new(),
            departed: VecDeque::new(),
            players_made: 0,
            closed: false,
            recorder,
        }
    }

    pub fn players(&self) -> usize {
        self.members.len()
    }

    pub fn is_joinable_now(&self) -> bool {
        self.host.is_open()
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Gives a client a place, if the room has the one that it wants.
    pub fn seat(&mut self, arrival: &Arrival, outbox: &Outbox) -> Option<Line> {
        let &Arrival { owner, ticket, .. } = arrival;
        let outbox = Some(outbox.clone());
        if arrival.resume {
            let mut members = self.members.iter_mut();
            let (&player, member) =
                members.find(|(_, m)| (m.owner, m.ticket) == (owner, ticket))?;
            (member.outbox, member.ticks_away, member.line) = (outbox, 0, crate::random() as u32);
            let line = Line { player, number: member.line };
            self.rename(line, arrival.name.clone(), false);
            self.host.resume(player);
            return Some(line);
        }
        if self.closed || self.members.len() >= self.size {
            return None;
        }
        let earlier = self.departed.iter().rposition(|(departed, _)| *departed == owner);
        let player = earlier.and_then(|index| self.departed.remove(index)).map_or_else(
            || {
                self.players_made += 1;
                self.players_made - 1
            },
            |(_, player)| player,
        );
        let (name, line) = (arrival.name.clone(), crate::random() as u32);
        self.host.admit(player, &name);
        let member = Member { owner, ticket, name, line, outbox, ticks_away: 0, last_run: None };
        self.members.insert(player, member);
        Some(Line { player, number: line })
    }

    /// Returns false if the message is malformed.
    pub fn receive(&mut self, line: Line, message: &[u8]) -> bool {
        self.member(line).is_none() || self.host.receive(line.player, message).is_ok()
    }

    /// Names a player and, if it `signs`, their last run.
    pub fn rename(&mut self, line: Line, name: String, signs: bool) {
        let recorder = self.recorder.clone();
        let Some(member) = self.member(line) else { return };
        member.name.clone_from(&name);
        if let Some(id) = member.last_run.clone().filter(|_| signs) {
            let change = Change::Rename { id, owner: member.owner, name: name.clone() };
            recorder.record(change, member.outbox.as_ref());
        }
        self.host.rename(line.player, &name);
    }

    pub fn part(&mut self, line: Line, parting: Parting) {
        match (self.member(line), parting) {
            (None, _) => {}
            (Some(member), Parting::Dropped) => member.outbox = None,
            (Some(_), _) => self.dismiss(line.player),
        }
    }

    /// Plays a tick. Returns false once the room is empty, which closes it.
    pub fn tick(&mut self) -> bool {
        let tick = self.host.update();
        for (player, run) in tick.ended {
            self.members.entry(player).and_modify(|member| member.record(run, &self.recorder));
        }
        for (player, update) in tick.updates {
            self.members.entry(player).and_modify(|member| member.send(update));
        }
        let mut gone = Vec::new();
        for (&player, member) in &mut self.members {
            member.ticks_away += u32::from(member.outbox.is_none());
            gone.extend((member.ticks_away > GRACE_TICKS).then_some(player));
        }
        gone.into_iter().for_each(|player| self.dismiss(player));
        self.closed |= self.members.is_empty();
        !self.closed
    }

    /// Ends every run, and tells every client.
    pub fn close(&mut self) {
        self.closed = true;
        while let Some((&player, member)) = self.members.first_key_value() {
            // A client that is too far behind to be told is simply dropped.
            let _ = member.outbox.as_ref().map(|outbox| outbox.try_send(Message::Close(None)));
            self.dismiss(player);
        }
    }

    fn member(&mut self, line: Line) -> Option<&mut Member> {
        self.members.get_mut(&line.player).filter(|member| member.line == line.number)
    }

    fn dismiss(&mut self, player: Player) {
        let Some(mut member) = self.members.remove(&player) else { return };
        if let Some(run) = self.host.dismiss(player) {
            member.record(run, &self.recorder);
        }
        self.departed.push_back((member.owner, player));
        if self.departed.len() > self.size {
            self.departed.pop_front();
        }
    }
}

impl Member {
    /// An update builds on the last, so a client that has no room for one must start again.
    fn send(&mut self, update: Vec<u8>) {
        self.outbox.take_if(|outbox| outbox.try_send(Message::Binary(update.into())).is_err());
    }

    fn record(&mut self, run: Run, recorder: &Recorder) {
        let id = self.last_run.insert(format!("{:016x}", crate::random())).clone();
        let Run { score, kills, rounds, victories, .. } = run;
        let figures = Figures { score, kills, rounds, victories };
        let change = Change::finished(id, self.owner, self.name.clone(), figures);
        recorder.record(change, self.outbox.as_ref());
    }
}
