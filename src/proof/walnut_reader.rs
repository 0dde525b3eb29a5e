//! Reading an automaton in Walnut's format.
//!
//! ```text
//! msd_fib msd_fib     an alphabet for x, and one for y
//!
//! 0 1                 a state, and its output: it accepts unless that is 0
//! 0 0 -> 0            a digit of x, a digit of y, and the states that they lead to
//! 1 * -> 1 2          a star is any digit
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::automaton::{Machine, PairAutomaton};
use super::walnut::system_name;
use crate::automata::{Letter, Numeration};
use crate::error::{Error, Result};
use crate::limits::{Lease, Limits};

/// What is wrong with a line.
type LineResult<T> = std::result::Result<T, String>;

/// About the bytes that a state or a transition takes while the file is read.
const ENTRY_BYTES: u128 = 100;

impl PairAutomaton {
    /// Reads an automaton on `x` and `y` in [Walnut](https://cs.uwaterloo.ca/~shallit/walnut.html)'s
    /// format. Words that are not valid numbers are dropped.
    ///
    /// A file that names its numeration, as `msd_fib`, `msd_trib` or `msd_10` do, gives one
    /// automaton. One that only lists its digits gives one for each way to read them, and the caller
    /// must choose. `{0, 1}` is read in Fibonacci numeration, in base 2 and in Tribonacci numeration,
    /// and `{0, …, a}` in Ostrowski's for `a` and in base `a + 1`.
    ///
    /// States come in any order. As in Walnut, the first is the start. If leading zeros matter from
    /// there, it accepts no set of numbers, and state 0 is the start instead.
    ///
    /// ```
    /// use wythoff::{Position, proof::PairAutomaton};
    ///
    /// let equal = &PairAutomaton::from_walnut("msd_fib msd_fib\n0 1\n0 0 -> 0\n1 1 -> 0\n")?[0];
    /// assert!(equal.accepts(Position::new(12, 12))? && !equal.accepts(Position::new(12, 13))?);
    /// # Ok::<(), wythoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BrokenLine`], with the line and its fault. The work passes the default [`Limits`].
    pub fn from_walnut(text: &str) -> Result<Vec<Self>> {
        let meter = &mut Limits::new().meter();
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines =
            text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or("").trim());
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());

        let (number, heading) = lines.next().ok_or_else(|| broken(1, "the file is empty"))?;
        let numerations = read_heading(heading).map_err(|reason| broken(number, reason))?;

        // The line that lists each state, and the first that leads to each.
        let (mut listed, mut named) = (BTreeMap::new(), BTreeMap::new());
        let (mut machine, mut current, mut lease) = (Machine::default(), None, Lease::default());
        for (number, line) in lines {
            let at_line = |reason| broken(number, reason);
            let Some((digits, targets)) = line.split_once("->") else {
                let (state, accepts) = read_state(line).map_err(at_line)?;
                lease.grow(ENTRY_BYTES, meter)?;
                if listed.insert(state, number).is_some() {
                    return Err(at_line(format!("state {state} is listed twice")));
                }
                machine.accepting.extend(accepts.then_some(state));
                current = Some(state);
                continue;
            };
            let from = current.ok_or(broken(number, "a transition comes before any state"))?;
            let targets = read_targets(targets).map_err(at_line)?;
            targets.iter().for_each(|&to| _ = named.entry(to).or_insert(number));
            for letter in read_letters(digits, numerations[0].radix()).map_err(at_line)? {
                lease.grow(ENTRY_BYTES + size_of_val(&targets[..]) as u128, meter)?;
                if !machine.lead(from, letter, &targets) {
                    let reason = "already has another transition on these digits";
                    return Err(at_line(format!("state {from} {reason}")));
                }
            }
        }
        let missing = named.into_iter().filter(|(state, _)| !listed.contains_key(state));
        if let Some((state, number)) = missing.min_by_key(|&(_, number)| number) {
            return Err(broken(number, format!("state {state} is never listed")));
        }
        let Some((&first, &number)) = listed.iter().min_by_key(|&(_, number)| number) else {
            return Err(broken(number, "no state follows the alphabets"));
        };

        for start in [first, 0].into_iter().filter(|start| listed.contains_key(start)) {
            let mut readings = Vec::new();
            for &numeration in &numerations {
                let set = machine.words(numeration, start, meter)?.valid(meter)?;
                readings.extend(set.is_set_of_pairs(meter)?.then_some(Self { set }));
            }
            if !readings.is_empty() {
                return Ok(readings);
            }
        }
        let reason = "leading zeros change what it accepts, so it is no set of positions";
        Err(broken(number, format!("the automaton starts in state {first}, and {reason}")))
    }
}

fn broken(line: u64, reason: impl Into<String>) -> Error {
    Error::BrokenLine { line, reason: reason.into() }
}

/// The numerations that the first line may mean. There is one at least, and all have the same digits.
fn read_heading(line: &str) -> LineResult<Vec<Numeration>> {
    let (mut alphabets, mut rest) = (Vec::new(), line);
    while !rest.is_empty() {
        let end = match rest.strip_prefix('{') {
            Some(_) => 1 + rest.find('}').ok_or("a list of digits has no closing brace")?,
            None => rest.find(|c: char| c.is_whitespace() || c == '{').unwrap_or(rest.len()),
        };
        alphabets.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    let [x, y] = alphabets[..] else {
        let found = alphabets.len();
        return Err(format!(
            "expected two alphabets, as in \"msd_fib msd_fib\", but found {found}"
        ));
    };
    let (mut both, second) = (read_alphabet(x)?, read_alphabet(y)?);
    both.retain(|numeration| second.contains(numeration));
    if both.is_empty() {
        return Err(format!("both heaps need one numeration, but these are {x} and {y}"));
    }
    Ok(both)
}

fn read_alphabet(text: &str) -> LineResult<Vec<Numeration>> {
    if let Some(list) = text.strip_prefix('{') {
        let digits = list.trim_end_matches('}').split(',').map(|digit| whole(digit.trim()));
        let digits: BTreeSet<u32> = digits.collect::<LineResult<_>>()?;
        let radix = digits.len() as i64;
        let recurrences = [[radix - 1, 1, 0], [radix, 0, 0], [1, 1, 1]];
        let usual = recurrences.iter().filter_map(|found| Numeration::from_recurrence(found).ok());
        let fits = |usual: &Numeration| digits.iter().copied().eq(0..usual.radix().into());
        let usual: Vec<_> = usual.filter(fits).collect();
        if usual.is_empty() {
            return Err(format!("{} are not the digits of a numeration", quoted(text)));
        }
        return Ok(usual);
    }
    if text.starts_with("lsd") {
        return Err(format!("{} reads the lowest digit first; reverse it to msd", quoted(text)));
    }
    // Walnut lets a name leave out its prefix, and "msd" alone is base 2.
    let name = text.trim_start_matches("msd").trim_start_matches('_');
    let named = match (name, name.strip_prefix("ostrowski").map(str::parse)) {
        ("", _) => Some(Numeration::BINARY),
        ("nara", _) => Numeration::from_recurrence(&[1, 0, 1]).ok(),
        (_, Some(Ok(a))) => Numeration::new(a, 1).ok(),
        _ => Numeration::all().find(|&known| system_name(known) == format!("msd_{name}")),
    };
    named.map(|numeration| vec![numeration]).ok_or_else(|| {
        let known = format!("msd_fib, msd_pell, msd_trib, msd_2 to msd_{}", Numeration::LARGEST_A);
        format!("{} is not an alphabet; use {known} or {{0, 1}}", quoted(text))
    })
}

/// A state's number, and whether it accepts.
fn read_state(line: &str) -> LineResult<(u32, bool)> {
    let [state, output] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        let expected = "a state such as \"0 1\", nor a transition such as \"0 1 -> 2\"";
        return Err(format!("{} is neither {expected}", quoted(line)));
    };
    Ok((whole(state)?, whole(output.strip_prefix('-').unwrap_or(output))? != 0))
}

/// The letters that the left side of a transition stands for.
fn read_letters(text: &str, radix: u8) -> LineResult<Vec<Letter>> {
    let [x, y] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(format!("a transition needs two digits, but this has {}", quoted(text.trim())));
    };
    let digits = |word| match word {
        "*" => Ok(0..radix),
        _ => match u8::try_from(whole(word)?) {
            Ok(digit) if digit < radix => Ok(digit..digit + 1),
            _ => Err(format!("{word} is not a digit: the largest is {}", radix - 1)),
        },
    };
    let (xs, ys) = (digits(x)?, digits(y)?);
    Ok(xs.flat_map(|x| ys.clone().map(move |y| Letter::pair(x, y))).collect())
}

fn read_targets(text: &str) -> LineResult<Vec<u32>> {
    if text.is_empty() {
        return Err("a transition needs a state after its arrow".into());
    }
    text.split_whitespace().map(whole).collect()
}

fn whole(word: &str) -> LineResult<u32> {
    word.parse().map_err(|_| format!("{} is not a whole number below 2^32", quoted(word)))
}

fn quoted(text: &str) -> String {
    format!("{:?}", crate::error::excerpt(text))
}
