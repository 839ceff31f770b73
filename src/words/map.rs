//! A list laid out in a plane.

use std::sync::Arc;

use crate::jobs::Progress;
use crate::lists::WordList;
use crate::lists::labels::{Meaning, distinct_names};
use crate::lists::resolve::{Counting, Resolved};
use crate::report::figure::{Axis, Figure, Layout, Mark, Point, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{counted, decimal};
use crate::report::{Block, Report, Subject};
use crate::stats::principal_plane;
use crate::{Error, Result};

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub context: super::Context,
    pub list: Arc<WordList>,
    /// For each axis, the words at its low and its high end. Without them, principal components.
    pub axes: Option<[[Arc<WordList>; 2]; 2]>,
}

pub fn report(inputs: &Inputs, progress: &Progress) -> Result<Report> {
    let (vectors, groups) = (&inputs.context.vectors, &inputs.context.groups);
    let names = distinct_names(groups);
    let list = Resolved::new(&inputs.list, vectors, Counting::default(), progress)?;
    list.require(if inputs.axes.is_some() { 1 } else { 3 })?;
    let mut report = Report { problems: list.problems(), ..Report::default() };
    let words = format!("{} of “{}”", counted(list.items.len(), "word"), list.list.name);

    let mut poles = Vec::new();
    let (points, labels, caption): (Vec<Point>, [String; 2], &str) = if let Some(axes) =
        &inputs.axes
    {
        let mut direction = |ends: &[Arc<WordList>; 2]| {
            let ends = Resolved::groups(ends, vectors, progress)?;
            report.problems.extend(ends.iter().flat_map(Resolved::problems));
            poles.extend(ends.clone());
            Ok::<_, Error>(ends[1].centre()? - ends[0].centre()?)
        };
        let directions = [direction(&axes[0])?, direction(&axes[1])?];
        let [[left, right], [bottom, top]] =
            axes.each_ref().map(|ends| ends.each_ref().map(|end| &end.name));
        report.headline = format!("{words}, from “{left}” to “{right}” and “{bottom}” to “{top}”.");
        (
            list.items
                .iter()
                .map(|item| directions.each_ref().map(|direction| item.found.unit.dot(direction)))
                .collect(),
            [format!("← {left}    |    {right} →"), format!("← {bottom}    |    {top} →")],
            "A word's place on an axis is its mean cosine to the words at one end minus that to the words at the other.",
        )
    } else {
        let plane = principal_plane(&list.units()).ok_or_else(|| {
            Error::new("These words' vectors are too alike to be spread over a plane.")
        })?;
        let percent = |share: f64| decimal(100.0 * share, 0);
        report.headline = format!(
            "{words}, on the two components that hold {}% of their variance.",
            percent(plane.explained.iter().sum())
        );
        (
            plane.scores,
            [0, 1].map(|k| format!("Component {} ({}%)", k + 1, percent(plane.explained[k]))),
            "Principal components of the words' unit vectors. Words that look close here may differ in the other dimensions.",
        )
    };

    let [x, y] = [0, 1].map(|axis| {
        Axis::spanning(&labels[axis], points.iter().map(|point| point[axis]).chain([0.0]))
    });
    let guides = [x.range.map(|end| [end, 0.0]), y.range.map(|end| [0.0, end])]
        .map(|ends| Mark::new(Shape::Line(ends), Tone::Guide));
    let tones = tones(&inputs.list, &names);
    let mut dots: Vec<_> = points.iter().zip(&list.items).collect();
    dots.sort_by(|a, b| b.0[0].hypot(b.0[1]).total_cmp(&a.0[0].hypot(a.0[1])));
    let dots = dots.into_iter().map(|(&point, item)| {
        Mark::new(Shape::NamedDot(point), tones[&*item.word])
            .standing_for(Subject::Word(Arc::clone(&item.word)))
    });
    let legend = (0..2).filter(|&group| tones.values().any(|&tone| tone == Tone::Group(group)));
    report.push(Block::Figures(vec![Figure {
        title: String::new(),
        caption: caption.into(),
        marks: guides.into_iter().chain(dots).collect(),
        legend: legend
            .map(|group| (Tone::Group(group), format!("Stereotypical of {}", names[group])))
            .collect(),
        layout: Layout::Map,
        x,
        y,
    }]));
    report.push(Block::Problems);
    let columns = vec![
        Column::text("Word"),
        Column::number("Across", &labels[0]),
        Column::number("Up", &labels[1]),
    ];
    let rows = list.items.iter().zip(&points).map(|(item, point)| {
        Row::of_word(&item.word, point.map(|value| Cell::Decimal(value, 3)).into())
    });
    report.push_table(Table::new("Positions", columns, rows.collect()).listing());
    super::write_up::map(&mut report, inputs, &list, &poles, caption);
    Ok(report)
}

/// Each word's colour. A word with two labels has neither's.
fn tones<'a>(list: &'a WordList, groups: &[String; 2]) -> std::collections::HashMap<&'a str, Tone> {
    let mut tones = std::collections::HashMap::new();
    for entry in list.entries.iter().filter(|entry| !entry.off) {
        let tone =
            Meaning::of(entry.label.as_deref(), groups).group().map_or(Tone::Neutral, Tone::Group);
        let earlier = tones.entry(entry.word.as_str()).or_insert(tone);
        if *earlier != tone {
            *earlier = Tone::Neutral;
        }
    }
    tones
}
