//! Text in format version 1: games, CSV and b-files. The files are never written anew, as every
//! later release must read them, and write the same.

use wythoff::export::{BFile, Format, PositionWriter, write_b_file, write_grundy_table};
use wythoff::{BigUint, Board, Limits, Positions, Result, Solve};

use super::game;
use crate::common::power_of_ten;

/// Each game as it is stored, as it was typed, and a summary of its P-positions.
pub fn games() -> Vec<[&'static str; 3]> {
    let lines = include_str!("format_1/games.tsv").lines().skip(1);
    lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect()
}

fn text_of(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn listed(positions: Result<Positions>, format: Format) -> String {
    text_of(|out| {
        let mut writer = PositionWriter::new(out, format);
        writer.write_stream(positions?)?;
        writer.finish()
    })
}

#[test]
fn a_games_text_names_the_same_game() {
    assert_eq!(games().len(), 77);
    for [stored, typed, summary] in games() {
        let rules = game(stored);
        assert_eq!(rules, game(typed));
        assert_eq!(rules, game(&rules.to_string()));
        let found = listed(rules.p_positions(Board::new(40, 60)), Format::Summary);
        assert_eq!(found.trim_end(), summary, "{stored}");
    }
}

#[test]
fn csv_is_written_the_same() {
    let pairs = game("gdwn:1,2").pairs().and_then(|pairs| pairs.first(12));
    assert_eq!(listed(pairs, Format::Csv), include_str!("format_1/pairs.csv"));

    let far = text_of(|out| {
        let mut writer = PositionWriter::new(out, Format::Csv);
        let mut pairs = game("wythoff").pairs_from(power_of_ten(30))?.first(3)?;
        pairs.try_for_each(|pair| writer.write(pair?))?;
        writer.finish()
    });
    assert_eq!(far, include_str!("format_1/far-pairs.csv"));

    let table = game("half-board").grundy_table(Board::new(6, 8)).unwrap();
    let csv = text_of(|out| write_grundy_table(out, &table, Format::Csv));
    assert_eq!(csv, include_str!("format_1/grundy.csv"));
}

#[test]
fn b_files_are_read_and_written_the_same() -> Result<()> {
    for (sequence, text) in [
        ("smaller", include_str!("format_1/b-smaller.txt")),
        ("larger", include_str!("format_1/b-larger.txt")),
        ("larger", include_str!("format_1/b-far.txt")),
        ("interleaved", include_str!("format_1/b-interleaved.txt")),
        ("partners", include_str!("format_1/b-partners.txt")),
        ("grundy-row:3", include_str!("format_1/b-grundy-row-3.txt")),
        ("grundy-diagonal", include_str!("format_1/b-grundy-diagonal.txt")),
        ("grundy-antidiagonals", include_str!("format_1/b-grundy-antidiagonals.txt")),
    ] {
        let (maharaja, sequence) = (game("maharaja"), sequence.parse()?);
        let file = BFile::read(text.as_bytes(), &Limits::new())?;
        let first = BigUint::try_from(file.offset()).unwrap();
        let (agreement, count) = (file.compare(&maharaja, sequence)?, text.lines().count() as u64);
        assert_eq!((agreement.start(), agreement.agreed()), (&first, count), "{sequence}");
        let terms = sequence.terms(&maharaja, &first, count)?;
        assert_eq!(text_of(|out| write_b_file(out, &first, terms)), text);
    }
    Ok(())
}
