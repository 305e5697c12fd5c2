//! How a game asks to be played: what its wheels and buttons do. The controls turn each device's
//! input into commands by this description, and hints are written from it.

use super::command::Button;
use super::text::Text;

/// What a pointer, finger or stick stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// Something slides along the field. Drags and sticks turn the wheel; a mouse aims across.
    Slide,
    /// Something points in a direction. Fingers, sticks and a mouse all aim a heading.
    Heading,
    /// Something moves by whole places. A drag turns the wheel, a stick presses left and right, a
    /// mouse aims across, and a wheel that coasts is ignored.
    Discrete,
}

/// What a wheel does.
pub struct Axis {
    pub label: Text,
    /// The buttons that do the same for a player without a wheel: anticlockwise, then clockwise.
    pub buttons: [Button; 2],
}

/// A button that a game uses.
pub struct Action {
    pub button: Button,
    /// A word or two, short enough for a pad.
    pub label: Text,
    /// The pads that press it, numbered from 1 to 8 as on the deck.
    pub pads: &'static [u8],
    /// What presses it on a touch screen, besides its drawn pad. Hints name the first.
    pub gestures: &'static [Gesture],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Tap,
    /// Held for as long as any finger is down, so that one thumb can play.
    Touch,
    /// Held by a finger that lands while another steers.
    SecondFinger,
    FlickUp,
    FlickDown,
    /// Held by a finger that has been pulled down and stays there.
    DragDown,
}

impl Axis {
    pub const fn new(label: Text) -> Axis {
        Axis { label, buttons: [Button::Left, Button::Right] }
    }
}
