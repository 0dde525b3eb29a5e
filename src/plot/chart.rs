//! The layout of a picture as SVG: its title, axes, grid and colour scale.
//!
//! Lengths are pixels at the usual size, from the top left corner of the frame around the data.

use super::axis::{Axis, Scale};
use super::marks::{Marks, Panel, VIRIDIS, css};
use super::picture::Picture;
use crate::error::Result;

const TEXT: &str = "#24292F";
const FAINT: &str = "#5C636B";
const GRID: &str = "#E8EAED";

/// The room around the frame.
const LEFT: f64 = 84.0;
const TOP: f64 = 56.0;
const BOTTOM: f64 = 60.0;

fn right(marks: &Marks) -> f64 {
    if matches!(marks, Marks::Heat(..)) { 96.0 } else { 32.0 }
}

/// The size at which the axes have the same unit, within reason.
pub(super) fn size_for([x, y]: &[Axis; 2], marks: &Marks) -> [u32; 2] {
    const LONGER_SIDE: f64 = 640.0;
    let shape = (y.length() / x.length()).clamp(0.25, 2.0);
    let (width, height) = (LONGER_SIDE / shape.max(1.0), LONGER_SIDE * shape.min(1.0));
    [(LEFT + width + right(marks)) as u32, (TOP + height + BOTTOM) as u32]
}

pub(super) fn svg(Picture { title, size, axes, cloud, marks, .. }: &Picture) -> Result<String> {
    let [width, height] = size.map(f64::from);
    let zoom = (width.min(height) / 800.0).max(1.0);
    let frame =
        [width - (LEFT + right(marks)) * zoom, height - (TOP + BOTTOM) * zoom].map(f64::floor);
    let data = Panel { axes, size: frame.map(|side| side as usize), zoom }.draw(cloud, marks)?;
    let frame = frame.map(|side| side / zoom);
    let mut parts = axis_parts(axes, frame, matches!(marks, Marks::Points | Marks::Pairs));
    if let Marks::Heat(_, top) = marks {
        parts += &colour_scale(frame, *top);
    }
    // A letter is about 0.6 of its size wide.
    let fitting = (width / zoom - LEFT - 12.0) / (0.6 * title.chars().count() as f64);
    parts += &text(title, [0.0, -TOP / 2.0], "start", fitting.min(18.0), TEXT);
    let [left, top] = [LEFT, TOP].map(|room| (room * zoom).floor());
    Ok(format!(
        "<svg width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
         font-family='DejaVu Sans, Verdana, sans-serif'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <g transform='translate({left} {top})'>\n\
         <g transform='scale({zoom})'>\n{parts}</g>\n{data}</g>\n</svg>\n"
    ))
}

/// Both axes, with their ticks and names.
fn axis_parts([x, y]: &[Axis; 2], [width, height]: [f64; 2], has_grid: bool) -> String {
    let (mut grid, mut rules, mut words) = (String::new(), String::new(), String::new());
    // A line is sharp in the middle of a pixel.
    for (share, label) in x.ticks(width / 70.0) {
        let column = (share * width).floor() + 0.5;
        grid += &format!("M{column} 0v{height}");
        rules += &format!("M{column} {height}v5");
        words += &text(&label, [column, height + 15.0], "middle", 12.0, FAINT);
    }
    for (share, label) in y.ticks(height / if width == height { 70.0 } else { 45.0 }) {
        let row = ((1.0 - share) * height).floor() + 0.5;
        grid += &format!("M0 {row}h{width}");
        rules += &format!("M0 {row}h-5");
        words += &text(&label, [-8.0, row], "end", 12.0, FAINT);
    }
    words += &text(&x.name, [width / 2.0, height + 41.0], "middle", 14.0, TEXT);
    let sideways = text(&y.name, [-height / 2.0, 18.0 - LEFT], "middle", 14.0, TEXT);
    let grid = if has_grid { &grid } else { "" };
    format!(
        "<path d='{grid}' stroke='{GRID}'/>\n\
         <path d='M-.5 0v{height}v.5h{width}{rules}' stroke='{FAINT}' fill='none'/>\n\
         {words}<g transform='rotate(-90)'>{sideways}</g>\n"
    )
}

/// A bar beside the frame, for the values from 0 to `top`.
fn colour_scale([width, height]: [f64; 2], top: f64) -> String {
    let stops = VIRIDIS.into_iter().enumerate().map(|(index, colour)| {
        let share = index as f64 / (VIRIDIS.len() - 1) as f64;
        format!("<stop offset='{share:.3}' stop-color='{}'/>", css(colour))
    });
    let values = Axis::new("", Scale::Whole, 0.0..top, 0.0);
    let labels = values.ticks(height / 64.0).map(|(share, label)| {
        text(&label, [width + 40.0, (1.0 - share) * height], "start", 12.0, FAINT)
    });
    let (left, stops, labels) = (width + 16.0, String::from_iter(stops), String::from_iter(labels));
    format!(
        "<linearGradient id='viridis' x2='0' y1='1'>{stops}</linearGradient>\n\
         <rect x='{left}' width='16' height='{height}' fill='url(#viridis)'/>\n{labels}"
    )
}

/// One line of text, whose middle is at the height `y`.
fn text(words: &str, [x, y]: [f64; 2], anchor: &str, size: f64, colour: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "<text x='{x:.1}' y='{y:.1}' dy='.35em' text-anchor='{anchor}' font-size='{size:.1}' \
         fill='{colour}'>{words}</text>\n"
    )
}
