//! Names the control for each job, as the device in use has it. Every name comes from the same
//! bindings that the input is read by.

use crate::cabinet::context::Context;
use crate::cabinet::words;
use crate::controls::pointer::MOUSE_BUTTONS;
use crate::controls::{Device, Signal, Switch, gamepad, keys};
use crate::engine::prelude::*;
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    /// With an index into [`Info::axes`].
    Steer(usize),
    Press(Button),
    /// Backspin, or starting a race again.
    Rewind,
}

pub struct Hint {
    pub job: Job,
    pub label: Text,
    /// Empty for what a finger does only with its drawn button, or a short deck cannot reach.
    pub control: String,
}

/// What a seat plays with. Of two players, one who has yet to move is expected at the keys, unless
/// there is a deck or a touch screen: a mouse or a gamepad has no side until it takes one.
pub fn device_of(context: &Context, session: &Session, seat: usize) -> Device {
    let devices = &context.devices;
    match (devices.seating.user_of(seat), devices.current) {
        _ if session.players() == 1 => devices.current,
        (Some(device), _) | (None, device @ (Device::Deck | Device::Touch)) => device,
        (None, _) => Device::Keyboard,
    }
}

/// All that a seat can do in a run.
pub fn hints(context: &Context, session: &Session, seat: usize) -> Vec<Hint> {
    let has_both_wheels =
        session.players() == 1 && device_of(context, session, seat) == Device::Deck;
    let axes =
        session.info.axes.iter().enumerate().filter(|(axis, _)| *axis == 0 || has_both_wheels);
    let choosing = session.game().shelf().map(|_| words::CHOOSE);
    let mut jobs: Vec<(Job, Text)> =
        axes.map(|(index, axis)| (Job::Steer(index), choosing.unwrap_or(axis.label))).collect();
    jobs.extend(session.actions().map(|it| (Job::Press(it.button), label_of(session, it))));
    jobs.extend(rewind_label(context, session).map(|label| (Job::Rewind, label)));
    let hint = |(job, label)| Hint { job, label, control: control(context, session, seat, job) };
    jobs.into_iter().map(hint).collect()
}

/// What an action does just now.
pub fn label_of(session: &Session, action: &Action) -> Text {
    let takes = action.button == Button::Primary && session.game().shelf().is_some();
    if takes { words::TAKE } else { action.label }
}

/// What CUE does in this mode, if anything.
pub fn rewind_label(context: &Context, session: &Session) -> Option<Text> {
    match session.mode() {
        mode if mode.backspin => Some(words::BACKSPIN),
        mode if context.restarts_on_cue(mode) => Some(words::RESTART),
        _ => None,
    }
}

pub fn control(context: &Context, session: &Session, seat: usize, job: Job) -> String {
    let key =
        |switch| context.settings.keys().label(keys::set_for(session.players(), seat), switch);
    let action = |button| session.actions().find(|action| action.button == button);
    let has_two_wheels = session.players() == 1 && session.info.axes.len() > 1;
    let words: Message = match (device_of(context, session, seat), job) {
        (Device::Deck, Job::Steer(axis)) if has_two_wheels => words::JOGS[axis].into(),
        (Device::Deck, Job::Steer(_)) => words::JOG.into(),
        (Device::Deck, Job::Press(button)) => {
            let pads = action(button).map_or(&[][..], |action| action.pads);
            match context.devices.pad_button(pads, session.players()) {
                Some(pad) => pad.label(),
                None => return String::new(),
            }
        }
        (Device::Deck, Job::Rewind) => words::CUE.into(),

        (Device::Touch, Job::Steer(_)) => words::DRAG.into(),
        (Device::Touch, Job::Press(button)) => {
            match action(button).and_then(|a| a.gestures.first()) {
                Some(gesture) => words::gesture(*gesture).into(),
                None => return String::new(),
            }
        }
        (Device::Touch, Job::Rewind) => return "↺".to_owned(),

        (Device::Gamepad(_), Job::Steer(_)) => words::STICK.into(),
        (Device::Gamepad(_), Job::Press(button)) => {
            return gamepad::label(Switch::Button(button)).into();
        }
        (Device::Gamepad(_), Job::Rewind) => return gamepad::label(Switch::Rewind).into(),

        (Device::Mouse, Job::Steer(_)) => words::MOUSE.into(),
        (device, Job::Press(button)) => match MOUSE_BUTTONS.iter().position(|own| *own == button) {
            Some(index) if device == Device::Mouse => words::CLICKS[index].into(),
            _ => return key(Switch::Button(button)).into(),
        },
        (_, Job::Steer(axis)) => {
            return session.info.axes[axis]
                .buttons
                .map(|button| key(Switch::Button(button)))
                .join(" ");
        }
        (_, Job::Rewind) => return key(Switch::Rewind).into(),
    };
    context.say(words)
}

/// A deck has no up or down, so a pad stands in for that `other` signal.
pub fn pad_or(context: &Context, pad: u8, other: Signal) -> Signal {
    if context.devices.current == Device::Deck { Signal::of_pad(pad) } else { other }
}

/// What sends a menu this signal, on a device that cannot simply press the drawn button.
pub fn menu_control(context: &Context, signal: Signal) -> Option<String> {
    let pad = |number: u8| context.say(words::PAD.with(&[&number]));
    let name = match (context.devices.current, signal) {
        (Device::Mouse | Device::Touch, _) => return None,
        (Device::Deck, Signal::Play) => "PLAY",
        (Device::Deck, Signal::Back) => {
            return context.devices.back_button().map(|button| context.say(button.label()));
        }
        (Device::Deck, Signal::Choose) => return Some(pad(1)),
        (Device::Deck, _) => return signal.pad().map(pad),
        (Device::Keyboard, Signal::Play) => "Enter",
        (Device::Keyboard, Signal::Back) => "Esc",
        (Device::Keyboard, Signal::Choose) => "Space",
        (Device::Gamepad(_), Signal::Play) => "Start",
        (Device::Gamepad(_), Signal::Back) => "B",
        (Device::Gamepad(_), Signal::Choose) => "A",
        (_, Signal::Vertical(..0)) => "↑",
        (_, Signal::Vertical(_)) => "↓",
        (Device::Keyboard, _) if signal.pad() == Some(5) => "L",
        (Device::Keyboard, _) => return None,
        (Device::Gamepad(_), _) => match signal.pad()? {
            2 => "LB",
            3 => "X",
            4 => "Y",
            _ => "RB",
        },
    };
    Some(name.to_owned())
}

/// How to take hold of time, in the words for a wheel or those for a button that is held.
pub fn backspin_hint(context: &Context, session: &Session, with_wheel: Text, held: Text) -> String {
    let seats = 0..session.players();
    if seats.clone().all(|seat| device_of(context, session, seat) == Device::Deck) {
        return context.say(with_wheel);
    }
    let mut names: Vec<String> =
        seats.map(|seat| control(context, session, seat, Job::Rewind)).collect();
    names.dedup();
    context.say(held.with(&[&names.join(" / ")]))
}
