//! How Scratch answers what happens. The record is its sound, so the few effects have no pitch that
//! could clash with a player's own track.

use super::deck::Judgement;
use super::note::Kind;
use super::rules::{Event, Scratch};
use super::sound_check::{DELAY, WANTED};
use super::tally::Verdict;
use super::view::notes::color_of;
use super::view::road::Road;
use crate::engine::prelude::*;

const FLUFF: Sound = Sound(&[Tone::new(Wave::Noise, -7, 0.09, 0.25).gliding(-12)]);
const CHEER: Sound = Sound(&[
    Tone::new(Wave::Noise, 0, 0.9, 0.1).gliding(5),
    Tone::new(Wave::Noise, 3, 1.2, 0.14).gliding(3).after(0.1),
    Tone::new(Wave::Noise, 5, 1.8, 0.16).gliding(-3).after(0.25),
]);

const STREAK: Text = text("{0} COMBO!", "{0} コンボ!");
const CALIBRATED: Text = text("DELAY {0} MS", "遅れ {0} ms");
const FULL_COMBO: Text = text("FULL COMBO! {0}", "フルコンボ! {0}");
const GRADE: Text = text("GRADE {0}", "ランク {0}");

/// The crowd cheers each time that a combo grows by so many.
const CHEERED_COMBO: u32 = 50;
const SPRAY: Burst = Burst { drift: vec2(0.0, -260.0), count: 9, size: 6.0, ..Burst::SPARKS };
const CONFETTI: Burst =
    Burst { seconds: 1.6, gravity: 380.0, drift: vec2(0.0, -420.0), ..Burst::BLAST };

pub fn react(game: &Scratch, events: &[Event], effects: &mut Effects) {
    let field = effects.field;
    let road = |seat| Road::of(game, seat, field);
    for (seat, _) in game.decks.iter().enumerate().filter(|(_, deck)| deck.holding.is_some()) {
        effects.burst(
            road(seat).at(0.5, 0.0),
            color_of(Kind::Hold, seat),
            &Burst { count: 1, ..SPRAY },
        );
    }
    for &event in events {
        match event {
            Event::Judged { judgement: Judgement { verdict: Verdict::Miss, .. }, .. } => {
                effects.sound(&FLUFF, 0)
            }
            Event::Judged { seat, judgement, combo } => {
                played(judgement, seat, &road(seat), effects);
                if combo.is_multiple_of(CHEERED_COMBO) {
                    effects.pop(
                        road(seat).at(0.5, 2.0),
                        STREAK.with(&[&combo]),
                        30.0,
                        palette::GOLD,
                    );
                    celebrate(palette::SEATS[seat], effects);
                }
            }
            Event::Strayed { seat } => effects.ring(road(seat).at(0.5, 0.0), 50.0, palette::MUTED),
            Event::Calibrated { seat, milliseconds } => {
                effects.settings.extend([(&DELAY.0[seat], milliseconds), (&WANTED.0[seat], 0)]);
                effects.pop(
                    road(seat).at(0.5, 0.5),
                    CALIBRATED.with(&[&milliseconds]),
                    26.0,
                    palette::WHITE,
                );
            }
            Event::Through => {
                for (seat, deck) in game.decks.iter().enumerate() {
                    let words = if deck.tally.is_full_combo() { FULL_COMBO } else { GRADE };
                    let words = words.with(&[&super::GRADE.of(deck.tally.grade()).format()]);
                    match game.decks.len() {
                        1 => effects.banner(words, palette::GOLD),
                        _ => {
                            effects.pop(road(seat).at(0.5, 0.3), words, 24.0, palette::SEATS[seat])
                        }
                    }
                }
                celebrate(palette::GOLD, effects);
            }
        }
    }
}

fn played(
    Judgement { note, verdict, .. }: Judgement,
    seat: usize,
    road: &Road,
    effects: &mut Effects,
) {
    let (at, color) = (road.at(note.lane, 0.0), color_of(note.kind, seat));
    effects.flash(at, 60.0 + 70.0 * verdict.quality(), color);
    match note.kind {
        Kind::Catch => effects.burst(at, color, &SPRAY),
        Kind::Hit | Kind::Hold | Kind::Cut => {
            for lane in [0.05, 0.5, 0.95] {
                effects.burst(road.at(lane, 0.0), color, &SPRAY);
            }
        }
        Kind::Scratch => {
            let drift = vec2(700.0 * f64::from(note.way), -120.0);
            effects.burst(at, color, &Burst { drift, count: 22, seconds: 0.5, ..SPRAY });
            effects.shake(0.15);
        }
        Kind::Spin => {
            effects.ring(road.platter, 520.0, color);
            effects.shake(0.5);
            celebrate(color, effects);
        }
    }
}

/// Confetti, from cannons in the crowd.
fn celebrate(color: Color, effects: &mut Effects) {
    for (across, color) in
        [(0.07, color), (0.2, palette::WHITE), (0.8, palette::WHITE), (0.93, color)]
    {
        effects.burst(Rect::sized(effects.field).at(across, 0.42), color, &CONFETTI);
    }
    effects.sound(&CHEER, 0);
}
