//! A clip or a card is made by playing part of a replay while the shell looks on.

use crate::engine::clock::ticks;
use crate::session::replay::Replay;
use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;

const CLIP: u32 = ticks(15.0);
/// The last clip goes on for this long after the outcome, if the replay does.
const AFTERMATH: u32 = ticks(0.5);
/// What is shown on each side of a backspin.
const AROUND_BACKSPIN: u32 = ticks(4.0);
/// Played before a card's picture is taken, so that there are sparks and trails in it.
const WARM_UP: u32 = ticks(0.5);

/// What is being made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reel {
    Ending,
    /// The run's last.
    Backspin,
    Card,
}

/// What the shell's camera should do. After the last two it reports back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Camera {
    Roll,
    Cut,
    DrawCard,
}

pub struct Film {
    pub steps: Range<u32>,
    pub camera: Option<Camera>,
    reel: Reel,
}

impl Film {
    pub fn new(reel: Reel, replay: &Replay) -> Film {
        let (log, challenge) = (&replay.log, &replay.challenge);
        let (end, length) = match (reel, log.backspins().last()) {
            (Reel::Backspin, Some((step, backspin))) => {
                (step + backspin.steps() + AROUND_BACKSPIN, backspin.steps() + 2 * AROUND_BACKSPIN)
            }
            (Reel::Card, _) => (log.step_of(challenge.busiest_tick()), WARM_UP),
            _ => (log.step_of(challenge.ticks) + AFTERMATH, CLIP),
        };
        let end = end.min(replay.steps());
        Film { steps: end.saturating_sub(length)..end, camera: None, reel }
    }

    /// Call once the replay has been brought to the film's start.
    pub fn follow(&mut self, step: u32) {
        self.camera = match (self.reel, step < self.steps.end) {
            (Reel::Card, true) => None,
            (Reel::Card, false) => Some(Camera::DrawCard),
            (_, true) => Some(Camera::Roll),
            (_, false) => Some(Camera::Cut),
        };
    }

    pub fn is_done(&self) -> bool {
        matches!(self.camera, Some(Camera::Cut | Camera::DrawCard))
    }
}
