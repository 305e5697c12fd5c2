//! The last wall of `remix`, which moves and fights back. It falls when all its eyes are out.

use crate::engine::prelude::*;
use crate::engine::tempo::BEATS_PER_BAR;
use crate::games::breakout::event::Event;
use crate::games::breakout::rules::Breakout;
use crate::games::breakout::tuning::{FIELD, PADDLE_TOP};
use crate::games::breakout::wall::{Design, Kind, Wall};
use Move::*;
use serde::Serialize;

pub const BRICK: Vec2 = vec2(42.0, 34.0);
/// The hits that an eye takes, and the ticks for which the boss shrugs off more after each.
pub const EYE_STRENGTH: u8 = 12;
const FLINCH_TICKS: u32 = ticks(0.4);
/// How far it sways to each side, which leaves a ball room to pass, and how far it stoops.
const SWAY: Vec2 = vec2(128.0, 70.0);
/// In radians a second. It is half as fast again once it is angry.
const SWAY_RATE: f64 = 0.7;
pub const SHOT_RADIUS: f64 = 10.0;
const SHOT_SPEED: f64 = 300.0;
/// For which a paddle that was shot is narrow.
pub const STUNG_TICKS: u32 = ticks(4.5);
/// The bricks that it puts back at a time, and how often it may, so that the score has a bound.
const MEND_BRICKS: usize = 10;
const MENDS: u32 = 6;

#[derive(Clone, Copy)]
enum Move {
    /// Each eye shoots at a paddle.
    Glare,
    Fan,
    /// A curtain of shots, with a gap in it.
    Rain,
    Mend,
}

pub struct Character {
    /// `@` is an eye.
    pub design: Design,
    routine: &'static [Move],
    /// How many times it stoops in one sway there and back.
    stoops: f64,
}

pub const BOSSES: [Character; 4] = [
    Character {
        design: Design {
            name: text("THE BOUNCER", "用心棒"),
            rows: "
                ..2222222..
                .2BBBBBBB2.
                2B333B333B2
                2BB@BBB@BB2
                2BCCC*CCCB2
                .B2W2W2W2B.
                =.BB*B*BB.=
                ...22222...
            ",
        },
        routine: &[Glare, Glare, Mend, Fan],
        stoops: 2.0,
    },
    Character {
        design: Design {
            name: text("KRAKEN", "クラーケン"),
            rows: "
                ...PPPPP...
                ..PP2*2PP..
                .PP2PPP2PP.
                .P2@P@P@2P.
                .PP2P2P2PP.
                R.RR*R*RR.R
                R.R.R.R.R.R
                .2..2.2..2.
            ",
        },
        routine: &[Rain, Mend, Fan, Mend],
        stoops: 3.0,
    },
    Character {
        design: Design {
            name: text("DEAD AIR", "デッドエア"),
            rows: "
                ..WWWWWWW..
                .WW2W*W2WW.
                WW...W...WW
                W2.@.W.@.2W
                WW222W222WW
                .W*WW.WW*W.
                ..WWWWWWW..
                ..3.3.3.3..
            ",
        },
        routine: &[Fan, Glare, Rain, Mend],
        stoops: 1.0,
    },
    Character {
        design: Design {
            name: text("ONI", "赤鬼"),
            rows: "
                3....3....3
                YY..YYY..YY
                .YRRR@RRRY.
                .R22RRR22R.
                RRR@R*R@RRR
                R*R2RRR2R*R
                .RW.W.W.WR.
                ..2RRRRR2..
            ",
        },
        routine: &[Glare, Fan, Mend, Rain],
        stoops: 4.0,
    },
];

#[derive(Clone, Serialize)]
pub struct Boss {
    character: usize,
    /// Its wall as it went up.
    pub whole: Wall,
    /// How far through its sway it is, in radians.
    swing: f64,
    /// At half health it rebuilds its body, and then sways and attacks faster.
    pub angry: bool,
    moves_made: usize,
    mends_left: u32,
    /// Ticks until it can be hurt again.
    pub flinch: u32,
}

/// Something that falls, and narrows the paddle that it hits.
#[derive(Clone, Copy, Serialize)]
pub struct Shot {
    pub at: Vec2,
    pub velocity: Vec2,
}

impl Boss {
    pub fn new(character: usize, wall: &Wall) -> Boss {
        let whole = wall.clone();
        Boss {
            character,
            whole,
            swing: 0.0,
            angry: false,
            moves_made: 0,
            mends_left: MENDS,
            flinch: 0,
        }
    }

    /// From 1 down to 0.
    pub fn health(&self, wall: &Wall) -> f64 {
        let hits_left = |wall: &Wall| {
            wall.eyes().map(|(_, eye)| f64::from(eye.strength - eye.damage)).sum::<f64>()
        };
        hits_left(wall) / hits_left(&self.whole)
    }

    /// From one move to the next.
    pub fn beats_per_move(&self) -> u32 {
        if self.angry { BEATS_PER_BAR } else { 2 * BEATS_PER_BAR }
    }

    /// Whether a blow to an eye hurts it. If so, it flinches.
    pub fn feels_blow(&mut self) -> bool {
        let feels = self.flinch == 0;
        if feels {
            self.flinch = FLINCH_TICKS;
        }
        feels
    }

    fn place(&self) -> Vec2 {
        let stoop = 0.5 - 0.5 * cos(self.swing * BOSSES[self.character].stoops);
        vec2(SWAY.x * sin(self.swing), SWAY.y * stoop)
    }
}

impl Breakout {
    pub fn move_boss(&mut self, events: &mut Vec<Event>) {
        let Some(mut boss) = self.boss.take() else { return };
        boss.flinch = boss.flinch.saturating_sub(1);
        let was = boss.place();
        boss.swing += SWAY_RATE * TICK * if boss.angry { 1.5 } else { 1.0 };
        self.shift_wall(boss.place() - was);

        if !boss.angry && boss.health(&self.wall) <= 0.5 && self.is_on_beat(BEATS_PER_BAR) {
            boss.angry = true;
            self.mend(&boss, usize::MAX, events);
            events.push(Event::Enraged);
        }
        let flying = self.balls.iter().any(|ball| ball.hold.is_none());
        if flying && self.is_on_beat(boss.beats_per_move()) {
            let routine = BOSSES[boss.character].routine;
            self.make_move(routine[boss.moves_made % routine.len()], &mut boss, events);
            if boss.angry && boss.moves_made % 2 == 1 {
                self.make_move(Glare, &mut boss, events);
            }
            boss.moves_made += 1;
        }
        self.boss = Some(boss);
    }

    /// Moves the wall, and with it any ball that it would otherwise swallow.
    fn shift_wall(&mut self, motion: Vec2) {
        self.wall.shift(motion);
        let radius = self.ball_radius();
        for ball in self.balls.iter_mut().filter(|ball| !ball.tricks.phantom) {
            if self.wall.touches(ball.at, radius) {
                ball.at += motion;
            }
        }
    }

    fn make_move(&mut self, chosen: Move, boss: &mut Boss, events: &mut Vec<Event>) {
        let eyes = Vec::from_iter(self.wall.eyes().map(|(cell, _)| self.wall.area(cell).centre()));
        let Some(&eye) = eyes.get(boss.moves_made % eyes.len().max(1)) else { return };
        let shot = |at: Vec2, way: Vec2| Shot { at, velocity: way.unit() * SHOT_SPEED };
        match chosen {
            Mend if boss.mends_left > 0 => {
                boss.mends_left -= 1;
                return self.mend(boss, MEND_BRICKS, events);
            }
            Glare | Mend => {
                for (&eye, player) in eyes.iter().zip(self.players.iter().cycle()) {
                    self.shots.push(shot(eye, vec2(player.paddle.x, PADDLE_TOP) - eye));
                }
            }
            Fan => self.shots.extend([-0.75, -0.25, 0.25, 0.75].map(|x| shot(eye, vec2(x, 1.0)))),
            Rain => {
                let lanes = (0..5).filter(|lane| *lane != boss.moves_made * 3 % 5);
                let tops = lanes.map(|lane| vec2(FIELD.x * (lane as f64 + 0.5) / 5.0, 0.0));
                self.shots.extend(tops.map(|top| shot(top, -Vec2::UP)));
            }
        }
        events.push(Event::Attacked { at: eye });
    }

    /// Puts back lost bricks, but never an eye or an explosive.
    fn mend(&mut self, boss: &Boss, most: usize, events: &mut Vec<Event>) {
        let is_free = |cell: usize| {
            let room = self.wall.area(cell).grown(2.0 * self.ball_radius());
            self.wall.brick(cell).is_none() && !self.balls.iter().any(|ball| room.contains(ball.at))
        };
        let lost = boss.whole.bricks().filter(|&(cell, brick)| {
            matches!(brick.kind, Kind::Plain | Kind::Tough) && is_free(cell)
        });
        for (cell, brick) in Vec::from_iter(lost.take(most)) {
            *self.wall.brick_mut(cell) = Some(brick);
            events.push(Event::Mended { at: self.wall.area(cell).centre() });
        }
    }

    pub fn move_shots(&mut self, events: &mut Vec<Event>) {
        self.shots.iter_mut().for_each(|shot| shot.at += shot.velocity * TICK);
        self.shots.retain(|shot| shot.at.y < FIELD.y);
        for seat in 0..self.players.len() {
            let reach =
                self.paddle_area(seat, self.players[seat].paddle.x).grown(SHOT_RADIUS / 2.0);
            for shot in self.shots.extract_if(.., |shot| reach.contains(shot.at)) {
                self.players[seat].stung = STUNG_TICKS;
                self.players[seat].combo.end();
                events.push(Event::Stung { at: shot.at });
            }
        }
    }
}
