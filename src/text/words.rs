//! Splits text into words in one pass, with no allocation.

use std::ops::Range;

/// A hash of a word in lower case, by which lists are searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    /// The key of a word in ASCII, for use as a constant.
    pub const fn ascii(word: &str) -> Self {
        let (mut key, mut at) = (Self::EMPTY, 0);
        while at < word.len() {
            key = key.then(word.as_bytes()[at].to_ascii_lowercase() as char);
            at += 1;
        }
        key
    }

    /// The key of the first word in `text`.
    pub fn of(text: &str) -> Self {
        words(text).next().map_or(Self::EMPTY, |word| word.key)
    }

    /// One step of FNV-1a.
    const fn then(self, letter: char) -> Self {
        Self((self.0 ^ letter as u64).wrapping_mul(0x100_0000_01b3))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Title,
    Upper,
}

/// Letters only. *He's* is two words, so that *he* is found; *don't* and *O'Brien* are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub start: usize,
    pub end: usize,
    pub key: Key,
    pub case: Case,
}

impl Word {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone)]
pub struct Words<'a> {
    text: &'a str,
    at: usize,
}

pub fn words(text: &str) -> Words<'_> {
    Words { text, at: 0 }
}

impl Iterator for Words<'_> {
    type Item = Word;

    #[inline]
    fn next(&mut self) -> Option<Word> {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        let is_capital = loop {
            match *bytes.get(at)? {
                byte if byte.is_ascii_alphabetic() => break byte.is_ascii_uppercase(),
                byte if byte.is_ascii() => at += 1,
                _ => match self.text[at..].chars().next()? {
                    letter if letter.is_alphabetic() => break letter.is_uppercase(),
                    other => at += other.len_utf8(),
                },
            }
        };
        let (start, mut key, mut has_lower) = (at, Key::EMPTY, false);
        loop {
            while let Some(&byte) = bytes.get(at).filter(|byte| byte.is_ascii_alphabetic()) {
                (key, at) = (key.then((byte | 0x20) as char), at + 1);
                has_lower |= byte >= b'a';
            }
            if bytes.get(at).is_none_or(|&byte| byte.is_ascii() && byte != b'\'') {
                break;
            }
            let mut rest = self.text[at..].chars();
            match rest.next() {
                Some(letter) if letter.is_alphabetic() => {
                    key = letter.to_lowercase().fold(key, Key::then);
                    has_lower |= letter.is_lowercase();
                }
                Some('\'' | '’') if goes_on_after_apostrophe(rest.as_str()) => {
                    key = key.then('\'')
                }
                _ => break,
            }
            at = self.text.len() - rest.as_str().len();
        }
        self.at = at;
        let case = match (is_capital, has_lower) {
            (false, _) => Case::Lower,
            (true, true) => Case::Title,
            (true, false) => Case::Upper,
        };
        Some(Word { start, end: at, key, case })
    }
}

fn goes_on_after_apostrophe(rest: &str) -> bool {
    let ending = &rest[..rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len())];
    !["", "s", "d", "m", "ll", "re", "ve"].iter().any(|clitic| ending.eq_ignore_ascii_case(clitic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clitics_come_off_and_other_apostrophes_stay() {
        let text = "He’s O'Brien -- don't, MA'AM! ÉLODIE's 2nd";
        let found: Vec<&str> = words(text).map(|word| &text[word.range()]).collect();
        assert_eq!(found, ["He", "s", "O'Brien", "don't", "MA'AM", "ÉLODIE", "s", "nd"]);
        assert_eq!(Key::of("MA’AM"), Key::ascii("ma'am"));
        assert_eq!(Key::of("ÉLODIE"), Key::of("élodie"));
    }
}
