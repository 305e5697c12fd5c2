//! Mouse and touch. Positions are CSS pixels on the canvas.

use super::devices::Hold;
use super::{Device, Scheme, Signal, Switch};
use crate::engine::command::{Aim, Button, STEP};
use crate::engine::geometry::{Rect, Vec2};
use crate::engine::input::{Gesture, Steering};
use crate::engine::offer::record_at;
use crate::engine::slider::STEPS_ACROSS;

/// A finger that lifts within this distance and time of landing has tapped.
const TAP_PIXELS: f64 = 10.0;
const TAP_MS: f64 = 300.0;
/// A press this soon after a click, and this near it, is the second half of a double click.
const DOUBLE_CLICK_MS: f64 = 400.0;
const DOUBLE_CLICK_PIXELS: f64 = 24.0;
/// A finger that goes this far up or down, and lifts within this time of starting to, has flicked.
const FLICK_PIXELS: f64 = 40.0;
const FLICK_MS: f64 = 280.0;
/// A finger that has gone this far up or down since it last went sideways is no longer steering.
const VERTICAL_PIXELS: f64 = 24.0;
/// In a menu, a drag of this far moves one item.
const SWIPE_PIXELS: f64 = 70.0;
/// A floating stick's base follows the finger at this distance.
pub const STICK_REACH: f64 = 46.0;
/// With [`Steering::Discrete`]: steps for each pixel of a drag, so 20 steps are 25 pixels.
const DISCRETE_STEPS_PER_PIXEL: f64 = 0.8;

/// Each bit of `MouseEvent.buttons`, from the lowest, and what it holds during play.
pub const MOUSE_BUTTONS: [Button; 3] = [Button::Primary, Button::Second, Button::Fourth];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The browser took the gesture, as when the page scrolls.
    Cancel,
}

#[derive(Clone, Copy, Debug)]
pub struct PointerEvent {
    pub phase: Phase,
    pub id: i32,
    pub at: Vec2,
    /// A mouse's `buttons`; none for a finger or pen.
    pub mouse: Option<u8>,
}

/// What lies under a pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Anywhere that is not a control.
    Open { side: usize },
    /// A drawn button, which is held for as long as the pointer is down.
    Switch { side: usize, switch: Switch },
    /// A button that acts when a press on it ends.
    Tap(Signal),
    /// A line that is pressed or dragged along.
    Slider { left: f64, width: f64 },
    /// The press was meant for a screen that has gone.
    Stale,
}

/// Where the game is on the canvas.
#[derive(Clone, Copy)]
pub struct Surface {
    pub field: Rect,
    /// Where the mouse's player is, or None if the mouse has no seat.
    pub anchor: Option<Vec2>,
}

/// A finger, or a mouse button that went down on a control.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    id: i32,
    device: Device,
    pub target: Target,
    /// Where it landed. For a floating stick it is the base; in a vertical move, where that began.
    pub origin: Vec2,
    pub at: Vec2,
    landed_at: f64,
    travelled: f64,
    motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Undecided,
    Steering,
    /// Up or down since this time: a flick, or a [`Gesture::DragDown`] once it lingers.
    Vertical {
        since: f64,
        lingering: bool,
    },
    /// It landed while another finger was down on the same side, and does not steer.
    SecondFinger,
    /// It brought a record to the front, to be read. Taking that needs another touch.
    Pointing,
}

#[derive(Default)]
pub struct Pointers {
    pub drags: Vec<Drag>,
    /// Those that went down on the open field during play.
    mouse_buttons: u8,
    /// Where and when a pointer was last lifted.
    last_lift: Option<(Vec2, f64)>,
    /// That lift, if the screen has changed since.
    lift_before_change: Option<(Vec2, f64)>,
}

impl Pointers {
    /// `target` is what lies under the pointer.
    pub fn handle(
        &mut self,
        event: PointerEvent,
        target: Target,
        time: f64,
        surface: Surface,
        scheme: &Scheme,
    ) -> Vec<Signal> {
        let is_echo = event.phase == Phase::Down && self.is_double_click(event.at, time);
        let target = if is_echo { Target::Stale } else { target };
        let index = self.drags.iter().position(|drag| drag.id == event.id);
        if event.phase == Phase::Up {
            self.last_lift = Some((event.at, time));
        }
        self.mouse_buttons &= event.mouse.unwrap_or(u8::MAX);
        let on_a_control = event.phase == Phase::Down && !matches!(target, Target::Open { .. });
        match (event.phase, index, event.mouse) {
            (_, None, Some(buttons)) if scheme.is_playing() && !on_a_control => {
                self.play_by_mouse(event.at, buttons, surface, scheme.steering)
            }
            (Phase::Down, ..) => {
                let across = surface.across(event.at);
                let points = scheme.front_record.is_some_and(|front| front != record_at(across));
                let aim = match target {
                    Target::Open { side } if points && scheme.is_playing() => {
                        Some(Signal::Aim { side, aim: Aim::across(across) })
                    }
                    _ => None,
                };
                aim.into_iter()
                    .chain(self.land(event, target, aim.is_some(), time, scheme))
                    .collect()
            }
            (_, None, _) => Vec::new(),
            (Phase::Move, Some(index), _) => {
                Vec::from_iter(self.drags[index].slide(event.at, time, surface.field.w, scheme))
            }
            (Phase::Up, Some(index), _) => Vec::from_iter(self.remove(index).lift(time, scheme)),
            (Phase::Cancel, Some(index), _) => {
                self.remove(index);
                Vec::new()
            }
        }
    }

    /// A finger that rests sends no events. Returns what it has come to press by lingering.
    pub fn linger_until(&mut self, now: f64, scheme: &Scheme) -> Vec<Signal> {
        self.drags.iter_mut().filter_map(|drag| drag.linger(now, scheme)).collect()
    }

    pub fn held(&self, scheme: &Scheme) -> impl Iterator<Item = Hold> {
        let mouse = pressed(self.mouse_buttons);
        let mouse = mouse.map(|switch| Hold { device: Device::Mouse, side: 0, switch });
        mouse.chain(self.drags.iter().flat_map(|drag| drag.held(scheme)))
    }

    /// A button acts only if it saw the press, and a double click is one action.
    pub fn change_screen(&mut self) {
        self.lift_before_change = self.last_lift;
        for drag in self.drags.iter_mut().filter(|drag| matches!(drag.target, Target::Tap(_))) {
            drag.target = Target::Stale;
        }
    }

    pub fn release_mouse(&mut self) {
        self.mouse_buttons = 0;
        self.drags.retain(|drag| drag.device != Device::Mouse);
    }

    fn is_double_click(&self, at: Vec2, time: f64) -> bool {
        self.lift_before_change.is_some_and(|(place, then)| {
            time - then < DOUBLE_CLICK_MS && at.distance(place) < DOUBLE_CLICK_PIXELS
        })
    }

    fn land(
        &mut self,
        event: PointerEvent,
        target: Target,
        points: bool,
        time: f64,
        scheme: &Scheme,
    ) -> Vec<Signal> {
        self.drags.retain(|drag| drag.id != event.id);
        let is_second = scheme.is_playing()
            && matches!(target, Target::Open { .. })
            && self.drags.iter().any(|drag| drag.target == target);
        let drag = self.drags.push_mut(Drag {
            id: event.id,
            device: event.device(),
            target,
            origin: event.at,
            at: event.at,
            landed_at: time,
            travelled: 0.0,
            motion: match (points, is_second) {
                (true, _) => Motion::Pointing,
                (_, true) => Motion::SecondFinger,
                _ => Motion::Undecided,
            },
        });
        let is_a_press = scheme.is_playing() || matches!(target, Target::Switch { .. });
        let presses = drag.held(scheme).into_iter().filter(|_| is_a_press);
        let presses = presses.map(|Hold { side, switch, .. }| Signal::Press { side, switch });
        presses.chain(drag.seek()).collect()
    }

    /// When the finger that steers has gone, the next on that side takes over.
    fn remove(&mut self, index: usize) -> Drag {
        let gone = self.drags.remove(index);
        if let Some(next) = self.drags.iter_mut().find(|drag| drag.target == gone.target)
            && next.motion == Motion::SecondFinger
        {
            (next.motion, next.origin) = (Motion::Steering, next.at);
        }
        gone
    }

    fn play_by_mouse(
        &mut self,
        at: Vec2,
        buttons: u8,
        surface: Surface,
        steering: Steering,
    ) -> Vec<Signal> {
        let aim = surface.anchor.map(|anchor| match steering {
            Steering::Heading => Aim::heading((at - anchor).angle()),
            Steering::Slide | Steering::Discrete => Aim::across(surface.across(at)),
        });
        let fresh = buttons & !std::mem::replace(&mut self.mouse_buttons, buttons);
        let presses = pressed(fresh).map(|switch| Signal::Press { side: 0, switch });
        aim.map(|aim| Signal::Aim { side: 0, aim }).into_iter().chain(presses).collect()
    }
}

impl Surface {
    fn across(&self, at: Vec2) -> f64 {
        (at.x - self.field.x) / self.field.w
    }
}

impl PointerEvent {
    pub fn device(&self) -> Device {
        if self.mouse.is_some() { Device::Mouse } else { Device::Touch }
    }
}

impl Drag {
    fn held(&self, scheme: &Scheme) -> Vec<Hold> {
        let (side, switches) = match self.target {
            Target::Switch { side, switch } => (side, [Some(switch), None]),
            Target::Open { side }
                if self.device == Device::Touch && self.motion != Motion::Pointing =>
            {
                let gesture = match self.motion {
                    Motion::SecondFinger => Some(Gesture::SecondFinger),
                    Motion::Vertical { lingering: true, .. } => Some(Gesture::DragDown),
                    _ => None,
                };
                let gestures = [Some(Gesture::Touch), gesture];
                (side, gestures.map(|gesture| scheme.switch_of_gesture(gesture?)))
            }
            _ => return Vec::new(),
        };
        let holds = switches.into_iter().flatten();
        holds.map(|switch| Hold { device: self.device, side, switch }).collect()
    }

    /// `field_width` is in pixels.
    fn slide(&mut self, to: Vec2, now: f64, field_width: f64, scheme: &Scheme) -> Option<Signal> {
        let from = std::mem::replace(&mut self.at, to);
        self.travelled += from.distance(to);
        match self.target {
            Target::Open { .. } | Target::Tap(_) if !scheme.is_playing() => self.swipe(),
            Target::Open { side } if self.motion != Motion::SecondFinger => match scheme.steering {
                Steering::Slide => {
                    // The steering may change under it, and a stick then begins from here.
                    self.origin = to;
                    Some(turn(side, (to.x - from.x) / field_width * STEPS_ACROSS))
                }
                Steering::Heading => self.stick(side),
                Steering::Discrete => self.shift(side, from, now),
            },
            _ => self.seek(),
        }
    }

    fn seek(&self) -> Option<Signal> {
        let Target::Slider { left, width } = self.target else { return None };
        Some(Signal::Seek(((self.at.x - left) / width).clamp(0.0, 1.0)))
    }

    fn lift(self, now: f64, scheme: &Scheme) -> Option<Signal> {
        let still = self.travelled < TAP_PIXELS;
        let side = match self.target {
            Target::Tap(signal) if still => return Some(signal),
            Target::Open { side } if scheme.is_playing() => side,
            _ => return None,
        };
        let fall = self.at.y - self.origin.y;
        let gesture = match self.motion {
            Motion::Vertical { since, .. }
                if now - since < FLICK_MS && fall.abs() > FLICK_PIXELS =>
            {
                if fall > 0.0 {
                    Gesture::FlickDown
                } else {
                    Gesture::FlickUp
                }
            }
            Motion::Undecided if still && now - self.landed_at < TAP_MS => Gesture::Tap,
            _ => return None,
        };
        scheme.switch_of_gesture(gesture).map(|switch| Signal::Press { side, switch })
    }

    fn linger(&mut self, now: f64, scheme: &Scheme) -> Option<Signal> {
        let (Target::Open { side }, Motion::Vertical { since, lingering }) =
            (self.target, &mut self.motion)
        else {
            return None;
        };
        let was_lingering = *lingering;
        *lingering = now - *since >= FLICK_MS && self.at.y > self.origin.y;
        let switch = scheme.switch_of_gesture(Gesture::DragDown)?;
        (*lingering && !was_lingering).then_some(Signal::Press { side, switch })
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

    /// A move is either sideways or vertical, so that a flick that leans shifts nothing.
    fn shift(&mut self, side: usize, from: Vec2, now: f64) -> Option<Signal> {
        let push = self.at - self.origin;
        let is_sideways = push.x.abs() > push.y.abs();
        let threshold = if self.motion == Motion::Undecided { TAP_PIXELS } else { VERTICAL_PIXELS };
        match self.motion {
            Motion::Undecided if push.length() <= TAP_PIXELS => return None,
            Motion::Vertical { .. } => {
                // It steers again once it has left the line that it was moving along.
                if push.x.abs() > FLICK_PIXELS
                    && (self.at - from).x.abs() > (self.at - from).y.abs()
                {
                    (self.motion, self.origin) = (Motion::Steering, self.at);
                }
                return None;
            }
            _ if is_sideways => (self.motion, self.origin) = (Motion::Steering, self.at),
            _ if push.y.abs() >= threshold => {
                self.motion = Motion::Vertical { since: now, lingering: false };
                return None;
            }
            _ => return None,
        }
        Some(turn(side, push.x * DISCRETE_STEPS_PER_PIXEL))
    }
}

fn turn(side: usize, steps: f64) -> Signal {
    Signal::Turn { side, amount: (steps * f64::from(STEP)).round() as i32 }
}

/// The switches of these bits of `MouseEvent.buttons`.
fn pressed(bits: u8) -> impl Iterator<Item = Switch> {
    let buttons = MOUSE_BUTTONS.into_iter().enumerate();
    buttons.filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, button)| Switch::Button(button))
}
