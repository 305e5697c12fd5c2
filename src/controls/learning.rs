//! Works out the profile of an unknown controller from what it sends while its owner follows a
//! few instructions.

use super::profile::{Address, Addresses, Deck, Profile, Reading};
use super::wheel::{Encoding, Wheel};

/// A turn must come to this many of the wheel's own steps to be told from noise.
const FEWEST_STEPS: f64 = 8.0;
/// And this share of all its movement must go one way, which a jittering fader's never does.
const STEADINESS: f64 = 0.8;
/// Messages past this many in one step are not kept.
const MOST_MESSAGES: usize = 50_000;
const STILL: u8 = 0x40;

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

pub struct Lesson {
    pub profile: Profile,
    /// 0 or 1 while there is a deck to learn; 2 when it is done.
    pub side: usize,
    pub prompt: Prompt,
    /// The last wheel step showed no wheel, so it is being asked for again.
    pub retrying: bool,
    heard: Vec<Heard>,
    clockwise: Vec<Heard>,
    /// Whatever spoke during a wheel step, and so is no button.
    chatter: Addresses,
}

#[derive(Clone, Copy)]
struct Heard {
    reading: Reading,
    time: f64,
}

/// How far a control went, if it is read in some encoding.
struct Travel {
    net: f64,
    /// A message that reports no movement counts as a step here, since wheels seldom send one.
    gross: f64,
}

impl Lesson {
    pub fn new(port: &str) -> Lesson {
        Lesson {
            profile: Profile { name: port.to_owned(), port: port.to_owned(), ..Profile::default() },
            side: 0,
            prompt: Prompt::Clockwise,
            retrying: false,
            heard: Vec::new(),
            clockwise: Vec::new(),
            chatter: Addresses::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.side == 2
    }

    pub fn wants_wheel(&self) -> bool {
        matches!(self.prompt, Prompt::Clockwise | Prompt::Anticlockwise | Prompt::OnceRound)
    }

    /// Returns true if the message completed a step.
    pub fn hear(&mut self, reading: Reading, time: f64) -> bool {
        let Reading { address, value } = reading;
        let is_note = address[0] & 0xF0 == 0x90;
        let is_new = !self.chatter.contains(address);
        if self.wants_wheel() {
            if self.heard.len() < MOST_MESSAGES {
                self.heard.push(Heard { reading, time });
            }
            if is_new {
                self.chatter.0.push(address);
                // The only note that turning a wheel sends is its touch sensor's.
                self.deck().touch.0.extend((is_note && value > 0).then_some(address));
            }
            return false;
        }
        let pressed = is_new && value >= if is_note { 1 } else { 0x7F };
        if pressed {
            self.chatter.0.push(address);
            let prompt = self.prompt;
            let deck = self.deck();
            let control = match prompt {
                Prompt::Play => &mut deck.play,
                Prompt::Cue => &mut deck.cue,
                Prompt::Back => &mut deck.load,
                _ => &mut deck.pads,
            };
            control.0.push(address);
            self.advance();
        }
        pressed
    }

    /// The owner has done a wheel step, or lacks the button that is asked for.
    pub fn next(&mut self) {
        let heard = std::mem::take(&mut self.heard);
        self.retrying = false;
        let prompt = self.prompt;
        match prompt {
            Prompt::Clockwise => self.clockwise = heard,
            Prompt::Anticlockwise if !self.find_wheel(&heard) => {
                (self.prompt, self.retrying) = (Prompt::Clockwise, true);
                return;
            }
            Prompt::OnceRound => {
                let deck = self.deck();
                let steps = travel(&heard, &deck.wheel.0, deck.encoding).net.abs();
                if steps < FEWEST_STEPS {
                    self.retrying = true;
                    return;
                }
                deck.steps_per_turn = deck.steps_per_turn.signum() * steps.round() as i32;
            }
            // Pads are numbered by their order, so one that is missing ends them.
            Prompt::Pad(_) => self.prompt = Prompt::Pad(8),
            _ => {}
        }
        self.advance();
    }

    /// Ends the lesson with the left deck alone.
    pub fn skip_right_deck(&mut self) {
        (self.profile.right, self.side) = (Deck::default(), 2);
    }

    fn deck(&mut self) -> &mut Deck {
        if self.side == 0 { &mut self.profile.left } else { &mut self.profile.right }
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

    /// The wheel is the control that went furthest, steadily one way and then steadily back. Its
    /// top and rim may be two controls, but a position's high byte is no second wheel.
    fn find_wheel(&mut self, anticlockwise: &[Heard]) -> bool {
        let mut found: Vec<(Address, Encoding, f64)> = Vec::new();
        for &address in &self.chatter.0 {
            let taken = self.side == 1 && self.profile.left.wheel.contains(address);
            if let Some((encoding, net)) =
                recognise(address, [&self.clockwise, anticlockwise]).filter(|_| !taken)
            {
                let furthest = found.first().is_none_or(|first| net.abs() > first.2.abs());
                found.insert(if furthest { 0 } else { found.len() }, (address, encoding, net));
            }
        }
        let Some(&(main, encoding, net)) = found.first() else { return false };
        found.retain(|other| {
            other.0 == main || other.1 == encoding && encoding != Encoding::Position
        });
        let deck = self.deck();
        deck.wheel = Addresses(found.iter().map(|control| control.0).collect());
        (deck.encoding, deck.steps_per_turn) = (encoding, net.signum() as i32);
        true
    }
}

/// The encoding in which a control went steadily one way and then the other, and how far it went
/// first. `41` may be +1, -63 or -1; since the turns were slow, the smallest steps are the true ones.
fn recognise(address: Address, turns: [&[Heard]; 2]) -> Option<(Encoding, f64)> {
    let mut best: Option<(Encoding, f64, f64)> = None;
    for encoding in
        [Encoding::Offset, Encoding::TwosComplement, Encoding::SignMagnitude, Encoding::Position]
    {
        let (there, back) =
            (travel(turns[0], &[address], encoding), travel(turns[1], &[address], encoding));
        let steady = |turn: &Travel| turn.net.abs() >= FEWEST_STEPS.max(STEADINESS * turn.gross);
        let gross = there.gross + back.gross;
        if steady(&there)
            && steady(&back)
            && there.net * back.net < 0.0
            && best.is_none_or(|best| gross < best.2)
        {
            best = Some((encoding, there.net, gross));
        }
    }
    let (encoding, net, _) = best?;
    // A wheel that counts steps has no reason to report none; one that reports speed must.
    let stops = |turn: &[Heard]| {
        turn.iter().any(|heard| heard.reading == Reading { address, value: STILL })
    };
    let is_speed = encoding == Encoding::Offset && stops(turns[0]) && stops(turns[1]);
    Some((if is_speed { Encoding::Speed } else { encoding }, net))
}

fn travel(heard: &[Heard], addresses: &[Address], encoding: Encoding) -> Travel {
    let (mut wheel, mut travel) = (Wheel::default(), Travel { net: 0.0, gross: 0.0 });
    for heard in heard.iter().filter(|heard| addresses.contains(&heard.reading.address)) {
        let steps = wheel.read(encoding, heard.reading.value, heard.time);
        travel = Travel { net: travel.net + steps, gross: travel.gross + steps.abs().max(1.0) };
    }
    travel
}
