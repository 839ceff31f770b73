//! A report as plain text.

use textwrap::core::display_width;

use super::{Block, Report, Table};

const WIDTH: usize = 100;

impl Report {
    /// Figures are left to the window, and problems to standard error.
    pub fn to_text(&self, with_listings: bool) -> String {
        let mut parts = vec![printable(&self.headline)];
        for block in &self.blocks {
            match block {
                Block::Sentence(text) | Block::Note(text) | Block::Caution(text) => {
                    parts.push(wrapped(text));
                }
                Block::Tables(tables) => parts.extend(
                    tables
                        .iter()
                        .filter(|table| with_listings || !table.is_listing)
                        .map(table_text),
                ),
                Block::Heading(_) | Block::Figures(_) | Block::Problems => {}
            }
        }
        parts.join("\n\n") + "\n"
    }
}

/// Keeps a word from a file from acting as a terminal command.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options)
}

fn table_text(table: &Table) -> String {
    let header: Vec<String> = table.columns.iter().map(|column| printable(&column.name)).collect();
    let body = table
        .rows
        .iter()
        .map(|row| row.cells.iter().map(|cell| printable(&cell.to_string())).collect());
    let rows: Vec<Vec<String>> = std::iter::once(header).chain(body).collect();
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .zip(&table.columns)
            .map(|((cell, width), column)| column.padded(cell, *width));
        cells.collect::<Vec<String>>().join("  ").trim_end().to_owned()
    };
    let mut lines = vec![printable(&table.title)];
    lines.extend(rows.iter().map(line));
    lines.extend(table.notes.iter().map(|note| wrapped(note)));
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
