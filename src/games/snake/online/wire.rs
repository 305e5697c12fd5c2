//! The binary messages. Every value is a LEB128 number, and a signed one is zigzagged first.
//!
//! A client sends [`ORDERS`], its scene, and an [`Order`] for each of its ticks; or [`AGAIN`] alone.
//! Neither has a place for a position, a length or a score.
//!
//! A host sends one update for every [`TICKS_PER_UPDATE`] ticks. `dispatch` writes it and `replica`
//! reads it, with a function of the same name for each part:
//!
//! | Part | Holds |
//! |---|---|
//! | scene | A new scene's number, when the client is to forget all that it knows; otherwise 0 |
//! | round | Its number, places, age and winner |
//! | seat | The player's figures, whether the run has ended, and who is being followed |
//! | standings | How many live; now and then, the longest |
//! | snakes | Each one in sight: its body if it is new, and its head at each step |
//! | food, bullets, names | The places in the client's list that are gone, then what is new |
//! | events | Those in sight, and every death |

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

/// The first number of an event.
pub const ROUND_BEGAN: u32 = 0;
pub const SHOT: u32 = 1;
pub const HIT: u32 = 2;
pub const DIED: u32 = 3;
pub const ROUND_FINISHED: u32 = 4;

/// Points are whole numbers of these parts of a unit. A step of a body fits a byte on each axis.
pub const BODY_GRAIN: f64 = 30.0;
pub const PLACE_GRAIN: f64 = 1.0;
pub const DRIFT_GRAIN: f64 = 4096.0;
pub const FLIGHT_GRAIN: f64 = 512.0;

/// A snake's flags are, from the lowest bit: whether it is new, whether it boosted in each of the
/// update's ticks (the latest first), and from this bit on its shield.
pub const SHIELD_SHIFT: u32 = 1 + TICKS_PER_UPDATE;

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
    rest: &'a [u8],
    spoilt: bool,
}

impl Reader<'_> {
    pub fn new(message: &[u8]) -> Reader<'_> {
        Reader { rest: message, spoilt: false }
    }

    pub fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }

    /// Whether the message was read to its very end without fault.
    pub fn is_sound(&self) -> bool {
        !self.spoilt && !self.has_more()
    }

    pub fn spoil<T: Default>(&mut self) -> T {
        (self.rest, self.spoilt) = (&[], true);
        T::default()
    }

    pub fn number(&mut self) -> u32 {
        let (mut number, mut shift) = (0, 0);
        while let ([byte, rest @ ..], ..32) = (self.rest, shift) {
            self.rest = rest;
            number |= u32::from(byte & 0x7F) << shift;
            if *byte < 0x80 {
                return number;
            }
            shift += 7;
        }
        self.spoil()
    }

    pub fn number_up_to(&mut self, most: u32) -> u32 {
        let number = self.number();
        if number <= most { number } else { self.spoil() }
    }

    /// How many items follow, which cannot be more than there are bytes.
    pub fn count(&mut self) -> u32 {
        self.number_up_to(self.rest.len() as u32)
    }

    pub fn point(&mut self, grain: f64) -> Vec2 {
        let mut signed = || {
            let zigzag = self.number_up_to(1 << 20) as i32;
            f64::from(zigzag >> 1 ^ -(zigzag & 1)) / grain
        };
        vec2(signed(), signed())
    }

    /// Nobody is 0. After that, players are odd and bots even.
    pub fn anyone(&mut self) -> Option<Id> {
        let code = self.number().checked_sub(1)?;
        Some(if code & 1 == 0 { Id::Player(code >> 1) } else { Id::Bot(code >> 1) })
    }

    pub fn id(&mut self) -> Id {
        self.anyone().unwrap_or_else(|| Id::Bot(self.spoil()))
    }
}
