//! What can be put on the turntable. Positions are in frames from the record's start.

use super::analysis::Grid;
use super::house::{Pace, Tape};
use super::{Frame, RATE};
use crate::engine::audio::music::Track;
use std::rc::Rc;

/// Released music is mastered this much louder than the house tracks are.
const OWN_LEVEL: f32 = 0.7;

/// A decoded track at [`RATE`]. The browser keeps the samples, so that the core's memory stays small.
pub trait Recording {
    fn frames(&self) -> usize;
    /// The whole of `frames` lies within the recording.
    fn read(&self, start: usize, frames: &mut [Frame]);
}

#[derive(Clone)]
pub enum Music {
    House(&'static Track),
    Own(Rc<dyn Recording>, Grid),
}

pub enum Record {
    House(Box<Tape>),
    Own(Rc<dyn Recording>, Grid),
}

impl Record {
    pub fn of(music: &Music) -> Record {
        match music {
            Music::House(track) => Record::House(Box::new(Tape::new(track))),
            Music::Own(recording, grid) => Record::Own(recording.clone(), *grid),
        }
    }

    /// An own track is the same record whatever is done to its grid.
    pub fn holds(&self, music: &Music) -> bool {
        match (self, music) {
            // A constant has no one address, but no two tracks share a tempo.
            (Record::House(tape), Music::House(track)) => tape.track().bpm == track.bpm,
            (Record::Own(held, _), Music::Own(recording, _)) => Rc::ptr_eq(held, recording),
            _ => false,
        }
    }

    pub fn bpm(&self) -> f64 {
        match self {
            Record::House(tape) => tape.track().bpm.into(),
            Record::Own(_, grid) => grid.bpm,
        }
    }

    /// How fast it must turn to play at a tempo. A house track is sequenced to it instead.
    pub fn speed_for(&self, bpm: f64) -> f64 {
        match self {
            Record::House(_) => 1.0,
            Record::Own(_, grid) => bpm / grid.bpm,
        }
    }

    pub fn beat_at(&self, position: f64) -> f64 {
        match self {
            Record::House(tape) => tape.beat_at(position),
            Record::Own(_, grid) => grid.beat_at(position / RATE),
        }
    }

    /// Where a needle that is now at `position` must go to play from a beat.
    pub fn cue(&mut self, position: f64, beat: f64, bpm: f64) -> f64 {
        match self {
            Record::House(tape) => {
                tape.seek(position, beat, bpm);
                position
            }
            Record::Own(_, grid) => (grid.time_of(beat) * RATE).round(),
        }
    }

    pub fn has_ended_at(&self, position: f64) -> bool {
        matches!(self, Record::Own(recording, _) if position >= recording.frames() as f64)
    }

    /// Fills silent `frames` from a position on. They stay silent beyond the record's ends.
    pub fn read(&mut self, start: i64, frames: &mut [Frame], pace: Pace) {
        let end = start + frames.len() as i64;
        match self {
            Record::House(tape) => {
                tape.record_until(end as f64, pace);
                tape.read(start, frames);
            }
            Record::Own(recording, _) => {
                let (from, to) = (start.max(0), end.min(recording.frames() as i64));
                if from < to {
                    let within = &mut frames[(from - start) as usize..(to - start) as usize];
                    recording.read(from as usize, within);
                    within.as_flattened_mut().iter_mut().for_each(|sample| *sample *= OWN_LEVEL);
                }
            }
        }
    }
}
