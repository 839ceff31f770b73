//! Files that people open by mistake, where plain text or a table is wanted.

use crate::{Error, Result};

/// How each starts, in any letter case.
const KINDS: [(&[u8], &str); 13] = [
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "a rich-text document (RTF)"),
    (b"PK\x03\x04", "a document or an archive"),
    (b"\x1f\x8b", "an archive"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
    (b"<?xml", "an XML file"),
    (b"$FL2@", "an SPSS file"),
    (b"$FL3@", "an SPSS file"),
    (b"<stata_dta>", "a Stata file"),
    (b"X\n\0\0\0", "an R data file"),
    (b"RDX2\n", "an R data file"),
    (b"RDX3\n", "an R data file"),
];

/// Fails, saying what the file is, if it starts as one of these.
pub fn refuse_other_kinds(start: &[u8]) -> Result<()> {
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    let is_its_start =
        |magic: &[u8]| start.get(..magic.len()).is_some_and(|own| own.eq_ignore_ascii_case(magic));
    KINDS.iter().find(|(magic, _)| is_its_start(magic)).map_or(Ok(()), |(_, kind)| {
        Err(Error::new(format!(
            "this is {kind}. Copy the words from it, or save it as plain text, CSV or xlsx."
        )))
    })
}
