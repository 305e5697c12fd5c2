//! The result screen: how the run went, where it stands, and whose it was.

use super::View;
use super::widgets::{Sheet, draw_heading, draw_line};
use crate::cabinet::menus::SETTINGS_PAD;
use crate::cabinet::scores::naming::{INITIALS, Naming, spelt};
use crate::cabinet::words;
use crate::controls::pointer::Target;
use crate::controls::{Device, Signal};
use crate::engine::figures::TIME;
use crate::engine::prelude::*;

impl View<'_> {
    pub fn draw_result(&mut self, painter: &mut dyn Painter, sheet: Sheet) {
        let cabinet = self.cabinet;
        let run = &cabinet.run;
        let color = match run.game.outcome() {
            Some(Outcome::Winner(side)) => palette::SEATS[side],
            Some(Outcome::Finished) => palette::GOLD,
            _ => run.info.accent,
        };
        draw_heading(painter, &cabinet.verdict(), 22.0, 26.0, color);
        let width = 392.0 / run.players as f64;
        for seat in 0..run.players {
            let column = rect(-196.0 + width * seat as f64, 54.0, width, 176.0);
            self.draw_figures(painter, seat, column);
            self.draw_name(
                painter,
                sheet,
                seat,
                Rect::around(column.at(0.5, 1.15), vec2(width.min(250.0) - 12.0, 38.0)),
            );
        }
        self.draw_buttons(painter, sheet, 288.0, words::PLAY_AGAIN, Some(words::BACK));
        if run.backspin.is_some() {
            let hint = self.backspin_hint(words::SPIN_TO_REVIEW, words::HOLD_TO_REVIEW);
            draw_line(painter, &hint, 350.0, 13.0, palette::MUTED);
        }
    }

    /// The score or the time of a race, large; the run's place; and the other figures as a table.
    fn draw_figures(&self, painter: &mut dyn Painter, seat: usize, column: Rect) {
        let cabinet = self.cabinet;
        let mut stats = cabinet.run.stats(seat);
        let ranked_by = cabinet.run.mode.rankings[0].by.id;
        let raced = ranked_by == TIME.id && cabinet.run.game.outcome() != Some(Outcome::Lost);
        let main = stats.iter().position(|stat| raced && stat.figure.id == TIME.id);
        let digits = Lettering::new(32.0, palette::SEATS[seat]).within(column.w - 16.0);
        digits.draw(painter, &stats.remove(main.unwrap_or(0)).format(), column.at(0.5, 0.12));

        let is_best =
            cabinet.scores.results[seat].as_ref().is_some_and(|placed| placed.is_personal_best());
        let style = Style::new(15.0, if is_best { palette::GOLD } else { palette::WHITE })
            .within(column.w - 10.0);
        painter.text(&cabinet.placing(seat), column.at(0.5, 0.32), &style);

        let table = Rect::around(column.centre(), vec2(column.w.min(250.0) - 20.0, column.h));
        let rows = stats.len() as f64;
        let pitch = (102.0 / rows).min(19.0);
        for (row, stat) in stats.iter().enumerate() {
            let y = column.y + 128.0 + pitch * (row as f64 - rows / 2.0);
            let style = Style::new(14.0, palette::MUTED).aligned(Align::Left).within(table.w * 0.6);
            painter.text(self.say(stat.figure.label), vec2(table.x, y), &style);
            let color = if stat.figure.id == ranked_by { palette::GOLD } else { palette::WHITE };
            let value = Style { color, ..style.aligned(Align::Right) };
            painter.text(&stat.format(), vec2(table.right(), y), &value);
        }
    }

    fn draw_name(&mut self, painter: &mut dyn Painter, sheet: Sheet, seat: usize, area: Rect) {
        let cabinet = self.cabinet;
        let Some(placed) = &cabinet.scores.results[seat] else { return };
        let color = palette::SEATS[seat];
        let device = cabinet.devices.current;
        let has_the_keys = cabinet.signer(seat) == seat;
        painter.stroke(
            Shape::Round(area, 10.0),
            1.5,
            color.alpha(if has_the_keys { 0.8 } else { 0.3 }),
        );
        let name = match &placed.naming {
            Naming::Settled if cabinet.settings.name(seat).is_empty() => {
                self.say(words::NO_NAME).to_owned()
            }
            Naming::Settled => cabinet.settings.name(seat).to_owned(),
            Naming::Recent(index) => {
                cabinet.settings.recent_names.get(*index).cloned().unwrap_or_default()
            }
            Naming::New => self.say(words::NEW_NAME).to_owned(),
            Naming::Spelling(letters) => spelt(letters) + &"_".repeat(INITIALS - letters.len()),
        };
        let style = Style::new(16.0, color).within(area.w - 40.0);
        let confirm = match device {
            // A pointer has a keyboard to hand, so it gets the field to type in.
            Device::Mouse | Device::Touch => {
                painter.text(&format!("{}: {name}", self.say(words::NAME)), area.centre(), &style);
                return self.hotspots.push((
                    sheet.on_canvas(area),
                    Target::Pad { side: seat, number: SETTINGS_PAD },
                ));
            }
            Device::Deck => words::PAD.with(&[&1]).get(cabinet.lang()),
            Device::Keyboard => "Space".to_owned(),
            Device::Gamepad(_) => self.menu_control(Signal::Choose).unwrap_or("").to_owned(),
        };
        self.hotspots
            .push((sheet.on_canvas(area), Target::Pad { side: seat, number: SETTINGS_PAD }));
        painter.text("‹", area.at(0.06, 0.5), &style);
        painter.text("›", area.at(0.94, 0.5), &style);
        if placed.naming == Naming::Settled {
            painter.text(&name, area.centre(), &style);
        } else {
            painter.text(&name, area.at(0.5, 0.34), &style);
            painter.text(
                &format!("{}: {confirm}", self.say(words::OK)),
                area.at(0.5, 0.78),
                &Style::new(11.0, palette::WHITE),
            );
        }
    }
}
