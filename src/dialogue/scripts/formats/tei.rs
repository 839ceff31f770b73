//! Plays in TEI, as DraCor publishes them.

use std::collections::HashMap;

use roxmltree::Node;

use super::{Xml, squeezed};
use crate::dialogue::Gender;
use crate::dialogue::scripts::script::{Builder, Script, Tag};

const XML_ID: (&str, &str) = ("http://www.w3.org/XML/1998/namespace", "id");

/// Someone in the play's list of people.
#[derive(Default)]
struct Person {
    /// The commonest way in which the play writes the cue.
    name: String,
    gender: Option<Gender>,
}

pub fn read(xml: &Xml<'_>) -> Script {
    let all = |name: &'static str| xml.document.descendants().filter(move |node| is(*node, name));
    let people = people(xml);
    let mut builder = Builder::new("TEI", 0);
    // The nodes of one paragraph, verse or direction, which are joined into one line.
    let mut open: Option<(Node<'_, '_>, Tag, String)> = None;
    let flush = |open: &mut Option<(Node<'_, '_>, Tag, String)>, builder: &mut Builder| {
        if let Some((block, tag, text)) = open.take() {
            builder.push(tag, &squeezed(&text), xml.place(block));
        }
    };
    for node in all("body").flat_map(|body| body.descendants()) {
        if is(node, "sp") {
            flush(&mut open, &mut builder);
            let (written, id) = (speaker(node), who(node));
            let person = people.get(id);
            let name = person.map_or(written.as_str(), |person| &person.name);
            let name =
                [name, id, "?"].into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            builder.push_cue(name, name, person.and_then(|person| person.gender), xml.place(node));
        } else if node.tag_name().name().starts_with("div") {
            flush(&mut open, &mut builder);
            builder.start_scene();
        } else if let Some(text) = node.text().filter(|_| node.is_text())
            && let Some((block, tag)) = block_of(node)
        {
            if open.as_ref().is_none_or(|(other, ..)| *other != block) {
                flush(&mut open, &mut builder);
            }
            open.get_or_insert((block, tag, String::new())).2.push_str(text);
        }
    }
    flush(&mut open, &mut builder);
    builder.finish()
}

fn is(node: Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name() == name
}

fn block_of<'a, 'b>(text: Node<'a, 'b>) -> Option<(Node<'a, 'b>, Tag)> {
    let within = |name: &str| text.ancestors().find(|node| is(*node, name));
    if within("speaker").or_else(|| within("note")).is_some() {
        return None;
    }
    let block = within("stage")
        .or_else(|| {
            text.ancestors().find(|node| ["l", "p", "head"].contains(&node.tag_name().name()))
        })
        .or(text.parent())?;
    let tag = match (block.tag_name().name(), within("sp").is_some()) {
        ("stage" | "head", true) => Tag::Parenthetical,
        (_, true) => Tag::Speech,
        ("head", false) => Tag::Heading,
        _ => Tag::Action,
    };
    Some((block, tag))
}

fn who<'a>(speech: Node<'a, '_>) -> &'a str {
    speech.attribute("who").unwrap_or_default().trim().trim_start_matches('#')
}

fn text_of(node: Node<'_, '_>) -> String {
    let texts = node.descendants().filter(Node::is_text).filter_map(|text| text.text());
    squeezed(&texts.collect::<String>())
}

fn speaker(speech: Node<'_, '_>) -> String {
    let written = speech.children().find(|node| is(*node, "speaker")).map(text_of);
    written.unwrap_or_default().trim_end_matches(['.', ':', ',', ' ']).into()
}

/// By id. Two people never share a name, though the play may print both as “Servant”.
fn people<'a>(xml: &'a Xml<'_>) -> HashMap<&'a str, Person> {
    let mut written: HashMap<(&str, String), usize> = HashMap::new();
    for speech in xml.document.descendants().filter(|node| is(*node, "sp")) {
        *written.entry((who(speech), speaker(speech))).or_default() += 1;
    }
    let mut written: Vec<((&str, String), usize)> = written.into_iter().collect();
    written.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    let listed =
        xml.document.descendants().filter(|node| is(*node, "person") || is(*node, "personGrp"));
    let listed: HashMap<&str, Node<'_, '_>> =
        listed.filter_map(|node| Some((node.attribute(XML_ID)?, node))).collect();

    let mut people: HashMap<&str, Person> = HashMap::new();
    let mut taken = std::collections::HashSet::new();
    for ((id, cue), _) in written {
        let Some(&node) = listed.get(id).filter(|_| !people.contains_key(id)) else { continue };
        let full_name = node.first_element_child().map(text_of).unwrap_or_default();
        let name = [cue, full_name, id.into()]
            .into_iter()
            .find(|name| !name.is_empty() && taken.insert(name.to_lowercase()));
        let gender = node.attribute("sex").or(node.attribute("gender")).and_then(Gender::parse);
        let gender = gender.filter(|gender| *gender != Gender::Unknown);
        people.insert(id, Person { name: name.unwrap_or_else(|| format!("{id} (2)")), gender });
    }
    people
}
