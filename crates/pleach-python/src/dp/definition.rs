//! A model as `pleach.dp` hands it over, and as the search takes it.

use std::collections::HashMap;

use pleach::dp::Combine;
use pleach::limits::Limits;
use pleach::{Result, Sense, require};
use pyo3::prelude::*;

use super::expressions::{
    Algebra, Arithmetic, Expressions, FALSE, Id, Operation, Reduction, TRUE, Variable,
};
use super::tables::{Table, words_of};

/// Evaluation recurses, and so many operations inside each other fit on the stack of any thread.
const MAX_DEPTH: usize = 250;

/// The classes of these names in `dp/tracing.py` say what each field is.
#[derive(FromPyObject)]
struct PlainTable {
    shape: [usize; 2],
    numbers: Vec<i64>,
    sets: Option<Vec<Vec<i64>>>,
}

#[derive(FromPyObject)]
struct PlainVariable {
    name: String,
    is_set: bool,
    start: Vec<i64>,
    size: Option<usize>,
    preference: i64,
}

/// A kind of move.
#[derive(FromPyObject)]
pub(super) struct Rule {
    pub(super) name: String,
    /// A set and its member, if there is a move for each member.
    pub(super) over: Option<[Id; 2]>,
    pub(super) when: Id,
    pub(super) cost: Id,
    /// The new value of each variable.
    pub(super) effects: Vec<Id>,
    /// Whether the first such move that can be made is no worse than any other.
    pub(super) is_forced: bool,
}

#[derive(FromPyObject)]
pub(super) struct Trace {
    /// The name of each operation, the places of its operands, and its number or the place of its table or variable.
    symbols: Vec<(String, Vec<usize>, i64)>,
    tables: Vec<PlainTable>,
    variables: Vec<PlainVariable>,
    set_size: usize,
    rules: Vec<Rule>,
    requirement: usize,
    finishes: Vec<[usize; 2]>,
    is_finished: usize,
    bound: Option<usize>,
    is_maximum: bool,
    takes_greatest: bool,
}

pub(super) struct Definition {
    pub(super) expressions: Expressions,
    /// Those that are forced come first.
    pub(super) rules: Vec<Rule>,
    /// What every state must meet.
    pub(super) requirement: Id,
    /// Each way to finish: a condition, and the cost.
    pub(super) finishes: Vec<[Id; 2]>,
    pub(super) bound: Option<Id>,
    pub(super) sense: Sense,
    pub(super) combine: Combine,
}

/// The expression of the symbol at a place.
fn expression(
    all: &mut Expressions,
    place: usize,
    (name, operands, number): (&str, &[Id], i64),
) -> Id {
    let operation = match (name, operands) {
        ("constant", []) => Operation::Constant(number),
        ("variable", []) => Operation::Variable(number as usize),
        ("undefined", []) => Operation::Undefined,
        ("member", &[set]) => Operation::Member { number: place, greatest: all[set].range[1] },
        ("singleton", &[member]) => Operation::Singleton([member]),
        ("size", &[set]) => Operation::Size([set]),
        ("+", &[a, b]) => Operation::Arithmetic(Arithmetic::Add, [a, b]),
        ("-", &[a, b]) => Operation::Arithmetic(Arithmetic::Subtract, [a, b]),
        ("*", &[a, b]) => Operation::Arithmetic(Arithmetic::Multiply, [a, b]),
        ("//", &[a, b]) => Operation::Arithmetic(Arithmetic::Floor, [a, b]),
        ("min", &[a, b]) => Operation::Arithmetic(Arithmetic::Min, [a, b]),
        ("max", &[a, b]) => Operation::Arithmetic(Arithmetic::Max, [a, b]),
        ("<", &[a, b]) => Operation::Arithmetic(Arithmetic::Less, [a, b]),
        ("<=", &[a, b]) => Operation::Arithmetic(Arithmetic::AtMost, [a, b]),
        ("==", &[a, b]) => Operation::Arithmetic(Arithmetic::Equal, [a, b]),
        ("and", &[a, b]) => return all.and(a, b),
        ("union", &[a, b]) => Operation::Algebra(Algebra::Union, [a, b]),
        ("intersection", &[a, b]) => Operation::Algebra(Algebra::Intersection, [a, b]),
        ("difference", &[a, b]) => Operation::Algebra(Algebra::Difference, [a, b]),
        ("contains", &[set, member]) => Operation::Contains([set, member]),
        ("entry", &[row, column]) => Operation::Entry(number as usize, [row, column]),
        ("choice", &[condition, a, b]) => Operation::Choice([condition, a, b]),
        ("sum", &[set, member, body]) => return all.reduce(Reduction::Sum, [set, member, body]),
        ("min", &[set, member, body]) => return all.reduce(Reduction::Min, [set, member, body]),
        ("max", &[set, member, body]) => return all.reduce(Reduction::Max, [set, member, body]),
        ("all", &[set, member, body]) => return all.reduce(Reduction::All, [set, member, body]),
        ("union", &[set, member, body]) => {
            return all.reduce(Reduction::Union, [set, member, body]);
        }
        _ => unreachable!("`pleach.dp` makes no symbol {name}"),
    };
    all.add(operation)
}

impl Rule {
    /// Makes a move that would fail in a finished state no move. So a model need not guard against a step past its last item.
    fn guard(&mut self, all: &mut Expressions, is_finished: Id) {
        let known = &mut HashMap::new();
        if let Some([set, _]) = self.over.as_mut().filter(|over| all[over[0]].can_fail) {
            let defined = all.is_defined(*set, known);
            let is_safe = all.add(Operation::Choice([is_finished, defined, TRUE]));
            all.tables.push(Table::of_sets([1, 1], &[Vec::new()], all.set_words));
            let empty = all.add(Operation::Entry(all.tables.len() - 1, [FALSE; 2]));
            *set = all.add(Operation::Choice([is_safe, *set, empty]));
        }
        let defined = all.is_defined(self.when, known);
        let mut guarded = all.and(defined, self.when);
        for &id in self.effects.iter().chain([&self.cost]) {
            let defined = all.is_defined(id, known);
            guarded = all.and(guarded, defined);
        }
        if guarded != self.when {
            self.when = all.add(Operation::Choice([is_finished, guarded, self.when]));
        }
    }
}

impl Definition {
    pub(super) fn new(trace: Trace, limits: Limits) -> Result<Self> {
        let words = trace.set_size.div_ceil(64).max(1);
        let table = |PlainTable { shape, numbers, sets }| {
            sets.map_or_else(
                || Table::of_numbers(shape, numbers),
                |sets| Table::of_sets(shape, &sets, words),
            )
        };
        let variable = |PlainVariable { name, is_set, start, size, preference }| {
            let start =
                if is_set { words_of(&start, size.unwrap_or(0).div_ceil(64)) } else { start };
            Variable { name, is_set, start, size, preference }
        };
        let (variables, tables) =
            (trace.variables.into_iter().map(variable), trace.tables.into_iter().map(table));
        let (mut all, mut ids) =
            (Expressions::new(variables.collect(), tables.collect(), words, limits), Vec::new());
        for (place, (name, operands, number)) in trace.symbols.iter().enumerate() {
            let operands = Vec::from_iter(operands.iter().map(|&operand| ids[operand]));
            let id = *ids.push_mut(expression(&mut all, place, (name, &operands, *number)));
            require!(
                all[id].depth <= MAX_DEPTH,
                "an expression has over {MAX_DEPTH} operations inside each other: sum over a set, with `dp.members`"
            );
        }
        // The expression of a symbol that reads no member but this one.
        let closed = |all: &Expressions, symbol: usize, member: Option<Id>| {
            let is_closed = all[ids[symbol]].members.iter().all(|&other| Some(other) == member);
            require!(
                is_closed,
                "a member of a set is used outside the function that it was given to"
            );
            Ok(ids[symbol])
        };
        let (is_finished, mut rules, mut finishes) =
            (closed(&all, trace.is_finished, None)?, trace.rules, Vec::new());
        for rule in &mut rules {
            let member = rule.over.map(|[_, member]| ids[member]);
            if let Some([set, member]) = rule.over {
                rule.over = Some([closed(&all, set, None)?, ids[member]]);
            }
            (rule.when, rule.cost) =
                (closed(&all, rule.when, member)?, closed(&all, rule.cost, member)?);
            for (place, effect) in rule.effects.iter_mut().enumerate() {
                let value = closed(&all, *effect, member)?;
                *effect = all.add(Operation::Assigned(place, [value]));
            }
            rule.guard(&mut all, is_finished);
        }
        for [condition, cost] in trace.finishes {
            finishes.push([closed(&all, condition, None)?, closed(&all, cost, None)?]);
        }
        let mut definition = Self {
            requirement: closed(&all, trace.requirement, None)?,
            bound: trace.bound.map(|bound| closed(&all, bound, None)).transpose()?,
            sense: if trace.is_maximum { Sense::Maximize } else { Sense::Minimize },
            combine: if trace.takes_greatest { Combine::Greatest } else { Combine::Sum },
            expressions: all,
            rules,
            finishes,
        };
        let plain_bound = definition
            .plain_bound()
            .map(|bound| definition.expressions.add(Operation::Constant(bound)));
        definition.bound = definition.bound.or(plain_bound);
        Ok(definition)
    }

    /// The best cost of a finish, if no move can make a solution better.
    fn plain_bound(&self) -> Option<i64> {
        let range = |cost: Id| self.expressions[cost].range;
        let (mut moves, finishes) = (
            self.rules.iter().map(|rule| range(rule.cost)),
            self.finishes.iter().map(|&[_, cost]| range(cost)),
        );
        match (self.sense, self.combine) {
            (Sense::Minimize, Combine::Sum) if moves.any(|[least, _]| least < 0) => None,
            (Sense::Minimize, _) => finishes.map(|[least, _]| least).min(),
            (_, Combine::Sum) if moves.all(|[_, greatest]| greatest <= 0) => {
                finishes.map(|[_, greatest]| greatest).max()
            }
            _ => None,
        }
    }

    /// The words of a state.
    pub(super) fn words(&self) -> usize {
        self.expressions.variables.iter().map(|variable| variable.start.len()).sum()
    }
}
