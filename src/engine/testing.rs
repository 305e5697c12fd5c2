//! Helpers for the native tests of every layer.

use super::bot::Skill;
use super::command::{Command, Commands};
use super::data::Data;
use super::game::{Game, Setup};
use super::running::Running;
use proptest::test_runner::{Config, RngSeed};
use std::io::Write;

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// How long a soak test plays: a minute, unless `JOGCADE_SOAK_MINUTES` says otherwise.
pub fn soak_ticks() -> u32 {
    let minutes = std::env::var("JOGCADE_SOAK_MINUTES").map_or(1.0, |set| set.parse().unwrap());
    super::clock::ticks(60.0 * minutes)
}

/// Reads a file of other people's test data, which this project may not hold. Without the folder
/// that `JOGCADE_OUTSIDE_DATA` names, it says that the calling test is skipped.
pub fn outside_data(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("JOGCADE_OUTSIDE_DATA") else {
        // Straight to the stream, since the test runner hides what a passing test prints.
        writeln!(std::io::stderr(), "skipped: {name} needs JOGCADE_OUTSIDE_DATA").unwrap();
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join(name)).unwrap())
}

/// Parses JSON, as the browser does for the real thing.
pub fn json(text: &str) -> Data {
    fn convert(value: serde_json::Value) -> Data {
        use serde_json::Value;
        match value {
            Value::Null => Data::Null,
            Value::Bool(flag) => flag.into(),
            Value::Number(number) => number.as_f64().into(),
            Value::String(text) => text.into(),
            Value::Array(items) => Data::list(items.into_iter().map(convert)),
            Value::Object(fields) => {
                Data::Record(fields.into_iter().map(|(k, v)| (k, convert(v))).collect())
            }
        }
    }
    convert(serde_json::from_str(text).unwrap())
}

/// The setup of a mode, named by its id.
pub fn setup<G: Game>(mode: &str, players: usize, seed: u32) -> Setup {
    let mode = G::INFO.modes.iter().position(|known| known.id == mode).expect("no such mode");
    Setup { mode, players, seed, ..Setup::default() }
}

/// Plays one tick with a command for player 1, and returns its events.
pub fn step<G: Game>(game: &mut G, command: Command) -> Vec<G::Event> {
    let mut events = Vec::new();
    game.step(&[command, Command::default()], &mut events);
    events
}

/// Lets a bot play seat 1 until the run ends or `limit` ticks pass. Returns the ticks played.
pub fn play_out<G: Game>(game: &mut G, skill: Skill, seed: u32, limit: u32) -> u32 {
    let mut pilot = game.pilot(0, skill, seed);
    (0..limit)
        .find(|_| {
            let over = Game::outcome(game).is_some();
            if !over {
                let commands: Commands = [pilot(game), Command::default()];
                game.advance(&commands, None);
            }
            over
        })
        .unwrap_or(limit)
}
