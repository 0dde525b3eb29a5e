//! Pictures, read back as text and as pixels.

use std::io::Cursor;

use wythoff::arith::Quadratic;
use wythoff::plot::Picture;
use wythoff::{Board, Error, Position, Result, Solve};

use super::game;

const BLUE: [u8; 3] = [0x00, 0x72, 0xb2];
const VERMILION: [u8; 3] = [0xd5, 0x5e, 0x00];

/// A decoded PNG.
struct Pixels {
    width: usize,
    rgb: Vec<[u8; 3]>,
}

impl Pixels {
    fn of(picture: &Picture) -> Self {
        let png = Cursor::new(picture.to_png().unwrap());
        let mut reader = png::Decoder::new(png).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, rgb: bytes.as_chunks().0.to_vec() }
    }

    /// The pixels of one colour, as a column and a height, from 0 to 1 across those pixels.
    fn places(&self, colour: [u8; 3]) -> Vec<[f64; 2]> {
        let is_near = |rgb: &[u8; 3]| (0..3).all(|part| rgb[part].abs_diff(colour[part]) < 40);
        let found = self.rgb.iter().enumerate().filter(|(_, rgb)| is_near(rgb));
        let found: Vec<_> =
            found.map(|(n, _)| [n % self.width, self.rgb.len() - n / self.width]).collect();
        let ends = [0, 1].map(|axis| {
            let all = || found.iter().map(|place| place[axis]);
            (all().min().unwrap(), all().max().unwrap())
        });
        let scale = |n, (low, high)| (n - low) as f64 / (high - low) as f64;
        found.iter().map(|place| [0, 1].map(|axis| scale(place[axis], ends[axis]))).collect()
    }
}

fn every_kind(positions: &[Position]) -> [Picture; 4] {
    let stream = || positions.iter().copied().map(Ok);
    [
        Picture::pairs(stream()),
        Picture::p_positions(stream(), Board::square(u64::MAX)),
        Picture::ratios(stream()),
        Picture::deviations(stream(), &Quadratic::phi()),
    ]
    .map(Result::unwrap)
}

#[test]
fn a_title_stays_text() {
    let picture = Picture::pairs(game("wythoff").pairs().unwrap().first(9).unwrap()).unwrap();
    let untitled = picture.clone().with_title("");
    let elements = untitled.to_svg().unwrap().matches("</").count();
    let blank = untitled.to_png().unwrap();
    for (title, escaped) in [
        ("<a&b>", "&lt;a&amp;b&gt;"),
        ("</text></svg><b>", "&lt;/text&gt;&lt;/svg&gt;&lt;b&gt;"),
        ("&amp; ]]> <!--", "&amp;amp; ]]&gt; &lt;!--"),
        ("⌊nφ⌋\0and\nmore", "⌊nφ⌋ and more"),
    ] {
        let picture = picture.clone().with_title(title);
        let svg = picture.to_svg().unwrap();
        assert!(svg.contains(escaped), "{svg}");
        assert_eq!(svg.matches("</").count(), elements);
        // A PNG is made by parsing the SVG, so that is well formed.
        assert!(picture.to_png().unwrap() != blank, "{title} is not drawn");
    }
}

#[test]
fn few_points_are_dots_and_many_are_binned_in_the_same_place() {
    // A roof: the height rises to the middle, and falls to half.
    let roof = |share: f64| (2.0 * share).min(1.5 - share);
    for (count, dots) in [(1000, 1000), (20_000, 0), (2_000_000, 0)] {
        let point = |x: u64| Ok(Position::new(x, (1e9 * roof(x as f64 / count as f64)) as u64));
        let level = "0".parse().unwrap();
        let picture = Picture::deviations((0..count).map(point), &level).unwrap();
        let svg = picture.to_svg().unwrap();
        assert_eq!(svg.matches("<circle").count(), dots);
        assert!(svg.len() < 100_000, "{} bytes", svg.len());
        let places = Pixels::of(&picture).places(BLUE);
        assert!(places.len() > 800, "{count}: {} pixels", places.len());
        assert!(places.iter().all(|&[x, y]| (y - roof(x)).abs() < 0.015), "{count}");
    }
}

#[test]
fn a_lone_point_shows_among_a_million() {
    let line = (0..1_000_000).map(|x| Position::new(x, x));
    let pixels = |extra: Option<Position>| {
        let picture =
            Picture::ratios(line.clone().chain([(999_999, 0).into()]).chain(extra).map(Ok));
        Pixels::of(&picture.unwrap()).rgb
    };
    let (without, with) = (pixels(None), pixels(Some(Position::new(500_000, 200_000))));
    let changed = without.iter().zip(&with).filter(|(a, b)| a[0].abs_diff(b[0]) > 40).count();
    assert!((1..=9).contains(&changed), "{changed} pixels");
}

#[test]
fn mirrors_lie_across_the_diagonal() {
    for count in [500, 200_000] {
        let parabola = (0..count).map(|n| Ok(Position::new(n * n, n * count)));
        let pixels = Pixels::of(&Picture::pairs(parabola).unwrap());
        assert!(pixels.places(BLUE).iter().all(|[x, y]| (x - y * y).abs() < 0.03));
        assert!(pixels.places(VERMILION).iter().all(|[x, y]| (y - x * x).abs() < 0.03));
    }
}

#[test]
fn a_board_shows_its_cells() {
    let (cells, board) = ([(0, 0), (1, 0), (3, 1), (9, 9)], Board::new(4, 2));
    let picture = Picture::p_positions(cells.map(|cell| Ok(cell.into())), board).unwrap();
    let mut areas = [[0; 2]; 4];
    for [x, y] in Pixels::of(&picture).places(BLUE) {
        areas[(x * 3.999) as usize][(y * 1.999) as usize] += 1;
    }
    let is_filled = areas.map(|column| column.map(|area| area > 10_000));
    assert_eq!(is_filled, [[true, false], [true, false], [false, false], [false, true]]);
}

#[test]
fn a_heat_map_runs_from_purple_to_yellow() {
    let table = game("nim").grundy_table(Board::square(2)).unwrap();
    let pixels = Pixels::of(&Picture::grundy_table(&table).unwrap());
    let at = |column: usize, row: usize| pixels.rgb[row * pixels.width + column];
    let (purple, yellow) = ([68, 1, 84], [254, 232, 37]);
    assert_eq!([at(240, 540), at(560, 220)], [purple; 2]);
    assert_eq!([at(240, 220), at(560, 540)], [yellow; 2]);
}

#[test]
fn degenerate_data_is_drawn() {
    const MAX: u64 = u64::MAX;
    let lists: [&[(u64, u64)]; 4] =
        [&[], &[(0, 0)], &[(MAX, MAX), (MAX - 1, MAX)], &[(1, MAX), (MAX, 0)]];
    for list in lists {
        for repeats in [1, 70_000] {
            let positions: Vec<_> = list.repeat(repeats).into_iter().map(Position::from).collect();
            for picture in every_kind(&positions) {
                let svg = picture.with_size(240, 240).unwrap().to_svg().unwrap();
                let text = svg.lines().filter(|line| !line.contains("base64"));
                assert!(!text.into_iter().any(|line| line.contains("NaN") || line.contains("inf")));
            }
        }
    }
}

#[test]
fn sizes_and_refusals() {
    let picture = Picture::pairs([]).unwrap();
    let pixels = Pixels::of(&picture.clone().with_size(300, 240).unwrap());
    assert_eq!((pixels.width, pixels.rgb.len()), (300, 300 * 240));
    let refusals = [
        picture.clone().with_size(239, 300),
        picture.with_size(300, 4097),
        Picture::p_positions([], Board::new(0, 5)),
        Picture::deviations([], &"10^400".parse().unwrap()),
    ];
    assert!(refusals.iter().all(|result| matches!(result, Err(Error::InvalidParameter { .. }))));
    assert!(matches!(Picture::ratios([Err(Error::Cancelled)]), Err(Error::Cancelled)));
}
