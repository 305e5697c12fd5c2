//! A painter for tests. It draws nothing, panics on whatever a canvas would refuse, and notes where
//! each line of words would be on the screen.

use super::{Align, Color, Layer, Paint, Painter, Shape, Sprite, Style};
use crate::engine::geometry::{Rect, Vec2, vec2};

/// The least size of any text, in CSS pixels.
pub const SMALLEST_TEXT: f64 = 11.0;

/// Words under a shade as dark as this are not there to be read.
const HIDING_OPACITY: f64 = 0.7;

#[derive(Default)]
pub struct Proof {
    pub labels: Vec<Label>,
    layers: Vec<Layer>,
}

/// A line of words, in CSS pixels.
#[derive(Clone, Debug)]
pub struct Label {
    pub line: String,
    /// The font's size, after any shrinking to fit.
    pub size: f64,
    /// From the top of its capitals to their foot.
    pub area: Rect,
}

impl Proof {
    pub fn of(draw: impl FnOnce(&mut dyn Painter)) -> Proof {
        let mut proof = Proof::default();
        draw(&mut proof);
        assert!(proof.layers.is_empty(), "a layer was left open");
        proof
    }

    /// Each line that is too small, and each pair that overlaps.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (index, Label { line, size, area }) in self.labels.iter().enumerate() {
            if size.round() < SMALLEST_TEXT {
                faults.push(format!("{line:?} is {size:.1} px"));
            }
            let others = self.labels[..index].iter().filter(|other| other.line != *line);
            let covered = others.filter(|other| other.area.grown(-0.5).overlaps(*area));
            faults.extend(covered.map(|other| format!("{line:?} covers {:?}", other.line)));
        }
        faults
    }

    /// What can be seen of an area of the present layer, and how much it is magnified.
    fn on_screen(&self, area: Rect) -> (Rect, f64) {
        self.layers.iter().rev().fold((area, 1.0), |(area, scale), layer| {
            let centre = area.centre().rotated(Vec2::from_angle(layer.angle)) * layer.scale;
            let placed = Rect::around(layer.origin + centre, area.size() * layer.scale);
            let [from, to] = [0.0, 1.0].map(|corner| placed.at(corner, corner));
            let [from, to] =
                [from, to].map(|point| layer.clip.map_or(point, |clip| clip.nearest(point)));
            (Rect::around(from.lerp(to, 0.5), to - from), scale * layer.scale)
        })
    }
}

fn finite(numbers: &[f64]) {
    assert!(numbers.iter().all(|number| number.is_finite()), "drew {numbers:?}");
}

impl Painter for Proof {
    fn push(&mut self, layer: &Layer) {
        finite(&[layer.origin.x, layer.origin.y, layer.angle, layer.scale, layer.opacity]);
        self.layers.push(*layer);
    }

    fn pop(&mut self) {
        self.layers.pop().expect("a layer is open");
    }

    fn shape(&mut self, shape: Shape, line_width: Option<f64>, paint: Paint) {
        if let (Shape::Rect(area), None, Paint::Solid(color)) = (shape, line_width, paint)
            && color.opacity() >= HIDING_OPACITY
        {
            let shade = self.on_screen(area).0;
            self.labels.retain(|label| !shade.contains(label.area.centre()));
        }
        finite(line_width.as_slice());
        match shape {
            Shape::Rect(area) | Shape::Round(area, _) => finite(&[area.x, area.y, area.w, area.h]),
            Shape::Circle(centre, radius) | Shape::Arc { centre, radius, .. } => {
                finite(&[centre.x, centre.y, radius.sqrt()])
            }
            Shape::Line(points) => points.iter().for_each(|point| finite(&[point.x, point.y])),
            Shape::Path(_) => {}
        }
    }

    fn text(&mut self, line: &str, at: Vec2, style: &Style) {
        finite(&[at.x, at.y, style.size]);
        let width = style.width_of(line).min(style.max_width);
        let shift = match style.align {
            Align::Left => width / 2.0,
            Align::Centre => 0.0,
            Align::Right => -width / 2.0,
        };
        let size = style.fitted_size(line);
        self.describe_words(
            line,
            Rect::around(at + vec2(shift, 0.0), vec2(width, size * 0.75)),
            size,
        );
    }

    fn describe_words(&mut self, line: &str, area: Rect, size: f64) {
        let (area, scale) = self.on_screen(area);
        if !line.trim().is_empty() && area.w > 0.0 && area.h > 0.0 {
            self.labels.push(Label { line: line.to_owned(), size: size * scale, area });
        }
    }

    fn sprite(&mut self, sprite: &Sprite, centre: Vec2) {
        finite(&[centre.x, centre.y, sprite.size.x, sprite.size.y]);
    }

    fn keep(&mut self, _: Rect, draw: &dyn Fn(&mut dyn Painter)) {
        draw(self);
    }

    fn halo(&mut self, _: f64, _: Color) {}
}
