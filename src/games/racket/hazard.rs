//! Each room's hazard. It shows itself for a bar, and then strikes.
//!
//! None of them touches a ball's rise and fall, so none can take it off its beat. And they turn
//! only a ball that is going up, which leaves time to follow its mark.

use super::ball::Ball;
use super::event::Event;
use super::flight::Flight;
use super::rooms::Room;
use super::rules::Racket;
use super::tuning::*;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use serde::Serialize;

/// Beats at the start of a room that are free of its hazard.
const QUIET_BEATS: f64 = 16.0;
pub const WARNING_BEATS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hazard {
    /// Their blast throws a ball sideways.
    Speakers,
    /// It bends a ball's flight.
    Wind,
    /// It hides a ball as it lands.
    Ink,
    /// They shrink a racket that they touch.
    Lasers,
    /// A ball that enters one leaves by its twin.
    Wormholes,
}

impl Hazard {
    /// The beats from one warning to the next, and those of them for which it strikes.
    fn rhythm(self) -> (f64, f64) {
        match self {
            Hazard::Speakers | Hazard::Wormholes => (16.0, 12.0),
            Hazard::Wind | Hazard::Ink => (16.0, 8.0),
            Hazard::Lasers => (8.0, 2.0),
        }
    }
}

/// One appearance of a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Threat {
    /// One in each half of the court, at the same height.
    pub spots: [Vec2; 2],
    /// Past the middle of a room, hazards come in pairs and the wind is twice as strong.
    pub count: usize,
    /// Beats since it struck: negative during the warning.
    pub age: f64,
    pub beats_left: f64,
}

impl Threat {
    pub fn strikes(&self) -> bool {
        self.age >= 0.0
    }

    pub fn places(&self) -> &[Vec2] {
        &self.spots[..self.count]
    }

    /// -1 or 1: the wind blows from the first spot towards the second.
    pub fn direction(&self) -> f64 {
        (self.spots[1].x - self.spots[0].x).signum()
    }

    /// What `hazard` makes of a rising ball's flight, if it has reached it.
    fn turn(&self, hazard: Hazard, mut flight: Flight) -> Option<Flight> {
        let within = |radius: f64| move |spot: &&Vec2| spot.distance(flight.at) < radius;
        match hazard {
            Hazard::Speakers => {
                let speaker = self.places().iter().find(within(BLAST_RADIUS))?;
                flight.velocity.x = BLAST_SPEED.copysign(flight.at.x - speaker.x);
            }
            Hazard::Wind => flight.pull.x += WIND_PULL * self.direction() * self.count as f64,
            Hazard::Wormholes => {
                let entrance = self.spots.iter().find(within(self.wormhole_radius()))?;
                flight.at.x += self.spots[0].x + self.spots[1].x - 2.0 * entrance.x;
            }
            Hazard::Ink | Hazard::Lasers => return None,
        }
        Some(flight)
    }

    /// There are always two, so it is their size that grows.
    pub fn wormhole_radius(&self) -> f64 {
        WORMHOLE_RADII[self.count - 1]
    }

    /// Whether a beam is aimed at the racket.
    pub fn is_aimed_at(&self, racket: &Slider) -> bool {
        let reach = (racket.width + LASER_WIDTH) / 2.0;
        self.places().iter().any(|beam| (beam.x - racket.x).abs() < reach)
    }
}

/// Deals the threats, by the beat alone.
#[derive(Clone, Serialize)]
pub struct Threats {
    pub current: Option<Threat>,
    rng: Rng,
}

impl Threats {
    pub fn new(rng: Rng) -> Threats {
        Threats { current: None, rng }
    }

    /// Moves on to `beat` of the room.
    pub fn advance(&mut self, room: &Room, beat: f64, events: &mut Vec<Event>) {
        let (period, length) = room.hazard.rhythm();
        let age = (beat - QUIET_BEATS) % period - WARNING_BEATS;
        if beat < QUIET_BEATS || age >= length {
            self.current = None;
            return;
        }
        match self.current {
            None if beat < QUIET_BEATS + period => events.push(Event::Warned),
            Some(threat) if !threat.strikes() && age >= 0.0 => events.push(Event::Struck),
            _ => {}
        }
        let (spots, count) = match self.current {
            Some(threat) if threat.age <= age => (threat.spots, threat.count),
            _ => (self.deal(), if beat < room.beats() / 2.0 { 1 } else { 2 }),
        };
        self.current = Some(Threat { spots, count, age, beats_left: length - age });
    }

    fn deal(&mut self) -> [Vec2; 2] {
        let (side, y) = (self.rng.sign(), self.rng.between(380.0, 500.0));
        [side, -side]
            .map(|side| vec2(ARCADE.size.x / 2.0 + side * self.rng.between(130.0, 340.0), y))
    }
}

impl Racket {
    /// The present threat, if it is a `hazard`.
    pub fn threat_of(&self, hazard: Hazard) -> Option<Threat> {
        self.threats.current.filter(|_| self.room().hazard == hazard)
    }

    /// Whether ink hides a landing at `x`.
    pub fn is_inked(&self, x: f64) -> bool {
        self.threat_of(Hazard::Ink).is_some_and(|ink| {
            ink.strikes() && ink.places().iter().any(|cloud| (cloud.x - x).abs() < INK_RADIUS)
        })
    }

    pub fn burn_rackets(&mut self, events: &mut Vec<Event>) {
        let Some(lasers) = self.threat_of(Hazard::Lasers).filter(Threat::strikes) else { return };
        for (seat, player) in self.players.iter_mut().enumerate() {
            if lasers.is_aimed_at(&player.racket) && !player.is_burnt() {
                player.resize(BURNT_RACKET, BURN_TICKS);
                events.push(Event::Burnt { seat });
            }
        }
    }

    /// A hazard turns a ball once in a flight, and never to where no racket could get in time.
    pub fn turn_ball(&mut self, index: usize, events: &mut Vec<Event>) {
        let Some(threat) = self.threats.current.filter(Threat::strikes) else { return };
        let (ball, hazard) = (self.balls[index], self.room().hazard);
        if ball.turned || ball.flight.velocity.y >= 0.0 {
            return;
        }
        if let Some(flight) = threat.turn(hazard, ball.flight)
            && self.slack(index, flight, ball.due) >= HAZARD_SLACK
        {
            events.push(Event::Turned { hazard, from: ball.flight.at, to: flight.at });
            let jump = flight.at - ball.flight.at;
            let (was, wake, courses) = (ball.was + jump, ball.wake + jump, ball.courses + 1);
            self.balls[index] = Ball { flight, was, wake, courses, turned: true, ..ball };
        }
    }
}
