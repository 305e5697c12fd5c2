//! A game that waits to start, while its mode and its number of players are chosen.

use super::{is_back, wrap};
use crate::cabinet::context::{Choice, Context};
use crate::cabinet::dialogs::Page;
use crate::cabinet::flow::Request;
use crate::cabinet::medals::Medal;
use crate::cabinet::playfield::Playfield;
use crate::cabinet::view::layout::{TOUCH_TARGET, columns, cut_bottom, cut_top, rows};
use crate::cabinet::view::widgets::{
    BUTTON, Chip, Look, Sheet, draw_heading, draw_medal, draw_paragraph,
};
use crate::cabinet::view::{View, hints};
use crate::cabinet::{sound, words};
use crate::controls::devices::Input;
use crate::controls::{Device, Signal, Switch};
use crate::engine::prelude::*;
use crate::engine::setting::Setting;

/// The pad that changes a mode's option, where it has one.
const OPTION_PAD: u8 = 2;
/// The room on its button for the name of a player's own track.
const TRACK_NAME_EMS: f64 = 11.0;

pub struct Ready {
    /// The run as it would begin.
    pub playfield: Playfield,
    /// The decks on which a pad has been pressed.
    joined: [bool; SEATS],
}

impl Ready {
    pub fn new(playfield: Playfield) -> Ready {
        Ready { playfield, joined: [false; SEATS] }
    }

    pub fn input(&mut self, input: Input, context: &mut Context) -> Option<Request> {
        let is_for_option =
            matches!(input.signal, Signal::Vertical(..0)) || input.signal.pad() == Some(OPTION_PAD);
        if let Some(option) = context.choice.mode().option.filter(|_| is_for_option) {
            if self.playfield.session.setup.song.is_some() {
                return Some(Request::Open(Page::Tracks));
            }
            let (min, max, increment) = option.scale.range();
            let next = context.settings.get(option) + increment;
            context.audio.play(&sound::TICK, next as i8);
            return Some(Request::SetOption(option, if next > max { min } else { next }));
        }
        match input.signal {
            Signal::Play | Signal::Choose => Some(Request::Start),
            Signal::Browse(items) => {
                let (list, current) = choices(context);
                let next = wrap(current, items, list.len());
                context.audio.play(&sound::TICK, next as i8);
                Some(Request::Ready(list[next]))
            }
            Signal::Vertical(_) => self.seat(3 - context.choice.players, context),
            Signal::Press { switch: Switch::Cue, .. } => self.seat(1, context),
            Signal::Press { side, switch: Switch::Pad(_) } => {
                self.joined[side] = true;
                if self.joined == [true; SEATS] { self.seat(SEATS, context) } else { None }
            }
            signal if is_back(signal) => Some(Request::Leave),
            _ => None,
        }
    }

    pub fn announcement(&self, context: &Context) -> String {
        let session = &self.playfield.session;
        let players = context.say(words::PLAYERS[session.players() - 1]);
        let goal = context.say(session.mode().goal);
        let option =
            session.mode().option.map(|option| format!(" {}", option_label(option, context)));
        format!(
            "{}, {}, {players}, {goal}{}",
            session.info.title,
            self.mode_name(context),
            option.unwrap_or_default()
        )
    }

    pub fn draw(&self, view: &mut View, painter: &mut dyn Painter) {
        view.draw_field(painter, view.layout.field, view.layout.field_size, 1.0);
        let back = view.context.config.picker.then_some((words::BACK, Signal::Back));
        let buttons: Vec<(Text, Signal)> =
            back.into_iter().chain([(words::START, Signal::Play)]).collect();
        // The page's own level is left in sight.
        if view.context.level().is_some() {
            return view.draw_menu(painter, 0.2, |view, painter, mut sheet| {
                let [players, row] =
                    rows(cut_bottom(&mut sheet.area, 2.0 * BUTTON + 8.0), [BUTTON; 2], 6.0);
                draw_players(
                    view,
                    painter,
                    sheet,
                    Rect::around(players.centre(), vec2(300.0, BUTTON)),
                );
                view.draw_buttons(painter, sheet, row, &buttons);
            });
        }
        view.draw_menu(painter, 0.86, |view, painter, sheet| {
            let row = self.draw_choices(view, painter, sheet);
            view.draw_buttons(painter, sheet, row, &buttons);
        });
    }

    /// Returns the row that is left for the buttons.
    fn draw_choices(&self, view: &mut View, painter: &mut dyn Painter, sheet: Sheet) -> Rect {
        let (info, mode) = (view.session.info, view.session.mode());
        let option_height = if mode.option.is_some() { TOUCH_TARGET } else { 0.0 };
        let least = if sheet.is_wide { 300.0 } else { 310.0 + option_height };
        // The controls are listed if there is room; the game itself always lists them.
        let legend =
            if sheet.area.h >= least + 96.0 && view.session.players() == 1 { 76.0 } else { 0.0 };
        let [title, name, goal, medals, option, players, legend, buttons] = if sheet.is_wide {
            let [title, name, goal, middle, legend, buttons] =
                rows(sheet.area, [46.0, 56.0, 36.0, 96.0, legend, BUTTON], 12.0);
            let middle = Rect::around(middle.centre(), vec2(middle.w.min(500.0), middle.h));
            let halves: Vec<Rect> = columns(middle, 2, 8.0).collect();
            let [option, players] = rows(halves[1], [option_height, BUTTON], 4.0);
            [title, name, goal, halves[0], option, players, legend, buttons]
        } else {
            rows(sheet.area, [46.0, 56.0, 36.0, 70.0, option_height, BUTTON, legend, BUTTON], 20.0)
        };
        draw_heading(painter, info.title, title, info.accent);
        self.draw_mode(view, painter, sheet, name);
        let words = if view.context.choice.continuing { words::CONTINUE_GOAL } else { mode.goal };
        draw_paragraph(painter, view.say(words), goal, Style::new(14.0, palette::WHITE));
        draw_medals(view, painter, medals);
        if let Some(setting) = mode.option {
            draw_option(view, painter, sheet, option, setting);
        }
        draw_players(view, painter, sheet, players);
        if legend.h > 0.0 {
            view.draw_legend(painter, legend, 0, 1.0);
        }
        buttons
    }

    fn seat(&mut self, players: usize, context: &mut Context) -> Option<Request> {
        self.joined = [false; SEATS];
        if players == context.choice.players || context.choice.mode().online {
            return None;
        }
        context.audio.play(&sound::TICK, 2 * players as i8);
        Some(Request::Ready(Choice { players, ..context.choice }))
    }

    fn mode_name(&self, context: &Context) -> String {
        let session = &self.playfield.session;
        match session.game().stage().filter(|_| context.choice.continuing) {
            Some(stage) => {
                context.say(words::CONTINUE_FROM.with(&[&stage.value]).and(stage.figure.label))
            }
            None => context.say(session.mode().name),
        }
    }

    fn draw_mode(&self, view: &mut View, painter: &mut dyn Painter, sheet: Sheet, mut area: Rect) {
        let between = view.draw_arrows(painter, sheet, cut_top(&mut area, TOUCH_TARGET, 0.0));
        let name = Lettering::new(22.0, palette::WHITE).within(between.w);
        name.draw(painter, &self.mode_name(view.context), between.centre());
        let (list, current) = choices(view.context);
        for item in 0..list.len() {
            let at =
                area.centre() + vec2((item as f64 - (list.len() - 1) as f64 / 2.0) * 16.0, 0.0);
            let (radius, color) = if item == current {
                (4.5, view.session.info.accent)
            } else {
                (2.5, palette::MUTED)
            };
            painter.fill(Shape::Circle(at, radius), color);
        }
    }
}

/// The modes, and then the chance to continue if there is one; and which of them is chosen.
fn choices(context: &Context) -> (Vec<Choice>, usize) {
    let choice = context.choice;
    let modes = context.offered_modes(choice.info()).into_iter();
    let mut list: Vec<Choice> =
        modes.map(|mode| Choice { mode, continuing: false, ..choice }).collect();
    if context.furthest() > 0 {
        list.push(Choice { mode: 0, continuing: true, ..choice });
    }
    let current = list.iter().position(|listed| *listed == choice).unwrap_or(0);
    (list, current)
}

/// The mode's four medals, and under them the next one's mark or why this run will earn none.
fn draw_medals(view: &View, painter: &mut dyn Painter, area: Rect) {
    let (context, mode) = (view.context, view.session.mode());
    if mode.online {
        return;
    }
    let [discs, line] = rows(area, [34.0, 32.0], 4.0);
    let held = context.medals.in_mode(view.session.info, mode);
    for (index, medal) in Medal::ALL.into_iter().enumerate() {
        let centre = discs.centre() + vec2((index as f64 - 1.5) * 44.0, 0.0);
        draw_medal(painter, centre, discs.h, medal, Some(medal) <= held);
    }
    let figure = mode.rankings[0].by;
    let best = context.scores.table().first().map(|best| figure.format(best.value(figure).into()));
    let goal = Medal::next(mode, held).map(|(medal, mark)| medal.goal(mode, mark));
    let words = if context.is_gentle() {
        vec![words::GENTLE_RUN.into()]
    } else if !context.is_ranked(&view.session.setup) {
        vec![words::NOT_RANKED.into()]
    } else {
        best.map(|best| words::BEST_SO_FAR.with(&[&best])).into_iter().chain(goal).collect()
    };
    let words: Vec<String> = words.into_iter().map(|part| context.say(part)).collect();
    draw_paragraph(painter, &words.join(" · "), line, Style::new(12.0, palette::MUTED));
}

fn option_label(option: &Setting, context: &Context) -> String {
    let own_track = context.audio.tracks.current().and(context.audio.tracks.chosen());
    let value = match own_track.filter(|_| context.choice.mode().takes_song) {
        Some(track) => Style::new(1.0, palette::WHITE).cut_short(&track.name, TRACK_NAME_EMS),
        None => context.say(words::value(option, context.settings.get(option))),
    };
    format!("{}: {value}", context.say(option.label))
}

fn draw_option(
    view: &mut View,
    painter: &mut dyn Painter,
    sheet: Sheet,
    area: Rect,
    option: &Setting,
) {
    let signal = match view.context.devices.current {
        Device::Deck => Signal::Press { side: 0, switch: Switch::Pad(OPTION_PAD) },
        _ => Signal::Vertical(-1),
    };
    let (label, control) =
        (&option_label(option, view.context), hints::menu_control(view.context, signal));
    Chip { area, label, control, color: palette::MUTED, look: Look::Plain }.draw(painter);
    view.hotspot(sheet, area, signal);
}

fn draw_players(view: &mut View, painter: &mut dyn Painter, sheet: Sheet, row: Rect) {
    let counts = if view.session.mode().online { &[][..] } else { &words::PLAYERS };
    for (index, (&label, area)) in counts.iter().zip(columns(row, SEATS, 4.0)).enumerate() {
        let is_chosen = view.session.players() == index + 1;
        let control = match (view.context.devices.current, index) {
            _ if is_chosen => None,
            (Device::Deck, 0) => Some(view.context.say(words::CUE)),
            (Device::Deck, _) => Some(view.context.say(words::PAD_ON_EACH_DECK)),
            _ => hints::menu_control(view.context, Signal::Vertical(1)),
        };
        let look = if is_chosen { Look::Chosen } else { Look::Plain };
        Chip { area, label: view.say(label), control, color: palette::SEATS[index], look }
            .draw(painter);
        if !is_chosen {
            view.hotspot(sheet, area, Signal::Vertical(1));
        }
    }
}
