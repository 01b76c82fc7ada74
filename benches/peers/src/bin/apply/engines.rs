//! The same few calls on each BDD engine.

use biodivine_lib_bdd::{BddVariable, BddVariableSet, op_function};
use oxidd::bdd::{BDDFunction, BDDManagerRef};
use oxidd::{
    BooleanFunction, BooleanFunctionQuant, BooleanOperator, Function, FunctionSubst, HasWorkers,
    Manager, ManagerRef, Subst, WorkerPool,
};
use ruddy::VariableId;
use ruddy::boolean_operators::And;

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
    fn and_exists(&mut self, f: &Self::Bdd, g: &Self::Bdd, vars: &[usize]) -> Self::Bdd;
    /// Replaces the first variable of each pair by the second, if the engine has a call for that.
    fn rename(&mut self, _f: &Self::Bdd, _pairs: &[(usize, usize)]) -> Option<Self::Bdd> {
        None
    }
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

    fn and_exists(&mut self, f: &Self::Bdd, g: &Self::Bdd, vars: &[usize]) -> Self::Bdd {
        f.and_exists(g, &Vec::from_iter(vars.iter().map(|&var| self.1[var])))
            .expect("room for the result")
    }

    fn rename(&mut self, f: &Self::Bdd, pairs: &[(usize, usize)]) -> Option<Self::Bdd> {
        let pairs = Vec::from_iter(pairs.iter().map(|&(old, new)| (self.1[old], self.1[new])));
        Some(f.rename(&pairs).expect("room for the result"))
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

fn ruddy_ids(vars: &[usize]) -> Vec<VariableId> {
    vars.iter().map(|&var| VariableId::new(var as u32)).collect()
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

    fn and_exists(&mut self, f: &Self::Bdd, g: &Self::Bdd, vars: &[usize]) -> Self::Bdd {
        f.binary_op_with_exists(g, And, &ruddy_ids(vars))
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

    fn and_exists(&mut self, f: &Self::Bdd, g: &Self::Bdd, vars: &[usize]) -> Self::Bdd {
        self.0.binary_op_with_exists(f, g, And, &ruddy_ids(vars))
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
        let made = self.0.with_manager_shared(|m| {
            if value { BDDFunction::var(m, var) } else { BDDFunction::not_var(m, var) }
        });
        made.expect("room for a node")
    }

    fn apply(&mut self, op: Op, f: &Self::Bdd, g: &Self::Bdd) -> Self::Bdd {
        by_name!(op, f, g).unwrap_or_else(|_| {
            self.0.with_manager_shared(|m| m.gc());
            by_name!(op, f, g).expect("room after a collection")
        })
    }

    fn and_exists(&mut self, f: &Self::Bdd, g: &Self::Bdd, vars: &[usize]) -> Self::Bdd {
        let mut cube = self.constant(true);
        for &var in vars.iter().rev() {
            let literal = self.literal(var, true);
            cube = self.apply(Op::And, &literal, &cube);
        }
        f.apply_exists(BooleanOperator::And, g, &cube).expect("room for the result")
    }

    fn rename(&mut self, f: &Self::Bdd, pairs: &[(usize, usize)]) -> Option<Self::Bdd> {
        let old = Vec::from_iter(pairs.iter().map(|pair| pair.0 as u32));
        let new = Vec::from_iter(pairs.iter().map(|pair| self.literal(pair.1, true)));
        Some(f.substitute(&Subst::new(old, new)).expect("room for the result"))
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

    fn and_exists(&mut self, f: &Self::Bdd, g: &Self::Bdd, vars: &[usize]) -> Self::Bdd {
        let vars = Vec::from_iter(vars.iter().map(|&var| BddVariable::from_index(var)));
        Self::Bdd::binary_op_with_exists(f, g, op_function::and, &vars)
    }

    fn nodes(&mut self, f: &Self::Bdd) -> usize {
        f.size() - 2
    }
}
