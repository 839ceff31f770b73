//! What a project keeps about logs. It holds no message and no name.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::columns::Columns;
use super::gap::Gap;
use super::keywords::Keywords;
use super::people_table::Chosen;
use super::time::DateOrder;
use crate::dialogue::Gender;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Setup {
    /// Never empty: the sample stands in.
    #[serde(deserialize_with = "at_least_the_sample")]
    pub logs: Vec<Entry>,
    pub gap: Gap,
    /// Pairs who exchanged fewer are left out. The paper takes ten.
    pub least_messages: u32,
    pub keywords: Arc<Keywords>,
    /// Who shared which film.
    pub shares: Option<PathBuf>,
    /// The user's own figures for the states.
    pub states: Option<PathBuf>,
    pub seed: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Entry {
    pub source: Source,
    pub people: Option<PathBuf>,
    #[serde(skip_serializing_if = "Chosen::is_empty")]
    pub people_columns: Chosen,
    pub salt: Salt,
    /// Corrected genders, by the key of the person's id.
    pub genders: Arc<BTreeMap<String, Gender>>,
    /// Whether a dialogue truly refers to the other gender, by its key.
    pub verdicts: Arc<BTreeMap<String, bool>>,
}

/// A log's files, and how to read them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Source {
    /// A file or a folder; none for the invented sample.
    pub path: Option<PathBuf>,
    pub columns: Columns,
    /// For files whose dates do not tell.
    pub date_order: Option<DateOrder>,
    /// Whether, in a group chat, a message to nobody goes to the previous speaker.
    pub guesses: bool,
}

/// Makes one project's keys useless for finding the same people in another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salt(String);

impl Salt {
    pub fn fresh() -> Self {
        // The standard library seeds its hashers from the system's randomness.
        Self([(); 2].map(|()| format!("{:016x}", RandomState::new().hash_one(0))).concat())
    }

    pub fn key(&self, secret: &str) -> String {
        let digest =
            Sha256::new().chain_update(&self.0).chain_update(secret.to_lowercase()).finalize();
        format!("{:016x}", digest[..8].iter().fold(0_u64, |key, &byte| key << 8 | u64::from(byte)))
    }
}

fn at_least_the_sample<'de, D: serde::Deserializer<'de>>(saved: D) -> Result<Vec<Entry>, D::Error> {
    Vec::deserialize(saved)
        .map(|logs: Vec<Entry>| if logs.is_empty() { Setup::default().logs } else { logs })
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            logs: vec![Entry::default()],
            gap: Gap::default(),
            least_messages: 0,
            keywords: Arc::default(),
            shares: None,
            states: None,
            seed: 1,
        }
    }
}

impl Default for Source {
    fn default() -> Self {
        Self { path: None, columns: Columns::default(), date_order: None, guesses: true }
    }
}

impl Setup {
    /// Adds a log, or reads an open one in a new way, and returns its place. The sample makes room.
    pub fn open(&mut self, source: Source) -> usize {
        self.logs.retain(|log| log.source.path.is_some());
        let known = self.logs.iter().position(|log| log.source.path == source.path);
        let place = known.unwrap_or_else(|| {
            self.logs.push(Entry { salt: Salt::fresh(), ..Entry::default() });
            self.logs.len() - 1
        });
        self.logs[place].source = source;
        place
    }

    pub fn close(&mut self, place: usize) {
        self.logs.remove(place);
        if self.logs.is_empty() {
            self.logs.push(Entry::default());
        }
    }

    /// Each log's name. That of a WhatsApp export would give away who is in it.
    pub fn names(&self) -> Vec<String> {
        let name = |log: &Entry| match &log.source.path {
            None => "Invented sample".into(),
            Some(path) => {
                let name = super::formats::label(path);
                name.split('.').find(|stem| !stem.is_empty()).unwrap_or("Log").to_owned()
            }
        };
        let names: Vec<String> = self.logs.iter().map(name).collect();
        let told_apart = |(place, name): (usize, &String)| match names
            .iter()
            .filter(|other| *other == name)
            .count()
        {
            1 => name.clone(),
            _ => format!("{name} ({})", place + 1),
        };
        names.iter().enumerate().map(told_apart).collect()
    }

    /// Names that cannot tell who is in a log, as that of its file often does.
    pub fn numbered_names(&self) -> Vec<String> {
        let named = self.logs.iter().zip(self.names()).zip(1_u32..);
        named
            .map(
                |((log, name), number)| {
                    if log.source.path.is_some() { format!("Log {number}") } else { name }
                },
            )
            .collect()
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let of_logs = self.logs.iter_mut().flat_map(|log| [&mut log.source.path, &mut log.people]);
        of_logs.chain([&mut self.shares, &mut self.states]).flatten()
    }

    /// Drops all that is about particular people.
    pub fn forget_people(&mut self) {
        for log in &mut self.logs {
            (log.salt, log.genders, log.verdicts) = <_>::default();
        }
    }
}
