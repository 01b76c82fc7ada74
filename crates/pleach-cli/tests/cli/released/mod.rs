//! The command line of each release, which every later one keeps.

use std::collections::HashSet;

use crate::common::{pleach, workspace};

#[test]
fn the_commands_of_0_1_print_what_they_did() {
    trycmd::TestCases::new().case("tests/cli/released/0.1.md");
}

#[test]
fn the_commands_of_0_2_print_what_they_did() {
    trycmd::TestCases::new().case("tests/cli/released/0.2.md");
}

/// The options in a verb's help, each with `=` after it if it takes a value.
fn options(verb: &str) -> HashSet<String> {
    let help = pleach(&workspace(), &format!("{verb} --help"), "").out;
    let mut options = HashSet::new();
    for line in help.lines().map(str::trim).filter(|line| line.starts_with('-')) {
        let usage = line.split("  ").next().unwrap();
        let value = if usage.contains('<') { "=" } else { "" };
        for word in usage.split([' ', ',']).filter(|word| word.starts_with('-')) {
            options.insert(format!("{word}{value}"));
        }
    }
    options
}

#[test]
fn every_verb_has_the_options_that_each_release_added() {
    let added = [include_str!("0.1-options.txt"), include_str!("0.2-options.txt")];
    for line in added.into_iter().flat_map(str::lines) {
        let (verb, released) = line.split_once(": ").unwrap();
        let present = options(verb);
        for option in released.split(' ') {
            assert!(present.contains(option), "`pleach {verb}` has lost {option}");
        }
    }
}

#[test]
fn standard_input_and_every_shell_of_0_1_are_still_taken() {
    let out = |arguments: &str, input: &str| pleach(&workspace(), arguments, input).out;
    assert_eq!(out("count -", "p cnf 2 1\n1 2 0\n"), "3\n");
    assert_eq!(out("count - --family cycles", "a b\nb c\nc a\n"), "1\n");
    assert_eq!(out("best alldiff:2 --weights -", "x[1]=1,5\n"), "0\tx[1]=2\tx[2]=1\n");
    assert_eq!(out("sliding solve --work 20", "c1\n02\n"), "R\n");
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(out(&format!("completions {shell}"), "").contains("marginals"), "{shell}");
    }
}
