//! Reading terms as people have them: a b-file, an entry of the OEIS, or a pasted list.

use std::io::{BufRead, Read};

use super::b_file::BFile;
use crate::arith::{Int, MAX_DIGITS, Quadratic};
use crate::error::{Error, Result, excerpt};
use crate::limits::{Buffer, Lease, Meter};

/// Room for an index and a term at the size limit, so that an endless line is refused.
const LONGEST_LINE: u64 = 4 * MAX_DIGITS;

const HAS_NUL: &str = "it holds a NUL byte; save the file as plain text in UTF-8";

/// The terms on a line, or what is wrong with it.
type LineTerms = Result<Vec<Int>, String>;

pub(super) fn read(mut input: impl BufRead, meter: &mut Meter) -> Result<BFile> {
    let (mut bytes, mut line, mut reader) = (Vec::new(), 0, Reader::default());
    let (mut terms, mut digits) = (Buffer::new(), Lease::default());
    loop {
        input.by_ref().take(LONGEST_LINE + 1 - bytes.len() as u64).read_until(b'\n', &mut bytes)?;
        // A lone CR ends a line too, but the last byte that was read may be half of a CR LF.
        let end = match &bytes[..] {
            [] => break,
            [start @ .., last] if *last != b'\n' && start.len() as u64 == LONGEST_LINE => {
                let reason = format!("it is longer than {LONGEST_LINE} bytes");
                let last_end = start.iter().rposition(|&byte| byte == b'\r');
                last_end.ok_or(Error::BrokenLine { line: line + 1, reason })? + 1
            }
            all => all.len(),
        };
        for text in
            String::from_utf8_lossy(&bytes[..end]).trim_end_matches(['\r', '\n']).split('\r')
        {
            line += 1;
            let broken = |reason| Error::BrokenLine { line, reason };
            meter.spend(100 + text.len() as u64)?;
            meter.afford_memory((text.matches(',').count() * size_of::<Int>()) as u128)?;
            for term in reader.line(text).map_err(broken)? {
                digits.grow((term.bits() / 8).into(), meter)?;
                terms.push((line, term), meter)?;
            }
        }
        bytes.drain(..end);
    }
    if terms.is_empty() {
        let requirement = "a b-file has at least one";
        return Err(Error::invalid_parameter("the number of terms", 0, requirement));
    }
    Ok(BFile { offset: reader.offset.unwrap_or(Int::ZERO).into_big(), terms: terms.into_vec() })
}

/// What the lines so far have shown.
#[derive(Default)]
struct Reader {
    form: Option<Form>,
    offset: Option<Int>,
    /// Whether a line of several terms has ended with no comma, so that none may follow.
    has_ended: bool,
    /// Whether a line of one term has.
    is_column: bool,
}

enum Form {
    /// A b-file, and the index that is due.
    Numbered(Int),
    /// An entry of the OEIS, and the letter after the last `%`.
    Entry(char),
    List,
}

impl Reader {
    fn line(&mut self, line: &str) -> LineTerms {
        let line = line.trim_start_matches('\u{feff}');
        let data = line.split('#').next().unwrap_or(line).trim();
        // The OEIS puts these two lines above an entry that it has looked up.
        let is_heading = data.starts_with("Search:") || data.starts_with("Showing ");
        let is_numbered = || !data.contains([',', ';']) && data.split_whitespace().count() == 2;
        match self.form {
            _ if line.contains('\0') => Err(HAS_NUL.into()),
            _ if data.is_empty() => Ok(Vec::new()),
            None if is_heading => Ok(Vec::new()),
            None if data.starts_with('%') => self.entry_line(data, 'I'),
            None if is_numbered() => self.numbered_line(data),
            Some(Form::Numbered(_)) => self.numbered_line(data),
            Some(Form::Entry(last)) => self.entry_line(data, last),
            None | Some(Form::List) => {
                self.form = Some(Form::List);
                self.list_line(data)
            }
        }
    }

    fn numbered_line(&mut self, data: &str) -> LineTerms {
        let mut fields = data.split_whitespace();
        let [Some(index), Some(term), None] = [(); 3].map(|()| fields.next()) else {
            let found = excerpt(data);
            return Err(format!("expected an index, a space and a term, but found {found:?}"));
        };
        let (index, term) = (integer(index)?, integer(term)?);
        if let Some(Form::Numbered(due)) = &self.form
            && index != *due
        {
            let (index, due) = (excerpt(index), excerpt(due));
            return Err(format!("the index is {index}, but {due} comes next"));
        }
        self.form = Some(Form::Numbered(&index + 1));
        self.offset.get_or_insert(index);
        Ok(vec![term])
    }

    /// A line such as `%S A000201 1,3,4,`, in which the entry's number may be left out. One without
    /// a `%` goes on with the `last` field.
    fn entry_line(&mut self, data: &str, last: char) -> LineTerms {
        let mut rest = data.chars();
        let (tag, content) = match (rest.next(), rest.next()) {
            (Some('%'), Some(tag)) => (tag, rest.as_str().trim_start()),
            _ if "STU".contains(last) => return self.list_line(data),
            _ => return Ok(Vec::new()),
        };
        let content = match content.strip_prefix('A') {
            Some(number) => number.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start(),
            None => content,
        };
        self.form = Some(Form::Entry(tag));
        match (last, tag) {
            ('I', 'S') if self.offset.is_none() && !self.has_ended => self.list_line(content),
            ('S', 'T') | ('T', 'U') => self.list_line(content),
            (_, 'S' | 'T' | 'U') => {
                Err("expected one entry, with %S, %T and %U in that order".into())
            }
            (_, 'V') => Err("it has signs on a line of their own; save the entry anew".into()),
            (_, 'O') => {
                let first = content.split(',').next().unwrap_or(content);
                self.offset = Some(integer(first.trim())?);
                Ok(Vec::new())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Terms between commas, semicolons or spaces, with any brackets and dots around them.
    fn list_line(&mut self, data: &str) -> LineTerms {
        let is_frame = |c: char| c.is_whitespace() || "[](){}".contains(c);
        let list = data.trim_matches(is_frame).trim_end_matches(['.', '…']).trim_end();
        let (goes_on, list) = (list.ends_with([',', ';']), list.trim_end_matches([',', ';']));
        // Beside a comma and a space, a bare comma may group the digits of one term.
        let fields: Vec<&str> = match [", ", ";", ","].into_iter().find(|mark| list.contains(mark))
        {
            Some(mark) => list.split(mark).map(str::trim).collect(),
            None => list.split_whitespace().collect(),
        };
        let terms = fields.into_iter().map(integer).collect::<LineTerms>()?;
        // A column of terms has no commas. A line of several in its midst is no part of it.
        if !terms.is_empty() && (self.has_ended || self.is_column && terms.len() > 1) {
            return Err(
                "the terms before it do not end in a comma, so this may be a table: part an \
                index from its term by a space, or end each line of a list with a comma"
                    .into(),
            );
        }
        self.has_ended |= terms.len() > 1 && !goes_on;
        self.is_column |= terms.len() == 1 && !goes_on;
        Ok(terms)
    }
}

/// Plain digits only: `1.5e9` is what a spreadsheet leaves of a term that it has rounded.
fn integer(field: &str) -> Result<Int, String> {
    let digits = field.strip_prefix(['-', '+', '−']).unwrap_or(field);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{:?} is not an integer in plain digits", excerpt(field)));
    }
    let long = |_| field.parse::<Quadratic>().map(|number| number.floor().into());
    field.parse().map(Int::Small).or_else(long).map_err(|error| error.to_string())
}
