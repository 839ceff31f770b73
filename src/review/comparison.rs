//! Analyses side by side: their numbers, and what differs between them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::differences::Differences;
use super::measures::Measurer;
use crate::Result;
use crate::concepts::Study;
use crate::jobs::Progress;
use crate::project::Analysis;
use crate::project::review::{Claim, EFFECT, INTERVAL, Measure, Review, Section, Value};
use crate::report::charts::{Effect, forest};
use crate::report::figure::{Figure, Tone};
use crate::report::manuscript::Manuscript;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{counted, listed, shortened, some_of};
use crate::report::{Block, Report};
use crate::vectors::Vectors;

/// As many as have a colour of their own, beside those of women and men.
pub const MOST_SIDES: usize = Tone::GROUPS - 2;

#[derive(Clone, Debug, Serialize)]
pub struct Side {
    pub name: String,
    pub measures: Vec<Measure>,
    /// From the first side.
    pub differences: Differences,
}

#[derive(Serialize)]
pub struct Comparison {
    pub sides: Vec<Side>,
    /// The reviewer's, by word.
    pub notes: BTreeMap<String, String>,
    #[serde(skip)]
    pub report: Report,
}

/// One number as each side has it.
struct Line<'a> {
    measure: &'a Measure,
    values: Vec<Option<Value>>,
}

impl Line<'_> {
    fn differs(&self) -> bool {
        self.values
            .iter()
            .any(|value| !value.is_some_and(|value| value.agrees_with(self.measure.value)))
    }
}

impl Comparison {
    pub fn of(
        analyses: &[Arc<Analysis>],
        measurer: &Measurer,
        progress: &Progress,
    ) -> Result<Self> {
        let named: Vec<_> =
            analyses.iter().map(|analysis| (&*analysis.name, &**analysis)).collect();
        Self::of_sides(&named, &Section::ALL, &BTreeMap::new(), measurer, progress)
    }

    /// The reviewer's version beside the author's, with her notes.
    pub fn with_author(
        review: &Review,
        own: &Analysis,
        measurer: &Measurer,
        progress: &Progress,
    ) -> Result<Self> {
        let original = &**review.original_of(own);
        // What was not shared cannot be varied, and the verification says so.
        let is_here =
            |section: &Section| section.cut(own).inputs().iter().all(|input| input.path.exists());
        let sections: Vec<Section> = Section::ALL.into_iter().filter(is_here).collect();
        let sides = [("Author", original), ("Reviewer", own)];
        let mut comparison = Self::of_sides(&sides, &sections, &review.notes, measurer, progress)?;
        let is_altered = |claim: &&Claim| {
            claim.lacks_corrections
                && sections.contains(&claim.section)
                && review.original[claim.analysis].name == original.name
        };
        let altered = review.claims.iter().filter(is_altered).map(|claim| {
            Block::Caution(format!("{}: both sides are without the author's corrections or labels, which were not shared.", claim.section.name()))
        });
        comparison.report.blocks.splice(0..0, altered);
        if let Ok(vectors) = measurer.vectors(&own.vectors, progress) {
            let caution = uncounted(&comparison.sides[1].differences, &vectors)?;
            comparison.report.blocks.splice(0..0, caution.map(Block::Caution));
        }
        Ok(comparison)
    }

    fn of_sides(
        analyses: &[(&str, &Analysis)],
        sections: &[Section],
        notes: &BTreeMap<String, String>,
        measurer: &Measurer,
        progress: &Progress,
    ) -> Result<Self> {
        let is_used =
            |section: &&Section| analyses.iter().any(|(_, side)| section.is_used_in(side));
        let sections: Vec<&Section> = sections.iter().filter(is_used).collect();
        let (mut sides, mut report) = (Vec::new(), Report::default());
        // Each once, with the sides that it concerns.
        let mut cautions: Vec<(String, Vec<&str>)> = Vec::new();
        for &(name, analysis) in analyses {
            // Some results are of the study in view, which must be the same on all sides.
            let (mut analysis, mut measures) = (analysis.clone(), Vec::new());
            let is_in_view = |study: &Study| study.title() == analyses[0].1.study().title();
            analysis.current_study =
                analysis.studies.iter().position(is_in_view).unwrap_or(analysis.current_study);
            let analysis = &analysis;
            for &&section in &sections {
                let outcome = measurer.measure(section, analysis, progress)?;
                measures.extend(outcome.measures);
                for caution in outcome.cautions {
                    match cautions.iter_mut().find(|(other, _)| *other == caution) {
                        Some((_, names)) => names.push(name),
                        None => cautions.push((caution, vec![name])),
                    }
                }
            }
            let differences = Differences::between(analyses[0].1, analysis);
            sides.push(Side { name: name.into(), measures, differences });
        }
        let named = cautions.iter().map(|(caution, names)| format!("{}, {caution}", listed(names)));
        report.blocks.extend(named.map(Block::Caution));
        let lines = lines(&sides);
        let (changed, same): (Vec<&Line>, Vec<&Line>) =
            lines.iter().partition(|line| line.differs());
        report.headline = headline(&changed);
        report.blocks.extend(figure(&sides, &lines).map(|figure| Block::Figures(vec![figure])));
        if !changed.is_empty() {
            report.push_table(numbers("Numbers that differ", &sides, &changed));
        }
        for side in sides.iter().skip(1) {
            add_differences(&mut report, &sides[0].name, side, notes);
        }
        if !same.is_empty() {
            report.push_table(numbers("Numbers that are the same", &sides, &same).listing());
        }
        Ok(Self { sides, notes: notes.clone(), report })
    }

    pub fn manuscript(&self) -> Manuscript {
        let names: Vec<&str> = self.sides.iter().map(|side| side.name.as_str()).collect();
        Manuscript::of(format!("Side by side: {}", names.join(", ")), self.report.clone())
    }
}

/// In the order in which they first appear, with each topic's together.
fn lines(sides: &[Side]) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    for measure in sides.iter().flat_map(|side| &side.measures) {
        if !lines.iter().any(|line| line.measure.is_about(measure)) {
            let value = |side: &Side| {
                side.measures.iter().find(|other| other.is_about(measure)).map(|other| other.value)
            };
            let last = lines.iter().rposition(|line| line.measure.topic == measure.topic);
            let line = Line { measure, values: sides.iter().map(value).collect() };
            lines.insert(last.map_or(lines.len(), |last| last + 1), line);
        }
    }
    lines
}

fn topics<'a>(lines: impl Iterator<Item = &'a &'a Line<'a>>) -> Vec<&'a str> {
    let mut topics: Vec<&str> = lines.map(|line| line.measure.topic.as_str()).collect();
    topics.dedup();
    topics
}

fn headline(changed: &[&Line]) -> String {
    let side_of_zero = |value: &Option<Value>| match value {
        Some(Value::Interval([low, high], _)) => Some((*low > 0.0, *high < 0.0)),
        _ => None,
    };
    let is_overturned = |line: &&&Line| {
        let mut sides = line.values.iter().filter_map(side_of_zero);
        sides.next().is_some_and(|first| sides.any(|other| other != first))
    };
    let has_interval = changed.iter().any(|line| line.measure.name == INTERVAL);
    match (topics(changed.iter()), topics(changed.iter().filter(is_overturned))) {
        (changed, _) if changed.is_empty() => "The numbers are the same.".into(),
        (changed, overturned) if overturned.is_empty() && has_interval => format!(
            "The numbers differ in {}, but no main effect changes its direction or significance.",
            some_of(&changed)
        ),
        (changed, overturned) if overturned.is_empty() => {
            format!("The numbers differ in {}.", some_of(&changed))
        }
        (_, overturned) => {
            format!(
                "The main effect changes its direction or significance in {}.",
                some_of(&overturned)
            )
        }
    }
}

fn figure(sides: &[Side], lines: &[Line]) -> Option<Figure> {
    let tone = |side: usize| Tone::Group(2 + side);
    let mut effects = Vec::new();
    for line in lines.iter().filter(|line| line.measure.name == EFFECT) {
        let topic = &line.measure.topic;
        let is_its_interval =
            |other: &&Line| other.measure.topic == *topic && other.measure.name == INTERVAL;
        let intervals = &lines.iter().find(is_its_interval)?.values;
        for (side, values) in line.values.iter().zip(intervals).enumerate() {
            if let (&Some(Value::Decimal(value, _)), &Some(Value::Interval(interval, _))) = values {
                let name = format!("{} · {}", shortened(topic, 13), sides[side].name);
                effects.push(Effect { name, value, interval, tone: tone(side) });
            }
        }
    }
    let caption = "Each difference between the two groups, with its 95% interval.";
    (!effects.is_empty()).then(|| Figure {
        legend: sides
            .iter()
            .enumerate()
            .map(|(index, side)| (tone(index), side.name.clone()))
            .collect(),
        ..forest("Main effects", caption, "B, in mean cosine", &effects)
    })
}

fn numbers(title: &str, sides: &[Side], lines: &[&Line]) -> Table {
    let named = sides.iter().map(|side| Column::number(shortened(&side.name, 28), &side.name));
    let columns = ["Result", "Measure"].map(Column::text).into_iter().chain(named);
    let rows = lines.iter().map(|line| {
        let values = line.values.iter().map(|value| value.map_or(Cell::Empty, Value::cell));
        let cells = std::iter::once(Cell::text(&line.measure.name)).chain(values);
        Row::named(&line.measure.topic, cells.collect())
    });
    Table::new(title, columns.collect(), rows.collect())
}

fn add_differences(
    report: &mut Report,
    first: &str,
    side: &Side,
    notes: &BTreeMap<String, String>,
) {
    let Differences { words, settings } = &side.differences;
    report.push(Block::Heading(format!("From “{first}” to “{}”", side.name)));
    if side.differences.is_empty() {
        report.push(Block::Sentence("The lists and settings are the same.".into()));
    }
    if !words.is_empty() {
        let rows = words.iter().map(|change| {
            let cells = vec![Cell::text(&change.list), Cell::text(&change.change)];
            Row::of_word(&change.word.as_str().into(), cells)
        });
        let columns = ["Word", "List", "Change"].map(Column::text).into();
        report.push_table(Table::new(
            format!("{} changed", counted(words.len(), "word")),
            columns,
            rows.collect(),
        ));
    }
    if !settings.is_empty() {
        let rows = settings.iter().map(|change| {
            Row::named(&change.setting, vec![Cell::text(&change.from), Cell::text(&change.to)])
        });
        let columns = ["Setting", first, &side.name].map(Column::text).into();
        report.push_table(Table::new("Settings", columns, rows.collect()));
    }
    if !notes.is_empty() {
        report.push(Block::Heading("Notes on words".into()));
        report
            .blocks
            .extend(notes.iter().map(|(word, note)| Block::Sentence(format!("“{word}”: {note}"))));
    }
}

/// A word that is added but has no vector must not pass for one that made no difference.
fn uncounted(differences: &Differences, vectors: &Vectors) -> Result<Option<String>> {
    let mut absent = Vec::new();
    for added in differences.words.iter().filter(|change| change.change == "added") {
        absent.extend(vectors.look_up(&added.word)?.err().map(|_| added.word.as_str()));
    }
    let advice = if vectors.subset().is_some() { " The full vectors may have them." } else { "" };
    Ok((!absent.is_empty()).then(|| {
        format!(
            "These added words are not in {}, and do not count: {}.{advice}",
            vectors.name(),
            some_of(&absent)
        )
    }))
}
