//! A figure in words, for those who cannot see it.

use super::figure::{Axis, Figure, Mark, Point, Shape};
use super::wording::{counted, rounded, shortened};

/// The keys lead to the rest.
const MOST_TOLD: usize = 12;

impl Figure {
    /// Its name and caption, and then what its marks show.
    pub fn alternative(&self) -> String {
        let mut sentences = vec![self.name().to_owned(), self.caption.clone()];
        let told = self.marks.iter().filter_map(|mark| self.summary(mark));
        sentences.extend(told.clone().take(MOST_TOLD));
        sentences
            .extend(told.count().checked_sub(MOST_TOLD + 1).map(|n| format!("And {} more", n + 1)));
        sentences
            .extend([self.dots_told(), self.bars_told(), self.tiles_told()].into_iter().flatten());
        let sentences = sentences.iter().filter(|sentence| !sentence.is_empty());
        sentences
            .map(|sentence| format!("{}.", sentence.trim_end_matches('.')))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Of a mark that speaks for itself, as a dot or a bar among many does not.
    fn summary(&self, mark: &Mark) -> Option<String> {
        let estimate = |name: String, value: f64, [low, high]: [f64; 2]| {
            format!("{name}: {}, between {} and {}", rounded(value), rounded(low), rounded(high))
        };
        Some(match mark.shape {
            Shape::Box { x, spread, .. } => {
                estimate(self.x.told(x) + ", median", spread.median, [spread.min, spread.max])
            }
            Shape::Estimate { x, value, interval } => estimate(self.x.told(x), value, interval),
            Shape::Effect { y, value, interval } => estimate(self.y.told(y), value, interval),
            Shape::Cell { centre: [x, y], ref text } => {
                format!("{}, {}: {text}", self.y.told(y), self.x.told(x))
            }
            Shape::Block { .. } | Shape::Region(_) => {
                let name = mark.subject.as_ref().map(|subject| shortened(subject.name(), 60));
                let parts: Vec<String> = name.into_iter().chain(mark.hint.clone()).collect();
                Some(parts.join(": ").replace('\n', ". ")).filter(|told| !told.is_empty())?
            }
            Shape::Path(ref points) => {
                let (_, name) = self.legend.iter().find(|(tone, _)| *tone == mark.tone)?;
                let peak = points.iter().max_by(|a, b| a[1].total_cmp(&b[1]))?;
                format!("The line for {name} is highest at {}", self.place_told(*peak))
            }
            _ => return None,
        })
    }

    fn place_told(&self, [x, y]: Point) -> String {
        format!("{} and {}", self.x.told(x), self.y.told(y))
    }

    fn dots_told(&self) -> Option<String> {
        let dots = self.marks.iter().filter_map(|mark| Some((mark, mark.shape.dot()?)));
        let name = |mark: &Mark| mark.subject.as_ref().map(|subject| shortened(subject.name(), 60));
        let all = counted(dots.clone().count(), "dot");
        if !self.layout.has_labelled_axes() {
            let size =
                |mark: &Mark| if let Shape::Node { size, .. } = mark.shape { size } else { 0.0 };
            let (largest, _) = dots.max_by(|a, b| size(a.0).total_cmp(&size(b.0)))?;
            return Some(format!("{all}, of which the largest is {}", name(largest)?));
        }
        let axis = usize::from(self.y.categories.is_empty());
        let by_value = |a: &(_, Point), b: &(_, Point)| a.1[axis].total_cmp(&b.1[axis]);
        let [lowest, highest] =
            [dots.clone().min_by(by_value)?, dots.max_by(by_value)?].map(|(mark, at)| {
                format!("{} at {}", name(mark).unwrap_or("one".into()), self.place_told(at))
            });
        Some(format!("{all}, from {lowest} to {highest}"))
    }

    fn bars_told(&self) -> Option<String> {
        let bars = self.marks.iter().filter_map(|mark| match mark.shape {
            Shape::Bar { x, height } => Some([x[0].midpoint(x[1]), height]),
            _ => None,
        });
        let tallest = bars.clone().max_by(|a, b| a[1].total_cmp(&b[1]))?;
        Some(format!(
            "{}, the tallest at {}",
            counted(bars.count(), "bar"),
            self.place_told(tallest)
        ))
    }

    fn tiles_told(&self) -> Option<String> {
        let by_value = |a: &(Point, f64), b: &(Point, f64)| a.1.total_cmp(&b.1);
        let [lowest, highest] = [self.tiles().min_by(by_value)?, self.tiles().max_by(by_value)?]
            .map(|(at, value)| format!("{} for {}", rounded(value), self.place_told(at)));
        Some(format!("{}, from {lowest} to {highest}", counted(self.tiles().count(), "tile")))
    }
}

impl Axis {
    /// A place on it. Named ticks stand for a scale of their own, on which the number would mislead.
    fn told(&self, at: f64) -> String {
        let nearest =
            self.ticks.iter().min_by(|a, b| (a.0 - at).abs().total_cmp(&(b.0 - at).abs()));
        let value = match (self.categories.get(at.round() as usize), nearest) {
            (Some(category), _) => return category.clone(),
            (None, Some((_, tick))) => format!("near {tick}"),
            (None, None) => rounded(at),
        };
        if self.label.is_empty() { value } else { format!("{value} ({})", self.label) }
    }
}

#[cfg(test)]
mod tests {
    use crate::report::charts::{Effect, forest, word_scatter};
    use crate::report::figure::Tone;

    #[test]
    fn the_alternative_tells_what_the_marks_show() {
        let effect =
            Effect { name: "Verbs".into(), value: 0.5, interval: [0.25, 0.75], tone: Tone::Strong };
        assert_eq!(
            forest("Effects", "With intervals.", "d", &[effect]).alternative(),
            "Effects. With intervals. Verbs: 0.5, between 0.25 and 0.75."
        );
        let dots = vec![("cat", [0.1, 0.9], Tone::Strong), ("dog", [0.3, 0.2], Tone::Strong)];
        assert_eq!(
            word_scatter("Pets", "", ["size", "fur"], dots).alternative(),
            "Pets. 2 dots, from dog at 0.3 (size) and 0.2 (fur) to cat at 0.1 (size) and 0.9 (fur)."
        );
    }
}
