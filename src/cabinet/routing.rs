//! Where each signal goes: to the game, to time itself, or to a menu.

use super::settings::{CROSSFADER, KNOWS_BACKSPIN};
use super::{Cabinet, Status};
use crate::controls::hands::Grip;
use crate::controls::platter::{Platter, Until};
use crate::controls::{Device, Signal};
use crate::engine::command::{Aim, Button};
use crate::engine::input::{Action, Steering};

/// Added to a pad's number, so that it is never taken for a key or finger of the same device.
const PAD_SWITCHES: u8 = 200;

impl Cabinet {
    /// Returns false for a signal that is mere noise here.
    pub(super) fn handle(&mut self, device: Device, signal: Signal, time: f64) -> bool {
        let playing = self.status == Status::Playing && !self.run.is_demo();
        match signal {
            Signal::Crossfader(position) => return self.move_fader(position, playing, time),
            Signal::Filter(position) => {
                self.devices.filter = position;
                return true;
            }
            Signal::Platter { side, down } => {
                let platter = &mut self.devices.platters[side];
                if down {
                    platter.touch();
                } else if playing && self.run.game.steering() == Steering::Discrete {
                    platter.ignore(Until::RestOrHand);
                }
                return false;
            }
            Signal::Pad { side, number, down } => {
                let pads = &mut self.devices.pads_down[side];
                *pads = *pads & !(1 << (number - 1)) | u8::from(down) << (number - 1);
            }
            _ => {}
        }
        self.wake(time);
        (self.devices.current, self.attended) = (device, true);
        let side = self.side_of(device, signal);
        match signal {
            Signal::Turn { side, amount }
                if !self.devices.platters[side].admit(amount, time) && device == Device::Deck => {}
            _ if self.panels.open.is_some() => self.navigate(side, signal),
            Signal::Cue { down: true, .. } if self.status == Status::Ready => {
                self.navigate(side, signal)
            }
            Signal::Cue { down, .. } => self.hold_time(side, down, false),
            Signal::Rewind { down, .. } => self.hold_time(side, down, true),
            Signal::Turn { amount, .. } if self.run.scrub().is_some() => {
                if self.run.players == 1 || self.run.scrub().is_some_and(|scrub| scrub.side == side)
                {
                    self.run.turn_time(amount);
                }
            }
            // Taps, clicks and a gamepad's Back are also how the game was being played.
            Signal::Play | Signal::Back
                if self.is_guarding_result()
                    && matches!(
                        (device, signal),
                        (Device::Touch | Device::Mouse, _) | (Device::Gamepad(_), Signal::Back)
                    ) => {}
            Signal::Escape if matches!(self.status, Status::Playing | Status::Rewinding) => {
                self.pause_or_leave(time)
            }
            // Whoever presses Enter on a letter means the letter, not another run.
            Signal::Play if device == Device::Keyboard && self.is_spelling(side) => {
                self.navigate(side, Signal::Choose)
            }
            Signal::Play if self.status != Status::Picker => self.press_main_button(time),
            _ if playing => self.play(device, side, signal, time),
            _ => self.navigate(side, signal),
        }
        true
    }

    /// The seat that a signal is for; with one player, merely the deck that it came from.
    fn side_of(&mut self, device: Device, signal: Signal) -> usize {
        match signal {
            Signal::Turn { side, .. }
            | Signal::Pad { side, .. }
            | Signal::Button { side, .. }
            | Signal::Aim { side, .. }
            | Signal::Cue { side, .. }
            | Signal::Rewind { side, .. } => {
                let seating = self.run.players > 1
                    && matches!(self.status, Status::Playing | Status::Rewinding);
                if seating { self.devices.seating.seat(device, side) } else { side }
            }
            _ => 0,
        }
    }

    fn play(&mut self, device: Device, side: usize, signal: Signal, time: f64) {
        let alone = self.run.players == 1;
        let seat = if alone { 0 } else { side };
        let (button, switch, down) = match signal {
            Signal::Turn { amount, .. } => {
                let wheel =
                    if alone && self.run.game.steering() == Steering::Discrete { side } else { 0 };
                let amount = if device == Device::Deck {
                    self.settings.adjust(seat, amount)
                } else {
                    amount
                };
                self.devices.fader_aim.take_if(|_| seat == 0);
                return self.devices.hands.turn(seat, wheel, amount, time);
            }
            Signal::Aim { aim, .. } => return self.devices.hands.aim(seat, aim, time),
            Signal::Button { button, switch, down, .. } => (button, switch, down),
            Signal::Pad { side, number, down } => {
                let Some(action) = self.action_of_pad(number) else { return };
                (action.button, PAD_SWITCHES + 8 * side as u8 + number, down)
            }
            _ => return,
        };
        self.devices
            .fader_aim
            .take_if(|_| seat == 0 && matches!(button, Button::Left | Button::Right));
        let grip = Grip { device, switch, seat, button };
        if down {
            self.devices.hands.press(grip, time);
        } else {
            self.devices.hands.release(&|held| *held == grip, time);
        }
    }

    pub(super) fn action_of_pad(&self, number: u8) -> Option<&'static Action> {
        self.run.actions().find(|action| action.pads.contains(&number))
    }

    /// The fader's place is unknown until it moves, and may be far from the paddle's. So each move
    /// takes the paddle the same share of its way to that end: no jump, and once they have met,
    /// the two agree exactly.
    fn move_fader(&mut self, position: f64, playing: bool, time: f64) -> bool {
        let previous = self.devices.fader.replace(position);
        let in_use = playing
            && self.settings.is_on(&CROSSFADER)
            && self.run.game.steering() == Steering::Slide;
        let Some(previous) = previous.filter(|previous| in_use && *previous != position) else {
            return false;
        };
        let game = &self.run.game;
        let paddle = self
            .devices
            .fader_aim
            .unwrap_or(game.anchor(0, self.run.effects.field).x / self.run.effects.field.x);
        let end = if position > previous { 1.0 } else { 0.0 };
        let aim = paddle + (end - paddle) * (position - previous) / (end - previous);
        self.devices.fader_aim = Some(aim);
        self.devices.hands.aim(0, Aim::across(aim), time);
        true
    }

    fn hold_time(&mut self, side: usize, down: bool, runs_by_itself: bool) {
        if down {
            let review = self.status == Status::Over;
            let may = review || self.status == Status::Playing;
            if may && self.run.grab_time(side, runs_by_itself, review) {
                self.devices.platters.iter_mut().for_each(Platter::heed);
                if !review {
                    self.enter(Status::Rewinding);
                }
            }
        } else if self.run.scrub().is_some_and(|scrub| scrub.side == side) {
            self.end_scrub();
        }
    }

    pub(super) fn end_scrub(&mut self) {
        if self.run.scrub().is_none() {
            return;
        }
        let review = self.status == Status::Over;
        if self.run.release_time(review) && !self.settings.is_on(&KNOWS_BACKSPIN) {
            self.settings.set(&KNOWS_BACKSPIN, 1);
            self.save_settings();
        }
        self.devices.ignore_wheels(if review { Until::Rest } else { Until::RestOrHand });
        if !review {
            self.enter(Status::Playing);
        }
    }
}
