//! The painter for a 2D canvas. Each call into the browser costs, so transforms and styles are
//! tracked here and sent only when a drawing needs them changed.
//!
//! The canvas calls that can fail do so only on numbers that are not finite, or for want of memory. The picture then
//! lacks one shape for one frame, so their results are dropped.

use super::cache::{Cache, Key, key_of, mix};
use super::digest::Digest;
use crate::engine::geometry::{Rect, Vec2, rect, vec2};
use crate::engine::paint::{Align, Color, Layer, Paint, Painter, Shape, Sprite, Style};
use std::f64::consts::TAU;
use wasm_bindgen::prelude::*;
use web_sys::{
    CanvasGradient, CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, OffscreenCanvas,
    Path2d,
};

/// Sprites may hold this many pixels, and this many times the canvas's own besides.
const SPRITE_PIXELS: f64 = 8e6;
const SPRITE_SCREENS: f64 = 10.0;
/// But never more than this many, which is 128 MB, unless one frame needs them.
const MOST_SPRITE_PIXELS: f64 = 32e6;
/// A canvas that would have more pixels than a 4K screen, or a longer side, is drawn coarser.
const MOST_PIXELS: f64 = 3840.0 * 2160.0;
const LONGEST_SIDE: f64 = 8192.0;

#[wasm_bindgen]
extern "C" {
    /// The calls that a frame makes by the hundred. web-sys would decode their strings afresh at
    /// every use, and wrap each in a `try`.
    #[wasm_bindgen(extends = CanvasRenderingContext2d, js_name = CanvasRenderingContext2D)]
    type Context;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn use_fill(this: &Context, style: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn use_stroke(this: &Context, style: &JsValue);
    #[wasm_bindgen(method, setter = font)]
    fn use_font(this: &Context, font: &JsValue);
    #[wasm_bindgen(method, setter = textAlign)]
    fn use_align(this: &Context, align: &JsValue);
    #[wasm_bindgen(method, setter = globalCompositeOperation)]
    fn use_blend(this: &Context, operation: &JsValue);
    #[wasm_bindgen(method, setter = lang)]
    fn use_lang(this: &Context, tag: &str);
    #[wasm_bindgen(method, js_name = setTransform)]
    fn use_transform(this: &Context, a: f64, b: f64, c: f64, d: f64, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = roundRect)]
    fn rounded(this: &Context, x: f64, y: f64, w: f64, h: f64, radius: f64);
    #[wasm_bindgen(method, js_name = arc)]
    fn curved(this: &Context, x: f64, y: f64, radius: f64, from: f64, to: f64);
    #[wasm_bindgen(method, js_name = fillText)]
    fn write(this: &Context, line: &JsValue, x: f64, y: f64, max_width: f64);
    #[wasm_bindgen(method, js_name = drawImage)]
    fn stamp(this: &Context, image: &ImageBitmap, x: f64, y: f64, w: f64, h: f64);
}

pub struct Canvas {
    canvas: HtmlCanvasElement,
    context: Context,
    pixel_ratio: f64,
    caches: Caches,
}

/// A path or a sprite that could not be made is kept as `undefined`.
struct Caches {
    colors: Cache,
    fonts: Cache,
    words: Cache,
    paths: Cache,
    sprites: Cache,
}

/// The sum of the layers that are open.
#[derive(Clone, Copy)]
struct Space {
    transform: Transform,
    /// Pixels to a unit, for sprites.
    resolution: f64,
    opacity: f64,
    additive: bool,
    clips: bool,
}

/// From units to device pixels: turn and scale by `axis`, then move to `origin`.
#[derive(Clone, Copy, PartialEq)]
struct Transform {
    origin: Vec2,
    axis: Vec2,
}

const IDENTITY: Transform = Transform { origin: Vec2::ZERO, axis: vec2(1.0, 0.0) };

/// What the context was last told. None is unknown.
#[derive(Default)]
struct Sent {
    transform: Option<Transform>,
    opacity: Option<f64>,
    additive: Option<bool>,
    fill: Option<Color>,
    stroke: Option<Color>,
    line_width: Option<f64>,
    font: Option<u32>,
    align: Option<Align>,
}

struct Brush<'a> {
    context: &'a Context,
    caches: &'a mut Caches,
    space: Space,
    outer: Vec<Space>,
    sent: Sent,
    in_sprite: bool,
}

impl Canvas {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Canvas> {
        let caches = Caches {
            colors: Cache::new(1024.0),
            fonts: Cache::new(256.0),
            words: Cache::new(1024.0),
            paths: Cache::new(1024.0),
            sprites: Cache::releasing(SPRITE_PIXELS, |image| {
                made(image).map_or((), ImageBitmap::close)
            }),
        };
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        Some(Canvas { context, canvas, pixel_ratio: 1.0, caches })
    }

    /// `size` is in CSS pixels. Every sprite is made afresh, so this also mends a lost context.
    pub fn resize(&mut self, size: Vec2, pixel_ratio: f64) {
        let finest =
            (MOST_PIXELS / (size.x * size.y)).sqrt().min(LONGEST_SIDE / size.x.max(size.y));
        let pixel_ratio = pixel_ratio.min(finest);
        let pixels = size * pixel_ratio;
        self.canvas.set_width(pixels.x.round() as u32);
        self.canvas.set_height(pixels.y.round() as u32);
        self.pixel_ratio = pixel_ratio;
        self.caches.sprites.clear();
        self.caches.sprites.budget =
            MOST_SPRITE_PIXELS.min(SPRITE_PIXELS + SPRITE_SCREENS * pixels.x * pixels.y);
    }

    /// Lets `draw` paint in CSS pixels.
    pub fn paint(&mut self, draw: impl FnOnce(&mut dyn Painter)) {
        draw(&mut Brush::new(&self.context, &mut self.caches, Vec2::ZERO, self.pixel_ratio));
        let Caches { colors, fonts, words, paths, sprites } = &mut self.caches;
        [colors, fonts, words, paths, sprites].into_iter().for_each(Cache::end_frame);
    }
}

impl Caches {
    /// Text as a JavaScript string.
    fn string(&mut self, text: &str) -> &JsValue {
        let mut digest = Digest::default();
        digest.add(text.as_bytes());
        self.words.get_or_make(digest.0, || text.into())
    }
}

/// Stores `value`, and returns whether it differs from what was there.
fn changes<T: PartialEq + Copy>(sent: &mut Option<T>, value: T) -> bool {
    sent.replace(value) != Some(value)
}

fn made<T: JsCast>(cached: &JsValue) -> Option<&T> {
    (!cached.is_undefined()).then(|| cached.unchecked_ref())
}

fn css(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.0))
}

impl Transform {
    fn apply(self, point: Vec2) -> Vec2 {
        self.origin + point.rotated(self.axis)
    }

    fn is_upright(self) -> bool {
        self.axis.y == 0.0 && self.axis.x > 0.0
    }

    /// `area` on whole pixels, unless it is turned. A clip with a soft edge slows all that is drawn in it.
    fn snapped(self, area: Rect) -> (Transform, Rect) {
        if !self.is_upright() {
            return (self, area);
        }
        let [from, to] = [area.at(0.0, 0.0), area.at(1.0, 1.0)].map(|at| self.apply(at).round());
        (IDENTITY, rect(from.x, from.y, to.x - from.x, to.y - from.y))
    }
}

impl<'a> Brush<'a> {
    fn new(context: &'a Context, caches: &'a mut Caches, origin: Vec2, resolution: f64) -> Self {
        context.set_line_cap("round");
        context.set_line_join("round");
        context.set_text_baseline("middle");
        let transform = Transform { origin, axis: vec2(resolution, 0.0) };
        let space = Space { transform, resolution, opacity: 1.0, additive: false, clips: false };
        Brush { context, caches, space, outer: Vec::new(), sent: Sent::default(), in_sprite: false }
    }

    fn prepare(&mut self, transform: Transform, opacity: f64) {
        if changes(&mut self.sent.transform, transform) {
            let Transform { origin, axis } = transform;
            self.context.use_transform(axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y);
        }
        let opacity = (self.space.opacity * opacity).clamp(0.0, 1.0);
        if changes(&mut self.sent.opacity, opacity) {
            self.context.set_global_alpha(opacity);
        }
        if changes(&mut self.sent.additive, self.space.additive) {
            let operation = if self.space.additive { "lighter" } else { "source-over" };
            self.context.use_blend(self.caches.string(operation));
        }
    }

    /// Gets ready to fill, or else to stroke. A colour's opacity goes in the global alpha, so that
    /// fading makes no new style.
    fn set_paint(&mut self, paint: Paint, filling: bool, transform: Transform) {
        let (context, sent) =
            (self.context, if filling { &mut self.sent.fill } else { &mut self.sent.stroke });
        let set = |style: &JsValue| {
            if filling { context.use_fill(style) } else { context.use_stroke(style) }
        };
        let (gradient, stops) = match paint {
            Paint::Solid(color) => {
                let opaque = color.opaque();
                if changes(sent, opaque) {
                    set(self
                        .caches
                        .colors
                        .get_or_make(u32::from_be_bytes(opaque.0).into(), || css(opaque).into()));
                }
                return self.prepare(transform, color.opacity());
            }
            Paint::Linear { from, to, stops } => {
                (Ok(context.create_linear_gradient(from.x, from.y, to.x, to.y)), stops)
            }
            Paint::Radial { centre: Vec2 { x, y }, radius, stops } => {
                (context.create_radial_gradient(x, y, 0.0, x, y, radius), stops)
            }
        };
        if let Ok::<CanvasGradient, _>(gradient) = gradient {
            for &(offset, color) in stops {
                let _ = gradient.add_color_stop(offset, &css(color));
            }
            set(&gradient);
            *sent = None;
        }
        self.prepare(transform, 1.0);
    }

    /// Fills or strokes a shape in the style that is ready.
    fn draw(&mut self, shape: Shape, filling: bool) {
        let context = self.context;
        if let Shape::Path(data) = shape {
            let path = self.caches.paths.get_or_make(data.as_ptr() as Key, || {
                Path2d::new_with_path_string(data).ok().into()
            });
            return match made(path) {
                Some(path) if filling => context.fill_with_path_2d(path),
                Some(path) => context.stroke_with_path(path),
                None => {}
            };
        }
        context.begin_path();
        match shape {
            Shape::Rect(Rect { x, y, w, h }) => context.rect(x, y, w, h),
            Shape::Round(Rect { x, y, w, h }, radius) => {
                context.rounded(x, y, w, h, radius.max(0.0))
            }
            Shape::Circle(centre, radius) => {
                context.curved(centre.x, centre.y, radius.max(0.0), 0.0, TAU)
            }
            Shape::Arc { centre, radius, from, to } => {
                context.curved(centre.x, centre.y, radius.max(0.0), from, to)
            }
            Shape::Line(points) => {
                points.iter().for_each(|point| context.line_to(point.x, point.y))
            }
            Shape::Path(_) => {}
        }
        if filling { context.fill() } else { context.stroke() }
    }

    /// Shows the picture of this name and size in `area`. If it has not been rendered at this
    /// resolution, `art` draws it round the origin.
    fn stamp(&mut self, name: Key, size: Vec2, area: Rect, art: &dyn Fn(&mut dyn Painter)) {
        let Space { transform, resolution, .. } = self.space;
        let reach = area.size() * (resolution / 2.0);
        let half = vec2(reach.x.ceil().max(1.0), reach.y.ceil().max(1.0));
        let key = [size.x, size.y, resolution]
            .iter()
            .fold(name, |key, &n| mix(key, (n as f32).to_bits()));
        if self.caches.sprites.get(key).is_none() {
            let image = self.render(half, art);
            // Even the smallest bitmap has a cost.
            self.caches.sprites.insert(key, image.into(), 4.0 * half.x * half.y + 2000.0);
        }

        let stretch = transform.axis * (1.0 / resolution);
        let origin = transform.apply(area.centre());
        let (placed, area) = if !transform.is_upright() {
            (Transform { origin, axis: stretch }, Rect::around(Vec2::ZERO, half * 2.0))
        } else if (stretch.x - 1.0).abs() < 1e-9 {
            // On whole pixels a sprite is a plain copy: sharp, and quick even without a GPU.
            (IDENTITY, Rect::around(origin.round(), half * 2.0))
        } else {
            (IDENTITY, Rect::around(origin, half * (2.0 * stretch.x)))
        };
        self.prepare(placed, 1.0);
        if let Some(image) = self.caches.sprites.get(key).and_then(made) {
            self.context.stamp(image, area.x, area.y, area.w, area.h);
        }
    }

    /// A bitmap is quicker to stamp than a canvas, which might have changed since the last time.
    fn render(&mut self, half: Vec2, art: &dyn Fn(&mut dyn Painter)) -> Option<ImageBitmap> {
        let canvas = OffscreenCanvas::new(2 * half.x as u32, 2 * half.y as u32).ok()?;
        let context: Context = canvas.get_context("2d").ok()??.unchecked_into();
        // It has no element to take this from. Only Han characters look any different for it.
        context.use_lang("ja");
        let mut brush = Brush::new(&context, self.caches, half, self.space.resolution);
        brush.in_sprite = true;
        art(&mut brush);
        canvas.transfer_to_image_bitmap().ok()
    }
}

impl Painter for Brush<'_> {
    fn push(&mut self, layer: &Layer) {
        let outer = self.space;
        if let Some(clip) = layer.clip {
            let (transform, Rect { x, y, w, h }) = outer.transform.snapped(clip);
            self.context.save();
            self.prepare(transform, 1.0);
            self.context.begin_path();
            self.context.rect(x, y, w, h);
            self.context.clip();
        }
        let turn = if layer.angle == 0.0 { IDENTITY.axis } else { Vec2::from_angle(layer.angle) };
        let axis = outer.transform.axis.rotated(turn) * layer.scale;
        self.space = Space {
            transform: Transform { origin: outer.transform.apply(layer.origin), axis },
            resolution: outer.resolution * if layer.sharp { layer.scale } else { 1.0 },
            opacity: outer.opacity * layer.opacity,
            additive: outer.additive || layer.additive,
            clips: layer.clip.is_some(),
        };
        self.outer.push(outer);
    }

    fn pop(&mut self) {
        if self.space.clips {
            self.context.restore();
            self.sent = Sent::default();
        }
        self.space = self.outer.pop().unwrap_or(self.space);
    }

    fn shape(&mut self, shape: Shape, line_width: Option<f64>, paint: Paint) {
        self.set_paint(paint, line_width.is_none(), self.space.transform);
        match (shape, line_width) {
            (Shape::Rect(Rect { x, y, w, h }), None) => self.context.fill_rect(x, y, w, h),
            (_, None) => self.draw(shape, true),
            (_, Some(width)) => {
                if changes(&mut self.sent.line_width, width) {
                    self.context.set_line_width(width);
                }
                self.draw(shape, false);
            }
        }
    }

    fn text(&mut self, line: &str, at: Vec2, style: &Style) {
        let Space { transform, resolution, .. } = self.space;
        let pixels = (style.fitted_size(line) * resolution).round() as u32;
        let placed =
            Transform { origin: transform.apply(at), axis: transform.axis * (1.0 / resolution) };
        self.set_paint(style.color.into(), true, placed);
        if changes(&mut self.sent.font, pixels) {
            let font = || format!("600 {pixels}px system-ui, sans-serif").into();
            self.context.use_font(self.caches.fonts.get_or_make(pixels.into(), font));
        }
        if changes(&mut self.sent.align, style.align) {
            self.context
                .use_align(self.caches.string(["left", "center", "right"][style.align as usize]));
        }
        let max_width = (style.max_width * resolution).min(1e6);
        self.context.write(self.caches.string(line), 0.0, 0.0, max_width);
    }

    fn sprite(&mut self, sprite: &Sprite, centre: Vec2) {
        let name = [sprite.art as usize as u32, sprite.variant, u32::from_be_bytes(sprite.color.0)];
        let area = Rect::around(centre, sprite.size).grown(sprite.margin);
        self.stamp(key_of(&name), sprite.size, area, &|painter| (sprite.art)(painter, sprite));
    }

    fn keep(&mut self, area: Rect, draw: &dyn Fn(&mut dyn Painter)) {
        let mut digest = Digest::default();
        draw(&mut digest);
        let centred = Layer::at(-area.centre());
        self.stamp(digest.0, area.size(), area, &|painter| painter.with(centred, draw));
    }

    fn halo(&mut self, radius: f64, color: Color) {
        if self.in_sprite {
            self.context.set_shadow_blur(radius * self.space.transform.axis.length());
            self.context.set_shadow_color(&css(color));
        }
    }
}
