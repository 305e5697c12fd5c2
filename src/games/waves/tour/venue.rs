//! The five venues, in the order that they are played.

use crate::engine::prelude::*;
use crate::games::waves::arena::Arena;
use crate::games::waves::boss::Boss;
use crate::games::waves::enemy::Kind::{self, *};

pub struct Venue {
    pub name: Text,
    pub color: Color,
    pub arena: Arena,
    /// The kinds that are first met here: one in its first squadron and one in its second.
    pub newcomers: [Kind; 2],
    /// The rank and file of a squadron is one of these.
    pub regulars: &'static [Kind],
    /// Its flanks and leaders are drawn from these and the newcomers.
    pub veterans: &'static [Kind],
    /// The least and most enemies in a squadron.
    pub sizes: [usize; 2],
    /// The extra hits that its flankers and leaders take.
    pub plating: u32,
    /// How many peel off on each bar, for one ship.
    pub attackers: usize,
    /// Times the usual speed of a swoop.
    pub haste: f64,
    /// How far an enemy's shot falls in a tick.
    pub shot_speed: f64,
    pub boss: Boss,
    /// For one ship.
    pub boss_health: u32,
}

pub const VENUES: [Venue; 5] = [
    Venue {
        name: text("THE BASEMENT", "地下クラブ"),
        color: Color::hex(0xA06BFF),
        arena: Arena::Sky,
        newcomers: [Drone, Diver],
        regulars: &[Drone],
        veterans: &[Diver],
        sizes: [28, 40],
        plating: 0,
        attackers: 2,
        haste: 0.85,
        shot_speed: 5.0,
        boss: Boss::Boombox,
        boss_health: 90,
    },
    Venue {
        name: text("THE SEVEN-INCH", "7インチ"),
        color: Color::hex(0xFF4F7A),
        arena: Arena::Ring,
        newcomers: [Spinner, Skipper],
        regulars: &[Drone],
        veterans: &[Diver],
        sizes: [27, 40],
        plating: 0,
        attackers: 3,
        haste: 0.9,
        shot_speed: 2.4,
        boss: Boss::Spindle,
        boss_health: 130,
    },
    Venue {
        name: text("THE ROOFTOP", "屋上"),
        color: Color::hex(0x3DC8F5),
        arena: Arena::Sky,
        newcomers: [Gunner, Splitter],
        regulars: &[Drone, Spinner],
        veterans: &[Diver, Skipper],
        sizes: [30, 40],
        plating: 2,
        attackers: 4,
        haste: 1.0,
        shot_speed: 6.0,
        boss: Boss::Airship,
        boss_health: 280,
    },
    Venue {
        name: text("THE GOLD DISC", "ゴールドディスク"),
        color: Color::hex(0xFFC94A),
        arena: Arena::Ring,
        newcomers: [Armoured, Burr],
        regulars: &[Spinner, Skipper, Splitter],
        veterans: &[Diver, Armoured],
        sizes: [30, 40],
        plating: 2,
        attackers: 6,
        haste: 1.05,
        shot_speed: 3.1,
        boss: Boss::Lathe,
        boss_health: 280,
    },
    Venue {
        name: text("THE MAIN STAGE", "メインステージ"),
        color: Color::hex(0xFF8A5C),
        arena: Arena::Sky,
        newcomers: [Bomber, Captain],
        regulars: &[Diver, Splitter, Skipper],
        veterans: &[Gunner, Armoured],
        sizes: [34, 40],
        plating: 3,
        attackers: 7,
        haste: 1.2,
        shot_speed: 7.0,
        boss: Boss::Headliner,
        boss_health: 600,
    },
];
