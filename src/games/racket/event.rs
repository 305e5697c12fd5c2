//! What can happen in a tick.

use super::hazard::Hazard;
use super::target::{Kind, Prize};
use crate::engine::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Another ball has appeared under the ceiling.
    Joined,
    Served {
        at: Vec2,
    },
    /// Off a wall or the net.
    Bounced {
        at: Vec2,
    },
    HitCeiling {
        at: Vec2,
    },
    Returned {
        at: Vec2,
        seat: usize,
        points: u32,
    },
    Swung,
    Smashed {
        at: Vec2,
    },
    Mistimed {
        seat: usize,
        early: bool,
    },
    /// `whole` if this target was the last of its string.
    Burst {
        at: Vec2,
        kind: Kind,
        slot: u8,
        points: u32,
        whole: bool,
    },
    Won {
        at: Vec2,
        prize: Prize,
    },
    /// `from` and `to` differ only for a wormhole.
    Turned {
        hazard: Hazard,
        from: Vec2,
        to: Vec2,
    },
    Burnt {
        seat: usize,
    },
    /// A room's hazard has shown itself for the first time.
    Warned,
    /// A hazard's warning is over.
    Struck,
    EnteredRoom,
    Closed {
        points: u32,
    },
    Charged,
    Fever {
        points: u32,
    },
    Rescued {
        at: Vec2,
    },
    Dropped {
        at: Vec2,
    },
}
