//! The Bechdel scores of Garcia, Weber and Garimella (2014): who talks to whom, and about whom.

pub mod messages;
pub mod network;
pub mod references;
pub mod scores;
pub mod scripts;

pub use crate::gender::Gender;
use crate::report::figure::Tone;

/// Whether a text refers to women, and to men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topics(u8);

impl Topics {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn of(gender: Gender) -> Self {
        Self([1, 2, 0, 0][gender as usize])
    }

    pub fn has(self, gender: Gender) -> bool {
        self.0 & Self::of(gender).0 != 0
    }

    pub fn name(self) -> &'static str {
        ["neither", "women", "men", "both"][usize::from(self.0)]
    }

    pub fn tone(self) -> Tone {
        [Tone::Neutral, Tone::Group(0), Tone::Group(1), Tone::Strong][usize::from(self.0)]
    }
}

impl std::ops::BitOrAssign for Topics {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Topics> for Topics {
    fn from_iter<I: IntoIterator<Item = Topics>>(topics: I) -> Self {
        Self(topics.into_iter().fold(0, |all, topics| all | topics.0))
    }
}

/// The paper's tuple: two speakers' genders, and to whom they refer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialogue {
    pub genders: [Gender; 2],
    pub topics: Topics,
}

impl Dialogue {
    pub fn is_between(self, gender: Gender) -> bool {
        self.genders == [gender; 2]
    }

    /// Whether it is between two of `gender`, and free of references to the other scored gender.
    pub fn is_independent(self, gender: Gender) -> bool {
        let other = if gender == Gender::Female { Gender::Male } else { Gender::Female };
        self.is_between(gender) && !self.topics.has(other)
    }
}
