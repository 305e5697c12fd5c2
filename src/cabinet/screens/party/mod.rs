//! A party's own screens. Its legs are played, turned back and paused like any other run.

mod attract;
mod changeover;
mod signing;

pub use attract::Attract;
pub use changeover::Changeover;
pub use signing::Signing;

/// Time runs out without warning, so this is longer than a result's.
const GUARD_MS: f64 = 1200.0;
