//! Whose work is built into the program, and on what terms. `assets/README.md` says how each file was made.

use std::sync::LazyLock;

use serde::Serialize;

use crate::lists::builtin;

#[derive(Clone, Debug, Serialize)]
pub struct Notice {
    pub title: &'static str,
    pub credit: String,
    /// The licences that must go with a copy, in full.
    pub licences: &'static [&'static str],
}

/// The title, the credit and the licences.
const FIXED: [(&str, &str, &[&str]); 9] = [
    (
        "Slantscope",
        "The program is under the MIT licence. So are its lessons, examples and invented samples, which are model-written. \
         The Rust libraries that it is built with have their own licences, which its packages carry as LIBRARIES.txt.",
        &[include_str!("../LICENSE")],
    ),
    (
        "Word vectors",
        "A subset of GloVe Common Crawl 840B (Pennington, Socher and Manning 2014), in the public domain under the PDDL 1.0. \
         Taken from spaCy's model en_core_web_lg 3.8.0, which gives them under CC0 1.0.",
        &[],
    ),
    (
        "The classifier of statements",
        "Fine-tuned from intfloat/e5-small-v2 (Wang et al. 2022; MIT). Trained on EDOS (Kirk et al. 2023; CC0), the workplace \
         statements of Grosz and Conde-Cespedes (2020; public, no licence stated), Reddit posts labelled by Guest et al. (2021; MIT), \
         example sentences of WordNet 3.0, and model-written, model-labelled patterns. It holds none of their text.",
        &[include_str!("../assets/licences/e5.txt")],
    ),
    (
        "WordNet",
        "The single words of WordNet 3.0, with their synonyms and links. Copyright 2006 by Princeton University.",
        &[include_str!("../assets/wordnet-LICENSE.txt")],
    ),
    (
        "First names",
        "From the US Social Security Administration's records for 1880 to 2024 (public domain), and from nomquamgender \
         (Van Buskirk, Clauset and Larremore; MIT). Names that are also words or places are marked with the help of SCOWL's \
         American dictionary and of GeoNames (CC BY 4.0).",
        &[include_str!("../assets/licences/nomquamgender.txt")],
    ),
    (
        "Reference films",
        "Slantscope's own scores for 470 scripts from IMSDb, with none of their text. Titles, years and ratings are facts from \
         the volunteers of bechdeltest.com.",
        &[],
    ),
    (
        "US states",
        "The outlines are the US Census Bureau's, from us-atlas (Michael Bostock; ISC), simplified. Median incomes and Gini \
         indices are US Census figures, through FiveThirtyEight.",
        &[include_str!("../assets/licences/us-atlas.txt")],
    ),
    (
        "Cities",
        "From GeoNames (https://www.geonames.org), under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). Cut down to \
         US towns, their namesakes and large cities elsewhere, with rounded populations.",
        &[],
    ),
    (
        "Fonts",
        "Inter (The Inter Project Authors; SIL Open Font License 1.1) and Phosphor Icons (MIT). With egui come Ubuntu Light \
         (copyright 2011 Canonical Ltd.; Ubuntu Font Licence 1.0), Hack (Source Foundry Authors; MIT and Bitstream Vera \
         License) and five signs of emoji-icon-font (John Slegers; MIT).",
        &[
            include_str!("../assets/fonts/Inter-LICENSE.txt"),
            include_str!("../assets/fonts/Phosphor-LICENSE.txt"),
            include_str!("../assets/licences/ubuntu-font.txt"),
            include_str!("../assets/licences/hack.txt"),
            include_str!("../assets/licences/emoji-icon-font.txt"),
        ],
    ),
];

pub fn all() -> &'static [Notice] {
    static NOTICES: LazyLock<Vec<Notice>> = LazyLock::new(|| {
        let fixed = FIXED.map(|(title, credit, licences)| Notice {
            title,
            credit: credit.into(),
            licences,
        });
        fixed.into_iter().chain([of_word_lists()]).collect()
    });
    &NOTICES
}

/// Each list states its own source.
fn of_word_lists() -> Notice {
    let sources = builtin::all().chunk_by(|one, next| one.source == next.source).map(|lists| {
        let name = if lists.len() == 1 { lists[0].list.name.as_str() } else { lists[0].family };
        format!("{name}: {}", lists[0].source)
    });
    let others = [
        "Occupations: The shares of women are from the US Bureau of Labor Statistics (2015 and 2016), through the Winogender \
         schemas of Rudinger et al. (2018; MIT).",
        "References and roles in dialogue: Model-chosen.",
    ];
    Notice {
        title: "Word lists",
        credit: sources.chain(others.map(String::from)).collect::<Vec<String>>().join("\n\n"),
        licences: &[include_str!("../assets/licences/bloomberg.txt")],
    }
}

/// All credits, and then all licences.
pub fn text() -> String {
    let section = |title: &str, body: &str| {
        let rule = "-".repeat(title.chars().count());
        format!("{title}\n{rule}\n{}\n", body.trim_matches('\n'))
    };
    // Addresses and the names of licences stay whole.
    let lines = textwrap::Options::new(80)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let credits =
        all().iter().map(|notice| section(notice.title, &textwrap::fill(&notice.credit, &lines)));
    let licences = all().iter().flat_map(|notice| {
        notice.licences.iter().map(|text| section(&format!("Licence: {}", notice.title), text))
    });
    credits.chain(licences).collect::<Vec<String>>().join("\n")
}
