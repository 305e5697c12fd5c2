//! Gathers input between ticks into commands. Each input goes to the tick in which it happened,
//! not the frame in which it was noticed, so a run is the same at any refresh rate.

use crate::engine::command::{Aim, Button, Buttons, Commands, Moment, SEATS};

#[derive(Default)]
pub struct CommandQueue {
    /// In order of arrival.
    waiting: Vec<Timed>,
    /// What was held at the end of the last tick, and what is held now.
    held_then: [Buttons; SEATS],
    held_now: [Buttons; SEATS],
}

#[derive(Clone, Copy)]
struct Timed {
    /// When it happened, and the time by which it is given to a tick.
    stamp: f64,
    time: f64,
    seat: usize,
    change: Change,
}

#[derive(Clone, Copy)]
enum Change {
    Turn { wheel: usize, amount: i32 },
    Aim(Aim),
    Press(Button),
    Hold(Buttons),
}

impl CommandQueue {
    pub fn turn(&mut self, seat: usize, wheel: usize, amount: i32, time: f64) {
        self.waiting.push(Timed {
            stamp: time,
            time,
            seat,
            change: Change::Turn { wheel, amount },
        });
    }

    pub fn aim(&mut self, seat: usize, aim: Aim, time: f64) {
        self.waiting.push(Timed { stamp: time, time, seat, change: Change::Aim(aim) });
    }

    pub fn press(&mut self, seat: usize, button: Button, time: f64) {
        self.waiting.push(Timed { stamp: time, time, seat, change: Change::Press(button) });
    }

    /// Says what each seat holds from `time` on.
    pub fn hold(&mut self, held: [Buttons; SEATS], time: f64) {
        for seat in (0..SEATS).filter(|&seat| held[seat] != self.held_now[seat]) {
            self.waiting.push(Timed { stamp: time, time, seat, change: Change::Hold(held[seat]) });
        }
        self.held_now = held;
    }

    /// Whatever has arrived by a frame happened no later than that frame, whatever its stamp says.
    pub fn note_frame(&mut self, now: f64) {
        self.waiting.iter_mut().for_each(|timed| timed.time = timed.time.min(now));
    }

    /// The commands for the tick that ends at `until`, and lasts `tick_ms`.
    pub fn take(&mut self, until: f64, tick_ms: f64) -> Commands {
        let moment = |stamp| Moment::from_ticks((stamp - until) / tick_ms + 0.5);
        let (commands, used) = self.gather(until, moment);
        self.waiting.drain(..used);
        self.held_then = commands.map(|command| command.held);
        commands
    }

    /// What the next tick would get if it came now.
    pub fn pending(&self) -> Commands {
        self.gather(f64::INFINITY, |_| Moment::default()).0
    }

    fn gather(&self, until: f64, moment: impl Fn(f64) -> Moment) -> (Commands, usize) {
        let mut commands = Commands::default();
        for (command, held) in commands.iter_mut().zip(self.held_then) {
            command.held = held;
        }
        let mut used = 0;
        for timed in self.waiting.iter().take_while(|timed| timed.time <= until) {
            let command = &mut commands[timed.seat];
            let is_a_move = matches!(timed.change, Change::Turn { wheel: 0, .. } | Change::Aim(_));
            if is_a_move && command.wheels[0] == 0 && command.aim.is_none() {
                command.moved_at = moment(timed.stamp);
            }
            match timed.change {
                Change::Turn { wheel, amount } => {
                    command.wheels[wheel] = command.wheels[wheel].saturating_add(amount);
                }
                Change::Aim(aim) => (command.aim, command.wheels[0]) = (Some(aim), 0),
                Change::Press(button) if command.press_at(button, moment(timed.stamp)) => {}
                Change::Press(_) => break,
                Change::Hold(held) => command.held = held,
            }
            used += 1;
        }
        (commands, used)
    }
}
