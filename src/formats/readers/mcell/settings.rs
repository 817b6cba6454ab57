//! Reads MCell's settings, and spells its rule and board as Golly does.

use crate::formats::error::ReadError;
use crate::formats::readers::builder::PatternBuilder;
use crate::formats::readers::comments;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Lines;
use crate::geom::Size;

/// MCell spells the rules of these families as Golly does.
const FAMILIES_SPELT_ALIKE: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// Golly knows three rules of the family "Rules table" by name. The first table here is whole, and the other two
/// are how their tables start.
const WIREWORLD_TABLE: &str =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// Splits a line such as `#WRAP 1`.
pub fn keyword_and_value(line: &str) -> (&str, &str) {
    let (keyword, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword, value.trim())
}

pub fn is_mcell_header(keyword: &str) -> bool {
    keyword.eq_ignore_ascii_case("#MCell")
}

#[derive(Default)]
pub struct Settings {
    pub board: Option<Size>,
    wraps: bool,
    family: Option<String>,
    /// The values of all the `#RULE` lines are joined here, since a long table takes several.
    rule: String,
    /// A `#GOLLY` line names the rule in Golly's terms, and outranks the family and the rule.
    golly_rule: Option<String>,
    /// A fault in the rule is reported at this line.
    rule_line: usize,
}

impl Settings {
    /// Reads the settings and comments of the first pattern. They may come after its cells.
    pub fn read(lines: Lines, builder: &mut PatternBuilder) -> Result<Self, ReadError> {
        let mut settings = Self::default();
        let mut is_after_cells = false;
        for line in lines {
            let (keyword, value) = keyword_and_value(line.text());
            if is_after_cells && is_mcell_header(keyword) {
                break;
            }
            let is_not =
                |expected| ReadError::at(line.number, format!("{} is not {expected}", excerpt(value)));
            match keyword {
                "#L" => is_after_cells = true,
                "#GAME" => settings.family = Some(value.into()),
                "#RULE" => settings.rule.push_str(value),
                "#GOLLY" => {
                    settings.golly_rule = Some(value.into());
                    settings.rule_line = line.number;
                }
                "#BOARD" => {
                    let size = Size::parse(value).ok_or_else(|| is_not("a board such as 100x100"))?;
                    settings.board = if size == Size::new(0, 0) { None } else { Some(size) };
                }
                "#WRAP" => settings.wraps = value.parse::<u8>().map_err(|_| is_not("0 or 1"))? > 0,
                "#DIV" => {
                    builder.warn("MCell's diversities, such as noise and black holes, are not carried out")
                }
                "#C" | "#D" | "#d" | "#N" | "#O" => comments::read_hash_comment(line.text(), builder),
                _ => {}
            }
            if settings.golly_rule.is_none() && matches!(keyword, "#MCell" | "#GAME" | "#RULE") {
                settings.rule_line = line.number;
            }
        }
        Ok(settings)
    }

    /// Gives the rule and the board to the builder.
    pub fn note_rule(&self, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let mut field = match self.rule_for_golly() {
            Some(rule) => rule.to_string(),
            // The board still counts, so a rule is needed to carry its suffix.
            None if builder.rule.is_imposed() => "Life".to_string(),
            None => {
                let reason = format!("MCell's family of rules {} is not supported", excerpt(self.family()));
                return Err(ReadError::at(self.rule_line, reason));
            }
        };
        if let Some(size) = self.board {
            let edges = if self.wraps { 'T' } else { 'P' };
            field += &format!(":{edges}{},{}", size.width, size.height);
        }
        builder.rule.note(self.rule_line, &field);
        Ok(())
    }

    fn family(&self) -> &str {
        self.family.as_deref().unwrap_or("Life")
    }

    /// Gives None for a family that Golly has no spelling for.
    fn rule_for_golly(&self) -> Option<&str> {
        if let Some(rule) = &self.golly_rule {
            return Some(rule);
        }
        if self.rule == WIREWORLD_TABLE {
            return Some("WireWorld");
        }
        if self.rule.starts_with(HISTORY_TABLE) {
            return Some("LifeHistory");
        }
        if self.rule.starts_with(LIFE_TABLE) {
            return Some("Life");
        }
        if !FAMILIES_SPELT_ALIKE.iter().any(|family| family.eq_ignore_ascii_case(self.family())) {
            return None;
        }
        Some(if self.rule.is_empty() { "Life" } else { &self.rule })
    }

    /// Whether the rule is the longer form of the History table, which numbers its markings in its own way.
    pub fn has_long_history_table(&self) -> bool {
        let goes_on = self.rule.strip_prefix(HISTORY_TABLE).is_some_and(|rest| rest.starts_with(','));
        goes_on && self.golly_rule.is_none()
    }
}
