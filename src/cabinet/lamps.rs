//! What the controller's lights should show.

use super::context::Context;
use super::screens::Screen;
use crate::controls::lights::Lamps;

/// Half of a blink: two a second, within the limit on flashing.
const BLINK_MS: f64 = 250.0;
/// A record's show lasts this long, and moves on this often.
const SHOW_MS: f64 = 3000.0;
const CHASE_MS: f64 = 90.0;

/// For each deck. `covered` says that a dialog is open.
pub fn lamps(screen: &Screen, context: &Context, covered: bool, now: f64) -> [Lamps; 2] {
    let blink = ((now / BLINK_MS) as u64).is_multiple_of(2);
    if let Screen::Result(result) = screen
        && now - result.shown_at < SHOW_MS
        && result.has_a_record(context)
    {
        // A light chases round the pads while the meters climb.
        let beat = ((now - result.shown_at) / CHASE_MS) as usize;
        let pads = 1 << [0, 1, 2, 3, 7, 6, 5, 4][beat % 8];
        return [Lamps { pads, play: blink, cue: !blink, meter: (beat % 6) as f64 / 5.0 }; 2];
    }
    let waiting = [0, 1].map(|side| {
        let lit = (0..8).filter(|pad| screen.pad_role(side, pad + 1, covered, context).is_some());
        Lamps { pads: lit.map(|pad| 1 << pad).sum(), play: blink, ..Lamps::default() }
    });
    let Some(playfield) = screen.playfield().filter(|_| screen.is_in_play()) else {
        return waiting;
    };

    let session = &playfield.session;
    let (meter, is_last_chance) =
        (session.backspin_meter(screen.scrub()), session.last_chance().is_some());
    [0, 1].map(|side| {
        // A lone player's spare meter is the backspin's; with two, it takes both while it matters.
        let shows_backspin =
            side >= session.players() || screen.scrub().is_some() || is_last_chance;
        let heat = session.game().standing(side.min(session.players() - 1)).heat;
        Lamps {
            play: true,
            cue: meter.is_some_and(|level| level > 0.0) && (blink || !is_last_chance),
            meter: meter.filter(|_| shows_backspin).unwrap_or(heat),
            ..waiting[side]
        }
    })
}
