//! Reads a `@TABLE`, and spells out its bound variables and its symmetries.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Fault;
use super::file::{Section, leading_number, state_count};
use super::neighbourhood::{Shape, Symmetry};
use super::state_set::StateSet;

const MOST_TRANSITIONS: usize = 1_000_000;

/// A place in [`Table::sets`]. Equal sets have one place, and that of a single state is the state.
pub type SetId = u32;

#[derive(Clone, Copy, PartialEq)]
pub struct Transition {
    /// As many as the shape has places, and then zeros.
    pub inputs: [SetId; 9],
    pub output: u8,
}

pub struct Table {
    pub states: usize,
    pub shape: &'static Shape,
    pub symmetry: Symmetry,
    pub sets: Vec<StateSet>,
    /// The first that matches decides. If none does, the cell stays as it is.
    pub transitions: Vec<Transition>,
}

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// Which of [`SETTINGS`] a line gives, and its value.
fn setting(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.split_once(':')?;
    Some((SETTINGS.iter().position(|known| known.eq_ignore_ascii_case(key.trim()))?, value.trim()))
}

impl Table {
    pub fn parse(section: &Section) -> Result<Self, Fault> {
        let mut lines = section.lines().peekable();
        let mut settings = [None; SETTINGS.len()];
        while let Some((line, (index, value))) =
            lines.peek().and_then(|&(line, text)| Some((line, setting(text)?)))
        {
            settings[index] = Some((line, value));
            lines.next();
        }
        let next_line = lines.peek().map_or(section.line, |&(line, _)| line);
        let mut reader = Reader::new(Self::empty(settings, next_line)?);
        for (line, text) in lines {
            let outcome = match (setting(text), text.split_once(' ')) {
                (Some((index, value)), _) if settings[index].is_some_and(|(_, first)| first == value) => {
                    Ok(())
                }
                (Some((index, _)), _) => Err(format!("{} cannot change within a table", SETTINGS[index])),
                (_, Some((word, rest))) if word.eq_ignore_ascii_case("var") => reader.read_variable(rest),
                _ => reader.read_transition(text),
            };
            outcome.map_err(|reason| Fault::at(line, reason))?;
        }
        Ok(reader.table)
    }

    fn empty(settings: [Option<(usize, &str)>; SETTINGS.len()], next_line: usize) -> Result<Self, Fault> {
        let given = |index: usize| {
            let missing =
                || Fault::at(next_line, format!("the table must first give its {}", SETTINGS[index]));
            settings[index].ok_or_else(missing)
        };
        let states = given(0).and_then(|(line, count)| state_count(line, count))?;
        let shape =
            given(1).and_then(|(line, name)| Shape::named(name).map_err(|why| Fault::at(line, why)))?;
        let symmetry =
            given(2).and_then(|(line, name)| shape.symmetry(name).map_err(|why| Fault::at(line, why)))?;
        let sets = (0..states).map(|state| StateSet::from_iter([state as u8])).collect();
        Ok(Self { states, shape, symmetry, sets, transitions: Vec::new() })
    }
}

struct Variable {
    /// In the order written, which decides between two ways of matching one line.
    values: Vec<u8>,
    set: SetId,
}

/// What a word of a transition stands for.
#[derive(Clone, Copy)]
enum Term {
    Any(SetId),
    /// The value of the line's bound variable of this index.
    Bound(usize),
}

struct Reader<'a> {
    table: Table,
    variables: FxHashMap<&'a str, Variable>,
    set_ids: FxHashMap<StateSet, SetId>,
    /// The transitions so far, with each image counted even where two are alike.
    spelt_out: usize,
}

impl<'a> Reader<'a> {
    fn new(table: Table) -> Self {
        let set_ids = table.sets.iter().copied().zip(0..).collect();
        Self { table, variables: FxHashMap::default(), set_ids, spelt_out: 0 }
    }

    fn state(&self, word: &str) -> Result<u8, String> {
        match leading_number(word) {
            Some(state) if state < self.table.states => Ok(state as u8),
            Some(state) => Err(format!("there is no state {state}: n_states is {}", self.table.states)),
            None => Err(format!("\"{word:.24}\" is neither a state nor a variable")),
        }
    }

    /// Takes the likes of `a = {0, 1, b}`.
    fn read_variable(&mut self, text: &'a str) -> Result<(), String> {
        let mut words = text.split(['=', ' ', '{', ',', '}']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let (mut values, mut set) = (Vec::new(), StateSet::default());
        for word in words {
            let (listed, their_set) = match self.variables.get(word) {
                Some(variable) => (&variable.values[..], variable.set),
                None => {
                    let state = self.state(word)?;
                    (&[state][..], state.into())
                }
            };
            let union = set.union(self.table.sets[their_set as usize]);
            if union != set {
                values.extend(listed.iter().filter(|&&state| !set.contains(state)));
                set = union;
            }
        }
        if values.is_empty() {
            return Err(format!("the variable \"{name:.24}\" has no states"));
        }
        let set = *self.set_ids.entry(set).or_insert_with(|| {
            self.table.sets.push(set);
            self.table.sets.len() as SetId - 1
        });
        self.variables.insert(name, Variable { values, set });
        Ok(())
    }

    /// The inputs and then the output. As in Golly, anything after them is ignored.
    fn words<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, String> {
        let wanted = self.table.shape.places.len() + 1;
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let words: Vec<_> = if self.table.states <= 10 && digits > 1 && !text.contains(',') {
            (0..digits.min(wanted)).map(|at| &text[at..=at]).collect()
        } else {
            text.split([',', ' ']).filter(|word| !word.is_empty()).take(wanted).collect()
        };
        if words.len() < wanted {
            let shape = self.table.shape.name;
            return Err(format!("\"{text:.24}\" is not a {shape} transition, which has {wanted} entries"));
        }
        Ok(words)
    }

    fn read_transition(&mut self, text: &str) -> Result<(), String> {
        let words = self.words(text)?;
        // A variable that stands twice has one value. Golly counts through them in the order of their names.
        let is_repeated = |word: &&&str| words.iter().filter(|other| other == word).count() > 1;
        let bound: BTreeMap<_, _> = words
            .iter()
            .filter_map(|word| Some((*word, self.variables.get(word).filter(|_| is_repeated(&word))?)))
            .collect();
        let term = |word: &&str| match (bound.keys().position(|name| name == word), self.variables.get(word))
        {
            (Some(index), _) => Ok(Term::Bound(index)),
            (None, Some(variable)) => Ok(Term::Any(variable.set)),
            (None, None) => self.state(word).map(|state| Term::Any(state.into())),
        };
        let terms = words.iter().map(term).collect::<Result<Vec<_>, _>>()?;
        if matches!(terms.last(), Some(&Term::Any(set)) if set as usize >= self.table.states) {
            return Err(format!(
                "the output \"{:.24}\" is a variable that no input has",
                words[words.len() - 1]
            ));
        }

        let choices = bound.values().fold(1, |count, variable| variable.values.len().saturating_mul(count));
        self.spelt_out = self.spelt_out.saturating_add(choices.saturating_mul(self.table.image_count()));
        if self.spelt_out > MOST_TRANSITIONS {
            return Err(format!(
                "with its bound variables and symmetries, the table is over the limit of {MOST_TRANSITIONS} transitions"
            ));
        }
        for mut choice in 0..choices {
            let mut values = [0; 5];
            for (value, variable) in values.iter_mut().zip(bound.values()) {
                *value = variable.values[choice % variable.values.len()].into();
                choice /= variable.values.len();
            }
            let set_of = |index: usize| match terms[index] {
                Term::Any(set) => set,
                Term::Bound(variable) => values[variable],
            };
            let count = terms.len() - 1;
            let inputs = std::array::from_fn(|index| if index < count { set_of(index) } else { 0 });
            self.table.add_images(Transition { inputs, output: set_of(count) as u8 });
        }
        Ok(())
    }
}

impl Table {
    fn image_count(&self) -> usize {
        match &self.symmetry {
            Symmetry::Images(images) => images.len(),
            Symmetry::AnyOrder => 1,
        }
    }

    fn add_images(&mut self, written: Transition) {
        let Symmetry::Images(images) = &self.symmetry else { return self.transitions.push(written) };
        let first = self.transitions.len();
        for image in images {
            let inputs =
                std::array::from_fn(|place| image.get(place).map_or(0, |&from| written.inputs[from]));
            let transition = Transition { inputs, ..written };
            if !self.transitions[first..].contains(&transition) {
                self.transitions.push(transition);
            }
        }
    }
}
