//! The same few calls on each BDD engine.

use biodivine_lib_bdd::{BddVariable, BddVariableSet};
use oxidd::bdd::{BDDFunction, BDDManagerRef};
use oxidd::{BooleanFunction, Function, HasWorkers, Manager, ManagerRef, WorkerPool};
use ruddy::VariableId;

#[derive(Clone, Copy)]
pub enum Op {
    And,
    Or,
    Xor,
}

pub trait Engine {
    type Bdd: Clone;

    fn constant(&mut self, value: bool) -> Self::Bdd;
    fn literal(&mut self, var: usize, value: bool) -> Self::Bdd;
    fn apply(&mut self, op: Op, f: &Self::Bdd, g: &Self::Bdd) -> Self::Bdd;
    /// The decision nodes of a function that is not constant.
    fn nodes(&mut self, f: &Self::Bdd) -> usize;
}

pub struct Pleach(pleach::Manager, Vec<pleach::Var>);

impl Pleach {
    pub fn new(variables: usize, threads: usize) -> Self {
        let dd = pleach::Manager::builder().threads(threads).build();
        let vars = dd.add_vars(&vec![2; variables]).expect("room for the variables");
        Self(dd, vars)
    }
}

impl Engine for Pleach {
    type Bdd = pleach::Bdd;

    fn constant(&mut self, value: bool) -> Self::Bdd {
        self.0.constant(value)
    }

    fn literal(&mut self, var: usize, value: bool) -> Self::Bdd {
        pleach::Bdd::literal(&self.0, self.1[var], value.into()).expect("room for a node")
    }

    fn apply(&mut self, op: Op, f: &Self::Bdd, g: &Self::Bdd) -> Self::Bdd {
        match op {
            Op::And => f & g,
            Op::Or => f | g,
            Op::Xor => f ^ g,
        }
    }

    fn nodes(&mut self, f: &Self::Bdd) -> usize {
        f.node_count()
    }
}

/// Calls `and`, `or` or `xor` on a receiver.
macro_rules! by_name {
    ($op:expr, $receiver:expr, $($argument:expr),+) => {
        match $op {
            Op::And => $receiver.and($($argument),+),
            Op::Or => $receiver.or($($argument),+),
            Op::Xor => $receiver.xor($($argument),+),
        }
    };
}

pub struct RuddySplit;

impl Engine for RuddySplit {
    type Bdd = ruddy::split::Bdd;

    fn constant(&mut self, value: bool) -> Self::Bdd {
        if value { Self::Bdd::new_true() } else { Self::Bdd::new_false() }
    }

    fn literal(&mut self, var: usize, value: bool) -> Self::Bdd {
        Self::Bdd::new_literal(VariableId::new(var as u32), value)
    }

    fn apply(&mut self, op: Op, f: &Self::Bdd, g: &Self::Bdd) -> Self::Bdd {
        by_name!(op, f, g)
    }

    fn nodes(&mut self, f: &Self::Bdd) -> usize {
        f.node_count() - 2
    }
}

#[derive(Default)]
pub struct RuddyShared(ruddy::shared::BddManager);

impl Engine for RuddyShared {
    type Bdd = ruddy::shared::Bdd;

    fn constant(&mut self, value: bool) -> Self::Bdd {
        if value { self.0.new_bdd_true() } else { self.0.new_bdd_false() }
    }

    fn literal(&mut self, var: usize, value: bool) -> Self::Bdd {
        self.0.new_bdd_literal(VariableId::new(var as u32), value)
    }

    fn apply(&mut self, op: Op, f: &Self::Bdd, g: &Self::Bdd) -> Self::Bdd {
        by_name!(op, self.0, f, g)
    }

    fn nodes(&mut self, f: &Self::Bdd) -> usize {
        self.0.node_count(f) - 2
    }
}

pub struct Oxidd(BDDManagerRef);

impl Oxidd {
    /// Runs `work` inside OxiDD's own pool, with the sizes that suit it best on these workloads.
    pub fn run<T: Send>(
        variables: usize,
        threads: usize,
        work: impl FnOnce(Self) -> T + Send,
    ) -> T {
        let manager = oxidd::bdd::new_manager(1 << 26, 1 << 18, threads as u32);
        manager.with_manager_exclusive(|inner| inner.add_vars(variables as u32));
        manager.workers().install(|| work(Self(manager.clone())))
    }
}

impl Engine for Oxidd {
    type Bdd = BDDFunction;

    fn constant(&mut self, value: bool) -> Self::Bdd {
        self.0.with_manager_shared(|m| if value { BDDFunction::t(m) } else { BDDFunction::f(m) })
    }

    fn literal(&mut self, var: usize, value: bool) -> Self::Bdd {
        let var = var as u32;
        let made = self.0.with_manager_shared(|m| match value {
            true => BDDFunction::var(m, var),
            false => BDDFunction::not_var(m, var),
        });
        made.expect("room for a node")
    }

    fn apply(&mut self, op: Op, f: &Self::Bdd, g: &Self::Bdd) -> Self::Bdd {
        by_name!(op, f, g).unwrap_or_else(|_| {
            self.0.with_manager_shared(|m| m.gc());
            by_name!(op, f, g).expect("room after a collection")
        })
    }

    fn nodes(&mut self, f: &Self::Bdd) -> usize {
        f.node_count() - 2
    }
}

pub struct Biodivine(BddVariableSet);

impl Biodivine {
    pub fn new(variables: usize) -> Self {
        Self(BddVariableSet::new_anonymous(variables as u16))
    }
}

impl Engine for Biodivine {
    type Bdd = biodivine_lib_bdd::Bdd;

    fn constant(&mut self, value: bool) -> Self::Bdd {
        if value { self.0.mk_true() } else { self.0.mk_false() }
    }

    fn literal(&mut self, var: usize, value: bool) -> Self::Bdd {
        self.0.mk_literal(BddVariable::from_index(var), value)
    }

    fn apply(&mut self, op: Op, f: &Self::Bdd, g: &Self::Bdd) -> Self::Bdd {
        by_name!(op, f, g)
    }

    fn nodes(&mut self, f: &Self::Bdd) -> usize {
        f.size() - 2
    }
}
