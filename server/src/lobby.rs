//! The rooms that are open, who goes into which, and the clock that runs each.

use crate::options::Options;
use crate::recorder::Recorder;
use crate::room::{Arrival, Line, Outbox, Room};
use jogcade::online::{TICKS_PER_SECOND, close};
use parking_lot::Mutex;
use std::sync::{Arc, Weak};
use std::time::Duration;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep_until, timeout};
use tracing::{info, warn};

/// A room that falls further behind than this lets the time go.
const MOST_CATCH_UP: Duration = Duration::from_millis(250);
/// How long clients get to hear that the server is stopping.
const FAREWELL: Duration = Duration::from_secs(2);

type SharedRoom = Arc<Mutex<Room>>;

pub struct Lobby {
    /// A room belongs to its clock, and to whoever is connected to it. None once the lobby is closed.
    rooms: Mutex<Option<Vec<Weak<Mutex<Room>>>>>,
    connections: Semaphore,
    max_connections: u16,
    max_rooms: usize,
    room_size: u32,
    recorder: Recorder,
}

impl Lobby {
    pub fn new(options: &Options, recorder: Recorder) -> Lobby {
        Lobby {
            rooms: Mutex::new(Some(Vec::new())),
            connections: Semaphore::new(options.max_connections.into()),
            max_connections: options.max_connections,
            max_rooms: options.max_rooms.into(),
            room_size: options.room_size,
            recorder,
        }
    }

    /// The right to hold a connection, unless too many do.
    pub fn permit(&self) -> Option<SemaphorePermit<'_>> {
        self.connections.try_acquire().ok()
    }

    /// Finds a client its place, or gives the code to close its socket with.
    pub fn seat(&self, arrival: &Arrival, outbox: Outbox) -> Result<(SharedRoom, Line), u16> {
        let mut listed = self.rooms.lock();
        let listed = listed.as_mut().ok_or(close::GONE)?;
        let mut rooms = still_open(listed);
        let open_rooms = rooms.len();
        rooms.retain(|room| room.lock().name == arrival.room);

        // Quick play brings people together: best of all where they can start at once.
        rooms.sort_by_cached_key(|room| {
            let room = room.lock();
            std::cmp::Reverse((room.is_joinable_now(), room.players()))
        });
        for room in rooms {
            let seated = room.lock().seat(arrival, &outbox);
            match seated {
                Some(line) => return Ok((room, line)),
                None if arrival.room.is_some() && !arrival.resume && !room.lock().is_closed() => {
                    return Err(close::FULL);
                }
                None => {}
            }
        }
        if arrival.resume {
            return Err(close::GONE);
        } else if open_rooms >= self.max_rooms {
            return Err(close::FULL);
        }
        let mut room = Room::new(arrival.room.clone(), self.room_size, self.recorder.clone());
        let line = room.seat(arrival, &outbox).ok_or(close::FULL)?;
        let room = Arc::new(Mutex::new(room));
        listed.push(Arc::downgrade(&room));
        info!(private = arrival.room.is_some(), rooms = open_rooms + 1, "opened a room");
        tokio::spawn(keep_time(room.clone()));
        Ok((room, line))
    }

    /// How many rooms and players there are.
    pub fn census(&self) -> (usize, usize) {
        let rooms = self.rooms.lock().as_mut().map(still_open).unwrap_or_default();
        (rooms.len(), rooms.iter().map(|room| room.lock().players()).sum())
    }

    /// Ends and records every run, and lets nobody else in.
    pub async fn close(&self) {
        let mut listed = self.rooms.lock().take().unwrap_or_default();
        still_open(&mut listed).iter().for_each(|room| room.lock().close());
        let _ = timeout(FAREWELL, self.connections.acquire_many(self.max_connections.into())).await;
    }
}

fn still_open(listed: &mut Vec<Weak<Mutex<Room>>>) -> Vec<SharedRoom> {
    listed.retain(|room| room.upgrade().is_some_and(|room| !room.lock().is_closed()));
    listed.iter().filter_map(Weak::upgrade).collect()
}

async fn keep_time(room: SharedRoom) {
    /// Even after a panic, the players are let go and their runs are kept.
    struct Closing(SharedRoom);
    impl Drop for Closing {
        fn drop(&mut self) {
            self.0.lock().close();
        }
    }
    let room = Closing(room);
    let mut due = Instant::now();
    while room.0.lock().tick() {
        due += Duration::from_secs(1) / TICKS_PER_SECOND;
        if due.elapsed() > MOST_CATCH_UP {
            warn!(late = ?due.elapsed(), "a room cannot keep up");
            due = Instant::now();
        }
        // Even a room that is behind lets its connections have their turn.
        tokio::task::yield_now().await;
        sleep_until(due).await;
    }
    info!("closed a room");
}
