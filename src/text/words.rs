//! Splits text into words in one pass, with no allocation.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use wide::u8x16;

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
    /// Where the last word ended.
    at: usize,
    /// The end of the block that was last looked at, and a bit for each word left that starts in it.
    ahead: usize,
    starts: u64,
}

pub fn words(text: &str) -> Words<'_> {
    Words { text, at: 0, ahead: 0, starts: 0 }
}

/// The first `N` bytes, with zeros after the last.
#[inline(always)]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; N];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    })
}

/// All bits are set in the place of each ASCII letter.
#[inline(always)]
fn letters_in(bytes: u8x16) -> u8x16 {
    let place = (bytes | u8x16::splat(0x20)) - u8x16::splat(b'a');
    place.min(u8x16::splat(25)).simd_eq(place)
}

/// A bit for each of the first 64 bytes at which a word may start. With these known beforehand, the
/// processor need not finish one word before it begins the next.
#[inline(always)]
fn starts_in(bytes: &[u8]) -> u64 {
    let letters = padded::<64>(bytes).as_chunks::<16>().0.iter().rfold(0, |letters, &sixteen| {
        let bytes = u8x16::from_array(sixteen);
        // A byte beyond ASCII brings its own high bit.
        letters << 16 | u64::from((letters_in(bytes) | bytes).to_bitmask())
    });
    letters & !(letters << 1)
}

/// The sixteen bytes from `at` on, which must be inside the text, with zeros after its end.
#[inline(always)]
fn sixteen_at(bytes: &[u8], at: usize) -> u8x16 {
    u8x16::from_array(match (bytes[at..].first_chunk(), bytes.last_chunk()) {
        (Some(&sixteen), _) => sixteen,
        (None, Some(&last)) => {
            (u128::from_le_bytes(last) >> (8 * (at + 16 - bytes.len()))).to_le_bytes()
        }
        (None, None) => padded(&bytes[at..]),
    })
}

impl Iterator for Words<'_> {
    type Item = Word;

    /// Looking at sixteen bytes at once spares a branch for every letter, which the processor could not predict.
    #[inline(always)]
    fn next(&mut self) -> Option<Word> {
        const KEPT: [[u8; 16]; 2] = [[0xff; 16], [0; 16]];
        let bytes = self.text.as_bytes();
        while self.starts == 0 {
            let from = self.at.max(self.ahead);
            self.starts = starts_in(bytes.get(from..).filter(|rest| !rest.is_empty())?);
            self.ahead = from + 64;
        }
        let start = self.ahead - 64 + self.starts.trailing_zeros() as usize;
        self.starts &= self.starts - 1;
        let sixteen = sixteen_at(bytes, start);
        let length = letters_in(sixteen).to_bitmask().trailing_ones() as usize;
        if length >= 16 || matches!(bytes.get(start + length), Some(b'\'' | 0x80..)) {
            let word = long_or_unusual(self.text, start);
            (self.at, self.ahead, self.starts) = (word.map_or(bytes.len(), |word| word.end), 0, 0);
            return word;
        }
        let kept = u8x16::from_array(padded(&KEPT.as_flattened()[16 - length..]));
        let lower = sixteen | u8x16::splat(0x20);
        let [first, second] = bytemuck::cast::<_, [u64; 2]>(lower & kept).map(u64::from_le);
        let key = Key(std::hint::select_unpredictable(
            length > 8,
            Key(first).with(8, 0).0 ^ second,
            first,
        ));
        let are_lower = (lower.simd_eq(sixteen) & kept).to_bitmask();
        let case = Case::of(are_lower & 1 == 0, are_lower != 0);
        self.at = start + length;
        Some(Word { start, end: self.at, key, case })
    }
}

/// The first word from `from` on, letter by letter.
fn long_or_unusual(text: &str, from: usize) -> Option<Word> {
    let start = from + text[from..].find(char::is_alphabetic)?;
    let (mut key, mut length, mut has_lower) = (Key(0), 0, false);
    let mut is_regular = true;
    let mut add = |byte: u8| (key, length) = (key.with(length, byte), length + 1);
    let mut at = start;
    loop {
        while let Some(&byte) = text.as_bytes().get(at).filter(|byte| byte.is_ascii_alphabetic()) {
            add(byte | 0x20);
            (at, has_lower) = (at + 1, has_lower | (byte >= b'a'));
        }
        let mut rest = text[at..].chars();
        match rest.next() {
            Some('\'' | '’') if goes_on_after_apostrophe(rest.as_str()) => add(b'\''),
            Some(letter) if letter.is_alphabetic() || matches!(letter, '\u{300}'..='\u{36f}') => {
                is_regular &= !is_irregular(letter);
                letter
                    .to_lowercase()
                    .for_each(|lower| lower.encode_utf8(&mut [0; 4]).bytes().for_each(&mut add));
                has_lower |= letter.is_lowercase();
            }
            _ => break,
        }
        at = text.len() - rest.as_str().len();
    }
    if !is_regular {
        let word = regular(&text[start..at]).to_lowercase().replace('’', "'");
        key = word.bytes().enumerate().fold(Key(0), |key, (at, byte)| key.with(at, byte));
    }
    Some(Word {
        start,
        end: at,
        key,
        case: Case::of(text[start..].starts_with(char::is_uppercase), has_lower),
    })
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
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_quick_way_finds_the_words_of_the_slow(text in "([a-zA-Z]{0,18}[ '’é—1@\\[`{]{0,2}( {70})?){0,40}") {
            let slow = std::iter::successors(long_or_unusual(&text, 0), |word| long_or_unusual(&text, word.end));
            prop_assert_eq!(words(&text).collect::<Vec<Word>>(), slow.collect::<Vec<Word>>());
        }
    }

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
