//! Each perk has a scene that comes out one way with it and the other way without.

use super::{FULL_ROW, on_level, returns, throw, wait};
use crate::engine::offer::Record;
use crate::engine::prelude::*;
use crate::engine::testing::play_tick;
use crate::games::breakout::bricks::Blow;
use crate::games::breakout::capsules::Power;
use crate::games::breakout::remix::perk::Perk::{self, *};
use crate::games::breakout::rules::Breakout;
use crate::games::breakout::tuning::*;
use crate::games::breakout::wall::{Kind, Wall};

const DOWN: Vec2 = vec2(0.0, 1.0);

/// Puts up a wall with no capsules in it.
fn build(game: &mut Breakout, rows: &[&str]) {
    game.wall = Wall::read(&rows.join("\n"), BRICK).unwrap();
}

/// The bricks that go within `seconds` of a ball's being thrown.
fn broken_by(game: &mut Breakout, at: Vec2, direction: Vec2, seconds: f64) -> u32 {
    throw(game, at, direction, 600.0);
    wait(game, ticks(seconds));
    game.players[0].bricks
}

/// Drops a ball on the paddle, which is at 400, and lets it fly to the wall.
fn broken_by_return(game: &mut Breakout, x: f64) -> u32 {
    broken_by(game, vec2(x, 725.0), DOWN, 1.3)
}

/// Breaks so many bricks from the first, and waits for what follows. Returns how many went in all.
fn broken_after(game: &mut Breakout, bricks: usize) -> u32 {
    for cell in 0..bricks {
        game.hit_brick(cell, Blow::Smash, 0, &mut Vec::new());
    }
    wait(game, 30);
    game.players[0].bricks
}

fn width(game: &mut Breakout) -> f64 {
    wait(game, 30);
    game.players[0].paddle.width
}

fn miss(game: &mut Breakout) {
    broken_by(game, vec2(100.0, 750.0), DOWN, 0.3);
}

/// Whether the scene shows what the perk's sleeve promises, its cost included.
fn shows(perk: Perk, game: &mut Breakout) -> bool {
    match perk {
        BackToBack => game.balls.len() == 3 && width(game) < PADDLE.x,
        Heavyweight => {
            build(game, &["33333"]);
            broken_by_return(game, 400.0) == 1 && game.speed == 600.0 + 2.0 * SPEED_PER_RETURN
        }
        Needle => broken_by_return(game, 400.0) == 2,
        Scratch => {
            throw(game, vec2(100.0, 700.0), Vec2::UP, 600.0);
            (0..16).for_each(|_| drop(play_tick(game, Command::turning(4.0))));
            game.balls[0].direction.x > 0.4 && game.is_piercing(&game.balls[0])
        }
        Homing => {
            build(game, &["#.....*"]);
            broken_by(game, vec2(400.0, 700.0), Vec2::UP, 1.2);
            game.wall.brick(6).is_none()
        }
        Reverb => broken_by(game, vec2(100.0, 500.0), DOWN, 0.8) == 1,
        Crossfade => {
            broken_by(game, vec2(20.0, 600.0), vec2(-1.0, -1.0), 0.1);
            game.balls[0].at.x > 700.0 && game.is_piercing(&game.balls[0])
        }
        Brake => {
            let [high, low] = [300.0, 700.0].map(|y| {
                throw(game, vec2(100.0, y), DOWN, 600.0);
                game.velocity_of(&game.balls[0]).y
            });
            high > 600.0 && low < 400.0
        }
        Sampler => broken_after(game, 5) == 5 && game.balls.len() == 2,
        Backstage => {
            broken_by(game, vec2(368.0, 725.0), DOWN, 1.8);
            game.wall.breakable().take(14).last() != Some(13)
        }
        Mirror => {
            game.players[0].paddle.x = 100.0;
            throw(game, vec2(700.0, 725.0), DOWN, 600.0);
            returns(&wait(game, 5)) == 1 && width(game) < PADDLE.x
        }
        Slipmat => [(); 2].map(|()| (miss(game), game.lives).1) == [LIVES, LIVES - 1],
        SweetSpot => broken_by_return(game, 400.0) == 6,
        Cue => broken_by_return(game, 400.0) == 0 && game.pace_of(&game.balls[0]) > 1.0,
        Strobe => {
            throw(game, vec2(100.0, 600.0), Vec2::UP, 10.0);
            wait(game, ticks(3.0));
            game.players[0].bricks == 4 && game.players[0].combo.hits == 0
        }
        Slam => {
            let press = Command::default().pressing(Button::Primary, true);
            let mut masher = game.clone();
            throw(&mut masher, vec2(400.0, 400.0), DOWN, 600.0);
            (0..40).for_each(|_| drop(play_tick(&mut masher, press)));
            play_tick(game, press);
            broken_by_return(game, 400.0) >= 4 && !masher.is_piercing(&masher.balls[0])
        }
        Crescendo => width(game) < PADDLE.x && broken_after(game, 20) > 0 && width(game) > PADDLE.x,
        Magnet => {
            throw(game, vec2(320.0, 300.0), DOWN, 600.0);
            returns(&wait(game, 50)) == 1
        }
        Pyro => {
            let bomb = game.wall.bricks().find(|(_, brick)| brick.kind == Kind::Explosive);
            bomb.is_some_and(|(cell, _)| broken_after(game, cell + 1) > 3 && !game.shots.is_empty())
        }
        Subwoofer => {
            build(game, &["*####", "#####", "#####", "#####"]);
            broken_after(game, 1) == 9
        }
        Feedback => broken_after(game, 3) == 4,
        Harmony => {
            build(game, &["RRRBBBB", "BRBBBBB"]);
            broken_after(game, 1) == 2 && game.players[0].combo.hits == 1
        }
        Shrapnel => {
            build(game, &["2....", ".....", ".####", "#####"]);
            broken_after(game, 1) == 2
        }
        HiHat => broken_by(game, vec2(400.0, 20.0), Vec2::UP, 0.05) == 1,
        Sidechain => {
            build(game, &["..#####.."]);
            broken_by(game, vec2(15.0, 105.0), vec2(-1.0, 1.0), 0.3) == 1
        }
        Downbeat => broken_by(game, vec2(420.0, 300.0), Vec2::UP, 0.4) == 6,
        RadioEdit => broken_after(game, 42) == 42 && game.balls.is_empty(),
        StageDive => (miss(game), game.players[0].bricks).1 == 3,
        Legato => {
            broken_by(game, vec2(420.0, 300.0), Vec2::UP, 1.3);
            let kept = game.players[0].combo.hits == 1;
            miss(game);
            kept && game.lives == LIVES - 2
        }
        Overdrive => {
            broken_after(game, 14);
            game.players[0].combo.multiplier() == 12 && game.pace_of(&game.balls[0]) > 1.3
        }
        Minimal => broken_after(game, 1) == 1 && game.players[0].score == 75 && width(game) < 70.0,
        TipJar => {
            game.hit_brick(48, Blow::Tap, 0, &mut Vec::new());
            let at_first = game.players[0].score;
            wait(game, ticks(4.0));
            (at_first, game.players[0].score) == (0, 150)
        }
        LastDance => {
            let paid = game.lives == LIVES - 1;
            game.lives = 1;
            paid && broken_by_return(game, 400.0) == 3 && game.players[0].score == 150 + 150 + 300
        }
        Encore => broken_after(game, 56) == 56 && game.lives == LIVES + 2,
        LongPlay => {
            game.grant(Power::Wide, 0);
            let long = game.players[0].powers.left(Power::Wide) == 3 * Power::Wide.duration();
            game.welcome = Some(Power::Slow);
            broken_after(game, 1);
            wait(game, ticks(4.0));
            long && !game.players[0].powers.has(Power::Wide)
        }
        Mashup => {
            game.welcome = Some(Power::Wide);
            game.hit_brick(48, Blow::Tap, 0, &mut Vec::new());
            wait(game, ticks(4.0));
            game.players[0].bricks == 8
        }
    }
}

#[test]
fn each_perk_does_what_its_sleeve_says() {
    let scene = |held: Option<Perk>| {
        let mut game = on_level("campaign", "#");
        held.into_iter().for_each(|perk| game.take_perk(perk));
        game.raise_wall(1);
        build(&mut game, &[FULL_ROW; 4]);
        game.lace_wall();
        game
    };
    let fails =
        |&perk: &Perk| !shows(perk, &mut scene(Some(perk))) || shows(perk, &mut scene(None));
    assert_eq!(Vec::from_iter(Perk::all().filter(fails)), []);
}

#[test]
fn there_are_thirty_perks_or_more_and_each_has_its_own_sleeve() {
    assert!(Perk::all().count() >= 30);
    for perk in Perk::all() {
        assert_eq!(perk.sleeve().id.replace('-', ""), format!("{perk:?}").to_lowercase());
    }
}
