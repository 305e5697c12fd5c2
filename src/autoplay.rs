//! Games that play themselves, for the tests that hold for every game in the list.

use crate::engine::any_game::{AnyBot, AnyGame, GameKind};
use crate::engine::bot::Skill;
use crate::engine::command::{Aim, Button, Command, Commands};
use crate::engine::game::Setup;
use crate::engine::rng::Rng;
use crate::games::GAMES;

/// One mode of one game, played by bots whose input is now and then replaced by random input.
pub struct Autoplay {
    name: String,
    game: Box<dyn AnyGame>,
    pilots: Vec<AnyBot>,
    noise: Rng,
    noise_share: f64,
}

/// A game as it was, and the commands that it has been given since.
pub struct Recording {
    start: Box<dyn AnyGame>,
    commands: Vec<Commands>,
}

impl Autoplay {
    /// Every local mode of every game, for one player and for two. `noise_share` of ticks, from 0 to 1,
    /// get random input.
    pub fn all(seed: u32, noise_share: f64) -> impl Iterator<Item = Autoplay> {
        GAMES.iter().flat_map(move |kind| {
            let modes = kind.info.modes;
            let setups =
                (0..modes.len()).filter(|&mode| !modes[mode].online).flat_map(move |mode| {
                    [1, 2].map(|players| Setup { mode, players, seed, ..Setup::default() })
                });
            setups.map(move |setup| Autoplay::new(kind, &setup, noise_share))
        })
    }

    fn new(kind: &GameKind, setup: &Setup, noise_share: f64) -> Autoplay {
        let game = (kind.new)(setup).expect("no level, so nothing can fail");
        Autoplay {
            name: format!("{}/{}/{}p", kind.info.id, kind.info.modes[setup.mode].id, setup.players),
            pilots: (0..setup.players)
                .map(|seat| game.bot(seat, Skill::QUICK, setup.seed))
                .collect(),
            noise: Rng::stream(setup.seed, u32::MAX),
            noise_share,
            game,
        }
    }

    /// Such as `breakout/classic/2p`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn hash(&self) -> u64 {
        self.game.hash()
    }

    /// Plays on for so many ticks, or until there is nothing more to play.
    pub fn play(&mut self, ticks: u32) -> Recording {
        let mut recording = Recording { start: self.game.snapshot(), commands: Vec::new() };
        while recording.commands.len() < ticks as usize
            && (self.game.outcome().is_none() || self.game.goes_on())
        {
            let mut commands = Commands::default();
            for (command, pilot) in commands.iter_mut().zip(&mut self.pilots) {
                *command = pilot(self.game.as_ref());
                if self.noise.chance(self.noise_share) {
                    *command = random_command(&mut self.noise);
                }
            }
            self.game.advance(&commands, None);
            recording.commands.push(commands);
        }
        recording
    }
}

impl Recording {
    /// Plays the same commands again from the snapshot, and returns the hash that they lead to.
    pub fn replay(&self) -> u64 {
        let mut game = self.start.snapshot();
        self.commands.iter().for_each(|commands| game.advance(commands, None));
        game.hash()
    }
}

fn random_command(rng: &mut Rng) -> Command {
    use Button::*;
    const BUTTONS: [Button; 8] = [Left, Right, Primary, Second, Third, Fourth, Down, Flip];
    let mut command =
        Command::turning(rng.spread(30.0)).pressing(rng.pick(&BUTTONS), rng.chance(0.3));
    command.wheels[1] = Command::turning(rng.spread(30.0)).wheels[0];
    command.held.set(rng.pick(&BUTTONS), rng.chance(0.5));
    let place = rng.bits() as u16;
    command.aim = rng.chance(0.05).then_some(rng.pick(&[Aim::Across(place), Aim::Heading(place)]));
    command
}
