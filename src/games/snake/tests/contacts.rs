//! The chart against brute force, which tries every circle of every snake.

use super::super::contacts::{Chart, Meal};
use super::super::crowd::crowd;
use super::*;

/// A crowd with snakes of every length, some with circles piled on their tails, some tied, and
/// some shielded.
fn motley(seed: u32) -> Arena {
    let (mut arena, mut rng) = (crowd(40, seed), Rng::stream(seed, 1));
    for snake in &mut arena.snakes {
        let any = rng.below(600);
        snake.body.resize(rng.pick(&[200, any]));
        snake.shield = if rng.chance(0.1) { 50 } else { 0 };
    }
    arena
}

fn circles(body: &Body) -> impl Iterator<Item = Vec2> {
    (0..body.length()).map(|index| body.circle(index))
}

#[test]
fn the_chart_finds_exactly_the_contacts_that_brute_force_finds() {
    let mut found = [0; 3];
    for seed in 0..40 {
        let Arena { snakes, bullets, food, round, .. } = motley(seed);
        let chart = Chart::new(round.radius(), &snakes, &food.morsels, 0);
        let exposed = || snakes.iter().enumerate().filter(|(_, snake)| snake.shield == 0);

        for (index, snake) in snakes.iter().enumerate() {
            let mut touched = vec![false; snakes.len()];
            chart.touched_by(&snakes, index, &mut |other| touched[other] = true);
            for (other, touched) in snakes.iter().zip(touched) {
                let reach = snake.body.radius() + other.body.radius();
                let near = circles(&other.body).any(|at| at.distance(snake.body.head()) <= reach);
                assert_eq!(
                    touched,
                    near && other.id != snake.id && snake.shield + other.shield == 0
                );
                found[0] += usize::from(touched);
            }
        }

        for bullet in &bullets {
            let targets = exposed().filter(|(_, snake)| snake.id != bullet.owner);
            let contacts = targets.flat_map(|(index, Fighter { id, body, .. })| {
                let contacts = circles(body).filter_map(|at| bullet.meets(at, body.radius()));
                contacts.map(move |time| (time.abs().to_bits(), id.code(), index))
            });
            let first = contacts.min().map(|(.., index)| index);
            assert_eq!(chart.struck_by(&snakes, bullet), first);
            found[1] += usize::from(first.is_some());
        }

        let meals = food.morsels.iter().enumerate().filter_map(|(morsel, food)| {
            let gap = |snake: &Fighter| snake.body.head().distance(food.at(0));
            let biting = exposed().filter(|(_, snake)| gap(snake) <= snake.body.radius() + BITE);
            let (eater, _) = biting.min_by_key(|(_, snake)| gap(snake).to_bits())?;
            Some(Meal { morsel, eater })
        });
        assert_eq!(chart.meals(&snakes, &food.morsels), Vec::from_iter(meals));
        found[2] += chart.meals(&snakes, &food.morsels).len();
    }
    println!("{found:?} touches, hits and meals");
    assert!(found.iter().all(|&count| count > 200));
}

#[test]
fn reordering_the_snakes_does_not_change_who_dies_or_who_kills_them() {
    let toll = |mut arena: Arena| {
        let mut deaths = deaths(&wait(&mut arena, 1));
        deaths.sort_unstable();
        deaths
    };
    let mut dead = 0;
    for seed in 0..60 {
        let (mut arena, mut rng) = (motley(seed), Rng::new(seed));
        let expected = toll(arena.clone());
        for _ in 0..3 {
            arena.snakes.sort_by_cached_key(|_| rng.bits());
            assert_eq!(toll(arena.clone()), expected);
        }
        dead += expected.len();
    }
    assert!(dead > 300);
}
