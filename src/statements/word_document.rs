//! The paragraphs of a `.docx` file.

use std::io::{Cursor, Read};
use std::path::Path;

use super::corpus::Statement;
use crate::table::trimmed;
use crate::{Error, Result, files};

const MOST_DOCUMENT_BYTES: u64 = 200_000_000;

pub fn is_word_document(path: &Path) -> bool {
    let archive = std::fs::File::open(path).ok().and_then(|file| zip::ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.index_for_name("word/document.xml").is_some())
}

/// Of the document's body, tables included, and of its notes and comments after that.
pub fn paragraphs(path: &Path) -> Result<Vec<Statement>> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(format!(
            "the Word document cannot be read ({cause}). Save it again, or as plain text."
        ))
    };
    let bytes = files::read_at_most(path, MOST_DOCUMENT_BYTES, "a Word document")?;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let mut found = Vec::new();
    for part in ["document", "footnotes", "endnotes", "comments"] {
        let Ok(file) = archive.by_name(&format!("word/{part}.xml")) else { continue };
        let mut xml = String::new();
        if file
            .take(MOST_DOCUMENT_BYTES)
            .read_to_string(&mut xml)
            .map_err(|error| damaged(&error))? as u64
            == MOST_DOCUMENT_BYTES
        {
            return Err(Error::new("the document unpacks to more than 200 MB, the limit."));
        }
        let document = crate::text::xml::parse(&xml)?;
        let is = |node: &roxmltree::Node<'_, '_>, name: &str| node.tag_name().name() == name;
        // A text box is stored twice, once as a fallback for old programs.
        for paragraph in document
            .descendants()
            .filter(|node| is(node, "p") && !node.ancestors().any(|above| is(&above, "Fallback")))
        {
            let own = paragraph
                .descendants()
                .filter(|node| node.ancestors().find(|above| is(above, "p")) == Some(paragraph));
            let text: String = own
                .filter_map(|node| match node.tag_name().name() {
                    "t" => node.text(),
                    "br" | "cr" => Some("\n"),
                    "tab" => Some(" "),
                    "noBreakHyphen" => Some("-"),
                    _ => None,
                })
                .collect();
            if !trimmed(&text).is_empty() {
                found.push(Statement::new(trimmed(&text), found.len() + 1));
            }
        }
    }
    Ok(found)
}
