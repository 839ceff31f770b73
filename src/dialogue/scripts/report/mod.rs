//! Scripts as reports: all films on the map, one film, and one character.

pub mod character;
pub mod comparison;
mod data;
pub mod films;
pub mod map;
pub mod points;
pub mod script;
mod structure;
pub mod write_up;

use super::film::Film;
use crate::dialogue::scores::Score;
use crate::report::table::Column;

fn score_column(score: Score) -> Column {
    Column::number(score.symbol(), score.meaning())
}

/// Completes “The script …”.
pub fn verdict(film: &Film) -> &'static str {
    match film.test.probability {
        _ if film.is_undecided() => "cannot be judged by the Bechdel test as it stands",
        0.85.. => "very probably passes the Bechdel test",
        0.6.. => "probably passes the Bechdel test",
        0.5.. => "may just pass the Bechdel test",
        0.4.. => "may just fail the Bechdel test",
        0.15.. => "probably fails the Bechdel test",
        _ => "very probably fails the Bechdel test",
    }
}
