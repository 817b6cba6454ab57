//! The folders that hold rule files.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{files, folders};
use crate::formats::{MOST_RULE_BYTES, Place, RuleSearch};

pub struct RuleFolders {
    own: Vec<PathBuf>,
    golly: Vec<PathBuf>,
}

impl RuleFolders {
    /// Those that were `given` come first.
    pub fn with(given: &[PathBuf]) -> Self {
        let variable = std::env::var_os("LIFE13H_RULES").unwrap_or_default();
        let listed = std::env::split_paths(&variable).filter(|folder| *folder != *"");
        let own = given.iter().cloned().chain(listed).chain(folders::rules()).collect();
        Self { own, golly: folders::golly_rules() }
    }

    #[cfg(test)]
    pub fn only(own: Vec<PathBuf>) -> Self {
        Self { own, golly: Vec::new() }
    }

    pub fn search<'a>(&self, imposed: Option<&'a str>) -> RuleSearch<'a> {
        let places =
            |folders: &[PathBuf]| folders.iter().map(|path| Rc::new(Folder(path.clone())) as _).collect();
        RuleSearch::new(imposed, places(&self.own), places(&self.golly))
    }
}

pub struct Folder(PathBuf);

impl Folder {
    pub fn holding(file: &Path) -> Self {
        Self(file.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref()).into())
    }
}

impl Place for Folder {
    fn name(&self) -> String {
        files::shown(&self.0)
    }

    fn fetch(&self, file_name: &str) -> Option<(String, Result<Vec<u8>, String>)> {
        let names =
            fs::read_dir(&self.0).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        // Reading a pipe or a device might never end.
        let alike = names.filter(|name| name.eq_ignore_ascii_case(file_name) && self.0.join(name).is_file());
        let name = alike.max_by_key(|name| (name == file_name, name.clone()))?;
        let mut bytes = Vec::new();
        let read = File::open(self.0.join(&name))
            .and_then(|file| file.take(MOST_RULE_BYTES + 1).read_to_end(&mut bytes));
        Some((name, read.map(|_| bytes).map_err(|error| error.to_string())))
    }
}
