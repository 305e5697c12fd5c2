//! Before each leg of a turn: the last game fades into the next, which says how it is played.

use crate::cabinet::context::Context;
use crate::cabinet::playfield::Playfield;
use crate::cabinet::request::Request;
use crate::cabinet::screens::seats::{Seats, draw_players};
use crate::cabinet::view::View;
use crate::cabinet::view::layout::{fitted, rows};
use crate::cabinet::view::widgets::{BUTTON, draw_heading, draw_paragraph};
use crate::cabinet::words;
use crate::controls::Signal;
use crate::controls::devices::Input;
use crate::engine::prelude::*;

const SECONDS: f64 = 3.5;
/// The first also leaves time for a second player to join.
const FIRST_SECONDS: f64 = 5.0;
const FADE_SECONDS: f64 = 1.2;

const LEG: Text = text("Game {0} of {1}", "ゲーム {0}/{1}");
const SO_FAR: Text = text("So far: {0}", "ここまで: {0}");

pub struct Changeover {
    /// The leg that is about to begin.
    pub playfield: Playfield,
    /// The one that has ended. Before the first there is none.
    pub outgoing: Option<Box<Playfield>>,
    seconds: f64,
    seats: Seats,
}

impl Changeover {
    pub fn new(playfield: Playfield, outgoing: Option<Playfield>) -> Changeover {
        Changeover {
            playfield,
            outgoing: outgoing.map(Box::new),
            seconds: 0.0,
            seats: Seats::default(),
        }
    }

    pub fn input(&mut self, Input { signal, .. }: Input, _: &mut Context) -> Option<Request> {
        if signal == Signal::Escape {
            return Some(Request::Pause);
        }
        let players = self.seats.input(signal, self.playfield.session.players());
        players.filter(|_| self.outgoing.is_none()).map(|players| Request::Turn { players })
    }

    pub fn advance(&mut self, seconds: f64) {
        self.seconds += seconds;
    }

    pub fn is_over(&self) -> bool {
        self.seconds_left() <= 0.0
    }

    /// From 0 as it begins to 1 as it ends.
    pub fn progress(&self) -> f64 {
        (self.seconds / (self.seconds + self.seconds_left())).min(1.0)
    }

    pub fn announcement(&self, context: &Context) -> String {
        let session = &self.playfield.session;
        format!("{}, {}", session.info.title, context.say(session.mode().goal))
    }

    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        let fade = (self.seconds / FADE_SECONDS).min(1.0);
        view.draw_field(painter, view.layout.field, view.layout.field_size, 1.0);
        if let Some(outgoing) = self.outgoing.as_ref().filter(|_| fade < 1.0) {
            let size = outgoing.effects.field;
            painter.with(Layer::PLAIN.faded(1.0 - fade), |painter| {
                view.of(outgoing).draw_field(painter, fitted(size, view.layout.field), size, 1.0);
            });
        }
        let Some(turn) = &view.context.party.turn else { return };
        view.draw_menu(painter, 0.45 + 0.35 * fade, |view, painter, sheet| {
            let (info, context) = (view.session.info, view.context);
            let [leg, title, goal, legend, count, foot] =
                rows(sheet.area, [18.0, 54.0, 46.0, 76.0, 56.0, BUTTON], 14.0);
            let legs = Some(turn.plan.legs.len()).filter(|legs| *legs > 1);
            let parts = (legs
                .map(|legs| context.say(LEG.with(&[&(turn.points.len() + 1), &legs])))
                .into_iter())
            .chain(turn.holder.as_ref().map(words::with_streak));
            let style = Style::new(15.0, palette::MUTED);
            painter.text(
                &style.cut_short(&parts.collect::<Vec<_>>().join(" · "), leg.w),
                leg.centre(),
                &style,
            );
            draw_heading(painter, info.title, title, info.accent);
            draw_paragraph(
                painter,
                view.say(view.session.mode().goal),
                goal,
                Style::new(16.0, palette::WHITE),
            );
            view.draw_legend(painter, legend, 0, 1.0);
            draw_heading(
                painter,
                &self.seconds_left().ceil().max(1.0).to_string(),
                count,
                palette::WHITE,
            );
            if self.outgoing.is_none() {
                return draw_players(
                    view,
                    painter,
                    sheet,
                    Rect::around(foot.centre(), vec2(300.0, foot.h)),
                );
            }
            let totals: Vec<String> =
                (0..turn.players).map(|seat| turn.total(seat).to_string()).collect();
            let line = context.say(SO_FAR.with(&[&totals.join(" - ")]));
            painter.text(&line, foot.centre(), &Style::new(22.0, palette::GOLD).within(foot.w));
        });
    }

    fn seconds_left(&self) -> f64 {
        (if self.outgoing.is_some() { SECONDS } else { FIRST_SECONDS }) - self.seconds
    }
}
