//! The cabinet as the page sees it: `state()`, the toolbar, and what a screen reader is told.

use super::notice::Notice;
use super::panels::Panel;
use super::{Cabinet, Choice, Status, words};
use crate::engine::data::{Data, record};
use crate::engine::game::Outcome;
use crate::engine::text::{Lang, Message, Text};

/// All that the toolbar and the announcements depend on.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    status: Status,
    choice: Choice,
    lang: Lang,
    demo: bool,
    muted: bool,
    leaving: bool,
    last_chance: bool,
    hands_off: bool,
}

impl Cabinet {
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.report_changes();
        // The controller check can change hundreds of times a second, so it waits for a frame.
        if self.panels.open != Some(Panel::Controllers) || !self.devices.midi_since_frame {
            self.report_panel();
        }
        std::mem::take(&mut self.notices)
    }

    pub fn state(&self) -> Data {
        if self.status == Status::Error {
            return record! { game: Data::Null, status: self.status.name() };
        }
        let field = self.run.effects.field;
        let hash = (!self.run.mode.online).then(|| format!("{:016x}", self.run.game.hash()));
        let state = Data::of(&self.run.game.describe())
            .and("offers", Data::list(self.run.game.offers()))
            .and("status", self.status.name())
            .and("tick", self.run.ticks);
        self.with_run(state)
            .and("hash", hash)
            .and("field", record! { width: field.x, height: field.y })
    }

    pub(super) fn describe_result(&self) -> Data {
        self.with_run(record! { ticks: self.run.ticks })
    }

    fn with_run(&self, record: Data) -> Data {
        let (game, pending) = (&self.run.game, self.devices.hands.pending());
        let players = (0..game.sides()).map(|side| {
            let standing = game.standing(side);
            Data::of(&game.describe_player(side, &pending))
                .and("score", standing.score)
                .and("lives", standing.lives)
        });
        record
            .and("game", self.run.info.id)
            .and("mode", self.run.mode.id)
            .and("players", Data::list(players))
    }

    pub(super) fn advise(&mut self, message: impl Into<Message>) {
        self.notices.push(Notice::Advice(message.into().get(self.lang())));
    }

    pub(super) fn report_error(&mut self, code: &'static str, message: &Message) {
        self.report_changes();
        self.notices.push(Notice::Error { code, message: message.get(self.lang()) });
    }

    /// Tells the player about something that went wrong in the shell. `code` is one of
    /// [`words::TROUBLES`].
    pub fn report_trouble(&mut self, code: &str) {
        if let Some((code, advice)) = words::TROUBLES.iter().find(|(known, _)| *known == code) {
            self.report_error(code, &(*advice).into());
        }
    }

    pub(super) fn report_changes(&mut self) {
        if matches!(self.status, Status::Playing | Status::Over) && self.run.scrub().is_none() {
            for player in 0..self.run.game.sides() {
                let score = self.run.game.standing(player).score;
                if std::mem::replace(&mut self.reported.scores[player], score) != score {
                    self.notices.push(Notice::Score { player, score });
                }
            }
        }
        let screen = Screen {
            status: self.status,
            choice: self.choice,
            lang: self.lang(),
            demo: self.run.is_demo(),
            muted: self.muted(),
            leaving: self.leaving,
            last_chance: self.run.last_chance().is_some(),
            hands_off: self.devices.hands_off_the_page(),
        };
        let before = self.reported.screen.replace(screen);
        if before != Some(screen) {
            self.notices.push(Notice::Toolbar(self.toolbar()));
            let news = |screen: Screen| (screen.status, screen.choice, screen.leaving);
            if before.is_some_and(|before| news(before) != news(screen))
                && self.is_worth_announcing()
            {
                self.notices.push(Notice::Announce(self.announcement()));
            }
        }
        if self.reported.status.replace(self.status) != Some(self.status) {
            self.notices.push(Notice::Status(self.status));
        }
    }

    fn is_worth_announcing(&self) -> bool {
        self.status == Status::Picker || !self.run.is_demo()
    }

    fn toolbar(&self) -> Data {
        let say = |text: Text| text.get(self.lang());
        let in_play = self.is_in_play();
        let main = match self.status {
            _ if in_play && self.link.is_some() => words::LEAVE,
            Status::Playing if self.run.last_chance().is_some() => words::GIVE_UP,
            _ if in_play => words::PAUSE,
            Status::Paused => words::RESUME,
            Status::Over if !self.run.is_demo() => words::PLAY_AGAIN,
            _ => words::START,
        };
        let [red, green, blue, _] = self.info().accent.0;
        record! {
            lang: say(words::LANG_TAG),
            label: say(words::CANVAS_LABEL),
            accent: format!("rgb({red} {green} {blue})"),
            main: say(main),
            connect: say(words::CONNECT),
            sound: say(words::SOUND),
            rankings: say(words::RANKINGS),
            settings: say(words::SETTINGS),
            fullscreen: say(words::FULLSCREEN),
            muted: self.muted(),
            inPlay: in_play,
            keepAwake: in_play && self.devices.hands_off_the_page(),
        }
    }

    fn announcement(&self) -> String {
        let lang = self.lang();
        let (info, mode) = (self.run.info, self.run.mode);
        let parts: Vec<String> = match self.status {
            Status::Picker => vec![info.title.into(), info.tagline.get(lang).into()],
            Status::Ready => {
                let players = words::PLAYERS[self.choice.players - 1].get(lang);
                vec![
                    info.title.into(),
                    self.mode_name(),
                    players.into(),
                    mode.goal.get(lang).into(),
                ]
            }
            Status::Over => {
                let stats = (0..self.run.players).flat_map(|seat| self.run.stats(seat));
                let figures =
                    stats.map(|stat| format!("{} {}", stat.figure.label.get(lang), stat.format()));
                let places = (0..self.run.players).map(|seat| self.placing(seat));
                std::iter::once(self.verdict()).chain(figures).chain(places).collect()
            }
            Status::Paused if self.leaving => vec![words::LEAVE_QUESTION.get(lang).into()],
            Status::Paused => vec![words::PAUSED.get(lang).into()],
            Status::Playing => vec![words::PLAYING.get(lang).into()],
            Status::Rewinding => vec![words::BACKSPIN.get(lang).into()],
            Status::Error => Vec::new(),
        };
        parts.join(", ")
    }

    pub(super) fn mode_name(&self) -> String {
        match self.run.game.stage().filter(|_| self.choice.continuing) {
            Some(stage) => words::CONTINUE_FROM
                .with(&[&stage.figure.label.get(self.lang()), &stage.value])
                .get(self.lang()),
            None => self.run.mode.name.get(self.lang()).into(),
        }
    }

    /// The result screen's headline.
    pub(super) fn verdict(&self) -> String {
        let message = match self.run.game.outcome() {
            Some(Outcome::Winner(side)) => words::WINS.with(&[&self.name_of(side)]),
            Some(Outcome::Finished) => words::COMPLETE.into(),
            _ => words::GAME_OVER.into(),
        };
        message.get(self.lang())
    }

    /// How a seat's run stands in the rankings.
    pub(super) fn placing(&self, seat: usize) -> String {
        let lang = self.lang();
        let Some(placed) = &self.scores.results[seat] else {
            return words::NOT_RANKED.get(lang).into();
        };
        if self.run.mode.online {
            let place = placed.place.map(|place| words::PLACED_ONLINE.with(&[&place]).get(lang));
            return place.unwrap_or_default();
        }
        let place = placed.place.map(|place| words::PLACED.with(&[&place]).get(lang));
        let best = match &placed.personal_best {
            _ if placed.blank => return place.unwrap_or_default(),
            _ if placed.is_record() => words::NEW_RECORD.into(),
            // Of two players with no names, the best may well be the other's.
            Some(best) if self.run.players > 1 && self.settings.name(seat).is_empty() => {
                words::BEST_SO_FAR.with(&[best])
            }
            Some(best) => words::PERSONAL_BEST.with(&[best]),
            None => words::NEW_PERSONAL_BEST.into(),
        };
        place.map(|place| place + " · ").unwrap_or_default() + &best.get(lang)
    }

    pub(super) fn name_of(&self, side: usize) -> &str {
        match self.settings.name(side) {
            _ if side >= self.run.players || self.run.is_demo() => "BOT",
            "" => ["P1", "P2"][side],
            name => name,
        }
    }
}
