//! Letters that look alike, and were only typed in another way.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// An accent that follows its letter, as in a Mac's file names and in text from a PDF, or a
/// full-width sign, as Chinese and Japanese keyboards type them.
pub(super) fn is_irregular(sign: char) -> bool {
    matches!(sign, '\u{300}'..='\u{36f}' | '！'..='～')
}

/// With accents joined to their letters, and full-width signs made narrow.
pub fn regular(text: &str) -> Cow<'_, str> {
    let narrow = |sign: char| match sign {
        '！'..='～' => char::from((u32::from(sign) - 0xfee0) as u8),
        _ => sign,
    };
    match text.is_ascii() {
        true => text.into(),
        false => text.chars().map(narrow).nfc().collect(),
    }
}

/// The same for a label however it was typed: `Women`, `women.` or `ｗｏｍｅｎ`.
pub fn folded(label: &str) -> String {
    regular(label).trim().trim_end_matches('.').to_lowercase()
}
