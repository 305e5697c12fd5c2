//! The binary messages. Each is a stream of bits, the lowest of a byte first. A value is a fixed
//! count of bits, a LEB128 number, or an exponential Golomb code, whose *order* is about the bits of
//! a usual value. A signed one is zigzagged first.
//!
//! A client sends [`ORDERS`], its scene, and an [`Order`] for each of its ticks; or [`AGAIN`] alone.
//! These are all LEB128, and have no place for a position, a length or a score.
//!
//! A host sends one update for every [`TICKS_PER_UPDATE`] ticks. `dispatch` writes it and `replica`
//! reads it, with a function of the same name for each part:
//!
//! | Part | Holds |
//! |---|---|
//! | scene | A new scene's number, if the client is to forget all that it knows; the origin's move |
//! | round | Its number, places, age and winner, if they do not follow from the last update |
//! | seat | The player's figures that changed, whether the run has ended, and who is followed |
//! | standings | How many live; now and then, the longest |
//! | snakes | Those gone from sight; for the rest, the body if it is new, and how each step bends |
//! | food, bullets | The places in the client's list that are gone, then what is new |
//! | events | Those in sight, and every death unless there is a crowd |
//! | names | As for food |

use crate::engine::command::Aim;
use crate::engine::prelude::*;
use crate::games::snake::fighter::Id;
use std::f64::consts::TAU;

pub const TICKS_PER_UPDATE: u32 = 3;
/// Goes up with any change to a message, or to a rule that a client predicts with.
pub const PROTOCOL: u32 = 3;
/// The most snakes that a round may start with.
pub const MOST_PLACES: u32 = 1000;
/// What every client's own snake is called, to that client.
pub const ME: Id = Id::Player(0);
/// Outside any arena.
pub const NOWHERE: Vec2 = vec2(8000.0, 8000.0);

/// The first number of a client's message.
pub const ORDERS: u32 = 0;
pub const AGAIN: u32 = 1;

/// The first bits of an event.
pub const KIND_BITS: u32 = 3;
/// It is also what a spoilt message reads as.
pub const NO_MORE: u32 = 0;
pub const SHOT: u32 = 1;
pub const HIT: u32 = 2;
pub const DIED: u32 = 3;
pub const ROUND_FINISHED: u32 = 4;
pub const ROUND_BEGAN: u32 = 5;

/// How a kind of point is sent: in whole grains, with so many to a unit, in codes of this order.
#[derive(Clone, Copy)]
pub struct Scale {
    pub grains: f64,
    pub order: u32,
}

/// The origin's move since the last update. It keeps near the middle of the window.
pub const PAN: Scale = Scale { grains: 1.0 / 32.0, order: 0 };
/// From the origin.
pub const NEARBY: Scale = Scale { grains: 1.0, order: 9 };
pub const MAP: Scale = Scale { grains: 1.0 / 8.0, order: 8 };
pub const TAIL: Scale = Scale { grains: 30.0, order: 16 };
/// One step of a body, less the step before it.
pub const BEND: Scale = Scale { grains: TAIL.grains, order: 1 };
pub const DRIFT: Scale = Scale { grains: 1536.0, order: 9 };
/// A bullet's heading, as a part of a turn.
pub const FLIGHT_BITS: u32 = 13;

/// The orders of the codes for an id, a length, and a gap between two places or two lengths.
pub const ID_ORDER: u32 = 8;
pub const LENGTH_ORDER: u32 = 4;
pub const GAP_ORDER: u32 = 3;

/// A morsel's age matters only while it swells, so no more than this is sent.
pub const OLDEST_MORSEL: u32 = 15;
/// A morsel's look is its hue, counted from 0, or this.
pub const EMBER: u32 = 3;

/// One tick of a player's input: a heading in 1/65,536 of a turn, above a bit for each button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order(pub u32);

impl Order {
    const FIRE: u32 = 1;
    const BOOST: u32 = 2;
    #[cfg(not(target_arch = "wasm32"))]
    pub const GREATEST: u32 = 0x3_FFFF;

    pub fn new(heading: f64, command: &Command) -> Order {
        let bit = |button, bit| if command.active(button) { bit } else { 0 };
        Order(
            turns(heading) << 2
                | bit(Button::Primary, Order::FIRE)
                | bit(Button::Second, Order::BOOST),
        )
    }

    /// Two orders for one tick. A shot in the first is not lost.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn then(self, later: Order) -> Order {
        Order(later.0 | self.0 & Order::FIRE)
    }

    /// Whether it shows that someone is at the controls.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_input(self, earlier: Order, was_turned_back: bool) -> bool {
        self.0 & (Order::FIRE | Order::BOOST) != 0 || (self != earlier && !was_turned_back)
    }

    pub fn command(self) -> Command {
        let mut command = Command::default()
            .pressing(Button::Primary, self.0 & Order::FIRE != 0)
            .pressing(Button::Second, self.0 & Order::BOOST != 0);
        command.aim = Some(Aim::Heading((self.0 >> 2) as u16));
        command
    }
}

/// An angle in 1/65,536 of a turn.
pub fn turns(radians: f64) -> u32 {
    (radians / TAU * 65536.0).round() as i32 as u32 & 0xFFFF
}

pub fn write_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Reads a message. What cannot be read comes out as 0 and spoils the whole, so a caller need only
/// ask once, at the end.
pub struct Reader<'a> {
    message: &'a [u8],
    /// In bits.
    position: usize,
    spoilt: bool,
}

impl Reader<'_> {
    pub fn new(message: &[u8]) -> Reader<'_> {
        Reader { message, position: 0, spoilt: false }
    }

    fn bits_left(&self) -> usize {
        8 * self.message.len() - self.position
    }

    /// Whether there is more than the padding of the last byte.
    pub fn has_more(&self) -> bool {
        self.bits_left() >= 8
    }

    /// Whether the message was read to its very end without fault.
    pub fn is_sound(&self) -> bool {
        !self.spoilt && !self.has_more()
    }

    pub fn spoil<T: Default>(&mut self) -> T {
        (self.position, self.spoilt) = (8 * self.message.len(), true);
        T::default()
    }

    /// At least the next 32 bits, with zeros past the end.
    fn peek(&self) -> u64 {
        let bytes = self.message[self.position / 8..].iter().take(5);
        bytes.rfold(0, |word, &byte| word << 8 | u64::from(byte)) >> (self.position % 8)
    }

    /// At most 32.
    pub fn bits(&mut self, width: u32) -> u32 {
        if width as usize > self.bits_left() {
            return self.spoil();
        }
        let bits = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        bits as u32
    }

    pub fn flag(&mut self) -> bool {
        self.bits(1) == 1
    }

    pub fn number(&mut self) -> u32 {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.bits(8);
            number |= (byte & 0x7F) << shift;
            if byte < 0x80 {
                return if self.spoilt { 0 } else { number };
            }
        }
        self.spoil()
    }

    pub fn number_up_to(&mut self, most: u32) -> u32 {
        let number = self.number();
        if number <= most { number } else { self.spoil() }
    }

    pub fn golomb(&mut self, order: u32, most: u32) -> u32 {
        let zeros = self.peek().trailing_zeros();
        if zeros + order > 30 {
            return self.spoil();
        }
        self.bits(zeros + 1);
        let value = (1 << (zeros + order) | self.bits(zeros + order)) - (1 << order);
        if value <= most && !self.spoilt { value } else { self.spoil() }
    }

    /// How many items follow, which cannot be more than there are bytes.
    pub fn count(&mut self) -> u32 {
        self.golomb(0, self.bits_left() as u32 / 8)
    }

    pub fn point(&mut self, scale: Scale) -> Vec2 {
        let mut signed = || {
            let zigzag = self.golomb(scale.order, 1 << 20) as i32;
            f64::from(zigzag >> 1 ^ -(zigzag & 1)) / scale.grains
        };
        vec2(signed(), signed())
    }

    /// A flag says that it is the client's own snake. Then nobody is 0, players odd and bots even.
    pub fn anyone(&mut self) -> Option<Id> {
        if self.flag() {
            return Some(ME);
        }
        let code = self.golomb(ID_ORDER, u32::MAX).checked_sub(1)?;
        Some(if code & 1 == 0 { Id::Player(code >> 1) } else { Id::Bot(code >> 1) })
    }

    pub fn id(&mut self) -> Id {
        self.anyone().unwrap_or_else(|| Id::Bot(self.spoil()))
    }

    /// Has what is gone from a list of this length removed, and returns how many new items follow.
    pub fn thin_out(&mut self, mut length: usize, mut swap_remove: impl FnMut(usize)) -> u32 {
        while self.flag() {
            let skipped = self.golomb(GAP_ORDER, u32::MAX) as usize;
            let Some(place) = length.checked_sub(skipped + 1) else { return self.spoil() };
            swap_remove(place);
            length = place;
        }
        self.count()
    }
}
