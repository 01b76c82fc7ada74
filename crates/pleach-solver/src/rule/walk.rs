//! The spec of each rule that has no ready-made one: operations, extremes, elements and windows.

use pleach_core::{Fill, Spec, Step, Var};

use super::Rule;

/// What a walk knows of the arguments so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Known {
    /// The first argument, an operation's result, or a byte for each of the last values of a window.
    first: i128,
    /// An element's result, or 1 once an extreme has been met.
    second: i128,
}

/// A rule as a spec with a position for each argument.
pub(crate) struct Walk {
    rule: Rule,
    vars: Vec<Var>,
    /// For each argument: what its values in the spec stand for, in increasing order.
    values: Vec<Vec<i128>>,
}

fn verdict(holds: bool) -> Step {
    if holds { Step::Accept(Fill::Free) } else { Step::Reject }
}

impl Walk {
    /// Each argument needs some value.
    pub(crate) fn new(rule: Rule, values: Vec<Vec<i128>>) -> Self {
        let vars = Var::list(values.iter().map(|list| list.len() as u32));
        Self { rule, vars, values }
    }
}

/// Takes a value into a window of `length`, and returns its sum. Values count from the least.
fn slide(known: &mut Known, length: usize, value: i128) -> i128 {
    let window = (known.first as u128) << 8 | value as u128;
    known.first = (window & ((1 << (8 * (length - 1))) - 1)) as i128;
    window.to_le_bytes().into_iter().map(i128::from).sum()
}

impl Spec for Walk {
    type State = Known;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Known {
        Known::default()
    }

    fn child(&self, place: usize, known: &mut Known, code: u32) -> Step {
        let value = self.values[place][code as usize];
        let is_last = place + 1 == self.vars.len();
        match (&self.rule, place) {
            (Rule::Window { values, .. }, _) if !values.contains(value) => Step::Reject,
            (&Rule::Window { length, sums, values }, _) => {
                let sum =
                    slide(known, length, value - values.least) + length as i128 * values.least;
                Step::next_if(place + 1 < length || sums.contains(sum))
            }
            (_, 0) => {
                known.first = value;
                Step::next_if(!is_last)
            }
            (Rule::Operation(operation), 1) => match operation.of(known.first, value) {
                Some(result) if self.values[2].binary_search(&result).is_ok() => {
                    known.first = result;
                    Step::Next
                }
                _ => Step::Reject,
            },
            (Rule::Operation(_), _) => verdict(value == known.first),
            (Rule::Extreme { sign }, _) => {
                known.second |= i128::from(value == known.first);
                Step::next_if(sign * value <= sign * known.first && (!is_last || known.second == 1))
            }
            (Rule::Element { first }, 1) => {
                known.second = value;
                Step::next_if((0..self.vars.len() as i128 - 2).contains(&(known.first - first)))
            }
            (Rule::Element { first }, _) if known.first - first + 2 == place as i128 => {
                verdict(value == known.second)
            }
            (Rule::Element { .. }, _) => Step::Next,
            _ => unreachable!("the other rules have specs of their own"),
        }
    }
}
