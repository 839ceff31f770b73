//! Parquet files, a group of rows at a time.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::Type;

use super::{Grid, Row};
use crate::{Error, Result};

const SAMPLED_ROWS: usize = 200;

/// The columns with their first rows, and the number of groups.
pub(super) fn grid(path: &Path) -> Result<(Grid, usize)> {
    let file = open(path)?;
    let fields = file.metadata().file_metadata().schema().get_fields();
    let names: Vec<String> = fields.iter().map(|field| field.name().into()).collect();
    let mut rows = vec![Row { line: 0, cells: names.clone() }];
    if file.num_row_groups() > 0 {
        each_row(path, 0, &names, SAMPLED_ROWS, |line, cells| rows.push(Row::of(line, cells)))?;
    }
    Ok((Grid::from_rows(rows), file.num_row_groups()))
}

/// Gives the first rows of a group to `visit`, with their numbers. A column with an empty name is not read.
pub(super) fn each_row(
    path: &Path,
    group: usize,
    names: &[String],
    most_rows: usize,
    mut visit: impl FnMut(usize, &[Cow<'_, str>]),
) -> Result<()> {
    let file = open(path)?;
    let schema = file.metadata().file_metadata().schema();
    let read: Vec<usize> = (0..names.len()).filter(|&column| !names[column].is_empty()).collect();
    let fields = read.iter().filter_map(|&column| schema.get_fields().get(column).map(Arc::clone));
    let projection =
        Type::group_type_builder(schema.name()).with_fields(fields.collect()).build()?;
    let before: i64 =
        file.metadata().row_groups().iter().take(group).map(|rows| rows.num_rows()).sum();
    let mut cells = vec![Cow::Borrowed(""); names.len()];
    let reader = file.get_row_group(group)?;
    for (row, line) in
        reader.get_row_iter(Some(projection))?.take(most_rows).zip(before as usize + 1..)
    {
        for (&column, (_, field)) in read.iter().zip(row?.into_columns()) {
            cells[column] = cell(field).into();
        }
        visit(line, &cells);
    }
    Ok(())
}

fn open(path: &Path) -> Result<SerializedFileReader<File>> {
    Ok(SerializedFileReader::new(File::open(path)?)?)
}

fn cell(field: Field) -> String {
    let time = |time: Result<Timestamp, _>| time.map(|time| time.to_string()).unwrap_or_default();
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text,
        // What is no text, such as a UUID, must still differ from the next.
        Field::Bytes(bytes) => {
            bytes.as_utf8().map_or_else(|_| bytes.data().escape_ascii().to_string(), String::from)
        }
        Field::Double(number) => number.to_string(),
        Field::TimestampMillis(count) => time(Timestamp::from_millisecond(count)),
        Field::TimestampMicros(count) => time(Timestamp::from_microsecond(count)),
        Field::ListInternal(list) => {
            list.elements().iter().cloned().map(cell).collect::<Vec<String>>().join(";")
        }
        other => other.to_string(),
    }
}

impl From<ParquetError> for Error {
    fn from(error: ParquetError) -> Self {
        Self::new(format!("the Parquet file cannot be read ({error}). Export it again, or as CSV."))
    }
}
