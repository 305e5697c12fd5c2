//! The profiles that come with the game. A file in `profiles/` says only how its controller differs
//! from the one that it is `like`; one with no `port` is a layout that several models share.

use super::profile::{Deck, Profile};

/// The models in these files, each of them whole.
pub fn models(files: &[Profile]) -> Vec<Profile> {
    files.iter().filter(|file| !file.port.is_empty()).map(|file| whole(file, files)).collect()
}

fn whole(file: &Profile, files: &[Profile]) -> Profile {
    let mut profile = Profile { like: None, ..file.clone() };
    if let Some(like) = &file.like {
        let base =
            files.iter().find(|other| other.name == *like).expect("tests read every profile");
        let mut base = whole(base, files);
        inherit_measures(&mut profile.left, &base.left);
        inherit_measures(&mut profile.right, &base.right);
        for (own, inherited) in profile.controls_mut().zip(base.controls_mut()) {
            if own.is_empty() {
                *own = std::mem::take(inherited);
            }
        }
    }
    profile
}

/// An encoding goes with its wheel, and a count of pads with the pads.
fn inherit_measures(deck: &mut Deck, base: &Deck) {
    if deck.wheel.is_empty() {
        deck.encoding = base.encoding;
    }
    if deck.steps_per_turn == 0 {
        deck.steps_per_turn = base.steps_per_turn;
    }
    if deck.pads.is_empty() {
        deck.pads_per_mode = base.pads_per_mode;
    }
}
