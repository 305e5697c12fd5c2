//! The one thread that touches the database. Rooms hand it changes and never wait; requests for the
//! rankings are answered from its last reading of them.

use crate::database::{Change, Database};
use crate::room::Outbox;
use anyhow::Context;
use axum::body::Bytes;
use axum::extract::ws::Message;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use tokio::sync::mpsc::WeakSender;
use tokio::task::JoinHandle;
use tracing::error;

/// Changes that come within this time of a commit share the next one.
const REST: Duration = Duration::from_millis(100);
/// How soon a failed write is tried again, and another process's writes are seen.
const REVIEW: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Recorder {
    jobs: mpsc::Sender<Job>,
    published: Arc<Mutex<Published>>,
}

struct Published {
    rankings: Bytes,
    failing: bool,
}

enum Job {
    /// With the client to tell once it is on the disk.
    Record(Change, Option<WeakSender<Message>>),
    Finish,
}

impl Recorder {
    /// The handle resolves after [`Recorder::finish`], with an error if anything went unwritten.
    pub fn start(database: Database) -> anyhow::Result<(Recorder, JoinHandle<anyhow::Result<()>>)> {
        let rankings = database.rankings().context("Cannot read the rankings")?.into();
        let published = Arc::new(Mutex::new(Published { rankings, failing: false }));
        let (jobs, queue) = mpsc::channel();
        let recorder = Recorder { jobs, published: published.clone() };
        Ok((recorder, tokio::task::spawn_blocking(move || write(database, &queue, &published))))
    }

    pub fn record(&self, change: Change, client: Option<&Outbox>) {
        self.ask(Job::Record(change, client.map(Outbox::downgrade)));
    }

    pub fn finish(&self) {
        self.ask(Job::Finish);
    }

    /// As JSON.
    pub fn rankings(&self) -> Bytes {
        self.published.lock().rankings.clone()
    }

    pub fn is_failing(&self) -> bool {
        self.published.lock().failing
    }

    fn ask(&self, job: Job) {
        if self.jobs.send(job).is_err() {
            error!("a run ended after the database was closed");
        }
    }
}

fn write(
    mut database: Database,
    queue: &mpsc::Receiver<Job>,
    published: &Mutex<Published>,
) -> anyhow::Result<()> {
    let (mut changes, mut clients) = (Vec::new(), Vec::new());
    loop {
        let first = queue.recv_timeout(REVIEW);
        let mut finishing = matches!(first, Err(RecvTimeoutError::Disconnected));
        for job in first.into_iter().chain(queue.try_iter()) {
            match job {
                Job::Record(change, client) => {
                    clients.extend(client.map(|client| (client, change.id().to_owned())));
                    changes.push(change);
                }
                Job::Finish => finishing = true,
            }
        }

        let written = database.apply(&changes).and_then(|()| database.rankings());
        if finishing {
            let lost = || format!("Cannot write the last {} runs to the database", changes.len());
            return written.map(drop).with_context(lost);
        }
        match written {
            Ok(rankings) => {
                *published.lock() = Published { rankings: rankings.into(), failing: false };
                changes.clear();
                for (client, id) in clients.drain(..) {
                    // One who has gone, or is far behind, finds the run in the rankings all the same.
                    let _ = client.upgrade().map(|outbox| outbox.try_send(Message::text(id)));
                }
            }
            Err(error) => {
                published.lock().failing = true;
                error!(%error, waiting = changes.len(), "cannot write to the database; will retry");
            }
        }
        std::thread::sleep(REST);
    }
}
