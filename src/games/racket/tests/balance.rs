//! How hard the modes are, by bots' play. The ignored test prints the manual's figures.

use super::*;

fn arcade(skill: Skill, seed: u32) -> (Racket, u32) {
    let mut game = start("arcade", 1, seed);
    let ticks = play_out(&mut game, skill, seed, ticks(600.0));
    (game, ticks / 60)
}

fn versus(skill: Skill, strength: u32, seed: u32) -> (Racket, u32) {
    let mut setup = setup::<Racket>("versus", 1, seed);
    setup.settings.set(&STRENGTH, strength);
    let mut game = Racket::start(&setup);
    let ticks = play_out(&mut game, skill, seed, ticks(1200.0));
    assert!(game.outcome().is_some(), "every match ends");
    (game, ticks / 60)
}

fn wins(skill: Skill, strength: u32, seeds: u32) -> usize {
    (0..seeds).filter(|&seed| versus(skill, strength, seed).0.winner() == Some(0)).count()
}

#[test]
fn a_player_who_does_nothing_soon_loses() {
    for (mode, limit) in [("arcade", 30.0), ("classic", 30.0), ("versus", 90.0)] {
        for seed in 0..20 {
            let mut game = start(mode, 1, seed);
            wait(&mut game, ticks(limit));
            assert!(game.outcome().is_some() && game.standing(0).lives == 0, "{mode}, {seed}");
        }
    }
}

#[test]
fn a_newcomer_sees_two_or_three_rooms_and_practice_all_five() {
    let room = |skill| median((0..9).map(|seed| arcade(skill, seed).0.room_index as u32).collect());
    assert!(matches!([Skill::SLOW, Skill::QUICK].map(room), [1 | 2, 4]));
}

#[test]
fn each_strength_of_rival_is_a_match_for_someone() {
    let [easy, normal, hard] = [0, 1, 2].map(|strength| wins(Skill::SLOW, strength, 20));
    assert!(easy >= 14 && (3..=12).contains(&normal) && hard <= 1, "{easy}, {normal}, {hard}");
    let [normal, hard] = [1, 2].map(|strength| wins(Skill::QUICK, strength, 20));
    assert!(normal >= 18 && (3..=14).contains(&hard), "{normal}, {hard}");
}

#[test]
#[ignore = "a measurement"]
fn measure() {
    const SEEDS: u32 = 51;
    let spread = |runs: &[(Racket, u32)], figure: fn(&(Racket, u32)) -> u32| {
        let mut values = Vec::from_iter(runs.iter().map(figure));
        values.sort_unstable();
        [0, 1, 2, 3, 4].map(|quarter| values[(values.len() - 1) * quarter / 4])
    };
    println!("Each list is the least, the quartiles and the most.");
    for (name, skill) in [("slow", Skill::SLOW), ("quick", Skill::QUICK), ("expert", Skill::EXPERT)]
    {
        let runs = Vec::from_iter((0..SEEDS).map(|seed| arcade(skill, seed)));
        println!(
            "{name} in arcade: seconds {:?}, room {:?}, score {:?}, finished {}",
            spread(&runs, |run| run.1),
            spread(&runs, |run| run.0.room_index as u32 + 1),
            spread(&runs, |run| run.0.players[0].score),
            runs.iter().filter(|run| run.0.outcome() == Some(Outcome::Finished)).count(),
        );
        for strength in 0..3 {
            let runs = Vec::from_iter((0..SEEDS).map(|seed| versus(skill, strength, seed)));
            println!(
                "  against strength {strength}: wins {}, margin {:?}, seconds {:?}, rally {:?}",
                runs.iter().filter(|run| run.0.winner() == Some(0)).count(),
                spread(&runs, |run| run.0.stats(0)[0].value),
                spread(&runs, |run| run.1),
                spread(&runs, |run| run.0.best_rally),
            );
        }
    }
}
