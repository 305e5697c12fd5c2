//! The keyboard. Keys are named by position, as in `KeyboardEvent.code`, so every layout has the
//! same shape under the fingers.

use super::{Context, Signal};
use crate::engine::command::Button;

/// What can be bound, in the order of a [`Bindings`] row. None is backspin.
pub const BINDABLE: [Option<Button>; 9] = [
    Some(Button::Left),
    Some(Button::Right),
    Some(Button::Primary),
    Some(Button::Second),
    Some(Button::Third),
    Some(Button::Fourth),
    Some(Button::Down),
    Some(Button::Flip),
    None,
];

const DEFAULTS: [&str; 3] = [
    "ArrowLeft,ArrowRight,Space,KeyX ArrowUp,KeyZ,KeyC,ArrowDown,KeyA,KeyR",
    "KeyA,KeyD,Space,KeyW,KeyQ,KeyE,KeyS,KeyF,KeyR",
    "ArrowLeft,ArrowRight,Slash,ArrowUp,Period,Comma,ArrowDown,KeyM,KeyP",
];

/// Three sets of keys: a lone player's, then the left and right players' on a shared keyboard.
/// Each entry holds the codes for one of [`BINDABLE`], separated by spaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(pub Vec<String>);

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(DEFAULTS.iter().flat_map(|set| set.split(',')).map(String::from).collect())
    }
}

/// The set of keys that a seat uses.
pub fn set_for(players: usize, seat: usize) -> usize {
    if players == 1 { 0 } else { 1 + seat }
}

impl Bindings {
    pub fn codes(&self, set: usize, action: usize) -> impl Iterator<Item = &str> {
        let entry = self.0.get(set * BINDABLE.len() + action).map_or("", String::as_str);
        entry.split(' ').filter(|code| !code.is_empty())
    }

    /// What is printed on the first key for a button, or for backspin.
    pub fn label(&self, set: usize, button: Option<Button>) -> &str {
        let action = BINDABLE.iter().position(|bindable| *bindable == button).unwrap_or(0);
        self.codes(set, action).next().map_or("", key_cap)
    }

    /// Makes `code` the one key for an action. If that leaves another action with no key, it gets
    /// the key that this one had.
    pub fn bind(&mut self, set: usize, action: usize, code: &str) {
        let had = self.codes(set, action).next().unwrap_or("").to_owned();
        let sharing_a_keyboard =
            if set == 0 { 0..BINDABLE.len() } else { BINDABLE.len()..3 * BINDABLE.len() };
        self.0.resize(3 * BINDABLE.len(), String::new());
        for entry in &mut self.0[sharing_a_keyboard] {
            let kept: Vec<String> =
                entry.split(' ').filter(|bound| *bound != code).map(String::from).collect();
            *entry = if kept.is_empty() { had.clone() } else { kept.join(" ") };
        }
        self.0[set * BINDABLE.len() + action] = code.to_owned();
    }

    /// What a key means, or None if it is not ours and the browser should have it.
    pub fn signal(&self, code: &str, down: bool, context: Context) -> Option<Signal> {
        let bound = (0..context.players).find_map(|side| {
            let set = set_for(context.players, side);
            BINDABLE.iter().enumerate().find_map(|(action, button)| {
                let switch = self.codes(set, action).position(|bound| bound == code)?;
                Some((side, *button, switch as u8))
            })
        });
        Some(match (code, bound) {
            (_, Some((side, None, _))) => Signal::Rewind { side, down },
            (_, Some((side, Some(button), switch))) if context.playing => {
                Signal::Button { side, button, switch, down }
            }
            _ if !down => return None,
            ("Enter" | "NumpadEnter", _) => Signal::Play,
            ("Escape", _) => Signal::Escape,
            _ if context.playing => return None,
            ("ArrowLeft", _) | (_, Some((_, Some(Button::Left), _))) => Signal::Browse(-1),
            ("ArrowRight", _) | (_, Some((_, Some(Button::Right), _))) => Signal::Browse(1),
            ("ArrowUp", _) => Signal::Vertical(-1),
            ("ArrowDown", _) => Signal::Vertical(1),
            ("Space", _) => Signal::Choose,
            _ => return None,
        })
    }
}

/// What is printed on a key, on a US keyboard.
pub fn key_cap(code: &str) -> &str {
    match code {
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "Slash" => "/",
        "Period" => ".",
        "Comma" => ",",
        _ => code.strip_prefix("Key").or(code.strip_prefix("Digit")).unwrap_or(code),
    }
}
