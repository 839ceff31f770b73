//! Does the difference hold when age, word frequency and cues are allowed for, and in each response?

use std::ops::Range;

use nalgebra::Vector4;
use rayon::prelude::*;
use serde::Serialize;

use super::comparison::Comparison;
use super::people::AGE_BAND;
use super::scores::Scores;
use super::survey::{Response, Survey};
use crate::Result;
use crate::jobs::Progress;
use crate::stats::Estimate;
use crate::stats::clustered::{Moments, first_coefficient};
use crate::stats::groups::{Difference, Summary};

const MOST_POSITIONS: usize = 10;
/// The participants are summed in so many shares, side by side. A small share stays in the processor's cache.
const SHARES: usize = 8;
/// The places of the predictors, after the cosine.
const GROUP: usize = 1;
const AGE: usize = 2;
const RARITY: usize = 3;

#[derive(Clone, Debug, Serialize)]
pub struct Adjusted {
    pub adjusted_for: String,
    pub estimate: Option<Estimate>,
    /// Why there is no estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Position {
    pub position: usize,
    pub n: [usize; 2],
    pub similarity: [f64; 2],
    pub difference: Difference,
}

#[derive(Clone, Debug, Serialize)]
pub struct Checks {
    /// Unadjusted first, and with every possible adjustment last.
    pub adjusted: Vec<Adjusted>,
    pub positions: Vec<Position>,
}

/// What a participant of the two groups brings to each of her responses.
#[derive(Clone, Copy)]
struct Member {
    /// Her responses together weigh one, as they do in the paper's test.
    weight: f64,
    side: usize,
    age: f64,
}

/// A participant's responses, summed.
#[derive(Clone, Default)]
struct Sums {
    mean: Vector4<f64>,
    about_zero: Moments,
    /// About each cue's mean, which is what gives every cue a level of its own.
    within_cues: Moments,
    /// The sum of the cosines, and their number.
    by_position: [(f64, f64); MOST_POSITIONS],
}

impl Checks {
    pub fn of(comparison: &Comparison, progress: &Progress) -> Result<Self> {
        let scores = &comparison.scores;
        let people = (scores.people.iter().zip(&scores.survey.people.ages)).zip(0..);
        let members: Vec<Option<Member>> = people
            .map(|((score, age), person)| {
                let (side, age) = (comparison.side_of(person)?, age.unwrap_or(0.0));
                Some(Member { weight: 1.0 / score.eligible as f64, side, age })
            })
            .collect();
        let sums = sums(scores, &members, progress)?;
        let sums: Vec<(usize, &Sums)> = members
            .iter()
            .zip(sums.iter().flatten())
            .filter_map(|(member, sums)| Some(((*member)?.side, sums)))
            .collect();

        let centre =
            sums.iter().map(|(_, sums)| sums.mean).sum::<Vector4<f64>>() / sums.len() as f64;
        let (overall, within): (Vec<Moments>, Vec<Moments>) = (sums.iter())
            .map(|(_, sums)| (about(centre, sums.about_zero, sums.mean, 1.0), sums.within_cues))
            .unzip();
        progress.check()?;
        let mut sides = [[Summary::default(); 2]; MOST_POSITIONS];
        for (side, sums) in &sums {
            let given =
                sides.iter_mut().zip(&sums.by_position).filter(|(_, (_, count))| *count > 0.0);
            given.for_each(|(sides, (sum, count))| sides[*side].add(sum / count));
        }
        let positions = sides.iter().zip(1..).filter_map(|(sides, position)| {
            let (n, similarity) = (sides.map(|side| side.n), sides.map(|side| side.mean));
            Some(Position {
                position,
                n,
                similarity,
                difference: Difference::of(sides.each_ref())?,
            })
        });
        Ok(Self {
            adjusted: adjusted(comparison, &overall, &within),
            positions: positions.collect(),
        })
    }
}

/// For each participant, share by share.
fn sums(
    scores: &Scores,
    members: &[Option<Member>],
    progress: &Progress,
) -> Result<Vec<Vec<Sums>>> {
    let Survey { responses, cues, .. } = &*scores.survey;
    let rarity: Vec<f64> =
        scores.ranks.iter().map(|rank| (rank.unwrap_or(1) as f64).ln()).collect();
    let values = |member: Member, response: usize| {
        let (group, rarity) =
            (f64::from(member.side == 0), rarity[responses[response].word as usize]);
        Some(Vector4::new(scores.cosine(response)?, group, member.age, rarity))
    };
    let centre = |cue: &Range<usize>| {
        let (mut sum, mut weight) = (Vector4::zeros(), 0.0);
        for response in cue.clone() {
            if let Some(member) = members[responses[response].participant as usize]
                && let Some(values) = values(member, response)
            {
                (sum, weight) = (sum + member.weight * values, weight + member.weight);
            }
        }
        progress.advance(1).map(|()| sum / weight)
    };
    progress.begin("Adjusting", ((1 + SHARES) * cues.len()) as u64);
    let centres: Vec<Vector4<f64>> = cues.par_iter().map(centre).collect::<Result<_>>()?;

    let share = members.len().div_ceil(SHARES);
    let shares = members.par_chunks(share).enumerate().map(|(index, own)| {
        progress.check()?;
        let mut own = vec![Sums::default(); own.len()];
        for (cue, &centre) in cues.iter().zip(&centres) {
            let [mut next, end] = [index, index + 1].map(|index| {
                let is_before =
                    |response: &Response| (response.participant as usize) < index * share;
                cue.start + responses[cue.clone()].partition_point(is_before)
            });
            for trial in responses[next..end].chunk_by(|a, b| a.participant == b.participant) {
                let (person, first) = (trial[0].participant as usize, next);
                next += trial.len();
                let Some(member) = members[person] else { continue };
                let given = trial.iter().zip(first..).filter_map(|(response, index)| {
                    Some((usize::from(response.position), values(member, index)?))
                });
                own[person - index * share].add(given, member.weight, centre);
            }
            progress.advance(1)?;
        }
        Ok(own)
    });
    shares.collect()
}

impl Sums {
    /// The eligible responses to one cue, with their positions.
    fn add(
        &mut self,
        given: impl Iterator<Item = (usize, Vector4<f64>)>,
        weight: f64,
        centre: Vector4<f64>,
    ) {
        let (mut sum, mut squares, mut count) = (Vector4::zeros(), Moments::zeros(), 0.0);
        for (position, values) in given {
            (sum, squares, count) =
                (sum + values, squares + values * values.transpose(), count + 1.0);
            if let Some((sum, count)) = self.by_position.get_mut(position - 1) {
                (*sum, *count) = (*sum + values[0], *count + 1.0);
            }
        }
        if count > 0.0 {
            self.mean += weight * sum;
            self.about_zero += weight * squares;
            self.within_cues += weight * about(centre, squares, sum, count);
        }
    }
}

/// Moments about `centre`, from those about zero of values that weigh `count` in all.
fn about(centre: Vector4<f64>, squares: Moments, sum: Vector4<f64>, count: f64) -> Moments {
    squares - sum * centre.transpose() + centre * (count * centre - sum).transpose()
}

fn adjusted(comparison: &Comparison, overall: &[Moments], within: &[Moments]) -> Vec<Adjusted> {
    let student = comparison.difference.student;
    let deviation = student.se
        / comparison
            .compared()
            .iter()
            .map(|group| 1.0 / group.similarity.n as f64)
            .sum::<f64>()
            .sqrt();
    let fit =
        |name: &str, moments: &[Moments], predictors: &[usize], obstacle: Option<&'static str>| {
            let estimate =
                first_coefficient(moments, predictors, deviation).filter(|_| obstacle.is_none());
            let obstacle = obstacle.or(estimate
                .is_none()
                .then_some("it does not vary, or cannot be told apart from the groups"));
            Adjusted { adjusted_for: name.into(), estimate, obstacle }
        };
    let age_obstacle =
        match comparison.compared().iter().any(|group| group.age.n < group.similarity.n) {
            _ if comparison.attribute == AGE_BAND => Some("the groups are ages"),
            lacks_ages => lacks_ages.then_some("not everyone has an age"),
        };
    let rarity_obstacle = (!comparison.scores.vectors.is_by_frequency())
        .then_some("the vectors are not in order of frequency");
    let mut all = vec![
        fit("nothing", overall, &[GROUP], None),
        fit("age", overall, &[GROUP, AGE], age_obstacle),
        fit("word frequency", overall, &[GROUP, RARITY], rarity_obstacle),
        fit("cues seen", within, &[GROUP], None),
    ];
    let possible = |check: usize| all[check].estimate.is_some();
    if (1..4).filter(|&check| possible(check)).count() > 1 {
        let predictors: Vec<usize> = [GROUP, AGE, RARITY]
            .into_iter()
            .zip(0..)
            .filter(|&(_, check)| possible(check))
            .map(|(predictor, _)| predictor)
            .collect();
        all.push(fit(
            "all of these",
            if possible(3) { within } else { overall },
            &predictors,
            None,
        ));
    }
    all
}
