//! Who plays which seat. A deck, a set of keys and half a touch screen each have their own side;
//! a mouse or a gamepad takes whichever seat is free.

use super::Device;
use crate::engine::command::SEATS;

#[derive(Default)]
pub struct Seating([Option<Device>; SEATS]);

impl Seating {
    /// The seat of a device in a two-player game.
    pub fn seat(&mut self, device: Device, side: usize) -> usize {
        let seat = match device {
            Device::Mouse | Device::Gamepad(_) => {
                self.seat_of(Some(device)).or(self.seat_of(None)).unwrap_or(SEATS - 1)
            }
            _ => side,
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
