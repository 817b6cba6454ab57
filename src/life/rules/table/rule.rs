//! A rule file that has been compiled.

use crate::life::rules::family::{Family, StateStyle};
use crate::life::rules::step::{ByteRule, Range1Rule};

pub struct CompiledRuleFile {
    pub name: String,
    /// The text is kept so that a saved pattern can carry its rule.
    pub text: String,
    /// There is one for each state.
    pub styles: Vec<StateStyle>,
    pub is_hexagonal: bool,
    pub range1_rule: Box<dyn Range1Rule>,
}

impl Family for CompiledRuleFile {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        self.styles.len() as u16
    }

    fn byte_rule(&'static self) -> ByteRule {
        ByteRule::Range1(&*self.range1_rule)
    }

    fn state_styles(&self) -> Option<&[StateStyle]> {
        Some(&self.styles)
    }

    fn rule_file_text(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn is_hexagonal(&self) -> bool {
        self.is_hexagonal
    }
}
