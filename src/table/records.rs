//! A table with a header, of any length, from a file in any of the forms in which people save one.

use std::borrow::Cow;
use std::path::Path;

use super::delimited::Dialect;
use super::head::Form;
use super::parts::{Part, Parts, Seams, too_large};
use super::{Grid, Head, Input, Row, json, parquet};
use crate::jobs::Progress;
use crate::{Problem, Result, files};

pub struct Records {
    pub header: Row,
    /// Whether a quotation mark opens a quoted cell. If not, it is text like any other.
    pub is_quoted: bool,
    /// About the other sheets of a workbook.
    pub unread_sheets: Option<Problem>,
    pub(super) input: Input,
    limit_bytes: u64,
    body: Body,
    /// The header's cells, empty for the columns that need not be read.
    wanted: Vec<String>,
}

/// All but a workbook are read a part at a time, and never held whole.
enum Body {
    Delimited { separator: u8, title_rows: usize },
    Workbook(Vec<Row>),
    Json(Seams),
    Parquet(usize),
}

impl Records {
    /// The header is the first row that `is_header` accepts; `needs` says what that is, for the error.
    pub fn open(
        path: &Path,
        limit_bytes: u64,
        is_header: impl Fn(&Row) -> bool,
        needs: &str,
    ) -> Result<Self> {
        Self::find(&Head::of(path)?, limit_bytes, is_header, needs)
    }

    /// The same for a file whose head has been read.
    pub fn find(
        head: &Head,
        limit_bytes: u64,
        is_header: impl Fn(&Row) -> bool,
        needs: &str,
    ) -> Result<Self> {
        check_size(&head.input, limit_bytes)?;
        head.check()?;
        let (grid, header) = head.find(is_header).ok_or_else(|| head.lacking(needs))?;
        Ok(Self::under(head, grid, header, limit_bytes))
    }

    /// The table under the row `header` of one of the head's grids.
    pub fn under(head: &Head, grid: &Grid, header: usize, limit_bytes: u64) -> Self {
        let body = match head.form {
            Form::Delimited(_) => Body::Delimited {
                separator: head.separator_of(grid),
                title_rows: header + usize::from(head.declares_separator()),
            },
            Form::Workbook(_) => Body::Workbook(grid.rows[header + 1..].to_vec()),
            Form::Json(seams) => Body::Json(seams),
            Form::Parquet(groups) => Body::Parquet(groups),
        };
        let (input, header) = (head.input.clone(), grid.rows[header].clone());
        Self {
            wanted: header.cells.clone(),
            header,
            is_quoted: true,
            unread_sheets: head.unread_sheets(grid, &files::file_name(input.path())),
            input,
            limit_bytes,
            body,
        }
    }

    /// The other columns may then come empty, which saves work in JSON and Parquet.
    #[must_use]
    pub fn needing_only(mut self, columns: &[usize]) -> Self {
        let others = self.wanted.iter_mut().enumerate().filter(|(at, _)| !columns.contains(at));
        others.for_each(|(_, name)| name.clear());
        self
    }

    /// What stood between two cells.
    pub fn separator(&self) -> String {
        char::from(self.delimiter().unwrap_or(b' ')).into()
    }

    pub(super) fn delimiter(&self) -> Option<u8> {
        if let Body::Delimited { separator, .. } = self.body { Some(separator) } else { None }
    }

    pub fn parts(&self) -> Result<Parts> {
        check_size(&self.input, self.limit_bytes)?;
        let seams = match self.body {
            Body::Delimited { separator, .. } => Seams::Rows(self.dialect(separator)),
            Body::Workbook(_) => Seams::Numbered(1),
            Body::Json(seams) => seams,
            Body::Parquet(groups) => Seams::Numbered(groups),
        };
        Parts::of(&self.input, seams, self.limit_bytes)
    }

    fn dialect(&self, separator: u8) -> Dialect {
        Dialect { separator, is_quoted: self.is_quoted }
    }

    /// Gives each row of `part` that holds anything to `visit`, with its line. `with_header` is for
    /// a table whose first row turns out to be data. A row that cannot be read has no cells.
    #[inline]
    pub fn each_row(
        &self,
        part: &Part,
        with_header: bool,
        mut visit: impl FnMut(usize, &[Cow<'_, str>]),
    ) -> Result<()> {
        let place = part.place;
        match self.body {
            Body::Delimited { separator, title_rows } => {
                let mut skipped =
                    if place.offset == 0 { title_rows + usize::from(!with_header) } else { 0 };
                self.dialect(separator).each_row(part.text()?, place.line, |line, cells| {
                    if skipped == 0 { visit(line, cells) } else { skipped -= 1 }
                });
            }
            Body::Workbook(ref rows) => {
                for row in with_header.then_some(&self.header).into_iter().chain(rows) {
                    visit(row.line, &row.cells.iter().map(Cow::from).collect::<Vec<_>>());
                }
            }
            Body::Json(_) => json::each_row(part.text()?, place.line, &self.wanted, visit),
            Body::Parquet(_) => {
                let group = place.offset as usize;
                parquet::each_row(self.input.path(), group, &self.wanted, usize::MAX, visit)?;
            }
        }
        Ok(())
    }

    /// Gives each row under the header to `add`, with its line. Parts of the table are read in
    /// parallel, each into a value of its own, and the values come back in order.
    pub fn fold<T: Default + Send>(
        &self,
        progress: &Progress,
        add: impl Fn(&mut T, usize, &[Cow<'_, str>]) + Sync,
    ) -> Result<Vec<T>> {
        self.fold_from(false, progress, add)
    }

    /// The same; see [`Self::each_row`] for `with_header`.
    pub fn fold_from<T: Default + Send>(
        &self,
        with_header: bool,
        progress: &Progress,
        add: impl Fn(&mut T, usize, &[Cow<'_, str>]) + Sync,
    ) -> Result<Vec<T>> {
        progress.begin("Reading rows", self.input.size());
        let values = self.parts()?.long().map(progress, |part| {
            let mut value = T::default();
            self.each_row(part, with_header, |line, cells| add(&mut value, line, cells))?;
            Ok(value)
        })?;
        Ok(values.into_iter().map(|(_, value)| value).collect())
    }
}

fn check_size(input: &Input, limit_bytes: u64) -> Result<()> {
    let is_within = input.size() <= limit_bytes;
    is_within.then_some(()).ok_or_else(|| too_large(limit_bytes).in_file(input.path()))
}
