//! A real wheel coasts when it is let go. This tells a hand's movement from what is left over.

use crate::engine::command::STEP;

/// A wheel that has been silent for this long is at rest.
const REST_MS: f64 = 200.0;
/// How far a wheel turns to move one item in a menu.
const MENU_NOTCH: i32 = 50 * STEP;

#[derive(Clone, Copy, Debug, Default)]
pub struct Platter {
    /// All that it has turned, for the picture of the deck. It wraps.
    pub position: i32,
    moved_at: Option<f64>,
    clockwise: bool,
    ignoring: Option<Until>,
    towards_notch: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Rest,
    /// Or until a touch or a change of direction shows that a hand is back on it.
    RestOrHand,
}

impl Platter {
    pub fn ignore(&mut self, until: Until) {
        self.ignoring = Some(until);
        self.towards_notch = 0;
    }

    /// Play has begun, so a hand must count even if the wheel has not come to rest.
    pub fn expect_a_hand(&mut self) {
        self.ignoring = self.ignoring.map(|_| Until::RestOrHand);
    }

    pub fn heed(&mut self) {
        self.ignoring = None;
    }

    pub fn touch(&mut self) {
        self.ignoring.take_if(|until| *until == Until::RestOrHand);
    }

    /// Takes note of a movement, and says whether it counts.
    pub fn admit(&mut self, amount: i32, now: f64) -> bool {
        if self.moved_at.is_none_or(|then| now - then > REST_MS) {
            self.ignoring = None;
        } else if self.clockwise != (amount > 0) {
            self.touch();
        }
        (self.moved_at, self.clockwise) = (Some(now), amount > 0);
        self.position = self.position.wrapping_add(amount);
        self.ignoring.is_none()
    }

    /// How many menu items a movement passes.
    pub fn notches(&mut self, amount: i32) -> i32 {
        self.towards_notch += amount;
        let notches = self.towards_notch / MENU_NOTCH;
        self.towards_notch %= MENU_NOTCH;
        notches
    }
}
