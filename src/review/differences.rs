//! How one analysis differs from another in its words and settings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::measures::study_titles;
use crate::lists::{Entry, WordList};
use crate::project::inputs::{Input, short_names};
use crate::project::{Analysis, ListId};
use crate::report::wording::{capitalised, count, shortened, some_of};

/// These say what is being looked at, and change no result.
const VIEWS: [&str; 10] = [
    "name",
    "vector_sets",
    "current_study",
    "words",
    "film_map",
    "typed",
    "models",
    "reported",
    "figure_labels",
    "salt",
];
/// These are about other people, so only their size is told.
const PRIVATE: [&str; 7] =
    ["raters", "labels", "corrections", "cast_table", "film_table", "genders", "verdicts"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WordChange {
    pub list: String,
    pub word: String,
    pub change: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SettingChange {
    pub setting: String,
    pub from: String,
    pub to: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Differences {
    pub words: Vec<WordChange>,
    pub settings: Vec<SettingChange>,
}

impl Differences {
    pub fn between(from: &Analysis, to: &Analysis) -> Self {
        let mut differences = Self::default();
        let (before, after) = (lists(from), lists(to));
        for (place, list) in &after {
            match before.iter().find(|(other, _)| other == place) {
                Some((_, earlier)) => differences.add_words(earlier, list),
                None => differences.add_words(&WordList::new(&list.name, Vec::new()), list),
            }
        }
        let inputs: Vec<Input> = from.inputs().union(&to.inputs()).cloned().collect();
        let mut names = short_names(&inputs);
        // The name of a log's file often tells who is in it.
        let logs = [from, to].into_iter().flat_map(|analysis| &analysis.messages.logs);
        let logs: BTreeSet<&PathBuf> = logs.filter_map(|log| log.source.path.as_ref()).collect();
        names.extend(
            logs.into_iter()
                .zip(1_u32..)
                .map(|(path, number)| (path.clone(), format!("log file {number}"))),
        );
        let names = names.into_iter().map(|(path, name)| (path, name.into())).collect();
        let [from, to] = [from, to].map(|analysis| {
            let mut analysis = analysis.clone();
            analysis.move_inputs(&names);
            settings(&analysis)
        });
        differences.add_settings("", &from, &to);
        differences
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.settings.is_empty()
    }

    fn add_words(&mut self, from: &WordList, to: &WordList) {
        let (before, after) = (by_word(from), by_word(to));
        for word in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let counted = |entries: &[&Entry]| {
                let on = entries.iter().filter(|entry| !entry.off);
                on.map(|entry| (entry.label.clone(), entry.pair.clone())).collect::<Vec<_>>()
            };
            let [was, is] = [&before, &after].map(|list| list.get(word).map(|rows| counted(rows)));
            let change = match (was.as_deref(), is.as_deref()) {
                (None | Some([]), None | Some([])) => continue,
                (None, _) => "added".into(),
                (_, None) => "removed".into(),
                (_, Some([])) => "switched off".into(),
                (Some([]), _) => "switched on".into(),
                (was, is) if was == is => continue,
                (Some([(earlier, _)]), Some([(label, _)])) if earlier != label => {
                    let [earlier, label] =
                        [earlier, label].map(|label| label.as_deref().unwrap_or("none"));
                    format!("label changed from {earlier} to {label}")
                }
                (Some(was), Some(is)) if was.len() != is.len() => {
                    format!("rows that count: {} in place of {}", is.len(), was.len())
                }
                _ => "labels or pairs changed".into(),
            };
            self.words.push(WordChange { list: to.name.clone(), word: (*word).into(), change });
        }
    }

    fn add_setting(&mut self, setting: &str, [from, to]: [String; 2]) {
        let to = if from == to { format!("{to}, changed") } else { to };
        self.settings.push(SettingChange { setting: setting.into(), from, to });
    }

    /// Goes by the saved form, so that no setting can be forgotten.
    fn add_settings(&mut self, place: &str, from: &Value, to: &Value) {
        let within = |key: &str| match place {
            "" => capitalised(&key.replace('_', " ")),
            _ => format!("{place} › {}", key.replace('_', " ")),
        };
        match (from, to) {
            _ if from == to => {}
            (Value::Object(from), Value::Object(to))
                if !is_variant(from) || from.keys().eq(to.keys()) =>
            {
                let is_list = from.contains_key("entries");
                for key in from.keys().chain(to.keys()).collect::<BTreeSet<&String>>() {
                    let [from, to] = [from, to].map(|side| side.get(key).unwrap_or(&Value::Null));
                    let is_setting =
                        if is_list { key == "name" } else { !VIEWS.contains(&key.as_str()) };
                    if PRIVATE.contains(&key.as_str()) && from != to {
                        self.add_setting(&within(key), [from, to].map(size));
                    } else if is_setting {
                        self.add_settings(&within(key), from, to);
                    }
                }
            }
            (Value::Array(from), Value::Array(to))
                if from.len() == to.len()
                    && from.iter().any(|item| item.is_object() || item.is_array()) =>
            {
                for (index, (from, to)) in from.iter().zip(to).enumerate() {
                    self.add_settings(&format!("{place} {}", index + 1), from, to);
                }
            }
            (Value::Array(from), Value::Array(to)) if from.len().max(to.len()) > 4 => {
                let [from, to] =
                    [from, to].map(|items| items.iter().map(said).collect::<BTreeSet<_>>());
                self.add_setting(
                    place,
                    [(&from, &to), (&to, &from)].map(|(own, other)| {
                        match own.difference(other).collect::<Vec<&String>>().as_slice() {
                            [] => format!("{} in all", count(own.len())),
                            only => format!("{} in all, with {}", count(own.len()), some_of(only)),
                        }
                    }),
                );
            }
            _ => self.add_setting(place, [from, to].map(|value| shortened(&said(value), 120))),
        }
    }
}

/// An enum's case, as opposed to a struct.
fn is_variant(object: &serde_json::Map<String, Value>) -> bool {
    object.len() == 1 && object.keys().all(|key| key.starts_with(char::is_uppercase))
}

/// Each list, under a name for its place that outlives the removal of another study.
fn lists(analysis: &Analysis) -> Vec<(String, Arc<WordList>)> {
    let titles = study_titles(analysis);
    let place = |id: ListId| match id {
        ListId::Targets(study) => format!("targets of {}", titles[study]),
        ListId::StudyGroup(study, group) => format!("group {group} of {}", titles[study]),
        other => format!("{other:?}"),
    };
    analysis.list_ids().map(|id| (place(id), Arc::clone(analysis.list(id)))).collect()
}

fn by_word(list: &WordList) -> BTreeMap<&str, Vec<&Entry>> {
    let mut words: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    list.entries.iter().for_each(|entry| words.entry(&entry.word).or_default().push(entry));
    words
}

fn settings(analysis: &Analysis) -> Value {
    let mut settings = serde_json::to_value(analysis).unwrap_or_default();
    let studies = settings["studies"].as_array().cloned().unwrap_or_default();
    let titles = study_titles(analysis).into_iter().map(|title| format!("“{title}”"));
    settings["studies"] = Value::Object(titles.zip(studies).collect());
    settings["vectors"] = analysis.vectors.name().into();
    settings
}

fn said(value: &Value) -> String {
    let joined =
        |parts: Vec<String>| if parts.is_empty() { "none".into() } else { parts.join(", ") };
    match value {
        Value::Null => "none".into(),
        Value::Bool(is_on) => if *is_on { "yes" } else { "no" }.into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(items.iter().map(said).collect()),
        Value::Object(case) if is_variant(case) => {
            joined(case.iter().map(|(name, value)| format!("{name} {}", said(value))).collect())
        }
        Value::Object(fields) => fields.get("name").map_or("present".into(), said),
    }
}

fn size(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Object(entries) if !entries.contains_key("name") => count(entries.len()),
        Value::Array(items) => count(items.len()),
        _ => "present".into(),
    }
}
