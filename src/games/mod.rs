//! The games. Each is a folder here, named in the list below.

use crate::engine::running::Cartridge;

mod breakout;

/// In the order of the picker.
pub static GAMES: &[Cartridge] = &[Cartridge::of::<breakout::Breakout>()];
