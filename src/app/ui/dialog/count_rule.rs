//! A rule that only counts neighbours, as the Rule dialog ticks and explains it.

/// The letter that ends a rule's name, and how many neighbours a cell then has.
const NEIGHBOURHOODS: [(&str, usize); 3] = [("H", 6), ("V", 4), ("", 8)];

pub struct CountRule {
    /// For each count of live neighbours, whether an empty cell is born.
    pub birth: Vec<bool>,
    pub survival: Vec<bool>,
    /// The number of states, if it is a Generations rule.
    states: Option<u16>,
    neighbourhood_letter: &'static str,
}

impl CountRule {
    /// Takes a rule's name as the program spells it, such as `B3/S23` or `345/2/4`. None for any other sort of rule.
    pub fn from_name(name: &str) -> Option<Self> {
        let (neighbourhood_letter, neighbours) =
            NEIGHBOURHOODS.into_iter().find(|(letter, _)| name.ends_with(letter))?;
        let parts: Vec<&str> = name.strip_suffix(neighbourhood_letter)?.split('/').collect();
        let (birth, survival, states) = match parts[..] {
            [birth, survival] => (birth.strip_prefix('B')?, survival.strip_prefix('S')?, None),
            [survival, birth, states] => (birth, survival, Some(states.parse().ok()?)),
            _ => return None,
        };
        Some(Self {
            birth: ticks_of(birth, neighbours)?,
            survival: ticks_of(survival, neighbours)?,
            states,
            neighbourhood_letter,
        })
    }

    pub fn name(&self) -> String {
        let birth = ticked_counts(&self.birth).concat();
        let survival = ticked_counts(&self.survival).concat();
        let letter = self.neighbourhood_letter;
        match self.states {
            None => format!("B{birth}/S{survival}{letter}"),
            Some(states) => format!("{survival}/{birth}/{states}{letter}"),
        }
    }

    /// What the name means, in a sentence.
    pub fn meaning(&self) -> String {
        let birth = match in_words(&self.birth) {
            Some(counts) if counts == "1" => "Born with 1 live neighbour".into(),
            Some(counts) => format!("Born with {counts} live neighbours"),
            None => "Never born".into(),
        };
        let survival = match in_words(&self.survival) {
            Some(counts) => format!("Survives with {counts}"),
            None => "Never survives".into(),
        };
        let fading = if self.states.is_some() { " The dead fade slowly." } else { "" };
        format!("{}: {birth}. {survival}.{fading}", self.name())
    }
}

fn ticks_of(digits: &str, neighbours: usize) -> Option<Vec<bool>> {
    let mut ticks = vec![false; neighbours + 1];
    for digit in digits.chars() {
        let count = digit.to_digit(10)? as usize;
        *ticks.get_mut(count)? = true;
    }
    Some(ticks)
}

fn ticked_counts(ticks: &[bool]) -> Vec<String> {
    let mut counts = Vec::new();
    for (count, &is_ticked) in ticks.iter().enumerate() {
        if is_ticked {
            counts.push(count.to_string());
        }
    }
    counts
}

/// A list such as "3, 6 or 8". None if nothing is ticked.
fn in_words(ticks: &[bool]) -> Option<String> {
    let mut counts = ticked_counts(ticks);
    let last = counts.pop()?;
    Some(if counts.is_empty() { last } else { format!("{} or {last}", counts.join(", ")) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rule_that_counts_is_taken_and_it_keeps_its_name() {
        for name in ["B3/S23", "B/S", "B2/S34H", "B13/S012V", "345/2/4", "/2/3H"] {
            assert_eq!(CountRule::from_name(name).unwrap().name(), name);
        }
        for name in ["B2-a/S12", "B3/S23History", "B2o/S2m34H", "WireWorld", "W30", ""] {
            assert!(CountRule::from_name(name).is_none(), "{name}");
        }
    }
}
