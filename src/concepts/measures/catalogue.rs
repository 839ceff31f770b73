//! What each measure is, and where it comes from.

use serde::{Deserialize, Serialize};

use crate::report::works::{
    AN, BOLUKBASI, CALISKAN, DEV, ETHAYARAJH, GARG, MANZINI, SWEENEY, Work,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Measure {
    #[default]
    Weat,
    SingleCategory,
    Wefat,
    NormDistance,
    Rnsb,
    Mac,
    Ect,
    Ripa,
    DirectBias,
    SemAxis,
}

pub struct Entry {
    /// On the command line, and in JSON.
    pub key: &'static str,
    pub name: &'static str,
    /// Stands before “=”.
    pub symbol: &'static str,
    pub explanation: &'static str,
    /// What a single word's score is.
    pub score: &'static str,
    pub work: &'static Work,
}

impl Measure {
    pub const ALL: [Self; 10] = [
        Self::Weat,
        Self::SingleCategory,
        Self::Wefat,
        Self::NormDistance,
        Self::Rnsb,
        Self::Mac,
        Self::Ect,
        Self::Ripa,
        Self::DirectBias,
        Self::SemAxis,
    ];

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn key(self) -> &'static str {
        self.entry().key
    }

    pub fn has_length_choice(self) -> bool {
        matches!(self, Self::NormDistance | Self::Rnsb | Self::Ect | Self::SemAxis)
    }

    pub(super) fn needs_pairs(self) -> bool {
        matches!(self, Self::Ripa | Self::DirectBias)
    }

    pub(super) fn least_targets(self) -> usize {
        match self {
            Self::Wefat | Self::Ect => 3,
            Self::Weat | Self::Rnsb => 2,
            _ => 1,
        }
    }

    /// The decimal places of its value.
    pub fn places(self) -> usize {
        match self {
            Self::Weat | Self::SingleCategory | Self::Wefat | Self::Ect | Self::Mac => 3,
            _ => 4,
        }
    }

    pub fn entry(self) -> Entry {
        let entry = |key, name, symbol, work, score, explanation| Entry {
            key,
            name,
            symbol,
            explanation,
            score,
            work,
        };
        match self {
            Self::Weat => entry(
                "weat",
                "WEAT",
                "d",
                &CALISKAN,
                "Mean cosine to A minus mean cosine to B",
                "The word-embedding association test scores each target by its mean cosine to A minus that to B. \
                 d is the mean score of X minus that of Y, over the sample standard deviation of all scores. \
                 Being a double difference, it cannot show which side an effect comes from.",
            ),
            Self::SingleCategory => entry(
                "sc-weat",
                "Single-category WEAT",
                "mean d",
                &CALISKAN,
                "d toward A",
                "The single-category WEAT gives each target a d of its own: its mean cosine to A minus that to B, \
                 over the sample standard deviation of its cosines to both. Positive values lean toward A.",
            ),
            Self::Wefat => entry(
                "wefat",
                "WEFAT",
                "r",
                &CALISKAN,
                "d toward A",
                "The word-embedding factual association test is Pearson's correlation between each word's \
                 single-category d and a real figure about that word.",
            ),
            Self::NormDistance => entry(
                "rnd",
                "Relative norm distance",
                "RND",
                &GARG,
                "Distance to A minus distance to B",
                "The relative norm distance is a target's distance to the mean of A minus its distance to the \
                 mean of B, averaged over the targets. Negative values lean toward A.",
            ),
            Self::Rnsb => entry(
                "rnsb",
                "RNSB",
                "RNSB",
                &SWEENEY,
                "Probability of belonging to B",
                "For the relative negative sentiment bias, a logistic regression learns to tell A (positive) from \
                 B (negative), and gives each target a probability of B. RNSB is the Kullback–Leibler divergence \
                 of those probabilities, scaled to sum to one, from an even spread. Zero is no bias.",
            ),
            Self::Mac => entry(
                "mac",
                "MAC",
                "MAC",
                &MANZINI,
                "Mean cosine distance to A and B",
                "The mean average cosine distance is one minus the cosine of a target and a word of A or B, \
                 averaged within each list and then over lists and targets. One is no association with \
                 either. It does not say which list is nearer.",
            ),
            Self::Ect => entry(
                "ect",
                "ECT",
                "ECT",
                &DEV,
                "Cosine to the mean of A minus that to the mean of B",
                "The embedding coherence test is Spearman's correlation between the targets' cosines to the mean \
                 of A and to the mean of B. At one, both put the targets in the same order. It misses a lean \
                 that all targets share.",
            ),
            Self::Ripa => entry(
                "ripa",
                "RIPA",
                "RIPA",
                &ETHAYARAJH,
                "Inner product with the pairs' directions",
                "The relational inner product association is the dot product of a target's stored vector with the \
                 direction from a word of B to its counterpart in A, averaged over pairs and targets. Positive \
                 values lean toward A. Its scale is that of the vectors' lengths.",
            ),
            Self::DirectBias => entry(
                "direct-bias",
                "Direct bias",
                "direct bias",
                &BOLUKBASI,
                "Cosine to the direction from B to A",
                "Direct bias is the targets' mean absolute cosine to the first principal component of the \
                 differences between paired words of A and B. Zero is no lean to either side.",
            ),
            Self::SemAxis => entry(
                "semaxis",
                "SemAxis",
                "mean cosine",
                &AN,
                "Cosine to the axis from B to A",
                "SemAxis places each target by its cosine to the axis from the mean of B to the mean of A. \
                 Positive values lean toward A.",
            ),
        }
    }
}
