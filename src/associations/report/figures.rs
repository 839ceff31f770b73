//! The groups' means and their overlap: the paper's figure 1.

use super::PLACES;
use crate::associations::comparison::{Comparison, Group};
use crate::report::Subject;
use crate::report::charts::histogram;
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape};
use crate::report::wording::{count, decimal, interval, shortened};

const MOST_DRAWN: usize = 10;

const BINS: usize = 40;

pub fn subject(group: &Group) -> Subject {
    Subject::Set(group.name.as_str().into())
}

pub fn means(comparison: &Comparison) -> Figure {
    let mut drawn: Vec<usize> = (0..comparison.groups.len())
        .filter(|&group| comparison.groups[group].similarity.n > 1)
        .collect();
    drawn.sort_by_key(|group| {
        (
            !comparison.pair.contains(group),
            std::cmp::Reverse(comparison.groups[*group].similarity.n),
        )
    });
    let rest = if drawn.len() > MOST_DRAWN {
        format!(" Only {MOST_DRAWN} groups are drawn: the two compared, and the largest.")
    } else {
        String::new()
    };
    drawn.truncate(MOST_DRAWN);
    drawn.sort_unstable();
    // Long names fit beside rows, but not under columns.
    let is_upright = drawn.len() <= 3;
    let estimates = drawn.iter().filter_map(|&group| {
        Some((&comparison.groups[group], comparison.groups[group].similarity.interval()?))
    });
    let marks = estimates.clone().zip(0_u32..).map(|((group, bounds), place)| {
        let (place, value) = (f64::from(place), group.similarity.mean);
        let shape = match is_upright {
            true => Shape::Estimate { x: place, value, interval: bounds },
            false => Shape::Effect { y: drawn.len() as f64 - 1.0 - place, value, interval: bounds },
        };
        let hint = format!(
            "{} {}, n = {}",
            decimal(value, PLACES),
            interval(bounds, PLACES),
            count(group.similarity.n)
        );
        Mark::new(shape, group.tone()).standing_for(subject(group)).with_hint(hint)
    });
    let names = estimates.clone().map(|(group, _)| shortened(&group.name, 16));
    let values =
        Axis::spanning("Similarity (higher is closer)", estimates.flat_map(|(_, bounds)| bounds));
    let (x, y) = if is_upright {
        (Axis::of_categories(names.collect()), values)
    } else {
        (values, Axis::of_categories(names.rev().collect()))
    };
    let caption = format!("Means with 95% intervals, as in the paper's figure 1.{rest}");
    Figure {
        title: format!("Mean by {}", comparison.attribute),
        caption,
        x,
        y,
        marks: marks.collect(),
        legend: Vec::new(),
        layout: Layout::Chart,
    }
}

pub fn spread(comparison: &Comparison) -> Figure {
    let values = |group: usize| comparison.members(group).map(|(_, similarity)| similarity);
    let x =
        Axis::spanning("A participant's similarity", comparison.pair.into_iter().flat_map(values));
    let smaller =
        comparison.compared().map(|group| group.similarity.n).into_iter().min().unwrap_or(0);
    let mut highest = 0.0_f64;
    let marks = comparison.pair.map(|index| {
        let group = &comparison.groups[index];
        let steps = histogram(values(index), x.range, smaller.isqrt().clamp(8, BINS))
            .into_iter()
            .flat_map(|(edges, members)| {
                let share = 100.0 * members as f64 / group.similarity.n as f64;
                highest = highest.max(share);
                edges.map(|edge| [edge, share])
            });
        Mark::new(Shape::Path(steps.collect()), group.tone())
    });
    Figure {
        title: "The participants".into(),
        caption: "How far the two groups overlap.".into(),
        x,
        y: Axis::from_zero("Percent of the group", highest),
        marks: marks.into(),
        legend: comparison.compared().map(|group| (group.tone(), group.name.clone())).into(),
        layout: Layout::Chart,
    }
}
