//! BERT's uncased WordPiece tokenizer, keeping each piece's place in the text.

use rustc_hash::FxHashMap;
use unicode_general_category::{GeneralCategory as Category, get_general_category};
use unicode_normalization::char::decompose_canonical;

pub const UNKNOWN: u16 = 100;
pub const START: u16 = 101;
pub const END: u16 = 102;
const LONGEST_WORD_CHARS: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub id: u16,
    /// The byte at which the piece's word starts.
    pub offset: usize,
}

#[derive(Default)]
pub struct Tokenizer {
    beginnings: FxHashMap<&'static str, u16>,
    continuations: FxHashMap<&'static str, u16>,
}

impl Tokenizer {
    /// `vocabulary` has one piece to a line.
    pub fn new(vocabulary: &'static str) -> Self {
        let mut tokenizer = Self::default();
        for (piece, id) in vocabulary.split('\n').zip(0..) {
            match piece.strip_prefix("##") {
                Some(ending) => tokenizer.continuations.insert(ending, id),
                None => tokenizer.beginnings.insert(piece, id),
            };
        }
        tokenizer
    }

    pub fn pieces(&self, text: &str) -> Vec<Piece> {
        let (mut pieces, mut word, mut start) = (Vec::new(), String::new(), 0);
        fold(text, |offset, letter| {
            let alone = stands_alone(letter);
            if alone || letter.is_whitespace() {
                self.split(&word, start, &mut pieces);
                word.clear();
            } else {
                if word.is_empty() {
                    start = offset;
                }
                word.push(letter);
            }
            if alone {
                self.split(letter.encode_utf8(&mut [0; 4]), offset, &mut pieces);
            }
        });
        self.split(&word, start, &mut pieces);
        pieces
    }

    /// Takes the longest known piece again and again. A word with a gap is unknown as a whole.
    fn split(&self, word: &str, offset: usize, pieces: &mut Vec<Piece>) {
        let before = pieces.len();
        let too_long = word.chars().nth(LONGEST_WORD_CHARS).is_some();
        let (mut rest, mut known) = (word, &self.beginnings);
        while !rest.is_empty() {
            let mut ends = (1..=rest.len()).rev().take_while(|_| !too_long);
            let Some((end, id)) = ends.find_map(|end| Some((end, *known.get(rest.get(..end)?)?)))
            else {
                pieces.truncate(before);
                pieces.push(Piece { id: UNKNOWN, offset });
                return;
            };
            pieces.push(Piece { id, offset });
            (rest, known) = (&rest[end..], &self.continuations);
        }
    }
}

/// Visits the text in lower case, without accents and invisible characters.
pub fn fold(text: &str, mut visit: impl FnMut(usize, char)) {
    for (offset, written) in text.char_indices() {
        decompose_canonical(written, |letter| {
            let dropped = match get_general_category(letter) {
                Category::Control => !matches!(letter, '\t' | '\n' | '\r'),
                Category::Format | Category::PrivateUse | Category::NonspacingMark => true,
                _ => letter == char::REPLACEMENT_CHARACTER,
            };
            if !dropped {
                letter.to_lowercase().for_each(|lower| visit(offset, lower));
            }
        });
    }
}

/// Punctuation marks and Chinese characters are words of their own.
fn stands_alone(letter: char) -> bool {
    letter.is_ascii_punctuation()
        || get_general_category(letter).abbreviation().starts_with('P')
        || matches!(u32::from(letter),
            0x3400..=0x4DBF | 0x4E00..=0x9FFF | 0xF900..=0xFAFF | 0x2_0000..=0x2_FA1F)
}
