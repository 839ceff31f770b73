//! The paper's results: the means, the tests, and who was left out.

use super::figures::{means, spread, subject};
use super::{PLACES, contrast, finished, similarity_column, write_up};
use crate::Problem;
use crate::associations::Ages;
use crate::associations::comparison::{Comparison, Group};
use crate::report::charts::chance_histogram;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{
    capitalised, count, counted, decimal, effect_size, f_test, interval, p_statement, percent,
    rounded,
};
use crate::report::{Block, Report};
use crate::stats::Permutations;

/// How many blocks of [`report`] come after the permutation test, where the two are shown together.
pub const PERMUTATIONS_PLACE: usize = 3;

pub fn report(comparison: &Comparison) -> Report {
    let mut report = Report::new(overall(comparison).unwrap_or_else(|| headline(comparison)));
    let pair =
        if overall(comparison).is_some() { headline(comparison) + " " } else { String::new() };
    report.push(Block::Sentence(pair + &basis(comparison)));
    report.blocks.extend(comparison.anova.map(|anova| {
        Block::Sentence(format!(
            "Across all {} groups the means {}: {}. The groups account for {} of the variance.",
            comparison.groups.len(),
            if anova.p < 0.05 { "differ" } else { "do not clearly differ" },
            f_test(anova.f, anova.df, 0, anova.p),
            percent(anova.eta_squared)
        ))
    }));
    let eligible: usize = comparison.groups.iter().map(Group::eligible_responses).sum();
    let share = eligible as f64
        / comparison.groups.iter().map(|group| group.responses).sum::<usize>() as f64;
    if share < 0.8 {
        report.push(Block::Caution(format!("Only {} of the responses are eligible; in the paper 97% were. Larger vectors, or vectors in the survey's language, would cover more.", percent(share))));
    }
    report.push(Block::Figures(vec![means(comparison), spread(comparison)]));
    report.push_table(group_table(comparison));
    report.push_table(test_table(comparison));
    report.push_table(eligibility_table(comparison));
    report.push_table(flow_table(comparison));
    let survey = &comparison.scores.survey;
    report.problems = survey.problems.iter().chain(&comparison.scores.problems).cloned().collect();
    if comparison.choices.ages == Ages::Quartiles && comparison.ages.is_none() {
        report.problems.push(Problem::new(
            &survey.name,
            "no column of ages was found, or no participant has an age", "Nobody was left out for that. To keep a range of ages, choose the column (--age-column)",
        ));
    }
    report.push(Block::Problems);
    write_up::groups(comparison, &mut report);
    finished(comparison, report)
}

/// With more than two groups, no one pair speaks for all, unless the user chose it.
fn overall(comparison: &Comparison) -> Option<String> {
    let anova = comparison.anova.filter(|_| comparison.choices.pair.is_none())?;
    if anova.p >= 0.05 {
        return Some(format!(
            "The {} groups are not clearly different in how close their responses are to the cues.",
            comparison.groups.len()
        ));
    }
    let tested = || comparison.groups.iter().filter(|group| group.similarity.n > 1);
    let by_mean = |a: &&Group, b: &&Group| a.similarity.mean.total_cmp(&b.similarity.mean);
    let (closest, furthest) = (tested().max_by(by_mean)?, tested().min_by(by_mean)?);
    let size = effect_size(2.0 * (anova.eta_squared / (1.0 - anova.eta_squared)).sqrt());
    Some(format!(
        "The responses of {} are closest to their cues, and those of {} furthest. The groups' differences are {size}.",
        closest.members, furthest.members
    ))
}

fn headline(comparison: &Comparison) -> String {
    let ([first, second], test) = (comparison.compared(), comparison.difference.student);
    if !test.is_significant() {
        return format!(
            "The responses of {} and of {} are not clearly different in how close they are to their cues.",
            first.members, second.members
        );
    }
    let [closer, further] = if test.b > 0.0 { [first, second] } else { [second, first] };
    let link = if test.d.abs() < 0.2 { "but" } else { "and" };
    format!(
        "The responses of {} are closer to their cues than those of {}, {link} the difference is {}.",
        closer.members,
        further.members,
        effect_size(test.d)
    )
}

fn basis(comparison: &Comparison) -> String {
    let ([first, second], test) = (comparison.compared(), comparison.difference.student);
    let ages = comparison
        .ages
        .map_or(String::new(), |[from, to]| format!(" aged {} to {}", rounded(from), rounded(to)));
    let dissent = match comparison.difference.welch.is_significant() == test.is_significant() {
        true => "",
        false => " Welch's test, which allows for unequal variances, disagrees.",
    };
    format!(
        "Similarity {} against {}: d = {}, {}.{dissent} From {}{ages} in {}. Vectors: {}.",
        decimal(first.similarity.mean, PLACES),
        decimal(second.similarity.mean, PLACES),
        decimal(test.d, 2),
        p_statement(test.p),
        counted(first.similarity.n + second.similarity.n, "participant"),
        comparison.scores.survey.name,
        comparison.scores.vectors.name()
    )
}

fn group_rows(
    comparison: &Comparison,
    title: &str,
    columns: Vec<Column>,
    cells: impl Fn(&Group) -> Vec<Cell>,
) -> Table {
    let rows = comparison
        .groups
        .iter()
        .map(|group| Row::named(&group.name, cells(group)).opening(subject(group)));
    let table = Table::new(
        title,
        [vec![Column::text(capitalised(&comparison.attribute))], columns].concat(),
        rows.collect(),
    );
    if comparison.groups.len() > 15 { table.listing() } else { table }
}

fn group_table(comparison: &Comparison) -> Table {
    let columns = vec![
        Column::number("n", "Participants"),
        similarity_column(),
        Column::number("95% interval", "Of the mean similarity"),
        Column::number("SD", "Between participants; the same for similarity and distance"),
        Column::number("Distance", "One minus the similarity: lower is closer"),
    ];
    let cells = |Group { similarity, .. }: &Group| {
        let bounds = Cell::interval(similarity.interval(), PLACES);
        let sd = Cell::decimal(similarity.sd(), PLACES);
        vec![
            Cell::Count(similarity.n),
            Cell::Decimal(similarity.mean, PLACES),
            bounds,
            sd,
            Cell::Decimal(1.0 - similarity.mean, PLACES),
        ]
    };
    let table = group_rows(comparison, "Groups", columns, cells);
    if comparison.attribute != "gender" {
        return table;
    }
    table.with_note(
        "Petreski and Hashim report 0.2620 for women and 0.2588 for men as distances, and conclude that men's responses are closer. \
         Values of that size are very probably similarities, and then women's are the closer ones.",
    )
}

fn eligibility_table(comparison: &Comparison) -> Table {
    let columns = vec![
        Column::number("Mean age", "Of those who stated one"),
        Column::number("Responses", "Given by the group"),
        Column::number("Eligible", "The vectors have both the cue and the response"),
        Column::number("Share", "Eligible responses, of all"),
        Column::number("Each", "Eligible responses for each participant"),
    ];
    group_rows(comparison, "Eligible responses", columns, |group| {
        let (age, eligible) = (
            if group.age.n > 0 { Cell::Decimal(group.age.mean, 1) } else { Cell::Empty },
            group.eligible_responses(),
        );
        let share = Cell::text(&format!(
            "{}%",
            decimal(100.0 * eligible as f64 / group.responses as f64, 1)
        ));
        vec![
            age,
            Cell::Count(group.responses),
            Cell::Count(eligible),
            share,
            Cell::Decimal(group.eligible.mean, 1),
        ]
    })
}

fn test_table(comparison: &Comparison) -> Table {
    let difference = comparison.difference;
    let rows = [("Student's t", difference.student, 0), ("Welch's t", difference.welch, 1)].map(
        |(name, test, places)| {
            let cells = vec![
                Cell::Decimal(test.b, PLACES),
                Cell::Interval(test.ci, PLACES),
                Cell::Decimal(test.t, 2),
                Cell::Decimal(test.df, places),
                Cell::P(test.p),
            ];
            Row::named(name, cells)
        },
    );
    let columns = vec![
        Column::text("Test"),
        Column::number(
            "Difference",
            "In similarity. The difference in distance has the opposite sign",
        ),
        Column::number("95% interval", "Of the difference"),
        Column::number(
            "t",
            "The difference in standard errors. Student's assumes equal variances, as the paper does; Welch's does not",
        ),
        Column::number("df", "Degrees of freedom"),
        Column::number("p", "How often a difference this large would arise by chance; two-sided"),
    ];
    let d = format!(
        "Cohen's d = {}, 95% interval {}: the difference in pooled standard deviations.",
        decimal(difference.student.d, 3),
        interval(difference.d_ci, 3)
    );
    let table =
        Table::new(format!("Tests of {}", contrast(comparison)), columns, rows.into()).with_note(d);
    match comparison.groups.len() {
        ..=2 => table,
        groups => table.with_note(format!(
            "This is one of {} pairs of groups, and p is not corrected for that.",
            count(groups * (groups - 1) / 2)
        )),
    }
}

fn flow_table(comparison: &Comparison) -> Table {
    let mut left = [comparison.membership.len(), comparison.scores.survey.responses.len()];
    let mut rows = vec![Row::named(
        "In the file",
        vec![Cell::Empty, Cell::Count(left[0]), Cell::Empty, Cell::Count(left[1])],
    )];
    for step in &comparison.flow {
        left = [left[0] - step.participants, left[1] - step.responses];
        rows.push(Row::named(
            &step.reason,
            [step.participants, left[0], step.responses, left[1]].map(Cell::Count).into(),
        ));
    }
    let columns = [
        ("People out", "Participants whom this step removes"),
        ("Left", "Participants"),
        ("Responses out", "Responses that this step removes"),
        ("Left", "Responses"),
    ];
    Table::new(
        "Who was left out",
        std::iter::once(Column::text("Step"))
            .chain(columns.map(|(name, help)| Column::number(name, help)))
            .collect(),
        rows,
    )
}

pub fn permutation_report(comparison: &Comparison, permutations: &Permutations) -> Report {
    let mut report = Report::default();
    report.push(Block::Sentence(format!(
        "In {} of {} shuffles of the two groups, the difference was at least as large as the real one: {}.",
        count(permutations.as_extreme()),
        count(permutations.shuffled.len()),
        p_statement(permutations.p())
    )));
    report.push(Block::Figures(vec![chance_histogram("Permutation test",
&format!("The bars are the differences that chance alone gives; the line is the real one. Seed {}.", comparison.choices.seed),
[&format!("Difference in similarity, {}", contrast(comparison)), "Shuffles"], &permutations.shuffled, permutations.observed)]));
    write_up::permutations(comparison, permutations, &mut report.write_up);
    finished(comparison, report)
}
