//! Scripts as a paper reports them, and their data.

use std::sync::Arc;

use super::comparison::Comparison;
use super::data::{character_rows, dialogue_rows, film_data, parts_data};
use super::points::{MapView, Point};
use crate::dialogue::Gender;
use crate::dialogue::references::ReferenceWords;
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::film::{Basis, Film};
use crate::dialogue::scripts::film_table::FilmTable;
use crate::report::wording::{
    count, counted, decimal, interval, listed, p_statement, percent, quoted,
};
use crate::report::{Report, WriteUp, works};
use crate::stats::Spread;
use crate::stats::wilcoxon::Wilcoxon;

pub fn film(film: &Film, report: &mut Report) {
    report.write_up.results.push(film_result(film));
    let method = scoring(&[film], 0, &mut report.write_up);
    report.write_up.methods.push(method);
    let rows = [character_rows(film), dialogue_rows(film)];
    report.data.extend(parts_data(move |which| rows[which].clone()));
}

fn film_result(film: &Film) -> String {
    let scores = Gender::SCORED.map(|gender| {
        let score = Score::Bechdel(gender);
        film.value(score).map_or(format!("{} undefined", score.symbol()), |value| {
            format!("{} = {}", score.symbol(), decimal(value, 3))
        })
    });
    let verdict = match film.is_undecided() {
        true => "It could not be judged by the Bechdel test.".into(),
        false => format!(
            "It met {} of the three steps of the Bechdel test, and the estimated probability of a \
             passing rating was {}.",
            ["none", "one", "two", "all"][film.test.steps.min(3)],
            percent(film.test.probability)
        ),
    };
    format!(
        "“{}” had {}, with {}. {verdict}",
        film.name,
        counted(film.conversations.len(), "dialogue"),
        listed(&scores)
    )
}

/// `shown` are the films that the filters let through.
pub fn films(
    shown: &[&Point],
    unread: usize,
    table: Option<&FilmTable>,
    view: &MapView,
    report: &mut Report,
) {
    let own: Vec<Arc<Film>> = shown.iter().filter_map(|point| point.own.clone()).collect();
    let write_up = &mut report.write_up;
    let result = match &own[..] {
        [] => None,
        [film] => Some(film_result(film)),
        own => Some(format!(
            "Of the {} scripts, {} were estimated to pass the Bechdel test, and {} could not be \
             judged.",
            count(own.len()),
            count(own.iter().filter(|film| film.test.passes()).count()),
            count(own.iter().filter(|film| film.is_undecided()).count())
        )),
    };
    write_up.results.splice(0..0, result);
    let mut method =
        scoring(&own.iter().map(|film| &**film).collect::<Vec<&Film>>(), unread, write_up);
    if shown.len() > own.len() {
        method += &format!(
            " The {} are IMSDb scripts that were scored in this way with the default settings, \
             and rated by the volunteers of bechdeltest.com.",
            counted(shown.len() - own.len(), "reference film")
        );
    }
    method.extend(
        view.years
            .map(|[from, to]| format!(" Films from before {from} or after {to} were excluded.")),
    );
    let hidden =
        ["rated 0", "rated 1", "rated 2", "rated 3", "unrated"].into_iter().zip(view.ratings);
    let hidden: Vec<&str> =
        hidden.filter(|(_, is_shown)| !is_shown).map(|(name, _)| name).collect();
    method.extend(
        (!hidden.is_empty())
            .then(|| format!(" We excluded the films that were {}.", listed(&hidden))),
    );
    write_up.methods.insert(0, method);
    report.data.push(film_data(shown, table));
    if !own.is_empty() {
        let rows = move |which: usize| {
            own.iter().flat_map(|film| [character_rows, dialogue_rows][which](film)).collect()
        };
        report.data.extend(parts_data(rows));
    }
}

fn scoring(films: &[&Film], unread: usize, write_up: &mut WriteUp) -> String {
    let mut sentences = vec![format!(
        "Following {}, we cut each script into dialogues: runs of speeches by two characters \
         within one scene. B_F is the share of all dialogues that are between two women and refer \
         to no man, and B_M is its mirror.",
        write_up.narrate(&works::GARCIA)
    )];
    let Some(first) = films.first() else { return sentences.remove(0) };
    sentences.push(references(first.own_words.as_deref()));
    let parts = || films.iter().flat_map(|film| &film.parts);
    let with = |basis: Basis| {
        parts().filter(|part| part.basis == basis && part.gender != Gender::Unknown).count()
    };
    let bases = [
        (
            with(Basis::Guess),
            "guessed from the script by a logistic model of names, titles and pronouns",
        ),
        (with(Basis::StatedInFile), "stated in the file"),
        (with(Basis::CastTable), "taken from a cast table"),
        (with(Basis::Correction), "set by hand"),
        (parts().filter(|part| part.gender == Gender::Unknown).count(), "unknown"),
    ];
    let bases: Vec<String> = bases
        .iter()
        .filter(|(n, _)| *n > 0)
        .map(|(n, basis)| format!("{basis} (n = {})", count(*n)))
        .collect();
    let scripts = match films {
        [film] if film.loaded.path.is_none() => {
            "The script, which was invented for demonstration,".into()
        }
        [_] => "The script".into(),
        _ => format!("The {} scripts", count(films.len())),
    };
    sentences.push(format!(
        "{scripts} had {}. Gender was {}.",
        counted(parts().count(), "character"),
        bases.join(", or ")
    ));
    let dismissed =
        films.iter().flat_map(|film| &film.references).filter(|found| found.is_dismissed).count();
    let merged = films.iter().filter(|film| !Arc::ptr_eq(&film.cast, &film.loaded.cast)).count();
    sentences.extend(
        (dismissed > 0)
            .then(|| format!("We dismissed {} by hand.", counted(dismissed, "reference"))),
    );
    sentences.extend((merged > 0).then(|| {
        format!("We merged or split characters by hand in {}.", counted(merged, "script"))
    }));
    sentences.extend(
        (unread > 0)
            .then(|| format!("We left out {} that could not be read.", counted(unread, "file"))),
    );
    sentences.push(
        "A script was taken to pass the Bechdel test if a logistic model, fitted to the ratings \
         of bechdeltest.com, gave it a probability of at least one half."
            .into(),
    );
    sentences.join(" ")
}

/// What counted as a reference. With no words of the user's own, the defaults.
pub fn references(own: Option<&ReferenceWords>) -> String {
    let default = ReferenceWords::default();
    let words = own.unwrap_or(&default);
    let [women, men] = words.common.each_ref().map(|common| count(common.len()));
    let mut kinds = vec![format!("common words ({women} for women, {men} for men)")];
    kinds.extend(words.first_names.then(|| "gendered US first names".into()));
    kinds.extend(words.characters.then(|| "the names of the script's characters".into()));
    let only_in = |these: &ReferenceWords, others: &ReferenceWords| -> Vec<String> {
        let sides = these.common.iter().zip(&others.common);
        sides
            .flat_map(|(these, others)| these.iter().filter(|word| !others.contains(word)).cloned())
            .collect()
    };
    let changes = [
        ("added", only_in(words, &default)),
        ("removed", only_in(&default, words)),
        ("ignored", words.ignored.clone()),
    ];
    let changes = changes
        .iter()
        .filter(|(_, words)| !words.is_empty())
        .map(|(verb, words)| format!(" We {verb} {}.", quoted(words)));
    format!(
        "References to women and men were found by {}.{}",
        listed(&kinds),
        changes.collect::<String>()
    )
}

fn statistics(symbol: &str, test: &Wilcoxon) -> String {
    let ci = test.ci.map_or(String::new(), |ci| format!(", 95% CI {}", interval(ci, 3)));
    let half = if test.statistic.fract() == 0.0 { "" } else { ".5" };
    let statistic = count(test.statistic as usize) + half;
    format!(
        "{symbol} = {statistic}, {}, shift = {}{ci}",
        p_statement(test.p),
        decimal(test.shift, 3)
    )
}

pub fn comparison(comparison: &Comparison, points: &[&Point], whose: &str, write_up: &mut WriteUp) {
    let relation = |test: &Wilcoxon| match (test.p < 0.05, test.shift > 0.0) {
        (false, _) => "not significantly different from",
        (true, true) => "higher than",
        (true, false) => "lower than",
    };
    let before = write_up.results.len();
    let scores = |side: usize| {
        points.iter().filter_map(|point| Some(point.scores?[side])).collect::<Vec<f64>>()
    };
    let [b_f, b_m] = [0, 1].map(|side| {
        Spread::of(&scores(side)).map_or(String::new(), |spread| decimal(spread.median, 3))
    });
    write_up.results.extend(comparison.asymmetry.map(|test| {
        let n = count(scores(0).len());
        format!(
            "In {whose} (N = {n}), B_M (Mdn = {b_m}) was {} B_F (Mdn = {b_f}), {}.",
            relation(&test),
            statistics("V", &test)
        )
    }));
    for test in comparison.tests.iter().take(2) {
        let (Some(wilcoxon), [Some(passing), Some(failing)]) = (&test.wilcoxon, test.medians)
        else {
            continue;
        };
        write_up.results.push(format!(
            "{} in passing films (Mdn = {}, n = {}) was {} that in failing films (Mdn = {}, n = \
             {}), {}.",
            test.measure,
            decimal(passing, 3),
            count(test.n[0]),
            relation(wilcoxon),
            decimal(failing, 3),
            count(test.n[1]),
            statistics("W", wilcoxon)
        ));
    }
    if write_up.results.len() > before {
        let basis = match comparison.is_by_rating {
            true => "passed if people had rated it 3",
            false => {
                "was sorted by the estimated verdict, which rests on the same dialogues as B_F"
            }
        };
        let (test, shift) = (write_up.cite(&works::WILCOXON), write_up.cite(&works::HODGES));
        write_up.methods.push(format!(
            "In {whose}, the two scores were compared by the signed-rank test, and passing and \
             failing films by the rank-sum test ({test}), two-sided and uncorrected, with the \
             Hodges–Lehmann shift ({shift}). A film {basis}."
        ));
    }
}
