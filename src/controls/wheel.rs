//! The ways in which wheels report movement, all brought to 720 steps a turn.

use super::port::plain_name;
use crate::engine::command::{STEP, STEPS_PER_TURN};
use crate::engine::text::{Lang, Text, text};
use serde::{Deserialize, Serialize};

/// A [`Encoding::Speed`] wheel moves one of its steps per unit of speed in this long.
const SPEED_PERIOD_MS: f64 = 10.0;
/// Its speed is believed for this long, in case the message that it stopped is lost.
const SPEED_EXPIRES_MS: f64 = 1000.0;

pub const ENCODING: Text = text(
    "offset, twos-complement, sign-magnitude, speed or position",
    "offset、twos-complement、sign-magnitude、speed、position のいずれか",
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum Encoding {
    /// `41` is +1 and `3F` is -1.
    #[default]
    Offset,
    /// `01` is +1 and `7F` is -1.
    TwosComplement,
    /// `01` is +1 and `41` is -1.
    SignMagnitude,
    /// `40` is still; any other value is a speed that holds until the next message.
    Speed,
    /// The value is a position, which may wrap or stick at its ends.
    Position,
}

impl Encoding {
    pub const ALL: [Encoding; 5] = {
        use Encoding::*;
        [Offset, TwosComplement, SignMagnitude, Speed, Position]
    };
}

/// Its name in a profile.
impl From<Encoding> for &'static str {
    fn from(encoding: Encoding) -> &'static str {
        match encoding {
            Encoding::Offset => "offset",
            Encoding::TwosComplement => "twos-complement",
            Encoding::SignMagnitude => "sign-magnitude",
            Encoding::Speed => "speed",
            Encoding::Position => "position",
        }
    }
}

/// However it is spelt: `Two's complement` will do.
impl TryFrom<String> for Encoding {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Encoding, Self::Error> {
        let is_named = |encoding: &Encoding| plain_name((*encoding).into()) == plain_name(&name);
        Encoding::ALL.into_iter().find(is_named).ok_or(ENCODING.get(Lang::En))
    }
}

/// What must be remembered of one wheel between its messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wheel {
    last_value: Option<u8>,
    /// When the last message came, and up to when its speed has been counted.
    heard_at: f64,
    counted_to: f64,
    /// The fraction that scaling has not yet passed on.
    remainder: f64,
}

/// A 7-bit number with its top bit as the sign.
pub fn twos_complement(value: u8) -> i32 {
    i32::from((value << 1) as i8 >> 1)
}

impl Wheel {
    /// The movement that a message reports, in the wheel's own steps.
    pub fn read(&mut self, encoding: Encoding, value: u8, now: f64) -> f64 {
        let steps = match encoding {
            Encoding::Offset => f64::from(value) - 64.0,
            Encoding::TwosComplement => twos_complement(value).into(),
            Encoding::SignMagnitude => {
                f64::from(value & 0x3F) * if value < 0x40 { 1.0 } else { -1.0 }
            }
            Encoding::Speed => self.spin_until(now),
            Encoding::Position => {
                twos_complement(value.wrapping_sub(self.last_value.unwrap_or(value))).into()
            }
        };
        (self.last_value, self.heard_at, self.counted_to) = (Some(value), now, now);
        steps
    }

    /// How far a [`Encoding::Speed`] wheel has turned since it was last asked.
    pub fn spin_until(&mut self, now: f64) -> f64 {
        let until = now.min(self.heard_at + SPEED_EXPIRES_MS).max(self.counted_to);
        let elapsed = until - std::mem::replace(&mut self.counted_to, until);
        (f64::from(self.last_value.unwrap_or(64)) - 64.0) * elapsed / SPEED_PERIOD_MS
    }

    /// Converts the wheel's own steps to the units of a command, losing no fraction.
    pub fn scale(&mut self, steps: f64, steps_per_turn: i32) -> i32 {
        let exact =
            steps * f64::from(STEP * STEPS_PER_TURN) / f64::from(steps_per_turn) + self.remainder;
        self.remainder = exact - exact.round();
        exact.round() as i32
    }
}
