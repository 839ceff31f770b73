//! One reader for each format, and the test that tells them apart by content.

pub(super) mod fasttext;
pub(super) mod spacy;
pub(super) mod text;
mod word2vec;

use std::io::{self, Read};

use super::index::{Index, check_dims};
use super::source::Store;
use super::subset;
use crate::jobs::Progress;
use crate::table::refuse_other_kinds;
use crate::{Error, Result};

/// Enough for the first rows of the widest vectors.
const HEAD_BYTES: u64 = 1 << 20;

pub(super) enum Format {
    Text(text::Layout),
    Word2Vec(Header),
    FastText,
    Subset,
}

/// The first line of the word2vec formats.
#[derive(Clone, Copy)]
pub(super) struct Header {
    rows: u64,
    dims: usize,
    /// In bytes, with the line end.
    len: usize,
}

pub(super) fn read_head(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(HEAD_BYTES as usize);
    reader.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

impl Format {
    /// The format of the file that starts with `head`, or what the file is instead.
    pub(super) fn of(head: &[u8]) -> Result<Self> {
        if head.starts_with(subset::MAGIC) {
            return Ok(Self::Subset);
        }
        if fasttext::is_model(head) {
            return Ok(Self::FastText);
        }
        if let Some(refusal) = refusal(head) {
            return Err(Error::new(refusal));
        }
        if !head.contains(&b'\n') && head.trim_ascii_end().contains(&b'\r') && !is_binary(head) {
            return Err(Error::new(
                "its lines end in a carriage return alone, as on old Macs. Save it with Unix or Windows line ends.",
            ));
        }
        let header = Header::of(head)?;
        match (text::Layout::of(head, header), header) {
            (Ok(layout), _) => Ok(Self::Text(layout)),
            (Err(_), Some(header)) if is_binary(&head[header.len..]) => Ok(Self::Word2Vec(header)),
            (Err(_), None) if is_binary(head) => Err(Error::new(
                "this is not a vector file of a known kind. Slantscope reads word2vec, GloVe, fastText and spaCy vectors.",
            )),
            (Err(error), _) => Err(error),
        }
    }

    pub(super) fn index(self, store: &Store, progress: &Progress) -> Result<Index> {
        progress.begin("Indexing", store.len());
        match self {
            Self::Text(layout) => text::index(store, &layout, progress),
            Self::Word2Vec(header) => word2vec::index(store, header, progress),
            Self::FastText => fasttext::index(store, progress),
            Self::Subset => subset::index(store),
        }
    }
}

/// Whether a file is meant as vectors, sound or not, rather than as a list of words.
pub(super) fn is_meant_as_vectors(head: &[u8]) -> bool {
    match Format::of(head) {
        Ok(Format::Text(layout)) => layout.is_unmistakable(),
        Ok(_) => true,
        Err(_) if head.trim_ascii().is_empty() => false,
        Err(_) if refusal(head).is_none() && refuse_other_kinds(head).is_err() => false,
        Err(_) => {
            refusal(head).is_some() || head.contains(&0) || !matches!(Header::of(head), Ok(None))
        }
    }
}

impl Header {
    fn of(head: &[u8]) -> Result<Option<Self>> {
        let line = head.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let fields = str::from_utf8(line)
            .unwrap_or_default()
            .trim_start_matches('\u{feff}')
            .split_ascii_whitespace();
        match fields.map(str::parse::<u64>).collect::<Vec<_>>()[..] {
            [Ok(rows), Ok(dims)] => {
                Ok(Some(Self { rows, dims: check_dims(dims)?, len: line.len() }))
            }
            _ => Ok(None),
        }
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    let has_controls =
        bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    has_controls || str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some())
}

/// Files that people mistake for vectors.
fn refusal(head: &[u8]) -> Option<&'static str> {
    let start = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
    let start = start[..start.len().min(64)].to_ascii_lowercase();
    let is_page = [b"<!doctype".as_slice(), b"<html", b"<head>", b"<?xml"]
        .iter()
        .any(|tag| start.starts_with(tag));
    Some(match head {
        _ if start.is_empty() => "the file is empty. If it was downloaded, fetch it again.",
        _ if is_page => {
            "this is a web page, not vectors: the download failed and saved an error or sign-in page (HTML). Fetch the file again."
        }
        _ if start.starts_with(b"version https://git-lfs") => {
            "this is a Git LFS pointer, not the vectors themselves. Download the real file."
        }
        [0x80, 2..=5, ..] => {
            "this is a Python pickle, such as gensim's save() writes. Pickles can run code, so Slantscope never opens \
             them. In gensim, write the vectors with save_word2vec_format() and open that file."
        }
        [b'F', b'i', b'F', b'u', 0, ..] => {
            "this is a finalfusion file. Convert it to the word2vec format with “finalfusion convert”."
        }
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            "this is a NumPy array, which holds no words. If it belongs to a spaCy model, open the model's folder."
        }
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..]
        | [0xFD, b'7', b'z', b'X', b'Z', ..]
        | [b'7', b'z', 0xBC, 0xAF, ..]
        | [0x28, 0xB5, 0x2F, 0xFD, ..]
        | [b'R', b'a', b'r', b'!', 0x1A, ..] => {
            "only zip and gzip archives open directly. Unpack this one first."
        }
        _ if super::archive::Packing::is_archive(head) => {
            "this is an archive inside an archive. Unpack the outer one first."
        }
        _ if head.get(257..263).is_some_and(|magic| magic == b"ustar\0" || magic == b"ustar ")
            && head[99] == 0 =>
        {
            "this is a tar archive. Unpack it first, and open the vector file or model folder inside."
        }
        _ => return None,
    })
}

/// Reads the word that ends at `terminator` into `word`; false at the end of the file.
fn read_word(reader: &mut impl io::BufRead, terminator: u8, word: &mut Vec<u8>) -> Result<bool> {
    use io::BufRead;
    const MOST_WORD_BYTES: u64 = 10_000;
    word.clear();
    let len = reader.take(MOST_WORD_BYTES).read_until(terminator, word)? as u64;
    match word.pop_if(|last| *last == terminator) {
        Some(_) => Ok(true),
        None if len == MOST_WORD_BYTES => Err(Error::new(
            "a word is longer than 10,000 bytes: the file is damaged. Fetch it again.",
        )),
        None if word.trim_ascii().is_empty() => Ok(false),
        None => Err(cut_off()),
    }
}

pub(super) fn cut_off() -> Error {
    io::Error::from(io::ErrorKind::UnexpectedEof).into()
}
