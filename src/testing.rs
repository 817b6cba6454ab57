//! What the tests of every module share.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::app::{AppSettings, Appearance, Location, ModelStart, Origin, Platform, Rate};
use crate::geom::CellRect;
use crate::host::paths;
use crate::life::{DEFAULT_MEMORY_MIB, DEFAULT_SIZE, Edges, Rule, Soup};
use crate::scene::{Framing, ViewRoom};

/// The same cases on every run, so a failure needs no file to be seen again.
pub fn proptest_config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() }
}

/// A zip of files, each given by its name and its text.
pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// How an app starts with a soup, or with an empty board if the soup has no cells.
pub fn settings_for(soup: Soup, folder: Location) -> AppSettings {
    let is_empty = soup.cell_count == 0;
    AppSettings {
        start: ModelStart {
            world: soup.to_world(DEFAULT_MEMORY_MIB).unwrap(),
            origin: Origin { seed: if is_empty { None } else { Some(soup.seed) }, ..Origin::default() },
            soup: Soup { cell_count: Soup::default_cells(soup.size).max(soup.cell_count), ..soup },
            entropy: 1,
            rate: Rate { fps: 10, speed: 1 },
            scripted: Default::default(),
            records: Default::default(),
            paused: is_empty,
            auto: false,
            generation: None,
        },
        viewport: ViewRoom::whole(Default::default()).view_of_soup(CellRect::centred(soup.size)),
        framing: Framing::default(),
        appearance: Appearance::default(),
        platform: Platform::Desktop,
        site: None,
        hint_counts: Default::default(),
        folder,
        warnings: Vec::new(),
        intro: false,
        demo: None,
        course: None,
    }
}

pub fn settings_for_empty_board() -> AppSettings {
    let no_cells = Soup::plain(DEFAULT_SIZE, Edges::Dead, Rule::LIFE, 0, 1);
    settings_for(no_cells, paths::location_of(".".as_ref()))
}
