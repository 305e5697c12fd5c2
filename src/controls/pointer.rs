//! Mouse and touch. Positions are CSS pixels on the canvas.

use super::{Context, Signal, tap};
use crate::engine::command::{Aim, Button, STEP, STEPS_PER_TURN};
use crate::engine::geometry::{Rect, Vec2};
use crate::engine::input::Steering;
use crate::engine::slider::STEPS_ACROSS;
use std::f64::consts::TAU;

/// A finger that lifts within this distance and time of landing has tapped.
const TAP_PIXELS: f64 = 10.0;
const TAP_MS: f64 = 300.0;
/// A finger that lifts within this time, having gone this far up or down, has flicked.
const FLICK_MS: f64 = 280.0;
const FLICK_PIXELS: f64 = 40.0;
/// In a menu, a drag of this far moves one item.
const SWIPE_PIXELS: f64 = 70.0;
/// A floating stick's base follows the finger at this distance.
pub const STICK_REACH: f64 = 46.0;
/// In a game of notches: steps for each pixel of a drag, so 20 steps are about a cell on a phone.
const NOTCH_STEPS_PER_PIXEL: f64 = 0.8;

/// What a pointer landed on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Anywhere that is not a control.
    Open {
        side: usize,
    },
    Platter {
        side: usize,
        centre: Vec2,
    },
    Pad {
        side: usize,
        number: u8,
    },
    Cue {
        side: usize,
    },
    /// A button that acts when a press on it ends.
    Tap(Signal),
}

/// A finger, or a mouse button that went down on a control.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub id: i32,
    pub target: Target,
    /// Where it landed; for a floating stick, where the base is now.
    pub origin: Vec2,
    pub at: Vec2,
    began: f64,
    travelled: f64,
    gesture: Gesture,
    /// It holds the main button.
    fires: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    Undecided,
    Steering,
    /// Up or down, in a game of notches: a flick or a soft drop.
    Vertical,
    /// A second finger on the same side, which does not steer.
    Trigger,
}

#[derive(Default)]
pub struct Pointers {
    pub drags: Vec<Drag>,
}

impl Pointers {
    pub fn land(
        &mut self,
        id: i32,
        at: Vec2,
        target: Target,
        now: f64,
        context: Context,
    ) -> Option<Signal> {
        let second = matches!(target, Target::Open { .. })
            && self.drags.iter().any(|drag| drag.target == target);
        let gesture = if second && context.playing { Gesture::Trigger } else { Gesture::Undecided };
        let drag = Drag {
            id,
            target,
            origin: at,
            at,
            began: now,
            travelled: 0.0,
            gesture,
            fires: context.playing && (second || context.autofire),
        };
        self.drags.retain(|drag| drag.id != id);
        self.drags.push(drag);
        drag.hold(true)
    }

    /// `field_width` is in pixels.
    pub fn slide(
        &mut self,
        id: i32,
        to: Vec2,
        now: f64,
        field_width: f64,
        context: Context,
    ) -> Option<Signal> {
        let drag = self.drags.iter_mut().find(|drag| drag.id == id)?;
        let from = std::mem::replace(&mut drag.at, to);
        drag.travelled += from.distance(to);
        match drag.target {
            Target::Platter { side, centre } => {
                let turns = ((to - centre).angle() - (from - centre).angle()) / TAU;
                Some(turn(side, (turns - turns.round()) * f64::from(STEPS_PER_TURN)))
            }
            Target::Open { .. } | Target::Tap(_) if !context.playing => drag.swipe(),
            Target::Open { side } if drag.gesture != Gesture::Trigger => match context.steering {
                Steering::Slide => Some(turn(side, (to.x - from.x) / field_width * STEPS_ACROSS)),
                Steering::Heading => drag.stick(side),
                Steering::Discrete => drag.shift_or_drop(side, from, now),
            },
            _ => None,
        }
    }

    /// `completed` is false if the browser took the gesture, as when the page scrolls.
    pub fn lift(&mut self, id: i32, completed: bool, now: f64, context: Context) -> Vec<Signal> {
        let Some(index) = self.drags.iter().position(|drag| drag.id == id) else {
            return Vec::new();
        };
        let drag = self.drags.remove(index);
        let mut signals = Vec::from_iter(drag.hold(false));
        let still = completed && drag.travelled < TAP_PIXELS;
        let (lasted, rise) = (now - drag.began, drag.origin.y - drag.at.y);
        match drag.target {
            Target::Tap(signal) if still => signals.push(signal),
            Target::Open { side } if context.playing && completed => {
                let tapped = still && lasted < TAP_MS && !drag.fires;
                let flicked = drag.gesture == Gesture::Vertical
                    && lasted < FLICK_MS
                    && rise.abs() > FLICK_PIXELS;
                if flicked {
                    signals.extend(tap(
                        side,
                        if rise > 0.0 { Button::Fourth } else { Button::Primary },
                    ));
                } else if tapped {
                    let turns = context.steering == Steering::Discrete;
                    signals.extend(tap(side, if turns { Button::Second } else { Button::Primary }));
                }
            }
            _ => {}
        }
        signals
    }
}

impl Drag {
    /// The press or release of whatever this drag holds down.
    fn hold(&self, down: bool) -> Option<Signal> {
        let button = |side, button| Signal::Button { side, button, switch: self.id as u8, down };
        match (self.target, self.gesture) {
            (Target::Pad { side, number }, _) => Some(Signal::Pad { side, number, down }),
            (Target::Cue { side }, _) => Some(Signal::Rewind { side, down }),
            (Target::Open { side }, _) if self.fires => Some(button(side, Button::Primary)),
            (Target::Open { side }, Gesture::Vertical) => Some(button(side, Button::Down)),
            _ => None,
        }
    }

    fn swipe(&mut self) -> Option<Signal> {
        let items = ((self.origin.x - self.at.x) / SWIPE_PIXELS).trunc();
        self.origin.x -= items * SWIPE_PIXELS;
        (items != 0.0).then_some(Signal::Browse(items as i32))
    }

    fn stick(&mut self, side: usize) -> Option<Signal> {
        let push = self.at - self.origin;
        self.origin = self.at - push.unit() * push.length().min(STICK_REACH);
        (push.length() > TAP_PIXELS).then(|| Signal::Aim { side, aim: Aim::heading(push.angle()) })
    }

    fn shift_or_drop(&mut self, side: usize, mut from: Vec2, now: f64) -> Option<Signal> {
        let push = self.at - self.origin;
        if self.gesture == Gesture::Undecided && push.length() > TAP_PIXELS {
            // Settled once, so that a flick that leans cannot move the piece as it drops.
            self.gesture =
                if push.x.abs() > push.y.abs() { Gesture::Steering } else { Gesture::Vertical };
            from = self.origin;
        }
        match self.gesture {
            Gesture::Steering => Some(turn(side, (self.at.x - from.x) * NOTCH_STEPS_PER_PIXEL)),
            Gesture::Vertical if push.y > 0.0 && now - self.began >= FLICK_MS => self.hold(true),
            _ => None,
        }
    }
}

fn turn(side: usize, steps: f64) -> Signal {
    Signal::Turn { side, amount: (steps * f64::from(STEP)).round() as i32 }
}

/// What a mouse at `at` aims for. `anchor` is where the player is on the canvas.
pub fn mouse_aim(at: Vec2, field: Rect, anchor: Vec2, steering: Steering) -> Signal {
    let aim = match steering {
        Steering::Heading => Aim::heading((at - anchor).angle()),
        Steering::Slide | Steering::Discrete => Aim::across((at.x - field.x) / field.w),
    };
    Signal::Aim { side: 0, aim }
}

/// The presses and releases between two values of `MouseEvent.buttons`.
pub fn mouse_buttons(before: u8, after: u8) -> impl Iterator<Item = Signal> {
    let buttons = [(1, Button::Primary), (2, Button::Second), (4, Button::Fourth)].into_iter();
    let changed = buttons.filter(move |(bit, _)| (before ^ after) & bit != 0);
    changed.map(move |(bit, button)| Signal::Button {
        side: 0,
        button,
        switch: bit,
        down: after & bit != 0,
    })
}
