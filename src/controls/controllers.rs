//! The MIDI ports that are connected, each with its profile and its lights.

use super::lights::{Lamps, Lights};
use super::midi::Controller;
use super::port::identity;
use super::profile::Profile;
use super::{Signal, built_in};
use std::cmp::Reverse;

/// A host that feeds more port names than this loses the oldest.
const MAX_CONTROLLERS: usize = 32;

pub struct Controllers {
    pub connected: Vec<Controller>,
    outputs: Vec<Lights>,
    /// Those that the player learnt or imported, which outrank the built-in ones.
    saved: Vec<Profile>,
    built_in: Vec<Profile>,
    /// The port whose buttons hints name.
    pub last_used: String,
}

impl Controllers {
    pub fn new(files: &[Profile]) -> Controllers {
        let built_in = built_in::models(files);
        Controllers {
            connected: Vec::new(),
            outputs: Vec::new(),
            saved: Vec::new(),
            built_in,
            last_used: String::new(),
        }
    }

    pub fn is_connected(&self, port: &str) -> bool {
        self.index_of(port).is_some()
    }

    /// The controller on a port, which is connected now if it was not before.
    pub fn on(&mut self, port: &str) -> &mut Controller {
        if let Some(index) = self.index_of(port) {
            return &mut self.connected[index];
        }
        if self.connected.len() == MAX_CONTROLLERS {
            self.connected.remove(0);
        }
        let profile = self.profile_for(port).cloned();
        self.connected.push_mut(Controller::new(port, profile))
    }

    /// Whatever it was holding goes with it.
    pub fn disconnect(&mut self, port: &str) -> Option<Controller> {
        self.index_of(port).map(|index| self.connected.remove(index))
    }

    /// Gives each controller its profile again, if the saved ones have changed.
    pub fn use_saved(&mut self, saved: &[Profile]) {
        if self.saved != saved {
            self.saved = saved.to_vec();
            for index in 0..self.connected.len() {
                let port = self.connected[index].port.clone();
                self.connected[index] = Controller::new(&port, self.profile_for(&port).cloned());
            }
        }
    }

    /// Of several that serve a port, the one that names more of it: a DDJ-SB3 is no DDJ-SB.
    pub fn profile_for(&self, port: &str) -> Option<&Profile> {
        [&self.saved, &self.built_in].into_iter().find_map(|profiles| {
            let serving = profiles.iter().filter(|profile| profile.serves(port));
            serving.min_by_key(|profile| Reverse(identity(&profile.port).len()))
        })
    }

    /// That of the controller which was used last, or else of any that is connected.
    pub fn profile_in_use(&self) -> Option<&Profile> {
        let known = self.connected.iter().filter(|controller| controller.profile.is_some());
        known.min_by_key(|controller| controller.port != self.last_used)?.profile.as_ref()
    }

    /// The movement of wheels that report a speed, and so move between messages.
    pub fn spin_until(&mut self, now: f64) -> Vec<Signal> {
        self.connected.iter_mut().flat_map(|one| one.spin_until(now)).flatten().collect()
    }

    /// The messages that make an output port show `lamps`. With none they put everything out, and
    /// the port is forgotten.
    pub fn light(
        &mut self,
        port: &str,
        lamps: Option<[Lamps; 2]>,
        sysex: bool,
        now: f64,
    ) -> Vec<Vec<u8>> {
        let index = self.outputs.iter().position(|lights| lights.port == port);
        let known = index.map(|index| self.outputs.remove(index));
        let Some(profile) = self.profile_for(port) else { return Vec::new() };
        let Some(lamps) = lamps else {
            return Lights::new(port).update(profile, Default::default(), false, now);
        };
        let mut lights = known.unwrap_or_else(|| Lights::new(port));
        let messages = lights.update(profile, lamps, sysex, now);
        self.outputs.push(lights);
        messages
    }

    fn index_of(&self, port: &str) -> Option<usize> {
        self.connected.iter().position(|controller| controller.port == port)
    }
}
