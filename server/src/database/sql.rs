//! One connection, to SQLite or to PostgreSQL. Every query is written once, in the SQL that they
//! share, with parameters `$1`, `$2` and so on.

use anyhow::Result;
use postgres::types::{ToSql, Type};
use rusqlite::types::ValueRef;

pub enum Database {
    Sqlite(rusqlite::Connection),
    Postgres(Box<postgres::Client>),
}

/// No column holds anything else, not even null.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(i64),
    Text(String),
}

#[derive(Debug, PartialEq)]
pub struct Row(pub Vec<Value>);

macro_rules! values {
    ($($value:expr),* $(,)?) => { &[$($crate::database::sql::Value::from($value)),*] };
}
pub(super) use values;

impl Database {
    pub(super) fn query(&mut self, sql: &str, values: &[Value]) -> Result<Vec<Row>> {
        match self {
            Database::Sqlite(connection) => {
                let mut statement = connection.prepare(&sql.replace('$', "?"))?;
                let columns = statement.column_count();
                let read = |row: &rusqlite::Row| {
                    let value = |column| match row.get_ref(column)? {
                        ValueRef::Integer(number) => Ok(Value::Number(number)),
                        _ => row.get(column).map(Value::Text),
                    };
                    (0..columns).map(value).collect::<Result<_, _>>().map(Row)
                };
                let values = values.iter().map(|value| match value {
                    Value::Number(number) => number as &dyn rusqlite::ToSql,
                    Value::Text(text) => text,
                });
                let rows = statement.query_map(rusqlite::params_from_iter(values), read)?;
                Ok(rows.collect::<Result<_, _>>()?)
            }
            Database::Postgres(client) => {
                let typed = values.iter().map(|value| match value {
                    Value::Number(number) => (number as &(dyn ToSql + Sync), Type::INT8),
                    Value::Text(text) => (text as _, Type::TEXT),
                });
                let read = |row: &postgres::Row| {
                    let value = |column: usize| match *row.columns()[column].type_() {
                        Type::INT8 => row.try_get(column).map(Value::Number),
                        _ => row.try_get(column).map(Value::Text),
                    };
                    Ok(Row((0..row.len()).map(value).collect::<Result<_, _>>()?))
                };
                client.query_typed(sql, &Vec::from_iter(typed))?.iter().map(read).collect()
            }
        }
    }

    pub(super) fn first(&mut self, sql: &str, values: &[Value]) -> Result<Option<Row>> {
        Ok(self.query(sql, values)?.into_iter().next())
    }

    /// For a query that answers with one number.
    pub(super) fn number(&mut self, sql: &str) -> Result<i64> {
        Ok(self.first(sql, &[])?.map_or(0, |row| row.number(0)))
    }

    pub(super) fn execute(&mut self, sql: &str, values: &[Value]) -> Result<()> {
        self.query(sql, values).map(drop)
    }

    /// Any number of statements, with no parameters.
    pub(super) fn script(&mut self, sql: &str) -> Result<()> {
        match self {
            Database::Sqlite(connection) => Ok(connection.execute_batch(sql)?),
            Database::Postgres(client) => Ok(client.batch_execute(sql)?),
        }
    }

    /// Does all of `work` or none. Transactions on one `subject` take turns, on every server.
    pub(super) fn transaction<T>(
        &mut self,
        subject: &str,
        work: impl FnOnce(&mut Database) -> Result<T>,
    ) -> Result<T> {
        let attempt = || {
            if let Database::Sqlite(_) = self {
                self.script("BEGIN IMMEDIATE")?;
            } else {
                self.script("BEGIN")?;
                let lock = "SELECT CAST(pg_advisory_xact_lock(hashtext($1)) AS TEXT)";
                self.execute(lock, values![subject])?;
            }
            let outcome = work(self)?;
            self.script("COMMIT")?;
            Ok(outcome)
        };
        // If the rollback fails too, there was no transaction or there is no connection.
        attempt().inspect_err(|_| drop(self.script("ROLLBACK")))
    }
}

impl Row {
    pub fn number(&self, column: usize) -> i64 {
        let Value::Number(number) = self.0[column] else { panic!("column {column} is text") };
        number
    }

    pub fn text(&self, column: usize) -> &str {
        let Value::Text(text) = &self.0[column] else { panic!("column {column} is a number") };
        text
    }
}

macro_rules! convert {
    ($variant:ident: $($source:ty),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Value {
                Value::$variant(source.into())
            }
        }
    )*};
}
convert!(Number: i64, u32, bool);
convert!(Text: &str, &String, String);
