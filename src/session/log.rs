//! Everything that players gave a session, in order, backspins included. With the setup it is enough
//! to play the run again. Only changes are kept, as bytes, so an hour is about a megabyte.

use crate::engine::command::{Aim, Button, Buttons, Commands, Moment, SEATS};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
pub struct Log {
    /// [`Entry`] after entry, in postcard's encoding.
    bytes: Vec<u8>,
    /// What the entries so far leave held.
    held: [Buttons; SEATS],
}

/// One thing that happened to a session.
#[cfg(test)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Tick(Commands),
    /// Play went on from this tick.
    Backspin(u32),
}

/// Each but the last two adds to the commands of the tick to come.
#[derive(Serialize, Deserialize)]
enum Entry {
    Turn { seat: usize, wheel: usize, amount: i32, moved_at: Moment },
    Aim { seat: usize, aim: Aim, moved_at: Moment },
    Press { seat: usize, button: Button, moment: Moment },
    Hold { seat: usize, held: Buttons },
    Tick,
    Backspin { to: u32 },
}

impl Log {
    pub fn push_tick(&mut self, commands: &Commands) {
        for (seat, command) in commands.iter().enumerate() {
            let moved_at = command.moved_at;
            for (wheel, &amount) in command.wheels.iter().enumerate() {
                if amount != 0 {
                    self.push(&Entry::Turn { seat, wheel, amount, moved_at });
                }
            }
            if let Some(aim) = command.aim {
                self.push(&Entry::Aim { seat, aim, moved_at });
            }
            for (button, moment) in command.timed_presses() {
                self.push(&Entry::Press { seat, button, moment });
            }
            if command.held != self.held[seat] {
                self.held[seat] = command.held;
                self.push(&Entry::Hold { seat, held: command.held });
            }
        }
        self.push(&Entry::Tick);
    }

    pub fn push_backspin(&mut self, to: u32) {
        self.push(&Entry::Backspin { to });
    }

    #[cfg(test)]
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let (mut rest, mut held) = (&self.bytes[..], [Buttons::default(); SEATS]);
        std::iter::from_fn(move || {
            let mut commands = Commands::default();
            loop {
                let entry;
                (entry, rest) = postcard::take_from_bytes(rest).ok()?;
                match entry {
                    Entry::Turn { seat, wheel, amount, moved_at } => {
                        commands[seat].wheels[wheel] = amount;
                        commands[seat].moved_at = moved_at;
                    }
                    Entry::Aim { seat, aim, moved_at } => {
                        commands[seat].aim = Some(aim);
                        commands[seat].moved_at = moved_at;
                    }
                    Entry::Press { seat, button, moment } => {
                        _ = commands[seat].press_at(button, moment)
                    }
                    Entry::Hold { seat, held: now } => held[seat] = now,
                    Entry::Backspin { to } => return Some(Event::Backspin(to)),
                    Entry::Tick => {
                        commands.iter_mut().zip(held).for_each(|(c, held)| c.held = held);
                        return Some(Event::Tick(commands));
                    }
                }
            }
        })
    }

    fn push(&mut self, entry: &Entry) {
        let bytes = std::mem::take(&mut self.bytes);
        self.bytes = postcard::to_extend(entry, bytes).expect("an entry is plain data");
    }
}
