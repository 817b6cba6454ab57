//! Runs the steps that turn one file, which is not a zip, into a pattern.

use super::challenge::{Challenge, Course, looks_like_challenge};
use super::error::ReadError;
use super::image_file::{self, Picture};
use super::limits::Limits;
use super::loaded::LoadedPattern;
use super::readers::{PatternBuilder, RuleChoice};
use super::rule_files::RuleSearch;
use super::text::{self, Text, bad_bytes, markup};
use super::{address, text_file};
use crate::link_address::PatternAddress;

pub fn read(bytes: Vec<u8>, limits: Limits, rule_search: &RuleSearch) -> Result<LoadedPattern, ReadError> {
    let unpacked = text::unpack(bytes, &limits)?;
    if let Some(picture) = Picture::decode(&unpacked)? {
        let mut builder = PatternBuilder::new(RuleChoice::new(rule_search, &[])?, limits);
        image_file::read(picture, &mut builder)?;
        return Ok(builder.finish()?.into());
    }
    text::refuse_known_binary_types(&unpacked)?;
    let text = text::decode(&unpacked, &limits)?;
    if let Some(address) = PatternAddress::parse(&text.content) {
        let file = address::as_file(address)?;
        return read_text(&text::decode(file.as_bytes(), &limits)?, limits, rule_search);
    }
    if looks_like_challenge(&text.content) && !markup::is_document(&text.content) {
        return read_challenge(&text, rule_search);
    }
    let Some(plain_text) = markup::remove(&text.content) else {
        return read_text(&text, limits, rule_search);
    };
    let without_markup = read_text(&plain_text, limits, rule_search);
    if markup::is_document(&text.content) {
        return without_markup;
    }
    // What looks like markup may be only words beside a pattern, and removing it would spoil the comments.
    match read_text(&text, limits, rule_search) {
        Ok(as_it_stands) if is_as_good(&as_it_stands, &without_markup) => Ok(as_it_stands),
        _ => without_markup,
    }
}

/// Whether a text is a whole pattern as it stands. Readers skip lines that they take for words, so success
/// alone does not show that no row or rule was hidden by a tag.
fn is_as_good(as_it_stands: &LoadedPattern, without_markup: &Result<LoadedPattern, ReadError>) -> bool {
    let Ok(without_markup) = without_markup else {
        return as_it_stands.warnings.is_empty();
    };
    let pattern = &as_it_stands.pattern;
    let other = &without_markup.pattern;
    // Names are compared, because a rule file's description is part of its rule.
    let has_same_rule = pattern.rule.map(|rule| rule.to_string()) == other.rule.map(|rule| rule.to_string());
    has_same_rule
        && pattern.cells == other.cells
        && pattern.topology == other.topology
        && pattern.generation == other.generation
        && as_it_stands.warnings.len() <= without_markup.warnings.len()
}

fn read_text(text: &Text, limits: Limits, rule_search: &RuleSearch) -> Result<LoadedPattern, ReadError> {
    // The pattern inside a challenge would otherwise be found, and the task lost without a word.
    if looks_like_challenge(&text.content) {
        return read_challenge(text, rule_search);
    }
    Ok(text_file::read(text, limits, rule_search)?.into())
}

fn read_challenge(text: &Text, rule_search: &RuleSearch) -> Result<LoadedPattern, ReadError> {
    let challenge = Challenge::parse(&text.content)?;
    let mut loaded = LoadedPattern::from(Course::of_one(challenge));
    if text.has_bad_bytes {
        loaded.warnings.extend(bad_bytes::warning(&text.content));
    }
    if let Some(rule) = rule_search.imposed {
        loaded.pattern.rule = Some(rule_search.find(rule)?);
    }
    Ok(loaded)
}
