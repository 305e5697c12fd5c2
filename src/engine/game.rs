//! The contract between a game and whatever runs it.

use super::audio::Performance;
use super::audio::music::Track;
use super::audio::song::Song;
use super::bot::Bot;
use super::command::{Button, Commands};
use super::effects::Effects;
use super::figures::{Ranking, SCORE, Stat};
use super::geometry::Vec2;
use super::input::{Action, Axis, Steering};
use super::offer::Shelf;
use super::paint::{Color, Painter};
use super::remote::Remote;
use super::setting::{PlayerSetting, Setting, Values};
use super::tempo::Tempo;
use super::text::{Lang, Message, Text};
use serde::Serialize;

/// A game is its state. The state owns its RNG, can be cloned for history, and is hashed through
/// `Serialize`, which skips whatever is only for the picture. Only [`Game::update`] changes it.
pub trait Game: Clone + Serialize + 'static {
    const INFO: &'static Info;
    /// Something that happened in a tick and deserves a sound or a spark.
    type Event;
    type Bot: Bot<Self>;

    /// The state before the first tick. Fails only on a `level` that cannot be read.
    fn new(setup: &Setup) -> Result<Self, Message>;

    /// Plays one tick. Reads nothing but the state and the commands.
    fn update(&mut self, commands: &Commands, events: &mut Vec<Self::Event>);

    /// The field's size in its own units, when it is shown in a `room` of so many CSS pixels. Most
    /// games ignore the room. One whose field is only a window may take its shape from it.
    fn field(&self, room: Vec2) -> Vec2;

    /// How many sides have a score: the players, and a bot that fills an empty side.
    fn sides(&self) -> usize;

    fn standing(&self, side: usize) -> Standing;

    /// Where the run has got to, for the scoreboard: the wall, the wave, the clock.
    fn stage(&self) -> Option<Stat>;

    /// How the run ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// Up to five figures besides the score, for the result screen and the rankings. Unless the
    /// time is among them, a side's time is the run's.
    fn stats(&self, side: usize) -> Vec<Stat>;

    /// True if there is still something to watch after the outcome, so ticks are still played.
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

    /// How it is steered just now.
    fn steering(&self) -> Steering {
        Self::INFO.steering
    }

    /// Where the player is on a field of this size. A pointer's heading and the crossfader start
    /// from here.
    fn anchor(&self, _seat: usize, field: Vec2) -> Vec2 {
        field * 0.5
    }

    /// The [`Aim::Across`](super::command::Aim::Across) for a pointer that is this fraction of the
    /// way across a field of this size. A game whose layout follows the room undoes that here, so
    /// that its rules never depend on the room.
    fn across(&self, _seat: usize, fraction: f64, _field: Vec2) -> f64 {
        fraction
    }

    /// The house track that this run is played to.
    fn track(&self) -> &'static Track {
        Self::INFO.track
    }

    /// A game that sets the music's pace answers this. Otherwise its track plays at its own.
    fn tempo(&self) -> Option<Tempo> {
        None
    }

    /// A game that is played on the record answers this throughout. The player's own track is then
    /// locked to [`Game::tempo`], as a house track always is, and keeps its place under a scratch.
    fn performance(&self) -> Option<Performance> {
        None
    }

    /// What is on offer, while the player has a choice to make.
    fn shelf(&self) -> Option<Shelf> {
        None
    }

    /// A game with a [`Mode::online`] answers this.
    fn remote(&mut self) -> Option<&mut dyn Remote> {
        None
    }

    /// The game's own fields of `state()`, as a struct.
    fn describe(&self) -> impl Serialize + 'static;

    /// The game's own fields of one of `state()`'s players. `pending` is as in [`Frame`].
    fn describe_player(&self, side: usize, pending: &Commands) -> impl Serialize + 'static;

    /// Draws the field, clipped and in field units, from the state alone. The cabinet has drawn
    /// the backdrop; the game draws `frame.effects` at the depth that suits it.
    fn draw(&self, painter: &mut dyn Painter, frame: &Frame);

    /// Answers a tick with sparks, trails and sounds. Called after every tick that is played live.
    fn react(&self, events: &[Self::Event], effects: &mut Effects);
}

/// What can be known about a game without running it.
pub struct Info {
    /// The value of the `game` attribute.
    pub id: &'static str,
    /// In capitals, for the lettering.
    pub title: &'static str,
    pub tagline: Text,
    pub accent: Color,
    /// SVG path data, stroked in neon on the record sleeve: a 100 x 100 box centred on the origin.
    pub emblem: &'static str,
    /// The first is the default.
    pub modes: &'static [Mode],
    pub steering: Steering,
    /// What the wheel does. If there is a second, a lone player has it on the right-hand wheel.
    pub axes: &'static [Axis],
    pub actions: &'static [Action],
    /// Each player's preferences in this game, which are listed in the settings.
    pub settings: &'static [&'static PlayerSetting],
    /// Whether its view paints the whole field, so that the cabinet need not.
    pub opaque: bool,
    pub par: Par,
    pub track: &'static Track,
}

/// How a game's first mode is scored in its first [`Par::SECONDS`]. A party's mix weighs the games by it.
#[derive(Clone, Copy)]
pub struct Par {
    /// A fair player's.
    pub score: u32,
    /// How many times that makes an outstanding score. It is more where luck plays a larger part.
    pub spread: f64,
}

impl Par {
    pub const SECONDS: f64 = 30.0;
}

pub struct Mode {
    /// The value of the `mode` attribute.
    pub id: &'static str,
    pub name: Text,
    /// One short line that says what to do.
    pub goal: Text,
    /// The latest version of its rules, from 1. Replays name theirs: see [`Setup::has_rules`].
    pub rules: u32,
    /// The game's daily run is in this mode. If none says so, it is in the first.
    pub daily: bool,
    /// Whether time can be turned back.
    pub backspin: bool,
    /// Whether [`Setup::level`] means anything here.
    pub takes_level: bool,
    /// It is played on a server, by one player at this cabinet, and ranked there. Until it is
    /// connected it plays locally, for the ready screen and demos.
    pub online: bool,
    /// A race, which one press starts again at any moment.
    pub quick_restart: bool,
    /// A choice on the ready screen, such as a bot's strength. Only its default is ranked.
    pub option: Option<&'static Setting>,
    /// Its rules follow the music. It is given [`Setup::song`] and the moments of its commands, its
    /// option chooses among house tracks, and every track has a board of its own.
    pub takes_song: bool,
    /// What a lone player presses by throwing the crossfader to either side.
    pub crossfader: Option<Button>,
    /// The first is the one that the result screen reports.
    pub rankings: &'static [Ranking],
    /// The marks for bronze, silver, gold and platinum, in the figure of the first ranking.
    pub medals: Option<[u32; 4]>,
}

impl Mode {
    /// A mode that is ranked by score, has backspin and takes no level.
    pub const fn new(id: &'static str, name: Text, goal: Text) -> Mode {
        const BY_SCORE: &[Ranking] = &[Ranking::runs_by(&SCORE)];
        Mode {
            id,
            name,
            goal,
            rules: 1,
            daily: false,
            backspin: true,
            takes_level: false,
            online: false,
            quick_restart: false,
            option: None,
            takes_song: false,
            crossfader: None,
            rankings: BY_SCORE,
            medals: None,
        }
    }
}

/// Everything that is fixed when a run starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// An index into [`Info::modes`].
    pub mode: usize,
    /// 1 or 2.
    pub players: usize,
    pub seed: u32,
    /// The day whose daily run this is, since 1970. No game looks at it.
    pub day: Option<u32>,
    /// A wall or board as text.
    pub level: Option<String>,
    /// A stage that an earlier run reached, or 0 to begin at the beginning.
    pub checkpoint: u32,
    /// The values of [`Info::settings`] and [`Mode::option`].
    pub settings: Values,
    /// The player's own track, if one is on and the mode [takes it](Mode::takes_song).
    pub song: Option<Song>,
    /// An earlier version of the [rules](Mode::rules), for a run that was recorded under it.
    pub rules: Option<u32>,
}

impl Setup {
    /// Whether the run has a change that came with this version of the rules.
    pub fn has_rules(&self, version: u32) -> bool {
        self.rules.is_none_or(|own| own >= version)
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
    /// Two sides played each other, and neither won.
    Draw,
}

/// What a view needs besides the state.
pub struct Frame<'a> {
    /// The size of the field, as [`Game::field`] gave it for the room that there is.
    pub field: Vec2,
    /// One CSS pixel, in field units. No text may be less than 11 of these high.
    pub pixel: f64,
    /// How far to draw things from where they were before the last tick (0) to where they are (1).
    pub alpha: f64,
    /// Input that has arrived since the last tick. A view draws the player's own paddle, ship or
    /// aim with it, so that the wheel shows in the very next frame.
    pub pending: Commands,
    /// Seconds, for idle animation. It stands still in a pause.
    pub time: f64,
    /// 1 on the beat, falling to 0 before the next. Always 0 with `reduced_motion`.
    pub pulse: f64,
    pub reduced_motion: bool,
    pub lang: Lang,
    /// The name of each side: the player's own, or "P1", "P2" or "BOT".
    pub names: [&'a str; 2],
    /// The look of the players' paddles, ships or skins: 0 for the usual one, and then one for each
    /// medal from bronze (1) to platinum (4).
    pub look: usize,
    pub effects: &'a Effects,
}
