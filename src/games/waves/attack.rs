//! What bosses do. A ship keeps to its line, so an attack is described by the places where it
//! crosses that line; the same places are shown beforehand and then fired at.

use super::arena::{Arena, LAP};
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

/// Between the shots of a fan, the shots of a curtain, the arms of a sweep, and beams.
const FAN_SPACING: f64 = 150.0;
const CURTAIN_SPACING: f64 = 28.0;
const SWEEP_SPACING: f64 = 360.0;
const BEAM_SPACING: f64 = 230.0;
const LIGHTHOUSE_SPACING: f64 = LAP / 4.0;
/// The widths of the gap in a curtain and of a slalom's lane.
const CURTAIN_GAP: f64 = 170.0;
const SLALOM_LANE: f64 = 240.0;
/// How far a slalom's lane winds each way, and its radians a volley.
const SLALOM_SWING: f64 = 110.0;
const SLALOM_BEND: f64 = 0.22;
/// How far a sweep's arms and a lighthouse's beams move with each volley.
const SWEEP_STRIDE: f64 = 48.0;
const LIGHTHOUSE_STRIDE: f64 = 4.5;
/// Between the three shots of a sniper's burst.
const SNIPE_SPREAD: f64 = 22.0;
/// How far from its victim the way through a curtain or slalom may open.
const DETOUR: f64 = 170.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Pattern {
    /// Spreads of shots, each aimed at the gaps of the one before.
    Fan,
    /// A wall of shots with one gap.
    Curtain,
    /// A curtain whose gap leads into a winding lane between two streams.
    Slalom,
    Beams,
    /// Pairs of divers.
    Brood,
    /// Arms of shots that move along the line. In a ring they make a spiral.
    Sweep,
    /// A burst on every beat, at wherever a ship is by then.
    Snipe,
    /// Four beams that go round a ring, and a ship must go round between them.
    Lighthouse,
}
use Pattern::*;

impl Pattern {
    /// How many volleys it has, and the ticks that each lasts.
    pub fn rhythm(self) -> (u32, u32) {
        match self {
            Fan => (3, 44),
            Curtain => (2, 30),
            Slalom => (30, 5),
            Beams => (1, 50),
            Brood => (3, 50),
            Sweep => (14, 13),
            Snipe => (7, 26),
            Lighthouse => (200, 1),
        }
    }

    /// Whether it is made of light, which burns at once, rather than of shots.
    pub fn burns(self) -> bool {
        matches!(self, Beams | Lighthouse)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Attack {
    pub pattern: Pattern,
    /// Its middle, on the ships' line.
    pub aim: f64,
    /// -1 or 1, for the patterns that move.
    pub direction: f64,
}

impl Attack {
    /// Most patterns go for the victim. The way through the others opens near it, inside the field.
    pub fn on(victim: f64, pattern: Pattern, arena: Arena, rng: &mut Rng) -> Attack {
        let mut detour = |margin: f64| {
            let aim = victim + rng.spread(DETOUR);
            if arena == Arena::Sky { aim.clamp(margin, FIELD.x - margin) } else { aim }
        };
        let aim = match pattern {
            Curtain => detour(CURTAIN_GAP / 2.0),
            Slalom => detour(SLALOM_LANE / 2.0 + SLALOM_SWING),
            _ => victim,
        };
        Attack { pattern, aim, direction: rng.sign() }
    }

    /// How far its beams move in a tick.
    pub fn drift(&self) -> f64 {
        if self.pattern == Lighthouse { self.direction * LIGHTHOUSE_STRIDE } else { 0.0 }
    }

    /// Where a volley crosses the ships' line.
    pub fn landings(&self, volley: u32, arena: Arena) -> Vec<f64> {
        let (aim, count) = (self.aim, f64::from(volley));
        let (shift, gap, spacing) = match self.pattern {
            Fan => (count * FAN_SPACING / 2.0, 0.0, FAN_SPACING),
            Curtain => (0.0, CURTAIN_GAP, CURTAIN_SPACING),
            // It opens with a curtain, or a ship could wait outside the lane and be pinned there.
            Slalom if volley == 0 => (0.0, SLALOM_LANE, CURTAIN_SPACING),
            Slalom => {
                let middle = aim + SLALOM_SWING * sin(count * SLALOM_BEND);
                return vec![middle - SLALOM_LANE / 2.0, middle + SLALOM_LANE / 2.0];
            }
            Beams => (0.0, 0.0, BEAM_SPACING),
            Brood => return Vec::new(),
            Sweep => (self.direction * count * SWEEP_STRIDE % SWEEP_SPACING, 0.0, SWEEP_SPACING),
            Snipe => return vec![aim - SNIPE_SPREAD, aim, aim + SNIPE_SPREAD],
            Lighthouse => (count * self.drift(), LIGHTHOUSE_SPACING, LIGHTHOUSE_SPACING),
        };
        let middle = aim + shift;
        let line = match arena {
            Arena::Sky => 0.0..FIELD.x,
            // Cut a little off the far side, where both ends would meet.
            Arena::Ring => middle + 1.0 - LAP / 2.0..middle + 1.0 + LAP / 2.0,
        };
        let mut landings = Vec::new();
        for step in 0..=(LAP / 2.0 / spacing) as u32 {
            let offset = gap / 2.0 + spacing * f64::from(step);
            landings.push(middle + offset);
            landings.extend((offset > 0.0).then_some(middle - offset));
        }
        landings.retain(|x| line.contains(x));
        landings
    }
}
