//! Words that a class is never shown, and that are never suggested for a list.

use std::sync::LazyLock;

/// Innocent words that a pattern would catch.
const SPARED: [&str; 15] = [
    "bustard",
    "costard",
    "custard",
    "dotard",
    "leotard",
    "mustard",
    "petard",
    "unitard",
    "shiitake",
    "shitake",
    "fukuoka",
    "fukushima",
    "fukuda",
    "fukien",
    "assess",
];

static PATTERNS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/lessons/hidden-words.txt").lines();
    lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
});

/// The first slur or obscene word in `text`.
pub fn offence(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_alphanumeric()).find(|word| is_listed(&word.to_lowercase()))
}

pub fn is_fit(text: &str) -> bool {
    offence(text).is_none()
}

/// Enough of `word` for its author to find it.
pub fn masked(word: &str) -> String {
    word.chars().take(1).chain(word.chars().skip(1).map(|_| '*')).collect()
}

fn is_listed(word: &str) -> bool {
    let takes_es = |stem: &&str| stem.ends_with(['s', 'x', 'h', 'o']);
    let singulars = [word.strip_suffix('s'), word.strip_suffix("es").filter(takes_es)];
    let forms = || singulars.into_iter().flatten().chain([word]);
    let fits = |pattern: &str, form: &str| {
        let core = pattern.trim_matches('*');
        match (pattern.starts_with('*'), pattern.ends_with('*')) {
            (true, true) => form.contains(core),
            (true, false) => form.ends_with(core),
            (false, true) => form.starts_with(core),
            (false, false) => form == core,
        }
    };
    !forms().any(|form| SPARED.contains(&form))
        && forms().any(|form| PATTERNS.iter().any(|pattern| fits(pattern, form)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_listed_word_are_hidden_and_lookalikes_are_not() {
        assert!(["Idiots", "you-MORON", "fatass's", "asses"].iter().all(|text| !is_fit(text)));
        let innocent = "Scunthorpe class assess spices cocktail therapist grape hoses mustard analysis \
                        title Dickens raccoon Japan lesbian gay queer Jew trans";
        assert_eq!(offence(innocent), None);
    }
}
