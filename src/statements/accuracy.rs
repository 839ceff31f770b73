//! How well scores agree with labels.

use serde::Serialize;

use super::scored::Scored;

const BINS: usize = 10;

/// The labelled statements that the model has not learnt from.
pub struct Accuracy {
    /// The scores of those labelled not sexist, then of those labelled sexist, each in ascending order.
    scores: [Vec<f32>; 2],
    /// Labelled, but left out because the model was trained on them.
    pub seen: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Confusion {
    pub found: usize,
    pub missed: usize,
    pub false_alarms: usize,
    pub rightly_passed: usize,
}

/// Statements of like score.
pub struct Bin {
    pub statements: usize,
    pub mean_score: f64,
    pub share_sexist: f64,
}

fn share(part: usize, rest: usize) -> Option<f64> {
    (part + rest > 0).then(|| part as f64 / (part + rest) as f64)
}

impl Confusion {
    pub fn precision(self) -> Option<f64> {
        share(self.found, self.false_alarms)
    }

    pub fn recall(self) -> Option<f64> {
        share(self.found, self.missed)
    }

    pub fn false_alarm_rate(self) -> Option<f64> {
        share(self.false_alarms, self.rightly_passed)
    }

    pub fn f1(self) -> Option<f64> {
        self.recall().and(share(2 * self.found, self.missed + self.false_alarms))
    }
}

impl Accuracy {
    /// None for a file without labels. A statement without a score counts as scoring zero.
    pub fn of(scored: &Scored) -> Option<Self> {
        let (mut scores, mut seen) = ([Vec::new(), Vec::new()], 0);
        for ((statement, verdict), marks) in
            scored.corpus.statements.iter().zip(&scored.verdicts).zip(&scored.marks)
        {
            match statement.label {
                Some(_) if marks.is_seen => seen += 1,
                Some(label) => scores[usize::from(label)].push(verdict.score.unwrap_or(0.0)),
                None => {}
            }
        }
        Some(Self::new(scores, seen)).filter(|accuracy| accuracy.statements() + seen > 0)
    }

    pub fn new(mut scores: [Vec<f32>; 2], seen: usize) -> Self {
        scores.iter_mut().for_each(|scores| scores.sort_unstable_by(f32::total_cmp));
        Self { scores, seen }
    }

    pub fn statements(&self) -> usize {
        self.scores[0].len() + self.scores[1].len()
    }

    pub fn at(&self, threshold: f32) -> Confusion {
        let [rightly_passed, missed] =
            self.scores.each_ref().map(|scores| scores.partition_point(|&score| score < threshold));
        Confusion {
            found: self.scores[1].len() - missed,
            missed,
            false_alarms: self.scores[0].len() - rightly_passed,
            rightly_passed,
        }
    }

    /// The chance that a sexist statement outscores another. None with one class only.
    pub fn auc(&self) -> Option<f64> {
        let [others, sexist] = &self.scores;
        let doubled_wins = sexist.iter().map(|score| {
            others.partition_point(|other| other < score)
                + others.partition_point(|other| other <= score)
        });
        Some(doubled_wins.sum::<usize>() as f64 / (2 * others.len() * sexist.len()) as f64)
            .filter(|auc| auc.is_finite())
    }

    /// The false-alarm rate and recall at up to 400 thresholds.
    pub fn roc(&self) -> Vec<[f64; 2]> {
        let sampled = self
            .scores
            .iter()
            .flat_map(|scores| scores.iter().step_by(scores.len().div_ceil(200).max(1)));
        let mut thresholds: Vec<f32> = sampled.copied().chain([f32::INFINITY]).collect();
        thresholds.sort_unstable_by(f32::total_cmp);
        thresholds
            .into_iter()
            .map(|threshold| self.at(threshold))
            .filter_map(|at| Some([at.false_alarm_rate()?, at.recall()?]))
            .collect()
    }

    pub fn calibration(&self) -> Vec<Bin> {
        let mut bins = [(0, 0, 0.0); BINS];
        for (class, scores) in self.scores.iter().enumerate() {
            for &score in scores {
                let (statements, sexist, sum) =
                    &mut bins[((score * BINS as f32) as usize).min(BINS - 1)];
                (*statements, *sexist, *sum) =
                    (*statements + 1, *sexist + class, *sum + f64::from(score));
            }
        }
        let filled = bins.into_iter().filter(|bin| bin.0 > 0);
        filled
            .map(|(statements, sexist, sum)| Bin {
                statements,
                mean_score: sum / statements as f64,
                share_sexist: sexist as f64 / statements as f64,
            })
            .collect()
    }
}
