//! The sessions that the manual shows, run as they stand.

use super::program::{run, says};

/// Runs each `$` line of the page's `console` blocks, and compares what it prints with the lines
/// below it. There, `…` stands for any text. Gives the number of commands.
fn replay(page: &str) -> usize {
    let blocks = page.split("```console").skip(1).filter_map(|block| block.split("```").next());
    let sessions = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let replay = |session: &str| {
        let (line, shown) = session.split_once('\n').unwrap_or((session, ""));
        let line = line.replace("cargo run --release --example ", "").replacen(" -- ", " ", 1);
        if cfg!(feature = "plot") || !line.starts_with("plot") {
            let (Ok(printed) | Err(printed)) = run(&line, "");
            let shown = format!("^{}$", shown.trim_end());
            says(&format!("^{}$", printed.trim_end()), &Vec::from_iter(shown.split('…')));
        }
    };
    sessions.map(replay).count()
}

#[test]
fn the_pages_show_what_the_examples_print() {
    assert_eq!(replay(include_str!("../../README.md")), 3);
    assert_eq!(replay(include_str!("../../docs/tutorial.md")), 5);
    assert_eq!(replay(include_str!("../../docs/proofs.md")), 4);
}
