//! The author's numbers, computed again from what the reviewer has.

use serde::Serialize;

use super::measures::Measurer;
use crate::files::file_name;
use crate::jobs::Progress;
use crate::project::Project;
use crate::project::inputs::{self, Checked, Fingerprints, Kind, State};
use crate::project::review::{Claim, Measure, Review, Section, Value};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted, size, some_of};
use crate::report::{Block, Report};
use crate::{Error, Problem, Result};

/// What an excerpt has too few words for.
const NEED_FULL_VECTORS: [&str; 5] = [
    "that the excerpt's rows are really those of the published file",
    "words of your own that the excerpt lacks",
    "the checks against random or equally frequent words",
    "neighbours, analogies and the most leaning words",
    "debiasing, and models trained on the vectors",
];

#[derive(Clone, Debug, Serialize)]
pub struct Number {
    pub analysis: String,
    pub topic: String,
    pub name: String,
    pub author: Vec<f64>,
    /// Empty if it could not be computed.
    pub reproduced: Vec<f64>,
    /// None if it could not be checked.
    pub matches: Option<bool>,
    #[serde(skip)]
    values: [Option<Value>; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct Unchecked {
    pub analysis: String,
    pub section: Section,
    pub needs: Vec<String>,
}

#[derive(Serialize)]
pub struct Verification {
    /// Some numbers were checked, and all of those agree.
    pub matches: bool,
    pub numbers: Vec<Number>,
    pub unchecked: Vec<Unchecked>,
    pub need_full_vectors: &'static [&'static str],
    #[serde(skip)]
    pub report: Report,
}

impl Verification {
    pub fn of(project: &Project, measurer: &Measurer, progress: &Progress) -> Result<Self> {
        let review = project.review.as_ref().ok_or_else(|| {
            Error::new("This is an ordinary project. Open the review file that its author made.")
        })?;
        let mut authors: Vec<_> =
            review.original.iter().flat_map(|analysis| analysis.inputs()).collect();
        authors.sort();
        authors.dedup();
        let checked = inputs::check(&authors, &project.fingerprints, progress)?;
        let (mut numbers, mut unchecked, mut cautions) = (Vec::new(), Vec::new(), Vec::new());
        for claim in &review.claims {
            let analysis = &review.original[claim.analysis];
            let needs = needs(claim, review, &checked);
            let outcome =
                needs.is_empty().then(|| measurer.measure(claim.section, analysis, progress));
            let outcome = outcome.transpose()?;
            numbers.extend(claim.measures.iter().map(|claimed| {
                Number::of(
                    &analysis.name,
                    claimed,
                    outcome.as_ref().map(|outcome| &*outcome.measures),
                )
            }));
            match outcome {
                Some(outcome) => cautions.extend(outcome.cautions),
                None => unchecked.push(Unchecked {
                    analysis: analysis.name.clone(),
                    section: claim.section,
                    needs,
                }),
            }
        }
        let verdicts = || numbers.iter().filter_map(|number| number.matches);
        let mut verification = Self {
            matches: verdicts().next().is_some() && verdicts().all(|matches| matches),
            need_full_vectors: if review.excerpts_in_use().next().is_some() {
                &NEED_FULL_VECTORS
            } else {
                &[]
            },
            numbers,
            unchecked,
            report: Report::default(),
        };
        verification.report =
            verification.make_report(review, &checked, &project.fingerprints, cautions);
        Ok(verification)
    }

    pub fn with_verdict(&self, matches: Option<bool>) -> impl Iterator<Item = &Number> {
        self.numbers.iter().filter(move |number| number.matches == matches)
    }

    fn headline(&self) -> String {
        let [same, other, open] =
            [Some(true), Some(false), None].map(|verdict| self.with_verdict(verdict).count());
        match (same, other, open) {
            (0, 0, _) => "None of the author's numbers can be checked with what is here.".into(),
            (_, 0, 0) => format!("All {} match the author's.", counted(same, "number")),
            (_, 0, _) => format!(
                "{} match the author's. Another {} cannot be checked yet.",
                counted(same, "number"),
                count(open)
            ),
            _ => format!(
                "The numbers do not match the author's: {} of {} differ.",
                count(other),
                count(same + other)
            ),
        }
    }

    fn make_report(
        &self,
        review: &Review,
        checked: &[Checked],
        known: &Fingerprints,
        cautions: Vec<String>,
    ) -> Report {
        let mut report = Report::new(self.headline());
        let own_version = env!("CARGO_PKG_VERSION");
        report.push(Block::Note(format!(
            "The author's numbers are from Slantscope {}. They were computed again here, by {}, from the lists and \
             settings as they came. Your own edits play no part.",
            review.version,
            if review.version == own_version { "the same version".into() } else { format!("version {own_version}") },
        )));
        for Checked { input, .. } in
            checked.iter().filter(|checked| matches!(checked.state, State::Changed(_)))
        {
            let cause = "its checksum is not that of the author's file";
            report.problems.push(Problem::new(
                &file_name(&input.path),
                cause,
                "It was used all the same",
            ));
        }
        report.blocks.extend((!report.problems.is_empty()).then_some(Block::Problems));
        let differing: Vec<&Number> = self.with_verdict(Some(false)).collect();
        if !differing.is_empty() {
            report.blocks.extend(cautions.into_iter().map(Block::Caution));
            report.push_table(table("Numbers that differ", review, &differing));
        }
        let mut lacking: Vec<String> = Vec::new();
        for Unchecked { analysis, section, needs } in &self.unchecked {
            let is_alike = |other: &&Unchecked| (&other.section, &other.needs) == (section, needs);
            let place =
                match self.unchecked.iter().filter(is_alike).count() == review.original.len() {
                    true => String::new(),
                    false => format!(" in “{analysis}”"),
                };
            let text = format!(
                "{}{place} cannot be checked without {}.",
                section.name(),
                needs.join(" and ")
            );
            lacking.extend((!lacking.contains(&text)).then_some(text));
        }
        report.blocks.extend(lacking.into_iter().map(Block::Caution));
        if !self.need_full_vectors.is_empty() {
            let stand_ins = review.excerpts_in_use().map(|excerpt| {
                let (words, name) = (counted(excerpt.words, "word"), excerpt.full.name());
                format!("{words} of {name} ({})", size(excerpt.fingerprint.bytes))
            });
            report.push(Block::Heading("What needs the full vectors".into()));
            report.push(Block::Sentence(format!(
                "The review file has {}. Checking these takes the full file: {}.",
                stand_ins.collect::<Vec<String>>().join(" and "),
                self.need_full_vectors.join("; ")
            )));
        }
        report.push_table(
            table("The author's numbers", review, &self.numbers.iter().collect::<Vec<_>>())
                .listing(),
        );
        let inputs = input_table(review, checked, known);
        report.blocks.extend((!inputs.rows.is_empty()).then(|| Block::Tables(vec![inputs])));
        report
    }
}

impl Number {
    fn of(analysis: &str, claimed: &Measure, measured: Option<&[Measure]>) -> Self {
        let found = measured.into_iter().flatten().find(|measure| measure.is_about(claimed));
        let value = found.map(|measure| measure.value);
        Self {
            analysis: analysis.into(),
            topic: claimed.topic.clone(),
            name: claimed.name.clone(),
            author: claimed.value.numbers(),
            reproduced: value.map(Value::numbers).unwrap_or_default(),
            matches: measured.map(|_| value.is_some_and(|value| claimed.value.agrees_with(value))),
            values: [Some(claimed.value), value],
        }
    }
}

/// What the reviewer lacks to compute `claim`.
fn needs(claim: &Claim, review: &Review, checked: &[Checked]) -> Vec<String> {
    let part = claim.section.cut(&review.original[claim.analysis]);
    let used = part.inputs();
    let absent = checked
        .iter()
        .filter(|checked| checked.fingerprint().is_none() && used.contains(&checked.input));
    let absent: Vec<String> = absent.map(|checked| file_name(&checked.input.path)).collect();
    let is_on_excerpt =
        review.excerpts.iter().any(|excerpt| part.vector_sets.iter().any(|set| excerpt.is(set)));
    let needs = [
        (!absent.is_empty()).then(|| some_of(&absent)),
        (claim.needs_full_vectors && is_on_excerpt).then(|| "the full vectors".into()),
        claim.lacks_corrections.then(|| "the author's corrections or labels".into()),
    ];
    needs.into_iter().flatten().collect()
}

fn table(title: &str, review: &Review, numbers: &[&Number]) -> Table {
    let rows = numbers.iter().map(|number| {
        let verdict = number
            .matches
            .map_or("not checked", |matches| if matches { "matches" } else { "differs" });
        let [author, here] = number.values.map(|value| value.map_or(Cell::Empty, Value::cell));
        let topic = match review.original.len() {
            1 => number.topic.clone(),
            _ => format!("{} · {}", number.analysis, number.topic),
        };
        Row::named(&topic, vec![Cell::text(&number.name), author, here, Cell::text(verdict)])
    });
    let columns = vec![
        Column::text("Result"),
        Column::text("Measure"),
        Column::number("Author", "As the author's computer had it, from the full files."),
        Column::number("Here", "As computed on this computer. The comparison is before rounding."),
        Column::text("Verdict"),
    ];
    Table::new(title, columns, rows.collect())
}

fn input_table(review: &Review, checked: &[Checked], known: &Fingerprints) -> Table {
    let full = review.excerpts_in_use().map(|excerpt| {
        Row::named(
            &excerpt.full_name(),
            [Kind::Vectors.name(), "excerpt only", &excerpt.fingerprint.sha256]
                .map(Cell::text)
                .into(),
        )
    });
    let is_excerpt = |checked: &&Checked| {
        review.excerpts.iter().any(|excerpt| excerpt.name == file_name(&checked.input.path))
    };
    let others = checked.iter().filter(|checked| !is_excerpt(checked)).map(|checked| {
        let state = match checked.state {
            State::Unchanged(_) => "same as the author's",
            State::Changed(_) => "not the author's",
            State::New(_) => "no checksum to compare",
            State::Missing(_) => "not shared",
        };
        let sha256 = known.get(&checked.input.path).map_or("", |authors| &authors.sha256);
        Row::named(
            &file_name(&checked.input.path),
            [checked.input.kind.name(), state, sha256].map(Cell::text).into(),
        )
    });
    let columns = ["File", "Kind", "Here", "SHA-256"].map(Column::text).into();
    Table::new("The author's inputs", columns, full.chain(others).collect()).listing()
}
