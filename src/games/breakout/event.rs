//! What can happen in a tick.

use super::capsules::Power;
use super::remix::perk::Perk;
use super::wall::Brick;
use crate::engine::offer::OfferEvent;
use crate::engine::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    WallRaised,
    Launched,
    Bounced {
        at: Vec2,
    },
    Returned {
        at: Vec2,
        seat: usize,
    },
    /// A brick was hit and still stands.
    Dented {
        at: Vec2,
        brick: Brick,
    },
    Broke {
        at: Vec2,
        brick: Brick,
        points: u32,
        seat: usize,
    },
    /// A brick went with the rest of a beaten wall.
    Crumbled {
        at: Vec2,
        brick: Brick,
    },
    Exploded {
        at: Vec2,
        reach: f64,
    },
    Lightning {
        from: Vec2,
        to: Vec2,
    },
    Caught {
        at: Vec2,
        power: Power,
    },
    Tipped {
        at: Vec2,
        points: u32,
    },
    Fired,
    /// A ball caught fire, or became a bomb.
    Charged {
        at: Vec2,
    },
    /// A falling ball was sent back up without a paddle.
    Sprang {
        at: Vec2,
    },
    Attacked {
        at: Vec2,
    },
    /// The boss put a brick back.
    Mended {
        at: Vec2,
    },
    Enraged,
    Stung {
        at: Vec2,
    },
    BallLost {
        x: f64,
    },
    LifeLost,
    Cleared {
        bonus: u32,
    },
    Offer(OfferEvent<Perk>),
}
