//! Tables and prose as Markdown.

use textwrap::core::display_width;

use super::prose::{self, Run, Style};
use super::table::Table;

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        match c {
            // Before a space it opens no tag, and “< .001” stays readable.
            '<' if !rest.starts_with(' ') => out += "&lt;",
            '&' => out += "&amp;",
            '[' if rest.starts_with(|c: char| c.is_ascii_digit() || c == '−') => out.push(c),
            '(' if text[..at].ends_with(']') => out += "\\(",
            '\\' | '`' | '*' | '_' | '[' | '|' | '~' | '^' | '$' | '@' | '#' => {
                out.extend(['\\', c])
            }
            _ => out.push(c),
        }
    }
    out
}

pub fn text(runs: &[Run]) -> String {
    let set = |run: &Run| match run.style {
        Style::Plain => escaped(&run.text),
        Style::Italic => format!("*{}*", escaped(&run.text)),
        Style::Subscript => format!("<sub>{}</sub>", escaped(&run.text)),
    };
    runs.iter().map(set).collect()
}

pub fn table(table: &Table) -> String {
    let rows = std::iter::once(table.header_runs()).chain(table.rows.iter().map(|row| row.runs()));
    let rows: Vec<Vec<String>> =
        rows.map(|row| row.iter().map(|runs| text(runs)).collect()).collect();
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|column| {
            rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0).clamp(3, 40)
        })
        .collect();
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut lines = rows.iter().map(|row| {
        let cells = row
            .iter()
            .zip(&widths)
            .zip(&table.columns)
            .map(|((cell, width), column)| column.padded(cell, *width));
        line(cells.collect())
    });
    let rule = table.columns.iter().zip(&widths).map(|(column, width)| {
        let dashes = "-".repeat(width - 1);
        if column.is_numeric { dashes + ":" } else { format!(":{dashes}") }
    });
    let title = match prose::one_line(&table.title).trim() {
        "" => String::new(),
        title => format!("*{}*\n\n", escaped(title)),
    };
    let header = lines.next().unwrap_or_default();
    let note = table.note_runs().map_or(String::new(), |note| format!("\n{}\n", text(&note)));
    format!("{title}{header}{}{}{note}", line(rule.collect()), lines.collect::<String>())
}
