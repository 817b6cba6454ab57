//! Tells a link from other text. `launch::link` knows what is in one.

/// The part after the `#`, if a text is a link and nothing else. The host does not matter.
pub fn fragment_of(text: &str) -> Option<&str> {
    // Mail and chat programs put these signs round an address.
    let text = text.trim().trim_start_matches('<').trim_end_matches('>');
    let (address, fragment) = text.split_once('#')?;
    let (scheme, _) = address.split_once("://")?;
    let is_web_address = ["http", "https", "file"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
    if is_web_address && !fragment.is_empty() && !text.contains('\n') { Some(fragment) } else { None }
}
