//! Racket: a ball under gravity, and a racket to keep it up.

mod art;
mod ball;
mod bot;
mod feedback;
mod flight;
mod room;
mod rules;
mod sky;
mod stroke;
#[cfg(test)]
mod tests;
mod track;
mod tuning;
mod view;

use crate::engine::combo::BEST_COMBO;
use crate::engine::figures::Ranking;
use crate::engine::paddle::{BallState, PaddleState};
use crate::engine::prelude::*;
pub use rules::Racket;
use rules::{Event, Phase, Variant};
use serde::Serialize;

const BPM: Figure = Figure::count("bpm", text("BPM", "BPM"));
const RALLY: Figure = Figure::count("rally", text("RALLY", "ラリー"));
const BEST_RALLY: Figure = Figure::count("best-rally", text("BEST RALLY", "最長ラリー"));
const SMASHES: Figure = Figure::count("smashes", text("SMASHES", "スマッシュ"));
const TARGETS: Figure = Figure::count("targets", text("TARGETS", "ターゲット"));
/// The rally at which the music of classic and versus has all its layers.
const HOT_RALLY: f64 = 14.0;

const INFO: Info = Info {
    id: "racket",
    title: "RACKET",
    tagline: text("Keep the ball up", "ボールを落とすな"),
    accent: Color::hex(0x9BFF3D),
    emblem: "M-22 20C-44-2-14-48 10-36S18 36-22 20L-42 44M-22-12L8 10M-12-26L16-6M-18 12L10-26\
             M28-36a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
    modes: &[
        Mode::new(
            "arcade",
            text("ARCADE", "アーケード"),
            text(
                "Keep every ball up. Smash as the ring closes.",
                "ラリーを続けよう。輪が閉じる瞬間にスマッシュ!",
            ),
        ),
        Mode {
            backspin: false,
            ..Mode::new(
                "classic",
                text("CLASSIC", "クラシック"),
                text(
                    "One ball, one life, a point a return.",
                    "ボール1個、ライフ1。返すたびに1点。",
                ),
            )
        },
        Mode {
            backspin: false,
            // Every winner has seven points, so the score would rank nobody.
            rankings: &[Ranking::runs_by(&BEST_RALLY)],
            ..Mode::new(
                "versus",
                text("VERSUS", "対戦"),
                text("Over the net. First to seven.", "ネット越しに打ち合おう。7点先取。"),
            )
        },
    ],
    steering: Steering::Slide,
    axes: &[Axis::new(text("MOVE", "移動"))],
    actions: &[Action {
        button: Button::Primary,
        label: text("SMASH", "スマッシュ"),
        pads: &[1, 5],
        gestures: &[Gesture::Tap, Gesture::SecondFinger],
    }],
    settings: &[],
    opaque: false,
    track: &track::TRACK,
};

/// Its own fields of `state()`.
#[derive(Serialize)]
struct State {
    balls: Vec<BallState>,
}

impl Game for Racket {
    const INFO: &'static Info = &INFO;
    type Event = Event;
    type Bot = bot::Bot;

    fn new(setup: &Setup) -> Result<Self, Message> {
        Ok(Racket::start(setup))
    }

    fn update(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        self.play(commands, events);
    }

    fn field(&self, _room: Vec2) -> Vec2 {
        self.court().size
    }

    fn sides(&self) -> usize {
        self.players.len()
    }

    fn standing(&self, side: usize) -> Standing {
        let heat = match self.variant {
            Variant::Arcade if self.sky.fever > 0 => 1.0,
            Variant::Arcade => self.sky.chain.heat(),
            _ => (f64::from(self.rally) / HOT_RALLY).min(1.0),
        };
        let beaten = self.winner().is_some_and(|winner| winner != side);
        Standing {
            score: self.players[side].score,
            lives: if beaten { 0 } else { self.lives },
            heat,
        }
    }

    fn stage(&self) -> Option<Stat> {
        match self.variant {
            Variant::Arcade => Some(BPM.of(self.bpm)),
            Variant::Classic => None,
            Variant::Versus => Some(RALLY.of(self.rally)),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over).then(|| self.winner().map_or(Outcome::Lost, Outcome::Winner))
    }

    fn stats(&self, side: usize) -> Vec<Stat> {
        let player = &self.players[side];
        let mut stats = Vec::new();
        if self.variant != Variant::Classic {
            stats.extend([BEST_RALLY.of(self.best_rally), SMASHES.of(player.smashes)]);
        }
        if self.variant == Variant::Arcade {
            stats.extend([TARGETS.of(player.targets), BEST_COMBO.of(self.sky.chain.best)]);
        }
        stats
    }

    fn uses(&self, _smash: Button) -> bool {
        self.variant != Variant::Classic
    }

    fn anchor(&self, seat: usize, _field: Vec2) -> Vec2 {
        vec2(self.players[seat].racket.x, self.court().floor)
    }

    fn describe(&self) -> impl Serialize + 'static {
        let balls = self.balls.iter().map(|ball| {
            let velocity = if ball.in_play() { ball.flight.velocity } else { Vec2::ZERO };
            BallState::new(ball.flight.at, velocity, self.court().ball_radius)
        });
        State { balls: balls.collect() }
    }

    fn describe_player(&self, side: usize, pending: &Commands) -> impl Serialize + 'static {
        let (court, racket) = (self.court(), &self.players[side].racket);
        let x = if self.is_rival(side) { racket.x } else { racket.placed_by(&pending[side]) };
        PaddleState { x, y: court.floor - court.racket.y / 2.0, width: racket.width }
    }

    fn draw(&self, painter: &mut dyn Painter, frame: &Frame) {
        view::draw(self, painter, frame);
    }

    fn react(&self, events: &[Event], effects: &mut Effects) {
        feedback::react(self, events, effects);
    }
}
