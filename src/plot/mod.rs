//! Pictures of P-positions and Grundy values, as PNG or SVG. It needs the feature `plot`.
//!
//! Nothing here needs a system library or an installed font. Colours come from Okabe and Ito's
//! palette and from viridis, which readers with colour blindness can tell apart.
//!
//! ```
//! use wythoff::{Solve, games::Gdwn, plot::Picture};
//!
//! let pairs = Gdwn::new(1, 2)?.pairs()?.first(500)?;
//! let svg = Picture::pairs(pairs)?.with_title("(1,2)-GDWN").to_svg()?;
//! assert!(svg.contains("(1,2)-GDWN"));
//! # Ok::<(), wythoff::Error>(())
//! ```

mod axis;
mod chart;
mod cloud;
mod heat;
mod marks;
mod raster;

use std::fmt;
use std::ops::{Range, RangeInclusive};

use axis::Axis;
use cloud::Cloud;
use heat::Heat;

use crate::arith::Quadratic;
use crate::engine::grundy::GrundyTable;
use crate::error::{Error, Result};
use crate::position::{Board, Position};

/// A chart with axes and a title, ready to be encoded.
///
/// A picture reads its input once, at some nanoseconds a point, and holds at most 50 MB. A few
/// thousand points are drawn as dots. More are binned, and shaded by their density. Encoding takes
/// time and memory in proportion to the pixels.
#[derive(Clone)]
pub struct Picture {
    title: String,
    size: (u32, u32),
    x: Axis,
    y: Axis,
    content: Content,
}

#[derive(Clone)]
enum Content {
    /// Sets of points, each in its own colour.
    Points(Vec<Cloud>),
    /// Cells of a board, as unit squares.
    Cells(Cloud),
    Heat(Heat),
}

impl Picture {
    /// The widths and heights that are allowed, in pixels.
    const SIDES: RangeInclusive<u32> = 240..=4096;

    /// The size of a chart whose axes have different units.
    const WIDE: (u32, u32) = (960, 600);

    /// The pairs `(x, y)` of a symmetric game in blue, and their mirrors in orange.
    ///
    /// # Errors
    /// The first error in `pairs`.
    pub fn pairs(pairs: impl IntoIterator<Item = Result<Position>>) -> Result<Self> {
        let (mut cloud, mut largest) = (Cloud::default(), 1);
        for pair in pairs {
            let Position { x, y } = pair?;
            largest = largest.max(x).max(y);
            cloud.add([x as f64, y as f64]);
        }
        let [x, y] = ["x", "y"].map(|name| Axis::whole(name, 0.0..largest as f64).padded(0.015));
        let content = Content::Points(vec![cloud.mirrored(), cloud]);
        Ok(Self::new("P-positions", chart::size_for(1.0, false), x, y, content))
    }

    /// The `positions` that lie on `board`, as its cells.
    ///
    /// # Errors
    /// The first error in `positions`, or a board without cells.
    pub fn p_positions(
        positions: impl IntoIterator<Item = Result<Position>>,
        board: Board,
    ) -> Result<Self> {
        let (x, y, shape) = board_axes(board)?;
        let mut cloud = Cloud::default();
        for position in positions {
            let position = position?;
            if board.contains(position) {
                cloud.add([position.x as f64, position.y as f64]);
            }
        }
        Ok(Self::new("P-positions", chart::size_for(shape, false), x, y, Content::Cells(cloud)))
    }

    /// The ratio `y/x` against `x`, on a logarithmic scale of `x`, so that a beam is a level line.
    /// It starts at `x = 1`, or at 10 if the pairs pass 1000, since the first ratios are wild.
    ///
    /// # Errors
    /// The first error in `pairs`.
    pub fn ratios(pairs: impl IntoIterator<Item = Result<Position>>) -> Result<Self> {
        // The first pairs wait in `all`, which is dropped as soon as one passes 1000.
        let (mut all, mut later) = (Some(Cloud::default()), Cloud::default());
        for pair in pairs {
            let Position { x, y } = pair?;
            let point = [(x as f64).log10(), y as f64 / x as f64];
            match &mut all {
                Some(_) if x > 1000 => all = None,
                Some(all) if x > 0 => all.add(point),
                _ => {}
            }
            if x >= 10 {
                later.add(point);
            }
        }
        let cloud = all.unwrap_or(later);
        // A whole decade has at least two ticks.
        let Range { start, end } = cloud.extent(0);
        let x = Axis::logarithmic("x", start.floor()..end.max(start.floor() + 1.0)).padded(0.015);
        let y = Axis::real("y / x", cloud.extent(1)).padded(0.05);
        Ok(Self::new("Ratio of the heaps", Self::WIDE, x, y, Content::Points(vec![cloud])))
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
            return Err(Error::invalid_parameter(
                "the slope",
                slope,
                "no heaps have a ratio past 2^64",
            ));
        }
        let mut cloud = Cloud::default();
        for pair in pairs {
            let Position { x, y } = pair?;
            cloud.add([x as f64, (-factor).mul_add(x as f64, y as f64)]);
        }
        let name = match (factor.abs() * 1e6).round() / 1e6 {
            _ if *slope == Quadratic::phi() => "y − φx".to_owned(),
            size => format!("y {} {size} x", if factor < 0.0 { '+' } else { '−' }),
        };
        let x = Axis::whole("x", cloud.extent(0)).padded(0.015);
        let y = Axis::real(&name, cloud.extent(1)).padded(0.05);
        Ok(Self::new("Deviation from a line", Self::WIDE, x, y, Content::Points(vec![cloud])))
    }

    /// A heat map of Grundy values, with its colour scale. A pixel that covers several cells shows
    /// their mean, and cells outside the game's region are blank.
    ///
    /// # Errors
    /// A board without cells.
    pub fn grundy_table(table: &GrundyTable) -> Result<Self> {
        let (x, y, shape) = board_axes(table.board())?;
        let content = Content::Heat(Heat::of(table));
        Ok(Self::new("Grundy values", chart::size_for(shape, true), x, y, content))
    }

    fn new(title: &str, size: (u32, u32), x: Axis, y: Axis, content: Content) -> Self {
        Self { title: title.to_owned(), size, x, y, content }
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
            return Err(Error::invalid_parameter(
                "the size",
                format!("{width}x{height}"),
                requirement,
            ));
        }
        Ok(Self { size: (width, height), ..self })
    }

    /// The picture as SVG, in which the title and labels are text. Binned points and heat maps are
    /// an embedded image, so the file stays small however much they hold.
    ///
    /// # Errors
    /// [`Error::Io`] if an encoder fails.
    pub fn to_svg(&self) -> Result<String> {
        chart::svg(self)
    }

    /// The picture as PNG. Its text is set in DejaVu Sans, which is built in. That has Latin, Greek
    /// and Cyrillic letters and mathematical signs, but no Chinese, Japanese or Korean.
    ///
    /// # Errors
    /// [`Error::Io`] if an encoder fails.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        raster::render(&self.to_svg()?, self.size)
    }
}

/// The axes of a board, and its height over its width.
fn board_axes(board: Board) -> Result<(Axis, Axis, f64)> {
    if board.cells() == 0 {
        return Err(Error::invalid_parameter(
            "the board",
            board,
            "a picture needs at least one cell",
        ));
    }
    let (width, height) = (board.width as f64, board.height as f64);
    Ok((Axis::whole("x", -0.5..width - 0.5), Axis::whole("y", -0.5..height - 0.5), height / width))
}

/// A failure inside one of the libraries that draw and encode.
fn failed(error: impl fmt::Display) -> Error {
    std::io::Error::other(format!("cannot draw the picture: {error}")).into()
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut picture = f.debug_struct("Picture");
        picture.field("title", &self.title).field("size", &self.size).finish_non_exhaustive()
    }
}
