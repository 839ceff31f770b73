//! Rows of delimited text, with no copying.
//!
//! Tables of people's own words are full of quotation marks that nobody escaped. So a mark quotes a
//! cell only if it opens the cell and its partner closes it; any other is text.

use std::borrow::Cow;

use crate::text::Marks;

/// A quotation mark that has no partner within so many bytes is text.
const MOST_QUOTED_BYTES: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub separator: u8,
    /// If not, every quotation mark is text.
    pub is_quoted: bool,
}

enum Quote {
    Closed {
        partner: usize,
        end: usize,
        has_escapes: bool,
        line_ends: usize,
    },
    Text,
    /// The bytes end before it can be told.
    Open,
}

impl Dialect {
    /// What the quotation mark at `start`, the start of a cell, does. `marks` has just given it, and
    /// moves on only if the cell is closed: then to its partner.
    #[inline(always)]
    fn quote<const KINDS: usize>(self, marks: &mut Marks<'_, KINDS>, start: usize) -> Quote {
        let (bytes, mut inside) = (marks.bytes, *marks);
        let (mut has_escapes, mut line_ends) = (false, 0);
        while let Some(partner) = inside.next() {
            if bytes[partner] != b'"' {
                line_ends += usize::from(bytes[partner] == b'\n');
                continue;
            }
            let mut end = partner + 1;
            if bytes.get(end) == Some(&b'"') {
                has_escapes = inside.next().is_some();
                continue;
            }
            while bytes.get(end) == Some(&b' ') && self.separator != b' ' {
                end += 1;
            }
            if bytes
                .get(end)
                .is_some_and(|&byte| byte != self.separator && !matches!(byte, b'\n' | b'\r'))
            {
                return Quote::Text;
            }
            *marks = inside;
            return Quote::Closed { partner, end, has_escapes, line_ends };
        }
        if bytes.len() - start > MOST_QUOTED_BYTES { Quote::Text } else { Quote::Open }
    }

    /// Gives each row that holds anything to `visit`, with its line.
    #[inline]
    pub fn each_row<'a>(
        self,
        text: &'a str,
        mut line: usize,
        mut visit: impl FnMut(usize, &[Cow<'a, str>]),
    ) {
        let bytes = text.as_bytes();
        let mut marks = Marks::of(bytes, [self.separator, b'"', b'\n', b'\r']);
        let (mut start, mut first_line, mut cells) = (0, line, Vec::new());
        let mut quoted = None;
        loop {
            let at = marks.next().unwrap_or(bytes.len());
            let mark = bytes.get(at).copied();
            if mark == Some(b'"') {
                if at == start
                    && self.is_quoted
                    && let Quote::Closed { partner, has_escapes, line_ends, .. } =
                        self.quote(&mut marks, at)
                {
                    (quoted, line) = (Some((partner, has_escapes)), line + line_ends);
                }
                continue;
            }
            cells.push(match quoted.take() {
                None => Cow::Borrowed(&text[start..at]),
                Some((partner, false)) => Cow::Borrowed(&text[start + 1..partner]),
                Some((partner, true)) => text[start + 1..partner].replace("\"\"", "\"").into(),
            });
            start = at + 1;
            if mark == Some(self.separator) {
                continue;
            }
            // The line feed after a carriage return ends an empty row.
            if cells.iter().any(|cell| !super::trimmed(cell).is_empty()) {
                visit(first_line, &cells);
            }
            let Some(mark) = mark else { return };
            cells.clear();
            line += usize::from(mark == b'\n');
            first_line = line;
        }
    }

    /// Where the last whole row ends, in `bytes` that start with a row and may go on.
    pub fn end_of_rows(self, bytes: &[u8]) -> Option<usize> {
        let (mut marks, mut end) = (Marks::of(bytes, [b'"', b'\n']), None);
        while let Some(at) = marks.next() {
            if bytes[at] == b'\n' {
                end = Some(at + 1);
                continue;
            }
            let opens_a_cell = matches!(bytes[..at], [] | [.., b'\n' | b'\r'] | [0xef, 0xbb, 0xbf])
                || bytes[at - 1] == self.separator;
            match if opens_a_cell && self.is_quoted {
                self.quote(&mut marks, at)
            } else {
                Quote::Text
            } {
                Quote::Text => {}
                Quote::Closed { end, .. } if end < bytes.len() => {}
                Quote::Closed { .. } | Quote::Open => break,
            }
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const CSV: Dialect = Dialect { separator: b',', is_quoted: true };

    fn rows(text: &str) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        CSV.each_row(text, 1, |_, cells| rows.push(cells.iter().map(Cow::to_string).collect()));
        rows
    }

    #[test]
    fn a_stray_quotation_mark_swallows_no_row() {
        let found = rows("a,\"Hi\" she said\nb,\"unclosed\nc,\"x, \"\"y\"\"\nz\" \r\n\nd,5\"");
        let expected =
            [["a", "\"Hi\" she said"], ["b", "\"unclosed"], ["c", "x, \"y\"\nz"], ["d", "5\""]];
        assert_eq!(found, expected);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_the_csv_crate_writes_is_read_back(
            table in prop::collection::vec(prop::collection::vec("[a,\"\n é]{0,5}a[,\"\n ]?", 3), 0..6),
        ) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            table.iter().for_each(|row| writer.write_record(row).unwrap());
            prop_assert_eq!(rows(str::from_utf8(&writer.into_inner().unwrap()).unwrap()), table);
        }

        #[test]
        fn any_text_gives_the_same_rows_wherever_it_is_cut(text in "[a,\"\n\r ]{0,150}", seen in 0..150_usize) {
            if let Some(end) = CSV.end_of_rows(&text.as_bytes()[..seen.min(text.len())]) {
                prop_assert_eq!([rows(&text[..end]), rows(&text[end..])].concat(), rows(&text));
            }
        }
    }
}
