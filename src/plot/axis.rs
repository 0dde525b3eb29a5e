//! Axes with round ticks and short labels.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Real,
    /// Ticks at whole numbers only.
    Whole,
    /// Values are the common logarithms of what the labels show.
    Logarithmic,
}

#[derive(Clone)]
pub(super) struct Axis {
    pub(super) name: String,
    range: Range<f64>,
    scale: Scale,
}

impl Axis {
    pub(super) fn real(name: &str, range: Range<f64>) -> Self {
        Self::new(name, range, Scale::Real)
    }

    pub(super) fn whole(name: &str, range: Range<f64>) -> Self {
        Self::new(name, range, Scale::Whole)
    }

    pub(super) fn logarithmic(name: &str, range: Range<f64>) -> Self {
        Self::new(name, range, Scale::Logarithmic)
    }

    /// A range too short to divide is widened.
    fn new(name: &str, Range { start, end }: Range<f64>, scale: Scale) -> Self {
        let least = 1e-12 * start.abs().max(end.abs());
        let extra = if end - start > least { 0.0 } else { least.max(0.5) };
        Self { name: name.to_owned(), range: start - extra..end + extra, scale }
    }

    /// With `share` of its length added at each end.
    pub(super) fn padded(self, share: f64) -> Self {
        let extra = share * self.length();
        Self { range: self.range.start - extra..self.range.end + extra, ..self }
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.scale == Scale::Logarithmic
    }

    pub(super) fn length(&self) -> f64 {
        self.range.end - self.range.start
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        (value - self.range.start) / self.length()
    }

    /// At most `most` multiples of a step that is 1, 2 or 5 times a power of ten.
    pub(super) fn ticks(&self, most: usize) -> Vec<f64> {
        let least = if self.scale == Scale::Real { 0.0 } else { 1.0 };
        let rough = (self.length() / most.max(1) as f64).max(least);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough);
        let step = step.unwrap_or(10.0) * power;
        let multiples =
            (self.range.start / step).ceil() as i64..=(self.range.end / step).floor() as i64;
        multiples.map(|multiple| multiple as f64 * step).collect()
    }

    pub(super) fn label(&self, value: f64) -> String {
        if self.is_logarithmic() {
            return format!("10{}", superscript(value as i32));
        }
        let size = self.range.start.abs().max(self.range.end.abs());
        let (exponent, suffix) = match size.log10() as i32 {
            _ if value == 0.0 => return "0".to_owned(),
            ..4 => (0, String::new()),
            4..6 => (3, "k".to_owned()),
            6..9 => (6, "M".to_owned()),
            exponent => (exponent, format!("·10{}", superscript(exponent))),
        };
        let unit = 10f64.powi(exponent);
        // Two digits past the length of the axis tell any two ticks apart.
        let decimals = (2.0 - (self.length() / unit).log10().floor()).max(1.0) as usize;
        let digits = format!("{:.decimals$}", value / unit).replace('-', "−");
        format!("{}{suffix}", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

fn superscript(exponent: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    exponent.to_string().chars().map(raised).collect()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        first + (f64::from(last - first) * self.fraction(*value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks(hint.bold_points()) }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.label(*value)
    }
}
