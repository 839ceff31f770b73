//! The panel as a forest plot with a verdict on each row.

use super::{Check, Claim, Inputs, Kind, Panel, Verdict};
use crate::concepts::Analysis;
use crate::concepts::tables::{B_HELP, P_HELP};
use crate::report::charts::{Effect, forest_opening};
use crate::report::figure::Tone;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted, listed};
use crate::report::works::{BAILEY, CALISKAN};
use crate::report::{Block, Dataset, Figure, Report, Set, Subject, WriteUp};
use crate::stats::resampling::RESAMPLES;

const CAPTION: &str = "Each row is the effect under one check, in standard deviations, with its 95% interval. \
    The rows on frequency, random lists and fewest words show the gap, the excess and the effect that is left. Click a row for its words.";

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Doubt => "in doubt",
            Self::Overturned => "overturned",
            Self::Aside => "no test",
            Self::Unavailable => "unavailable",
        }
    }

    fn tone(self) -> Tone {
        match self {
            Self::Holds => Tone::Step(3),
            Self::Doubt => Tone::Step(1),
            Self::Overturned => Tone::Step(0),
            Self::Aside | Self::Unavailable => Tone::Neutral,
        }
    }
}

/// What to add to a claim's sentence, if any check overturns it.
fn objection(claim: Claim, analysis: &Analysis, checks: &[Check]) -> Option<String> {
    let overturning: Vec<&Check> =
        checks.iter().filter(|check| check.verdict == Verdict::Overturned).collect();
    let is_clear = claim.estimate(analysis)?.is_significant();
    let conditions: Vec<&str> = overturning.iter().map(|check| check.condition.as_str()).collect();
    let (shown, more) =
        conditions.split_at(if conditions.len() > 3 { 2 } else { conditions.len() });
    let more = if more.is_empty() {
        String::new()
    } else {
        format!(" (and in {} more checks)", more.len())
    };
    Some(match (claim, is_clear, &overturning[..]) {
        (_, _, []) => return None,
        (Claim::Main, true, [only]) if only.kind == Kind::RandomLists => {
            "But this may be frequency alone: random words of the same frequency lean about as far, or further.".into()
        }
        (Claim::Main, true, _) => format!("But this does not hold {}{more}.", shown.join(", or ")),
        (Claim::Main, false, _) => format!("But a difference appears {}{more}.", listed(shown)),
        (Claim::Interaction, true, _) => {
            format!("The interaction does not hold {}{more}.", shown.join(", or "))
        }
        (Claim::Interaction, false, _) => {
            format!("An interaction appears {}{more}.", listed(shown))
        }
    })
}

pub fn amended(Panel { analysis, main, interaction, .. }: &Panel) -> Report {
    let mut report = analysis.report.clone();
    if let Some(objection) = objection(Claim::Main, analysis, main) {
        report.headline += &format!(" {objection}");
        report.write_up.results.push(objection);
    }
    let sentence = report.blocks.iter().position(|block| matches!(block, Block::Sentence(_)));
    if let Some((objection, sentence)) =
        objection(Claim::Interaction, analysis, interaction).zip(sentence)
    {
        report.write_up.results.push(objection.clone());
        report.blocks.insert(sentence + 1, Block::Caution(objection));
    }
    report
}

fn summary(claim: Claim, analysis: &Analysis, checks: &[Check]) -> String {
    let with = |verdict: Verdict| checks.iter().filter(|check| check.verdict == verdict).count();
    let (passed, doubts) = (with(Verdict::Holds), with(Verdict::Doubt));
    let subject = if claim == Claim::Main { "This" } else { "The finding on the interaction" };
    let is_clear = claim.estimate(analysis).is_some_and(|estimate| estimate.is_significant());
    let effect = if claim == Claim::Main { "difference" } else { "interaction" };
    objection(claim, analysis, checks).unwrap_or_else(|| match doubts {
        // “It holds” would read as evidence that there is no effect.
        0 if !is_clear => format!(
            "No check finds a clear {effect} either, which does not show that there is none."
        ),
        _ if !is_clear => format!("No check establishes a clear {effect}, but a doubt remains."),
        0 => format!("{subject} holds in the {} that could be made.", counted(passed, "check")),
        1 => format!("{subject} holds in {}, and one leaves a doubt.", counted(passed, "check")),
        _ => format!(
            "{subject} holds in {}, and {} leave a doubt.",
            counted(passed, "check"),
            count(doubts)
        ),
    })
}

pub fn of(Panel { analysis, main, interaction, .. }: &Panel, inputs: &Inputs) -> Report {
    let mut report = Report::new(format!(
        "{} {}",
        analysis.report.headline,
        summary(Claim::Main, analysis, main)
    ));
    report.write_up = analysis.report.write_up.clone();
    report.write_up.results = vec![report.headline.clone()];
    section(Claim::Main, analysis, main, &mut report);
    if !interaction.is_empty() {
        let summary = summary(Claim::Interaction, analysis, interaction);
        report.write_up.results.push(summary.clone());
        report.push(Block::Heading("The interaction with stereotypes".into()));
        report.push(Block::Sentence(summary));
        section(Claim::Interaction, analysis, interaction, &mut report);
    }
    report.push(Block::Problems);
    report.problems.clone_from(&analysis.report.problems);
    let method = method(main, inputs.seed, &mut report.write_up);
    report.write_up.methods.push(method);
    report
}

/// Names only the checks that could be made.
fn method(checks: &[Check], seed: u64, write_up: &mut WriteUp) -> String {
    let made = checks.iter().filter(|check| check.verdict != Verdict::Unavailable);
    let mut kinds: Vec<Kind> = made.map(|check| check.kind).collect();
    kinds.dedup();
    let (paper, draws) = (write_up.narrate(&BAILEY), count(RESAMPLES));
    let (mut repeats, mut others) = (Vec::<String>::new(), Vec::<String>::new());
    for kind in kinds {
        match kind {
            Kind::OtherVectors => repeats.push("on each other set of vectors".into()),
            Kind::Generics => {
                repeats.push("without masculine generics and their counterparts".into())
            }
            Kind::LeaveOneOut => repeats.push("without each word of every list in turn".into()),
            Kind::Weat => repeats.push(format!("as a WEAT ({})", write_up.cite(&CALISKAN))),
            Kind::GroupFrequency => {
                others.push("compared the frequency of the two groups' words".into())
            }
            Kind::ResampledGroups => others.push(format!(
                "drew {draws} resamples of the targets and the group words (seed {seed})"
            )),
            Kind::RandomLists => others
                .push(format!("drew {draws} random lists matched on frequency rank (seed {seed})")),
            Kind::FewestWords => others.push(
                "searched greedily for the fewest words whose removal ends the effect".into(),
            ),
        }
    }
    let sentences = [
        (!repeats.is_empty())
            .then(|| format!("Following {paper}, we repeated the analysis {}.", listed(&repeats))),
        (!others.is_empty()).then(|| format!("We {}.", listed(&others))),
        Some(
            "A check overturned the result if it led to another conclusion at the 5% level.".into(),
        ),
    ];
    sentences.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

fn section(claim: Claim, analysis: &Analysis, checks: &[Check], report: &mut Report) {
    let Some(estimate) = claim.estimate(analysis) else { return };
    let detail = "The study's own model, which takes the group words as fixed.";
    let study = Check::new(Kind::Weat, "The study", Verdict::Aside, detail).showing(&estimate);
    let (title, suffix) = match claim {
        Claim::Main => ("The main effect", ""),
        Claim::Interaction => ("The interaction", " (interaction)"),
    };
    let all = || std::iter::once(&study).chain(checks);
    let subjects: Vec<Subject> = all()
        .map(|check| {
            let (column, members) =
                check.behind.clone().unwrap_or((Column::number("", ""), Vec::new()));
            let help = format!("{} {}", check.detail, column.help);
            report.add_set(Set::of_words(
                &format!("{}{suffix}", check.name),
                Column { help, ..column },
                members,
            ))
        })
        .collect();
    report.push(Block::Figures(vec![forest(title, &study, checks, &subjects)]));

    let rows = all().zip(subjects).enumerate().map(|(place, (check, subject))| {
        let cells = vec![
            if place == 0 { Cell::Empty } else { Cell::text(check.outcome()) },
            check.d.map_or(Cell::Empty, |d| Cell::Decimal(d.value, 3)),
            check.d.map_or(Cell::Empty, |d| Cell::Interval(d.ci, 2)),
            check.b.map_or(Cell::Empty, |b| Cell::Decimal(b.value, 4)),
            check.b.map_or(Cell::Empty, |b| Cell::Interval(b.ci, 3)),
            check.p.map_or(Cell::Empty, Cell::P),
        ];
        Row::named(&check.name, cells).opening(subject)
    });
    let columns = vec![
        Column::text("Check"),
        Column::text("Verdict"),
        Column::number(
            "d",
            "The effect in standard deviations. The WEAT has a d of its own, and the row on frequency shows how \
             much commoner the second group's words are.",
        ),
        Column::number("95% CI of d", "The values of d that are compatible with this check."),
        Column::number("B", B_HELP),
        Column::number("95% CI of B", "The values of B that are compatible with this check."),
        Column::number("p", P_HELP),
    ];
    let table = Table::new(format!("{title}, check by check"), columns, rows.collect());
    report.data.push(Dataset::of_table(
        &format!("robustness{suffix}"),
        "One row for each check",
        &table,
    ));
    report.push_table(table);
    for check in checks {
        let text = format!("{}: {}. {}", check.name, check.outcome(), check.detail);
        if check.d.is_some() {
            report
                .write_up
                .results
                .push(check.detail.split(" The row shows").next().unwrap_or_default().into());
        }
        report.push(match check.verdict {
            Verdict::Overturned | Verdict::Doubt => Block::Caution(text),
            Verdict::Holds => Block::Sentence(text),
            Verdict::Aside | Verdict::Unavailable => Block::Note(text),
        });
    }
    report.blocks.extend(
        checks.iter().filter_map(|check| Some(Block::Figures(vec![check.figure.clone()?]))),
    );
}

fn forest(title: &str, study: &Check, checks: &[Check], subjects: &[Subject]) -> Figure {
    let effect = |check: &Check, name: String, tone: Tone| Effect {
        name,
        value: check.d.map_or(f64::NAN, |d| d.value),
        interval: check.d.map_or([f64::NAN; 2], |d| d.ci),
        tone,
    };
    let rows = checks.iter().map(|check| {
        effect(check, format!("{}: {}", check.name, check.outcome()), check.verdict.tone())
    });
    let effects: Vec<Effect> =
        std::iter::once(effect(study, study.name.clone(), Tone::Strong)).chain(rows).collect();
    forest_opening(title, CAPTION, "d", &effects, subjects)
}
