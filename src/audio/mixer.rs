//! Two channels of a mixer, with the one record on both. As on any mixer, it is as loud as the higher
//! fader, and a closed channel's knobs do nothing. The knobs of open channels act one after the other.

use libm::{exp2, pow};

/// A control this near its centre is centred, and this near its bottom is shut.
const DEAD_BAND: f64 = 0.025;
/// The gain of a trim or an EQ that is turned right up: 6 dB.
const BOOST: f64 = 2.0;
/// The filters' cutoffs when they are open, in hertz, and the octaves through which they close.
const HIGHEST: f64 = 20_000.0;
const LOWEST: f64 = 12.0;
const LOW_PASS_OCTAVES: f64 = 7.0;
const HIGH_PASS_OCTAVES: f64 = 8.7;
/// A game's muffle closes the low-pass as far as this share of the knob does.
const MUFFLE: f64 = 0.75;

/// Positions from 0 to 1, with a knob's centre at a half.
#[derive(Clone, Copy)]
pub struct Channel {
    /// Unknown until it moves.
    pub fader: Option<f64>,
    pub trim: f64,
    /// Low, mid and high.
    pub bands: [f64; 3],
    pub filter: f64,
}

impl Default for Channel {
    fn default() -> Channel {
        Channel { fader: None, trim: 0.5, bands: [0.5; 3], filter: 0.5 }
    }
}

#[derive(Default)]
pub struct Mixer {
    pub channels: [Channel; 2],
}

/// What is to be done to the record's sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strip {
    /// Gains, where 1 leaves it alone.
    pub level: f64,
    pub bands: [f64; 3],
    /// Cutoffs, in hertz.
    pub low_pass: f64,
    pub high_pass: f64,
    pub echoes: bool,
}

impl Mixer {
    /// `muffle` is a game's own hand on the filter, from 0 to 1.
    pub fn strip(&self, muffle: f64) -> Strip {
        let faders = self.channels.iter().filter_map(|channel| channel.fader);
        let mut level = faders.map(fader_gain).reduce(f64::max).unwrap_or(1.0);
        let (mut bands, mut closed_highs, mut closed_lows) = ([1.0; 3], MUFFLE * muffle, 0.0_f64);
        let is_open = |channel: &&Channel| channel.fader.is_none_or(|fader| fader > DEAD_BAND);
        for channel in self.channels.iter().filter(is_open) {
            level = (level * knob_gain(channel.trim)).min(BOOST);
            for (gain, position) in bands.iter_mut().zip(channel.bands) {
                *gain = (*gain * knob_gain(position)).min(BOOST);
            }
            closed_highs = closed_highs.max(-turn(channel.filter));
            closed_lows = closed_lows.max(turn(channel.filter));
        }
        Strip {
            level,
            bands,
            low_pass: HIGHEST * exp2(-LOW_PASS_OCTAVES * closed_highs),
            high_pass: LOWEST * exp2(HIGH_PASS_OCTAVES * closed_lows),
            echoes: false,
        }
    }
}

/// From -1 to 1, and 0 throughout the dead band.
fn turn(position: f64) -> f64 {
    let from_centre = position - 0.5;
    ((from_centre.abs() - DEAD_BAND) / (0.5 - 2.0 * DEAD_BAND))
        .clamp(0.0, 1.0)
        .copysign(from_centre)
}

fn knob_gain(position: f64) -> f64 {
    let turn = turn(position);
    if turn < 0.0 { (1.0 + turn) * (1.0 + turn) } else { pow(BOOST, turn) }
}

/// Squared, since the ear hears ratios.
fn fader_gain(position: f64) -> f64 {
    let open = ((position - DEAD_BAND) / (1.0 - DEAD_BAND)).max(0.0);
    open * open
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strip(left: Channel, right: Channel) -> Strip {
        Mixer { channels: [left, right] }.strip(0.0)
    }

    #[test]
    fn the_higher_of_the_faders_that_have_moved_sets_the_level() {
        let at = |fader| Channel { fader, ..Channel::default() };
        assert_eq!(strip(at(None), at(None)).level, 1.0);
        assert_eq!(strip(at(Some(0.0)), at(None)).level, 0.0);
        assert_eq!(strip(at(Some(0.0)), at(Some(1.0))).level, 1.0);
    }

    #[test]
    fn either_channel_kills_a_band_unless_its_fader_is_closed() {
        let open = Channel { fader: Some(1.0), ..Channel::default() };
        let killed = Channel { bands: [0.0, 0.5, 1.0], ..open };
        assert_eq!(strip(open, killed).bands, [0.0, 1.0, BOOST]);
        assert_eq!(strip(killed, killed).bands, [0.0, 1.0, BOOST]);
        assert_eq!(strip(open, Channel { fader: Some(0.0), ..killed }), strip(open, open));
    }
}
