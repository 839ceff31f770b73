//! Which statements are near-copies of one another: those whose character n-grams, weighted by
//! TF-IDF, have a cosine of at least [`LEAST_COSINE`], and those linked by a chain of such pairs.

use std::collections::HashMap;

use super::{Example, text};
use crate::Result;
use crate::jobs::Progress;

const LEAST_COSINE: f32 = 0.6;
const GRAM_LENGTHS: [usize; 3] = [3, 4, 5];
/// An n-gram leads only to this many of its latest holders, which keeps the search linear. Near-copies
/// are found through their rarer n-grams.
const HOLDERS_SEARCHED: usize = 32;
/// A pair is measured in full if the n-grams searched give it this much of a cosine.
const LEAST_PARTIAL_COSINE: f32 = 0.1;

/// N-grams by their numbers, with weights whose squares add up to 1.
type Profile = Vec<(u32, f32)>;

/// The group of each example, numbered from 0 in order of appearance. Stated groups are joined too.
pub fn groups(examples: &[Example], progress: &Progress) -> Result<Vec<usize>> {
    progress.begin("Finding near-copies", 2 * examples.len() as u64);
    let mut groups = Groups((0..examples.len()).collect());
    let (mut by_name, mut by_text) = (HashMap::new(), HashMap::new());
    for (index, example) in examples.iter().enumerate() {
        progress.check()?;
        groups.join(index, *by_text.entry(text::hash(&example.text)).or_insert(index));
        if let Some(name) = example.group.as_deref().filter(|name| !name.is_empty()) {
            groups.join(index, *by_name.entry(name).or_insert(index));
        }
    }
    join_similar(examples, &mut groups, progress)?;
    let mut numbers = HashMap::new();
    let number = |index| {
        let next = numbers.len();
        *numbers.entry(groups.root(index)).or_insert(next)
    };
    Ok((0..examples.len()).map(number).collect())
}

fn join_similar(examples: &[Example], groups: &mut Groups, progress: &Progress) -> Result<()> {
    let (profiles, grams) = profiles(examples, progress)?;
    let mut holders: Vec<Vec<(u32, f32)>> = vec![Vec::new(); grams];
    let (mut weights, mut partial_cosines) = (vec![0.0; grams], vec![0.0; profiles.len()]);
    for (index, profile) in profiles.iter().enumerate() {
        let mut met = Vec::new();
        for &(gram, weight) in profile {
            weights[gram as usize] = weight;
            let holders = &mut holders[gram as usize];
            for &(other, other_weight) in holders.iter() {
                partial_cosines[other as usize] += weight * other_weight;
                met.push(other as usize);
            }
            if holders.len() == HOLDERS_SEARCHED {
                holders.remove(0);
            }
            holders.push((index as u32, weight));
        }
        let cosine = |other: &Profile| {
            other.iter().map(|&(gram, w)| weights[gram as usize] * w).sum::<f32>()
        };
        for other in met {
            if std::mem::take(&mut partial_cosines[other]) >= LEAST_PARTIAL_COSINE
                && groups.root(other) != groups.root(index)
                && cosine(&profiles[other]) >= LEAST_COSINE
            {
                groups.join(index, other);
            }
        }
        profile.iter().for_each(|&(gram, _)| weights[gram as usize] = 0.0);
        progress.advance(1)?;
    }
    Ok(())
}

/// Each example's profile, and the number of distinct n-grams.
fn profiles(examples: &[Example], progress: &Progress) -> Result<(Vec<Profile>, usize)> {
    let mut numbers: HashMap<Vec<char>, u32> = HashMap::new();
    let mut grams_of_word: HashMap<String, Vec<u32>> = HashMap::new();
    let mut profiles: Vec<Profile> = Vec::new();
    for example in examples {
        let mut grams: Vec<u32> = Vec::new();
        for word in example.text.to_lowercase().split(|c: char| !c.is_alphanumeric()) {
            grams.extend(
                &*grams_of_word
                    .entry(word.into())
                    .or_insert_with(|| number_grams(word, &mut numbers)),
            );
        }
        grams.sort_unstable();
        profiles.push(grams.chunk_by(u32::eq).map(|run| (run[0], run.len() as f32)).collect());
        progress.advance(1)?;
    }
    let mut holders = vec![0_usize; numbers.len()];
    profiles.iter().flatten().for_each(|&(gram, _)| holders[gram as usize] += 1);
    let rarity = |&holders: &usize| 1.0 + ((examples.len() + 1) as f32 / (holders + 1) as f32).ln();
    let rarities: Vec<f32> = holders.iter().map(rarity).collect();
    for profile in &mut profiles {
        progress.check()?;
        profile.iter_mut().for_each(|(gram, weight)| *weight *= rarities[*gram as usize]);
        let length = profile.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        profile.iter_mut().for_each(|(_, weight)| *weight /= length);
    }
    Ok((profiles, numbers.len()))
}

/// The n-grams of a word between spaces. New ones get the next numbers.
fn number_grams(word: &str, numbers: &mut HashMap<Vec<char>, u32>) -> Vec<u32> {
    let letters: Vec<char> = format!(" {word} ").chars().collect();
    let number = |gram: &[char]| {
        let next = numbers.len() as u32;
        *numbers.entry(gram.into()).or_insert(next)
    };
    GRAM_LENGTHS.into_iter().flat_map(|length| letters.windows(length)).map(number).collect()
}

/// Disjoint sets, as the parent of each member.
struct Groups(Vec<usize>);

impl Groups {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}
