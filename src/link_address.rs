//! Tells web addresses from other text, and our own links from the addresses of other Life sites.
//! `launch::link` knows what is in one of ours.

use percent_encoding::percent_decode_str;

/// Where a site has the name of a pattern: at the end of a path that starts so, or under this key of the query.
const NAMES_IN_PATHS: [&str; 3] =
    ["conwaylife.com/wiki/", "conwaylife.com/patterns/", "playgameoflife.com/lexicon/"];
const NAMES_IN_QUERIES: [(&str, &str); 2] = [("conwaylife.com/", "title"), ("copy.sh/life", "pattern")];

/// What the address of a pattern on another site holds.
#[derive(Debug, PartialEq)]
pub enum PatternAddress {
    Cells { rle: String, rule: Option<String>, name: Option<String> },
    Named(String),
}

/// Whether a text is a web address and nothing else. A `file:` address is a path, unless it is a link to a saved page.
pub fn is_web_address(text: &str) -> bool {
    let is_file = text.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("file:"));
    if is_file { fragment_of(text).is_some() } else { without_scheme(text).is_some() }
}

fn without_scheme(text: &str) -> Option<&str> {
    // Mail and chat programs put these signs round an address.
    let text = text.trim().trim_start_matches('<').trim_end_matches('>');
    if text.contains('\n') {
        return None;
    }
    for scheme in ["http://", "https://", "file://"] {
        if text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)) {
            return Some(&text[scheme.len()..]);
        }
    }
    // People leave the scheme off an address that they type.
    let mut known_starts = NAMES_IN_PATHS.into_iter().chain(NAMES_IN_QUERIES.map(|(start, _)| start));
    known_starts.any(|start| text.trim_start_matches("www.").starts_with(start)).then_some(text)
}

/// The part after the `#`, if a text is one of our links and nothing else. The host does not matter.
pub fn fragment_of(text: &str) -> Option<&str> {
    let (_, fragment) = without_scheme(text)?.split_once('#')?;
    if fragment.is_empty() || PatternAddress::parse(text).is_some() { None } else { Some(fragment) }
}

impl PatternAddress {
    pub fn parse(text: &str) -> Option<Self> {
        let address = without_scheme(text)?.trim_start_matches("www.");
        let address = address.split('#').next()?;
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let value_of =
            |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        let words_of = |key: &str| Some(decoded(&value_of(key)?.replace('+', " ")));

        if let Some(rle) = words_of("rle") {
            return Some(Self::Cells { rle, rule: value_of("rule").map(decoded), name: words_of("name") });
        }
        for (start, key) in NAMES_IN_QUERIES {
            if path.starts_with(start)
                && let Some(name) = words_of(key)
            {
                return Some(Self::named(&name));
            }
        }
        let name = NAMES_IN_PATHS.iter().find_map(|start| path.strip_prefix(start))?;
        Some(Self::named(&decoded(name)))
    }

    fn named(name: &str) -> Self {
        Self::Named(
            name.trim_end_matches('/').trim_end_matches(".rle").trim_end_matches(".cells").replace('_', " "),
        )
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}
