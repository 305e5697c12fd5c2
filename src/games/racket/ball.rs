//! How a ball gets through a tick, and what it meets on the way.

use super::event::Event;
use super::flight::Flight;
use super::metronome::BEAT;
use super::rules::{Racket, Variant};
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
    /// The beat on which it lands, unless the net turns it. Classic keeps no time.
    pub due: f64,
    /// A hazard has turned it in this flight.
    pub turned: bool,
    /// It has landed where there was no racket.
    pub missed: bool,
    /// How often it has been given a new course.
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
    /// Outside classic a ball is returned or missed as it reaches that height, on its beat.
    Landing,
    Net {
        normal: Vec2,
    },
    Floor,
}

impl Ball {
    pub fn new(flight: Flight, wait: u32) -> Ball {
        Ball {
            flight,
            was: flight.at,
            wake: flight.at,
            wait,
            seat: 0,
            smashed: false,
            due: 0.0,
            turned: false,
            missed: false,
            courses: 0,
        }
    }

    pub fn set_off(&mut self, flight: Flight, due: f64) {
        (self.flight, self.due, self.turned) = (flight, due, false);
        self.courses += 1;
    }

    pub fn in_play(&self) -> bool {
        self.wait == 0
    }
}

impl Racket {
    /// Moves a ball through one tick, taking its contacts in time order. Returns false if it is
    /// dropped.
    pub fn fly(&mut self, index: usize, events: &mut Vec<Event>) -> bool {
        let mut seconds_left = self.metronome.tick();
        for _ in 0..MAX_CONTACTS {
            let (seconds, obstacle) = self.first_obstacle(&self.balls[index], seconds_left);
            seconds_left -= seconds;
            let (level, beat) = (self.court().level(), self.metronome.beat() - seconds_left / BEAT);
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
                Some(Obstacle::Racket(seat)) => self.give_back(index, seat, beat, events),
                Some(Obstacle::Landing) => self.land(index, beat, events),
                Some(Obstacle::Floor) => return false,
            }
        }
        true
    }

    /// A ball that would only clip a corner on its way past is returned now, so as not to be late.
    fn land(&mut self, index: usize, beat: f64, events: &mut Vec<Event>) {
        let (court, flight) = (self.court(), self.balls[index].flight);
        let passing = flight.place_in(flight.time_to_fall_to(court.face()), court);
        let path =
            Sweep { from: flight.at, motion: passing - flight.at, radius: court.ball_radius };
        let meets = |seat: &usize| {
            paddle::contact(&self.players[*seat].racket, court.face(), path).is_some()
        };
        match self.seats_by_nearness(flight.at.x).into_iter().find(meets) {
            Some(seat) => self.give_back(index, seat, beat, events),
            None if self.sky.fever > 0 => self.rescue(index, beat, events),
            None => self.balls[index].missed = true,
        }
    }

    /// Where two rackets overlap, the better placed one takes the ball.
    fn seats_by_nearness(&self, x: f64) -> [usize; 2] {
        let nearer = self.nearest_seat(x);
        [nearer, self.players.len() - 1 - nearer]
    }

    /// How long a ball flies freely, up to `limit` seconds, and what it then meets.
    fn first_obstacle(&self, ball: &Ball, limit: f64) -> (f64, Option<Obstacle>) {
        let (court, flight) = (self.court(), ball.flight);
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
        let classic = self.variant == Variant::Classic;
        if !classic && !ball.missed {
            offer(flight.time_to_fall_to(court.level()), Obstacle::Landing);
        } else if flight.at.y < court.level() {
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
        if classic {
            for seat in self.seats_by_nearness(flight.at.x) {
                let racket = &self.players[seat].racket;
                if let Some(contact) = paddle::contact(racket, court.face(), chord) {
                    offer(contact.time * clear, Obstacle::Racket(seat));
                }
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
