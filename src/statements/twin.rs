//! A statement with its genders swapped.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::gender::Gender;
use crate::gender::names::{self, FirstName, Standing};
use crate::report::wording::capitalised;
use crate::text::{Case, Key, is_before_a_noun, words};

/// These outrank the rows of the reference words, whose pairs do not all work in a sentence.
const PAIRS: [(&str, &str); 13] = [
    ("ms", "mr"),
    ("mrs", "mr"),
    ("lady", "gentleman"),
    ("gals", "guys"),
    ("actress", "actor"),
    ("hostess", "host"),
    ("feminine", "masculine"),
    ("womanly", "manly"),
    ("girly", "boyish"),
    ("maternity", "paternity"),
    ("motherhood", "fatherhood"),
    ("chairwoman", "chairman"),
    ("saleswoman", "salesman"),
];
/// Only the first of each is swapped, since the second is said of anyone.
const ONE_WAY: [&str; 2] = ["actor", "host"];
const NAMES: [[&str; 2]; 8] = [
    ["Mary", "James"],
    ["Sarah", "David"],
    ["Emily", "Michael"],
    ["Laura", "Daniel"],
    ["Anna", "Thomas"],
    ["Susan", "Robert"],
    ["Julia", "Paul"],
    ["Helen", "Steven"],
];

static COUNTERPARTS: LazyLock<FxHashMap<Key, &str>> = LazyLock::new(|| {
    let mut counterparts = FxHashMap::default();
    for (female, male) in PAIRS.into_iter().chain(names::common_pairs()) {
        counterparts.entry(Key::of(female)).or_insert(male);
        if !ONE_WAY.contains(&male) {
            counterparts.entry(Key::of(male)).or_insert(female);
        }
    }
    counterparts
});

pub fn twin(text: &str) -> String {
    let (mut swapped, mut copied) = (String::with_capacity(text.len()), 0);
    for word in words(text) {
        let (own, rest) = (&text[word.range()], &text[word.end..]);
        let name = || {
            FirstName::of(word.key)
                .filter(|name| name.standing == Standing::Name && word.case == Case::Title)
                .map(FirstName::gender)
        };
        let other = match COUNTERPARTS.get(&word.key) {
            _ if own.eq_ignore_ascii_case("her") => {
                if is_before_a_noun(rest) {
                    "his"
                } else {
                    "him"
                }
            }
            _ if own.eq_ignore_ascii_case("his") => {
                if is_before_a_noun(rest) {
                    "her"
                } else {
                    "hers"
                }
            }
            Some(other) => other,
            None => match name() {
                Some(gender @ (Gender::Female | Gender::Male)) => {
                    NAMES[own.bytes().map(usize::from).sum::<usize>() % NAMES.len()]
                        [usize::from(gender == Gender::Female)]
                }
                _ => continue,
            },
        };
        swapped += &text[std::mem::replace(&mut copied, word.end)..word.start];
        swapped += &match word.case {
            Case::Lower => other.into(),
            Case::Title => capitalised(other),
            Case::Upper => other.to_uppercase(),
        };
    }
    swapped + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pronouns_nouns_titles_and_names_are_swapped_in_their_own_case() {
        assert_eq!(
            twin("She's lost her keys, so ask her. Give her a day."),
            "He's lost his keys, so ask him. Give him a day."
        );
        assert_eq!(
            twin("MEN like Mr. Lane; the choice is his 🙂"),
            "WOMEN like Ms. Lane; the choice is hers 🙂"
        );
        assert!(
            NAMES.iter().any(|[_, man]| twin("Jennifer will host.") == format!("{man} will host."))
        );
    }
}
