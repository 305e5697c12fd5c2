mod turntable;

use super::analysis::Grid;
use super::record::{Music, Recording};
use super::turntable::{Cue, Motion, Now, Output, Turntable};
use super::{Frame, RATE};
use crate::engine::audio::music::LAYERS;
use std::rc::Rc;

/// From the output's clock to the ear, and to the soonest change, in seconds.
const LATENCY: f64 = 0.04;
const LEAD: f64 = 0.01;
pub const FRAME: f64 = 1.0 / 60.0;

impl Recording for Vec<Frame> {
    fn frames(&self) -> usize {
        self.len()
    }

    fn read(&self, start: usize, frames: &mut [Frame]) {
        frames.copy_from_slice(&self[start..start + frames.len()]);
    }
}

impl Output for Vec<Frame> {
    fn play(&mut self, time: f64, frames: &[Frame]) {
        assert!(self.len() <= frame_at(time), "two chunks overlap");
        self.resize(frame_at(time), [0.0; 2]);
        self.extend_from_slice(frames);
    }

    fn cut(&mut self, time: f64) {
        self.truncate(frame_at(time));
    }
}

fn frame_at(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

/// A turntable, and all that it has played.
pub struct Rig {
    pub turntable: Turntable,
    pub cue: Cue,
    /// What the ear is hearing, on the output's clock.
    pub time: f64,
    pub output: Vec<Frame>,
}

impl Rig {
    pub fn playing(music: Music) -> Rig {
        let cue =
            Cue { music, motion: Motion::Playing, lock: None, layers: LAYERS, rolling: false };
        Rig { turntable: Turntable::default(), cue, time: 0.0, output: Vec::new() }
    }

    /// One frame, which lasts so long.
    pub fn frame(&mut self, seconds: f64) {
        let now = Now { heard: self.time, soonest: self.time + LATENCY + LEAD };
        self.turntable.update(&self.cue, now, &mut self.output);
        self.time += seconds;
    }

    /// `direct` sets each frame's cue, given the seconds since this began.
    pub fn run(&mut self, seconds: f64, mut direct: impl FnMut(&mut Cue, f64)) {
        for frame in 0..(seconds / FRAME).round() as u32 {
            direct(&mut self.cue, f64::from(frame) * FRAME);
            self.frame(FRAME);
        }
    }

    /// The left channel between two times.
    pub fn heard(&self, from: f64, to: f64) -> Vec<f32> {
        (frame_at(from)..frame_at(to))
            .map(|n| self.output.get(n).map_or(0.0, |frame| frame[0]))
            .collect()
    }

    /// By how many seconds the sharpest rise of the bass within 60 ms of a time misses it.
    pub fn kick_error(&self, time: f64) -> f64 {
        const REACH: f64 = 0.06;
        const SPAN: usize = 220;
        let mut low = 0.0;
        let squares =
            self.heard(time - 2.0 * REACH, time + 2.0 * REACH).into_iter().map(|sample| {
                low += 0.05 * (sample - low);
                low * low
            });
        let squares: Vec<f32> = squares.collect();
        let sum = |from: usize, to: usize| squares[from..to].iter().sum::<f32>();
        let rise = |&n: &usize| sum(n, n + SPAN) - sum(n - 2 * SPAN, n);
        let candidates = (frame_at(REACH)..frame_at(3.0 * REACH)).step_by(22);
        let sharpest =
            candidates.max_by(|a, b| rise(a).total_cmp(&rise(b))).expect("there are some");
        sharpest as f64 / RATE - 2.0 * REACH
    }
}

/// Twenty seconds at 120 BPM, with a downbeat after a quarter of a second.
pub fn own(mut sample_at: impl FnMut(f64) -> f64) -> Music {
    let frames = (0..frame_at(20.0)).map(|n| [sample_at(n as f64 / RATE) as f32; 2]);
    Music::Own(Rc::new(frames.collect::<Vec<Frame>>()), Grid { bpm: 120.0, downbeat: 0.25 })
}

pub fn power(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32
}
