//! Reading b-files as people save them, and comparing them with games.

use std::io::{self, BufReader};

use wythoff::export::{Agreement, BFile, Sequence, write_b_file};
use wythoff::{BigInt, BigUint, Error, Limits, Result};

use super::game;
use crate::common::power_of_ten;

fn read(bytes: impl AsRef<[u8]>) -> Result<BFile> {
    BFile::read(bytes.as_ref(), &Limits::new())
}

fn compare(file: &str, name: &str, sequence: Sequence) -> Agreement {
    read(file).unwrap().compare(&game(name), sequence).unwrap()
}

fn terms(name: &str, sequence: Sequence, first: u64, count: u64) -> Vec<BigUint> {
    sequence.terms(&game(name), first, count).unwrap().map(Result::unwrap).collect()
}

fn numbered(offset: i64, terms: &[BigUint]) -> String {
    (offset..).zip(terms).map(|(index, term)| format!("{index} {term}\n")).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_terms() {
    let files: [&[u8]; 11] = [
        b"# old Mac\r1 1\r2 3\r3 -4\r",
        b"1 1\n2 3\n3 -4\n",
        b"1 1\n2 3\n3 -4",
        b"1 1\r\n2 3\r\n3 -4\r\n",
        b"\xef\xbb\xbf1 1\n2 3\n3 -4\n",
        b"\xef\xbb\xbf# A000201\r\n#\r\n\r\n1\t1\r\n2\t3\r\n3\t-4\r\n\r\n",
        b"  1   1  \n\n \t\n\t2 \t 3\n   # aside\n3 -4 # last\n",
        b"# by Andr\xe9, in Latin-1\n1 1\n2 3\n3 -4\n",
        "1\u{a0}1\n2\u{a0}3\n3\u{a0}-4\n".as_bytes(),
        b"01 +1\n02 003\n03 -4\n",
        b"1\t1\t\n2\t3\t\n3\t-4\t\n\t\t\n",
    ];
    for bytes in files {
        let file = read(bytes).unwrap();
        assert_eq!(*file.offset(), 1.into());
        assert!(file.terms().eq([1, 3, -4].map(BigInt::from)), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_broken_line_is_reported_with_its_number() {
    let faults = [
        ("3", "expected an index"),
        ("3 4 5", "expected an index"),
        ("3,4", "expected an index"),
        ("3 four", "\"four\" is not an integer"),
        ("3 4.2E+11", "plain digits"),
        ("3 1,234", "plain digits"),
        ("3 -", "plain digits"),
        ("4 6", "the index is 4, but 3 comes next"),
        ("2 3", "the index is 2, but 3 comes next"),
        ("3\0 \x004\0", "UTF-8"),
    ];
    for (fault, cause) in faults {
        let error = read(format!("# head\r\n\r\n1 1\r\n2 3\r\n{fault}\r\n")).unwrap_err();
        assert!(matches!(error, Error::BrokenLine { line: 5, .. }), "{fault}: {error}");
        assert!(error.to_string().contains(cause), "{fault}: {error}");
    }
}

#[test]
fn an_entry_or_a_list_gives_its_terms_and_its_offset() {
    let looked_up = "# Greetings from the OEIS\n\nSearch: id:a999999\nShowing 1-1 of 1\n\n\
        %I A999999 #7 Jan 01 2020\n%S A999999 1,3,\n%T A999999 -4,\n%U A999999 6,8\n\
        %N A999999 A name, 5, 6\nthat runs on, 7\n%O A999999 -1,2\n%t A999999 Table[n, {n, 9}]\n";
    let files = [
        (looked_up, -1),
        ("\u{feff}%S 1,3,-4,\r\n6,8\r\n%O 2,2\r\n", 2),
        ("%S A999999 1,3,-4,6,8", 0),
        ("1, 3, -4, 6, 8", 0),
        ("1,3,-4,6,8,\n", 0),
        ("[1, 3, −4, 6, 8]", 0),
        ("{1, 3,\n -4, 6, 8, ...}", 0),
        ("[\n 1,\n 3,\n -4,\n 6,\n 8\n]", 0),
        ("1; 3; -4; 6; 8.", 0),
        ("1 3 -4 6 8", 0),
        ("1\n3\n-4\n6\n8\n", 0),
    ];
    for (text, offset) in files {
        let file = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(file.terms().eq([1, 3, -4, 6, 8].map(BigInt::from)), "{text}");
        assert_eq!(*file.offset(), offset.into(), "{text}");
    }
}

#[test]
fn what_may_be_a_table_or_lack_terms_is_no_list() {
    for (text, line, cause) in [
        ("1,1\n2,3\n3,4\n", 2, "may be a table"),
        ("3\n1 1\n2 3\n", 2, "may be a table"),
        ("999, 1,234, 1,500", 1, "\"1,234\" is not an integer"),
        ("1 1,234\n", 1, "not an integer"),
        ("1, 2, , 4", 1, "\"\" is not an integer"),
        ("1, 2, ..., 9", 1, "not an integer"),
        ("%S 1,2,\n%U 5,6\n", 2, "in that order"),
        ("%I\n%S 1,2\n%O 0\n%I\n%S 3,4\n", 5, "one entry"),
        ("%S 1,2\n%V 1,-2\n", 2, "signs"),
        ("%S 1,2\n%O one\n", 2, "not an integer"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}:")), "{text}: {message}");
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn empty_and_endless_files_are_refused() {
    assert!(matches!(read(""), Err(Error::InvalidParameter { .. })));
    assert!(matches!(read("# nothing\n\n"), Err(Error::InvalidParameter { .. })));
    let endless = BFile::read(BufReader::new(io::repeat(b'7')), &Limits::new());
    assert!(matches!(endless, Err(Error::BrokenLine { line: 1, .. })));
    let long = numbered(0, &vec![BigUint::ZERO; 1000]);
    let cramped = BFile::read(long.as_bytes(), &Limits::new().with_memory(10_000));
    assert!(matches!(cramped, Err(Error::MemoryLimit { .. })));
}

#[test]
fn any_offset_gives_the_same_result() {
    for (name, sequence, after_origin) in [
        ("wythoff", Sequence::Smaller, 1),
        ("gdwn:1,2", Sequence::Larger, 1),
        ("maharaja", Sequence::Interleaved, 2),
        ("blocking:9", Sequence::Smaller, 1),
        ("maharaja", Sequence::GrundyAntidiagonals, 1),
    ] {
        let renumbered = [0, after_origin].map(|first| [-3, 0, 1, 2, 500].map(|at| (first, at)));
        let excerpts = [(3, 3), (2000, 2000)];
        for (first, offset) in renumbered.into_iter().flatten().chain(excerpts) {
            let case = format!("{name} {sequence} from {first}, numbered from {offset}");
            let mut terms = terms(name, sequence, first, 100);
            let whole = compare(&numbered(offset, &terms), name, sequence);
            assert_eq!((whole.agreed(), whole.first_difference()), (100, None), "{case}");
            assert_eq!(*whole.start(), first.into(), "{case}");

            let expected = terms[70].clone();
            terms[70] += 1u32;
            terms[90] += 1u32;
            let spoilt = compare(&format!("#\n{}", numbered(offset, &terms)), name, sequence);
            let difference = spoilt.first_difference().unwrap();
            assert_eq!((spoilt.agreed(), difference.line()), (70, 72), "{case}");
            assert_eq!(*difference.index(), (offset + 70).into());
            assert_eq!(*difference.found(), terms[70].clone().into());
            assert_eq!(*difference.expected(), expected);
        }
    }
}

#[test]
fn a_wrong_first_term_is_not_taken_for_a_shift() {
    let comparison = compare("1 0\n2 3\n3 4\n4 6\n", "wythoff", Sequence::Smaller);
    let difference = comparison.first_difference().unwrap().to_string();
    assert_eq!(difference, "line 1: term 1 is 0 in the file, but 1 in the game");
}

#[test]
fn what_is_written_at_a_googol_is_read_back() {
    let (wythoff, googol, mut bytes) = (game("wythoff"), power_of_ten(100), Vec::new());
    let terms = Sequence::Larger.terms(&wythoff, &googol, 80).unwrap();
    write_b_file(&mut bytes, &googol, terms).unwrap();
    let comparison = read(bytes).unwrap().compare(&wythoff, Sequence::Larger).unwrap();
    assert_eq!((comparison.start(), comparison.agreed()), (&googol, 80));
}

#[test]
fn a_slope_is_compared_at_any_offset() -> Result<()> {
    let slope = "sqrt(2), sqrt(2)/2".parse()?;
    // ⌊(n + 1/2)√2⌋ = ⌊√(2(2n + 1)²)/2⌋
    let term = |n: BigUint| ((n * 2u32 + 1u32).pow(2) * 2u32).sqrt() / 2u32;
    for (first, offset) in [(0, 0), (0, 1), (1, 0), (1, 1), (1, -5), (1 << 62, 1i64 << 62)] {
        let mut terms: Vec<_> = (first..first + 100u64).map(|n| term(n.into())).collect();
        let whole = read(numbered(offset, &terms))?.compare_beatty(&slope)?;
        assert_eq!((whole.start(), whole.agreed()), (&first.into(), 100));
        terms[80] += 1u32;
        let spoilt = read(numbered(offset, &terms))?.compare_beatty(&slope)?;
        let difference = spoilt.first_difference().unwrap();
        assert_eq!((spoilt.agreed(), difference.expected() + 1u32), (80, terms[80].clone()));
        assert!(difference.to_string().ends_with("for the slope"));
    }
    Ok(())
}

#[test]
#[ignore = "needs OEIS_DIR"]
fn oeis_files_agree_with_their_games() {
    let folder = std::path::PathBuf::from(std::env::var_os("OEIS_DIR").unwrap());
    for (number, name, sequence) in [
        ("A000201", "wythoff", "smaller"),
        ("A001950", "wythoff", "larger"),
        ("A001951", "m-wythoff:2", "smaller"),
        ("A001954", "m-wythoff:2+misere", "larger"),
        ("A002251", "wythoff", "partners"),
        ("A307281", "maharaja", "partners"),
        ("A003987", "nim", "grundy-antidiagonals"),
        ("A004481", "wythoff", "grundy-antidiagonals"),
        ("A004484", "wythoff", "grundy-row:3"),
        ("A047708", "wythoff", "grundy-diagonal"),
        ("A307296", "wythoff+ray:3,2", "grundy-antidiagonals"),
        ("A307296", "wythoff+ray:2,3", "grundy-falling-antidiagonals"),
        ("A307299", "wythoff+ray:1,2", "grundy-antidiagonals"),
    ] {
        let file = std::fs::read_to_string(folder.join(format!("{number}.txt"))).unwrap();
        let comparison = compare(&file, name, sequence.parse().unwrap());
        assert_eq!(comparison.first_difference(), None, "{number}");
        assert!(comparison.agreed() >= 20, "{number}");
    }
}

#[test]
fn the_limit_on_a_line_is_no_limit_on_a_file_whose_lines_end_in_cr() {
    let comment = format!("#{}\r", "x".repeat(999_998));
    let text = format!("1 1\r{}2 3\r", comment.repeat(17));
    assert_eq!(read(&text).unwrap().terms().count(), 2);
    assert!(matches!(read(text + "3 x\r"), Err(Error::BrokenLine { line: 20, .. })));
    let endless = format!("1 1\r#{}", "x".repeat(16_000_001));
    assert!(matches!(read(endless), Err(Error::BrokenLine { line: 2, .. })));
}
