//! The controller check, and learning a controller.

use super::Action;
use super::form::{FormBuilder, Item};
use crate::cabinet::context::Context;
use crate::cabinet::words;
use crate::controls::learning::{Lesson, Prompt};
use crate::controls::midi::Controller;
use crate::controls::profile::hex;
use crate::controls::{Signal, Switch};
use crate::engine::command::STEP;
use crate::engine::text::{Lang, Message, Text};

/// How many messages the report holds, and how many of those the screen shows.
const LOG_LINES: usize = 60;
const SHOWN_LINES: usize = 8;

/// The controller check: the latest messages and their meanings, newest first.
#[derive(Default)]
pub struct Monitor {
    lines: Vec<String>,
    pub has_news: bool,
}

impl Monitor {
    pub fn log(&mut self, bytes: &[u8], signal: Option<Signal>, lang: Lang) {
        let meaning =
            signal.map_or(words::IGNORED.get(lang).into(), |signal| meaning_of(signal, lang));
        self.lines.insert(0, format!("{}  {meaning}", hex(&bytes[..bytes.len().min(3)])));
        self.lines.truncate(LOG_LINES);
        self.has_news = true;
    }

    pub fn report(&self, context: &Context) -> String {
        let ports = context.devices.controllers.connected.iter();
        let mut lines = vec![concat!("Jogcade ", env!("CARGO_PKG_VERSION")).to_owned()];
        lines.extend(ports.map(|controller| describe_port(controller, context.lang())));
        lines.extend(self.lines.iter().rev().cloned());
        lines.join("\n")
    }

    pub fn fill(&self, form: &mut FormBuilder, context: &Context) -> Text {
        let has_none = context.devices.controllers.connected.is_empty();
        form.paragraph(if has_none { words::NONE_CONNECTED } else { words::CHECK_HELP });
        let value = self.lines[..self.lines.len().min(SHOWN_LINES)].join("\n");
        form.show(Item::Log { label: form.say(words::MESSAGES), value });
        form.button(words::COPY_REPORT, Action::CopyReport);
        form.file(words::IMPORT_PROFILE, Action::ImportProfile);
        add_ports(form, context);
        for profile in context.settings.profiles() {
            form.heading(words::SAVED_PROFILE.with(&[&profile.name]));
            form.button(words::EXPORT, Action::ExportProfile(profile.port.clone()));
            form.button(words::FORGET, Action::ForgetProfile(profile.port.clone()));
        }
        words::CONTROLLERS
    }
}

pub fn fill_offer(form: &mut FormBuilder, context: &Context) -> Text {
    form.paragraph(words::UNKNOWN_CONTROLLER);
    add_ports(form, context);
    form.button(words::NOT_NOW, Action::Close);
    words::CONTROLLERS
}

pub fn fill_lesson(form: &mut FormBuilder, lesson: &Lesson) -> Text {
    let press_for = |control: Message| Message::from(words::PRESS_FOR).and(control);
    let instruction = match lesson.prompt {
        Prompt::Clockwise => words::TURN_CLOCKWISE.into(),
        Prompt::Anticlockwise => words::TURN_ANTICLOCKWISE.into(),
        Prompt::OnceRound => words::TURN_ONCE.into(),
        Prompt::Play => press_for(words::PLAY.into()),
        Prompt::Cue => press_for(words::CUE.into()),
        Prompt::Back => press_for(words::LOAD.into()),
        Prompt::Pad(number) => press_for(words::PAD.with(&[&number])),
    };
    let retry = if lesson.retrying { words::NO_WHEEL_SEEN.get(form.lang) } else { "" };
    let value = format!("{retry}{}{}", form.say(words::SIDES[lesson.side]), form.say(instruction));
    form.show(Item::Paragraph { value });
    form.button(if lesson.wants_wheel() { words::NEXT } else { words::SKIP }, Action::NextPrompt);
    if lesson.side == 1 {
        form.button(words::ONE_DECK_ONLY, Action::SkipRightDeck);
    }
    words::LEARN
}

fn add_ports(form: &mut FormBuilder, context: &Context) {
    for controller in &context.devices.controllers.connected {
        form.show(Item::Heading { label: describe_port(controller, form.lang) });
        form.button(words::LEARN, Action::Learn(controller.port.clone()));
    }
}

fn describe_port(controller: &Controller, lang: Lang) -> String {
    let profile = controller.profile.as_ref();
    format!("{} → {}", controller.port, profile.map_or(words::NO_PROFILE.get(lang), |p| &p.name))
}

fn meaning_of(signal: Signal, lang: Lang) -> String {
    let held =
        |down: bool| if down { words::PRESSED } else { words::RELEASED }.get(lang).to_owned();
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let name = |switch| match switch {
        Switch::Pad(number) => words::PAD.with(&[&number]),
        _ => words::CUE.into(),
    };
    let (side, control, value) = match signal {
        Signal::Turn { side, amount } => {
            (Some(side), words::JOG.into(), format!("{:+.0}", f64::from(amount) / f64::from(STEP)))
        }
        Signal::Platter { side, down } => (Some(side), words::PLATTER.into(), held(down)),
        Signal::Press { side, switch } => (Some(side), name(switch), held(true)),
        Signal::Release { side, switch } => (Some(side), name(switch), held(false)),
        Signal::Crossfader(position) => (None, words::CROSSFADER.into(), percent(position)),
        Signal::Knob { side, position, .. } => {
            (Some(side), words::FILTER.into(), percent(position))
        }
        Signal::Browse(items) => (None, words::BROWSE.into(), format!("{items:+}")),
        Signal::Choose => (None, words::BROWSE.into(), held(true)),
        Signal::Back => (None, words::LOAD.into(), held(true)),
        _ => (None, words::PLAY.into(), held(true)),
    };
    let side = side.map_or("", |side| words::SIDES[side].get(lang));
    format!("{side}{} {value}", control.get(lang))
}
