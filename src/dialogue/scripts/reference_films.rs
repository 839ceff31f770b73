//! The scores of known films, among which a new script is shown. They play no part in its own scores.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct ReferenceFilm {
    pub title: String,
    pub year: u16,
    /// From bechdeltest.com's volunteers: the number of steps passed.
    pub rating: u8,
    pub dialogues: usize,
    /// Empty where the script could not be read.
    pub b_f: Option<f64>,
    pub b_m: Option<f64>,
}

pub fn all() -> &'static [ReferenceFilm] {
    static FILMS: LazyLock<Vec<ReferenceFilm>> = LazyLock::new(|| {
        let mut reader =
            csv::Reader::from_reader(&include_bytes!("../../../assets/reference-films.csv")[..]);
        reader.deserialize().collect::<Result<_, _>>().expect("the reference films are tested")
    });
    &FILMS
}
