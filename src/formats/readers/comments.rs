//! Reads the comment lines that several formats share, such as `#N Glider`, `#R 23/3` and `!Name: Glider`.

use super::builder::PatternBuilder;
use crate::formats::rule_field;
use crate::formats::text::lines::{Line, is_comment, starts_with_ignoring_case};

/// Whether a line is the label of Life 1.05 or Life 1.06.
pub fn is_life_label(line: &str) -> bool {
    starts_with_ignoring_case(line, "#Life 1.")
}

pub fn is_life106_label(line: &str) -> bool {
    starts_with_ignoring_case(line, "#Life 1.06")
}

/// What follows the `#P` that gives the position of a block of cells in Life 1.05 or Life 1.06.
pub fn block_position(line: &str) -> Option<&str> {
    line.strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Whether a line shows that cells have positions, which a format that has none would lose.
pub fn is_life_label_or_position(line: &str) -> bool {
    is_life_label(line) || block_position(line).is_some()
}

/// Reads a line that starts with `#` as a name, an author or a comment.
pub fn read_hash_comment(line: &str, builder: &mut PatternBuilder) {
    let (tag, text) = line.split_at_checked(2).unwrap_or((line, ""));
    let is_tagged = text.is_empty() || text.starts_with(char::is_whitespace);
    if !is_tagged {
        if !line.starts_with("#Life 1.") {
            builder.add_comment(after_tag(&line[1..]));
        }
        return;
    }
    match tag {
        "#N" | "#O" if text.is_empty() => {}
        "#N" if builder.credits().name.is_none() => builder.set_name(text),
        "#O" if builder.credits().author.is_none() => builder.set_author(text),
        "#C" | "#c" | "#D" | "#d" | "#N" | "#O" => builder.add_comment(after_tag(text)),
        _ => builder.add_comment(after_tag(&line[1..])),
    }
}

/// Reads a comment of Life 1.05, Life 1.06 or macrocell, where `#R` gives a rule and a bare `#N` means Life.
pub fn read_life_comment(line: &Line, builder: &mut PatternBuilder) {
    if let Some(rule) = marked_rule(line.text()) {
        read_rule_or_comment(line.number, rule, rule, builder);
    } else if line.text() == "#N" {
        builder.rule.note(line.number, "Life");
    } else {
        read_hash_comment(line.text(), builder);
    }
}

/// Reads a comment of plaintext, which starts with `!`, or is one of Life 1.05.
pub fn read_plaintext_comment(line: &Line, builder: &mut PatternBuilder) {
    let Some(text) = line.text().strip_prefix('!') else {
        read_life_comment(line, builder);
        return;
    };
    let comment = after_tag(text);
    let Some((key, value)) = key_and_value(text) else {
        builder.add_comment(comment);
        return;
    };
    match key.as_str() {
        "name" | "author" if value.is_empty() => {}
        "name" if builder.credits().name.is_none() => builder.set_name(value),
        "author" if builder.credits().author.is_none() => builder.set_author(value),
        "rule" => read_rule_or_comment(line.number, value, comment, builder),
        _ => builder.add_comment(comment),
    }
}

/// Whether a line is plaintext's `!Name:`.
pub fn is_plaintext_name(line: &str) -> bool {
    line.strip_prefix('!').and_then(key_and_value).is_some_and(|(key, _)| key == "name")
}

/// Splits `Name: Glider`, and puts the key in lower case.
fn key_and_value(text: &str) -> Option<(String, &str)> {
    let (key, value) = text.split_once(':')?;
    Some((key.trim().to_ascii_lowercase(), value.trim()))
}

/// One space belongs to the tag. Any more are indentation, and are kept.
fn after_tag(text: &str) -> &str {
    text.strip_prefix(char::is_whitespace).unwrap_or(text)
}

/// Takes what a line marks as the rule. If that is only a sentence, `comment` is kept instead.
pub fn read_rule_or_comment(line: usize, rule: &str, comment: &str, builder: &mut PatternBuilder) {
    if rule_field::is_sentence(rule) {
        builder.warn("a comment that is marked as the rule names none, and was kept as a comment");
        builder.add_comment(comment);
    } else {
        builder.rule.note(line, rule);
    }
}

/// What a comment marks as the rule: anything after `#R` and a space, or what is plainly a rule in the likes
/// of `#rB36/S23` and `#Rule: HighLife`.
pub fn marked_rule(comment: &str) -> Option<&str> {
    let after_r = comment.strip_prefix("#R").or(comment.strip_prefix("#r"))?;
    if after_r.starts_with([' ', '\t']) {
        return Some(after_r.trim());
    }
    let after_word = ["ules", "ule", "ULE"].iter().find_map(|ending| after_r.strip_prefix(ending));
    let rule = after_word.unwrap_or(after_r).trim_start_matches([' ', '\t', ':', '=']);
    let is_notation =
        rule.contains('/') && rule.contains(|c: char| c.is_ascii_digit()) && !rule.contains(' ');
    if is_notation || rule_field::is_known_rule(rule) { Some(rule) } else { None }
}

/// Reads a line that lies beside a code or an id: a comment, or words that are passed over.
pub fn read_line_beside_code(line: &Line, builder: &mut PatternBuilder) {
    let text = line.text();
    if text.starts_with('#') {
        read_life_comment(line, builder);
    } else if !text.is_empty() && !is_comment(text) {
        builder.skip_words();
    }
}
