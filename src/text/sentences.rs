//! Splits text into sentences.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Unicode's rules would end a sentence after each of these.
const ABBREVIATIONS: [&str; 9] =
    ["Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.", "e.g.", "i.e.", "vs."];

/// Without the white space around them. A line end always ends one.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let (mut is_open, mut is_after_quote) = (false, false);
    for (start, piece) in
        text.split_sentence_bound_indices().filter(|(_, piece)| !piece.trim().is_empty())
    {
        let end = start + piece.trim_end().len();
        match found.last_mut().filter(|_| {
            is_open || is_after_quote && piece.trim_start().starts_with(char::is_lowercase)
        }) {
            Some(sentence) => sentence.end = end,
            None => found.push(end - piece.trim().len()..end),
        }
        is_after_quote = piece.trim_end_matches(' ').ends_with(['"', '”', '’']);
        is_open = !piece.contains('\n')
            && piece
                .split_whitespace()
                .next_back()
                .is_some_and(|last| ABBREVIATIONS.contains(&last));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_ends_no_sentence() {
        let text = " Ask Mrs. Lane. Is she in?\nYes 🙂";
        assert_eq!(
            sentences(text).into_iter().map(|range| &text[range]).collect::<Vec<_>>(),
            ["Ask Mrs. Lane.", "Is she in?", "Yes 🙂"]
        );
    }
}
