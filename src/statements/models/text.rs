//! The words of a statement.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

const APOSTROPHES: [char; 3] = ['\'', '’', 'ʼ'];

/// The byte ranges of the runs of letters and digits, with any apostrophes inside them.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(|c: char| !c.is_alphanumeric() && !APOSTROPHES.contains(&c))
        .map(|word| word.trim_matches(APOSTROPHES))
        .filter(|word| !word.is_empty())
        .map(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            start..start + word.len()
        })
}

/// In lower case, with straight apostrophes.
pub fn spelling(word: &str) -> String {
    word.to_lowercase().replace(APOSTROPHES, "'")
}

/// A contraction or possessive as GloVe divides it: `she 's`, `are n't`.
pub fn parts(spelling: &str) -> Option<[&str; 2]> {
    let start = spelling.strip_suffix("n't").map(str::len).or_else(|| spelling.rfind('\''))?;
    Some(spelling.split_at(start).into())
}

/// Equal for statements that differ only in case, spaces and punctuation.
pub fn hash(text: &str) -> u64 {
    let letters =
        words(text).flat_map(|word| text[word].chars()).filter(|c| !APOSTROPHES.contains(c));
    xxh3_64(letters.collect::<String>().to_lowercase().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_keep_inner_apostrophes_and_lose_the_rest() {
        let text = "‘Zoë’s’ well-made 🙂 'plan', no.2";
        let found: Vec<String> = words(text).map(|word| spelling(&text[word])).collect();
        assert_eq!(found, ["zoë's", "well", "made", "plan", "no", "2"]);
        assert_eq!(
            ["aren't", "she's", "she"].map(parts),
            [Some(["are", "n't"]), Some(["she", "'s"]), None]
        );
    }
}
