//! The rankings in SQLite: every run, and each token's totals.

use anyhow::bail;
use jogcade::online::RANKINGS;
use rusqlite::{Connection, Row, TransactionBehavior, params};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// These two are kept in the file's header. The id is "Jogc".
const APPLICATION_ID: i32 = 0x4A6F_6763;
const VERSION: i32 = 1;
const PLACES: u32 = 100;

pub struct Database(Connection);

/// Whoever holds a token.
#[derive(Clone, Copy, PartialEq)]
pub struct Owner([u8; 32]);

#[derive(Clone, Copy)]
pub struct Figures {
    pub score: u32,
    pub kills: u32,
    pub rounds: u32,
    pub victories: u32,
}

pub enum Change {
    Finished { id: String, owner: Owner, name: String, date: i64, figures: Figures },
    Rename { id: String, owner: Owner, name: String },
}

impl Owner {
    /// A token is 32 hexadecimal digits.
    pub fn of(token: &str) -> Option<Owner> {
        let is_token = token.len() == 32 && token.bytes().all(|digit| digit.is_ascii_hexdigit());
        is_token.then(|| Owner(Sha256::digest(token).into()))
    }
}

impl Change {
    pub fn finished(id: String, owner: Owner, name: String, figures: Figures) -> Change {
        let date = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64;
        Change::Finished { id, owner, name, date, figures }
    }

    /// That of the run.
    pub fn id(&self) -> &str {
        let (Change::Finished { id, .. } | Change::Rename { id, .. }) = self;
        id
    }
}

impl Database {
    /// Makes the file if it is missing. One that is not ours, or is newer, is not written to.
    pub fn open(path: &Path) -> anyhow::Result<Database> {
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(Duration::from_secs(2))?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let number = |query| transaction.query_row(query, [], |row| row.get::<_, i32>(0));
        let tables = number("SELECT count(*) FROM sqlite_schema")?;
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, VERSION) => {}
            (APPLICATION_ID, version) => bail!(
                "it has format {version}, from a later Jogcade, and this one knows {VERSION}. \
                 Update the server, or give another --database"
            ),
            (0, 0) if tables == 0 => {
                transaction.execute_batch(include_str!("schema.sql"))?;
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            _ => bail!("it belongs to another program. Give another --database"),
        }
        transaction.commit()?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
        Ok(Database(connection))
    }

    /// Makes all the changes or none. Making one again has no further effect.
    pub fn apply(&mut self, changes: &[Change]) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        for change in changes {
            match change {
                Change::Finished { id, owner, name, date, figures } => {
                    let Figures { score, kills, rounds, victories } = figures;
                    let row = params![owner.0, name, date, score, kills, rounds, victories, id];
                    if transaction.execute(ADD_RUN, row)? == 1 {
                        transaction.execute(ADD_TO_TOTALS, &row[..7])?;
                    }
                }
                Change::Rename { id, owner, name } => {
                    transaction.execute("UPDATE runs SET name = ? WHERE id = ?", (name, id))?;
                    transaction
                        .execute("UPDATE players SET name = ? WHERE owner = ?", (name, owner.0))?;
                }
            }
        }
        transaction.commit()
    }

    /// The four top hundreds, as JSON. A full tie goes to whoever was first.
    pub fn rankings(&self) -> rusqlite::Result<String> {
        let mut rankings = Vec::new();
        for ranking in RANKINGS {
            // The game's figures have the names of the columns.
            let (by, lifetime) = (ranking.by.id, ranking.lifetime);
            let then = ranking.then.unwrap_or(ranking.by).id;
            let (table, id) = if lifetime { ("players", "'p' || rowid") } else { ("runs", "id") };
            let mut query = self.0.prepare(&format!(
                "SELECT {id}, name, date, score, kills, rounds, victories FROM {table} \
                 ORDER BY {by} DESC, {then} DESC, date, rowid LIMIT {PLACES}"
            ))?;
            let entries = query.query_map([], entry)?.collect::<Result<Vec<_>, _>>()?;
            rankings
                .push(json!({ "by": by, "then": then, "lifetime": lifetime, "entries": entries }));
        }
        Ok(json!({ "rankings": rankings }).to_string())
    }
}

const ADD_RUN: &str = "
    INSERT INTO runs (owner, name, date, score, kills, rounds, victories, id)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";

const ADD_TO_TOTALS: &str = "
    INSERT INTO players (owner, name, date, score, kills, rounds, victories)
    VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
      name = excluded.name, date = excluded.date,
      score = score + excluded.score, kills = kills + excluded.kills,
      rounds = rounds + excluded.rounds, victories = victories + excluded.victories";

fn entry(row: &Row) -> rusqlite::Result<Value> {
    let text = |column| row.get::<_, String>(column);
    // A client counts in 32 bits.
    let number = |column| row.get::<_, i64>(column).map(|number| number.min(u32::MAX.into()));
    Ok(json!({
        "id": text(0)?,
        "name": text(1)?,
        "date": number(2)?,
        "figures": {
            "score": number(3)?, "kills": number(4)?, "rounds": number(5)?, "victories": number(6)?,
        },
    }))
}

#[cfg(test)]
mod tests;
