//! How waves answers what happens: sparks, shakes and sounds.

use super::enemy::Kind;
use super::rules::{Event, Waves};
use super::tour::Phase;
use super::tuning::*;
use super::weapons::Gun;
use crate::engine::audio::sound::common::{EXPLOSION, FANFARE, LIFE_LOST};
use crate::engine::prelude::*;

const FIRE: Sound = Sound(&[Tone::new(Wave::Square, 14, 0.07, 0.045).gliding(-17)]);
const LANCE: Sound = Sound(&[Tone::new(Wave::Saw, 7, 0.16, 0.09).gliding(-24)]);
const DENT: Sound =
    Sound(&[Tone::new(Wave::Triangle, 16, 0.05, 0.12), Tone::new(Wave::Noise, 14, 0.04, 0.15)]);
const KILL: Sound = Sound(&[
    Tone::new(Wave::Triangle, 7, 0.18, 0.28),
    Tone::new(Wave::Noise, 2, 0.14, 0.32).gliding(-14),
]);
const AIM: Sound = Sound(&[Tone::new(Wave::Sine, 11, 0.45, 0.1).gliding(12)]);
const DIVE: Sound = Sound(&[Tone::new(Wave::Saw, 18, 0.5, 0.07).gliding(-26)]);
const ENEMY_FIRE: Sound = Sound(&[Tone::new(Wave::Square, -3, 0.1, 0.11).gliding(-10)]);
const BEAMS: Sound = Sound(&[
    Tone::new(Wave::Saw, -14, 0.9, 0.3),
    Tone::new(Wave::Saw, -3, 0.9, 0.14).gliding(-1),
    Tone::new(Wave::Noise, 7, 0.8, 0.2),
]);
/// A bass drop.
const BOMB: Sound = Sound(&[
    Tone::new(Wave::Sine, 0, 1.1, 0.6).gliding(-36),
    Tone::new(Wave::Noise, 14, 0.9, 0.5).gliding(-40),
]);
const SIREN: Sound = Sound(&[
    Tone::new(Wave::Saw, 0, 0.5, 0.18).gliding(12),
    Tone::new(Wave::Saw, 0, 0.5, 0.18).gliding(12).after(0.5),
    Tone::new(Wave::Saw, 0, 0.8, 0.18).gliding(12).after(1.0),
]);
const PARRY: Sound = Sound(&[Tone::new(Wave::Sine, 21, 0.05, 0.08)]);
const WIPE: Sound = Sound(&[
    Tone::new(Wave::Square, 7, 0.08, 0.13),
    Tone::new(Wave::Square, 11, 0.08, 0.13).after(0.11),
    Tone::new(Wave::Square, 14, 0.08, 0.13).after(0.22),
    Tone::new(Wave::Square, 18, 0.3, 0.13).after(0.33),
]);
const RISE: Sound = Sound(&[
    Tone::new(Wave::Triangle, 7, 0.1, 0.22),
    Tone::new(Wave::Triangle, 11, 0.25, 0.22).after(0.08),
]);

const NUMBERED_WAVE: Text = text("WAVE {0}", "ウェーブ {0}");
const WARNING: Text = text("WARNING", "ボス接近!");
const BOSS_DOWN: Text = text("BOSS DOWN", "ボス撃破!");
const WIPED: Text = text("WIPED OUT +{0}", "全滅 +{0}");
const BONUS: Text = text("+{0}", "+{0}");
const MULTIPLIER: Text = text("×{0}", "×{0}");

const NOTABLE_POINTS: u32 = 2400;
const SHARDS: Burst = Burst { count: 18, speed: 440.0, size: 9.0, seconds: 0.6, ..Burst::SPARKS };
/// Ticks between the explosions on a burning wreck.
const CRACKLE_TICKS: u32 = 7;
/// And between the fireworks at the end of the tour.
const FIREWORK_TICKS: u32 = 26;
const FIREWORKS: Burst = Burst { seconds: 1.5, gravity: 260.0, size: 10.0, ..Burst::BLAST };

pub fn react(game: &Waves, events: &[Event], effects: &mut Effects) {
    let place = |at: Vec2| game.arena.place(at);
    for enemy in game.enemies.iter().filter(|enemy| enemy.kind == Kind::Diver && enemy.is_diving())
    {
        effects.trail(place(enemy.was), place(enemy.at), 20.0, enemy.kind.look().color);
    }
    if let Some(Phase::Finale { ticks_left }) = game.tour.as_ref().map(|tour| tour.phase)
        && ticks_left % FIREWORK_TICKS == 1
    {
        let mut rng = Rng::new(ticks_left);
        let at = Rect::sized(FIELD).at(rng.between(0.1, 0.9), rng.between(0.1, 0.6));
        let kind = rng.pick(&[Kind::Diver, Kind::Spinner, Kind::Skipper, Kind::Bomber]);
        explode(at, 110.0, kind.look().color, &FIREWORKS, effects);
        effects.sound(&KILL, rng.below(8) as i8);
    }
    if let Some(wreck) = game.wreck.filter(|wreck| wreck.ticks_left.is_multiple_of(CRACKLE_TICKS)) {
        let way = Vec2::from_angle(f64::from(wreck.ticks_left) * 0.4);
        let at = place(wreck.at) + vec2(way.x * 85.0, way.y * 35.0);
        explode(at, 70.0, palette::GOLD, &SHARDS, effects);
        effects.shake(0.35);
        effects.sound(&KILL, -7);
    }
    for &event in events {
        answer(game, event, effects);
    }
}

fn answer(game: &Waves, event: Event, effects: &mut Effects) {
    let place = |at: Vec2| game.arena.place(at);
    let ship_at = |seat: usize| place(game.ships[seat].centre());
    // Far enough in for words to rise within the field.
    let inside = |at: Vec2| Rect::sized(FIELD).grown(-70.0).nearest(at);
    match event {
        Event::WaveBegan if game.classic => {}
        Event::WaveBegan => announce_wave(game, effects),
        Event::TookAim => effects.sound(&AIM, 0),
        Event::Dived => effects.sound(&DIVE, 0),
        Event::EnemyFired { at } => {
            effects.flash(place(at), 40.0, palette::DANGER);
            effects.sound(&ENEMY_FIRE, 0);
        }
        Event::BeamsLit => {
            effects.shake(0.5);
            effects.sound(&BEAMS, 0);
        }
        Event::Fired { seat } => {
            let sound = if game.ships[seat].gun == Gun::Lance { &LANCE } else { &FIRE };
            effects.sound(sound, 2 * seat as i8);
        }
        Event::Bombed { seat } => {
            effects.burst(ship_at(seat), palette::SEATS[seat], &Burst::BLAST);
            effects.shake(0.9);
            effects.sound(&BOMB, 0);
        }
        Event::Dented { at, kind } => {
            let sparks = Burst { count: 5, drift: vec2(0.0, 160.0), ..Burst::SPARKS };
            effects.flash(place(at), 34.0, palette::WHITE);
            effects.burst(place(at), kind.look().color.lighter(0.5), &sparks);
            effects.sound(&DENT, 0);
        }
        Event::Destroyed { at, kind, points, seat } => {
            let chain = &game.ships[seat].chain;
            let radius = kind.build().size.y * 1.6 * game.arena.zoom(at.y);
            explode(place(at), radius, kind.look().color, &SHARDS, effects);
            let color = if chain.multiplier() > 2 { palette::GOLD } else { palette::WHITE };
            // A squadron is too dense for a number on every kill.
            if game.tour.is_none() || points >= NOTABLE_POINTS {
                effects.score(inside(place(at)), points, color);
            }
            effects.shake(if kind == Kind::Armoured { 0.3 } else { 0.12 });
            // Each step of the multiplier is a run up the scale, starting higher than the last.
            let run = chain.hits.saturating_sub(1) % KILLS_PER_MULTIPLIER;
            effects.sound(&KILL, (run + chain.multiplier() - 1) as i8);
        }
        Event::WreckBurst { at, kind } => {
            let at = place(at);
            explode(at, 260.0, kind.look().color, &FIREWORKS, effects);
            for side in [-70.0, 70.0] {
                explode(at + vec2(side, 0.0), 130.0, palette::GOLD, &FIREWORKS, effects);
            }
            effects.banner(BOSS_DOWN, palette::GOLD);
            effects.shake(1.0);
            effects.sound(&EXPLOSION, 0);
            effects.sound(&FANFARE, 0);
        }
        Event::MultiplierRose { seat } => {
            let ship = &game.ships[seat];
            let words = MULTIPLIER.with(&[&ship.chain.multiplier()]);
            effects.pop(inside(place(ship.centre() - vec2(0.0, 60.0))), words, 26.0, palette::GOLD);
        }
        Event::Caught { at, power } => power.badge().caught(effects, place(at)),
        Event::ShipLost { seat } => {
            let at = ship_at(seat);
            explode(at, 170.0, palette::SEATS[seat], &Burst::BLAST, effects);
            effects.burst(at, palette::WHITE, &Burst { drift: Vec2::UP * 300.0, ..Burst::DEBRIS });
            effects.shake(0.9);
            effects.sound(&LIFE_LOST, 0);
        }
        Event::Respawned { seat } => {
            effects.ring(ship_at(seat), 90.0, palette::SEATS[seat]);
            effects.sound(&RISE, 0);
        }
        Event::Parried { at } => {
            effects.burst(place(at), palette::WHITE, &Burst { count: 3, ..Burst::SPARKS });
            effects.sound(&PARRY, 0);
        }
        Event::ShieldBroke { seat } => {
            explode(ship_at(seat), 110.0, palette::WHITE, &SHARDS, effects);
            effects.shake(0.5);
            effects.sound(&EXPLOSION, 7);
        }
        Event::SquadronWiped { points } => {
            effects.pop(FIELD * 0.5, WIPED.with(&[&points]), 26.0, palette::GOLD);
            effects.sound(&WIPE, 0);
        }
        Event::Offer(event) => event.react(effects),
        Event::Arrived => {
            if let Some(tour) = &game.tour {
                effects.banner(tour.venue().name, tour.venue().color);
            }
            effects.sound(&RISE, 0);
        }
        Event::Finished { seat, points } => {
            let above = inside(ship_at(seat) - vec2(0.0, 70.0 + 50.0 * seat as f64));
            effects.pop(above, BONUS.with(&[&points]), 26.0, palette::SEATS[seat]);
            effects.sound(&FANFARE, 0);
        }
    }
}

fn announce_wave(game: &Waves, effects: &mut Effects) {
    if game.boss().is_some() {
        effects.banner(WARNING, palette::DANGER);
        return effects.sound(&SIREN, 0);
    }
    match game.newcomer().map(Kind::look) {
        Some(look) => effects.banner(look.name, look.color),
        None if game.tour.is_some() => {}
        None => effects.banner(NUMBERED_WAVE.with(&[&game.wave]), super::INFO.accent),
    }
    effects.sound(&RISE, 0);
}

fn explode(at: Vec2, radius: f64, color: Color, burst: &Burst, effects: &mut Effects) {
    effects.flash(at, radius * 1.5, color.lighter(0.3));
    effects.ring(at, radius, color);
    effects.burst(at, color, burst);
}
