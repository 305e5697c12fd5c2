//! Puts every flight on the beat. As in juggling, gravity is given and the throw is chosen: a ball
//! goes just as high as brings it down on a beat, and on one at which a racket can be there.

use super::event::Event;
use super::flight::Flight;
use super::metronome::BEAT;
use super::rules::{Racket, Variant};
use super::stroke::Stroke;
use super::tuning::*;
use crate::engine::tempo::BEATS_PER_BAR;

impl Racket {
    /// The flight that a stroke at `beat` gives a ball, and the beat on which that lands.
    pub fn plan_return(&self, index: usize, stroke: Stroke, beat: f64) -> (Flight, f64) {
        let lasting = |beats: u32| {
            let due = beat.round() + f64::from(beats);
            let seconds = (due - beat) * BEAT;
            let flight = match self.variant {
                Variant::Versus => stroke.over_the_net(seconds),
                _ => stroke.upwards(self.room().gravity(), seconds),
            };
            (flight, due)
        };
        if self.variant == Variant::Versus {
            let pace = VERSUS_PACES.iter().rfind(|pace| pace.from_rally <= self.rally);
            let pace = pace.expect("the first is for any rally");
            return lasting(if stroke.smash { pace.smash_beats } else { pace.lob_beats });
        }
        let (hang, enough) = (self.room().hang, self.room().slack);
        let preferred =
            if stroke.smash { [hang * 3 / 4, hang, hang + 1] } else { [hang, hang + 1, hang - 1] };
        // Of several that leave enough slack, `min_by` takes the first.
        let lack =
            |&(flight, due): &(Flight, f64)| (enough - self.slack(index, flight, due)).max(0.0);
        let plans = preferred.into_iter().map(lasting);
        plans.min_by(|a, b| lack(a).total_cmp(&lack(b))).expect("there are three")
    }

    /// The real seconds that a player would have to spare, running between the landing of `flight`
    /// on the beat `due` and that of any ball but this one. No two balls share a beat.
    pub fn slack(&self, index: usize, flight: Flight, due: f64) -> f64 {
        let lands_at = |flight: Flight| flight.landing(self.court()).at.x;
        let others =
            self.balls.iter().enumerate().filter(|(i, ball)| *i != index && ball.in_play());
        let slacks = others.map(|(_, other)| {
            if other.due == due {
                return f64::NEG_INFINITY;
            }
            let between = (other.due - due).abs() * BEAT / self.metronome.rate();
            let way = (lands_at(other.flight) - lands_at(flight)).abs() - self.room().racket_width;
            between - way.max(0.0) / RUNNING_SPEED
        });
        slacks.fold(f64::INFINITY, f64::min)
    }

    /// A ball that has waited hangs on until its fall would end on the first beat of a bar, or, if
    /// it joins a rally, on any beat that leaves enough slack.
    pub fn count_down(&mut self, index: usize, events: &mut Vec<Event>) {
        let ball = self.balls[index];
        if ball.wait > 1 {
            self.balls[index].wait -= 1;
            return;
        }
        let (court, now) = (self.court(), self.metronome.beat());
        let every = if index == 0 { f64::from(BEATS_PER_BAR) } else { 1.0 };
        let landing = now + ball.flight.landing(court).seconds / BEAT;
        let due = (landing / every).ceil() * every;
        if (due - landing) * BEAT > self.metronome.tick() {
            return;
        }
        let flight = ball.flight.lobbed_for((due - now) * BEAT, court);
        if self.slack(index, flight, due) >= self.room().slack {
            self.balls[index].wait = 0;
            self.balls[index].set_off(flight, due);
            events.push(Event::Served { at: flight.at });
        }
    }
}
