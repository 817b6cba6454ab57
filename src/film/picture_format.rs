//! The formats that a picture can be saved in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PictureFormat {
    Png,
    Gif,
}

impl PictureFormat {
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
        assert_eq!(PictureFormat::of_file_name("glider.rle.png"), Some(PictureFormat::Png));
        assert_eq!(PictureFormat::of_file_name("GLIDER.GIF"), Some(PictureFormat::Gif));
        for name in ["glider.png.rle", "png", ".png", ""] {
            assert_eq!(PictureFormat::of_file_name(name), None, "{name}");
        }
    }
}
