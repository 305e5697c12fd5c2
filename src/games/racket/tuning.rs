//! Every number that shapes how racket plays. Lengths are field units; speeds are units a second.
//! Balls and targets move in court seconds, which follow the tempo. Each room has more of its own.

use crate::engine::prelude::*;

/// The measurements of one mode.
pub struct Court {
    pub size: Vec2,
    /// The height that the rackets stand on.
    pub floor: f64,
    pub racket: Vec2,
    pub ball_radius: f64,
    /// In units a second squared. Each of arcade's rooms has its own.
    pub gravity: f64,
    /// Sideways.
    pub serve_speed: f64,
    /// The least time that a ball hangs under the ceiling before it is served.
    pub serve_ticks: u32,
    pub lives: u32,
}

impl Court {
    /// The middle of a seat's share of the floor.
    pub const fn home(&self, seat: usize, sides: usize) -> f64 {
        self.size.x * (seat as f64 + 0.5) / sides as f64
    }

    /// The height of a racket's top face.
    pub const fn face(&self) -> f64 {
        self.floor - self.racket.y
    }

    /// The height of the centre of a ball that rests on a racket.
    pub const fn level(&self) -> f64 {
        self.face() - self.ball_radius
    }
}

pub const CLASSIC: Court = Court {
    size: vec2(300.0, 300.0),
    floor: 300.0,
    racket: vec2(40.0, 10.0),
    ball_radius: 10.0,
    gravity: 100.0,
    serve_speed: 100.0,
    serve_ticks: 0,
    lives: 1,
};
pub const ARCADE: Court = Court {
    size: vec2(960.0, 800.0),
    floor: 744.0,
    racket: vec2(128.0, 18.0),
    ball_radius: 15.0,
    gravity: 800.0,
    serve_speed: 60.0,
    serve_ticks: ticks(0.6),
    lives: 3,
};
pub const VERSUS: Court = Court { racket: vec2(112.0, 18.0), serve_speed: 0.0, lives: 1, ..ARCADE };

/// Between a served ball and the ceiling.
pub const SERVE_GAP: f64 = 1.0;
/// The share of its vertical speed that a ball keeps at the ceiling.
pub const CEILING_BOUNCE: f64 = 0.5;
/// The pause after a ball is dropped.
pub const DROPPED_TICKS: u32 = ticks(1.1);

/// Court seconds are real ones at this tempo. Classic stays at it, and a versus rally starts at it.
pub const PLAIN_BPM: u32 = 120;
pub const TOP_BPM: u32 = 200;
pub const VERSUS_BPM_PER_RETURN: u32 = 10;
/// An arcade rally raises its room's tempo by 1 BPM for so many returns, and by this much in all.
pub const RETURNS_PER_BPM: u32 = 2;
pub const RALLY_BPM: u32 = 12;

/// How high an ordinary arcade return rises. One that lasts a beat longer still clears the ceiling.
pub const RISE: f64 = 430.0;
/// How far across a return goes off the very tip. The least carries it clear of an idle racket.
pub const TIP_REACH: f64 = 720.0;
pub const LEAST_REACH: f64 = 100.0;

/// A swing smashes a ball that arrives within this long...
pub const SWING_TICKS: u32 = ticks(0.15);
/// ...or that left this recently.
pub const GRACE_TICKS: u32 = ticks(0.05);
/// After a swing at nothing there is no other for this long, so drumming on the pad seldom pays.
pub const RECOVERY_TICKS: u32 = ticks(0.5);
/// A swing this soon after a return was meant for it.
pub const LATE_TICKS: u32 = ticks(0.25);

/// The share of the racket's latest speed that enters its average. Wheels report in bursts.
pub const SPEED_BLEND: f64 = 0.3;
/// Sideways acceleration for each unit a second of the racket's speed, and the most of it.
pub const SPIN_PER_SPEED: f64 = 0.3;
pub const TOP_SPIN: f64 = 220.0;

/// The returns in a rally at which more balls join, if the room allows. Two players need half.
pub const JOIN_AT: [u32; 3] = [6, 16, 32];
/// The speed at which a player is trusted to get from ball to ball: a held key's, in real seconds.
pub const RUNNING_SPEED: f64 = 1200.0;

pub const RETURN_POINTS: u32 = 10;
/// A whole string pays this many times one of its targets.
pub const STRING_BONUS: u32 = 10;
pub const MIRROR_BALL_POINTS: u32 = 1000;
pub const HITS_PER_MULTIPLIER: u32 = 4;
pub const TOP_MULTIPLIER: u32 = 8;
/// A chain ends this long after its last hit.
pub const CHAIN_TICKS: u32 = ticks(1.6);
pub const MAX_LIVES: u32 = 5;
/// For each life that is left when the last room closes.
pub const CLOSING_POINTS: u32 = 25_000;
pub const CLOSING_TICKS: u32 = ticks(2.5);

/// How long a wide racket or an overdrive lasts.
pub const PRIZE_TICKS: u32 = ticks(8.0);
pub const PRIZE_CHARGE: u32 = 6;
/// Shares of a racket's usual width, and how fast that changes.
pub const WIDE_RACKET: f64 = 1.5;
pub const BURNT_RACKET: f64 = 0.65;
pub const RESIZE_SPEED: f64 = 240.0;
pub const BURN_TICKS: u32 = ticks(3.0);

/// The real seconds to spare that a hazard must leave between two landings.
pub const HAZARD_SLACK: f64 = 0.1;
pub const BLAST_RADIUS: f64 = 80.0;
pub const BLAST_SPEED: f64 = 260.0;
pub const WIND_PULL: f64 = 130.0;
pub const INK_RADIUS: f64 = 130.0;
pub const LASER_WIDTH: f64 = 16.0;
pub const WORMHOLE_RADII: [f64; 2] = [62.0, 88.0];

pub const TARGET_RADIUS: f64 = 23.0;
/// From one target of a string to the next.
pub const TARGET_SPACING: f64 = 58.0;
/// A new string hurries over this distance, gaining this much speed for each unit still to go.
pub const ENTRY_LENGTH: f64 = 420.0;
pub const ENTRY_HASTE: f64 = 1.2;

pub const MIRROR_BALL_RADIUS: f64 = 44.0;
/// Its height while it charges, and once it has come down to be hit.
pub const MIRROR_BALL_HEIGHTS: [f64; 2] = [58.0, 310.0];
pub const MIRROR_BALL_SPEED: f64 = 260.0;
pub const FEVER_TICKS: u32 = ticks(8.0);

pub const WINNING_SCORE: u32 = 7;
pub const NET: Rect = rect(474.0, 604.0, 12.0, 140.0);
/// The share of its speed that a ball keeps at the net, and the least with which it rolls off.
pub const NET_BOUNCE: f64 = 0.6;
pub const NET_ROLL_SPEED: f64 = 70.0;
/// How high a versus return rises: usually, and at most, from close to the net.
pub const LOB_RISE: f64 = 380.0;
pub const TOP_LOB_RISE: f64 = 500.0;
/// By how much a ball without spin clears the net.
pub const NET_CLEARANCE: f64 = 30.0;
/// How far to either side of the middle of the other half the racket's tips send the ball.
pub const PLACING_REACH: f64 = 185.0;
/// The share of [`TOP_SPIN`] that versus allows, since its courts are half as wide.
pub const VERSUS_SPIN: f64 = 0.4;

/// How long versus returns are in the air, from some length of rally on.
pub struct Pace {
    pub from_rally: u32,
    pub lob_beats: u32,
    pub smash_beats: u32,
}

/// Once the music is at [`TOP_BPM`], it is the flights that shorten.
pub const VERSUS_PACES: [Pace; 3] = [
    Pace { from_rally: 0, lob_beats: 4, smash_beats: 2 },
    Pace { from_rally: 10, lob_beats: 3, smash_beats: 2 },
    Pace { from_rally: 16, lob_beats: 2, smash_beats: 1 },
];

/// From this length of rally on, each return takes so much off both rackets, down to the least.
pub const SHRINKING_RALLY: u32 = 24;
pub const SHRINK_PER_RETURN: f64 = 4.0;
pub const LEAST_RACKET: f64 = 48.0;

/// The game's own player in versus, at each strength. All are slow enough to be wrong-footed.
pub const RIVALS: [Skill; 3] = [
    Skill { reaction: 24, error: 0.085, top_speed: 1.6 },
    Skill { reaction: 18, error: 0.055, top_speed: 2.0 },
    Skill { reaction: 6, error: 0.034, top_speed: 9.0 },
];
