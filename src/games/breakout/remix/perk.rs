//! The perks, and those of their effects that last: sizes, speeds and prices. `sleeves.rs` says what
//! each does, and `tricks.rs` has the effects that answer a moment of play.

use crate::engine::combo::Combo;
use crate::engine::slider::Slider;
use crate::games::breakout::ball::Ball;
use crate::games::breakout::capsules::Power;
use crate::games::breakout::rules::{Breakout, Player, Rules};
use crate::games::breakout::tuning::*;
use Perk::*;
use serde::Serialize;

/// What each of these multiplies the paddle's width by.
const WIDTHS: [(Perk, f64); 4] =
    [(BackToBack, 0.85), (Mirror, 0.8), (Crescendo, 0.8), (Minimal, 0.6)];
const STUNG_WIDTH: f64 = 0.6;
const NARROWEST: f64 = 40.0;
/// For each brick, and at most.
const CRESCENDO_GROWTH: (f64, f64) = (2.5, 110.0);
const HEAVY_RADIUS: f64 = 13.0;
/// Brake slows a ball that falls below this height.
pub const BRAKE_LINE: f64 = 590.0;
const OVERDRIVE_TOP_MULTIPLIER: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Perk {
    BackToBack,
    Heavyweight,
    Needle,
    Scratch,
    Homing,
    Reverb,
    Crossfade,
    Brake,
    Sampler,
    Backstage,
    Mirror,
    Slipmat,
    SweetSpot,
    Cue,
    Strobe,
    Slam,
    Crescendo,
    Magnet,
    Pyro,
    Subwoofer,
    Feedback,
    Harmony,
    Shrapnel,
    HiHat,
    Sidechain,
    Downbeat,
    RadioEdit,
    StageDive,
    Legato,
    Overdrive,
    Minimal,
    TipJar,
    LastDance,
    Encore,
    LongPlay,
    Mashup,
}

impl Breakout {
    pub fn has(&self, perk: Perk) -> bool {
        self.perks.contains(&perk)
    }

    /// Two players share their perks.
    pub fn take_perk(&mut self, perk: Perk) {
        self.perks.push(perk);
        match perk {
            Encore => self.gain_life(),
            LastDance if self.lives > 1 => self.lives -= 1,
            Overdrive => {
                for player in &mut self.players {
                    let best = player.combo.best;
                    player.combo = Combo::new(1, OVERDRIVE_TOP_MULTIPLIER);
                    player.combo.best = best;
                }
            }
            _ => {}
        }
    }

    pub fn is_last_dance(&self) -> bool {
        self.has(LastDance) && self.lives == 1
    }

    /// The width that a player's paddle is growing or shrinking towards.
    pub fn wanted_width(&self, player: &Player) -> f64 {
        let mut width = match self.rules {
            Rules::Classic => CLASSIC_PADDLE.x,
            _ if player.powers.has(Power::Wide) => WIDE_PADDLE,
            _ => PADDLE.x,
        };
        for (_, factor) in WIDTHS.iter().filter(|(perk, _)| self.has(*perk)) {
            width *= factor;
        }
        if self.has(Crescendo) {
            width += (CRESCENDO_GROWTH.0 * f64::from(player.streak)).min(CRESCENDO_GROWTH.1);
        }
        if player.stung > 0 {
            width *= STUNG_WIDTH;
        }
        width.max(NARROWEST)
    }

    /// A player's paddle, and its reflection if there is one.
    pub fn faces(&self, seat: usize) -> impl Iterator<Item = Slider> + use<> {
        let paddle = self.players[seat].paddle;
        let mut reflection = paddle;
        reflection.x = FIELD.x - paddle.x;
        std::iter::once(paddle).chain(self.has(Mirror).then_some(reflection))
    }

    pub fn ball_radius(&self) -> f64 {
        if self.has(Heavyweight) { HEAVY_RADIUS } else { BALL_RADIUS }
    }

    /// What the perks multiply a ball's speed by, where it is now.
    pub fn pace_of(&self, ball: &Ball) -> f64 {
        let multiplier = self.players[ball.seat].combo.multiplier();
        let landing = ball.direction.y > 0.0 && ball.at.y > BRAKE_LINE;
        let factor = |perk: &Perk| match perk {
            Brake if landing => 0.55,
            Brake => 1.2,
            Cue => 1.12,
            Overdrive => 1.0 + 0.035 * f64::from(multiplier - 1),
            Reverb if ball.tricks.echoed => 1.25,
            _ => 1.0,
        };
        self.perks.iter().map(factor).product()
    }

    /// What a brick pays for each hit that it takes, before the combo.
    pub fn brick_points(&self) -> u32 {
        let points = if self.has(Minimal) { BRICK_POINTS * 3 / 2 } else { BRICK_POINTS };
        points * if self.is_last_dance() { 3 } else { 1 }
    }
}
