//! One WebSocket, from its greeting to its close. Whatever a client says is checked here or in the
//! room's host, and whatever goes wrong ends only this connection.

use crate::database::Owner;
use crate::lobby::Lobby;
use crate::room::{Arrival, Line, Parting, Room};
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use jogcade::online::{LONGEST_ROOM, PROTOCOL, close, tidy_name};
use parking_lot::Mutex;
use serde::Deserialize;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};
use tracing::debug;

/// In bytes.
pub const LARGEST_MESSAGE: usize = 1024;
/// A client sends 30 a second.
const MESSAGES_PER_SECOND: f64 = 60.0;
const MESSAGE_BURST: f64 = 180.0;
/// A new name may reach the disk, so it counts as this many messages.
const NAME_COST: f64 = 20.0;
/// Three seconds of updates.
const OUTBOX_LENGTH: usize = 60;
/// For the greeting, for a write, and for the answer to a ping.
const PATIENCE: Duration = Duration::from_secs(5);
/// A client that only listens is let go after this long.
const IDLE_LIMIT: Duration = Duration::from_secs(300);

/// What every version's greeting has.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
struct Hello {
    token: String,
    ticket: u32,
    resume: bool,
    room: Option<String>,
    name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rename {
    name: String,
    /// The name also goes on the player's last run.
    #[serde(default)]
    signs: bool,
}

/// A token bucket.
struct Allowance {
    left: f64,
    at: Instant,
}

pub async fn serve(mut socket: WebSocket, lobby: &Lobby) {
    let (outbox, mut outgoing) = mpsc::channel(OUTBOX_LENGTH);
    let seated = greeting(&mut socket).await.and_then(|arrival| lobby.seat(&arrival, outbox));
    let (room, line) = match seated {
        Ok(seated) => seated,
        Err(code) => return refuse(socket, code).await,
    };
    let parting = converse(&mut socket, &mut outgoing, &room, line).await;
    debug!(?line, ?parting, "parted");
    room.lock().part(line, parting);
    match parting {
        Parting::Left => refuse(socket, close_code::NORMAL).await,
        Parting::Dismissed(code) => refuse(socket, code).await,
        Parting::Dropped => {}
    }
}

/// Closes a socket, and waits a moment for the client to have heard why.
pub async fn refuse(mut socket: WebSocket, code: u16) {
    let farewell = async {
        // This fails if the client closed first. Reading on then sends the answer to that.
        let _ = socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    let _ = timeout(PATIENCE / 5, farewell).await;
}

async fn greeting(socket: &mut WebSocket) -> Result<Arrival, u16> {
    let Ok(Some(Ok(Message::Text(text)))) = timeout(PATIENCE, socket.recv()).await else {
        return Err(close::ABUSE);
    };
    let Versioned { version } = serde_json::from_str(&text).or(Err(close::ABUSE))?;
    if version != PROTOCOL {
        return Err(close::VERSION);
    }
    let Hello { token, ticket, resume, room, name } =
        serde_json::from_str(&text).or(Err(close::ABUSE))?;
    if room.as_ref().is_some_and(|room| room.chars().count() > LONGEST_ROOM) {
        return Err(close::ABUSE);
    }
    let owner = Owner::of(&token).ok_or(close::ABUSE)?;
    Ok(Arrival { owner, ticket, resume, room, name: tidy_name(&name) })
}

async fn converse(
    socket: &mut WebSocket,
    outgoing: &mut mpsc::Receiver<Message>,
    room: &Mutex<Room>,
    line: Line,
) -> Parting {
    let mut allowance = Allowance { left: MESSAGE_BURST, at: Instant::now() };
    let mut spoke_at = Instant::now();
    let mut heartbeat = interval(PATIENCE);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    // A ping queues behind the updates, so only a client that keeps up with them can echo it.
    let mut unanswered_ping = None;
    loop {
        let reply = tokio::select! {
            message = outgoing.recv() => match message {
                Some(Message::Close(_)) => return Parting::Dismissed(close::GONE),
                Some(message) => message,
                None => return Parting::Dropped,
            },
            _ = heartbeat.tick() => match unanswered_ping {
                Some(_) => return Parting::Dropped,
                None if spoke_at.elapsed() > IDLE_LIMIT => return Parting::Dismissed(close::GONE),
                None => {
                    let nonce = unanswered_ping.insert(crate::random().to_le_bytes());
                    Message::Ping(nonce.to_vec().into())
                }
            },
            message = socket.recv() => {
                let message = match message {
                    Some(Ok(message)) => message,
                    Some(Err(error)) if !is_disconnection(&error) => return ABUSE,
                    _ => return Parting::Dropped,
                };
                let cost = if matches!(message, Message::Text(_)) { NAME_COST } else { 1.0 };
                match message {
                    _ if !allowance.spend(cost) => return ABUSE,
                    Message::Close(frame) => return parting_for(frame),
                    Message::Pong(echo) => drop(unanswered_ping.take_if(|ping| *echo == ping[..])),
                    Message::Ping(_) => {}
                    _ if deliver(message, room, line) => spoke_at = Instant::now(),
                    _ => return ABUSE,
                }
                continue;
            }
        };
        if !matches!(timeout(PATIENCE, socket.send(reply)).await, Ok(Ok(()))) {
            return Parting::Dropped;
        }
    }
}

const ABUSE: Parting = Parting::Dismissed(close::ABUSE);

/// Returns false if the message is malformed.
fn deliver(message: Message, room: &Mutex<Room>, line: Line) -> bool {
    match message {
        Message::Text(text) => serde_json::from_str(&text)
            .map(|Rename { name, signs }| room.lock().rename(line, tidy_name(&name), signs))
            .is_ok(),
        other => room.lock().receive(line, &other.into_data()),
    }
}

/// Leaving the game, or the page, ends a run at once. After any other close the client may be back.
fn parting_for(frame: Option<CloseFrame>) -> Parting {
    match frame.map(|frame| frame.code) {
        Some(close_code::NORMAL | close_code::AWAY) => Parting::Left,
        _ => Parting::Dropped,
    }
}

/// As opposed to a message that is too large, or is not WebSocket at all.
fn is_disconnection(error: &axum::Error) -> bool {
    use std::error::Error as _;
    use tungstenite::error::{Error, ProtocolError};
    matches!(
        error.source().and_then(|source| source.downcast_ref()),
        Some(Error::Io(_) | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake))
    )
}

impl Allowance {
    fn spend(&mut self, cost: f64) -> bool {
        let now = Instant::now();
        let earned = (now - std::mem::replace(&mut self.at, now)).as_secs_f64();
        self.left = (self.left + earned * MESSAGES_PER_SECOND).min(MESSAGE_BURST) - cost;
        self.left >= 0.0
    }
}
