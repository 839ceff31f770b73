//! From cues to characters.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues;
use super::cue::identity;
use super::evidence::Evidence;
use super::mentions::{self, CueWord, Descriptor, Mentions};
use super::script::Script;
use crate::gender::names::FirstName;
use crate::text::Key;

#[derive(Clone, Debug)]
pub struct Character {
    /// The commonest cue.
    pub name: String,
    /// Indices into the script's cues, commonest first.
    pub cues: Vec<usize>,
    pub speeches: usize,
    /// The words that are her own name, and whether each is also an ordinary word.
    pub name_words: Vec<(Key, bool)>,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// Those who speak most come first.
    pub characters: Vec<Character>,
    /// The speaker of each speech.
    pub speakers: Vec<usize>,
}

impl Character {
    /// MRS. ROBINSON and ANNA are named; NURSE and ANNA'S MOTHER are not.
    pub fn is_named(&self) -> bool {
        !self.name_words.is_empty()
    }
}

impl Cast {
    /// `merges` says, by name, with which cue the user has put a cue. A cue put with itself stands alone.
    pub fn of(script: &Script, merges: &BTreeMap<String, String>) -> Self {
        let mentions = Mentions::in_script(script);
        let mut by_speeches: Vec<usize> =
            (0..script.cues.len()).filter(|&cue| script.cues[cue].speeches > 0).collect();
        by_speeches.sort_by_key(|&cue| std::cmp::Reverse(script.cues[cue].speeches));
        let mut links = Variants::new(script, &mentions, &by_speeches).links();
        let named =
            |name: &String| by_speeches.iter().copied().find(|&cue| script.cues[cue].name == *name);
        for (cue, other) in
            merges.iter().filter_map(|(cue, other)| Some((named(cue)?, named(other)?)))
        {
            links[cue] = other;
        }

        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut group_by_root = FxHashMap::default();
        let roots = roots(&links);
        for &cue in &by_speeches {
            let group = *group_by_root.entry(roots[cue]).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(cue);
        }
        let speeches =
            |cues: &[usize]| cues.iter().map(|&cue| script.cues[cue].speeches).sum::<usize>();
        groups.sort_by_key(|cues| std::cmp::Reverse(speeches(cues)));

        let mut character_of_cue = vec![0; script.cues.len()];
        let characters = groups.into_iter().enumerate().map(|(index, cues)| {
            cues.iter().for_each(|&cue| character_of_cue[cue] = index);
            let name = script.cues[cues[0]].name.clone();
            let own = own_words(&name, &mentions, cues[0])
                .filter(|word| word.is_name() && !is_several(&name));
            let name_words = own.map(|word| (word.key, word.is_ordinary())).collect();
            Character {
                name,
                speeches: speeches(&cues),
                cues,
                name_words,
                evidence: Evidence::default(),
            }
        });
        let characters = characters.collect();
        let speakers = script.speeches.iter().map(|speech| character_of_cue[speech.cue]).collect();
        let mut cast = Self { characters, speakers };
        clues::gather(script, &mentions, &mut cast);
        cast
    }
}

/// The part of a cue that is about its speaker: MOTHER in ANNA'S MOTHER, GIRL in GIRL WITH DOG.
pub(super) fn own_part(name: &str) -> &str {
    let owner = ["'S ", "’S ", "'s ", "’s ", "S' "].iter().find_map(|mark| name.rsplit_once(mark));
    let name = owner.map_or(name, |(_, own)| own);
    let rest = [" WITH ", " IN ", " AT ", " ON ", " OF ", " AS ", " of "]
        .iter()
        .filter_map(|mark| name.find(mark));
    &name[..rest.min().unwrap_or(name.len())]
}

pub(super) fn own_words<'a>(
    name: &'a str,
    mentions: &'a Mentions,
    cue: usize,
) -> impl Iterator<Item = &'a CueWord> {
    let all = mentions.words_of_cue[cue].iter().map(|&word| &mentions.cue_words[word]);
    let own = if mentions.words_of_cue[cue].len() > 1 { own_part(name) } else { name };
    all.filter(move |word| {
        own.len() == name.len() || crate::text::words(own).any(|other| other.key == word.key)
    })
}

/// ANNA AND BEN
pub(super) fn is_several(name: &str) -> bool {
    name.contains(['&', '/', '+']) || name.split(' ').any(|word| word.eq_ignore_ascii_case("and"))
}

/// For each cue, one cue that stands for all to which it is linked, in either direction.
fn roots(links: &[usize]) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..links.len()).collect();
    let root = |parents: &[usize], mut cue: usize| {
        while parents[cue] != cue {
            cue = parents[cue];
        }
        cue
    };
    for (cue, &other) in links.iter().enumerate() {
        let (a, b) = (root(&parents, cue), root(&parents, other));
        parents[a.max(b)] = a.min(b);
    }
    (0..links.len()).map(|cue| root(&parents, cue)).collect()
}

/// Finds the cues that are other spellings of a commoner one.
struct Variants<'a> {
    script: &'a Script,
    mentions: &'a Mentions,
    by_speeches: &'a [usize],
    identities: Vec<String>,
    /// Cues that answer one another are two people.
    neighbours: FxHashSet<(usize, usize)>,
}

impl<'a> Variants<'a> {
    fn new(script: &'a Script, mentions: &'a Mentions, by_speeches: &'a [usize]) -> Self {
        let turns = script.speeches.windows(2).filter(|pair| pair[0].scene == pair[1].scene);
        let neighbours = turns
            .map(|pair| (pair[0].cue.min(pair[1].cue), pair[0].cue.max(pair[1].cue)))
            .collect();
        let identities = script.cues.iter().map(|cue| identity(&cue.name)).collect();
        Self { script, mentions, by_speeches, identities, neighbours }
    }

    fn links(&self) -> Vec<usize> {
        let mut links: Vec<usize> = (0..self.script.cues.len()).collect();
        let mut commonest: FxHashMap<&str, usize> = FxHashMap::default();
        for &cue in self.by_speeches {
            links[cue] = *commonest.entry(&self.identities[cue]).or_insert(cue);
        }
        // Where a file states who speaks, its word stands.
        for &cue in self.by_speeches.iter().filter(|&&cue| self.script.cues[cue].stated.is_none()) {
            if links[cue] == cue {
                let shorter = self
                    .shorter_name(cue)
                    .and_then(|name| commonest.get(identity(name).as_str()).copied());
                let shorter = shorter
                    .filter(|&other| !self.neighbours.contains(&(cue.min(other), cue.max(other))));
                links[cue] = shorter.or_else(|| self.misspelling_of(cue)).unwrap_or(cue);
            }
        }
        links
    }

    /// GRANT for DR. GRANT, ANNA for YOUNG ANNA and for a rare ANNA SMITH.
    fn shorter_name(&self, cue: usize) -> Option<&str> {
        let (name, speeches) = (&self.script.cues[cue].name, self.script.cues[cue].speeches);
        let (first, rest) =
            name.split_once(' ').filter(|_| !is_several(name) && own_part(name) == name)?;
        let [head, tail @ ..] = &self.mentions.words_of_cue[cue][..] else { return None };
        let is_name = |word: &usize| self.mentions.cue_words[*word].is_name();
        let key = self.mentions.cue_words[*head].key;
        let sharing = |word: usize| {
            self.by_speeches
                .iter()
                .filter(|&&other| self.mentions.words_of_cue[other].contains(&word))
                .count()
        };
        match mentions::descriptor(key) {
            _ if tail.is_empty() || !tail.iter().all(is_name) => None,
            Some(Descriptor::Rank | Descriptor::Age) => Some(rest),
            _ => (speeches <= 3
                && is_name(head)
                && FirstName::of(key).is_some()
                && sharing(*head) == 2)
                .then_some(first),
        }
    }

    /// A slip of one letter in the name of a main character.
    fn misspelling_of(&self, cue: usize) -> Option<usize> {
        let (name, speeches) = (&self.identities[cue], self.script.cues[cue].speeches);
        let key = Key::of(&self.script.cues[cue].name);
        if name.len() < 4
            || name.contains(|c: char| c.is_ascii_digit())
            || mentions::gendered(key).is_some()
            || FirstName::of(key).is_some_and(FirstName::is_common)
        {
            return None;
        }
        let mut main = self
            .by_speeches
            .iter()
            .copied()
            .take_while(|&other| self.script.cues[other].speeches >= 10 * speeches);
        main.find(|&other| {
            let other = &self.identities[other];
            let ends = |text: &str| [text.bytes().next(), text.bytes().next_back()];
            other.len().abs_diff(name.len()) <= 1
                && ends(name).into_iter().zip(ends(other)).any(|(a, b)| a == b)
                && strsim::osa_distance(name, other) == 1
        })
    }
}
