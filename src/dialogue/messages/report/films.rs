//! Logs on the films' map: the paper's figure 5 and table 2.

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde_json::json;

use super::{Material, Sheet, sharers, write_up};
use crate::dialogue::Gender;
use crate::dialogue::messages::Study;
use crate::dialogue::messages::shares::Shares;
use crate::dialogue::messages::study::Scope;
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::report::films::reference_table;
use crate::dialogue::scripts::report::map::{axes, centroid};
use crate::dialogue::scripts::report::points::Point;
use crate::report::figure::{Figure, Layout, Mark, Shape, Tone};
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted};
use crate::report::{Block, Set, Subject};
use crate::stats::wilcoxon::{self, Wilcoxon};

/// The dialogues of the paper's average film.
pub const SAMPLE: usize = 225;
const MOST_SAMPLES: usize = 500;
const SIDES: [(&str, Tone); 2] =
    [("Passing films", Tone::Step(3)), ("Failing films", Tone::Step(0))];

/// B_F and B_M of samples that share no dialogue. Only a dialogue's kind matters, so they are drawn as from an urn.
fn samples(study: &Study, seed: u64) -> Vec<[f64; 2]> {
    let scores = Gender::SCORED.map(|gender| study.scores[Score::Bechdel(gender)]);
    let (mut left, mut all) = (scores.map(|score| score.share.part), study.scores.dialogues());
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let number = if scores[0].value.is_some() { (all / SAMPLE).min(MOST_SAMPLES) } else { 0 };
    let sample = |_| {
        let before = left;
        for _ in 0..SAMPLE {
            match random.random_range(0..all) {
                ball if ball < left[0] => left[0] -= 1,
                ball if ball < left[0] + left[1] => left[1] -= 1,
                _ => {}
            }
            all -= 1;
        }
        [0, 1].map(|side| (before[side] - left[side]) as f64 / SAMPLE as f64)
    };
    (0..number).map(sample).collect()
}

struct Distance {
    log: usize,
    side: usize,
    /// In B_F and B_M, the log minus the films.
    shifts: [Wilcoxon; 2],
}

impl Distance {
    fn length(&self) -> f64 {
        self.shifts[0].shift.hypot(self.shifts[1].shift)
    }
}

pub fn add(sheet: &mut Sheet, material: &Material<'_>) {
    let reference =
        || material.films.iter().filter(|film| film.own.is_none() && film.scores.is_some());
    let sides = [true, false].map(|passes| {
        reference().filter(|film| (film.rating == Some(3)) == passes).collect::<Vec<&Point>>()
    });
    let films = sides
        .each_ref()
        .map(|side| side.iter().filter_map(|film| film.scores).collect::<Vec<[f64; 2]>>());
    let samples: Vec<Vec<[f64; 2]>> =
        material.studies.iter().map(|study| samples(study, material.seed)).collect();
    let distance = |place: usize| {
        let (log, side) = (place / 2, place % 2);
        let [b_f, b_m] = [0, 1].map(|axis| {
            let [own, theirs] = [&samples[log], &films[side]]
                .map(|points| points.iter().map(|point| point[axis]).collect::<Vec<f64>>());
            wilcoxon::rank_sum(&own, &theirs)
        });
        Some(Distance { log, side, shifts: [b_f?, b_m?] })
    };
    let distances: Vec<Distance> = (0..2 * samples.len())
        .into_par_iter()
        .filter(|place| samples[place / 2].len() > 1)
        .filter_map(distance)
        .collect();

    let study = material.study();
    let own: Vec<f64> = distances
        .iter()
        .filter(|distance| distance.log == material.log())
        .map(Distance::length)
        .collect();
    sheet.report.headline = match own[..] {
        [_, _] if study.lacks_genders() => {
            sheet.report.push(Block::Caution("Dialogues of people of unknown gender lower both scores, and so pull the log towards the corner of the map. Correct them under People, or open a table of people.".into()));
            "Too many genders are unknown to say which films this log resembles.".into()
        }
        [passing, failing] => {
            let [nearer, further] =
                if passing < failing { ["pass", "fail"] } else { ["fail", "pass"] };
            write_up::films(
                study,
                [passing, failing],
                samples[material.log()].len(),
                material.seed,
                &mut sheet.report.write_up,
            );
            format!(
                "This log lies nearer to the films that {nearer} the Bechdel test than to those that {further} it."
            )
        }
        _ if study.log().without_references.is_some() => {
            "This log has no Bechdel scores to set beside the films'.".into()
        }
        _ => format!(
            "A comparison with films needs two samples of {SAMPLE} dialogues, and this log has {}.",
            counted(study.scores.dialogues(), "dialogue")
        ),
    };
    if !study.log().words.is_default() {
        sheet.report.push(Block::Caution(
            "The films were scored with the default reference words, and the logs with your own."
                .into(),
        ));
    }
    if material
        .studies
        .iter()
        .any(|study| study.scores[Score::Bechdel(Gender::Female)].value.is_some())
    {
        let figure = map(sheet, material, &sides, &samples);
        sheet.report.push(Block::Figures(vec![figure]));
    }
    if !distances.is_empty() {
        sheet.report.push_table(table(material, &distances, &samples));
    }
    let value = |it: &Distance| json!({ "log": material.studies[it.log].name, "films": (["passing", "failing"][it.side]), "samples": samples[it.log].len(), "b_f": it.shifts[0], "b_m": it.shifts[1], "distance": it.length() });
    sheet.value("films", distances.iter().map(value).collect::<Vec<_>>());
    match &material.tables.shares {
        Some(shares) => sharers::add(sheet, material, shares),
        None if study.log().is_sample() => sharers::add(sheet, material, &Shares::sample()),
        None => {}
    }
}

fn map(
    sheet: &mut Sheet,
    material: &Material<'_>,
    sides: &[Vec<&Point>; 2],
    samples: &[Vec<[f64; 2]>],
) -> Figure {
    let place = |[b_f, b_m]: [f64; 2]| [b_m, b_f];
    let dot = |film: &&Point| {
        Some(
            Mark::new(Shape::Dot(place(film.scores?)), Tone::Faint)
                .with_hint(film.name.to_string()),
        )
    };
    let (mut marks, mut legend): (Vec<Mark>, _) =
        (sides.iter().flatten().filter_map(dot).collect(), Vec::new());
    let mut add = |name: String, tone: Tone, points: Vec<[f64; 2]>, subject| {
        marks.extend(centroid(&points, tone, subject));
        legend.extend((!points.is_empty()).then_some((tone, name)));
    };
    for (side, (name, tone)) in sides.iter().zip(SIDES) {
        let set = sheet.report.add_set(Set::of_table(name, "", reference_table("Films", side)));
        add(
            format!("{name} ({})", count(side.len())),
            tone,
            side.iter().filter_map(|film| film.scores).collect(),
            set,
        );
    }
    for (log, (study, samples)) in material.studies.iter().zip(samples).enumerate() {
        let [b_f, b_m] = Gender::SCORED.map(|gender| study.scores[Score::Bechdel(gender)].value);
        let (name, points) = match samples.len() {
            0 | 1 => {
                (format!("{} (whole)", study.name), Vec::from_iter(b_f.zip(b_m).map(Into::into)))
            }
            number => (format!("{} ({})", study.name, counted(number, "sample")), samples.clone()),
        };
        sheet.openings.push((
            study.name.as_str().into(),
            super::Opening { log, scope: Scope::All, score: Score::Bechdel(Gender::Female) },
        ));
        // Not women's or men's colour, nor the films' purple and green.
        add(name, Tone::Group(4 + log % 4), points, Subject::Set(study.name.as_str().into()));
    }
    let [x, y] = axes(&marks);
    let caption = format!(
        "Small dots are films. Large ones are means, of films or of samples of {SAMPLE} dialogues, and each ellipse runs one standard deviation around its mean."
    );
    Figure {
        title: "Logs on the films' map".into(),
        caption,
        x,
        y,
        marks,
        legend,
        layout: Layout::Scatter,
    }
}

fn table(material: &Material<'_>, distances: &[Distance], samples: &[Vec<[f64; 2]>]) -> Table {
    let shift = |symbol: &str| {
        [
            Column::number(
                format!("Δ {symbol}"),
                "The median difference between a sample of the log and a film (Hodges–Lehmann)",
            ),
            Column::number(
                "p",
                "Wilcoxon's rank-sum test, two-sided. As in the paper, it takes the samples for independent",
            ),
        ]
    };
    let columns = [Column::text("Log"), Column::text("Against"), Column::number("Samples", "")]
        .into_iter()
        .chain(shift("B_F"))
        .chain(shift("B_M"));
    let columns =
        columns.chain([Column::number("Distance", "Euclidean, with both scores weighted alike")]);
    let rows = distances.iter().map(|it| {
        let shifts =
            it.shifts.iter().flat_map(|shift| [Cell::Decimal(shift.shift, 3), Cell::P(shift.p)]);
        let cells = [Cell::text(SIDES[it.side].0), Cell::Count(samples[it.log].len())]
            .into_iter()
            .chain(shifts);
        Row::named(
            &material.studies[it.log].name,
            cells.chain([Cell::Decimal(it.length(), 3)]).collect(),
        )
    });
    Table::new("Distances from the films", columns.collect(), rows.collect())
        .with_note("The films are Slantscope's reference films, by their ratings at bechdeltest.com. The paper put Twitter 0.18 from its passing films and 0.127 from its failing ones; its films' B_M is lower than ours.")
}
