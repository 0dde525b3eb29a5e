//! Pictures of P-positions and Grundy values, as PNG or SVG. It needs the feature `plot`.
//!
//! Nothing here needs a system library or an installed font. Colours come from Okabe and Ito's
//! palette and from viridis, which readers with colour blindness can tell apart.
//!
//! The font DejaVu Sans is built in. If you pass on a program that has this feature, pass on
//! [`FONT_NOTICE`] with it.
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
mod marks;
mod picture;
mod raster;

pub use picture::Picture;

/// The copyright and permission notice of the built-in font, which must go with every copy of it.
pub const FONT_NOTICE: &str = include_str!("../../LICENSE-DEJAVU");
