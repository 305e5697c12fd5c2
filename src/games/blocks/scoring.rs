//! What a locked piece is worth, in points and in garbage.

use super::board::Spin;
use serde::Serialize;

/// By spin, then by lines. Points are multiplied by the level.
const POINTS: [[u32; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 1600, 0], [400, 800, 1200, 1600, 0]];
const PERFECT_POINTS: [u32; 5] = [0, 800, 1200, 1800, 2000];
const BACK_TO_BACK_PERFECT_QUAD_POINTS: u32 = 3200;
const COMBO_POINTS: u32 = 50;
/// For each row, at any level.
pub const SOFT_DROP_POINTS: u32 = 1;
pub const HARD_DROP_POINTS: u32 = 2;

/// Rows of garbage, by spin and then by lines.
const ATTACK: [[u32; 5]; 3] = [[0, 0, 1, 2, 4], [0, 0, 1, 6, 0], [0, 2, 4, 6, 0]];
const PERFECT_ATTACK: u32 = 10;
/// From each of these combo counts on, even a single sends one row more.
const COMBO_STEPS: [u32; 3] = [2, 6, 16];

/// What one piece achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Feat {
    pub lines: u32,
    pub spin: Spin,
    /// It left the well empty.
    pub perfect: bool,
    /// How many hard clears came directly before this hard one.
    pub back_to_back: u32,
    /// How many pieces directly before this one also cleared lines.
    pub combo: u32,
}

impl Feat {
    /// A quad or a T-spin that clears: what back-to-back is made of.
    pub fn is_hard(self) -> bool {
        self.lines == 4 || self.lines > 0 && self.spin != Spin::None
    }

    /// At level 1.
    pub fn points(self) -> u32 {
        let plain = POINTS[self.spin as usize][self.lines as usize];
        let chained = self.back_to_back > 0;
        let perfect = match (self.perfect, self.lines) {
            (false, _) => 0,
            (true, 4) if chained => BACK_TO_BACK_PERFECT_QUAD_POINTS,
            (true, lines) => PERFECT_POINTS[lines as usize],
        };
        plain + if chained { plain / 2 } else { 0 } + COMBO_POINTS * self.combo + perfect
    }

    /// Rows of garbage. Each step of a combo adds a quarter.
    pub fn attack(self) -> u32 {
        let plain = ATTACK[self.spin as usize][self.lines as usize] + self.back_to_back.min(1);
        let least = COMBO_STEPS.iter().filter(|&&step| self.combo >= step).count() as u32;
        (plain * (4 + self.combo) / 4).max(least) + PERFECT_ATTACK * u32::from(self.perfect)
    }
}

/// One player's figures for the run.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub score: u32,
    pub lines: u32,
    pub pieces: u32,
    pub spins: u32,
    pub best_combo: u32,
    /// Rows of garbage, counting those that only cancelled.
    pub attack: u32,
    /// Hard clears since the last easy one.
    pub hard_streak: u32,
    /// Pieces in a row that have cleared lines.
    pub clear_streak: u32,
}

impl Tally {
    /// Counts a locked piece.
    pub fn count(&mut self, lines: u32, spin: Spin, perfect: bool, level: u32) -> Feat {
        let mut feat = Feat { lines, spin, perfect, back_to_back: 0, combo: 0 };
        if lines > 0 {
            feat.combo = self.clear_streak;
            feat.back_to_back = if feat.is_hard() { self.hard_streak } else { 0 };
            self.hard_streak = feat.back_to_back + u32::from(feat.is_hard());
        }
        self.clear_streak = feat.combo + lines.min(1);
        self.best_combo = self.best_combo.max(feat.combo);
        self.score += feat.points() * level;
        self.attack += feat.attack();
        self.lines += lines;
        self.pieces += 1;
        self.spins += u32::from(spin != Spin::None);
        feat
    }
}
