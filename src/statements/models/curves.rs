//! Loss curves that one thread extends while another draws them.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Version;
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};

#[derive(Debug, Default)]
pub struct Curves(Mutex<BTreeMap<Fit, Vec<f64>>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    pub version: Version,
    /// `None` for the fit to all statements.
    pub split: Option<usize>,
}

impl Curves {
    fn losses(&self) -> MutexGuard<'_, BTreeMap<Fit, Vec<f64>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn begin(&self, fit: Fit) {
        self.losses().remove(&fit);
    }

    pub(super) fn push(&self, fit: Fit, loss: f64) {
        self.losses().entry(fit).or_default().push(loss);
    }

    /// One line for each fit so far. `None` until the first epoch or round has ended.
    pub fn figure(&self) -> Option<Figure> {
        let losses = self.losses().clone();
        let longest = losses.values().map(Vec::len).max()?;
        let mut versions: Vec<Version> = losses.keys().map(|fit| fit.version).collect();
        versions.dedup();
        let has_splits = losses.keys().any(|fit| fit.split.is_some());
        let (mut marks, mut legend) = (Vec::new(), Vec::new());
        // Backwards, so that the fit to all statements is drawn over its splits.
        for (&Fit { version, split }, curve) in losses.iter().rev() {
            let series = match split {
                None if has_splits => (Tone::Neutral, "All statements".to_owned()),
                _ => (
                    Tone::Group(2 + versions.partition_point(|&v| v < version)),
                    version.to_string(),
                ),
            };
            let name = split.map_or(version.to_string(), |n| format!("{version}, split {}", n + 1));
            let point = |index: usize| [index as f64 + 1.0, curve[index]];
            let lines = (1..curve.len()).map(|end| Shape::Line([point(end - 1), point(end)]));
            let shapes = lines.chain((curve.len() == 1).then(|| Shape::Dot(point(0))));
            marks.extend(shapes.map(|shape| Mark::new(shape, series.0).with_hint(name.clone())));
            if !legend.contains(&series) {
                legend.insert(0, series);
            }
        }
        Some(Figure {
            title: "Training loss".into(),
            caption: "One line for each fit: how badly the model predicts the statements that it \
                learns from. A low loss says nothing of how it does on others."
                .into(),
            x: Axis::spanning("Epoch or round", [1.0, longest.max(2) as f64]),
            y: Axis::spanning("Mean log loss", losses.values().flatten().copied().chain([0.0])),
            marks,
            legend,
            layout: Layout::Chart,
        })
    }
}
