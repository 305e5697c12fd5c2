//! The music is cut into a loop of tape just ahead of a needle, and what is heard is whatever
//! passes under the needle. So braking and scratching need nothing but the needle's speed.

use crate::engine::audio::music::{LONGEST_NOTE, STEPS_PER_BAR, Track};
use crate::engine::audio::synth;

/// Room for the longest backspin behind the needle, and the longest note ahead of it.
const TAPE_SECONDS: f64 = 10.0;
/// From rest to full speed, and back.
const START_SECONDS: f64 = 0.12;
const BRAKE_SECONDS: f64 = 0.6;
/// The needle closes on where the hand wants it within about this long.
const GRIP_SECONDS: f64 = 0.05;
/// Smooths the steps in a hand's speed from one frame to the next.
const SLIP_SECONDS: f64 = 0.008;
const FASTEST_SCRATCH: f64 = 6.0;
/// Below this speed the sound fades, as a stopped record is silent.
const AUDIBLE_SPEED: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Stopped,
    Playing,
    /// Under a hand, which has pulled it this far back from where it took hold.
    Held {
        seconds_back: f64,
    },
}

pub struct Turntable {
    sample_rate: f64,
    track: Option<&'static Track>,
    /// Sample n of the track is at n modulo its length.
    tape: Vec<f32>,
    /// The next step to cut, and the sample up to which the tape has been wiped for it.
    next_step: u32,
    wiped_to: usize,
    layers: u32,
    /// In samples from the start of the track.
    needle: f64,
    /// 1 is normal play.
    speed: f64,
    grabbed_at: Option<f64>,
}

impl Turntable {
    pub fn new(sample_rate: f64) -> Turntable {
        Turntable {
            sample_rate,
            track: None,
            tape: vec![0.0; (TAPE_SECONDS * sample_rate) as usize],
            next_step: 0,
            wiped_to: 0,
            layers: 1,
            needle: 0.0,
            speed: 0.0,
            grabbed_at: None,
        }
    }

    /// Starts a track from its beginning, unless it is on already. Returns whether it did.
    pub fn put_on(&mut self, track: &'static Track) -> bool {
        let is_new = self.track.replace(track).is_none_or(|before| before.lead != track.lead);
        if is_new {
            self.tape.fill(0.0);
            (self.next_step, self.wiped_to, self.needle, self.speed) = (0, 0, 0.0, 1.0);
        }
        is_new
    }

    pub fn is_still(&self) -> bool {
        self.speed == 0.0
    }

    pub fn stop_dead(&mut self) {
        self.speed = 0.0;
    }

    /// Takes back sound that was made but will not be played.
    pub fn unplay(&mut self, seconds: f64) {
        self.needle -= self.speed * seconds * self.sample_rate;
    }

    /// Where the music was, in beats, this many seconds of sound ago.
    pub fn beat(&self, seconds_ago: f64) -> f64 {
        let seconds = self.needle / self.sample_rate - self.speed * seconds_ago;
        seconds * self.track.map_or(0.0, |track| f64::from(track.bpm) / 60.0)
    }

    /// Makes the next stretch of sound.
    pub fn fill(&mut self, output: &mut [f32], motion: Motion, layers: u32) {
        let rate = self.sample_rate;
        let target = match motion {
            Motion::Held { seconds_back } => {
                Some(*self.grabbed_at.get_or_insert(self.needle) - seconds_back * rate)
            }
            _ => {
                // A look back through a finished run leaves the record where it was.
                self.needle = self
                    .grabbed_at
                    .take()
                    .filter(|_| motion == Motion::Stopped)
                    .unwrap_or(self.needle);
                let oldest = self.wiped_to.saturating_sub(self.tape.len());
                self.needle = self.needle.max(oldest as f64);
                self.cut_until(self.needle + 2.0 * output.len() as f64, layers);
                None
            }
        };
        let length = self.tape.len() as f64;
        for sample in output {
            let place = self.needle - (self.needle / length).floor() * length;
            let index = place as usize;
            let [here, next] =
                [index, index + 1].map(|index| f64::from(self.tape[index % self.tape.len()]));
            *sample = ((here + (next - here) * place.fract())
                * (self.speed.abs() / AUDIBLE_SPEED).min(1.0)) as f32;

            self.needle += self.speed;
            self.speed += match target {
                Some(target) => {
                    let wanted = (target - self.needle) / (GRIP_SECONDS * rate);
                    (wanted.clamp(-FASTEST_SCRATCH, FASTEST_SCRATCH) - self.speed)
                        / (SLIP_SECONDS * rate)
                }
                None if motion == Motion::Playing => {
                    (1.0 - self.speed).min(1.0 / (START_SECONDS * rate))
                }
                None => -self
                    .speed
                    .abs()
                    .min(self.speed.abs().max(1.0) / (BRAKE_SECONDS * rate))
                    .copysign(self.speed),
            };
        }
    }

    fn cut_until(&mut self, sample: f64, layers: u32) {
        let Some(track) = self.track else { return };
        loop {
            let start = f64::from(self.next_step) * track.step_seconds() * self.sample_rate;
            if start > sample {
                return;
            }
            // Layers come and go on the bar line, as a DJ would bring them.
            if self.next_step.is_multiple_of(STEPS_PER_BAR) {
                self.layers = layers;
            }
            let (length, until) =
                (self.tape.len(), (start + LONGEST_NOTE * self.sample_rate) as usize);
            (self.wiped_to..until).for_each(|sample| self.tape[sample % length] = 0.0);
            self.wiped_to = until;
            for tone in track.tones(self.next_step, self.layers) {
                synth::add_tone(
                    &mut self.tape,
                    start as usize,
                    &tone,
                    track.key_note,
                    self.sample_rate,
                );
            }
            self.next_step += 1;
        }
    }
}
