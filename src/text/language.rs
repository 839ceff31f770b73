//! Whether text is English, as the built-in lists and models assume.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use whatlang::{Lang, Script};

use super::{Key, words};

/// Common in English and rare elsewhere.
const MARKERS: &str = "the you and that it what this with have are your not they she he his but \
    for of be can just about there don't know how why when who would should could it's i'm from \
    out get them been were or if at all we my yes very their than because women woman \
    her him our has had does did then some these those into only any too";
/// Common in a language that is written much like English, and no English words.
const OTHER_MARKERS: &str = "der das und ich nicht ist du sie wir ein eine zu auch aber mir wie \
    noch hast habe sind den auf le les et je tu vous nous est une des pas \
    que qui dans ce mais avec el los las una es por para del lo como pero \
    muy che il sono questo uma eu ele ela het een ik niet zijn dat nie \
    jest och att jag det inte ikke jeg og bir bu yang tidak saya sont";
const ENGLISH_SHARE: f32 = 0.12;
const OTHER_SHARE: f32 = 0.1;
/// From this many different words on, letter patterns alone are enough to tell.
const ENOUGH_WORDS: usize = 80;

static IS_ENGLISH: LazyLock<FxHashMap<Key, bool>> = LazyLock::new(|| {
    let marked = |list, is_english| words(list).map(move |word| (word.key, is_english));
    marked(MARKERS, true).chain(marked(OTHER_MARKERS, false)).collect()
});

/// Whether a word is too common to say what a text is about.
pub fn is_function_word(word: Key) -> bool {
    IS_ENGLISH.contains_key(&word)
}

/// The language's name, if it is clearly not English. Terse English must never be taken for another.
pub fn foreign(text: &str) -> Option<&'static str> {
    let (mut all, mut english, mut marked, mut accented) = (0.0, 0.0, 0.0, 0.0);
    for word in words(text) {
        let marker = IS_ENGLISH.get(&word.key);
        all += 1.0;
        english += f32::from(marker == Some(&true));
        marked += f32::from(marker == Some(&false));
        accented +=
            f32::from(text[word.range()].contains(|c: char| c.is_alphabetic() && !c.is_ascii()));
    }
    // English borrows a naïve café or two.
    let other = marked + if accented > 3.0 * english { accented } else { 0.0 };
    if english >= ENGLISH_SHARE * all && english >= other {
        return None;
    }
    let is_varied =
        || words(text).map(|word| word.key).collect::<FxHashSet<Key>>().len() >= ENOUGH_WORDS;
    if other == 0.0 && !is_varied() {
        return None;
    }
    let guess = whatlang::detect(text).filter(|guess| guess.lang() != Lang::Eng)?;
    let is_marked = other > english
        && other >= OTHER_SHARE * all
        && (other >= 2.0 || marked > 0.0 && all >= 4.0 || guess.script() != Script::Latin);
    let name = if guess.is_reliable() { guess.lang().eng_name() } else { "another language" };
    (is_marked || guess.is_reliable() && is_varied()).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terse_english_is_not_foreign() {
        for text in [
            "Hello!",
            "Nice weather today. Coffee? Two sugars, please.",
            "",
            "🙂",
            "Café?",
            "She is a naïve café owner",
            "Um, nice work, Dan",
            &"Tea? Please. ".repeat(60),
        ] {
            assert_eq!(foreign(text), None, "{text}");
        }
        for text in [
            "Das kann man so nicht sagen, komm doch bitte her und schau es dir an.",
            "¿Dónde están las llaves del coche? No las encuentro por ninguna parte.",
            "Где ключи от машины?",
            "Les trains sont lents",
        ] {
            assert!(foreign(text).is_some(), "{text}");
        }
    }
}
