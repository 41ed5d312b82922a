//! Estimates the work and memory needed to draw an SVG's tree at one size, without drawing it.
//!
//! One unit of work is about a nanosecond: the time to fill one pixel with a plain colour.

use filtra_types::Primitive;
use resvg::{
    tiny_skia::{IntSize, Rect, Transform},
    usvg::{ClipPath, Group, Mask, Node, Paint, Path, Tree, filter::Filter},
};

use super::Refusal;

const MAX_WORK: f64 = 6e9;
/// The limit on the pixels of all layers that exist at the same time. A pixel takes four bytes.
const MAX_PIXELS_HELD: f64 = 52e6;
const NODE_WORK: f64 = 2000.0;
const SEGMENT_WORK: f64 = 200.0;

#[derive(Default)]
pub(super) struct Cost {
    pub(super) work: f64,
    /// Whether the picture has a part whose cost is not simply proportional to the picture's area.
    pub(super) has_effects: bool,
}

/// The layer that is being drawn on.
#[derive(Clone, Copy)]
struct Canvas {
    transform: Transform,
    width: f64,
    height: f64,
    /// The number of pixels in this layer and in the unfinished layers below it.
    held: f64,
}

type WithinLimits = Result<(), Refusal>;

pub(super) fn of(tree: &Tree, transform: Transform, room: IntSize) -> Result<Cost, Refusal> {
    let canvas = Canvas {
        transform,
        width: room.width().into(),
        height: room.height().into(),
        held: 0.0,
    };
    let mut cost = Cost::default();
    cost.group(tree.root(), canvas)?;
    Ok(cost)
}

impl Canvas {
    fn area(self) -> f64 {
        self.width * self.height
    }

    fn under(mut self, transform: Transform) -> Self {
        self.transform = self.transform.pre_concat(transform);
        self
    }

    fn scale(self) -> f64 {
        let (across, down) = self.transform.get_scale();
        across.max(down).into()
    }

    /// A new layer for `bounds`, at most `reach` times as wide and as high as this layer.
    fn part(self, bounds: Option<Rect>, reach: f64) -> Self {
        let shown = bounds.map(|bounds| bounds.transform(self.transform));
        let [width, height] = match shown {
            Some(Some(shown)) => [shown.width(), shown.height()].map(|side| f64::from(side) + 4.0),
            Some(None) => [f64::INFINITY; 2],
            None => [0.0; 2],
        };
        Self {
            width: width.min(self.width * reach),
            height: height.min(self.height * reach),
            ..self
        }
    }

    fn holding(mut self, pixels: f64) -> Result<Self, Refusal> {
        self.held += pixels;
        match self.held <= MAX_PIXELS_HELD {
            true => Ok(self),
            false => Err(Refusal::TooCostly("large layers, patterns or pictures")),
        }
    }
}

impl Cost {
    fn add(&mut self, work: f64) -> WithinLimits {
        self.work += work;
        match self.work <= MAX_WORK {
            true => Ok(()),
            false => Err(Refusal::TooCostly("many shapes, masks or filters")),
        }
    }

    fn group(&mut self, group: &Group, canvas: Canvas) -> WithinLimits {
        let mut canvas = canvas.under(group.transform());
        if group.should_isolate() {
            // A filter may move content into view, so its layer extends past the edges.
            let reach = if group.filters().is_empty() { 1.0 } else { 5.0 };
            canvas = canvas.part(group.layer_bounding_box().map(|rect| rect.to_rect()), reach);
            canvas = canvas.holding(canvas.area())?;
            self.add(8.0 * canvas.area())?;
            for filter in group.filters() {
                self.filter(filter, canvas)?;
            }
            self.clip(group.clip_path(), canvas)?;
            self.mask(group.mask(), canvas)?;
        }
        group
            .children()
            .iter()
            .try_for_each(|node| self.node(node, canvas))
    }

    fn node(&mut self, node: &Node, canvas: Canvas) -> WithinLimits {
        self.add(NODE_WORK)?;
        match node {
            Node::Group(group) => self.group(group, canvas),
            Node::Path(path) => self.path(path, canvas),
            Node::Text(text) => {
                self.has_effects = true;
                self.group(text.flattened(), canvas)
            }
            Node::Image(image) => {
                self.has_effects = true;
                let pixels = f64::from(image.size().width()) * f64::from(image.size().height());
                canvas.holding(pixels)?;
                self.add(25.0 * pixels + 40.0 * canvas.part(node.bounding_box(), 1.0).area())
            }
        }
    }

    fn path(&mut self, path: &Path, canvas: Canvas) -> WithinLimits {
        let points = path.data().points();
        let steps = points.windows(2).map(|pair| pair[0].distance(pair[1]));
        let length = f64::from(steps.sum::<f32>());
        let dashes = path.stroke().and_then(|stroke| stroke.dasharray());
        let dashes = dashes.map_or(0.0, |dashes| {
            length * dashes.len() as f64 / f64::from(dashes.iter().sum::<f32>())
        });
        let segments = points.len() as f64 + dashes;
        // Outlining a stroke turns each dash into several segments, a few hundred bytes in all.
        canvas.holding(100.0 * dashes)?;
        let part = canvas.part(path.stroke_bounding_box(), 1.0);
        // The rasteriser visits each edge in every row that the edge crosses, and sorts the edges
        // of each row.
        let width = path.stroke().map_or(0.0, |stroke| stroke.width().get());
        let traced = (length + 2.0 * segments * f64::from(width)) * canvas.scale();
        let rows = traced.min(segments * part.height);
        self.add(SEGMENT_WORK * segments + 40.0 * rows + (rows / canvas.height.max(1.0)).powi(2))?;

        let fill = path.fill().map(|fill| (fill.paint(), part.area()));
        let inked = (traced * (f64::from(width) * canvas.scale() + 2.0)).min(part.area());
        let stroke = path.stroke().map(|stroke| (stroke.paint(), inked));
        fill.into_iter()
            .chain(stroke)
            .try_for_each(|(paint, area)| self.paint(paint, area, canvas))
    }

    fn paint(&mut self, paint: &Paint, area: f64, canvas: Canvas) -> WithinLimits {
        let gradient = |stops: usize| area * (4.0 + stops as f64 / 2.0);
        match paint {
            Paint::Color(_) => self.add(area),
            Paint::LinearGradient(linear) => self.add(gradient(linear.stops().len())),
            Paint::RadialGradient(radial) => self.add(gradient(radial.stops().len())),
            Paint::Pattern(pattern) => {
                self.has_effects = true;
                let cell = canvas.under(pattern.transform());
                let cell = cell.part(Some(pattern.rect().to_rect()), f64::INFINITY);
                self.add(40.0 * area + cell.area())?;
                self.group(pattern.root(), cell.holding(cell.area())?)
            }
        }
    }

    fn clip(&mut self, clip: Option<&ClipPath>, canvas: Canvas) -> WithinLimits {
        let Some(clip) = clip else { return Ok(()) };
        self.add(NODE_WORK + 4.0 * canvas.area())?;
        let inner = canvas.holding(canvas.area())?;
        self.group(clip.root(), inner.under(clip.transform()))?;
        self.clip(clip.clip_path(), inner)
    }

    fn mask(&mut self, mask: Option<&Mask>, canvas: Canvas) -> WithinLimits {
        let Some(mask) = mask else { return Ok(()) };
        self.has_effects = true;
        self.add(NODE_WORK + 15.0 * canvas.area())?;
        let inner = canvas.holding(canvas.area())?;
        self.group(mask.root(), inner)?;
        self.mask(mask.mask(), inner)
    }

    fn filter(&mut self, filter: &Filter, canvas: Canvas) -> WithinLimits {
        /// A step's result is freed after use, and few steps need more results than this at once.
        const USUAL_RESULTS: usize = 3;
        self.has_effects = true;
        let inputs = filter.nodes().iter().map(|step| step.inputs.len());
        let merged = inputs.map(|count| count.saturating_sub(1)).sum::<usize>();
        let canvas = canvas.holding(canvas.area() * (USUAL_RESULTS + merged) as f64)?;
        for step in filter.nodes() {
            let each_pixel = match &step.primitive {
                Primitive::ConvolveMatrix(matrix) => 10.0 * matrix.kernel.len() as f64,
                Primitive::Turbulence(noise) => 100.0 * f64::from(noise.num_octaves.max(0)),
                Primitive::Morphology(shape) => {
                    let radius = f64::from(shape.radius_x.max(shape.radius_y)) * canvas.scale();
                    10.0 * radius.min(canvas.width.max(canvas.height))
                }
                Primitive::Image(picture) => self.group(picture, canvas).map(|()| 0.0)?,
                _ => 0.0,
            };
            let passes = 60.0 * step.inputs.len().max(1) as f64;
            self.add(NODE_WORK + canvas.area() * (passes + each_pixel))?;
        }
        Ok(())
    }
}
