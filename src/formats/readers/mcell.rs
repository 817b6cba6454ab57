//! Reads the files of Mirek's Cellebration: settings such as `#RULE`, then cells on `#L` lines.

use super::builder::{self, PatternBuilder};
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, excerpt, is_comment};
use crate::geom::{CellPos, CellRect, Size};

/// The families whose rules MCell spells as Golly does.
const SAME_SPELLING: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// Rules of the family "Rules table" that Golly knows under other names: one whole, and the start of two.
const WIREWORLD_TABLE: &str =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// The keyword of a line such as `#WRAP 1`, and its value.
fn setting<'a>(line: &'a Line) -> (&'a str, &'a str) {
    let (key, value) = line.text().split_once(char::is_whitespace).unwrap_or((line.text(), ""));
    (key, value.trim())
}

#[derive(Default)]
struct Settings {
    family: Option<String>,
    /// A long table goes on over several lines.
    rule: String,
    /// From `#GOLLY`, which names the rule in Golly's terms.
    golly_rule: Option<String>,
    rule_line: usize,
    board: Option<Size>,
    wraps: bool,
}

impl Settings {
    fn read(lines: Lines, builder: &mut PatternBuilder) -> Result<Self, ReadError> {
        let (mut settings, mut has_cells) = (Self::default(), false);
        for line in lines {
            let (key, value) = setting(&line);
            let expected = |what| ReadError::at(line.number, format!("{} is not {what}", excerpt(value)));
            match key {
                "#L" => has_cells = true,
                _ if has_cells && is_header(key) => break,
                "#GAME" => settings.family = Some(value.into()),
                "#RULE" => settings.rule.push_str(value),
                "#GOLLY" => settings.golly_rule = Some(value.into()),
                "#BOARD" => {
                    let size = Size::parse(value).ok_or_else(|| expected("a board such as 100x100"))?;
                    settings.board = Some(size).filter(|&size| size != Size::new(0, 0));
                }
                "#WRAP" => settings.wraps = value.parse::<u8>().map_err(|_| expected("0 or 1"))? > 0,
                "#DIV" => {
                    builder.warn("MCell's diversities, such as noise and black holes, are not carried out")
                }
                "#D" | "#d" | "#C" => builder.add_comment(value),
                "#N" | "#O" => builder.add_tagged(line.text()),
                _ => {}
            }
            if matches!(key, "#MCell" | "#GAME" | "#RULE" | "#GOLLY") && settings.golly_rule.is_none()
                || key == "#GOLLY"
            {
                settings.rule_line = line.number;
            }
        }
        Ok(settings)
    }

    /// The rule as Golly spells it, or the name of a family that has no such spelling.
    fn rule(&self) -> Result<&str, &str> {
        let family = self.family.as_deref().unwrap_or("Life");
        match &self.golly_rule {
            Some(rule) => Ok(rule),
            None if self.rule == WIREWORLD_TABLE => Ok("WireWorld"),
            None if self.rule.starts_with(HISTORY_TABLE) => Ok("LifeHistory"),
            None if self.rule.starts_with(LIFE_TABLE) => Ok("Life"),
            None if !SAME_SPELLING.iter().any(|name| name.eq_ignore_ascii_case(family)) => Err(family),
            None if self.rule.is_empty() => Ok("Life"),
            None => Ok(&self.rule),
        }
    }

    fn apply(&self, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let rule = match self.rule() {
            Ok(rule) => rule,
            Err(_) if builder.rule_is_imposed() => "Life",
            Err(family) => {
                let reason = format!("MCell's family of rules {} is not supported", excerpt(family));
                return Err(ReadError::at(self.rule_line, reason));
            }
        };
        let edges = if self.wraps { 'T' } else { 'P' };
        let board = self.board.map(|size| format!(":{edges}{},{}", size.width, size.height));
        builder.set_rule(self.rule_line, &format!("{rule}{}", board.unwrap_or_default()))
    }

    /// The longer form of the History table numbers its markings in another way than LifeHistory.
    fn renumber(&self, state: u32) -> u32 {
        let is_longer = self.rule.strip_prefix(HISTORY_TABLE).is_some_and(|rest| rest.starts_with(','));
        match state {
            _ if !is_longer || self.golly_rule.is_some() => state,
            3 => 5,
            5 => 3,
            8 => 4,
            _ => state,
        }
    }
}

/// Reads the runs, which are those of RLE but for `a` to `j` before a capital.
#[derive(Default)]
struct Runs {
    at: CellPos,
    count: i64,
    prefix: u32,
    bounds: Option<CellRect>,
}

impl Runs {
    fn read(
        &mut self,
        line: usize,
        text: &str,
        settings: &Settings,
        builder: &mut PatternBuilder,
    ) -> Result<(), ReadError> {
        for (at, character) in text.char_indices() {
            let length = self.count.max(1);
            match character {
                ' ' | '\t' => continue,
                'A'..='X' => {
                    let number = std::mem::take(&mut self.prefix) + (character as u32 - '@' as u32);
                    // MCell also saves the colours that it gives to live cells by age.
                    let state = builder.state(line, settings.renumber(number)).unwrap_or_else(|_| {
                        builder.warn("cells in states that the rule does not have were read as live");
                        1
                    });
                    if state > 0 {
                        builder.add_run(line, self.at, length, state)?;
                    }
                    let run = CellRect::spanning(self.at, self.at + CellPos::new(length - 1, 0));
                    self.bounds = Some(self.bounds.map_or(run, |bounds| bounds.union(run)));
                    self.at.x += length;
                }
                '.' if self.prefix == 0 => self.at.x += length,
                '$' if self.prefix == 0 => self.at = CellPos::new(0, self.at.y + length),
                '0'..='9' if self.prefix == 0 => {
                    self.count = self.count * 10 + i64::from(character as u8 - b'0')
                }
                'a'..='j' if self.prefix == 0 => self.prefix = 24 * (character as u32 - 'a' as u32 + 1),
                _ => return Err(not_cells(line, &text[at..])),
            }
            if self.count.max(self.at.x).max(self.at.y) > CellPos::LIMIT {
                return Err(builder::too_far(line));
            }
            if !matches!(character, '0'..='9' | 'a'..='j') {
                self.count = 0;
            }
        }
        Ok(())
    }
}

fn is_header(key: &str) -> bool {
    key.eq_ignore_ascii_case("#MCell")
}

pub fn read(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let settings = Settings::read(lines.clone(), builder)?;
    settings.apply(builder)?;
    let (mut runs, mut last_cells, mut words_after_cells) = (Runs::default(), None, None::<Line>);
    for line in lines.filter(|line| !line.text().is_empty()) {
        // Mail wraps long lines.
        let is_wrapped = last_cells == Some(line.number - 1)
            && line.text().chars().all(|c| matches!(c, '0'..='9' | '.' | '$' | 'A'..='X'));
        let cells = match setting(&line) {
            ("#L", cells) => cells,
            (key, _) if is_header(key) && last_cells.is_some() => {
                builder.warn_of_more_patterns();
                break;
            }
            _ if is_wrapped => line.text(),
            _ if is_comment(line.text()) || last_cells.is_none() => continue,
            _ if line.text().contains('$') => return Err(not_cells(line.number, line.text())),
            _ => {
                builder.skip_words();
                words_after_cells.get_or_insert(line);
                continue;
            }
        };
        if let Some(words) = &words_after_cells {
            return Err(not_cells(words.number, words.text()));
        }
        runs.read(line.number, cells, &settings, builder)?;
        last_cells = Some(line.number);
    }
    if let Some(line) = last_cells.filter(|_| runs.count > 0 || runs.prefix > 0) {
        return Err(ReadError::at(line, "the cells end in the middle of a run"));
    }
    if let Some((board, cells)) = settings.board.map(CellRect::centred).zip(runs.bounds) {
        // MCell centres the pattern, and gives an odd cell of margin to the left and the top.
        let margin = |side: i64, filled: i64| (side + 1 - filled) / 2;
        builder.offset = board.min
            + CellPos::new(margin(board.width(), cells.width()), margin(board.height(), cells.height()));
    }
    Ok(())
}

fn not_cells(line: usize, text: &str) -> ReadError {
    ReadError::at(line, format!("{} is not a run of MCell's cells", excerpt(text)))
}
