//! A uniform grid: which of many points lie near this one? It is cheap enough to fill afresh on
//! every tick, so it never has to follow anything that moves.

use super::{Rect, Vec2};

/// Ends a cell's chain. No entry has this index.
const END: u32 = u32::MAX;

/// Each cell is a chain through one flat list, so an insertion is two writes and no allocation.
pub struct Grid<T> {
    layout: Layout,
    /// The newest entry of each cell, row by row.
    newest: Vec<u32>,
    entries: Vec<Entry<T>>,
}

struct Entry<T> {
    at: Vec2,
    item: T,
    /// The entry that came before it in the same cell.
    older: u32,
}

#[derive(Clone, Copy, Default)]
struct Layout {
    corner: Vec2,
    cells_per_unit: f64,
    last_column: u32,
    last_row: u32,
}

impl<T: Copy> Grid<T> {
    /// An empty grid with room for `capacity` points. Those outside `area` are still found, only
    /// more slowly. Searches are quickest with cells about twice as wide as their reach.
    pub fn new(area: Rect, cell_width: f64, capacity: usize) -> Grid<T> {
        let layout = Layout {
            corner: area.at(0.0, 0.0),
            cells_per_unit: 1.0 / cell_width,
            last_column: (area.w / cell_width) as u32,
            last_row: (area.h / cell_width) as u32,
        };
        let cells = layout.index(layout.last_column, layout.last_row) + 1;
        Grid { layout, newest: vec![END; cells], entries: Vec::with_capacity(capacity) }
    }

    #[inline(always)] // A build for size would make a call of it, at twice the cost.
    pub fn insert(&mut self, at: Vec2, item: T) {
        let (column, row) = self.layout.cell(at.x, at.y);
        let newest = &mut self.newest[self.layout.index(column, row)];
        let older = std::mem::replace(newest, self.entries.len() as u32);
        self.entries.push(Entry { at, item, older });
    }

    /// Visits every point within `reach` of `centre`, the rim included, once.
    pub fn near(&self, centre: Vec2, reach: f64, visit: &mut dyn FnMut(Vec2, T)) {
        let (left, top) = self.layout.cell(centre.x - reach, centre.y - reach);
        let (right, bottom) = self.layout.cell(centre.x + reach, centre.y + reach);
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                let mut next = self.newest[self.layout.index(column, row)];
                while let Some(entry) = self.entries.get(next as usize) {
                    if (entry.at - centre).length_squared() <= reach * reach {
                        visit(entry.at, entry.item);
                    }
                    next = entry.older;
                }
            }
        }
    }
}

impl Layout {
    /// The column and row nearest to a point. The casts turn what is negative into 0.
    #[inline(always)]
    fn cell(&self, x: f64, y: f64) -> (u32, u32) {
        let column = ((x - self.corner.x) * self.cells_per_unit) as u32;
        let row = ((y - self.corner.y) * self.cells_per_unit) as u32;
        (column.min(self.last_column), row.min(self.last_row))
    }

    fn index(&self, column: u32, row: u32) -> usize {
        (row * (self.last_column + 1) + column) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::geometry::{rect, vec2};
    use crate::engine::rng::Rng;

    #[test]
    fn it_finds_exactly_what_brute_force_finds_inside_its_area_and_out() {
        let mut rng = Rng::new(1);
        // Whole numbers put many points exactly on a cell's edge or a search's rim.
        let mut whole = |reach: f64| rng.spread(reach).round();
        for cell_width in [1.0, 8.0, 25.0, 500.0] {
            let points = Vec::from_iter((0..600).map(|_| vec2(whole(70.0), whole(70.0))));
            let mut grid = Grid::new(rect(-50.0, -30.0, 100.0, 60.0), cell_width, 0);
            points.iter().enumerate().for_each(|(index, &at)| grid.insert(at, index));
            for _ in 0..200 {
                let (centre, reach) = (vec2(whole(90.0), whole(90.0)), whole(30.0).abs());
                let mut found = Vec::new();
                grid.near(centre, reach, &mut |_, index| found.push(index));
                found.sort_unstable();
                let within = |&index: &usize| points[index].distance(centre) <= reach;
                assert_eq!(found, Vec::from_iter((0..points.len()).filter(within)));
            }
        }
    }
}
