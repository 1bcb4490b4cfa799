//! Makes a token's picture from an image file.

use std::io::Cursor;
use std::path::Path;

use image::imageops::FilterType;
use image::{ImageError, ImageFormat, ImageReader, Limits};

use crate::core::model::Picture;
use crate::error::{Error, Result};
use crate::store;

const SIDE: u32 = 128;
const LONGEST_SIDE: u32 = 8_000;

pub fn read(path: &Path) -> Result<Picture> {
    shrink(&store::read_bytes(path)?).map_err(|problem| {
        let cause = match problem {
            ImageError::Limits(_) => format!("it is too large; a picture may be {LONGEST_SIDE} pixels a side at most"),
            ImageError::Unsupported(_) => "it is not a PNG, JPEG or WebP picture".to_owned(),
            other => format!("the picture is damaged ({other})"),
        };
        Error::at(path.display(), cause)
    })
}

fn shrink(bytes: &[u8]) -> image::ImageResult<Picture> {
    let (mut reader, mut limits) = (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    let mut png = Cursor::new(Vec::new());
    reader
        .decode()?
        .resize_to_fill(SIDE, SIDE, FilterType::Triangle)
        .to_rgba8()
        .write_to(&mut png, ImageFormat::Png)?;
    Ok(Picture(png.into_inner().into()))
}

/// A picture in a stranger's file may be anything.
pub fn can_be_shown(Picture(png): &Picture) -> bool {
    let size = ImageReader::with_format(Cursor::new(png), ImageFormat::Png).into_dimensions();
    size.is_ok_and(|(width, height)| width.max(height) <= 4 * SIDE)
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, RgbImage};

    use super::*;

    #[test]
    fn a_photograph_becomes_a_small_square_and_anything_else_is_explained() {
        let folder = tempfile::tempdir().unwrap();
        let [photo, huge, cut, text] = ["a.jpg", "b.png", "c.png", "d.png"].map(|name| folder.path().join(name));
        RgbImage::new(300, 200).save(&photo).unwrap();
        GrayImage::new(LONGEST_SIDE + 1, 1).save(&huge).unwrap();
        let picture = read(&photo).unwrap();
        assert_eq!(image::load_from_memory(&picture.0).unwrap().to_rgba8().dimensions(), (SIDE, SIDE));
        std::fs::write(&cut, &picture.0[..60]).unwrap();
        std::fs::write(&text, "a goblin").unwrap();
        for (path, cause) in [(&huge, "too large"), (&cut, "damaged"), (&text, "not a PNG")] {
            assert!(read(path).unwrap_err().to_string().contains(cause), "{cause}");
        }
        assert!(can_be_shown(&picture) && !can_be_shown(&Picture(std::fs::read(huge).unwrap().into())));
    }
}
