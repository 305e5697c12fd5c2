//! Where raw input enters the cabinet. Times are milliseconds on the animation frames' clock.

use super::panels::Panel;
use super::{Cabinet, words};
use crate::controls::gamepad::Gamepad;
use crate::controls::hands::Hands;
use crate::controls::lights::Lights;
use crate::controls::midi::Controller;
use crate::controls::platter::{Platter, Until};
use crate::controls::pointer::{self, Pointers, Target};
use crate::controls::profile::{Profile, Reading};
use crate::controls::seating::Seating;
use crate::controls::{Context, Device, Signal};
use crate::engine::data::Data;
use crate::engine::geometry::Vec2;

/// Browsers list no more than this many gamepads.
const GAMEPADS: usize = 4;
/// A host that feeds more port names than this loses the oldest.
const MAX_CONTROLLERS: usize = 32;

pub struct Devices {
    /// The one that was used last, which hints name.
    pub current: Device,
    pub hands: Hands,
    pub seating: Seating,
    pub platters: [Platter; 2],
    /// A bit for each pad that is down, on each deck.
    pub pads_down: [u8; 2],
    /// On the ready screen: the decks on which a pad has been pressed.
    pub joined: [bool; 2],
    /// Where the crossfader was last heard, and where it has put the paddle.
    pub fader: Option<f64>,
    pub fader_aim: Option<f64>,
    /// The CFX knob that moved last, from -1 to 1.
    pub filter: f64,
    pub pointers: Pointers,
    pub controllers: Vec<Controller>,
    pub outputs: Vec<Lights>,
    pub midi_since_frame: bool,
    built_in: Vec<Profile>,
    gamepads: [Gamepad; GAMEPADS],
    mouse_buttons: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Down,
    Move,
    Up,
    Cancel,
}

#[derive(Clone, Copy, Debug)]
pub struct PointerEvent {
    pub phase: Phase,
    pub id: i32,
    /// In CSS pixels on the canvas.
    pub at: Vec2,
    /// A mouse's `buttons`; none for a finger or pen.
    pub mouse: Option<u8>,
}

impl Devices {
    pub fn new(current: Device, profiles: &Data) -> Devices {
        let Data::List(profiles) = profiles else { panic!("the built-in profiles are a list") };
        Devices {
            current,
            hands: Hands::default(),
            seating: Seating::default(),
            platters: Default::default(),
            pads_down: [0; 2],
            joined: [false; 2],
            fader: None,
            fader_aim: None,
            filter: 0.0,
            pointers: Pointers::default(),
            controllers: Vec::new(),
            outputs: Vec::new(),
            midi_since_frame: false,
            built_in: profiles.iter().filter_map(|profile| Profile::read(profile).ok()).collect(),
            gamepads: Default::default(),
            mouse_buttons: 0,
        }
    }

    /// Nothing that was pressed or turned for one screen reaches the next.
    pub fn change_screen(&mut self) {
        (self.hands, self.joined, self.fader_aim) = (Hands::default(), [false; 2], None);
    }

    pub fn ignore_wheels(&mut self, until: Until) {
        self.platters.iter_mut().for_each(|platter| platter.ignore(until));
    }

    /// A controller or gamepad plays on without the page's focus, and cannot unlock its sound.
    pub fn hands_off_the_page(&self) -> bool {
        matches!(self.current, Device::Deck | Device::Gamepad(_))
    }
}

impl Cabinet {
    /// Returns whether the message changed anything.
    pub fn midi_message(&mut self, port: &str, bytes: &[u8], time: f64) -> bool {
        let Some(reading) = Reading::parse(bytes) else { return false };
        if self.teach(port, reading, time) {
            return false;
        }
        let index = self.controller_on(port);
        let signal = self.devices.controllers[index].decode(reading, time);
        if self.panels.open == Some(Panel::Controllers) {
            self.devices.midi_since_frame = true;
            self.log_message(bytes, signal);
            // Only these work the dialog, so that every other control can be tried.
            if !matches!(signal, Some(Signal::Browse(_) | Signal::Choose | Signal::Back)) {
                return true;
            }
        }
        signal.is_some_and(|signal| self.handle(Device::Deck, signal, time))
    }

    /// Safe to repeat.
    pub fn port_connected(&mut self, port: &str, now: f64) {
        if self.devices.controllers.iter().any(|controller| controller.port == port) {
            return;
        }
        let index = self.controller_on(port);
        let controllers = &self.devices.controllers;
        if let Some(profile) = &controllers[index].profile {
            self.devices.current = Device::Deck;
            self.advise(words::CONNECTED.with(&[&profile.name]));
            if self.panels.open == Some(Panel::Offer) {
                self.close_panel();
            }
        } else if self.is_in_play()
            || controllers.iter().any(|controller| controller.profile.is_some())
        {
            self.advise(words::LEARN_LATER.with(&[&port]));
        } else if self.panels.open.is_none() {
            self.open_panel(Panel::Offer, now);
        }
        self.refresh_panel();
    }

    /// No releases will come from an unplugged controller, so they are made here.
    pub fn port_disconnected(&mut self, port: &str, now: f64) {
        let controllers = &mut self.devices.controllers;
        let Some(index) = controllers.iter().position(|controller| controller.port == port) else {
            return;
        };
        if let Some(profile) = controllers.remove(index).profile {
            (self.devices.pads_down, self.devices.fader) = ([0; 2], None);
            self.lose_sight(now);
            self.advise(words::UNPLUGGED.with(&[&profile.name]));
        }
        self.refresh_panel();
    }

    fn controller_on(&mut self, port: &str) -> usize {
        self.devices
            .controllers
            .iter()
            .position(|controller| controller.port == port)
            .unwrap_or_else(|| {
                let controller = Controller::new(port, self.profile_for(port).cloned());
                let controllers = &mut self.devices.controllers;
                if controllers.len() == MAX_CONTROLLERS {
                    controllers.remove(0);
                }
                controllers.push(controller);
                controllers.len() - 1
            })
    }

    pub(super) fn profile_for(&self, port: &str) -> Option<&Profile> {
        self.settings
            .profiles
            .iter()
            .chain(&self.devices.built_in)
            .find(|profile| profile.serves(port))
    }

    /// Gives each controller its profile again, after the saved ones have changed.
    pub(super) fn match_profiles(&mut self) {
        for index in 0..self.devices.controllers.len() {
            self.devices.controllers[index].profile =
                self.profile_for(&self.devices.controllers[index].port).cloned();
        }
    }

    pub(super) fn poll_wheels(&mut self) {
        for index in 0..self.devices.controllers.len() {
            for signal in self.devices.controllers[index].spin_until(self.now).into_iter().flatten()
            {
                self.handle(Device::Deck, signal, self.now);
            }
        }
    }

    /// Returns whether the key is ours, so that the browser should not act on it.
    pub fn key(&mut self, code: &str, down: bool, repeat: bool, time: f64) -> bool {
        use crate::engine::command::Button::{Down, Left, Right};
        let Some(signal) = self.settings.keys.signal(code, down, self.context()) else {
            return false;
        };
        // A repeat is how a direction that was held through a change of screen is noticed.
        let repeats = matches!(
            signal,
            Signal::Browse(_) | Signal::Button { button: Left | Right | Down, .. }
        );
        if repeats || !repeat {
            self.handle(Device::Keyboard, signal, time);
        }
        true
    }

    /// `pressed` has a bit for each button. Returns whether anything happened.
    pub fn gamepad(&mut self, index: usize, pressed: u32, stick: Vec2, time: f64) -> bool {
        let context = self.context();
        let Some(gamepad) = self.devices.gamepads.get_mut(index) else { return false };
        let signals = gamepad.poll(pressed, stick, time, context);
        for &signal in &signals {
            self.handle(Device::Gamepad(index as u8), signal, time);
        }
        !signals.is_empty()
    }

    pub fn pointer(&mut self, event: PointerEvent, time: f64) {
        let PointerEvent { phase, id, at, mouse } = event;
        let (context, layout) = (self.context(), self.layout());
        let target = self.target_at(at, &layout);
        let pointers = &mut self.devices.pointers;
        let dragging = pointers.drags.iter().any(|drag| drag.id == id);
        let on_a_control = phase == Phase::Down && !matches!(target, Target::Open { .. });
        if let Some(buttons) = mouse.filter(|_| context.playing && !dragging && !on_a_control) {
            return self.mouse_plays(at, buttons, time);
        }
        let signals = match phase {
            Phase::Down => Vec::from_iter(pointers.land(id, at, target, time, context)),
            Phase::Move => Vec::from_iter(pointers.slide(id, at, time, layout.field.w, context)),
            Phase::Up | Phase::Cancel => pointers.lift(id, phase == Phase::Up, time, context),
        };
        let device = if mouse.is_some() { Device::Mouse } else { Device::Touch };
        for signal in signals {
            self.handle(device, signal, time);
        }
    }

    fn mouse_plays(&mut self, at: Vec2, buttons: u8, time: f64) {
        let before = std::mem::replace(&mut self.devices.mouse_buttons, buttons);
        // With two players, a mouse that is merely nudged must not take anyone's seat.
        let seat =
            self.devices.seating.seat_of(Some(Device::Mouse)).filter(|_| self.run.players > 1);
        if self.run.players == 1 || seat.is_some() {
            let field = self.layout().field;
            let scale = field.w / self.run.effects.field.x;
            let anchor = field.at(0.0, 0.0)
                + self.run.game.anchor(seat.unwrap_or(0), self.run.effects.field) * scale;
            self.handle(
                Device::Mouse,
                pointer::mouse_aim(at, field, anchor, self.run.game.steering()),
                time,
            );
        }
        for signal in pointer::mouse_buttons(before, buttons) {
            self.handle(Device::Mouse, signal, time);
        }
    }

    /// Keys that are let go elsewhere send no release.
    pub fn lose_focus(&mut self, now: f64) {
        self.devices
            .hands
            .release(&|grip| matches!(grip.device, Device::Keyboard | Device::Mouse), now);
        self.devices.mouse_buttons = 0;
        if !self.devices.hands_off_the_page() {
            self.attended = false;
            self.lose_sight(now);
        }
    }

    /// The tab is hidden, or the element has left the screen.
    pub fn lose_sight(&mut self, now: f64) {
        if !self.run.is_demo() {
            self.pause(now);
        }
    }

    fn context(&self) -> Context {
        Context {
            playing: self.is_in_play() && self.panels.open.is_none(),
            players: self.choice.players,
            steering: self.run.game.steering(),
            autofire: self
                .run
                .actions()
                .any(|action| action.gestures.contains(&crate::engine::input::Gesture::Touch)),
        }
    }
}
