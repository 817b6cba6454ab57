//! Reads an apgcode such as `xq4_6frc`, alone or in the address of its page on Catagolue.

use super::builder::PatternBuilder;
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, excerpt, is_comment};
use crate::geom::CellPos;
use crate::life::{CellSet, Pattern, Rule, name_of};

/// How the codes start that name a pattern without giving its cells.
const WITHOUT_CELLS: [&str; 3] = ["yl", "ov_", "zz_"];

/// Cells times generations: a larger code is taken on trust.
const MOST_CHECKED: u64 = 1_000_000;

/// The code that some text is, and the rule if it is an address that gives one.
fn split(text: &str) -> Option<(&str, Option<&str>)> {
    let (code, rule) = match text.split_once("/object/").filter(|_| text.starts_with("http")) {
        Some((_, path)) => {
            path.trim_end_matches('/').split_once('/').map_or((path, None), |(code, rule)| (code, Some(rule)))
        }
        None => (text.trim_matches(['"', '\'', '`']).trim_end_matches(['.', ',']), None),
    };
    let prefix = code.split_once('_')?.0.to_ascii_lowercase();
    let number = ["xs", "xp", "xq", "yl"].iter().find_map(|kind| prefix.strip_prefix(kind));
    let is_code = number.map_or(matches!(&*prefix, "ov" | "zz"), |number| number.parse::<u64>().is_ok());
    (is_code && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')).then_some((code, rule))
}

pub fn is_apgcode(text: &str) -> bool {
    split(text).is_some()
}

pub fn read(mut lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut has_code = false;
    while let Some(line) = lines.next() {
        match split(line.text()) {
            Some(_) if has_code => builder.warn_of_more_patterns(),
            Some((code, rule)) => {
                rule.map(|rule| builder.set_rule(line.number, rule)).transpose()?;
                read_code(&code.to_ascii_lowercase(), line.number, builder)?;
                has_code = true;
                if lines.clone().next().is_some_and(|next| may_be_its_rest(&next)) {
                    return Err(ReadError::at(
                        line.number,
                        "the apgcode may go on in the next line: put it on one",
                    ));
                }
            }
            None if line.text().starts_with('#') => builder.add_life_comment(&line)?,
            None if line.text().is_empty() || is_comment(line.text()) => {}
            None => builder.skip_words(),
        }
    }
    Ok(())
}

/// Mail and narrow columns wrap a long code anywhere.
fn may_be_its_rest(line: &Line) -> bool {
    let text = line.text();
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase())
}

/// After the `_` come bands of five rows, parted by `z`, with a base-32 digit for each column. `w` and `x` are
/// two and three empty columns, and `y` and a digit are from 4 to 39.
fn read_code(code: &str, line: usize, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let fault = |reason: &str| ReadError::at(line, format!("the apgcode {} {reason}", excerpt(code)));
    if WITHOUT_CELLS.iter().any(|start| code.starts_with(start)) {
        return Err(fault("does not give any cells: only those that start with xs, xp or xq do"));
    }
    let (prefix, body) = code.split_once('_').unwrap_or_default();
    if body.contains('_') {
        return Err(fault("has several states, and only two-state codes are read"));
    }
    let (mut at, mut population, mut size) = (CellPos::default(), 0, CellPos::default());
    let mut cells = Vec::new();
    let mut digits = body.chars().filter_map(|digit| digit.to_digit(36).map(i64::from));
    while let Some(digit) = digits.next() {
        match digit {
            32 | 33 => at.x += digit - 30,
            34 => at.x += 4 + digits.next().ok_or_else(|| fault("is cut short"))?,
            35 => at = CellPos::new(0, at.y + 5),
            column => {
                for row in (0..5).filter(|row| column >> row & 1 == 1) {
                    builder.add_run(line, at + CellPos::new(0, row), 1, 1)?;
                    cells.push((at + CellPos::new(0, row), 1));
                    (population, size) =
                        (population + 1, CellPos::new(size.x.max(at.x + 1), size.y.max(at.y + row + 1)));
                }
                at.x += 1;
            }
        }
    }
    if prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(population)) || population == 0 {
        return Err(fault(&format!("spells {population} cells, so it is cut short or mistyped")));
    }
    let rule = builder.pattern.rule.unwrap_or_default();
    if comes_back(&cells.into_iter().collect(), prefix, rule) == Some(false) {
        builder.warn(format!("under {rule} the cells do not repeat as their apgcode says: it is damaged, or is for another rule"));
    }
    builder.offset = CellPos::new(-(size.x / 2), -(size.y / 2));
    let name = name_of(code, rule).unwrap_or(code);
    builder.pattern.credits.name.get_or_insert_with(|| name.into());
    Ok(())
}

/// Whether the cells are the same after the period that a code starts with. None if that is too much to find out.
fn comes_back(cells: &CellSet, prefix: &str, rule: Rule) -> Option<bool> {
    let period: u64 = if prefix.starts_with("xs") { 1 } else { prefix[2..].parse().ok()? };
    let pattern = Pattern { cells: cells.clone().into(), rule: Some(rule), ..Pattern::default() };
    let is_quick = period <= 1000 && period * cells.population() <= MOST_CHECKED && !rule.is_long_range();
    let mut world = pattern.to_world(16).ok().filter(|_| is_quick)?;
    world.advance(period).ok()?;
    Some(world.live_cells().centred() == pattern.cells.centred())
}

#[cfg(test)]
mod tests {
    use crate::formats::read;

    #[test]
    fn a_code_is_read_as_people_pass_it_on() {
        let cells = |text: &str| read(text.into(), None).unwrap().pattern.cells.centred();
        for text in
            ["xq4_153", " `XQ4_153`\r\n", "Try this:\n\nxq4_153.", "https://example.org/object/xq4_153/b3s23"]
        {
            assert_eq!(cells(text), cells("3o$2bo$bo!"), "{text}");
        }
        assert_eq!(cells("xp9_1w1x1y11zzy0g"), cells("o2bo3bo5bo14$4bo!"));
        let rule = read("http://example.org/object/xp2_7/b36s23/".into(), None).unwrap().pattern.rule;
        assert_eq!(rule.unwrap().to_string(), "B36/S23");
    }

    #[test]
    fn a_damaged_code_is_refused_with_the_cause() {
        let warnings =
            ["xq4_6frc", "xq4_6fr", "xp3_7"].map(|code| read(code.into(), None).unwrap().warnings.len());
        assert_eq!(warnings, [0, 1, 1]);
        for (text, cause) in [
            ("xs6_69", "cut short or mistyped"),
            ("xq4_6y", "cut short"),
            ("xq4_6f\nrc", "next line"),
            ("xq4_", "0 cells"),
            ("xq1_3_3", "several states"),
            ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "does not give any cells"),
        ] {
            assert!(read(text.into(), None).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
