//! Pictures on disk: screenshots, and a world saved under a name that ends in `.png` or `.gif`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{AtomicFile, files};
use crate::app::Shot;
use crate::export::{Image, write_png};
use crate::film::{Camera, DEFAULT_FRAMES, Kind, Loop, Setup, Track};
use crate::life::World;
use crate::monitor::DEFAULT_SIZE;

/// Somebody is waiting, so a period is looked for only this far.
const LOOP_SEARCH: u64 = 1000;

/// A file that is to be the next free `life13h-0001.png` or the like in the current folder, or if that cannot be
/// written, in the home folder.
pub struct NumberedFile {
    pub file: AtomicFile,
    folder: PathBuf,
}

impl NumberedFile {
    pub fn create() -> std::io::Result<Self> {
        let create_in =
            |folder: PathBuf| Ok(Self { file: AtomicFile::create(&folder.join(".picture"))?, folder });
        std::env::current_dir()
            .and_then(create_in)
            .or_else(|error| std::env::home_dir().map_or(Err(error), create_in))
    }

    /// Returns the words that tell where it is.
    pub fn commit(self, extension: &str) -> std::io::Result<String> {
        let names = (1..).map(|number: u64| self.folder.join(format!("life13h-{number:04}.{extension}")));
        let path = self.file.commit_as_new(names)?;
        Ok(format!("Saved {}\nin {}", files::name_of(&path), files::shown(&self.folder)))
    }
}

pub fn save_screenshot(image: Image) -> Result<String> {
    let write = || {
        let mut numbered = NumberedFile::create()?;
        write_png(&mut numbered.file, image)?;
        numbered.commit("png")
    };
    write().context("cannot save the screenshot")
}

/// The cells as the window shows them. A GIF loops if it can.
pub fn save(path: &Path, kind: Kind, world: &World, shot: &Shot) -> Result<()> {
    let monitor = Some((shot.window.unwrap_or(DEFAULT_SIZE), shot.style));
    let setup = Setup { scheme: shot.scheme, monitor, fps: shot.rate.fps, speed: shot.rate.speed };
    let write = || {
        let (mut file, mut looped) = (AtomicFile::create(path)?, world.clone());
        let camera = || Camera::new(setup, shot.viewport, Track::Fixed);
        match kind {
            Kind::Png => camera().write_png(world, &mut file),
            Kind::Gif => match Loop::find(&mut looped, LOOP_SEARCH, setup.speed, |_| shot.viewport) {
                Ok(found) if found.frames(setup.speed) <= LOOP_SEARCH => {
                    found.write(&mut looped, setup, &mut file, &mut |_| ())
                }
                _ => camera().write_gif(&mut world.clone(), DEFAULT_FRAMES, &mut file, &mut |_| ()),
            },
        }?;
        anyhow::Ok(file.commit()?)
    };
    write().with_context(|| files::cannot_write(path))
}
