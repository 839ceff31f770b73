//! Final Draft's XML, in which every paragraph states its type.

use super::{Xml, squeezed};
use crate::dialogue::scripts::script::{Builder, Script, Tag};

pub fn read(xml: &Xml<'_>) -> Script {
    let mut builder = Builder::new("Final Draft", 0);
    let root = xml.document.root_element();
    let content = root.children().filter(|node| node.has_tag_name("Content"));
    // Notes and scene summaries hold paragraphs too.
    let paragraphs = content.flat_map(|content| content.descendants()).filter(|node| {
        let parent = node.parent_element().map(|parent| parent.tag_name().name());
        node.has_tag_name("Paragraph") && matches!(parent, Some("Content" | "DualDialogue"))
    });
    for paragraph in paragraphs {
        let runs = paragraph.children().filter(|node| node.has_tag_name("Text"));
        let text = squeezed(&runs.filter_map(|run| run.text()).collect::<String>());
        let tag = match paragraph.attribute("Type").unwrap_or_default() {
            "Scene Heading" | "New Act" => Tag::Heading,
            "Character" => Tag::Cue,
            "Dialogue" | "Lyrics" | "Singing" => Tag::Speech,
            "Parenthetical" => Tag::Parenthetical,
            "Transition" => Tag::Transition,
            _ => Tag::Action,
        };
        builder.push(tag, &text, xml.place(paragraph));
    }
    builder.finish()
}
