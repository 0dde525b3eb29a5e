//! The main examples, as typed in a shell.

use super::program::{run, run_in, says};

#[test]
fn each_format_prints_what_it_promises() {
    let printed = [
        ("p_positions gdwn:1,2 --count 3 --format csv", "x,y\n0,0\n1,3\n2,6\n"),
        ("p_positions wythoff --from 3 --below 7 --format summary", "count=3 sum_x=13 sum_y=22\n"),
        ("p_positions wythoff --board 3x2 --format csv", "x,y\n0,0\n2,1\n"),
        ("p_positions wythoff --from 1 --count 2 --format b-file", "1 1\n2 3\n"),
        ("grundy wythoff --board 2x3 --format csv", "0,1,2\n1,2,0\n"),
        ("grundy half-board --board 3x1 --format csv", "0\n\"\"\n\"\"\n"),
        ("grundy nim --board 2 --format b-file --sequence grundy-triangle", "0 0\n1 1\n2 0\n"),
        ("grundy nim --board 4 --format summary", "max=3 sum=24\n"),
        ("grundy nim --board 2x3 --kind misere --format csv", "1,0,2\n0,1,3\n"),
        ("grundy nim --board 2x3 --kind remoteness --format csv", "0,1,1\n1,2,3\n"),
        ("grundy nim --count 4 --kind misere --format b-file", "0 1\n1 0\n2 0\n3 2\n"),
        ("solve empty+leap:2,0+leap:5,0+leap:7,0 1e18 0 --grundy", "1\n"),
        ("solve congruence:1,1e9 1 1", "N\n0 0\n"),
        ("solve blocking:4 0 3 --prove", "P\n"),
        ("solve take:(i=0)+take:(j=0)+take:(i=j) 1e100 1e100", "N\n0 0\n"),
        ("solve wythoff 5 8", "N\n4 7\n5 3\n"),
        ("solve nim 2^64 1 --grundy", "18446744073709551617\n"),
        ("solve progression-free 2 2", "N\n"),
        ("beatty sqrt(2) 77 --sum", "4208\n"),
        ("beatty 0,+1 2 --sum", "2\n"),
        ("beatty -1,+6 2 --sum", "9\n"),
        ("beatty 1,-2 1 --sum", "-1\n"),
        ("beatty sqrt(2) 4 --power-sum 1,2", "157\n"),
        ("beatty Sqrt[5] 1,000,000", "2236067\n"),
    ];
    for (line, expected) in printed {
        assert_eq!(run(line, "").as_deref(), Ok(expected), "{line}");
    }
}

#[test]
fn the_help_of_each_tool_lists_the_catalog() {
    let tools = ["analyze", "compare", "grundy", "p_positions", "play", "prove", "solve", "survey"];
    for tool in tools.into_iter().chain(cfg!(feature = "plot").then_some("plot")) {
        let help = run(&format!("{tool} --help"), "").unwrap();
        for part in wythoff::games::catalog() {
            says(&help, &[&format!("\n  {part} "), part.about()]);
        }
    }
}

#[test]
fn prove_states_the_theorem_and_writes_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let line = "prove blocking:4 --walnut walnut --graphviz drawing.dot";
    let report = run_in(folder.path(), line, "").unwrap();
    says(&report, &["Theorem.", "blocking:4", "26 states", "Pell", "load blocking_4.txt"]);
    let read = |path| std::fs::read_to_string(folder.path().join(path)).unwrap();
    says(&read("drawing.dot"), &["digraph", "doublecircle"]);
    says(&read("walnut/Command Files/blocking_4.txt"), &["?msd_pell ", "eval "]);
    says(&read("walnut/Automata Library/blocking_4_g0.txt"), &["\n0 1\n0 0 -> 0\n", "\n25 "]);
}

#[test]
fn prove_decides_a_statement_or_says_why_not() {
    let golden = "--claim (floor(n*phi),floor(n*phi^2))";
    let report = run(&format!("prove wythoff {golden}"), "").unwrap();
    assert!(report.starts_with("Theorem. "), "{report}");
    let report = run(&format!("prove maharaja {golden}"), "").unwrap_err();
    assert!(report.starts_with("Counterexample: (1, 2)\n") && report.contains("N-position"));
    let line = format!("prove wythoff+terminal:(x+y<=2) {golden} --value 1 --where y>=8");
    says(&run(&line, "").unwrap(), &["Theorem.", "y>=8", "Grundy value 1"]);
    says(&run("prove r-wythoff --same-as wythoff", "").unwrap(), &["Theorem.", "those of wythoff"]);
    assert!(run("prove nim --claim x=y*n", "").unwrap_err().starts_with("error: "));
    says(&run("prove nim --where x>1", "").unwrap_err(), &["error: ", "--claim"]);
    says(&run("prove nim --claim x=y --same-as nim", "").unwrap_err(), &["cannot be used with"]);
}

#[test]
fn prove_gives_a_formula_and_reads_back_the_automaton_that_it_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let (run, at) = (|line| run_in(folder.path(), line, ""), |path| folder.path().join(path));
    let report = run("prove translated-wythoff:3 --latex theorem.tex --walnut .").unwrap();
    says(&report, &["Theorem.", "\nFormula: x=y, x<3 or (⌊nφ⌋+3, ⌊nφ²⌋+3)\n"]);
    let latex = std::fs::read_to_string(at("theorem.tex")).unwrap();
    says(&latex, &[r"\begin{theorem}", r"\lfloor n\varphi^2\rfloor +3", r"\end{theorem}"]);

    let written = std::fs::read_dir(at("Automata Library")).unwrap().next().unwrap().unwrap();
    std::fs::copy(written.path(), at("a.txt")).unwrap();
    says(&run("prove translated-wythoff:3 --automaton a.txt").unwrap(), &["Theorem.", "13-state"]);
    says(&run("prove wythoff --automaton a.txt").unwrap_err(), &["Counterexample: (1, 1)\n"]);

    // Bare digits may be those of any numeration. Only in base 2 does this say that both are even.
    let even = "{0,1} {0,1}\n0 1\n0 0 -> 0\n0 1 -> 1\n1 0 -> 1\n1 1 -> 1\n\
                1 0\n0 0 -> 0\n0 1 -> 1\n1 0 -> 1\n1 1 -> 1\n";
    std::fs::write(at("even.txt"), even).unwrap();
    says(&run("prove delete-nim --automaton even.txt").unwrap(), &["Theorem.", "base 2"]);
}

#[test]
fn prove_replaces_no_file_of_the_users_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let (run, at) = (|line| run_in(folder.path(), line, ""), |path| folder.path().join(path));
    run("prove progression-free --walnut failed").unwrap_err();
    assert!(!at("failed").exists());

    let own = at("Command Files/wythoff.txt");
    std::fs::create_dir(at("Command Files")).and_then(|()| std::fs::write(&own, "mine")).unwrap();
    says(
        &run("prove wythoff --walnut . --graphviz a.dot").unwrap_err(),
        &["wythoff.txt", "--force"],
    );
    assert_eq!(std::fs::read_to_string(&own).unwrap(), "mine");
    assert!(!at("Automata Library").exists() && !at("a.dot").exists());

    run("prove wythoff --walnut . --force").unwrap();
    says(&std::fs::read_to_string(&own).unwrap(), &["eval "]);
    // A file that already has the content is no conflict.
    run("prove wythoff --walnut .").unwrap();
}

#[test]
fn a_list_goes_on_past_64_bits() {
    let listed = run("p_positions nim --from 2^64-2 --count 3 --format summary", "").unwrap();
    let sum = 3 * u128::from(u64::MAX);
    assert_eq!(listed, format!("count=3 sum_x={sum} sum_y={sum}\n"));
}

#[test]
fn a_list_that_is_too_long_or_too_short_is_no_failure() {
    let lines = |line| run(line, "").unwrap().lines().count();
    assert_eq!(lines("solve delete-nim 1e30+1 0"), 11);
    assert_eq!(lines("solve delete-nim 41 0"), 22);
    assert_eq!(lines("p_positions modular-wythoff:5 --count 9 --format csv"), 5);
    assert_eq!(lines("p_positions modular-wythoff:5 --count 9 --format b-file"), 4);
    assert_eq!(lines("p_positions modular-wythoff:5 --below 1e30 --format csv"), 5);
}

#[test]
fn a_game_without_symmetry_needs_no_board() {
    let listed = Ok("x,y\n0,0\n1,3\n2,1\n".to_owned());
    assert_eq!(run("p_positions wythoff+leap:1,2 --count 3 --format csv", ""), listed);
    assert_eq!(run("p_positions wythoff+leap:1,2 --below 3 --format csv", ""), listed);
    says(&run("analyze wythoff+ray:3,2 --count 500", "").unwrap(), &["Positions read: 500"]);
    if cfg!(feature = "plot") {
        run("plot wythoff+ray:3,2 --count 50 --out positions.svg", "").unwrap();
    }
}

#[test]
fn a_refusal_is_one_line_with_its_cause() {
    let refusals = [
        ("p_positions chess --count 1", "the known ones are nim wythoff"),
        ("p_positions gdwn:1,2 --count 1e12", "--max-memory"),
        ("p_positions wythoff --below 1e100 --format summary", "would take years"),
        ("p_positions nim --from 1e30 --count 1e18 --format summary", "would take years"),
        ("p_positions leap:1,2+leap:3,1 --board 1e6 --format summary", "--max-steps"),
        ("analyze leap:1,2+leap:3,1 --board 1e6", "--max-steps"),
        ("analyze wythoff --count 1e18", "would take years"),
        ("survey blocking --up-to 2 --count 1e18", "would take years"),
        #[cfg(feature = "plot")]
        ("plot wythoff --count 1e18 --out out.png", "would take years"),
        #[cfg(feature = "plot")]
        ("plot wythoff --count 9 --size 4096 --max-memory 100 --out out.png", "--max-memory"),
        ("solve wythoff 1e999999999999 1", "past the limit"),
        ("prove gdwn:1,2 --max-steps 1e7", "--max-steps"),
        ("prove wythoff+star", "not linear conditions"),
        ("beatty sqrt(2)+0,5 1000", "write sqrt(2)+0.5 for one number"),
    ];
    for (line, cause) in refusals {
        let message = run(line, "").unwrap_err();
        says(&message, &["error: ", cause]);
        assert_eq!(message.lines().count(), 1, "{line}");
    }
}

#[cfg(target_os = "linux")]
mod in_a_shell {
    use crate::research::program::{says, shell};

    #[test]
    fn a_closed_pipe_ends_a_list_quietly() {
        let output = shell("p_positions", r#"("$0" gdwn:1,2 --count 1e8; echo $? >&2) | head -1"#);
        assert_eq!(output.stderr, b"0\n");
    }

    #[test]
    fn a_b_file_says_its_offset_and_warns_of_long_terms() {
        let notes = |arguments: &str| {
            let script = format!(r#""$0" wythoff --count 2 --format b-file {arguments}"#);
            String::from_utf8(shell("p_positions", &script).stderr).unwrap()
        };
        says(&notes(""), &["offset 0", "--from 1"]);
        assert_eq!(notes("--from 1"), "note: this b-file has offset 1\n");
        assert!(!notes("--from 9e999").contains("digits"));
        says(&notes("--from 9e999 --sequence larger"), &["1000 digits, and 2 of these are longer"]);
    }

    /// Each line writes to standard output, or has a note or an error for standard error.
    #[test]
    fn an_output_that_cannot_be_written_causes_no_panic() {
        for (example, arguments, status) in [
            ("analyze", "wythoff --count 9", 0),
            ("analyze", "chess --count 9", 1),
            ("automaton", "", 0),
            ("beatty", "phi 9", 0),
            ("compare", "wythoff - <<END\n0 1\n1 3\nEND", 0),
            ("custom_game", "", 0),
            ("grundy", "nim --count 9 --format b-file", 0),
            ("p_positions", "wythoff --count 9 --format b-file", 0),
            ("play", "wythoff 3 4 </dev/null", 0),
            ("prove", "nim", 0),
            ("solve", "progression-free 2 2", 0),
            ("survey", "blocking --up-to 2 --count 9", 0),
        ] {
            for (redirection, expected) in
                [("2>/dev/full", status), (">&- 2>&-", status), (">/dev/full 2>/dev/full", 1)]
            {
                let output = shell(example, &format!(r#"{redirection} "$0" {arguments}"#));
                assert_eq!(output.status.code(), Some(expected), "{example} {redirection}");
            }
        }
    }

    #[cfg(feature = "plot")]
    #[test]
    fn a_picture_past_the_systems_memory_is_refused_and_does_not_abort() {
        let folder = tempfile::tempdir().unwrap();
        for (what, file) in [("--count 9", "a.png"), ("--board 99 --kind grundy", "a.svg")] {
            let path = folder.path().join(file);
            let script = r#"ulimit -v 100000; "$0" wythoff --size 4096"#;
            let output = shell("plot", &format!("{script} {what} --out '{}'", path.display()));
            says(&String::from_utf8(output.stderr).unwrap(), &["the system could not provide"]);
            assert!(output.status.code() == Some(1) && !path.exists());
        }
    }

    /// The default limit allows this work, and the system does not.
    #[test]
    fn work_past_the_systems_memory_is_refused_and_does_not_abort() {
        for (example, arguments) in
            [("grundy", "wythoff --board 40000"), ("grundy", "nim+ray:1,2 --board 25000")]
        {
            let output =
                shell(example, &format!(r#"ulimit -v 1048576; "$0" {arguments} --format summary"#));
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(message.contains("the system could not provide"), "{message}");
            assert_eq!(output.status.code(), Some(1));
        }
    }
}
