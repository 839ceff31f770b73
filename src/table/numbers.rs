//! Numbers as spreadsheets write them.

use super::Row;
use crate::text::regular;
use crate::{Error, Result};

const MISSING: [&str; 12] = ["", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—", ".", "..", "?"];
/// The marks for thousands and for decimals, in `1,234.5` and in `1.234,5`.
const CONVENTIONS: [[char; 2]; 2] = [[',', '.'], ['.', ',']];

type Column = Vec<Option<f64>>;

/// The column's numbers, if all its filled cells are numbers in one convention: `1,234.5` or
/// `1.234,5`. The first wins where both fit. Signs such as `$` and `%` are passed over.
pub fn numbers<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Column> {
    CONVENTIONS.into_iter().find_map(|marks| column(cells.clone(), marks))
}

fn column<'a>(cells: impl Iterator<Item = &'a str>, marks: [char; 2]) -> Option<Column> {
    let is_missing = |cell: &str| MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing));
    let values =
        cells.map(|cell| if is_missing(cell) { Some(None) } else { number(cell, marks).map(Some) });
    values.collect::<Option<Column>>().filter(|values| values.iter().any(Option::is_some))
}

/// Rewrites the columns that have decimal commas. What `1,200` is, only the whole table tells: by
/// its other numbers, or else by its separator.
pub(super) fn use_decimal_points(rows: &mut [Row], width: usize, separator: u8) -> Result<()> {
    let cells = |at: usize| rows.iter().map(move |row| row.cell(at));
    let readings: Vec<(usize, [Option<Column>; 2])> = (0..width)
        .filter(|&at| cells(at).any(|cell| cell.contains([',', '.'])))
        .map(|at| (at, CONVENTIONS.map(|marks| column(cells(at), marks))))
        .collect();
    let shown = [0, 1]
        .map(|own| readings.iter().any(|(_, both)| both[own].is_some() && both[1 - own].is_none()));
    for (at, [by_point, by_comma]) in readings {
        let Some(by_comma) = by_comma else { continue };
        if let Some(by_point) = by_point {
            let mut filled = (0..rows.len()).filter(|&row| by_point[row].is_some());
            let is_doubtful = |row: &usize| by_point[*row] != by_comma[*row];
            let Some(row) = filled.clone().find(is_doubtful).map(|row| &rows[row]) else {
                continue;
            };
            match (shown, separator, row.cell(at).contains(',')) {
                ([true, false], ..) => continue,
                ([false, true], ..) | (_, b';', true) => {}
                (_, b',', _) | (_, b'\t' | b'|', false) => continue,
                // Either reading only scales the column.
                _ if filled.all(|row| is_doubtful(&row)) => continue,
                _ => {
                    return Err(Error::new(format!(
                        "line {} has “{}”, which may have a mark for thousands or for decimals. \
                         Remove the marks for thousands, or save the table as xlsx.",
                        row.line,
                        row.cell(at)
                    )));
                }
            }
        }
        for (row, value) in rows.iter_mut().zip(by_comma) {
            value.into_iter().for_each(|value| row.cells[at] = value.to_string());
        }
    }
    Ok(())
}

fn number(cell: &str, [thousands, decimal]: [char; 2]) -> Option<f64> {
    let bare = regular(cell)
        .replace(|c: char| c.is_whitespace() || "$€£¥%'’".contains(c), "")
        .replace('−', "-");
    let (whole, fraction) = bare.split_once(decimal).unwrap_or((&bare, ""));
    let mut groups = whole.split(thousands);
    let first = groups.next()?.trim_start_matches('-');
    let is_grouped_right = groups.all(|group| {
        let is_group = group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        is_group && (1..=3).contains(&first.len()) && !first.starts_with('0')
    });
    let plain = format!(
        "{}{}{fraction}",
        whole.replace(thousands, ""),
        if fraction.is_empty() { "" } else { "." }
    );
    plain.parse().ok().filter(|value: &f64| is_grouped_right && value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_keeps_to_one_convention() {
        let read = |cells: &[&'static str]| numbers(cells.iter().copied());
        assert_eq!(read(&["$1,200,000", "n/a", "7.5"]), Some(vec![Some(1.2e6), None, Some(7.5)]));
        assert_eq!(read(&["1.200", "7,5"]), Some(vec![Some(1200.0), Some(7.5)]));
        assert_eq!(read(&["0,125"]), Some(vec![Some(0.125)]));
        assert_eq!(read(&[",125", "２"]), Some(vec![Some(0.125), Some(2.0)]));
        assert_eq!(read(&["3", "PG-13"]), None);
    }

    #[test]
    fn the_table_tells_thousands_from_decimals() {
        let first = |text: &str, separator: u8| {
            let mut rows = crate::table::Grid::from_text(text, separator).rows;
            use_decimal_points(&mut rows, 2, separator).map_err(|error| error.to_string())?;
            Ok::<_, String>(numbers(rows.iter().map(|row| row.cell(0))).unwrap()[0].unwrap())
        };
        assert_eq!(first("3,125;a\n4;b", b';'), Ok(3.125));
        assert_eq!(first("\"3,125\",a\n4,b", b','), Ok(3125.0));
        assert_eq!(first("3.125\ta\n4\tb", b'\t'), Ok(3.125));
        assert_eq!(first("3.125\t0,5\n4\t1", b'\t'), Ok(3125.0));
        assert_eq!(first("3,125\t0.5\n4\t1", b'\t'), Ok(3125.0));
        assert!(first("3.125;a\n4;b", b';').unwrap_err().starts_with("line 1 has “3.125”"));
    }
}
