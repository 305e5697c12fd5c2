//! A private room for online play: making one, joining one, and inviting friends to it.

use super::Action;
use super::form::{FormBuilder, Item, Linked};
use crate::cabinet::context::Context;
use crate::cabinet::words;
use crate::engine::remote::LONGEST_ROOM;
use crate::engine::rng::Rng;
use crate::engine::text::{Text, text};

const ABOUT: Text = text(
    "Friends who give the same name meet in a room of their own. Capitals do not matter.",
    "同じ名前を入れた人どうしが、専用のルームで遊べます。大文字と小文字は区別しません。",
);
const MAKE: Text = text("Make a room", "ルームを作る");
const NAME: Text = text("Room", "ルーム名");
const INVITE: Text = text("Copy an invitation", "招待リンクをコピー");
const LEAVE: Text = text("Play with anyone", "誰とでも遊ぶ");

/// Letters that are hard to mishear, and too few vowels to spell anything.
const LETTERS: &[u8] = b"CFHJKLQRSWXZ234679";
const NAME_LENGTH: usize = 5;

pub fn fill(form: &mut FormBuilder, context: &Context) -> Text {
    let online = &context.online;
    form.paragraph(ABOUT);
    form.button(MAKE, Action::MakeRoom);
    form.button(LEAVE, Action::Room);
    let (label, value) = (form.say(NAME), online.room.clone().unwrap_or_default());
    form.control(Item::Input { label, value, longest: LONGEST_ROOM }, Action::Room);
    form.ok_button();
    if let Some(room) = &online.room {
        form.link(Linked::Room, INVITE, String::new(), room);
        form.qr_code(Linked::Room, room);
    }
    words::ROOM
}

pub fn new_name(rng: &mut Rng) -> String {
    (0..NAME_LENGTH).map(|_| char::from(rng.pick(LETTERS))).collect()
}

/// None for a blank.
pub fn tidy(typed: &str) -> Option<String> {
    Some(typed.trim().chars().take(LONGEST_ROOM).collect()).filter(|name: &String| !name.is_empty())
}
