//! What the result screen looks like.

use super::naming::{INITIALS, Naming};
use super::{ResultScreen, WATCH_PAD};
use crate::cabinet::view::View;
use crate::cabinet::view::widgets::{Sheet, draw_heading, draw_line};
use crate::cabinet::words;
use crate::controls::{Device, Signal, Switch};
use crate::engine::figures::TIME;
use crate::engine::prelude::*;

impl ResultScreen {
    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        if let Some(review) = &self.review {
            return review.draw(view, painter);
        }
        view.draw_game(painter, self.playfield.between_ticks());
        if self.watching {
            view.draw_way_on(painter, &self.verdict(view.context), words::BACK, Signal::Back);
            return view.on_any_tap(Signal::Back);
        }
        view.draw_menu(painter, 0.82, |view, painter, sheet| self.draw_sheet(view, painter, sheet));
        view.draw_lone_cue(painter);
    }

    fn draw_sheet(&self, view: &mut View, painter: &mut dyn Painter, sheet: Sheet) {
        let (heading, color) = match self.outcome {
            _ if self.leaving => (view.say(words::LEAVE_UNSIGNED).to_owned(), palette::DANGER),
            Outcome::Winner(side) => (self.verdict(view.context), palette::SEATS[side]),
            Outcome::Finished => (self.verdict(view.context), palette::GOLD),
            Outcome::Lost | Outcome::Draw => (self.verdict(view.context), view.session.info.accent),
        };
        draw_heading(painter, &heading, 22.0, 26.0, color);
        let width = 392.0 / self.stats.len() as f64;
        for seat in 0..self.stats.len() {
            let column = rect(-196.0 + width * seat as f64, 54.0, width, 176.0);
            self.draw_figures(view, painter, seat, column);
            let name = Rect::around(column.at(0.5, 1.15), vec2(width.min(250.0) - 12.0, 38.0));
            self.draw_name(view, painter, sheet, seat, name);
        }
        view.draw_buttons(painter, sheet, 288.0, words::PLAY_AGAIN, Some(words::BACK));
        if view.session.game().goes_on() {
            draw_line(painter, view.say(words::WATCH), 350.0, 13.0, palette::MUTED);
            let watch = Signal::Press { side: 0, switch: Switch::Pad(WATCH_PAD) };
            view.hotspot(sheet, rect(-100.0, 340.0, 200.0, 20.0), watch);
        } else if view.session.backspin_meter(None).is_some() {
            let hint = view.backspin_hint(words::SPIN_TO_REVIEW, words::HOLD_TO_REVIEW);
            draw_line(painter, &hint, 350.0, 13.0, palette::MUTED);
        }
    }

    /// The score or the time of a race, large; the run's place; and the other figures as a table.
    fn draw_figures(&self, view: &View, painter: &mut dyn Painter, seat: usize, column: Rect) {
        let mut stats = self.stats[seat].clone();
        let ranked_by = view.session.mode().rankings[0].by.id;
        let raced = ranked_by == TIME.id && self.outcome != Outcome::Lost;
        let main = stats.iter().position(|stat| raced && stat.figure.id == TIME.id);
        let digits = Lettering::new(32.0, palette::SEATS[seat]).within(column.w - 16.0);
        digits.draw(painter, &stats.remove(main.unwrap_or(0)).format(), column.at(0.5, 0.12));

        let is_best = view.context.scores.placing(seat).is_some_and(|run| run.is_personal_best());
        let style = Style::new(15.0, if is_best { palette::GOLD } else { palette::WHITE });
        let placing = self.placing(seat, view.context);
        painter.text(&placing, column.at(0.5, 0.32), &style.within(column.w - 10.0));

        let table = Rect::around(column.centre(), vec2(column.w.min(250.0) - 20.0, column.h));
        let rows = stats.len() as f64;
        let pitch = (102.0 / rows).min(19.0);
        for (row, stat) in stats.iter().enumerate() {
            let y = column.y + 128.0 + pitch * (row as f64 - rows / 2.0);
            let style = Style::new(14.0, palette::MUTED).aligned(Align::Left).within(table.w * 0.6);
            painter.text(view.say(stat.figure.label), vec2(table.x, y), &style);
            let color = if stat.figure.id == ranked_by { palette::GOLD } else { palette::WHITE };
            let value = Style { color, ..style.aligned(Align::Right) };
            painter.text(&stat.format(), vec2(table.right(), y), &value);
        }
    }

    fn draw_name(
        &self,
        view: &mut View,
        painter: &mut dyn Painter,
        sheet: Sheet,
        seat: usize,
        area: Rect,
    ) {
        let Some(placing) = view.context.scores.placing(seat) else { return };
        let (color, device) = (palette::SEATS[seat], view.context.devices.current);
        let has_the_keys = self.signer(device, seat) == seat;
        painter.stroke(
            Shape::Round(area, 10.0),
            1.5,
            color.alpha(if has_the_keys { 0.8 } else { 0.3 }),
        );
        view.hotspot(sheet, area, Signal::EditName(seat));
        let name = match &self.namings[seat] {
            Naming::Settled if placing.entry.name.is_empty() => view.say(words::NO_NAME).to_owned(),
            Naming::Settled => placing.entry.name.clone(),
            Naming::Recent(name) => name.clone(),
            Naming::New => view.say(words::NEW_NAME).to_owned(),
            Naming::Spelling { done, next } => {
                format!("{:_<INITIALS$}", format!("{done}{next}").replace(' ', "_"))
            }
        };
        let style = Style::new(16.0, color).within(area.w - 40.0);
        let confirm = match device {
            // A pointer has a keyboard to hand, so it gets the field to type in.
            Device::Mouse | Device::Touch => {
                return painter.text(
                    &format!("{}: {name}", view.say(words::NAME)),
                    area.centre(),
                    &style,
                );
            }
            Device::Deck => view.context.say(words::PAD.with(&[&1])),
            Device::Keyboard => "Space".to_owned(),
            Device::Gamepad(_) => "A".to_owned(),
        };
        painter.text("‹", area.at(0.06, 0.5), &style);
        painter.text("›", area.at(0.94, 0.5), &style);
        if self.namings[seat] == Naming::Settled {
            painter.text(&name, area.centre(), &style);
        } else {
            painter.text(&name, area.at(0.5, 0.34), &style);
            let hint = format!("{}: {confirm}", view.say(words::OK));
            painter.text(&hint, area.at(0.5, 0.78), &Style::new(11.0, palette::WHITE));
        }
    }
}
