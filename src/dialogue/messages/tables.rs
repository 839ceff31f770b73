//! The small tables that go with all logs.

use std::path::Path;

use super::Setup;
use super::regional::{self, Variable};
use super::shares::Shares;
use crate::{Problem, Result};

#[derive(Default)]
pub struct Tables {
    pub shares: Option<Shares>,
    /// The user's own figures for the states, and what was passed over among them.
    pub states: Vec<Variable>,
    pub problems_of_states: Vec<Problem>,
}

impl Tables {
    pub fn read(shares: Option<&Path>, states: Option<&Path>) -> Result<Self> {
        let mut tables = Self { shares: shares.map(Shares::read).transpose()?, ..Self::default() };
        if let Some(path) = states {
            tables.states = regional::read(path, &mut tables.problems_of_states)?;
        }
        Ok(tables)
    }
}

impl Setup {
    pub fn tables(&self) -> Result<Tables> {
        Tables::read(self.shares.as_deref(), self.states.as_deref())
    }
}
