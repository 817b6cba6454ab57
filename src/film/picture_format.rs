//! The formats that a picture can be saved in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Png,
    Gif,
}

impl Kind {
    /// The format that the extension of a file's name asks for, in upper or lower case.
    pub fn of_file_name(name: &str) -> Option<Self> {
        let (stem, extension) = name.rsplit_once('.')?;
        // A hidden file such as `.png` has no extension.
        if stem.is_empty() {
            return None;
        }
        match extension.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_extension_counts() {
        assert_eq!(Kind::of_file_name("glider.rle.png"), Some(Kind::Png));
        assert_eq!(Kind::of_file_name("GLIDER.GIF"), Some(Kind::Gif));
        for name in ["glider.png.rle", "png", ".png", ""] {
            assert_eq!(Kind::of_file_name(name), None, "{name}");
        }
    }
}
