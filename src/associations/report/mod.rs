//! The study as reports: the groups, the checks, the cues, and what is behind each number.

pub mod behind;
pub mod checks;
mod figures;
pub mod groups;
mod write_up;

use super::comparison::Comparison;
use crate::report::table::Column;
use crate::report::{Block, Report};

/// Similarities differ in the third decimal.
const PLACES: usize = 4;

/// `female − male`
fn contrast(comparison: &Comparison) -> String {
    let [first, second] = comparison.compared();
    format!("{} − {}", first.name, second.name)
}

fn similarity_column() -> Column {
    Column::number("Similarity", "The mean cosine between cues and responses: higher is closer")
}

/// Marks every part of the sample's results, since any one of them may be shown alone.
fn finished(comparison: &Comparison, mut report: Report) -> Report {
    if comparison.scores.survey.is_invented {
        if !report.headline.is_empty() {
            report.headline.insert_str(0, "Invented sample: ");
        }
        for block in &mut report.blocks {
            match block {
                Block::Figures(figures) => {
                    figures.iter_mut().for_each(|figure| figure.title += " (invented)")
                }
                Block::Tables(tables) => {
                    tables.iter_mut().for_each(|table| table.title += " (invented)")
                }
                _ => {}
            }
        }
    }
    report
}
