//! Bots play until there is any sign of a person.

use super::is_back;
use crate::cabinet::context::Context;
use crate::cabinet::playfield::Playfield;
use crate::cabinet::request::Request;
use crate::cabinet::view::View;
use crate::cabinet::words;
use crate::controls::Signal;
use crate::controls::devices::Input;
use crate::engine::prelude::*;

pub struct Demo {
    pub playfield: Playfield,
}

impl Demo {
    pub fn input(&mut self, input: Input, _: &mut Context) -> Option<Request> {
        match input.signal {
            Signal::Play | Signal::Choose | Signal::Browse(_) => Some(Request::Start),
            signal if signal.pad().is_some() => Some(Request::Start),
            signal if is_back(signal) => Some(Request::Leave),
            _ => None,
        }
    }

    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        view.draw_game(painter, self.playfield.between_ticks());
        view.draw_way_on(painter, view.say(words::DEMO), words::START, Signal::Play);
        view.on_any_tap(Signal::Play);
    }
}
