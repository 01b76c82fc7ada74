//! Evaluating expressions over many *lanes* at once. A lane is a state, or a state with members of sets. Each operation is one
//! loop over a column, so the interpreter's own cost is shared by all lanes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use pleach::{Error, Result, require};

use super::expressions::{Algebra, Arithmetic, Expressions, Id, Operation, Reduction};
use super::tables::for_each_member;

/// A loop takes about so many lanes at once, whose columns then stay in the cache.
const LANES: usize = 2048;

/// The words of each lane's value, one lane after another.
pub(super) type Column = Rc<Vec<i64>>;

enum Source<'a> {
    /// The column of each of the state's variables.
    States(&'a [Column]),
    /// Each lane comes from one of another frame. If it is of a loop, it has the loop's member too.
    Lanes { outer: &'a Frame<'a>, origins: Vec<u32>, member: Option<Id> },
}

pub(super) struct Frame<'a> {
    expressions: &'a Expressions,
    source: Source<'a>,
    pub(super) len: usize,
    columns: RefCell<HashMap<Id, Column>>,
}

/// The values at some places of a column.
fn gather(column: &[i64], words: usize, places: impl ExactSizeIterator<Item = usize>) -> Vec<i64> {
    fn of_arrays<const WORDS: usize>(
        column: &[i64],
        places: impl Iterator<Item = usize>,
    ) -> Vec<i64> {
        let values = column.as_chunks::<WORDS>().0;
        Vec::from_iter(places.map(|place| values[place])).into_flattened()
    }
    match words {
        1 => of_arrays::<1>(column, places),
        2 => of_arrays::<2>(column, places),
        3 => of_arrays::<3>(column, places),
        _ => {
            let mut gathered = Vec::with_capacity(places.len() * words);
            places.for_each(|place| gathered.extend_from_slice(&column[place * words..][..words]));
            gathered
        }
    }
}

fn overflow() -> Error {
    Error::InvalidArgument("a number passes 64 bits".into())
}

fn arithmetic(operation: Arithmetic, a: &[i64], b: &[i64]) -> Result<Vec<i64>> {
    fn each(a: &[i64], b: &[i64], operation: impl Fn(i64, i64) -> (i64, bool)) -> Result<Vec<i64>> {
        let mut has_overflowed = false;
        let column = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| {
            let (result, overflows) = operation(a, b);
            has_overflowed |= overflows;
            result
        }));
        if has_overflowed { Err(overflow()) } else { Ok(column) }
    }
    let floor = |a: i64, b: i64| {
        let (quotient, overflows) = a.overflowing_div(b);
        (quotient - i64::from(a.wrapping_rem(b) != 0 && (a < 0) != (b < 0)), overflows)
    };
    require!(operation != Arithmetic::Floor || !b.contains(&0), "a number is divided by 0");
    match operation {
        Arithmetic::Add => each(a, b, i64::overflowing_add),
        Arithmetic::Subtract => each(a, b, i64::overflowing_sub),
        Arithmetic::Multiply => each(a, b, i64::overflowing_mul),
        Arithmetic::Floor => each(a, b, floor),
        Arithmetic::Min => each(a, b, |a, b| (a.min(b), false)),
        Arithmetic::Max => each(a, b, |a, b| (a.max(b), false)),
        Arithmetic::Less => each(a, b, |a, b| ((a < b).into(), false)),
        Arithmetic::AtMost => each(a, b, |a, b| ((a <= b).into(), false)),
        Arithmetic::Equal => each(a, b, |a, b| ((a == b).into(), false)),
    }
}

impl<'a> Frame<'a> {
    fn new(expressions: &'a Expressions, source: Source<'a>, len: usize) -> Self {
        Self { expressions, source, len, columns: RefCell::default() }
    }

    /// A lane for each of so many states.
    pub(super) fn of_states(
        expressions: &'a Expressions,
        variables: &'a [Column],
        len: usize,
    ) -> Self {
        Self::new(expressions, Source::States(variables), len)
    }

    /// The frame with these values for an expression, which is then not evaluated.
    pub(super) fn given(mut self, id: Id, column: Vec<i64>) -> Self {
        self.columns.get_mut().insert(id, column.into());
        self
    }

    /// Some of the lanes.
    pub(super) fn with_lanes(&'a self, origins: Vec<u32>) -> Self {
        let len = origins.len();
        Self::new(self.expressions, Source::Lanes { outer: self, origins, member: None }, len)
    }

    /// The lanes in which a condition is as wanted.
    pub(super) fn wherever(&'a self, condition: Id, is_wanted: bool) -> Result<Self> {
        let (mut lanes, mut kept) = (vec![0; self.len], 0);
        for (lane, &holds) in (0..).zip(&*self.column(condition)?) {
            lanes[kept] = lane;
            kept += usize::from((holds != 0) == is_wanted);
        }
        lanes.truncate(kept);
        Ok(self.with_lanes(lanes))
    }

    /// Calls `visit` with frames that together have a lane for each member of a set in each lane.
    pub(super) fn over(
        &self,
        set: Id,
        member: Id,
        visit: &mut dyn FnMut(&Frame<'_>) -> Result<()>,
    ) -> Result<()> {
        let sets = self.column(set)?;
        let mut sets = (0..).zip(sets.chunks(self.expressions.set_words)).peekable();
        loop {
            let (mut origins, mut members) = (Vec::new(), Vec::new());
            while let Some((lane, set)) = sets.next_if(|_| members.len() < LANES) {
                for_each_member(set, |member| members.push(member));
                origins.resize(members.len(), lane);
            }
            let source = Source::Lanes { outer: self, origins, member: Some(member) };
            visit(&Frame::new(self.expressions, source, members.len()).given(member, members))?;
            if sets.peek().is_none() {
                return Ok(());
            }
            self.expressions.limits.check()?;
        }
    }

    /// The lane of the outer frame that each comes from.
    pub(super) fn origins(&self) -> &[u32] {
        match &self.source {
            Source::Lanes { origins, .. } => origins,
            Source::States(_) => &[],
        }
    }

    /// The state that a lane comes from.
    #[inline]
    pub(super) fn state_of(&self, lane: usize) -> usize {
        match &self.source {
            Source::Lanes { outer, origins, .. } => outer.state_of(origins[lane] as usize),
            Source::States(_) => lane,
        }
    }

    /// Whether an expression is best taken from the outer frame: if that has it, or if it is the same for all members of a loop.
    fn is_outer(&self, id: Id) -> bool {
        let (Source::Lanes { outer, member, .. }, expression) =
            (&self.source, &self.expressions[id])
        else {
            return false;
        };
        match (expression.operation, member) {
            (Operation::Constant(_), _) => false,
            (Operation::Variable(_) | Operation::Member { .. }, _) => true,
            (_, Some(member)) if !expression.can_fail && !expression.members.contains(member) => {
                true
            }
            _ => outer.columns.borrow().contains_key(&id),
        }
    }

    pub(super) fn column(&self, id: Id) -> Result<Column> {
        if let Some(column) = self.columns.borrow().get(&id) {
            return Ok(Rc::clone(column));
        }
        let column = match (&self.source, self.expressions[id].operation) {
            _ if self.len == 0 => Column::default(),
            (Source::States(variables), Operation::Variable(place)) => Rc::clone(&variables[place]),
            (Source::Lanes { outer, member: None, .. }, _) if self.len == outer.len => {
                outer.column(id)?
            }
            (Source::Lanes { outer, origins, .. }, _) if self.is_outer(id) => gather(
                &outer.column(id)?,
                self.expressions.words(id),
                origins.iter().map(|&lane| lane as usize),
            )
            .into(),
            (_, operation) => self.evaluate(id, operation)?,
        };
        self.columns.borrow_mut().insert(id, Rc::clone(&column));
        Ok(column)
    }

    /// This recurses, so it leaves all that takes room on the stack to other functions.
    fn evaluate(&self, id: Id, operation: Operation) -> Result<Column> {
        match operation {
            Operation::Choice(operands) => self.choice(operands).map(Rc::new),
            Operation::Reduce(reduction, operands) => self.reduce(reduction, operands).map(Rc::new),
            _ => {
                let mut operands = Vec::new();
                for &operand in operation.operands() {
                    operands.push(self.column(operand)?);
                }
                self.check_fits(id)?;
                if let Operation::Assigned(..) = operation {
                    Ok(operands.remove(0))
                } else {
                    self.compute(id, &operands).map(Rc::new)
                }
            }
        }
    }

    fn choice(&self, [condition, if_true, if_false]: [Id; 3]) -> Result<Vec<i64>> {
        let words = self.expressions.words(if_true);
        let mut column = vec![0; self.len * words];
        for (branch, is_taken) in [(if_true, true), (if_false, false)] {
            let lanes = self.wherever(condition, is_taken)?;
            for (&lane, value) in lanes.origins().iter().zip(lanes.column(branch)?.chunks(words)) {
                column[lane as usize * words..]
                    .iter_mut()
                    .zip(value)
                    .for_each(|(word, value)| *word = *value);
            }
        }
        Ok(column)
    }

    fn reduce(&self, reduction: Reduction, [set, member, body]: [Id; 3]) -> Result<Vec<i64>> {
        let ([least, greatest], words) =
            (self.expressions[body].range, self.expressions.words(body));
        let start = match reduction {
            Reduction::Sum | Reduction::Union => 0,
            Reduction::All => 1,
            Reduction::Min => greatest,
            Reduction::Max => least,
        };
        let mut column = vec![start; self.len * words];
        self.over(set, member, &mut |lanes| {
            for (&lane, value) in lanes.origins().iter().zip(lanes.column(body)?.chunks(words)) {
                for (result, &word) in column[lane as usize * words..].iter_mut().zip(value) {
                    *result = match reduction {
                        Reduction::Sum => result.checked_add(word).ok_or_else(overflow)?,
                        Reduction::Min | Reduction::All => word.min(*result),
                        Reduction::Max => word.max(*result),
                        Reduction::Union => *result | word,
                    };
                }
            }
            Ok(())
        })?;
        Ok(column)
    }

    /// For each lane: a number, or a member of a set, that is not from 0 to just below `size`.
    fn misfits(&self, id: Id, column: &[i64], size: usize) -> impl Iterator<Item = Option<i64>> {
        let is_set = self.expressions[id].is_set;
        column.chunks(self.expressions.words(id)).map(move |value| {
            let greatest =
                |word: usize| (64 * word) as i64 + i64::from(value[word].cast_unsigned().ilog2());
            let number = if is_set {
                value.iter().rposition(|&word| word != 0).map(greatest)
            } else {
                Some(value[0])
            };
            number.filter(|&number| number as u64 >= size as u64)
        })
    }

    #[inline(never)]
    fn check_fits(&self, id: Id) -> Result<()> {
        let operation = self.expressions[id].operation;
        for (operand, size) in self.expressions.sizes_to_fit(operation) {
            let Some(misfit) = self.misfits(operand, &self.column(operand)?, size).flatten().next()
            else {
                continue;
            };
            let last = size as i64 - 1;
            return Err(Error::InvalidArgument(match operation {
                Operation::Assigned(place, _) => {
                    format!(
                        "`{}` would get {misfit}, but takes only 0 to {last}",
                        self.expressions.variables[place].name
                    )
                }
                Operation::Entry(..) => {
                    format!("a table is read at {misfit}, but that index goes from 0 to {last}")
                }
                _ => format!("{misfit} cannot be a member of any of the model's sets"),
            }));
        }
        Ok(())
    }

    #[inline(never)]
    fn compute(&self, id: Id, operands: &[Column]) -> Result<Vec<i64>> {
        let (expressions, words) = (self.expressions, self.expressions.words(id));
        let sets = || operands[0].chunks(expressions.set_words);
        Ok(match expressions[id].operation {
            Operation::Constant(value) => vec![value; self.len],
            Operation::Arithmetic(operation, _) => {
                arithmetic(operation, &operands[0], &operands[1])?
            }
            Operation::Algebra(operation, _) => {
                let pairs = operands[0].iter().zip(&*operands[1]);
                match operation {
                    Algebra::Union => pairs.map(|(a, b)| a | b).collect(),
                    Algebra::Intersection => pairs.map(|(a, b)| a & b).collect(),
                    Algebra::Difference => pairs.map(|(a, b)| a & !b).collect(),
                }
            }
            Operation::Entry(place, _) => {
                let table = &expressions.tables[place];
                let places = operands[0]
                    .iter()
                    .zip(&*operands[1])
                    .map(|(&row, &column)| row as usize * table.columns + column as usize);
                gather(&table.entries, words, places)
            }
            Operation::Singleton(_) => {
                let mut column = vec![0; self.len * words];
                for (set, &member) in column.chunks_mut(words).zip(&*operands[0]) {
                    set[member as usize / 64] = 1 << (member & 63);
                }
                column
            }
            Operation::Contains(_) => {
                let has = |(set, &member): (&[i64], &i64)| {
                    set.get(member as usize / 64).map_or(0, |word| word >> (member & 63) & 1)
                };
                sets().zip(&*operands[1]).map(has).collect()
            }
            Operation::Size(_) => sets()
                .map(|set| set.iter().map(|word| i64::from(word.count_ones())).sum())
                .collect(),
            Operation::Fits(size, [value]) => self
                .misfits(value, &operands[0], size)
                .map(|misfit| misfit.is_none().into())
                .collect(),
            Operation::ListSum(place, _) => {
                sets().map(|set| expressions.byte_sums[place].of(set)).collect()
            }
            Operation::AllAtLeast(place, _) => {
                let (rows, lanes) =
                    (&expressions.sorted_rows[place], sets().zip(&*operands[1]).zip(&*operands[2]));
                lanes
                    .map(|((set, &row), &least)| rows[row as usize].all_at_least(set, least).into())
                    .collect()
            }
            Operation::Undefined => {
                return Err(Error::InvalidArgument(
                    "`min` or `max` is taken over an empty set: give it a `default`".into(),
                ));
            }
            _ => unreachable!(
                "a frame has its variables and members, and evaluates the other operations lazily"
            ),
        })
    }
}
