//! The seven pieces and the Super Rotation System's tables. Here y runs up from the floor.

use super::tuning::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

/// The value of each is its number of clockwise quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub kind: Kind,
    /// Clockwise quarters from the way it entered, 0 to 3.
    pub facing: u8,
    /// The bottom left corner of the box that it turns in.
    pub x: i32,
    pub y: i32,
}

type Offset = (i8, i8);

/// Each kind's cells within its box, as it enters.
const SHAPES: [[Offset; 4]; 7] = [
    [(0, 2), (1, 2), (2, 2), (3, 2)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(0, 1), (1, 1), (1, 2), (2, 1)],
    [(0, 1), (1, 1), (1, 2), (2, 2)],
    [(0, 2), (1, 1), (1, 2), (2, 1)],
    [(0, 1), (0, 2), (1, 1), (2, 1)],
    [(0, 1), (1, 1), (2, 1), (2, 2)],
];

/// For a clockwise turn from each facing. The turn back tries the same offsets, negated.
const KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
/// SRS has no half turn, so these are TETR.IO's. An I tries only the first two.
const HALF_KICKS: [[Offset; 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

impl Kind {
    pub const ALL: [Kind; 7] = [Kind::I, Kind::O, Kind::T, Kind::S, Kind::Z, Kind::J, Kind::L];

    pub fn letter(self) -> char {
        b"IOTSZJL"[self as usize].into()
    }

    pub fn named(letter: char) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letter() == letter)
    }

    fn box_side(self) -> i8 {
        match self {
            Kind::I => 4,
            Kind::O => 2,
            _ => 3,
        }
    }
}

impl Piece {
    /// Flat side down, in the middle, just above the visible rows.
    pub fn entering(kind: Kind) -> Piece {
        let side = i32::from(kind.box_side());
        Piece { kind, facing: 0, x: (COLUMNS - side) / 2, y: VISIBLE_ROWS + 2 - side }
    }

    /// The column and row of each cell.
    pub fn cells(self) -> [(i32, i32); 4] {
        let last = self.kind.box_side() - 1;
        SHAPES[self.kind as usize].map(|cell| {
            let (x, y) = (0..self.facing).fold(cell, |(x, y), _| (y, last - x));
            (self.x + i32::from(x), self.y + i32::from(y))
        })
    }

    /// The lowest row that it covers.
    pub fn bottom(self) -> i32 {
        self.cells().iter().fold(i32::MAX, |lowest, cell| lowest.min(cell.1))
    }

    /// The first column that it covers, and the one after its last.
    pub fn span(self) -> (i32, i32) {
        let widen = |(left, right): (i32, i32), &(x, _)| (left.min(x), right.max(x + 1));
        self.cells().iter().fold((i32::MAX, i32::MIN), widen)
    }

    /// Halfway across it, in columns from the left wall.
    pub fn middle(self) -> f64 {
        let (left, right) = self.span();
        f64::from(left + right) / 2.0
    }

    pub fn moved(self, right: i32, up: i32) -> Piece {
        Piece { x: self.x + right, y: self.y + up, ..self }
    }

    /// Where a turn may leave it, in the order in which they are tried.
    pub fn kicks(self, turn: Turn) -> impl Iterator<Item = Piece> {
        let turned = Piece { facing: (self.facing + turn as u8) % 4, ..self };
        let (from, to) = (usize::from(self.facing), usize::from(turned.facing));
        let (quarters, halves) = if self.kind == Kind::I { (&I_KICKS, 2) } else { (&KICKS, 6) };
        let (offsets, sign): (&[Offset], i32) = match turn {
            Turn::Clockwise => (&quarters[from], 1),
            Turn::Anticlockwise => (&quarters[to], -1),
            Turn::Half => (&HALF_KICKS[from][..halves], 1),
        };
        offsets.iter().map(move |&(x, y)| turned.moved(sign * i32::from(x), sign * i32::from(y)))
    }
}
