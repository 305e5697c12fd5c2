//! Gamepads, in the browser's standard layout.

use super::{Context, Signal};
use crate::engine::command::{Aim, Button, STEP};
use crate::engine::geometry::Vec2;
use crate::engine::input::Steering;

/// A stick nearer to its centre than this is at rest.
const DEAD_ZONE: f64 = 0.18;
/// A stick further out than this points, or presses a direction.
const FIRM: f64 = 0.55;
/// How fast a stick that is pushed all the way turns the wheel, in steps a millisecond.
const TOP_SPEED: f64 = 0.42;
/// Polls that are further apart than this were not part of one movement.
const LONGEST_POLL_MS: f64 = 50.0;

const A: u8 = 0;
const B: u8 = 1;
const LEFT_TRIGGER: u8 = 6;
const SELECT: u8 = 8;
const START: u8 = 9;
const UP: u8 = 12;
const DOWN: u8 = 13;
const LEFT: u8 = 14;
const RIGHT: u8 = 15;

/// Each button's number, the name that is printed on it, and what it presses during play.
const BUTTONS: [(u8, &str, Button); 10] = [
    (A, "A", Button::Primary),
    (B, "B", Button::Second),
    (2, "X", Button::Third),
    (3, "Y", Button::Flip),
    (4, "LB", Button::Fourth),
    (5, "RB", Button::Fourth),
    (7, "RT", Button::Primary),
    (DOWN, "↓", Button::Down),
    (LEFT, "←", Button::Left),
    (RIGHT, "→", Button::Right),
];

/// One gamepad, as it was when last polled.
#[derive(Clone, Copy, Default)]
pub struct Gamepad {
    /// A bit for each button.
    pressed: u32,
    polled_at: f64,
}

/// What is printed on the control for a button, or for backspin.
pub fn label(button: Option<Button>) -> &'static str {
    BUTTONS.iter().find(|entry| Some(entry.2) == button).map_or("LT", |entry| entry.1)
}

impl Gamepad {
    pub fn poll(
        &mut self,
        mut pressed: u32,
        stick: Vec2,
        now: f64,
        context: Context,
    ) -> Vec<Signal> {
        let elapsed = (now - self.polled_at).clamp(0.0, LONGEST_POLL_MS);
        let mut signals = Vec::new();
        match context.steering {
            Steering::Slide if context.playing => {
                // Squared, so that a light push is precise.
                let push = ((stick.x.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).max(0.0);
                let amount =
                    ((push * push).copysign(stick.x) * TOP_SPEED * elapsed * f64::from(STEP))
                        as i32;
                signals.extend((amount != 0).then_some(Signal::Turn { side: 0, amount }));
            }
            Steering::Heading if context.playing => {
                let aim = Aim::heading(stick.angle());
                signals.extend((stick.length() > FIRM).then_some(Signal::Aim { side: 0, aim }));
            }
            _ => {
                for (push, number) in [(-stick.x, LEFT), (stick.x, RIGHT), (stick.y, DOWN)] {
                    pressed |= u32::from(push > FIRM) << number;
                }
            }
        }
        let changed = (0..16).filter(|number| (pressed ^ self.pressed) >> number & 1 == 1);
        signals.extend(
            changed.filter_map(|number| meaning(number, pressed >> number & 1 == 1, context)),
        );
        *self = Gamepad { pressed, polled_at: now };
        signals
    }
}

fn meaning(number: u8, down: bool, context: Context) -> Option<Signal> {
    let button = BUTTONS.iter().find(|entry| entry.0 == number).map(|entry| entry.2);
    Some(match (number, button) {
        (LEFT_TRIGGER, _) => Signal::Rewind { side: 0, down },
        (_, Some(button)) if context.playing => {
            Signal::Button { side: 0, button, switch: number, down }
        }
        // X and Y stand in for the pads that open the settings and the rankings.
        (2 | 3, _) => Signal::Pad { side: 0, number: number + 1, down },
        _ if !down => return None,
        (START, _) => Signal::Play,
        (SELECT | B, _) => Signal::Back,
        (A, _) => Signal::Choose,
        (LEFT, _) => Signal::Browse(-1),
        (RIGHT, _) => Signal::Browse(1),
        (UP, _) => Signal::Vertical(-1),
        (DOWN, _) => Signal::Vertical(1),
        _ => return None,
    })
}
