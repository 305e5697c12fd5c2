//! A game that waits to start, while its mode and its number of players are chosen.

use super::{is_back, wrap};
use crate::cabinet::context::{Choice, Context};
use crate::cabinet::flow::Request;
use crate::cabinet::playfield::Playfield;
use crate::cabinet::view::View;
use crate::cabinet::view::widgets::{Chip, Sheet, draw_heading, draw_line};
use crate::cabinet::{sound, words};
use crate::controls::devices::Input;
use crate::controls::{Device, Signal, Switch};
use crate::engine::prelude::*;

pub struct Ready {
    /// The run as it would begin.
    pub playfield: Playfield,
    /// The decks on which a pad has been pressed.
    joined: [bool; SEATS],
}

impl Ready {
    pub fn new(playfield: Playfield) -> Ready {
        Ready { playfield, joined: [false; SEATS] }
    }

    pub fn input(&mut self, input: Input, context: &mut Context) -> Option<Request> {
        match input.signal {
            Signal::Play | Signal::Choose => Some(Request::Start),
            Signal::Browse(items) => {
                let (list, current) = choices(context);
                let next = wrap(current, items, list.len());
                context.audio.play(&sound::TICK, next as i8);
                Some(Request::Ready(list[next]))
            }
            Signal::Vertical(_) => self.seat(3 - context.choice.players, context),
            Signal::Press { switch: Switch::Cue, .. } => self.seat(1, context),
            Signal::Press { side, switch: Switch::Pad(_) } => {
                self.joined[side] = true;
                if self.joined == [true; SEATS] { self.seat(SEATS, context) } else { None }
            }
            signal if is_back(signal) => Some(Request::Leave),
            _ => None,
        }
    }

    pub fn announcement(&self, context: &Context) -> String {
        let session = &self.playfield.session;
        let players = context.say(words::PLAYERS[session.players() - 1]);
        let goal = context.say(session.mode().goal);
        format!("{}, {}, {players}, {goal}", session.info.title, self.mode_name(context))
    }

    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        view.draw_game(painter, 1.0);
        // The page's own level is left in sight.
        let shows_level = view.context.level().is_some();
        view.draw_menu(painter, if shows_level { 0.25 } else { 0.8 }, |view, painter, sheet| {
            if !shows_level {
                self.draw_mode(view, painter, sheet);
            }
            draw_players(view, painter, sheet);
            let back = view.context.config.picker.then_some(words::BACK);
            view.draw_buttons(painter, sheet, 296.0, words::START, back);
        });
    }

    fn seat(&mut self, players: usize, context: &mut Context) -> Option<Request> {
        self.joined = [false; SEATS];
        if players == context.choice.players || context.choice.mode().online {
            return None;
        }
        context.audio.play(&sound::TICK, 2 * players as i8);
        Some(Request::Ready(Choice { players, ..context.choice }))
    }

    fn mode_name(&self, context: &Context) -> String {
        let session = &self.playfield.session;
        match session.game().stage().filter(|_| context.choice.continuing) {
            Some(stage) => {
                context.say(words::CONTINUE_FROM.with(&[&stage.value]).and(stage.figure.label))
            }
            None => context.say(session.mode().name),
        }
    }

    fn draw_mode(&self, view: &mut View, painter: &mut dyn Painter, sheet: Sheet) {
        let (context, info) = (view.context, view.session.info);
        draw_heading(painter, info.title, 38.0, 36.0, info.accent);
        draw_line(painter, view.say(info.tagline), 78.0, 16.0, palette::MUTED);

        let name = Lettering::new(22.0, palette::WHITE).within(290.0);
        name.draw(painter, &self.mode_name(context), vec2(0.0, 130.0));
        view.draw_arrows(painter, sheet, 130.0);
        let (list, current) = choices(context);
        for item in 0..list.len() {
            let at = vec2((item as f64 - (list.len() - 1) as f64 / 2.0) * 16.0, 158.0);
            let (radius, color) =
                if item == current { (4.5, info.accent) } else { (2.5, palette::MUTED) };
            painter.fill(Shape::Circle(at, radius), color);
        }
        let goal =
            if context.choice.continuing { words::CONTINUE_GOAL } else { view.session.mode().goal };
        draw_line(painter, view.say(goal), 184.0, 15.0, palette::WHITE);
    }
}

/// The modes, and then the chance to continue if there is one; and which of them is chosen.
fn choices(context: &Context) -> (Vec<Choice>, usize) {
    let choice = context.choice;
    let modes = context.offered_modes(choice.info()).into_iter();
    let mut list: Vec<Choice> =
        modes.map(|mode| Choice { mode, continuing: false, ..choice }).collect();
    if context.furthest() > 0 {
        list.push(Choice { mode: 0, continuing: true, ..choice });
    }
    let current = list.iter().position(|listed| *listed == choice).unwrap_or(0);
    (list, current)
}

fn draw_players(view: &mut View, painter: &mut dyn Painter, sheet: Sheet) {
    let counts = if view.session.mode().online { &[][..] } else { &words::PLAYERS };
    for (index, &label) in counts.iter().enumerate() {
        let area = rect(-155.0 + 160.0 * index as f64, 216.0, 150.0, 48.0);
        let chosen = view.session.players() == index + 1;
        let control = match view.context.devices.current {
            Device::Deck => Some(["CUE", view.say(words::PAD_ON_EACH_DECK)][index]),
            Device::Keyboard | Device::Gamepad(_) => Some("↑ ↓"),
            Device::Mouse | Device::Touch => None,
        };
        let (label, color) = (view.say(label), palette::SEATS[index]);
        Chip { area, label, control: control.filter(|_| !chosen), color, filled: chosen }
            .draw(painter);
        if !chosen {
            view.hotspot(sheet, area, Signal::Vertical(1));
        }
    }
}
