//! One tick of the fight: everything moves, then every contact is found, and only then is anything
//! done about them. So all that happens in a tick happens at once.

use super::arena::{Arena, Death, Event};
use super::brain::{Decision, Survey, Temper};
use super::contacts::{Chart, Meal};
use super::fighter::{Bullet, Id};
use super::food::jitter;
use super::tuning::*;

/// A bullet that has struck, and the index of the snake.
type Hit = (Bullet, usize);

impl Arena {
    pub(super) fn fight(&mut self, events: &mut Vec<Event>) {
        let radius = self.round.radius();
        self.move_snakes(radius, events);
        self.food.meet_wall(radius, self.tick);

        let chart = Chart::new(radius, &self.snakes, &self.food.morsels, self.tick);
        let killers = chart.killers(&self.snakes, self.rng.bits());
        let meals = chart.meals(&self.snakes, &self.food.morsels);
        let hits = self.move_bullets(&chart, radius);
        self.think(&chart, radius);

        let deaths = self.judge(&killers, radius, events);
        self.serve(&meals, events);
        self.wound(&hits, events);
        // From the end, so that each burial leaves the earlier indices good.
        for &(index, death) in deaths.iter().rev() {
            self.spill(index, 0, REMAINS_PER_FOOD);
            self.bury(index, death, events);
        }
        self.food.top_up(FOOD_REGROWTH, radius, self.tick, &mut self.rng);
    }

    fn move_snakes(&mut self, radius: f64, events: &mut Vec<Event>) {
        for snake in &mut self.snakes {
            snake.mind_wall(radius);
            if snake.advance(&mut self.bullets, self.tick) {
                events.push(Event::Shot { by: snake.id, at: snake.body.head() });
            }
        }
    }

    fn move_bullets(&mut self, chart: &Chart, radius: f64) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.bullets.retain_mut(|bullet| {
            let struck = chart.struck_by(&self.snakes, bullet);
            bullet.at += bullet.velocity;
            if let Some(index) = struck {
                hits.push((*bullet, index));
            }
            struck.is_none() && bullet.at.length_squared() < radius * radius
        });
        hits
    }

    /// The bots grow bolder as a round goes on.
    pub fn temper(&self) -> Temper {
        let urgency = if self.snakes.len() > 2 { self.round.closed() } else { 1.0 };
        let opened = (f64::from(self.round.age) / f64::from(OPENING_TICKS)).max(urgency).min(1.0);
        Temper::new(FIRST_BOLDNESS + (1.0 - FIRST_BOLDNESS) * urgency, opened * opened * opened)
    }

    /// Lets the bots whose turn it is think.
    fn think(&mut self, chart: &Chart, radius: f64) {
        let temper = self.temper();
        let quarries = self.snakes.iter().filter_map(|snake| snake.brain.as_ref()?.quarry());
        let mut spoken_for: Vec<Id> = quarries.collect();
        for index in 0..self.snakes.len() {
            let snakes = &self.snakes[..];
            let me = &snakes[index];
            let its_turn = me.id.code() % THINK_TICKS == self.tick % THINK_TICKS;
            let Some(mut brain) = me.brain.as_ref().filter(|_| its_turn).cloned() else { continue };
            spoken_for.retain(|&player| Some(player) != brain.quarry());

            let mut survey = Survey::new(me, &spoken_for, temper);
            chart.stretches_near(me.body.head(), SIGHT, |other, circles, at| {
                survey.see_snake(&snakes[other], circles.start, at);
            });
            chart.food_near(&self.food.morsels, me.body.head(), FOOD_SIGHT, &mut |_, at| {
                survey.see_food(at)
            });
            let Decision { heading, firing, boosting } = brain.decide(&survey, radius);

            spoken_for.extend(brain.quarry());
            let me = &mut self.snakes[index];
            (me.body.wanted, me.firing, me.boosting) = (heading, firing, boosting);
            me.brain = Some(brain);
        }
    }

    /// Lists who dies, by index, and pays their killers.
    fn judge(
        &mut self,
        killers: &[Option<usize>],
        radius: f64,
        events: &mut Vec<Event>,
    ) -> Vec<(usize, Death)> {
        let mut deaths = Vec::new();
        for (index, killer) in killers.iter().enumerate() {
            let snake = &self.snakes[index];
            let burns = snake.id.is_player() && snake.shield == 0 && snake.body.meets_wall(radius);
            if killer.is_none() && !burns {
                continue;
            }
            let killer = killer.map(|index| &self.snakes[index]);
            let points = killer.map_or(0, |killer| KILL_POINTS * killer.body.length());
            let death =
                Death { victim: snake.id, killer: killer.map(|snake| snake.id), tick: self.tick };
            events.push(Event::Died { death, at: snake.body.head(), points });
            deaths.push((index, death));
            if let Some(run) = death.killer.and_then(|id| self.run_mut(id)) {
                run.earn(points);
                run.kills += 1;
            }
        }
        let survivors = (self.snakes.len() - deaths.len()) as u32;
        for (_, death) in &deaths {
            if let Some(run) = self.run_mut(death.victim) {
                run.place = survivors + 1;
            }
        }
        deaths
    }

    fn serve(&mut self, meals: &[Meal], events: &mut Vec<Event>) {
        // From the end, so that each removal leaves the earlier indices good.
        for meal in meals.iter().rev() {
            let at = self.food.morsels.swap_remove(meal.morsel).at(self.tick);
            let snake = &mut self.snakes[meal.eater];
            snake.body.resize(snake.body.length() + NOURISHMENT);
            let (by, length) = (snake.id, snake.body.length());
            events.push(Event::Ate { by, at });
            if let Some(run) = self.run_mut(by) {
                run.earn(FOOD_POINTS);
                run.longest = run.longest.max(length);
            }
        }
    }

    fn wound(&mut self, hits: &[Hit], events: &mut Vec<Event>) {
        for &(bullet, index) in hits {
            let length = self.snakes[index].body.length();
            let circles = HIT_CIRCLES.min(length - MIN_LENGTH);
            self.spill(index, length - circles, SHED_PER_FOOD);
            let snake = &mut self.snakes[index];
            snake.body.resize(length - circles);
            events.push(Event::Hit { by: bullet.owner, victim: snake.id, at: bullet.at, circles });
        }
    }

    /// Leaves one food for every `per_food` of a snake's circles, from the one at `first` on.
    fn spill(&mut self, index: usize, first: u32, per_food: u32) {
        let body = &self.snakes[index].body;
        let reach = body.radius();
        for nth in 0..(body.length() - first) / per_food {
            let at = body.circle(first + nth * per_food) + jitter(reach, &mut self.rng);
            self.food.drop_at(at, true, self.tick, &mut self.rng);
        }
    }
}
