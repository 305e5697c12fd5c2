//! A uniform grid: which of many points lie near this one? It is cheap enough to build afresh on
//! every tick, so it never has to follow anything that moves.

use super::{Rect, Vec2};

/// Points sorted by cell, row by row, so that any run of cells in a row is one slice.
pub struct Grid<T> {
    layout: Layout,
    points: Vec<(Vec2, T)>,
    /// Indices of the points, in the order of their cells.
    order: Vec<u32>,
    /// Where in `order` each cell begins, and then where the last one ends.
    starts: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Layout {
    corner: Vec2,
    cells_per_unit: f64,
    columns: i32,
    rows: i32,
}

impl<T: Copy> Grid<T> {
    /// Points outside `area` are still found, only more slowly. Searches are quickest with cells
    /// about twice as wide as their reach.
    pub fn new(area: Rect, cell_width: f64, points: Vec<(Vec2, T)>) -> Grid<T> {
        let layout = Layout {
            corner: area.at(0.0, 0.0),
            cells_per_unit: 1.0 / cell_width,
            columns: (area.w / cell_width) as i32 + 2,
            rows: (area.h / cell_width) as i32 + 2,
        };
        // A counting sort: count each cell, add up to where it ends, and fill it backwards.
        let mut starts = vec![0; (layout.columns * layout.rows) as usize + 1];
        let mut cells = vec![0; points.len()];
        for (cell, (at, _)) in cells.iter_mut().zip(&points) {
            *cell = layout.row(at.y) * layout.columns as usize + layout.column(at.x);
            starts[*cell] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut order = vec![0; points.len()];
        for (index, &cell) in cells.iter().enumerate() {
            starts[cell] -= 1;
            order[starts[cell] as usize] = index as u32;
        }
        Grid { layout, points, order, starts }
    }

    /// Visits every point within `reach` of `centre`, the rim included, once.
    pub fn near(&self, centre: Vec2, reach: f64, mut visit: impl FnMut(Vec2, T)) {
        let layout = &self.layout;
        let (left, right) = (layout.column(centre.x - reach), layout.column(centre.x + reach));
        for row in layout.row(centre.y - reach)..layout.row(centre.y + reach) + 1 {
            let first = row * layout.columns as usize;
            let run = self.starts[first + left] as usize..self.starts[first + right + 1] as usize;
            for &index in &self.order[run] {
                let (at, item) = self.points[index as usize];
                if (at - centre).length_squared() <= reach * reach {
                    visit(at, item);
                }
            }
        }
    }
}

// A build for size would make calls of these.
impl Layout {
    #[inline(always)]
    fn column(&self, x: f64) -> usize {
        nearest((x - self.corner.x) * self.cells_per_unit, self.columns)
    }

    #[inline(always)]
    fn row(&self, y: f64) -> usize {
        nearest((y - self.corner.y) * self.cells_per_unit, self.rows)
    }
}

/// The whole number below `count` that is nearest to `value`, which must be within ±2³¹.
#[inline(always)]
fn nearest(value: f64, count: i32) -> usize {
    // At 1.5 x 2⁵² a float's last bit is worth 1, so the sum's low bits are the value, rounded.
    // In wasm this is several times quicker than a cast, which has to saturate.
    const UNITS_ONLY: f64 = (3_u64 << 51) as f64;
    ((value + UNITS_ONLY).to_bits() as i32).max(0).min(count - 1) as usize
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
            let numbered = points.iter().copied().zip(0..).collect();
            let grid = Grid::new(rect(-50.0, -30.0, 100.0, 60.0), cell_width, numbered);
            for _ in 0..200 {
                let (centre, reach) = (vec2(whole(90.0), whole(90.0)), whole(30.0).abs());
                let mut found = Vec::new();
                grid.near(centre, reach, |_, index| found.push(index));
                found.sort_unstable();
                let within = |&index: &usize| points[index].distance(centre) <= reach;
                assert_eq!(found, Vec::from_iter((0..points.len()).filter(within)));
            }
        }
    }
}
