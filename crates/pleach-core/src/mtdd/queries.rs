//! The numbers and the shape of a numeric diagram.

use std::ops::Range;

use pleach_base::{Number, Result, require};

use super::Mtdd;
use crate::manager::Manager;
use crate::var::Var;

impl Mtdd {
    /// The number at an assignment, which has a value for each of the manager's variables, by [`Var::index`].
    pub fn evaluate(&self, values: &[u32]) -> Result<Number> {
        let store = &self.manager.lock()?.store;
        let (view, vars) = (store.arena.view(), store.order.by_level());
        let (given, wanted) = (values.len(), vars.len());
        require!(given == wanted, "{given} values were given for {wanted} variables");
        vars.iter().try_for_each(|var| var.check_value(values[var.index()]))?;
        let mut edge = self.root.edge();
        while let Some(var) = vars.get(view.level(edge) as usize) {
            edge = view.any_branches(edge).at(values[var.index()]).child;
        }
        Ok(view.number(self.leaves, edge))
    }

    /// Its number, if that is the same at every assignment.
    pub fn as_constant(&self) -> Option<Number> {
        let store = &self.manager.lock_regardless().store;
        let (view, root) = (store.arena.view(), self.root.edge());
        view.is_leaf(root).then(|| view.number(self.leaves, root))
    }

    /// The numbers that it has at some assignment, each once, from the least. NaN comes last.
    pub fn values(&self) -> Result<Vec<Number>> {
        let mut values = self.manager.inspect(|applier| {
            let (mut values, mut charge) =
                (Ok(Vec::new()), self.manager.limits().memory().charge());
            applier.for_each_leaf(self.root.edge(), |view, leaf| {
                let Ok(found) = &mut values else { return };
                let number = view.number(self.leaves, leaf);
                match charge.add(2 * number.bytes()) {
                    Ok(()) => found.push(number),
                    Err(error) => values = Err(error),
                }
            })?;
            values
        })?;
        values.sort_unstable_by(Number::total_cmp);
        Ok(values)
    }

    fn extreme(&self, is_beyond: fn(&Number, &Number) -> bool) -> Result<Number> {
        self.manager.inspect(|applier| {
            let mut best = None;
            applier.for_each_leaf(self.root.edge(), |view, leaf| {
                let number = view.number(self.leaves, leaf);
                let is_nan = !number.is_exact() && number.to_f64().is_nan();
                if is_nan || best.as_ref().is_none_or(|best| is_beyond(&number, best)) {
                    best = Some(number);
                }
            })?;
            Ok(best.expect("a diagram has a leaf"))
        })
    }

    /// The least of its numbers, or NaN if it has that. [`equal_to`](Self::equal_to) tells where it is.
    pub fn min(&self) -> Result<Number> {
        self.extreme(Number::lt)
    }

    /// The greatest of its numbers, or NaN if it has that.
    pub fn max(&self) -> Result<Number> {
        self.extreme(Number::gt)
    }

    /// The sum of its numbers over all assignments to the variables that the manager has now.
    pub fn sum(&self) -> Result<Number> {
        self.sum_over(&self.manager.variables())
    }

    /// The sum of its numbers over all assignments to `vars`. Fails if the diagram depends on others.
    pub fn sum_over(&self, vars: &[Var]) -> Result<Number> {
        let listed = pleach_base::Set::from_iter(vars);
        if let Some(stray) = self.support()?.iter().find(|var| !listed.contains(var)) {
            let cause = format!("the diagram depends on {stray}, which is not in the list");
            return Err(crate::Error::InvalidArgument(cause));
        }
        Ok(self.sum_out(vars)?.as_constant().expect("no variable is left"))
    }

    /// The variable of each level with the nodes that some diagrams have there together, and their leaves other than zero.
    pub(crate) fn shared_widths(
        manager: &Manager,
        diagrams: &[&Self],
    ) -> Result<(Vec<(Var, usize)>, usize)> {
        manager.inspect(|applier| {
            let mut widths = Vec::from_iter(applier.order.by_level().iter().map(|&var| (var, 0)));
            let (roots, mut leaves) =
                (Vec::from_iter(diagrams.iter().map(|diagram| diagram.root.edge())), 0);
            applier.scan(&roots, |view, edge| {
                *widths
                    .get_mut(view.level(edge) as usize)
                    .map_or(&mut leaves, |level| &mut level.1) += 1;
            })?;
            Ok((widths, leaves))
        })
    }

    fn widths(&self) -> Result<Vec<(Var, usize)>> {
        Ok(Self::shared_widths(&self.manager, &[self])?.0)
    }

    /// The variables that it depends on, from the top down.
    pub fn support(&self) -> Result<Vec<Var>> {
        Ok(self.widths()?.into_iter().filter(|level| level.1 > 0).map(|level| level.0).collect())
    }

    /// The decision nodes, without the leaves.
    pub fn node_count(&self) -> Result<usize> {
        Ok(self.widths()?.iter().map(|level| level.1).sum())
    }

    /// The variable that the root node tests, or `None` if the diagram is a constant.
    pub fn top_var(&self) -> Option<Var> {
        let store = &self.manager.lock_regardless().store;
        store.order.by_level().get(store.arena.view().level(self.root.edge()) as usize).copied()
    }

    /// The diagram below the root for each range of the values of [`top_var`](Self::top_var). A constant has none.
    #[doc(alias = "children")]
    pub fn runs(&self) -> Result<Vec<(Range<u32>, Self)>> {
        self.manager.retrying(|| {
            let store = &mut self.manager.lock()?.store;
            let (view, edge, mut start) = (store.arena.view(), self.root.edge(), 0);
            if view.is_leaf(edge) {
                return Ok(Vec::new());
            }
            let runs = view.any_branches(edge).iter().map(|run| {
                let (manager, root) = (self.manager.unbudgeted(), store.roots.root(run.child)?);
                Ok((
                    std::mem::replace(&mut start, run.end)..run.end,
                    Self { manager, root, leaves: self.leaves },
                ))
            });
            runs.collect()
        })
    }
}
