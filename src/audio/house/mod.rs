//! A house track as a record. It is played onto a loop of tape just ahead of the needle, so that it
//! can follow any tempo at its own pitch, and still be braked and dragged back like any other.

mod band;
mod space;
mod voice;

use super::{BLOCK, Block, Frame, RATE, SILENCE, crossfade};
use crate::engine::audio::music::Track;
use band::Band;

/// Twelve seconds: room for the longest backspin.
const TAPE_BLOCKS: i64 = 8192;
/// In each block the music makes up this share of the beats by which it is off, and never runs
/// faster or slower than this share of its tempo to do so.
const CATCH_UP: f64 = 0.05;
const MOST_HURRY: f64 = 0.25;

/// How the tape is to go on.
#[derive(Clone, Copy)]
pub struct Pace {
    pub bpm: f64,
    pub layers: u32,
    /// A position on the tape, and the beat that should be there.
    pub pin: Option<(f64, f64)>,
}

pub struct Tape {
    band: Band,
    /// Block n, with the beats at its two ends, is at n modulo the length.
    blocks: Vec<(Block, [f64; 2])>,
    /// The blocks that are on the tape.
    start: i64,
    end: i64,
    /// What was at `end` before a seek, from which the next block fades in.
    replaced: Option<Block>,
}

impl Tape {
    pub fn new(track: &'static Track) -> Tape {
        let blocks = vec![(SILENCE, [0.0; 2]); TAPE_BLOCKS as usize];
        Tape { band: Band::new(track), blocks, start: 0, end: 0, replaced: None }
    }

    pub fn track(&self) -> &'static Track {
        self.band.track
    }

    /// Wipes the tape from a position on, so that it goes on from there with this beat.
    pub fn seek(&mut self, position: f64, beat: f64, bpm: f64) {
        let block = block_at(position);
        self.replaced = self.block(block).map(|(frames, _)| *frames);
        if !(self.start..=self.end).contains(&block) {
            self.start = block;
        }
        self.end = block;
        self.band.seek(beat - (position - position_of(block)) * bpm / 60.0 / RATE);
    }

    pub fn record_until(&mut self, position: f64, pace: Pace) {
        let per_frame = pace.bpm / 60.0 / RATE;
        let per_block = per_frame * BLOCK as f64;
        while position_of(self.end) <= position {
            let from = self.band.beat;
            let behind = pace
                .pin
                .map_or(0.0, |(at, beat)| beat + (position_of(self.end) - at) * per_frame - from);
            let hurry = (behind * CATCH_UP / per_block).clamp(-MOST_HURRY, MOST_HURRY);
            let mut frames = self.band.render(per_block * (1.0 + hurry), pace.bpm, pace.layers);
            if let Some(replaced) = self.replaced.take() {
                crossfade(&replaced, &mut frames);
            }
            self.blocks[self.end.rem_euclid(TAPE_BLOCKS) as usize] =
                (frames, [from, self.band.beat]);
            self.end += 1;
            self.start = self.start.max(self.end - TAPE_BLOCKS);
        }
    }

    pub fn beat_at(&self, position: f64) -> f64 {
        let block = block_at(position).max(self.start);
        let within = ((position - position_of(block)) / BLOCK as f64).max(0.0);
        self.block(block).map_or(self.band.beat, |(_, [from, to])| from + (to - from) * within)
    }

    /// What is not on the tape is left as it was.
    pub fn read(&self, mut start: i64, mut frames: &mut [Frame]) {
        while !frames.is_empty() {
            let within = start.rem_euclid(BLOCK as i64) as usize;
            let (part, rest) = frames.split_at_mut(frames.len().min(BLOCK - within));
            if let Some((block, _)) = self.block(start.div_euclid(BLOCK as i64)) {
                part.copy_from_slice(&block[within..within + part.len()]);
            }
            (start, frames) = (start + part.len() as i64, rest);
        }
    }

    fn block(&self, block: i64) -> Option<&(Block, [f64; 2])> {
        let is_on_tape = (self.start..self.end).contains(&block);
        is_on_tape.then(|| &self.blocks[block.rem_euclid(TAPE_BLOCKS) as usize])
    }
}

fn block_at(position: f64) -> i64 {
    (position / BLOCK as f64).floor() as i64
}

fn position_of(block: i64) -> f64 {
    (block * BLOCK as i64) as f64
}
