//! What every screen is drawn with, and what lies under a pointer.

mod backdrop;
pub mod deck;
mod hints;
pub mod layout;
mod scoreboard;
pub mod widgets;

use super::context::Context;
use super::playfield::Playfield;
use super::screens::Screen;
use super::sound;
use crate::controls::Device;
use crate::controls::pointer::{Surface, Target};
use crate::controls::seating::Seating;
use crate::engine::prelude::*;
use crate::session::Session;
use layout::{Layout, TOUCH_TARGET};

/// What is kept from one frame to the next.
#[derive(Default)]
pub struct Display {
    /// In CSS pixels.
    pub size: Vec2,
    /// The music's position in beats.
    pub beat: f64,
    /// Seconds of animation, which stop in a pause.
    time: f64,
    /// The controls that the last frame drew, topmost last.
    hotspots: Vec<(Rect, Target)>,
}

/// One frame being drawn.
pub struct View<'a> {
    pub context: &'a Context,
    pub session: &'a Session,
    pub layout: Layout,
    screen: &'a Screen,
    playfield: &'a Playfield,
    /// A dialog is open.
    covered: bool,
    time: f64,
    beat: f64,
    /// 1 on the beat, falling to 0.
    pulse: f64,
    pub hotspots: Vec<(Rect, Target)>,
}

impl Display {
    pub fn advance(&mut self, seconds: f64, screen: &Screen) {
        if !matches!(screen, Screen::Paused(_)) {
            self.time += seconds;
            self.beat += seconds * f64::from(sound::track(screen).bpm) / 60.0;
        }
    }

    pub fn draw(
        &mut self,
        painter: &mut dyn Painter,
        screen: &Screen,
        context: &Context,
        covered: bool,
    ) {
        let canvas = Rect::sized(self.size);
        backdrop::draw_room(painter, canvas, context.choice.info().accent);
        let Some(playfield) = screen.playfield() else {
            // Above the message, which the shell shows in the middle.
            return widgets::draw_logo(
                painter,
                canvas.at(0.5, 0.16),
                canvas.w.min(canvas.h) * 0.08,
            );
        };
        let after_beat = 1.0 - self.beat.rem_euclid(1.0);
        let mut view = View {
            context,
            session: &playfield.session,
            layout: self.layout(&playfield.session),
            screen,
            playfield,
            covered,
            time: self.time,
            beat: self.beat,
            pulse: if context.reduced_motion() { 0.0 } else { after_beat * after_beat },
            hotspots: Vec::new(),
        };
        screen.draw(&mut view, painter);
        self.hotspots = view.hotspots;
    }

    #[cfg(test)]
    pub fn hotspots(&self) -> &[(Rect, Target)] {
        &self.hotspots
    }

    /// Until the new screen has been drawn, none of its controls can have been aimed at.
    pub fn forget_hotspots(&mut self) {
        self.hotspots.clear();
    }

    pub fn target_at(&self, at: Vec2, session: &Session) -> Target {
        let finger_sized = |area: &Rect| {
            Rect::around(area.centre(), vec2(area.w.max(TOUCH_TARGET), area.h.max(TOUCH_TARGET)))
        };
        let hotspots = || self.hotspots.iter().rev();
        let exact = hotspots().find(|(area, _)| area.contains(at));
        let near = || hotspots().find(|(area, _)| finger_sized(area).contains(at));
        let side = usize::from(session.players() > 1 && at.x > self.size.x / 2.0);
        exact.or_else(near).map_or(Target::Open { side }, |(_, target)| *target)
    }

    pub fn surface(&self, session: &Session, seating: &Seating) -> Surface {
        let (area, field) = (self.layout(session).field, session.game().field(self.size));
        // With two players, a mouse that is merely nudged must not take anyone's seat.
        let seat = if session.players() == 1 { Some(0) } else { seating.find(Device::Mouse, 0) };
        let on_canvas = |point: Vec2| area.at(0.0, 0.0) + point * (area.w / field.x);
        Surface {
            field: area,
            anchor: seat.map(|seat| on_canvas(session.game().anchor(seat, field))),
        }
    }

    fn layout(&self, session: &Session) -> Layout {
        Layout::new(self.size, session.game().field(self.size), session.players())
    }
}

impl View<'_> {
    /// The scoreboard, the decks and the field, `alpha` of the way through a tick.
    pub fn draw_game(&mut self, painter: &mut dyn Painter, alpha: f64) {
        self.draw_scoreboard(painter);
        self.draw_decks(painter);
        self.draw_field(painter, self.layout.field, self.layout.canvas.size(), alpha);
    }

    /// Draws the game into `area`, which has the shape of its field in a `room` of this size.
    pub fn draw_field(&self, painter: &mut dyn Painter, area: Rect, room: Vec2, alpha: f64) {
        let (context, game, effects) = (self.context, self.session.game(), &self.playfield.effects);
        let field = game.field(room);
        let frame = Frame {
            field,
            pixel: field.x / area.w,
            alpha,
            pending: self.screen.pending(),
            time: self.time,
            pulse: self.pulse,
            reduced_motion: context.reduced_motion(),
            lang: context.lang(),
            names: [0, 1].map(|side| context.name_of(self.session, side)),
            look: 0,
            effects,
        };
        self.draw_floor(painter, area);
        painter.with(Layer::fitting(area, field.x).clipped(area), |painter| {
            painter.with(Layer::at(effects.shake_offset()), |painter| game.draw(painter, &frame));
            effects.draw_banner(painter, Rect::sized(field));
        });
        self.draw_rim(painter, area);
    }

    pub fn say(&self, text: Text) -> &'static str {
        text.get(self.context.lang())
    }
}
