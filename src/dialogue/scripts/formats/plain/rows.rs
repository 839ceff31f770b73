//! The lines that hold anything, with their indents and the space above them.

use super::marks;
use crate::dialogue::scripts::script::Place;
use crate::text::Marks;

/// Starts a page of a PDF.
pub const PAGE_BREAK: char = '\u{2}';
/// Breaks a line that is one line in the file.
pub const SOFT_BREAK: char = '\u{3}';
/// A run of spaces that is a lost line end, in a file of endless lines.
const LOST_BREAK: &str = "        ";

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub text: &'a str,
    pub indent: usize,
    /// The empty lines above it.
    pub gap: usize,
    /// Whether a page ended above it, so that the gap means nothing.
    pub is_after_page: bool,
    pub place: Place,
}

/// Lines as Unix, Windows and old Macs end them.
pub fn source_lines(text: &str) -> impl Iterator<Item = (Place, &str)> {
    let bytes = text.as_bytes();
    let (mut start, mut place) = (0, Place::line(1));
    let mut ends = Marks::of(bytes, [b'\n', b'\r', PAGE_BREAK as u8, SOFT_BREAK as u8]);
    std::iter::from_fn(move || {
        let end =
            ends.find(|&end| end >= start).or((start <= bytes.len()).then_some(bytes.len()))?;
        let line = (place, &text[start..end]);
        start = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        place = match bytes.get(end).map(|&byte| char::from(byte)) {
            Some(PAGE_BREAK) => Place { page: place.page + 1, line: 1 },
            Some(SOFT_BREAK) => place,
            _ => Place { line: place.line + 1, ..place },
        };
        Some(line)
    })
}

pub fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Rows { rows: Vec::with_capacity(text.len() / 40), ..Rows::default() };
    for (place, line) in source_lines(text) {
        if line.len() < 5_000 || !line.contains(LOST_BREAK) {
            rows.add(line, place);
            continue;
        }
        let mut rest = line;
        while !rest.is_empty() {
            let indent = rest.len() - rest.trim_start_matches(' ').len();
            let end = rest[indent..].find(LOST_BREAK).map_or(rest.len(), |end| indent + end);
            rows.add(&rest[..end], place);
            rest = &rest[end..];
        }
    }
    let mut rows = rows.rows;
    // Project Gutenberg wraps a play in its licence.
    let marker = |words: &str| {
        rows.iter().position(|row| row.text.starts_with("***") && row.text.contains(words))
    };
    let (start, end) = (marker("START OF"), marker("END OF TH"));
    let last_rows = rows.len().saturating_sub(12);
    let footer = rows[last_rows..].iter().position(|row| marks::is_footer(row.text));
    // On IMSDb the film's title stands above the footer.
    let footer = footer.map(|footer| last_rows + footer).map(|footer| {
        footer
            - usize::from(
                footer > 0
                    && rows[footer - 1].gap > 1
                    && !marks::ends_a_sentence(rows[footer - 1].text),
            )
    });
    rows.truncate(end.or(footer).unwrap_or(rows.len()));
    rows.drain(..start.map_or(0, |start| (start + 1).min(rows.len())));
    rows
}

#[derive(Default)]
struct Rows<'a> {
    rows: Vec<Row<'a>>,
    gap: usize,
    is_after_page: bool,
    page: u32,
}

impl<'a> Rows<'a> {
    fn add(&mut self, line: &'a str, place: Place) {
        // Most of a script is indent, so that goes eight spaces at a time.
        let blocks =
            line.as_bytes().chunks_exact(8).take_while(|block| *block == b"        ").count();
        let text = line[8 * blocks..].trim();
        if text.is_empty() {
            self.gap += 1;
            return;
        }
        let margin = &line[..text.as_ptr().addr() - line.as_ptr().addr()];
        let text = without_revision_mark(text);
        self.is_after_page |= std::mem::replace(&mut self.page, place.page) != place.page;
        if marks::is_furniture(text) {
            self.is_after_page = true;
            return;
        }
        let indent = margin[8 * blocks..]
            .chars()
            .fold(8 * blocks, |at, c| if c == '\t' { at / 8 * 8 + 8 } else { at + 1 });
        let (gap, is_after_page) =
            (std::mem::take(&mut self.gap), std::mem::take(&mut self.is_after_page));
        self.rows.push(Row { text, indent, gap, is_after_page, place });
    }
}

fn without_revision_mark(text: &str) -> &str {
    let bare = if text.ends_with('*') { text.trim_end_matches('*') } else { text };
    if bare.len() < text.len() && bare.ends_with([' ', '\t']) { bare.trim_end() } else { text }
}
