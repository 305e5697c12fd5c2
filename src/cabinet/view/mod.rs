//! Draws the cabinet, and knows what lies under a pointer.

mod backdrop;
mod deck;
mod hints;
mod layout;
mod picker;
mod result;
mod scoreboard;
mod screens;
mod widgets;

use super::{Cabinet, Status};
use crate::controls::Signal;
use crate::controls::pointer::Target;
use crate::engine::game::Frame;
use crate::engine::geometry::{Rect, Vec2, vec2};
use crate::engine::paint::{Layer, Painter};
use crate::engine::text::Text;
use crate::games::GAMES;
use layout::{Layout, TOUCH_TARGET};

/// The share of the way to its place that the crate turns in a second, to a first approximation.
const CRATE_SPRING: f64 = 12.0;

/// What the view keeps from one frame to the next.
#[derive(Default)]
pub struct Stage {
    /// In CSS pixels.
    pub size: Vec2,
    /// Seconds of animation, which stop in a pause.
    pub time: f64,
    /// The music's position in beats.
    pub beat: f64,
    /// Which sleeve is at the front, with a fraction while they move.
    crate_position: f64,
    /// The buttons that the last frame drew, topmost last.
    hotspots: Vec<(Rect, Target)>,
}

/// One frame being drawn.
struct View<'a> {
    cabinet: &'a Cabinet,
    layout: Layout,
    /// 1 on the beat, falling to 0.
    pulse: f64,
    hotspots: Vec<(Rect, Target)>,
}

impl Stage {
    pub fn advance(&mut self, seconds: f64, bpm: u8, front_sleeve: usize, reduced_motion: bool) {
        self.time += seconds;
        self.beat += seconds * f64::from(bpm) / 60.0;
        let share = if reduced_motion { 1.0 } else { (seconds * CRATE_SPRING).min(1.0) };
        self.crate_position += self.places_from_front(front_sleeve) * share;
    }

    /// How far right of the front a sleeve stands, going the short way round the crate.
    fn places_from_front(&self, sleeve: usize) -> f64 {
        let laps = (sleeve as f64 - self.crate_position) / GAMES.len() as f64;
        (laps - laps.round()) * GAMES.len() as f64
    }
}

impl Cabinet {
    pub fn draw(&mut self, painter: &mut dyn Painter) {
        self.run.effects.field = self.run.game.field(self.stage.size);
        let after_beat = 1.0 - (self.stage.beat - self.stage.beat.floor());
        let pulse = if self.reduced_motion() { 0.0 } else { after_beat * after_beat };
        let mut view = View { cabinet: self, layout: self.layout(), pulse, hotspots: Vec::new() };
        view.draw(painter);
        self.stage.hotspots = view.hotspots;
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::new(self.stage.size, self.run.effects.field, self.run.players)
    }

    pub(super) fn target_at(&self, at: Vec2, layout: &Layout) -> Target {
        let finger_sized = |area: Rect| {
            Rect::around(area.centre(), vec2(area.w.max(TOUCH_TARGET), area.h.max(TOUCH_TARGET)))
                .contains(at)
        };
        let hotspots = || self.stage.hotspots.iter().rev();
        let exact = hotspots().find(|(area, _)| area.contains(at));
        if let Some((_, target)) =
            exact.or_else(|| hotspots().find(|(area, _)| finger_sized(*area)))
        {
            return *target;
        }
        let shown = !matches!(self.status, Status::Picker | Status::Error);
        for (side, deck) in layout.decks.iter().enumerate().filter(|_| shown) {
            let Some(deck) = deck else { continue };
            if let Some(number) = (1..=8).find(|number| deck.pad(*number).contains(at)) {
                return Target::Pad { side, number };
            } else if finger_sized(deck.cue) {
                return Target::Cue { side };
            } else if finger_sized(deck.play) {
                return Target::Tap(Signal::Play);
            } else if let Some(disc) =
                deck.platter.filter(|disc| at.distance(disc.centre()) < disc.w / 2.0)
            {
                return Target::Platter { side, centre: disc.centre() };
            }
        }
        if self.run.backspin.is_some() && layout.lone_cue().is_some_and(finger_sized) {
            return Target::Cue { side: 0 };
        }
        Target::Open { side: usize::from(self.run.players > 1 && at.x > layout.canvas.centre().x) }
    }
}

impl View<'_> {
    fn draw(&mut self, painter: &mut dyn Painter) {
        self.draw_room(painter);
        match self.cabinet.status {
            Status::Picker => self.draw_picker(painter),
            Status::Error => {
                // Above the message, which the shell shows in the middle.
                let canvas = self.layout.canvas;
                self.draw_logo(painter, canvas.at(0.5, 0.16), canvas.w.min(canvas.h) * 0.08)
            }
            _ => {
                self.draw_scoreboard(painter);
                self.draw_decks(painter);
                self.draw_field(painter, self.layout.field);
                self.draw_screen(painter);
                self.draw_sticks(painter);
            }
        }
    }

    /// Draws the running game into `area`, which has the field's shape.
    fn draw_field(&self, painter: &mut dyn Painter, area: Rect) {
        let cabinet = self.cabinet;
        let run = &cabinet.run;
        let alpha = match run.scrub() {
            Some(scrub) => 1.0 - (f64::from(run.ticks) - scrub.position),
            None if cabinet.is_stepping()
                && (run.game.outcome().is_none() || run.game.goes_on()) =>
            {
                cabinet.clock.between_ticks()
            }
            None => 1.0,
        };
        let frame = Frame {
            field: run.effects.field,
            pixel: run.effects.field.x / area.w,
            look: 0,
            alpha,
            pending: if run.game.outcome().is_none() {
                cabinet.devices.hands.pending()
            } else {
                Default::default()
            },
            time: cabinet.stage.time,
            pulse: self.pulse,
            reduced_motion: cabinet.reduced_motion(),
            lang: cabinet.lang(),
            names: [cabinet.name_of(0), cabinet.name_of(1)],
            effects: &run.effects,
        };
        self.draw_floor(painter, area);
        let field = Rect::sized(run.effects.field);
        painter.with(Layer::fitting(area, field.w).clipped(area), |painter| {
            painter.with(Layer::at(run.effects.shake_offset()), |painter| {
                run.game.draw(painter, &frame)
            });
            run.effects.draw_banner(painter, field);
        });
        self.draw_rim(painter, area);
    }

    fn say(&self, text: Text) -> &'static str {
        text.get(self.cabinet.lang())
    }
}
