//! Who plays which seat. A deck, a set of keys and half a touch screen each have their own side;
//! a mouse or a gamepad takes whichever seat is free.

use super::Device;
use crate::engine::command::SEATS;

#[derive(Default)]
pub struct Seating([Option<Device>; SEATS]);

impl Seating {
    /// The seat of a device in a two-player game.
    pub fn seat(&mut self, device: Device, side: usize) -> usize {
        let roams = |user| matches!(user, Some(Device::Mouse | Device::Gamepad(_)));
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

    pub fn seat_of(&self, user: Option<Device>) -> Option<usize> {
        self.0.iter().position(|seated| *seated == user)
    }

    pub fn user_of(&self, seat: usize) -> Option<Device> {
        self.0[seat]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_gamepads_get_a_seat_each_even_after_the_keys_have_had_one() {
        let mut seating = Seating::default();
        seating.seat(Device::Keyboard, 0);
        assert_eq!([0, 1, 0, 1].map(|pad| seating.seat(Device::Gamepad(pad), 0)), [1, 0, 1, 0]);
    }
}
