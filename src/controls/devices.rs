//! Every device together: which is in use, whose seat it has, and what is being held.

use super::controllers::Controllers;
use super::gamepads::Gamepads;
use super::keys::Keyboard;
use super::platter::{Platter, Until};
use super::pointer::Pointers;
use super::profile::Profile;
use super::seating::Seating;
use super::stand_ins::DeckButton;
use super::{Device, Scheme, Signal, Switch};
use crate::engine::command::{Buttons, SEATS};
use crate::engine::input::Steering;

pub struct Devices {
    /// The one that was used last, which hints name.
    pub current: Device,
    pub keyboard: Keyboard,
    pub pointers: Pointers,
    pub gamepads: Gamepads,
    pub controllers: Controllers,
    pub platters: [Platter; 2],
    pub seating: Seating,
    /// Browsers report a gamepad even while its player is in another window.
    pub page_has_focus: bool,
}

/// A signal on its way to a screen.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub device: Device,
    /// The player that it belongs to: always 0 when there is one.
    pub seat: usize,
    pub signal: Signal,
    /// In milliseconds, on the clock of the page's animation frames.
    pub time: f64,
}

/// One switch of one device, which is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub device: Device,
    pub side: usize,
    pub switch: Switch,
}

impl Devices {
    pub fn new(current: Device, profiles: Vec<Profile>) -> Devices {
        Devices {
            current,
            keyboard: Keyboard::default(),
            pointers: Pointers::default(),
            gamepads: Default::default(),
            controllers: Controllers::new(&profiles),
            platters: Default::default(),
            seating: Seating::default(),
            page_has_focus: true,
        }
    }

    /// Takes note of a signal, and says whose it is. None if it is no use of the controls: a release,
    /// a touch of a platter, or a wheel that is only coasting.
    pub fn admit(
        &mut self,
        device: Device,
        signal: Signal,
        time: f64,
        scheme: &Scheme,
    ) -> Option<Input> {
        match signal {
            Signal::Release { .. } => return None,
            Signal::Platter { side, down } => {
                if down {
                    self.platters[side].touch();
                } else if scheme.is_playing() && scheme.steering == Steering::Discrete {
                    self.platters[side].ignore(Until::RestOrHand);
                }
                return None;
            }
            Signal::Turn { side, amount } => {
                let by_hand = self.platters[side].admit(amount, time);
                if !by_hand && device == Device::Deck {
                    return None;
                }
            }
            // A fader or knob that jitters must not take the hints, or a seat, from another device.
            Signal::Crossfader(_) | Signal::Knob { .. } => {
                return Some(Input { device, seat: 0, signal, time });
            }
            _ => {}
        }
        self.current = device;
        // A gamepad has a seat from its first press, so what it holds at the start is someone's.
        let takes_a_seat =
            scheme.is_playing() && signal.side().is_some() || matches!(device, Device::Gamepad(_));
        let side = signal.side().unwrap_or(0);
        let seat = match scheme.players {
            1 => 0,
            _ if takes_a_seat => self.seating.take(device, side),
            _ => side,
        };
        Some(Input { device, seat, signal, time })
    }

    /// All that is down, with the meaning that it has in a game.
    pub fn held(&self, scheme: &Scheme) -> Vec<Hold> {
        let hold = |device| move |(side, switch)| Hold { device, side, switch };
        let decks = self.controllers.connected.iter().flat_map(|deck| deck.held(scheme));
        let mut held: Vec<Hold> = decks.map(hold(Device::Deck)).collect();
        held.extend(self.keyboard.held(scheme).map(hold(Device::Keyboard)));
        held.extend(self.pointers.held(scheme));
        for (index, gamepad) in (0..).zip(self.gamepads.iter()) {
            held.extend(gamepad.held().map(|switch| (0, switch)).map(hold(Device::Gamepad(index))));
        }
        held
    }

    /// The game's buttons that each seat is holding.
    pub fn held_buttons(&self, scheme: &Scheme) -> [Buttons; SEATS] {
        let mut buttons = [Buttons::default(); SEATS];
        for hold in self.held(scheme) {
            let seat = self.seat_of(hold, scheme.players);
            if let (Some(seat), Some(button)) = (seat, scheme.button_of(hold.switch)) {
                buttons[seat].set(button, true);
            }
        }
        buttons
    }

    pub fn seat_of(&self, hold: Hold, players: usize) -> Option<usize> {
        if players == 1 { Some(0) } else { self.seating.find(hold.device, hold.side) }
    }

    /// What goes back on the controller in use.
    pub fn back_button(&self) -> Option<DeckButton> {
        self.controllers.profile_in_use().map_or(Some(DeckButton::Load), Profile::back_button)
    }

    /// What presses the first of an action's pads that the controller in use can reach.
    pub fn pad_button(&self, pads: &[u8], players: usize) -> Option<DeckButton> {
        match self.controllers.profile_in_use() {
            Some(profile) => pads.iter().find_map(|&number| profile.pad_button(number, players)),
            None => pads.first().copied().map(DeckButton::Pad),
        }
    }

    /// Keys and mouse buttons that are let go elsewhere send no release.
    pub fn lose_focus(&mut self) {
        self.keyboard = Keyboard::default();
        self.pointers.release_mouse();
    }

    pub fn ignore_wheels(&mut self, until: Until) {
        self.platters.iter_mut().for_each(|platter| platter.ignore(until));
    }

    /// A controller or gamepad plays on without the page's focus, and cannot unlock its sound.
    pub fn hands_off_the_page(&self) -> bool {
        matches!(self.current, Device::Deck | Device::Gamepad(_))
    }

    /// Whether anyone's play depends on this device.
    pub fn is_in_use(&self, device: Device) -> bool {
        self.current == device || self.seating.seat_of(Some(device)).is_some()
    }
}

impl Input {
    /// The switch that this presses, to look for among those that are held.
    pub fn hold(&self) -> Option<Hold> {
        let Signal::Press { side, switch } = self.signal else { return None };
        Some(Hold { device: self.device, side, switch })
    }
}
