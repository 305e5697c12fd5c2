//! Keys, fingers and the mouse.

use crate::controls::keys::{Bindings, KeyEvent, Keyboard, key_cap};
use crate::controls::pointer::{Phase, PointerEvent, Pointers, Surface, Target};
use crate::controls::{Focus, Scheme, Signal, Switch};
use crate::engine::command::{Aim, Button};
use crate::engine::geometry::{Rect, Vec2, vec2};
use crate::engine::input::{Action, Gesture, Steering};
use crate::engine::text::text;

static ACTIONS: [Action; 4] = [
    action(Button::Primary, &[Gesture::FlickDown]),
    action(Button::Second, &[Gesture::Tap, Gesture::SecondFinger]),
    action(Button::Fourth, &[Gesture::FlickUp]),
    action(Button::Down, &[Gesture::DragDown]),
];

const fn action(button: Button, gestures: &'static [Gesture]) -> Action {
    Action { button, label: text("", ""), pads: &[], gestures }
}

/// Pointers on a 400-pixel game with those actions, and all that they have signalled.
struct Glass<'a> {
    pointers: Pointers,
    scheme: Scheme<'a>,
    target: Target,
    now: f64,
    signals: Vec<Signal>,
}

fn scheme(keys: &Bindings, steering: Steering) -> Scheme<'_> {
    Scheme {
        focus: Focus::Game,
        players: 1,
        steering,
        front_record: None,
        actions: ACTIONS.iter().collect(),
        keys,
    }
}

impl<'a> Glass<'a> {
    fn new(keys: &'a Bindings, steering: Steering) -> Glass<'a> {
        let (scheme, target) = (scheme(keys, steering), Target::Open { side: 0 });
        Glass { pointers: Pointers::default(), scheme, target, now: 0.0, signals: Vec::new() }
    }

    fn send(&mut self, event: PointerEvent) {
        let field = Rect::around(vec2(200.0, 200.0), vec2(400.0, 400.0));
        let surface = Surface { field, anchor: Some(Vec2::ZERO) };
        self.signals.extend(self.pointers.handle(
            event,
            self.target,
            self.now,
            surface,
            &self.scheme,
        ));
        self.wait(16.0);
    }

    fn finger(&mut self, id: i32, phase: Phase, at: Vec2) {
        self.send(PointerEvent { phase, id, at, mouse: None });
    }

    /// Puts finger 1 down and draws it through these points, ten moves to each.
    fn drag(&mut self, points: &[Vec2]) {
        self.finger(1, Phase::Down, points[0]);
        for leg in points.windows(2) {
            for part in 1..=10 {
                self.finger(1, Phase::Move, leg[0] + (leg[1] - leg[0]) * (f64::from(part) / 10.0));
            }
        }
    }

    fn wait(&mut self, ms: f64) {
        self.now += ms;
        self.signals.extend(self.pointers.linger_until(self.now, &self.scheme));
    }

    fn presses(&self) -> Vec<Button> {
        let button = |signal: &Signal| match signal {
            Signal::Press { switch: Switch::Button(button), .. } => Some(*button),
            _ => None,
        };
        self.signals.iter().filter_map(button).collect()
    }
}

#[test]
fn in_blocks_a_second_thumb_turns_the_piece_once_wherever_it_lands() {
    let keys = Bindings::default();
    for second in [vec2(320.0, 380.0), vec2(320.0, 20.0)] {
        let mut glass = Glass::new(&keys, Steering::Discrete);
        glass.drag(&[vec2(50.0, 200.0), vec2(110.0, 205.0)]);
        glass.finger(2, Phase::Down, second);
        glass.finger(2, Phase::Up, second);
        glass.finger(1, Phase::Up, vec2(110.0, 205.0));
        assert_eq!(glass.presses(), [Button::Second]);
    }
}

#[test]
fn in_blocks_a_finger_that_is_pulled_down_and_held_drops_softly_even_after_steering() {
    let (keys, end) = (Bindings::default(), vec2(200.0, 200.0));
    let paths: [&[Vec2]; 2] =
        [&[vec2(195.0, 100.0), end], &[vec2(100.0, 100.0), vec2(195.0, 104.0), end]];
    for path in paths {
        let mut glass = Glass::new(&keys, Steering::Discrete);
        glass.drag(path);
        glass.wait(300.0);
        let held: Vec<Switch> =
            glass.pointers.held(&glass.scheme).map(|hold| hold.switch).collect();
        glass.finger(1, Phase::Up, end);
        assert_eq!(
            (held, glass.presses()),
            (vec![Switch::Button(Button::Down)], vec![Button::Down])
        );
    }
}

#[test]
fn a_finger_brings_a_record_to_the_front_and_presses_only_on_the_one_that_is_there() {
    let keys = Bindings::default();
    for (front, side, points) in
        [(Some(1), 0, true), (Some(2), 0, false), (Some(1), 1, true), (None, 0, false)]
    {
        let mut glass = Glass::new(&keys, Steering::Slide);
        (glass.scheme.front_record, glass.scheme.players) = (front, side + 1);
        glass.target = Target::Open { side };
        for phase in [Phase::Down, Phase::Up] {
            glass.finger(1, phase, vec2(300.0, 100.0));
        }
        assert_eq!(glass.signals == [Signal::Aim { side, aim: Aim::across(0.75) }], points);
        assert_eq!(glass.presses().is_empty(), points);
    }
}

#[test]
fn a_second_thumb_steers_once_the_first_has_gone() {
    let keys = Bindings::default();
    for steering in [Steering::Slide, Steering::Heading, Steering::Discrete] {
        let mut glass = Glass::new(&keys, steering);
        let steers = |glass: &mut Glass, to| {
            glass.signals.clear();
            glass.finger(2, Phase::Move, to);
            matches!(glass.signals[..], [Signal::Turn { .. } | Signal::Aim { .. }])
        };
        glass.drag(&[vec2(50.0, 200.0), vec2(110.0, 200.0)]);
        glass.finger(2, Phase::Down, vec2(200.0, 200.0));
        assert!(!steers(&mut glass, vec2(240.0, 200.0)));
        glass.finger(1, Phase::Up, vec2(110.0, 200.0));
        assert!(steers(&mut glass, vec2(280.0, 200.0)));
    }
}

#[test]
fn a_drag_that_becomes_a_stick_begins_at_rest() {
    let keys = Bindings::default();
    let mut glass = Glass::new(&keys, Steering::Slide);
    glass.drag(&[vec2(50.0, 200.0), vec2(150.0, 200.0)]);
    glass.scheme.steering = Steering::Heading;
    glass.signals.clear();
    glass.finger(1, Phase::Move, vec2(152.0, 200.0));
    assert_eq!(glass.signals, []);
}

#[test]
fn a_mouse_that_has_left_the_field_aims_at_its_wall() {
    let keys = Bindings::default();
    let mut glass = Glass::new(&keys, Steering::Slide);
    for x in [-90.0, 470.0] {
        glass.send(PointerEvent { phase: Phase::Move, id: 1, at: vec2(x, 100.0), mouse: Some(0) });
    }
    assert_eq!(
        glass.signals,
        [0, u16::MAX].map(|place| Signal::Aim { side: 0, aim: Aim::Across(place) })
    );
}

#[test]
fn letting_go_of_meta_lets_go_of_the_keys_whose_release_it_swallowed() {
    let (keys, mut keyboard) = (Bindings::default(), Keyboard::default());
    let events = [("ArrowLeft", true), ("MetaLeft", true), ("MetaLeft", false)];
    let held = events.map(|(code, down)| {
        keyboard.note(KeyEvent { code, letter: None, down, repeat: false });
        keyboard.held(&scheme(&keys, Steering::Slide)).count()
    });
    assert_eq!(held, [1, 1, 0]);
}

#[test]
fn keys_are_named_by_what_is_printed_on_them() {
    let codes = ["Semicolon", "BracketLeft", "Backslash", "Numpad4", "Digit4", "ShiftRight"];
    assert_eq!(codes.map(key_cap), [";", "[", "\\", "Num 4", "4", "R Shift"]);
}
