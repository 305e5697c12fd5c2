//! What the controller's lights should show.

use super::{Cabinet, Status};
use crate::controls::lights::{Lamps, Lights};

/// Half of a blink: two a second, within the limit on flashing.
const BLINK_MS: f64 = 250.0;
/// A record's show lasts this long, and moves on this often.
const SHOW_MS: f64 = 3000.0;
const CHASE_MS: f64 = 90.0;

impl Cabinet {
    /// The messages to send to an output port now. With `on` false they put everything out, and
    /// the port is forgotten.
    pub fn lights(&mut self, port: &str, on: bool, sysex: bool, now: f64) -> Vec<Vec<u8>> {
        let outputs = &mut self.devices.outputs;
        let known = outputs
            .iter()
            .position(|lights| lights.port == port)
            .map(|index| outputs.remove(index));
        let mut lights = known.filter(|_| on).unwrap_or_else(|| Lights::new(port));
        let Some(profile) = self.profile_for(port) else { return Vec::new() };
        let lamps = if on { [self.lamps(0, now), self.lamps(1, now)] } else { Default::default() };
        let messages = lights.update(profile, lamps, sysex && on, now);
        self.devices.outputs.extend(on.then_some(lights));
        messages
    }

    fn lamps(&self, side: usize, now: f64) -> Lamps {
        let run = &self.run;
        let blink = ((now / BLINK_MS) as u64).is_multiple_of(2);
        let since = now - self.entered_at;
        if self.status == Status::Over
            && since < SHOW_MS
            && self.scores.results.iter().flatten().any(|run| run.is_record())
        {
            // A light chases round the pads while the meters climb.
            let beat = (since / CHASE_MS) as usize;
            let pads = 1 << [0, 1, 2, 3, 7, 6, 5, 4][beat % 8];
            return Lamps { pads, play: blink, cue: !blink, meter: (beat % 6) as f64 / 5.0 };
        }
        let in_play = self.is_in_play();
        let backspin = run.backspin.as_ref().map(|backspin| backspin.level());
        // A lone player's spare meter is the backspin's; with two, it takes both while it matters.
        let shows_backspin =
            side >= run.players || run.scrub().is_some() || run.last_chance().is_some();
        let heat = run.game.standing(side.min(run.players - 1)).heat;
        Lamps {
            pads: (0..8)
                .filter(|pad| self.pad_function(pad + 1).is_some())
                .map(|pad| 1 << pad)
                .sum(),
            play: in_play || blink,
            cue: in_play
                && backspin.is_some_and(|level| level > 0.0)
                && (blink || run.last_chance().is_none()),
            meter: if in_play { backspin.filter(|_| shows_backspin).unwrap_or(heat) } else { 0.0 },
        }
    }
}
