//! A proof as files for Walnut, the prover of Hamoon Mousavi and others.
//!
//! The commands state the checker's equation anew in first-order logic, so they share with the
//! checker only the rules as typed. Walnut's numbers are never negative, and a `def` takes its
//! variables in alphabetical order.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::checked::Proof;
use crate::arith::Relation;
use crate::automata::{Automaton, Constraint, Numeration, Track, Tracks};
use crate::error::Result;
use crate::limits::Meter;
use crate::prover::{Conjunction, LinearRules};

/// The path and text of each file. The commands come last.
pub(super) fn files(
    proof: &Proof,
    rules: &LinearRules,
    meter: &mut Meter,
) -> Result<Vec<(PathBuf, String)>> {
    let (numeration, mut files) = (proof.numeration(), Vec::new());
    let mut add = |folder: &str, name: &str, text| {
        files.push((Path::new(folder).join(format!("{name}.txt")), text));
    };
    let (name, system) = (identifier(&proof.game().to_string()), system_name(numeration));
    let mut script = WalnutScript { name, system, text: String::new() };
    match numeration.recurrence()[..] {
        [_] | [1 | 2, 1] | [1, 1, 1] => {}
        // Walnut's `ost` could define some of the rest, but is an error when it is loaded twice.
        _ => {
            let digits: Vec<_> = (0..numeration.radix()).map(|digit| digit.to_string()).collect();
            let (alphabet, system) = (format!("{{{}}}", digits.join(", ")), &script.system);
            // The valid words, and the words for which `x + y = u`.
            let numbers = numeration.constant(1, Tracks::from_iter([Track::X]), meter)?;
            let adder = numbers.meeting([1, 1, -1, 0, 0, 0], Relation::Zero, meter)?;
            add("Custom Bases", system, table(&numbers, &alphabet));
            add("Custom Bases", &format!("{system}_addition"), table(&adder, &alphabet));
            script.check_adder();
        }
    }
    script.define_board(rules);
    for (value, layer) in proof.automata().iter().enumerate() {
        add(
            "Automata Library",
            &format!("{}_g{value}", script.name),
            table(&layer.set, &script.system),
        );
        script.check_layer(value, rules, meter)?;
    }
    add("Command Files", &script.name, script.text);
    Ok(files)
}

/// What Walnut calls a numeration, or what these files do.
pub(super) fn system_name(numeration: Numeration) -> String {
    match numeration.coefficients() {
        [a, 0, 0] => format!("msd_{a}"),
        [1, 1, 0] => "msd_fib".into(),
        [1, 1, 1] => "msd_trib".into(),
        [2, 1, 0] => "msd_pell".into(),
        [a, -1, _] => format!("msd_places{a}less1"),
        [a, b, 0] => format!("msd_places{a}plus{b}"),
        [a, b, c] => format!("msd_places{a}plus{b}plus{c}"),
    }
}

/// A name that Walnut and any file system take. Where much of `game` is lost, a checksum keeps it
/// apart from others.
fn identifier(game: &str) -> String {
    const LONGEST: usize = 40;
    let words = game.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    if name.len() > LONGEST || name.len() < game.len() {
        let sum =
            game.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(131).wrapping_add(byte.into()));
        name.truncate(LONGEST);
        _ = write!(name, "_{sum:08x}");
    }
    name
}

/// An alphabet for each track; then each state with its output, and its transitions.
fn table(automaton: &Automaton, alphabet: &str) -> String {
    let tracks = || automaton.tracks.iter();
    let mut text = tracks().map(|_| alphabet).collect::<Vec<_>>().join(" ") + "\n";
    for state in 0..automaton.states().end.max(1) {
        _ = writeln!(text, "\n{state} {}", automaton.output(state));
        for (letter, to) in automaton.transitions(state) {
            tracks().for_each(|track| _ = write!(text, "{} ", letter.digit(track)));
            _ = writeln!(text, "-> {to}");
        }
    }
    text
}

struct WalnutScript {
    /// Starts the name of all that it defines.
    name: String,
    system: String,
    text: String,
}

impl WalnutScript {
    /// Defines `formula`, and gives the name by which to call it.
    fn define(&mut self, name: &str, formula: &str) -> String {
        _ = writeln!(self.text, "def {}_{name} \"?{} {formula}\";", self.name, self.system);
        format!("${}_{name}", self.name)
    }

    fn evaluate(&mut self, name: &str, formula: &str) {
        _ = writeln!(self.text, "eval {}_{name} \"?{} {formula}\";", self.name, self.system);
    }

    /// Walnut orders words by itself, so it can check by induction an adder that it is given.
    fn check_adder(&mut self) {
        let next = self.define("next", "x<y & ~(Ez x<z & z<y)");
        let step = format!("Ex,y,z x+y=z & {next}(y,v) & {next}(z,w) & x=u");
        self.evaluate("adds_next", &format!("Au,v,w v>0 => (u+v=w <=> ({step}))"));
        self.evaluate("adds_zero", "Ax,y,z y=0 => (x+y=z <=> x=z)");
    }

    fn define_board(&mut self, rules: &LinearRules) {
        let board = format!("x>=0 & y>=0{}{}", and_all(&rules.cone), and_none(&rules.holes));
        let board = self.define("board", &board);
        self.define("open", &format!("{board}(x,y){}", and_none(&rules.terminals)));
    }

    fn check_layer(&mut self, value: usize, rules: &LinearRules, meter: &mut Meter) -> Result<()> {
        let name = self.name.clone();
        let (layer, board) = (format!("g{value}"), format!("${name}_board"));
        let set = format!("${name}_{layer}");
        let targets = format!("{set}(u,v)");
        let too_many = self.at_least(rules.k, &layer, &targets, rules, meter)?;
        let mut expected = format!("{board}(x,y) & ~{too_many}");
        if let Some(forbiddable) = &rules.forbiddable {
            let targets = format!("{targets}{}", and_none(forbiddable));
            _ = write!(expected, " & ~{}", self.at_least(1, "protected", &targets, rules, meter)?);
        }
        if rules.misere {
            let targets = format!("{board}(u,v) & ~{targets}");
            _ = write!(expected, " & {}", self.at_least(1, "other", &targets, rules, meter)?);
        }
        (0..value).for_each(|lower| _ = write!(expected, " & ~${name}_g{lower}(x,y)"));
        self.evaluate(&format!("{layer}_is_right"), &format!("Ax,y {set}(x,y) <=> ({expected})"));
        Ok(())
    }

    /// A formula which says that `(x, y)` has at least `k` options `(u, v)` among `targets`.
    fn at_least(
        &mut self,
        k: u32,
        name: &str,
        targets: &str,
        rules: &LinearRules,
        meter: &mut Meter,
    ) -> Result<String> {
        // Entry n says that the parts so far give more than n options.
        let mut totals: Vec<String> = Vec::new();
        for (index, part) in rules.moves.iter().enumerate() {
            let earlier = if k > 1 { &rules.moves[..index] } else { &[] };
            let options = format!("{targets}{}{}", and_all(part), and_none(earlier));
            let bytes = u128::from(k).pow(2) * 100 + u128::from(k) * 1000 + options.len() as u128;
            meter.afford_memory(bytes + self.text.len() as u128)?;
            meter.spend(10 * bytes as u64)?;
            let name = format!("{name}_part{index}");
            let counts = self.counts(k, &name, part, &options);
            totals = match &totals[..] {
                [] => counts,
                totals => (0..counts.len())
                    .map(|n| {
                        let both =
                            (0..n).map(|a| format!(" | ({} & {})", totals[a], counts[n - 1 - a]));
                        let either =
                            format!("{} | {}{}", totals[n], counts[n], both.collect::<String>());
                        self.define(&format!("{name}_total{}", n + 1), &either) + "(x,y)"
                    })
                    .collect(),
            };
        }
        Ok(match totals.pop() {
            Some(total) => format!("(${}_open(x,y) & {total})", self.name),
            None => "(x<0)".into(),
        })
    }

    /// For each `n` from 1 to `k`, a formula which says that `n` of `options` exist. An option is
    /// at least the nth if it comes after one that is at least the one before that.
    fn counts(&mut self, k: u32, name: &str, part: &Conjunction, options: &str) -> Vec<String> {
        let options = format!("{options} & x>=0 & y>=0");
        let mut equations =
            part.iter().filter(|c| c.relation() == Relation::Zero).map(Constraint::terms);
        // An equation fixes one heap of an option by the other, and fewer variables are much quicker.
        let (first, now, before, is_before) = match equations.find(|terms| terms[2..4] != [0, 0]) {
            _ if k == 1 => return vec![self.define(name, &format!("Eu,v {options}")) + "(x,y)"],
            Some([_, _, _, 0, ..]) => (format!("Eu {options}"), "v", "t", "t<v"),
            Some(_) => (format!("Ev {options}"), "u", "s", "s<u"),
            None => (options, "u,v", "s,t", "(s<u | (s=u & t<v))"),
        };
        let first = self.define(&format!("{name}_rank1"), &first);
        let (mut rank, mut counts) = (first.clone(), Vec::new());
        for n in 1..=k {
            if n > 1 {
                let later =
                    format!("E{before} {rank}({before},x,y) & {is_before} & {first}({now},x,y)");
                rank = self.define(&format!("{name}_rank{n}"), &later);
            }
            let count =
                self.define(&format!("{name}_count{n}"), &format!("E{now} {rank}({now},x,y)"));
            counts.push(count + "(x,y)");
        }
        counts
    }
}

fn and_all(constraints: &[Constraint]) -> String {
    constraints.iter().map(|constraint| format!(" & {}", formula(constraint))).collect()
}

fn and_none(conjunctions: &[Conjunction]) -> String {
    conjunctions.iter().map(|all| format!(" & ~(x>=0{})", and_all(all))).collect()
}

/// The constraint, with its negative terms moved to the right.
fn formula(constraint: &Constraint) -> String {
    let [left, right] = [1, -1].map(|sign| {
        let terms = constraint.terms().into_iter().zip(["x", "y", "u", "v", "d", ""]);
        let terms = terms.filter_map(|(term, variable)| match (sign * term, variable) {
            (..=0, _) => None,
            (term, "") => Some(term.to_string()),
            (1, _) => Some(variable.into()),
            (term, _) => Some(format!("{term}*{variable}")),
        });
        terms.reduce(|sum, term| format!("{sum}+{term}")).unwrap_or("0".into())
    });
    let multiple = |m| format!("((Eq {left}={right}+{m}*q) | (Eq {left}+{m}*q={right}))");
    match constraint.relation() {
        Relation::Zero => format!("{left}={right}"),
        Relation::NotNegative => format!("{left}>={right}"),
        Relation::NotZero => format!("{left}!={right}"),
        Relation::Multiple(modulus) => multiple(modulus),
        Relation::NotMultiple(modulus) => format!("~{}", multiple(modulus)),
    }
}
