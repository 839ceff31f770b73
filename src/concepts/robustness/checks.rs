//! The checks that change the vectors, the group words or the statistic.

use std::collections::HashSet;
use std::sync::Arc;

use super::design::{Design, side};
use super::{Check, Claim, Kind, Verdict};
use crate::concepts::Analysis;
use crate::concepts::measures::query::Material;
use crate::concepts::measures::{self, Measure, Outcome, Settings};
use crate::concepts::sentences::one_sided;
use crate::concepts::similarity::lean;
use crate::concepts::tables::lean_column;
use crate::jobs::Progress;
use crate::lists::WordList;
use crate::lists::resolve::Resolved;
use crate::report::table::Column;
use crate::report::wording::{
    capitalised, count, counted, decimal, interval, p_statement, shortened, some_of,
};
use crate::stats::Estimate;
use crate::stats::paired::{Pair, Tally};
use crate::stats::resampling::{Bounded, drawn, repeat};
use crate::{Error, Result};

/// Enough to tell a p from .05 within a few thousandths.
const PERMUTATIONS: usize = 10_000;
const FEW_TARGETS: usize = 20;

fn result(estimate: &Estimate) -> String {
    format!("d = {}, {}", decimal(estimate.d, 3), p_statement(estimate.p))
}

pub fn other_vectors(design: &Design, elsewhere: &[Analysis]) -> Vec<Check> {
    if elsewhere.is_empty() {
        let detail = "Open more sets of vectors, from another method or another corpus. Each becomes a row here.";
        return vec![Check::new(
            Kind::OtherVectors,
            "Other vectors or corpus",
            Verdict::Unavailable,
            detail,
        )];
    }
    let sets =
        || elsewhere.iter().chain([design.analysis]).map(|analysis| &analysis.inputs.vectors);
    let check =
        |other: &Analysis| on_other_vectors(design, other, other.inputs.vectors.name_among(sets()));
    elsewhere.iter().map(check).collect()
}

fn on_other_vectors(design: &Design, other: &Analysis, name: &str) -> Check {
    let (own, vectors) = (design.analysis, &other.inputs.vectors);
    let title = match vectors.projection() {
        Some(projection) => capitalised(&projection.recipe.method.name()),
        None => format!("On {}", shortened(name, 26)),
    };
    let check = |verdict, detail: String| Check::new(Kind::OtherVectors, &title, verdict, detail);
    let is_sparse = Resolved::are_sparse(other.lists(), own.lists());
    let is_foreign = other.foreign_language().is_some();
    let usable = design.claim.estimate(other).zip(other.findings.as_ref().ok());
    let Some((estimate, findings)) = usable.filter(|_| !is_sparse && !is_foreign) else {
        let cause =
            if is_foreign { "is in another language" } else { "has too few of the lists' words" };
        return check(Verdict::Unavailable, format!("{name} {cause}."));
    };
    let is_same =
        (estimate.b - design.estimate.b).abs() < 1e-3 * design.estimate.se.max(estimate.b.abs());
    let (verdict, remark) = match vectors.projection().or(own.inputs.vectors.projection()) {
        Some(_) => {
            (Verdict::Aside, " Debiasing is meant to change the result, so this is no test of it.")
        }
        None if is_same => {
            (Verdict::Aside, " These seem to be the same vectors, and so no new evidence.")
        }
        None => (design.verdict(side(estimate.b, estimate.p)), ""),
    };
    let detail = format!(
        "On {name}, {}, from {} of the lists' words against {} here.{remark}",
        result(&estimate),
        count(Resolved::found_in(other.lists())),
        count(Resolved::found_in(own.lists()))
    );
    let leans = other.targets.items.iter().zip(&findings.cosines);
    let leans = leans.map(|(item, &pair)| (Arc::clone(&item.word), lean(pair))).collect();
    Check { behind: Some((lean_column(&own.group_names), leans)), ..check(verdict, detail) }
        .showing(&estimate)
        .when(format!("on {name}"))
}

/// A generic's counterpart goes with it. Otherwise one group would keep its pronouns, which are near
/// to everything, and the other would not.
pub fn without_generics(design: &Design, generics: &WordList) -> Check {
    let check = |verdict, detail: String| {
        Check::new(Kind::Generics, "Without masculine generics", verdict, detail)
    };
    let (groups, generics) =
        (&design.analysis.groups, generics.words().map(str::to_lowercase).collect::<HashSet<_>>());
    let is_generic = |group: usize, place: usize| {
        generics.contains(&groups[group].items[place].word.to_lowercase())
    };
    let has_generic_partner = |group: usize, place: usize| {
        design
            .pairing
            .pairs
            .iter()
            .any(|pair| pair[group] == place && is_generic(1 - group, pair[1 - group]))
    };
    let refit = |goes: &dyn Fn(usize, usize) -> bool| {
        let kept = [0, 1].map(|group| {
            (0..groups[group].items.len())
                .filter(|&place| !goes(group, place))
                .collect::<Vec<usize>>()
        });
        let [first, second] = [0, 1].map(|group| design.products[group].means(&kept[group]));
        let cosines: Vec<Pair> = first.into_iter().zip(second).map(Pair::from).collect();
        let mut tally = Tally::default();
        cosines.iter().zip(&design.classes).for_each(|(&pair, &class)| tally.add(class, pair));
        Some((tally.contrast()?.estimate()?, cosines))
            .filter(|_| kept.iter().all(|kept| !kept.is_empty()))
    };
    let words = |test: &dyn Fn(usize, usize) -> bool| -> Vec<Arc<str>> {
        let places = [1, 0]
            .into_iter()
            .flat_map(|group| (0..groups[group].items.len()).map(move |place| (group, place)));
        places
            .filter(|&(group, place)| test(group, place))
            .map(|(group, place)| Arc::clone(&groups[group].items[place].word))
            .collect()
    };
    let (found, partners) = (words(&is_generic), words(&has_generic_partner));
    if found.is_empty() {
        return check(
            Verdict::Unavailable,
            "No word of the groups is in the list of generics.".into(),
        );
    }
    let Some((estimate, cosines)) =
        refit(&|group, place| is_generic(group, place) || has_generic_partner(group, place))
    else {
        return check(Verdict::Unavailable, "Without the generics, too few words are left.".into());
    };
    let mut verdict = design.verdict(side(estimate.b, estimate.p));
    let mut detail = format!("Without {}", some_of(&found));
    match refit(&is_generic).filter(|_| !partners.is_empty()) {
        None => detail += &format!(", {}.", result(&estimate)),
        Some((alone, _)) => {
            detail += &format!(
                " and their counterparts, {}. With the counterparts ({}) left in, {}.",
                result(&estimate),
                some_of(&partners),
                result(&alone)
            );
            if verdict == Verdict::Holds && side(alone.b, alone.p) != design.side() {
                verdict = Verdict::Doubt;
            }
        }
    }
    Check {
        words: [found, partners].concat(),
        behind: Some(design.leans(cosines)),
        ..check(verdict, detail)
    }
    .showing(&estimate)
    .when("without masculine generics")
}

/// The WEAT is a double difference, like the interaction. The main effect has the single-category one.
pub fn weat(design: &Design, seed: u64, progress: &Progress) -> Result<Check> {
    let inputs = &design.analysis.inputs;
    let measure = if design.claim == Claim::Main { Measure::SingleCategory } else { Measure::Weat };
    let check = |verdict, detail: String| Check::new(Kind::Weat, measure.name(), verdict, detail);
    let material = Material::of_study(&inputs.study.targets, inputs.groups.clone());
    let settings = Settings { seed, permutations: PERMUTATIONS, ..Settings::default() };
    let outcome = material.query(measure, &Arc::default()).and_then(|query| {
        Outcome::of(
            &measures::Inputs { vectors: Arc::clone(&inputs.vectors), query, settings },
            progress,
        )
    });
    let outcome = match outcome {
        Ok(outcome) => outcome,
        Err(Error::Message(cause)) => return Ok(check(Verdict::Unavailable, cause)),
        Err(error) => return Err(error),
    };
    let d = outcome.estimate;
    let value = format!("{}, 95% CI {}", decimal(d.value, 3), interval(d.ci, 3));
    let (verdict, p, detail) = if measure == Measure::Weat {
        let test = outcome.weat_test(settings, progress)?;
        let detail =
            format!("The WEAT on the labelled words gives d = {value}, {}.", one_sided(&test));
        (design.verdict(test.side()), Some(test.p), detail)
    } else {
        let detail = format!("By the spread of its own cosines, the mean target has d = {value}.");
        (verdict_on_resampling(design, d), None, detail)
    };
    let scores = outcome
        .lists
        .items()
        .map(|(_, item)| Arc::clone(&item.word))
        .zip(outcome.scores.iter().copied());
    let behind = Some((Column::number("Score", measure.entry().score), scores.collect()));
    Ok(Check { d: Some(d), p, behind, ..check(verdict, detail) }.when("by the WEAT"))
}

/// Without pairs, resampling the group words overstates the doubt, so it cannot overturn alone. Nor
/// can it establish an effect, since with few words it understates the doubt.
fn verdict_on_resampling(design: &Design, resampled: Bounded) -> Verdict {
    match design.verdict(resampled.side()) {
        Verdict::Overturned if design.pairing.pairs.is_empty() || design.side() == 0 => {
            Verdict::Doubt
        }
        verdict => verdict,
    }
}

pub fn resampled_groups(design: &Design, seed: u64, progress: &Progress) -> Result<Check> {
    let check = |verdict, detail: String| {
        Check::new(Kind::ResampledGroups, "Group words resampled", verdict, detail)
    };
    if design.analysis.groups.iter().any(|group| group.items.len() < 2) {
        return Ok(check(Verdict::Unavailable, "Each group needs two words or more.".into()));
    }
    let classes = design.by_class(0..design.targets.len());
    let resampled = repeat(seed, progress, |random| {
        let words = design.pairing.draw(random);
        let [first, second] = [0, 1].map(|group| design.products[group].means(&words[group]));
        Design::contrast(classes.iter().map(|class| {
            drawn(class, random).map(|target| second[target] - first[target]).sum::<f64>()
                / class.len() as f64
        }))
    })?;
    let b =
        Bounded::by_percentiles(design.estimate.b, resampled).expect("a mean of cosines is finite");
    let pairs = match design.pairing.pairs.len() {
        0 => "The lists state no pairs. Pairing counterparts, in a column “pair”, would narrow the interval.".into(),
        pairs => format!("Counterparts were drawn together ({}), and the other words alone.", counted(pairs, "pair")),
    };
    let width = |[low, high]: [f64; 2]| high - low;
    let has_few = classes.iter().any(|class| class.len() < FEW_TARGETS);
    let narrower = match has_few && width(b.ci) < width(design.estimate.ci) {
        true => " It narrows only because resampling so few targets understates the doubt.",
        false => "",
    };
    let detail = format!(
        "The model takes the group words as fixed. When they are resampled too, the interval of B goes from {} \
         to {}.{narrower} {pairs}",
        interval(design.estimate.ci, 3),
        interval(b.ci, 3)
    );
    // A group word pulls the effect its way by as much as the targets are near to it.
    let pulls =
        design.analysis.groups.iter().zip(&design.products).flat_map(|(group, products)| {
            group.items.iter().enumerate().map(|(word, item)| {
                let mean = |class: &Vec<usize>| {
                    class.iter().map(|&target| products.of_word(word)[target]).sum::<f64>()
                        / class.len() as f64
                };
                (Arc::clone(&item.word), Design::contrast(classes.iter().map(mean)))
            })
        });
    let help = match design.claim {
        Claim::Main => "The group word's mean cosine to the targets.",
        Claim::Interaction => {
            "The group word's mean cosine to the targets with the second label, minus the first."
        }
    };
    let check = check(verdict_on_resampling(design, b), detail);
    let behind = Some((Column::number("Cosine", help), pulls.collect()));
    Ok(Check { b: Some(b), d: Some(b.over(design.estimate.spread())), behind, ..check }
        .when("when the group words are resampled too"))
}
