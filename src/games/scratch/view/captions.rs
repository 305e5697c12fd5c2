//! The line over the stage: the sound check, the track's name, and each kind of note as it first comes.

use super::lettering;
use super::notes::{color_of, sign};
use crate::engine::prelude::*;
use crate::games::scratch::house::NAMES;
use crate::games::scratch::note::Kind;
use crate::games::scratch::rules::Scratch;
use crate::games::scratch::sound_check::TAPS;

/// A kind is taught from so many seconds before its first note until so many after.
const LESSON: (f64, f64) = (1.8, 1.8);
const LINE_Y: f64 = 52.0;
const SOUND_CHECK: Text = text("TAP HIT TO THE BEAT", "ビートに合わせてヒット");
const NO_NOTES: Text = text("This track has no beat to play", "この曲にはビートがありません");
const LESSONS: [(Kind, Text); 6] = [
    (Kind::Catch, text("TURN TO CATCH", "回してキャッチ")),
    (Kind::Hit, text("HIT ON THE LINE", "ラインでヒット")),
    (Kind::Hold, text("HOLD HIT DOWN", "ヒットを長押し")),
    (Kind::Scratch, text("FLICK THAT WAY", "矢印の向きにこする")),
    (Kind::Spin, text("SPIN IT!", "思いきり回せ!")),
    (Kind::Cut, text("CUT ON THE LINE", "ラインでカット")),
];

pub fn draw(game: &Scratch, painter: &mut dyn Painter, frame: &Frame, now: f64) {
    draw_progress(game, painter, frame.field, now);
    // Until it starts, a menu stands over it.
    if game.time() == 0.0 {
        return;
    }
    let centre = vec2(frame.field.x / 2.0, LINE_Y);
    let taps = game.decks.iter().filter_map(|deck| Some(deck.check.as_ref()?.taps())).max();
    let lessons = LESSONS.iter().filter_map(|&(kind, words)| {
        let first = game.notes.iter().find(|note| note.kind == kind)?;
        (-LESSON.0..LESSON.1).contains(&(now - first.at)).then_some((first, words))
    });
    let lesson = lessons.max_by(|(a, _), (b, _)| a.at.total_cmp(&b.at));
    let plate = |painter: &mut dyn Painter| {
        let area = Rect::around(centre, vec2((frame.field.x - 12.0).min(680.0), 56.0));
        painter.fill(Shape::Round(area, 28.0), palette::GROUND.alpha(0.75));
        area
    };
    match (lesson, taps) {
        (Some((note, words)), None | Some(0)) => {
            let area = plate(painter);
            let layer = Layer::at(area.at(0.0, 0.5) + vec2(52.0, 0.0)).scaled(0.42);
            painter
                .with(layer, |painter| painter.sprite(&sign(note.kind, note.way, 0), Vec2::ZERO));
            let letters = lettering(24.0, color_of(note.kind, 0), frame).within(area.w - 110.0);
            letters.draw(painter, words.get(frame.lang), centre + vec2(40.0, 0.0));
        }
        (_, Some(taps)) => {
            let letters = lettering(22.0, palette::WHITE, frame).within(plate(painter).w - 16.0);
            letters.draw(painter, SOUND_CHECK.get(frame.lang), centre);
            for tap in 0..TAPS {
                let lamp = Shape::Circle(centre + vec2(34.0 * (tap as f64 - 2.0), 340.0), 11.0);
                painter
                    .fill(lamp, if tap < taps { color_of(Kind::Hit, 0) } else { palette::GROUND });
                painter.stroke(lamp, 2.5, color_of(Kind::Hit, 0));
            }
        }
        (None, None) if game.notes.first().is_none_or(|first| now < first.at) => {
            let own = &game.song.name;
            let name = match own.as_str() {
                _ if game.notes.is_empty() => NO_NOTES.get(frame.lang),
                "" => NAMES[game.house].get(frame.lang),
                own => own,
            };
            let style = Style::new((11.0 * frame.pixel).max(28.0), palette::WHITE);
            let line = style.cut_short(name, plate(painter).w - 40.0);
            painter.text(&line, centre, &style);
        }
        (None, None) => {}
    }
}

/// The whole track's energy along the top, lit as far as it has been played.
fn draw_progress(game: &Scratch, painter: &mut dyn Painter, field: Vec2, now: f64) {
    const COLUMNS: usize = 64;
    let (song, pitch) = (&game.song, field.x / COLUMNS as f64);
    for column in 0..COLUMNS {
        let height = 3.0 + 12.0 * song.energy(column * song.energies.len() / COLUMNS);
        let is_played = (column as f64) < COLUMNS as f64 * now / song.seconds;
        let color = if is_played { palette::GOLD } else { palette::WHITE.alpha(0.22) };
        painter.fill(Shape::Rect(rect(pitch * column as f64, 0.0, pitch - 2.0, height)), color);
    }
}
