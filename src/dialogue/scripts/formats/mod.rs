//! Script files. Each format has a module, and the format is told from the content.

mod final_draft;
mod fountain;
mod html;
mod pdf;
mod plain;
mod tei;

use std::path::Path;

pub use self::pdf::PDF;
use super::script::Script;
use crate::{Error, InFile, Result, files};

const MOST_FILE_BYTES: u64 = 200_000_000;
/// Fifty times a feature film.
const MOST_TEXT_BYTES: usize = 20_000_000;
const MOST_CUES: usize = 5_000;

pub fn read(path: &Path) -> Result<Script> {
    let bytes = files::read_at_most(path, MOST_FILE_BYTES, "a script")?;
    let is_named_fountain =
        ["fountain", "spmd"].iter().any(|known| files::has_extension(path, known));
    parse(&bytes, is_named_fountain).in_file(path)
}

/// Fountain is plain text, so that only its file's name or its title page gives it away.
pub fn parse(bytes: &[u8], is_named_fountain: bool) -> Result<Script> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    let script = if head.contains("%pdf-") {
        plain::read(&within_limit(PDF.read(bytes)?)?, "PDF")?
    } else if bytes.starts_with(b"PK\x03\x04")
        || bytes.starts_with(b"\xD0\xCF\x11\xE0")
        || head.starts_with("{\\rtf")
    {
        return Err(Error::new(
            "this is a word processor's file or an archive. Save the script as PDF or plain text.",
        ));
    } else if head.contains("<html") || head.contains("<!doctype html") {
        plain::read(&within_limit(html::text(&html::decode(bytes)?))?, "HTML")?
    } else {
        from_text(&within_limit(files::decode(bytes)?)?, is_named_fountain)?
    };
    if script.speeches.is_empty() {
        return Err(Error::new("no speeches were found, so this does not look like a script."));
    }
    if script.cues.len() > MOST_CUES {
        return Err(Error::new(
            "it has more than 5,000 different speakers, the limit for a script.",
        ));
    }
    Ok(script)
}

fn from_text(text: &str, is_named_fountain: bool) -> Result<Script> {
    let start = text.trim_start();
    let head = &start[..start.floor_char_boundary(4096)];
    if start.is_empty() {
        Err(Error::new("the file is empty."))
    } else if start.starts_with('<') && head.contains("<FinalDraft") {
        Ok(final_draft::read(&xml(text)?))
    } else if start.starts_with('<') && head.contains("<TEI") {
        Ok(tei::read(&xml(text)?))
    } else if start.starts_with('<') && html::has_markup(head) {
        plain::read(&html::text(text), "HTML")
    } else if is_named_fountain || fountain::has_title_page(start) && !head.contains("\n        ") {
        Ok(fountain::read(text))
    } else {
        plain::read(text, "plain text")
    }
}

fn within_limit<T: AsRef<str>>(text: T) -> Result<T> {
    if text.as_ref().len() > MOST_TEXT_BYTES {
        return Err(Error::new("it holds more than 20 MB of text, the limit for one script."));
    }
    Ok(text)
}

/// An XML file, with the line on which each of its nodes starts.
struct Xml<'a> {
    document: roxmltree::Document<'a>,
    line_feeds: Vec<usize>,
}

fn xml(text: &str) -> Result<Xml<'_>> {
    let document = crate::text::xml::parse(text)?;
    Ok(Xml { document, line_feeds: memchr::memchr_iter(b'\n', text.as_bytes()).collect() })
}

impl Xml<'_> {
    fn place(&self, node: roxmltree::Node<'_, '_>) -> super::script::Place {
        let start = node.range().start;
        super::script::Place::line(self.line_feeds.partition_point(|&feed| feed < start) + 1)
    }
}

/// Text with each run of white space made one space.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}
