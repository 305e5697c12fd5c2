//! A run that waits. Leaving it asks first.

use super::{dialog_for, is_back, is_confirm};
use crate::cabinet::context::Context;
use crate::cabinet::playfield::Playfield;
use crate::cabinet::request::Request;
use crate::cabinet::view::View;
use crate::cabinet::view::layout::{columns, rows};
use crate::cabinet::view::widgets::{BUTTON, draw_heading};
use crate::cabinet::words;
use crate::controls::Signal;
use crate::controls::devices::Input;
use crate::engine::prelude::*;

pub struct Paused {
    pub playfield: Playfield,
    /// The player has been asked whether to leave.
    leaving: bool,
}

impl Paused {
    pub fn new(playfield: Playfield) -> Paused {
        Paused { playfield, leaving: false }
    }

    pub fn input(&mut self, Input { signal, .. }: Input, context: &mut Context) -> Option<Request> {
        if is_back(signal) {
            std::mem::replace(&mut self.leaving, true).then_some(Request::Leave)
        } else if signal == Signal::Play || is_confirm(signal) {
            Some(Request::Resume)
        } else {
            dialog_for(signal, context)
        }
    }

    pub fn heading(&self) -> Text {
        if self.leaving { words::LEAVE_QUESTION } else { words::PAUSED }
    }

    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        view.draw_field(painter, view.layout.field, view.layout.field_size, 1.0);
        view.draw_menu(painter, 0.82, |view, painter, sheet| {
            let [heading, legend, buttons, footer] =
                rows(sheet.area, [48.0, 168.0, BUTTON, 14.0], 18.0);
            let color = if self.leaving { palette::DANGER } else { view.session.info.accent };
            draw_heading(painter, view.say(self.heading()), heading, color);
            for (seat, column) in columns(legend, view.session.players(), 8.0).enumerate() {
                view.draw_legend(painter, column, seat, 1.0);
            }
            view.draw_buttons(
                painter,
                sheet,
                buttons,
                &[(words::LEAVE, Signal::Back), (words::RESUME, Signal::Play)],
            );
            view.draw_footer(painter, footer, None);
        });
    }
}
