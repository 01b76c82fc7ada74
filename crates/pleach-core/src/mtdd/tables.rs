//! Numeric diagrams from lists of numbers.

use pleach_base::{Buffer, Number, Result, require};

use super::Mtdd;
use crate::apply::Applier;
use crate::job::BLOCK;
use crate::manager::Manager;
use crate::store::{Edge, Leaves, Run};
use crate::var::{Var, check_distinct};

/// Assignments to some variables, each with a number.
struct Entries<'a> {
    vars: &'a [Var],
    /// The value that an entry gives to the variable at a place.
    value: &'a dyn Fn(usize, usize) -> u32,
    numbers: &'a [Number],
}

/// The entries that agree on the variables above some level, and their function below it.
#[derive(Clone, Copy)]
struct Group {
    first: usize,
    /// On how many variables from the top they agree with the group before.
    shared: usize,
    function: Edge,
}

impl Entries<'_> {
    /// A group for each entry, in ascending order of the variables at `places`.
    fn sorted(
        &self,
        applier: &mut Applier<'_>,
        leaves: Leaves,
        places: &[usize],
    ) -> Result<Buffer<Group>> {
        let row = |entry: usize| places.iter().map(move |&place| (self.value)(entry, place));
        let mut groups = Buffer::new(applier.job().memory());
        let group = |first| Group { first, shared: 0, function: Edge::FALSE };
        groups.extend((0..self.numbers.len()).map(group))?;
        groups.sort_unstable_by(|a, b| row(a.first).cmp(row(b.first)));
        for place in 0..groups.len() {
            if place % BLOCK == 0 {
                applier.job().check()?;
            }
            let entry = groups[place].first;
            groups[place].function = applier.arena.make_leaf(leaves, &self.numbers[entry])?;
            if let Some(before) = place.checked_sub(1).map(|before| groups[before].first) {
                let shared = row(before).zip(row(entry)).take_while(|(a, b)| a == b).count();
                let [first, second] = [before.min(entry) + 1, before.max(entry) + 1];
                require!(
                    shared < places.len(),
                    "the entries {first} and {second} are for the same assignment"
                );
                groups[place].shared = shared;
            }
        }
        Ok(groups)
    }

    fn build(&self, applier: &mut Applier<'_>, leaves: Leaves) -> Result<Edge> {
        let levels = applier.order.levels_for::<crate::MddKind>(self.vars)?;
        let mut places = Vec::from_iter(0..levels.len());
        places.sort_unstable_by_key(|&place| levels[place]);
        let (mut groups, mut runs) = (self.sorted(applier, leaves, &places)?, Vec::<Run>::new());
        for (depth, &place) in places.iter().enumerate().rev() {
            let (mut kept, mut start) = (0, 0);
            for index in 0..groups.len() {
                let Group { first, function, .. } = groups[index];
                let value = (self.value)(first, place);
                if value > runs.last().map_or(0, |run| run.end) {
                    runs.push(Run { end: value, child: Edge::FALSE });
                }
                runs.push(Run { end: value + 1, child: function });
                if groups.get(index + 1).is_some_and(|next| next.shared >= depth) {
                    continue;
                } else if value + 1 < self.vars[place].size() {
                    runs.push(Run { end: self.vars[place].size(), child: Edge::FALSE });
                }
                if kept % BLOCK == 0 {
                    applier.job().check()?;
                }
                let function = applier.arena.make_numeric(levels[place], &mut runs)?;
                groups[kept] = Group { function, ..groups[start] };
                runs.clear();
                (kept, start) = (kept + 1, index + 1);
            }
            groups.truncate(kept);
        }
        Ok(groups.first().map_or(Edge::FALSE, |group| group.function))
    }

    fn diagram(&self, manager: &Manager) -> Result<Mtdd> {
        check_distinct(self.vars)?;
        let leaves = Leaves::of(self.numbers);
        Mtdd::made(manager, leaves, &|applier| self.build(applier, leaves))
    }
}

impl Mtdd {
    /// The diagram with these numbers at the assignments to `vars`, in the order in which the last variable changes fastest.
    pub fn from_table<N: Into<Number>>(
        manager: &Manager,
        vars: &[Var],
        numbers: impl IntoIterator<Item = N>,
    ) -> Result<Self> {
        let (mut charge, mut table) = (manager.limits().memory().charge(), Vec::new());
        for number in numbers.into_iter().map(Into::into) {
            charge.add(2 * number.bytes())?;
            table.push(number);
        }
        let (mut strides, mut size) = (vec![1; vars.len()], Some(1usize));
        for (stride, var) in strides.iter_mut().zip(vars).rev() {
            *stride = size.unwrap_or(1);
            size = size.and_then(|size| size.checked_mul(var.size() as usize));
        }
        let wanted = size.map_or("more".into(), |size| size.to_string());
        require!(
            size == Some(table.len()),
            "the table has {} numbers, and its variables have {wanted} assignments",
            table.len()
        );
        let value = |entry: usize, place: usize| {
            (entry / strides[place] % vars[place].size() as usize) as u32
        };
        Entries { vars, value: &value, numbers: &table }.diagram(manager)
    }

    /// The diagram that is zero except at some assignments, like a sparse matrix. Each entry has a value for each of `vars`,
    /// and a number. Fails if two entries are for the same assignment.
    pub fn from_entries<N: Into<Number>>(
        manager: &Manager,
        vars: &[Var],
        entries: impl IntoIterator<Item = (impl AsRef<[u32]>, N)>,
    ) -> Result<Self> {
        let memory = manager.limits().memory();
        let (mut charge, mut values, mut numbers) =
            (memory.charge(), Buffer::new(memory), Vec::new());
        for (row, number) in entries {
            let (row, number): (&[u32], Number) = (row.as_ref(), number.into());
            let (entry, given, wanted) = (numbers.len() + 1, row.len(), vars.len());
            require!(given == wanted, "entry {entry} has {given} values for {wanted} variables");
            vars.iter().zip(row).try_for_each(|(var, &value)| var.check_value(value))?;
            values.extend(row.iter().copied())?;
            charge.add(2 * number.bytes())?;
            numbers.push(number);
        }
        let value = |entry: usize, place: usize| values[entry * vars.len() + place];
        Entries { vars, value: &value, numbers: &numbers }.diagram(manager)
    }

    /// The diagram whose number is the value of `var`, from 0 on.
    pub fn value_of(manager: &Manager, var: Var) -> Result<Self> {
        Self::from_table(manager, &[var], 0..var.size())
    }
}
