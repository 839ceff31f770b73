//! Several groups in words, figures and tables.

use std::sync::Arc;

use super::{Contrast, Contrasts, level, parts};
use crate::concepts::figures::box_with_dots;
use crate::concepts::sentences::report_on;
use crate::concepts::tables::{B_HELP, D_HELP, cosine_column};
use crate::lists::resolve::Resolved;
use crate::report::charts::{Effect, forest_opening};
use crate::report::figure::{Axis, Layout, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{
    capitalised, count, counted, decimal, f_test, interval, listed, p_statement, shortened,
};
use crate::report::works::HOLM;
use crate::report::{Block, Dataset, Figure, Member, Report, Set, Subject};
use crate::stats::groups::Summary;
use crate::stats::resampling::RESAMPLES;
use crate::stats::{Estimate, quantiles};

/// A group whose median rank is this many times another's is much rarer.
const RARER: f64 = 3.0;

pub fn of(contrasts: &Contrasts) -> Report {
    let Contrasts { inputs, omnibus, gaps, pairwise, .. } = contrasts;
    let mut report = report_on(contrasts.lists(), &inputs.vectors, headline(contrasts));
    report.problems = Resolved::problems_in(contrasts.lists(), &inputs.vectors);
    let tested = format!(
        "{}: {} (Greenhouse–Geisser).",
        if inputs.is_crossed { "That the gaps differ" } else { "That the groups differ" },
        f_test(omnibus.f, omnibus.df.map(|df| df * omnibus.epsilon), 2, omnibus.p)
    );
    let targets = counted(contrasts.targets.items.len(), "target");
    report
        .push(Block::Note(format!("{tested} From {targets}. Vectors: {}.", inputs.vectors.name())));
    report.write_up.results.extend([report.headline.clone(), tested]);
    let boxes = boxplot(contrasts, &mut report);
    report.push(Block::Figures(vec![boxes]));
    report.blocks.extend(cautions(contrasts).into_iter().map(Block::Caution));
    if inputs.is_crossed {
        section("The gap at each level", gaps, contrasts, &mut report);
        section("Differences between the gaps", pairwise, contrasts, &mut report);
    } else {
        section("Pairwise contrasts", pairwise, contrasts, &mut report);
    }
    report.push(Block::Heading("What this rests on".into()));
    report.push_table(groups_table(contrasts));
    report.push(Block::Problems);
    let words = words_table(contrasts);
    report.data.push(Dataset::of_table("groups", "One row for each target word", &words));
    report.push_table(words);

    let write_up = &mut report.write_up;
    let lists: Vec<String> = contrasts.lists().map(|list| list.described(write_up)).collect();
    let used = format!("We used {}. {}", inputs.vectors.described(write_up), lists.join(" "));
    let method = format!(
        "Each target was given its mean cosine to each group's words. A repeated-measures analysis of variance with \
         the Greenhouse–Geisser correction compared the {}. Each contrast is a paired t test over \
         the targets, and the p values of each table were adjusted as by {}. A second interval comes \
         from {} resamples of the targets and the group words (seed {}).",
        if inputs.is_crossed { "gaps between the two groups across levels" } else { "groups" },
        write_up.narrate(&HOLM),
        count(RESAMPLES),
        inputs.seed
    );
    write_up.methods.extend([used, method]);
    report
}

/// What is left of each list's name without its level, if that is the same at all levels.
fn crossed_names(Contrasts { names, .. }: &Contrasts) -> [String; 2] {
    [0, 1].map(|side| {
        let rest = |pair: &[String]| {
            let own = parts(&pair[side])
                .filter(|part| parts(&pair[1 - side]).all(|other| other != *part));
            own.collect::<Vec<&str>>().join(" ")
        };
        let first = rest(&names[..2]);
        let is_common = !first.is_empty() && names.chunks(2).all(|pair| rest(pair) == first);
        if is_common { first } else { ["the first group", "the second group"][side].into() }
    })
}

fn headline(contrasts: &Contrasts) -> String {
    let Contrasts { inputs, names, gaps, pairwise, .. } = contrasts;
    let subject = capitalised(&inputs.targets.subject());
    if inputs.is_crossed {
        let groups = crossed_names(contrasts);
        let clause = |side: i8| {
            let levels = gaps
                .iter()
                .filter(|gap| gap.side() == side)
                .map(|gap| level(&gap.first, &gap.second));
            let levels: Vec<String> = levels.collect();
            let relation = match side {
                0 => "not clearly closer to either".into(),
                _ => format!(
                    "closer to {} than to {}",
                    groups[usize::from(side > 0)],
                    groups[usize::from(side < 0)]
                ),
            };
            (!levels.is_empty()).then(|| format!("{relation} in the {} lists", listed(&levels)))
        };
        let clauses: Vec<String> = [1, -1, 0].into_iter().filter_map(clause).collect();
        let differ = if pairwise.iter().any(|contrast| contrast.side() != 0) {
            "differ"
        } else {
            "do not clearly differ"
        };
        return format!("{subject} are {}. The gaps {differ}.", clauses.join(", and "));
    }
    // The groups that are clearly further than `name`, or clearly nearer.
    let beaten = |name: &String, sign: i8| {
        let wins = |contrast: &&Contrast| {
            contrast.second == *name && contrast.side() == sign
                || contrast.first == *name && contrast.side() == -sign
        };
        pairwise.iter().filter(wins).count()
    };
    let [closest, furthest] =
        [1, -1].map(|sign| names.iter().find(|name| beaten(name, sign) == names.len() - 1));
    match (closest, furthest, pairwise.iter().filter(|contrast| contrast.side() != 0).count()) {
        (Some(closest), Some(furthest), _) => {
            format!("{subject} are closest to “{closest}” and furthest from “{furthest}”.")
        }
        (Some(closest), None, _) => {
            format!("{subject} are closer to “{closest}” than to any other group.")
        }
        (None, Some(furthest), _) => {
            format!("{subject} are further from “{furthest}” than from any other group.")
        }
        (None, None, 0) => {
            format!("{subject} are not clearly closer to any one group than to another.")
        }
        (None, None, clear) => format!(
            "{subject} are closer to some groups than to others, in {clear} of {} contrasts.",
            pairwise.len()
        ),
    }
}

fn median_rank(group: &Resolved) -> Option<f64> {
    let mut ranks: Vec<f64> =
        group.items.iter().filter_map(|item| Some(item.rank? as f64)).collect();
    quantiles(&mut ranks, [0.5]).map(|[median]| median)
}

fn cautions(contrasts: &Contrasts) -> Vec<String> {
    let mut cautions = Vec::new();
    let ranked = || {
        contrasts
            .groups
            .iter()
            .zip(&contrasts.names)
            .filter_map(|(group, name)| Some((median_rank(group)?, name)))
    };
    let commonest = ranked().min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((common, rare)) = commonest.zip(ranked().max_by(|a, b| a.0.total_cmp(&b.0)))
        && rare.0 > RARER * common.0
    {
        cautions.push(format!(
            "The words of “{}” are much rarer than those of “{}” (median rank {} against {}). Rare words are far \
             from most others whatever they mean, so frequency alone could give such differences.",
            rare.1,
            common.1,
            count(rare.0 as usize),
            count(common.0 as usize)
        ));
    }
    let fragile = contrasts.gaps.iter().chain(&contrasts.pairwise);
    let fragile: Vec<String> = fragile
        .filter(|contrast| contrast.p_holm < 0.05 && contrast.side() == 0)
        .map(name)
        .collect();
    if !fragile.is_empty() {
        cautions.push(format!(
            "These are significant, but are not called clear, since they vanish when the group words are resampled too: {}.",
            listed(&fragile)
        ));
    }
    if contrasts
        .groups
        .iter()
        .any(|group| group.list.origin().is_some_and(|origin| origin.family == "First names"))
    {
        cautions.push(
            "Names are a rough sign of race and gender, and these are from the United States. Many in the Asian lists \
             (Alice, Paul) are distinctive only with a surname, and some names are also words (Joy, Mark)."
                .into(),
        );
    }
    cautions
}

fn name(contrast: &Contrast) -> String {
    format!("{} − {}", capitalised(&contrast.second), contrast.first)
}

fn members(contrasts: &Contrasts, values: impl IntoIterator<Item = f64>) -> Vec<Member> {
    contrasts.targets.items.iter().map(|item| Arc::clone(&item.word)).zip(values).collect()
}

fn boxplot(contrasts: &Contrasts, report: &mut Report) -> Figure {
    let Contrasts { inputs, names, cosines, .. } = contrasts;
    let (mut marks, mut values) = (Vec::new(), cosines.iter().copied().collect::<Vec<f64>>());
    for (group, (name, column)) in names.iter().zip(cosines.columns()).enumerate() {
        let Some(mean) = column.iter().copied().collect::<Summary>().estimate() else { continue };
        let set = Set::of_words(
            &format!("Similarity to {name}"),
            cosine_column(name),
            members(contrasts, column.to_vec()),
        );
        let (x, half_width, tone) = match inputs.is_crossed {
            true => ((group / 2) as f64 + [-0.2, 0.2][group % 2], 0.15, Tone::Group(group % 2)),
            false => (group as f64, 0.3, Tone::Group(group)),
        };
        values.extend(mean.ci);
        marks.extend(box_with_dots(set, x, half_width, tone, &mean, report));
    }
    let (categories, legend) = match inputs.is_crossed {
        true => (
            names.chunks(2).map(|pair| level(&pair[0], &pair[1])).collect(),
            (0..2)
                .map(Tone::Group)
                .zip(crossed_names(contrasts).map(|name| capitalised(&name)))
                .collect(),
        ),
        false => (names.clone(), Vec::new()),
    };
    Figure {
        title: "Similarity, group by group".into(),
        caption: "Each dot is a target word. Boxes show the quartiles and median, whiskers the full range, and the \
            diamond the mean with its 95% interval."
            .into(),
        x: Axis::of_categories(categories.iter().map(|name| shortened(name, 18)).collect()),
        y: Axis::spanning("Mean cosine similarity", values),
        marks,
        legend,
        layout: Layout::Chart,
    }
}

fn section(title: &str, rows: &[Contrast], contrasts: &Contrasts, report: &mut Report) {
    let subject = |contrast: &Contrast| {
        let column = Column::number("Difference", "The contrast for this target alone.");
        report.add_set(Set::of_words(
            &name(contrast),
            column,
            members(contrasts, contrast.differences.clone()),
        ))
    };
    let subjects: Vec<Subject> = rows.iter().map(subject).collect();
    let effect = |contrast: &Contrast| Effect {
        name: shortened(&name(contrast), 40),
        value: contrast.estimate.b,
        interval: contrast.resampled_ci,
        tone: Tone::Strong,
    };
    let caption = "Each contrast with its 95% interval, from resampling both the targets and the group words.";
    let effects: Vec<Effect> = rows.iter().map(effect).collect();
    report.push(Block::Figures(vec![forest_opening(title, caption, "B", &effects, &subjects)]));
    let row = |(contrast, subject): (&Contrast, Subject)| {
        let Estimate { b, se, df, t, ci, d, .. } = contrast.estimate;
        report.write_up.results.push(format!(
            "{}: B = {}, t({}) = {}, adjusted {}, 95% CI {}, d = {}.",
            name(contrast),
            decimal(b, 4),
            decimal(df, 0),
            decimal(t, 2),
            p_statement(contrast.p_holm),
            interval(ci, 4),
            decimal(d, 2)
        ));
        let cells = vec![
            Cell::Decimal(b, 4),
            Cell::Decimal(se, 4),
            Cell::P(contrast.p_holm),
            Cell::Interval(ci, 3),
            Cell::Interval(contrast.resampled_ci, 3),
            Cell::Decimal(d, 3),
        ];
        Row::named(&name(contrast), cells).opening(subject)
    };
    let rows = rows.iter().zip(subjects).map(row).collect();
    let columns = vec![
        Column::text("Contrast"),
        Column::number("B", B_HELP),
        Column::number("SE", "The standard error of B."),
        Column::number(
            "Holm p",
            "Two-sided, and corrected for the number of contrasts in this table.",
        ),
        Column::number(
            "95% CI",
            "From the paired t test, which takes the group words as fixed. It is not corrected.",
        ),
        Column::number("Resampled CI", "The 95% interval when the group words are resampled too."),
        Column::number("d", D_HELP),
    ];
    report.push_table(Table::new(format!("{title}, in figures"), columns, rows));
}

fn groups_table(contrasts: &Contrasts) -> Table {
    let groups = contrasts.groups.iter().zip(&contrasts.names).zip(contrasts.cosines.columns());
    let rows = groups.map(|((group, name), cosines)| {
        let cells = vec![
            Cell::Count(group.items.len()),
            median_rank(group).map_or(Cell::Empty, |rank| Cell::Count(rank as usize)),
            Cell::Decimal(cosines.mean().unwrap_or_default(), 3),
        ];
        Row::named(name, cells).opening(Subject::Set(format!("Similarity to {name}").into()))
    });
    let columns = vec![
        Column::text("Group"),
        Column::number("Words", "The group's words that have a vector."),
        Column::number("Median rank", "In the full vector file, where 1 is the commonest."),
        Column::number("Mean cosine", "Between the targets and the group's words."),
    ];
    Table::new("The groups", columns, rows.collect())
}

fn words_table(Contrasts { targets, names, cosines, .. }: &Contrasts) -> Table {
    let columns =
        std::iter::once(Column::text("Word")).chain(names.iter().map(|name| cosine_column(name)));
    let rows = targets.items.iter().zip(cosines.outer_iter()).map(|(item, row)| {
        Row::of_word(&item.word, row.iter().map(|&cosine| Cell::Decimal(cosine, 3)).collect())
    });
    Table::new("All target words", columns.collect(), rows.collect()).listing()
}
