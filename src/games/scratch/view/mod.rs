//! The view from the booth: the track comes down a road from the stage, through the crowd, to the
//! rim of the player's record.

mod captions;
mod club;
mod crowd;
pub mod notes;
mod platter;
pub mod road;

use super::deck::Deck;
use super::rules::Scratch;
use crate::engine::prelude::*;
use road::Road;

const HEIGHT: f64 = 800.0;
/// Where the roads would meet.
const HORIZON: f64 = 190.0;
/// The lights change colour with each phrase.
const HUES: [Color; 5] = [
    Color::hex(0xFF2FA0),
    Color::hex(0x3D7BFF),
    Color::hex(0xB04DFF),
    Color::hex(0xFF6A2B),
    Color::hex(0x14D9B4),
];

/// The music and the mood at the instant that is being drawn.
struct Scene {
    /// Since the first bar. It stands still with reduced motion.
    beat: f64,
    /// 1 on the beat, falling to 0.
    pulse: f64,
    /// How hard the low, mid and high bands have just been struck, from 0 to 1.
    levels: [f64; 3],
    /// The music's energy, and how well the better player is doing, from 0 to 1.
    energy: f64,
    heat: f64,
    /// 1, or less while the track is muffled.
    light: f64,
    hue: Color,
    second_hue: Color,
}

/// One player's part of the picture.
struct Booth<'a> {
    game: &'a Scratch,
    deck: &'a Deck,
    seat: usize,
    road: Road,
    /// In seconds of the track, as this player hears it.
    now: f64,
    frame: &'a Frame<'a>,
    scene: &'a Scene,
}

/// It takes the room's shape, within reason.
pub fn field(room: Vec2, players: usize) -> Vec2 {
    let narrowest = if players == 1 { 0.62 } else { 1.0 };
    vec2((HEIGHT * (room.x / room.y.max(1.0)).clamp(narrowest, 1.7)).round(), HEIGHT)
}

pub fn draw(game: &Scratch, painter: &mut dyn Painter, frame: &Frame) {
    // The sound is already this far past the last tick.
    let time = game.time() + frame.alpha * TICK;
    let heard = time - game.decks[0].delay;
    let scene = &Scene::at(game, heard, frame);
    club::draw(painter, frame.field, scene);
    crowd::draw(painter, frame.field, scene);
    let booths = game.decks.iter().enumerate().map(|(seat, deck)| {
        let road = Road::of(game, seat, frame.field);
        Booth { game, deck, seat, road, now: time - deck.delay, frame, scene }
    });
    for booth in booths.clone() {
        booth.draw_road(painter);
        booth.draw_platter(painter);
        booth.draw_notes(painter);
        booth.draw_needle(painter);
    }
    frame.effects.draw(painter);
    booths.for_each(|booth| booth.draw_readings(painter));
    captions::draw(game, painter, frame, heard);
}

impl Scene {
    fn at(game: &Scratch, time: f64, frame: &Frame) -> Scene {
        let song = &game.song;
        let beat = song.beat_at(time);
        let bar = (beat / 4.0) as usize;
        // A sound check must be tapped by ear.
        let is_still = frame.reduced_motion
            || game
                .decks
                .iter()
                .any(|deck| deck.check.as_ref().is_some_and(|check| check.taps() > 0));
        let latest = (4.0 * beat) as usize;
        let level = |band: usize| {
            let ringing = (latest.saturating_sub(3)..=latest).map(|sixteenth| {
                let left = (1.0 - (time - song.time_of(sixteenth)).abs() / 0.3).max(0.0);
                f64::from(song.onset(sixteenth)[band]) / 255.0 * left * left
            });
            ringing.fold(0.0, f64::max)
        };
        let phrase = (bar + (8 - song.first_phrase) % 8) / 8;
        let after = 1.0 - beat.rem_euclid(1.0);
        // Lights come up over a beat, rather than in a flash.
        let arrival = (beat - 4.0 * bar as f64).clamp(0.0, 1.0);
        let before = song.energy(bar.saturating_sub(1));
        Scene {
            beat: if frame.reduced_motion { 0.0 } else { beat },
            pulse: if is_still { 0.0 } else { after * after },
            levels: if is_still { [0.3; 3] } else { [0, 1, 2].map(level) },
            energy: before + (song.energy(bar) - before) * arrival,
            heat: game.decks.iter().map(|deck| deck.tally.combo.heat()).fold(0.0, f64::max),
            light: 1.0 - 0.5 * game.sound().muffle,
            hue: HUES[phrase % HUES.len()],
            second_hue: HUES[(phrase + 1) % HUES.len()],
        }
    }
}

/// A line that glows like a tube.
fn neon(painter: &mut dyn Painter, shape: Shape, width: f64, color: Color) {
    painter.stroke(shape, width * 2.4, color.alpha(0.22));
    painter.stroke(shape, width, color);
    painter.stroke(shape, width * 0.36, palette::WHITE.alpha(0.9 * color.opacity()));
}

/// Capitals so high, or as much higher as it takes to read them.
fn lettering(height: f64, color: Color, frame: &Frame) -> Lettering {
    Lettering::new(height.max((8.6 * frame.pixel).ceil()), color)
}
