//! The main examples, as typed in a shell.

use crate::program::{run, says};

#[test]
fn each_format_prints_what_it_promises() {
    let printed = [
        ("p_positions gdwn:1,2 --count 3 --format csv", "x,y\n0,0\n1,3\n2,6\n"),
        ("p_positions wythoff --from 3 --below 7 --format summary", "count=3 sum_x=13 sum_y=22\n"),
        ("p_positions wythoff --board 3x2 --format csv", "x,y\n0,0\n2,1\n"),
        ("p_positions wythoff --from 1 --count 2 --format b-file", "1 1\n2 3\n"),
        ("grundy wythoff --board 2x3 --format csv", "0,1,2\n1,2,0\n"),
        ("grundy nim --board 4 --format summary", "max=3 sum=24\n"),
        ("solve wythoff 5 8", "N\n4 7\n5 3\n"),
        ("solve nim 2^64 1 --grundy", "18446744073709551617\n"),
        ("solve progression-free 2 2", "N\n"),
        ("beatty sqrt(2) 77 --sum", "4208\n"),
    ];
    for (line, expected) in printed {
        assert_eq!(run(line, "").as_deref(), Ok(expected), "{line}");
    }
}

#[test]
fn a_list_goes_on_past_64_bits() {
    let listed = run("p_positions nim --from 2^64-2 --count 3 --format summary", "").unwrap();
    let sum = 3 * u128::from(u64::MAX);
    assert_eq!(listed, format!("count=3 sum_x={sum} sum_y={sum}\n"));
}

#[test]
fn a_refusal_is_one_line_with_its_cause() {
    let refusals = [
        ("p_positions chess --count 1", "the known ones are nim wythoff"),
        ("p_positions gdwn:1,2 --count 1e12", "--max-memory"),
        ("p_positions wythoff --below 1e100 --format summary", "--max-steps"),
        ("solve wythoff 1e999999999999 1", "past the limit"),
    ];
    for (line, cause) in refusals {
        let message = run(line, "").unwrap_err();
        says(&message, &["error: ", cause]);
        assert_eq!(message.lines().count(), 1, "{line}");
    }
}

#[cfg(target_os = "linux")]
mod in_a_shell {
    use crate::program::shell;

    #[test]
    fn a_closed_pipe_ends_a_list_quietly() {
        let output = shell("p_positions", r#"("$0" gdwn:1,2 --count 1e8; echo $? >&2) | head -1"#);
        assert_eq!(output.stderr, b"0\n");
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
