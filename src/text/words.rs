//! Splits text into words in one pass, with no allocation.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::spelling::{is_irregular, regular};

/// A word in lower case, by which lists are searched: up to eight bytes as they are, else a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    /// The key of a word in lower-case ASCII, for use as a constant.
    pub const fn ascii(word: &str) -> Self {
        let (mut key, mut at) = (Self(0), 0);
        while at < word.len() {
            (key, at) = (key.with(at, word.as_bytes()[at]), at + 1);
        }
        key
    }

    /// The key of the first word in `text`.
    pub fn of(text: &str) -> Self {
        words(text).next().map_or(Self(0), |word| word.key)
    }

    /// Spreads keys evenly over a small table.
    #[inline]
    pub fn slot(self) -> u16 {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
    }

    const fn with(self, place: usize, byte: u8) -> Self {
        let mixed = if place.is_multiple_of(8) {
            self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        } else {
            self.0
        };
        Self(mixed ^ (byte as u64) << (8 * (place % 8)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Title,
    Upper,
}

impl Case {
    fn of(starts_with_a_capital: bool, has_lower: bool) -> Self {
        [Self::Lower, Self::Upper, Self::Title]
            [usize::from(starts_with_a_capital) * (1 + usize::from(has_lower))]
    }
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

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = 0x80 * EACH_BYTE;
const CASE_BITS: u64 = 0x20 * EACH_BYTE;

/// The eight bytes from `at` on, which must be inside the text, and the high bit of each that is an ASCII letter. Looking at eight
/// at once spares a branch for every letter, which the processor could not predict.
fn eight_at(bytes: &[u8], at: usize) -> (u64, u64) {
    let eight = match (bytes[at..].first_chunk(), bytes.last_chunk()) {
        (Some(&eight), _) => u64::from_le_bytes(eight),
        (None, Some(&last)) => u64::from_le_bytes(last) >> (8 * (at + 8 - bytes.len())),
        (None, None) => bytes[at..].iter().rfold(0, |eight, &byte| eight << 8 | u64::from(byte)),
    };
    let lower = (eight | CASE_BITS) & !HIGH_BITS;
    let from = |letter: u8| lower + u64::from(0x80 - letter) * EACH_BYTE;
    (eight, from(b'a') & !from(b'z' + 1) & !eight & HIGH_BITS)
}

impl Iterator for Words<'_> {
    type Item = Word;

    #[inline(always)]
    fn next(&mut self) -> Option<Word> {
        let bytes = self.text.as_bytes();
        let start = loop {
            bytes.get(self.at)?;
            let (eight, letters) = eight_at(bytes, self.at);
            match letters | eight & HIGH_BITS {
                0 => self.at += 8,
                found => break self.at + found.trailing_zeros() as usize / 8,
            }
        };
        let (eight, letters) = eight_at(bytes, start);
        let bits = (!letters & HIGH_BITS).trailing_zeros() & !7;
        if bits == 64 || matches!((eight >> bits) as u8, b'\'' | 0x80..) {
            return self.long_or_unusual(start);
        }
        let kept = (1 << bits) - 1;
        self.at = start + bits as usize / 8;
        let case = Case::of(eight & 0x20 == 0, eight & CASE_BITS & kept != 0);
        Some(Word { start, end: self.at, key: Key((eight | CASE_BITS) & kept), case })
    }
}

impl Words<'_> {
    fn long_or_unusual(&mut self, from: usize) -> Option<Word> {
        self.at = self.text.len();
        let start = from + self.text[from..].find(char::is_alphabetic)?;
        let (mut key, mut length, mut has_lower) = (Key(0), 0, false);
        let mut is_regular = true;
        let mut add = |byte: u8| (key, length) = (key.with(length, byte), length + 1);
        self.at = start;
        loop {
            while let Some(&byte) =
                self.text.as_bytes().get(self.at).filter(|byte| byte.is_ascii_alphabetic())
            {
                add(byte | 0x20);
                (self.at, has_lower) = (self.at + 1, has_lower | (byte >= b'a'));
            }
            let mut rest = self.text[self.at..].chars();
            match rest.next() {
                Some('\'' | '’') if goes_on_after_apostrophe(rest.as_str()) => add(b'\''),
                Some(letter)
                    if letter.is_alphabetic() || matches!(letter, '\u{300}'..='\u{36f}') =>
                {
                    is_regular &= !is_irregular(letter);
                    letter.to_lowercase().for_each(|lower| {
                        lower.encode_utf8(&mut [0; 4]).bytes().for_each(&mut add)
                    });
                    has_lower |= letter.is_lowercase();
                }
                _ => break,
            }
            self.at = self.text.len() - rest.as_str().len();
        }
        if !is_regular {
            let word = regular(&self.text[start..self.at]).to_lowercase().replace('’', "'");
            key = word.bytes().enumerate().fold(Key(0), |key, (at, byte)| key.with(at, byte));
        }
        Some(Word {
            start,
            end: self.at,
            key,
            case: Case::of(self.text[start..].starts_with(char::is_uppercase), has_lower),
        })
    }
}

/// Whether *her* or *his*, with `rest` after it, seems to own something: “her keys”, but not “ask her to”.
pub fn is_before_a_noun(rest: &str) -> bool {
    const NO_NOUNS: &str = "a an the to in on at up down off out back and or as with from into away over for by if that because so \
        about when what how some again too";
    static KEYS: LazyLock<FxHashSet<Key>> =
        LazyLock::new(|| words(NO_NOUNS).map(|word| word.key).collect());
    rest.trim_start().starts_with(char::is_alphanumeric) && !KEYS.contains(&Key::of(rest))
}

fn goes_on_after_apostrophe(rest: &str) -> bool {
    let ending = &rest.as_bytes()[..rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len())];
    !matches!(
        ending,
        [] | [b's' | b'S' | b'd' | b'D' | b'm' | b'M']
            | b"ll"
            | b"re"
            | b"ve"
            | b"LL"
            | b"RE"
            | b"VE"
    )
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
        assert_eq!(Key::of("—Sister"), Key::of("sisTer "));
        assert_eq!(Key::of("Granddaughter"), Key::ascii("granddaughter"));
        assert_eq!(Key::of("ÉLODIE"), Key::of("élodie"));
        assert_eq!(Key::of("He\u{301}le\u{300}ne"), Key::of("Hélène"));
        assert_eq!(Key::of("Ｓｈｅ，"), Key::ascii("she"));
    }
}
