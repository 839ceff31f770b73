//! The paper's figure 4: the scatter map, and both scores' distributions.

use std::collections::BTreeMap;

use super::films::reference_table;
use super::points::{MapView, Point};
use crate::dialogue::Gender;
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::film_table::{FilmTable, Variable};
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::wording::{count, counted, decimal, rounded, shortened};
use crate::report::{Report, Set, Subject};
use crate::stats::Ellipse;

/// From this number on, the user's scripts are a corpus and not a few to be picked out.
pub const MANY: usize = 20;
const BIN: f64 = 0.05;

/// Wide enough for all dots and ellipses.
pub fn axes(marks: &[Mark]) -> [Axis; 2] {
    let points = marks.iter().flat_map(|mark| match &mark.shape {
        Shape::Path(points) => points.clone(),
        shape => Vec::from_iter(shape.dot()),
    });
    let along = |axis: usize| points.clone().map(move |point| point[axis]).chain([0.0, 0.05]);
    [
        Axis::spanning("B_M: men, not about women", along(0)),
        Axis::spanning("B_F: women, not about men", along(1)),
    ]
}

/// The mean of some pairs of B_F and B_M, in an ellipse of one standard deviation. Nothing, if there are none.
pub fn centroid(scores: &[[f64; 2]], tone: Tone, subject: Subject) -> Vec<Mark> {
    let places: Vec<[f64; 2]> = scores.iter().map(|&[b_f, b_m]| [b_m, b_f]).collect();
    let Some(ellipse) = Ellipse::of(&places) else { return Vec::new() };
    let [b_m, b_f] = ellipse.centre.map(|mean| decimal(mean, 3));
    let mean = Mark::new(Shape::Node { at: ellipse.centre, size: 0.3 }, tone);
    vec![
        Mark::new(Shape::Path(ellipse.outline()), tone),
        mean.standing_for(subject).with_hint(format!("B_F {b_f}, B_M {b_m}")),
    ]
}

pub fn scatter(
    points: &[&Point],
    table: Option<&FilmTable>,
    view: &MapView,
    is_greyed: bool,
) -> Figure {
    let variable = table.and_then(|table| {
        Some((
            table,
            table
                .variables()
                .into_iter()
                .find(|variable| Some(&variable.name) == view.colour_by.as_ref())?,
        ))
    });
    let Colours { tones, mut legend } = variable
        .as_ref()
        .map_or_else(|| by_rating(points), |(table, variable)| by_column(points, table, variable));
    let search = view.search.trim().to_lowercase();
    let are_own_many = points.iter().filter(|point| point.own.is_some()).count() >= MANY;
    let mut marks: Vec<Mark> = (points.iter().zip(tones))
        .filter_map(|(point, tone)| {
            let ([b_f, b_m], is_own) = (point.scores?, point.own.is_some());
            let is_found = !search.is_empty() && point.name.to_lowercase().contains(&search);
            let is_faint =
                !is_own && (is_greyed || are_own_many) || !search.is_empty() && !is_found;
            let stands_out = is_found || is_own && !are_own_many && search.is_empty();
            let shape = if stands_out {
                Shape::Node { at: [b_m, b_f], size: 0.35 }
            } else {
                Shape::Dot([b_m, b_f])
            };
            let rating =
                point.rating.map_or("unrated".into(), |rating| format!("rated {rating} of 3"));
            let doubt = point
                .own
                .as_ref()
                .and_then(|film| film.main_doubt())
                .map_or(String::new(), |doubt| format!("\nDoubt: {doubt}"));
            let hint = format!("B_F {}, B_M {}, {rating}{doubt}", decimal(b_f, 3), decimal(b_m, 3));
            let tone = match tone {
                _ if is_faint => Tone::Faint,
                None if stands_out || is_own && variable.is_none() => Tone::Strong,
                tone => tone.unwrap_or(Tone::Neutral),
            };
            Some(Mark::new(shape, tone).standing_for(point.subject()).with_hint(hint))
        })
        .collect();
    marks.sort_by_key(|mark| (mark.tone != Tone::Faint, matches!(mark.shape, Shape::Node { .. })));
    legend.extend([Tone::Neutral, Tone::Strong].map(|tone| {
        (tone, if variable.is_some() { "no value" } else { "yours, unrated" }.to_owned())
    }));
    legend.extend(search.is_empty().then(|| (Tone::Faint, "reference films".into())));
    legend.retain(|(tone, _)| marks.iter().any(|mark| mark.tone == *tone));
    let found = marks.iter().filter(|mark| mark.tone != Tone::Faint).count();
    let caption = match &variable {
        _ if !search.is_empty() => {
            format!("“{}” finds {}.", view.search.trim(), counted(found, "film"))
        }
        Some((_, variable)) => format!("Each dot is a film, coloured by {}.", variable.name),
        None if !marks.iter().any(|mark| matches!(mark.tone, Tone::Step(_))) => {
            "Each dot is a film.".into()
        }
        None => {
            "Each dot is a film, coloured by the steps of the test that it is rated to pass.".into()
        }
    };
    let [x, y] = axes(&marks);
    Figure {
        title: "The Bechdel map".into(),
        caption,
        x,
        y,
        marks,
        legend,
        layout: Layout::Scatter,
    }
}

struct Colours {
    /// One for each point.
    tones: Vec<Option<Tone>>,
    legend: Vec<(Tone, String)>,
}

fn by_rating(points: &[&Point]) -> Colours {
    let names = ["0: no two women", "1: two women", "2: who talk", "3: passes"];
    Colours {
        tones: points.iter().map(|point| point.rating.map(Tone::Step)).collect(),
        legend: (0..).zip(names).map(|(step, name)| (Tone::Step(step), name.into())).collect(),
    }
}

/// Numbers by quartile; text by its commonest values.
fn by_column(points: &[&Point], table: &FilmTable, variable: &Variable) -> Colours {
    if let Some(numbers) = &variable.numbers {
        let values: Vec<Option<f64>> = points.iter().map(|point| numbers[point.row?]).collect();
        let mut sorted: Vec<f64> = values.iter().flatten().copied().collect();
        sorted.sort_by(f64::total_cmp);
        let mut distinct = sorted.clone();
        distinct.dedup();
        let step = |value: f64| match distinct.partition_point(|&other| other < value) {
            place if distinct.len() <= 4 => (place * 3 / (distinct.len() - 1).max(1)) as u8,
            _ => (4 * sorted.partition_point(|&other| other < value) / sorted.len()) as u8,
        };
        let legend = distinct.chunk_by(|&a, &b| step(a) == step(b)).map(|run| {
            let text = match run {
                [first, .., last] => format!("{} to {}", rounded(*first), rounded(*last)),
                _ => rounded(run[0]),
            };
            (Tone::Step(step(run[0])), text)
        });
        return Colours {
            legend: legend.collect(),
            tones: values.iter().map(|value| value.map(step).map(Tone::Step)).collect(),
        };
    }
    let text = |point: &Point| {
        Some(table.sheet.rows[point.row?].cell(variable.column)).filter(|cell| !cell.is_empty())
    };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    points
        .iter()
        .filter_map(|point| text(point))
        .for_each(|value| *counts.entry(value).or_default() += 1);
    let mut values: Vec<&str> = counts.keys().copied().collect();
    values.sort_by_key(|value| std::cmp::Reverse(counts[value]));
    // The first two colours are women's and men's everywhere.
    let tone = |place: usize| Tone::Group((2 + place).min(Tone::GROUPS - 1));
    let name = |place: usize| match place + 3 == Tone::GROUPS && place + 1 < values.len() {
        true => format!("{} others", count(values.len() - place)),
        false => shortened(values[place], 20),
    };
    Colours {
        tones: points
            .iter()
            .map(|point| values.iter().position(|value| Some(*value) == text(point)).map(tone))
            .collect(),
        legend: (0..values.len().min(Tone::GROUPS - 2))
            .map(|place| (tone(place), name(place)))
            .collect(),
    }
}

pub fn distributions(points: &[&Point], report: &mut Report) -> Figure {
    let (mut marks, mut legend, mut extent) = (Vec::new(), Vec::new(), [0.1_f64, 1.0]);
    for (side, gender) in Gender::SCORED.into_iter().enumerate() {
        let symbol = Score::Bechdel(gender).symbol();
        let mut bins: BTreeMap<usize, Vec<&Point>> = BTreeMap::new();
        for point in points {
            point.scores.into_iter().for_each(|scores| {
                bins.entry((scores[side] / BIN + 1e-9) as usize).or_default().push(point)
            });
        }
        for (bin, members) in bins {
            let (x, height) = ([bin, bin + 1].map(|edge| edge as f64 * BIN), members.len() as f64);
            let title = format!("{symbol} from {} to {}", decimal(x[0], 2), decimal(x[1], 2));
            let set = report.add_set(Set::of_table(&title, "", reference_table("Films", &members)));
            // Side by side, so that neither hides the other.
            let half = [side, side + 1].map(|edge| x[0] + edge as f64 * BIN / 2.0);
            marks.push(
                Mark::new(Shape::Bar { x: half, height }, gender.tone())
                    .standing_for(set)
                    .with_hint(counted(members.len(), "film")),
            );
            extent = [extent[0].max(x[1]), extent[1].max(height)];
        }
        legend.push((gender.tone(), symbol.into()));
    }

    let whose = if points.iter().any(|point| point.own.is_some()) {
        "your scripts"
    } else {
        "the reference films"
    };
    Figure {
        title: "Distributions".into(),
        caption: format!("Both scores in {whose}. Each step of {BIN} has a bar for either score."),
        x: Axis::spanning("Score", [0.0, extent[0]]),
        y: Axis::from_zero("Films", extent[1]),
        marks,
        legend,
        layout: Layout::Beside,
    }
}
