//! A backspin: time is under someone's hand.

use crate::cabinet::context::Context;
use crate::cabinet::playfield::Playfield;
use crate::cabinet::request::Request;
use crate::cabinet::view::View;
use crate::cabinet::view::widgets::{BACKSPIN, draw_heading};
use crate::cabinet::words;
use crate::controls::devices::{Hold, Input};
use crate::controls::{Signal, Switch};
use crate::engine::prelude::*;
use crate::session::Scrub;

pub struct Rewinding {
    pub playfield: Playfield,
    pub grab: TimeGrab,
}

/// A scrub, and whose it is. The result screen has one too, to look back through the run.
pub struct TimeGrab {
    pub scrub: Scrub,
    /// It lasts for as long as this is held.
    pub hold: Hold,
    seat: usize,
}

impl Rewinding {
    pub fn new(mut playfield: Playfield, scrub: Scrub, hold: Hold, seat: usize) -> Rewinding {
        playfield.clear_effects();
        Rewinding { playfield, grab: TimeGrab::new(scrub, hold, seat) }
    }

    pub fn input(&mut self, input: Input, _: &mut Context) -> Option<Request> {
        self.grab.input(input);
        matches!(input.signal, Signal::Play | Signal::Escape).then_some(Request::Pause)
    }

    pub fn advance(&mut self, seconds: f64) {
        self.grab.advance(seconds, &mut self.playfield);
    }

    pub fn release(mut self) -> Playfield {
        self.playfield.session.resume_from(self.grab.scrub);
        self.playfield
    }

    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        self.grab.draw(view, painter);
    }
}

impl TimeGrab {
    pub fn new(scrub: Scrub, hold: Hold, seat: usize) -> TimeGrab {
        TimeGrab { scrub, hold, seat }
    }

    pub fn input(&mut self, input: Input) {
        if let Signal::Turn { amount, .. } = input.signal
            && input.seat == self.seat
        {
            self.scrub.move_by(Scrub::ticks_in(amount));
        }
    }

    /// The game follows once a frame, however far the wheel went.
    pub fn advance(&mut self, seconds: f64, playfield: &mut Playfield) {
        if self.hold.switch == Switch::Rewind {
            self.scrub.rewind(seconds);
        }
        playfield.session.follow(&self.scrub);
    }

    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        view.draw_game(painter, alpha_of(&self.scrub, view));
        draw_scrub(view, painter, &self.scrub, view.layout.field, view.layout.unit);
        view.draw_controls(painter);
    }
}

/// How far the hand is between the tick before the one that is showing, and that one.
pub fn alpha_of(scrub: &Scrub, view: &View) -> f64 {
    (1.0 - (f64::from(view.session.tick()) - scrub.position)).clamp(0.0, 1.0)
}

/// Grooves across the field that move with the hand, and a needle on the time within reach.
pub fn draw_scrub(view: &View, painter: &mut dyn Painter, scrub: &Scrub, field: Rect, unit: f64) {
    painter.fill(Shape::Rect(field), BACKSPIN.alpha(0.07));
    let drift = if view.context.reduced_motion() { 0.0 } else { scrub.position / 20.0 };
    for groove in 0..12 {
        let down = ((f64::from(groove) + drift) / 12.0).fract() * 0.99;
        let line = Rect { y: field.at(0.0, down).y, h: field.h * 0.004, ..field };
        painter.fill(Shape::Rect(line), BACKSPIN.alpha(0.16));
    }
    let plate = Rect { h: 40.0 * unit, ..field };
    painter.fill(Shape::Rect(plate), palette::GROUND.alpha(0.85));
    let line = format!("{} -{:.1}", view.say(words::BACKSPIN), scrub.seconds_back());
    draw_heading(
        painter,
        &line,
        Rect { y: plate.y + 3.0 * unit, h: 24.0 * unit, ..plate },
        BACKSPIN,
    );

    let reach = f64::from(scrub.latest - scrub.earliest).max(1.0);
    let (start, end) = (plate.at(0.06, 0.82), plate.at(0.94, 0.82));
    let needle = end.lerp(start, (f64::from(scrub.latest) - scrub.position) / reach);
    painter.stroke(Shape::Line(&[start, end]), 3.0 * unit, BACKSPIN.alpha(0.3));
    painter.stroke(Shape::Line(&[start, needle]), 3.0 * unit, BACKSPIN);
    painter.fill(Shape::Circle(needle, 4.5 * unit), palette::WHITE);
}
