//! Every gamepad in the browser's list. Remapping software, or a cable beside Bluetooth, can list
//! one gamepad twice; the entry that only repeats another is kept silent.

use super::gamepad::{Gamepad, Pose};
use super::{Scheme, Signal};
use crate::engine::geometry::Vec2;

/// Browsers list no more than this many.
const GAMEPADS: usize = 4;
/// The two entries of one gamepad report the same thing within this long of each other.
const TWIN_LAG_MS: f64 = 70.0;

#[derive(Default)]
pub struct Gamepads([Entry; GAMEPADS]);

#[derive(Clone, Copy, Default)]
struct Entry {
    gamepad: Gamepad,
    pose: Pose,
    /// When it last stopped being idle.
    stirred_at: f64,
    role: Role,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Untouched,
    Own,
    /// It first stirred together with another, and has done as that one does ever since.
    Twin {
        of: usize,
        differs_since: Option<f64>,
    },
}

impl Gamepads {
    /// `pressed` has a bit for each button.
    pub fn poll(
        &mut self,
        index: usize,
        pressed: u32,
        stick: Vec2,
        now: f64,
        scheme: &Scheme,
    ) -> Vec<Signal> {
        let Some(entry) = self.0.get_mut(index) else { return Vec::new() };
        let pose = entry.gamepad.read(pressed, stick, now);
        if entry.pose.is_idle() {
            entry.stirred_at = now;
        }
        entry.pose = pose;
        let role = self.role_of(index, now);
        let entry = &mut self.0[index];
        entry.role = role;
        entry.gamepad.act(if role == Role::Own { pose } else { Pose::default() }, now, scheme)
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut Gamepad> {
        self.0.get_mut(index).map(|entry| &mut entry.gamepad)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Gamepad> {
        self.0.iter().map(|entry| &entry.gamepad)
    }

    pub fn disconnect(&mut self, index: usize) {
        for (other, entry) in self.0.iter_mut().enumerate() {
            if other == index {
                *entry = Entry::default();
            } else if matches!(entry.role, Role::Twin { of, .. } if of == index) {
                entry.role = Role::Untouched;
            }
        }
    }

    fn role_of(&self, index: usize, now: f64) -> Role {
        let Entry { pose, role, .. } = self.0[index];
        match role {
            Role::Untouched if !pose.is_idle() => {
                let is_original = |other: &Entry| {
                    other.role == Role::Own
                        && other.pose.resembles(pose)
                        && now - other.stirred_at <= TWIN_LAG_MS
                };
                let original = self.0.iter().position(is_original);
                original.map_or(Role::Own, |of| Role::Twin { of, differs_since: None })
            }
            Role::Twin { of, .. } if self.0[of].pose.resembles(pose) => {
                Role::Twin { of, differs_since: None }
            }
            Role::Twin { of, differs_since } => {
                let since = differs_since.unwrap_or(now);
                if now - since > TWIN_LAG_MS {
                    Role::Own
                } else {
                    Role::Twin { of, differs_since: Some(since) }
                }
            }
            Role::Untouched | Role::Own => role,
        }
    }
}
