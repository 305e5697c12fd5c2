//! The picture of the deck: platters that turn with the wheels, and pads that say what they do.

use super::View;
use super::layout::Deck;
use crate::cabinet::notice::Status;
use crate::cabinet::words;
use crate::controls::pointer::{STICK_REACH, Target};
use crate::controls::{Signal, Switch};
use crate::engine::command::{STEP, STEPS_PER_TURN};
use crate::engine::prelude::*;
use std::f64::consts::{FRAC_PI_2, TAU};

const CUE: Color = Color::hex(0xFF8A2A);
const PLAY: Color = Color::hex(0x4BE07A);

impl View<'_> {
    pub fn draw_decks(&mut self, painter: &mut dyn Painter) {
        for (side, deck) in self.layout.decks.into_iter().enumerate() {
            let Some(deck) = deck else { continue };
            self.draw_deck(painter, &deck, side);
            let held = |switch| Target::Switch { side, switch };
            let platter =
                deck.platter.map(|disc| (disc, Target::Platter { side, centre: disc.centre() }));
            self.hotspots.extend(platter);
            self.hotspots.push((deck.cue, held(Switch::Rewind)));
            self.hotspots.push((deck.play, Target::Tap(Signal::Play)));
            for number in
                (1..=8).filter(|&number| self.screen.pad_role(number, self.covered).is_some())
            {
                let switch = Switch::Pad(number);
                let in_play = self.screen.is_in_play();
                let target = if in_play {
                    held(switch)
                } else {
                    Target::Tap(Signal::Press { side, switch })
                };
                self.hotspots.push((deck.pad(number), target));
            }
        }
    }

    /// The CUE button that stands in for a deck where none fits.
    pub fn draw_lone_cue(&mut self, painter: &mut dyn Painter) {
        if let Some(cue) =
            self.layout.lone_cue().filter(|_| self.session.backspin_meter(None).is_some())
        {
            self.draw_cue(painter, cue);
            self.hotspots.push((cue, Target::Switch { side: 0, switch: Switch::Rewind }));
        }
    }

    fn draw_deck(&self, painter: &mut dyn Painter, deck: &Deck, side: usize) {
        let seat = if self.session.players() > 1 { side } else { 0 };
        let color = palette::SEATS[seat];
        if let Some(area) = deck.platter {
            self.draw_platter(painter, area, side, color);
        }
        let legend = deck.buttons().grown(deck.cue.w * 0.3);
        painter.keep(legend, &|painter| self.draw_legend(painter, deck, side, color));
        self.draw_cue(painter, deck.cue);
        for number in self.pads_down(side) {
            self.draw_pad(painter, deck.pad(number), side, number, color, true);
        }
    }

    /// What each control does, with no pad down.
    fn draw_legend(&self, painter: &mut dyn Painter, deck: &Deck, side: usize, color: Color) {
        let axes = self.session.info.axes;
        let axis = &axes[if self.session.players() == 1 { side % axes.len() } else { 0 }];
        let wheel = self.say(if self.screen.is_result() { words::SIGN } else { axis.label });
        let between = deck.cue.centre().lerp(deck.play.centre(), 0.5);
        let style = Style::new(deck.cue.h * 0.27, palette::WHITE).within(deck.cue.w * 2.1);
        painter.text(wheel, between + vec2(0.0, deck.cue.h * 0.02), &style);
        let control = self.steering_control(side);
        painter.text(&control, between + vec2(0.0, deck.cue.h * 0.33), &Style { color, ..style });

        let lit = if self.screen.status() == Status::Playing { 1.0 } else { 0.55 };
        draw_round_button(painter, deck.play, PLAY, lit);
        painter.with(Layer::at(deck.play.centre()).scaled(deck.play.w / 44.0), |painter| {
            painter.fill(Shape::Path("M-11-6L-1 0L-11 6ZM2-6h3v12h-3zM8-6h3v12h-3z"), PLAY);
        });
        for number in 1..=8 {
            self.draw_pad(painter, deck.pad(number), side, number, color, false);
        }
    }

    fn draw_platter(&self, painter: &mut dyn Painter, area: Rect, side: usize, color: Color) {
        let (centre, radius) = (area.centre(), area.w / 2.0);
        painter.sprite(&Sprite::new(platter_art, area.size(), color).margin(radius * 0.1), centre);
        let turn = STEP * STEPS_PER_TURN;
        let position = self.context.devices.platters[side].position % turn
            + self.playfield.bots_wheels[side] % turn;
        let angle = f64::from(position) / f64::from(turn) * TAU;
        painter.with(Layer::at(centre).turned(angle).scaled(radius / 50.0), |painter| {
            painter.stroke(Shape::Path("M0-21V-38"), 3.2, palette::WHITE);
            painter.stroke(
                Shape::Path("M-7-9A11 11 0 0 1 7-9M-7 9A11 11 0 0 0 7 9"),
                2.4,
                palette::GROUND,
            );
        });
        glow(
            painter,
            centre + Vec2::from_angle(angle - FRAC_PI_2) * (radius * 0.62),
            radius * 0.3,
            color.alpha(0.7),
        );
    }

    /// The ring round CUE is the backspin meter.
    pub fn draw_cue(&self, painter: &mut dyn Painter, area: Rect) {
        let session = self.session;
        let meter = session.backspin_meter(self.screen.scrub());
        let color = if meter.is_some() { CUE } else { palette::MUTED.alpha(0.4) };
        draw_round_button(painter, area, color, 0.2);
        if let Some(level) = meter.filter(|level| *level > 0.0) {
            let meter = Shape::Arc {
                centre: area.centre(),
                radius: area.w * 0.45,
                from: -FRAC_PI_2,
                to: TAU * level - FRAC_PI_2,
            };
            painter.stroke(meter, area.w * 0.09, CUE);
        }
        if self.screen.scrub().is_some()
            || session.last_chance().is_some() && self.screen.status() == Status::Playing
        {
            glow(painter, area.centre(), area.w, CUE.alpha(0.8));
        }
        let key = self.control_for(0, Switch::Rewind).filter(|_| meter.is_some());
        painter.text(
            key.unwrap_or("CUE"),
            area.centre(),
            &Style::new(area.w * 0.3, color).within(area.w * 0.75),
        );
    }

    /// Those that are held, and those whose button is held by other means.
    fn pads_down(&self, side: usize) -> Vec<u8> {
        let (devices, players) = (&self.context.devices, self.session.players());
        let held = devices.held(&self.screen.scheme(self.context.settings.keys(), self.covered));
        let is_down = |&number: &u8| {
            let button = self.screen.pad_role(number, self.covered).and_then(|role| role.button);
            held.iter().any(|&hold| match hold.switch {
                Switch::Pad(pad) => (hold.side, pad) == (side, number),
                Switch::Button(held) => {
                    Some(held) == button && devices.seat_of(hold, players) == Some(side % players)
                }
                Switch::Cue | Switch::Rewind => false,
            })
        };
        (1..=8).filter(is_down).collect()
    }

    fn draw_pad(
        &self,
        painter: &mut dyn Painter,
        cell: Rect,
        side: usize,
        number: u8,
        color: Color,
        down: bool,
    ) {
        let seat = if self.session.players() > 1 { side } else { 0 };
        let area = cell.grown(-cell.w * 0.05);
        let function = self.screen.pad_role(number, self.covered);
        let button = function.and_then(|role| role.button);
        let variant = if down { 2 } else { u32::from(function.is_some()) };
        painter.sprite(
            &Sprite::new(pad_art, area.size(), color).variant(variant).margin(area.w * 0.25),
            area.centre(),
        );

        let Some(label) = function.map(|role| role.label) else { return };
        let ink = if down { palette::GROUND } else { palette::WHITE };
        let style = Style::new(area.h * 0.23, ink).within(area.w * 0.92);
        match button.and_then(|button| self.control_for(seat, Switch::Button(button))) {
            Some(key) => {
                painter.text(self.say(label), area.at(0.5, 0.34), &style);
                painter.text(
                    key,
                    area.at(0.5, 0.68),
                    &Style { color: if down { ink } else { color }, ..style },
                );
            }
            None => painter.text(self.say(label), area.centre(), &style),
        }
    }

    /// The floating sticks under any fingers that are steering.
    pub fn draw_sticks(&self, painter: &mut dyn Painter) {
        let steering = self.screen.status() == Status::Playing
            && self.session.game().steering() == Steering::Heading;
        for drag in self.context.devices.pointers.drags.iter().filter(|_| steering) {
            if let Target::Open { side } = drag.target {
                let color = palette::SEATS[side];
                painter.stroke(Shape::Circle(drag.origin, STICK_REACH), 2.0, color.alpha(0.5));
                painter.fill(Shape::Circle(drag.at, STICK_REACH * 0.45), color.alpha(0.4));
            }
        }
    }
}

fn draw_round_button(painter: &mut dyn Painter, area: Rect, color: Color, brightness: f64) {
    let face = Shape::Circle(area.centre(), area.w * 0.45);
    painter.fill(face, palette::PANEL);
    painter.stroke(face, area.w * 0.06, color.alpha(brightness));
}

/// A record on a platter. What turns is drawn over this; the sheen stays still, as light does.
pub fn platter_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let radius = sprite.size.x / 2.0;
    let disc = |share: f64| Shape::Circle(Vec2::ZERO, radius * share);
    let metal =
        [(0.0, Color::hex(0x4B4966)), (0.5, Color::hex(0x1B1A2B)), (1.0, Color::hex(0x34324A))];
    painter.fill(disc(0.97), Paint::down(sprite.area(), &metal));
    for grip in 0..40 {
        let at = Vec2::from_angle(f64::from(grip) / 40.0 * TAU) * (radius * 0.915);
        painter.fill(Shape::Circle(at, radius * 0.024), palette::GROUND.alpha(0.7));
    }
    painter.halo(radius * 0.1, sprite.color);
    painter.stroke(disc(0.85), radius * 0.025, sprite.color);
    painter.halo(0.0, sprite.color);
    painter.fill(disc(0.835), Color::hex(0x0B0A14));
    for groove in 0..12 {
        painter.stroke(
            disc(0.4 + 0.035 * f64::from(groove)),
            radius * 0.008,
            palette::WHITE.alpha(0.09),
        );
    }
    for middle in [-0.9, 2.24] {
        for spread in [0.1, 0.2, 0.32] {
            let edge = |angle: f64| Vec2::from_angle(angle) * (radius * 0.83);
            let sheen = [Vec2::ZERO, edge(middle - spread), edge(middle), edge(middle + spread)];
            painter.fill(Shape::Line(&sheen), palette::WHITE.alpha(0.035));
        }
    }
    let label = [(0.0, sprite.color.lighter(0.2)), (1.0, sprite.color.darker(0.4))];
    painter.fill(disc(0.34), Paint::down(sprite.area().grown(-radius * 0.66), &label));
    painter.fill(disc(0.045), palette::GROUND);
}

/// The variant is 0 for a pad that does nothing, 1 for one that waits and 2 for one that is down.
fn pad_art(painter: &mut dyn Painter, sprite: &Sprite) {
    let (area, color) = (sprite.area(), sprite.color);
    let pad = Shape::Round(area, area.w * 0.14);
    let (top, edge) = match sprite.variant {
        0 => (palette::PANEL, palette::MUTED.alpha(0.15)),
        1 => (color.darker(0.72), color.alpha(0.8)),
        _ => (color.lighter(0.5), palette::WHITE),
    };
    painter.halo(area.w * 0.1 * f64::from(sprite.variant), color.alpha(0.6));
    painter.fill(pad, Paint::down(area, &[(0.0, top), (1.0, top.darker(0.35))]));
    painter.halo(0.0, color);
    painter.stroke(pad, (area.w * 0.025).max(1.0), edge);
}
