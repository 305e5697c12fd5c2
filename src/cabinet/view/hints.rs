//! Names each control as the device in use has it, and teaches a game in its first seconds.

use super::View;
use crate::cabinet::settings::KNOWS_BACKSPIN;
use crate::cabinet::words;
use crate::controls::{Device, Signal, Switch, gamepad, keys};
use crate::engine::prelude::*;

/// The hint goes once both its controls have been tried, or after this long.
const COACH_TICKS: u32 = ticks(8.0);
/// Backspin is taught for this long after a lost life.
const LESSON_TICKS: u32 = ticks(3.0);

impl View<'_> {
    fn device_of(&self, seat: usize) -> Device {
        let devices = &self.context.devices;
        devices
            .seating
            .user_of(seat)
            .filter(|_| self.session.players() > 1)
            .unwrap_or(devices.current)
    }

    /// The key or gamepad button for a game's button, or for backspin. None on a device that has
    /// the pads themselves.
    pub fn control_for(&self, seat: usize, switch: Switch) -> Option<&str> {
        let set = keys::set_for(self.session.players(), seat);
        match self.device_of(seat) {
            Device::Keyboard | Device::Mouse => {
                Some(self.context.settings.keys().label(set, switch))
            }
            Device::Gamepad(_) => Some(gamepad::label(switch)),
            Device::Deck | Device::Touch => None,
        }
    }

    /// What does the job of one deck's wheel.
    pub fn steering_control(&self, side: usize) -> String {
        let session = self.session;
        let seat = if session.players() > 1 { side } else { 0 };
        let has_both = session.players() == 1 && session.info.axes.len() > 1;
        let turns = has_both && side == 1;
        let buttons = session.info.axes[usize::from(turns)].buttons;
        let name = match self.device_of(seat) {
            Device::Deck if has_both => words::JOGS[side],
            Device::Deck => words::JOG,
            Device::Touch if turns => words::TAP,
            Device::Touch => words::DRAG,
            Device::Mouse if !turns => words::MOUSE,
            Device::Gamepad(_) if !turns => words::STICK,
            _ => {
                return buttons
                    .map(|button| self.control_for(seat, Switch::Button(button)).unwrap_or(""))
                    .join("  ");
            }
        };
        self.say(name).to_owned()
    }

    /// What does the job of a menu's button, on a device that cannot simply press it.
    pub fn menu_control(&self, signal: Signal) -> Option<&'static str> {
        let [go, back] = match self.context.devices.current {
            Device::Deck => ["PLAY", "LOAD"],
            Device::Keyboard if signal == Signal::Play && self.screen.is_naming() => {
                return None;
            }
            Device::Keyboard => ["Enter", "Esc"],
            Device::Gamepad(_) => ["A", "B"],
            Device::Mouse | Device::Touch => return None,
        };
        Some(if signal == Signal::Back { back } else { go })
    }

    /// How to take hold of time, in the words for a wheel or those for a button that is held.
    pub fn backspin_hint(&self, with_wheel: Text, with_button: Text) -> String {
        let message = match self.device_of(0) {
            Device::Deck => with_wheel.into(),
            _ => with_button.with(&[&self.control_for(0, Switch::Rewind).unwrap_or("CUE")]),
        };
        message.get(self.context.lang())
    }

    pub fn draw_coach(&self, painter: &mut dyn Painter) {
        let session = self.session;
        let line = if session.ticks_since_life_lost().is_some_and(|ticks| ticks < LESSON_TICKS)
            && session.can_undo_a_death()
            && !self.context.settings.is_on(&KNOWS_BACKSPIN)
        {
            self.backspin_hint(words::SPIN_BACK, words::HOLD_TO_REWIND)
        } else if session.tick() < COACH_TICKS
            && !(self.playfield.has_steered && self.playfield.has_acted)
        {
            if session.players() == 1 || self.first_steps(0) == self.first_steps(1) {
                self.first_steps(0)
            } else {
                let line = |seat| {
                    format!(
                        "{}      {}",
                        self.context.name_of(self.session, seat),
                        self.first_steps(seat)
                    )
                };
                self.draw_caption(painter, &line(0), self.layout.field.at(0.5, 0.62));
                line(1)
            }
        } else if let Some(room) =
            self.layout.thumb.filter(|_| self.context.devices.current == Device::Touch)
        {
            return painter.text(
                self.say(words::THUMB_ROOM),
                room.centre(),
                &Style::new(14.0, palette::MUTED),
            );
        } else {
            return;
        };
        self.draw_hint(painter, &line);
    }

    /// Under the field if there is room, and otherwise low on it.
    pub fn draw_hint(&self, painter: &mut dyn Painter, line: &str) {
        let at = self.layout.thumb.map_or(self.layout.field.at(0.5, 0.72), Rect::centre);
        self.draw_caption(painter, line, at);
    }

    fn first_steps(&self, seat: usize) -> String {
        let info = self.session.info;
        let wheel = |wheel: usize| {
            format!("{}: {}", self.say(info.axes[wheel].label), self.steering_control(seat + wheel))
        };
        let has_both = info.axes.len() > 1 && self.session.players() == 1;
        let steer = if has_both { format!("{}      {}", wheel(0), wheel(1)) } else { wheel(0) };
        let Some(action) = self.session.actions().next() else { return steer };
        let pad = words::PAD.with(&[&action.pads[0]]).get(self.context.lang());
        let control = match self.device_of(seat) {
            Device::Mouse => self.say(words::CLICK),
            Device::Touch => self.say(match action.gestures.first() {
                Some(Gesture::FlickDown) => words::FLICK_DOWN,
                Some(Gesture::Touch) => words::HOLD,
                _ => words::TAP,
            }),
            _ => self.control_for(seat, Switch::Button(action.button)).unwrap_or(&pad),
        };
        format!("{steer}      {}: {control}", self.say(action.label))
    }
}
