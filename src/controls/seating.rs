//! Who plays which seat. A deck, a set of keys and half a touch screen each have their own side;
//! a mouse or a gamepad takes whichever seat is free.

use super::Device;
use crate::engine::command::SEATS;

#[derive(Default)]
pub struct Seating([Option<Device>; SEATS]);

impl Seating {
    /// Seats a device in a two-player game.
    pub fn take(&mut self, device: Device, side: usize) -> usize {
        let seat = if roams(Some(device)) {
            // With none free, it relieves keys or a deck, which may have been left long ago.
            let relieved = usize::from(!roams(self.0[1]) || roams(self.0[0]));
            self.seat_of(Some(device)).or(self.seat_of(None)).unwrap_or(relieved)
        } else {
            side
        };
        self.0[seat] = Some(device);
        seat
    }

    /// The seat that a device has, without giving it one.
    pub fn find(&self, device: Device, side: usize) -> Option<usize> {
        if roams(Some(device)) { self.seat_of(Some(device)) } else { Some(side) }
    }

    pub fn seat_of(&self, user: Option<Device>) -> Option<usize> {
        self.0.iter().position(|seated| *seated == user)
    }

    pub fn user_of(&self, seat: usize) -> Option<Device> {
        self.0[seat]
    }
}

/// Whether a device has no side of its own.
fn roams(user: Option<Device>) -> bool {
    matches!(user, Some(Device::Mouse | Device::Gamepad(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_gamepads_get_a_seat_each_even_after_the_keys_have_had_one() {
        let mut seating = Seating::default();
        seating.take(Device::Keyboard, 0);
        assert_eq!([0, 1, 0, 1].map(|pad| seating.take(Device::Gamepad(pad), 0)), [1, 0, 1, 0]);
    }
}
