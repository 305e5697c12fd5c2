//! Where a well's panels go in the room that there is. A booth has units of its own, in which the
//! well is always at [`WELL`]; a layout says how much is shown around it, and what stands there.

use super::rules::Blocks;
use super::tuning::*;
use crate::engine::prelude::*;

#[derive(Clone, Copy)]
pub struct Layout {
    /// The part of a booth that is shown.
    pub view: Rect,
    pub hold: Rect,
    pub next: Rect,
    /// From one piece of the queue to the next, and how many are shown.
    pub queue_step: Vec2,
    pub previews: usize,
    /// The figure that matters most in the mode.
    pub figure: Rect,
    /// Whether there is a margin for the other figures, the feats and the turn gauge.
    pub roomy: bool,
    /// Where a bot's well is drawn small, if it has no booth.
    pub inset: Option<Rect>,
    /// A layout is chosen by this times the size of its well, as each gives something up.
    worth: f64,
}

const WIDE: Layout = Layout {
    view: Rect::sized(BOOTH),
    hold: rect(8.0, WELL.y, 108.0, 112.0),
    next: rect(504.0, WELL.y, 108.0, 416.0),
    queue_step: vec2(0.0, 72.0),
    previews: PREVIEWS,
    figure: rect(8.0, 684.0, 108.0, 84.0),
    roomy: true,
    inset: None,
    worth: 1.0,
};

/// Everything in one rail on the right.
const RAIL: Layout = Layout {
    view: rect(116.0, 24.0, 492.0, 776.0),
    hold: rect(502.0, WELL.y, 102.0, 106.0),
    next: rect(502.0, 194.0, 102.0, 386.0),
    queue_step: vec2(0.0, 66.0),
    figure: rect(502.0, 670.0, 102.0, 86.0),
    roomy: false,
    worth: 0.9,
    ..WIDE
};

const RAIL_WITH_INSET: Layout = Layout {
    next: Rect { h: 254.0, ..RAIL.next },
    previews: 3,
    figure: Rect { y: 462.0, ..RAIL.figure },
    inset: Some(rect(507.0, 572.0, 92.0, 184.0)),
    worth: 0.65,
    ..RAIL
};

/// Everything in a strip over the well.
const STRIP: Layout = Layout {
    view: rect(116.0, -130.0, 388.0, 930.0),
    hold: rect(126.0, -50.0, 96.0, 72.0),
    next: rect(230.0, -50.0, 264.0, 72.0),
    queue_step: vec2(84.0, 0.0),
    previews: 3,
    figure: rect(330.0, -126.0, 164.0, 72.0),
    worth: 0.85,
    ..RAIL
};

impl Layout {
    fn choices(game: &Blocks) -> impl Iterator<Item = Layout> {
        [WIDE, RAIL, STRIP].into_iter().chain(game.rival.is_some().then_some(RAIL_WITH_INSET))
    }

    pub fn for_room(game: &Blocks, room: Vec2) -> Layout {
        let merit = |layout: Layout| {
            let field = layout.field(game);
            layout.worth * (room.x / field.x).min(room.y / field.y)
        };
        Layout::choices(game)
            .fold(WIDE, |best, next| if merit(next) > merit(best) { next } else { best })
    }

    /// The one that gave a field of this size.
    pub fn of_field(game: &Blocks, field: Vec2) -> Layout {
        Layout::choices(game).find(|layout| layout.field(game) == field).unwrap_or(WIDE)
    }

    pub fn field(&self, game: &Blocks) -> Vec2 {
        let booths = if self.inset.is_some() { 1 } else { game.wells.len() };
        vec2(self.view.w * booths as f64, self.view.h)
    }

    /// Where a booth's origin is on the field.
    pub fn origin(&self, side: usize) -> Vec2 {
        vec2(self.view.w * side as f64 - self.view.x, -self.view.y)
    }

    /// Where a player's name goes, when there are two wells.
    pub fn name(&self) -> Rect {
        Rect { y: self.view.y + 4.0, h: self.hold.y - self.view.y - 8.0, ..self.hold }
    }
}
