//! A grid of bricks, and how one is read from text.

use super::capsules::Power;
use super::remix::boss::EYE_STRENGTH;
use super::tuning::*;
use crate::engine::geometry::sweep::{Contact, Earliest, Sweep};
use crate::engine::level;
use crate::engine::prelude::*;
use serde::Serialize;

const MAX_COLUMNS: usize = 64;
const MAX_ROWS: usize = 48;
/// The letters of the colours, in the order of [`Brick::hue`].
const HUES: &str = "ROYGCBPW";
/// Plain bricks run through all but white, a row each.
const RAINBOW: usize = 7;
const KNOWN_CHARACTERS: &str = ". # X R O Y G C B P W 2 3 = *";

const TOO_WIDE: Text = text(
    "Line {0} of the level is {1} bricks wide; the limit is {2}.",
    "レベルの{0}行目は幅が{1}あります。上限は{2}です。",
);
const TOO_TALL: Text = text(
    "The level has {0} rows; the limit is {1}, which line {2} passes.",
    "レベルが{0}行あります。上限は{1}行で、{2}行目から超えています。",
);
const NOTHING_TO_BREAK: Text = text(
    "The level has no brick that can be broken. Write # for one.",
    "レベルに壊せるブロックがありません。ブロックは # で書きます。",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    Plain,
    Tough,
    Steel,
    Explosive,
    /// A boss's weak spot.
    Eye,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Brick {
    pub kind: Kind,
    pub hue: u8,
    /// The hits that it takes when new, and those that it has taken.
    pub strength: u8,
    pub damage: u8,
    /// What falls out of it.
    pub capsule: Option<Power>,
}

/// A cell is named by its index, row by row from the top left.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Wall {
    cells: Vec<Option<Brick>>,
    columns: usize,
    /// How many bricks could be broken when it went up.
    built: usize,
    origin: Vec2,
    pub brick_size: Vec2,
}

/// One of the game's own walls.
#[derive(Clone, Copy)]
pub struct Design {
    pub name: Text,
    pub rows: &'static str,
}

/// Reads a file in which each wall is a line `> NAME / 名前` and then its rows.
pub fn designs(file: &'static str) -> impl Iterator<Item = Design> {
    file.split("> ").filter_map(|entry| {
        let (names, rows) = entry.split_once('\n')?;
        let (en, ja) = names.trim().split_once(" / ")?;
        Some(Design { name: text(en, ja), rows })
    })
}

pub fn campaign() -> impl Iterator<Item = Design> {
    designs(include_str!("campaign.txt"))
}

impl Design {
    /// Unlike a player's wall, it may have eyes.
    pub fn build(self, brick_size: Vec2) -> Wall {
        let legend = |letter, row| match letter {
            '@' => Some(Brick::new(Kind::Eye, 0, EYE_STRENGTH)),
            _ => Brick::from_letter(letter, row),
        };
        Wall::read_by(legend, self.rows, brick_size).expect("the game's own walls are valid")
    }
}

impl Wall {
    pub fn classic() -> Wall {
        Wall::read("#####\n#####\n#####", CLASSIC_BRICK).expect("the classic wall is valid")
    }

    /// Reads a wall and centres it, with bricks no larger than `largest`.
    pub fn read(level: &str, largest: Vec2) -> Result<Wall, Message> {
        Wall::read_by(Brick::from_letter, level, largest)
    }

    fn read_by(
        legend: fn(char, usize) -> Option<Brick>,
        level: &str,
        largest: Vec2,
    ) -> Result<Wall, Message> {
        let rows = level::rows(level)?;
        if let Some(first_over) = rows.get(MAX_ROWS) {
            return Err(TOO_TALL.with(&[&rows.len(), &MAX_ROWS, &first_over.line]));
        }
        if let Some(wide) = rows.iter().find(|row| row.cells.len() > MAX_COLUMNS) {
            return Err(TOO_WIDE.with(&[&wide.line, &wide.cells.len(), &MAX_COLUMNS]));
        }
        let columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut cells = vec![None; columns * rows.len()];
        for (y, row) in rows.iter().enumerate() {
            for (x, &letter) in
                row.cells.iter().enumerate().filter(|(_, c)| !matches!(c, '.' | ' '))
            {
                let brick = legend(letter, y);
                cells[y * columns + x] =
                    Some(brick.ok_or_else(|| row.unknown(x, KNOWN_CHARACTERS))?);
            }
        }
        let brick_size = vec2(
            largest.x.min(WALL_ROOM.w / columns as f64),
            largest.y.min(WALL_ROOM.h / rows.len() as f64),
        );
        let origin = vec2((FIELD.x - brick_size.x * columns as f64) / 2.0, WALL_ROOM.y);
        let mut wall = Wall { cells, columns, built: 0, origin, brick_size };
        wall.built = wall.breakable().count();
        if wall.built == 0 { Err(NOTHING_TO_BREAK.into()) } else { Ok(wall) }
    }

    pub fn bricks(&self) -> impl Iterator<Item = (usize, Brick)> + '_ {
        self.cells.iter().enumerate().filter_map(|(cell, brick)| Some((cell, (*brick)?)))
    }

    pub fn breakable(&self) -> impl Iterator<Item = usize> + '_ {
        self.bricks().filter(|(_, brick)| brick.kind != Kind::Steel).map(|(cell, _)| cell)
    }

    pub fn share_broken(&self) -> f64 {
        1.0 - self.breakable().count() as f64 / self.built as f64
    }

    pub fn eyes(&self) -> impl Iterator<Item = (usize, Brick)> + '_ {
        self.bricks().filter(|(_, brick)| brick.kind == Kind::Eye)
    }

    /// The area of the whole grid.
    pub fn bounds(&self) -> Rect {
        let last = self.area(self.cells.len() - 1);
        let size = last.at(1.0, 1.0) - self.origin;
        rect(self.origin.x, self.origin.y, size.x, size.y)
    }

    /// The same picture, with each brick cut into so many across and down.
    pub fn cut(&self, [across, down]: [usize; 2]) -> Wall {
        let columns = self.columns * across;
        let source = |cell: usize| cell / columns / down * self.columns + cell % columns / across;
        Wall {
            cells: (0..self.cells.len() * across * down)
                .map(|cell| self.cells[source(cell)])
                .collect(),
            columns,
            built: self.built * across * down,
            origin: self.origin,
            brick_size: vec2(self.brick_size.x / across as f64, self.brick_size.y / down as f64),
        }
    }

    pub fn shift(&mut self, motion: Vec2) {
        self.origin += motion;
    }

    pub fn brick(&self, cell: usize) -> Option<Brick> {
        self.cells[cell]
    }

    pub fn brick_mut(&mut self, cell: usize) -> &mut Option<Brick> {
        &mut self.cells[cell]
    }

    /// Bricks abut exactly, so a row of them is as flat as a wall. The gaps are only drawn.
    pub fn area(&self, cell: usize) -> Rect {
        let (column, row) = ((cell % self.columns) as f64, (cell / self.columns) as f64);
        let size = self.brick_size;
        rect(self.origin.x + column * size.x, self.origin.y + row * size.y, size.x, size.y)
    }

    /// The cells that `area` reaches into.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let span = |from: f64, to: f64, size: f64, count: usize| {
            (from / size) as usize..((to / size + 1.0) as usize).min(count)
        };
        let (corner, columns) = (area.at(0.0, 0.0) - self.origin, self.columns);
        let across = span(corner.x, corner.x + area.w, self.brick_size.x, columns);
        let down = span(corner.y, corner.y + area.h, self.brick_size.y, self.cells.len() / columns);
        down.flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    /// The cells that share an edge with this one.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let columns = self.columns;
        let around = self.cells_in(self.area(cell).grown(1.0));
        around.filter(move |other| {
            (other / columns == cell / columns) != (other % columns == cell % columns)
        })
    }

    /// Whether a circle overlaps any brick.
    pub fn touches(&self, centre: Vec2, radius: f64) -> bool {
        self.cells_in(Rect::around(centre, Vec2::ZERO).grown(radius)).any(|cell| {
            self.cells[cell].is_some() && self.area(cell).nearest(centre).distance(centre) < radius
        })
    }

    /// The first brick in the way of a moving circle, and its cell.
    pub fn first_contact(&self, sweep: Sweep, through_steel: bool) -> Option<(Contact, usize)> {
        let mut earliest = Earliest(None);
        for cell in self.cells_in(sweep.bounds().grown(1.0)) {
            if self.cells[cell].is_some_and(|brick| !(through_steel && brick.kind == Kind::Steel)) {
                earliest.offer(sweep.rect(self.area(cell)), cell);
            }
        }
        earliest.0
    }
}

impl Brick {
    fn new(kind: Kind, hue: usize, strength: u8) -> Brick {
        Brick { kind, hue: hue as u8, strength, damage: 0, capsule: None }
    }

    fn from_letter(letter: char, row: usize) -> Option<Brick> {
        let (kind, hue, strength) = match letter {
            '#' | 'X' => (Kind::Plain, row % RAINBOW, 1),
            '2' => (Kind::Tough, 0, 2),
            '3' => (Kind::Tough, 0, 3),
            '=' => (Kind::Steel, 0, 1),
            '*' => (Kind::Explosive, 0, 1),
            _ => (Kind::Plain, HUES.chars().position(|hue| hue == letter)?, 1),
        };
        Some(Brick::new(kind, hue, strength))
    }
}
