//! Every number that shapes how racket plays. Lengths are field units; speeds are units a second.
//! Speeds and accelerations of the ball are those at [`FIRST_BPM`].

use crate::engine::prelude::*;

/// The measurements of one mode.
pub struct Court {
    pub size: Vec2,
    /// The height that the rackets stand on.
    pub floor: f64,
    pub racket: Vec2,
    pub ball_radius: f64,
    /// In units a second squared.
    pub gravity: f64,
    /// Sideways.
    pub serve_speed: f64,
    /// How long a ball hangs under the ceiling before it is served.
    pub serve_ticks: u32,
    pub lives: u32,
    /// What each return adds to the tempo.
    pub bpm_per_return: u32,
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
    bpm_per_return: 0,
};
pub const ARCADE: Court = Court {
    size: vec2(960.0, 800.0),
    floor: 744.0,
    racket: vec2(140.0, 18.0),
    ball_radius: 15.0,
    gravity: 800.0,
    serve_speed: 60.0,
    serve_ticks: ticks(1.1),
    lives: 3,
    bpm_per_return: 1,
};
pub const VERSUS: Court =
    Court { racket: vec2(112.0, 18.0), serve_speed: 0.0, lives: 1, bpm_per_return: 10, ..ARCADE };

/// Between a served ball and the ceiling.
pub const SERVE_GAP: f64 = 1.0;
/// The share of its vertical speed that a ball keeps at the ceiling.
pub const CEILING_BOUNCE: f64 = 0.5;
/// The pause after a ball is dropped.
pub const DROPPED_TICKS: u32 = ticks(1.1);

/// The tempo: at twice the BPM a ball flies the same arc in half the time.
pub const FIRST_BPM: u32 = 120;
pub const TOP_BPM: u32 = 300;
/// A dropped ball in arcade slows the tempo by this much.
pub const BPM_RELIEF: u32 = 15;

/// How high an arcade return rises.
pub const RISE: f64 = 500.0;
/// Sideways, off the very tip. The least is enough to carry a ball clear of an idle racket.
pub const TIP_SPEED: f64 = 330.0;
pub const LEAST_SIDE_SPEED: f64 = 45.0;
/// A smash leaves this many times as fast as a plain return.
pub const SMASH_BOOST: f64 = 1.6;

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

/// The returns in a rally at which the second and third balls join. Two players need half.
pub const JOIN_AT: [u32; 2] = [6, 26];
/// Balls are timed to land this many seconds apart, where one of [`PACES`] can do it.
pub const FAIR_GAP: f64 = 0.7;
/// A ball joins only when it would land this many seconds from any other.
pub const JOINING_GAP: f64 = 0.5;
/// How much faster than the tempo a ball may be flown, in order of preference.
pub const PACES: [f64; 7] = [1.0, 0.92, 1.08, 0.84, 1.16, 0.76, 0.68];

pub const RETURN_POINTS: u32 = 10;
/// A whole string pays this many times one of its targets.
pub const STRING_BONUS: u32 = 10;
pub const MIRROR_BALL_POINTS: u32 = 1000;
pub const HITS_PER_MULTIPLIER: u32 = 4;
pub const TOP_MULTIPLIER: u32 = 8;
/// A chain ends this long after its last hit.
pub const CHAIN_TICKS: u32 = ticks(2.2);
pub const MAX_LIVES: u32 = 5;

pub const TARGET_RADIUS: f64 = 23.0;
/// From one target of a string to the next.
pub const TARGET_SPACING: f64 = 58.0;
/// A new string hurries over this distance, gaining this much speed for each unit still to go.
pub const ENTRY_LENGTH: f64 = 420.0;
pub const ENTRY_HASTE: f64 = 1.2;
/// How far a string weaves up and down, and how far it drifts in a radian of that.
pub const WEAVE: Vec2 = vec2(60.0, 16.0);

pub const MIRROR_BALL_RADIUS: f64 = 44.0;
/// Its height while it charges, and once it has come down to be hit.
pub const MIRROR_BALL_HEIGHTS: [f64; 2] = [58.0, 290.0];
pub const MIRROR_BALL_SPEED: f64 = 260.0;
/// The targets that charge it.
pub const FULL_CHARGE: u32 = 30;
pub const FEVER_TICKS: u32 = ticks(8.0);

pub const WINNING_SCORE: u32 = 7;
pub const NET: Rect = rect(474.0, 604.0, 12.0, 140.0);
/// The share of its speed that a ball keeps at the net, and the least with which it rolls off.
pub const NET_BOUNCE: f64 = 0.6;
pub const NET_ROLL_SPEED: f64 = 70.0;
/// How high a versus return rises, and by how much a ball without spin clears the net.
pub const LOB_RISE: f64 = 380.0;
pub const NET_CLEARANCE: f64 = 30.0;
/// How far to either side of the middle of the other half the racket's tips send the ball.
pub const PLACING_REACH: f64 = 185.0;
/// The share of [`TOP_SPIN`] that versus allows, since its courts are half as wide.
pub const VERSUS_SPIN: f64 = 0.4;
/// The game's own player in versus: steady, but slow enough to be wrong-footed.
pub const RIVAL: Skill = Skill { reaction: 18, error: 0.057, top_speed: 2.0 };
