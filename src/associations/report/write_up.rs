//! The study as a paper reports it, and its data.

use std::sync::Arc;

use super::PLACES;
use crate::associations::checks::Checks;
use crate::associations::comparison::{Comparison, Group};
use crate::associations::cues::{CueTest, LEAST_PARTICIPANTS};
use crate::associations::{Ages, PERMUTATIONS};
use crate::report::table::Cell;
use crate::report::wording::{
    bounded, count, counted, decimal, f_test, listed, p_statement, percent, rounded, t_test,
};
use crate::report::{Dataset, Report, WriteUp, works};
use crate::stats::Permutations;

pub fn groups(comparison: &Comparison, report: &mut Report) {
    let write_up = &mut report.write_up;
    write_up.results.extend(comparison.anova.map(|anova| {
        format!(
            "The {} groups {} in mean similarity, {}, η² = {}.",
            comparison.groups.len(),
            if anova.p < 0.05 { "differed" } else { "did not differ significantly" },
            f_test(anova.f, anova.df, 0, anova.p),
            bounded(anova.eta_squared, 3)
        )
    }));
    write_up.results.push(difference(comparison));
    basis(comparison, report);
}

/// What every page shares.
fn basis(comparison: &Comparison, report: &mut Report) {
    let paragraphs = [sample(comparison), analysis(comparison, &mut report.write_up)];
    report.write_up.methods.extend(paragraphs);
    report.data.push(participants(comparison));
}

fn difference(comparison: &Comparison) -> String {
    let (test, welch) = (comparison.difference.student, comparison.difference.welch);
    let [first, second] = comparison.compared().map(|Group { members, similarity, .. }| {
        let sd = decimal(similarity.sd().unwrap_or_default(), PLACES);
        format!(
            "{members} (M = {}, SD = {sd}, n = {})",
            decimal(similarity.mean, PLACES),
            count(similarity.n)
        )
    });
    let finding = match (test.is_significant(), test.b > 0.0) {
        (false, _) => {
            format!("and of {second} did not differ significantly in their similarity to the cues")
        }
        (true, true) => format!("were more similar to their cues than those of {second}"),
        (true, false) => format!("were less similar to their cues than those of {second}"),
    };
    let dissent = match welch.is_significant() == test.is_significant() {
        true => String::new(),
        false => format!(" Welch's test disagreed, {}.", t_test(&welch, PLACES)),
    };
    format!("The responses of {first} {finding}, {}.{dissent}", t_test(&test, PLACES))
}

fn sample(comparison: &Comparison) -> String {
    let survey = &comparison.scores.survey;
    let source = if survey.is_invented {
        "were invented for demonstration, and".into()
    } else {
        format!("(“{}”)", survey.name)
    };
    let mut sentences = vec![format!(
        "The data {source} held {} by {} to {}.",
        counted(survey.responses.len(), "response"),
        counted(survey.people.ids.len(), "participant"),
        counted(survey.cues.len(), "cue")
    )];
    sentences.extend(comparison.ages.map(|[from, to]| {
        let basis = if comparison.choices.ages == Ages::Quartiles {
            ", the quartiles of all stated ages"
        } else {
            ""
        };
        format!("We kept the ages from {} to {}{basis}.", rounded(from), rounded(to))
    }));
    let steps = comparison.flow.iter().filter(|step| step.participants > 0).map(|step| {
        let (first, rest) = step.reason.split_at(1);
        format!("{} ({}{rest})", count(step.participants), first.to_lowercase())
    });
    let steps: Vec<String> = steps.collect();
    sentences.push(match steps.is_empty() {
        true => "No participant was excluded.".into(),
        false => format!("Of the participants we excluded, in this order, {}.", listed(&steps)),
    });
    let total = |of: fn(&Group) -> usize| comparison.groups.iter().map(of).sum::<usize>();
    let eligible = total(Group::eligible_responses);
    sentences.push(format!(
        "That left {} in {} by {}. Of their responses, {} ({}) were eligible, in that both the \
         cue and the response had a vector.",
        counted(total(|group| group.similarity.n), "participant"),
        counted(comparison.groups.len(), "group"),
        comparison.attribute,
        count(eligible),
        percent(eligible as f64 / total(|group| group.responses) as f64)
    ));
    sentences.join(" ")
}

fn analysis(comparison: &Comparison, write_up: &mut WriteUp) -> String {
    let [first, second] = comparison.compared();
    format!(
        "We used {}. Following {}, we took each participant's mean cosine similarity between cue \
         and response over the eligible responses. We compared {} with {} (first minus second) by \
         Student's t test, two-sided, with Welch's as a check. Cohen's d is over the pooled \
         standard deviation.{}",
        comparison.scores.vectors.described(write_up),
        write_up.narrate(&works::PETRESKI),
        first.members,
        second.members,
        if comparison.anova.is_some() {
            " All groups were compared by a one-way analysis of variance; the t test is not \
             corrected for the other pairs."
        } else {
            ""
        }
    )
}

pub fn permutations(comparison: &Comparison, permutations: &Permutations, write_up: &mut WriteUp) {
    write_up.results.push(format!("A permutation test gave {}.", p_statement(permutations.p())));
    write_up.methods.push(format!(
        "The permutation test shuffled the participants between the two groups {} times (seed \
         {}), and was two-sided.",
        count(PERMUTATIONS),
        comparison.choices.seed
    ));
}

pub fn checks(comparison: &Comparison, checks: &Checks, report: &mut Report) {
    basis(comparison, report);
    let write_up = &mut report.write_up;
    let fitted = || {
        checks
            .adjusted
            .iter()
            .skip(1)
            .filter_map(|check| Some((&check.adjusted_for, check.estimate.as_ref()?)))
    };
    let Some((_, estimate)) = fitted().next_back() else { return };
    // With several adjustments, the last is all of them at once.
    let mut names: Vec<&str> = fitted().map(|(name, _)| name.as_str()).collect();
    names.truncate((names.len() - 1).max(1));
    let (manner, names) =
        (if names.len() > 1 { ", singly and together" } else { "" }, listed(&names));
    write_up.results.push(format!(
        "Adjusted for {names}, the difference was {}significant, B = {}, {}.",
        if estimate.is_significant() { "" } else { "not " },
        decimal(estimate.b, PLACES),
        t_test(estimate, PLACES)
    ));
    write_up.methods.push(format!(
        "As checks, we regressed the cosines of single responses on group, adjusted for \
         {names}{manner}. Each participant weighed the same, and standard errors were clustered \
         by participant.{}",
        if checks.positions.len() > 1 {
            " First and later responses were also compared apart, by Welch's test."
        } else {
            ""
        }
    ));
}

pub fn sets<'a>(sets: impl Iterator<Item = &'a Comparison>, write_up: &mut WriteUp) {
    let sets: Vec<String> = sets.map(|other| other.scores.vectors.described(write_up)).collect();
    write_up.methods.extend((sets.len() > 1).then(|| {
        format!(
            "We made the same comparison in {}, each on the responses that it covered.",
            listed(&sets)
        )
    }));
}

pub fn cues(comparison: &Comparison, tests: &[CueTest], report: &mut Report) {
    basis(comparison, report);
    let write_up = &mut report.write_up;
    write_up.results.push(format!(
        "The groups differed on {} of the {} tested, at q < .05.",
        count(tests.iter().filter(|test| test.q < 0.05).count()),
        counted(tests.len(), "cue")
    ));
    let correction = write_up.cite(&works::BENJAMINI);
    write_up.methods.push(format!(
        "Each cue with at least {LEAST_PARTICIPANTS} participants in both groups was tested by \
         Welch's test on the participants' means, with control of the false discovery rate \
         ({correction})."
    ));
    let names = comparison.compared().map(|group| &group.name);
    let mut variables = vec![("cue".to_owned(), "The cue".to_owned())];
    variables.extend(names.map(|name| {
        (format!("n_{name}"), format!("Participants of the group “{name}” who answered it"))
    }));
    variables.extend(names.map(|name| {
        (
            format!("similarity_{name}"),
            format!("The mean cosine of the responses of the group “{name}”"),
        )
    }));
    variables.extend(
        [("p", "Of Welch's test"), ("q", "p corrected for the number of cues")]
            .map(|(name, meaning)| (name.into(), meaning.into())),
    );
    let tests = tests.to_vec();
    report.data.push(Dataset::new(
        "cues",
        "One row for each cue that was tested",
        &variables,
        move || {
            let row = |test: &CueTest| {
                let values =
                    [test.similarity[0], test.similarity[1], test.p, test.q].map(Cell::value);
                [&[Cell::Text(Arc::clone(&test.cue))][..], &test.n.map(Cell::Count), &values]
                    .concat()
            };
            tests.iter().map(row).collect()
        },
    ));
}

fn participants(comparison: &Comparison) -> Dataset {
    let (scores, membership) = (Arc::clone(&comparison.scores), comparison.membership.clone());
    let groups: Vec<Cell> = comparison.groups.iter().map(|group| Cell::text(&group.name)).collect();
    let mut variables = vec![
        ("participant", "As the file names the participant"),
        ("included", "1 if in the analysis, else 0"),
        ("group", "The group in the analysis; empty if excluded"),
        ("similarity", "The mean cosine between cues and responses"),
        ("distance", "One minus the similarity"),
        ("responses", "Responses given"),
        ("eligible", "Those with a vector for both cue and response"),
        ("age", "In years"),
    ];
    let attributes = &comparison.scores.survey.people.attributes;
    variables.extend(
        attributes.iter().map(|attribute| (attribute.name.as_str(), "As used for grouping")),
    );
    Dataset::row_by_row(
        "participants",
        "One row for each participant, included or not",
        &variables,
        membership.len(),
        move |person| {
            let (people, group, score) =
                (&scores.survey.people, membership[person], &scores.people[person]);
            let mut cells = vec![
                Cell::text(&people.ids[person]),
                Cell::Count(group.is_some().into()),
                group.map_or(Cell::Empty, |group| groups[usize::from(group)].clone()),
                Cell::value(score.similarity()),
                Cell::value(score.similarity().map(|similarity| 1.0 - similarity)),
                Cell::Count(score.responses),
                Cell::Count(score.eligible),
                Cell::value(people.ages[person]),
            ];
            cells.extend(people.attributes.iter().map(|attribute| {
                attribute.codes[person]
                    .map_or(Cell::Empty, |level| Cell::text(&attribute.levels[usize::from(level)]))
            }));
            cells
        },
    )
}
