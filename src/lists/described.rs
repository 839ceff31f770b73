//! A list in the words of a methods section.

use std::collections::HashSet;

use super::resolve::{Remark, Resolved};
use super::{Entry, WordList};
use crate::report::wording::{MOST_NAMED, count, counted, listed, quoted};
use crate::report::{WriteUp, works};

impl Resolved {
    /// Sentences on where the list is from, how it was changed, and which of its words count.
    pub fn described(&self, write_up: &mut WriteUp) -> String {
        let list = &self.list;
        let (size, source) = (counted(list.entries.len(), "word"), source(list, write_up));
        let mut sentences = vec![format!("The list “{}” had {size}{source}.", list.name)];
        sentences.extend(edits(list));
        let with = |test: fn(&Remark) -> bool| -> Vec<&str> {
            let entries = list.entries.iter().zip(&self.remarks);
            entries
                .filter(|(_, remarks)| remarks.iter().any(test))
                .map(|(entry, _)| &*entry.word)
                .collect()
        };
        let fates = [
            (
                list.entries.iter().filter(|entry| entry.off).map(|entry| &*entry.word).collect(),
                "excluded by choice",
            ),
            (self.missing(), "left out for lack of a vector"),
            (
                with(|remark| matches!(remark, Remark::OtherSpelling(_))),
                "found under another spelling",
            ),
            (with(|remark| *remark == Remark::FromNgrams), "built from character n-grams"),
            (
                with(|remark| matches!(remark, Remark::Repeat { is_counted: false, .. })),
                "left out for repeating an earlier word's vector",
            ),
        ];
        let fates = fates.iter().filter(|(words, _)| !words.is_empty()).map(|(words, fate)| {
            let verb = if words.len() == 1 { "was" } else { "were" };
            format!("{} {verb} {fate} ({})", count(words.len()), quoted(words))
        });
        let fates: Vec<String> = fates.collect();
        if !fates.is_empty() {
            let rest = match self.items.len() {
                items if items == list.entries.len() => String::new(),
                items => format!(", which left {}", count(items)),
            };
            sentences.push(format!("Of these, {}{rest}.", listed(&fates)));
        }
        sentences.join(" ")
    }
}

fn source(list: &WordList, write_up: &mut WriteUp) -> String {
    let mut by = |work| write_up.narrate(work);
    let source = match list.origin().map(|origin| (origin.list.name.as_str(), origin.source)) {
        None if (1..=MOST_NAMED).contains(&list.entries.len()) => {
            let words: Vec<&str> = list.entries.iter().map(|entry| &*entry.word).collect();
            return format!(" ({})", quoted(&words));
        }
        None => return String::new(),
        Some(("women" | "men", _)) => format!("the list of {}", by(&works::BAILEY)),
        Some(("people", _)) => {
            format!("9 words named by {} and 21 chosen by a language model", by(&works::BAILEY))
        }
        Some(("traits-glasgow", _)) => format!(
            "the trait adjectives of {} that have a gender rating in the Glasgow Norms of {}, \
             labelled “women” at 3.25 or less and “men” at 4.75 or more",
            by(&works::CONDON),
            by(&works::SCOTT)
        ),
        Some(("traits-williams-best", _)) => format!(
            "the adjectives of {} as given by {}, labelled “women” at a score of 33 or less and \
             “men” at 67 or more",
            by(&works::WILLIAMS),
            by(&works::GARG)
        ),
        Some(("verbs", _)) => {
            format!(
                "the verbs of {}, selected by the rules of {}",
                by(&works::HOYLE),
                by(&works::BAILEY)
            )
        }
        Some((_, source)) => return format!(" (source: {})", source.trim_end_matches('.')),
    };
    format!("{} {source}", if edits(list).is_some() { ", based on" } else { ":" })
}

/// How the user changed a built-in list, apart from switching words off.
fn edits(list: &WordList) -> Option<String> {
    let (now, before) = (&list.entries, &list.origin().filter(|_| list.is_edited())?.list.entries);
    fn only_in<'a>(these: &'a [Entry], others: &[Entry]) -> Vec<&'a str> {
        let others: HashSet<&str> = others.iter().map(|entry| &*entry.word).collect();
        these.iter().map(|entry| &*entry.word).filter(|word| !others.contains(word)).collect()
    }
    let known: HashSet<&str> = before.iter().map(|entry| &*entry.word).collect();
    let labelled: HashSet<_> = before.iter().map(|entry| (&entry.word, &entry.label)).collect();
    let is_relabelled = |entry: &&Entry| {
        known.contains(&*entry.word) && !labelled.contains(&(&entry.word, &entry.label))
    };
    let relabelled = now.iter().filter(is_relabelled).map(|entry| &*entry.word).collect();
    let changes = [
        ("added", only_in(now, before)),
        ("removed", only_in(before, now)),
        ("relabelled", relabelled),
    ];
    let changes: Vec<String> = changes
        .iter()
        .filter(|(_, words)| !words.is_empty())
        .map(|(verb, words)| format!("{verb} {}", quoted(words)))
        .collect();
    (!changes.is_empty()).then(|| format!("We {}.", changes.join("; we ")))
}
