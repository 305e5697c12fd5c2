//! Every way from one screen to another. docs/architecture.md has them as a diagram.

use super::connection::{Closure, Connection};
use super::context::Choice;
use super::dialogs::Page;
use super::notice::{Notice, Outgoing};
use super::playfield::Playfield;
use super::screens::result::Sequel;
use super::screens::{Demo, Paused, Picker, Playing, Ready, ResultScreen, Rewinding, Screen};
use super::settings::KNOWS_BACKSPIN;
use super::{Cabinet, report, sound, words};
use crate::controls::devices::Hold;
use crate::controls::platter::{Platter, Until};
use crate::engine::bot::Skill;
use crate::engine::game::Setup;
use crate::engine::remote::close;
use crate::engine::setting::Setting;
use crate::engine::text::{Message, Text};
use crate::games::GAMES;
use crate::session::{Session, Source};

const GENTLE_SPEED: f64 = 0.7;

/// What a screen, a dialog or the page asks of the cabinet. One that makes no sense on the present
/// screen does nothing.
#[derive(Debug, PartialEq)]
pub enum Request {
    Picker(Choice),
    Ready(Choice),
    Demo(Choice),
    Start,
    Pause,
    Resume,
    /// Takes hold of time for as long as this is held.
    Backspin(Hold),
    /// Ends a run that has an outcome, without waiting for its last chance to pass.
    Finish,
    /// Goes back to the picker, or as near to it as the page allows.
    Leave,
    Open(Page),
    /// Names a player. [`Request::Sign`] also names the run that they have just finished.
    Name {
        seat: usize,
        name: String,
    },
    Sign {
        seat: usize,
        name: String,
    },
    /// Changes a setting that the ready screen shows.
    SetOption(&'static Setting, u32),
    Advise(Text),
}

impl Cabinet {
    pub(super) fn request(&mut self, request: Request, now: f64) {
        self.context.wake(now);
        self.carry_out(request);
    }

    pub(super) fn carry_out(&mut self, request: Request) {
        let choice = self.context.choice;
        match request {
            Request::Picker(choice) => self.show_picker(choice),
            Request::Ready(choice) => {
                if let Some(playfield) = self.load(choice, Source::Players) {
                    self.show(Screen::Ready(Ready::new(playfield)));
                }
            }
            Request::Demo(choice) => {
                if let Some(playfield) = self.load(choice, Source::Bots(Skill::EXPERT)) {
                    self.play(playfield);
                }
            }
            Request::Start => self.start_run(),
            Request::Pause => self.pause_run(),
            Request::Resume => match std::mem::take(&mut self.screen) {
                Screen::Paused(paused) => self.play(paused.playfield),
                other => self.screen = other,
            },
            Request::Backspin(hold) => self.begin_backspin(hold),
            Request::Finish => self.finish(),
            Request::Leave if self.context.config.picker => self.show_picker(choice),
            Request::Leave => self.carry_out(Request::Ready(choice)),
            Request::Open(page) => {
                self.look_away();
                self.dialogs.open(page, &mut self.context);
                self.context.devices.pointers.change_screen();
                self.settle_input();
            }
            Request::Name { seat, name } => {
                // A run that has a name is someone's, and the next player may be typing their own.
                let signs = self.screen.is_result() && self.context.scores.is_nameless(seat);
                self.name(seat, &name, signs);
            }
            Request::Sign { seat, name } => self.name(seat, &name, true),
            Request::SetOption(option, value) => {
                self.context.settings.set(option, value);
                self.carry_out(Request::Ready(choice));
            }
            Request::Advise(advice) => self.advise(advice),
        }
    }

    /// Acts on whatever has become of the run, after a frame or a message from the server.
    pub(super) fn follow_run(&mut self) {
        let Some(playfield) = self.screen.playfield_mut() else { return };
        let (has_ended, is_silent) = (playfield.session.has_ended(), playfield.is_link_silent());
        match &mut self.screen {
            Screen::Picker(_) if has_ended => self.show_picker(self.context.choice),
            Screen::Playing(_) | Screen::Demo(_) if has_ended => self.finish(),
            Screen::Playing(playing) => {
                self.context.settings.reach(&playing.playfield.session);
                for (setting, value) in playing.playfield.effects.settings.drain(..) {
                    self.context.settings.set(setting, value);
                }
                // The tab may be closed before the last chance has passed.
                if playing.take_new_death() {
                    self.context.scores.record(&playing.playfield, &self.context.settings);
                }
            }
            Screen::Result(result) => match result.sequel(self.context.now) {
                Some(Sequel::AnotherDemo) => self.carry_out(Request::Demo(self.context.choice)),
                Some(Sequel::NextRound) => self.join_next_round(),
                None => {}
            },
            _ => {}
        }
        self.send_commands();
        if is_silent {
            self.socket_closed(close::SILENT, self.context.now);
        }
    }

    /// A run that is made from the music begins again when the track or its grid changes.
    pub(super) fn follow_track(&mut self) {
        let Some(Playfield { session, .. }) = self.screen.playfield() else { return };
        let is_on = self.context.audio.tracks.is_on(session.setup.song.as_ref());
        if is_on || !session.mode().takes_song {
            return;
        }
        let choice = self.context.choice;
        match self.screen {
            Screen::Ready(_) | Screen::Paused(_) => self.carry_out(Request::Ready(choice)),
            Screen::Playing(_) => self.carry_out(Request::Start),
            Screen::Demo(_) => self.carry_out(Request::Demo(choice)),
            _ => {}
        }
    }

    /// The player cannot see the game, or has lost the means to play it. A demo needs neither.
    pub(super) fn look_away(&mut self) {
        if !matches!(self.screen, Screen::Demo(_)) {
            self.pause_run();
        }
    }

    /// The switch that was holding time has been let go.
    pub(super) fn release_time(&mut self) {
        match std::mem::take(&mut self.screen) {
            Screen::Rewinding(rewinding) => {
                let playfield = rewinding.release();
                if playfield.session.used_backspin() {
                    self.context.settings.set(&KNOWS_BACKSPIN, 1);
                }
                self.context.devices.ignore_wheels(Until::RestOrHand);
                self.play(playfield);
            }
            Screen::Result(mut result) => {
                result.end_review(self.context.now);
                self.context.devices.ignore_wheels(Until::Rest);
                self.screen = Screen::Result(result);
            }
            other => self.screen = other,
        }
    }

    pub(super) fn fail(&mut self, code: &'static str, message: Message) {
        self.put_run_away();
        self.show(Screen::Error);
        self.report_error(code, message);
    }

    /// A binary message has come from the server.
    pub fn receive(&mut self, message: Vec<u8>, now: f64) {
        self.context.wake(now);
        let Some(Playfield { session, connection: Some(connection), .. }) =
            self.screen.playfield_mut()
        else {
            return;
        };
        if !session.remote().is_some_and(|remote| remote.receive(message)) {
            return self.socket_closed(close::VERSION, now);
        }
        if connection.is_retrying() {
            self.notices.push(Notice::Advice(String::new()));
        }
        connection.hear();
        self.follow_run();
    }

    pub fn socket_closed(&mut self, code: u16, now: f64) {
        self.context.wake(now);
        let Some(playfield) = self.screen.playfield_mut() else { return };
        match playfield.connection.as_mut().map(|connection| connection.closed(code)) {
            None => {}
            Some(Closure::Retrying) => self.advise(words::RECONNECTING),
            Some(Closure::Refused(code, advice)) => {
                self.carry_out(Request::Ready(self.context.choice));
                self.report_error(code, advice);
            }
            Some(Closure::Lost(code, advice)) => {
                playfield.disconnect();
                self.follow_run();
                self.report_error(code, advice);
            }
        }
    }

    fn show(&mut self, screen: Screen) {
        let is_new_menu = screen.status() != self.screen.status() && !screen.is_in_play();
        self.screen = screen;
        self.context.wake(self.context.now);
        self.display.forget_hotspots();
        if is_new_menu {
            self.context.devices.ignore_wheels(Until::Rest);
        }
        if is_new_menu || self.screen.is_in_play() {
            self.context.devices.pointers.change_screen();
        }
        self.settle_input();
    }

    fn show_picker(&mut self, choice: Choice) {
        self.put_run_away();
        self.context.choice = Choice { mode: 0, continuing: false, ..choice };
        let setup = Setup { players: 1, seed: self.rng.bits(), ..Setup::default() };
        let demo = Session::new(&GAMES[choice.game], setup, Source::Bots(Skill::EXPERT));
        let demo = demo.expect("it has no level").with_backspin();
        let playfield = Playfield::new(demo, self.context.now);
        let picker = Picker::new(playfield, choice.game, &self.screen);
        self.show(Screen::Picker(picker));
    }

    /// Sets up a run. If its level cannot be read it says so, and returns None.
    fn load(&mut self, mut choice: Choice, source: Source) -> Option<Playfield> {
        self.put_run_away();
        if choice.mode().online {
            choice.players = 1;
            self.notices.push(Notice::FetchRankings);
        }
        if choice.players != self.context.choice.players {
            self.context.devices.seating = Default::default();
        }
        self.context.choice = choice;
        let setup = self.context.setup(self.rng.bits());
        match Session::new(&GAMES[choice.game], setup, source) {
            Ok(session) => {
                self.context.scores.show_board_of(&session);
                Some(Playfield::new(session, self.context.now))
            }
            Err(message) => {
                self.fail("bad-level", message);
                None
            }
        }
    }

    fn start_run(&mut self) {
        let choice = self.context.choice;
        let source = if choice.mode().online { Source::Server } else { Source::Players };
        if matches!(self.screen, Screen::Error) {
            return;
        }
        let Some(mut playfield) = self.load(choice, source) else { return };
        if let Some(remote) = playfield.session.remote() {
            playfield.connection = Some(Connection::new(remote.protocol(), self.rng.bits()));
        }
        if choice.mode().online || self.context.is_ranked(&playfield.session.setup) {
            playfield.run_id = Some(self.context.scores.begin_run());
        }
        if self.context.is_gentle() {
            playfield.speed = GENTLE_SPEED;
        }
        self.dialogs.close();
        self.play(playfield);
        self.context.audio.play(&sound::CONFIRM, 0);
        if !self.context.audio.unlocked && !self.context.muted() {
            self.notices.push(Notice::WantsSound(self.context.say(words::SOUND_WAITS)));
        }
    }

    /// Lets a run go on from now.
    fn play(&mut self, mut playfield: Playfield) {
        playfield.restart_clock(self.context.now);
        if playfield.session.source() == Source::Players {
            self.dialogs.close();
        }
        self.show(match playfield.session.source() {
            Source::Bots(_) => Screen::Demo(Demo { playfield }),
            Source::Players | Source::Server | Source::Replay => {
                Screen::Playing(Playing::new(playfield))
            }
        });
    }

    fn pause_run(&mut self) {
        if self.screen.time_holder().is_some() {
            self.release_time();
        }
        match std::mem::take(&mut self.screen) {
            Screen::Playing(Playing { playfield, .. }) | Screen::Demo(Demo { playfield })
                if playfield.connection.is_none() =>
            {
                self.show(Screen::Paused(Paused::new(playfield)));
            }
            other => self.screen = other,
        }
    }

    fn begin_backspin(&mut self, hold: Hold) {
        let seat = self.context.devices.seat_of(hold, self.context.choice.players).unwrap_or(0);
        match std::mem::take(&mut self.screen) {
            Screen::Playing(playing) => match playing.playfield.session.begin_backspin() {
                Some(scrub) => {
                    let rewinding = Rewinding::new(playing.playfield, scrub, hold, seat);
                    self.show(Screen::Rewinding(rewinding));
                }
                None => self.screen = Screen::Playing(playing),
            },
            Screen::Result(mut result) => {
                result.begin_review(hold, seat);
                self.screen = Screen::Result(result);
            }
            other => self.screen = other,
        }
        if self.screen.time_holder().is_some() {
            self.context.devices.platters.iter_mut().for_each(Platter::heed);
        }
    }

    /// Each run that has an outcome comes through here, once.
    fn finish(&mut self) {
        let Some(playfield) = std::mem::take(&mut self.screen).into_playfield() else { return };
        self.context.scores.record(&playfield, &self.context.settings);
        let game_over = report::game_over(&playfield.session);
        let result = ResultScreen::new(playfield, self.context.now);
        self.show(Screen::Result(result));
        self.dialogs.refresh();
        self.report_changes();
        self.notices.push(Notice::GameOver(game_over));
    }

    /// Makes way for another run. One that was waiting for a backspin has finished all the same.
    fn put_run_away(&mut self) {
        if self.screen.time_holder().is_some() {
            self.release_time();
        }
        let is_waiting = matches!(self.screen, Screen::Playing(_) | Screen::Paused(_));
        let playfield = self.screen.playfield().filter(|_| is_waiting);
        if playfield.is_some_and(|playfield| playfield.session.last_chance().is_some()) {
            self.finish();
        }
    }

    /// Online, the server has begun another run.
    fn join_next_round(&mut self) {
        if let Some(mut playfield) = std::mem::take(&mut self.screen).into_playfield() {
            playfield.run_id = Some(self.context.scores.begin_run());
            self.play(playfield);
        }
    }

    fn name(&mut self, seat: usize, typed: &str, signs: bool) {
        self.context.settings.set_name(seat, typed);
        let name = self.context.settings.name(seat).to_owned();
        if signs {
            self.context.scores.sign(seat, &name);
        }
        if seat == 0 && self.screen.playfield().is_some_and(|field| field.connection.is_some()) {
            self.notices.push(Notice::Send(Outgoing::Name { name, signs }));
        }
    }

    /// Passes on whatever the game has to say to the server. Between runs that is only the wish to
    /// play the next, which waits while a name is being given.
    fn send_commands(&mut self) {
        let is_naming =
            self.screen.is_result() && self.dialogs.is_open() || self.screen.is_naming();
        let playfield = self.screen.playfield_mut().filter(|field| field.connection.is_some());
        if let Some(remote) = playfield.and_then(|field| field.session.remote()) {
            let message = if is_naming { Vec::new() } else { remote.outgoing() };
            if !message.is_empty() {
                self.notices.push(Notice::Send(Outgoing::Bytes(message)));
            }
        }
    }
}
