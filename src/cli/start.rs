//! Makes the world that the flags describe.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::options::WorldArgs;
use super::{console, usage};
use crate::app::Origin;
use crate::formats::{self, LibraryPattern, Loaded, ReadError, is_apgcode};
use crate::geom::CellRect;
use crate::host::files;
use crate::life::{DEFAULT_SIZE, Edges, NamedObject, Pattern, Rule, Soup, Topology, World, WorldError};
use crate::scene::{Framing, Viewport};
use crate::vga::SCREEN;

pub struct Start {
    pub world: World,
    pub origin: Origin,
    pub warnings: Vec<String>,
    /// The area of the soup, if it is one.
    soup_area: Option<CellRect>,
}

impl Start {
    pub fn viewport(&self, framing: Framing) -> Viewport {
        match self.soup_area {
            Some(area) => framing.applied_to(Viewport::of_soup(SCREEN, area), Some(area)),
            None => framing.applied_to(Viewport::of_pattern(SCREEN, &self.world), self.world.bounds()),
        }
    }

    pub fn is_soup(&self) -> bool {
        self.soup_area.is_some()
    }
}

impl WorldArgs {
    /// The board that the flags ask for, over whatever a file or the default would give.
    fn topology(&self, otherwise: Topology) -> Topology {
        let in_rule =
            self.rule.as_ref().map(|rule| rule.topology).filter(|&topology| topology != Topology::Open);
        let base = in_rule.unwrap_or(otherwise);
        // On a board with an infinite side, the size is only that of the soup.
        let is_resized = base.size().is_some_and(|own| self.size.is_some_and(|size| size != own));
        if !base.is_usual()
            && !is_resized
            && self.edges.is_none_or(|edges| edges == base.edges() && in_rule.is_some())
        {
            return base;
        }
        let implied = if base == Topology::Open && self.size.is_some() { Edges::Dead } else { base.edges() };
        let edges = self.edges.unwrap_or(implied);
        Topology::new(edges, self.size.unwrap_or(edges.fitting(base.size().unwrap_or(DEFAULT_SIZE))))
    }

    /// The rule that `--rule` names, where there is no pattern to look in or beside.
    fn found_rule(&self) -> Result<Option<Rule>> {
        self.rule
            .as_ref()
            .map(|rule| self.rule_folders().search(None).find(&rule.name).map_err(usage))
            .transpose()
    }

    pub fn soup(&self) -> Result<Soup> {
        self.soup_under(self.found_rule()?.unwrap_or_default())
    }

    /// The soup that the flags describe, under a rule that may have come from beside the pattern.
    pub fn soup_after(&self, start: &Start) -> Result<Soup> {
        self.soup_under(self.rule.as_ref().map(|_| start.world.rule()).unwrap_or_default())
    }

    fn soup_under(&self, rule: Rule) -> Result<Soup> {
        let topology = self.topology(Topology::Dead(DEFAULT_SIZE));
        let size = topology.soup_size(self.size.unwrap_or(DEFAULT_SIZE));
        if topology.edges().fitting(size) != size {
            return Err(usage(WorldError::NotSquare(size)));
        }
        let cells = self
            .cells
            .or(self.density.map(|density| Soup::cells_at(self.symmetry.fitting(size), density)))
            .unwrap_or(Soup::default_cells(size));
        if cells > size.area() {
            return Err(usage(WorldError::TooManyCells { cells, size }));
        }
        World::check_rule(topology, rule).map_err(usage)?;
        let seed = self.seed.unwrap_or_else(|| rand::random_range(0..Soup::SEED_LIMIT));
        Ok(Soup {
            size,
            edges: topology.edges(),
            rule,
            cells,
            seed,
            unusual_board: topology.if_unusual(),
            symmetry: self.symmetry,
        })
    }

    /// Applies `--threads` to large boards, and returns the number in force.
    pub fn share_out_threads(&self) -> usize {
        let Some(threads) = self.threads else {
            return std::thread::available_parallelism().map_or(1, usize::from);
        };
        // A program that embeds us may have set up the pool already, and then it stands.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global();
        threads as usize
    }

    /// Opens `pattern`, or makes a soup. Warnings are printed as well as returned.
    pub fn start(&self, pattern: Option<&Path>) -> Result<Start> {
        self.share_out_threads();
        let mut start = self.make(pattern)?;
        start.world.set_engine(self.engine);
        Ok(start)
    }

    fn make(&self, pattern: Option<&Path>) -> Result<Start> {
        let Some(path) = pattern else {
            let soup = self.soup()?;
            let origin = Origin { seed: (soup.cells > 0).then_some(soup.seed), ..Origin::default() };
            return Ok(Start {
                world: soup.to_world(self.memory_mib())?,
                origin,
                warnings: Vec::new(),
                soup_area: (soup.cells > 0).then(|| CellRect::centred(soup.size)),
            });
        };
        if self.edges == Some(Edges::Open) && self.size.is_some() {
            return Err(usage("a pattern on the open plane has no --size; use --edges dead or --edges wrap"));
        }
        let Loaded { mut pattern, warnings } =
            self.load(path).map_err(|error| match error.downcast_ref::<ReadError>() {
                Some(cause) if cause.is_of_imposed_rule => usage(cause),
                _ => error,
            })?;
        let name = if path == Path::new("-") { "standard input".into() } else { files::shown(path) };
        warnings.iter().for_each(|warning| console::warn(&format!("{name}: {warning}")));
        pattern.topology = self.topology(pattern.topology);
        let world = match pattern.to_world(self.memory_mib()) {
            Err(error @ (WorldError::FillsThePlane(_) | WorldError::SeesPastSeams(_)))
                if self.rule.is_some() =>
            {
                return Err(usage(error));
            }
            world => world.context(name)?,
        };
        let mut origin = files::origin_of(path, pattern.credits);
        if path == Path::new("-") {
            (origin.file_name, origin.path) = (Some("Standard input".into()), None);
        }
        Ok(Start { world, origin, warnings, soup_area: None })
    }

    fn load(&self, path: &Path) -> Result<Loaded> {
        let rules = &self.rule_folders().search(self.rule.as_ref().map(|rule| &*rule.name));
        if path == Path::new("-") {
            return files::load_from(io::stdin().lock(), "standard input", rules);
        }
        let name = path.to_string_lossy();
        match LibraryPattern::find(&name).filter(|_| !path.exists() || path.is_dir()) {
            Some(LibraryPattern { pattern, .. }) => Ok(Loaded {
                pattern: Pattern { rule: self.found_rule()?.or(pattern.rule), ..pattern.clone() },
                warnings: Vec::new(),
            }),
            None if !files::is_file(path) && path.try_exists().is_ok_and(|exists| !exists) => {
                let code =
                    NamedObject::find(&name).map(|object| object.code).or(is_apgcode(&name).then_some(&name));
                if let Some(code) = code {
                    return formats::read_with(code.into(), rules).with_context(|| files::shown(path));
                }
                let object = Some(NamedObject::nearest(&name)).filter(|(_, likeness)| *likeness > 0.7);
                let nearest = object
                    .filter(|(object, _)| LibraryPattern::find(object.name).is_none())
                    .map(|(object, _)| object.name);
                let hint = nearest.or(LibraryPattern::nearest(&name).map(|classic| classic.name));
                let hint = hint.map_or("\"life13h patterns\" lists them".into(), |name| {
                    format!("did you mean \"{name}\"?")
                });
                Err(anyhow!("{}: no such file or built-in pattern; {hint}", files::shown(path)))
            }
            None => files::load(path, rules),
        }
    }
}
