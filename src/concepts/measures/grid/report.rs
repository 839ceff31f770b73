//! The grid as tables and figures.

use std::sync::Arc;

use super::{Grid, Inputs};
use crate::Result;
use crate::concepts::measures::Measure;
use crate::concepts::measures::query::Material;
use crate::report::charts::{Effect, forest_opening};
use crate::report::figure::{Axis, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{capitalised, count, counted, decimal, interval, listed, shortened};
use crate::report::{Block, Dataset, Figure, Report, Set, Subject};
use crate::stats::resampling::{Bounded, RESAMPLES};
use crate::vectors::Vectors;

impl Grid {
    /// For a column or an axis.
    fn short_name(&self, set: &Vectors) -> String {
        set.projection()
            .map_or(shortened(self.name(set), 22), |by| capitalised(&by.recipe.method.name()))
    }

    /// Each set's year, if two or more have different ones.
    fn years(&self) -> Option<Vec<Option<u16>>> {
        let years: Vec<Option<u16>> = self.sets.iter().map(|set| self.year(set)).collect();
        let known: Vec<u16> = years.iter().flatten().copied().collect();
        (known.len() > 1 && known.windows(2).all(|pair| pair[0] < pair[1])).then_some(years)
    }

    fn headline(&self) -> String {
        let sets = counted(self.sets.len(), "set");
        if let [set] = &self.sets[..] {
            return format!("{} on {}.", counted(self.rows.len(), "measure"), set.name());
        }
        let differs = |cells: &[Result<Bounded>]| {
            let found = || cells.iter().flatten();
            found().any(|one| found().any(|other| one.ci[0] > other.ci[1]))
        };
        let apart = self.rows.iter().filter(|(_, cells)| differs(cells));
        match &apart.map(|(measure, _)| measure.name()).collect::<Vec<&str>>()[..] {
            [] => format!("On every measure, the intervals of the {sets} of vectors overlap."),
            names => format!("The {sets} of vectors clearly differ on {}.", listed(names)),
        }
    }

    pub(super) fn describe(&mut self, inputs: &Inputs) {
        let mut report = std::mem::take(&mut self.report);
        report.headline = self.headline();
        let parts = match &inputs.material {
            Material::Study { targets, groups, .. } => format!(
                "The targets are “{}”, A is “{}” and B is “{}”. WEFAT holds “{}” against the lean toward “{2}”, \
                 and RNSB holds the groups' own words against pleasant and unpleasant ones.",
                targets.name, groups[1].name, groups[0].name, inputs.facts.name
            ),
            Material::Lists { targets, poles } => {
                let names: Vec<String> =
                    targets.iter().map(|list| format!("“{}”", list.name)).collect();
                format!(
                    "The targets are {}, A is “{}” and B is “{}”.{}",
                    listed(&names),
                    poles[0].name,
                    poles[1].name,
                    if names.len() > 1 {
                        " Only the WEAT compares the lists of targets; the other measures pool them."
                    } else {
                        ""
                    }
                )
            }
        };
        let method = format!(
            "{parts} Each interval is the percentile interval of {} resamples of the words (seed {}).{}",
            count(RESAMPLES),
            inputs.settings.seed,
            if inputs.shared_words && self.sets.len() > 1 {
                " Only words that all sets have were used."
            } else {
                ""
            }
        );
        report.push(Block::Note(method.clone()));
        let table = self.table(&mut report);
        report.push_table(table);
        if self.sets.len() > 1 {
            let figures: Vec<Figure> =
                self.rows.iter().filter_map(|row| self.figure(row)).collect();
            report.blocks.extend(figures.chunks(2).map(|pair| Block::Figures(pair.to_vec())));
        }
        report.push(Block::Problems);
        let cells = self.rows.iter().flat_map(|(measure, cells)| self.rows_of(*measure, cells));
        let all = Table::new("All values", value_columns(), cells.collect()).listing();
        report.data.push(Dataset::of_table(
            "grid",
            "One row for each measure and set of vectors",
            &all,
        ));
        if self.sets.len() > 2 {
            report.push_table(all);
        }

        let write_up = &mut report.write_up;
        let measures = self.rows.iter().map(|(measure, _)| {
            format!("{} ({})", measure.name(), write_up.cite(measure.entry().work))
        });
        let measures = listed(&measures.collect::<Vec<String>>());
        let sets = listed(&self.sets.iter().map(|set| set.described(write_up)).collect::<Vec<_>>());
        write_up.methods.push(format!("We computed {measures} on {sets}. {method}"));
        write_up.results.push(report.headline.clone());
        self.report = report;
    }

    fn rows_of(&self, measure: Measure, cells: &[Result<Bounded>]) -> Vec<Row> {
        let row = |(set, cell): (&Arc<Vectors>, &Result<Bounded>)| {
            let (&Bounded { value, ci }, places) = (cell.as_ref().ok()?, measure.places());
            let cells = vec![
                Cell::text(self.name(set)),
                Cell::Decimal(value, places),
                Cell::Interval(ci, places),
            ];
            Some(
                Row::named(measure.name(), cells)
                    .opening(Subject::Set(self.cell_title(measure, set).into())),
            )
        };
        self.sets.iter().zip(cells).filter_map(row).collect()
    }

    pub(crate) fn table(&self, report: &mut Report) -> Table {
        let (years, with_intervals) = (self.years().unwrap_or_default(), self.sets.len() <= 2);
        let mut columns = vec![Column::text("Measure")];
        for (place, set) in self.sets.iter().enumerate() {
            let year = years.get(place).copied().flatten();
            let name = year.map_or_else(|| self.short_name(set), |year| year.to_string());
            columns.push(Column::number(name, format!("The value on {}.", self.name(set))));
            columns.extend(with_intervals.then(interval_column));
        }
        let rows = self.rows.iter().map(|(measure, cells)| {
            let places = measure.places();
            let shown = cells.iter().flat_map(|cell| {
                let both = match cell {
                    Ok(cell) => {
                        [Cell::Decimal(cell.value, places), Cell::Interval(cell.ci, places)]
                    }
                    Err(_) => [Cell::Empty, Cell::Empty],
                };
                both.into_iter().take(1 + usize::from(with_intervals))
            });
            let mut behind = self.rows_of(*measure, cells);
            behind.iter_mut().for_each(|row| _ = row.cells.remove(0));
            let behind = Table::new("", value_columns().split_off(1), behind);
            let set =
                report.add_set(Set::of_table(measure.name(), measure.entry().explanation, behind));
            Row::named(measure.name(), shown.collect()).opening(set)
        });
        Table::new("Measures by vectors", columns, rows.collect()).with_note(
            "Each measure has a scale of its own, and cosines differ in scale from set to set. d and r compare best.",
        )
    }

    /// A forest plot, or a line over the years.
    fn figure(&self, (measure, cells): &(Measure, Vec<Result<Bounded>>)) -> Option<Figure> {
        let found: Vec<(&Arc<Vectors>, Bounded)> = self
            .sets
            .iter()
            .zip(cells)
            .filter_map(|(set, cell)| Some((set, *cell.as_ref().ok()?)))
            .collect();
        let subject = |set: &Vectors| Subject::Set(self.cell_title(*measure, set).into());
        let (title, label) = (measure.name(), measure.entry().symbol);
        let dated: Vec<_> = found
            .iter()
            .filter_map(|&(set, cell)| Some((f64::from(self.year(set)?), set, cell)))
            .collect();
        if self.years().is_none() || dated.len() < 2 {
            let effects = found.iter().map(|(set, Bounded { value, ci })| Effect {
                name: self.short_name(set),
                value: *value,
                interval: *ci,
                tone: Tone::Strong,
            });
            let subjects: Vec<Subject> = found.iter().map(|(set, _)| subject(set)).collect();
            let caption = "The value on each set, with its 95% interval.";
            let figure =
                forest_opening(title, caption, label, &effects.collect::<Vec<_>>(), &subjects);
            return (!found.is_empty()).then_some(figure);
        }
        let line = Shape::Path(dated.iter().map(|(year, _, cell)| [*year, cell.value]).collect());
        let estimates = dated.iter().map(|&(x, set, Bounded { value, ci })| {
            Mark::new(Shape::Estimate { x, value, interval: ci }, Tone::Strong)
                .standing_for(subject(set))
                .with_hint(format!(
                    "{} {}",
                    decimal(value, measure.places()),
                    interval(ci, measure.places())
                ))
        });
        Some(Figure {
            title: title.into(),
            caption: "The value in each year's vectors, with its 95% interval.".into(),
            x: Axis::spanning("Year", dated.iter().map(|(year, ..)| *year)),
            y: Axis::spanning(
                label,
                dated.iter().flat_map(|(.., cell)| [cell.ci[0], cell.ci[1], cell.value]),
            ),
            marks: std::iter::once(Mark::new(line, Tone::Neutral)).chain(estimates).collect(),
            legend: Vec::new(),
            layout: Layout::Strip,
        })
    }
}

fn interval_column() -> Column {
    Column::number("95% CI", "How far the value could move with other words like these.")
}

fn value_columns() -> Vec<Column> {
    let value = Column::number("Value", "The measure's value.");
    vec![Column::text("Measure"), Column::text("Vectors"), value, interval_column()]
}
