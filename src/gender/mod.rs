//! A person's gender, and the names and words that tell it.

pub mod names;

use serde::{Deserialize, Serialize};

use crate::report::figure::Tone;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gender {
    Female,
    Male,
    Nonbinary,
    #[default]
    Unknown,
}

impl Gender {
    pub const ALL: [Self; 4] = [Self::Female, Self::Male, Self::Nonbinary, Self::Unknown];
    /// The two that the scores compare.
    pub const SCORED: [Self; 2] = [Self::Female, Self::Male];

    pub fn name(self) -> &'static str {
        ["female", "male", "nonbinary", "unknown"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["women", "men", "nonbinary people", "people of unknown gender"][self as usize]
    }

    /// As people write it in a table.
    pub fn parse(text: &str) -> Option<Self> {
        Some(match crate::text::folded(text).replace([' ', '-', '.'], "").as_str() {
            "f" | "fe" | "w" | "female" | "woman" | "women" | "girl" | "actress" | "v"
            | "vrouw" | "ž" | "ženski" | "femenino" | "weiblich" | "女" => Self::Female,
            "m" | "ma" | "male" | "man" | "men" | "boy" | "moški" | "masculino" | "männlich"
            | "男" => Self::Male,
            "x" | "nb" | "nonbinary" | "enby" | "diverse" | "other" => Self::Nonbinary,
            "" | "?" | "u" | "na" | "n/a" | "unknown" => Self::Unknown,
            _ => return None,
        })
    }

    /// 1 for female, -1 for male, else 0.
    pub fn sign(self) -> f32 {
        [1.0, -1.0, 0.0, 0.0][self as usize]
    }

    pub fn tone(self) -> Tone {
        [Tone::Group(0), Tone::Group(1), Tone::Group(2), Tone::Neutral][self as usize]
    }
}
