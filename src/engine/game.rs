//! The contract between a game and the cabinet.

use super::audio::music::Track;
use super::bot::Bot;
use super::command::{Button, Commands};
use super::data::Data;
use super::effects::Effects;
use super::figures::{Ranking, SCORE, Stat};
use super::geometry::Vec2;
use super::paint::{Color, Painter};
use super::remote::Remote;
use super::text::{Lang, Message, Text};
use serde::Serialize;

/// A game is its state. The state owns its RNG, can be cloned for history, and is hashed through
/// `Serialize`. Only [`Game::step`] changes what is hashed.
pub trait Game: Clone + Serialize + 'static {
    const INFO: &'static Info;
    /// Something that happened in a tick and deserves a sound or a spark.
    type Event;
    type Bot: Bot<Self>;

    /// The state before the first tick. Fails only on a `level` that cannot be read.
    fn new(setup: &Setup) -> Result<Self, Message>;

    /// Plays one tick. Reads nothing but the state and the commands.
    fn step(&mut self, commands: &Commands, events: &mut Vec<Self::Event>);

    /// The field's size in its own units.
    fn field(&self) -> Vec2;

    /// Says whether the screen is a phone's, held upright. A game whose field is only a window may
    /// then give a narrower one. The rules and the hash must not depend on it.
    fn hold_upright(&mut self, _upright: bool) {}

    /// How many sides have a score: the players, and a bot that fills an empty side.
    fn sides(&self) -> usize;

    fn standing(&self, side: usize) -> Standing;

    /// Where the run has got to, for the scoreboard: the wall, the wave, the clock.
    fn stage(&self) -> Option<Stat>;

    /// How the run ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// Up to four figures besides the score and the time, for the result screen and the rankings.
    fn stats(&self, side: usize) -> Vec<Stat>;

    /// True if there is still something to watch after the outcome, so the cabinet steps on.
    fn goes_on(&self) -> bool {
        false
    }

    /// The stage from which a later run may continue, or 0. See [`Setup::checkpoint`].
    fn checkpoint(&self) -> u32 {
        0
    }

    /// Whether one of [`Info::actions`] does anything in this mode.
    fn uses(&self, _button: Button) -> bool {
        true
    }

    /// Where the player is on the field. A pointer's heading and the crossfader start from here.
    fn anchor(&self, _seat: usize) -> Vec2 {
        self.field() * 0.5
    }

    /// A game with a [`Mode::online`] answers this.
    fn remote(&mut self) -> Option<&mut dyn Remote> {
        None
    }

    /// The game's own fields of `state()`, as a record.
    fn describe(&self) -> Data;

    /// The game's own fields of one of `state()`'s players. `pending` is as in [`Frame`].
    fn describe_player(&self, side: usize, pending: &Commands) -> Data;

    /// Draws the field, clipped and in field units, from the state alone. The cabinet has drawn
    /// the backdrop; the game draws `frame.effects` at the depth that suits it.
    fn draw(&self, painter: &mut dyn Painter, frame: &Frame);

    /// Answers a tick with sparks, trails and sounds. Called after every tick that is played live.
    fn react(&self, events: &[Self::Event], effects: &mut Effects);
}

/// What the cabinet knows about a game without running it.
pub struct Info {
    /// The value of the `game` attribute.
    pub id: &'static str,
    /// In capitals, for the lettering.
    pub title: &'static str,
    pub tagline: Text,
    pub accent: Color,
    /// SVG path data, stroked in neon on the record sleeve: a 100 x 100 box centred on the origin.
    pub emblem: &'static str,
    /// The first is the default. An online one comes last.
    pub modes: &'static [Mode],
    pub steering: Steering,
    /// What the left and right wheels do for a lone player. Two players each get the first.
    pub wheels: [Text; 2],
    pub actions: &'static [Action],
    /// Whether a finger that steers also holds the first action, so that one thumb can play.
    pub autofire: bool,
    /// Whether its view paints the whole field, so that the cabinet need not.
    pub opaque: bool,
    pub track: Track,
}

pub struct Mode {
    /// The value of the `mode` attribute.
    pub id: &'static str,
    pub name: Text,
    /// One short line that says what to do.
    pub goal: Text,
    /// Whether time can be turned back.
    pub backspin: bool,
    /// Whether [`Setup::level`] means anything here.
    pub takes_level: bool,
    /// It is played on a server, by one player at this cabinet, and ranked there. Until it is
    /// connected it plays locally, for the ready screen and demos.
    pub online: bool,
    /// The first is the one that the result screen reports.
    pub rankings: &'static [Ranking],
}

impl Mode {
    /// A mode that is ranked by score, has backspin and takes no level.
    pub const fn new(id: &'static str, name: Text, goal: Text) -> Mode {
        const BY_SCORE: &[Ranking] = &[Ranking::runs_by(&SCORE)];
        Mode {
            id,
            name,
            goal,
            backspin: true,
            takes_level: false,
            online: false,
            rankings: BY_SCORE,
        }
    }
}

/// How a game is steered, which tells the controls what to make of a pointer, finger or stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// Something slides along the field. Drags and sticks turn the wheel; a mouse aims across.
    Slide,
    /// Something points in a direction. Fingers, sticks and a mouse all aim a heading.
    Heading,
    /// Something moves a notch at a time, and a lone player has both wheels. A drag turns the
    /// wheel, a stick presses left and right, a mouse aims across, and coasting is ignored.
    Notches,
}

/// A button that a game uses.
pub struct Action {
    pub button: Button,
    /// A word or two, short enough for a pad.
    pub label: Text,
    /// The pads that press it, numbered from 1 to 8 as on the deck.
    pub pads: &'static [u8],
}

/// Everything that is fixed when a run starts.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// An index into [`Info::modes`].
    pub mode: usize,
    /// 1 or 2.
    pub players: usize,
    pub seed: u32,
    /// A wall or board as text.
    pub level: Option<String>,
    /// A stage that an earlier run reached, or 0 to begin at the beginning.
    pub checkpoint: u32,
    pub handling: Handling,
}

/// How held keys repeat, in games that move by notches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Handling {
    /// Ticks before a held direction starts to repeat.
    pub repeat_delay: u8,
    /// Ticks between repeats; 0 goes straight to the wall.
    pub repeat_interval: u8,
    /// Ticks a row in a soft drop; 0 goes straight to the floor.
    pub soft_drop: u8,
}

impl Handling {
    pub const USUAL: Handling = Handling { repeat_delay: 10, repeat_interval: 2, soft_drop: 2 };
}

impl Default for Handling {
    fn default() -> Handling {
        Handling::USUAL
    }
}

/// How one side is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub score: u32,
    /// Counting the one in play. A game without spare lives has 1, then 0.
    pub lives: u32,
    /// Combo, charge or length, from 0 to 1. It drives the level meters and the music's layers.
    pub heat: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The last life is gone. Such a run is ranked, unless its mode is ranked by time.
    Lost,
    /// The goal was reached, or the time was played out.
    Finished,
    /// This side beat the other.
    Winner(usize),
}

/// What a view needs besides the state.
pub struct Frame<'a> {
    /// How far to draw things from where they were before the last tick (0) to where they are (1).
    pub alpha: f64,
    /// Input that has arrived since the last tick. A view draws the player's own paddle, ship or
    /// aim with it, so that the wheel shows in the very next frame.
    pub pending: Commands,
    /// Seconds, for idle animation. It stands still in a pause.
    pub time: f64,
    /// 1 on the beat, falling to 0 before the next. Always 0 when `calm`.
    pub pulse: f64,
    /// The player asked for reduced motion.
    pub calm: bool,
    pub lang: Lang,
    /// The name of each side: the player's own, or "P1", "P2" or "BOT".
    pub names: [&'a str; 2],
    pub effects: &'a Effects,
}
