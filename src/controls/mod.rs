//! Every device, turned into the same few [`Signal`]s, and signals into each tick's commands.

pub mod gamepad;
pub mod hands;
pub mod keys;
pub mod learning;
pub mod lights;
pub mod midi;
pub mod platter;
pub mod pointer;
pub mod profile;
pub mod seating;
#[cfg(test)]
mod tests;
pub mod wheel;

use crate::engine::command::{Aim, Button};
use crate::engine::input::Steering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Deck,
    Keyboard,
    Mouse,
    Touch,
    /// With its index in the browser's list.
    Gamepad(u8),
}

/// Something that a person did. Side 0 is the left deck, the left-hand keys or the left half of a
/// touch screen; side 1 is the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// Clockwise, in 1/[`STEP`](crate::engine::command::STEP) of a step.
    Turn {
        side: usize,
        amount: i32,
    },
    /// A hand landed on a platter, or left it.
    Platter {
        side: usize,
        down: bool,
    },
    /// Numbered from 1 to 8.
    Pad {
        side: usize,
        number: u8,
        down: bool,
    },
    /// `switch` tells apart the keys or fingers of one device that can hold the same button.
    Button {
        side: usize,
        button: Button,
        switch: u8,
        down: bool,
    },
    Aim {
        side: usize,
        aim: Aim,
    },
    /// CUE: time follows the wheel while it is held.
    Cue {
        side: usize,
        down: bool,
    },
    /// Backspin without a wheel: time runs backwards while it is held.
    Rewind {
        side: usize,
        down: bool,
    },
    /// From 0 at the left to 1 at the right.
    Crossfader(f64),
    /// A CFX knob, from -1 through 0 at the centre to 1.
    Filter(f64),
    Play,
    /// Confirms in a menu, and means nothing during play.
    Choose,
    /// LOAD: leaves the screen, unless a game is being played.
    Back,
    /// Pauses a game, and otherwise goes back.
    Escape,
    /// Moves through a menu by so many items.
    Browse(i32),
    /// Up or down in a menu.
    Vertical(i32),
}

/// What keys, pointers and gamepads must know to be understood.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// False in every menu.
    pub playing: bool,
    pub players: usize,
    pub steering: Steering,
    pub autofire: bool,
}

/// A press and release at once.
fn tap(side: usize, button: Button) -> [Signal; 2] {
    [true, false].map(|down| Signal::Button { side, button, switch: u8::MAX, down })
}
