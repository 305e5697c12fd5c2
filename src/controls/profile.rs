//! A controller, as data: which messages it sends for what. The built-in profiles and those that
//! learning writes share this format, which docs/controllers.md describes.

use super::wheel::Encoding;
use serde::{Deserialize, Serialize};
use std::fmt::Write;
use wmidi::MidiMessage;

/// Every file in `profiles/`, gathered by the build script.
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/profiles.json"));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub version: u32,
    pub name: String,
    /// It serves any port whose name contains this, ignoring case, spaces and punctuation.
    pub port: String,
    pub left: Deck,
    #[serde(default)]
    pub right: Deck,
    #[serde(default)]
    pub browse: Addresses,
    #[serde(default)]
    pub choose: Addresses,
    /// The high byte and, if there is one, the low byte.
    #[serde(default)]
    pub crossfader: Addresses,
    /// Whether buttons light when they are sent their own note.
    #[serde(default)]
    pub lights: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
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

/// The status byte and first data byte by which a control is known.
pub type Address = [u8; 2];

/// Written in hex, as in `"B0 22, 97 00-07"`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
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
    pub fn built_in() -> Vec<Profile> {
        serde_json::from_str(BUILT_IN).unwrap_or_else(|error| panic!("built-in profile: {error}"))
    }

    pub fn serves(&self, port: &str) -> bool {
        let wanted = plain_name(&self.port);
        !wanted.is_empty() && plain_name(port).windows(wanted.len()).any(|part| part == wanted)
    }

    pub fn decks(&self) -> [&Deck; 2] {
        [&self.left, &self.right]
    }
}

fn plain_name(name: &str) -> Vec<u8> {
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

impl TryFrom<String> for Addresses {
    type Error = String;

    fn try_from(list: String) -> Result<Addresses, String> {
        let mut addresses = Vec::new();
        for entry in list.split(',').filter(|entry| !entry.trim_ascii().is_empty()) {
            let bytes: Vec<Option<u8>> = entry
                .split([' ', '-'])
                .filter(|byte| !byte.is_empty())
                .map(|byte| u8::from_str_radix(byte, 16).ok())
                .collect();
            match bytes[..] {
                [
                    Some(status @ (0x90..=0x9F | 0xB0..=0xBF | 0xE0..=0xEF)),
                    Some(first @ ..0x80),
                    ref rest @ ..,
                ] if let [] | [Some(..0x80)] = rest => {
                    let last = rest.first().copied().flatten().unwrap_or(first);
                    addresses.extend((first..=last).map(|number| [status, number]));
                }
                _ => {
                    return Err(format!(
                        "\"{entry}\" is not an address such as \"B0 22\" or \"97 00-07\""
                    ));
                }
            }
        }
        Ok(Addresses(addresses))
    }
}

impl From<Addresses> for String {
    fn from(addresses: Addresses) -> String {
        let entries: Vec<String> = addresses.0.iter().map(|address| hex(address)).collect();
        entries.join(", ")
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
