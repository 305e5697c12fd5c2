//! A replay on the turntable: it plays by itself, and a hand can take it anywhere.

pub mod film;
mod view;

use super::{SHARE_PAD, Screen, dialog_for, is_back};
use crate::audio::turntable::Motion;
use crate::cabinet::context::{Choice, Context};
use crate::cabinet::notice::Status;
use crate::cabinet::playfield::Playfield;
use crate::cabinet::request::Request;
use crate::cabinet::words;
use crate::controls::Signal;
use crate::controls::devices::Input;
use crate::engine::prelude::*;
use crate::session::Scrub;
use crate::session::replay::{Playback, Received, Timeline};
use film::{Film, Reel};

const SPEEDS: [f64; 4] = [1.0, 2.0, 4.0, 0.5];
const RACE_PAD: u8 = 1;
const SPEED_PAD: u8 = 2;
/// How far an arrow or a click of the browse knob goes.
const SKIP: u32 = ticks(5.0);
/// A hand that has been still for this long has let go.
const LET_GO_MS: f64 = 150.0;
/// The part of a frame that goes to playing ahead, and to reaching a hand.
const SURVEY_MS: f64 = 3.0;
const SEEK_MS: f64 = 10.0;

pub struct Viewer {
    pub playfield: Playfield,
    /// What to go back to.
    pub behind: Option<Box<(Screen, Choice)>>,
    pub is_paused: bool,
    pub film: Option<Film>,
    timeline: Timeline,
    hand: Option<Hand>,
    /// Why it cannot be played to its end.
    fault: Option<Message>,
    has_shown_end: bool,
}

/// Places are in steps of the replay.
struct Hand {
    from: f64,
    at: f64,
    moved_at: f64,
}

impl Viewer {
    /// The playfield's session is a replay that has yet to begin.
    pub fn new(playfield: Playfield, reel: Option<Reel>) -> Viewer {
        let mut viewer = Viewer {
            timeline: Timeline::new(&playfield.session),
            playfield,
            behind: None,
            is_paused: false,
            film: None,
            hand: None,
            fault: None,
            has_shown_end: false,
        };
        if let Some(film) = reel.map(|reel| Film::new(reel, &viewer.playback().replay)) {
            viewer.move_to(film.steps.start.into(), f64::MIN);
            viewer.film = Some(film);
        }
        viewer
    }

    pub fn input(&mut self, input: Input, context: &mut Context) -> Option<Request> {
        let Input { signal, time, .. } = input;
        match (signal, signal.pad()) {
            _ if is_back(signal) => return Some(Request::Leave),
            _ if self.film.is_some() => {}
            (Signal::Play | Signal::Choose, _) => self.play_or_pause(context.now),
            (Signal::Turn { amount, .. }, _) => {
                self.move_to(self.place() + Scrub::ticks_in(amount), time);
            }
            (Signal::Browse(items), _) => {
                self.move_to(self.place() + f64::from(items) * f64::from(SKIP), time);
            }
            (Signal::Seek(share), _) => {
                self.move_to(share * f64::from(self.playback().steps()), time)
            }
            (Signal::Vertical(..0), _) | (_, Some(SPEED_PAD)) => {
                let index = SPEEDS.iter().position(|speed| *speed == self.playfield.speed);
                self.playfield.speed = SPEEDS[super::wrap(index.unwrap_or(0), 1, SPEEDS.len())];
                self.playfield.restart_clock(context.now);
            }
            (Signal::Vertical(_), _) | (_, Some(RACE_PAD)) if self.can_be_raced(context) => {
                let replay = (*self.playback().replay).clone();
                return Some(Request::TakeUp(Box::new(Received::Replay(replay))));
            }
            (_, Some(SHARE_PAD)) => return Some(Request::Share),
            _ => return dialog_for(signal, context),
        }
        None
    }

    pub fn advance(&mut self, seconds: f64, context: &Context) {
        let budget = if self.hand.is_some() { SEEK_MS } else { SURVEY_MS };
        let deadline = (context.clock)() + budget;
        let has_time = || (context.clock)() < deadline;
        if let Some(hand) = &self.hand {
            let (goal, is_still) = (hand.at as u32, context.now - hand.moved_at > LET_GO_MS);
            // Past the lookahead there are no keyframes, so it goes first.
            let reach = self.timeline.surveyed().map_or(goal, |surveyed| surveyed.min(goal));
            self.timeline.seek(&mut self.playfield.session, reach, &has_time);
            if is_still && self.playback().step() == goal {
                self.hand = None;
                self.playfield.restart_clock(context.now);
            }
        } else if self.is_running() {
            self.playfield.play_unattended(context.now, seconds);
        }
        self.fault = self.timeline.survey(&has_time).err().or(self.fault.take());
        let step = self.hand.is_none().then(|| self.playback().step());
        if let (Some(film), Some(step)) = (&mut self.film, step) {
            film.follow(step);
        }
    }

    /// The page hears of the end once, and only of a replay that it asked for itself.
    pub fn sequel(&mut self) -> Option<Request> {
        if let Some(fault) = self.fault.take() {
            return Some(Request::ReplayFailed(fault));
        }
        let is_news = self.status() == Status::Over && !self.has_shown_end && self.behind.is_none();
        self.has_shown_end |= is_news;
        is_news.then_some(Request::ReplayEnded)
    }

    /// At its end, it begins again.
    pub fn play_or_pause(&mut self, now: f64) {
        self.is_paused = self.status() == Status::Playing;
        if self.status() == Status::Over {
            self.move_to(0.0, f64::MIN);
        }
        self.playfield.restart_clock(now);
    }

    /// It is not over until the lookahead has found it true.
    pub fn status(&self) -> Status {
        let is_checked = self.timeline.surveyed().is_none();
        match self.hand.is_none() && self.playback().has_ended() && is_checked {
            true => Status::Over,
            false if self.is_paused => Status::Paused,
            false => Status::Playing,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.hand.is_some() || self.status() == Status::Playing
    }

    pub fn motion(&self) -> Motion {
        match (&self.hand, &self.playback().scrub) {
            (Some(_), _) if self.film.is_some() => Motion::Stopped,
            (Some(hand), _) => Motion::Held { seconds: (hand.at - hand.from) * TICK },
            _ if !self.is_running() || self.playfield.speed != 1.0 => Motion::Stopped,
            (_, Some(scrub)) => Motion::Held { seconds: -scrub.seconds_back() },
            _ if self.playfield.session.game().outcome().is_some() => Motion::Stopped,
            _ => Motion::Playing,
        }
    }

    pub fn main_button_label(&self) -> Text {
        match self.status() {
            _ if self.film.is_some() => words::FILMING,
            Status::Playing => words::PAUSE,
            _ => words::PLAY_REPLAY,
        }
    }

    pub fn announcement(&self, context: &Context) -> String {
        let state = match self.status() {
            Status::Paused => words::PAUSED,
            Status::Over => words::GAME_OVER,
            _ => words::REPLAY,
        };
        let session = &self.playfield.session;
        format!("{}, {}, {}", context.say(state), session.info.title, context.name_of(session, 0))
    }

    pub fn pad_role(&self, number: u8, context: &Context) -> Option<Text> {
        match number {
            RACE_PAD => self.can_be_raced(context).then_some(words::RACE),
            SPEED_PAD => Some(words::SPEED),
            SHARE_PAD => Some(words::SHARE),
            _ => None,
        }
    }

    pub fn playback(&self) -> &Playback {
        self.playfield.session.playback().expect("a viewer's session is a replay")
    }

    fn can_be_raced(&self, context: &Context) -> bool {
        self.playfield.session.players() == 1 && !context.party.is_on
    }

    fn is_running(&self) -> bool {
        !self.is_paused
            && !self.playback().has_ended()
            && !self.film.as_ref().is_some_and(Film::is_done)
    }

    /// Where the hand is, or else the needle.
    fn place(&self) -> f64 {
        self.hand.as_ref().map_or(self.playback().step().into(), |hand| hand.at)
    }

    fn move_to(&mut self, step: f64, moved_at: f64) {
        let from = self.hand.as_ref().map_or(self.place(), |hand| hand.from);
        let at = step.clamp(0.0, self.playback().steps().into());
        self.hand = Some(Hand { from, at, moved_at });
        self.playfield.clear_effects();
    }
}
