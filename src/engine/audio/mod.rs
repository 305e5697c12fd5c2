//! Sound as data, and the synthesiser that turns an effect into samples.

pub mod music;
pub mod patch;
pub mod song;
pub mod sound;
pub mod synth;

/// What a game that is played on the record itself is doing to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Performance {
    /// While a hand is on it: the seconds by which it has been moved from where the hand took hold.
    pub scratch: Option<f64>,
    pub is_cut: bool,
    /// From 0, open, to 1.
    pub muffle: f64,
}
