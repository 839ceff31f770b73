//! A figure as marks in data coordinates, each of which knows what it stands for.

use std::sync::Arc;

use super::Subject;
use super::wording::decimal;
use crate::stats::Spread;

pub type Point = [f64; 2];

#[derive(Clone, Debug)]
pub struct Figure {
    pub title: String,
    /// How to read the figure.
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    /// In drawing order.
    pub marks: Vec<Mark>,
    pub legend: Vec<(Tone, String)>,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Chart,
    /// A low, wide chart.
    Strip,
    /// Words to be explored: large, zoomable, and open to a dragged selection.
    Map,
    /// A large chart that can be zoomed.
    Scatter,
    /// A narrow companion of a [`Self::Scatter`].
    Beside,
    /// No axes; zoomable.
    Network,
    /// As tall as the categories on its y axis need.
    Rows,
    /// Tiles at whole coordinates, which the axes' categories name.
    Matrix,
    /// No axes, and as high as keeps both on one scale.
    Regions,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub label: String,
    pub range: [f64; 2],
    /// Names for the positions 0, 1, 2 and so on; none on a numeric axis.
    pub categories: Vec<String>,
    /// Named places that take the place of round numbers, as on an axis of logarithms.
    pub ticks: Vec<(f64, String)>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub shape: Shape,
    pub tone: Tone,
    pub subject: Option<Subject>,
    /// Shown on hover. Dots and tiles need none: they give their subject and values.
    pub hint: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Dot(Point),
    /// A dot with its subject's name beside it, where that fits. Earlier dots are named first.
    NamedDot(Point),
    /// A large, named dot. Its size is from 0 to 1.
    Node {
        at: Point,
        size: f32,
    },
    Square(Point),
    /// A unit square with a text in it.
    Cell {
        centre: Point,
        text: String,
    },
    /// A filled rectangle.
    Block {
        x: [f64; 2],
        y: [f64; 2],
    },
    Box {
        x: f64,
        half_width: f64,
        spread: Spread,
    },
    /// A value with its interval.
    Estimate {
        x: f64,
        value: f64,
        interval: [f64; 2],
    },
    /// The same on its side, as in a forest plot.
    Effect {
        y: f64,
        value: f64,
        interval: [f64; 2],
    },
    Line([Point; 2]),
    Path(Vec<Point>),
    /// A bar from zero up.
    Bar {
        x: [f64; 2],
        height: f64,
    },
    /// A unit square, shaded by a value from -1 to 1.
    Tile {
        centre: Point,
        value: f64,
    },
    Region(Arc<Region>),
    /// An upright line across the figure, which the user may drag sideways.
    Handle {
        x: f64,
    },
}

/// A filled area on a map, of one or more parts without holes.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub outlines: Vec<Vec<Point>>,
    /// The same area, for screens, which fill nothing else.
    pub triangles: Vec<[Point; 3]>,
}

impl Region {
    pub fn within(outlines: Vec<Vec<Point>>) -> Self {
        let (mut cutter, mut corners) = (earcut::Earcut::new(), Vec::<usize>::new());
        let mut triangles = Vec::new();
        for outline in &outlines {
            cutter.earcut(outline.iter().copied(), &[], &mut corners);
            triangles.extend(corners.as_chunks().0.iter().map(|three| three.map(|at| outline[at])));
        }
        Self { outlines, triangles }
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        self.triangles.iter().any(|&[a, b, c]| {
            let sides = [[a, b], [b, c], [c, a]]
                .map(|[p, q]| (q[0] - p[0]) * (y - p[1]) > (q[1] - p[1]) * (x - p[0]));
            sides == [true; 3] || sides == [false; 3]
        })
    }
}

/// A mark's role. The theme decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// The first two are women's and men's wherever those appear.
    Group(usize),
    /// One of four ordered classes, from 0 to 3.
    Step(u8),
    /// So many percent of the way from the background to a group's colour.
    Shade {
        group: u8,
        percent: u8,
    },
    Neutral,
    /// In the background.
    Faint,
    Strong,
    /// A reference line.
    Guide,
}

impl Tone {
    /// How many groups have a colour of their own.
    pub const GROUPS: usize = 8;
}

impl Layout {
    pub fn has_labelled_axes(self) -> bool {
        !matches!(self, Self::Network | Self::Regions | Self::Matrix)
    }
}

impl Figure {
    /// Its title or, where the headline says it all, its kind.
    pub fn name(&self) -> &str {
        match self.layout {
            _ if !self.title.is_empty() => &self.title,
            Layout::Matrix => "Heat map",
            Layout::Map => "Map of the words",
            _ => "Figure",
        }
    }

    /// Each tile's centre and value.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, f64)> + Clone {
        self.marks.iter().filter_map(|mark| match mark.shape {
            Shape::Tile { centre, value } => Some((centre, value)),
            _ => None,
        })
    }

    /// It always takes in zero.
    pub fn tile_range(&self) -> [f64; 2] {
        self.tiles().fold([0.0; 2], |[low, high], (_, value)| [value.min(low), value.max(high)])
    }

    pub fn has_private(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark.subject, Some(Subject::Person(_))))
    }

    /// Lets the names of real people be printed.
    pub fn name_people(&mut self) {
        for subject in self.marks.iter_mut().flat_map(|mark| &mut mark.subject) {
            if let Subject::Person(name) = subject {
                *subject = Subject::Character(Arc::clone(name));
            }
        }
    }
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(least)
}

/// The multiples of `step` in a range.
pub fn multiples([low, high]: [f64; 2], step: f64) -> impl Iterator<Item = f64> {
    ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .take(100)
        .map(move |multiple| multiple as f64 * step)
}

/// With the decimals that its step needs.
pub fn tick_name(value: f64, step: f64) -> String {
    decimal(value, (-(step * 1.001).log10().floor()).clamp(0.0, 12.0) as usize)
}

impl Shape {
    /// Where to point at it. A line has no such place.
    pub fn centre(&self) -> Option<Point> {
        let middle = |[low, high]: [f64; 2]| low.midpoint(high);
        Some(match *self {
            Self::Cell { centre, .. } | Self::Tile { centre, .. } => centre,
            Self::Block { x, y } => [middle(x), middle(y)],
            Self::Box { x, spread, .. } => [x, spread.median],
            Self::Estimate { x, value, .. } => [x, value],
            Self::Effect { y, value, .. } => [value, y],
            Self::Bar { x, height } => [middle(x), height],
            Self::Region(ref region) => {
                let main = region.outlines.iter().max_by_key(|outline| outline.len())?;
                [0, 1].map(|axis| {
                    main.iter().map(|corner| corner[axis]).sum::<f64>() / main.len() as f64
                })
            }
            _ => return self.dot(),
        })
    }

    /// Where a dot is.
    pub fn dot(&self) -> Option<Point> {
        match *self {
            Self::Dot(at) | Self::NamedDot(at) | Self::Square(at) | Self::Node { at, .. } => {
                Some(at)
            }
            _ => None,
        }
    }
}

impl Axis {
    /// A numeric axis with a margin around `values`.
    pub fn spanning(label: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = values
            .into_iter()
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let margin = ((high - low) * 0.07).max(1e-3);
        Self::between(label, [low - margin, high + margin])
    }

    pub fn between(label: impl Into<String>, range: [f64; 2]) -> Self {
        Self { label: label.into(), range, categories: Vec::new(), ticks: Vec::new() }
    }

    pub fn from_zero(label: impl Into<String>, highest: f64) -> Self {
        Self::between(label, [0.0, (highest * 1.04).max(1e-3)])
    }

    pub fn of_categories(categories: Vec<String>) -> Self {
        let range = [-0.5, categories.len() as f64 - 0.5];
        Self { categories, ..Self::between("", range) }
    }

    /// Those outside the range are left out.
    #[must_use]
    pub fn with_ticks(self, ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        let range = self.range[0]..=self.range[1];
        Self { ticks: ticks.into_iter().filter(|(at, _)| range.contains(at)).collect(), ..self }
    }
}

impl Mark {
    pub fn new(shape: Shape, tone: Tone) -> Self {
        Self { shape, tone, subject: None, hint: None }
    }

    #[must_use]
    pub fn standing_for(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    #[must_use]
    pub fn with_hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }
}
