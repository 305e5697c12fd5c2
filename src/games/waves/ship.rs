//! The players' ships: steering, being hit and coming back.

use super::arena::Arena;
use super::rules::{Event, Waves};
use super::tuning::*;
use super::weapons::{Blast, Gun};
use crate::engine::combo::Combo;
use crate::engine::geometry::sweep::Sweep;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Ship {
    pub slider: Slider,
    /// How far it flew in the last tick, past whatever was in the way.
    flown: f64,
    /// Its recent speed, smoothed, which the view shows as a bank.
    pub lean: f64,
    pub lives: u32,
    /// Ticks until it is back after being hit, or until its last explosion has played out.
    pub away: u32,
    /// Ticks for which nothing can hurt it.
    pub safe: u32,
    /// The next hit costs it nothing.
    pub is_shielded: bool,
    pub gun: Gun,
    /// Ticks until the gun goes back to the plain one, and until it can fire again.
    pub gun_ticks: u32,
    pub reload: u32,
    /// Fire was pressed while it was reloading.
    pub shot_waiting: bool,
    /// How many times it has fired.
    pub salvos: u32,
    pub bombs: u32,
    pub blast: Option<Blast>,
    pub score: u32,
    pub chain: Combo,
    /// Ticks until the chain breaks.
    pub chain_ticks: u32,
    pub kills: u32,
    /// Bullets fired, and those of them that hit something.
    pub fired: u32,
    pub hits: u32,
}

impl Ship {
    pub fn new(slider: Slider, classic: bool) -> Ship {
        let (lives, bombs, top_multiplier) =
            if classic { (1, 0, 1) } else { (LIVES, BOMBS, TOP_MULTIPLIER) };
        Ship {
            slider,
            flown: 0.0,
            lean: 0.0,
            lives,
            away: 0,
            safe: 0,
            is_shielded: false,
            gun: Gun::Plain,
            gun_ticks: 0,
            reload: 0,
            shot_waiting: false,
            salvos: 0,
            bombs,
            blast: None,
            score: 0,
            chain: Combo::new(KILLS_PER_MULTIPLIER, top_multiplier),
            chain_ticks: 0,
            kills: 0,
            fired: 0,
            hits: 0,
        }
    }

    pub fn flying(&self) -> bool {
        self.lives > 0 && self.away == 0
    }

    pub fn centre(&self) -> Vec2 {
        vec2(self.slider.x, SHIP_Y)
    }

    /// Where it is with the input that has come since the last tick.
    pub fn placed_by(&self, pending: &Command, arena: Arena) -> Vec2 {
        vec2(self.slider.placed_by(&arena.for_slider(pending, &self.slider)), SHIP_Y)
    }

    fn steer(&mut self, command: &Command, arena: Arena) {
        self.slider.steer(&arena.for_slider(command, &self.slider));
        let moved = self.slider.moved;
        let leapt = command.aim.is_some() && moved.abs() > POINTER_LEAP;
        self.flown = if leapt { 0.0 } else { moved };
        self.lean += (self.flown - self.lean) / 4.0;
    }

    /// A chain waits out a `lull`, when there is nothing to shoot.
    fn run_timers(&mut self, lull: bool) {
        for timer in [&mut self.safe, &mut self.gun_ticks, &mut self.reload] {
            *timer = timer.saturating_sub(1);
        }
        self.chain_ticks = self.chain_ticks.saturating_sub(u32::from(!lull));
        if self.gun_ticks == 0 {
            self.gun = Gun::Plain;
        }
        if self.chain_ticks == 0 {
            self.chain.end();
        }
    }

    /// All that the hull passed through in the last tick.
    fn wake(&self, hull: Vec2) -> Rect {
        Rect::around(
            self.centre() - vec2(self.flown / 2.0, 0.0),
            hull + vec2(self.flown.abs(), 0.0),
        )
    }
}

impl Waves {
    pub fn fly_ships(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        let lull = self.enemies.iter().all(|enemy| enemy.area().bottom() < self.arena.ceiling());
        for (seat, command) in commands.iter().enumerate().take(self.ships.len()) {
            let ship = &mut self.ships[seat];
            ship.run_timers(lull);
            // A ship that is waiting to come back can be steered to where it will.
            if ship.lives > 0 {
                ship.steer(command, self.arena);
            }
            if ship.flying() {
                self.use_weapons(seat, command, events);
            } else {
                ship.away = ship.away.saturating_sub(1);
                if ship.flying() {
                    (ship.safe, ship.bombs) = (SAFE_TICKS, ship.bombs.max(BOMBS));
                    events.push(Event::Respawned { seat });
                }
            }
        }
    }

    pub fn hurt_ships(&mut self, events: &mut Vec<Event>) {
        for seat in 0..self.ships.len() {
            let ship = &self.ships[seat];
            if !ship.flying() || ship.safe > 0 || !self.is_deadly(ship.wake(self.hull())) {
                continue;
            }
            let ship = &mut self.ships[seat];
            if ship.is_shielded {
                (ship.is_shielded, ship.safe) = (false, SAFE_TICKS);
                events.push(Event::ShieldBroke { seat });
            } else {
                ship.lives -= 1;
                (ship.away, ship.gun_ticks, ship.chain_ticks) = (RESPAWN_TICKS, 0, 0);
                events.push(Event::ShipLost { seat });
            }
        }
    }

    fn is_deadly(&self, area: Rect) -> bool {
        let beside = |at: Vec2| self.arena.beside(at, area.centre().x);
        let shot_through = self.shots.iter().any(|shot| {
            let at = beside(shot.at);
            let path =
                Sweep { from: at - shot.velocity, motion: shot.velocity, radius: SHOT_RADIUS };
            at.distance(area.nearest(at)) <= SHOT_RADIUS || path.rect(area).is_some()
        });
        let touches = |at: Vec2, size: Vec2| Rect::around(beside(at), size).overlaps(area);
        shot_through
            || self.enemies.iter().any(|enemy| touches(enemy.at, enemy.size))
            || self.beams().iter().any(|x| touches(vec2(*x, SHIP_Y), vec2(BEAM_WIDTH, 0.0)))
    }
}
