//! How data is shown: as dots, as shaded ink, as the cells of a board, or as a heat map.

use super::axis::{Axis, Scale};
use super::cloud::Cloud;
use super::raster::{Colour, Sheet};
use crate::error::Result;

/// The most points that are drawn one by one.
pub(super) const MOST_DOTS: u64 = 3000;

const BLUE: Colour = [0x00, 0x72, 0xb2];
const VERMILION: Colour = [0xd5, 0x5e, 0x00];

/// Evenly spaced colours of viridis, the map by Stéfan van der Walt and Nathaniel Smith.
pub(super) const VIRIDIS: [Colour; 8] = [
    [68, 1, 84],
    [70, 50, 127],
    [54, 92, 141],
    [39, 127, 143],
    [31, 162, 136],
    [74, 194, 110],
    [160, 219, 57],
    [254, 232, 37],
];

/// What the points of a picture stand for.
#[derive(Clone)]
pub(super) enum Marks {
    Points,
    /// Points, and their mirrors in another colour.
    Pairs,
    /// Cells of a board, as unit squares.
    Cells,
    /// The same cells again with their values as weights, and the top of the colour scale.
    Heat(Cloud, f64),
}

/// The part of a picture between its axes.
pub(super) struct Panel<'a> {
    pub(super) axes: &'a [Axis; 2],
    /// In pixels.
    pub(super) size: [usize; 2],
    /// The factor by which marks and text are larger than usual.
    pub(super) zoom: f64,
}

impl Panel<'_> {
    /// SVG elements for the data, in pixels from the top left corner.
    pub(super) fn draw(&self, cloud: &Cloud, marks: &Marks) -> Result<String> {
        let cells = self.axes[0].length() * self.axes[1].length();
        let per_pixel = (cells / (self.size[0] * self.size[1]) as f64) as f32;
        // Such cells are too small and too few to be seen by the share of a pixel that they cover.
        let are_specks = per_pixel > 0.1 && (cloud.count as f64) < 0.02 * cells;
        match marks {
            Marks::Cells if !are_specks => {
                self.cells(cloud).image(|count, _| (BLUE, count / per_pixel))
            }
            Marks::Cells | Marks::Points => self.points(cloud, [0, 1], BLUE),
            Marks::Pairs => {
                Ok(self.points(cloud, [1, 0], VERMILION)? + &self.points(cloud, [0, 1], BLUE)?)
            }
            Marks::Heat(values, top) => {
                let sums = self.cells(values);
                let share = |count, pixel| f64::from(sums.get(pixel) / count) / top;
                self.cells(cloud)
                    .image(|count, pixel| (viridis(share(count, pixel)), count / per_pixel))
            }
        }
    }

    /// The weight in each pixel, where a point is a unit square.
    fn cells(&self, cloud: &Cloud) -> Sheet {
        Sheet::of(self.size, cloud, |start, axis| {
            let [from, to] = [0.0, cloud.side(axis).max(1.0)].map(|past| start[axis] - 0.5 + past);
            self.axes[axis].fraction(from)..self.axes[axis].fraction(to).min(1.0)
        })
    }

    /// Dots, or ink if they are too many. `order` says which coordinate goes along each axis.
    ///
    /// A point inks a small square. A pixel's shade is its ink against the most that a column has,
    /// so that a line is solid however many points make it, and a band shows its density.
    fn points(&self, cloud: &Cloud, order: [usize; 2], colour: Colour) -> Result<String> {
        let middle = |start: [f64; 2], axis: usize| {
            self.axes[axis].fraction(start[order[axis]] + cloud.side(order[axis]) / 2.0)
        };
        if cloud.count <= MOST_DOTS {
            let radius = self.zoom * (24.0 / (cloud.count as f64).sqrt()).clamp(1.1, 3.5);
            let dots = cloud.clumps().map(|(at, _)| {
                let x = middle(at, 0) * self.size[0] as f64;
                let y = (1.0 - middle(at, 1)) * self.size[1] as f64;
                format!("<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}'/>\n")
            });
            return Ok(format!("<g fill='{}'>\n{}</g>\n", css(colour), String::from_iter(dots)));
        }
        let sheet = Sheet::of(self.size, cloud, |start, axis| {
            let (middle, reach) = (middle(start, axis), self.zoom / self.size[axis] as f64);
            middle - reach..middle + reach
        });
        let mut peaks = sheet.peaks();
        // Only on a logarithmic axis does each column need a measure of its own.
        if self.axes[0].scale != Scale::Logarithmic {
            let mut inked: Vec<f32> = peaks.iter().copied().filter(|&peak| peak > 0.0).collect();
            inked.sort_unstable_by(f32::total_cmp);
            peaks.fill(inked.get(inked.len() / 4).copied().unwrap_or(0.0));
        }
        let square = (2.0 * self.zoom).powi(2) as f32;
        sheet.image(|points, [column, _]| {
            let (ink, peak) = (points * square, (peaks[column] * square).max(1.0));
            // However dense its column, a lone point keeps a visible shade.
            (colour, ink.min(1.0) * (0.3 + 0.7 * (ink / peak).powf(0.7)))
        })
    }
}

pub(super) fn css([red, green, blue]: Colour) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// The colour for a share of the top value.
fn viridis(share: f64) -> Colour {
    let place = share.clamp(0.0, 1.0) * (VIRIDIS.len() - 1) as f64;
    let [below, above] =
        [place.floor(), place.ceil()].map(|end| VIRIDIS[end as usize].map(f64::from));
    [0, 1, 2].map(|part| (below[part] + place.fract() * (above[part] - below[part])).round() as u8)
}
