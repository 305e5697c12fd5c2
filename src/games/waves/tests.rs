use super::attack::Pattern;
use super::boss::{Boss, Stage};
use super::enemy::{Act, Enemy, Kind};
use super::rules::{Event, Waves, is_on_bar};
use super::tour::Phase;
use super::tour::venue::VENUES;
use super::tuning::*;
use super::weapons::{Bullet, Gun, Power};
use crate::engine::pickup::Pickup;
use crate::engine::prelude::*;
use crate::engine::testing::{play_out, play_tick, seeded, setup};
use proptest::{prop_assert_eq, proptest};

pub fn new_game(mode: &str, players: usize, seed: u32) -> Waves {
    Waves::start(&setup::<Waves>(mode, players, seed))
}

/// A field that holds these enemies, and to which no sortie comes.
pub fn scene(mode: &str, enemies: &[Enemy]) -> Waves {
    let mut game = Waves { countdown: u32::MAX, ..new_game(mode, 1, 1) };
    enemies.iter().for_each(|enemy| game.launch(*enemy));
    assert_eq!(game.enemies.len(), enemies.len());
    game
}

fn boss_scene(wave: u32, players: usize, seed: u32) -> Waves {
    let mut game = Waves { wave, countdown: u32::MAX, ..new_game("arcade", players, seed) };
    game.summon_boss();
    game
}

pub fn parked(kind: Kind, x: f64, y: f64) -> Enemy {
    Enemy::new(kind, vec2(x, y), 0.0, 0.0)
}

pub fn repeat(game: &mut Waves, command: Command, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| play_tick(game, command)).collect()
}

pub fn wait(game: &mut Waves, ticks: u32) -> Vec<Event> {
    repeat(game, Command::default(), ticks)
}

pub fn press(button: Button) -> Command {
    Command::default().pressing(button, true)
}

fn give(game: &mut Waves, kind: Power) {
    game.capsules.push(Pickup { kind, centre: game.ships[0].centre() });
    wait(game, 1);
}

const MIDDLE: f64 = FIELD.x / 2.0;

/// Watches a run from outside, and fails on the first tick that breaks a rule of the swarm.
#[derive(Default)]
struct Watch {
    /// For each enemy so far, by id: its height, and the tick on which it last descended.
    seen: Vec<(f64, u32)>,
    longest_stall: u32,
    headings: [u32; 3],
    sorties: u32,
    /// That of the latest sortie.
    speed: f64,
    /// Those for whose last places nobody in the pool found room.
    short_sorties: u32,
    /// Since the last sortie, in the unit of the schedule's gaps.
    since_sortie: u32,
    areas: Vec<Rect>,
}

impl Watch {
    fn check(&mut self, game: &Waves) {
        let known = self.seen.len();
        self.seen.resize(game.launched as usize, (f64::MIN, 0));
        self.areas.clear();
        for enemy in &game.enemies {
            let area = enemy.area();
            assert!(area.x >= 0.0 && area.right() <= FIELD.x, "left the sides: {enemy:?}");
            assert!(area.y <= FIELD.y, "not back in the pool: {enemy:?}");
            for other in &self.areas {
                let apart = other.y + other.h < area.y || area.y + area.h < other.y;
                assert!(apart || !other.overlaps(area), "overlaps: {enemy:?}");
            }
            self.areas.push(area);

            let (height, descended) = &mut self.seen[enemy.id as usize];
            if area.y > *height {
                *descended = game.tick;
            }
            *height = area.y;
            self.longest_stall = self.longest_stall.max(game.tick - *descended);
        }
        self.since_sortie += u32::from(game.classic || is_on_bar(game.tick));
        if game.sorties > self.sorties {
            self.check_sortie(game, known as u32);
        }
    }

    fn check_sortie(&mut self, game: &Waves, first_id: u32) {
        let schedule = Schedule::of(game.classic);
        let (count, gaps) = (self.sorties as usize, schedule.gaps);
        let after_boss = !game.classic && count.is_multiple_of(3 * gaps.len());
        assert!(game.classic || is_on_bar(game.tick));
        assert!(count == 0 || after_boss || self.since_sortie == gaps[(count - 1) % gaps.len()]);
        let speed = (schedule.first_speed + 0.02 * f64::from(self.sorties)).min(schedule.top_speed);
        let mut size = 0;
        for enemy in game.enemies.iter().filter(|it| it.id >= first_id && it.kind != Kind::Mite) {
            assert_eq!((enemy.area().bottom(), enemy.speed), (0.0, speed));
            self.headings[(enemy.heading + 1.0) as usize] += 1;
            size += 1;
        }
        let wanted = (schedule.first_size + self.sorties).min(schedule.top_size);
        assert!(size == wanted || (7..wanted).contains(&size), "{size} of {wanted}");
        self.short_sorties += u32::from(size < wanted);
        (self.sorties, self.speed, self.since_sortie) = (self.sorties + 1, speed, 0);
    }
}

/// A hundred runs of ten minutes, with a ship that cannot be hurt and sweeps from wall to wall.
/// In half of them it never fires, which leaves the field at its most crowded.
fn soak(mode: &str) {
    let schedule = Schedule::of(mode == "classic");
    let (mut headings, mut longest_stall, mut sorties, mut short) = ([0; 3], 0, 0, 0);
    let mut at_top_speed = 0;
    for seed in 0..100 {
        let mut game = new_game(mode, 1, seed);
        let mut watch = Watch::default();
        for tick in 0..ticks(600.0) {
            game.ships[0].safe = 2;
            let sweep = Command::turning(if tick % 240 < 120 { 2.0 } else { -2.0 });
            // A blind sweep would hardly scratch a boss, and the run would never reach the caps.
            if let Some(boss) = game.enemies.last_mut().filter(|it| it.health > 9 && seed % 2 == 0)
            {
                boss.health = 9;
            }
            play_tick(&mut game, sweep.pressing(Button::Primary, seed % 2 == 0));
            watch.check(&game);
        }
        headings = [0, 1, 2].map(|way| headings[way] + watch.headings[way]);
        longest_stall = longest_stall.max(watch.longest_stall);
        (sorties, short) = (sorties + watch.sorties, short + watch.short_sorties);
        at_top_speed += u32::from(watch.speed == schedule.top_speed);
    }
    let total: u32 = headings.iter().sum();
    let shares = headings.map(|count| f64::from(count) / f64::from(total));
    println!(
        "{mode}: {total} launched, headings {shares:.4?}, longest stall {longest_stall} ticks"
    );
    assert!(longest_stall < 180);
    assert!(shares.iter().all(|share| (share - 1.0 / 3.0).abs() < 0.006));
    println!("{mode}: {short} of {sorties} sorties fell short");
    println!("{mode}: {at_top_speed} runs reached the top speed");
    assert!(short * 100 < sorties && at_top_speed >= 50);
}

#[test]
fn the_swarm_keeps_its_rules_in_classic() {
    soak("classic");
}

#[test]
fn the_swarm_keeps_its_rules_in_arcade() {
    soak("arcade");
}

#[test]
fn straight_fliers_go_at_full_speed_and_diagonal_ones_at_half_on_each_axis() {
    let flier = |x: f64, heading: f64| Enemy::new(Kind::Drone, vec2(x, 100.0), heading, 4.0);
    let mut game = scene("classic", &[flier(200.0, 0.0), flier(400.0, 1.0), flier(30.0, -1.0)]);
    wait(&mut game, 10);
    let places: Vec<Vec2> = game.enemies.iter().map(|enemy| enemy.at).collect();
    // The third meets the wall after four ticks, and flies the other six away from it.
    assert_eq!(places, [vec2(200.0, 140.0), vec2(420.0, 120.0), vec2(34.0, 120.0)]);
}

#[test]
fn a_move_that_would_touch_is_undone_and_a_diagonal_flier_reverses() {
    let flier = Enemy::new(Kind::Drone, vec2(100.0, 100.0), 1.0, 4.0);
    let mut game = scene("classic", &[flier, parked(Kind::Drone, 146.0, 100.0)]);
    wait(&mut game, 1);
    assert_eq!((game.enemies[0].at, game.enemies[0].heading), (flier.at, -1.0));
}

#[test]
fn a_row_wedged_from_wall_to_wall_still_comes_down() {
    let flier = |n: u32| Enemy::new(Kind::Drone, vec2(22.5 + 45.0 * f64::from(n), 50.0), 1.0, 4.0);
    let mut game = scene("classic", &(0..16).map(flier).collect::<Vec<_>>());
    wait(&mut game, 179);
    assert!(game.enemies.iter().all(|enemy| enemy.at.y > 50.0));
}

#[test]
fn a_sortie_that_finds_no_room_stays_in_the_pool() {
    let row: Vec<Enemy> =
        (0..12).map(|n| parked(Kind::Drone, 30.0 + 60.0 * f64::from(n), 0.0)).collect();
    let mut game = Waves { countdown: 1, ..scene("classic", &row) };
    wait(&mut game, 1);
    assert_eq!((game.sorties, game.enemies.len()), (1, row.len()));
}

#[test]
fn classic_has_one_life_and_nothing_but_drones() {
    let mut game = new_game("classic", 1, 2);
    let events = repeat(&mut game, press(Button::Second).pressing(Button::Primary, true), 9000);
    assert_eq!(game.outcome(), Some(Outcome::Lost));
    assert!(game.ships[0].kills > FIRST_CAPSULE_KILLS);
    assert_eq!(game.ships[0].score, 50 * game.ships[0].kills);
    assert!(events.iter().all(|event| matches!(
        event,
        Event::WaveBegan
            | Event::Fired { .. }
            | Event::Destroyed { kind: Kind::Drone, .. }
            | Event::ShipLost { .. }
    )));
}

#[test]
fn arcade_brings_one_new_kind_at_a_time() {
    let mut game = new_game("arcade", 1, 1);
    let mut debuts: Vec<(Kind, u32)> = Vec::new();
    while game.wave <= 12 {
        game.ships[0].safe = 2;
        wait(&mut game, 1);
        for enemy in &game.enemies {
            if debuts.iter().all(|(kind, _)| *kind != enemy.kind) {
                debuts.push((enemy.kind, game.wave));
            }
        }
    }
    assert_eq!(Vec::from_iter(debuts.iter().map(|(_, wave)| *wave)), [1, 2, 3, 4, 5, 6, 8, 12]);
}

#[test]
fn divers_and_gunners_strike_where_they_showed_and_a_sidestep_escapes() {
    for kind in [Kind::Diver, Kind::Gunner] {
        let act = Act::Cruise { until: AIMING_HEIGHTS[1] };
        let attacker = Enemy { act, ..Enemy::new(kind, vec2(150.0, AIMING_HEIGHTS[1]), 0.0, 3.0) };
        for (sidestep, lives) in [(0.0, LIVES - 1), (25.0, LIVES)] {
            let mut game = scene("arcade", &[attacker]);
            assert!(wait(&mut game, AIM_TICKS).contains(&Event::TookAim));
            assert!(game.shots.is_empty() && matches!(game.enemies[0].act, Act::Aim { .. }));
            play_tick(&mut game, Command::turning(sidestep));
            wait(&mut game, 200);
            assert_eq!(game.ships[0].lives, lives, "{kind:?}");
        }
    }
}

#[test]
fn armour_takes_four_hits_and_a_splitter_leaves_two_mites() {
    let mut game = scene("arcade", &[parked(Kind::Armoured, MIDDLE, 600.0)]);
    for left in [1, 1, 1, 0] {
        play_tick(&mut game, press(Button::Primary));
        wait(&mut game, 15);
        assert_eq!(game.enemies.len(), left);
    }
    game.launch(parked(Kind::Splitter, MIDDLE, 600.0));
    play_tick(&mut game, press(Button::Primary));
    wait(&mut game, 15);
    let halves = game.enemies.iter().map(|enemy| (enemy.kind, enemy.heading));
    assert_eq!(Vec::from_iter(halves), [(Kind::Mite, -1.0), (Kind::Mite, 1.0)]);
}

#[test]
fn holding_fire_repeats_and_a_tap_during_a_reload_is_not_lost() {
    let reload = Gun::Plain.firing().reload_ticks;
    let mut game = scene("arcade", &[]);
    let mut holding = Command::default();
    holding.held.set(Button::Primary, true);
    repeat(&mut game, holding, 5 * reload - 3);
    assert_eq!(game.ships[0].fired, 5);
    play_tick(&mut game, press(Button::Primary));
    wait(&mut game, 60);
    assert_eq!(game.ships[0].fired, 6);
}

#[test]
fn each_capsule_does_what_it_says() {
    let kills_with = |gun: Gun, places: &[(f64, f64)]| {
        let drones = places.iter().map(|&(x, y)| parked(Kind::Drone, MIDDLE + x, y));
        let mut game = scene("arcade", &Vec::from_iter(drones));
        give(&mut game, Power::Gun(gun));
        play_tick(&mut game, press(Button::Primary));
        wait(&mut game, WEAPON_TICKS);
        assert_eq!(game.ships[0].gun, Gun::Plain);
        game.ships[0].kills
    };
    let column = [(0.0, 300.0), (0.0, 400.0), (0.0, 500.0)];
    assert_eq!([kills_with(Gun::Plain, &column), kills_with(Gun::Lance, &column)], [1, 3]);
    assert_eq!(kills_with(Gun::Wide, &[(-75.0, 300.0), (0.0, 300.0), (75.0, 300.0)]), 3);
    assert_eq!(kills_with(Gun::Twin, &[(-35.0, 300.0), (35.0, 300.0)]), 2);

    let mut game = scene("arcade", &[]);
    [Power::Life, Power::Bomb, Power::Shield].into_iter().for_each(|power| give(&mut game, power));
    game.launch(parked(Kind::Drone, MIDDLE, SHIP_Y));
    wait(&mut game, SHIELD_TICKS - 1);
    assert_eq!((game.ships[0].lives, game.ships[0].bombs), (LIVES + 1, BOMBS + 1));
}

#[test]
fn a_bomb_clears_the_field_to_its_furthest_corner() {
    let far = [parked(Kind::Armoured, 690.0, 0.0), parked(Kind::Splitter, 620.0, 0.0)];
    let mut game = scene("arcade", &far);
    game.ships[0].slider.x = SHIP_WIDTH / 2.0;
    game.shoot(vec2(700.0, 10.0), 700.0);
    repeat(&mut game, press(Button::Second), BLAST_TICKS);
    assert_eq!((game.enemies.len(), game.shots.len(), game.ships[0].bombs), (0, 0, BOMBS - 1));
}

#[test]
fn a_chain_multiplies_until_it_lapses_and_accuracy_counts_bullets() {
    let mut game = scene("arcade", &[]);
    let shoot_one = |game: &mut Waves| {
        let before = game.ships[0].score;
        game.capsules.clear();
        game.launch(parked(Kind::Drone, MIDDLE, 500.0));
        play_tick(game, press(Button::Primary));
        wait(game, 20);
        game.ships[0].score - before
    };
    assert_eq!([(); 9].map(|()| shoot_one(&mut game)), [50, 50, 50, 50, 50, 50, 50, 50, 100]);
    play_tick(&mut game, press(Button::Primary));
    wait(&mut game, 2 * CHAIN_TICKS);
    assert_eq!(game.ships[0].chain.multiplier(), 2, "an empty field must not break it");
    game.launch(parked(Kind::Drone, 100.0, 300.0));
    wait(&mut game, CHAIN_TICKS);
    assert_eq!(shoot_one(&mut game), 50);
    assert_eq!(Vec::from_iter(game.stats(0).iter().map(|stat| stat.value)), [1, 10, 90, 9]);
}

#[test]
fn a_ship_is_safe_for_a_while_after_a_respawn_and_its_last_explosion_plays_out() {
    let mut game = scene("arcade", &[parked(Kind::Drone, MIDDLE, SHIP_Y)]);
    for lives in [2, 1] {
        wait(&mut game, RESPAWN_TICKS + SAFE_TICKS);
        assert_eq!(game.ships[0].lives, lives);
    }
    wait(&mut game, RESPAWN_TICKS);
    assert_eq!((game.ships[0].lives, game.outcome()), (0, None));
    wait(&mut game, 1);
    assert_eq!(game.outcome(), Some(Outcome::Lost));
}

#[test]
fn a_wheel_cannot_jump_a_ship_over_an_enemy_but_a_pointer_put_down_beyond_it_can() {
    let lives_after = |command: Command| {
        let mut game = scene("classic", &[parked(Kind::Drone, 450.0, SHIP_Y)]);
        play_tick(&mut game, command);
        game.ships[0].lives
    };
    let mut pointing = Command::default();
    pointing.aim = Some(Aim::across(0.9));
    assert_eq!([lives_after(Command::turning(90.0)), lives_after(pointing)], [0, 1]);
}

#[test]
fn each_wheel_moves_its_own_ship_and_beating_a_boss_brings_a_partner_back() {
    let mut game = boss_scene(4, 2, 1);
    game.update(&[Command::turning(10.0), Command::turning(-20.0)], &mut Vec::new());
    assert_eq!([game.ships[0].slider.x, game.ships[1].slider.x], [270.0, 420.0]);

    game.ships[1].lives = 0;
    assert_eq!(game.outcome(), None);
    play_out(&mut game, Skill::EXPERT, 1, ticks(40.0));
    assert!(game.boss().is_none() && game.ships[1].flying());
}

/// Without a bomb or a shot fired at the boss, so every pattern comes several times.
#[test]
fn every_boss_attacks_on_the_bar_and_can_be_dodged_but_not_ignored() {
    let in_arcade = [Boss::Woofer, Boss::Mirrorball, Boss::Queen].map(|boss| (boss, None));
    let on_tour = (0..).zip(&VENUES).map(|(stop, venue)| (venue.boss, Some(stop)));
    for (boss, stop) in in_arcade.into_iter().chain(on_tour) {
        let stage = |seed: u32| {
            let mut game = Waves { countdown: u32::MAX, ..new_game("arcade", 1, seed) };
            if let Some(stop) = stop {
                game = super::tour::tests::at_venue(stop, 1, seed);
                game.tour.as_mut().unwrap().phase = Phase::Boss;
            }
            game.summon(boss, 100);
            game
        };
        for seed in 0..5 {
            let mut game = stage(seed);
            let mut bot = super::bot::Bot::new(0, Skill::EXPERT, Rng::new(seed));
            let mut used: Vec<Pattern> = Vec::new();
            while let Some((_, fight)) = game.boss() {
                if fight.stage == Stage::Attacking && fight.clock == 0 {
                    assert!(is_on_bar(game.tick));
                    used.push(fight.attack.pattern);
                }
                let steering = Command::turning(bot.command(&game).steps());
                play_tick(&mut game, steering);
            }
            assert!(used.starts_with(boss.patterns()));
            assert_eq!(game.ships[0].lives, LIVES, "{boss:?}, seed {seed}");
        }
        let mut idle = stage(0);
        wait(&mut idle, ticks(50.0));
        assert_eq!(idle.outcome(), Some(Outcome::Lost), "{boss:?}");
    }
}

#[test]
fn one_seed_deals_arcade_the_same_sorties_however_it_is_played() {
    let sorties = |skill: Skill| {
        let mut game = new_game("arcade", 1, 7);
        let mut bot = super::bot::Bot::new(0, skill, Rng::new(1));
        let mut met = Vec::new();
        while game.sorties < 30 {
            let (before, first) = (game.sorties, game.launched);
            game.ships[0].safe = 2;
            let command = bot.command(&game);
            play_tick(&mut game, command);
            let new = game.enemies.iter().filter(|it| it.id >= first && it.kind != Kind::Mite);
            met.extend(new.filter(|_| game.sorties > before).map(|it| (it.kind, it.at.x)));
        }
        met
    };
    assert_eq!(sorties(Skill::EXPERT), sorties(Skill::SLOW));
}

/// The median of 41 runs, in seconds. A run is stopped at ten minutes.
fn median_run(mode: &str, name: &str, skill: Option<Skill>) -> u32 {
    let run = |seed| {
        let mut game = new_game(mode, 1, seed);
        if let Some(skill) = skill {
            play_out(&mut game, skill, seed, ticks(600.0));
        }
        while skill.is_none() && game.outcome().is_none() {
            wait(&mut game, 1);
        }
        (game.tick / ticks(1.0), game.ships[0].score)
    };
    let (mut seconds, mut scores): (Vec<u32>, Vec<u32>) = (0..41).map(run).unzip();
    seconds.sort_unstable();
    scores.sort_unstable();
    let [times, points] = [&seconds, &scores].map(|all| [all[10], all[20], all[30], all[40]]);
    println!("{mode}, {name}: quartiles and best {times:?} s, {points:?} points");
    seconds[20]
}

#[test]
fn a_newcomer_lasts_minutes_a_practised_player_far_longer_and_an_idle_one_not_long() {
    for (mode, newcomer) in [("arcade", 120..=180), ("classic", 30..=120)] {
        let slow = median_run(mode, "slow", Some(Skill::SLOW));
        assert!(newcomer.contains(&slow));
        assert!(median_run(mode, "quick", Some(Skill::QUICK)) > 3 * slow);
        assert!(median_run(mode, "idle", None) < 30);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    /// The bullet is aimed to be at some point of the enemy at some moment between two ticks.
    #[test]
    fn a_bullet_on_course_hits_at_any_speed(
        speed in BULLET_SPEED..400.0,
        enemy_speed in 0.0..15.0,
        heading in -1..=1_i32,
        (across, down) in (0.0..=1.0, 0.0..=1.0),
        share_of_flight in 0.0..1.0,
    ) {
        let mite = Enemy::new(Kind::Mite, vec2(MIDDLE, 100.0), f64::from(heading), enemy_speed);
        let meeting_tick = share_of_flight * 300.0 / speed;
        let meeting = mite.area().at(across, down) + mite.velocity() * meeting_tick;
        let velocity = Vec2::UP * speed;
        let mut game = scene("classic", &[mite]);
        let at = meeting - velocity * meeting_tick;
        game.bullets.push(Bullet { at, velocity, gun: Gun::Plain, seat: 0, scored: false });
        wait(&mut game, meeting_tick as u32 + 1);
        prop_assert_eq!((game.ships[0].kills, game.bullets.len()), (1, 0));
    }
}
