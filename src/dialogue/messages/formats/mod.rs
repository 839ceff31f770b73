//! The files of a log, each as a run of messages.

mod table;
mod twitter;
mod whatsapp;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use self::table::{addressed, id};
use super::Source;
use super::lapses::Lapse;
use super::time::Time;
use crate::dialogue::scripts::library::files_in;
use crate::files::{file_name, has_extension};
use crate::table::{Grid, Head, Input, Part, Parts, Seams, is_spreadsheet};
use crate::{Error, InFile, Problem, Result};

/// For the members of a zip, which are held in memory so that no copy of them lies on the disk.
const MOST_HELD_BYTES: u64 = 2_000_000_000;
/// More than any head.
const START_BYTES: u64 = 2_500_000;

#[derive(Clone, Copy, Default)]
pub struct Message<'a> {
    pub time: &'a str,
    pub sender: &'a str,
    pub text: &'a str,
    /// One id, or a list.
    pub recipients: &'a str,
    /// Text in which @-mentions name recipients.
    pub mentioning: &'a str,
    pub id: &'a str,
    pub reply_to: &'a str,
    /// Its chat within the file, if it was said in one.
    pub room: Option<&'a str>,
    /// The name under which the sender is mentioned, if that is not the id.
    pub handle: &'a str,
    pub gender: &'a str,
}

/// What a log itself says about a person.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub handle: String,
    pub name: String,
    pub gender: String,
    pub bio: String,
    pub location: String,
}

pub enum Item<'a> {
    Message(Message<'a>),
    /// With the person's id.
    Profile(&'a str, Profile),
    Lapse(Lapse),
}

pub struct LogFile {
    pub input: Input,
    format: Format,
    /// As the file was when it was opened.
    stamp: (u64, Option<SystemTime>),
}

enum Format {
    Table(Box<table::Table>),
    Twitter(Seams, Box<twitter::Archive>),
    WhatsApp,
}

impl LogFile {
    /// Each sheet of a workbook is a file of its own.
    fn open(head: &Head, source: &Source, others: &[Input]) -> Result<Vec<Self>> {
        let input = head.input();
        let is_chosen = !source.columns.chosen.is_empty();
        let formats = match twitter::seams(head).filter(|_| !is_chosen) {
            Some(seams) => twitter::Archive::beside(head, others)
                .map(|archive| vec![Format::Twitter(seams, Box::new(archive))]),
            None if !is_chosen && whatsapp::is_export(head.text()) => Ok(vec![Format::WhatsApp]),
            None => table::Table::open(head, &source.columns)
                .map(|tables| tables.into_iter().map(Box::new).map(Format::Table).collect()),
        };
        Ok(formats
            .in_file(input.path())?
            .into_iter()
            .map(|format| Self { input: input.clone(), format, stamp: stamp(input) })
            .collect())
    }

    pub fn kind(&self) -> &'static str {
        match &self.format {
            Format::Table(table) if table.is_reddit => "Reddit",
            Format::Table(_) => "table",
            Format::Twitter(..) => "Twitter/X",
            Format::WhatsApp => "WhatsApp",
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.format, Format::Table(_))
    }

    /// Whether nothing but its being one file suggests that it is one chat.
    pub fn is_chat_by_guess(&self) -> bool {
        matches!(&self.format, Format::Table(table) if table.is_chat_by_guess())
    }

    pub fn parts(&self) -> Result<Parts> {
        self.check_unchanged()?;
        match &self.format {
            Format::Table(table) => table.records.parts(),
            Format::Twitter(seams, _) => Parts::of(&self.input, *seams, most_bytes(&self.input)),
            Format::WhatsApp => Parts::of(&self.input, Seams::Nowhere, most_bytes(&self.input)),
        }
    }

    pub fn check_unchanged(&self) -> Result<()> {
        let is_same = stamp(&self.input) == self.stamp;
        is_same.then_some(()).ok_or_else(|| Error::Changed(self.input.path().into()))
    }

    /// Gives all that `part` holds to `visit`, with its line.
    #[inline]
    pub fn each(&self, part: &Part, mut visit: impl FnMut(usize, Item<'_>)) -> Result<()> {
        match &self.format {
            Format::Table(table) => table.each(part, visit)?,
            Format::Twitter(_, archive) => {
                twitter::each(part.text()?, part.place.line, archive, &mut visit)
            }
            Format::WhatsApp => whatsapp::each(part.text()?, &mut visit),
        }
        Ok(())
    }

    #[inline]
    pub fn time(&self, text: &str) -> Option<Time> {
        match &self.format {
            Format::Table(table) => table.notation.read(text),
            _ => Time::read(text),
        }
    }
}

fn stamp(input: &Input) -> (u64, Option<SystemTime>) {
    (input.size(), input.path().metadata().and_then(|file| file.modified()).ok())
}

/// No real log packs to a thousandth.
fn most_bytes(input: &Input) -> u64 {
    input.size().saturating_mul(1000).max(1_000_000_000)
}

/// A file's name, unless that names the people in a chat.
pub fn label(path: &Path) -> String {
    let name = file_name(path);
    if name.to_lowercase().contains("whatsapp") && name.contains(' ') {
        "WhatsApp chat".into()
    } else {
        name
    }
}

/// The log's files. In a folder or a zip, what is no log is left out, and said to be.
pub fn open(source: &Source, problems: &mut Vec<Problem>) -> Result<Vec<LogFile>> {
    let inputs = match &source.path {
        None => vec![super::sample::messages()],
        Some(path) => inputs(path, u64::MAX)?,
    };
    open_all(&inputs, source, problems)
}

/// Fails as [`open`] would, but unpacks only the start of what is in a zip.
pub fn check(path: &Path) -> Result<()> {
    let source = Source { path: Some(path.into()), ..Source::default() };
    open_all(&inputs(path, START_BYTES)?, &source, &mut Vec::new()).map(drop)
}

fn open_all(
    inputs: &[Input],
    source: &Source,
    problems: &mut Vec<Problem>,
) -> Result<Vec<LogFile>> {
    let (mut files, mut refused) = (Vec::new(), Vec::new());
    for input in inputs
        .iter()
        .filter(|input| inputs.len() == 1 || !twitter::is_beside_the_point(input.path()))
    {
        let before = stamp(input);
        match Head::of_input(input.clone()).and_then(|head| LogFile::open(&head, source, inputs)) {
            Ok(opened) => {
                files.extend(opened.into_iter().map(|file| LogFile { stamp: before, ..file }))
            }
            Err(error) => refused.push((input.path(), error)),
        }
    }
    if files.is_empty() {
        // A question about columns is the one that the user can answer.
        let telling = refused
            .into_iter()
            .map(|(_, error)| error)
            .min_by_key(|error| !matches!(error, Error::WhichLogColumns { .. }));
        let path = source.path.as_deref().unwrap_or(Path::new(""));
        return Err(telling
            .unwrap_or_else(|| Error::new("there is no log of messages in it.").in_file(path)));
    }
    problems.extend(refused.into_iter().map(|(path, error)| {
        let cause = match error {
            Error::WhichLogColumns { .. } => "it has no columns of times and senders".into(),
            other => other.cause().trim_end_matches('.').to_owned(),
        };
        Problem::new(&label(path), cause, "Not read as messages")
    }));
    Ok(files)
}

/// Whether a file, folder or zip seems to hold a log. `is_expected` is for one that is opened among logs.
pub fn is_log(path: &Path, is_expected: bool) -> bool {
    is_export(path, is_expected)
        || Head::of(path).is_ok_and(|head| starts_as_log(&head, is_expected))
}

/// The same for what has no head of its own to tell by: a folder, a zip, or the side file of an archive.
pub fn is_export(path: &Path, is_expected: bool) -> bool {
    let is_telling = |name: &str| {
        let name = name.to_lowercase();
        name.ends_with("account.js")
            || name.ends_with("_chat.txt")
            || name.contains("whatsapp") && name.ends_with(".txt")
    };
    let files = files_in(&[path.into()]).unwrap_or_default();
    let holds_messages = |file: &PathBuf| {
        // A zip is told by its names alone, since it may hold gigabytes of something else.
        if let Some(zip) = zip_at(file).ok().flatten() {
            return zip::ZipArchive::new(zip).is_ok_and(|zip| {
                zip.file_names_raw().any(|name| is_telling(&String::from_utf8_lossy(name)))
            });
        }
        file != path && Head::of(file).is_ok_and(|head| starts_as_log(&head, is_expected))
    };
    files.iter().any(|file| twitter::is_companion(file))
        || files
            .iter()
            .filter(|file| file.is_file() && may_hold_messages(file))
            .take(5)
            .any(holds_messages)
}

/// The same for a file whose head has been read. If so, it also opens.
pub fn starts_as_log(head: &Head, is_expected: bool) -> bool {
    let files = LogFile::open(head, &Source::default(), &[]).unwrap_or_default();
    files.iter().any(|file| match &file.format {
        Format::Table(table) => table.is_evident(is_expected),
        _ => true,
    })
}

/// The first rows of the log's largest table, for the column chooser.
pub fn preview(path: &Path) -> Result<Grid> {
    let input = inputs(path, u64::MAX)?
        .into_iter()
        .max_by_key(Input::size)
        .unwrap_or(Input::File(path.into()));
    table::preview(&Head::of_input(input)?.with_separators(table::MORE_SEPARATORS)).in_file(path)
}

/// The open file, if it is a zip and no workbook.
fn zip_at(path: &Path) -> Result<Option<File>> {
    if !path.metadata()?.is_file() {
        return Err(Error::new("this is not a regular file. Save the log to one."));
    }
    let (mut file, mut magic) = (File::open(path)?, [0; 4]);
    let is_zip = file.read_exact(&mut magic).is_ok() && magic == *b"PK\x03\x04";
    Ok((is_zip && !is_spreadsheet(File::open(path)?)).then_some(file))
}

/// Of each text in a zip, only `most_bytes` are unpacked.
fn inputs(path: &Path, most_bytes: u64) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for file in
        files_in(&[path.into()])?.into_iter().filter(|file| file == path || may_hold_messages(file))
    {
        match zip_at(&file).in_file(&file)? {
            Some(zip) => inputs.extend(members(zip, &file, most_bytes).in_file(&file)?),
            None => inputs.push(Input::File(file)),
        }
    }
    Ok(inputs)
}

/// Exports come with their pictures and sounds.
fn may_hold_messages(path: &Path) -> bool {
    const MEDIA: &str = "jpg jpeg png gif webp heic svg ico mp4 mov 3gp opus ogg mp3 m4a aac vcf pdf html css woff woff2 ttf";
    !MEDIA.split(' ').any(|media| has_extension(path, media))
}

fn members(file: File, path: &Path, most_bytes: u64) -> Result<Vec<Input>> {
    let damaged = |error: zip::result::ZipError| {
        Error::new(format!("the archive cannot be read ({error}). Unpack it, and open the folder."))
    };
    let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
    let (mut inputs, mut room) = (Vec::new(), MOST_HELD_BYTES);
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(damaged)?;
        let Some(name) = member.enclosed_name().filter(|name| {
            let is_wanted = twitter::is_companion(name) || !twitter::is_beside_the_point(name);
            member.is_file()
                && is_wanted
                && may_hold_messages(name)
                && !file_name(name).starts_with('.')
        }) else {
            continue;
        };
        room = room.checked_sub(member.size()).ok_or_else(|| {
            Error::new("the archive unpacks to more than 2 GB. Unpack it, and open the folder.")
        })?;
        let (size, mut bytes) = (member.size(), Vec::new());
        member.by_ref().take(size.min(most_bytes)).read_to_end(&mut bytes)?;
        // These cannot be read from their start alone.
        if twitter::is_companion(&name)
            || bytes.starts_with(b"PK")
            || bytes.starts_with(b"\xD0\xCF")
        {
            member.take(size - bytes.len() as u64).read_to_end(&mut bytes)?;
        }
        inputs.push(Input::Held(path.join(name), bytes.into()));
    }
    Ok(inputs)
}
