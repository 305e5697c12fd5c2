//! The player's own snake, played ahead of the host with the host's own rules: from where it last
//! was for certain, through every order that the host has not yet answered.

use super::wire::{ME, NOWHERE, ORDERS, Order, write_number};
use crate::engine::prelude::*;
use crate::games::snake::arena::{Arena, Event};
use crate::games::snake::body::Body;
use crate::games::snake::fighter::{Bullet, Fighter};
use crate::games::snake::packed::Packed;
use crate::games::snake::tuning::*;

/// The snake stands still rather than get further ahead of the host than this.
const MOST_LEAD: usize = ticks(1.0) as usize;
const ORDERS_PER_MESSAGE: usize = 2;
/// The share of a correction that is let show in a tick.
pub const MENDING: f64 = 0.12;

#[derive(Clone, Default)]
pub struct Prediction {
    /// Oldest first. The last few may not have been sent yet.
    unanswered: Vec<Order>,
    unsent: usize,
    answered: u32,
    /// How far the snake is shown from where it is predicted, after being corrected.
    pub slip: Vec2,
    /// The player's own, which the host does not send. They are only for show.
    pub bullets: Vec<Bullet>,
}

impl Prediction {
    /// Takes the host's word for where `me` was, once it had obeyed `answered` orders.
    pub fn correct(&mut self, me: &mut Fighter, certain: &Body, answered: u32, radius: f64) {
        let news = (answered.wrapping_sub(self.answered) as usize).min(self.unanswered.len());
        self.unanswered.drain(..news);
        (self.answered, self.unsent) = (answered, self.unsent.min(self.unanswered.len()));

        let shown = std::mem::replace(&mut me.body, certain.clone());
        for order in &self.unanswered {
            me.obey(&order.command());
            me.mind_wall(radius);
            me.travel();
        }
        self.slip = shown.head() - me.body.head();
        me.body.wanted = shown.wanted;
        me.body.shift(self.slip);
    }

    /// Plays one tick of the player's snake, bullets and meals.
    pub fn update(&mut self, arena: &mut Arena, command: &Command, events: &mut Vec<Event>) {
        let radius = arena.round.radius();
        let me = arena.snakes.iter_mut().find(|snake| snake.id == ME);
        if let Some(me) = me.filter(|_| self.unanswered.len() < MOST_LEAD) {
            let order = Order::new(me.body.aimed_by(command), command);
            self.unanswered.push(order);
            self.unsent += 1;
            me.obey(&order.command());
            me.mind_wall(radius);
            let length = me.body.length();
            if me.advance(&mut self.bullets, arena.tick) {
                events.push(Event::Shot { by: ME, at: me.body.head() });
            }
            // Only the host says how long a snake is.
            me.body.resize(length);
            me.body.shift(self.slip * -MENDING);
            self.slip = self.slip * (1.0 - MENDING);

            for morsel in &mut arena.food.morsels {
                let at = morsel.at(arena.tick);
                if me.shield == 0 && at.distance(me.body.head()) <= me.body.radius() + BITE {
                    // It keeps its place in the list until the host takes it out.
                    morsel.start = Packed::new(NOWHERE);
                    events.push(Event::Ate { by: ME, at });
                }
            }
        }
        self.bullets.retain_mut(|bullet| {
            bullet.at += bullet.velocity;
            let stops = |Fighter { id, body, shield, .. }: &Fighter| {
                let within = body.first_within(0..MAX_LENGTH, bullet.at, body.radius());
                *id != ME && *shield == 0 && within.is_some()
            };
            bullet.at.length() < radius && !arena.snakes.iter().any(stops)
        });
    }

    /// Writes the orders that have not been sent, if there are enough for a message.
    pub fn send(&mut self, scene: u32, message: &mut Vec<u8>) {
        if self.unsent >= ORDERS_PER_MESSAGE {
            write_number(message, ORDERS);
            write_number(message, scene);
            for order in &self.unanswered[self.unanswered.len() - self.unsent..] {
                write_number(message, order.0);
            }
            self.unsent = 0;
        }
    }
}
