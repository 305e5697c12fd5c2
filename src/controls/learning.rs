//! Works out a controller's profile from what it sends while its owner follows a few instructions.
//! Whatever the lesson does not contradict in the profile that it began with is kept.

use super::port::model_name;
use super::profile::{Address, Addresses, Deck, Profile, Reading};
use super::recognition::{FEWEST_STEPS, Heard, find_wheel, travel};

/// Messages past this many in one step are not kept.
const MOST_MESSAGES: usize = 50_000;
/// So many presses of any one button, within this long, leave the lesson.
const PRESSES_TO_LEAVE: usize = 3;
const LEAVING_MS: f64 = 1200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// The wheel and each button, on both decks.
    Whole,
    /// Only the steps in one turn of a wheel that is known.
    Calibration,
}

/// What the owner is asked to do next, on one deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Clockwise,
    Anticlockwise,
    OnceRound,
    Play,
    Cue,
    Back,
    /// Numbered from 1 to 8.
    Pad(u8),
}

/// What came of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    Listening,
    Taught,
    /// The owner wants to leave.
    Leave,
}

pub struct Lesson {
    /// The port that is listened to.
    pub port: String,
    pub course: Course,
    pub step: Step,
    /// The last wheel step showed no wheel, so it is being asked for again.
    pub retrying: bool,
    /// Each step that is done, as it began.
    earlier: Vec<Step>,
    heard: Vec<Heard>,
    /// Whatever has sent a value between off and on, and so is no button.
    continuous: Addresses,
    /// The latest presses of one button.
    presses: Vec<Heard>,
    last_release: Option<Address>,
}

/// How far a lesson has come.
#[derive(Clone)]
pub struct Step {
    pub profile: Profile,
    /// 0 or 1 while there is a deck to learn; 2 when it is done.
    pub side: usize,
    pub prompt: Prompt,
    clockwise: Vec<Heard>,
    /// The buttons that have been taught, in order.
    taught: Addresses,
}

impl Lesson {
    pub fn new(port: &str, known: Option<&Profile>, course: Course) -> Lesson {
        let model = model_name(port).to_owned();
        let blank = Profile { name: model.clone(), ..Profile::default() };
        let profile = Profile { port: model, ..known.cloned().unwrap_or(blank) };
        let prompt = if course == Course::Whole { Prompt::Clockwise } else { Prompt::OnceRound };
        let (clockwise, taught) = Default::default();
        Lesson {
            port: port.to_owned(),
            course,
            step: Step { profile, side: 0, prompt, clockwise, taught },
            retrying: false,
            earlier: Vec::new(),
            heard: Vec::new(),
            continuous: Addresses::default(),
            presses: Vec::new(),
            last_release: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.step.side == 2
    }

    pub fn wants_wheel(&self) -> bool {
        matches!(self.step.prompt, Prompt::Clockwise | Prompt::Anticlockwise | Prompt::OnceRound)
    }

    /// How many messages this wheel step has had from controls that turn.
    pub fn movement(&self) -> usize {
        self.heard.iter().filter(|heard| !heard.reading.is_note()).count()
    }

    /// Whether the profile already has the button that is asked for.
    pub fn knows_the_button(&self) -> bool {
        let deck = self.step.profile.decks()[self.step.side];
        match self.step.prompt {
            Prompt::Play => !deck.play.is_empty(),
            Prompt::Cue => !deck.cue.is_empty(),
            Prompt::Back => !deck.load.is_empty(),
            Prompt::Pad(number) => number <= deck.pad_count(),
            _ => false,
        }
    }

    pub fn can_go_back(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn hear(&mut self, reading: Reading, time: f64) -> Response {
        let (address, heard) = (reading.address, Heard { reading, time });
        if !reading.may_be_a_button() && !self.continuous.contains(address) {
            self.continuous.0.push(address);
        }
        if self.wants_wheel() && self.heard.len() < MOST_MESSAGES {
            self.heard.push(heard);
        }
        if self.continuous.contains(address) {
            return Response::Listening;
        } else if reading.value == 0 {
            self.last_release = Some(address);
            return Response::Listening;
        }
        self.count_press(heard);
        if self.presses.len() == PRESSES_TO_LEAVE {
            Response::Leave
        } else if self.wants_wheel() || self.step.has_taken(address) {
            Response::Listening
        } else {
            self.earlier.push(self.step.clone());
            self.step.teach(address);
            self.step.advance();
            Response::Taught
        }
    }

    /// The owner has done a wheel step, or passes over the button that is asked for.
    pub fn next(&mut self) {
        let (heard, before) = (std::mem::take(&mut self.heard), self.step.clone());
        self.retrying = false;
        match before.prompt {
            Prompt::Clockwise => self.step.clockwise = heard,
            Prompt::Anticlockwise if !self.step.take_wheel(&heard) => {
                self.back();
                self.retrying = true;
                return;
            }
            Prompt::OnceRound if !self.step.measure(&heard, self.course) => {
                self.retrying = true;
                return;
            }
            // Pads are numbered by their order, so one that is missing ends them.
            Prompt::Pad(_) => self.step.prompt = Prompt::Pad(8),
            _ => {}
        }
        self.earlier.push(before);
        match self.course {
            Course::Whole => self.step.advance(),
            Course::Calibration => self.step.side = 2,
        }
    }

    /// Takes back the last step.
    pub fn back(&mut self) {
        if let Some(step) = self.earlier.pop() {
            (self.step, self.heard, self.retrying) = (step, Vec::new(), false);
        }
    }

    /// Ends the lesson with the right deck as it was before.
    pub fn skip_right_deck(&mut self) {
        while self.step.side == 1 && self.step.prompt != Prompt::Clockwise {
            self.back();
        }
        self.step.side = 2;
    }

    /// A wheel can repeat a button's value, but never lets go in between.
    fn count_press(&mut self, press: Heard) {
        let address = press.reading.address;
        let was_let_go = self.last_release.take() == Some(address);
        self.presses.retain(|earlier| {
            was_let_go
                && earlier.reading.address == address
                && press.time - earlier.time < LEAVING_MS
        });
        self.presses.push(press);
    }
}

impl Step {
    fn deck(&mut self) -> &mut Deck {
        if self.side == 0 { &mut self.profile.left } else { &mut self.profile.right }
    }

    fn has_taken(&self, address: Address) -> bool {
        let on_a_wheel =
            |deck: &&Deck| deck.wheel.contains(address) || deck.touch.contains(address);
        self.taught.contains(address) || self.profile.decks().iter().any(on_a_wheel)
    }

    /// A control that already has this address stays whole, with its shifted and other-mode ones.
    fn teach(&mut self, address: Address) {
        self.taught.0.push(address);
        let (prompt, taught) = (self.prompt, self.taught.0.clone());
        let deck = self.deck();
        let (is_known, count) = match prompt {
            Prompt::Pad(number) => (deck.pad_at(address) == Some(number), usize::from(number)),
            _ => (button_of(deck, prompt).contains(address), 1),
        };
        if !is_known {
            self.replace(prompt, &taught[taught.len() - count..]);
        }
    }

    fn replace(&mut self, prompt: Prompt, addresses: &[Address]) {
        self.profile.withdraw(addresses);
        let deck = self.deck();
        if matches!(prompt, Prompt::Pad(_)) {
            deck.pads_per_mode = None;
        }
        button_of(deck, prompt).0 = addresses.to_vec();
    }

    fn advance(&mut self) {
        self.prompt = match self.prompt {
            Prompt::Clockwise => Prompt::Anticlockwise,
            Prompt::Anticlockwise => Prompt::OnceRound,
            Prompt::OnceRound => Prompt::Play,
            Prompt::Play => Prompt::Cue,
            Prompt::Cue => Prompt::Back,
            Prompt::Back => Prompt::Pad(1),
            Prompt::Pad(8) => {
                self.side += 1;
                Prompt::Clockwise
            }
            Prompt::Pad(number) => Prompt::Pad(number + 1),
        };
    }

    /// Returns whether the two turns showed a wheel.
    fn take_wheel(&mut self, anticlockwise: &[Heard]) -> bool {
        let clockwise = std::mem::take(&mut self.clockwise);
        let taken = if self.side == 1 { &self.profile.left.wheel.0[..] } else { &[] };
        let Some(found) = find_wheel([&clockwise, anticlockwise], taken) else { return false };
        let deck = self.deck();
        let is_known = deck.wheel.contains(found.wheel[0]);
        let with_known = |known: &Addresses, mut seen: Vec<Address>| {
            seen.retain(|address| !is_known || !known.contains(*address));
            if is_known { [known.0.clone(), seen].concat() } else { seen }
        };
        let (wheel, touch) =
            (with_known(&deck.wheel, found.wheel), with_known(&deck.touch, found.touch));
        self.profile.withdraw(&[&wheel[..], &touch].concat());
        let deck = self.deck();
        (deck.wheel.0, deck.touch.0) = (wheel, touch);
        (deck.encoding, deck.steps_per_turn) = (found.encoding, found.direction);
        true
    }

    /// Returns whether a wheel went round. A calibration takes either wheel, and sets both.
    fn measure(&mut self, heard: &[Heard], course: Course) -> bool {
        let mut decks = match course {
            Course::Whole => vec![self.deck()],
            Course::Calibration => vec![&mut self.profile.left, &mut self.profile.right],
        };
        let turns = decks.iter().map(|deck| travel(heard, &deck.wheel.0, deck.encoding).net.abs());
        let steps = turns.fold(0.0, f64::max);
        if steps < FEWEST_STEPS {
            return false;
        }
        for deck in &mut decks {
            deck.steps_per_turn = deck.steps_per_turn.signum() * steps.round() as i32;
        }
        true
    }
}

fn button_of(deck: &mut Deck, prompt: Prompt) -> &mut Addresses {
    match prompt {
        Prompt::Play => &mut deck.play,
        Prompt::Cue => &mut deck.cue,
        Prompt::Back => &mut deck.load,
        _ => &mut deck.pads,
    }
}
