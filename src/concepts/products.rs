//! The dot product of every group word with every target, from which any resample is a few sums.

use ndarray::Array2;

use crate::lists::resolve::Resolved;
use crate::report::wording::count;
use crate::{Error, Result};

const MOST_GROUP_WORDS: usize = 1_000;
const MOST_PRODUCTS: usize = 5_000_000;

/// A row for each word of one group, and a column for each target.
pub struct Products(Array2<f64>);

/// Refuses lists that would take minutes to resample.
pub fn check_size<'a>(
    targets: usize,
    groups: impl IntoIterator<Item = &'a Resolved>,
) -> Result<()> {
    let sizes: Vec<usize> = groups.into_iter().map(|group| group.items.len()).collect();
    if sizes.iter().any(|&size| size > MOST_GROUP_WORDS)
        || targets * sizes.iter().sum::<usize>() > MOST_PRODUCTS
    {
        return Err(Error::new(format!(
            "The lists are too long to resample. A group may have {} words, and the targets times the \
             group words may come to {}. Shorten them.",
            count(MOST_GROUP_WORDS),
            count(MOST_PRODUCTS)
        )));
    }
    Ok(())
}

impl Products {
    pub fn of(group: &Array2<f64>, targets: &Array2<f64>) -> Self {
        Self(group.dot(&targets.t()).as_standard_layout().into_owned())
    }

    pub fn words(&self) -> usize {
        self.0.nrows()
    }

    pub fn of_word(&self, word: usize) -> &[f64] {
        self.0.row(word).to_slice().expect("the rows lie end to end")
    }

    /// For each target, the mean over `words`, in which a word may come several times.
    pub fn means(&self, words: &[usize]) -> Vec<f64> {
        self.mean_terms(words, |product| product)
    }

    pub fn mean_squares(&self, words: &[usize]) -> Vec<f64> {
        self.mean_terms(words, |product| product * product)
    }

    fn mean_terms(&self, words: &[usize], term: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut shares = vec![0.0; self.words()];
        words.iter().for_each(|&word| shares[word] += 1.0 / words.len() as f64);
        let drawn = shares.into_iter().enumerate().filter(|(_, share)| *share > 0.0);
        let mut rows: Vec<(&[f64], f64)> =
            drawn.map(|(word, share)| (self.of_word(word), share)).collect();
        // Four rows at a time spare three loads and stores of the sums.
        if let Some(&(any, _)) = rows.first() {
            rows.resize(rows.len().next_multiple_of(4), (any, 0.0));
        }
        let mut means = vec![0.0; self.0.ncols()];
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for four in rows.as_chunks::<4>().0 {
                    let four = four.map(|(row, share)| (&row[..means.len()], share));
                    for (target, mean) in means.iter_mut().enumerate() {
                        *mean = four
                            .iter()
                            .fold(*mean, |sum, (row, share)| sum + share * term(row[target]));
                    }
                }
            },
        );
        means
    }
}
