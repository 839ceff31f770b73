//! The start of a file, from which its kind and its columns are told.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use super::parts::Seams;
use super::spreadsheet::sheets;
use super::{
    Grid, Input, Row, SEPARATORS, Sheet, declared_separator, json, parquet, refuse_other_kinds,
};
use crate::report::wording::{counted, shortened};
use crate::{Error, InFile, Problem, Result, files};

const HEAD_BYTES: u64 = 65_536;
/// One object may be a page of a hundred posts, and any object may bring a new column.
const JSON_HEAD_BYTES: u64 = 2_000_000;

#[derive(Clone)]
pub struct Head {
    pub(super) input: Input,
    pub(super) form: Form,
    bytes: Vec<u8>,
    text: String,
    /// Under each separator, or of each sheet.
    grids: Vec<Grid>,
}

#[derive(Clone)]
pub(super) enum Form {
    /// With the separator of each grid.
    Delimited(Vec<u8>),
    /// With the name of each sheet.
    Workbook(Vec<String>),
    Json(Seams),
    /// With the number of its groups of rows.
    Parquet(usize),
}

impl Head {
    pub fn of(path: &Path) -> Result<Self> {
        // A pipe would be waited on, and cannot be read a second time.
        if path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
            return Err(
                Error::new("this is not a regular file. Save its content to one.").in_file(path)
            );
        }
        Self::of_input(Input::File(path.into()))
    }

    pub fn of_input(input: Input) -> Result<Self> {
        let path = input.path();
        let (mut bytes, mut stream) = (Vec::new(), input.open_at(0).in_file(path)?);
        let mut read_on = |length: u64| {
            stream.text.by_ref().take(length).read_to_end(&mut bytes).in_file(path)?;
            Result::<String>::Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        };
        let mut text = read_on(HEAD_BYTES)?;
        let (form, grids) = if let Some(whole) = input.workbook(Sheet::MOST_BYTES)? {
            let (names, grids) = sheets(&whole).in_file(path)?.into_iter().unzip();
            (Form::Workbook(names), grids)
        } else if text.starts_with("PAR1\u{15}") {
            let (grid, groups) = parquet::grid(path).in_file(path)?;
            (Form::Parquet(groups), vec![grid])
        } else if let Some(seams) = json::seams(&text) {
            text = read_on(JSON_HEAD_BYTES)?;
            (Form::Json(seams), vec![json::grid(&text)])
        } else {
            return Ok(Self { input, bytes, ..Self::of_text(text) });
        };
        Ok(Self { input, form, bytes, text, grids })
    }

    /// Of delimited text that is in no file.
    pub fn of_text(text: String) -> Self {
        let separators = declared_separator(&text).map_or(SEPARATORS.into(), |(own, _)| vec![own]);
        let grids = separators.iter().map(|&separator| Grid::from_text(&text, separator)).collect();
        let input = Input::Held(<_>::default(), <_>::default());
        Self { input, form: Form::Delimited(separators), bytes: Vec::new(), text, grids }
    }

    /// Also tries separators that no spreadsheet writes, but only where those do no better.
    pub fn with_separators(&self, more: &[u8]) -> Cow<'_, Self> {
        let mut head = Cow::Borrowed(self);
        if let (Form::Delimited(usual), false) = (&self.form, self.declares_separator()) {
            let grids = more.iter().map(|&more| Grid::from_text(&self.text, more));
            head.to_mut().grids.splice(..0, grids);
            head.to_mut().form = Form::Delimited([more, usual].concat());
        }
        head
    }

    /// For a reader that takes the rows from elsewhere, since [`super::Records`] counts them.
    #[must_use]
    pub fn with_only(mut self, is_kept: impl Fn(&Row) -> bool) -> Self {
        self.grids.iter_mut().for_each(|grid| grid.rows.retain(&is_kept));
        self
    }

    /// Fails for a file that holds nothing, or is neither text nor a table.
    pub fn check(&self) -> Result<()> {
        let check = || {
            if let Form::Delimited(_) = self.form {
                refuse_other_kinds(&self.bytes)?;
                let is_cut = self.bytes.len() as u64 == HEAD_BYTES;
                let mut lines =
                    self.bytes.split_inclusive(|&byte| byte == b'\n').zip(1..).peekable();
                while let Some((line, number)) = lines.next() {
                    // Further down, a zero byte may be a part of somebody's message.
                    let is_doubtful = number == 1 || str::from_utf8(line).is_err();
                    if is_doubtful && (!is_cut || lines.peek().is_some()) {
                        files::decode_from_line(line, number)?;
                    }
                }
            }
            let is_empty = self.grids.iter().all(|grid| grid.rows.is_empty());
            if is_empty { Err(Error::new("the file is empty.")) } else { Ok(()) }
        };
        check().in_file(self.input.path())
    }

    /// The error for a table without what it `needs`.
    pub fn lacking(&self, needs: &str) -> Error {
        let first = self.find(|_| true).map_or(&[][..], |(grid, _)| grid.first_row());
        let advice = match first {
            [only] if only.bytes().any(|byte| SEPARATORS.contains(&byte)) => {
                " That is all in one cell: split it in a spreadsheet, with “Text to Columns”."
            }
            _ => "",
        };
        let first = shortened(&first.join(" | "), 200);
        Error::new(format!("this table needs {needs}. Its first row is: {first}.{advice}"))
            .in_file(self.input.path())
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// That of one of [`Self::grids`] among them.
    fn place_of(&self, grid: &Grid) -> usize {
        self.grids.iter().position(|other| std::ptr::eq(other, grid)).unwrap_or(0)
    }

    /// Under which one of [`Self::grids`] was read.
    pub fn separator_of(&self, grid: &Grid) -> u8 {
        match &self.form {
            Form::Delimited(separators) => separators[self.place_of(grid)],
            _ => SEPARATORS[0],
        }
    }

    /// One for each of [`Self::grids`], in a workbook.
    pub fn sheet_names(&self) -> &[String] {
        if let Form::Workbook(names) = &self.form { names } else { &[] }
    }

    /// For a reader that takes only `grid`, if the workbook has more. `source` is its name.
    pub fn unread_sheets(&self, grid: &Grid, source: &str) -> Option<Problem> {
        let names = Some(self.sheet_names()).filter(|names| names.len() > 1)?;
        let cause = format!("the workbook has {}", counted(names.len(), "sheet"));
        Some(Problem::new(source, cause, format!("Only “{}” was read", names[self.place_of(grid)])))
    }

    pub fn has_quoted_line(&self) -> bool {
        self.text.lines().any(|line| line.starts_with('"'))
    }

    pub(super) fn declares_separator(&self) -> bool {
        declared_separator(&self.text).is_some()
    }

    /// Whether its form alone shows that it is no running text.
    pub fn is_surely_a_table(&self) -> bool {
        !matches!(self.form, Form::Delimited(_)) || self.declares_separator()
    }

    pub fn is_workbook(&self) -> bool {
        matches!(self.form, Form::Workbook(_))
    }

    /// Where it may be cut, if it is JSON.
    pub fn json_seams(&self) -> Option<Seams> {
        if let Form::Json(seams) = self.form { Some(seams) } else { None }
    }

    pub fn has(&self, is_header: impl Fn(&Row) -> bool) -> bool {
        self.grids.iter().any(|grid| grid.header(&is_header).is_some())
    }

    /// The grid with a row that `is_header` accepts, and the place of that row in it.
    pub fn find(&self, is_header: impl Fn(&Row) -> bool) -> Option<(&Grid, usize)> {
        self.find_by(|grid| grid.header(&is_header))
    }

    /// The same, for a reader that needs a whole grid to tell its `header`.
    pub fn find_by(&self, header: impl Fn(&Grid) -> Option<usize>) -> Option<(&Grid, usize)> {
        let mut found = self.grids.iter().filter_map(|grid| Some((grid, header(grid)?)));
        // Under a wrong separator a header is not found, or fewer rows are as wide as it is.
        // Where all fit alike, the commas are decimal commas.
        let fit = |&(grid, at): &(&Grid, usize)| {
            let width = grid.rows[at].cells.len();
            let even = grid.rows[at..].iter().filter(|row| row.cells.len() == width).count();
            (width > 1).then(|| (even, width, self.separator_of(grid) != b','))
        };
        if self.is_workbook() { found.next() } else { found.max_by_key(fit) }
    }

    /// The row that [`Self::find`] finds, and the first few under it.
    pub fn preview(&self, is_header: impl Fn(&Row) -> bool) -> Option<Grid> {
        let (grid, header) = self.find(is_header)?;
        Some(Grid { rows: grid.rows[header..].iter().take(7).cloned().collect() })
    }

    pub fn starts_with(&self, magic: &[u8]) -> bool {
        self.text.as_bytes().starts_with(magic)
    }
}
