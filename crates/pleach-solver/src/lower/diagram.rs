//! A rule as a diagram: whether that is small enough, and the spec that builds it.

use pleach_base::{Ranges, Span};
use pleach_core::{Result, Spec, Var};
use pleach_frontier::constraints::{Regular, Table, sum_in};

use super::Lowering;
use crate::kernel::{Argument, Shifted};
use crate::network::{Binding, Body, BoundSpec, Operand, Shaper};
use crate::rule::{Automaton, Rule, Sum, Walk};
use crate::slots::Slots;
use crate::view::View;

/// The values of a sum's term may lie this far apart, as they are those of a spec's variable.
const MAX_SPREAD: u128 = 1 << 31;

impl Lowering<'_> {
    /// About the most edges of a sum's diagram: a layer has no more nodes than paths to it, than sums
    /// before it, or than sums after it.
    fn edges_of_sum(sum: &Sum, spans: &[Span], sizes: &[f64]) -> f64 {
        let whole = sum.reach(spans).size() as f64;
        let (mut before, mut paths, mut edges) = (0.0, 1.0f64, 0.0);
        for ((&factor, span), size) in sum.factors.iter().zip(spans).zip(sizes) {
            paths = paths.min(before + 1.0).min(whole - before) * size;
            edges += paths;
            before += (span.scaled(factor.into()).size() - 1) as f64;
        }
        edges
    }

    /// About the most edges of the diagram of a rule whose arguments all have slots or are fixed, unless it can
    /// have none. Tables, automata and windows count as 0, as they have no other form.
    pub(super) fn most_edges(&self, rule: &Rule, args: &[usize]) -> Option<f64> {
        let presolved = &self.presolved;
        let size = |&arg: &usize| match presolved.fixed(arg) {
            Some(_) => 1.0,
            // Slots that were settled before presolve can be far more than the values that are left.
            None => {
                let slots = self.slots(arg).map_or(0, Slots::len);
                presolved.domains[presolved.roots[arg]].size().max(u128::from(slots / 64)) as f64
            }
        };
        let sizes: Vec<f64> = args.iter().map(size).collect();
        let all: f64 = sizes.iter().sum();
        let edges = match rule {
            Rule::Sum(sum) => {
                let spread = |&arg: &usize| {
                    let hull = self.slots(arg).map(Slots::hull);
                    hull.map_or(0, |hull| presolved.views[arg].span(hull).size())
                };
                if args.iter().any(|arg| spread(arg) > MAX_SPREAD) {
                    return None;
                }
                Self::edges_of_sum(sum, &presolved.spans(args), &sizes)
            }
            Rule::Operation(_) => {
                sizes[0] * sizes[1] + (sizes[0] * sizes[1]).min(sizes[2]) * sizes[2]
            }
            Rule::Extreme { .. } => 2.0 * sizes[0] * all,
            Rule::Element { .. } => sizes[0] * sizes[1] * all / 2.0,
            _ => 0.0,
        };
        Some(edges)
    }
}

/// All that a constraint's diagram depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Form {
    pub(super) rule: Rule,
    pub(super) arguments: Vec<Argument>,
    /// Of each distinct variable.
    pub(super) slots: Vec<Slots>,
}

/// The place of a value in a sorted list.
fn code_in(values: &[i128], value: i128) -> Option<u32> {
    values.binary_search(&value).ok().map(|place| place as u32)
}

impl Form {
    /// The operand that gives the spec `code(value)` where the argument has `value`.
    fn operand(&self, argument: &Argument, code: impl Fn(i128) -> Option<u32>) -> Operand<'_> {
        match argument {
            Argument::Fixed(value) => Operand::Fixed(code(*value)),
            Argument::Of(place, view) => {
                let codes = self.slots[*place].values().map(|value| code(view.at(value.into())?));
                Operand::Coded(*place as u32, codes.collect())
            }
        }
    }

    /// The values that each argument can have, in increasing order.
    fn values(&self) -> Vec<Vec<i128>> {
        let values_of = |argument: &Argument| match argument {
            Argument::Fixed(value) => vec![*value],
            Argument::Of(place, view) => {
                let images = self.slots[*place].values().filter_map(|value| view.at(value.into()));
                Ranges::of(images).values().collect()
            }
        };
        self.arguments.iter().map(values_of).collect()
    }

    /// The operands for a spec whose values are places in these lists.
    fn by_places(&self, values: &[Vec<i128>]) -> Vec<Operand<'_>> {
        let pairs = self.arguments.iter().zip(values);
        pairs.map(|(argument, list)| self.operand(argument, |value| code_in(list, value))).collect()
    }

    fn sum(&self, sum: &Sum, shaper: &mut Shaper<'_>) -> Result<Option<Body>> {
        // The spec's values count from the least of each term, and `constant` makes up for that.
        let mut constant = 0;
        let (mut factors, mut sizes, mut operands) = (Vec::new(), Vec::new(), Vec::new());
        for (&factor, argument) in sum.factors.iter().zip(&self.arguments) {
            let (place, view) = match argument {
                Argument::Fixed(value) => {
                    constant += i128::from(factor) * value;
                    continue;
                }
                Argument::Of(place, view) => (*place, view),
            };
            let slots = &self.slots[place];
            let span = view.span(slots.hull());
            constant += i128::from(factor) * span.least;
            factors.push(factor);
            sizes.push(span.size() as u32);
            operands.push(match view {
                View::Offset(offset) => {
                    let offset = offset - span.least;
                    Operand::Shifted(Shifted { var: place as u32, slots, offset })
                }
                View::Table(_) => self.operand(argument, |value| Some((value - span.least) as u32)),
            });
        }
        let allowed = match &self.arguments[sum.factors.len()] {
            Argument::Fixed(bit) => sum.sums_for(*bit),
            bit => {
                sizes.push(2);
                operands.push(self.operand(bit, |value| u32::try_from(value).ok()));
                sum.sums_for(1)
            }
        };
        let vars = Var::list(sizes);
        let result = vars.get(factors.len()).copied();
        let terms: Vec<(i64, Var)> = factors.into_iter().zip(vars).collect();
        build(sum_in(&terms, allowed.shifted(-constant), result), operands, shaper)
    }

    fn table(&self, rows: &[Vec<i128>], shaper: &mut Shaper<'_>) -> Result<Option<Body>> {
        let values = self.values();
        let coded = |row: &Vec<i128>| -> Option<Vec<u32>> {
            row.iter().zip(&values).map(|(&value, list)| code_in(list, value)).collect()
        };
        let vars = Var::list(values.iter().map(|list| list.len() as u32));
        build(Table::new(&vars, rows.iter().filter_map(coded))?, self.by_places(&values), shaper)
    }

    fn automaton(&self, automaton: &Automaton, shaper: &mut Shaper<'_>) -> Result<Option<Body>> {
        let alphabet: Vec<i128> = automaton.alphabet().values().collect();
        let code = |value: i128| code_in(&alphabet, value);
        let Automaton { start, transitions, accepting } = automaton;
        let coded = transitions.iter().filter_map(|arc| Some((arc.from, code(arc.value)?, arc.to)));
        let vars = Var::list(vec![alphabet.len().max(1) as u32; self.arguments.len()]);
        let spec = Regular::new(&vars, *start, coded, accepting.iter().copied())?;
        let operands = self.arguments.iter().map(|argument| self.operand(argument, code));
        build(spec, operands.collect(), shaper)
    }

    /// The body for the distinct variables in turn, or `None` if there is no solution.
    pub(super) fn build(&self, shaper: &mut Shaper<'_>) -> Result<Option<Body>> {
        match &self.rule {
            Rule::Sum(sum) => self.sum(sum, shaper),
            Rule::Table(rows) => self.table(rows, shaper),
            Rule::Automaton(automaton) => self.automaton(automaton, shaper),
            rule => {
                let values = self.values();
                let operands = self.by_places(&values);
                build(Walk::new(rule.clone(), values), operands, shaper)
            }
        }
    }
}

fn build(
    spec: impl Spec + Send + 'static,
    operands: Vec<Operand<'_>>,
    shaper: &mut Shaper<'_>,
) -> Result<Option<Body>> {
    shaper.spec(BoundSpec::new(spec, Binding::new(operands).0))
}
