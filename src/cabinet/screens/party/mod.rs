//! A party's own screens. Its legs are played, turned back and paused like any other run.

mod attract;
mod changeover;
mod signing;

pub use attract::Attract;
pub use changeover::Changeover;
pub use signing::Signing;

/// A screen ignores every button for this long, since the last one's are still being pressed.
const GUARD_MS: f64 = 1200.0;
