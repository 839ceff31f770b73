//! The statements of a file.

use std::sync::Arc;

use super::models::Example;
use super::twin::twin;
use crate::Problem;
use crate::text::folded;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub text: Arc<str>,
    /// Its line, row or paragraph in the file.
    pub line: usize,
    /// Whether the file calls it sexist.
    pub label: Option<bool>,
    /// Statements of one group stay in one fold.
    pub group: Option<Box<str>>,
}

impl Statement {
    pub fn new(text: &str, line: usize) -> Self {
        Self { text: text.into(), line, label: None, group: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Corpus {
    pub name: String,
    pub is_invented: bool,
    pub statements: Vec<Statement>,
    pub problems: Vec<Problem>,
}

impl Corpus {
    pub fn texts(&self) -> Vec<&str> {
        self.statements.iter().map(|statement| &*statement.text).collect()
    }

    pub fn twins(&self) -> Vec<String> {
        self.statements.iter().map(|statement| twin(&statement.text)).collect()
    }

    /// The labelled statements. The user's own labels outrank the file's.
    pub fn examples(&self, own: &super::Labels) -> Vec<Example> {
        let labelled = self.statements.iter().filter_map(|statement| {
            let is_sexist = own.get(&*statement.text).copied().or(statement.label)?;
            Some(Example {
                text: statement.text.to_string(),
                is_sexist,
                group: statement.group.as_deref().map(Into::into),
            })
        });
        labelled.collect()
    }
}

/// As people write it in a table.
pub fn parse_label(cell: &str) -> Option<bool> {
    let cell = folded(Some(cell).filter(|cell| cell.len() <= 60)?);
    // Nothing else is dropped: “sexist?” is no answer.
    match cell.replace([' ', '-', '_'], "").as_str() {
        "yes" | "y" | "true" | "sexist" | "sexism" | "misogynistic" | "misogynous" | "hateful"
        // Excel translates TRUE and FALSE.
        | "wahr" | "vrai" | "verdadero" | "waar" => Some(true),
        "no" | "n" | "false" | "neutral" | "none" | "notsexist" | "nonsexist" | "nonmisogynistic"
        | "nonhateful" | "falsch" | "faux" | "falso" | "onwaar" => Some(false),
        _ => match cell.replace(',', ".").parse() {
            Ok(1.0_f64) => Some(true),
            Ok(0.0) => Some(false),
            _ => None,
        },
    }
}
