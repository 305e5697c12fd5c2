//! Where a server's answers are handed in. One that cannot be read is taken for no answer.

use super::{Roster, Seed};
use crate::cabinet::context::Context;
use crate::cabinet::dialogs::Dialogs;
use crate::cabinet::notice::Notice;
use crate::cabinet::screens::Screen;
use crate::cabinet::words;
use crate::engine::document::Json;
use crate::engine::name::tidy_name;
use crate::session::Figures;
use serde::Deserialize;

pub struct Desk<'a> {
    pub screen: &'a mut Screen,
    pub context: &'a mut Context,
    pub dialogs: &'a mut Dialogs,
    pub notices: &'a mut Vec<Notice>,
}

/// A text message on the socket.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum News {
    /// The id of the player's last run, unless it came to nothing.
    Recorded(Option<String>),
    Room(Roster),
}

#[derive(Deserialize)]
struct Seeds {
    seeds: Vec<Seed>,
}

#[derive(Deserialize)]
struct Counted {
    /// By seat.
    ids: Vec<Option<String>>,
}

#[derive(Deserialize)]
struct LastRun {
    id: String,
    figures: Figures,
}

impl Desk<'_> {
    pub fn news(&mut self, message: &impl Json) {
        match message.decode() {
            Ok(News::Recorded(id)) => self.identify(vec![id]),
            Ok(News::Room(roster)) => {
                let people = roster.people.iter().map(|name| tidy_name(name)).collect();
                let roster = Roster { people, ..roster };
                self.notices
                    .extend(roster.line().map(|line| Notice::Advice(self.context.say(line))));
                self.context.online.roster = Some(roster);
            }
            Err(_) => {}
        }
    }

    pub fn rankings(&mut self, board: &str, answer: &impl Json) {
        self.context.scores.take_shared(board, answer);
        self.dialogs.refresh();
    }

    pub fn seeds(&mut self, answer: &impl Json) {
        if let Ok(Seeds { seeds }) = answer.decode() {
            self.context.online.seeds.extend(seeds);
        }
    }

    pub fn counted(&mut self, run: &str, answer: &impl Json) {
        if let Ok(Counted { ids }) = answer.decode()
            && self.context.scores.latest_run() == Some(run)
        {
            self.identify(ids);
        }
    }

    /// `cause` is in the server's own words.
    pub fn refused(&mut self, cause: &str) {
        let advice = words::NOT_COUNTED.with(&[&format!("{cause:.120}")]);
        self.notices.push(Notice::Advice(self.context.say(advice)));
    }

    /// The snake may have played on after the connection went, and the server has the last word.
    pub fn last_run(&mut self, ticket: u32, answer: &impl Json) {
        if let (Ok(LastRun { id, figures }), Screen::Result(result)) =
            (answer.decode(), &mut *self.screen)
            && result.playfield.ticket.as_ref().is_some_and(|own| own.number == ticket)
        {
            result.amend(&figures);
            self.identify(vec![Some(id)]);
        }
    }

    fn identify(&mut self, ids: Vec<Option<String>>) {
        let Context { scores, online, .. } = self.context;
        scores.shared.own_ids = ids;
        scores.board().into_iter().for_each(|board| online.fetch_rankings(board));
    }
}
