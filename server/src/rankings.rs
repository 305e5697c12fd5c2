//! Readings of the rankings. Each answer is read after it was asked for, so a player finds a run
//! that another server has just written. Those who ask at about the same time share one reading.

use crate::database::Store;
use crate::site::gzip;
use anyhow::{Context, Result};
use axum::body::Bytes;
use jogcade::online::Board;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

/// Between two readings of a board.
const REST: Duration = Duration::from_millis(250);
/// Past this many boards, the readings are forgotten.
const MOST_BOARDS: usize = 200;

pub struct Rankings {
    store: Store,
    boards: parking_lot::Mutex<BTreeMap<String, Arc<tokio::sync::Mutex<Latest>>>>,
}

#[derive(Default)]
struct Latest {
    tried_at: Option<Instant>,
    reading: Option<Reading>,
}

#[derive(Clone)]
pub struct Reading {
    pub json: Bytes,
    pub gzipped: Bytes,
}

impl Rankings {
    pub fn new(store: Store) -> Rankings {
        Rankings { store, boards: Default::default() }
    }

    /// While the database is failing, the last reading stands.
    pub async fn read(&self, board: Board) -> Result<Reading> {
        let (asked_at, latest) = (Instant::now(), self.latest(board));
        let mut latest = latest.lock().await;
        if latest.tried_at < Some(asked_at) && !self.store.is_failing() {
            sleep_until(latest.tried_at.map_or(asked_at, |tried_at| tried_at + REST)).await;
            let tried_at = Instant::now();
            let reading = self.store.run(move |database| {
                let json = Bytes::from(database.rankings(board)?);
                Ok(Reading { gzipped: gzip(&json)?, json })
            });
            let reading = reading.await;
            latest.tried_at = Some(tried_at);
            latest.reading = Some(reading.or_else(|error| latest.reading.clone().ok_or(error))?);
        }
        latest.reading.clone().context("the rankings have not been read")
    }

    fn latest(&self, board: Board) -> Arc<tokio::sync::Mutex<Latest>> {
        let mut boards = self.boards.lock();
        if boards.len() > MOST_BOARDS {
            boards.clear();
        }
        boards.entry(board.name()).or_default().clone()
    }
}
