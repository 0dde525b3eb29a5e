//! The research tools: files, beams, pictures, and the programs built on them.

mod b_files;
mod beams;
mod command_lines;
mod format_1;
mod guesses;
mod manual;
#[cfg(feature = "plot")]
mod pictures;
mod play;
mod program;
mod sequences;
#[cfg(feature = "serde")]
mod stored;
mod tools;
mod writers;

fn game(text: &str) -> wythoff::Ruleset {
    text.parse().unwrap()
}
