//! Flagged statements, grouped by what they say.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, Array2, ArrayView1, Axis};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::scored::Scored;
use crate::Result;
use crate::jobs::Progress;
use crate::stats::principal_plane;
use crate::text::{language, words};

/// An even sample of this many stands for a larger set.
pub const MOST_STATEMENTS: usize = 1_500;
const MOST_CLUSTERS: usize = 6;
/// Beyond the commonest: more that say nothing of a topic, and what data sets put for links and names.
const EMPTY_WORDS: &str =
    "being also after here will like more much even still its doing going got url user";
const STARTS: usize = 4;
const ROUNDS: usize = 25;
const TYPICAL_WORDS: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct Cluster {
    pub words: Vec<String>,
    /// Indices of statements, the most central first.
    pub statements: Vec<usize>,
    /// Where each of them is on the first two principal components.
    #[serde(skip)]
    pub places: Vec<[f64; 2]>,
}

/// The largest comes first. Empty with too few flagged statements to draw.
pub fn clusters(scored: &Scored, threshold: f32, progress: &Progress) -> Result<Vec<Cluster>> {
    let flagged: Vec<usize> = scored.flagged(threshold).collect();
    let count = flagged.len().min(MOST_STATEMENTS);
    let sample: Vec<usize> =
        (0..count).map(|place| flagged[place * flagged.len() / count]).collect();
    let texts: Vec<&str> =
        sample.iter().map(|&index| &*scored.corpus.statements[index].text).collect();
    progress.begin("Clustering", count as u64);
    let readings = scored.judge.memory.read(&texts, progress)?;
    let dims = readings.first().map_or(0, |reading| reading.embedding.len());
    let mut points = Array2::from_shape_fn((count, dims), |(row, column)| {
        f64::from(readings[row].embedding[column])
    });
    let Some(plane) = principal_plane(&points) else { return Ok(Vec::new()) };
    points -= &points.mean_axis(Axis(0)).unwrap_or_default();

    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut best: (f64, Vec<(usize, f64)>) = (f64::MAX, Vec::new());
    for _ in 0..STARTS {
        let assigned =
            k_means(&points, (count / 3).isqrt().clamp(2, MOST_CLUSTERS), &mut random, progress)?;
        let spread = assigned.iter().map(|(_, distance)| distance).sum();
        if spread < best.0 {
            best = (spread, assigned);
        }
    }
    let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    best.1
        .iter()
        .enumerate()
        .for_each(|(row, (cluster, _))| members.entry(*cluster).or_default().push(row));
    let vocabularies: Vec<BTreeSet<String>> =
        texts.iter().map(|text| content_words(text)).collect();
    let mut clusters: Vec<Cluster> = (members.into_values())
        .map(|mut rows| {
            rows.sort_by(|&a, &b| best.1[a].1.total_cmp(&best.1[b].1));
            Cluster {
                words: typical_words(&vocabularies, &rows),
                statements: rows.iter().map(|&row| sample[row]).collect(),
                places: rows.iter().map(|&row| plane.scores[row]).collect(),
            }
        })
        .collect();
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.statements.len()));
    Ok(clusters)
}

/// Each row's cluster and squared distance from its centre, by Lloyd's method from k-means++ seeds.
fn k_means(
    points: &Array2<f64>,
    k: usize,
    random: &mut impl rand::Rng,
    progress: &Progress,
) -> Result<Vec<(usize, f64)>> {
    let nearest = |centres: &[Array1<f64>]| -> Vec<(usize, f64)> {
        let distance = |point: ArrayView1<'_, f64>, centre: &Array1<f64>| {
            (point.dot(&point) - 2.0 * point.dot(centre) + centre.dot(centre)).max(0.0)
        };
        let closest = |point| {
            centres
                .iter()
                .map(|centre| distance(point, centre))
                .enumerate()
                .min_by(|a, b| a.1.total_cmp(&b.1))
        };
        points.rows().into_iter().map(|point| closest(point).unwrap_or((0, 1.0))).collect()
    };
    let (rows, mut centres): (Vec<usize>, Vec<Array1<f64>>) =
        ((0..points.nrows()).collect(), Vec::new());
    for _ in 0..k {
        let assigned = nearest(&centres);
        centres.extend(
            rows.choose_weighted(random, |&row| assigned[row].1)
                .map(|&row| points.row(row).to_owned()),
        );
    }
    let mut assigned = nearest(&centres);
    for _ in 0..ROUNDS {
        progress.check()?;
        let members = |cluster: usize| {
            rows.iter().copied().filter(|&row| assigned[row].0 == cluster).collect::<Vec<usize>>()
        };
        centres = (0..centres.len())
            .filter_map(|cluster| points.select(Axis(0), &members(cluster)).mean_axis(Axis(0)))
            .collect();
        let before = std::mem::replace(&mut assigned, nearest(&centres));
        if before.iter().zip(&assigned).all(|(a, b)| a.0 == b.0) {
            break;
        }
    }
    Ok(assigned)
}

fn content_words(text: &str) -> BTreeSet<String> {
    let content =
        words(text).filter(|word| word.range().len() > 2 && !language::is_function_word(word.key));
    content
        .map(|word| text[word.range()].to_lowercase())
        .filter(|word| {
            !word.contains(['\'', '’']) && !EMPTY_WORDS.split(' ').any(|empty| empty == word)
        })
        .collect()
}

/// Those that are in most of the cluster's statements beyond what their share of all would give.
fn typical_words(vocabularies: &[BTreeSet<String>], rows: &[usize]) -> Vec<String> {
    let mut counts: BTreeMap<&String, [f64; 2]> = BTreeMap::new();
    rows.iter()
        .flat_map(|&row| &vocabularies[row])
        .for_each(|word| counts.entry(word).or_default()[0] += 1.0);
    vocabularies
        .iter()
        .flatten()
        .for_each(|word| counts.get_mut(word).into_iter().for_each(|count| count[1] += 1.0));
    let share = rows.len() as f64 / vocabularies.len() as f64;
    let mut ranked: Vec<(&String, f64)> = counts
        .into_iter()
        .map(|(word, [own, all])| (word, (own - all * share) / (all * share + 1.0).sqrt()))
        .collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.into_iter().take(TYPICAL_WORDS).map(|(word, _)| word.clone()).collect()
}
