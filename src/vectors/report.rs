//! What there is to say about a set of vectors.

use serde::Serialize;

use super::Vectors;
use super::index::{Defect, problem_with};
use crate::jobs::Progress;
use crate::report::wording::{count, counted};
use crate::report::{Block, Report};
use crate::{Problem, Result};

#[derive(Debug, Serialize)]
pub struct Info {
    pub name: String,
    pub format: String,
    /// Distinct words with a usable vector.
    pub words: usize,
    pub dims: usize,
    pub rows: usize,
    /// Further spellings that share a row with one of the words.
    pub aliases: usize,
    pub by_frequency: bool,
    pub subset_of: Option<String>,
    #[serde(skip)]
    pub report: Report,
}

impl Vectors {
    /// The set's size in one line.
    pub fn summary(&self) -> String {
        let words = self.rows()
            - self.index.vocabulary.repeats().partition_point(|&row| (row as usize) < self.rows());
        match self.subset() {
            Some(subset) => format!(
                "A subset: {} of {}, {}",
                count(words),
                counted(subset.full_rows, "word"),
                counted(self.dims(), "dimension")
            ),
            None => format!("{}, {}", counted(words, "word"), counted(self.dims(), "dimension")),
        }
    }

    /// The rows that cannot be used. This reads every number of the file.
    pub fn defects(&self, progress: &Progress) -> Result<Vec<Problem>> {
        let sketch = self.sketch(progress)?;
        let defective: Vec<usize> =
            (0..self.rows()).filter(|&row| sketch.row(row).step < 0.0).collect();
        let problems = Defect::ALL.into_iter().filter_map(|defect| {
            let rows: Vec<usize> = defective
                .iter()
                .copied()
                .filter(|&row| sketch.defect(row) == Some(defect))
                .collect();
            let cause = format!("the vector {}", defect.describe());
            problem_with(
                &rows,
                |row| self.word(row),
                &self.index.spans,
                &cause,
                "Such words count as missing",
            )
        });
        Ok(problems.map(|problem| Problem { source: self.name.clone(), ..problem }).collect())
    }

    pub fn info(&self, progress: &Progress) -> Result<Info> {
        let sketch = self.sketch(progress)?;
        let words = (0..self.rows()).filter(|&row| sketch.row(row).step > 0.0).count();
        let aliases = self.index.vocabulary.aliases();
        let mut report = Report::new(format!(
            "{} has {} in {}.",
            self.name,
            counted(words, "word"),
            counted(self.dims(), "dimension")
        ));
        let order = if self.is_by_frequency() {
            "The rows appear to be in order of frequency."
        } else {
            "The rows are too few or not in order of frequency, so no frequency ranks are shown."
        };
        report.push(Block::Sentence(format!("Format: {}. {order}", self.format())));
        if aliases > 0 {
            report.push(Block::Sentence(format!(
                "{} share a row with one of these words.",
                counted(aliases, "further spelling")
            )));
        }
        if let Some(subset) = self.subset() {
            let text = format!(
                "This is a subset of {} ({}). {}",
                subset.full_name,
                counted(subset.full_rows, "word"),
                subset.notice
            );
            report.push(Block::Sentence(text));
        }
        report.push(Block::Problems);
        report.problems = [self.problems(), self.defects(progress)?].concat();
        Ok(Info {
            name: self.name.clone(),
            format: self.format().into(),
            words,
            dims: self.dims(),
            rows: self.rows(),
            aliases,
            by_frequency: self.is_by_frequency(),
            subset_of: self.subset().map(|subset| subset.full_name.clone()),
            report,
        })
    }
}
