//! The music: records, the turntable that plays them and the mixer. It knows no game and no browser.

pub mod analysis;
pub mod clock;
mod house;
pub mod mixer;
mod needle;
pub mod pads;
mod picker_track;
pub mod record;
mod resample;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub mod tests;
pub mod turntable;

pub use picker_track::TRACK as PICKER_TRACK;

/// Frames a second. The browser converts tracks to it, and from it to the device's own.
pub const RATE: f64 = 44_100.0;
/// Sound is made in blocks of so many frames: 1.5 ms.
const BLOCK: usize = 64;

/// A sample for the left and one for the right.
pub type Frame = [f32; 2];
type Block = [Frame; BLOCK];
const SILENCE: Block = [[0.0; 2]; BLOCK];

/// What should be heard.
pub struct Mix {
    pub cue: turntable::Cue,
    pub strip: mixer::Strip,
    /// The MIDI number of the key note that effects are played in.
    pub key_note: u8,
    /// Gains, from 0 to 1.
    pub music: f64,
    pub effects: f64,
    /// False while a clip's sound is being recorded for a player who has muted it.
    pub is_audible: bool,
}

/// Makes `block` begin as `before` does.
fn crossfade(before: &Block, block: &mut Block) {
    for (n, (old, new)) in before.iter().zip(block).enumerate() {
        let share = n as f32 / BLOCK as f32;
        *new = [old[0] + (new[0] - old[0]) * share, old[1] + (new[1] - old[1]) * share];
    }
}
