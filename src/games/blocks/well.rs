//! One player's well: their commands in, pieces moved, held and locked.

use super::board::{Board, Spin};
use super::dig::Dig;
use super::falling::Falling;
use super::finesse::Finesse;
use super::garbage::Garbage;
use super::handling::{Handling, Notches, Repeat};
use super::piece::{Kind, Piece, Turn};
use super::practice::Opening;
use super::queue::Queue;
use super::scoring::{Feat, HARD_DROP_POINTS, SOFT_DROP_POINTS, Tally};
use super::tuning::*;
use crate::engine::prelude::*;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Well {
    pub board: Board,
    pub falling: Falling,
    pub queue: Queue,
    pub hold: Option<Kind>,
    pub may_hold: bool,
    pub tally: Tally,
    pub finesse: Finesse,
    pub level: u32,
    pub dig: Option<Dig>,
    pub garbage: Garbage,
    /// Rows of garbage that the other well has yet to be told of.
    pub outgoing: u32,
    /// Ticks played, without the count-in. It stops with the well.
    pub clock: u32,
    pub fate: Option<Fate>,
    pub last_lock: Option<Lock>,
    /// The last lock that cleared lines or was a spin.
    pub last_feat: Option<Lock>,

    pub shift_wheel: Notches,
    pub turn_wheel: Notches,
    repeat: Repeat,
    /// Where a mouse points, in columns, until a key or the wheel takes over.
    pointer: Option<f64>,
    /// The left wall's place in the field, and the field's width.
    left: f64,
    field_width: f64,
    pub handling: Handling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Fate {
    ToppedOut,
    Finished,
    /// The other player finished a race, and the time to follow ran out.
    Outrun,
}

/// A piece locking, and all that came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Lock {
    /// By the well's clock.
    pub tick: u32,
    pub piece: Piece,
    /// The rows that a hard drop took it through. None if it locked by itself.
    pub dropped: Option<u32>,
    /// A bit for each row that it filled.
    pub cleared: u32,
    pub feat: Feat,
    pub points: u32,
    /// Rows of garbage that it cancelled, and that rose under it.
    pub cancelled: u32,
    pub risen: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Beats left of the count-in, or 0 for the start.
    Counted(u32),
    Shifted,
    Turned(Spin),
    SoftDropped,
    Held,
    Locked(Lock),
    /// This many rows of garbage are on their way here.
    Threatened(u32),
    LevelledUp,
    Ended(Fate),
}

impl Well {
    /// Wells with the same setup are dealt the same pieces and the same gaps.
    pub fn new(setup: &Setup, opening: Opening, side: usize, sides: usize) -> Well {
        let Opening { board, queue } = opening;
        let mut queue = Queue::new(queue, Rng::stream(setup.seed, 0));
        Well {
            falling: Falling::enter(queue.deal(), &board),
            board,
            queue,
            hold: None,
            may_hold: true,
            tally: Tally::default(),
            finesse: Finesse::default(),
            level: 1,
            dig: None,
            garbage: Garbage::new(Rng::stream(setup.seed, 1)),
            outgoing: 0,
            clock: 0,
            fate: None,
            last_lock: None,
            last_feat: None,
            shift_wheel: Notches::new(COLUMN_PITCH),
            turn_wheel: Notches::new(TURN_PITCH),
            repeat: Repeat::default(),
            pointer: None,
            left: BOOTH.x * side as f64 + WELL.x,
            field_width: BOOTH.x * sides as f64,
            handling: Handling::of_player(&setup.settings, side),
        }
    }

    /// Plays one tick. Until the game has `started` the piece can be aimed, but stays up.
    pub fn update(&mut self, command: &Command, started: bool, events: &mut Vec<Event>) {
        self.clock += u32::from(started);
        self.garbage.tick();
        // Wheels come first: their movement was already on screen when a pad was pressed.
        self.steer(command, events);
        for button in command.presses() {
            let drops = matches!(button, Button::Primary | Button::Down);
            if self.fate.is_none() && (started || !drops) {
                self.press(button, events);
            }
        }
        if self.fate.is_some() {
            return;
        }
        let columns = self.repeat.columns(command, self.handling);
        if started && self.handling.soft_drop == 0 && command.held.contains(Button::Down) {
            // An instant soft drop beats an instant slide, so the piece finds a gap on its way.
            for _ in 0..columns.abs() {
                self.soft_drop(events);
                self.shift(columns.signum(), events);
            }
        } else {
            self.shift(columns, events);
        }
        if started {
            self.sink(command, events);
        }
    }

    /// The well as it looks with input that has arrived since the last tick.
    pub fn with_pending(&self, command: &Command) -> Well {
        let (mut well, unheard) = (self.clone(), &mut Vec::new());
        if self.fate.is_none() {
            well.steer(command, unheard);
            let aims = |button: &Button| {
                !matches!(button, Button::Primary | Button::Down | Button::Fourth)
            };
            command.presses().take_while(aims).for_each(|button| well.press(button, unheard));
        }
        well
    }

    /// What is left of a race.
    pub fn rows_to_go(&self) -> u32 {
        self.dig.as_ref().map_or(SPRINT_LINES.saturating_sub(self.tally.lines), Dig::rows_left)
    }

    pub fn in_danger(&self) -> bool {
        self.fate.is_none() && self.board.height() + self.garbage.count() >= DANGER_ROWS
    }

    pub fn end(&mut self, fate: Fate, events: &mut Vec<Event>) {
        if self.fate.is_none() {
            self.fate = Some(fate);
            events.push(Event::Ended(fate));
        }
    }

    fn steer(&mut self, command: &Command, events: &mut Vec<Event>) {
        let [shifting, turning] = command.wheels;
        if let Some(across) = command.across() {
            self.pointer = Some((across * self.field_width - self.left) / CELL);
        }
        let columns = self.shift_wheel.turn(shifting);
        self.finesse.count_sweep(columns);
        self.shift(columns, events);
        // Turning into a wall stores nothing up, not even part of a notch.
        let direction = shifting.signum();
        let blocked = !self.board.fits(self.falling.piece.moved(direction, 0));
        if blocked && self.shift_wheel.lean() * f64::from(direction) > 0.0 {
            self.shift_wheel.centre();
        }
        self.follow_pointer(events);

        let quarters = self.turn_wheel.turn(turning);
        for _ in 0..quarters.abs() {
            self.finesse.count_move();
            self.turn(if quarters > 0 { Turn::Clockwise } else { Turn::Anticlockwise }, events);
        }
    }

    fn follow_pointer(&mut self, events: &mut Vec<Event>) {
        let Some(pointer) = self.pointer else { return };
        // Halves always round up, or a piece could swing between two columns that are equally near.
        let columns = (pointer - self.falling.piece.middle() + 0.5).floor() as i32;
        self.shift(columns, events);
        self.pointer = Some(pointer);
    }

    fn press(&mut self, button: Button, events: &mut Vec<Event>) {
        match button {
            Button::Primary | Button::Down | Button::Fourth => self.finesse.keys += 1,
            _ => self.finesse.count_move(),
        }
        match button {
            Button::Left => self.shift(-1, events),
            Button::Right => self.shift(1, events),
            Button::Second => self.turn(Turn::Clockwise, events),
            Button::Third => self.turn(Turn::Anticlockwise, events),
            Button::Flip => self.turn(Turn::Half, events),
            Button::Fourth => self.swap_with_hold(events),
            Button::Primary => self.hard_drop(events),
            Button::Down => self.soft_drop(events),
        }
    }

    /// Any shift takes the piece away from the mouse.
    fn shift(&mut self, columns: i32, events: &mut Vec<Event>) {
        if columns != 0 {
            self.pointer = None;
        }
        if self.falling.shift(columns, &self.board) {
            events.push(Event::Shifted);
        }
    }

    fn turn(&mut self, turn: Turn, events: &mut Vec<Event>) {
        if self.falling.turn(turn, &self.board) {
            events.push(Event::Turned(self.falling.spin));
        }
    }

    fn swap_with_hold(&mut self, events: &mut Vec<Event>) {
        if self.may_hold {
            let held = self.hold.replace(self.falling.piece.kind);
            events.push(Event::Held);
            self.bring_in(held, events);
            self.may_hold = false;
        }
    }

    fn hard_drop(&mut self, events: &mut Vec<Event>) {
        let just_missed =
            |lock: Lock| lock.dropped.is_none() && self.clock - lock.tick <= LATE_DROP_TICKS;
        if !self.last_lock.is_some_and(just_missed) {
            let rows = self.falling.lower(u32::MAX, &self.board);
            self.tally.score += HARD_DROP_POINTS * rows;
            self.lock(Some(rows), events);
        }
    }

    fn soft_drop(&mut self, events: &mut Vec<Event>) {
        let rows = if self.handling.soft_drop == 0 { u32::MAX } else { 1 };
        let fallen = self.falling.lower(rows, &self.board);
        self.pay_soft_drop(fallen, events);
    }

    fn sink(&mut self, command: &Command, events: &mut Vec<Event>) {
        // The press itself has had this tick's row.
        let soft = command.held.contains(Button::Down) && !command.pressed(Button::Down);
        let soft_speed = match self.handling.soft_drop {
            _ if !soft => 0,
            0 => ROW_PARTS * ROWS as u32,
            ticks => ROW_PARTS.div_ceil(ticks.into()),
        };
        let fallen = self.falling.sink(gravity(self.level).max(soft_speed), &self.board);
        if soft {
            self.pay_soft_drop(fallen, events);
        }
        if self.falling.must_lock(&self.board) {
            self.lock(None, events);
        }
    }

    fn pay_soft_drop(&mut self, rows: u32, events: &mut Vec<Event>) {
        self.tally.score += SOFT_DROP_POINTS * rows;
        if rows > 0 {
            self.finesse.excuse_piece();
            events.push(Event::SoftDropped);
        }
    }

    fn lock(&mut self, dropped: Option<u32>, events: &mut Vec<Event>) {
        let Falling { piece, spin, .. } = self.falling;
        let cleared = self.board.lock(piece);
        let height = self.board.height();
        let feat = self.tally.count(cleared.count_ones(), spin, height == 0, self.level);
        let cancelled = self.garbage.cancel(feat.attack());
        self.outgoing += feat.attack() - cancelled;
        let risen = match &mut self.dig {
            Some(dig) => dig.follow_lock(cleared, &mut self.board),
            None if cleared == 0 => self.garbage.rise(&mut self.board),
            // Any clear holds the garbage off for one more piece.
            None => 0,
        };
        self.finesse.judge(piece);

        let (tick, points) = (self.clock, feat.points() * self.level);
        let lock = Lock { tick, piece, dropped, cleared, feat, points, cancelled, risen };
        self.last_lock = Some(lock);
        if points > 0 {
            self.last_feat = Some(lock);
        }
        events.push(Event::Locked(lock));

        if piece.bottom() >= VISIBLE_ROWS || height + risen > ROWS as u32 {
            self.end(Fate::ToppedOut, events);
        } else {
            self.bring_in(None, events);
            self.may_hold = true;
        }
    }

    /// Starts the held piece, or else the next. Its notches start afresh too, so that the same
    /// turn of the hand always reaches the same column.
    fn bring_in(&mut self, held: Option<Kind>, events: &mut Vec<Event>) {
        let kind = held.unwrap_or_else(|| self.queue.deal());
        self.falling = Falling::enter(kind, &self.board);
        self.finesse.begin_piece();
        self.shift_wheel.centre();
        self.turn_wheel.centre();
        if self.board.fits(Piece::entering(kind)) {
            self.follow_pointer(events);
        } else {
            self.end(Fate::ToppedOut, events);
        }
    }
}
