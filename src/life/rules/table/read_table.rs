//! Reads a `@TABLE` section.
//!
//! ```text
//! n_states:3                 three settings come first
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={1,2}                a variable is a set of states
//! var b={0,a}
//! 0,a,0,b,0,a                a transition: the centre, its neighbours clockwise from north, and the next state
//! ```
//!
//! A variable that appears once in a transition stands for any of its states. One that appears twice or more is
//! *bound*: it stands for the same state each time, and only such a variable can be the output.
//!
//! The reader writes out a transition for each value of the bound variables, and then for each turn and mirror
//! image. The line above becomes `0,1,0,b,0,1` and `0,2,0,b,0,2`, each in four turns. After that, every input is a
//! plain set of states that does not depend on the other inputs.

use rustc_hash::FxHashMap;

use super::error::RuleFileError;
use super::neighbourhood::{TableNeighbourhood, TableSymmetry};
use super::section::{NumberedText, RuleSection, leading_number};
use super::state_set::StateSet;
use super::transitions::{MAX_INPUTS, StateSetId, TableTransition, TransitionTable};
use crate::sorting;

/// A short line can stand for billions of transitions, so their number must be limited.
const MAX_TRANSITIONS: usize = 1_000_000;

const STATES_KEY: &str = "n_states";
const NEIGHBOURHOOD_KEY: &str = "neighborhood";
const SYMMETRY_KEY: &str = "symmetries";

pub fn read(section: &RuleSection) -> Result<TransitionTable, RuleFileError> {
    let mut lines = section.data_lines().peekable();
    let mut settings = FxHashMap::default();
    while let Some((key, value)) = lines.peek().copied().and_then(parse_setting) {
        settings.insert(key, value);
        lines.next();
    }

    let line_after_settings = lines.peek().map_or(section.heading_line, |line| line.line);
    let setting = |key: &str| match settings.get(key) {
        Some(&value) => Ok(value),
        None => Err(RuleFileError::new(line_after_settings, format!("the table must first give its {key}"))),
    };
    let states = setting(STATES_KEY)?.parse_state_count()?;
    let name = setting(NEIGHBOURHOOD_KEY)?;
    let neighbourhood = TableNeighbourhood::named(name.text).map_err(|reason| name.error(reason))?;
    let name = setting(SYMMETRY_KEY)?;
    let symmetry = neighbourhood.symmetry_named(name.text).map_err(|reason| name.error(reason))?;

    let mut reader = TableReader::new(states, neighbourhood, symmetry);
    for line in lines {
        let Some((key, value)) = parse_setting(line) else {
            reader.read_line(line.text).map_err(|reason| line.error(reason))?;
            continue;
        };
        if value.text != setting(key)?.text {
            return Err(line.error(format!("{key} cannot change within a table")));
        }
    }
    Ok(reader.table)
}

/// The key and the value of a line such as `n_states:3`.
fn parse_setting(line: NumberedText<'_>) -> Option<(&'static str, NumberedText<'_>)> {
    let (key, value) = line.text.split_once(':')?;
    let known_keys = [STATES_KEY, NEIGHBOURHOOD_KEY, SYMMETRY_KEY];
    let key = known_keys.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()))?;
    Some((key, NumberedText { line: line.line, text: value.trim() }))
}

struct TableVariable {
    /// The states are in the order written, which decides between two ways of matching one line.
    states: Vec<u8>,
    set_id: StateSetId,
}

/// What one word of a transition stands for.
#[derive(Clone, Copy)]
enum TransitionEntry {
    /// A state, or a variable that is not bound.
    AnyOf(StateSetId),
    /// The line's bound variable of this index.
    Bound(usize),
}

/// Reads the variables and the transitions.
struct TableReader<'a> {
    table: TransitionTable,
    /// See [`TableNeighbourhood::input_orders`].
    input_orders: Vec<Vec<usize>>,
    variables: FxHashMap<&'a str, TableVariable>,
    set_ids: FxHashMap<StateSet, StateSetId>,
    /// How many transitions have been written out, including those that were dropped as duplicates.
    written_out: usize,
}

impl<'a> TableReader<'a> {
    fn new(states: usize, neighbourhood: &'static TableNeighbourhood, symmetry: TableSymmetry) -> Self {
        let sets: Vec<StateSet> = StateSet::all(states).iter().map(StateSet::only).collect();
        let set_ids = sets.iter().copied().zip(0..).collect();
        let is_any_order = symmetry == TableSymmetry::AnyOrder;
        Self {
            table: TransitionTable { states, neighbourhood, is_any_order, sets, transitions: Vec::new() },
            input_orders: neighbourhood.input_orders(symmetry),
            variables: FxHashMap::default(),
            set_ids,
            written_out: 0,
        }
    }

    fn read_line(&mut self, text: &'a str) -> Result<(), String> {
        match text.split_once(' ') {
            Some((keyword, rest)) if keyword.eq_ignore_ascii_case("var") => self.read_variable(rest),
            _ => self.read_transition(text),
        }
    }

    fn parse_state(&self, word: &str) -> Result<u8, String> {
        match leading_number(word) {
            Some(state) if state < self.table.states => Ok(state as u8),
            Some(state) => Err(format!("there is no state {state}: n_states is {}", self.table.states)),
            None => Err(format!("\"{word:.24}\" is neither a state nor a variable")),
        }
    }

    /// Reads the likes of `a = {0, 1, b}`.
    fn read_variable(&mut self, text: &'a str) -> Result<(), String> {
        let mut words = text.split(['=', ' ', '{', ',', '}']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let mut states = Vec::new();
        let mut set = StateSet::default();
        for word in words {
            if let Some(variable) = self.variables.get(word) {
                let union = set.union(self.table.set(variable.set_id));
                // A long line may name one large variable again and again, and must not go through it each time.
                if union != set {
                    states.extend(variable.states.iter().filter(|&&state| !set.contains(state)));
                    set = union;
                }
            } else {
                let state = self.parse_state(word)?;
                if !set.contains(state) {
                    states.push(state);
                    set = set.union(StateSet::only(state));
                }
            }
        }
        if states.is_empty() {
            return Err(format!("the variable \"{name:.24}\" has no states"));
        }
        let set_id = self.id_of(set);
        self.variables.insert(name, TableVariable { states, set_id });
        Ok(())
    }

    fn id_of(&mut self, set: StateSet) -> StateSetId {
        *self.set_ids.entry(set).or_insert_with(|| {
            self.table.sets.push(set);
            self.table.sets.len() as StateSetId - 1
        })
    }

    fn read_transition(&mut self, text: &str) -> Result<(), String> {
        let words = self.split_transition(text)?;
        let bound_names = self.bound_names(&words);
        let mut entries = Vec::new();
        for word in &words {
            entries.push(self.parse_entry(word, &bound_names)?);
        }
        let input_count = self.table.neighbourhood.input_count();
        // The output must be one state. The sets of single states have the lowest ids.
        if let TransitionEntry::AnyOf(set_id) = entries[input_count]
            && set_id as usize >= self.table.states
        {
            return Err(format!("the output \"{:.24}\" is a variable that no input has", words[input_count]));
        }

        let bound_states: Vec<Vec<u8>> =
            bound_names.iter().map(|name| self.variables[name].states.clone()).collect();
        let combinations = bound_states.iter().map(Vec::len).fold(1, usize::saturating_mul);
        self.written_out =
            self.written_out.saturating_add(combinations.saturating_mul(self.input_orders.len()));
        if self.written_out > MAX_TRANSITIONS {
            return Err(format!(
                "with its bound variables and symmetries, the table is over the limit of {MAX_TRANSITIONS} transitions"
            ));
        }
        for combination in 0..combinations {
            self.add_in_each_order(bind(&entries, &bound_states, combination));
        }
        Ok(())
    }

    /// The words for the inputs and then the output. As in Golly, anything after them is ignored.
    fn split_transition<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, String> {
        let word_count = self.table.neighbourhood.input_count() + 1;
        // A table of up to ten states may leave out the commas, as in `012345`.
        let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
        let is_run_of_digits = self.table.states <= 10 && digit_count > 1 && !text.contains(',');
        let words: Vec<&str> = if is_run_of_digits {
            (0..digit_count).map(|index| &text[index..=index]).take(word_count).collect()
        } else {
            text.split([',', ' ']).filter(|word| !word.is_empty()).take(word_count).collect()
        };
        if words.len() < word_count {
            let name = self.table.neighbourhood.name;
            return Err(format!("\"{text:.24}\" is not a {name} transition, which has {word_count} entries"));
        }
        Ok(words)
    }

    /// The variables that appear more than once. They are sorted because Golly counts through them in that order.
    fn bound_names<'t>(&self, words: &[&'t str]) -> Vec<&'t str> {
        let mut names = Vec::new();
        for (index, word) in words.iter().enumerate() {
            if self.variables.contains_key(word) && words[..index].contains(word) {
                names.push(*word);
            }
        }
        sorting::sort_by_key(&mut names, |&name| name);
        names.dedup();
        names
    }

    fn parse_entry(&self, word: &str, bound_names: &[&str]) -> Result<TransitionEntry, String> {
        if let Some(index) = bound_names.iter().position(|name| *name == word) {
            return Ok(TransitionEntry::Bound(index));
        }
        if let Some(variable) = self.variables.get(word) {
            return Ok(TransitionEntry::AnyOf(variable.set_id));
        }
        Ok(TransitionEntry::AnyOf(self.parse_state(word)?.into()))
    }

    /// Adds a transition and each of its distinct turns and mirror images.
    fn add_in_each_order(&mut self, written: TableTransition) {
        let first_added = self.table.transitions.len();
        for order in &self.input_orders {
            let mut transition = written;
            for (input, &written_index) in transition.inputs.iter_mut().zip(order) {
                *input = written.inputs[written_index];
            }
            if !self.table.transitions[first_added..].contains(&transition) {
                self.table.transitions.push(transition);
            }
        }
    }
}

/// The transition that a line stands for, given one combination of states for its bound variables. `combination`
/// is read as a number with a digit for each variable, in which the first variable changes fastest.
fn bind(entries: &[TransitionEntry], bound_states: &[Vec<u8>], mut combination: usize) -> TableTransition {
    let mut chosen_states = [0; MAX_INPUTS];
    for (chosen_state, states) in chosen_states.iter_mut().zip(bound_states) {
        *chosen_state = states[combination % states.len()];
        combination /= states.len();
    }
    let set_id_of = |entry: TransitionEntry| match entry {
        TransitionEntry::AnyOf(set_id) => set_id,
        TransitionEntry::Bound(index) => chosen_states[index].into(),
    };
    let input_count = entries.len() - 1;
    let mut inputs = [0; MAX_INPUTS];
    for index in 0..input_count {
        inputs[index] = set_id_of(entries[index]);
    }
    TableTransition { inputs, output: set_id_of(entries[input_count]) as u8 }
}
