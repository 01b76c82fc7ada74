//! Telling apart names that a source gives to several variables.

use pleach_base::{Map, Set};

/// The names, with `#2`, `#3` and so on after each that an earlier one has too. No such name is another's own.
pub fn distinct(names: Vec<String>) -> Vec<String> {
    if Set::from_iter(&names).len() == names.len() {
        return names;
    }
    let mut taken = Set::from_iter(names.iter().cloned());
    let mut last_numbers = Map::<String, usize>::default();
    let mut shown = Vec::new();
    for name in names {
        let number = last_numbers.entry(name.clone()).or_default();
        *number += 1;
        while *number > 1 && !taken.insert(format!("{name}#{number}")) {
            *number += 1;
        }
        shown.push(if *number == 1 { name } else { format!("{name}#{number}") });
    }
    shown
}
