//! The examples that analyse, compare, survey and draw.

use std::fs;
use std::path::Path;

use super::program::{run, run_in, says};

#[test]
fn analyze_reports_beams_and_formulas() {
    let report = |line: &str| run(&format!("analyze {line}"), "").unwrap();
    says(
        &report("gdwn:1,2 --count 1e5"),
        &["Beams: 2", "1.4778 ±", "2.2478 ±", "1.4781 to 2.2472"],
    );
    says(&report("maharaja --count 1e5"), &["Beams: 1", "1.6180", "none", "y(n): none found"]);
    says(&report("m-wythoff:3 --count 20"), &["undecided", "(-1+sqrt(13))/2", "(5+sqrt(13))/2"]);
    says(&report("mouse --board 300"), &["300x300", "x(n) = ⌊3n/2⌋", "y(n) = 3n − 1 for n ≥ 1"]);
    says(&report("nim --value 1 --count 99"), &["value 1", "x(n) = 2n\n", "y(n) = 2n + 1\n"]);
    says(&report("nim --value 1 --board 99"), &["value 1", "x(n) = 2n\n", "y(n) = 2n + 1\n"]);
    says(&report("leap:1,2 --board 100"), &["100x100: 5050", "whole columns", "by (2, 4)\n"]);
    says(&report("leap:1,0+leap:0,3 --board 99"), &["shifted by (2, 0) or by (1, 3)\n"]);
    says(&report("leap:1,0+leap:0,1+leap:1,1+misere --board 99"), &["(0, 2), for x, y ≥ 1\n"]);
    says(&report("wythoff --board 1000x8"), &["whole columns", "512x8: none found"]);
    says(&report("short-rules:e --count 5000"), &["2.7182818 ± 0.0000002; no simple α"]);
}

#[test]
fn compare_succeeds_only_if_every_term_agrees() {
    let compare = |file| run("compare wythoff - --sequence larger", file);
    says(&compare("\u{feff}# A001950\r\n1\t2\r\n2\t5\r\n").unwrap(), &["all 2 terms agree"]);
    says(&compare("1 2\n\n2 5\n3 8\n").unwrap_err(), &["line 4: term 3 is 8 in the file, but 7"]);
    says(&compare("1 2\n2 x\n").unwrap_err(), &["error: line 2"]);
    says(&run("compare wythoff b1.txt", "").unwrap_err(), &["cannot read b1.txt"]);
    says(&run("compare wythoff .", "").unwrap_err(), &["cannot read ."]);
}

#[test]
fn compare_takes_a_slope_or_a_table() {
    says(
        &run("compare phi^2 -", "1 2\n2 5\n3 7\n").unwrap(),
        &["all 3 terms agree with the slope"],
    );
    says(&run("compare 5/2 -", "1 2\n2 5\n3 8\n").unwrap_err(), &["8 in the file, but 7 for the"]);
    says(&run("compare phi - --sequence larger", "1 2\n").unwrap_err(), &["goes with a game"]);
    says(&run("compare sqrt(2 -", "1 2\n").unwrap_err(), &["no game", "no slope"]);
    let triangle = "1 0\n2 1\n3 2\n4 2\n5 0\n6 1\n";
    let report = run("compare wythoff - --sequence grundy-triangle", triangle).unwrap();
    says(&report, &["all 6 terms agree"]);
    let unnamed = run("compare wythoff -", triangle).unwrap_err();
    says(&unnamed, &["(smaller)", "note: the file agrees with --sequence grundy-triangle"]);
    says(&run("compare -1+phi -", "1 0\n2 1\n3 1\n").unwrap(), &["all 3 terms agree"]);
}

#[test]
fn compare_takes_an_entry_or_pasted_terms() {
    let entry = "%I A000201\n%S A000201 1,3,4,\n%T A000201 6,8\n%O A000201 1,2\n";
    says(&run("compare phi -", entry).unwrap(), &["all 5 terms agree"]);
    let row = "1, 2, 0, 4, 5, 3";
    says(&run("compare wythoff -", row).unwrap_err(), &["agrees with --sequence grundy-row:1"]);
    says(&run("compare wythoff - --sequence grundy-row:1", row).unwrap(), &["all 6 terms agree"]);
    says(&run("compare wythoff - --offset 38", "61, 63, 64").unwrap(), &["all 3 terms agree"]);
    assert!(run("compare wythoff -", "61, 63, 64").is_err());
}

#[test]
fn the_custom_game_has_its_published_pairs() {
    // Ho's theorem: (0, 0), and Wythoff's pairs plus (1, 1).
    let parts = ["(0, 0) (1, 1) (2, 3) (4, 6) (5, 8)", "Pair 200 is (322, 521)", "Win in game 1"];
    says(&run("custom_game", "").unwrap(), &parts);
}

#[test]
fn a_survey_is_the_same_on_any_number_of_threads() {
    let survey = |flags: &str| run(&format!("survey {flags}"), "").unwrap();
    let csv = survey("gdwn --up-to 3 --threads 1");
    assert_eq!(csv, survey("gdwn --up-to 3 --threads 3"));
    assert!(csv.lines().all(|line| line.split(',').count() == 10), "{csv}");
    let rows =
        ["1,2,", "true,agrees\n1,3,", "false,agrees\n2,3,", "1.4084 1.7393", "true,agrees\n"];
    says(&csv, &rows);
    says(&survey("gdwn --up-to 2 --count 50"), &["undecided,,,,true,undecided\n"]);
    says(&survey("blocking --up-to 3"), &["\n2,", ",2,1.6180 2.0000,", "\n3,", ",1,2.0000,"]);
}

#[test]
fn a_survey_takes_a_list_of_games() {
    let csv = run("survey wythoff gdwn:1,2 --count 2e4", "").unwrap();
    says(&csv, &["game,pairs,", "\n\"wythoff\",20000,", ",1,1.618", "\n\"gdwn:1,2\",", ",2,1.47"]);
    says(&run("survey wythoff --up-to 3", "").unwrap_err(), &["--up-to goes with one family"]);
}

/// Commands that write a file, if their limits allow.
const WRITERS: &[&str] = &[
    "survey gdwn --up-to 2 --count 1e5",
    #[cfg(feature = "plot")]
    "plot gdwn:1,2 --count 1e5",
];

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    fs::read_dir(folder).unwrap().map(|entry| name(entry).unwrap()).collect()
}

#[test]
fn an_unwritable_path_is_an_error_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.svg")).unwrap();
    for command in WRITERS {
        for path in ["missing/out.svg", "folder.svg", "new.svg/"] {
            // The work would be refused too, with another message.
            let line = format!("{command} --max-memory 0 --out {path}");
            says(&run_in(folder.path(), &line, "").unwrap_err(), &["error: cannot write", path]);
        }
    }
    assert_eq!(names(folder.path()), ["folder.svg"]);
}

#[test]
fn a_file_is_replaced_whole_or_left_as_it_was() {
    for command in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let (folder, old) = (folder.path(), "precious\n".repeat(50_000));
        fs::write(folder.join("out.svg"), &old).unwrap();
        let content = || fs::read_to_string(folder.join("out.svg")).unwrap();
        for path in ["out.svg", "new.svg"] {
            let failed = run_in(folder, &format!("{command} --max-memory 0 --out {path}"), "");
            says(&failed.unwrap_err(), &["--max-memory"]);
        }
        assert!(content() == old);
        assert_eq!(run_in(folder, &format!("{command} --out out.svg"), ""), Ok(String::new()));
        assert!(content().contains("1,2") && !content().contains("precious"));
        assert_eq!(names(folder), ["out.svg"]);
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.csv"), folder.path().join("link.csv"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    run_in(folder.path(), "survey blocking --up-to 2 --out link.csv", "").unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().starts_with("k,"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_followed_and_a_file_keeps_its_names_and_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown, symlink};

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let write = |name: &str, last: u32| {
        let line = format!("survey blocking --up-to {last} --count 9 --out {name}");
        run_in(folder.path(), &line, "")
    };
    let lines = |name| fs::read_to_string(path(name)).unwrap().lines().count();
    fs::create_dir(path("in")).unwrap();
    symlink("../file.csv", path("in/link.csv")).unwrap();
    write("in/link.csv", 5).unwrap();
    assert!(path("in/link.csv").is_symlink() && lines("file.csv") == 5);

    // Only the superuser can give a file away. Anyone else tests it as its owner.
    let _ = chown(path("file.csv"), Some(12345), Some(12345));
    let owner = || fs::metadata(path("file.csv")).map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    write("file.csv", 4).unwrap();
    assert_eq!((lines("file.csv"), owner()), (4, before));

    fs::hard_link(path("file.csv"), path("twin.csv")).unwrap();
    write("file.csv", 2).unwrap();
    assert_eq!((lines("file.csv"), lines("twin.csv")), (2, 2));

    symlink("loop.csv", path("loop.csv")).unwrap();
    says(&write("loop.csv", 2).unwrap_err(), &["cannot write loop.csv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn standard_output_as_a_path_is_written_to_and_not_replaced() {
    let survey = r#""$0" blocking --up-to 2 --count 9 --out /dev/stdout"#;
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "precious\n").unwrap();
    let script = format!("{survey} >> '{}'; {survey} | cat", log.path().display());
    let piped = String::from_utf8(super::program::shell("survey", &script).stdout).unwrap();
    assert!(piped.starts_with("k,"));
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("precious\n{piped}"));
}
