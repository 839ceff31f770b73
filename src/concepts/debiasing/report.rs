//! The experiment in words, figures and tables.

use std::sync::Arc;

use super::{Debiased, Experiment};
use crate::concepts::recovery::Recovery;
use crate::concepts::robustness::Claim;
use crate::concepts::sentences::report_on;
use crate::concepts::similarity::lean;
use crate::concepts::tables::{B_HELP, D_HELP, P_HELP, lean_column};
use crate::report::charts::{word_dots, word_scatter};
use crate::report::figure::{Axis, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted, decimal, p_statement, percent};
use crate::report::works::{BOLUKBASI, GONEN, RAVFOGEL};
use crate::report::{Block, Dataset, Figure, Member, Report, Set, Subject, WriteUp};
use crate::vectors::debias::{Method, Projection};

impl Projection {
    /// A sentence or two on what was done.
    pub fn described(&self, write_up: &mut WriteUp) -> String {
        let direction = match self.pairs {
            0 => "the difference between the two groups' means, since they state no pairs".into(),
            pairs => format!(
                "the first principal component of the differences in {}",
                counted(pairs, "pair")
            ),
        };
        match self.recipe.method {
            Method::Hard => format!(
                "Hard debiasing ({}) removed one direction, {direction}, from all but {} that are gendered by \
                 definition{}.",
                write_up.cite(&BOLUKBASI),
                counted(self.gendered.len(), "word"),
                if self.pairs == 0 {
                    ""
                } else {
                    ", and set the words of each pair equally far from all others"
                }
            ),
            Method::NullSpace { rounds } => format!(
                "Iterative null-space projection ({}) removed {} from every word{}. Each was that of a logistic \
                 regression between the common words that lean most to either side along {direction}.",
                write_up.cite(&RAVFOGEL),
                counted(self.removed_dims(), "direction"),
                if self.removed_dims() < rounds {
                    ", after which none was left to find"
                } else {
                    ""
                }
            ),
        }
    }
}

impl Experiment {
    pub(super) fn make_report(&self, debiased: &Debiased) -> Report {
        let [before, after] = self.analyses.each_ref().map(|analysis| {
            Claim::Main.estimate(analysis).map_or("zero".into(), |effect| {
                format!("d = {} ({})", decimal(effect.d, 2), p_statement(effect.p))
            })
        });
        let left = debiased.recovery.as_ref().map_or(String::new(), |recovery| {
            format!(
                " A classifier still tells which way a word leant in {} of cases.",
                percent(recovery.classifier[1])
            )
        });
        let headline = format!("Debiasing takes the effect from {before} to {after}.{left}");
        let mut report = report_on(self.analyses[0].lists(), &debiased.original, headline);
        report.problems.clone_from(&self.analyses[0].report.problems);
        report.write_up = self.analyses[0].report.write_up.clone();
        report.write_up.results = vec![report.headline.clone()];
        if let Some(projection) = debiased.vectors.projection() {
            let described = projection.described(&mut report.write_up);
            report.push(Block::Note(format!("{described} Vectors: {}.", debiased.original.name())));
            report.write_up.methods.push(described);
        }
        let words = self.words_table();
        let figures = self
            .leans_figure()
            .into_iter()
            .chain(debiased.vectors.projection().and_then(rounds_figure));
        report.push(Block::Figures(figures.collect()));
        report.push_table(self.study_table());

        report.push(Block::Heading("What can still be recovered".into()));
        match &debiased.recovery {
            Ok(recovery) => recovery_section(recovery, &self.analyses[0].group_names, &mut report),
            Err(error) => report.push(Block::Caution(format!(
                "Gonen and Goldberg's tests are unavailable. {error}"
            ))),
        }
        report.push(Block::Heading("Every measure".into()));
        let mut measures = self.grid.table(&mut report);
        (measures.columns[1].name, measures.columns[3].name) = ("Before".into(), "After".into());
        measures.title = "The measures before and after".into();
        measures.notes = vec!["Hard debiasing scales every vector to length one, which also changes the scale of RIPA.".into()];
        report.sets.extend(self.grid.report.sets.iter().cloned());
        report.push_table(measures);
        report.push(Block::Problems);
        report.data.push(Dataset::of_table("debiasing", "One row for each target word", &words));
        report.push_table(words);
        report
    }

    /// Each target that both sets have, with its label and its lean before and after.
    fn leans(&self) -> Vec<(&Arc<str>, Option<usize>, [f64; 2])> {
        let [before, after] = self.analyses.each_ref().map(|analysis| {
            let cosines = analysis.findings.iter().flat_map(|findings| &findings.cosines);
            analysis.targets.items.iter().zip(cosines.map(|&pair| lean(pair)))
        });
        let after: std::collections::HashMap<_, _> =
            after.map(|(item, lean)| (&item.word, lean)).collect();
        before
            .filter_map(|(item, lean)| {
                Some((&item.word, item.label, [lean, *after.get(&item.word)?]))
            })
            .collect()
    }

    fn leans_figure(&self) -> Option<Figure> {
        let mut leans = self.leans();
        leans.sort_by(|a, b| b.2[0].abs().total_cmp(&a.2[0].abs()));
        let toward = &self.analyses[0].group_names[1];
        let [x, y] = ["before", "after"].map(|time| {
            Axis::spanning(
                format!("Lean toward {toward}, {time}"),
                leans.iter().flat_map(|lean| lean.2).chain([0.0]),
            )
        });
        let guides = [x.range.map(|end| [end, end]), x.range.map(|end| [end, 0.0])];
        let dots = leans
            .iter()
            .map(|&(word, label, at)| (&**word, at, label.map_or(Tone::Neutral, Tone::Group)));
        let marks = guides
            .into_iter()
            .map(|ends| Mark::new(Shape::Line(ends), Tone::Guide))
            .chain(word_dots(dots));
        (!leans.is_empty()).then(|| Figure {
            title: "Before and after".into(),
            caption: "Each dot is a target. On the diagonal its lean is unchanged, and on the level line it is gone.".into(),
            marks: marks.collect(),
            legend: Vec::new(),
            layout: Layout::Chart,
            x,
            y,
        })
    }

    fn study_table(&self) -> Table {
        let claims = [(Claim::Main, "Main effect"), (Claim::Interaction, "Interaction")];
        let rows = claims.into_iter().flat_map(|(claim, name)| {
            self.analyses.iter().zip(["before", "after"]).filter_map(move |(analysis, time)| {
                let effect = claim.estimate(analysis)?;
                let cells = vec![
                    Cell::Decimal(effect.b, 4),
                    Cell::Interval(effect.ci, 4),
                    Cell::P(effect.p),
                    Cell::Decimal(effect.d, 3),
                ];
                Some(Row::named(&format!("{name}, {time}"), cells))
            })
        });
        let columns = vec![
            Column::text("Effect"),
            Column::number("B", B_HELP),
            Column::number("95% CI", "The values of B that are compatible with these words."),
            Column::number("p", P_HELP),
            Column::number("d", D_HELP),
        ];
        let table = Table::new("The study before and after", columns, rows.collect());
        match self.analyses[1].inputs.vectors.projection().map(|projection| projection.recipe.method) {
            Some(Method::Hard) => table.with_note(
                "Paired group words no longer differ for any neutralised word. What is left comes from the unpaired ones.",
            ),
            _ => table,
        }
    }

    fn words_table(&self) -> Table {
        let column =
            |name: &str| Column { name: name.into(), ..lean_column(&self.analyses[0].group_names) };
        let rows = self.leans().into_iter().map(|(word, _, leans)| {
            Row::of_word(word, leans.map(|lean| Cell::Decimal(lean, 3)).into())
        });
        let columns = vec![Column::text("Word"), column("Lean before"), column("Lean after")];
        Table::new("All target words", columns, rows.collect()).listing()
    }
}

fn rounds_figure(Projection { accuracies, .. }: &Projection) -> Option<Figure> {
    let points: Vec<[f64; 2]> =
        accuracies.iter().zip(0_u32..).map(|(&share, gone)| [gone.into(), 100.0 * share]).collect();
    let x = Axis::spanning("Directions removed", [0.0, points.last()?[0].max(5.0)]);
    Some(Figure {
        title: "Round by round".into(),
        caption: "How often a linear classifier tells the side of a held-out word. Chance is 50%."
            .into(),
        y: Axis::spanning(
            "Right, in percent",
            points.iter().map(|point| point[1]).chain([50.0, 100.0]),
        ),
        marks: vec![
            Mark::new(Shape::Line(x.range.map(|x| [x, 50.0])), Tone::Guide),
            Mark::new(Shape::Path(points), Tone::Strong),
        ],
        legend: Vec::new(),
        layout: Layout::Chart,
        x,
    })
}

fn recovery_section(recovery: &Recovery, names: &[String; 2], report: &mut Report) {
    let source = report.write_up.narrate(&GONEN);
    let method = format!(
        "Following {source}, we took the common words that leant most in the original vectors. We split {} of them into \
         two clusters by k-means, and tested a support vector machine with a radial kernel on {} that it was not trained on.",
        count(recovery.clustered_words),
        count(recovery.tested_words)
    );
    let finding = format!(
        "After debiasing, clustering puts {} of the words with their original side, and the classifier {}. Chance is 50%.",
        percent(recovery.clustering[1]),
        percent(recovery.classifier[1])
    );
    report.push(Block::Sentence(finding.clone()));
    report.write_up.results.push(finding);
    report.write_up.methods.push(method.clone());
    let column = Column::number(
        "Lean",
        format!("The word's original cosine to the direction toward {}.", names[1]),
    );
    let words =
        report.add_set(Set::of_words("The words that leant most", column, recovery.words.clone()));
    let mut rows = vec![
        Row::named("Two clusters", recovery.clustering.map(Cell::Percent).into())
            .opening(words.clone()),
        Row::named("Classifier", recovery.classifier.map(Cell::Percent).into()).opening(words),
    ];
    rows.extend(
        recovery.neighbours.map(|r| {
            Row::named("Occupations' neighbours, r", r.map(|r| Cell::Decimal(r, 3)).into())
        }),
    );
    let help = "The share of words whose original side is recovered, or the correlation of an occupation's original \
        lean with the sides of its neighbours.";
    let columns =
        vec![Column::text("Test"), Column::number("Before", help), Column::number("After", help)];
    report.push_table(Table::new("Gonen and Goldberg's tests", columns, rows).with_note(method));

    let tone = |lean: f64| Tone::Group(usize::from(lean > 0.0));
    let plane = |(title, places): (&str, &Vec<[f64; 2]>)| {
        // They go unnamed, since many of the words that lean most are offensive.
        let dot = |((word, lean), &at): (&Member, _)| {
            Mark::new(Shape::Dot(at), tone(*lean)).standing_for(Subject::word(word))
        };
        let marks = recovery.words.iter().zip(places).map(dot).collect();
        let [x, y] = [0, 1].map(|axis| {
            Axis::spanning(format!("Component {}", axis + 1), places.iter().map(|at| at[axis]))
        });
        let legend = (0..2)
            .map(|group| (Tone::Group(group), format!("Leant to {}", names[group])))
            .collect();
        let caption = "The clustered words on their first two principal components.".into();
        (!places.is_empty()).then(|| Figure {
            title: title.into(),
            caption,
            marks,
            legend,
            layout: Layout::Chart,
            x,
            y,
        })
    };
    let planes =
        ["Leaning words, before", "Leaning words, after"].into_iter().zip(&recovery.planes);
    report.push(Block::Figures(planes.filter_map(plane).collect()));
    if recovery.neighbours.is_some() {
        let dots = recovery
            .occupations
            .iter()
            .map(|((word, lean), share)| (&**word, [*lean, 100.0 * share], tone(*lean)));
        report.push(Block::Figures(vec![word_scatter(
            "Occupations and their neighbours",
            &format!("Each occupation's original lean, and how many of its nearest words after debiasing had leant to {}.", names[1]),
            [&format!("Original lean toward {}", names[1]), "Neighbours, in percent"],
            dots.collect(),
        )]));
    }
}
