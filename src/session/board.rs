//! Which runs can be compared with each other.

use super::daily;
use crate::engine::game::{Info, Mode, Setup};
use crate::games::GAMES;

/// The rankings of one mode.
#[derive(Clone, Copy)]
pub struct Board {
    pub info: &'static Info,
    pub mode: &'static Mode,
    pub variant: Variant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Usual,
    /// Another house track, in a mode that [takes a song](Mode::takes_song).
    House(u32),
    /// A player's own track, by its id in the crate.
    Own(u64),
    /// In days since 1970.
    Daily(u32),
}

impl Board {
    /// The board that a run is shown beside, whether or not it [`is_fair`].
    pub fn of(info: &'static Info, setup: &Setup) -> Board {
        let mode = &info.modes[setup.mode];
        let variant = match (setup.day, &setup.song, mode.option.filter(|_| mode.takes_song)) {
            (Some(day), ..) => Variant::Daily(day),
            (_, Some(song), _) => Variant::Own(u64::from_str_radix(&song.id, 16).unwrap_or(0)),
            (.., Some(option)) if setup.settings.get(option) != option.default => {
                Variant::House(setup.settings.get(option))
            }
            _ => Variant::Usual,
        };
        Board { info, mode, variant }
    }

    /// `mode` is an index into [`Info::modes`].
    pub fn usual(info: &'static Info, mode: usize) -> Board {
        Board { info, mode: &info.modes[mode], variant: Variant::Usual }
    }

    /// The board with this [name](Board::name), if this release knows it.
    pub fn named(name: &str) -> Option<Board> {
        let mut parts = name.split('/');
        let ids = (parts.next()?, parts.next()?);
        let board = Board::all().find(|board| (board.info.id, board.mode.id) == ids)?;
        let option = board.mode.option.filter(|_| board.mode.takes_song);
        let variant = match (parts.next(), parts.next(), option) {
            (Some("daily"), Some(day), _) if !board.mode.online => {
                Variant::Daily(day.parse().ok()?)
            }
            (Some("own"), Some(id), Some(_)) => Variant::Own(u64::from_str_radix(id, 16).ok()?),
            (Some("house"), Some(value), Some(option)) => {
                let (min, max, _) = option.scale.range();
                Variant::House(value.parse().ok().filter(|value| (min..=max).contains(value))?)
            }
            _ => Variant::Usual,
        };
        Some(Board { variant, ..board }).filter(|board| board.name() == name)
    }

    /// The usual one of every mode.
    pub fn all() -> impl Iterator<Item = Board> {
        let infos = GAMES.iter().map(|game| game.info);
        infos.flat_map(|info| (0..info.modes.len()).map(move |mode| Board::usual(info, mode)))
    }

    /// `game/mode`, and then the variant unless it is the usual one.
    pub fn name(self) -> String {
        let (game, mode) = (self.info.id, self.mode.id);
        match self.variant {
            Variant::Usual => format!("{game}/{mode}"),
            Variant::House(value) => format!("{game}/{mode}/house/{value}"),
            Variant::Own(id) => format!("{game}/{mode}/own/{id:016x}"),
            Variant::Daily(day) => format!("{game}/{mode}/daily/{day}"),
        }
    }

    pub fn day(self) -> Option<u32> {
        if let Variant::Daily(day) = self.variant { Some(day) } else { None }
    }
}

/// Whether a run with this setup can be compared with others on its board, if nobody chose its seed.
pub fn is_fair(info: &Info, setup: &Setup) -> bool {
    let mode = &info.modes[setup.mode];
    let is_usual = |option| mode.takes_song || setup.settings.get(option) == option.default;
    setup.level.is_none()
        && setup.checkpoint == 0
        && setup.has_rules(mode.rules)
        && mode.option.is_none_or(is_usual)
        && setup.day.is_none_or(|day| daily::is_run_of(day, mode, setup))
}
