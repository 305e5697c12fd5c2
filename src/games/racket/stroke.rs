//! What a racket does to a ball: aim, spin and the smash.

use super::event::Event;
use super::flight::Flight;
use super::rules::{Racket, Variant};
use super::tuning::*;
use crate::engine::paddle;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Player {
    pub racket: Slider,
    /// The racket's, averaged over the last few ticks.
    speed: f64,
    pub score: u32,
    pub smashes: u32,
    pub targets: u32,
    /// Ticks since a swing that has hit nothing.
    pub since_swing: u32,
    pub since_return: u32,
    /// Ticks for which every return is a smash.
    pub overdrive: u32,
    /// The racket's width as a share of the usual one, and the ticks until it is 1 again.
    size: f64,
    resized_ticks: u32,
    /// The last ball returned and how, unless it was smashed: a swing just after it still counts.
    unsmashed: Option<(usize, Stroke)>,
}

/// Everything that decides where a return goes.
#[derive(Clone, Copy, Serialize)]
pub struct Stroke {
    pub from: Vec2,
    /// From -1 at the racket's left tip to 1 at its right.
    pub offset: f64,
    /// Sideways acceleration.
    pub spin: f64,
    pub smash: bool,
}

impl Player {
    pub fn new(racket: Slider) -> Player {
        Player {
            racket,
            speed: 0.0,
            score: 0,
            smashes: 0,
            targets: 0,
            since_swing: u32::MAX,
            since_return: u32::MAX,
            overdrive: 0,
            size: 1.0,
            resized_ticks: 0,
            unsmashed: None,
        }
    }

    pub fn steer(&mut self, command: &Command) {
        self.racket.steer(command);
        self.speed += (self.racket.moved / TICK - self.speed) * SPEED_BLEND;
        self.since_swing = self.since_swing.saturating_add(1);
        self.since_return = self.since_return.saturating_add(1);
    }

    /// Lets prizes and burns wear off, and brings the racket towards its usual `width`.
    pub fn recover(&mut self, width: f64) {
        self.overdrive = self.overdrive.saturating_sub(1);
        self.resized_ticks = self.resized_ticks.saturating_sub(1);
        if self.resized_ticks == 0 {
            self.size = 1.0;
        }
        let change = width * self.size - self.racket.width;
        self.racket.width += change.clamp(-RESIZE_SPEED * TICK, RESIZE_SPEED * TICK);
    }

    pub fn resize(&mut self, size: f64, ticks: u32) {
        (self.size, self.resized_ticks) = (size, ticks);
    }

    pub fn is_burnt(&self) -> bool {
        self.size < 1.0
    }

    pub fn can_swing(&self) -> bool {
        self.since_swing >= RECOVERY_TICKS
    }
}

impl Stroke {
    /// An arcade return that lands in `seconds`. The contact point sets how far across it goes.
    pub fn upwards(self, gravity: f64, seconds: f64) -> Flight {
        let across = (self.offset.abs() * TIP_REACH).max(LEAST_REACH).copysign(self.offset);
        let velocity = vec2(across / seconds, 0.0);
        // Spin bends a flight by as much in any gravity.
        let pull = vec2(self.spin * gravity / ARCADE.gravity, gravity);
        let flight = Flight { at: self.from, velocity, pull };
        if self.smash {
            flight.smashed_for(seconds, &ARCADE)
        } else {
            flight.lobbed_for(seconds, &ARCADE)
        }
    }

    /// A versus return that lands in `seconds`. The contact point picks a spot in the other half,
    /// and a smash takes the lowest arc to it.
    pub fn over_the_net(self, seconds: f64) -> Flight {
        let to_net = NET.centre().x - self.from.x;
        let reach = to_net + (VERSUS.size.x / 4.0).copysign(to_net) + self.offset * PLACING_REACH;
        // A share `s` of the way along, an arc is at 4 s (1 - s) of its full height.
        let share = to_net / reach;
        let net_height = self.from.y - NET.y + VERSUS.ball_radius + NET_CLEARANCE;
        let lowest = (net_height / (4.0 * share * (1.0 - share))).min(TOP_LOB_RISE);
        let rise = if self.smash { lowest } else { lowest.max(LOB_RISE) };

        let up = (2.0 * VERSUS.gravity * rise).sqrt();
        let velocity = vec2(reach * VERSUS.gravity / (2.0 * up), -up);
        let pull = vec2(self.spin * VERSUS_SPIN, VERSUS.gravity);
        let flight = Flight { at: self.from, velocity, pull };
        flight.paced(flight.landing(&VERSUS).seconds / seconds)
    }
}

impl Racket {
    /// Answers a press of the pad.
    pub fn swing(&mut self, seat: usize, events: &mut Vec<Event>) {
        let player = &mut self.players[seat];
        if self.variant == Variant::Classic || !player.can_swing() {
            return;
        }
        match player.unsmashed.take() {
            Some((index, stroke)) if player.since_return <= GRACE_TICKS => {
                if let Some(ball) = self.balls.get(index) {
                    let (from, beat) = (ball.flight.at, self.metronome.beat());
                    self.smash(index, seat, Stroke { from, ..stroke }, beat, events);
                }
            }
            unsmashed => {
                player.since_swing = 0;
                events.push(Event::Swung);
                if unsmashed.is_some() && player.since_return <= LATE_TICKS {
                    events.push(Event::Mistimed { seat, early: false });
                }
            }
        }
    }

    /// Returns a ball that has met the racket in `seat`, at `beat`.
    pub fn give_back(&mut self, index: usize, seat: usize, beat: f64, events: &mut Vec<Event>) {
        let (player, ball) = (&mut self.players[seat], &mut self.balls[index]);
        let from = ball.flight.at;
        ball.seat = seat;
        player.since_return = 0;
        let stroke = Stroke {
            from,
            offset: paddle::offset(&player.racket, from.x),
            spin: (player.speed * SPIN_PER_SPEED).clamp(-TOP_SPIN, TOP_SPIN),
            smash: false,
        };
        if self.variant == Variant::Classic {
            ball.flight.velocity.y = -ball.flight.velocity.y;
            ball.courses += 1;
        } else if player.since_swing <= SWING_TICKS || player.overdrive > 0 {
            self.smash(index, seat, stroke, beat, events);
        } else {
            if !player.can_swing() {
                events.push(Event::Mistimed { seat, early: true });
            }
            player.unsmashed = Some((index, stroke));
            self.launch(index, stroke, beat);
        }
        self.count_return(from, seat, events);
    }

    /// In a fever a ball that is missed comes back anyway, towards the middle.
    pub fn rescue(&mut self, index: usize, beat: f64, events: &mut Vec<Event>) {
        let from = self.balls[index].flight.at;
        let offset = 1.0 - 2.0 * from.x / ARCADE.size.x;
        self.launch(index, Stroke { from, offset, spin: 0.0, smash: false }, beat);
        events.push(Event::Rescued { at: from });
    }

    fn smash(
        &mut self,
        index: usize,
        seat: usize,
        stroke: Stroke,
        beat: f64,
        events: &mut Vec<Event>,
    ) {
        let player = &mut self.players[seat];
        player.smashes += 1;
        (player.since_swing, player.unsmashed) = (u32::MAX, None);
        self.launch(index, Stroke { smash: true, ..stroke }, beat);
        events.push(Event::Smashed { at: stroke.from });
    }

    fn launch(&mut self, index: usize, stroke: Stroke, beat: f64) {
        let (flight, due) = self.plan_return(index, stroke, beat);
        self.balls[index].set_off(flight, due);
        self.balls[index].smashed = stroke.smash;
    }
}
