//! How the record moves under the needle: the motor, the brake, a hand and the loop roll.

use super::{BLOCK, RATE};

const BLOCK_SECONDS: f64 = BLOCK as f64 / RATE;
/// From rest to full speed, and back.
const START_SECONDS: f64 = 0.1;
const BRAKE_SECONDS: f64 = 0.6;
/// The record closes on where the hand wants it within about this long.
const GRIP_SECONDS: f64 = 0.06;
/// Smooths the changes in a hand's speed from one frame to the next.
const SLIP_SECONDS: f64 = 0.006;
const FASTEST: f64 = 6.0;
/// Below this speed the sound fades, as a stopped record is silent.
const AUDIBLE_SPEED: f64 = 0.2;
/// A roll repeats so many beats. After `ROLL_SPAN` it takes new ones, as a tape holds only so much.
const ROLL_BEATS: f64 = 0.5;
const ROLL_SPAN: f64 = 8.0;

/// What is turning the record. Speeds are multiples of normal play.
#[derive(Clone, Copy)]
pub enum Drive {
    Brake,
    Motor { speed: f64 },
    Hand { position: f64, speed: f64 },
}

#[derive(Clone, Copy, Default)]
pub struct Needle {
    /// In frames from the record's start.
    pub position: f64,
    pub speed: f64,
    roll: Option<Roll>,
}

/// The record goes on beneath a roll, so that it has kept its place when the roll ends.
#[derive(Clone, Copy)]
struct Roll {
    /// The first and the latest lap, counted in loops from beat 0.
    first_lap: f64,
    lap: f64,
    start: f64,
    offset: f64,
}

impl Needle {
    pub fn turning(speed: f64) -> Needle {
        Needle { speed, ..Needle::default() }
    }

    /// Moves on by a block.
    pub fn advance(&mut self, drive: Drive) {
        let towards = |wanted: f64, most: f64| wanted.clamp(self.speed - most, self.speed + most);
        self.speed = match drive {
            Drive::Motor { speed } => towards(speed, BLOCK_SECONDS / START_SECONDS),
            Drive::Brake => towards(0.0, self.speed.abs().max(1.0) * BLOCK_SECONDS / BRAKE_SECONDS),
            Drive::Hand { position, speed } => {
                let wanted = speed + (position - self.position) / (GRIP_SECONDS * RATE);
                let change = wanted.clamp(-FASTEST, FASTEST) - self.speed;
                self.speed + change * BLOCK_SECONDS / SLIP_SECONDS
            }
        };
        self.position += self.speed * BLOCK as f64;
        if self.speed == 1.0 {
            // On whole frames the record is heard exactly as it is.
            self.position = self.position.round();
        }
    }

    /// The frames that it will yet lose while the motor brings it up to a speed.
    pub fn lag(&self, speed: f64) -> f64 {
        let short = speed - self.speed;
        short * short.abs() * START_SECONDS * RATE / 2.0
    }

    pub fn gain(&self) -> f32 {
        (self.speed.abs() / AUDIBLE_SPEED).min(1.0) as f32
    }

    /// How far from the needle's position the sound is taken, in frames.
    pub fn offset(&self) -> f64 {
        self.roll.map_or(0.0, |roll| roll.offset)
    }

    /// Loops the half beat in which the roll began. `beat` is the one at the needle.
    pub fn roll(&mut self, beat: f64, frames_per_beat: f64) {
        // It jumps just before the line, so that the fade is over when the drum on the line begins.
        let lap = ((beat + 2.0 * BLOCK as f64 / frames_per_beat) / ROLL_BEATS).floor();
        let line = (self.position - (beat - lap * ROLL_BEATS) * frames_per_beat).round();
        self.roll = Some(match self.roll {
            Some(roll) if roll.lap == lap => roll,
            Some(roll) if (0.0..ROLL_SPAN).contains(&((lap - roll.first_lap) * ROLL_BEATS)) => {
                Roll { lap, offset: roll.start - line, ..roll }
            }
            _ => Roll { first_lap: lap, lap, start: line, offset: 0.0 },
        });
    }

    pub fn end_roll(&mut self) {
        self.roll = None;
    }
}
