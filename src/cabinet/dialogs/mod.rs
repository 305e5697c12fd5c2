//! The dialogs: rankings, settings, keys, a name, sharing, a room, the controller check and learning.

pub mod controllers;
pub mod form;
mod lesson;
mod listing;
mod party;
mod rankings;
pub mod room;
mod row;
mod settings;
pub mod share;
mod tracks;

use super::context::Context;
use super::notice::Notice;
use super::request::Request;
use super::{Effect, words};
use crate::controls::Signal;
use crate::controls::learning::Lesson;
use crate::engine::document::{self, Json, ReadError};
use crate::engine::setting::Setting;
use crate::engine::text::Message;
use controllers::Monitor;
use form::{Form, FormBuilder, MAX_FILE_BYTES};
use rankings::Rankings;
use share::Share;
use tracks::Crate;

/// A dialog that can be asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Rankings,
    Settings,
    Keys,
    /// The name on a seat's last run.
    Name {
        seat: usize,
    },
    /// The offer to learn an unknown controller.
    Offer,
    Controllers,
    Tracks,
    Room,
}

/// A dialog that is open, with what only it needs.
enum Dialog {
    Rankings(Box<Rankings>),
    Settings,
    /// With an index into [`words::KEY_SETS`].
    Keys {
        set: usize,
    },
    Name {
        seat: usize,
    },
    Offer,
    Controllers(Monitor),
    Learning(Box<Lesson>),
    Tracks(Crate),
    Room,
    Share(Box<Share>),
}

/// What a control does when it is used.
#[derive(Clone)]
pub enum Action {
    Open(Page),
    Close,
    Rankings(rankings::Action),
    ImportScores,
    Name(usize),
    Sign(usize),
    Set(&'static Setting),
    KeySet,
    /// With an index into [`BINDABLE`](crate::controls::keys::BINDABLE).
    Bind(usize),
    ResetKeys,
    Controller(controllers::Command),
    ImportProfile,
    Crate(tracks::Action),
    Share(share::Action),
    /// It takes the name of one. A blank is anyone's.
    Room,
    MakeRoom,
    PartyMode,
    /// With an index into [`GAMES`](crate::games::GAMES).
    PartyGame(usize),
}

/// A file that the player chose.
pub enum Upload<J> {
    TooLarge,
    /// With the parser's complaint.
    NotJson(String),
    Parsed(J),
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    /// What came of the last thing that was done.
    outcome: Option<Message>,
    /// What each item of the form that the shell has does.
    actions: Vec<Option<Action>>,
    /// Whether that form is out of date.
    stale: bool,
    /// A controller can change the form hundreds of times a second, so that waits for a frame.
    has_news: bool,
    notices: Vec<Notice>,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn shows_settings(&self) -> bool {
        matches!(self.open, Some(Dialog::Settings))
    }

    pub fn shows_tracks(&self) -> bool {
        matches!(self.open, Some(Dialog::Tracks(_)))
    }

    /// Leaves a line at the foot of the open dialog, until the next thing is done.
    pub fn note(&mut self, outcome: impl Into<Message>) {
        self.outcome = Some(outcome.into());
        self.refresh();
    }

    /// The dialog of the player's own tracks, if it is open, to be told something.
    pub fn crate_to_tell(&mut self) -> Option<&mut Crate> {
        self.refresh();
        if let Some(Dialog::Tracks(dialog)) = &mut self.open { Some(dialog) } else { None }
    }

    pub fn open(&mut self, page: Page, context: &mut Context) {
        let dialog = match page {
            Page::Rankings => {
                let rankings = Rankings::of_choice(context);
                context.scores.wish_to_sync();
                rankings.fetch(context);
                Dialog::Rankings(rankings.into())
            }
            Page::Settings => Dialog::Settings,
            Page::Keys => Dialog::Keys { set: 0 },
            Page::Name { seat } => Dialog::Name { seat },
            Page::Tracks => {
                context.audio.tracks.ask_for_list();
                Dialog::Tracks(Crate::default())
            }
            Page::Room => Dialog::Room,
            Page::Offer => Dialog::Offer,
            Page::Controllers => Dialog::Controllers(Monitor::default()),
        };
        self.show(Some(dialog));
    }

    pub fn share(&mut self, share: Share) {
        self.notices.extend(share.is_an_answer().then_some(Notice::UseFocused(1)));
        self.show(Some(Dialog::Share(share.into())));
    }

    /// The first player has given their name.
    pub fn rename(&mut self, name: &str) {
        if let Some(Dialog::Share(share)) = &mut self.open {
            share.rename(name.to_owned());
            self.outcome = share.is_an_answer().then(|| share::RENAMED.into());
        }
    }

    pub fn close(&mut self) {
        if self.is_open() {
            self.show(None);
        }
    }

    /// A known controller has come, so the unknown one is probably not for playing.
    pub fn withdraw_offer(&mut self) {
        if matches!(self.open, Some(Dialog::Offer)) {
            self.close();
        }
    }

    /// Something that the dialog may be showing has changed.
    pub fn refresh(&mut self) {
        self.stale |= self.is_open();
    }

    pub fn note_frame(&mut self) {
        if std::mem::take(&mut self.has_news) {
            self.refresh();
        }
    }

    /// Works the open dialog from a deck or gamepad.
    pub fn work(&mut self, signal: Signal) {
        if let Some(Dialog::Rankings(rankings)) = &mut self.open
            && rankings.work(signal) == Effect::Something
        {
            return self.refresh();
        }
        match (signal, signal.pad()) {
            (Signal::Back | Signal::Escape, _) => self.close(),
            (Signal::Browse(items) | Signal::Vertical(items), _) => {
                self.notices.push(Notice::MoveFocus(items));
            }
            (Signal::Choose | Signal::Play, _) | (_, Some(1 | 3)) => {
                self.notices.push(Notice::UseFocused(1));
            }
            (_, Some(2)) => self.notices.push(Notice::UseFocused(-1)),
            _ => {}
        }
    }

    /// The control at `index` was used. A select gives its option's index as the value.
    pub fn use_control(
        &mut self,
        index: usize,
        value: &str,
        context: &mut Context,
    ) -> Option<Request> {
        let action = self.actions.get(index).cloned().flatten()?;
        let chosen: usize = value.parse().unwrap_or(0);
        (self.outcome, self.stale) = (None, true);
        match (action, &mut self.open) {
            // A field reports what was typed as its dialog closes.
            (Action::Name(seat), _) => return Some(Request::Name { seat, name: value.to_owned() }),
            (Action::Sign(seat), _) => return Some(Request::Sign { seat, name: value.to_owned() }),
            (Action::Room, _) => context.online.room = room::tidy(value),
            (Action::MakeRoom, _) => return Some(Request::MakeRoom),
            (Action::Share(action), Some(Dialog::Share(share))) => return Some(share.act(action)),
            (Action::PartyMode, _) => party::choose_mode(chosen, &mut context.settings),
            (Action::PartyGame(game), _) => {
                party::choose_game(game, chosen == 1, &mut context.settings)
            }
            (Action::Open(page), _) => self.open(page, context),
            (Action::Close, _) => self.close(),
            (Action::Rankings(action), Some(Dialog::Rankings(rankings))) => {
                self.notices.extend(rankings.act(action, value, context));
            }
            (Action::Set(setting), _) => {
                let (min, _, increment) = setting.scale.range();
                context.settings.set(setting, min + chosen as u32 * increment);
            }
            (Action::KeySet, Some(Dialog::Keys { set })) => *set = chosen,
            (Action::Bind(action), Some(Dialog::Keys { set })) => {
                context.settings.keys_mut().bind(*set, action, value);
            }
            (Action::Crate(action), Some(Dialog::Tracks(dialog))) => {
                dialog.act(action, &mut context.audio.tracks);
            }
            (Action::ResetKeys, _) => *context.settings.keys_mut() = Default::default(),
            (Action::Controller(command), _) => self.obey(command, context),
            _ => {}
        }
        None
    }

    /// A file was chosen with the control at `index`.
    pub fn import(&mut self, index: usize, upload: Upload<impl Json>, context: &mut Context) {
        let wants_scores = matches!(self.actions.get(index), Some(Some(Action::ImportScores)));
        let read = match upload {
            Upload::TooLarge => Err(words::FILE_TOO_LARGE.with(&[&(MAX_FILE_BYTES / 1_000_000)])),
            Upload::NotJson(complaint) => Err(words::NOT_JSON.with(&[&complaint])),
            Upload::Parsed(json) => {
                let taken = match &mut self.open {
                    Some(Dialog::Rankings(rankings)) => rankings.import(&json, context),
                    _ if wants_scores => context.scores.import(&json).map(drop),
                    _ => {
                        document::read(&json).map(|profile| context.settings.keep_profile(profile))
                    }
                };
                taken.map_err(|error| match error {
                    ReadError::Foreign if wants_scores => words::NOT_SCORES.into(),
                    ReadError::Foreign => words::NOT_A_PROFILE.into(),
                    ReadError::Newer => words::FILE_IS_NEWER.into(),
                    ReadError::Damaged(message) => message,
                })
            }
        };
        self.outcome = match read {
            // The rankings speak for themselves, once the scores are saved.
            Ok(()) if wants_scores => None,
            Ok(()) => Some(words::IMPORTED.into()),
            Err(cause) => Some(Message::from(words::REFUSED).and(cause)),
        };
        self.refresh();
    }

    /// The form if it has changed, and whatever else the shell should do.
    pub fn take_notices(&mut self, context: &Context) -> Vec<Notice> {
        let mut notices = Vec::new();
        if std::mem::take(&mut self.stale) {
            notices.push(Notice::Dialog(self.build_form(context)));
        }
        notices.append(&mut self.notices);
        notices
    }

    fn show(&mut self, dialog: Option<Dialog>) {
        (self.open, self.outcome, self.stale) = (dialog, None, true);
    }

    fn build_form(&mut self, context: &Context) -> Option<Form> {
        let form = &mut FormBuilder { lang: context.lang(), items: Vec::new() };
        let title = match self.open.as_ref()? {
            Dialog::Rankings(rankings) => rankings.fill(form, context),
            Dialog::Settings => settings::fill(form, context),
            Dialog::Keys { set } => settings::fill_keys(form, *set, context),
            Dialog::Name { seat } => settings::fill_name(form, *seat, context),
            Dialog::Tracks(dialog) => dialog.fill(form, &context.audio.tracks),
            Dialog::Room => room::fill(form, context),
            Dialog::Share(share) => share.fill(form, context),
            Dialog::Offer => controllers::fill_offer(form, context),
            Dialog::Controllers(monitor) => monitor.fill(form, context),
            Dialog::Learning(lesson) => lesson::fill(form, lesson, context),
        };
        let outcome = match &self.open {
            Some(Dialog::Rankings(rankings)) => self.outcome.clone().or(rankings.outcome(context)),
            Some(Dialog::Tracks(dialog)) => {
                self.outcome.clone().or(dialog.outcome(&context.audio.tracks))
            }
            _ => self.outcome.clone(),
        };
        let items;
        (items, self.actions) = form.items.drain(..).unzip();
        Some(Form {
            title: form.say(title),
            close: form.say(words::CLOSE),
            outcome: outcome.map(|outcome| form.say(outcome)),
            items,
        })
    }
}
