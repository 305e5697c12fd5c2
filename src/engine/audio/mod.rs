//! Sound as data, and the synthesiser that turns it into samples.

pub mod music;
pub mod sound;
pub mod synth;
