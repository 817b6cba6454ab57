//! A pattern that computes. Its inputs are switched by changing a few cells, and its outputs are places to watch.

use std::sync::{Arc, LazyLock};

use super::MOST_GENERATIONS;
use super::section::{Section, parse_document};
use crate::formats::LibraryPattern;
use crate::formats::error::ReadError;
use crate::geom::CellRect;
use crate::life::{CellSet, Pattern};

const MOST_INPUTS: usize = 6;
const MOST_OUTPUTS: usize = 6;
const LONGEST_NAME: usize = 8;

/// The circuit of each machine in the library, with that pattern's name.
static MACHINES: LazyLock<Vec<(String, Arc<Circuit>)>> =
    LazyLock::new(|| read_machines().expect("the built-in machines are well formed"));

#[derive(Debug)]
pub struct Circuit {
    /// The board with every input on.
    cells: CellSet,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// The generations that the signals need to reach the outputs.
    pub delay: u64,
    /// For each row, whether each output should be on.
    table: Vec<Vec<bool>>,
}

#[derive(Debug)]
pub struct Input {
    pub name: String,
    /// A click here switches it.
    pub area: CellRect,
    /// These are laid over the board while the input is off. In Life they are an eater in front of a gun.
    off_cells: CellSet,
}

#[derive(Debug)]
pub struct Output {
    pub name: String,
    pub area: CellRect,
}

/// One way to set the inputs. It is a binary number whose highest digit is the first input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row(pub usize);

impl Circuit {
    /// None unless the library's pattern of this name is a machine.
    pub fn of_machine(name: &str) -> Option<Arc<Self>> {
        MACHINES.iter().find(|(machine, _)| machine == name).map(|(_, circuit)| circuit.clone())
    }

    /// The smallest box round the cells, the inputs and the outputs.
    pub fn bounds(&self) -> Option<CellRect> {
        let inputs = self.inputs.iter().map(|input| input.area);
        let outputs = self.outputs.iter().map(|output| output.area);
        inputs.chain(outputs).chain(self.cells.bounds()).reduce(CellRect::union)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        (0..1 << self.inputs.len()).map(Row)
    }

    fn digit_of(&self, input: usize) -> usize {
        1 << (self.inputs.len() - 1 - input)
    }

    pub fn is_on(&self, row: Row, input: usize) -> bool {
        row.0 & self.digit_of(input) != 0
    }

    pub fn switched(&self, row: Row, input: usize) -> Row {
        Row(row.0 ^ self.digit_of(input))
    }

    pub fn wanted_outputs(&self, row: Row) -> &[bool] {
        &self.table[row.0]
    }

    /// The board at generation 0.
    pub fn cells_for(&self, row: Row) -> CellSet {
        let mut cells = self.cells.clone();
        for (index, input) in self.inputs.iter().enumerate() {
            if !self.is_on(row, index) {
                cells = cells.overlaid(&input.off_cells);
            }
        }
        cells
    }

    /// How the inputs are set on a board at generation 0.
    pub fn row_of(&self, board: &CellSet) -> Row {
        let mut row = Row(0);
        for (index, input) in self.inputs.iter().enumerate() {
            let has_off_cells = board.overlaid(&input.off_cells) == *board;
            if !has_off_cells {
                row = self.switched(row, index);
            }
        }
        row
    }

    /// `ports` has the inputs and the outputs, and `goal` has the table and its delay.
    pub(super) fn read(ports: Section, goal: Section, given: &Pattern) -> Result<Self, ReadError> {
        let cells: CellSet = given.cells.clone().into_cells().collect();
        let mut inputs = Vec::new();
        for section in ports.sections("input")? {
            inputs.push(read_input(section, given, &cells)?);
        }
        let mut outputs = Vec::new();
        for section in ports.sections("output")? {
            section.refuse_keys_other_than(&["name", "area"])?;
            let (name, area) = read_name_and_area(section)?;
            outputs.push(Output { name, area });
        }
        if !(1..=MOST_INPUTS).contains(&inputs.len()) || !(1..=MOST_OUTPUTS).contains(&outputs.len()) {
            let complaint =
                format!("needs 1 to {MOST_INPUTS} of [[input]], and 1 to {MOST_OUTPUTS} of [[output]]");
            return Err(goal.fault("table", &complaint));
        }
        Ok(Self {
            delay: goal.number("within", 1..=MOST_GENERATIONS)?.ok_or_else(|| goal.missing("within"))?,
            table: read_table(goal, inputs.len(), outputs.len())?,
            cells,
            inputs,
            outputs,
        })
    }
}

fn read_name_and_area(port: Section) -> Result<(String, CellRect), ReadError> {
    let name = port.text("name", LONGEST_NAME)?.ok_or_else(|| port.missing("name"))?;
    let area = port.area("area")?.ok_or_else(|| port.missing("area"))?;
    Ok((name, area))
}

fn read_input(input: Section, given: &Pattern, given_cells: &CellSet) -> Result<Input, ReadError> {
    input.refuse_keys_other_than(&["name", "area", "off"])?;
    let (name, area) = read_name_and_area(input)?;
    let off = input.pattern("off")?.ok_or_else(|| input.missing("off"))?.cells;
    if !off.bounds().is_some_and(|bounds| area.encloses(bounds) && given.topology.extent().encloses(bounds)) {
        return Err(
            input.fault("off", "must have cells, all of them on the board and inside the input's area")
        );
    }
    if off.highest_state() > given.rule.unwrap_or_default().highest_state() {
        return Err(input.fault("off", "has a state that the pattern's rule does not"));
    }
    let off_cells = off.into_cells().collect();
    if given_cells.overlaid(&off_cells) == *given_cells {
        return Err(input.fault("off", "changes nothing; the pattern must show every input on"));
    }
    Ok(Input { name, area, off_cells })
}

/// Reads a table such as `{ 00 = "0", 01 = "1", 10 = "1", 11 = "1" }`.
fn read_table(goal: Section, input_count: usize, output_count: usize) -> Result<Vec<Vec<bool>>, ReadError> {
    let section = goal.section("table")?.ok_or_else(|| goal.missing("table"))?;
    let keys: Vec<String> = (0..1 << input_count).map(|row: usize| format!("{row:0input_count$b}")).collect();
    section.refuse_keys_other_than(&keys.iter().map(String::as_str).collect::<Vec<_>>())?;
    let mut table = Vec::new();
    for key in &keys {
        let digits =
            section.text(key, MOST_OUTPUTS)?.ok_or_else(|| section.fault(key, "has no row in the table"))?;
        if digits.len() != output_count || digits.contains(|digit| digit != '0' && digit != '1') {
            return Err(section.fault(key, "must have a 0 or a 1 for each output"));
        }
        table.push(digits.chars().map(|digit| digit == '1').collect());
    }
    Ok(table)
}

fn read_machines() -> Result<Vec<(String, Arc<Circuit>)>, ReadError> {
    let document = parse_document(include_str!("../../../assets/machines.toml"))?;
    let top = Section::top_of(&document);
    let mut machines = Vec::new();
    for name in top.keys() {
        let section = top.section(name)?.ok_or_else(|| top.missing(name))?;
        let entry = LibraryPattern::find(name).ok_or_else(|| top.fault(name, "is not in the library"))?;
        machines.push((name.into(), Circuit::read(section, section, &entry.pattern)?.into()));
    }
    Ok(machines)
}
