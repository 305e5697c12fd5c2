//! The games. Each is a folder here, named in the list below.

use crate::engine::running::Cartridge;

mod blocks;
mod breakout;
mod racket;
pub mod snake;
mod waves;

/// In the order of the picker.
pub static GAMES: &[Cartridge] = &[
    Cartridge::of::<breakout::Breakout>(),
    Cartridge::of::<waves::Waves>(),
    Cartridge::of::<blocks::Blocks>(),
    Cartridge::of::<snake::Snake>(),
    Cartridge::of::<racket::Racket>(),
];
