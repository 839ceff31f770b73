//! Which group a word's label names.

use std::sync::Arc;

use super::WordList;
use crate::text::folded;

const NO_LABEL: [&str; 8] = ["", "neither", "none", "neutral", "na", "n/a", "-", "both"];
const SYNONYMS: [&[&str]; 2] = [
    &["women", "woman", "female", "females", "feminine", "f", "w"],
    &["men", "man", "male", "males", "masculine", "m"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    NoGroup,
    /// The group's own name, in any letter case.
    Named(usize),
    /// Another word for the group (*female* for *women*), or a part of its name (*women* for *women-2022*).
    Implied(usize),
    Unknown,
}

impl Meaning {
    pub fn of(label: Option<&str>, groups: &[String; 2]) -> Self {
        let Some(label) = label.map(folded) else { return Self::NoGroup };
        if let Some(group) = groups.iter().position(|name| folded(name) == label) {
            return Self::Named(group);
        }
        if NO_LABEL.contains(&label.as_str()) {
            return Self::NoGroup;
        }
        let synonyms =
            SYNONYMS.into_iter().find(|words| words.contains(&label.as_str())).unwrap_or_default();
        let implies = |name: &String| {
            folded(name)
                .split(|c: char| !c.is_alphanumeric())
                .any(|part| part == label || synonyms.contains(&part))
        };
        match groups.each_ref().map(implies) {
            [true, false] => Self::Implied(0),
            [false, true] => Self::Implied(1),
            _ => Self::Unknown,
        }
    }

    pub fn group(self) -> Option<usize> {
        match self {
            Self::Named(group) | Self::Implied(group) => Some(group),
            Self::NoGroup | Self::Unknown => None,
        }
    }
}

/// The groups' names, told apart if they are the same.
pub fn distinct_names(groups: &[Arc<WordList>; 2]) -> [String; 2] {
    let names = groups.each_ref().map(|group| group.name.as_str());
    let same = names[0].to_lowercase() == names[1].to_lowercase();
    [0, 1].map(
        |group| if same { format!("{} {}", names[group], group + 1) } else { names[group].into() },
    )
}
