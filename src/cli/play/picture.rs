//! A picture from a file, at the size that the board has on the screen.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage, Rgba, imageops};

const MAX_BYTES: u64 = 64 << 20;
const MAX_PIXELS: u64 = 64_000_000;
/// No window has more half blocks along a side, so no more pixels are kept.
const KEPT_SIDE: u32 = 640;
/// What shows through where the picture is transparent. Both dark and light drawings read on it.
const BACKDROP: u16 = 160;

pub struct Picture {
    /// Absolute, so that a saved game finds it again.
    pub path: PathBuf,
    whole: RgbImage,
    /// As last fitted to the board.
    fitted: RgbImage,
}

impl Picture {
    /// Its size is checked before its pixels are read.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            whole: read(path).with_context(|| format!("cannot use {path:?} as a picture"))?,
            path: std::path::absolute(path)?,
            fitted: RgbImage::default(),
        })
    }

    /// Its width over its height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.whole.width()) / f64::from(self.whole.height())
    }

    /// Scales it to cover so many pixels. What is left over along one axis is cut, not squeezed.
    pub fn fit(&mut self, width: u32, height: u32) {
        if self.fitted.dimensions() == (width, height) {
            return;
        }
        let (all_across, all_down) = (self.whole.width(), self.whole.height());
        let across = (all_down * width / height).clamp(1, all_across);
        let down = (all_across * height / width).clamp(1, all_down);
        let middle = imageops::crop_imm(
            &self.whole,
            (all_across - across) / 2,
            (all_down - down) / 2,
            across,
            down,
        );
        self.fitted = imageops::thumbnail(&middle.to_image(), width, height);
    }

    /// A pixel of the fitted picture, darkened if it is on the seam between two tiles.
    pub fn pixel(&self, x: u16, y: u16, is_seam: bool) -> [u8; 3] {
        let Rgb(channels) = *self.fitted.get_pixel(x.into(), y.into());
        channels.map(|it| if is_seam { it / 3 * 2 } else { it })
    }
}

fn read(path: &Path) -> Result<RgbImage> {
    let file = fs::metadata(path)?;
    // Opening a pipe would wait for a writer.
    ensure!(file.is_file(), "it is not a file");
    ensure!(file.len() <= MAX_BYTES, "it is larger than 64 MiB");
    let mut reader = ImageReader::open(path)?;
    // Only its contents say what it is.
    reader.clear_format();
    let reader = reader.with_guessed_format()?;
    if !matches!(reader.format(), Some(ImageFormat::Png | ImageFormat::Jpeg)) {
        bail!("it is neither a PNG nor a JPEG");
    }
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    ensure!(
        (1..=MAX_PIXELS).contains(&pixels),
        "it is {width}x{height}, and the limit is 64 million pixels"
    );
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    // Blending comes first, or the hidden colour of transparent pixels would leak into the edges.
    if image.has_alpha() {
        let mut pixels = image.into_rgba8();
        pixels.pixels_mut().for_each(blend_with_backdrop);
        image = pixels.into();
    }
    if width.max(height) > KEPT_SIDE {
        image = image.thumbnail(KEPT_SIDE, KEPT_SIDE);
    }
    image.apply_orientation(orientation);
    Ok(image.into_rgb8())
}

fn blend_with_backdrop(Rgba([channels @ .., alpha]): &mut Rgba<u8>) {
    let opacity = u16::from(std::mem::replace(alpha, 255));
    for channel in channels {
        *channel = ((u16::from(*channel) * opacity + BACKDROP * (255 - opacity)) / 255) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transparent_pixels_do_not_darken_their_neighbours() {
        // White and transparent black, in stripes too fine to survive the shrinking.
        let stripes =
            image::RgbaImage::from_fn(2 * KEPT_SIDE, 2, |x, _| Rgba([[255, 0][x as usize % 2]; 4]));
        let file = tempfile::NamedTempFile::with_suffix(".png").unwrap();
        stripes.save(file.path()).unwrap();
        let halfway = (255 + BACKDROP).div_ceil(2) as u8;
        assert_eq!(read(file.path()).unwrap()[(9, 0)], Rgb([halfway; 3]));
    }
}
