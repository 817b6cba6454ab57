//! The formats that a picture can be saved in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PictureFormat {
    Png,
    Gif,
    Svg,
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
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }

    /// Whether Save writes the cells alone under this name. It has no flags, so the name has to say.
    pub fn is_name_of_plain_picture(name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        name.ends_with(".plain.png") || name.ends_with(".plain.gif") || name.ends_with(".svg")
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
