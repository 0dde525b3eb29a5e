//! The text form: what is typed, what is shown, and what is refused.

use wythoff::{Error, Ruleset};

use super::harness::parsed;

#[test]
fn each_spelling_gives_the_same_game() {
    let spellings = [
        ("imitation:2,1", " Imitation : (2, 1) "),
        ("diagonal-blocking:1000,1", "diagonal_blocking:1e3,1"),
        ("progression-free+star", "Progression Free + STAR"),
        ("short-rules:e+misere", "short-rules:(e)+misère"),
        ("short-rules:sqrt(2)+block:2", "short-rules:2+sqrt(2)+block:2"),
        ("beatty-moves:phi+star", "beatty-moves:(1+sqrt(5))/(2)+star"),
        ("mouse", "ornament:6,4"),
        ("mouse+star", "beatty-solution:(3, -1)+star"),
        ("permutation:2,1", "permutation:2, 1, 3"),
        ("wythoff+block:4", "blocking:4"),
        ("wythoff+star+star", "nim+ray:1,1+star+star"),
    ];
    for (plain, typed) in spellings {
        let game = parsed(typed);
        assert_eq!(game, parsed(plain), "{typed}");
        assert_eq!(game, parsed(&game.to_string()), "{typed}");
    }
}

#[test]
fn a_fault_is_named() {
    let refusal = |text: &str| text.parse::<Ruleset>().unwrap_err();
    for text in ["imitation", "imitation:2", "imitation:2,1,", "imitation:1,2,3", "imitation:"] {
        assert!(refusal(text).to_string().ends_with("write it as imitation:P,M"), "{text}");
    }
    for text in ["mouse:1", "short-rules:", "nim+mouse", "star", "wythoff+star+ray:1,2"] {
        assert!(matches!(refusal(text), Error::Syntax { .. }), "{text}");
    }
    let outside = [
        "blocking:0",
        "black-white:3/2",
        "wythoff+cone:1,2,2,1",
        "wythoff+rational:1,1,1,1",
        "shifted:1,2,2",
        "imitation:0,1",
        "continued-fraction:0",
        "short-rules:3/2",
        "ornament:2,3",
        "permutation:1,3",
    ];
    for text in outside {
        assert!(matches!(refusal(text), Error::InvalidParameter { .. }), "{text}");
    }
    for text in ["imitation:2,1+misere", "progression-free+block:2", "beatty-moves:1/2"] {
        assert!(matches!(refusal(text), Error::NotApplicable { .. }), "{text}");
    }
}
