//! How a ball gets through a tick, and what it meets on the way.

use super::flight::Flight;
use super::rules::{Event, Racket, Variant};
use super::tuning::*;
use crate::engine::geometry::sweep::Sweep;
use crate::engine::paddle;
use crate::engine::prelude::*;
use serde::Serialize;

/// A ball that is wedged gives up the rest of its tick after this many contacts.
const MAX_CONTACTS: usize = 8;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ball {
    pub flight: Flight,
    /// Where it was before the last tick.
    pub was: Vec2,
    /// And before the tick before that. Its trail ends at `was`, so as never to lead the ball.
    pub wake: Vec2,
    /// Ticks for which it still hangs under the ceiling, waiting to be served.
    pub wait: u32,
    /// Who touched it last, and scores with it.
    pub seat: usize,
    pub smashed: bool,
    /// How often a racket, the net or the floor has given it a new course.
    pub courses: u32,
}

#[derive(Clone, Copy)]
enum Obstacle {
    Wall,
    Ceiling,
    /// No obstacle, but the height at which rackets come into reach. Stopping there makes the
    /// time of a return exact.
    Level,
    Racket(usize),
    Net {
        normal: Vec2,
    },
    Floor,
}

impl Ball {
    pub fn new(flight: Flight, wait: u32) -> Ball {
        Ball { flight, was: flight.at, wake: flight.at, wait, seat: 0, smashed: false, courses: 0 }
    }

    pub fn in_play(&self) -> bool {
        self.wait == 0
    }
}

impl Racket {
    /// Moves a ball through one tick, taking its contacts in time order. Returns false if it is
    /// dropped.
    pub fn fly(&mut self, index: usize, events: &mut Vec<Event>) -> bool {
        let mut seconds_left = TICK;
        for _ in 0..MAX_CONTACTS {
            let (seconds, obstacle) = self.first_obstacle(self.balls[index].flight, seconds_left);
            seconds_left -= seconds;
            let (level, fever) = (self.court().level(), self.sky.fever > 0);
            let ball = &mut self.balls[index];
            ball.flight = ball.flight.after(seconds);
            let at = ball.flight.at;
            match obstacle {
                None => break,
                Some(Obstacle::Level) => ball.flight.at.y = level,
                Some(Obstacle::Wall) => {
                    ball.flight = ball.flight.off_wall();
                    events.push(Event::Bounced { at });
                }
                Some(Obstacle::Ceiling) => {
                    ball.flight = ball.flight.off_ceiling();
                    events.push(Event::HitCeiling { at });
                }
                Some(Obstacle::Net { normal }) => {
                    ball.flight = off_net(ball.flight, normal);
                    ball.courses += 1;
                    events.push(Event::Bounced { at });
                }
                Some(Obstacle::Racket(seat)) => self.give_back(index, seat, events),
                Some(Obstacle::Floor) if fever => self.rescue(index, events),
                Some(Obstacle::Floor) => return false,
            }
        }
        true
    }

    /// How long a ball flies freely, up to `limit` seconds, and what it then meets.
    fn first_obstacle(&self, flight: Flight, limit: f64) -> (f64, Option<Obstacle>) {
        let court = self.court();
        let radius = court.ball_radius;
        let mut first = (limit, None);
        let mut offer = |seconds: f64, obstacle| {
            if seconds < first.0 {
                first = (seconds, Some(obstacle));
            }
            first.0
        };

        for (gap, side) in [(flight.at.x, -1.0), (court.size.x - flight.at.x, 1.0)] {
            offer(flight.time_to_cross((gap - radius).max(0.0), vec2(side, 0.0)), Obstacle::Wall);
        }
        offer(flight.time_to_ceiling(court), Obstacle::Ceiling);
        if flight.at.y < court.level() {
            offer(flight.time_to_fall_to(court.level()), Obstacle::Level);
        }
        let clear = offer(flight.time_to_fall_to(court.floor - radius), Obstacle::Floor);

        // Corners are found on the arc's chord. The ball itself stays on the arc.
        let chord = Sweep { from: flight.at, motion: flight.after(clear).at - flight.at, radius };
        if self.variant == Variant::Versus
            && let Some(contact) = chord.rect(NET)
        {
            offer(contact.time * clear, Obstacle::Net { normal: contact.normal });
        }
        // Where two rackets overlap, the better placed one takes the ball.
        let nearer = self.nearest_seat(flight.at.x);
        for seat in [nearer, self.players.len() - 1 - nearer] {
            if let Some(contact) = paddle::contact(&self.players[seat].racket, court.face(), chord)
            {
                offer(contact.time * clear, Obstacle::Racket(seat));
            }
        }
        first
    }
}

/// The net deadens a ball and takes its spin, but never lets it come to rest on top.
fn off_net(flight: Flight, normal: Vec2) -> Flight {
    let approach = flight.velocity.dot(normal).min(0.0);
    let mut velocity = (flight.velocity - normal * (2.0 * approach)) * NET_BOUNCE;
    if velocity.x.abs() < NET_ROLL_SPEED {
        velocity.x = NET_ROLL_SPEED.copysign(flight.at.x - NET.centre().x);
    }
    // The hop keeps gravity from pressing it straight back into the top.
    velocity += normal * NET_ROLL_SPEED;
    Flight { velocity, pull: vec2(0.0, flight.pull.y), ..flight }
}
