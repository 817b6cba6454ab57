//! Gets the text of a web page, or of a piece of one.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::lines::is_comment;

const HIDDEN_ELEMENTS: [&[u8]; 3] = [b"script", b"style", b"title"];

/// Drops the tags. Those that hold code become a forum's fences, so that the pattern is found among the prose.
pub fn to_plain(html: &str) -> String {
    let html = escape_stray_less_than_signs(html);
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = PageText::default();
    for Ok(token) in Tokenizer::new_with_emitter(html.as_str(), emitter) {
        match token {
            Token::StartTag(tag) => {
                page.is_hidden = HIDDEN_ELEMENTS.contains(&tag.name.as_slice());
                page.add_tag(&tag.name);
            }
            Token::EndTag(tag) => {
                page.is_hidden = false;
                page.add_tag(&tag.name);
            }
            Token::String(words) => page.add_words(&String::from_utf8_lossy(&words)),
            _ => {}
        }
    }
    page.text
}

/// The text that a browser would show, so far.
#[derive(Default)]
struct PageText {
    text: String,
    is_hidden: bool,
    is_after_line_break: bool,
}

impl PageText {
    fn add_tag(&mut self, name: &[u8]) {
        self.is_after_line_break = false;
        match name {
            b"br" => {
                self.text.push('\n');
                self.is_after_line_break = true;
            }
            b"p" | b"div" | b"li" | b"tr" | b"h1" | b"h2" | b"h3" => {
                self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
                if !self.text.ends_with('\n') {
                    self.text.push('\n');
                }
                self.is_after_line_break = true;
            }
            // Either end of a block of code is a fence between a pattern and the prose round it.
            b"pre" | b"code" | b"textarea" => self.text.push_str("[code]"),
            _ => {}
        }
    }

    fn add_words(&mut self, words: &str) {
        if self.is_hidden {
            return;
        }
        // After a tag that breaks the line, a further break and its indentation only lay out the source.
        let trimmed = words.trim_ascii_start();
        let white_space = &words[..words.len() - trimmed.len()];
        let is_layout = self.is_after_line_break && white_space.contains('\n');
        self.text.push_str(if is_layout { trimmed } else { words });
        self.is_after_line_break = false;
    }
}

/// People write `n<m` beside a pattern, and a browser would take that for a tag that swallows the cells.
///
/// So a `<` is escaped if no `>` comes before the next one, or if it is in a pattern's comment and its tag would
/// reach past that line.
fn escape_stray_less_than_signs(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut words_before = pieces.next().unwrap_or("");
    let mut escaped = words_before.to_string();
    let mut is_in_comment = false;
    for piece in pieces {
        is_in_comment = match words_before.rsplit_once('\n') {
            Some((_, last_line)) => starts_pattern_comment(last_line),
            None => is_in_comment || starts_pattern_comment(words_before),
        };
        let is_harmless = |tag: &str| !is_in_comment || !swallows_later_lines(tag);
        match piece.split_once('>') {
            Some((tag, words)) if is_harmless(tag) => {
                escaped.push('<');
                words_before = words;
                // A closing tag or a break ends the comment, even in a page that is all one line.
                if tag.starts_with('/') || tag.starts_with("br") {
                    is_in_comment = false;
                }
            }
            _ => {
                escaped.push_str("&lt;");
                words_before = piece;
            }
        }
        escaped.push_str(piece);
    }
    escaped
}

fn starts_pattern_comment(line: &str) -> bool {
    is_comment(line.trim_start_matches(['>', ' ', '\t']))
}

fn swallows_later_lines(tag: &str) -> bool {
    let name = tag.split_once(' ').map_or(tag, |(name, _)| name).to_ascii_lowercase();
    let opens_html_comment = tag.starts_with("!--") && !tag.ends_with("--");
    let opens_raw_text = html5gum::naive_next_state(name.as_bytes()).is_some();
    tag.contains('\n') || opens_html_comment || opens_raw_text
}
