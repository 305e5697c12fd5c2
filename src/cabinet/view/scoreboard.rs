//! Names, scores, lives and the stage, beside or above the field.

use super::View;
use crate::cabinet::words;
use crate::engine::prelude::*;

const METER_SEGMENTS: u32 = 12;
/// More lives than this are still only this many dots.
const MOST_LIFE_DOTS: u32 = 6;

impl View<'_> {
    pub fn draw_scoreboard(&self, painter: &mut dyn Painter) {
        let (session, layout) = (self.session, &self.layout);
        if let Some(title) = layout.title {
            let letters = Lettering::new(title.h * 0.42, session.info.accent).within(title.w);
            let draw = |painter: &mut dyn Painter| {
                letters.draw(painter, session.info.title, title.centre())
            };
            painter.keep(title.grown(title.h * 0.2), &draw);
        }
        for side in 0..session.game().sides() {
            let standing = session.game().standing(side);
            let (card, color) = (layout.cards[side], palette::SEATS[side]);
            draw_card(
                painter,
                card,
                self.context.name_of(self.session, side),
                &standing.score.to_string(),
                color,
            );
            draw_lives_and_heat(painter, card, standing, color);
        }
        if session.game().sides() == 1 {
            let figure = session.mode().rankings[0].by;
            let best = self.context.scores.table().first().map_or(0, |best| best.value(figure));
            let best = figure.format(best.into());
            draw_card(painter, layout.cards[1], self.say(words::BEST), &best, palette::MUTED);
        }
        self.draw_stage(painter);
    }

    fn draw_stage(&self, painter: &mut dyn Painter) {
        let (session, area) = (self.session, self.layout.stage);
        let Some(stage) = session.game().stage() else {
            let name = Lettering::new(area.h * 0.28, palette::MUTED).plain().within(area.w * 0.95);
            return name.draw(painter, self.say(session.mode().name), area.centre());
        };
        let label = Style::new((area.h * 0.27).max(9.0), palette::MUTED).within(area.w);
        painter.text(self.say(stage.figure.label), area.at(0.5, 0.2), &label);
        Lettering::new(area.h * 0.4, palette::WHITE).within(area.w).draw(
            painter,
            &stage.format(),
            area.at(0.5, 0.68),
        );
    }
}

fn draw_card(painter: &mut dyn Painter, card: Rect, name: &str, figure: &str, color: Color) {
    painter.sprite(&Sprite::new(card_art, card.size(), color), card.centre());
    let inner = card.grown(-card.h * 0.14);
    let label =
        Style::new((card.h * 0.19).max(9.0), color).aligned(Align::Left).within(inner.w * 0.55);
    painter.text(name, inner.at(0.0, 0.12), &label);
    let digits = Lettering::new(card.h * 0.32, color).aligned(Align::Left).within(inner.w);
    digits.draw(painter, figure, inner.at(0.0, 0.66));
}

fn draw_lives_and_heat(painter: &mut dyn Painter, card: Rect, standing: Standing, color: Color) {
    let inner = card.grown(-card.h * 0.14);
    let dot = Sprite::new(life_art, vec2(1.0, 1.0) * (card.h * 0.16).max(6.0), color);
    for life in 0..standing.lives.min(MOST_LIFE_DOTS) {
        painter.sprite(
            &dot,
            inner.at(1.0, 0.12) - vec2(dot.size.x * (0.5 + 1.2 * f64::from(life)), 0.0),
        );
    }
    let pitch = inner.w / f64::from(METER_SEGMENTS);
    for segment in 0..METER_SEGMENTS {
        let lit = f64::from(segment) < standing.heat * f64::from(METER_SEGMENTS);
        let hue = if segment >= METER_SEGMENTS - 2 { palette::DANGER } else { color };
        let led = rect(
            inner.x + pitch * f64::from(segment),
            card.at(0.0, 0.885).y,
            pitch * 0.8,
            card.h * 0.045,
        );
        painter.fill(Shape::Rect(led), hue.alpha(if lit { 1.0 } else { 0.15 }));
    }
}

fn card_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let card = Shape::Round(sprite.area(), sprite.size.y * 0.14);
    let glass = [(0.0, palette::PANEL.alpha(0.9)), (1.0, palette::GROUND.alpha(0.9))];
    painter.fill(card, Paint::down(sprite.area(), &glass));
    painter.stroke(card, 1.0, sprite.color.alpha(0.35));
}

/// A life is a little record.
fn life_art(painter: &mut dyn Painter, sprite: &Sprite) {
    painter.stroke(
        Shape::Circle(Vec2::ZERO, sprite.size.x * 0.32),
        sprite.size.x * 0.36,
        sprite.color,
    );
}
