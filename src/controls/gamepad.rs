//! Gamepads, in the browser's standard layout.

use super::{Scheme, Signal, Switch};
use crate::engine::command::{Aim, Button, STEP};
use crate::engine::geometry::{Vec2, vec2};
use crate::engine::input::Steering;

/// A stick nearer to its centre than this is at rest.
const DEAD_ZONE: f64 = 0.27;
/// A worn stick may rest this far out, and wobble by this much there.
const WORST_WEAR: f64 = 0.45;
const WOBBLE: f64 = 0.08;
/// An axis that stays put for this long is resting.
const SETTLE_MS: f64 = 150.0;
/// A stick that is pushed further than this past its dead zone points, or presses a direction.
const FIRM: f64 = 0.4;
/// How fast a stick that is pushed all the way turns the wheel, in steps a millisecond.
const TOP_SPEED: f64 = 0.42;
/// Polls that are further apart than this were not part of one movement.
const LONGEST_POLL_MS: f64 = 50.0;

const A: u8 = 0;
const B: u8 = 1;
const X: u8 = 2;
const Y: u8 = 3;
const LEFT_BUMPER: u8 = 4;
const RIGHT_BUMPER: u8 = 5;
const LEFT_TRIGGER: u8 = 6;
const RIGHT_TRIGGER: u8 = 7;
const SELECT: u8 = 8;
const START: u8 = 9;
const UP: u8 = 12;
const DOWN: u8 = 13;
const LEFT: u8 = 14;
const RIGHT: u8 = 15;

/// Each button's number, the name that is printed on it, and what it holds during play.
const BUTTONS: [(u8, &str, Switch); 11] = [
    (A, "A", Switch::Button(Button::Primary)),
    (B, "B", Switch::Button(Button::Second)),
    (X, "X", Switch::Button(Button::Third)),
    (Y, "Y", Switch::Button(Button::Flip)),
    (LEFT_BUMPER, "LB", Switch::Button(Button::Fourth)),
    (RIGHT_BUMPER, "RB", Switch::Button(Button::Fourth)),
    (LEFT_TRIGGER, "LT", Switch::Rewind),
    (RIGHT_TRIGGER, "RT", Switch::Button(Button::Primary)),
    (DOWN, "↓", Switch::Button(Button::Down)),
    (LEFT, "←", Switch::Button(Button::Left)),
    (RIGHT, "→", Switch::Button(Button::Right)),
];

/// One gamepad, as it was when last polled.
#[derive(Clone, Copy, Default)]
pub struct Gamepad {
    pub mapping: Mapping,
    axes: [Axis; 2],
    /// A bit for each button.
    pressed: u32,
    polled_at: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mapping {
    #[default]
    Standard,
    /// The browser does not know where the buttons are.
    Unknown,
}

/// What a player is doing with a gamepad, in the standard layout. A stick at rest is at zero.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pressed: u32,
    stick: Vec2,
    /// Which way the stick leans: the dead zones of two axes would bend this.
    heading: f64,
}

/// An axis counts once it has rested near its middle, which a trigger or a pedal never does.
#[derive(Clone, Copy, Default)]
enum Axis {
    #[default]
    Unread,
    Doubted {
        settled_since: f64,
        value: f64,
    },
    Trusted {
        dead_zone: f64,
    },
}

/// What is printed on the button for a switch.
pub fn label(switch: Switch) -> &'static str {
    BUTTONS.iter().find(|entry| entry.2 == switch).map_or("", |entry| entry.1)
}

impl Pose {
    pub fn is_idle(self) -> bool {
        self.pressed == 0 && self.stick == Vec2::ZERO
    }

    /// The same hands may be making both, even if the two number their buttons differently.
    pub fn resembles(self, other: Pose) -> bool {
        self.pressed.count_ones() == other.pressed.count_ones()
            && self.stick.distance(other.stick) < FIRM
    }
}

impl Axis {
    /// How far it is pushed past its dead zone, from -1 to 1.
    fn read(&mut self, reading: f64, now: f64) -> f64 {
        let trusted = Axis::Trusted { dead_zone: DEAD_ZONE.max(reading.abs() + WOBBLE) };
        let is_central = reading.abs() < WORST_WEAR;
        *self = match *self {
            Axis::Trusted { dead_zone } => {
                return ((reading.abs() - dead_zone) / (1.0 - dead_zone))
                    .max(0.0)
                    .copysign(reading);
            }
            Axis::Unread if reading.abs() < DEAD_ZONE => trusted,
            Axis::Doubted { settled_since, value } if (reading - value).abs() < WOBBLE => {
                if is_central && now - settled_since >= SETTLE_MS {
                    trusted
                } else {
                    *self
                }
            }
            Axis::Unread | Axis::Doubted { .. } => {
                Axis::Doubted { settled_since: now, value: reading }
            }
        };
        0.0
    }
}

impl Gamepad {
    /// `pressed` and `stick` are as the browser gives them.
    pub fn read(&mut self, mut pressed: u32, stick: Vec2, now: f64) -> Pose {
        if self.mapping == Mapping::Unknown {
            // Makers agree on the first six. Select and Start follow, either at once or after the triggers.
            let menu = (pressed >> LEFT_TRIGGER | pressed >> SELECT) & 0b11;
            pressed = pressed & 0b11_1111 | menu << SELECT;
        }
        Pose {
            pressed,
            stick: vec2(self.axes[0].read(stick.x, now), self.axes[1].read(stick.y, now)),
            heading: stick.angle(),
        }
    }

    pub fn act(
        &mut self,
        Pose { mut pressed, stick, heading }: Pose,
        now: f64,
        scheme: &Scheme,
    ) -> Vec<Signal> {
        let elapsed = (now - self.polled_at).clamp(0.0, LONGEST_POLL_MS);
        let mut signals = Vec::new();
        match scheme.steering {
            Steering::Slide if scheme.is_playing() => {
                // Squared, so that a light push is precise.
                let push = stick.x * stick.x.abs();
                let amount = (push * TOP_SPEED * elapsed * f64::from(STEP)) as i32;
                signals.extend((amount != 0).then_some(Signal::Turn { side: 0, amount }));
            }
            Steering::Heading if scheme.is_playing() => {
                let aim = Aim::heading(heading);
                signals.extend((stick.length() > FIRM).then_some(Signal::Aim { side: 0, aim }));
            }
            _ => {
                for (push, number) in [(-stick.x, LEFT), (stick.x, RIGHT), (stick.y, DOWN)] {
                    pressed |= u32::from(push > FIRM) << number;
                }
            }
        }
        let fresh = (0..16).filter(|number| (pressed & !self.pressed) >> number & 1 == 1);
        signals.extend(fresh.filter_map(|number| meaning(number, scheme)));
        (self.pressed, self.polled_at) = (pressed, now);
        signals
    }

    pub fn held(&self) -> impl Iterator<Item = Switch> {
        BUTTONS.iter().filter(|entry| self.pressed >> entry.0 & 1 == 1).map(|entry| entry.2)
    }
}

fn meaning(number: u8, scheme: &Scheme) -> Option<Signal> {
    let switch = BUTTONS.iter().find(|entry| entry.0 == number).map(|entry| entry.2);
    Some(match (number, switch) {
        (_, Some(switch)) if scheme.is_playing() || number == LEFT_TRIGGER => {
            Signal::Press { side: 0, switch }
        }
        // In a menu these stand in for pads 3, 4, 2 and 5.
        (X | Y, _) => Signal::of_pad(number + 1),
        (LEFT_BUMPER, _) => Signal::of_pad(2),
        (RIGHT_BUMPER, _) => Signal::of_pad(5),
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
