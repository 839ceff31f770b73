//! XML within a limit of nesting, so that walking a node's ancestors is always quick.

use roxmltree::{Document, ParsingOptions};

use crate::{Error, Result};

const MOST_DEPTH: usize = 200;

pub fn parse(text: &str) -> Result<Document<'_>> {
    let document =
        Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..<_>::default() })
            .map_err(|error| Error::new(format!("the XML is damaged: {error}.")))?;
    if document.descendants().any(|node| node.ancestors().nth(MOST_DEPTH).is_some()) {
        return Err(Error::new("its XML is nested more than 200 levels deep, the limit."));
    }
    Ok(document)
}
