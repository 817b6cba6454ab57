//! Makes the soup or the world that the options describe.

use anyhow::{Context, Result};

use super::usage;
use crate::app::{Origin, ScriptedView};
use crate::formats::challenge::Course;
use crate::formats::{LoadedPattern, RuleRequest, RuleSearch};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::{
    DEFAULT_MEMORY_MIB, DEFAULT_SIZE, Edges, Engine, Rule, Soup, Symmetry, Topology, World, WorldError,
    parse_size,
};
use crate::scene::{Framing, ViewRoom, Viewport};

/// Each option is None where the user did not give it.
pub struct WorldOptions {
    pub cells: Option<u64>,
    pub density: Option<f64>,
    /// The user's seed, or else one that the front end drew at random below [`Soup::SEED_LIMIT`].
    pub seed: u64,
    pub symmetry: Symmetry,
    pub size: Option<BoardSize>,
    pub edges: Option<Edges>,
    /// A rule, which may name a board too, as `B3/S23:T30,20` does.
    pub rule: Option<RuleRequest>,
    pub engine: Engine,
    pub memory_mib: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardSize {
    Given(Size),
    /// The size of the grid or the picture that the pattern is drawn on, or else of the box round its cells.
    Fit,
}

impl BoardSize {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("fit") { Ok(Self::Fit) } else { parse_size(text).map(Self::Given) }
    }
}

/// The world that a command or the app starts with.
pub struct FirstWorld {
    pub world: World,
    pub origin: Origin,
    /// What was doubtful in reading the pattern.
    pub warnings: Vec<String>,
    /// Set if the pattern is a challenge's. Only the window plays it.
    pub course: Option<Course>,
    /// The cell that the pattern's script calls 0,0.
    script_origin: CellPos,
    /// The area that the soup fills, if the world is a soup.
    soup_area: Option<CellRect>,
}

impl FirstWorld {
    pub fn is_soup(&self) -> bool {
        self.soup_area.is_some()
    }

    /// Only the window carries out a script. This moves the script to the world's positions, so call it once.
    pub(super) fn take_scripted_view(&mut self) -> ScriptedView {
        ScriptedView::on_opening(&mut self.origin, std::mem::take(&mut self.script_origin), &self.world)
    }

    /// The view that shows it all, changed as `framing` asks.
    pub fn viewport(&self, room: ViewRoom, framing: Framing) -> Viewport {
        match self.soup_area {
            Some(area) => framing.applied_to(room.view_of_soup(area), Some(area)),
            None => framing.applied_to(room.view_of_pattern(&self.world), self.world.bounds()),
        }
    }
}

impl WorldOptions {
    pub fn with_seed(seed: u64) -> Self {
        Self {
            cells: None,
            density: None,
            seed,
            symmetry: Symmetry::C1,
            size: None,
            edges: None,
            rule: None,
            engine: Engine::Auto,
            memory_mib: DEFAULT_MEMORY_MIB,
        }
    }

    /// The name of the rule that is to replace a pattern's own.
    pub fn rule_name(&self) -> Option<&str> {
        self.rule.as_ref().map(|rule| rule.name.as_str())
    }

    /// The recipe of the soup that the options describe.
    pub fn soup(&self, rules: &RuleSearch) -> Result<Soup> {
        if self.size == Some(BoardSize::Fit) {
            return Err(usage("--size fit needs a pattern to fit the board to"));
        }
        let rule = match self.rule_name() {
            Some(name) => rules.find(name).map_err(usage)?,
            None => Rule::LIFE,
        };
        self.soup_under(rule)
    }

    /// The recipe for the soups that follow the first world.
    pub(super) fn soup_after(&self, first: &FirstWorld) -> Result<Soup> {
        // The rule's file may have been found only because it lay beside the pattern, so it is not looked for again.
        let rule = if self.rule.is_some() { first.world.rule() } else { Rule::LIFE };
        self.soup_under(rule)
    }

    /// Starts with a soup, or with an empty board if the options ask for no cells.
    pub fn start_with_soup(&self, rules: &RuleSearch) -> Result<FirstWorld> {
        self.start_with(self.soup(rules)?)
    }

    pub(super) fn start_with(&self, soup: Soup) -> Result<FirstWorld> {
        let mut world = soup.to_world(self.memory_mib)?;
        world.set_engine(self.engine);
        let mut first = FirstWorld {
            world,
            origin: Origin::default(),
            warnings: Vec::new(),
            course: None,
            script_origin: CellPos::default(),
            soup_area: None,
        };
        if soup.cell_count > 0 {
            first.origin.seed = Some(soup.seed);
            first.soup_area = Some(CellRect::centred(soup.size));
        }
        Ok(first)
    }

    /// Refuses options that no pattern could obey, so that a front end need not read a file first.
    pub fn check_for_pattern(&self) -> Result<()> {
        if self.edges == Some(Edges::Open) && self.size.is_some() {
            return Err(usage("a pattern on the open plane has no --size; use --edges dead or --edges wrap"));
        }
        Ok(())
    }

    /// Starts with a pattern, on the board that the options ask for. Errors call the pattern `name`.
    pub fn start_with_pattern(
        &self,
        loaded: LoadedPattern,
        mut origin: Origin,
        name: &str,
    ) -> Result<FirstWorld> {
        let LoadedPattern { mut pattern, mut warnings, script_origin, course, drawn_area } = loaded;
        origin.note_drawn_area(drawn_area);
        let mut size = self.given_size();
        if self.size == Some(BoardSize::Fit) {
            size = Some(pattern.centre_for_fitting(drawn_area).context(name.to_string())?);
        }
        pattern.topology = self.topology(pattern.topology, size);
        if let Some(area) = drawn_area
            && size.is_none()
            && self.edges.is_some()
            && self.board_in_rule().is_none()
            && let Some(board) = pattern.topology.size()
            && (area.width(), area.height()) != (board.width.into(), board.height.into())
        {
            warnings.push(format!("it is drawn on {}x{} cells, but runs on a board of {board}; add --size fit to make that the board", area.width(), area.height()));
        }
        let mut world = match pattern.to_world(self.memory_mib) {
            // These two are the fault of the rule, and so of the user if the rule is an option.
            Err(error @ (WorldError::FillsThePlane(_) | WorldError::EdgesNotPlain(_)))
                if self.rule.is_some() =>
            {
                return Err(usage(error));
            }
            world => world.context(name.to_string())?,
        };
        world.set_engine(self.engine);
        Ok(FirstWorld { world, origin, warnings, course, script_origin, soup_area: None })
    }

    fn given_size(&self) -> Option<Size> {
        match self.size? {
            BoardSize::Given(size) => Some(size),
            BoardSize::Fit => None,
        }
    }

    fn soup_under(&self, rule: Rule) -> Result<Soup> {
        let topology = self.topology(Topology::Dead(DEFAULT_SIZE), self.given_size());
        let size = topology.soup_size(self.given_size().unwrap_or(DEFAULT_SIZE));
        if topology.edges().fitting(size) != size {
            return Err(usage(WorldError::NotSquare(size)));
        }
        let cells = match (self.cells, self.density) {
            (Some(cells), _) => cells,
            (None, Some(density)) => Soup::cells_at(self.symmetry.fitting(size), density),
            (None, None) => Soup::default_cells(size),
        };
        if cells > size.area() {
            return Err(usage(WorldError::TooManyCells { cells, size }));
        }
        World::check_rule(topology, rule).map_err(usage)?;
        Ok(Soup {
            size,
            edges: topology.edges(),
            rule,
            cell_count: cells,
            seed: self.seed,
            unusual_board: topology.if_unusual(),
            symmetry: self.symmetry,
        })
    }

    /// The board to run on. The size and edges that are given win over a board that the rule names, and that wins
    /// over `default`, which is the pattern's own board or the one for soups.
    fn topology(&self, default: Topology, size: Option<Size>) -> Topology {
        let base = self.board_in_rule().unwrap_or(default);
        if self.keeps_unusual_board(base, size) {
            return base;
        }
        let edges = match self.edges {
            Some(edges) => edges,
            // A size makes no sense on the open plane, so it asks for a board.
            None if base == Topology::Open && size.is_some() => Edges::Dead,
            None => base.edges(),
        };
        let default_size = edges.fitting(base.size().unwrap_or(DEFAULT_SIZE));
        Topology::new(edges, size.unwrap_or(default_size))
    }

    fn board_in_rule(&self) -> Option<Topology> {
        let topology = self.rule.as_ref()?.topology;
        (topology != Topology::Open).then_some(topology)
    }

    /// Edges and a size cannot describe a board with a shift or an infinite side. Such a board is kept whole unless
    /// the options ask for something else.
    fn keeps_unusual_board(&self, board: Topology, size: Option<Size>) -> bool {
        // A board with an infinite side has no size, so a size that is given is only that of the soup.
        let is_resized = match (board.size(), size) {
            (Some(own), Some(given)) => own != given,
            _ => false,
        };
        let keeps_edges = match self.edges {
            Some(edges) => edges == board.edges() && self.board_in_rule().is_some(),
            None => true,
        };
        !board.is_usual() && !is_resized && keeps_edges
    }
}
