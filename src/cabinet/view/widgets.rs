//! The few parts that every menu is made of.

use super::View;
use super::layout::fitted;
use crate::cabinet::words;
use crate::controls::pointer::Target;
use crate::controls::{Device, Signal};
use crate::engine::prelude::*;

/// On a field smaller than this, a menu takes the room round it too.
const ROOMY_FIELD: f64 = 360.0;
/// Menus are designed in a box of this size, with the origin at its top middle.
pub const SHEET: Vec2 = vec2(400.0, 360.0);

/// A menu's place on the canvas.
#[derive(Clone, Copy)]
pub struct Sheet(Rect);

impl Sheet {
    pub fn within(room: Rect) -> Sheet {
        Sheet(fitted(SHEET, room))
    }

    pub fn layer(self) -> Layer {
        Layer { origin: self.0.at(0.5, 0.0), ..Layer::fitting(self.0, SHEET.x) }
    }

    pub fn on_canvas(self, area: Rect) -> Rect {
        let scale = self.0.w / SHEET.x;
        Rect::around(self.0.at(0.5, 0.0) + area.centre() * scale, area.size() * scale)
    }
}

/// A line of ordinary text across the middle of a sheet.
pub fn draw_line(painter: &mut dyn Painter, line: &str, y: f64, size: f64, color: Color) {
    painter.text(line, vec2(0.0, y), &Style::new(size, color).within(SHEET.x - 12.0));
}

pub fn draw_heading(painter: &mut dyn Painter, line: &str, y: f64, height: f64, color: Color) {
    Lettering::new(height, color).within(SHEET.x - 24.0).draw(painter, line, vec2(0.0, y));
}

/// A label, and under it the control that stands for it.
pub struct Chip<'a> {
    pub area: Rect,
    pub label: &'a str,
    pub control: Option<&'a str>,
    pub color: Color,
    pub filled: bool,
}

impl Chip<'_> {
    pub fn draw(&self, painter: &mut dyn Painter) {
        let Chip { area, color, .. } = *self;
        let outline = Shape::Round(area, 12.0);
        let ink = if self.filled { palette::GROUND } else { palette::WHITE };
        if self.filled {
            painter.fill(outline, Paint::down(area, &[(0.0, color.lighter(0.35)), (1.0, color)]));
        } else {
            painter.fill(outline, palette::PANEL.alpha(0.85));
            painter.stroke(outline, 1.5, color.alpha(0.6));
        }
        let style = Style::new(18.0, ink).within(area.w - 12.0);
        match self.control {
            Some(control) => {
                painter.text(self.label, area.at(0.5, 0.36), &style);
                painter.text(
                    control,
                    area.at(0.5, 0.74),
                    &Style { size: 13.0, color: ink.alpha(0.8), ..style },
                );
            }
            None => painter.text(self.label, area.centre(), &style),
        }
    }
}

impl View<'_> {
    /// A line on a dark pill, sized to be read over the field. It overhangs a narrow one.
    pub fn draw_caption(&self, painter: &mut dyn Painter, line: &str, at: Vec2) {
        let (field, canvas) = (self.layout.field, self.layout.canvas);
        let room = field.w.max(canvas.w.min(SHEET.x)) * 0.88;
        let style = Style::new((field.h * 0.028).max(12.0), palette::WHITE).within(room);
        let size = vec2(style.width_of(line).min(room) + 1.4 * style.size, 2.1 * style.size);
        let pill = Shape::Round(Rect::around(at, size), size.y / 2.0);
        painter.fill(pill, palette::GROUND.alpha(0.75));
        painter.stroke(pill, 1.0, palette::MUTED.alpha(0.5));
        painter.text(line, at, &style);
    }

    pub fn hotspot(&mut self, sheet: Sheet, area: Rect, signal: Signal) {
        self.hotspots.push((sheet.on_canvas(area), Target::Tap(signal)));
    }

    /// The row at the foot of a sheet: the way on and, if there is one, the way back.
    pub fn draw_buttons(
        &mut self,
        painter: &mut dyn Painter,
        sheet: Sheet,
        y: f64,
        on: Text,
        back: Option<Text>,
    ) {
        let left = if back.is_some() { -45.0 } else { -100.0 };
        let on = (on, Signal::Play, rect(left, y, 200.0, 48.0));
        let back = back.map(|back| (back, Signal::Back, rect(-155.0, y, 100.0, 48.0)));
        for (label, signal, area) in [Some(on), back].into_iter().flatten() {
            let filled = signal == Signal::Play;
            let color = if filled { self.session.info.accent } else { palette::MUTED };
            Chip {
                area,
                label: self.say(label),
                control: self.menu_control(signal),
                color,
                filled,
            }
            .draw(painter);
            self.hotspot(sheet, area, signal);
        }
    }

    /// Arrows either side of something that can be flipped through.
    pub fn draw_arrows(&mut self, painter: &mut dyn Painter, sheet: Sheet, y: f64) {
        for direction in [-1, 1] {
            let (sign, color) = (f64::from(direction), palette::MUTED);
            let tip = vec2(sign * 176.0, y);
            let arrow = [tip + vec2(-sign * 9.0, -10.0), tip, tip + vec2(-sign * 9.0, 10.0)];
            painter.stroke(Shape::Line(&arrow), 3.0, color);
            self.hotspot(
                sheet,
                Rect::around(vec2(sign * 150.0, y), vec2(100.0, 52.0)),
                Signal::Browse(direction),
            );
        }
    }

    /// Dims the field, and lets `contents` draw on a sheet over it.
    pub fn draw_menu(
        &mut self,
        painter: &mut dyn Painter,
        dimming: f64,
        contents: impl FnOnce(&mut Self, &mut dyn Painter, Sheet),
    ) {
        let (field, canvas) = (self.layout.field, self.layout.canvas);
        let cramped = field.w.min(field.h) < ROOMY_FIELD;
        let spare = if self.layout.thumb.is_some() { self.layout.above_the_deck() } else { canvas };
        let (shade, dimming) = if cramped { (spare, dimming + 0.1) } else { (field, dimming) };
        painter.fill(Shape::Rect(shade), palette::GROUND.alpha(dimming));
        let margin = ((shade.w.min(shade.h) - ROOMY_FIELD) * 0.2).max(2.0);
        let sheet = Sheet::within(shade.grown(-margin));
        painter.with(sheet.layer(), |painter| contents(self, painter, sheet));
    }

    pub fn on_any_tap(&mut self, signal: Signal) {
        self.hotspots.push((self.layout.above_the_deck(), Target::Tap(signal)));
    }

    /// Tells someone who is only watching what this is, and which control does `action`.
    pub fn draw_way_on(&self, painter: &mut dyn Painter, what: &str, action: Text, signal: Signal) {
        let is_touch = self.context.devices.current == Device::Touch;
        let press = self.say(if is_touch { words::TAP } else { words::CLICK });
        let control = self.menu_control(signal).unwrap_or(press);
        self.draw_hint(painter, &format!("{what}      {}: {control}", self.say(action)));
    }
}

pub fn draw_logo(painter: &mut dyn Painter, at: Vec2, height: f64) {
    let seam = at - vec2(height * 0.56, 0.0);
    Lettering::new(height, palette::SEATS[0]).aligned(Align::Right).draw(painter, "JOG", seam);
    Lettering::new(height, palette::SEATS[1]).aligned(Align::Left).draw(painter, "CADE", seam);
}
