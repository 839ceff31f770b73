//! Text with one word and its numbers on each line: word2vec, GloVe, fastText `.vec` and
//! tab-separated files. All splitting is on ASCII, because words may hold other kinds of space.

use std::io::{BufRead, Read};

use memchr::{memchr_iter, memchr2};
use rayon::prelude::*;

use super::Header;
use crate::jobs::Progress;
use crate::report::wording::{count, counted};
use crate::vectors::index::{Encoding, Index, Rows, Span, check_dims};
use crate::vectors::source::Store;
use crate::{Error, Problem, Result};

const MOST_LINE_BYTES: u64 = 1 << 20;
const CHUNK_BYTES: u64 = 8 << 20;
const SAMPLED_LINES: usize = 50;

pub struct Layout {
    header: Option<Header>,
    dims: usize,
    /// The lines above the first row that are no header: a title, or the names of the columns.
    title_lines: usize,
    /// Where the first row starts.
    start: usize,
    has_tabs: bool,
}

impl Layout {
    pub(super) fn of(head: &[u8], header: Option<Header>) -> Result<Self> {
        let mark = if head.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
        let mut start = header.map_or(mark, |header| header.len);
        let lines: Vec<&[u8]> =
            head[start..].split_inclusive(|&byte| byte == b'\n').take(SAMPLED_LINES).collect();
        let widths: Vec<usize> = lines.iter().map(|line| trailing_numbers(line)).collect();
        let times = |width: usize| widths.iter().filter(|&&other| other == width).count();
        // On a tie, the first row decides, since the last may be cut off.
        let usual = widths
            .iter()
            .rev()
            .copied()
            .filter(|&width| width > 0)
            .max_by_key(|&width| times(width));
        let filled = lines.iter().filter(|line| !line.trim_ascii().is_empty()).count();
        let dims = match (header, usual) {
            (Some(header), _) if times(header.dims) > 0 => header.dims,
            (Some(_), _) if filled == 0 => return Err(super::cut_off()),
            (Some(header), Some(width)) => {
                return Err(Error::new(format!(
                    "the header promises {}, but the rows have {}. The file is damaged or the download incomplete.",
                    counted(header.dims, "dimension"),
                    counted(width, "number")
                )));
            }
            (None, Some(width)) if 2 * times(width) >= filled => check_dims(width as u64)?,
            _ => return Err(Error::new(why_not_vectors(head))),
        };
        let title_lines = if header.is_some() {
            0
        } else {
            widths.iter().take_while(|&&width| 2 * width < dims).count()
        };
        start += lines[..title_lines].iter().map(|line| line.len()).sum::<usize>();
        Ok(Self {
            header,
            dims,
            title_lines,
            start,
            has_tabs: lines.iter().any(|line| line.contains(&b'\t')),
        })
    }

    /// A table of words with a few ratings has the same shape as very short vectors.
    pub(super) fn is_unmistakable(&self) -> bool {
        self.header.is_some() || self.dims >= 10 || self.dims >= 2 && self.title_lines == 0
    }
}

fn why_not_vectors(head: &[u8]) -> &'static str {
    let numeric_commas = head.windows(3).filter(|w| {
        w[0].is_ascii_digit() && w[1] == b',' && (w[2].is_ascii_digit() || w[2] == b'-')
    });
    if numeric_commas.count() > 3 {
        "the numbers are written with commas. Vector files need decimal points, and spaces or tabs between the numbers."
    } else {
        "this is not a vector file: its lines are not each a word followed by numbers."
    }
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The last field of `text`, and what stands before it.
fn split_last(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = text.iter().rposition(is_separator)?;
    let before = text[..end].iter().rposition(|byte| !is_separator(byte))?;
    Some((&text[..=before], &text[end + 1..]))
}

/// Takes up to `most` numbers off the end of a line, and leaves at least a word.
fn strip_numbers(line: &[u8], most: usize) -> (&[u8], usize) {
    let (mut word, mut taken) = (line.trim_ascii_end(), 0);
    while let Some((before, field)) = split_last(word)
        && taken < most
        && fast_float2::parse::<f32, _>(field).is_ok()
    {
        (word, taken) = (before, taken + 1);
    }
    (word, taken)
}

fn trailing_numbers(line: &[u8]) -> usize {
    strip_numbers(line, usize::MAX).1
}

/// Exactly `dims` numbers, or nothing.
pub fn numbers(mut text: &[u8], dims: usize) -> Option<Vec<f32>> {
    let mut values = Vec::with_capacity(dims);
    loop {
        while let Some((value, len)) = short_decimal(text) {
            values.push(value);
            text = &text[len..];
        }
        let Some(start) = text.iter().position(|byte| !is_separator(byte)) else { break };
        let (value, len) = fast_float2::parse_partial::<f32, _>(&text[start..]).ok()?;
        values.push(value);
        text = &text[start + len..];
        if !text.first().is_none_or(is_separator) {
            return None;
        }
    }
    (values.len() == dims).then_some(values)
}

/// A number such as ` -0.20751` with its space before and one after it, and its length without the
/// latter. Nearly all are of this form, which can be read eight bytes at once and with no branch on
/// its length. Both sides of the division are exact, so it rounds as the full parser does.
fn short_decimal(text: &[u8]) -> Option<(f32, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const POWERS: [u32; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
    let text: &[u8; 12] = text.first_chunk()?;
    let sign = usize::from(text[1] == b'-');
    let whole = u32::from(text[1 + sign].wrapping_sub(b'0'));
    let digits = u64::from_le_bytes(*text[3 + sign..].first_chunk()?) ^ (0x30 * EACH_BYTE);
    let places = ((digits | digits.wrapping_add(0x76 * EACH_BYTE)) & (0x80 * EACH_BYTE))
        .trailing_zeros() as usize
        / 8;
    if (text[0] != b' ') | (whole > 9) | (text[2 + sign] != b'.') | !(1..8).contains(&places)
        || text[3 + sign + places] != b' '
    {
        return None;
    }
    // Neighbouring digits join into pairs, then fours, then all eight.
    let pairs =
        (digits << (64 - 8 * places)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    let mantissa = whole * POWERS[places] + (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
    let value =
        f32::from_bits((mantissa as f32 / POWERS[places] as f32).to_bits() | (sign as u32) << 31);
    (mantissa < 1 << 24).then_some((value, 3 + sign + places))
}

/// What one thread found in the lines that start in its part of the file.
#[derive(Default)]
struct Chunk {
    rows: Rows,
    lines: u32,
    /// Rows with too few numbers.
    short: Vec<usize>,
    /// Rows whose word ends in a decimal number, which may be one number too many.
    long: Vec<usize>,
    /// Lines of numbers with no word in front.
    wordless: usize,
    lacks_line_end: bool,
}

pub(super) fn index(store: &Store, layout: &Layout, progress: &Progress) -> Result<Index> {
    let starts: Vec<u64> =
        (layout.start as u64..store.len()).step_by(CHUNK_BYTES as usize).collect();
    let chunks: Vec<Chunk> = starts
        .par_iter()
        .map(|&start| scan(store, layout, start, progress))
        .collect::<Result<_>>()?;

    let mut all = Chunk {
        lines: (layout.title_lines + usize::from(layout.header.is_some())) as u32,
        ..Chunk::default()
    };
    for mut chunk in chunks {
        let before = all.rows.spans.len();
        chunk
            .rows
            .spans
            .iter_mut()
            .for_each(|span| span.line = span.line.saturating_add(all.lines));
        all.rows.append(&chunk.rows)?;
        all.short.extend(chunk.short.iter().map(|row| before + row));
        all.long.extend(chunk.long.iter().map(|row| before + row));
        all.lines = all.lines.saturating_add(chunk.lines);
        all.wordless += chunk.wordless;
        all.lacks_line_end |= chunk.lacks_line_end;
    }
    let Chunk { mut rows, short, long, wordless, lacks_line_end, lines } = all;

    let last_is_short = short.last().is_some_and(|row| row + 1 == rows.spans.len());
    let rows_are_missing =
        layout.header.is_some_and(|header| header.rows > (rows.spans.len() + wordless) as u64 + 5);
    if lacks_line_end && (last_is_short || rows_are_missing) {
        return Err(Error::new(format!(
            "the last row (line {lines}) is cut off: the download looks incomplete. Fetch it again."
        )));
    }
    if let Some(header) = layout.header {
        rows.check_count(header.rows.saturating_sub(wordless as u64))?;
    }
    let action = if last_is_short {
        "Such words count as missing. The last row is one of them, so the download may be incomplete"
    } else {
        "Such words count as missing"
    };
    rows.note(&short, &format!("there are fewer than {} numbers", count(layout.dims)), action);
    rows.note(
        &long,
        "there may be a number too many",
        "The extra number was read as part of the word",
    );
    if wordless > 0 {
        rows.problems.push(Problem::new(
            "",
            format!("no word stands before the numbers in {}", counted(wordless, "line")),
            "Such lines were skipped",
        ));
    }
    if layout.title_lines > 0 {
        rows.problems.push(Problem::new(
            "",
            format!(
                "the first row comes after {} of other text",
                counted(layout.title_lines, "line")
            ),
            "That text was skipped",
        ));
    }
    let format = match layout.header {
        _ if layout.has_tabs => "tab-separated text",
        Some(_) => "word2vec or fastText text",
        None => "GloVe text",
    };
    rows.into_index(format, layout.dims, Encoding::Text)
}

fn scan(store: &Store, layout: &Layout, start: u64, progress: &Progress) -> Result<Chunk> {
    progress.check()?;
    // Starting one byte early shows whether the chunk begins on a new line.
    let mut is_partial = start > layout.start as u64;
    let mut offset = start - u64::from(is_partial);
    let (mut reader, mut line, mut chunk) = (store.reader_at(offset), Vec::new(), Chunk::default());
    while offset < start + CHUNK_BYTES {
        line.clear();
        let len = reader.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
        if len == MOST_LINE_BYTES {
            return Err(Error::new(format!(
                "a line near byte {} is longer than 1 MB: the file is damaged or the download incomplete. Fetch it again.",
                count(offset as usize)
            )));
        }
        if len == 0 {
            break;
        }
        if !std::mem::take(&mut is_partial) {
            chunk.add_line(&line, offset, layout.dims)?;
        }
        offset += len;
    }
    progress.advance(CHUNK_BYTES)?;
    Ok(chunk)
}

impl Chunk {
    fn add_line(&mut self, whole: &[u8], offset: u64, dims: usize) -> Result<()> {
        self.lines += 1;
        let line = whole.trim_ascii_end();
        if line.is_empty() {
            return Ok(());
        }
        self.lacks_line_end = !whole.ends_with(b"\n");
        let row = self.rows.spans.len();
        // Counting separators settles nearly every line without parsing a number.
        let word = if memchr_iter(b' ', line).count() + memchr_iter(b'\t', line).count() == dims {
            &line[..memchr2(b' ', b'\t', line).unwrap_or(0)]
        } else {
            let (word, taken) = strip_numbers(line, dims);
            if taken < dims {
                self.short.push(row);
                &word[..memchr2(b' ', b'\t', word).unwrap_or(word.len())]
            } else {
                if word.contains(&b'.') && trailing_numbers(word) > 0 {
                    self.long.push(row);
                }
                word
            }
        };
        if word.is_empty() {
            self.short.pop_if(|short| *short == row);
            self.wordless += 1;
            return Ok(());
        }
        let span = Span {
            offset: offset + word.len() as u64,
            len: (line.len() - word.len()) as u32,
            line: self.lines,
        };
        self.rows.push(word, span)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    #[test]
    fn the_quick_way_reads_the_same_bits_as_the_standard_library() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        let spelt =
            (0..20_000).map(|index| match (random.random_range(-11.0..11.0_f64), index % 10) {
                (value, 9) => format!("{value:.2e}"),
                (value, places) => format!("{value:.places$}"),
            });
        let spelt: Vec<String> = spelt.collect();
        let read = super::numbers(spelt.join(" ").as_bytes(), spelt.len()).unwrap();
        assert!(
            read.iter()
                .zip(&spelt)
                .all(|(value, text)| value.to_bits() == text.parse::<f32>().unwrap().to_bits())
        );
    }
}
