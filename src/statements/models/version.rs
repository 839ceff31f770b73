//! The nine rows of the paper's table 1.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Metrics;
use super::network::Design;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Version {
    V1a,
    V1b,
    V2,
    V3a,
    V3b,
    V3c,
    V4a,
    V4b,
    V4c,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Embedding {
    /// Drawn at random, and learnt with the rest of the model.
    Random,
    /// The vectors in use.
    Glove,
    /// A second set, from the user's file.
    GnGlove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Logistic,
    Trees,
    Network(Design),
}

impl Version {
    pub const ALL: [Self; 9] = {
        use Version::*;
        [V1a, V1b, V2, V3a, V3b, V3c, V4a, V4b, V4c]
    };

    pub fn name(self) -> &'static str {
        ["V1a", "V1b", "V2", "V3a", "V3b", "V3c", "V4a", "V4b", "V4c"][self as usize]
    }

    /// Such as “GloVe + BiLSTM + attention”.
    pub fn description(self) -> String {
        let method = match self {
            Self::V1a => "logistic regression",
            Self::V1b => "boosted trees",
            Self::V2 => "LSTM",
            Self::V3a | Self::V3b | Self::V3c => "BiLSTM",
            Self::V4a | Self::V4b | Self::V4c => "BiLSTM + attention",
        };
        format!("{} + {method}", self.embedding().name())
    }

    pub fn embedding(self) -> Embedding {
        match self {
            Self::V3a | Self::V4a => Embedding::Random,
            Self::V3c | Self::V4c => Embedding::GnGlove,
            Self::V1a | Self::V1b | Self::V2 | Self::V3b | Self::V4b => Embedding::Glove,
        }
    }

    /// What the paper reports, on its own statements.
    pub fn paper(self) -> Metrics<f64> {
        let (precision, recall, f1) = match self {
            Self::V1a => (0.81, 0.86, 0.83),
            Self::V1b => (0.82, 0.84, 0.83),
            Self::V2 => (0.80, 0.87, 0.83),
            Self::V3a => (0.80, 0.77, 0.79),
            Self::V3b | Self::V3c => (0.82, 0.89, 0.85),
            Self::V4a => (0.71, 0.81, 0.76),
            Self::V4b => (0.84, 0.93, 0.88),
            Self::V4c => (0.82, 0.92, 0.87),
        };
        Metrics { precision, recall, f1 }
    }

    /// The authors' number of epochs, for the networks.
    pub fn epochs(self) -> Option<usize> {
        self.design().map(|design| design.epochs)
    }

    pub fn has_attention(self) -> bool {
        self.design().is_some_and(|design| design.has_attention)
    }

    fn design(self) -> Option<Design> {
        match self.method(None) {
            Method::Network(design) => Some(design),
            Method::Logistic | Method::Trees => None,
        }
    }

    /// With `epochs` in place of the authors' number, if given.
    pub(super) fn method(self, epochs: Option<usize>) -> Method {
        let (layers, directions, has_attention, usual_epochs) = match self {
            Self::V1a => return Method::Logistic,
            Self::V1b => return Method::Trees,
            Self::V2 => (2, 1, false, 30),
            Self::V3a | Self::V3b | Self::V3c => (2, 2, false, 25),
            Self::V4a | Self::V4b | Self::V4c => (1, 2, true, 30),
        };
        let epochs = epochs.unwrap_or(usual_epochs);
        Method::Network(Design { layers, directions, has_attention, epochs })
    }
}

impl Embedding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Glove => "GloVe",
            Self::GnGlove => "GN-GloVe",
        }
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |version: &Self| version.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::new(format!("There is no model “{text}”. Choose one of {names}."))
        })
    }
}
