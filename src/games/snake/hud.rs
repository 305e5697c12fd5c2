//! What is laid over the arena: the count and clock, standings, kill feed, map and advice.

use super::sight::Blip;
use super::view::{DEADLY, EDIBLE, FIRE, View, seat_color};
use crate::engine::clock::TICKS_PER_SECOND;
use crate::engine::prelude::*;

const MARGIN: f64 = 16.0;
const LINE: f64 = 25.0;
const TEXT_SIZE: f64 = 17.0;
const BACKING: Color = palette::GROUND.alpha(0.72);
const COUNT_WIDTH: f64 = 124.0;
const STANDINGS_WIDTH: f64 = 226.0;
const STANDINGS_ROWS: usize = 5;
const MAP_RADIUS: f64 = 72.0;
/// How long a death stays in the feed.
const FEED_TICKS: u32 = ticks(5.0);
/// The clock turns red with this many seconds left.
const HURRY_SECONDS: u32 = 15;
const ADVICE_TICKS: u32 = ticks(3.4);

const ALIVE: Text = text("ALIVE", "生存");
const KILLED: Text = text("{0} ate {1}", "{0} が {1} を撃破");
const BURNED: Text = text("{1} hit the wall", "{1} が壁に激突");
const WATCHING: Text = text("Watching {0}", "{0} を観戦中");
const LAST_TWO: Text = text("Last two!", "一騎打ち!");
const WINS: Text = text("{0} wins the round", "{0} の優勝");
const NOBODY_WINS: Text = text("Nobody wins this round", "このラウンドは勝者なし");
/// Shown one after another as the first round begins.
const ADVICE: [(Text, Color); 3] = [
    (text("Eat the lights to grow", "光を食べて長くなろう"), palette::WHITE),
    (text("Smooth snakes are shorter: ram them", "トゲのないヘビは格下。体当たり!"), EDIBLE[0]),
    (text("Spiked ones kill: shoot them shorter", "トゲのヘビは危険。撃って縮めよう"), DEADLY[0]),
];

impl View<'_> {
    pub fn draw_hud(&self, painter: &mut dyn Painter) {
        let area = self.pane.grown(-MARGIN);
        self.draw_count(painter, area.at(0.0, 0.0));
        self.draw_standings(painter, area.at(1.0, 0.0) - vec2(STANDINGS_WIDTH, 0.0));
        self.draw_feed(painter, area.at(0.0, 1.0));
        self.draw_map(painter, area.at(1.0, 1.0) - vec2(MAP_RADIUS, MAP_RADIUS));
        if let Some((caption, color)) = self.caption() {
            self.draw_caption(painter, &caption.get(self.frame.lang), color, area);
        }
        if self.pane.x > 0.0 {
            painter.fill(Shape::Rect(Rect { w: 4.0, ..self.pane }), palette::MUTED);
        }
    }

    fn caption(&self) -> Option<(Message, Color)> {
        let (round, followed) = (self.sight.round, self.sight.followed.map(|(blip, _)| blip.id));
        match round.finish.map(|finish| finish.winner) {
            Some(Some(winner)) => Some((WINS.with(&[&self.names.of(winner)]), palette::GOLD)),
            Some(None) => Some((NOBODY_WINS.into(), palette::MUTED)),
            None if let Some(notice) = self.sight.notice => Some((notice.into(), palette::WHITE)),
            None if followed? != self.sight.viewer => {
                Some((WATCHING.with(&[&self.names.of(followed?)]), palette::MUTED))
            }
            None if self.sight.alive == 2 => {
                let since = self.sight.tick - self.sight.feed.last()?.tick;
                (since < ADVICE_TICKS).then(|| (LAST_TWO.into(), FIRE))
            }
            None if round.number == 1 && round.age > 0 => {
                let (advice, color) = *ADVICE.get((round.age / ADVICE_TICKS) as usize)?;
                Some((advice.into(), color))
            }
            None => None,
        }
    }

    /// For the dead it goes between the top panels, out of the way of the result screen.
    fn draw_caption(&self, painter: &mut dyn Painter, line: &str, color: Color, area: Rect) {
        let (at, size, room) = if self.sight.snakes.iter().any(|s| s.id == self.sight.viewer) {
            (area.at(0.5, 0.27), 28.0, area.w)
        } else {
            let room = area.w - COUNT_WIDTH - STANDINGS_WIDTH;
            (vec2(area.x + COUNT_WIDTH + room / 2.0, area.y + 18.0), 20.0, room)
        };
        let style = Style::new(size, color.lighter(0.4)).within(room - 3.0 * size);
        let width = (1.08 * style.width_of(line)).min(style.max_width) + 1.4 * size;
        painter.fill(Shape::Round(Rect::around(at, vec2(width, 1.8 * size)), size), BACKING);
        painter.text(line, at, &style);
    }

    /// How many snakes are left, and how much time.
    fn draw_count(&self, painter: &mut dyn Painter, corner: Vec2) {
        let panel = rect(corner.x, corner.y, COUNT_WIDTH, 112.0);
        painter.fill(Shape::Round(panel, 10.0), BACKING);
        let label = Style::new(TEXT_SIZE, palette::MUTED);
        painter.text(ALIVE.get(self.frame.lang), panel.at(0.5, 0.16), &label);
        Lettering::new(30.0, FIRE).draw(
            painter,
            &self.sight.alive.to_string(),
            panel.at(0.5, 0.45),
        );
        let seconds = self.sight.round.ticks_left().div_ceil(TICKS_PER_SECOND);
        let color = if seconds <= HURRY_SECONDS { palette::DANGER } else { palette::MUTED };
        let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
        Lettering::new(15.0, color).draw(painter, &clock, panel.at(0.5, 0.81));
    }

    /// The longest few. The followed snake takes the last row if it is not among them.
    fn draw_standings(&self, painter: &mut dyn Painter, corner: Vec2) {
        let rows = self.sight.leaders.len().min(STANDINGS_ROWS);
        let panel = rect(corner.x, corner.y, STANDINGS_WIDTH, rows as f64 * LINE + 14.0);
        painter.fill(Shape::Round(panel, 10.0), BACKING);
        for (row, &leader) in self.sight.leaders[..rows].iter().enumerate() {
            let trailing = |&(_, place): &(Blip, u32)| row + 1 == rows && place as usize >= rows;
            let (blip, place) =
                self.sight.followed.filter(trailing).unwrap_or((leader, row as u32 + 1));
            let line = rect(panel.x, panel.y + 7.0 + row as f64 * LINE, panel.w, LINE);
            let color = self.color_of(blip.id, blip.length);
            if blip.id == self.sight.viewer {
                painter.fill(Shape::Rect(line), color.alpha(0.2));
            }
            let style = Style::new(TEXT_SIZE, color.lighter(0.5)).aligned(Align::Right);
            let name_style = style.aligned(Align::Left).within(line.w * 0.52);
            painter.text(&place.to_string(), line.at(0.19, 0.5), &style);
            painter.text(&self.names.of(blip.id), line.at(0.23, 0.5), &name_style);
            painter.text(&blip.length.to_string(), line.at(0.96, 0.5), &style);
        }
    }

    fn draw_feed(&self, painter: &mut dyn Painter, corner: Vec2) {
        for (row, death) in self.sight.feed.iter().rev().enumerate() {
            let left = FEED_TICKS.saturating_sub(self.sight.tick - death.tick);
            if left == 0 {
                break;
            }
            let killer = death.killer.map(|id| self.names.of(id)).unwrap_or_default();
            let phrase = if death.killer.is_some() { KILLED } else { BURNED };
            let line = phrase.with(&[&killer, &self.names.of(death.victim)]).get(self.frame.lang);
            let color = death.killer.and_then(seat_color).or(seat_color(death.victim));
            let color = color.unwrap_or(palette::MUTED).alpha((f64::from(left) / 30.0).min(1.0));
            let style = Style::new(TEXT_SIZE, color).aligned(Align::Left).within(self.pane.w * 0.6);
            let width = (1.05 * style.width_of(&line)).min(style.max_width) + 16.0;
            let strip = rect(corner.x, corner.y - (row + 1) as f64 * LINE, width, LINE - 1.0);
            painter.fill(Shape::Round(strip, 6.0), BACKING.alpha(color.opacity()));
            painter.text(&line, strip.at(0.0, 0.5) + vec2(8.0, 0.0), &style);
        }
    }

    /// The arena as it is now, with the longest snakes: triangles are deadly and dots are not.
    fn draw_map(&self, painter: &mut dyn Painter, centre: Vec2) {
        let scale = MAP_RADIUS / self.sight.round.smooth_radius(self.frame.alpha);
        painter.fill(Shape::Circle(centre, MAP_RADIUS), BACKING);
        painter.stroke(Shape::Circle(centre, MAP_RADIUS), 2.0, FIRE);
        let followed = self.sight.followed.map(|(blip, _)| blip);
        for &Blip { id, at, length } in self.sight.leaders.iter().chain(&followed) {
            let (at, color) = (centre + at * scale, self.color_of(id, length));
            if self.sight.is_deadly(id, length) {
                let corners =
                    [vec2(0.0, -5.0), vec2(4.5, 3.0), vec2(-4.5, 3.0)].map(|way| at + way);
                painter.fill(Shape::Line(&corners), color);
            } else {
                painter.fill(Shape::Circle(at, 2.6), color);
            }
            if id.is_player() {
                painter.stroke(Shape::Circle(at, 6.5), 2.0, color);
            }
        }
    }
}
