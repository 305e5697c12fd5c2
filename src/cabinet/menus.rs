//! How the picker and the ready, pause and result screens are worked.

use super::panels::Panel;
use super::{CONFIRM, Cabinet, Status, TICK, words};
use crate::controls::{Device, Signal};
use crate::engine::command::Button;
use crate::engine::game::Mode;
use crate::engine::text::Text;
use crate::games::GAMES;

/// A result screen ignores the game's own buttons for this long, since they are being mashed.
const RESULT_GUARD_MS: f64 = 900.0;
/// The pads that open dialogs, everywhere but in play and on the ready screen.
pub const SETTINGS_PAD: u8 = 3;
pub const RANKINGS_PAD: u8 = 4;

impl Cabinet {
    pub(super) fn navigate(&mut self, side: usize, signal: Signal) {
        let signal = match signal {
            Signal::Turn { amount, .. } => match self.devices.platters[side].notches(amount) {
                0 => return,
                notches => Signal::Browse(notches),
            },
            other => other,
        };
        if self.panels.open.is_some() {
            return self.work_panel(signal);
        }
        let back = matches!(signal, Signal::Back | Signal::Escape);
        let confirm = matches!(signal, Signal::Choose | Signal::Pad { number: 1, down: true, .. });
        match (self.status, signal) {
            // Only a demo is navigated while it plays: any sign of a person starts their own run.
            (
                Status::Playing,
                Signal::Browse(_) | Signal::Choose | Signal::Pad { down: true, .. },
            ) => self.start(self.now),
            (Status::Paused, _) if back && !self.leaving => self.leaving = true,
            (Status::Ready | Status::Playing | Status::Paused | Status::Over, _) if back => {
                self.leave()
            }

            (Status::Ready, Signal::Browse(items)) => self.browse_modes(items),
            (Status::Ready, Signal::Vertical(_)) => self.choose_players(3 - self.choice.players),
            (Status::Ready, Signal::Cue { .. }) => self.choose_players(1),
            (Status::Ready, Signal::Choose) => self.start(self.now),
            (Status::Ready, Signal::Pad { down: true, .. }) => {
                self.devices.joined[side] = true;
                if self.devices.joined == [true; 2] {
                    self.choose_players(2);
                }
            }
            (Status::Ready | Status::Playing | Status::Rewinding | Status::Error, _) => {}
            _ if self.is_guarding_result() => {}

            // On release, so that a finger's click does not land on the dialog that it opened.
            (_, Signal::Pad { number: SETTINGS_PAD, down: false, .. }) => {
                self.open_panel(Panel::Settings, self.now)
            }
            (_, Signal::Pad { number: RANKINGS_PAD, down: false, .. }) => {
                self.open_panel(Panel::Rankings, self.now)
            }
            (Status::Picker, Signal::Browse(items)) => {
                self.choice.game = wrap(self.choice.game, items, GAMES.len());
                self.sounds.push((&TICK, self.choice.game as i8));
                self.show_picker();
            }
            (Status::Picker, _) if confirm || signal == Signal::Play => {
                self.sounds.push((&CONFIRM, 0));
                self.show_ready();
            }
            (Status::Paused, _) if confirm => self.resume(self.now),
            (Status::Over, Signal::Vertical(_)) => {
                self.scores.signing = (self.scores.signing + 1) % self.run.players
            }
            (Status::Over, Signal::Browse(items)) => self.browse_names(self.signer(side), items),
            (Status::Over, _) if confirm => {
                let signed = self.confirm_name(self.signer(side));
                if !signed && signal == Signal::Choose {
                    self.start(self.now);
                }
            }
            _ => {}
        }
    }

    pub(super) fn is_guarding_result(&self) -> bool {
        self.status == Status::Over && self.now - self.entered_at < RESULT_GUARD_MS
    }

    /// The seat whose name is being chosen: each deck has its own, and other devices take turns.
    pub(super) fn signer(&self, side: usize) -> usize {
        let own_deck = self.devices.current == Device::Deck;
        (if own_deck { side } else { self.scores.signing }) % self.run.players
    }

    /// What a pad does on this screen, and the game's button if that is what it presses.
    pub(super) fn pad_function(&self, number: u8) -> Option<(Text, Option<Button>)> {
        let label = match (self.status, number) {
            (_, 1..=3) if self.panels.open.is_some() => words::OK,
            _ if self.panels.open.is_some() => return None,
            (Status::Ready | Status::Playing | Status::Rewinding, _) => {
                return self
                    .action_of_pad(number)
                    .map(|action| (action.label, Some(action.button)));
            }
            (_, 1) => words::OK,
            (_, SETTINGS_PAD) => words::SETTINGS,
            (_, RANKINGS_PAD) => words::RANKINGS,
            _ => return None,
        };
        Some((label, None))
    }

    pub(super) fn wheel_label(&self, side: usize) -> Text {
        match self.status {
            Status::Over => words::SIGN,
            _ => {
                self.info().axes
                    [if self.run.players == 1 { side % self.info().axes.len() } else { 0 }]
                .label
            }
        }
    }

    fn leave(&mut self) {
        self.sounds.push((&TICK, -7));
        if self.config.picker { self.show_picker() } else { self.show_ready() }
    }

    /// A game's modes, less the online one at their end if there is no server.
    pub(super) fn offered(&self, modes: &'static [Mode]) -> &'static [Mode] {
        match modes {
            [local @ .., last] if last.online && self.config.server.is_none() => local,
            all => all,
        }
    }

    /// The ready screen lists the modes, and then the chance to continue if there is one.
    pub(super) fn menu_position(&self) -> (usize, usize) {
        let modes = self.offered(self.info().modes).len();
        let current = if self.choice.continuing { modes } else { self.choice.mode };
        (current, modes + usize::from(self.furthest() > 0))
    }

    fn browse_modes(&mut self, items: i32) {
        let (current, count) = self.menu_position();
        let next = wrap(current, items, count);
        self.choice.continuing = next == self.offered(self.info().modes).len();
        self.choice.mode = if self.choice.continuing { 0 } else { next };
        self.sounds.push((&TICK, next as i8));
        self.show_ready();
    }

    fn choose_players(&mut self, players: usize) {
        self.devices.joined = [false; 2];
        if players != self.choice.players && !self.run.mode.online {
            self.choice.players = players;
            self.devices.seating = Default::default();
            self.sounds.push((&TICK, 2 * players as i8));
            self.show_ready();
        }
    }
}

/// The index that is `by` places from `index` in a ring of `count`.
pub fn wrap(index: usize, by: i32, count: usize) -> usize {
    (index as i32 + by).rem_euclid(count as i32) as usize
}
