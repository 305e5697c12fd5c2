mod charts;
mod play;
#[cfg(not(target_arch = "wasm32"))]
mod recordings;

use super::house::{HOUSE, HOUSE_TRACK};
use super::note::{Kind, Note};
use super::rules::{CUT, HIT, Scratch};
use super::tuning::*;
use crate::engine::audio::song::Song;
use crate::engine::prelude::*;
use crate::engine::testing::{play_out, play_tick, setup};

const MODES: [&str; 3] = ["easy", "normal", "hard"];

fn on_house(mode: &str, track: usize) -> Scratch {
    let mut setup = setup::<Scratch>(mode, 1, 1);
    setup.settings.set(&HOUSE_TRACK, track as u32);
    Scratch::start(&setup)
}

fn on_song(mode: &str, song: &Song) -> Scratch {
    Scratch::start(&Setup { song: Some(song.clone()), ..setup::<Scratch>(mode, 1, 1) })
}

/// Played to its end by a bot whose timing has this standard deviation, in seconds.
fn played(mut game: Scratch, error: f64) -> Scratch {
    play_out(&mut game, Skill { error, ..Skill::EXPERT }, 1, ticks(1000.0));
    game
}

/// Played to its end by someone who decides each tick's command.
fn played_by(mut game: Scratch, mut player: impl FnMut(&Scratch) -> Command) -> Scratch {
    while game.result().is_none() {
        let command = player(&game);
        play_tick(&mut game, command);
    }
    game
}

/// The expert, with the arrow keys in place of its wheel.
fn played_by_keys(game: Scratch) -> Scratch {
    let mut bot = <super::bot::Bot as Bot<Scratch>>::new(0, Skill::EXPERT, Rng::new(1));
    played_by(game, |game| {
        let (deck, mut command) = (&game.decks[0], bot.command(game));
        let turn = std::mem::take(&mut command.wheels)[0];
        let arrow = |way: f64| if way > 0.0 { Button::Right } else { Button::Left };
        let mut notes = deck.waiting(&game.notes).map(|(_, note)| note);
        match notes.find(|note| matches!(note.kind, Kind::Catch | Kind::Scratch | Kind::Spin)) {
            Some(Note { kind: Kind::Catch, lane, .. })
                if (lane - deck.hand.lane()).abs() > 0.04 =>
            {
                command.held.set(arrow(lane - deck.hand.lane()), true);
            }
            Some(Note { kind: Kind::Scratch, at, way, .. }) if at < game.time() + TICK => {
                command.press(arrow(way.into()));
            }
            Some(Note { kind: Kind::Spin, .. }) => command.held.set(Button::Left, turn != 0),
            _ => {}
        }
        command
    })
}

fn is_full_combo(game: &Scratch) -> bool {
    game.decks[0].tally.combo.best as usize == game.notes.len()
}
