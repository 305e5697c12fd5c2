//! Gathers input between ticks into commands. Each input goes to the tick in which it happened,
//! not the frame in which it was noticed, so a run is the same at any refresh rate.

use super::Device;
use crate::engine::command::{Aim, Button, Buttons, Commands, SEATS};

#[derive(Default)]
pub struct Hands {
    /// In order of arrival.
    queue: Vec<Timed>,
    /// What was held at the end of the last tick.
    held: [Buttons; SEATS],
    /// The keys, pads and fingers that are down now.
    grips: Vec<Grip>,
}

/// One physical thing holding one button.
#[derive(Clone, Copy, PartialEq)]
pub struct Grip {
    pub device: Device,
    pub switch: u8,
    pub seat: usize,
    pub button: Button,
}

#[derive(Clone, Copy)]
struct Timed {
    time: f64,
    seat: usize,
    input: Input,
}

#[derive(Clone, Copy)]
enum Input {
    Turn { wheel: usize, amount: i32 },
    Aim(Aim),
    Press(Button),
    Release(Button),
}

impl Hands {
    pub fn turn(&mut self, seat: usize, wheel: usize, amount: i32, time: f64) {
        self.queue.push(Timed { time, seat, input: Input::Turn { wheel, amount } });
    }

    pub fn aim(&mut self, seat: usize, aim: Aim, time: f64) {
        self.queue.push(Timed { time, seat, input: Input::Aim(aim) });
    }

    pub fn press(&mut self, grip: Grip, time: f64) {
        if !self.grips.contains(&grip) {
            self.grips.push(grip);
            self.queue.push(Timed { time, seat: grip.seat, input: Input::Press(grip.button) });
        }
    }

    /// Lets go of the chosen grips. A button comes up when the last grip on it does.
    pub fn release(&mut self, chosen: &dyn Fn(&Grip) -> bool, time: f64) {
        while let Some(index) = self.grips.iter().position(chosen) {
            let Grip { seat, button, .. } = self.grips.remove(index);
            if !self.holds(seat, button) {
                self.queue.push(Timed { time, seat, input: Input::Release(button) });
            }
        }
    }

    pub fn holds(&self, seat: usize, button: Button) -> bool {
        self.grips.iter().any(|grip| grip.seat == seat && grip.button == button)
    }

    /// Whatever has arrived by a frame happened no later than that frame, whatever its stamp says.
    pub fn note_frame(&mut self, now: f64) {
        self.queue.iter_mut().for_each(|timed| timed.time = timed.time.min(now));
    }

    /// The commands for the tick that ends at `until`.
    pub fn take(&mut self, until: f64) -> Commands {
        let (commands, used) = self.gather(until);
        self.queue.drain(..used);
        self.held = commands.map(|command| command.held);
        commands
    }

    /// What the next tick would get if it came now.
    pub fn pending(&self) -> Commands {
        self.gather(f64::INFINITY).0
    }

    fn gather(&self, until: f64) -> (Commands, usize) {
        let mut commands = Commands::default();
        for (command, held) in commands.iter_mut().zip(self.held) {
            command.held = held;
        }
        let mut used = 0;
        for timed in self.queue.iter().take_while(|timed| timed.time <= until) {
            let command = &mut commands[timed.seat];
            match timed.input {
                Input::Turn { wheel, amount } => {
                    command.wheels[wheel] = command.wheels[wheel].saturating_add(amount);
                }
                Input::Aim(aim) => (command.aim, command.wheels[0]) = (Some(aim), 0),
                Input::Press(button) if command.press(button) => command.held.set(button, true),
                Input::Press(_) => break,
                Input::Release(button) => command.held.set(button, false),
            }
            used += 1;
        }
        (commands, used)
    }
}
