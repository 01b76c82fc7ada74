//! The expressions that Python has traced, each with what is known of it before the search.

use std::collections::HashMap;

use pleach::limits::Limits;

use super::tables::{ByteSums, SortedRow, Table};

/// The place of an expression. Its operands come before it.
pub(super) type Id = usize;

pub(super) const FALSE: Id = 0;
pub(super) const TRUE: Id = 1;

const ANY_NUMBER: [i64; 2] = [i64::MIN, i64::MAX];

/// An operation on two integers. A Boolean is 0 or 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Floor,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
}

/// An operation on two sets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Algebra {
    Union,
    Intersection,
    Difference,
}

/// How the values of a body make one, over the members of a set. `Min` and `Max` of an empty set mean nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reduction {
    Sum,
    Min,
    Max,
    All,
    Union,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Constant(i64),
    /// The state's variable at this place.
    Variable(usize),
    /// The member that a loop is at. Each loop has its own number.
    Member {
        number: usize,
        greatest: i64,
    },
    Arithmetic(Arithmetic, [Id; 2]),
    Algebra(Algebra, [Id; 2]),
    /// The second operand where the first holds, and else the third. Each is evaluated only where it counts.
    Choice([Id; 3]),
    /// The entry of the table at this place, for a row and a column.
    Entry(usize, [Id; 2]),
    Singleton([Id; 1]),
    /// Whether a set has a member.
    Contains([Id; 2]),
    Size([Id; 1]),
    /// Over a set, with its [`Member`](Self::Member), and a body.
    Reduce(Reduction, [Id; 3]),
    /// The least or the greatest value over an empty set, which is an error.
    Undefined,
    /// Whether a number, or each member of a set, is from 0 to just below this size.
    Fits(usize, [Id; 1]),
    /// The same value, which is an error unless it fits the variable at this place.
    Assigned(usize, [Id; 1]),
    /// The sum over a set, by the [`ByteSums`] at this place.
    ListSum(usize, [Id; 1]),
    /// Whether no member of a set has an entry in a row that is below a number, by the [`SortedRow`]s at this place.
    AllAtLeast(usize, [Id; 3]),
}

impl Operation {
    pub(super) fn operands(&self) -> &[Id] {
        use Operation::*;
        match self {
            Constant(_) | Variable(_) | Member { .. } | Undefined => &[],
            Singleton(one) | Size(one) | Fits(_, one) | Assigned(_, one) | ListSum(_, one) => one,
            Arithmetic(_, two) | Algebra(_, two) | Entry(_, two) | Contains(two) => two,
            Choice(three) | Reduce(_, three) | AllAtLeast(_, three) => three,
        }
    }
}

pub(super) struct Expression {
    pub(super) operation: Operation,
    pub(super) is_set: bool,
    /// The least and the greatest that its value, or a member of that, can be.
    pub(super) range: [i64; 2],
    /// The members that it reads outside their own loops.
    pub(super) members: Vec<Id>,
    pub(super) reads_state: bool,
    /// Whether it may fail by more than an overflow, so that it must be evaluated only where its value is used.
    pub(super) can_fail: bool,
    /// The operations on its longest chain.
    pub(super) depth: usize,
}

/// A part of the state.
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) is_set: bool,
    /// The words of its value in the root. A set has only those that its size needs.
    pub(super) start: Vec<i64>,
    /// An index, or a member of a set, is below this.
    pub(super) size: Option<usize>,
    /// 1 if more is better, −1 if less is, and 0 if it must be equal for a state to dominate another.
    pub(super) preference: i64,
}

pub(super) struct Expressions {
    all: Vec<Expression>,
    places: HashMap<Operation, Id>,
    pub(super) variables: Vec<Variable>,
    pub(super) tables: Vec<Table>,
    pub(super) byte_sums: Vec<ByteSums>,
    pub(super) sorted_rows: Vec<Vec<SortedRow>>,
    /// The words of every set that is being worked on.
    pub(super) set_words: usize,
    pub(super) limits: Limits,
}

impl std::ops::Index<Id> for Expressions {
    type Output = Expression;

    fn index(&self, id: Id) -> &Expression {
        &self.all[id]
    }
}

fn arithmetic_range(operation: Arithmetic, [a, b]: [[i64; 2]; 2]) -> [i64; 2] {
    let corners = |operation: fn(i64, i64) -> i64| {
        let corners =
            [(a[0], b[0]), (a[0], b[1]), (a[1], b[0]), (a[1], b[1])].map(|(a, b)| operation(a, b));
        corners.into_iter().fold([i64::MAX, i64::MIN], |range, corner| hull(range, [corner; 2]))
    };
    match operation {
        Arithmetic::Add => corners(i64::saturating_add),
        Arithmetic::Subtract => corners(i64::saturating_sub),
        Arithmetic::Multiply => corners(i64::saturating_mul),
        Arithmetic::Floor if b[0].min(b[1]) > 0 => corners(i64::div_euclid),
        Arithmetic::Floor => ANY_NUMBER,
        Arithmetic::Min => corners(i64::min),
        Arithmetic::Max => corners(i64::max),
        Arithmetic::Less | Arithmetic::AtMost | Arithmetic::Equal => [0, 1],
    }
}

fn hull(a: [i64; 2], b: [i64; 2]) -> [i64; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl Expressions {
    pub(super) fn new(
        variables: Vec<Variable>,
        tables: Vec<Table>,
        set_words: usize,
        limits: Limits,
    ) -> Self {
        let (all, places, byte_sums, sorted_rows) = Default::default();
        let mut expressions =
            Self { all, places, variables, tables, byte_sums, sorted_rows, set_words, limits };
        assert_eq!([0, 1].map(|value| expressions.add(Operation::Constant(value))), [FALSE, TRUE]);
        expressions
    }

    pub(super) fn words(&self, id: Id) -> usize {
        if self[id].is_set { self.set_words } else { 1 }
    }

    /// Whether an expression is sure to be from 0 to just below `size`.
    pub(super) fn always_fits(&self, id: Id, size: usize) -> bool {
        self[id].range[0] >= 0 && self[id].range[1] < size as i64
    }

    /// Whether an operation gives a set, and its range.
    fn outcome(&self, operation: Operation) -> (bool, [i64; 2]) {
        let range = |id: Id| self[id].range;
        match operation {
            Operation::Constant(value) => (false, [value; 2]),
            Operation::Variable(place) | Operation::Assigned(place, _) => {
                let Variable { is_set, size, .. } = self.variables[place];
                (is_set, size.map_or(ANY_NUMBER, |size| [0, size as i64 - 1]))
            }
            Operation::Member { greatest, .. } => (false, [0, greatest.max(0)]),
            Operation::Arithmetic(operation, operands) => {
                (false, arithmetic_range(operation, operands.map(range)))
            }
            Operation::Algebra(Algebra::Union, [a, b]) | Operation::Choice([_, a, b]) => {
                (self[a].is_set, hull(range(a), range(b)))
            }
            Operation::Algebra(Algebra::Intersection, [a, b]) => {
                (true, [0, range(a)[1].min(range(b)[1])])
            }
            Operation::Algebra(Algebra::Difference, [a, _]) => (true, range(a)),
            Operation::Entry(place, _) => (self.tables[place].is_of_sets, self.tables[place].range),
            Operation::Singleton([member]) => {
                (true, [0, range(member)[1].min(64 * self.set_words as i64 - 1)])
            }
            Operation::Size([set]) => (false, [0, (range(set)[1] + 1).max(0)]),
            Operation::Reduce(Reduction::Sum, [set, _, body]) => (
                false,
                arithmetic_range(Arithmetic::Multiply, [[0, range(set)[1] + 1], range(body)]),
            ),
            Operation::Reduce(Reduction::Min | Reduction::Max | Reduction::Union, [.., body]) => {
                (self[body].is_set, range(body))
            }
            Operation::ListSum(place, _) => (false, self.byte_sums[place].range()),
            Operation::Undefined => (false, [i64::MAX, i64::MIN]),
            Operation::Contains(_)
            | Operation::Reduce(Reduction::All, _)
            | Operation::Fits(..)
            | Operation::AllAtLeast(..) => (false, [0, 1]),
        }
    }

    /// The operands that must fit some size for an operation to have a value, each with that size.
    pub(super) fn sizes_to_fit(&self, operation: Operation) -> Vec<(Id, usize)> {
        let mut sizes = match operation {
            Operation::Entry(place, [row, column]) => {
                vec![(row, self.tables[place].rows), (column, self.tables[place].columns)]
            }
            Operation::Singleton([member]) => vec![(member, 64 * self.set_words)],
            Operation::Assigned(place, [value]) => {
                Vec::from_iter(self.variables[place].size.map(|size| (value, size)))
            }
            _ => Vec::new(),
        };
        sizes.retain(|&(id, size)| !self.always_fits(id, size));
        sizes
    }

    /// The expression of an operation. Equal ones are evaluated once.
    pub(super) fn add(&mut self, operation: Operation) -> Id {
        if let Some(&id) = self.places.get(&operation) {
            return id;
        }
        let (id, operands, (is_set, range)) = (
            self.all.len(),
            || operation.operands().iter().map(|&id| &self[id]),
            self.outcome(operation),
        );
        let mut members =
            Vec::from_iter(operands().flat_map(|operand| operand.members.iter().copied()));
        members.sort_unstable();
        members.dedup();
        let mut can_fail =
            operands().any(|operand| operand.can_fail) || !self.sizes_to_fit(operation).is_empty();
        match operation {
            Operation::Member { .. } => members.push(id),
            Operation::Reduce(_, [_, member, _]) => members.retain(|&other| other != member),
            Operation::Arithmetic(Arithmetic::Floor, [_, by]) => {
                can_fail |= self[by].range[0] <= 0 && self[by].range[1] >= 0
            }
            Operation::Undefined => can_fail = true,
            _ => {}
        }
        let reads_state = matches!(operation, Operation::Variable(_))
            || operands().any(|operand| operand.reads_state);
        let depth = 1 + operands().map(|operand| operand.depth).max().unwrap_or(0);
        self.all.push(Expression {
            operation,
            is_set,
            range,
            members,
            reads_state,
            can_fail,
            depth,
        });
        self.places.insert(operation, id);
        id
    }

    pub(super) fn arithmetic(&mut self, operation: Arithmetic, a: Id, b: Id) -> Id {
        self.add(Operation::Arithmetic(operation, [a, b]))
    }

    /// The second counts only where the first holds.
    pub(super) fn and(&mut self, a: Id, b: Id) -> Id {
        match (a, b) {
            (TRUE, only) | (only, TRUE) => only,
            _ if self[b].can_fail => self.add(Operation::Choice([a, b, FALSE])),
            _ => self.arithmetic(Arithmetic::Min, a, b),
        }
    }

    /// Whether an expression has a value, as one that never fails. `known` has those that were made before.
    pub(super) fn is_defined(&mut self, id: Id, known: &mut HashMap<Id, Id>) -> Id {
        if !self[id].can_fail {
            return TRUE;
        } else if let Some(&defined) = known.get(&id) {
            return defined;
        }
        let operation = self[id].operation;
        let mut conditions = Vec::from_iter(
            operation.operands().iter().map(|&operand| self.is_defined(operand, known)),
        );
        match operation {
            Operation::Undefined => conditions.push(FALSE),
            Operation::Choice([condition, ..]) => {
                conditions = vec![
                    conditions[0],
                    self.add(Operation::Choice([condition, conditions[1], conditions[2]])),
                ];
            }
            Operation::Reduce(_, [set, member, _]) => {
                conditions[2] =
                    self.add(Operation::Reduce(Reduction::All, [set, member, conditions[2]]))
            }
            Operation::Arithmetic(Arithmetic::Floor, [_, by]) => {
                let is_zero = self.arithmetic(Arithmetic::Equal, by, FALSE);
                conditions.push(self.arithmetic(Arithmetic::Equal, is_zero, FALSE));
            }
            _ => {}
        }
        for (operand, size) in self.sizes_to_fit(operation) {
            conditions.push(self.add(Operation::Fits(size, [operand])));
        }
        let defined = conditions.into_iter().fold(TRUE, |all, condition| self.and(all, condition));
        known.insert(id, defined);
        defined
    }
}
