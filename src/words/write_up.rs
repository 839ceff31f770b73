//! The tools' results as a paper reports them, and their data.

use super::profile::Profile;
use super::{Groups, analogy, leaning, map};
use crate::lists::resolve::Resolved;
use crate::report::table::Cell;
use crate::report::wording::{count, counted, decimal, quoted};
use crate::report::{Block, Dataset, Report};
use crate::vectors::Vectors;

/// The method, after the vectors and before the lists. Each table is also a data set.
fn add<'a>(
    report: &mut Report,
    result: String,
    vectors: &Vectors,
    method: &str,
    lists: impl IntoIterator<Item = &'a Resolved>,
) {
    let write_up = &mut report.write_up;
    let mut sentences = vec![format!("We used {}. {method}", vectors.described(write_up))];
    sentences.extend(lists.into_iter().map(|list| list.described(write_up)));
    write_up.methods.push(sentences.join(" "));
    write_up.results.push(result);
    add_tables(report);
}

fn add_tables(report: &mut Report) {
    for block in &report.blocks {
        if let Block::Tables(tables) = block {
            report.data.extend(tables.iter().map(|table| {
                Dataset::of_table(
                    &table.title.to_lowercase(),
                    "One row for each row of the table",
                    table,
                )
            }));
        }
    }
}

fn lean_method([first, second]: &[String; 2]) -> String {
    format!(
        "A word's lean is its mean cosine to the words for {second} minus that to the words for \
         {first}."
    )
}

/// Completes “The word …”.
fn standing(profile: &Profile) -> String {
    let names = &profile.groups;
    let nearest: Vec<&str> = profile.neighbours.iter().take(3).map(|other| &*other.word).collect();
    let neighbours = format!("was nearest to {}", quoted(&nearest));
    let Some((pair, lean)) = profile.similarity.zip(profile.lean) else { return neighbours };
    let percentile = profile.lean_percentile.map_or(String::new(), |percentile| {
        format!(", higher than that of {}% of words of like frequency", decimal(percentile, 0))
    });
    format!(
        "{neighbours}. Its mean cosine was {} to the words for {} and {} to the words for {}, a \
         lean of {}{percentile}",
        decimal(pair[0], 3),
        names[0],
        decimal(pair[1], 3),
        names[1],
        decimal(lean, 3)
    )
}

pub(super) fn profile(
    report: &mut Report,
    profile: &Profile,
    vectors: &Vectors,
    groups: &Groups,
    peers: usize,
) {
    let peers = match peers {
        0 => String::new(),
        peers => {
            format!(" It was set against {} near it in frequency rank.", counted(peers, "word"))
        }
    };
    let method = format!(
        "Neighbours were found by exact search over all words, by cosine similarity. {}{peers}",
        lean_method(&groups.names)
    );
    add(
        report,
        format!("The word “{}” {}.", profile.word, standing(profile)),
        vectors,
        &method,
        &groups.lists,
    );
}

pub(super) fn comparison(report: &mut Report, profiles: &[Profile; 2], sets: [&Vectors; 2]) {
    for (profile, vectors) in profiles.iter().zip(sets) {
        let mut own = profile.report.write_up.clone();
        own.results = vec![format!(
            "In {}, the word “{}” {}.",
            vectors.name(),
            profile.word,
            standing(profile)
        )];
        report.write_up.append(&own);
    }
    report.write_up.methods.push(
        "Group words that only one of the two sets of vectors had were excluded from both.".into(),
    );
    add_tables(report);
}

pub(super) fn leaning(report: &mut Report, inputs: &leaning::Inputs, groups: &Groups, scope: &str) {
    let method = format!(
        "{} {scope}, we listed the {} that lean most to each group, {} the groups' own words.",
        lean_method(&groups.names),
        count(inputs.top),
        if inputs.with_group_words { "including" } else { "leaving out" }
    );
    let result = report.headline.replace(" leans ", " leaned ");
    add(report, result, &inputs.context.vectors, &method, &groups.lists);
}

pub(super) fn map(
    report: &mut Report,
    inputs: &map::Inputs,
    list: &Resolved,
    ends: &[Resolved],
    method: &str,
) {
    let result = format!("We mapped {}", report.headline);
    add(report, result, &inputs.context.vectors, method, std::iter::once(list).chain(ends));
}

pub(super) fn heat_map(report: &mut Report, vectors: &Vectors, lists: &[Resolved; 2], mean: f64) {
    let [down, across] = lists
        .each_ref()
        .map(|list| format!("the {} of “{}”", counted(list.items.len(), "word"), list.list.name));
    let result =
        format!("The mean cosine similarity between {down} and {across} was {}.", decimal(mean, 3));
    add(
        report,
        result,
        vectors,
        "We computed the cosine similarity of every word of one list to every word of the other.",
        lists,
    );
    let Some(figure) = report.figures().next().cloned() else { return };
    let variables = [
        ("word", "From the first list"),
        ("other", "From the second list"),
        ("cosine", "Their cosine similarity"),
    ];
    report.data.push(Dataset::new(
        "pairs",
        "One row for each tile in view",
        &variables,
        move || {
            let names = |[x, y]: [f64; 2]| {
                [&figure.y.categories[y as usize], &figure.x.categories[x as usize]]
                    .map(|name| Cell::text(name))
            };
            figure
                .tiles()
                .map(|(centre, cosine)| [&names(centre)[..], &[Cell::value(cosine)]].concat())
                .collect()
        },
    ));
}

pub(super) fn analogy(report: &mut Report, inputs: &analogy::Inputs, answer: &str, cosine: f64) {
    let [a, b, c] = inputs.words.each_ref().map(|word| word.trim());
    let result = format!(
        "The best answer to “{a} is to {b} as {c} is to …” was “{answer}” (cosine {}).",
        decimal(cosine, 3)
    );
    let method = format!(
        "We ranked all words by their cosine similarity to {b} − {a} + {c}, with each vector at \
         unit length. The three input words were {}.",
        if inputs.allows_inputs { "allowed as answers" } else { "barred from the answers" }
    );
    add(report, result, &inputs.vectors, &method, []);
}
