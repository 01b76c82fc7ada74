//! A model as the kernels take it: numbered variables, and constraints on their slots or bounds.

mod binding;
mod shape;

use std::sync::Arc;

pub(crate) use binding::{Binding, BoundSpec, Operand};
use pleach_base::{Charge, Set};
use pleach_core::{Result, require};
pub(crate) use shape::{Methods, Shape, Shaper};

use crate::branching::Phase;
use crate::kernel::{Alignment, Bounds, LazySpec};
use crate::slots::Values;
use crate::variable::{IntVar, ModelId};

/// What a constraint says of its variables.
#[derive(Clone)]
pub(crate) enum Body {
    Distinct(Arc<Alignment>),
    Diagram(Arc<Shape>),
    Lazy {
        spec: Arc<dyn LazySpec>,
        /// The edges that one call may look at.
        lookahead: usize,
    },
    Bounds(Arc<Bounds>),
}

#[derive(Clone)]
pub(crate) struct Constraint {
    /// Distinct variables, except in an all-different. Only bounds reasoning takes intervals.
    pub(crate) vars: Vec<u32>,
    pub(crate) body: Body,
}

impl Constraint {
    /// About how many states it has where a cut crosses it, as a logarithm.
    pub(crate) fn log_width(&self) -> f64 {
        match &self.body {
            Body::Distinct(_) => Body::log_width_of_distinct(self.vars.len()),
            Body::Diagram(shape) => {
                (shape.layered.node_count() as f64 / self.vars.len() as f64).ln()
            }
            Body::Lazy { .. } | Body::Bounds(_) => f64::INFINITY,
        }
    }
}

impl Body {
    /// The widest layer of a lattice has nearly half of all subsets.
    pub(crate) fn log_width_of_distinct(terms: usize) -> f64 {
        terms as f64 * 0.6
    }
}

pub(crate) fn has_repeats<T: Eq + std::hash::Hash>(items: &[T]) -> bool {
    items.iter().collect::<Set<_>>().len() < items.len()
}

/// What a variable's value has to do with telling solutions apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It is part of a solution.
    Shown(IntVar),
    /// The variables before it leave it one value at most.
    Determined,
    /// It only needs to have some value.
    Witness,
}

pub(crate) struct Network {
    pub(crate) model: ModelId,
    pub(crate) makers: Vec<ModelId>,
    pub(crate) values: Arc<[Values]>,
    pub(crate) roles: Vec<Role>,
    pub(crate) has_witnesses: bool,
    /// The words of every variable's domain, one variable after another.
    pub(crate) words: Vec<u64>,
    pub(crate) constraints: Vec<Constraint>,
    /// Whether a variable has no value or a constraint no solution.
    pub(crate) is_refuted: bool,
    pub(crate) phases: Vec<Phase<u32>>,
    /// The variable for each of the model's that is shown, by its index.
    pub(crate) numbers: Vec<Option<u32>>,
    /// The variables of a solution, in turn.
    pub(crate) shown: Vec<u32>,
    /// Where each of the model's variables is in a solution, unless all are at their index.
    pub(crate) places: Option<Arc<[usize]>>,
    pub(crate) _charge: Charge,
}

impl Network {
    /// The variable for one that is the model's, and shown.
    #[inline]
    pub(crate) fn find(&self, var: IntVar) -> Option<u32> {
        if var.is_among(&self.makers) { self.numbers[var.index()] } else { None }
    }

    /// Like [`find`](Self::find), with the cause if there is none.
    #[inline]
    pub(crate) fn number(&self, var: IntVar) -> Result<u32> {
        var.check(self.model, &self.makers)?;
        let number = self.numbers[var.index()];
        require!(number.is_some(), "variable {} is not shown", var.index);
        Ok(number.unwrap_or_default())
    }

    /// The variables of the lazy constraints in their order, then all the others in theirs. Where
    /// some are not shown, their roles rest on the order as it is, so that stays.
    pub(crate) fn natural_order(&self) -> Vec<u32> {
        let mut order = Vec::new();
        let mut is_met = vec![false; self.values.len()];
        let mut meet = |var: u32| {
            if !std::mem::replace(&mut is_met[var as usize], true) {
                order.push(var);
            }
        };
        for constraint in &self.constraints {
            if matches!(constraint.body, Body::Lazy { .. }) && self.shown.len() == self.values.len()
            {
                constraint.vars.iter().copied().for_each(&mut meet);
            }
        }
        (0..self.values.len() as u32).for_each(meet);
        order
    }
}
