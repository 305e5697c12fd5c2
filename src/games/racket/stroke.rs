//! What a racket does to a ball: aim, spin and the smash.

use super::flight::Flight;
use super::rules::{Event, Racket, Variant};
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
            unsmashed: None,
        }
    }

    pub fn steer(&mut self, command: &Command) {
        self.racket.steer(command);
        self.speed += (self.racket.moved / TICK - self.speed) * SPEED_BLEND;
        self.since_swing = self.since_swing.saturating_add(1);
        self.since_return = self.since_return.saturating_add(1);
    }

    pub fn can_swing(&self) -> bool {
        self.since_swing >= RECOVERY_TICKS
    }
}

impl Stroke {
    /// The flight that follows in arcade or versus, at the first tempo.
    pub fn flight(self, variant: Variant) -> Flight {
        if variant == Variant::Versus { self.over_the_net() } else { self.upwards() }
    }

    fn upwards(self) -> Flight {
        let across = (self.offset.abs() * TIP_SPEED).max(LEAST_SIDE_SPEED).copysign(self.offset);
        let up = (2.0 * ARCADE.gravity * RISE).sqrt();
        let velocity = vec2(across, -up) * if self.smash { SMASH_BOOST } else { 1.0 };
        Flight { at: self.from, velocity, pull: vec2(self.spin, ARCADE.gravity) }
    }

    /// The contact point picks a spot in the other half. A smash takes the lowest arc to it.
    fn over_the_net(self) -> Flight {
        let to_net = NET.centre().x - self.from.x;
        let reach = to_net + (VERSUS.size.x / 4.0).copysign(to_net) + self.offset * PLACING_REACH;
        // A share `s` of the way along, an arc is at 4 s (1 - s) of its full height.
        let share = to_net / reach;
        let net_height = self.from.y - NET.y + VERSUS.ball_radius + NET_CLEARANCE;
        let lowest = (net_height / (4.0 * share * (1.0 - share))).min(RISE);
        let (rise, pace) =
            if self.smash { (lowest, SMASH_BOOST) } else { (lowest.max(LOB_RISE), 1.0) };

        let up = (2.0 * VERSUS.gravity * rise).sqrt();
        let velocity = vec2(reach * VERSUS.gravity / (2.0 * up), -up);
        let pull = vec2(self.spin * VERSUS_SPIN, VERSUS.gravity);
        Flight { at: self.from, velocity, pull }.paced(pace)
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
                    let from = ball.flight.at;
                    self.smash(index, seat, Stroke { from, ..stroke }, events);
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

    /// Returns a ball that has met the racket in `seat`.
    pub fn give_back(&mut self, index: usize, seat: usize, events: &mut Vec<Event>) {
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
        } else if player.since_swing <= SWING_TICKS {
            self.smash(index, seat, stroke, events);
        } else {
            if !player.can_swing() {
                events.push(Event::Mistimed { seat, early: true });
            }
            player.unsmashed = Some((index, stroke));
            self.launch(index, stroke);
        }
        self.count_return(from, seat, events);
    }

    /// In a fever the floor itself returns a ball, towards the middle.
    pub fn rescue(&mut self, index: usize, events: &mut Vec<Event>) {
        let from = self.balls[index].flight.at;
        let offset = 1.0 - 2.0 * from.x / ARCADE.size.x;
        self.launch(index, Stroke { from, offset, spin: 0.0, smash: false });
        events.push(Event::Rescued { at: from });
    }

    fn smash(&mut self, index: usize, seat: usize, stroke: Stroke, events: &mut Vec<Event>) {
        let player = &mut self.players[seat];
        player.smashes += 1;
        (player.since_swing, player.unsmashed) = (u32::MAX, None);
        self.launch(index, Stroke { smash: true, ..stroke });
        events.push(Event::Smashed { at: stroke.from });
    }

    /// Sends a ball on the stroke's arc, a little faster or slower if it would otherwise land
    /// together with another: one racket cannot be in two places.
    fn launch(&mut self, index: usize, stroke: Stroke) {
        let flight = stroke.flight(self.variant).paced(self.tempo());
        let mut best = (flight, -1.0);
        for candidate in PACES.map(|pace| flight.paced(pace)) {
            let room = self.room_for(index, candidate);
            if room > best.1 {
                best = (candidate, room);
            }
        }
        let ball = &mut self.balls[index];
        (ball.flight, ball.smashed) = (best.0, stroke.smash);
        ball.courses += 1;
    }

    /// How far apart in time a ball on `flight` would land from every other, up to [`FAIR_GAP`].
    pub fn room_for(&self, index: usize, flight: Flight) -> f64 {
        let seconds = |flight: Flight| flight.landing(self.court()).seconds * self.tempo();
        let others =
            self.balls.iter().enumerate().filter(|(i, ball)| *i != index && ball.in_play());
        others
            .map(|(_, ball)| (seconds(ball.flight) - seconds(flight)).abs())
            .fold(FAIR_GAP, f64::min)
    }
}
