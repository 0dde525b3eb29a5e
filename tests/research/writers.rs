//! Every writer, against plain `format!`.

use std::io::{self, ErrorKind, Write};

use proptest::prelude::*;
use wythoff::export::{Format, PositionWriter, write_b_file, write_grundy_table};
use wythoff::{BigUint, Board, Error, Heap, Position, Result, Solve};

use super::game;
use crate::common::{power_of_ten, seeded};

fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn written<H: Heap>(positions: &[Position<H>], format: Format) -> String {
    text(|out| {
        let mut writer = PositionWriter::new(out, format);
        positions.iter().try_for_each(|position| writer.write::<H>(position))?;
        assert_eq!(writer.count(), positions.len() as u64);
        writer.finish()
    })
}

fn plain_csv<H: Heap>(positions: &[Position<H>]) -> String {
    positions.iter().fold("x,y\n".to_owned(), |csv, at| csv + &format!("{},{}\n", at.x(), at.y()))
}

fn matches_format<H: Heap + Into<BigUint>>(positions: &[Position<H>]) {
    let csv = plain_csv(positions);
    assert_eq!(written(positions, Format::Csv), csv);
    let table = written(positions, Format::Table);
    let rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(","));
    assert!(rows.eq(csv.lines()), "{table}");
    let sum = |heap: fn(&Position<H>) -> H| positions.iter().map(|at| heap(at).into()).sum();
    let (x, y): (BigUint, BigUint) = (sum(Position::x), sum(Position::y));
    let summary = format!("count={} sum_x={x} sum_y={y}\n", positions.len());
    assert_eq!(written(positions, Format::Summary), summary);
}

#[test]
fn numbers_on_both_sides_of_every_power_of_ten() {
    let edges = (0..20).map(|exponent| 10u64.pow(exponent)).flat_map(|ten| [ten - 1, ten, ten + 1]);
    let edges: Vec<u64> = edges.chain([u64::MAX]).collect();
    let pairs = edges.iter().flat_map(|&x| edges.iter().map(move |&y| Position::new(x, y)));
    matches_format(&pairs.collect::<Vec<_>>());
    let wide =
        (0..50).map(|exponent| Position::new(power_of_ten(exponent), power_of_ten(49 - exponent)));
    matches_format(&wide.collect::<Vec<_>>());
    matches_format::<u64>(&[]);
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The lists are long enough to cross the end of the buffer at many places.
    #[test]
    fn numbers_of_any_length(seeds in prop::collection::vec((any::<u64>(), 0..64u32), 0..20_000)) {
        let numbers: Vec<u64> = seeds.iter().map(|(bits, shift)| bits >> shift).collect();
        matches_format(&numbers.windows(2).map(|n| Position::new(n[0], n[1])).collect::<Vec<_>>());
        let offset = u64::MAX - 100;
        let lines = (u128::from(offset)..).zip(&numbers).map(|(n, term)| format!("{n} {term}\n"));
        let file = text(|out| write_b_file(out, offset, numbers.iter().copied().map(Ok)));
        prop_assert!(file == lines.collect::<String>());
    }
}

#[test]
fn a_stream_is_written_whole() {
    let pairs = || game("gdwn:1,2").pairs().unwrap().first(20_000).unwrap();
    let listed: Vec<_> = pairs().map(Result::unwrap).collect();
    for format in [Format::Csv, Format::Summary] {
        let streamed = text(|out| {
            let mut writer = PositionWriter::new(out, format);
            writer.write_stream(pairs())?;
            writer.finish()
        });
        assert!(streamed == written(&listed, format));
    }
}

#[test]
fn what_came_before_an_error_is_kept() {
    let pairs = || game("wythoff").pairs_from(11_400_714_819_323_198_480).unwrap();
    let listed: Vec<_> = pairs().map_while(Result::ok).collect();
    assert!(!listed.is_empty());
    let mut csv = Vec::new();
    let result = PositionWriter::new(&mut csv, Format::Csv).write_stream(pairs());
    assert!(matches!(result, Err(Error::Overflow { .. })));
    assert_eq!(csv, plain_csv(&listed).as_bytes());

    let mut file = Vec::new();
    let result = write_b_file(&mut file, 7, [Ok(4), Err(Error::Cancelled), Ok(5)]);
    assert_eq!((result, &file[..]), (Err(Error::Cancelled), &b"7 4\n"[..]));

    let mut dropped = Vec::new();
    PositionWriter::new(&mut dropped, Format::Csv).write(Position::new(1, 2)).unwrap();
    assert_eq!(dropped, b"x,y\n1,2\n");
}

struct Full;

impl Write for Full {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(ErrorKind::StorageFull.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_is_an_error_and_ends_an_endless_stream() {
    let wythoff = game("wythoff");
    let results = [
        PositionWriter::new(Full, Format::Summary).finish(),
        PositionWriter::new(Full, Format::Csv).write_stream(wythoff.pairs().unwrap()),
        write_b_file(Full, 0, (0..).map(Ok)),
        write_grundy_table(Full, &wythoff.grundy_table(Board::square(2)).unwrap(), Format::Csv),
    ];
    for result in results {
        assert!(matches!(result, Err(Error::Io { kind: ErrorKind::StorageFull, .. })));
    }
}

#[test]
fn grundy_tables() {
    for name in ["maharaja", "nim+ray:3,2", "wythoff+cone:2,1,1,3"] {
        let table = game(name).grundy_table(Board::new(130, 210)).unwrap();
        let cell = |x, y| table.get(Position::new(x, y)).map(|value| value.value().to_string());
        let line = |x| (0..210).map(|y| cell(x, y).unwrap_or_default()).collect::<Vec<_>>();
        let csv: String = (0..130).map(|x| line(x).join(",") + "\n").collect();
        assert!(text(|out| write_grundy_table(out, &table, Format::Csv)) == csv, "{name}");
        let values = || csv.split([',', '\n']).filter_map(|value| value.parse::<u64>().ok());
        let summary = format!("max={} sum={}\n", values().max().unwrap(), values().sum::<u64>());
        assert_eq!(text(|out| write_grundy_table(out, &table, Format::Summary)), summary);
    }
    let small = |board, format| {
        let table = game("wythoff").grundy_table(board).unwrap();
        text(|out| write_grundy_table(out, &table, format))
    };
    let aligned = "x\\y | 0 1 2\n----+------\n  0 | 0 1 2\n  1 | 1 2 0\n";
    assert_eq!(small(Board::new(2, 3), Format::Table), aligned);
    assert_eq!(small(Board::new(2, 0), Format::Table), "");
    assert_eq!(small(Board::new(0, 3), Format::Summary), "max=none sum=0\n");
}
