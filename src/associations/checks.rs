//! Does the difference hold when age, word frequency and cues are allowed for, and in each response?

use nalgebra::Vector4;
use serde::Serialize;

use super::comparison::Comparison;
use super::people::AGE_BAND;
use crate::Result;
use crate::jobs::Progress;
use crate::stats::Estimate;
use crate::stats::clustered::{Moments, first_coefficient};
use crate::stats::groups::{Difference, Summary};

const MOST_POSITIONS: usize = 10;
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

/// An eligible response of someone in the two groups.
struct Case {
    /// Among the participants of the two groups.
    cluster: usize,
    /// A participant's responses together weigh one, as they do in the paper's test.
    weight: f64,
    values: Vector4<f64>,
    position: usize,
}

impl Checks {
    pub fn of(comparison: &Comparison, progress: &Progress) -> Result<Self> {
        let (scores, survey) = (&comparison.scores, &comparison.scores.survey);
        let members: Vec<(usize, usize)> = (0..survey.people.ids.len())
            .filter_map(|person| Some((person, comparison.side_of(person as u32)?)))
            .collect();
        let mut cluster_of = vec![None; survey.people.ids.len()];
        for (cluster, &(person, side)) in members.iter().enumerate() {
            cluster_of[person] = Some((
                cluster,
                1.0 / scores.people[person].eligible as f64,
                f64::from(side == 0),
                survey.people.ages[person].unwrap_or(0.0),
            ));
        }
        let rarity: Vec<f64> =
            scores.ranks.iter().map(|rank| (rank.unwrap_or(1) as f64).ln()).collect();
        let case = |index: usize| {
            let response = survey.responses[index];
            let (cluster, weight, group, age) = cluster_of[response.participant as usize]?;
            let values =
                Vector4::new(scores.cosine(index)?, group, age, rarity[response.word as usize]);
            Some(Case { cluster, weight, values, position: response.position.into() })
        };

        // The moments about zero, and about each cue's mean, which is what gives every cue a level of its own.
        let (mut raw, mut within) = (
            vec![(Moments::zeros(), Vector4::zeros()); members.len()],
            vec![Moments::zeros(); members.len()],
        );
        let mut by_position = vec![[(0.0, 0.0); MOST_POSITIONS]; members.len()];
        progress.begin("Adjusting", survey.cues.len() as u64);
        let mut cases = Vec::new();
        for cue in &survey.cues {
            progress.advance(1)?;
            cases.clear();
            cases.extend(cue.clone().filter_map(case));
            let centre = cases.iter().map(|case| case.weight * case.values).sum::<Vector4<f64>>()
                / cases.iter().map(|case| case.weight).sum::<f64>();
            // A participant's responses to a cue follow one another, and are summed before they are stored.
            for trial in cases.chunk_by(|a, b| a.cluster == b.cluster) {
                let Case { cluster, weight, .. } = trial[0];
                let sum: Vector4<f64> = trial.iter().map(|case| case.values).sum();
                let squares: Moments =
                    trial.iter().map(|case| case.values * case.values.transpose()).sum();
                raw[cluster].0 += weight * squares;
                raw[cluster].1 += weight * sum;
                within[cluster] += weight * about(centre, squares, sum, trial.len() as f64);
                for case in trial {
                    by_position[cluster].get_mut(case.position - 1).into_iter().for_each(
                        |(sum, count)| (*sum, *count) = (*sum + case.values[0], *count + 1.0),
                    );
                }
            }
        }
        let centre = raw.iter().map(|(_, mean)| mean).sum::<Vector4<f64>>() / members.len() as f64;
        let overall: Vec<Moments> =
            raw.iter().map(|&(squares, mean)| about(centre, squares, mean, 1.0)).collect();

        let positions = (0..MOST_POSITIONS).filter_map(|position| {
            let mut sides = [Summary::default(); 2];
            let given = members.iter().zip(&by_position).filter(|(_, sums)| sums[position].1 > 0.0);
            given.for_each(|(&(_, side), sums)| {
                sides[side].add(sums[position].0 / sums[position].1)
            });
            let difference = Difference::of(sides.each_ref())?;
            Some(Position {
                position: position + 1,
                n: sides.map(|side| side.n),
                similarity: sides.map(|side| side.mean),
                difference,
            })
        });
        Ok(Self {
            adjusted: adjusted(comparison, &overall, &within),
            positions: positions.collect(),
        })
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
