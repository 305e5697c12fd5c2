//! Plays a record from the main thread, with no worklet.
//!
//! Sound is queued far enough ahead to ride out a slow frame, as a guess that nothing will change.
//! When something does, the queue is cut just ahead of the output, and made again from the needle
//! as it was there. So a hand is heard at once, and a stall leaves no gap.

use super::house::Pace;
use super::needle::{Drive, Needle};
use super::record::{Music, Record};
use super::resample::Resampler;
use super::{BLOCK, Block, Frame, RATE, SILENCE, crossfade};
use crate::engine::tempo::Tempo;
use libm::exp;
use std::collections::VecDeque;
use std::mem::discriminant;

/// How much is kept queued, in seconds. Under a hand it is made again in every frame, so it is less.
const QUEUED: f64 = 0.18;
const QUEUED_WHEN_HELD: f64 = 0.125;
/// The blocks that go out first after a cut, being due soonest, and the fewest that go out otherwise.
const URGENT_BLOCKS: usize = 8;
const CHUNK_BLOCKS: usize = 16;
/// Music that is further than this from the run jumps to it, in seconds.
const MOST_ERROR: f64 = 0.012;
/// Nearer than that, an own track is eased back by this share of its speed: 5 cents.
const NUDGE: f64 = 0.003;
const NUDGED_ERROR: f64 = 0.002;
/// A wheel reports in whole steps, so its speed is averaged over about this many seconds.
const HAND_SMOOTHING: f64 = 0.025;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Motion {
    #[default]
    Stopped,
    Playing,
    /// Under a hand, which has moved it this far from where it took hold. Backwards is negative.
    Held {
        seconds: f64,
    },
}

/// What the turntable should be doing.
#[derive(Clone)]
pub struct Cue {
    pub music: Music,
    pub motion: Motion,
    /// Where the run is at this instant, and its tempo by the wall clock. The record plays there
    /// whatever a hand or the brake has done to it. Without one it runs free.
    pub lock: Option<Tempo>,
    /// From 1 to [`LAYERS`](crate::engine::audio::music::LAYERS).
    pub layers: u32,
    pub rolling: bool,
}

/// Times on the output's clock, in seconds.
#[derive(Clone, Copy)]
pub struct Now {
    /// That of the sound which reaches the ear at the cue's instant.
    pub heard: f64,
    /// The soonest at which the output can still be changed.
    pub soonest: f64,
}

/// Times are in seconds, and fall on whole frames.
pub trait Output {
    fn play(&mut self, time: f64, frames: &[Frame]);
    /// Drops whatever was to be played from this time on.
    fn cut(&mut self, time: f64);
}

/// Where the music is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    pub tempo: Tempo,
    /// Into the record. It means nothing for a house track.
    pub seconds: f64,
    pub has_ended: bool,
}

struct Hand {
    took_hold_at: f64,
    /// In frames, as of `time` on the output's clock.
    position: f64,
    speed: f64,
    time: f64,
}

#[derive(Default)]
pub struct Turntable {
    record: Option<Record>,
    resampler: Resampler,
    /// The blocks from the one being heard up to `end`, each with the needle as it was before it.
    queue: VecDeque<(Needle, Block)>,
    /// In blocks on the output's clock.
    end: i64,
    /// As it is at `end`.
    needle: Needle,
    hand: Option<Hand>,
    motion: Motion,
    rolling: bool,
    bpm: f64,
}

impl Turntable {
    /// Brings the output into line with the cue, and tops it up.
    pub fn update(&mut self, cue: &Cue, now: Now, output: &mut impl Output) {
        let soonest = (now.soonest * RATE / BLOCK as f64).ceil() as i64;
        let has_run_dry = self.end < soonest;
        if has_run_dry {
            self.queue.clear();
            self.end = soonest;
            // No frames came, as in a hidden tab. It is too late to brake.
            if cue.motion == Motion::Stopped {
                self.needle.speed = 0.0;
            }
        }
        let unheard = (self.end - block_at(now.heard)).max(self.end - soonest) as usize;
        self.queue.drain(..self.queue.len().saturating_sub(unheard));

        let is_on = self.record.as_ref().is_some_and(|record| record.holds(&cue.music));
        let is_new = !is_on && cue.motion != Motion::Stopped;
        match (&mut self.record, &cue.music) {
            (Some(Record::Own(_, held)), Music::Own(_, grid)) if is_on => *held = *grid,
            // A track that is no longer wanted gives up its memory at once.
            (Some(Record::Own(..)), _) => self.record = None,
            _ => {}
        }
        self.bpm =
            cue.lock.map(|run| run.bpm).or(self.record.as_ref().map(Record::bpm)).unwrap_or(0.0);
        let has_changed = is_new
            || discriminant(&cue.motion) != discriminant(&self.motion)
            || matches!(cue.motion, Motion::Held { .. })
            || cue.rolling != self.rolling
            || self.error(cue, now, soonest).abs() > MOST_ERROR;

        if has_changed || has_run_dry {
            let replaced = self.rewind_to(soonest);
            output.cut(time_of(soonest));
            if is_new {
                // The old one goes first, so that two tapes are never held at once.
                self.record = None;
                let record = self.record.insert(Record::of(&cue.music));
                self.bpm = cue.lock.map_or(record.bpm(), |run| run.bpm);
                (self.needle, self.hand) = (Needle::turning(record.speed_for(self.bpm)), None);
            }
            self.change_motion(cue, now);
            self.send(URGENT_BLOCKS, Some(replaced), cue, now, output);
        }
        let seconds = match cue.motion {
            Motion::Playing => QUEUED,
            Motion::Held { .. } => QUEUED_WHEN_HELD,
            // A paused cabinet draws no frames, so the whole brake is queued at once.
            Motion::Stopped => f64::from(u16::MAX),
        };
        let short = soonest + block_at(seconds) - self.end;
        if short > 0 {
            self.send((short as usize).max(CHUNK_BLOCKS), None, cue, now, output);
        }
    }

    /// Where the music is at a time on the output's clock, once a record is on.
    pub fn playhead(&self, time: f64) -> Option<Playhead> {
        let record = self.record.as_ref()?;
        let block = block_at(time).clamp(self.end - self.queue.len() as i64, self.end);
        let needle = self.needle_at(block);
        let position = needle.position + needle.speed * (time - time_of(block)) * RATE;
        Some(Playhead {
            tempo: Tempo { bpm: self.bpm, beat: record.beat_at(position) },
            seconds: position / RATE,
            has_ended: record.has_ended_at(position),
        })
    }

    fn needle_at(&self, block: i64) -> Needle {
        let index = self.queue.len() - (self.end - block) as usize;
        self.queue.get(index).map_or(self.needle, |(needle, _)| *needle)
    }

    /// Returns what was to be played there.
    fn rewind_to(&mut self, block: i64) -> Block {
        let index = self.queue.len() - (self.end - block) as usize;
        let (needle, replaced) = self.queue.get(index).copied().unwrap_or((self.needle, SILENCE));
        self.queue.truncate(index);
        (self.needle, self.end) = (needle, block);
        replaced
    }

    /// The beat that belongs under the needle at a block, allowing for what it will lose in starting.
    fn beat_due(&self, cue: &Cue, now: Now, block: i64) -> Option<f64> {
        let (Some(run), Some(record), Motion::Playing) = (cue.lock, &self.record, cue.motion)
        else {
            return None;
        };
        let speed = record.speed_for(run.bpm);
        let lag = self.needle_at(block).lag(speed) / speed / RATE;
        Some(run.beat + (time_of(block) - now.heard + lag) * run.bpm / 60.0)
    }

    /// By how many seconds the music is ahead of the run at a block.
    fn error(&self, cue: &Cue, now: Now, block: i64) -> f64 {
        let (Some(due), Some(record)) = (self.beat_due(cue, now, block), &self.record) else {
            return 0.0;
        };
        (record.beat_at(self.needle_at(block).position) - due) * 60.0 / self.bpm
    }

    fn change_motion(&mut self, cue: &Cue, now: Now) {
        (self.motion, self.rolling) = (cue.motion, cue.rolling);
        let start = self.needle.position;
        if let Motion::Held { seconds } = cue.motion {
            let (speed, time) = (0.0, now.heard - 1.0 / 60.0);
            let hand =
                self.hand.get_or_insert(Hand { took_hold_at: start, position: start, speed, time });
            let (position, passed) = (hand.took_hold_at + seconds * RATE, now.heard - hand.time);
            if passed > 0.001 {
                let speed = (position - hand.position) / RATE / passed;
                hand.speed += (speed - hand.speed) * (1.0 - exp(-passed / HAND_SMOOTHING));
                (hand.position, hand.time) = (position, now.heard);
            }
            return;
        }
        if let (Some(hand), Some(record)) = (self.hand.take(), &self.record) {
            if cue.motion == Motion::Playing {
                self.needle.speed = record.speed_for(self.bpm);
            } else {
                // A look back through a finished run leaves the record where it was.
                (self.needle.position, self.needle.speed) = (hand.took_hold_at, 0.0);
            }
        }
        let is_off = self.error(cue, now, self.end).abs() > NUDGED_ERROR;
        if let (Some(beat), Some(record), true) =
            (self.beat_due(cue, now, self.end), &mut self.record, is_off)
        {
            self.needle.position = record.cue(start, beat, self.bpm);
        }
    }

    /// Makes and plays so many blocks, or fewer if the record stops. They fade in from `replaced`.
    fn send(
        &mut self,
        blocks: usize,
        replaced: Option<Block>,
        cue: &Cue,
        now: Now,
        output: &mut impl Output,
    ) {
        let (start, error) = (self.end, self.error(cue, now, self.end));
        let pin = self.beat_due(cue, now, start).filter(|_| self.needle.speed == 1.0);
        let pin = pin.map(|beat| (self.needle.position, beat));
        let pace = Pace { bpm: self.bpm, layers: cue.layers, pin };
        let Some(record) = &mut self.record else { return };
        let is_nudged = matches!(record, Record::Own(..)) && error.abs() > NUDGED_ERROR;
        let speed =
            record.speed_for(self.bpm) - if is_nudged { NUDGE.copysign(error) } else { 0.0 };

        let mut frames = Vec::new();
        for count in 0..blocks {
            let before = self.needle;
            let drive = match (&self.hand, cue.motion) {
                // Until it says otherwise, a hand is taken to go on as it was going.
                (Some(hand), _) => {
                    let ahead = time_of(self.end) - now.soonest;
                    Drive::Hand {
                        position: hand.position + hand.speed * ahead * RATE,
                        speed: hand.speed,
                    }
                }
                (None, Motion::Playing) => Drive::Motor { speed },
                _ if before.speed == 0.0 => break,
                _ => Drive::Brake,
            };
            if cue.rolling && cue.motion == Motion::Playing {
                let frames_per_beat = RATE * 60.0 / self.bpm * record.speed_for(self.bpm);
                // Nothing reads a tape at the needle during a roll, but it must be kept going.
                record.read(before.position as i64 + BLOCK as i64, &mut [], pace);
                self.needle.roll(record.beat_at(before.position), frames_per_beat);
            } else {
                self.needle.end_roll();
            }
            self.needle.advance(drive);

            let after = self.needle;
            let mut read = |offset: f64| {
                let (from, to) = (before.position + offset, after.position + offset);
                self.resampler.block(from, to, |start, frames| record.read(start, frames, pace))
            };
            let mut block = read(after.offset());
            if after.offset() != before.offset() {
                crossfade(&read(before.offset()), &mut block);
            }
            fade(&mut block, before.gain(), after.gain());
            if let (Some(replaced), 0) = (&replaced, count) {
                crossfade(replaced, &mut block);
            }
            frames.extend_from_slice(&block);
            self.queue.push_back((before, block));
            self.end += 1;
        }
        if !frames.is_empty() {
            output.play(time_of(start), &frames);
        }
    }
}

fn fade(block: &mut Block, from: f32, to: f32) {
    if from < 1.0 || to < 1.0 {
        for (n, frame) in block.iter_mut().enumerate() {
            let gain = from + (to - from) * n as f32 / BLOCK as f32;
            *frame = [frame[0] * gain, frame[1] * gain];
        }
    }
}

fn block_at(seconds: f64) -> i64 {
    (seconds * RATE / BLOCK as f64).floor() as i64
}

fn time_of(block: i64) -> f64 {
    (block * BLOCK as i64) as f64 / RATE
}
