//! Gets the text of a rich-text document.
//!
//! RTF is text among `{groups}`, control words such as `\par` or `\fs20`, and control symbols such as `\{`.

use std::iter::Peekable;
use std::str::Chars;

/// These control words start groups that are not part of the text.
const HIDDEN_GROUPS: [&str; 4] = ["fonttbl", "colortbl", "stylesheet", "info"];

enum Token {
    Character(char),
    GroupStart,
    GroupEnd,
    /// The rest of this group is not text.
    HideGroup,
    Formatting,
}

pub fn to_plain(rtf: &str) -> String {
    let mut text = String::new();
    let mut depth = 0usize;
    let mut hidden_group_depth = None;
    let mut characters = rtf.chars().peekable();
    while let Some(token) = next_token(&mut characters) {
        match token {
            Token::GroupStart => depth += 1,
            Token::GroupEnd => {
                if hidden_group_depth == Some(depth) {
                    hidden_group_depth = None;
                }
                depth = depth.saturating_sub(1);
            }
            Token::HideGroup if hidden_group_depth.is_none() => hidden_group_depth = Some(depth),
            Token::Character(character) if hidden_group_depth.is_none() => text.push(character),
            _ => {}
        }
    }
    text
}

fn next_token(characters: &mut Peekable<Chars>) -> Option<Token> {
    Some(match characters.next()? {
        '{' => Token::GroupStart,
        '}' => Token::GroupEnd,
        '\n' => Token::Formatting,
        '\\' if characters.peek()?.is_ascii_alphabetic() => control_word(characters),
        '\\' => control_symbol(characters)?,
        character => Token::Character(character),
    })
}

fn control_word(characters: &mut Peekable<Chars>) -> Token {
    let mut word = String::new();
    while let Some(letter) = characters.next_if(char::is_ascii_alphabetic) {
        word.push(letter);
    }
    // A number and one space belong to the word.
    while characters.next_if(|c| c.is_ascii_digit() || *c == '-').is_some() {}
    characters.next_if_eq(&' ');

    if word == "par" || word == "line" {
        Token::Character('\n')
    } else if HIDDEN_GROUPS.contains(&word.as_str()) {
        Token::HideGroup
    } else {
        Token::Formatting
    }
}

fn control_symbol(characters: &mut Peekable<Chars>) -> Option<Token> {
    Some(match characters.next()? {
        '*' => Token::HideGroup,
        '\'' => {
            let digits: String = characters.take(2).collect();
            escaped_character(&digits).map_or(Token::Formatting, Token::Character)
        }
        character => Token::Character(character),
    })
}

/// The two hexadecimal digits of `\'e9` give a character of RTF's default code page.
fn escaped_character(digits: &str) -> Option<char> {
    let byte = u8::from_str_radix(digits, 16).ok()?;
    encoding_rs::WINDOWS_1252.decode(&[byte]).0.chars().next()
}
