//! Pixels: binned data as an image for the SVG, and the whole SVG as a PNG.

use std::fmt;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use resvg::{tiny_skia, usvg};

use super::cloud::Cloud;
use crate::error::{Error, Result};

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

/// The most bytes for each pixel that an image takes: two sheets, its pixels and their code.
pub(super) const IMAGE_BYTES: u64 = 16;

/// The bytes for each pixel that [`render`] takes: the canvas, a copy of its colours, and their code.
pub(super) const RENDER_BYTES: u64 = 8;

/// An amount in each pixel, by column and then by row from the bottom.
pub(super) struct Sheet {
    size: [usize; 2],
    amounts: Vec<f32>,
}

impl Sheet {
    /// Shares the weight of each clump evenly over a rectangle. `span` gives that from the clump's
    /// start, along one axis and in fractions of the sheet's side.
    pub(super) fn of(
        size: [usize; 2],
        cloud: &Cloud,
        span: impl Fn([f64; 2], usize) -> Range<f64>,
    ) -> Self {
        let mut amounts = vec![0.0; size[0] * size[1]];
        for (start, weight) in cloud.clumps() {
            let [columns, rows] = [0, 1].map(|axis| overlaps(span(start, axis), size[axis]));
            for (column, width) in columns {
                for (row, height) in rows.clone() {
                    amounts[column * size[1] + row] += weight * width * height;
                }
            }
        }
        Self { size, amounts }
    }

    pub(super) fn get(&self, [column, row]: [usize; 2]) -> f32 {
        self.amounts[column * self.size[1] + row]
    }

    /// The greatest amount in each column.
    pub(super) fn peaks(&self) -> Vec<f32> {
        let peak = |column: &[f32]| column.iter().copied().fold(0.0, f32::max);
        self.amounts.chunks(self.size[1]).map(peak).collect()
    }

    /// An SVG element that shows it. `paint` gives the colour and the opacity for an amount in a
    /// pixel. An empty pixel is clear.
    pub(super) fn image(&self, paint: impl Fn(f32, [usize; 2]) -> (Colour, f32)) -> Result<String> {
        let [width, height] = self.size;
        let mut rgba = Vec::with_capacity(4 * width * height);
        for pixel in (0..height).rev().flat_map(|row| (0..width).map(move |column| [column, row])) {
            let amount = self.get(pixel);
            let ([red, green, blue], opacity) =
                if amount > 0.0 { paint(amount, pixel) } else { ([0; 3], 0.0) };
            // Sixteen shades look smooth, and compress far better than 256.
            rgba.extend([red, green, blue, 17 * (opacity.min(1.0) * 15.0).round() as u8]);
        }
        let png = encode(&rgba, [width as u32, height as u32], png::ColorType::Rgba)?;
        Ok(format!(
            "<image width='{width}' height='{height}' image-rendering='optimizeSpeed' \
             xlink:href='data:image/png;base64,{}'/>\n",
            BASE64_STANDARD.encode(png)
        ))
    }
}

/// Each of `pixels` that `span` meets, with the share of the span that it holds.
fn overlaps(span: Range<f64>, pixels: usize) -> impl Iterator<Item = (usize, f32)> + Clone {
    let start = span.start * pixels as f64;
    let end = (span.end * pixels as f64).max(start + 1e-6);
    (start as usize..pixels.min(end.ceil() as usize)).map(move |pixel| {
        (pixel, ((end.min(pixel as f64 + 1.0) - start.max(pixel as f64)) / (end - start)) as f32)
    })
}

/// An opaque SVG as a PNG.
pub(super) fn render(svg: &str, size: [u32; 2]) -> Result<Vec<u8>> {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    let tree = usvg::Tree::from_str(svg, &options).map_err(failed)?;
    let mut pixmap = tiny_skia::Pixmap::new(size[0], size[1]).ok_or_else(|| failed("no pixels"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    let rgb = pixmap.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    encode(&rgb.collect::<Vec<_>>(), size, png::ColorType::Rgb)
}

fn encode(pixels: &[u8], [width, height]: [u32; 2], colours: png::ColorType) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colours);
    // A chart repeats a few colours, which filtering would only scramble.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}

/// A failure inside one of the libraries that draw and encode.
fn failed(error: impl fmt::Display) -> Error {
    std::io::Error::other(format!("cannot draw the picture: {error}")).into()
}
