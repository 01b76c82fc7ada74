//! Replacing a loop over a set by a table that is worked out before the search.

use super::expressions::{Arithmetic, Expressions, FALSE, Id, Operation, Reduction, TRUE};
use super::frame::Frame;
use super::tables::{ByteSums, SortedRow};

/// The most words of such a table, which is 32 MiB.
const MAX_WORDS: usize = 1 << 22;

/// A body is taken apart into no more than so many parts. One that shares its parts could have exponentially many.
const MAX_PARTS: usize = 256;

impl Expressions {
    /// A reduction over a set, as a table if it has such a form.
    pub(super) fn reduce(&mut self, reduction: Reduction, [set, member, body]: [Id; 3]) -> Id {
        let tabulated = match reduction {
            _ if self[body].can_fail => None,
            Reduction::Sum => self.list_sum(set, member, body),
            Reduction::All => self.all_at_least(set, member, body),
            _ => None,
        };
        self.add(tabulated.unwrap_or(Operation::Reduce(reduction, [set, member, body])))
    }

    fn is_constant(&self, id: Id) -> bool {
        !self[id].reads_state && self[id].members.is_empty()
    }

    fn columns(&self, member: Id) -> usize {
        self[member].range[1] as usize + 1
    }

    /// A sum whose terms depend on the member alone.
    fn list_sum(&mut self, set: Id, member: Id, body: Id) -> Option<Operation> {
        if self[body].reads_state || self[body].members.iter().any(|&other| other != member) {
            return None;
        }
        let members = Vec::from_iter(0..self.columns(member) as i64);
        let terms =
            Frame::of_states(self, &[], members.len()).given(member, members).column(body).ok()?;
        self.byte_sums.push(ByteSums::new(&terms)?);
        Some(Operation::ListSum(self.byte_sums.len() - 1, [set]))
    }

    /// `a - b`, as the sum of its terms that read the member, and the negated sum of the others.
    fn separate(&mut self, member: Id, [a, b]: [Id; 2]) -> Option<[Id; 2]> {
        let (mut sums, mut waiting) = ([FALSE; 2], vec![(a, true), (b, false)]);
        for _ in 0..MAX_PARTS {
            let Some((id, is_added)) = waiting.pop() else { return Some(sums) };
            let reads_member = self[id].members.contains(&member);
            match self[id].operation {
                Operation::Arithmetic(Arithmetic::Add, [a, b]) if reads_member => {
                    waiting.extend([(a, is_added), (b, is_added)])
                }
                Operation::Arithmetic(Arithmetic::Subtract, [a, b]) if reads_member => {
                    waiting.extend([(a, is_added), (b, !is_added)])
                }
                _ => {
                    let sum = &mut sums[usize::from(!reads_member)];
                    *sum = match (is_added == reads_member, *sum) {
                        (true, FALSE) => id,
                        (true, sum) => self.arithmetic(Arithmetic::Add, sum, id),
                        (false, sum) => self.arithmetic(Arithmetic::Subtract, sum, id),
                    };
                }
            }
        }
        None
    }

    /// The one number that an expression depends on beside the member, or [`FALSE`] if there is none.
    fn only_parameter(&self, member: Id, id: Id) -> Option<Id> {
        let (mut parameter, mut waiting) = (FALSE, vec![id]);
        for _ in 0..MAX_PARTS {
            let Some(id) = waiting.pop() else { return Some(parameter) };
            match self[id].operation {
                _ if self.is_constant(id) => {}
                Operation::Reduce(..) if self[id].members.contains(&member) => return None,
                operation if self[id].members.contains(&member) => {
                    waiting.extend(operation.operands())
                }
                _ if self[id].is_set || ![FALSE, id].contains(&parameter) => return None,
                _ => parameter = id,
            }
        }
        None
    }

    /// That every member meets a limit, such as `time + near[at, k] <= closes[k]`. The terms with the member may depend on one
    /// more small number, and the table has a row for each of its values.
    fn all_at_least(&mut self, set: Id, member: Id, body: Id) -> Option<Operation> {
        let Operation::Arithmetic(
            comparison @ (Arithmetic::Less | Arithmetic::AtMost),
            [less, more],
        ) = self[body].operation
        else {
            return None;
        };
        let [entry, mut least] = self.separate(member, [more, less])?;
        if comparison == Arithmetic::Less {
            least = self.arithmetic(Arithmetic::Add, least, TRUE);
        }
        let (row, columns) = (self.only_parameter(member, entry)?, self.columns(member));
        if !self.always_fits(row, MAX_WORDS / columns / (self.set_words + 2)) {
            return None;
        }
        // A value below the parameter's range could make the entry fail, so those rows repeat the first that can occur.
        let [first, last] = self[row].range;
        let rows = (0..=last).flat_map(|row| std::iter::repeat_n(row.max(first), columns));
        let members = Vec::from_iter((0..=last).flat_map(|_| 0..columns as i64));
        let entries = Frame::of_states(self, &[], members.len())
            .given(member, members)
            .given(row, rows.collect())
            .column(entry)
            .ok()?;
        self.sorted_rows
            .push(entries.chunks(columns).map(|row| SortedRow::new(row, self.set_words)).collect());
        Some(Operation::AllAtLeast(self.sorted_rows.len() - 1, [set, row, least]))
    }
}
