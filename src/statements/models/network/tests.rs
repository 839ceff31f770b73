//! Each gradient against central differences.

use ndarray::Array2;
use rand::{RngExt, SeedableRng};

use super::training::Gradient;
use super::*;
use crate::statements::models::Version;
use crate::statements::models::monitor::Monitor;
use crate::statements::models::version::Method;

const DIMS: usize = 3;
/// Unequal lengths in no order, with words that recur within and between them.
const SEQUENCES: [&[usize]; 3] = [&[1, 0], &[2, 1, 3, 1], &[4]];

fn random() -> Random {
    Random::seed_from_u64(1)
}

fn noise(rows: usize, columns: usize) -> Array2<f32> {
    let mut random = Random::seed_from_u64((100 * rows + columns) as u64);
    Array2::from_shape_simple_fn((rows, columns), || random.random_range(-2.0..2.0))
}

/// A loss whose gradient with respect to `outputs` is the noise of their shape.
fn weighted_sum(outputs: &Array2<f32>) -> f64 {
    (outputs * &noise(outputs.nrows(), outputs.ncols())).iter().copied().map(f64::from).sum()
}

fn flat<'a>(arrays: impl IntoIterator<Item = &'a mut Array2<f32>>) -> Vec<&'a mut [f32]> {
    arrays.into_iter().map(|array| array.as_slice_mut().unwrap()).collect()
}

/// Compares up to ten values, spread over each of the `arrays`.
#[track_caller]
fn check<T: Clone>(
    mut at: T,
    mut gradient: T,
    arrays: fn(&mut T) -> Vec<&mut [f32]>,
    loss: impl Fn(&T) -> f64,
) {
    const STEP: f32 = 0.01;
    for (array, slopes) in arrays(&mut gradient).into_iter().enumerate() {
        let largest = slopes.iter().fold(0.0, |largest: f32, slope| largest.max(slope.abs()));
        assert!(largest > 0.0, "array {array} has no gradient");
        for index in (0..slopes.len()).step_by(slopes.len().div_ceil(10) | 1) {
            let value = arrays(&mut at)[array][index];
            let [above, below] = [value + STEP, value - STEP].map(|moved| {
                arrays(&mut at)[array][index] = moved;
                loss(&at)
            });
            arrays(&mut at)[array][index] = value;
            let (numerical, slope) = ((above - below) as f32 / (2.0 * STEP), slopes[index]);
            assert!(
                (numerical - slope).abs() < 0.005 * largest + 1e-5,
                "array {array}, value {index}: {slope}, but numerically {numerical}"
            );
        }
    }
}

#[test]
fn a_dense_layer_has_the_numerical_gradient() {
    let (dense, inputs, d_outputs) =
        (Dense::new(DIMS, 2, &mut random()), noise(4, DIMS), noise(4, 2));
    let mut gradient = dense.clone();
    gradient.weights.fill(0.0);
    gradient.accumulate(&inputs, &d_outputs);
    let gradient = (gradient, dense.d_inputs(&d_outputs));
    check(
        (dense, inputs),
        gradient,
        |(dense, inputs)| flat(dense.parameters().into_iter().chain([inputs])),
        |(dense, inputs)| weighted_sum(&dense.forward(inputs)),
    );
}

#[test]
fn an_lstm_layer_has_the_numerical_gradient_in_each_direction() {
    let batch = Batch::new(&SEQUENCES);
    let inputs =
        |words: &Array2<f32>| Inputs { distinct: words.clone(), of_row: batch.word_of_row.clone() };
    let (layer, words) = (Layer::new(DIMS, 2, &mut random()), noise(batch.words.len(), DIMS));
    let mut gradient = layer.clone();
    gradient.parameters().for_each(|array| array.fill(0.0));
    let (traces, d_outputs) =
        (layer.forward(&inputs(&words), &batch).1, noise(batch.rows(), 2 * UNITS));
    let d_words = layer.backward(&inputs(&words), &batch, traces, &d_outputs, &mut gradient, true);
    check(
        (layer, words),
        (gradient, d_words.unwrap()),
        |(layer, words)| flat(layer.parameters().chain([words])),
        |(layer, words)| weighted_sum(&layer.forward(&inputs(words), &batch).0),
    );
}

#[test]
fn each_pooling_has_the_numerical_gradient() {
    let (batch, width) = (Batch::new(&SEQUENCES), 2 * UNITS);
    for pooling in [Pooling::Ends, Pooling::Attention(Dense::new(width, 1, &mut random()))] {
        let (states, mut gradient) = (noise(batch.rows(), width), pooling.clone());
        gradient.parameters().into_iter().for_each(|array| array.fill(0.0));
        let d_states =
            pooling.backward(&states, &batch, &noise(SEQUENCES.len(), width), &mut gradient);
        check(
            (pooling, states),
            (gradient, d_states),
            |(pooling, states)| flat(pooling.parameters().into_iter().chain([states])),
            |(pooling, states)| weighted_sum(&pooling.forward(states, &batch)),
        );
    }
}

fn networks() -> [Network; 3] {
    [Version::V2, Version::V3a, Version::V4a].map(|version| {
        let Method::Network(design) = version.method(None) else { panic!("{version}") };
        Network::new(design, DIMS, &mut random())
    })
}

#[test]
fn each_network_has_the_numerical_gradient_with_dropout_and_learnt_words() {
    let examples: Vec<(&[usize], bool)> = SEQUENCES.into_iter().zip([true, false, true]).collect();
    let progress = Progress::default();
    let compute = |(network, table): &(Network, Array2<f32>)| {
        let mut gradient = Gradient { network: network.clone(), words: Some(<_>::default()) };
        let loss =
            gradient.compute(network, table, &examples, &mut random(), &Monitor::silent(&progress));
        (loss.unwrap() / examples.len() as f64, gradient)
    };
    for network in networks() {
        let at = (network, noise(5, DIMS));
        let Gradient { network, words } = compute(&at).1;
        let d_table = words.unwrap().into_values().flatten().collect();
        check(
            at,
            (network, Array2::from_shape_vec((5, DIMS), d_table).unwrap()),
            |(network, table)| network.parameters().chain(flat([table])).collect(),
            |at| compute(at).0,
        );
    }
}

#[test]
fn a_sequence_scores_the_same_whatever_shares_its_batch() {
    let (table, progress) = (noise(5, DIMS), Progress::default());
    for network in networks() {
        let alone = SEQUENCES.map(|one| network.logits(&table, &[one], &progress).unwrap()[0]);
        assert_eq!(network.logits(&table, &SEQUENCES, &progress).unwrap(), alone);
    }
}

#[test]
fn dropout_keeps_about_half_and_doubles_it() {
    let mut values = Array2::ones((30, 50));
    Dropout::of(&mut values, Some(&mut random()));
    assert!(values.iter().all(|&value| value == 0.0 || value == 2.0));
    assert!((values.mean().unwrap() - 1.0).abs() < 0.1);
}

#[test]
fn adam_moves_by_its_rate_under_a_steady_gradient() {
    let (mut adam, mut values) = (adam::Adam::new(2), [0.0; 2]);
    (1..=10).for_each(|step| adam.update(&mut values, &[5.0, -0.1], step));
    assert!((values[0] + 0.01).abs() < 1e-5 && (values[1] - 0.01).abs() < 1e-5, "{values:?}");
}
