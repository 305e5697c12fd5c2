//! Turns one MIDI port's messages into signals, by its profile.

use super::profile::{Profile, Reading};
use super::wheel::{Encoding, Wheel, twos_complement};
use super::{Knob, Signal, Switch};

const FADER_TOP: f64 = 16383.0;
/// A resting fader can jitter by this share of its travel.
const FADER_DEAD_BAND: f64 = 0.002;

pub struct Controller {
    pub port: String,
    /// None until an unknown controller has been learnt.
    pub profile: Option<Profile>,
    wheels: [Wheel; 2],
    /// The pads and CUE buttons that are down, each with its side.
    pub held: Vec<(usize, Switch)>,
    /// The crossfader's high byte, held until its low byte comes.
    fader_high: Option<u8>,
    fader: Option<f64>,
}

impl Controller {
    pub fn new(port: &str, profile: Option<Profile>) -> Controller {
        Controller {
            port: port.to_owned(),
            profile,
            wheels: Default::default(),
            held: Vec::new(),
            fader_high: None,
            fader: None,
        }
    }

    pub fn decode(&mut self, reading: Reading, now: f64) -> Option<Signal> {
        let signal = self.meaning_of(reading, now)?;
        if let Signal::Press { side, switch } | Signal::Release { side, switch } = signal {
            self.held.retain(|held| *held != (side, switch));
            if reading.value > 0 {
                self.held.push((side, switch));
            }
        }
        Some(signal)
    }

    fn meaning_of(&mut self, reading: Reading, now: f64) -> Option<Signal> {
        let profile = self.profile.as_ref()?;
        let Reading { address, value } = reading;
        let down = value > 0;
        for (side, deck) in profile.decks().into_iter().enumerate() {
            if deck.wheel.contains(address) {
                let steps = self.wheels[side].read(deck.encoding, value, now);
                return turn(side, self.wheels[side].scale(steps, deck.steps_per_turn));
            } else if let Some(index) = deck.pads.position(address) {
                return Some(Signal::switched(side, Switch::Pad((index % 8) as u8 + 1), down));
            } else if deck.touch.contains(address) {
                return Some(Signal::Platter { side, down });
            } else if deck.cue.contains(address) {
                return Some(Signal::switched(side, Switch::Cue, down));
            } else if deck.play.contains(address) {
                return down.then_some(Signal::Play);
            } else if deck.load.contains(address) {
                return down.then_some(Signal::Back);
            } else if deck.filter.contains(address) {
                return Some(Signal::Knob {
                    side,
                    knob: Knob::Filter,
                    position: f64::from(value) / 128.0,
                });
            }
        }
        if profile.browse.contains(address) {
            return Some(Signal::Browse(twos_complement(value)));
        } else if profile.choose.contains(address) {
            return down.then_some(Signal::Choose);
        }
        let position = match (profile.crossfader.position(address)?, profile.crossfader.0.len()) {
            (0, 1) => f64::from(value) / 127.0,
            (0, _) => {
                self.fader_high = Some(value);
                return None;
            }
            _ => (f64::from(self.fader_high?) * 128.0 + f64::from(value)) / FADER_TOP,
        };
        self.fader_moved_to(position)
    }

    /// The movement of wheels that report a speed, and so move between messages.
    pub fn spin_until(&mut self, now: f64) -> [Option<Signal>; 2] {
        [0, 1].map(|side| {
            let deck = self.profile.as_ref()?.decks()[side];
            let steps =
                (deck.encoding == Encoding::Speed).then(|| self.wheels[side].spin_until(now))?;
            turn(side, self.wheels[side].scale(steps, deck.steps_per_turn))
        })
    }

    fn fader_moved_to(&mut self, position: f64) -> Option<Signal> {
        let at_an_end = position == 0.0 || position == 1.0;
        let dead_band = if at_an_end { 0.0 } else { FADER_DEAD_BAND };
        self.fader.is_none_or(|last| (position - last).abs() > dead_band).then(|| {
            self.fader = Some(position);
            Signal::Crossfader(position)
        })
    }
}

fn turn(side: usize, amount: i32) -> Option<Signal> {
    (amount != 0).then_some(Signal::Turn { side, amount })
}
