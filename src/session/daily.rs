//! The daily run. Everything about it follows from the UTC date, so it needs no server.

use crate::engine::game::{Info, Mode, Setup};
use crate::engine::rng::Rng;
use crate::games::GAMES;

pub const SECONDS_PER_DAY: u32 = 86_400;
/// Clear of any stream that a game uses.
const STREAM: u32 = 1 << 17;

/// Days since 1970, from seconds.
pub fn day_of(date: u32) -> u32 {
    date / SECONDS_PER_DAY
}

/// Every game has a daily run. This is the one that the picker offers, as an index into [`GAMES`].
pub fn game_of(day: u32) -> usize {
    day as usize % GAMES.len()
}

/// An index into [`Info::modes`].
pub fn mode_of(info: &Info) -> usize {
    info.modes.iter().position(|mode| mode.daily).unwrap_or(0)
}

/// Makes a setup the day's. The players' own settings stay.
pub fn run_of(day: u32, mode: &Mode, setup: Setup) -> Setup {
    let mut rng = Rng::stream(day, STREAM);
    let mut setup =
        Setup { day: Some(day), seed: rng.bits(), level: None, checkpoint: 0, song: None, ..setup };
    if let Some(option) = mode.option {
        // Where the music is the level, it is the track that changes.
        let (min, max, _) = option.scale.range();
        let value = if mode.takes_song { min + rng.below(max - min + 1) } else { option.default };
        setup.settings.set(option, value);
    }
    setup
}

pub fn is_run_of(day: u32, mode: &Mode, setup: &Setup) -> bool {
    run_of(day, mode, setup.clone()) == *setup
}

/// As in `2026-12-26`, by the civil calendar's 400-year cycle, counted from March.
pub fn date_of(day: u32) -> String {
    let days = u64::from(day) + 719_468;
    let (era, of_era) = (days / 146_097, days % 146_097);
    let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / 146_096) / 365;
    let of_year = of_era - (365 * year + year / 4 - year / 100);
    let month = (5 * of_year + 2) / 153;
    let date = of_year - (153 * month + 2) / 5 + 1;
    format!("{}-{:02}-{date:02}", 400 * era + year + month / 10, (month + 2) % 12 + 1)
}
