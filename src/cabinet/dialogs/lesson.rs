//! Learning a controller, or calibrating its wheels.

use super::controllers::Command;
use super::form::{FormBuilder, Item};
use super::{Dialog, Dialogs, Page};
use crate::cabinet::context::Context;
use crate::cabinet::words;
use crate::controls::Signal;
use crate::controls::learning::{Course, Lesson, Prompt, Response};
use crate::controls::port::identity;
use crate::controls::profile::Reading;
use crate::engine::text::{Message, Text, text};

pub const CALIBRATE: Text = text("Calibrate the wheels", "ジョグを校正");
const TURN_EITHER: Text = text(
    "Turn either wheel exactly once round, and press Next.",
    "どちらかのジョグをちょうど1周回し、「次へ」を押してください。",
);
const KEEP: Text = text("Keep it as it is", "そのままにする");
const NOTHING_HEARD: Text = text("Nothing has moved yet.", "まだ動きがありません。");
const HEARD: Text = text("Movements heard: {0}", "検出した動き: {0}");
const WAY_OUT: Text = text(
    "To leave without saving, press any one button on the controller three times quickly.",
    "保存せずにやめるには、コントローラーの同じボタンを素早く3回押してください。",
);
const UNPLUGGED: Text = text(
    "The controller was unplugged. Plug it in again to carry on from here.",
    "コントローラーが外れました。つなぎ直すと、ここから続けられます。",
);

impl Dialogs {
    pub fn is_learning(&self, port: &str) -> bool {
        matches!(&self.open, Some(Dialog::Learning(lesson)) if lesson.port == port)
    }

    /// A controller that is plugged in again during its lesson may have another name.
    pub fn follow_port(&mut self, port: &str, context: &Context) {
        if let Some(Dialog::Learning(lesson)) = &mut self.open
            && !context.devices.controllers.is_connected(&lesson.port)
            && identity(&lesson.port) == identity(port)
        {
            lesson.port = port.to_owned();
        }
    }

    /// Gives the lesson a message from its controller, and what that meant before. Returns the signal
    /// to act on: while no button is asked for, those that are known work the dialog.
    pub fn teach(
        &mut self,
        reading: Reading,
        signal: Option<Signal>,
        time: f64,
        context: &mut Context,
    ) -> Option<Signal> {
        let Some(Dialog::Learning(lesson)) = &mut self.open else { return signal };
        match lesson.hear(reading, time) {
            Response::Listening if lesson.wants_wheel() => {
                self.has_news = true;
                let works = |signal: &Signal| {
                    matches!(signal, Signal::Browse(_) | Signal::Choose | Signal::Back)
                        || signal.pad() == Some(1)
                };
                return signal.filter(works);
            }
            Response::Listening => {}
            Response::Taught => {
                self.refresh();
                self.keep_what_is_learnt(context);
            }
            Response::Leave => self.close(),
        }
        None
    }

    pub(super) fn keep_what_is_learnt(&mut self, context: &mut Context) {
        if let Some(Dialog::Learning(lesson)) = &self.open
            && lesson.is_done()
        {
            let profile = lesson.step.profile.clone();
            self.open(Page::Controllers, context);
            let (encoding, steps) =
                (<&str>::from(profile.left.encoding), profile.left.steps_per_turn);
            self.outcome = Some(words::LEARNT.with(&[&encoding, &steps.abs()]));
            context.settings.keep_profile(profile);
            context.apply_settings();
        }
    }
}

pub fn fill(form: &mut FormBuilder, lesson: &Lesson, context: &Context) -> Text {
    let retry = if lesson.retrying { words::NO_WHEEL_SEEN.get(form.lang) } else { "" };
    let value = match lesson.course {
        _ if !context.devices.controllers.is_connected(&lesson.port) => form.say(UNPLUGGED),
        Course::Calibration => format!("{retry}{}", form.say(TURN_EITHER)),
        Course::Whole => {
            let side = form.say(words::SIDES[lesson.step.side]);
            format!("{retry}{side}{}", form.say(instruction(lesson.step.prompt)))
        }
    };
    form.show(Item::Paragraph { value });
    let onward = match lesson.step.prompt {
        _ if lesson.wants_wheel() => words::NEXT,
        _ if lesson.knows_the_button() => KEEP,
        _ => words::HAS_NONE,
    };
    form.button(onward, Command::Next.into());
    if lesson.can_go_back() {
        form.button(words::BACK, Command::Back.into());
    }
    if lesson.step.side == 1 {
        form.button(words::ONE_DECK_ONLY, Command::SkipRightDeck.into());
    }
    if lesson.wants_wheel() {
        let sign = match lesson.movement() {
            0 => NOTHING_HEARD.into(),
            count => HEARD.with(&[&count]),
        };
        form.paragraph(sign);
    }
    form.paragraph(WAY_OUT);
    if lesson.course == Course::Whole { words::LEARN } else { CALIBRATE }
}

fn instruction(prompt: Prompt) -> Message {
    let press_for = |control: Message| Message::from(words::PRESS_FOR).and(control);
    match prompt {
        Prompt::Clockwise => words::TURN_CLOCKWISE.into(),
        Prompt::Anticlockwise => words::TURN_ANTICLOCKWISE.into(),
        Prompt::OnceRound => words::TURN_ONCE.into(),
        Prompt::Play => press_for(words::PLAY.into()),
        Prompt::Cue => press_for(words::CUE.into()),
        Prompt::Back => press_for(words::LOAD.into()),
        Prompt::Pad(number) => press_for(words::PAD.with(&[&number])),
    }
}
