//! First names, and the common words that say a person's gender.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Gender;
use crate::text::Key;

#[derive(Clone, Copy, Debug)]
pub struct FirstName {
    /// Of its bearers.
    pub female_share: f32,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Common in the US, and nothing but a name.
    Name,
    /// Common in the US, but also a word or a place: Faith, Georgia.
    Word,
    RareInUs,
    OutsideUs,
}

impl FirstName {
    pub fn of(word: Key) -> Option<Self> {
        FIRST_NAMES.get(&word).copied()
    }

    /// The US records drop accents, so *José* is also looked up as *Jose*.
    pub fn spelt(name: &str) -> Option<Self> {
        let bare = || name.nfd().filter(|&letter| !is_combining_mark(letter)).collect::<String>();
        Self::of(Key::of(name)).or_else(|| Self::of(Key::of(&bare())))
    }

    /// The paper's rule: five times as many bearers of one gender as of the other.
    pub fn gender(self) -> Gender {
        match self.female_share {
            0.833.. => Gender::Female,
            ..=0.167 => Gender::Male,
            _ => Gender::Unknown,
        }
    }

    pub fn is_common(self) -> bool {
        matches!(self.standing, Standing::Name | Standing::Word)
    }
}

static FIRST_NAMES: LazyLock<FxHashMap<Key, FirstName>> = LazyLock::new(|| {
    let rows = include_str!("../../assets/first-names.tsv").lines().filter_map(|line| {
        let (name, rest) = line.split_once('\t')?;
        let (per_mille, standing) = rest.split_once('\t')?;
        let standing = match standing {
            "name" => Standing::Name,
            "word" => Standing::Word,
            "rare" => Standing::RareInUs,
            _ => Standing::OutsideUs,
        };
        let female_share = f32::from(per_mille.parse::<u16>().ok()?) / 1000.0;
        Some((Key::of(name), FirstName { female_share, standing }))
    });
    rows.collect::<Vec<(Key, FirstName)>>().into_iter().collect()
});

/// The paper's lexicon: names of one gender that are neither dictionary words nor places.
pub fn lexicon() -> impl Iterator<Item = (Key, Gender)> {
    let names = FIRST_NAMES.iter().filter(|(_, name)| name.standing == Standing::Name);
    names.map(|(&key, name)| (key, name.gender())).filter(|(_, gender)| *gender != Gender::Unknown)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Pronoun,
    /// Stands before a name.
    Title,
    /// Is said to the person.
    Address,
    Noun,
}

/// The rows of `wordlists/references.csv`.
fn rows() -> impl Iterator<Item = &'static str> {
    include_str!("../../wordlists/references.csv")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
}

/// A word for a woman, and its counterpart.
pub fn common_pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    rows()
        .filter_map(|line| line.split(',').next().zip(line.split(',').nth(1)))
        .filter(|(_, male)| !male.is_empty())
}

pub fn common_words() -> impl Iterator<Item = (&'static str, Gender, Role)> {
    rows().flat_map(|line| {
        let role = match line.rsplit(',').next() {
            Some("pronoun") => Role::Pronoun,
            Some("title") => Role::Title,
            Some("address") => Role::Address,
            _ => Role::Noun,
        };
        let words = line.split(',').zip(Gender::SCORED).filter(|(word, _)| !word.is_empty());
        words.map(move |(word, gender)| (word, gender, role))
    })
}
