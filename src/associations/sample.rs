//! Invented participants, so that the workspace opens on something. Their answers are drawn at
//! random, in the same way for every group: the sample shows the method, and no finding.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::people::People;
use super::survey::{Response, Survey, in_order};
use crate::jobs::Progress;

const PARTICIPANTS: u32 = 400;
const CUES_EACH: usize = 8;

pub fn survey() -> Survey {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let (mut words, mut cues) = (Vec::new(), Vec::new());
    for line in include_str!("../../assets/sample-associations.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let first = words.len() as u32;
        words.extend(line.split([':', ',']).map(|word| word.trim().into()));
        cues.push((first, (first + 1..words.len() as u32).collect::<Vec<u32>>()));
    }
    let mut responses = Vec::new();
    for participant in 0..PARTICIPANTS {
        for (cue, answers) in cues.sample(&mut random, CUES_EACH) {
            // Earlier answers are likelier, as a cue's strongest associates are.
            let drawn = answers
                .sample_weighted(&mut random, 3, |word| 1.0 / f64::from(word - cue))
                .into_iter()
                .flatten();
            responses.extend(drawn.map(|&word| Response {
                participant,
                cue: *cue,
                word,
                position: Response::UNPLACED,
            }));
        }
    }
    let mut column = |name: &str, draw: &dyn Fn(f64) -> String| {
        (name.to_owned(), (0..PARTICIPANTS).map(|_| draw(random.random())).collect())
    };
    let pick =
        |values: &[&str], share: f64| values[(share * values.len() as f64) as usize].to_owned();
    let table = vec![
        column("gender", &|share| {
            if share < 0.06 { "X".into() } else { pick(&["female", "male"], share) }
        }),
        column("age", &|share| (18.0 + 55.0 * share.powf(1.7)).round().to_string()),
        column("education", &|share| {
            pick(&["school", "college", "university", "university"], share)
        }),
    ];
    let progress = Progress::default();
    let responses = in_order(vec![responses], words.len(), &progress).unwrap_or_default();
    let ids = (1..=PARTICIPANTS).map(|id| format!("invented {id}")).collect();
    let people = People::new("", ids, table, &<_>::default(), &mut Vec::new(), &progress)
        .unwrap_or_default();
    Survey {
        is_invented: true,
        ..Survey::new("the invented sample".into(), people, words, responses, Vec::new())
    }
}
