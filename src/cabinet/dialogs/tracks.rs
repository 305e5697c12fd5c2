//! The crate of the player's own tracks, and the grid of the one that is on.

use super::Action;
use super::form::{FormBuilder, Item};
use crate::audio::analysis::{Analysis, BEATS_PER_BAR, Bands, LEVEL_SECONDS, Verdict};
use crate::cabinet::sound::tracks::{Edit, Tracks};
use crate::cabinet::sound::words;
use crate::cabinet::words::minutes;
use crate::engine::text::Text;
use serde::Serialize;
use tsify::Tsify;

const OVERVIEW_COLUMNS: usize = 300;
/// The close view turns a page this many seconds long.
const PAGE_SECONDS: f64 = 4.0;
const NUDGE_SECONDS: f64 = 0.01;

/// Places run from 0 at the left to 1 at the right.
#[derive(Serialize, Tsify)]
pub struct Waveform {
    /// The low, mid and high levels of the whole track, and the place that is being played.
    #[tsify(type = "number[][]")]
    overview: Vec<Bands>,
    place: f64,
    /// Those of the few seconds around it, and the beats there.
    #[tsify(type = "number[][]")]
    page: Vec<Bands>,
    beats: Vec<BeatLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BeatLine {
    place: f64,
    starts_bar: bool,
    is_now: bool,
}

pub fn fill(form: &mut FormBuilder, tracks: &Tracks) -> Text {
    form.paragraph(words::ABOUT);
    form.show(Item::AddTracks { label: form.say(words::ADD) });
    let chosen = tracks.chosen();
    let (label, detail) = (form.say(words::HOUSE_TRACKS), String::new());
    form.control(Item::Track { label, detail, value: chosen.is_none() }, Action::ChooseTrack(None));
    for track in tracks.labels() {
        let length = minutes(track.seconds.round());
        let detail = format!("{:.1} BPM · {length}", track.grid.bpm);
        let item = Item::Track { label: track.name.clone(), detail, value: Some(track) == chosen };
        form.control(item, Action::ChooseTrack(Some(track.id.clone())));
    }

    let Some(chosen) = chosen else { return words::TRACKS };
    if let Some(track) = tracks.current() {
        let value = waveform(&track.analysis, tracks.place());
        form.show(Item::Waveform { label: form.say(words::WAVEFORM), value });
        if track.analysis.verdict != Verdict::Steady {
            form.paragraph(words::ADDED_UNSTEADY.with(&[&chosen.name]));
        }
        for (label, edit) in [
            (words::HALVE, Edit::Halve),
            (words::DOUBLE, Edit::Double),
            (words::TAP, Edit::Tap),
            (words::EARLIER, Edit::Nudge(-NUDGE_SECONDS)),
            (words::LATER, Edit::Nudge(NUDGE_SECONDS)),
            (words::RESET, Edit::Reset),
        ] {
            form.control(Item::GridButton { label: form.say(label) }, Action::EditGrid(edit));
        }
    } else if tracks.is_loading() {
        form.paragraph(words::LOADING);
    }
    form.button(words::REMOVE, Action::RemoveTrack);
    words::TRACKS
}

fn waveform(analysis: &Analysis, place: f64) -> Waveform {
    let grid = analysis.grid;
    let start = (place.max(0.0) / PAGE_SECONDS).floor() * PAGE_SECONDS;
    let level = |column: usize| {
        let index = (start / LEVEL_SECONDS).round() as usize + column;
        analysis.levels.get(index).copied().unwrap_or_default()
    };
    let beats = grid.beat_at(start).ceil() as i32..grid.beat_at(start + PAGE_SECONDS).ceil() as i32;
    let line = |beat: i32| BeatLine {
        place: (grid.time_of(beat.into()) - start) / PAGE_SECONDS,
        starts_bar: beat % BEATS_PER_BAR as i32 == 0,
        is_now: f64::from(beat) == grid.beat_at(place).floor(),
    };
    Waveform {
        overview: analysis.overview(OVERVIEW_COLUMNS),
        place: place / analysis.seconds,
        page: (0..(PAGE_SECONDS / LEVEL_SECONDS).round() as usize).map(level).collect(),
        beats: beats.map(line).collect(),
    }
}
