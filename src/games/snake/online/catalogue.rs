//! All the things of one kind at one update, filed once so that each player's window is cheap to
//! search. A client's list is kept as places in the catalogue, so nothing is sorted for a player.

use super::writer::Writer;
use crate::engine::geometry::grid::Grid;
use crate::engine::prelude::*;
use crate::games::snake::packed::Packed;
use crate::games::snake::window::AnyWindow;

const CELL_WIDTH: f64 = 96.0;
const GONE: u32 = u32::MAX;

/// Tells a thing from the others of its kind.
pub type Key = [u32; 3];

#[derive(Default)]
pub struct Catalogue {
    /// With each thing's place, in the order of the keys.
    keys: Vec<(Key, u32)>,
    /// For each place in the last catalogue, the same thing's place in this one, or [`GONE`].
    successors: Vec<u32>,
    /// Points at which things can be seen, with their places.
    spots: Vec<(Packed, u32)>,
    grid: Option<Grid>,
    /// For each place, `search` if it is in the window and not yet found in the client's list.
    marks: Vec<u32>,
    search: u32,
    found: Vec<u32>,
}

impl Catalogue {
    /// Files an update's things, each with the key that it had at the last update and its key now.
    pub fn refile(
        &mut self,
        radius: f64,
        keys: impl Iterator<Item = (Key, Key)>,
        spots: impl Iterator<Item = (usize, Vec2)>,
    ) {
        let mut keyed =
            Vec::from_iter(keys.zip(0..).map(|((then, now), place)| (then, now, place)));
        keyed.sort_unstable_by_key(|&(then, ..)| then);
        self.successors = vec![GONE; self.keys.len()];
        let mut earlier = self.keys.iter().peekable();
        for &(then, _, place) in &keyed {
            while earlier.next_if(|(key, _)| *key < then).is_some() {}
            if let Some(&(_, old_place)) = earlier.next_if(|(key, _)| *key == then) {
                self.successors[old_place as usize] = place;
            }
        }
        self.keys = keyed.into_iter().map(|(_, now, place)| (now, place)).collect();
        self.keys.sort_unstable_by_key(|&(key, _)| key);

        self.spots = spots.map(|(place, at)| (Packed::new(at), place as u32)).collect();
        let (area, spot) = (Rect::default().grown(radius), |n: usize| self.spots[n].0.get());
        self.grid = Some(Grid::new(area, CELL_WIDTH, self.spots.len(), spot));
        (self.marks, self.search) = (vec![0; self.keys.len()], 0);
    }

    /// Brings a client's list, which is of the last update, to hold what is in its window and
    /// `wanted`, and `extra`. It writes the removals and the count of additions, and returns those.
    pub fn bring_up_to_date<'a>(
        &mut self,
        list: &'a mut Vec<u32>,
        window: &AnyWindow,
        wanted: impl Fn(usize) -> bool,
        extra: Option<usize>,
        wire: &mut Writer,
    ) -> &'a [u32] {
        self.search += 1;
        let Catalogue { successors, spots, grid, marks, search, found, .. } = self;
        found.clear();
        let mut find = |place: u32| {
            marks[place as usize] = *search;
            found.push(place);
        };
        extra.inspect(|&place| find(place as u32));
        if let Some(grid) = grid {
            grid.near(window.centre, window.reach(), |n| spots[n].0.get(), &mut |n, at| {
                if window.contains(at) {
                    find(spots[n].1);
                }
            });
        }

        let mut take = |place: u32| {
            marks.get_mut(place as usize).is_some_and(|mark| std::mem::take(mark) == *search)
        };
        list.iter_mut().for_each(|place| *place = successors[*place as usize]);
        wire.thin_out(list, |&place| take(place));
        let kept = list.len();
        list.extend(found.iter().filter(|&&place| take(place) && wanted(place as usize)));
        wire.count(list.len() - kept);
        &list[kept..]
    }
}
