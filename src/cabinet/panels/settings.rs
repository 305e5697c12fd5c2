//! The settings, and the keys.

use super::Panel;
use super::form::{Act, Form};
use crate::cabinet::settings::*;
use crate::cabinet::{Cabinet, words};
use crate::controls::keys::key_cap;
use crate::engine::clock::TICKS_PER_SECOND;
use crate::engine::command::SEATS;
use crate::engine::data::Data;
use crate::engine::text::Text;

/// How a dial's values are worded.
enum Scale {
    Percent,
    /// Ticks, as milliseconds; 0 is instant.
    Duration,
    Named(&'static [Text]),
}

const ON_OFF: Scale = Scale::Named(&[words::OFF, words::ON]);

impl Cabinet {
    pub(super) fn settings_form(&self, form: &mut Form) -> Text {
        let lang = form.lang;
        for seat in 0..SEATS {
            form.heading(&form.say(words::PLAYER.with(&[&(seat + 1)])));
            let name = self.settings.name(seat).into();
            form.add(
                "input",
                words::NAME.get(lang),
                name,
                LONGEST_NAME.into(),
                Some(Act::Name(seat)),
            );
            self.add_dial(form, words::SENSITIVITY, &SENSITIVITY[seat], &Scale::Percent);
            self.add_dial(form, words::REVERSE_WHEEL, &REVERSED[seat], &ON_OFF);
        }
        form.heading(words::CONTROLS.get(lang));
        self.add_dial(form, words::USE_CROSSFADER, &CROSSFADER, &ON_OFF);
        self.add_dial(form, words::REPEAT_DELAY, &REPEAT_DELAY, &Scale::Duration);
        self.add_dial(form, words::REPEAT_INTERVAL, &REPEAT_INTERVAL, &Scale::Duration);
        self.add_dial(form, words::SOFT_DROP, &SOFT_DROP, &Scale::Duration);
        form.button(words::KEYS, Act::Open(Panel::Keys));
        form.button(words::CONTROLLERS, Act::Open(Panel::Controllers));

        form.heading(words::SOUND_AND_PICTURE.get(lang));
        self.add_dial(form, words::MUSIC, &MUSIC, &Scale::Percent);
        self.add_dial(form, words::EFFECTS, &EFFECTS, &Scale::Percent);
        self.add_dial(
            form,
            words::REDUCED_MOTION,
            &REDUCED_MOTION,
            &Scale::Named(&[words::AUTOMATIC, words::OFF, words::ON]),
        );
        if self.host.fixed_lang.is_none() {
            self.add_dial(form, words::LANGUAGE, &LANGUAGE, &Scale::Named(&words::LANGUAGES));
        }
        words::SETTINGS
    }

    fn add_dial(&self, form: &mut Form, label: Text, dial: &'static Dial, scale: &Scale) {
        let mut options = Vec::new();
        for index in 0..=(dial.max - dial.min) / dial.step {
            let value = dial.min + index * dial.step;
            options.push(match scale {
                Scale::Percent => format!("{value}%").into(),
                Scale::Duration if value == 0 => words::INSTANT.get(form.lang).into(),
                Scale::Duration => {
                    format!("{} ms", (value * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND)
                        .into()
                }
                Scale::Named(names) => names[value as usize].get(form.lang).into(),
            });
        }
        form.select(
            label,
            ((self.settings.get(dial) - dial.min) / dial.step) as usize,
            options,
            Act::Dial(dial),
        );
    }

    pub(super) fn keys_form(&self, form: &mut Form) -> Text {
        let (lang, set) = (form.lang, self.panels.key_set);
        let sets = words::KEY_SETS.iter().map(|name| Data::from(name.get(lang))).collect();
        form.select(words::KEYS_FOR, set, sets, Act::KeySet);
        for (action, label) in words::KEY_ACTIONS.iter().enumerate() {
            let caps: Vec<String> = self
                .settings
                .keys
                .codes(set, action)
                .map(|code| key_cap(code).to_owned())
                .collect();
            form.add(
                "key",
                label.get(lang),
                caps.join(" ").into(),
                words::PRESS_A_KEY.get(lang).into(),
                Some(Act::Bind(action)),
            );
        }
        form.button(words::RESET_KEYS, Act::ResetKeys);
        form.button(words::BACK, Act::Open(Panel::Settings));
        words::KEYS
    }
}
