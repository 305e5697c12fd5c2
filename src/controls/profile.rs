//! A controller, as data: which messages it sends for what. The built-in profiles and those that
//! learning writes share this format, which docs/controllers.md describes.

use super::wheel::Encoding;
use crate::engine::data::Data;
use crate::engine::stored::{Format, Misfit, Stored, Unreadable, stored};
use std::fmt::Write;
use wmidi::MidiMessage;

/// Every file in `profiles/` as one JSON array, gathered by the build script.
pub const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/profiles.json"));
pub const FORMAT: Format = Format { name: "jogcade-controller", version: 1 };
/// Eight pads in eight modes on two layers are 128; a longer list is a mistake.
const MAX_ADDRESSES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub name: String,
    /// It serves any port whose name contains this, ignoring case, spaces and punctuation.
    pub port: String,
    pub left: Deck,
    pub right: Deck,
    pub browse: Addresses,
    pub choose: Addresses,
    /// The high byte and, if there is one, the low byte.
    pub crossfader: Addresses,
    /// Whether buttons light when they are sent their own note.
    pub lights: bool,
}

stored!(Profile {
    "name": name, "port": port, "left": left, "right": right,
    "browse": browse, "choose": choose, "crossfader": crossfader, "lights": lights,
});

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deck {
    pub wheel: Addresses,
    pub encoding: Encoding,
    /// Negative for a wheel that counts anticlockwise.
    pub steps_per_turn: i32,
    pub touch: Addresses,
    pub play: Addresses,
    pub cue: Addresses,
    pub load: Addresses,
    /// Pads 1 to 8, and then the same again for each further pad mode.
    pub pads: Addresses,
    pub filter: Addresses,
    pub meter: Addresses,
}

stored!(Deck {
    "wheel": wheel, "encoding": encoding, "stepsPerTurn": steps_per_turn, "touch": touch,
    "play": play, "cue": cue, "load": load, "pads": pads, "filter": filter, "meter": meter,
});

/// The status byte and first data byte by which a control is known.
pub type Address = [u8; 2];

/// Written in hex, as in `"B0 22, 97 00-07"`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Addresses(pub Vec<Address>);

/// A message from a control, reduced to its address and a value from 0 to 127.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub address: Address,
    pub value: u8,
}

impl Reading {
    /// None for clock, SysEx, junk and all else that no control sends.
    pub fn parse(bytes: &[u8]) -> Option<Reading> {
        let (address, value) = match MidiMessage::try_from(bytes).ok()? {
            MidiMessage::NoteOn(channel, note, velocity) => {
                ([0x90 | channel.index(), note.into()], velocity.into())
            }
            MidiMessage::NoteOff(channel, note, _) => ([0x90 | channel.index(), note.into()], 0),
            MidiMessage::ControlChange(channel, control, value) => {
                ([0xB0 | channel.index(), control.into()], value.into())
            }
            // Some wheels send their position as pitch bend, whose low byte wraps like any other.
            MidiMessage::PitchBendChange(channel, bend) => {
                ([0xE0 | channel.index(), 0], u16::from(bend) as u8 & 0x7F)
            }
            _ => return None,
        };
        Some(Reading { address, value })
    }
}

impl Profile {
    pub fn read(data: &Data) -> Result<Profile, Unreadable> {
        let mut profile = Profile::default();
        FORMAT.load(data, &mut profile)?;
        let missing =
            |key: &str, expected| Err(Unreadable::Damaged(Misfit::new(expected).within(&key)));
        if plain_name(&profile.port).is_empty() {
            missing("port", "part of the controller's name")
        } else if profile.left.wheel.0.is_empty() {
            missing("left/wheel", ADDRESSES)
        } else if profile
            .decks()
            .iter()
            .any(|deck| deck.steps_per_turn == 0 && !deck.wheel.0.is_empty())
        {
            missing("stepsPerTurn", "a whole number other than 0")
        } else {
            Ok(profile)
        }
    }

    pub fn serves(&self, port: &str) -> bool {
        let wanted = plain_name(&self.port);
        !wanted.is_empty() && plain_name(port).windows(wanted.len()).any(|part| part == wanted)
    }

    pub fn decks(&self) -> [&Deck; 2] {
        [&self.left, &self.right]
    }
}

/// Without case, spaces or punctuation.
pub fn plain_name(name: &str) -> Vec<u8> {
    let significant = |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphanumeric();
    name.bytes().filter(significant).map(|byte| byte.to_ascii_lowercase()).collect()
}

impl Addresses {
    pub fn position(&self, address: Address) -> Option<usize> {
        self.0.iter().position(|known| *known == address)
    }

    pub fn contains(&self, address: Address) -> bool {
        self.0.contains(&address)
    }
}

const ADDRESSES: &str = "a list such as \"B0 22, 97 00-07\"";

impl Stored for Addresses {
    fn save(&self) -> Data {
        let entries: Vec<String> = self.0.iter().map(|address| hex(address)).collect();
        entries.join(", ").into()
    }

    fn load(&mut self, data: &Data) -> Result<(), Misfit> {
        let Data::Text(list) = data else { return Err(Misfit::new(ADDRESSES)) };
        self.0.clear();
        for entry in list.as_bytes().split(|byte| *byte == b',') {
            let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
            let words =
                entry.split(|byte| matches!(byte, b' ' | b'-')).filter(|word| !word.is_empty());
            let bytes: Vec<Option<u8>> = words
                .map(|word| {
                    if let [high, low] = *word {
                        Some(digit(high)? << 4 | digit(low)?)
                    } else {
                        None
                    }
                })
                .collect();
            let (status, first, last) = match bytes[..] {
                [] => continue,
                [Some(status), Some(only)] => (status, only, only),
                [Some(status), Some(first), Some(last)] => (status, first, last),
                _ => return Err(Misfit::new(ADDRESSES)),
            };
            let is_control =
                matches!(status & 0xF0, 0x90 | 0xB0 | 0xE0) && first <= last && last < 0x80;
            if !is_control || self.0.len() > MAX_ADDRESSES {
                return Err(Misfit::new(ADDRESSES));
            }
            self.0.extend((first..=last).map(|number| [status, number]));
        }
        Ok(())
    }
}

/// Bytes as they are written in MIDI documents: `B0 22 41`.
pub fn hex(bytes: &[u8]) -> String {
    let mut written = String::new();
    for byte in bytes {
        let gap = if written.is_empty() { "" } else { " " };
        let _ = write!(written, "{gap}{byte:02X}");
    }
    written
}
