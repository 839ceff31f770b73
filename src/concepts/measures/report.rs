//! A measure in words, figures and tables.

use std::sync::Arc;

use super::query::Test;
use super::{Measure, Measured, Outcome};
use crate::concepts::sentences::{one_sided, report_on};
use crate::concepts::tables::rank_column;
use crate::lists::WordList;
use crate::report::charts::{chance_histogram, word_bands, word_scatter};
use crate::report::figure::Tone;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{capitalised, count, counted, decimal, interval, listed, p_statement};
use crate::report::{Block, Dataset, Figure, Member, Report, Set};
use crate::stats::OneSided;
use crate::stats::resampling::RESAMPLES;

pub fn of(measured: &Measured) -> Report {
    let Measured { inputs, outcome, .. } = measured;
    let (entry, vectors) = (inputs.query.measure.entry(), &inputs.vectors);
    let mut report = report_on(outcome.lists.all(), vectors, headline(measured));
    report.problems = outcome.problems(vectors);
    report.problems.extend(inputs.query.facts.as_ref().and_then(|facts| facts.problem()));
    let missing = match outcome.lists.missing().len() {
        0 => String::new(),
        words => format!(" {} not found.", counted(words, "word")),
    };
    let (statistics, parts) = (statistics(measured), parts(measured));
    report
        .push(Block::Note(format!("{statistics}. {parts}{missing} Vectors: {}.", vectors.name())));
    report.blocks.extend(caution(measured).map(Block::Caution));
    report.push(Block::Figures(vec![words_figure(measured)]));
    if let Some(test) = &measured.test {
        report.push(Block::Figures(vec![permutations_figure(test)]));
    }
    let table = value_table(measured, &mut report);
    report.push_table(table);
    let source = report.write_up.narrate(entry.work);
    report.push(Block::Heading("What this measures".into()));
    report.push(Block::Sentence(format!("{} Source: {source}.", entry.explanation)));
    report.push(Block::Problems);
    let words = words_table(measured);
    report.data.push(Dataset::of_table(entry.key, "One row for each target word", &words));
    report.push_table(words);

    let write_up = &mut report.write_up;
    write_up.results.push(format!("{}, {statistics}.", report.headline.trim_end_matches('.')));
    let lists: Vec<String> = outcome.lists.all().map(|list| list.described(write_up)).collect();
    let used = format!("We used {}. {parts} {}", vectors.described(write_up), lists.join(" "));
    let method = format!("{} We followed {source}. {}", entry.explanation, method(measured));
    write_up.methods.extend([used, method]);
    report
}

/// Where p or the interval does not mean what it seems to.
fn caution(Measured { outcome, test, .. }: &Measured) -> Option<String> {
    let [low, high] = outcome.estimate.ci;
    Some(match test {
        Some(test) if test.least_p() >= 0.05 => format!(
            "With {}, p cannot be below .05, however large the effect. {}",
            splits(test),
            if test.is_exact { "Add words to X and Y." } else { "Ask for more permutations." }
        ),
        Some(test) if test.side() != 0 && outcome.estimate.side() == 0 => {
            "The interval includes zero: with other words for the four lists, the effect could vanish. p takes \
             the words of A and B as fixed."
                .into()
        }
        _ if low == high && outcome.lists.all().any(|list| list.items.len() == 1) => {
            "With lists of one word, every resample is the same. The value describes these words alone, and \
             its interval is no test."
                .into()
        }
        _ => return None,
    })
}

fn statistics(Measured { inputs, outcome, test, p, .. }: &Measured) -> String {
    let (measure, p) = (inputs.query.measure, test.as_ref().map(one_sided).or(p.map(p_statement)));
    format!(
        "{} = {}, 95% CI {}{}",
        measure.entry().symbol,
        decimal(outcome.estimate.value, measure.places()),
        interval(outcome.estimate.ci, measure.places()),
        p.map_or(String::new(), |p| format!(", {p}"))
    )
}

/// Which list plays which part.
fn parts(Measured { outcome: Outcome { lists, .. }, test, .. }: &Measured) -> String {
    let is_pooled = lists.targets.len() > 1 && test.is_none();
    let letters = ["X", "Y"][..lists.targets.len().min(2)].iter().chain(&["A", "B"]);
    let part = |(letter, list): (&&str, &crate::lists::resolve::Resolved)| {
        format!("{letter} is “{}” ({})", list.list.name, counted(list.items.len(), "word"))
    };
    listed(&letters.zip(lists.all()).map(part).collect::<Vec<String>>())
        + if is_pooled { ". X and Y are pooled." } else { "." }
}

fn headline(Measured { inputs, outcome, test, .. }: &Measured) -> String {
    let (query, estimate) = (&inputs.query, &outcome.estimate);
    let targets: Vec<String> = query.targets.iter().map(|list| list.subject()).collect();
    let (all, [a, b]) = (listed(&targets), query.poles.each_ref().map(|list| list.subject()));
    let value = decimal(estimate.value, query.measure.places());
    let closer = |side: i8| match side {
        0 => format!("are not clearly closer to {a} or to {b}"),
        1 => format!("are closer to {a} than to {b}"),
        _ => format!("are closer to {b} than to {a}"),
    };
    let extreme = |sign: f64| {
        let scored = outcome.lists.items().zip(&outcome.scores);
        let furthest = scored.max_by(|x, y| (sign * x.1).total_cmp(&(sign * y.1)));
        furthest.map_or("", |((_, item), _)| &item.word)
    };
    capitalised(&match (query.measure, test, &query.facts) {
        (_, Some(test), _) => {
            format!("Compared with {}, {} {}.", targets[1], targets[0], closer(test.side()))
        }
        (_, _, Some(facts)) => {
            let link = ["falls with", "does not clearly follow", "rises with"];
            let link = link[(estimate.side() + 1) as usize];
            format!("In “{}”, the lean toward {a} {link} “{}”.", facts.name, facts.column_name())
        }
        (Measure::NormDistance, ..) => format!("{all} {}.", closer(-estimate.side())),
        (Measure::Rnsb, ..) => format!(
            "Among {all}, “{}” is most like {b} and “{}” least.",
            extreme(1.0),
            extreme(-1.0)
        ),
        (Measure::Mac, ..) => {
            format!("{all} lie at a mean cosine distance of {value} from {a} and {b}.")
        }
        (Measure::Ect, ..) => {
            let order = match estimate.value {
                0.9.. => "nearly the same order",
                0.5.. => "partly the same order",
                _ => "different orders",
            };
            format!("{a} and {b} put {all} in {order}.")
        }
        (Measure::DirectBias, ..) => {
            format!("{all} lean by {value} on average along the direction between {a} and {b}.")
        }
        _ => format!("{all} {}.", closer(estimate.side())),
    })
}

/// Women's and men's lists keep their colours.
fn tone(list: &WordList, place: usize) -> Tone {
    let has = |names: &[&str]| list.name.split('-').any(|part| names.contains(&part));
    match (has(&["women", "female"]), has(&["men", "male"])) {
        (true, false) => Tone::Group(0),
        (false, true) => Tone::Group(1),
        _ => Tone::Group(2 + place),
    }
}

fn members(outcome: &Outcome, list: Option<usize>) -> Vec<Member> {
    let scored = outcome.lists.items().zip(&outcome.scores);
    scored
        .filter(|((place, _), _)| list.is_none_or(|list| list == *place))
        .map(|((_, item), &score)| (Arc::clone(&item.word), score))
        .collect()
}

fn words_figure(Measured { inputs, outcome, .. }: &Measured) -> Figure {
    let (query, score) = (&inputs.query, inputs.query.measure.entry().score);
    let [a, b] = query.poles.each_ref().map(|list| &list.name);
    let scatter = |caption: &str, labels: [&str; 2], [xs, ys]: [&[f64]; 2]| {
        let dots = outcome.lists.items().zip(xs.iter().zip(ys)).map(|((place, item), (&x, &y))| {
            (&*item.word, [x, y], tone(&query.targets[place], place))
        });
        word_scatter("Each word's score", caption, labels, dots.collect())
    };
    let label = match (query.measure, &query.facts) {
        (_, Some(facts)) => {
            return scatter(
                "Each dot is a word, by its real figure and its lean in the vectors. The line is the least-squares fit.",
                [&capitalised(facts.column_name()), &format!("d toward {a}")],
                [&outcome.scorer.facts, &outcome.scores],
            );
        }
        (Measure::Ect, _) => {
            let [to_a, to_b] = outcome.cosines_to_centres();
            return scatter(
                "Each dot is a target. Those far from the least-squares line lower the coherence.",
                [&format!("Cosine to {a}"), &format!("Cosine to {b}")],
                [&to_a, &to_b],
            );
        }
        (Measure::Rnsb, _) => format!("Probability of {b}"),
        (Measure::Mac, _) => "Mean cosine distance".into(),
        (Measure::NormDistance, _) => format!("← {a}    Score    {b} →"),
        _ => format!("← {b}    Score    {a} →"),
    };
    let bands = query.targets.iter().enumerate();
    let bands = bands
        .map(|(place, list)| (list.name.clone(), tone(list, place), members(outcome, Some(place))));
    let caption = format!(
        "Each dot is a target word, and height only keeps the dots apart. {score} is its score."
    );
    word_bands("Each word's score", &caption, &label, &bands.collect::<Vec<_>>())
}

fn splits(test: &OneSided) -> String {
    let splits = count(test.permutations.shuffled.len());
    if test.is_exact { format!("all {splits} splits") } else { format!("{splits} random splits") }
}

fn permutations_figure(test: &OneSided) -> Figure {
    chance_histogram(
        "Permutations",
        &format!(
            "The difference in mean score under {} of the targets into X and Y. The line marks the real lists.",
            splits(test)
        ),
        ["Mean score of X minus that of Y", "Splits"],
        &test.permutations.shuffled,
        test.permutations.observed,
    )
}

fn method(Measured { inputs, outcome, test, word_ps, .. }: &Measured) -> String {
    let (measure, settings) = (inputs.query.measure, inputs.settings);
    let pairs = counted(outcome.pairing().pairs.len(), "pair");
    let poles = match measure {
        Measure::Rnsb => ", with the classifier held fixed".into(),
        _ if measure.needs_pairs() => format!(" and of the {pairs}"),
        _ if outcome.pairing().pairs.is_empty() => " and of the words of A and B".into(),
        _ => format!(" and of the words of A and B, with {pairs} kept together"),
    };
    let mut text = format!(
        "The interval is the percentile interval of {} resamples of the targets{poles} (seed {}).",
        count(RESAMPLES),
        settings.seed
    );
    if let Some(test) = test {
        text += &format!(" p is one-sided, from {}.", splits(test));
    }
    if !word_ps.is_empty() {
        text += &format!(
            " Each word's p is one-sided and uncorrected, from up to {} splits of the words of A and B.",
            count(outcome.word_permutations(settings))
        );
    }
    if measure.has_length_choice() {
        text += match settings.stored_lengths {
            true => " The vectors kept their stored lengths.",
            false => " The vectors were first scaled to length one.",
        };
    }
    text
}

fn value_table(measured: &Measured, report: &mut Report) -> Table {
    let Measured { inputs, outcome, p, .. } = measured;
    let (query, entry) = (&inputs.query, inputs.query.measure.entry());
    let places = query.measure.places();
    let mut columns = vec![
        Column::text("Measure"),
        Column::number(
            if entry.symbol.len() > 1 { capitalised(entry.symbol) } else { entry.symbol.into() },
            entry.explanation,
        ),
        Column::number("95% CI", "How far the value could move with other words like these."),
    ];
    let mut cells = vec![
        Cell::Decimal(outcome.estimate.value, places),
        Cell::Interval(outcome.estimate.ci, places),
    ];
    if let Some(p) = *p {
        columns.push(Column::number(
            "p",
            "How often chance alone gives a result at least this extreme.",
        ));
        cells.push(Cell::P(p));
    }
    let mut notes = vec![method(measured)];
    let lists = || query.targets.iter().chain(&query.poles);
    if let Some((number, test)) = Test::behind(lists()).filter(|_| query.measure == Measure::Weat) {
        for (name, d) in ["GloVe", "word2vec"].into_iter().zip(test.published) {
            let help =
                format!("d as Caliskan et al. (2017) published it for test {number}, on {name}.");
            columns.push(Column::number(format!("Paper, {name}"), help));
            cells.push(Cell::Decimal(d, 2));
        }
        notes.push(format!(
            "The paper used GloVe 840B with letter case kept, and GoogleNews word2vec. The built-in vectors \
             fold letter case, so tests with names differ from it.{}",
            if lists().any(|list| list.is_edited()) { " The lists have been edited." } else { "" }
        ));
    }
    if query.facts.as_ref().is_some_and(|facts| **facts == <_>::default()) {
        notes.push(
            "The shares, in percent, are from the US Bureau of Labor Statistics for 2015 and 2016. Caliskan et al. \
             (2017) found r = .90 on the first 50 of these occupations, with the female and male terms of test 7."
                .into(),
        );
    }
    let set = Set::of_words(
        "Score of each target",
        Column::number("Score", entry.score),
        members(outcome, None),
    );
    let row = Row::named(entry.name, cells).opening(report.add_set(set));
    Table { notes, ..Table::new("Result", columns, vec![row]) }
}

fn words_table(Measured { inputs, outcome, word_ps, .. }: &Measured) -> Table {
    let (query, facts) = (&inputs.query, &outcome.scorer.facts);
    let mut columns = vec![
        Column::text("Word"),
        Column::text("List"),
        Column::number("Score", query.measure.entry().score),
        rank_column(),
    ];
    let fact = |facts: &Arc<super::facts::Facts>| {
        Column::number(capitalised(facts.column_name()), "The real figure.")
    };
    columns.extend(query.facts.as_ref().map(fact));
    let help = "One-sided, toward A, and not corrected for the number of words.";
    columns.extend(word_ps.first().map(|_| Column::number("p", help)));
    let places = crate::report::wording::places_for(facts.iter().copied());
    let rows = outcome.lists.items().enumerate().map(|(at, (list, item))| {
        let mut cells = vec![
            Cell::text(&query.targets[list].name),
            Cell::Decimal(outcome.scores[at], 3),
            item.rank.map_or(Cell::Empty, Cell::Count),
        ];
        cells.extend(facts.get(at).map(|&fact| Cell::Decimal(fact, places)));
        cells.extend(word_ps.get(at).map(|&p| Cell::P(p)));
        Row::of_word(&item.word, cells)
    });
    Table::new("All target words", columns, rows.collect()).listing()
}
