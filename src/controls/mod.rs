//! Every device, turned into the same few [`Signal`]s, and signals into each tick's commands.
//!
//! A signal says that something has just happened. What is being held is never worked out from
//! signals: each device knows it, and [`devices::Devices::held`] asks them all.

mod built_in;
pub mod controllers;
pub mod devices;
pub mod gamepad;
mod gamepads;
pub mod keys;
pub mod learning;
pub mod lights;
pub mod midi;
pub mod platter;
pub mod pointer;
pub mod port;
pub mod profile;
pub mod queue;
mod recognition;
pub mod seating;
pub mod stand_ins;
#[cfg(test)]
mod tests;
pub mod wheel;

use crate::engine::command::{Aim, Button};
use crate::engine::input::{Action, Gesture, Steering};
use keys::Bindings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Deck,
    Keyboard,
    Mouse,
    Touch,
    /// With its index in the browser's list.
    Gamepad(u8),
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// One of a game's buttons, by a key, a finger or the like.
    Button(Button),
    /// Numbered from 1 to 8. What it does is up to the screen.
    Pad(u8),
    /// Time follows the wheel while it is held.
    Cue,
    /// Backspin without a wheel: time runs backwards while it is held.
    Rewind,
}

/// A control of one channel of the mixer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    Trim,
    Fader,
    Low,
    Mid,
    High,
    Filter,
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
    Press {
        side: usize,
        switch: Switch,
    },
    /// Only the controller check shows these. No screen acts on one.
    Release {
        side: usize,
        switch: Switch,
    },
    Aim {
        side: usize,
        aim: Aim,
    },
    /// From 0 at the left to 1 at the right.
    Crossfader(f64),
    /// From 0 to 1, with a knob's centre at a half.
    Knob {
        side: usize,
        knob: Knob,
        position: f64,
    },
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
    /// A letter of a name, and taking one back.
    Type(char),
    Erase,
    /// A click on a seat's name.
    EditName(usize),
    /// A pointer is this share of the way along a slider.
    Seek(f64),
}

/// What the screen is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Game,
    Menu,
    /// A menu in which letters are typed.
    Text,
}

/// What keys, pointers and gamepads must know to be understood.
#[derive(Clone)]
pub struct Scheme<'a> {
    pub focus: Focus,
    pub players: usize,
    pub steering: Steering,
    /// While the game offers records to choose from, the index of the one at the front.
    pub front_record: Option<usize>,
    /// Those that do something in this mode.
    pub actions: Vec<&'static Action>,
    pub keys: &'a Bindings,
}

impl Signal {
    pub fn switched(side: usize, switch: Switch, down: bool) -> Signal {
        if down { Signal::Press { side, switch } } else { Signal::Release { side, switch } }
    }

    /// What stands for a pad in a menu, where the side makes no difference.
    pub fn of_pad(number: u8) -> Signal {
        Signal::Press { side: 0, switch: Switch::Pad(number) }
    }

    /// The side that it came from, if it has one.
    pub fn side(self) -> Option<usize> {
        match self {
            Signal::Turn { side, .. } | Signal::Press { side, .. } | Signal::Aim { side, .. } => {
                Some(side)
            }
            _ => None,
        }
    }

    /// The number of the pad, if it is the press of one.
    pub fn pad(self) -> Option<u8> {
        if let Signal::Press { switch: Switch::Pad(number), .. } = self {
            Some(number)
        } else {
            None
        }
    }
}

impl Scheme<'_> {
    pub fn is_playing(&self) -> bool {
        self.focus == Focus::Game
    }

    /// The game's button that a switch presses.
    pub fn button_of(&self, switch: Switch) -> Option<Button> {
        match switch {
            Switch::Button(button) => Some(button),
            Switch::Pad(number) => self.action_of_pad(number).map(|action| action.button),
            Switch::Cue | Switch::Rewind => None,
        }
    }

    pub fn action_of_pad(&self, number: u8) -> Option<&'static Action> {
        self.actions.iter().copied().find(|action| action.pads.contains(&number))
    }

    fn switch_of_gesture(&self, gesture: Gesture) -> Option<Switch> {
        let action = self.actions.iter().find(|action| action.gestures.contains(&gesture))?;
        Some(Switch::Button(action.button))
    }
}
