//! Any game, behind one type. This is how a session runs a game without knowing which.

use super::audio::Performance;
use super::audio::music::Track;
use super::bot::{Bot, Skill};
use super::command::{Button, Command, Commands};
use super::document::Erased;
use super::effects::Effects;
use super::figures::Stat;
use super::game::{Frame, Game, Info, Outcome, Setup, Standing};
use super::geometry::Vec2;
use super::input::Steering;
use super::offer::Shelf;
use super::paint::Painter;
use super::remote::Remote;
use super::rng::Rng;
use super::tempo::Tempo;
use super::text::Message;
use std::any::Any;

/// A line in the list of games.
#[derive(Clone, Copy)]
pub struct GameKind {
    pub info: &'static Info,
    pub new: fn(&Setup) -> Result<Box<dyn AnyGame>, Message>,
}

impl PartialEq for GameKind {
    fn eq(&self, other: &GameKind) -> bool {
        self.info.id == other.info.id
    }
}

impl std::fmt::Debug for GameKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.info.id)
    }
}

impl GameKind {
    pub const fn of<G: Game>() -> GameKind {
        GameKind { info: G::INFO, new: |setup| Ok(Box::new(G::new(setup)?)) }
    }
}

/// A bot for whichever game made it.
pub type AnyBot = Box<dyn FnMut(&dyn AnyGame) -> Command>;

/// [`Game`] as a trait object. Methods that share a name with one of `Game`'s forward to it.
pub trait AnyGame: Any {
    /// Plays one tick. Without `effects` its events are discarded, as when history is replayed.
    fn advance(&mut self, commands: &Commands, effects: Option<&mut Effects>);
    fn snapshot(&self) -> Box<dyn AnyGame>;
    fn digest(&self) -> Digest;
    fn hash(&self) -> u64 {
        self.digest().hash
    }
    fn bot(&self, seat: usize, skill: Skill, seed: u32) -> AnyBot;
    fn remote(&mut self) -> Option<&mut dyn Remote>;
    fn describe(&self) -> Erased;
    fn describe_player(&self, side: usize, pending: &Commands) -> Erased;

    fn field(&self, room: Vec2) -> Vec2;
    fn sides(&self) -> usize;
    fn standing(&self, side: usize) -> Standing;
    fn stage(&self) -> Option<Stat>;
    fn outcome(&self) -> Option<Outcome>;
    fn stats(&self, side: usize) -> Vec<Stat>;
    fn goes_on(&self) -> bool;
    fn checkpoint(&self) -> u32;
    fn uses(&self, button: Button) -> bool;
    fn steering(&self) -> Steering;
    fn anchor(&self, seat: usize, field: Vec2) -> Vec2;
    fn across(&self, seat: usize, fraction: f64, field: Vec2) -> f64;
    fn track(&self) -> &'static Track;
    fn tempo(&self) -> Option<Tempo>;
    fn performance(&self) -> Option<Performance>;
    fn shelf(&self) -> Option<Shelf>;
    fn draw(&self, painter: &mut dyn Painter, frame: &Frame);
}

macro_rules! forward_to_game {
    ($($method:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $method(&self, $($argument: $type),*) $(-> $result)? {
            Game::$method(self, $($argument),*)
        }
    )*};
}

impl<G: Game> AnyGame for G {
    fn advance(&mut self, commands: &Commands, effects: Option<&mut Effects>) {
        let mut events = Vec::new();
        self.update(commands, &mut events);
        if let Some(effects) = effects {
            self.react(&events, effects);
        }
    }

    fn snapshot(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn digest(&self) -> Digest {
        // Postcard's bytes depend on neither the target's word size nor its byte order.
        postcard::serialize_with_flavor(self, Digest { hash: 0xCBF2_9CE4_8422_2325, bytes: 0 })
            .unwrap_or_else(|_| panic!("a game's state must be serialisable"))
    }

    fn bot(&self, seat: usize, skill: Skill, seed: u32) -> AnyBot {
        let mut bot = G::Bot::new(seat, skill, Rng::stream(seed, BOT_STREAMS + seat as u32));
        Box::new(move |game| {
            let game: &dyn Any = game;
            bot.command(game.downcast_ref().expect("a bot plays the game that made it"))
        })
    }

    fn remote(&mut self) -> Option<&mut dyn Remote> {
        Game::remote(self)
    }

    fn describe(&self) -> Erased {
        Box::new(Game::describe(self))
    }

    fn describe_player(&self, side: usize, pending: &Commands) -> Erased {
        Box::new(Game::describe_player(self, side, pending))
    }

    forward_to_game! {
        field(room: Vec2) -> Vec2;
        sides() -> usize;
        standing(side: usize) -> Standing;
        stage() -> Option<Stat>;
        outcome() -> Option<Outcome>;
        stats(side: usize) -> Vec<Stat>;
        goes_on() -> bool;
        checkpoint() -> u32;
        uses(button: Button) -> bool;
        steering() -> Steering;
        anchor(seat: usize, field: Vec2) -> Vec2;
        across(seat: usize, fraction: f64, field: Vec2) -> f64;
        track() -> &'static Track;
        tempo() -> Option<Tempo>;
        performance() -> Option<Performance>;
        shelf() -> Option<Shelf>;
        draw(painter: &mut dyn Painter, frame: &Frame);
    }
}

/// Where the bots' RNG streams begin, well clear of any that a game uses.
const BOT_STREAMS: u32 = 1 << 16;

/// Of a game's whole state, and equal on every target.
pub struct Digest {
    /// FNV-1a.
    pub hash: u64,
    /// How many went into it.
    pub bytes: usize,
}

impl postcard::ser_flavors::Flavor for Digest {
    type Output = Digest;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01B3);
        self.bytes += 1;
        Ok(())
    }

    /// A float arrives whole. `min` and `max` may give either zero, so the two must hash alike.
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        let bytes = if bytes == (-0.0_f64).to_le_bytes() { &[0; 8] } else { bytes };
        bytes.iter().try_for_each(|byte| self.try_push(*byte))
    }

    fn finalize(self) -> postcard::Result<Digest> {
        Ok(self)
    }
}
