//! Breakout: a paddle, a ball and a wall of bricks.

mod ball;
mod bot;
mod capsules;
mod dawn;
mod juice;
mod rules;
#[cfg(test)]
mod tests;
mod tuning;
mod view;
mod wall;

use crate::engine::combo::BEST_COMBO;
use crate::engine::paddle;
use crate::engine::prelude::*;
pub use rules::Breakout;
use rules::{Event, Phase};

const CLASSIC: usize = 1;
const WALL: Figure = Figure::count("wall", text("WALL", "ステージ"));
const BRICKS: Figure = Figure::count("bricks", text("BRICKS", "ブロック"));

const INFO: Info = Info {
    id: "breakout",
    title: "BREAKOUT",
    tagline: text("Bring the wall down", "壁をぜんぶ崩せ"),
    accent: Color::hex(0xFF3D9A),
    emblem: "M-46-42h26v12h-26zM-13-42h26v12h-26zM20-42h26v12h-26zM-30-23h26v12h-26z\
             M-38 4L-8 32L12 8M16-3a6 6 0 1 0 12 0a6 6 0 1 0-12 0M-28 42H14",
    modes: &[
        Mode {
            takes_level: true,
            ..Mode::new(
                "campaign",
                text("CAMPAIGN", "キャンペーン"),
                text(
                    "Twenty walls. Catch the capsules, keep the combo.",
                    "全20面。カプセルを取り、コンボをつなごう。",
                ),
            )
        },
        Mode {
            takes_level: true,
            backspin: false,
            ..Mode::new(
                "classic",
                text("CLASSIC", "クラシック"),
                text(
                    "Fifteen bricks, three lives, no help.",
                    "ブロック15個、ライフ3、アイテムなし。",
                ),
            )
        },
    ],
    steering: Steering::Slide,
    wheels: [text("MOVE", "移動"); 2],
    actions: &[Action { button: Button::Primary, label: text("LAUNCH", "発射"), pads: &[1, 5] }],
    autofire: false,
    opaque: true,
    // Piano house in A minor.
    track: Track {
        key_note: 57,
        bpm: 124,
        swing: 10,
        chords: b"05260536",
        drums: b"k...x...k...x...",
        hats: b"..o...o...o..ho.",
        bass: b"0..0..0.7..0.4..0.70.70.70.70.4.",
        keys: b"x..x..x...x..x..",
        lead: b"4-.4-.2.4-..7-..4-.2-.0.2---....7-.7-.9.7-.4-.2.4-.4-.7.4-2-0---",
        bass_wave: Wave::Saw,
        lead_wave: Wave::Square,
    },
};

impl Game for Breakout {
    const INFO: &'static Info = &INFO;
    type Event = Event;
    type Bot = bot::Bot;

    fn new(setup: &Setup) -> Result<Self, Message> {
        Breakout::start(setup)
    }

    fn step(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        self.play(commands, events);
    }

    fn field(&self) -> Vec2 {
        tuning::FIELD
    }

    fn sides(&self) -> usize {
        self.players.len()
    }

    fn standing(&self, side: usize) -> Standing {
        let player = &self.players[side];
        Standing { score: player.score, lives: self.lives, heat: player.combo.heat() }
    }

    fn stage(&self) -> Option<Stat> {
        (self.last_wall > 1).then(|| WALL.of(self.wall_number))
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over { won: true } => Some(Outcome::Finished),
            Phase::Over { won: false } => Some(Outcome::Lost),
            _ => None,
        }
    }

    fn stats(&self, side: usize) -> Vec<Stat> {
        let player = &self.players[side];
        let mut stats = Vec::from_iter(self.stage());
        stats.push(BRICKS.of(player.bricks));
        stats.extend((!self.classic).then(|| BEST_COMBO.of(player.combo.best)));
        stats
    }

    fn checkpoint(&self) -> u32 {
        if self.wall_number > 1 { self.wall_number } else { 0 }
    }

    fn anchor(&self, seat: usize) -> Vec2 {
        vec2(self.players[seat].paddle.x, tuning::PADDLE_TOP)
    }

    fn describe(&self) -> Data {
        let balls = self.balls.iter().map(|ball| {
            paddle::describe_ball(ball.at, self.velocity_of(ball), tuning::BALL_RADIUS)
        });
        record! {
            balls: Data::list(balls),
            bricks: Data::list(self.wall.bricks().map(|(cell, _)| self.wall.area(cell))),
            wall: self.wall_number,
        }
    }

    fn describe_player(&self, side: usize, pending: &Commands) -> Data {
        let paddle = &self.players[side].paddle;
        let y = tuning::PADDLE_TOP + self.paddle_height() / 2.0;
        record! { x: paddle.placed_by(&pending[side]), y: y, width: paddle.width }
    }

    fn draw(&self, painter: &mut dyn Painter, frame: &Frame) {
        view::draw(self, painter, frame);
    }

    fn react(&self, events: &[Event], effects: &mut Effects) {
        juice::react(self, events, effects);
    }
}
