//! Challenges in order: those of a folder or a zip, or the built-in ones.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Challenge;
use crate::formats::error::ReadError;
use crate::formats::file_names::{counting_order, has_challenge_extension};
use crate::formats::limits::Limits;
use crate::formats::text::{self, display::printable};
use crate::life::normalised_name;
use crate::sorting;

const MOST_CHALLENGES: usize = 200;

/// Gives the bytes of the file of some name, or the reason that it cannot.
type ReadFile<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// Pairs each name with the text of the file that has it.
macro_rules! named_files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../assets/challenges/", $name, ".toml")))),*]
    };
}

/// The names and the files of the built-in challenges, in the order of playing.
#[rustfmt::skip]
pub const BUILT_IN_CHALLENGES: &[(&str, &str)] = &named_files![
    "fourth-corner", "close-the-ring", "five-alive", "prop-the-slope",
    "first-blink", "second-row", "fifteen-beats",
    "honey-farm-seed", "sink-the-ship", "crumbs",
    "four-cells", "five-cells", "mighty-oak",
    "learn-to-fly", "roadblock", "sharp-turn",
    "head-on", "ship-to-toad", "building-block",
    "light-lunch", "mend-the-gun", "endless-dinner",
    "gate-not", "gate-and", "gate-or",
];

static BUILT_IN_COURSE: LazyLock<Vec<Arc<Challenge>>> = LazyLock::new(|| {
    let parse = |source| Challenge::parse(source).expect("the built-in challenges are well formed");
    BUILT_IN_CHALLENGES.iter().map(|(_, source)| Arc::new(parse(source))).collect()
});

/// Some challenges, one of which is the present one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Course {
    challenges: Vec<Arc<Challenge>>,
    index: usize,
    /// Why each file that was left out could not be read.
    pub faults: Vec<String>,
}

impl Course {
    pub fn of_one(challenge: Challenge) -> Self {
        Self { challenges: vec![challenge.into()], index: 0, faults: Vec::new() }
    }

    /// The built-in course, at its first challenge.
    pub fn built_in() -> Self {
        Self { challenges: BUILT_IN_COURSE.clone(), index: 0, faults: Vec::new() }
    }

    /// The built-in course at the challenge of this name, whatever its case and punctuation.
    pub fn built_in_at(name: &str) -> Option<Self> {
        let wanted = normalised_name(name);
        let index = BUILT_IN_CHALLENGES.iter().position(|(name, _)| normalised_name(name) == wanted)?;
        Self::built_in().at(index)
    }

    pub fn challenges(&self) -> &[Arc<Challenge>] {
        &self.challenges
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn present(&self) -> &Arc<Challenge> {
        &self.challenges[self.index]
    }

    /// The same course at another challenge, if it has so many.
    pub fn at(&self, index: usize) -> Option<Self> {
        if index >= self.challenges.len() {
            return None;
        }
        Some(Self { challenges: self.challenges.clone(), index, faults: Vec::new() })
    }

    /// Of some names of files, those that may be challenges, in the order of a course.
    fn file_names_in_order(mut names: Vec<String>) -> Vec<String> {
        names.retain(|name| has_challenge_extension(name));
        sorting::sort_by_key(&mut names, |name| counting_order(name));
        names
    }

    /// Of some files, the name of the one that a course of them starts with. None if none is a challenge.
    pub fn first_file(names: Vec<String>, read_file: &mut ReadFile) -> Option<String> {
        let mut names = Self::file_names_in_order(names).into_iter().take(MOST_CHALLENGES);
        names.find(|name| read_file(name).is_ok_and(|bytes| Challenge::in_bytes(&bytes).is_some()))
    }

    /// Adds the challenges that lie beside the present one. `names` are those of all the files there, `own_name` among them.
    pub fn add_neighbours(&mut self, own_name: &str, names: Vec<String>, read_file: &mut ReadFile) {
        let names = Self::file_names_in_order(names);
        if !names.iter().any(|name| name == own_name) {
            return;
        }
        if names.len() > MOST_CHALLENGES {
            self.faults
                .push(format!("the other files are left out, since a course has at most {MOST_CHALLENGES}"));
            return;
        }
        let own = self.present().clone();
        self.challenges.clear();
        for name in names {
            if name == own_name {
                self.index = self.challenges.len();
                self.challenges.push(own.clone());
                continue;
            }
            let cause = match read_file(&name).map(|bytes| Challenge::in_bytes(&bytes)) {
                Ok(None) => continue,
                Ok(Some(Ok(challenge))) => {
                    self.challenges.push(challenge.into());
                    continue;
                }
                Ok(Some(Err(error))) => error.to_string(),
                Err(cause) => cause,
            };
            self.faults.push(format!("{} is left out: {cause}", printable(&name)));
        }
    }
}

impl Challenge {
    /// None if the file is not meant as a challenge, as another program's TOML file is not.
    fn in_bytes(bytes: &[u8]) -> Option<Result<Self, ReadError>> {
        let text = text::decode(bytes, &Limits::for_file(bytes.len() as u64)).ok()?;
        super::looks_like_challenge(&text.content).then(|| Self::parse(&text.content))
    }

    /// None unless the challenge is a built-in one.
    pub fn built_in_name(&self) -> Option<&'static str> {
        BUILT_IN_CHALLENGES.iter().find(|(_, source)| *source == self.source).map(|&(name, _)| name)
    }

    /// What the user's progress is stored under. A file that has been changed counts as another challenge.
    pub fn key(&self) -> String {
        if let Some(name) = self.built_in_name() {
            return name.into();
        }
        let mut checksum = flate2::Crc::new();
        checksum.update(self.source.as_bytes());
        format!("{}-{:08x}", normalised_name(&self.title), checksum.sum())
    }
}
