//! Every number that shapes how waves plays. Lengths are field units; speeds are units a tick.

use crate::engine::prelude::*;

pub const FIELD: Vec2 = vec2(720.0, 800.0);

/// The track's.
pub const BPM: u8 = 136;

/// The seed's streams: where enemies aim, the tour's offers, and the first of one for each
/// squadron, each capsule and each of arcade's sorties.
pub const AIM_STREAM: u32 = 1;
pub const OFFER_STREAM: u32 = 2;
pub const SQUADRON_STREAMS: u32 = 100;
pub const CAPSULE_STREAMS: u32 = 1 << 20;
pub const SORTIE_STREAMS: u32 = 1 << 24;

/// How a mode's sorties come and grow.
pub struct Schedule {
    /// From each sortie of a wave to the next: bars in arcade, and ticks in classic.
    pub gaps: &'static [u32],
    /// Enemies in the first sortie, and the most in any.
    pub first_size: u32,
    pub top_size: u32,
    pub first_speed: f64,
    pub top_speed: f64,
}

pub const ARCADE_SCHEDULE: Schedule = Schedule {
    gaps: &[1, 2, 1, 1, 2],
    first_size: 2,
    top_size: 9,
    first_speed: 3.0,
    top_speed: 5.4,
};
pub const CLASSIC_SCHEDULE: Schedule =
    Schedule { gaps: &[ticks(2.0)], first_size: 1, top_size: 10, first_speed: 2.4, top_speed: 5.0 };
pub const SPEED_PER_SORTIE: f64 = 0.02;
/// Enemies in all, flying or waiting. Most are spares, which try when another finds no room.
pub const POOL: usize = 200;
/// A diagonal flier that has been wedged for this long drops straight down, so no jam can last.
pub const WEDGED_TICKS: u32 = 20;

/// The share of a wave that is of the kind which the wave introduces.
pub const NEWCOMER_SHARE: f64 = 0.4;
/// The share of the rest that is not drones grows by this much a wave.
pub const VETERANS_PER_WAVE: f64 = 0.07;
/// Divers and gunners first take aim between these heights. None does below the second, so there
/// is always time to dodge.
pub const AIMING_HEIGHTS: [f64; 2] = [40.0, 340.0];
/// How long they show their aim, and their speed meanwhile.
pub const AIM_TICKS: u32 = ticks(0.7);
pub const AIM_CREEP: f64 = 0.4;
/// How far a gunner descends between shots.
pub const GUNNER_STRIDE: f64 = 130.0;
/// Times the launch speed.
pub const DIVE_FACTOR: f64 = 3.0;
pub const MITE_FACTOR: f64 = 1.7;
pub const SHOT_RADIUS: f64 = 7.0;
/// An enemy shot falls this much faster than the latest sortie.
pub const SHOT_LEAD: f64 = 2.6;

/// Every wave whose number is a multiple of this is a boss.
pub const BOSS_EVERY: u32 = 4;
/// The next sortie comes on the second bar after it has gone.
pub const BARS_AFTER_BOSS: u32 = 2;
/// It starts this far up, so that the warning comes well before it.
pub const BOSS_START: Vec2 = vec2(FIELD.x / 2.0, -330.0);
pub const BOSS_SPEED: f64 = 3.2;
/// The middle of its patrol, how far it strays from there, and the ticks a radian of each.
pub const BOSS_STATION: Vec2 = vec2(FIELD.x / 2.0, 150.0);
pub const BOSS_SWAY: Vec2 = vec2(190.0, 12.0);
pub const BOSS_SWAY_TICKS: Vec2 = vec2(110.0, 20.0);
/// Added to its health for each wave, for each player.
pub const BOSS_HEALTH_PER_WAVE: u32 = 5;
pub const BOSS_ARRIVAL_TICKS: u32 = ticks(2.6);
/// Before each attack it rests for at least this long, and then shows where the attack will land.
pub const BOSS_REST_TICKS: u32 = ticks(0.7);
pub const BOSS_TELL_TICKS: u32 = ticks(1.0);
/// After this many attacks it leaves, so that it cannot be milked for points.
pub const BOSS_ATTACKS: u32 = 12;
/// Of the shield round a boss at the centre of a ring.
pub const GUARD_RADIUS: f64 = 104.0;
pub const BEAM_WIDTH: f64 = 52.0;
/// How long a beaten boss burns before it bursts.
pub const WRECK_TICKS: u32 = ticks(1.1);

/// Squadrons at each venue of the tour, and the bars for which one stays.
pub const SQUADRONS: usize = 10;
pub const SQUADRON_BARS: u32 = 12;
/// A squadron that is down to this many moves up to the front, and the next forms up behind it.
pub const VANGUARD: usize = 10;
/// A venue's last breaks up when it is down to this many.
pub const STRAGGLERS: usize = 3;
/// Those that peel off come from this near their victim, this long after one another.
pub const PEEL_REACH: f64 = 330.0;
pub const PEEL_TICKS: u32 = 13;
/// How far to each side of a captain its escorts strike.
pub const ESCORT_GAP: f64 = 60.0;
/// How far to each side a squadron's mites go, and the least height that they need above the ships.
pub const MITE_SPREAD: f64 = 90.0;
pub const MITE_CLEARANCE: f64 = 90.0;
/// For destroying a whole squadron, and for each bar of its time that was left.
pub const WIPE_POINTS: u32 = 2000;
pub const WIPE_POINTS_PER_BAR: u32 = 1000;
pub const POINTS_PER_LIFE_LEFT: u32 = 20_000;
pub const ARRIVAL_TICKS: u32 = ticks(1.5);
pub const FINALE_TICKS: u32 = ticks(6.0);

pub const SHIP_Y: f64 = 730.0;
pub const SHIP_WIDTH: f64 = 48.0;
/// The part of a ship that can be hit: its body, without the wings.
pub const HULL: Vec2 = vec2(16.0, 24.0);
/// Its width, when the wings count too.
pub const WINGSPAN: f64 = 40.0;
/// The part that catches capsules.
pub const SCOOP: Vec2 = vec2(64.0, 48.0);
/// A pointer that moves further than this in a tick was put down somewhere new.
pub const POINTER_LEAP: f64 = 150.0;
pub const LIVES: u32 = 3;
pub const MAX_LIVES: u32 = 5;
pub const RESPAWN_TICKS: u32 = ticks(1.3);
/// How long nothing can hurt a ship after a respawn, and after a shield capsule.
pub const SAFE_TICKS: u32 = ticks(2.5);
pub const SHIELD_TICKS: u32 = ticks(7.0);

pub const BULLET_SPEED: f64 = 17.0;
pub const RING_BULLET_SPEED: f64 = 10.0;
pub const BULLET_RADIUS: f64 = 5.0;
/// Bullets burn out at this height, so that an enemy is seen before it is shot.
pub const BULLET_CEILING: f64 = 60.0;
pub const MUZZLE_Y: f64 = SHIP_Y - 20.0;
pub const WEAPON_TICKS: u32 = ticks(12.0);

/// A bullet that seeks sees enemies this far to each side, and changes its drift by this much a tick.
pub const SEEK_REACH: f64 = 150.0;
pub const SEEK_TURN: f64 = 0.9;
/// A bullet that stops shots does so within this distance, and each is worth so much.
pub const GATE_REACH: f64 = 24.0;
pub const GATE_POINTS: u32 = 300;
/// Times the speed of a bullet.
pub const SHRAPNEL_CLIMB: f64 = 0.25;
/// Between the free bombs of the drop.
pub const DROP_BARS: u32 = 16;
/// How fast a capsule is drawn towards a ship.
pub const CAPSULE_PULL: f64 = 9.0;

/// At the start, and at least this many after a respawn.
pub const BOMBS: u32 = 2;
pub const MAX_BOMBS: u32 = 4;
/// A bomb's blast spreads for long enough to finish the toughest enemy in the furthest corner.
pub const BLAST_SPEED: f64 = 24.0;
pub const BLAST_TICKS: u32 = 48;

/// A player earns a capsule with their first this many kills, and again each [`KILLS_PER_CAPSULE`].
pub const FIRST_CAPSULE_KILLS: u32 = 5;
pub const KILLS_PER_CAPSULE: u32 = 14;
pub const TOUR_KILLS_PER_CAPSULE: u32 = 40;
pub const CAPSULE_POINTS: u32 = 250;
/// A chain breaks after this long without a hit, while there is something to hit.
pub const CHAIN_TICKS: u32 = ticks(2.0);
pub const KILLS_PER_MULTIPLIER: u32 = 8;
pub const TOP_MULTIPLIER: u32 = 8;
