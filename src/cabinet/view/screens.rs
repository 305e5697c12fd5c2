//! What lies over the field: the ready and pause screens, and the marks of a backspin.

use super::View;
use super::widgets::{Chip, Sheet, draw_heading, draw_line};
use crate::cabinet::{Status, words};
use crate::controls::pointer::Target;
use crate::controls::{Device, Signal};
use crate::engine::clock::TICKS_PER_SECOND;
use crate::engine::prelude::*;

/// On a field smaller than this, a menu takes the room round it too.
const ROOMY_FIELD: f64 = 360.0;
const DEMO_MARK_PERIOD: u32 = ticks(12.0);
/// How long a settled result screen stays over a game that goes on.
const READING_MS: f64 = 2000.0;
const BACKSPIN: Color = Color::hex(0xFF8A2A);

impl View<'_> {
    pub fn draw_screen(&mut self, painter: &mut dyn Painter) {
        let (cabinet, run) = (self.cabinet, &self.cabinet.run);
        match cabinet.status {
            _ if run.scrub().is_some() => self.draw_scrub(painter),
            Status::Playing if run.is_demo() => self.draw_demo_mark(painter),
            Status::Playing if run.last_chance().is_some() => self.draw_last_chance(painter),
            Status::Playing => self.draw_coach(painter),
            // The host's own level is left in sight.
            Status::Ready if cabinet.level().is_some() => {
                return self.draw_menu(painter, 0.25, View::draw_choices);
            }
            Status::Ready => return self.draw_menu(painter, 0.8, View::draw_ready),
            Status::Paused => return self.draw_menu(painter, 0.72, View::draw_paused),
            // The result steps aside for whatever is still going on, until the next input.
            Status::Over
                if run.game.goes_on()
                    && cabinet.now > cabinet.awake_until + READING_MS
                    && !cabinet.is_naming() =>
            {
                self.draw_way_on(painter, &cabinet.verdict(), words::PLAY_AGAIN);
                self.play_on_any_tap();
            }
            Status::Over => self.draw_menu(painter, 0.82, View::draw_result),
            _ => {}
        }
        if let Some(cue) = self.layout.lone_cue().filter(|_| run.backspin.is_some()) {
            self.draw_cue(painter, cue);
        }
    }

    fn draw_menu(
        &mut self,
        painter: &mut dyn Painter,
        dimming: f64,
        contents: fn(&mut Self, &mut dyn Painter, Sheet),
    ) {
        let (field, canvas) = (self.layout.field, self.layout.canvas);
        let cramped = field.w.min(field.h) < ROOMY_FIELD;
        let spare = if self.layout.thumb.is_some() { self.layout.above_the_deck() } else { canvas };
        let shade = if cramped { spare } else { field };
        painter.fill(
            Shape::Rect(shade),
            palette::GROUND.alpha(if cramped { dimming + 0.1 } else { dimming }),
        );
        let margin = ((shade.w.min(shade.h) - ROOMY_FIELD) * 0.2).max(2.0);
        let sheet = Sheet::within(shade.grown(-margin));
        painter.with(sheet.layer(), |painter| contents(self, painter, sheet));
    }

    fn draw_ready(&mut self, painter: &mut dyn Painter, sheet: Sheet) {
        let cabinet = self.cabinet;
        let info = cabinet.run.info;
        draw_heading(painter, info.title, 38.0, 36.0, info.accent);
        draw_line(painter, self.say(info.tagline), 78.0, 16.0, palette::MUTED);

        Lettering::new(22.0, palette::WHITE).within(290.0).draw(
            painter,
            &cabinet.mode_name(),
            vec2(0.0, 130.0),
        );
        self.draw_arrows(painter, sheet, 130.0);
        let (current, count) = cabinet.menu_position();
        for item in 0..count {
            let at = vec2((item as f64 - (count - 1) as f64 / 2.0) * 16.0, 158.0);
            let (radius, color) =
                if item == current { (4.5, info.accent) } else { (2.5, palette::MUTED) };
            painter.fill(Shape::Circle(at, radius), color);
        }
        let goal =
            if cabinet.choice.continuing { words::CONTINUE_GOAL } else { cabinet.run.mode.goal };
        draw_line(painter, self.say(goal), 184.0, 15.0, palette::WHITE);
        self.draw_choices(painter, sheet);
    }

    /// How many players, and whether to start.
    fn draw_choices(&mut self, painter: &mut dyn Painter, sheet: Sheet) {
        let cabinet = self.cabinet;
        let counts = if cabinet.run.mode.online { &[][..] } else { &words::PLAYERS };
        for (index, &label) in counts.iter().enumerate() {
            let area = rect(-155.0 + 160.0 * index as f64, 216.0, 150.0, 48.0);
            let chosen = cabinet.choice.players == index + 1;
            let control = match cabinet.devices.current {
                Device::Deck => Some(["CUE", self.say(words::PAD_ON_EACH_DECK)][index]),
                Device::Keyboard | Device::Gamepad(_) => Some("↑ ↓"),
                Device::Mouse | Device::Touch => None,
            };
            let (label, color) = (self.say(label), palette::SEATS[index]);
            Chip { area, label, control: control.filter(|_| !chosen), color, filled: chosen }
                .draw(painter);
            if !chosen {
                self.hotspot(sheet, area, Signal::Vertical(1));
            }
        }
        self.draw_buttons(
            painter,
            sheet,
            296.0,
            words::START,
            cabinet.config.picker.then_some(words::BACK),
        );
    }

    fn draw_paused(&mut self, painter: &mut dyn Painter, sheet: Sheet) {
        let heading = if self.cabinet.leaving { words::LEAVE_QUESTION } else { words::PAUSED };
        let color =
            if self.cabinet.leaving { palette::DANGER } else { self.cabinet.run.info.accent };
        draw_heading(painter, self.say(heading), 130.0, 34.0, color);
        self.draw_buttons(painter, sheet, 200.0, words::RESUME, Some(words::LEAVE));
    }

    fn draw_demo_mark(&mut self, painter: &mut dyn Painter) {
        // It comes and goes, so that it never hides the game for long.
        if self.cabinet.run.ticks % DEMO_MARK_PERIOD < DEMO_MARK_PERIOD / 4 {
            self.draw_way_on(painter, self.say(words::DEMO), words::START);
        }
        self.play_on_any_tap();
    }

    fn play_on_any_tap(&mut self) {
        self.hotspots.push((self.layout.above_the_deck(), Target::Tap(Signal::Play)));
    }

    /// Tells someone who is only watching what this is, and how to play.
    fn draw_way_on(&self, painter: &mut dyn Painter, what: &str, action: Text) {
        let press = match self.cabinet.devices.current {
            Device::Touch => words::TAP,
            _ => words::CLICK,
        };
        let control = self.menu_control(Signal::Play).unwrap_or(self.say(press));
        self.draw_hint(painter, &format!("{what}      {}: {control}", self.say(action)));
    }

    fn draw_last_chance(&self, painter: &mut dyn Painter) {
        let field = self.layout.field;
        painter.fill(Shape::Rect(field), palette::GROUND.alpha(0.45));
        let heading = Lettering::new(field.h * 0.055, BACKSPIN).within(field.w * 0.85);
        heading.draw(painter, self.say(words::LAST_CHANCE), field.at(0.5, 0.4));
        let left = self.cabinet.run.last_chance().unwrap_or(0.0);
        let fuse = Rect::around(field.at(0.5, 0.48), vec2(field.w * 0.6 * left, field.h * 0.008));
        painter.fill(Shape::Rect(fuse), BACKSPIN);
        let hint = self.backspin_hint(words::SPIN_BACK, words::HOLD_TO_REWIND);
        self.draw_caption(painter, &hint, field.at(0.5, 0.56));
    }

    /// Grooves across the field that move with the hand, and a needle on the time within reach.
    fn draw_scrub(&self, painter: &mut dyn Painter) {
        let (Some(scrub), field) = (self.cabinet.run.scrub(), self.layout.field) else { return };
        painter.fill(Shape::Rect(field), BACKSPIN.alpha(0.07));
        for groove in 0..12 {
            let drift = if self.cabinet.reduced_motion() { 0.0 } else { scrub.position / 20.0 };
            let down = ((f64::from(groove) + drift) / 12.0).fract() * 0.99;
            let line = Rect { y: field.at(0.0, down).y, h: field.h * 0.004, ..field };
            painter.fill(Shape::Rect(line), BACKSPIN.alpha(0.16));
        }
        let back = f64::from(scrub.latest) - scrub.position;
        let tenths = (back * 10.0 / f64::from(TICKS_PER_SECOND)).round() as u32;
        let line = format!("{} -{}.{}", self.say(words::BACKSPIN), tenths / 10, tenths % 10);
        let plate = Rect::around(field.at(0.5, 0.065), vec2(field.w * 0.78, field.h * 0.1));
        painter.fill(Shape::Round(plate, plate.h * 0.2), palette::GROUND.alpha(0.8));
        Lettering::new(field.h * 0.032, BACKSPIN).within(plate.w * 0.9).draw(
            painter,
            &line,
            plate.at(0.5, 0.38),
        );

        let reach = f64::from(scrub.latest - scrub.earliest).max(1.0);
        let (start, end) = (plate.at(0.06, 0.8), plate.at(0.94, 0.8));
        let needle = end.lerp(start, back / reach);
        painter.stroke(Shape::Line(&[start, end]), plate.h * 0.06, BACKSPIN.alpha(0.3));
        painter.stroke(Shape::Line(&[start, needle]), plate.h * 0.06, BACKSPIN);
        painter.fill(Shape::Circle(needle, plate.h * 0.09), palette::WHITE);
    }
}
