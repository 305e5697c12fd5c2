//! The controller check, and learning a controller.

use super::Panel;
use super::form::{Act, Form};
use crate::cabinet::{Cabinet, words};
use crate::controls::Signal;
use crate::controls::learning::{Lesson, Step};
use crate::controls::midi::Controller;
use crate::controls::profile::{Profile, Reading, hex};
use crate::engine::command::STEP;
use crate::engine::data::Data;
use crate::engine::text::{Message, Text};

/// How many messages the report holds, and how many of those the screen shows.
const LOG_LINES: usize = 60;
const SHOWN_LINES: usize = 8;

impl Cabinet {
    pub(super) fn offer_form(&self, form: &mut Form) -> Text {
        form.paragraph(words::UNKNOWN_CONTROLLER.get(form.lang));
        self.add_ports(form);
        form.button(words::NOT_NOW, Act::Close);
        words::CONTROLLERS
    }

    pub(super) fn controllers_form(&self, form: &mut Form) -> Text {
        let lang = form.lang;
        form.paragraph(
            if self.devices.controllers.is_empty() {
                words::NONE_CONNECTED
            } else {
                words::CHECK_HELP
            }
            .get(lang),
        );
        let log = &self.panels.log;
        form.add(
            "log",
            words::MESSAGES.get(lang),
            log[..log.len().min(SHOWN_LINES)].join("\n").into(),
            Data::Null,
            None,
        );
        form.button(words::COPY_REPORT, Act::CopyReport);
        form.file(words::IMPORT_PROFILE, Act::ImportProfile);
        self.add_ports(form);
        for (index, profile) in self.settings.profiles.iter().enumerate() {
            form.heading(&form.say(words::SAVED_PROFILE.with(&[&profile.name])));
            form.button(words::EXPORT, Act::ExportProfile(index));
            form.button(words::FORGET, Act::ForgetProfile(index));
        }
        words::CONTROLLERS
    }

    fn add_ports(&self, form: &mut Form) {
        for (index, controller) in self.devices.controllers.iter().enumerate() {
            form.heading(&self.describe_port(controller));
            form.button(words::LEARN, Act::Learn(index));
        }
    }

    fn describe_port(&self, controller: &Controller) -> String {
        let profile = controller
            .profile
            .as_ref()
            .map_or(words::NO_PROFILE.get(self.lang()), |profile| &profile.name);
        format!("{} → {profile}", controller.port)
    }

    pub(super) fn controller_report(&self) -> String {
        let mut lines = vec![concat!("Jogcade ", env!("CARGO_PKG_VERSION")).to_owned()];
        lines.extend(
            self.devices.controllers.iter().map(|controller| self.describe_port(controller)),
        );
        lines.extend(self.panels.log.iter().rev().cloned());
        lines.join("\n")
    }

    /// Notes a message for the controller check.
    pub(in crate::cabinet) fn log_message(&mut self, bytes: &[u8], signal: Option<Signal>) {
        let meaning = signal
            .map_or(words::IGNORED.get(self.lang()).to_owned(), |signal| self.meaning_of(signal));
        self.panels.log.insert(0, format!("{}  {meaning}", hex(&bytes[..bytes.len().min(3)])));
        self.panels.log.truncate(LOG_LINES);
        self.refresh_panel();
    }

    fn meaning_of(&self, signal: Signal) -> String {
        let lang = self.lang();
        let held =
            |down: bool| if down { words::PRESSED } else { words::RELEASED }.get(lang).to_owned();
        let percent = |share: f64| format!("{}%", (share * 100.0).round() as i32);
        let (side, control, value): (_, Message, _) = match signal {
            Signal::Turn { side, amount } => (
                Some(side),
                words::JOG.into(),
                format!("{:+}", (f64::from(amount) / f64::from(STEP)).round() as i32),
            ),
            Signal::Platter { side, down } => (Some(side), words::PLATTER.into(), held(down)),
            Signal::Pad { side, number, down } => {
                (Some(side), words::PAD.with(&[&number]), held(down))
            }
            Signal::Cue { side, down } => (Some(side), words::CUE.into(), held(down)),
            Signal::Crossfader(position) => (None, words::CROSSFADER.into(), percent(position)),
            Signal::Filter(position) => (None, words::FILTER.into(), percent(position)),
            Signal::Browse(items) => (None, words::BROWSE.into(), format!("{items:+}")),
            Signal::Choose => (None, words::BROWSE.into(), held(true)),
            Signal::Back => (None, words::LOAD.into(), held(true)),
            _ => (None, words::PLAY.into(), held(true)),
        };
        format!(
            "{}{} {value}",
            side.map_or("", |side| words::SIDES[side].get(lang)),
            control.get(lang)
        )
    }

    pub(super) fn begin_lesson(&mut self, controller: usize) {
        self.panels.lesson = self
            .devices
            .controllers
            .get(controller)
            .map(|controller| Lesson::new(&controller.port));
        self.show_panel(Some(Panel::Learning));
    }

    /// Gives a message to the lesson, if it is from the controller that is being learnt.
    pub(in crate::cabinet) fn teach(&mut self, port: &str, reading: Reading, time: f64) -> bool {
        let Some(lesson) = self.panels.lesson.as_mut().filter(|lesson| lesson.profile.port == port)
        else {
            return false;
        };
        if lesson.hear(reading, time) {
            self.move_lesson_on(|_| {});
        }
        true
    }

    pub(super) fn move_lesson_on(&mut self, change: fn(&mut Lesson)) {
        self.panels.lesson.iter_mut().for_each(change);
        self.refresh_panel();
        if let Some(lesson) = self.panels.lesson.take_if(|lesson| lesson.is_done()) {
            self.show_panel(Some(Panel::Controllers));
            let deck = &lesson.profile.left;
            self.panels.outcome =
                Some(words::LEARNT.with(&[&deck.encoding.name(), &deck.steps_per_turn.abs()]));
            self.adopt(lesson.profile);
        }
    }

    pub(super) fn adopt(&mut self, profile: Profile) {
        self.settings.keep_profile(profile);
        self.match_profiles();
        self.save_settings();
    }

    pub(super) fn learning_form(&self, form: &mut Form) -> Text {
        let Some(lesson) = &self.panels.lesson else { return words::LEARN };
        let instruction: Message = match lesson.step {
            Step::Clockwise => words::TURN_CLOCKWISE.into(),
            Step::Anticlockwise => words::TURN_ANTICLOCKWISE.into(),
            Step::OnceRound => words::TURN_ONCE.into(),
            Step::Play => words::PRESS_FOR.with(&[&"PLAY"]),
            Step::Cue => words::PRESS_FOR.with(&[&"CUE"]),
            Step::Back => words::PRESS_FOR.with(&[&"LOAD"]),
            Step::Pad(number) => words::PRESS_FOR.with(&[&form.say(words::PAD.with(&[&number]))]),
        };
        let retry = if lesson.retrying { words::NO_WHEEL_SEEN.get(form.lang) } else { "" };
        form.paragraph(&format!(
            "{retry}{}{}",
            words::SIDES[lesson.side].get(form.lang),
            form.say(instruction)
        ));
        form.button(if lesson.wants_wheel() { words::NEXT } else { words::SKIP }, Act::NextStep);
        if lesson.side == 1 {
            form.button(words::ONE_DECK_ONLY, Act::SkipRightDeck);
        }
        words::LEARN
    }
}
