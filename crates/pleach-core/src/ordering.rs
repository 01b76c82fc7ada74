//! Changing the order of a manager's variables on request.

use pleach_base::{Result, Set, require};

use crate::manager::Manager;
use crate::var::{Var, check_distinct};

impl Manager {
    /// Puts the variables in this order, from the top level down. It must have each of them once.
    ///
    /// Every handle keeps its meaning, its equality and its hash. A call that is stopped changes nothing.
    pub fn reorder(&self, vars: &[Var]) -> Result<()> {
        check_distinct(vars)?;
        let mut locked = self.lock()?;
        let (given, wanted) = (vars.len(), locked.store.order.by_level().len());
        require!(given == wanted, "the order has {given} of the {wanted} variables");
        locked.shrink();
        locked.store.reorder(&self.job(), vars)
    }

    /// Like [`reorder`](Self::reorder), to an order in which all diagrams together have fewer nodes,
    /// or no more. This is one pass of sifting, and another call may gain more.
    pub fn sift(&self) -> Result<()> {
        let mut locked = self.lock()?;
        locked.shrink();
        locked.store.sift_arena(&self.job())
    }

    /// Puts the others of these variables right below the first, in turn. Sifting then moves them as one.
    #[doc(alias = "group")]
    pub fn keep_together(&self, vars: &[Var]) -> Result<()> {
        check_distinct(vars)?;
        let mut locked = self.lock()?;
        let order = &locked.store.order;
        let levels = vars.iter().map(|&var| order.level(var)).collect::<Result<Vec<_>>>()?;
        if levels.windows(2).any(|pair| pair[0] + 1 != pair[1]) {
            let members = Set::from_iter(vars);
            let (above, below) = order.by_level().split_at(levels[0] as usize);
            let others = |some: &[Var]| {
                Vec::from_iter(some.iter().copied().filter(|var| !members.contains(var)))
            };
            let arranged = [others(above), vars.to_vec(), others(below)].concat();
            locked.shrink();
            locked.store.reorder(&self.job(), &arranged)?;
        }
        locked.store.order.group(vars);
        Ok(())
    }
}
