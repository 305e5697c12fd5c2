//! A dance track as a few patterns, and the arrangement that spins them out without repeating.

use super::sound::{Tone, Wave};
use crate::engine::rng::Rng;

/// A step is a sixteenth note.
pub const STEPS_PER_BAR: u32 = 16;
const BARS_PER_SECTION: u32 = 8;
/// Kick, hats and bass; then claps and open hats; then chords; then the lead.
pub const LAYERS: u32 = 4;

/// Patterns have a character a step. In `bass` and `lead` a hex digit is a note, so many degrees
/// above the bar's chord; `-` holds it and `.` rests.
#[derive(Debug, PartialEq)]
pub struct Track {
    /// The MIDI number of the minor key's key note, near middle C.
    pub key_note: u8,
    pub bpm: u8,
    /// How late the off-beat steps fall, in per cent of a step.
    pub swing: u8,
    /// The root of each bar's chord: four for the verse, then four for the chorus.
    pub chords: &'static [u8; 8],
    /// `k` is a kick, `c` a clap and `x` both.
    pub drums: &'static [u8; 16],
    /// `h` is a closed hat and `o` an open one.
    pub hats: &'static [u8; 16],
    /// A bar for the verse, then a bar for the chorus.
    pub bass: &'static [u8; 32],
    /// `x` strikes the whole chord and `a` is one note of an arpeggio.
    pub keys: &'static [u8; 16],
    /// Two bars for the verse, then two for the chorus.
    pub lead: &'static [u8; 64],
    pub bass_wave: Wave,
    pub lead_wave: Wave,
}

/// The sections in turn: a verse, a chorus, a chorus with its lead an octave up, or a break
/// without the kick. Every section also rolls its own fills, arpeggios and answers.
const FORM: &[u8] = b"vvccvbcCvvbccCb";

const KICK: [Tone; 2] =
    [Tone::new(Wave::Sine, -5, 0.3, 0.62).gliding(-30), Tone::new(Wave::Noise, 7, 0.012, 0.25)];
const CLAP: Tone = Tone::new(Wave::Noise, 5, 0.2, 0.42);
const HAT: Tone = Tone::new(Wave::Noise, 24, 0.05, 0.1);
const CRASH: Tone = Tone::new(Wave::Noise, 21, 1.2, 0.13);
/// No note rings for longer than this, in seconds.
pub const LONGEST_NOTE: f64 = 2.0;

impl Track {
    pub fn step_seconds(&self) -> f64 {
        15.0 / f64::from(self.bpm)
    }

    /// The tones that begin in a step, counted from the start of the track.
    pub fn tones(&self, step: u32, layers: u32) -> Vec<Tone> {
        let (bar, beat) = (step / STEPS_PER_BAR, (step % STEPS_PER_BAR) as usize);
        let section = bar / BARS_PER_SECTION;
        let part = FORM[section as usize % FORM.len()];
        let chorus = usize::from(part != b'v');
        let is_break = part == b'b';
        let root = i8::try_from(self.chords[4 * chorus + bar as usize % 4] - b'0').unwrap_or(0);
        // Roots above the fourth are taken below the key note, to keep the parts in one register.
        let root = if root > 3 { root - 7 } else { root };
        let seconds = self.step_seconds() as f32;
        let mut this_step = Rng::stream(step, self.bpm.into());
        let mut tones = Vec::new();

        let filling = bar % BARS_PER_SECTION == BARS_PER_SECTION - 1 && beat >= 12;
        if matches!(self.drums[beat], b'k' | b'x') && !is_break && !(filling && beat > 12) {
            tones.extend(KICK);
        }
        match self.hats[beat] {
            b'o' if layers > 1 => tones.push(Tone { length: 0.2, ..HAT }),
            b'o' | b'h' => tones.push(HAT),
            _ if layers > 2 && this_step.chance(0.35) => tones.push(Tone { gain: 0.05, ..HAT }),
            _ => {}
        }
        if layers > 1 && matches!(self.drums[beat], b'c' | b'x') {
            tones.extend([CLAP, Tone { length: 0.02, ..CLAP }.after(0.012)]);
        } else if filling && this_step.chance(0.75) {
            tones.push(Tone { degree: beat as i8 - 9, gain: 0.26, length: 0.1, ..CLAP });
        }
        if layers > 1 && step.is_multiple_of(STEPS_PER_BAR * BARS_PER_SECTION) {
            tones.push(CRASH);
        }

        if let Some((degree, steps)) = note_at(&self.bass[16 * chorus..][..16], beat) {
            let leap = if beat >= 12 && this_step.chance(0.25) { 7 } else { 0 };
            tones.push(Tone::new(
                self.bass_wave,
                root + degree + leap - 14,
                seconds * (1.2 + steps),
                0.24,
            ));
        }

        if layers > 2 || is_break {
            // The arpeggio's shape comes round every half bar, and changes with the section.
            let shape = Rng::stream(section, beat as u32 % 8).pick(&[0, 2, 4, 7, 9, 11]);
            match self.keys[beat] {
                b'x' => tones.extend(
                    [0, 2, 4].map(|third| Tone::new(Wave::Saw, root + third, seconds * 3.0, 0.07)),
                ),
                b'a' => tones.push(Tone::new(Wave::Square, root + shape, seconds * 1.8, 0.07)),
                _ => {}
            }
        }

        let phrase = &self.lead[32 * chorus..][..32];
        if let Some((written, steps)) = note_at(phrase, step as usize % 32).filter(|_| layers > 3) {
            // Every fourth bar answers the phrase, in its rhythm but with other notes of the chord.
            let degree = if bar % 4 == 3 { this_step.pick(&[0, 2, 4, 7, 9]) } else { written };
            let octave = if part == b'C' { 14 } else { 7 };
            let note = Tone::new(
                self.lead_wave,
                root + degree + octave,
                (seconds * (1.5 + 2.0 * steps)).min(0.9),
                0.14,
            );
            tones.extend([note, Tone { gain: 0.05, ..note }.after(3.0 * seconds)]);
        }

        let late = if beat % 2 == 1 { seconds * f32::from(self.swing) / 100.0 } else { 0.0 };
        tones.iter_mut().for_each(|tone| tone.delay += late);
        tones
    }
}

/// The note that begins at a step of a pattern, and how many steps it lasts.
fn note_at(pattern: &[u8], step: usize) -> Option<(i8, f32)> {
    let degree = char::from(pattern[step]).to_digit(16)?;
    let held = pattern[step + 1..].iter().take_while(|mark| **mark == b'-').count();
    Some((degree as i8, 1.0 + held as f32))
}
