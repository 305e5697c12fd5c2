//! Waves: a ship at the foot of the field, and sortie after sortie coming down at it.

mod art;
mod boss;
mod bot;
mod enemy;
mod feedback;
mod rules;
mod ship;
mod sortie;
mod space;
#[cfg(test)]
mod tests;
mod track;
mod tuning;
mod view;
mod weapons;

use crate::engine::combo::BEST_COMBO;
use crate::engine::figures::Unit;
use crate::engine::prelude::*;
use rules::Event;
pub use rules::Waves;
use serde::Serialize;

const CLASSIC: usize = 1;
const WAVE: Figure = Figure::count("wave", text("WAVE", "ウェーブ"));
const KILLS: Figure = Figure::count("kills", text("KILLS", "撃墜数"));
const ACCURACY: Figure =
    Figure { id: "accuracy", label: text("ACCURACY", "命中率"), unit: Unit::Percent };

const INFO: Info = Info {
    id: "waves",
    title: "WAVES",
    tagline: text("Hold back the swarm", "迫る大群を撃ち落とせ"),
    accent: Color::hex(0xA06BFF),
    emblem: "M0 12L7 30L22 42L6 39L0 44L-6 39L-22 42L-7 30ZM0 2V-8\
             M0-22L-13-35L-11-46L0-39L11-46L13-35ZM-33-6L-46-19L-44-30L-33-23L-22-30L-20-19Z\
             M33-6L46-19L44-30L33-23L22-30L20-19Z",
    modes: &[
        Mode::new(
            "arcade",
            text("ARCADE", "アーケード"),
            text(
                "Keep firing, chain your kills, bring down the bosses.",
                "押しっぱなしで連射。コンボをつなぎ、ボスを倒そう。",
            ),
        ),
        Mode {
            backspin: false,
            ..Mode::new(
                "classic",
                text("CLASSIC", "クラシック"),
                text(
                    "One life, one gun, and ever more of them.",
                    "ライフ1、アイテムなし。敵は増え続ける。",
                ),
            )
        },
    ],
    steering: Steering::Slide,
    axes: &[Axis::new(text("MOVE", "移動"))],
    actions: &[
        Action {
            button: Button::Primary,
            label: text("FIRE", "ショット"),
            pads: &[1, 5],
            gestures: &[Gesture::Touch],
        },
        Action {
            button: Button::Second,
            label: text("BOMB", "ボム"),
            pads: &[2, 6],
            gestures: &[],
        },
    ],
    settings: &[],
    opaque: true,
    track: &track::TRACK,
};

/// Its own fields of `state()`.
#[derive(Serialize)]
struct State {
    enemies: Vec<Rect>,
    wave: u32,
}

impl Game for Waves {
    const INFO: &'static Info = &INFO;
    type Event = Event;
    type Bot = bot::Bot;

    fn new(setup: &Setup) -> Result<Self, Message> {
        Ok(Waves::start(setup))
    }

    fn update(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        self.play(commands, events);
    }

    fn field(&self, _room: Vec2) -> Vec2 {
        tuning::FIELD
    }

    fn sides(&self) -> usize {
        self.ships.len()
    }

    fn standing(&self, side: usize) -> Standing {
        let ship = &self.ships[side];
        // Classic has no chain, so its music follows the size of the sorties.
        let heat = if self.classic { self.pressure() } else { ship.chain.heat() };
        Standing { score: ship.score, lives: ship.lives, heat }
    }

    fn stage(&self) -> Option<Stat> {
        Some(WAVE.of(self.wave))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ships.iter().all(|ship| ship.lives == 0 && ship.away == 0).then_some(Outcome::Lost)
    }

    fn stats(&self, side: usize) -> Vec<Stat> {
        let ship = &self.ships[side];
        let accuracy = 100 * ship.hits / ship.fired.max(1);
        let mut stats = vec![WAVE.of(self.wave), KILLS.of(ship.kills), ACCURACY.of(accuracy)];
        stats.extend((!self.classic).then(|| BEST_COMBO.of(ship.chain.best)));
        stats
    }

    fn uses(&self, button: Button) -> bool {
        button == Button::Primary || !self.classic
    }

    fn anchor(&self, seat: usize, _field: Vec2) -> Vec2 {
        vec2(self.ships[seat].slider.x, tuning::SHIP_Y)
    }

    fn describe(&self) -> impl Serialize + 'static {
        State { enemies: self.enemies.iter().map(enemy::Enemy::area).collect(), wave: self.wave }
    }

    fn describe_player(&self, side: usize, pending: &Commands) -> impl Serialize + 'static {
        vec2(self.ships[side].slider.placed_by(&pending[side]), tuning::SHIP_Y)
    }

    fn draw(&self, painter: &mut dyn Painter, frame: &Frame) {
        view::draw(self, painter, frame);
    }

    fn react(&self, events: &[Event], effects: &mut Effects) {
        feedback::react(self, events, effects);
    }
}
