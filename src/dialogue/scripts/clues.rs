//! Finds the clues to each character's gender in a script.

use super::cast::{Cast, is_several, own_part, own_words};
use super::evidence::{Clue, Evidence};
use super::mentions::{self, Descriptor, Mention, Mentions, Passage};
use super::script::{Script, Tag};
use crate::gender::names::{FirstName, Role, Standing};
use crate::text::{Case, Key, Word, is_before_a_noun, words};

pub(super) fn gather(script: &Script, mentions: &Mentions, cast: &mut Cast) {
    let mut reader = Reader::new(script, mentions, cast);
    for (index, passage) in
        mentions.passages.iter().enumerate().filter(|(_, passage)| !passage.mentions.is_empty())
    {
        reader.advance_to(passage.lines.start);
        reader.read(index, passage);
    }
    let found = reader.evidence;
    for (character, mut evidence) in cast.characters.iter_mut().zip(found) {
        if !is_several(&character.name) {
            read_cue(
                &character.name,
                character.name_words.first().map(|(key, _)| *key),
                &mut evidence,
            );
            character.evidence = evidence;
        }
    }
}

fn read_cue(name: &str, first_name: Option<Key>, evidence: &mut Evidence) {
    let keys: Vec<Key> = words(own_part(name)).map(|word| word.key).collect();
    let gendered = || keys.iter().filter_map(|&key| mentions::gendered(key));
    // The last noun decides in DRAG QUEEN GUY, but the title in MRS. KING.
    let title = keys
        .first()
        .and_then(|&key| mentions::gendered(key))
        .filter(|(_, role)| *role != Role::Noun);
    // After a first name, as in HEATHER DUKE, it is a surname.
    let is_surname = first_name
        .filter(|first| keys.first() == Some(first))
        .and_then(FirstName::of)
        .is_some_and(|name| name.standing == Standing::Name);
    if let Some((gender, _)) = title.or(gendered().next_back()).filter(|_| !is_surname) {
        evidence.vote(Clue::WordInCue, gender, None);
    } else if let Some(name) = words(name)
        .find(|word| Some(word.key) == first_name)
        .and_then(|word| FirstName::spelt(&name[word.range()]))
    {
        let clue = match keys.first().and_then(|&key| mentions::descriptor(key)) {
            Some(Descriptor::Rank) => Clue::NameAfterRank,
            _ if name.is_common() => Clue::CommonFirstName,
            _ => Clue::RareFirstName,
        };
        evidence.set_share(clue, name.female_share);
    }
}

/// Goes through the script once, keeping track of who is speaking and who was last named.
struct Reader<'a> {
    script: &'a Script,
    mentions: &'a Mentions,
    cast: &'a Cast,
    /// For each cue word: whether it is a name, and the characters whom it can stand for.
    owners: Vec<(bool, Vec<usize>)>,
    evidence: Vec<Evidence>,
    /// The number of speeches that began before the current passage.
    speeches_begun: usize,
}

impl<'a> Reader<'a> {
    fn new(script: &'a Script, mentions: &'a Mentions, cast: &'a Cast) -> Self {
        let mut owners: Vec<(bool, Vec<usize>)> =
            mentions.cue_words.iter().map(|word| (word.is_name(), Vec::new())).collect();
        for (index, character) in
            cast.characters.iter().enumerate().filter(|(_, character)| !is_several(&character.name))
        {
            let cue = character.cues[0];
            let head = own_words(&character.name, mentions, cue).last().map(|word| word.key);
            for &word in &mentions.words_of_cue[cue] {
                let key = mentions.cue_words[word].key;
                if character.name_words.iter().any(|(own, _)| *own == key)
                    || !character.is_named() && head == Some(key)
                {
                    owners[word].1.push(index);
                }
            }
        }
        Self {
            script,
            mentions,
            cast,
            owners,
            evidence: vec![Evidence::default(); cast.characters.len()],
            speeches_begun: 0,
        }
    }

    fn advance_to(&mut self, line: usize) {
        while self
            .script
            .speeches
            .get(self.speeches_begun)
            .is_some_and(|speech| speech.lines.start < line)
        {
            self.speeches_begun += 1;
        }
    }

    fn between(&self, a: Word, b: Word) -> &str {
        &self.script.text()[a.end..b.start]
    }

    /// The character whom a mention names. A role such as PILOT must belong to someone who speaks nearby.
    fn named_by(&self, mention: &Mention) -> Option<usize> {
        let (is_name, owners) = &self.owners[mention.meaning.cue_word? as usize];
        let speakers = &self.cast.speakers;
        let nearby = &speakers
            [self.speeches_begun.saturating_sub(3)..speakers.len().min(self.speeches_begun + 3)];
        let only = |test: &dyn Fn(usize) -> bool| {
            let mut passing = owners.iter().copied().filter(|&owner| test(owner));
            passing.next().filter(|_| passing.next().is_none())
        };
        let words_of =
            |owner: usize| &self.mentions.words_of_cue[self.cast.characters[owner].cues[0]];
        match owners[..] {
            _ if !is_name => only(&|owner| nearby.contains(&owner)),
            _ if mention.word.case == Case::Lower => None,
            [owner] => Some(owner),
            _ => only(&|owner| {
                words_of(owner).iter().any(|&word| {
                    Some(self.mentions.cue_words[word].key)
                        == mention.before.map(|before| before.key)
                })
            })
            .or_else(|| only(&|owner| words_of(owner).len() == 1))
            .or_else(|| only(&|owner| nearby.contains(&owner))),
        }
    }

    fn read(&mut self, index: usize, passage: &Passage) {
        let mentions = &self.mentions.all[passage.mentions.clone()];
        match passage.tag {
            Tag::Action => self.read_action(index, mentions),
            Tag::Speech => self.read_speech(mentions),
            _ => self.read_parenthetical(passage, mentions),
        }
    }

    /// Mrs. Grant, Ellen Ripley
    fn read_name(&mut self, mention: &Mention, character: usize) {
        let Some(before) = mention.before.filter(|before| before.case != Case::Lower) else {
            return;
        };
        let (gap, at) = (self.between(before, mention.word).trim(), Some(before.start));
        let own = &self.cast.characters[character];
        if !own.is_named() || own.name_words[0].0 != mention.word.key {
            return;
        }
        match mentions::gendered(before.key) {
            Some((gender, Role::Title | Role::Address))
                if gap.is_empty() || gap == "." && before.range().len() <= 3 =>
            {
                self.evidence[character].vote(Clue::Title, gender, at)
            }
            None if gap.is_empty()
                && before.case == mention.word.case
                && mentions::descriptor(before.key).is_none() =>
            {
                if let Some(name) = FirstName::of(before.key)
                    .filter(|name| name.is_common() || before.case == Case::Upper)
                {
                    self.evidence[character].vote(Clue::FullName, name.gender(), at);
                }
            }
            _ => {}
        }
    }

    fn read_action(&mut self, index: usize, mentions: &[Mention]) {
        const SUBJECTS: [Key; 2] = [Key::ascii("she"), Key::ascii("he")];
        let passages = &self.mentions.passages;
        let start = self.script.span(passages[index].lines.clone()).start;
        let tag_at = |index: usize| passages.get(index).map(|passage| passage.tag);
        // Who is the first and the last to be named in this sentence, and who was first in the one before.
        let (mut subject, mut latest, mut earlier): (
            Option<usize>,
            Option<(usize, Word)>,
            Option<usize>,
        ) = (None, None, None);
        let (mut from, mut is_shared) = (start, false);
        let mut last_pronoun = None;
        for mention in mentions {
            let (word, at) = (mention.word, Some(mention.word.start));
            let stops = sentence_ends(&self.script.text()[from..word.start]);
            if stops > 0 {
                (earlier, latest, is_shared) = (subject.take().filter(|_| stops == 1), None, false);
            }
            from = word.end;
            let opens_sentence =
                mention.before.is_none_or(|before| sentence_ends(self.between(before, word)) > 0);
            let is_possessive = self.script.text()[word.end..].starts_with(['\'', '’']);
            if let Some(character) = self.named_by(mention) {
                self.read_name(mention, character);
                is_shared |= subject.is_some_and(|subject| subject != character);
                subject = subject.or(Some(character)
                    .filter(|_| !is_possessive || mention.before.is_none() || opens_sentence));
                (latest, last_pronoun) = (Some((character, word)), None);
                continue;
            }
            match mention.meaning.gendered {
                Some((gender, Role::Pronoun)) => {
                    let is_subject = SUBJECTS.contains(&word.key);
                    if is_subject && opens_sentence {
                        last_pronoun = Some((gender, at));
                        if let Some(character) = earlier {
                            self.evidence[character].vote(Clue::NextPronoun, gender, at);
                        }
                        is_shared = true;
                    } else if let Some(character) =
                        subject.filter(|_| !is_shared && (is_subject || self.is_own(word)))
                    {
                        self.evidence[character].vote(Clue::OwnPronoun, gender, at);
                    }
                }
                Some((gender, _)) => {
                    let describes = |name: Word| {
                        let between = self.between(name, word).trim_start();
                        between.len() < 60
                            && !is_possessive
                            && !between.contains(['\'', '’'])
                            && ([",", "(", "-", "—", "is a"]
                                .iter()
                                .any(|opening| between.starts_with(opening)))
                    };
                    if let Some((character, _)) =
                        latest.filter(|&(_, name)| name.case == Case::Upper && describes(name))
                    {
                        self.evidence[character].vote(Clue::Description, gender, at);
                    } else {
                        is_shared = true;
                    }
                    latest = None;
                }
                None => {}
            }
        }
        // “She turns.” leads into her own speech.
        if let (Some((gender, at)), Some(Tag::Cue)) = (last_pronoun, tag_at(index + 1))
            && let Some(&speaker) = self.cast.speakers.get(self.speeches_begun)
        {
            self.evidence[speaker].vote(Clue::PronounAroundSpeech, gender, at);
        }
    }

    /// “Her hand” and “herself” are mostly the subject's own; “him”, and “her” as an object, never are.
    fn is_own(&self, pronoun: Word) -> bool {
        match pronoun.key {
            key if key == Key::ascii("him") => false,
            key if key == Key::ascii("her") => is_before_a_noun(&self.script.text()[pronoun.end..]),
            _ => true,
        }
    }

    fn read_parenthetical(&mut self, passage: &Passage, mentions: &[Mention]) {
        let Some(speech) = self.speeches_begun.checked_sub(1) else { return };
        let text = &self.script.text()[self.script.span(passage.lines.clone())];
        if let [
            Mention {
                word,
                meaning: mentions::Meaning { gendered: Some((gender, Role::Pronoun)), .. },
                ..
            },
            ..,
        ] = *mentions
            && self.is_own(word)
            && !text.starts_with("(off")
            && !text.starts_with("(re")
        {
            self.evidence[self.cast.speakers[speech]].vote(
                Clue::OwnPronoun,
                gender,
                Some(word.start),
            );
        }
    }

    fn read_speech(&mut self, mentions: &[Mention]) {
        for mention in mentions {
            let word = mention.word;
            if let Some((gender, Role::Address)) = mention.meaning.gendered {
                let before = self.script.text()[..word.start].trim_end();
                let is_called = self.script.text()[word.end..].starts_with([',', '.', '!', '?'])
                    && (mention.before.is_none()
                        || before.ends_with([',', '.', '!', '?'])
                        || word.range().len() == 3);
                if let Some(listener) = self.listener().filter(|_| is_called) {
                    self.evidence[listener].vote(Clue::Address, gender, Some(word.start));
                }
            } else if let Some(character) = self.named_by(mention) {
                self.read_name(mention, character);
            }
        }
    }

    /// Whoever spoke just before the current speech or, failing that, answers it.
    fn listener(&self) -> Option<usize> {
        let (speeches, speakers) = (&self.script.speeches, &self.cast.speakers);
        let current = self.speeches_begun.checked_sub(1)?;
        let is_other = |&speech: &usize| {
            speeches.get(speech).is_some_and(|other| other.scene == speeches[current].scene)
                && speakers[speech] != speakers[current]
        };
        current
            .checked_sub(1)
            .into_iter()
            .chain([current + 1])
            .find(is_other)
            .map(|speech| speakers[speech])
    }
}

/// How many sentences end in `text`. The stop in “Dr.” or “J.” ends none.
fn sentence_ends(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_end = |&at: &usize| {
        let word = bytes[..at].iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let is_short = (1..=2).contains(&word) && bytes[at - word].is_ascii_uppercase();
        bytes.get(at + 1).is_some_and(u8::is_ascii_whitespace) && !is_short
    };
    memchr::memchr3_iter(b'.', b'!', b'?', bytes).filter(is_end).count()
}
