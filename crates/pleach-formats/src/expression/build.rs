//! The diagram of an expression.

use std::ops::Range;

use pleach_core::{BinaryOp, Diagram, Error, FreeKind, Manager, Mdd, Var};
use pleach_names::{Label, Values};

use super::{Comparison, Expression, ExpressionError, Item, Word};
use crate::excerpt;

type Result<T> = std::result::Result<T, ExpressionError>;

/// The variable that a name selects, and its label.
pub(super) type Find<'a> = &'a dyn Fn(&str) -> std::result::Result<(Var, Label), Error>;

/// The slots of a variable that equal some value. If there are none, it is the empty range where they would be.
type Slots = Range<i128>;

struct Builder<'a> {
    expression: &'a Expression,
    manager: &'a Manager,
    find: Find<'a>,
}

/// Operands that one associative operator joins. To apply it from left to right would rebuild the diagram for each of them.
struct Run {
    op: BinaryOp,
    operands: Vec<Mdd>,
}

impl From<Mdd> for Run {
    fn from(diagram: Mdd) -> Self {
        Self { op: BinaryOp::And, operands: vec![diagram] }
    }
}

/// The slot that the first value of `part` has on the scale of `other`, if their names overlap like two parts of one list.
fn offset_of(part: &Values, other: &Values) -> Option<i128> {
    let (Values::Named(part), Values::Named(other)) = (part, other) else { return None };
    let start_in = |part: &[(i64, String)], whole: &[(i64, String)]| {
        let start = whole.iter().position(|(_, name)| *name == part[0].1)?;
        part.iter().zip(&whole[start..]).all(|(a, b)| a.1 == b.1).then_some(start as i128)
    };
    start_in(part, other).or_else(|| start_in(other, part).map(|start| -start))
}

impl Builder<'_> {
    fn find(&self, name: &Word) -> Result<(Var, Label)> {
        (self.find)(&name.text).map_err(|error| self.expression.fault(name.column, error))
    }

    /// Unless the value `must_exist`, a number may lie beyond those of the variable.
    fn slots(&self, label: &Label, text: &str, column: usize, must_exist: bool) -> Result<Slots> {
        let number = match text.parse() {
            Ok(number) if !must_exist && !matches!(label.values, Values::Named(_)) => number,
            _ => label.number_named(text).map_err(|error| self.expression.fault(column, error))?,
        };
        let Range { start, end } = label.values.slots_at(number);
        Ok(start as i128..end as i128)
    }

    fn range(&self, var: Var, slots: Slots) -> Result<Mdd> {
        let clamp = |slot: i128| slot.clamp(0, var.size().into()) as u32;
        Ok(Mdd::range(self.manager, var, clamp(slots.start)..clamp(slots.end))?)
    }

    fn any(&self, diagrams: impl Iterator<Item = Result<Mdd>>) -> Result<Mdd> {
        Ok(Mdd::or_all(self.manager, diagrams.collect::<Result<Vec<_>>>()?)?)
    }

    fn against(&self, var: Var, comparison: Comparison, slots: Slots) -> Result<Mdd> {
        let Comparison { less, equal, greater } = comparison;
        let parts = [(less, 0..slots.start), (greater, slots.end..i128::MAX), (equal, slots)];
        let holding = parts.into_iter().filter(|(holds, _)| *holds);
        self.any(holding.map(|(_, slots)| self.range(var, slots)))
    }

    /// A value of the left variable wins over another variable of that name.
    fn compared(&self, name: &Word, comparison: Comparison, right: &Word) -> Result<Mdd> {
        let ((var, label), is_equality) = (self.find(name)?, comparison.less == comparison.greater);
        let is_number = right.text.parse::<i64>().is_ok() && !right.is_quoted;
        let (other_var, other) = match self.slots(&label, &right.text, right.column, is_equality) {
            Ok(slots) => return self.against(var, comparison, slots),
            Err(error) => (self.find)(&right.text).ok().filter(|_| !is_number).ok_or(error)?,
        };
        let budget = self.manager.limits().budget();
        let offset = offset_of(&other.values, &label.values);
        let at_slot = |slot: u32| {
            let slots = match offset {
                Some(offset) => offset + i128::from(slot)..offset + i128::from(slot) + 1,
                None => match self.slots(&label, &other.values.text(slot), right.column, false) {
                    // Values with names are compared by those, and one that the left lacks equals none of its own.
                    Err(_) if is_equality => 0..0,
                    slots => slots?,
                },
            };
            let literal = Mdd::literal(self.manager, other_var, slot)?.within(&budget);
            Ok(literal.and(&self.against(var, comparison, slots)?)?)
        };
        self.any((0..other_var.size()).map(at_slot))
    }

    fn among(&self, var: Var, label: &Label, value: &Word) -> Result<Mdd> {
        let slots = |text, must_exist| self.slots(label, text, value.column, must_exist);
        let slots = match value.text.split_once("..").filter(|_| !value.is_quoted) {
            Some((first, last)) => slots(first, false)?.start..slots(last, false)?.end,
            None => slots(&value.text, true)?,
        };
        self.range(var, slots)
    }

    fn boolean(&self, name: &Word) -> Result<Mdd> {
        let (var, label) = self.find(name)?;
        if !matches!(label.values, Values::Boolean | Values::Range(0, 1)) {
            let (quoted, value) = (excerpt(&label.name), label.values.text(0));
            let cause =
                format!("{quoted} is not Boolean: compare it with a value, such as {value}");
            return Err(self.expression.fault(name.column, cause));
        }
        self.range(var, 1..2)
    }

    fn finish(&self, Run { op, mut operands }: Run) -> Result<Mdd> {
        let budget = self.manager.limits().budget();
        while operands.len() > 1 {
            operands = match op {
                BinaryOp::And => vec![Mdd::and_all(self.manager, operands)?],
                BinaryOp::Or => vec![Mdd::or_all(self.manager, operands)?],
                _ => {
                    let of_pair = |pair: &[Mdd]| {
                        pair[1..].iter().try_fold(pair[0].within(&budget), |a, b| a.apply(op, b))
                    };
                    operands.chunks(2).map(of_pair).collect::<pleach_core::Result<_>>()?
                }
            };
        }
        Ok(operands.swap_remove(0))
    }

    fn negate(&self, run: Run) -> Result<Run> {
        Ok(self.finish(run)?.not()?.into())
    }

    fn join(&self, op: BinaryOp, first: Run, second: Run) -> Result<Run> {
        if op == BinaryOp::Implies {
            return self.join(BinaryOp::Or, self.negate(first)?, second);
        }
        let operands = |run: Run| {
            if run.op == op { Ok(run.operands) } else { self.finish(run).map(|all| vec![all]) }
        };
        let (mut longer, mut shorter) = (operands(first)?, operands(second)?);
        if longer.len() < shorter.len() {
            std::mem::swap(&mut longer, &mut shorter);
        }
        longer.append(&mut shorter);
        Ok(Run { op, operands: longer })
    }

    fn build(&self) -> Result<Mdd> {
        let mut stack = Vec::new();
        let pop = |stack: &mut Vec<Run>| stack.pop().expect("each operator has its operands");
        for item in &self.expression.items {
            let run = match item {
                Item::Constant(false) => Mdd::empty(self.manager).into(),
                Item::Constant(true) => Mdd::empty(self.manager).not()?.into(),
                Item::Boolean(name) => self.boolean(name)?.into(),
                Item::Compared(name, comparison, right) => {
                    self.compared(name, *comparison, right)?.into()
                }
                Item::Among(name, values) => {
                    let (var, label) = self.find(name)?;
                    self.any(values.iter().map(|value| self.among(var, &label, value)))?.into()
                }
                Item::Not => self.negate(pop(&mut stack))?,
                Item::Apply(op) => {
                    let second = pop(&mut stack);
                    self.join(*op, pop(&mut stack), second)?
                }
            };
            stack.push(run);
        }
        self.finish(pop(&mut stack))
    }
}

impl Expression {
    /// The BDD or MDD over the variables that have names. Their values are those of [`Manager::values_of`].
    pub fn build<K: FreeKind>(&self, manager: &Manager) -> Result<Diagram<K>> {
        let built = self.build_with(manager, &|name| manager.find_named(name))?;
        Ok(built.convert(&built.support()?)?)
    }

    /// The MDD over the variables of `manager` that `find` gives for the names.
    #[doc(hidden)]
    pub fn build_with(&self, manager: &Manager, find: Find<'_>) -> Result<Mdd> {
        Builder { expression: self, manager, find }.build()
    }
}
