//! Where raw input enters the cabinet, and goes to the dialog or the screen.

use super::dialogs::Page;
use super::flow::Request;
use super::{Cabinet, sound, words};
use crate::controls::devices::Input;
use crate::controls::keys::KeyEvent;
use crate::controls::pointer::PointerEvent;
use crate::controls::profile::Reading;
use crate::controls::{Device, Signal};
use crate::engine::geometry::Vec2;

/// Whether an input made any difference, and so whether a frame is needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    Something,
}

impl Cabinet {
    pub fn midi_message(&mut self, port: &str, bytes: &[u8], time: f64) -> Effect {
        let Some(reading) = Reading::parse(bytes) else { return Effect::Nothing };
        if self.dialogs.is_learning(port) {
            self.dialogs.teach(reading, time, &mut self.context);
            self.context.apply_settings();
            return Effect::Nothing;
        }
        let signal = self.context.devices.controllers.on(port).decode(reading, time);
        match self.dialogs.monitor(bytes, signal, &self.context) {
            Some(signal) => self.signal(Device::Deck, signal, time),
            None if self.dialogs.is_open() => Effect::Something,
            None => Effect::Nothing,
        }
    }

    /// Safe to repeat.
    pub fn port_connected(&mut self, port: &str, now: f64) {
        let controllers = &mut self.context.devices.controllers;
        if controllers.is_connected(port) {
            return;
        }
        let name = controllers.on(port).profile.as_ref().map(|profile| profile.name.clone());
        let has_a_deck = controllers.connected.iter().any(|other| other.profile.is_some());
        if let Some(name) = name {
            self.context.devices.current = Device::Deck;
            self.advise(words::CONNECTED.with(&[&name]));
            self.dialogs.withdraw_offer();
        } else if has_a_deck || self.screen.is_in_play() {
            self.advise(words::LEARN_LATER.with(&[&port]));
        } else if !self.dialogs.is_open() {
            self.request(Request::Open(Page::Offer), now);
        }
        self.dialogs.refresh();
    }

    pub fn port_disconnected(&mut self, port: &str, now: f64) {
        let controller = self.context.devices.controllers.disconnect(port);
        if let Some(profile) = controller.and_then(|controller| controller.profile) {
            self.lose_sight(now);
            // Nothing else could open a fader that it left closed.
            self.context.audio.mixer = Default::default();
            self.advise(words::UNPLUGGED.with(&[&profile.name]));
        }
        self.dialogs.refresh();
        self.settle_input();
    }

    /// [`Effect::Nothing`] means that the key is not ours, and the browser should have it.
    pub fn key(&mut self, event: KeyEvent, time: f64) -> Effect {
        self.context.devices.keyboard.note(event);
        let scheme = self.screen.scheme(self.context.settings.keys(), self.dialogs.is_open());
        let signal = event.meaning(&scheme);
        match signal.filter(|_| event.down) {
            Some(signal)
                if !event.repeat || matches!(signal, Signal::Browse(_) | Signal::Erase) =>
            {
                self.signal(Device::Keyboard, signal, time);
            }
            _ => self.settle_input_at(time),
        }
        if signal.is_some() { Effect::Something } else { Effect::Nothing }
    }

    /// `pressed` has a bit for each button.
    pub fn gamepad(&mut self, index: usize, pressed: u32, stick: Vec2, time: f64) -> Effect {
        let scheme = self.screen.scheme(self.context.settings.keys(), self.dialogs.is_open());
        let Some(gamepad) = self.context.devices.gamepads.get_mut(index) else {
            return Effect::Nothing;
        };
        let signals = gamepad.poll(pressed, stick, time, &scheme);
        self.signals(Device::Gamepad(index as u8), signals, time)
    }

    pub fn gamepad_disconnected(&mut self, index: usize, now: f64) {
        let devices = &mut self.context.devices;
        if let Some(gamepad) = devices.gamepads.get_mut(index) {
            *gamepad = Default::default();
        }
        if devices.is_in_use(Device::Gamepad(index as u8)) {
            self.lose_sight(now);
            self.advise(words::GAMEPAD_UNPLUGGED);
        }
        self.settle_input();
    }

    pub fn pointer(&mut self, event: PointerEvent, time: f64) {
        let scheme = self.screen.scheme(self.context.settings.keys(), self.dialogs.is_open());
        let Some(playfield) = self.screen.playfield() else { return };
        let target = self.display.target_at(event.at, &playfield.session);
        let surface = self.display.surface(&playfield.session, &self.context);
        let signals = self.context.devices.pointers.handle(event, target, time, surface, &scheme);
        self.signals(event.device(), signals, time);
    }

    pub fn lose_focus(&mut self, now: f64) {
        self.context.wake(now);
        self.context.devices.lose_focus();
        if !self.context.devices.hands_off_the_page() {
            self.context.audio.attended = false;
            self.look_away();
        }
        self.settle_input();
    }

    /// The tab is hidden, or the element has left the screen.
    pub fn lose_sight(&mut self, now: f64) {
        self.context.wake(now);
        self.look_away();
    }

    /// Some things move without a message: a wheel that reports its speed, and a finger that rests.
    pub(super) fn poll_devices(&mut self) {
        let now = self.context.now;
        let turns = self.context.devices.controllers.spin_until(now);
        self.signals(Device::Deck, turns, now);
        let scheme = self.screen.scheme(self.context.settings.keys(), self.dialogs.is_open());
        let presses = self.context.devices.pointers.linger_until(now, &scheme);
        self.signals(Device::Touch, presses, now);
    }

    /// Tells the screen what is held now. It is called after anything that might have changed that,
    /// or what it means.
    pub(super) fn settle_input(&mut self) {
        self.settle_input_at(self.context.now);
    }

    fn settle_input_at(&mut self, time: f64) {
        let scheme = self.screen.scheme(self.context.settings.keys(), self.dialogs.is_open());
        let devices = &self.context.devices;
        if self.screen.time_holder().is_some_and(|hold| !devices.held(&scheme).contains(&hold)) {
            self.context.wake(time);
            self.release_time();
        } else if scheme.is_playing() {
            self.screen.hold(devices.held_buttons(&scheme), time);
        } else {
            self.screen.hold(Default::default(), time);
        }
    }

    fn signals(&mut self, device: Device, signals: Vec<Signal>, time: f64) -> Effect {
        let before = self.screen.status();
        let effects: Vec<Effect> =
            signals.into_iter().map(|signal| self.signal(device, signal, time)).collect();
        self.settle_input_at(time);
        let changed = effects.contains(&Effect::Something) || self.screen.status() != before;
        if changed { Effect::Something } else { Effect::Nothing }
    }

    fn signal(&mut self, device: Device, signal: Signal, time: f64) -> Effect {
        let scheme = self.screen.scheme(self.context.settings.keys(), self.dialogs.is_open());
        let effect = match (self.context.devices.admit(device, signal, time, &scheme), signal) {
            (None, Signal::Platter { .. }) => Effect::Nothing,
            // The picture of the deck shows a release, and a wheel that coasts.
            (None, _) => Effect::Something,
            (Some(_), Signal::Knob { side, knob, position }) => {
                self.context.audio.turn_knob(side, knob, position);
                Effect::Something
            }
            (Some(input), Signal::Crossfader(_)) if self.screen.is_in_play() => self.deliver(input),
            (Some(_), Signal::Crossfader(_)) => Effect::Nothing,
            (Some(input), _) => {
                self.context.audio.attended = true;
                if let Some(effect) =
                    signal.pad().and_then(|pad| sound::pad_effect(&self.screen, pad))
                {
                    self.context.audio.strike(effect);
                }
                self.deliver(input)
            }
        };
        self.settle_input_at(time);
        effect
    }

    fn deliver(&mut self, mut input: Input) -> Effect {
        self.context.wake(input.time);
        let in_a_menu = self.dialogs.is_open() || !self.screen.wants_wheels();
        if let (Signal::Turn { side, amount }, true) = (input.signal, in_a_menu) {
            match self.context.devices.platters[side].notches(amount) {
                0 => return Effect::Something,
                notches => input.signal = Signal::Browse(notches),
            }
        }
        if self.dialogs.is_open() {
            self.dialogs.work(input.signal);
        } else if let Some(request) = self.screen.input(input, &mut self.context) {
            self.carry_out(request);
        }
        Effect::Something
    }
}
