//! Figures that several studies draw.

use super::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use super::wording::{decimal, interval, places_for, shortened};

/// A row of a forest plot.
pub struct Effect {
    pub name: String,
    pub value: f64,
    pub interval: [f64; 2],
    pub tone: Tone,
}

pub fn forest(title: &str, caption: &str, label: &str, effects: &[Effect]) -> Figure {
    let zero =
        Mark::new(Shape::Line([[0.0, -0.5], [0.0, effects.len() as f64 - 0.5]]), Tone::Guide);
    let places = 1 + places_for(effects.iter().map(|effect| effect.value));
    let marks = effects.iter().rev().zip(0_u32..).map(|(effect, row)| {
        let hint = format!(
            "{}: {} {}",
            effect.name,
            decimal(effect.value, places),
            interval(effect.interval, places)
        );
        Mark::new(
            Shape::Effect { y: row.into(), value: effect.value, interval: effect.interval },
            effect.tone,
        )
        .with_hint(hint)
    });
    Figure {
        title: title.into(),
        caption: caption.into(),
        x: Axis::spanning(label, effects.iter().flat_map(|effect| effect.interval).chain([0.0])),
        y: Axis::of_categories(
            effects.iter().rev().map(|effect| shortened(&effect.name, 30)).collect(),
        ),
        marks: std::iter::once(zero).chain(marks).collect(),
        legend: Vec::new(),
        layout: Layout::Rows,
    }
}

/// The edges and count of each of `bins` equal bins over `range`.
pub fn histogram(
    values: impl IntoIterator<Item = f64>,
    [low, high]: [f64; 2],
    bins: usize,
) -> Vec<([f64; 2], usize)> {
    let width = (high - low) / bins as f64;
    let mut counts = vec![0; bins];
    values
        .into_iter()
        .for_each(|value| counts[(((value - low) / width) as usize).min(bins - 1)] += 1);
    counts
        .into_iter()
        .enumerate()
        .map(|(bin, count)| ([bin, bin + 1].map(|edge| low + edge as f64 * width), count))
        .collect()
}
