//! How snake answers what happens: sparks, shakes and sounds, for whatever a player can see.

use super::arena::Event;
use super::fighter::Id;
use super::local::Snake;
use super::tuning::*;
use super::view::{EMBER, FIRE, seat_color};
use crate::engine::audio::sound::common::{EXPLOSION, FANFARE, LIFE_LOST};
use crate::engine::prelude::*;

const SHOT: Sound = Sound(&[
    Tone::new(Wave::Saw, 11, 0.12, 0.1).gliding(-17),
    Tone::new(Wave::Noise, 7, 0.1, 0.18).gliding(-12),
]);
const GULP: Sound = Sound(&[Tone::new(Wave::Triangle, 7, 0.1, 0.2).gliding(2)]);
const STRIKE: Sound =
    Sound(&[Tone::new(Wave::Square, 14, 0.07, 0.1), Tone::new(Wave::Noise, 10, 0.1, 0.3)]);
const WOUND: Sound = Sound(&[
    Tone::new(Wave::Saw, -3, 0.18, 0.22).gliding(-9),
    Tone::new(Wave::Noise, 0, 0.14, 0.35),
]);
const KILL: Sound = Sound(&[
    Tone::new(Wave::Square, 7, 0.1, 0.15),
    Tone::new(Wave::Square, 11, 0.1, 0.15).after(0.07),
    Tone::new(Wave::Square, 14, 0.3, 0.15).after(0.14),
]);
const THUD: Sound = Sound(&[Tone::new(Wave::Noise, -3, 0.25, 0.22).gliding(-18)]);
const WHOOSH: Sound = Sound(&[Tone::new(Wave::Noise, 2, 0.3, 0.22).gliding(16)]);
const SIREN: Sound = Sound(&[Tone::new(Wave::Square, 9, 0.09, 0.09)]);

const LOSS: Text = text("-{0}", "-{0}");
const ROUND: Text = text("ROUND {0}", "ラウンド {0}");
const VICTORY: Text = text("VICTORY!", "優勝!");

/// Big numbers start this far from where they were earned, so as not to hide the player.
const CLEAR_OF_HEAD: Vec2 = vec2(0.0, -60.0);
/// A player who is heading for the wall is warned within this distance of it, this often.
const SIREN_RANGE: f64 = 120.0;
const SIREN_TICKS: u32 = ticks(0.25);

pub fn react(game: &Snake, events: &[Event], effects: &mut Effects) {
    let arena = &game.arena;
    for &event in events {
        answer(game, event, effects);
    }
    for snake in arena.snakes.iter().filter(|snake| snake.id.is_seated() && snake.body.is_dashing())
    {
        if snake.body.boosts & 2 == 0 {
            effects.sound(&WHOOSH, 0);
        }
        effects.burst(snake.body.tail(), EMBER, &Burst { count: 1, speed: 90.0, ..Burst::SPARKS });
    }
    for snake in arena.snakes.iter().filter(|snake| snake.id.is_seated() && snake.shield == 0) {
        let ahead = snake.body.head() + Vec2::from_angle(snake.body.heading) * SIREN_RANGE;
        if ahead.length() > arena.round.radius() && arena.tick.is_multiple_of(SIREN_TICKS) {
            effects.sound(&SIREN, 0);
        }
    }
}

fn answer(game: &Snake, event: Event, effects: &mut Effects) {
    let arena = &game.arena;
    let pane = game.pane(0, effects.field).size();
    let seen = |at: Vec2| game.seats.iter().any(|seat| seat.camera.window(pane).contains(at));
    let color_of = |id: Id| seat_color(id).unwrap_or(FIRE);
    match event {
        Event::RoundBegan if !arena.runs.is_empty() => {
            effects.banner(ROUND.with(&[&arena.round.number]), FIRE)
        }
        Event::Shot { by, at } if seen(at) => {
            effects.flash(at, 34.0, color_of(by));
            if by.is_seated() {
                effects.sound(&SHOT, 0);
            }
        }
        Event::Ate { by, at } if by.is_seated() => {
            let Some(snake) = arena.snake(by) else { return };
            effects.trail(at, snake.body.head(), 8.0, palette::WHITE);
            effects.burst(at, color_of(by), &Burst { count: 4, speed: 150.0, ..Burst::SPARKS });
            // A string of food runs up the scale.
            effects.sound(&GULP, (snake.body.length() / NOURISHMENT % 8) as i8);
        }
        Event::Hit { by, victim, at, circles } if seen(at) => {
            effects.flash(at, 44.0, color_of(by));
            effects.burst(at, EMBER, &Burst { speed: 220.0, ..Burst::SPARKS });
            if circles > 0 && (victim.is_seated() || by.is_seated()) {
                let color = if victim.is_seated() { palette::DANGER } else { palette::GOLD };
                effects.pop(at, LOSS.with(&[&circles]), 13.0, color);
            }
            if victim.is_seated() {
                effects.shake(0.3);
                effects.sound(&WOUND, 0);
            } else if by.is_seated() {
                effects.sound(&STRIKE, 0);
            }
        }
        Event::Died { death, at, points } => {
            let by_player = death.killer.is_some_and(Id::is_seated);
            if seen(at) {
                explode(effects, at, color_of(death.victim));
                effects.sound(&THUD, 0);
            }
            if by_player {
                effects.score(at + CLEAR_OF_HEAD, points, palette::GOLD);
                effects.shake(0.55);
                effects.sound(&EXPLOSION, 0);
                effects.sound(&KILL, 0);
            }
            if death.victim.is_seated() {
                effects.shake(0.9);
                effects.sound(&LIFE_LOST, 0);
            }
        }
        Event::RoundFinished { winner: Some(winner), bonus } if winner.is_seated() => {
            let Some(snake) = arena.snake(winner) else { return };
            explode(effects, snake.body.head(), palette::GOLD);
            effects.score(snake.body.head() + CLEAR_OF_HEAD, bonus, palette::WHITE);
            effects.banner(VICTORY, palette::GOLD);
            effects.sound(&FANFARE, 0);
        }
        _ => {}
    }
}

fn explode(effects: &mut Effects, at: Vec2, color: Color) {
    effects.flash(at, 100.0, color);
    effects.ring(at, 110.0, color);
    effects.burst(at, color, &Burst { speed: 420.0, size: 6.0, ..Burst::BLAST });
    effects.burst(at, EMBER, &Burst { count: 14, seconds: 0.7, ..Burst::SPARKS });
}
