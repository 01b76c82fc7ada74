//! Constraints that have names, and the model without some of them.

use std::collections::VecDeque;
use std::ops::Range;

use pleach_base::{Map, Ranges, Set};
use pleach_core::Result;

use super::Model;
use crate::global::Global;
use crate::statement::{Statement, TRUE};
use crate::variable::IntVar;

/// What one call of [`Model::named`] posted.
#[derive(Clone)]
pub(crate) struct Group {
    name: String,
    /// Its part of the statement's constraints, of those that are built, and of the globals.
    parts: [Range<usize>; 3],
    /// Its part of the statement's removals.
    removals: Range<usize>,
    /// Whether it had no solution when it was built.
    is_refuted: bool,
}

impl Statement {
    fn lengths(&self) -> [usize; 3] {
        [self.constraints.len(), self.built.len(), self.globals.len()]
    }

    /// The variables of each constraint, in the three lists of a [`Group`].
    fn scopes(&self) -> [Vec<Vec<usize>>; 3] {
        let widened = |vars: &[u32]| vars.iter().map(|&var| var as usize).collect();
        [
            self.constraints.iter().map(|stated| stated.args.clone()).collect(),
            self.built.iter().map(|built| widened(&built.vars)).collect(),
            self.globals.iter().map(Global::vars).collect(),
        ]
    }
}

fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
}

impl Model {
    /// Gives a name to the constraints that `post` adds, for [`Solver::why_not`](crate::Solver::why_not) and
    /// [`Solver::why_unsolvable`](crate::Solver::why_unsolvable) to report. All constraints of one name count as one.
    pub fn named<T>(&mut self, name: &str, post: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let statement = self.change(size_of::<Group>() + name.len())?;
        let (starts, first_removal) = (statement.lengths(), statement.removals.len());
        let was_refuted = std::mem::take(&mut statement.is_refuted);
        statement.open_groups += 1;
        let posted = post(self);
        // The room was charged above, so the group is closed even at the memory limit.
        let statement = std::sync::Arc::make_mut(&mut self.statement);
        let ends = statement.lengths();
        statement.groups.push(Group {
            name: name.into(),
            parts: [0, 1, 2].map(|list| starts[list]..ends[list]),
            removals: first_removal..statement.removals.len(),
            is_refuted: statement.is_refuted,
        });
        statement.is_refuted |= was_refuted;
        statement.open_groups -= 1;
        self.network.take();
        posted
    }

    /// The name of the constraint that took a value from a variable when it was posted, as a circuit does with a node's own
    /// number.
    pub(crate) fn removed_by(&self, var: IntVar, value: i64) -> Result<Option<&str>> {
        let (Statement { groups, removals, .. }, var) = (&*self.statement, self.number(var)?);
        let has_it =
            |(from, values): &(usize, Ranges)| *from == var && values.contains(value.into());
        let group = groups.iter().find(|group| removals[group.removals.clone()].iter().any(has_it));
        Ok(group.map(|group| &*group.name))
    }

    /// Each name once, ordered by the number of constraints between its own and `vars`.
    pub(crate) fn names_from(&self, vars: &[IntVar]) -> Result<Vec<&str>> {
        let scopes = self.statement.scopes();
        let mut scopes_of = Map::<usize, Vec<&[usize]>>::default();
        for scope in scopes.iter().flatten() {
            for &var in scope.iter().filter(|&&var| var != TRUE) {
                scopes_of.entry(var).or_default().push(scope);
            }
        }
        let mut open = VecDeque::from(self.numbers(vars)?);
        let mut distances = Map::from_iter(open.iter().map(|&var| (var, 0)));
        let mut visited = Set::default();
        while let Some(var) = open.pop_front() {
            let further = distances[&var] + 1;
            let scopes = scopes_of.get(&var).into_iter().flatten();
            for &other in scopes.filter(|scope| visited.insert(scope.as_ptr())).copied().flatten() {
                if other != TRUE && !distances.contains_key(&other) {
                    distances.insert(other, further);
                    open.push_back(other);
                }
            }
        }
        let mut groups = Vec::from_iter(&self.statement.groups);
        groups.sort_by_cached_key(|group| {
            let own = group.parts.iter().zip(&scopes).flat_map(|(part, all)| &all[part.clone()]);
            own.flatten().filter_map(|var| distances.get(var).copied()).min().unwrap_or(usize::MAX)
        });
        let mut met = Set::default();
        Ok(groups.into_iter().map(|group| &*group.name).filter(|&name| met.insert(name)).collect())
    }

    /// The model with its unnamed constraints, and of the others only those of these names.
    pub(crate) fn with_only(&self, names: &[&str]) -> Result<Self> {
        let (names, mut model) = (Set::from_iter(names.iter().copied()), self.clone());
        let groups = &self.statement.groups;
        let (kept, dropped): (Vec<_>, Vec<_>) =
            groups.iter().partition(|group| names.contains(&*group.name));
        let mut is_kept = self.statement.lengths().map(|length| vec![true; length]);
        for group in &dropped {
            for (part, is_kept) in group.parts.iter().zip(&mut is_kept) {
                is_kept[part.clone()].fill(false);
            }
        }
        let statement = model.change(0)?;
        keep(&mut statement.constraints, &is_kept[0]);
        keep(&mut statement.built, &is_kept[1]);
        keep(&mut statement.restated, &is_kept[1]);
        keep(&mut statement.globals, &is_kept[2]);
        statement.implied.clear();
        statement.groups.clear();
        statement.is_refuted =
            statement.is_refuted_unnamed || kept.iter().any(|group| group.is_refuted);
        Ok(model)
    }
}
