//! What turns smooth wheels and held keys into whole columns and quarter turns.

use super::tuning::*;
use crate::engine::prelude::*;
use crate::engine::setting::{PlayerSetting, Scale, Values};
use serde::Serialize;

pub const REPEAT_DELAY: PlayerSetting = PlayerSetting::new(
    ["repeatDelay", "repeatDelay2"],
    text("Repeat delay (DAS)", "リピート開始 (DAS)"),
    10,
    Scale::Ticks { min: 1, max: 20 },
);
pub const REPEAT_INTERVAL: PlayerSetting = PlayerSetting::new(
    ["repeatInterval", "repeatInterval2"],
    text("Repeat interval (ARR)", "リピート間隔 (ARR)"),
    2,
    Scale::Ticks { min: 0, max: 10 },
);
pub const SOFT_DROP: PlayerSetting = PlayerSetting::new(
    ["softDrop", "softDrop2"],
    text("Soft drop, per row", "落下間隔"),
    2,
    Scale::Ticks { min: 0, max: 10 },
);

/// How one player's held keys repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Handling {
    /// Ticks before a held direction starts to repeat.
    pub repeat_delay: u8,
    /// Ticks between repeats; 0 goes straight to the wall.
    pub repeat_interval: u8,
    /// Ticks a row in a soft drop; 0 goes straight to the floor.
    pub soft_drop: u8,
}

impl Handling {
    /// A bot's well owes nothing to the player's settings.
    pub const RIVAL: Handling = Handling { repeat_delay: 10, repeat_interval: 2, soft_drop: 1 };

    pub fn of_player(settings: &Values, seat: usize) -> Handling {
        let ticks = |setting| settings.of_player(setting, seat) as u8;
        Handling {
            repeat_delay: ticks(&REPEAT_DELAY),
            repeat_interval: ticks(&REPEAT_INTERVAL),
            soft_drop: ticks(&SOFT_DROP),
        }
    }
}

/// A wheel with virtual notches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Notches {
    pitch: i32,
    /// How far the wheel is from the middle of its notch.
    offset: i32,
}

impl Notches {
    pub const fn new(pitch: i32) -> Notches {
        Notches { pitch, offset: 0 }
    }

    /// Returns the notches clicked, negative for anticlockwise. A click comes well past halfway,
    /// so the way back is several steps long and a trembling hand never finds it.
    pub fn turn(&mut self, movement: i32) -> i32 {
        // No piece can use more, and the sums below stay small.
        let reach = COLUMNS * self.pitch;
        self.offset += movement.clamp(-reach, reach);
        let early = self.pitch - self.pitch * CLICK_PERCENT / 100;
        let clicks = (self.offset.abs() + early) / self.pitch * self.offset.signum();
        self.offset -= clicks * self.pitch;
        clicks
    }

    /// How far the wheel is towards the next notch, as a signed share of the way.
    pub fn lean(self) -> f64 {
        f64::from(self.offset) / f64::from(self.pitch)
    }

    pub fn centre(&mut self) {
        self.offset = 0;
    }
}

/// Auto-repeat for left and right. With both held the later one leads, and the other keeps its
/// charge for when that is let go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Repeat {
    /// Ticks since left and right went down, while they are down.
    held: [Option<u32>; 2],
    /// An index into `held`.
    latest: usize,
}

impl Repeat {
    const BUTTONS: [Button; 2] = [Button::Left, Button::Right];

    /// Call once a tick. Returns the columns to shift by, besides those of the presses themselves.
    pub fn columns(&mut self, command: &Command, handling: Handling) -> i32 {
        for (held, button) in self.held.iter_mut().zip(Repeat::BUTTONS) {
            let ticks = held.filter(|_| !command.pressed(button)).map_or(0, |ticks| ticks + 1);
            *held = command.held.contains(button).then_some(ticks);
        }
        for press in command.presses() {
            let side = Repeat::BUTTONS.iter().position(|&button| button == press);
            self.latest = side.unwrap_or(self.latest);
        }
        // A tap that was over within the tick still has that tick to itself.
        if self.held[self.latest].is_none() && !command.pressed(Repeat::BUTTONS[self.latest]) {
            self.latest = 1 - self.latest;
        }
        let delay = u32::from(handling.repeat_delay.max(1));
        let repeating = self.held[self.latest].and_then(|ticks| ticks.checked_sub(delay));
        let columns = match (repeating, u32::from(handling.repeat_interval)) {
            (None, _) => 0,
            (Some(_), 0) => COLUMNS,
            (Some(ticks), interval) => i32::from(ticks.is_multiple_of(interval)),
        };
        if self.latest == 0 { -columns } else { columns }
    }
}
