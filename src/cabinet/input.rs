//! Where raw input enters the cabinet, and goes to the dialog or the screen.

use super::dialogs::Page;
use super::dialogs::controllers::{Delivery, offered};
use super::flow::Request;
use super::{Cabinet, sound, words};
use crate::controls::devices::Input;
use crate::controls::gamepad::Mapping;
use crate::controls::keys::KeyEvent;
use crate::controls::pointer::PointerEvent;
use crate::controls::port::may_be_a_controller;
use crate::controls::profile::Reading;
use crate::controls::{Device, Signal};
use crate::engine::geometry::Vec2;
use crate::engine::text::{Text, text};

const GAMEPAD_UNMAPPED: Text = text(
    "The browser does not know this gamepad's layout, so its buttons are guessed and it has no backspin.",
    "このゲームパッドの配列は不明のため、ボタンは推測です。バックスピンは使えません。",
);

/// Whether an input made any difference, and so whether a frame is needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    Something,
}

impl Cabinet {
    pub fn midi_message(&mut self, port: &str, bytes: &[u8], time: f64) -> Effect {
        let Some(reading) = Reading::parse(bytes) else { return Effect::Nothing };
        let scheme = self.screen.scheme(self.context.settings.keys(), self.dialogs.is_open());
        let lang = self.context.lang();
        let controller = self.context.devices.controllers.on(port);
        let decoded = controller.decode(reading, time);
        self.dialogs.log(bytes, decoded, lang);
        let signal = decoded.map(|signal| controller.interpret(signal, time, &scheme));
        let mut signal = signal.filter(|&signal| !self.dialogs.holds_back(signal, controller));
        let was_open = self.dialogs.is_open();
        if self.dialogs.is_learning(port) {
            signal = self.dialogs.teach(reading, signal, time, &mut self.context);
        }
        match signal {
            Some(signal) => {
                if !matches!(signal, Signal::Knob { .. } | Signal::Crossfader(_)) {
                    port.clone_into(&mut self.context.devices.controllers.last_used);
                }
                self.signal(Device::Deck, signal, time)
            }
            None if was_open => Effect::Something,
            None => Effect::Nothing,
        }
    }

    /// Safe to repeat.
    pub fn port_connected(&mut self, port: &str, now: f64) {
        if self.context.devices.controllers.is_connected(port) {
            return;
        }
        self.dialogs.follow_port(port, &self.context);
        self.dialogs.refresh();
        let controllers = &mut self.context.devices.controllers;
        let name = controllers.on(port).profile.as_ref().map(|profile| profile.name.clone());
        let has_a_deck = controllers.profile_in_use().is_some();
        let is_offered = offered(&self.context).any(|controller| controller.port == port);
        match name {
            _ if self.dialogs.is_learning(port) => {}
            Some(name) => {
                self.context.devices.current = Device::Deck;
                self.advise(words::CONNECTED.with(&[&name]));
                self.dialogs.withdraw_offer();
            }
            None if !is_offered => {}
            None if has_a_deck || self.screen.is_in_play() || self.context.party.is_on => {
                self.advise(words::LEARN_LATER.with(&[&port]))
            }
            None if self.dialogs.is_open() => {}
            None => self.request(Request::Open(Page::Offer), now),
        }
    }

    /// Whether any port that is connected may be a controller's.
    pub fn has_a_controller(&self) -> bool {
        let mut connected = self.context.devices.controllers.connected.iter();
        connected.any(|one| one.profile.is_some() || may_be_a_controller(&one.port))
    }

    pub fn report_delivered(&mut self, delivery: Delivery) {
        self.dialogs.report_delivered(delivery);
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
        let devices = &mut self.context.devices;
        let mut signals = devices.gamepads.poll(index, pressed, stick, time, &scheme);
        if !devices.page_has_focus && !scheme.is_playing() {
            signals.clear();
        }
        self.signals(Device::Gamepad(index as u8), signals, time)
    }

    /// The browser does not know this gamepad's layout. Safe to repeat.
    pub fn gamepad_unmapped(&mut self, index: usize) {
        if let Some(gamepad) = self.context.devices.gamepads.get_mut(index)
            && gamepad.mapping == Mapping::Standard
        {
            gamepad.mapping = Mapping::Unknown;
            self.advise(GAMEPAD_UNMAPPED);
        }
    }

    pub fn set_page_focus(&mut self, has_focus: bool) {
        self.context.devices.page_has_focus = has_focus;
    }

    pub fn gamepad_disconnected(&mut self, index: usize, now: f64) {
        let devices = &mut self.context.devices;
        devices.gamepads.disconnect(index);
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
        // A clip would go on recording a picture that has stopped.
        if self.screen.film().is_some() {
            self.carry_out(Request::Leave);
        }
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
        if !self.dialogs.is_open() {
            self.context.party.attended_at = self.context.now;
            if let Some(request) = self.screen.input(input, &mut self.context) {
                self.carry_out(request);
            }
        } else if !self.context.party.is_on {
            // At a party the dialogs are the host's, and the deck is the guests'.
            self.dialogs.work(input.signal);
        }
        Effect::Something
    }
}
