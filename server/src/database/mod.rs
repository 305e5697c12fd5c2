//! All that is stored: rankings, replays and the directory of rooms, in SQLite or PostgreSQL.
//! A [`Database`] is one connection, and blocks. The server shares a few through a [`Store`].

mod directory;
mod location;
mod rankings;
mod runs;
mod sql;
mod store;
#[cfg(test)]
mod tests;
mod upkeep;

pub use directory::{Listing, Vacancy};
pub use location::Location;
pub use runs::{Change, Finished, Posted, Verdict};
pub use sql::Database;
pub use store::Store;

use jogcade::online::{self, Board};
use std::time::{Duration, SystemTime};

pub const SECONDS_PER_DAY: i64 = online::SECONDS_PER_DAY as i64;

/// The time since 1970.
pub fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// In days since 1970, by UTC.
pub fn today() -> u32 {
    online::day_of(now().as_secs() as u32)
}

/// Where the runs of this server's own rooms are ranked.
pub fn online_board() -> Board {
    Board::named("snake/online").expect("FireSnake has an online mode")
}
