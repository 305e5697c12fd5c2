//! What a seed deals: each squadron's formation, who flies in it, and the curves that they come in on.

use super::flight::{Curve, Flight, Leg, slot_at};
use super::venue::Venue;
use crate::engine::prelude::*;
use crate::games::waves::arena::{Arena, LAP, SPINDLE_Y};
use crate::games::waves::enemy::{Act, Enemy, Kind};
use crate::games::waves::tuning::*;

/// Rows from the back to the front: `o` is the rank and file, `x` a flanker and `X` a leader.
type Formation = &'static [&'static str];

#[rustfmt::skip]
const SKY_FORMATIONS: &[Formation] = &[
    &["...XX...", ".xxxxxx.", "oooooooo", "oooooooo"],
    &["X........X", "xx......xx", "oxx....xxo", ".ooxxxxoo.", "..oooooo.."],
    &["...xXx...", "..xooox..", ".xooooox.", "xooooooox", ".o..o..o."],
    &[".XX...XX.", "xoox.xoox", "xooooooox", ".xooooox.", "...xox..."],
    &["X.x.XX.x.X", "o.x.xx.x.o", "o.o.oo.o.o", "o.o.oo.o.o", "..o.oo.o.."],
    &["..X....X..", "..xxxxxx..", ".oo.oo.oo.", "oooooooooo", "x.x....x.x"],
    &[".XXX..XXX.", "x...xx...x", "xoooooooox", "oooo..oooo", ".ooo..ooo."],
    &["...XXXX...", ".xxxxxxxx.", "oooooooooo", "oooooooooo", "..x.xx.x.."],
    &["X.X.XX.X.X", "xxxxxxxxxx", ".oooooooo.", "oooooooooo", "o..o..o..o"],
    &["..XX..XX..", "xxxxxxxxxx", "oooooooooo", ".oooooooo.", "..xxooxx.."],
];

/// Each row goes once round its groove, whatever its length.
#[rustfmt::skip]
const RING_FORMATIONS: &[Formation] = &[
    &["XXXX", "xxxxxxxx", "oooooooooooo"],
    &["X.X.X.", "xxx..xxx..xxx..", "ooooo...ooooo...ooooo..."],
    &["XxXxXx", "oooooooooooo", "xxoo..xxoo..xxoo.."],
    &["XX..XX..", "xxxxx...xxxxx...", "oooooooo....oooooooo...."],
    &["XXXXXX", "xoxoxoxoxoxo", "oooo.oooo.oooo.oooo."],
    &["XxXxXxXx", "oooooooooooooo", "xoox..xoox..xoox..xoox.."],
    &["XXX.XXX.", "xxxxxxxxxxxxxx", "oooooooooooooooooooo"],
];

/// The back row, and the steps from column to column and from row to row.
const SKY_BACK_ROW: f64 = 104.0;
const SKY_SPACING: Vec2 = vec2(60.0, 54.0);
const RING_BACK_ROW: f64 = SPINDLE_Y + 86.0;
const RING_ROW_SPACING: f64 = 36.0;

/// A way in: every point of a [`Curve`] but the last, which is the flier's slot.
type Route = [(f64, f64); 5];

const SKY_ROUTES: &[Route] = &[
    [(420.0, -40.0), (520.0, 350.0), (150.0, 900.0), (-300.0, 480.0), (260.0, 330.0)],
    [(-40.0, 560.0), (560.0, 660.0), (980.0, 300.0), (200.0, -200.0), (60.0, 450.0)],
    [(-40.0, 180.0), (760.0, 200.0), (760.0, 860.0), (-260.0, 760.0), (120.0, 160.0)],
    [(100.0, -40.0), (1200.0, 150.0), (-600.0, 350.0), (640.0, 800.0), (480.0, 400.0)],
];
const RING_ROUTES: &[Route] = &[
    [(0.0, SPINDLE_Y), (300.0, 660.0), (800.0, 720.0), (1400.0, 690.0), (1900.0, 560.0)],
    [(0.0, SPINDLE_Y), (0.0, 800.0), (420.0, 800.0), (800.0, 420.0), (1100.0, 560.0)],
    [(0.0, SPINDLE_Y), (700.0, 520.0), (1500.0, 620.0), (1500.0, 800.0), (600.0, 640.0)],
];

/// Fliers come in trains of this many, nose to tail, and the trains in pairs, one from each side.
const TRAIN: usize = 7;
const TICKS_BETWEEN_FLIERS: u32 = 8;
const TICKS_BETWEEN_TRAINS: u32 = ticks(0.4);
const ENTRY_TICKS: f64 = 150.0;

/// A venue's squadron, setting off at tick `now`: each flier, and the tick at which it appears.
pub fn deal(venue: &Venue, number: usize, now: u32, rng: &mut Rng) -> Vec<(u32, Enemy)> {
    let arena = venue.arena;
    let (formations, routes) = match arena {
        Arena::Sky => (SKY_FORMATIONS, SKY_ROUTES),
        Arena::Ring => (RING_FORMATIONS, RING_ROUTES),
    };
    let sizes = venue.sizes[0]..=venue.sizes[1];
    let choices = formations.iter().filter(|rows| sizes.contains(&slots(rows, arena).len()));
    // Odd and even squadrons draw from different halves, so no formation comes twice running.
    let formation = *rng.pick(&Vec::from_iter(choices.skip(number % 2).step_by(2)));
    let [regular, flanker, leader] = cast(venue, number, rng);
    let first = rng.below(routes.len() as u32) as usize;
    let routes = [0, 1, 2].map(|pair| routes[(first + pair) % routes.len()]);
    let gate = rng.between(0.0, LAP);

    let mut fliers = Vec::new();
    // The front row leads.
    for (index, (rank, slot)) in slots(formation, arena).into_iter().rev().enumerate() {
        let side = [-1.0, 1.0][index % 2];
        let (pair, place) = (index / 2 / TRAIN, index / 2 % TRAIN);
        let due = now + pair as u32 * TICKS_BETWEEN_TRAINS + place as u32 * TICKS_BETWEEN_FLIERS;
        let [a, b, c, d, e] = routes[pair].map(|(x, y)| match arena {
            Arena::Sky => vec2(FIELD.x / 2.0 + side * (x - FIELD.x / 2.0), y),
            Arena::Ring => vec2(gate + LAP * (side / 4.0 + pair as f64 / 6.0) + x, y),
        });
        let end = arena.beside(slot_at(slot, due + ENTRY_TICKS as u32, arena), e.x);
        let flight = Flight {
            squadron: Some(number),
            slot: Some(slot),
            leg: Leg::Joining(Curve::new([a, b, c, d, e, end], ENTRY_TICKS)),
        };
        let (kind, plating) = match rank {
            'X' => (leader, venue.plating),
            'x' => (flanker, venue.plating),
            _ => (regular, 0),
        };
        let flier = Enemy::new(kind, a, 0.0, 0.0).with_health(kind.build().health + plating);
        fliers.push((due, Enemy { act: Act::Fly(flight), ..flier }));
    }
    fliers
}

/// One of `count` slots in a row that is in front of every formation.
pub fn vanguard_slot(place: usize, count: usize, arena: Arena) -> Vec2 {
    let row = match arena {
        Arena::Sky => 5,
        Arena::Ring => 3,
    };
    slot(row, place, count, arena)
}

/// The rank and file, the flankers and the leaders.
fn cast(venue: &Venue, number: usize, rng: &mut Rng) -> [Kind; 3] {
    let regular = rng.pick(venue.regulars);
    let [first, second] = venue.newcomers;
    let veteran = rng.pick(venue.veterans);
    match number {
        0 => [regular, first, veteran],
        1 => [regular, first, second],
        _ => {
            let [flanker, leader] =
                rng.pick(&[[first, second], [veteran, second], [veteran, first]]);
            [regular, flanker, leader]
        }
    }
}

/// Each flier's rank and its slot.
fn slots(formation: &[&str], arena: Arena) -> Vec<(char, Vec2)> {
    let mut slots = Vec::new();
    for (row, ranks) in formation.iter().enumerate() {
        for (column, rank) in ranks.chars().enumerate().filter(|(_, rank)| *rank != '.') {
            slots.push((rank, slot(row, column, ranks.len(), arena)));
        }
    }
    slots
}

/// A place in a formation, before the formation sways or turns.
fn slot(row: usize, column: usize, columns: usize, arena: Arena) -> Vec2 {
    let (row, columns) = (row as f64, columns as f64);
    let across = column as f64 - (columns - 1.0) / 2.0;
    match arena {
        Arena::Sky => {
            vec2(FIELD.x / 2.0 + across * SKY_SPACING.x, SKY_BACK_ROW + row * SKY_SPACING.y)
        }
        Arena::Ring => vec2(across * LAP / columns, RING_BACK_ROW + row * RING_ROW_SPACING),
    }
}
