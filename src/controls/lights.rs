//! The controller's lamps and level meters. No game depends on them.

use super::profile::{Addresses, Profile};

/// The DDJ-FLX4 is reported to keep its lamps alight only while it hears this. It is not
/// part of a profile, so that an imported file can never send SysEx.
const KEEP_ALIVE: [u8; 12] =
    [0xF0, 0x00, 0x40, 0x05, 0x00, 0x00, 0x04, 0x05, 0x00, 0x50, 0x02, 0xF7];
const KEEP_ALIVE_MS: f64 = 200.0;
/// A timer that fires a little early is still on time.
const SLACK_MS: f64 = 10.0;
/// A value for each number of lit segments on a level meter.
const METER_VALUES: [u8; 6] = [0x00, 0x33, 0x4B, 0x5D, 0x6D, 0x7F];

/// What should be alight on one deck.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lamps {
    /// A bit for each pad.
    pub pads: u8,
    pub play: bool,
    pub cue: bool,
    /// From 0 to 1.
    pub meter: f64,
}

/// What one output port has been sent.
pub struct Lights {
    pub port: String,
    shown: Option<[Lamps; 2]>,
    refreshed_at: f64,
    /// The pad whose turn it is to be sent again.
    next_pad: usize,
}

impl Lights {
    pub fn new(port: &str) -> Lights {
        Lights { port: port.to_owned(), shown: None, refreshed_at: f64::NEG_INFINITY, next_pad: 0 }
    }

    /// The messages that bring the deck up to date: whatever has changed and, five times a second,
    /// a part of the rest, in case it has faded or was overwritten.
    pub fn update(
        &mut self,
        profile: &Profile,
        wanted: [Lamps; 2],
        sysex: bool,
        now: f64,
    ) -> Vec<Vec<u8>> {
        let mut messages = Vec::new();
        let refresh = now - self.refreshed_at >= KEEP_ALIVE_MS - SLACK_MS;
        if refresh {
            (self.refreshed_at, self.next_pad) = (now, (self.next_pad + 1) % 8);
            let flx4 = Profile { port: "FLX4".into(), ..Profile::default() };
            messages.extend((sysex && flx4.serves(&self.port)).then(|| KEEP_ALIVE.to_vec()));
        }
        let before = self.shown.replace(wanted);
        for (side, deck) in profile.decks().into_iter().enumerate().filter(|_| profile.lights) {
            let lamps = wanted[side];
            let mut send =
                |addresses: &Addresses, every: usize, first: usize, value: u8, due: bool| {
                    let chosen = addresses
                        .0
                        .iter()
                        .skip(first)
                        .step_by(every)
                        .filter(|_| due || before.is_none());
                    messages.extend(chosen.map(|&[status, number]| vec![status, number, value]));
                };
            let was = before.map_or(lamps, |before| before[side]);
            let lit = |on: bool| if on { 0x7F } else { 0 };
            for pad in 0..deck.mode_length() {
                let due =
                    (lamps.pads ^ was.pads) >> pad & 1 == 1 || refresh && pad == self.next_pad;
                send(&deck.pads, deck.mode_length(), pad, lit(lamps.pads >> pad & 1 == 1), due);
            }
            let slow_refresh = refresh && self.next_pad == 0;
            send(&deck.play, 1, 0, lit(lamps.play), slow_refresh || lamps.play != was.play);
            send(&deck.cue, 1, 0, lit(lamps.cue), slow_refresh || lamps.cue != was.cue);
            // A meter fades by itself, so one that is lit is always refreshed.
            let level = meter_value(lamps.meter);
            send(&deck.meter, 1, 0, level, refresh && level > 0 || level != meter_value(was.meter));
        }
        messages
    }
}

fn meter_value(level: f64) -> u8 {
    METER_VALUES[((level * 5.0).ceil() as usize).min(5)]
}
