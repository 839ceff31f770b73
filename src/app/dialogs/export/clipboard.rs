//! The system's clipboard.

use std::sync::{Mutex, PoisonError};

use crate::app::shell::Shell;
use crate::report::drawing::Pixels;
use crate::report::html;
use crate::report::prose::{self, Run};
use crate::{Error, Result};

pub enum Content {
    Text(String),
    /// HTML for programs that keep formatting, and text for the others.
    Formatted {
        html: String,
        text: String,
    },
    Picture(Pixels),
}

impl Content {
    pub fn paragraphs(paragraphs: &[Vec<Run>]) -> Self {
        let text = prose::plain_paragraphs(paragraphs);
        Self::Formatted { html: html::paragraphs_to_paste(paragraphs), text }
    }
}

/// Makes the content in the background, and then says that `what` is copied.
pub fn copy(
    shell: &mut Shell,
    what: &'static str,
    make: impl FnOnce() -> Result<Content> + Send + 'static,
) {
    shell.chore_saying("Copying", move || {
        set(make()?).map_err(|error| {
            Error::new(format!("The clipboard cannot be used ({error}). Export a file instead."))
        })?;
        Ok(Some(format!("Copied {what}.")))
    });
}

fn set(content: Content) -> Result<(), arboard::Error> {
    // On Linux, what was copied lasts only as long as this does.
    static CLIPBOARD: Mutex<Option<arboard::Clipboard>> = Mutex::new(None);
    let mut slot = CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner);
    let clipboard = match &mut *slot {
        Some(clipboard) => clipboard,
        empty => empty.insert(arboard::Clipboard::new()?),
    };
    match content {
        Content::Text(text) => clipboard.set_text(text),
        Content::Formatted { html, text } => clipboard.set_html(html, Some(text)),
        Content::Picture(Pixels { size, bytes }) => {
            let [width, height] = size.map(|side| side as usize);
            clipboard.set_image(arboard::ImageData { width, height, bytes: bytes.into() })
        }
    }
}
