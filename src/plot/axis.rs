//! Axes with round ticks and short labels.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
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
    pub(super) scale: Scale,
}

impl Axis {
    /// The axis of a range, with `margin` times its length added at each end. A range too short to
    /// divide is widened first.
    pub(super) fn new(
        name: &str,
        scale: Scale,
        Range { start, end }: Range<f64>,
        margin: f64,
    ) -> Self {
        let least = 1e-12 * start.abs().max(end.abs());
        let extra = if end - start > least { 0.0 } else { least.max(0.5) };
        let extra = extra + margin * (end - start + 2.0 * extra);
        Self { name: name.to_owned(), range: start - extra..end + extra, scale }
    }

    pub(super) fn length(&self) -> f64 {
        self.range.end - self.range.start
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        (value - self.range.start) / self.length()
    }

    /// About `most` or fewer multiples of a step that is 1, 2 or 5 times a power of ten: how far
    /// along each lies, and its label.
    pub(super) fn ticks(&self, most: f64) -> impl Iterator<Item = (f64, String)> {
        let least = if self.scale == Scale::Real { 0.0 } else { 1.0 };
        let rough = (self.length() / most.floor().max(3.0)).max(least);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough);
        let step = step.unwrap_or(10.0) * power;
        let multiples =
            (self.range.start / step).ceil() as i64..=(self.range.end / step).floor() as i64;
        let values = multiples.map(move |multiple| multiple as f64 * step);
        values.map(|value| (self.fraction(value), self.label(value)))
    }

    fn label(&self, value: f64) -> String {
        if self.scale == Scale::Logarithmic {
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
