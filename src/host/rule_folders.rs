//! The folders that hold rule files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{folders, paths};
use crate::formats::{FetchedFile, MAX_RULE_BYTES, RuleSearch, RuleSource};

pub struct RuleFolders {
    /// The user's folders, whose files win over the built-in rules of the same name.
    own: Vec<PathBuf>,
    /// Golly's folders, which are tried last.
    golly: Vec<PathBuf>,
}

impl RuleFolders {
    /// The folders that were `given` come first, then those in `LIFE13H_RULES`, and then our own.
    pub fn with(given: &[PathBuf]) -> Self {
        let mut own = given.to_vec();
        let variable = std::env::var_os("LIFE13H_RULES").unwrap_or_default();
        own.extend(std::env::split_paths(&variable).filter(|folder| !folder.as_os_str().is_empty()));
        own.extend(folders::rules());
        Self { own, golly: folders::golly_rules() }
    }

    #[cfg(test)]
    pub fn only(own: Vec<PathBuf>) -> Self {
        Self { own, golly: Vec::new() }
    }

    /// A search of these folders. An `imposed` rule replaces that of any pattern that is read with it.
    pub fn search<'a>(&self, imposed: Option<&'a str>) -> RuleSearch<'a> {
        RuleSearch::new(imposed, as_sources(&self.own), as_sources(&self.golly))
    }
}

fn as_sources(folders: &[PathBuf]) -> Vec<Rc<dyn RuleSource>> {
    folders.iter().map(|folder| Rc::new(RuleFolder(folder.clone())) as Rc<dyn RuleSource>).collect()
}

/// One folder, as a source of rule files.
pub struct RuleFolder(PathBuf);

impl RuleFolder {
    pub fn holding(file: &Path) -> Self {
        Self(paths::folder_of(file).into())
    }

    /// The name of the file that is called `wanted`, or failing that, is called so but for its case.
    fn find(&self, wanted: &str) -> Option<String> {
        let mut matches = Vec::new();
        for entry in fs::read_dir(&self.0).ok()?.flatten() {
            let Ok(name) = entry.file_name().into_string() else { continue };
            // Reading a pipe or a device might never end, so only ordinary files count.
            if name.eq_ignore_ascii_case(wanted) && entry.path().is_file() {
                matches.push(name);
            }
        }
        if matches.iter().any(|name| name == wanted) {
            return Some(wanted.into());
        }
        // The system lists files in any order, and the choice among them must not depend on that.
        matches.into_iter().max()
    }

    fn read(&self, file_name: &str) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(self.0.join(file_name))?.take(MAX_RULE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl RuleSource for RuleFolder {
    fn name(&self) -> String {
        paths::shown(&self.0)
    }

    fn fetch(&self, file_name: &str) -> Option<FetchedFile> {
        let file_name = self.find(file_name)?;
        let bytes = self.read(&file_name).map_err(|error| error.to_string());
        Some(FetchedFile { file_name, bytes })
    }
}
