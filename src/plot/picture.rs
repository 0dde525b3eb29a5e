//! The kinds of picture, and their encodings.

use std::fmt;
use std::hint::black_box;
use std::ops::{Range, RangeInclusive};

use super::axis::{Axis, Scale};
use super::cloud::Cloud;
use super::marks::{MOST_DOTS, Marks};
use super::{chart, raster};
use crate::arith::Quadratic;
use crate::error::{Error, Result};
use crate::limits::{Buffer, Limits};
use crate::position::{Board, Position};
use crate::table::GrundyTable;

/// A chart with axes and a title, ready to be encoded.
///
/// A picture reads its input once, at some nanoseconds a point, and holds at most 50 MB. A few
/// thousand points are drawn as dots. More are binned, and shaded by their density. Encoding takes
/// time and memory in proportion to the pixels, under the picture's [limits](Self::with_limits).
/// Any call is refused with [`Error::OutOfMemory`] if the system has too little.
#[derive(Clone)]
pub struct Picture {
    pub(super) title: String,
    pub(super) size: [u32; 2],
    pub(super) axes: [Axis; 2],
    pub(super) cloud: Cloud,
    pub(super) marks: Marks,
    limits: Limits,
}

impl Picture {
    /// The widths and heights that are allowed, in pixels.
    const SIDES: RangeInclusive<u32> = 240..=4096;

    /// The pairs `(x, y)` of a symmetric game in blue, and their mirrors in orange.
    ///
    /// # Errors
    /// The first error in `pairs`.
    pub fn pairs(pairs: impl IntoIterator<Item = Result<Position>>) -> Result<Self> {
        let cloud = gather(pairs, |pair| Some(place(pair)))?;
        let largest = cloud.extent(0).end.max(cloud.extent(1).end).max(1.0);
        let axes = ["x", "y"].map(|name| Axis::new(name, Scale::Whole, 0.0..largest, 0.015));
        Ok(Self::new("P-positions", axes, cloud, Marks::Pairs))
    }

    /// The `positions` that lie on `board`, as its cells.
    ///
    /// # Errors
    /// The first error in `positions`, or a board without cells.
    pub fn p_positions(
        positions: impl IntoIterator<Item = Result<Position>>,
        board: Board,
    ) -> Result<Self> {
        let axes = board_axes(board)?;
        let cloud = gather(positions, |at| board.contains(at).then(|| place(at)))?;
        Ok(Self::new("P-positions", axes, cloud, Marks::Cells))
    }

    /// The ratio `y/x` against `x`, on a logarithmic scale of `x`, so that a beam is a level line.
    /// It starts at `x = 1`, or at 10 if the pairs pass 1000, since the first ratios are wild.
    ///
    /// # Errors
    /// The first error in `pairs`.
    pub fn ratios(pairs: impl IntoIterator<Item = Result<Position>>) -> Result<Self> {
        // The first pairs wait in `all`, which is dropped as soon as one passes 1000.
        let (mut all, mut later) = (Some(Cloud::new()), Cloud::new());
        for pair in pairs {
            let Position { x, y } = pair?;
            let point = [(x as f64).log10(), y as f64 / x as f64];
            match &mut all {
                Some(_) if x > 1000 => all = None,
                Some(all) if x > 0 => all.add(point, 1.0)?,
                _ => {}
            }
            if x >= 10 {
                later.add(point, 1.0)?;
            }
        }
        let cloud = all.unwrap_or(later);
        // A whole decade has at least two ticks.
        let Range { start, end } = cloud.extent(0);
        let decades = start.floor()..end.max(start.floor() + 1.0);
        let x = Axis::new("x", Scale::Logarithmic, decades, 0.015);
        let y = Axis::new("y / x", Scale::Real, cloud.extent(1), 0.05);
        Ok(Self::new("Ratio of the heaps", [x, y], cloud, Marks::Points))
    }

    /// The deviation `y − slope·x` against `x`. It is computed in floating point, to about 10⁻¹⁶
    /// of `y`.
    ///
    /// # Errors
    /// The first error in `pairs`, or a slope past ±2⁶⁴.
    pub fn deviations(
        pairs: impl IntoIterator<Item = Result<Position>>,
        slope: &Quadratic,
    ) -> Result<Self> {
        let factor = slope.to_f64();
        if factor.abs() > u64::MAX as f64 {
            let requirement = "no heaps have a ratio past 2^64";
            return Err(Error::invalid_parameter("the slope", slope, requirement));
        }
        let deviation = |[x, y]: [f64; 2]| [x, (-factor).mul_add(x, y)];
        let cloud = gather(pairs, |pair| Some(deviation(place(pair))))?;
        let name = match (factor.abs() * 1e6).round() / 1e6 {
            _ if *slope == Quadratic::phi() => "y − φx".to_owned(),
            size => format!("y {} {size} x", if factor < 0.0 { '+' } else { '−' }),
        };
        let x = Axis::new("x", Scale::Whole, cloud.extent(0), 0.015);
        let y = Axis::new(&name, Scale::Real, cloud.extent(1), 0.05);
        Ok(Self::new("Deviation from a line", [x, y], cloud, Marks::Points))
    }

    /// A heat map of Grundy values, with its colour scale. A pixel that covers several cells shows
    /// their mean, and cells outside the game's region are blank.
    ///
    /// # Errors
    /// A board without cells.
    pub fn grundy_table(table: &GrundyTable) -> Result<Self> {
        let (axes, mut cells, mut values) =
            (board_axes(table.board())?, Cloud::new(), Cloud::new());
        for (cell, value) in table.iter() {
            cells.add(place(cell), 1.0)?;
            values.add(place(cell), value.0 as f32)?;
        }
        let top = table.max().unwrap_or_default().0.max(1) as f64;
        Ok(Self::new("Grundy values", axes, cells, Marks::Heat(values, top)))
    }

    fn new(title: &str, axes: [Axis; 2], cloud: Cloud, marks: Marks) -> Self {
        // Only the axes of plain points have different units.
        let size = if matches!(marks, Marks::Points) {
            [960, 600]
        } else {
            chart::size_for(&axes, &marks)
        };
        Self { title: title.to_owned(), size, axes, cloud, marks, limits: Limits::new() }
    }

    /// Sets the title: one line of any text. A long one is set smaller, and cut after 200
    /// characters.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        // XML has no way to write these characters.
        let is_text = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
        let title = title.chars().take(200).map(|c| if is_text(c) { c } else { ' ' }).collect();
        Self { title, ..self }
    }

    /// Sets the size in pixels.
    ///
    /// # Errors
    /// A side has fewer than 240 pixels, or more than 4096.
    pub fn with_size(self, width: u32, height: u32) -> Result<Self> {
        let sides = Self::SIDES;
        if !sides.contains(&width) || !sides.contains(&height) {
            let requirement = format!("a side has {} to {} pixels", sides.start(), sides.end());
            let size = format!("{width}x{height}");
            return Err(Error::invalid_parameter("the size", size, requirement));
        }
        Ok(Self { size: [width, height], ..self })
    }

    /// Sets the limits on encoding, which count what the picture holds too. They are checked before
    /// it starts.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The picture as SVG, in which the title and labels are text. Binned points and heat maps are
    /// an embedded image, so the file stays small however much they hold.
    ///
    /// # Errors
    /// A refusal under the [limits](Self::with_limits), or [`Error::Io`] if an encoder fails.
    pub fn to_svg(&self) -> Result<String> {
        self.afford(0)?;
        chart::svg(self)
    }

    /// The picture as PNG. Its text is set in DejaVu Sans, which is built in. That has Latin, Greek
    /// and Cyrillic letters and mathematical signs, but no Chinese, Japanese or Korean.
    ///
    /// # Errors
    /// A refusal under the [limits](Self::with_limits), or [`Error::Io`] if an encoder fails.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.afford(raster::RENDER_BYTES)?;
        raster::render(&chart::svg(self)?, self.size)
    }

    /// The libraries that draw cannot report a lack of memory, so it is tried ahead of them:
    /// what the SVG needs, and `extra` bytes for each pixel.
    fn afford(&self, extra: u64) -> Result<()> {
        /// For the font, the labels and the dots.
        const FIXED_BYTES: u64 = 4 << 20;
        const STEPS_PER_BYTE: u64 = 3;
        let (image, values) = match &self.marks {
            Marks::Points | Marks::Pairs if self.cloud.count <= MOST_DOTS => (0, 0),
            Marks::Heat(values, _) => (raster::IMAGE_BYTES, values.bytes()),
            _ => (raster::IMAGE_BYTES, 0),
        };
        let bytes = u64::from(self.size[0] * self.size[1]) * (image + extra);
        let meter = &mut self.limits.meter();
        meter.afford_memory((self.cloud.bytes() + values + FIXED_BYTES + bytes).into())?;
        meter.spend(STEPS_PER_BYTE * bytes)?;
        // The system's refusal is an error here, and would end the program there.
        Buffer::<u8>::with_capacity((FIXED_BYTES + bytes).into(), meter).map(black_box).map(drop)
    }
}

fn place(position: Position) -> [f64; 2] {
    [position.x as f64, position.y as f64]
}

/// The point of each position that has one.
fn gather(
    positions: impl IntoIterator<Item = Result<Position>>,
    point: impl Fn(Position) -> Option<[f64; 2]>,
) -> Result<Cloud> {
    let mut cloud = Cloud::new();
    for position in positions {
        point(position?).map_or(Ok(()), |point| cloud.add(point, 1.0))?;
    }
    Ok(cloud)
}

fn board_axes(board: Board) -> Result<[Axis; 2]> {
    if board.cells() == 0 {
        let requirement = "a picture needs at least one cell";
        return Err(Error::invalid_parameter("the board", board, requirement));
    }
    let axis = |name, side: u64| Axis::new(name, Scale::Whole, -0.5..side as f64 - 0.5, 0.0);
    Ok([axis("x", board.width), axis("y", board.height)])
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, size, .. } = self;
        f.debug_struct("Picture").field("title", title).field("size", size).finish_non_exhaustive()
    }
}
