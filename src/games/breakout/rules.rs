//! The course of a run: serves, lives, and moving on from wall to wall.

use super::ball::Ball;
use super::bricks::Fuse;
use super::capsules::{Bolt, Power, Timers};
use super::event::Event;
use super::remix::boss::{Boss, Shot};
use super::remix::perk::Perk;
use super::remix::{Deal, STAGES};
use super::tuning::*;
use super::wall::{self, Design, Wall};
use crate::engine::combo::Combo;
use crate::engine::offer::{Offer, OfferEvent};
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use crate::engine::slider::Slider;
use crate::engine::tempo::{self, BEATS_PER_BAR};
use serde::Serialize;

/// In the order of the modes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Rules {
    Campaign,
    /// No capsules, combos or lightning.
    Classic,
    Remix,
}

#[derive(Clone, Serialize)]
pub struct Breakout {
    pub rules: Rules,
    pub seed: u32,
    pub tick: u32,
    pub phase: Phase,
    pub players: Vec<Player>,
    /// Two players share them.
    pub lives: u32,
    pub wall: Wall,
    /// Counted from 1.
    pub wall_number: u32,
    pub last_wall: u32,
    /// Ticks since the wall went up, and since a breakable brick was last hit.
    pub wall_age: u32,
    pub drought: u32,
    /// On this wall.
    pub misses: u32,
    pub balls: Vec<Ball>,
    /// Shared by every ball, before the effects of capsules and perks.
    pub speed: f64,
    pub capsules: Vec<Pickup<Power>>,
    /// The capsule that the run's first brick drops.
    pub welcome: Option<Power>,
    pub bolts: Vec<Bolt>,
    pub fuses: Vec<Fuse>,
    /// For whatever depends on the play. What a seed deals has streams of its own.
    pub rng: Rng,

    // Only `remix` has any of these.
    pub deal: Option<Deal>,
    pub perks: Vec<Perk>,
    pub boss: Option<Boss>,
    pub shots: Vec<Shot>,
    /// Each is worth so many points.
    pub coins: Vec<Pickup<u32>>,
    /// Whether Slipmat's net is up.
    pub net: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Phase {
    Rally,
    Missed {
        ticks_left: u32,
    },
    Cleared {
        ticks_left: u32,
    },
    Choosing(Offer<Perk>),
    /// The next wall waits for a bar of the music.
    CountIn,
    Over {
        won: bool,
    },
}

#[derive(Clone, Serialize)]
pub struct Player {
    pub paddle: Slider,
    pub score: u32,
    /// Broken in the run, and since the last serve.
    pub bricks: u32,
    pub streak: u32,
    pub combo: Combo,
    pub powers: Timers,
    /// Ticks until the laser can fire again, and until a paddle that was shot recovers.
    pub reload: u32,
    pub stung: u32,
    /// Ticks since the paddle last returned a ball, and since it was last swung for a slam.
    pub since_return: u32,
    pub since_swing: u32,
    /// Ticks since the launch button was last pressed.
    pub since_press: u32,
}

impl Breakout {
    pub fn start(setup: &Setup) -> Result<Breakout, Message> {
        let rules = [Rules::Campaign, Rules::Classic, Rules::Remix][setup.mode];
        let classic = rules == Rules::Classic;
        let level = setup.level.as_ref().filter(|_| rules != Rules::Remix);
        // A run of several walls replaces this with its first.
        let wall = match level {
            Some(level) => Wall::read(level, if classic { CLASSIC_BRICK } else { BRICK })?,
            None => Wall::classic(),
        };
        let last_wall = match rules {
            Rules::Campaign if level.is_none() => wall::campaign().count() as u32,
            Rules::Remix => STAGES,
            _ => 1,
        };
        let width = if classic { CLASSIC_PADDLE.x } else { PADDLE.x };
        let player = |seat: usize| Player {
            paddle: Slider::new(
                FIELD.x * (seat + 1) as f64 / (setup.players + 1) as f64,
                width,
                FIELD.x,
            ),
            score: 0,
            bricks: 0,
            streak: 0,
            combo: Combo::new(HITS_PER_MULTIPLIER, if classic { 1 } else { TOP_MULTIPLIER }),
            powers: Timers::default(),
            reload: 0,
            stung: 0,
            since_return: u32::MAX,
            since_swing: u32::MAX,
            since_press: u32::MAX,
        };
        let mut game = Breakout {
            rules,
            seed: setup.seed,
            tick: 0,
            phase: Phase::Rally,
            players: (0..setup.players).map(player).collect(),
            lives: LIVES,
            wall,
            wall_number: 1,
            last_wall,
            wall_age: 0,
            drought: 0,
            misses: 0,
            balls: Vec::new(),
            speed: 0.0,
            capsules: Vec::new(),
            welcome: (last_wall > 1).then_some(Power::Triple),
            bolts: Vec::new(),
            fuses: Vec::new(),
            rng: Rng::new(setup.seed),
            deal: (rules == Rules::Remix).then(|| Deal::new(setup.seed)),
            perks: Vec::new(),
            boss: None,
            shots: Vec::new(),
            coins: Vec::new(),
            net: false,
        };
        let continued = if rules == Rules::Campaign { setup.checkpoint } else { 0 };
        game.raise_wall(continued.clamp(1, last_wall));
        Ok(game)
    }

    pub fn play(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        if self.tick == 0 {
            events.push(Event::WallRaised);
        }
        self.wall_age += 1;
        if !matches!(self.phase, Phase::Choosing(_)) {
            self.move_paddles(commands);
        }
        if self.rules == Rules::Remix && matches!(self.phase, Phase::Cleared { .. }) {
            self.crumble(events);
        }
        match self.phase {
            Phase::Rally => self.rally(commands, events),
            Phase::Missed { ticks_left: 0 } if self.lives == 0 => {
                self.phase = Phase::Over { won: false }
            }
            Phase::Missed { ticks_left: 0 } => self.serve(),
            Phase::Cleared { ticks_left: 0 } => self.leave_wall(),
            Phase::Missed { ref mut ticks_left } | Phase::Cleared { ref mut ticks_left } => {
                *ticks_left -= 1
            }
            Phase::Choosing(ref mut offer) => {
                let event = offer.update(commands);
                events.extend(event.map(Event::Offer));
                if let Some(OfferEvent::Closed(perk)) = event {
                    self.take_perk(perk);
                    self.phase = Phase::CountIn;
                }
            }
            Phase::CountIn if self.is_on_beat(BEATS_PER_BAR) => {
                self.raise_wall(self.wall_number + 1);
                events.push(Event::WallRaised);
            }
            Phase::CountIn | Phase::Over { .. } => {}
        }
        self.tick += 1;
    }

    /// Whether this tick falls on a multiple of so many beats.
    pub fn is_on_beat(&self, beats: u32) -> bool {
        tempo::is_on_beat(BPM, self.tick, beats)
    }

    pub fn paddle_height(&self) -> f64 {
        if self.rules == Rules::Classic { CLASSIC_PADDLE.y } else { PADDLE.y }
    }

    /// Where a player's paddle would be with its centre at `x`.
    pub fn paddle_area(&self, seat: usize, x: f64) -> Rect {
        let width = self.players[seat].paddle.width;
        rect(x - width / 2.0, PADDLE_TOP, width, self.paddle_height())
    }

    fn move_paddles(&mut self, commands: &Commands) {
        for (seat, command) in commands.iter().enumerate().take(self.players.len()) {
            let wanted = self.wanted_width(&self.players[seat]);
            let player = &mut self.players[seat];
            player.paddle.width +=
                (wanted - player.paddle.width).clamp(-PADDLE_GROWTH, PADDLE_GROWTH);
            player.paddle.steer(command);
            player.stung = player.stung.saturating_sub(1);
            player.since_return = player.since_return.saturating_add(1);
            player.since_press = player.since_press.saturating_add(1);
            player.since_swing = player.since_swing.saturating_add(1);
        }
    }

    fn rally(&mut self, commands: &Commands, events: &mut Vec<Event>) {
        self.drought += 1;
        self.move_boss(events);
        self.perks_on_tick(commands, events);
        self.move_balls(commands, events);
        self.use_powers(commands, events);
        self.move_shots(events);
        self.burn_fuses(events);

        if self.is_wall_beaten() {
            self.clear_wall(events);
        } else if self.balls.is_empty() && self.fuses.is_empty() {
            self.lives = self.lives.saturating_sub(if self.has(Perk::Legato) { 2 } else { 1 });
            self.misses += 1;
            self.end_rally(Phase::Missed { ticks_left: MISSED_TICKS });
            events.push(Event::LifeLost);
        }
    }

    fn is_wall_beaten(&self) -> bool {
        match &self.boss {
            Some(boss) if self.has(Perk::RadioEdit) => boss.health(&self.wall) <= RADIO_EDIT_REST,
            Some(_) => self.wall.eyes().next().is_none(),
            None if self.has(Perk::RadioEdit) => self.wall.share_broken() >= 1.0 - RADIO_EDIT_REST,
            None => self.wall.breakable().next().is_none(),
        }
    }

    /// Puts a ball on each paddle.
    fn serve(&mut self) {
        self.phase = Phase::Rally;
        self.drought = 0;
        self.speed = SERVE_SPEED + self.speed_for_wall();
        let places: &[f64] = if self.has(Perk::BackToBack) { &[1.0, -1.0, 2.6] } else { &[1.0] };
        for seat in 0..self.players.len() {
            let offset = SERVE_OFFSET * self.rng.sign();
            for place in places {
                self.balls.push(self.served_ball(seat, offset * place));
            }
        }
    }

    pub fn speed_for_wall(&self) -> f64 {
        let gain = if self.rules == Rules::Remix { SPEED_PER_STAGE } else { SPEED_PER_WALL };
        gain * f64::from(self.wall_number - 1)
    }

    pub fn gain_life(&mut self) {
        self.lives = (self.lives + 1).min(MAX_LIVES);
    }

    fn end_rally(&mut self, phase: Phase) {
        self.phase = phase;
        self.balls.clear();
        self.bolts.clear();
        self.capsules.clear();
        self.coins.clear();
        self.fuses.clear();
        self.shots.clear();
        for player in &mut self.players {
            player.powers = Timers::default();
            player.combo.end();
            player.streak = 0;
        }
    }

    /// The share of the bonus for speed that is still to be had on this wall.
    pub fn haste(&self) -> f64 {
        let pays = self.rules == Rules::Remix && !self.has(Perk::Encore);
        let ticks_left = if pays { PAR_TICKS.saturating_sub(self.wall_age) } else { 0 };
        f64::from(ticks_left) / f64::from(PAR_TICKS)
    }

    /// Ticks since the bonus for speed ran out.
    pub fn overtime(&self) -> u32 {
        if self.rules == Rules::Remix { self.wall_age.saturating_sub(PAR_TICKS) } else { 0 }
    }

    fn clear_wall(&mut self, events: &mut Vec<Event>) {
        let spare = if self.wall_number == self.last_wall { self.lives } else { 0 };
        let rate = if self.has(Perk::RadioEdit) { 2 } else { 1 };
        let for_speed = rate * (self.haste() * f64::from(HASTE_POINTS / 10)) as u32 * 10;
        let bonus = WALL_POINTS * self.wall_number + LIFE_POINTS * spare + for_speed;
        self.players.iter_mut().for_each(|player| player.score += bonus);
        if self.has(Perk::Encore) && self.misses == 0 {
            self.gain_life();
        }
        self.end_rally(Phase::Cleared { ticks_left: CLEARED_TICKS });
        events.push(Event::Cleared { bonus });
    }

    fn leave_wall(&mut self) {
        let round = self.wall_number as usize - 1;
        self.phase = match &self.deal {
            _ if self.wall_number == self.last_wall => Phase::Over { won: true },
            Some(deal) => {
                Phase::Choosing(Offer::new(deal.offers[round], round, self.players.len()))
            }
            None => Phase::CountIn,
        };
    }

    /// What the present wall was built from, unless it is the run's only one.
    pub fn design(&self) -> Option<Design> {
        match &self.deal {
            Some(deal) => Some(deal.design(self.wall_number)),
            None if self.last_wall == 1 => None,
            None => wall::campaign().nth(self.wall_number as usize - 1),
        }
    }

    pub fn raise_wall(&mut self, number: u32) {
        (self.wall_number, self.wall_age, self.misses) = (number, 0, 0);
        match (&self.deal, self.design()) {
            (Some(deal), _) => {
                self.wall = deal.wall(number);
                self.boss = (number == STAGES).then(|| Boss::new(deal.boss, &self.wall));
            }
            (None, Some(design)) => self.wall = design.build(BRICK),
            (None, None) => {}
        }
        self.net = self.has(Perk::Slipmat);
        if self.rules != Rules::Classic {
            self.hide_capsules();
        }
        self.lace_wall();
        self.balls.clear();
        self.serve();
    }
}
