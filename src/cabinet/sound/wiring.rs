//! What the speaker and the store of tracks ask of the cabinet, and tell it.

use super::tracks::{Label, Refusal};
use super::{Sounds, words};
use crate::audio::Mix;
use crate::audio::analysis::{Analysis, Verdict};
use crate::audio::record::Recording;
use crate::audio::turntable::{Motion, Playhead};
use crate::cabinet::Cabinet;
use crate::cabinet::dialogs::Page;
use crate::engine::document::{self, Json};
use std::rc::Rc;

impl Cabinet {
    /// What should be heard now.
    pub fn mix(&self) -> Mix {
        super::mix(&self.screen, &self.context, &self.dialogs)
    }

    /// The sounds that have been asked for since the last call.
    pub fn take_sounds(&mut self) -> Sounds {
        self.context.audio.take_sounds(self.screen.playfield_mut())
    }

    /// Sets the lights and the backdrop by the music that is really being heard.
    pub fn hear(&mut self, mix: &Mix, playhead: Playhead) {
        if mix.cue.motion == Motion::Stopped {
            return;
        }
        if playhead.tempo.beat.floor() != self.display.beat.floor() && self.dialogs.shows_tracks() {
            self.dialogs.refresh();
        }
        self.display.beat = playhead.tempo.beat;
        if mix.cue.lock.is_none() {
            self.context.audio.tracks.follow(playhead);
        }
    }

    /// The browser has suspended the sound, and will not start it without a click or a key.
    pub fn report_suspended_sound(&mut self) {
        self.advise(crate::cabinet::words::SOUND_WAITS);
    }

    /// A label that is damaged, or is a later release's, is left in storage and not shown.
    pub fn shelve_track(&mut self, stored: &impl Json) {
        if let Ok(label) = document::read(stored) {
            self.context.audio.tracks.shelve(label);
            self.dialogs.refresh();
        }
    }

    pub fn announce_analysis(&mut self, name: &str) {
        self.advise(words::ANALYSING.with(&[&self.track_name(name)]));
    }

    /// Puts a track in the crate, and says what was found.
    pub fn add_track(&mut self, name: &str, analysis: &Analysis) -> Result<Label, Refusal> {
        let name = self.track_name(name);
        let label = self.context.audio.tracks.add(&name, analysis)?.clone();
        self.advise(match analysis.verdict {
            Verdict::Steady => words::ADDED.with(&[&label.name, &format!("{:.1}", label.grid.bpm)]),
            _ => words::ADDED_UNSTEADY.with(&[&label.name]),
        });
        self.dialogs.refresh();
        Ok(label)
    }

    /// Reports the error, and returns its message.
    pub fn refuse_track(&mut self, name: &str, refusal: Refusal) -> String {
        let message = words::refused(refusal).with(&[&self.track_name(name)]);
        self.report_error("bad-track", message.clone());
        self.dialogs.note(message.clone());
        self.context.say(message)
    }

    pub fn put_track_on(&mut self, id: &str, analysis: Analysis, recording: Rc<dyn Recording>) {
        self.context.audio.tracks.put_on(id, analysis, recording);
        self.dialogs.refresh();
    }

    /// A track of the crate could not be put on, so the house tracks play.
    pub fn lose_track(&mut self, id: &str) {
        let tracks = &mut self.context.audio.tracks;
        let name =
            tracks.labels().iter().find(|label| label.id == id).map(|label| label.name.clone());
        tracks.give_up_loading();
        self.dialogs.refresh();
        if let Some(name) = name {
            self.refuse_track(&name, Refusal::Lost);
        }
    }

    pub fn report_track_not_kept(&mut self, code: &'static str) {
        self.report_error(code, words::NOT_KEPT);
    }

    /// Opens the crate for a track that was dropped on the cabinet, unless that would interrupt.
    pub fn show_tracks(&mut self, now: f64) {
        if !self.screen.is_in_play() && !self.dialogs.is_open() {
            self.open_dialog(Page::Tracks, now);
        }
    }

    fn track_name(&self, name: &str) -> String {
        if name.is_empty() { self.context.say(words::UNTITLED) } else { name.to_owned() }
    }
}
