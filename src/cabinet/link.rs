//! An online run's connection: when it is opened, tried again and given up. The shell holds the
//! socket, and the game reads and writes what goes through it.

use super::notice::Notice;
use super::{Cabinet, Status, words};
use crate::engine::clock::ticks;
use crate::engine::data::{Data, record};
use crate::engine::remote::close;
use crate::engine::text::Text;

/// A socket that says nothing for this long is taken for dead, and a first one for longer.
const SILENCE_TICKS: u32 = ticks(2.0);
const FIRST_SILENCE_TICKS: u32 = ticks(10.0);
/// Together these outlast the time for which a server keeps a dropped player's place.
const RETRIES: u32 = 10;
const RETRY_MS: u32 = 800;
/// A second press within this time leaves the game.
const LEAVING_MS: f64 = 3000.0;

#[derive(Default)]
pub struct Link {
    /// Tells this run from any other under the same token, as in another tab.
    ticket: u32,
    /// The server has answered at some time.
    admitted: bool,
    /// Since it last did.
    retries: u32,
    silent_ticks: u32,
    leaving_until: f64,
    /// The id that the server's rankings have given this run, once it has ended.
    pub recorded: String,
}

impl Cabinet {
    /// Hands the run that has just been loaded to the server.
    pub(super) fn connect(&mut self) {
        if let Some(remote) = self.run.game.remote() {
            remote.connect();
            self.link = Some(Link { ticket: self.rng.bits(), ..Link::default() });
            self.open_socket();
        }
    }

    pub(super) fn hang_up(&mut self) {
        if self.link.take().is_some() {
            self.notices.push(Notice::Socket(Data::Null));
        }
    }

    /// A binary message has come.
    pub fn receive(&mut self, message: Vec<u8>, now: f64) {
        self.wake(now);
        let (Some(link), Some(remote)) = (&mut self.link, self.run.game.remote()) else { return };
        if !remote.receive(message) {
            return self.socket_closed(close::VERSION, now);
        }
        if link.retries > 0 {
            self.notices.push(Notice::Advice(String::new()));
        }
        (link.admitted, link.retries, link.silent_ticks) = (true, 0, 0);
        self.follow_outcome();
    }

    /// The server's rankings have changed for this player's last run.
    pub fn run_recorded(&mut self, id: &str) {
        if let Some(link) = &mut self.link {
            link.recorded = id.to_owned();
            self.notices.push(Notice::FetchRankings);
        }
    }

    pub fn socket_closed(&mut self, code: u16, now: f64) {
        self.wake(now);
        let Some(link) = &mut self.link else { return };
        let (code, advice) = match code {
            close::VERSION => ("server-version", words::SERVER_VERSION),
            close::FULL => ("server-full", words::SERVER_FULL),
            close::ORIGIN => ("server-origin", words::SERVER_ORIGIN),
            _ if !link.admitted => ("server-unreachable", words::SERVER_UNREACHABLE),
            _ if matches!(code, close::GONE | close::ABUSE) || link.retries == RETRIES => {
                ("server-lost", words::SERVER_LOST)
            }
            _ => {
                link.retries += 1;
                self.advise(words::RECONNECTING);
                return self.open_socket();
            }
        };
        self.give_up(code, advice);
    }

    /// Called after each tick.
    pub(super) fn listen_for_silence(&mut self) {
        let Some(link) = &mut self.link else { return };
        link.silent_ticks += 1;
        if link.silent_ticks > if link.admitted { SILENCE_TICKS } else { FIRST_SILENCE_TICKS } {
            self.socket_closed(0, self.now);
        }
    }

    /// Ends the run when the game has. Online, the server's next round then begins another.
    pub(super) fn follow_outcome(&mut self) {
        match (self.status, self.run.has_ended(), &mut self.link) {
            (Status::Playing, true, _) => self.finish(),
            (Status::Over, false, Some(link)) => {
                link.recorded.clear();
                (self.run.ticks, self.run.since_outcome) = (0, 0);
                self.scores.results = Default::default();
                self.enter(Status::Playing);
            }
            _ => {}
        }
    }

    /// Passes on whatever the game has to say to the server.
    pub(super) fn send_commands(&mut self) {
        let Some(remote) = self.run.game.remote().filter(|_| self.link.is_some()) else { return };
        let message = remote.outgoing();
        if !message.is_empty() {
            self.notices.push(Notice::Send(Data::list(message.into_iter().map(u32::from))));
        }
    }

    pub(super) fn send_name(&mut self) {
        if self.link.is_some() {
            self.notices.push(Notice::Send(record! { name: self.settings.name(0) }));
        }
    }

    /// What a player's pause does. Online there is none, and a second try leaves instead.
    pub(super) fn pause_or_leave(&mut self, now: f64) {
        self.pause(now);
        let Some(link) = &mut self.link else { return };
        if self.now < std::mem::replace(&mut link.leaving_until, self.now + LEAVING_MS) {
            self.notices.push(Notice::Advice(String::new()));
            self.show_ready();
        } else {
            self.advise(words::NO_PAUSE);
        }
    }

    fn open_socket(&mut self) {
        let Some(link) = &mut self.link else { return };
        link.silent_ticks = 0;
        let hello = record! {
            version: self.run.game.remote().map(|remote| remote.protocol()),
            ticket: link.ticket,
            resume: link.admitted,
            room: self.config.room.clone(),
            name: self.settings.name(0),
        };
        let delay = if link.retries > 1 { RETRY_MS } else { 0 };
        self.notices.push(Notice::Socket(record! { delay: delay, hello: hello }));
    }

    fn give_up(&mut self, code: &'static str, advice: Text) {
        let admitted = self.link.as_ref().is_some_and(|link| link.admitted);
        match self.run.game.remote() {
            Some(remote) if admitted => {
                remote.disconnect();
                self.follow_outcome();
                self.hang_up();
            }
            _ => self.show_ready(),
        }
        self.report_error(code, &advice.into());
    }
}
