//! The dialogs: rankings, settings, keys, the controller check and learning.

mod controllers;
mod form;
mod rankings;
mod settings;

use super::notice::Notice;
use super::{Cabinet, words};
use crate::controls::Signal;
use crate::controls::learning::Lesson;
use crate::controls::profile::{self, Profile};
use crate::engine::data::{Data, record};
use crate::engine::stored::Unreadable;
use crate::engine::text::Message;
use form::{Act, Form, MAX_FILE_BYTES};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Rankings,
    Settings,
    Keys,
    /// The offer to learn an unknown controller.
    Offer,
    Controllers,
    Learning,
}

#[derive(Default)]
pub struct Panels {
    pub open: Option<Panel>,
    /// Whether the shell's copy is out of date.
    stale: bool,
    acts: Vec<Option<Act>>,
    /// The outcome of the last thing that was done, which screen readers speak.
    outcome: Option<Message>,
    board: usize,
    ranking: usize,
    key_set: usize,
    pub lesson: Option<Lesson>,
    /// The latest messages and their meanings, newest first.
    log: Vec<String>,
}

/// A file that the player chose.
pub enum Upload {
    TooLarge,
    /// With the parser's complaint.
    NotJson(String),
    Parsed(Data),
}

impl Cabinet {
    pub fn open_panel(&mut self, panel: Panel, now: f64) {
        self.lose_sight(now);
        // An online game goes on, and the releases will go to the dialog.
        self.devices.change_screen();
        if panel == Panel::Rankings {
            self.show_own_board();
            self.notices.push(Notice::SyncScores);
        }
        self.show_panel(Some(panel));
    }

    pub fn close_panel(&mut self) {
        self.show_panel(None);
    }

    fn show_panel(&mut self, panel: Option<Panel>) {
        let panels = &mut self.panels;
        (panels.open, panels.outcome, panels.stale) = (panel, None, true);
        panels.lesson.take_if(|_| panel != Some(Panel::Learning));
    }

    pub(super) fn refresh_panel(&mut self) {
        self.panels.stale |= self.panels.open.is_some();
    }

    /// Sends the dialog to the shell, if it has changed.
    pub(super) fn report_panel(&mut self) {
        if !std::mem::take(&mut self.panels.stale) {
            return;
        }
        let Some(panel) = self.panels.open else {
            return self.notices.push(Notice::Dialog(Data::Null));
        };
        let mut form = Form { lang: self.lang(), items: Vec::new(), acts: Vec::new() };
        let title = match panel {
            Panel::Rankings => self.rankings_form(&mut form),
            Panel::Settings => self.settings_form(&mut form),
            Panel::Keys => self.keys_form(&mut form),
            Panel::Offer => self.offer_form(&mut form),
            Panel::Controllers => self.controllers_form(&mut form),
            Panel::Learning => self.learning_form(&mut form),
        };
        let dialog = record! {
            title: form.say(title),
            close: form.say(words::CLOSE),
            outcome: self.panels.outcome.as_ref().map(|outcome| outcome.get(form.lang)),
            items: Data::List(form.items),
        };
        self.panels.acts = form.acts;
        self.notices.push(Notice::Dialog(dialog));
    }

    /// Works the open dialog from a deck or gamepad.
    pub(super) fn work_panel(&mut self, signal: Signal) {
        let gesture = match signal {
            Signal::Back | Signal::Escape => return self.close_panel(),
            Signal::Browse(items) | Signal::Vertical(items) => ("move", items),
            Signal::Choose | Signal::Play | Signal::Pad { number: 1 | 3, down: true, .. } => {
                ("use", 1)
            }
            Signal::Pad { number: 2, down: true, .. } => ("use", -1),
            _ => return,
        };
        self.notices.push(Notice::Gesture(record! { kind: gesture.0, by: gesture.1 }));
    }

    /// The dialog's control at `index` was used. A select gives its option's index as the value.
    pub fn use_control(&mut self, index: usize, value: &str) {
        let Some(&Some(act)) = self.panels.acts.get(index) else { return };
        let chosen: u32 = value.parse().unwrap_or(0);
        (self.panels.outcome, self.panels.stale) = (None, true);
        match act {
            Act::Open(panel) => self.show_panel(Some(panel)),
            Act::Close => self.close_panel(),
            Act::Board => self.show_board(chosen as usize),
            Act::Ranking => self.panels.ranking = chosen as usize,
            Act::KeySet => self.panels.key_set = chosen as usize,
            Act::ExportScores => self.download("jogcade-scores.json", self.export_scores()),
            Act::ExportProfile(index) => {
                self.download(
                    "jogcade-controller.json",
                    profile::FORMAT.save(&self.settings.profiles[index]),
                );
            }
            Act::CopyReport => {
                self.notices.push(Notice::Copy(self.controller_report()));
                self.panels.outcome = Some(words::COPIED.into());
            }
            Act::Name(seat) => self.name_seat(seat, value),
            Act::Dial(dial) => self.settings.set(dial, dial.min + chosen * dial.step),
            Act::Bind(action) => self.settings.keys.bind(self.panels.key_set, action, value),
            Act::ResetKeys => self.settings.keys = Default::default(),
            Act::ForgetProfile(index) => drop(self.settings.profiles.remove(index)),
            Act::Learn(index) => self.begin_lesson(index),
            Act::NextStep => self.move_lesson_on(Lesson::next),
            Act::SkipRightDeck => self.move_lesson_on(Lesson::skip_right_deck),
            Act::ImportScores | Act::ImportProfile => {}
        }
        if matches!(act, Act::Dial(_) | Act::Bind(_) | Act::ResetKeys | Act::ForgetProfile(_)) {
            self.match_profiles();
            self.save_settings();
        }
    }

    /// A file was chosen with the dialog's control at `index`. A refused one changes nothing.
    pub fn import(&mut self, index: usize, upload: Upload) {
        let wants_scores = matches!(self.panels.acts.get(index), Some(Some(Act::ImportScores)));
        let read = match upload {
            Upload::TooLarge => Err(words::FILE_TOO_LARGE.with(&[&(MAX_FILE_BYTES / 1_000_000)])),
            Upload::NotJson(complaint) => Err(words::NOT_JSON.with(&[&complaint])),
            Upload::Parsed(data) => {
                let taken = if wants_scores {
                    self.import_scores(&data)
                } else {
                    Profile::read(&data).map(|p| self.adopt(p))
                };
                taken.map_err(|unreadable| match unreadable {
                    Unreadable::Foreign if wants_scores => words::NOT_SCORES.into(),
                    Unreadable::Foreign => words::NOT_A_PROFILE.into(),
                    Unreadable::Newer => words::FILE_IS_NEWER.into(),
                    Unreadable::Damaged(misfit) => misfit.message(),
                })
            }
        };
        let refused = |cause: Message| words::REFUSED.with(&[&cause.get(self.lang())]);
        self.panels.outcome = Some(read.map_or_else(refused, |()| words::IMPORTED.into()));
        self.refresh_panel();
    }

    fn download(&mut self, name: &str, contents: Data) {
        self.notices.push(Notice::Download(record! { name: name, contents: contents }));
    }
}
