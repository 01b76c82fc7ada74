//! A model as the kernels take it: numbered variables, and constraints on their slots or bounds.

mod binding;
mod shape;

use std::sync::Arc;

pub(crate) use binding::{Binding, BoundSpec, Operand};
use pleach_base::Charge;
use pleach_core::{Result, require};
pub(crate) use shape::{Methods, Shape, Shaper};

use crate::branching::Phase;
use crate::global::Global;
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
    /// It has a kernel of its own. The variables stand for its arguments in turn, and all have slots.
    Global(Arc<Global>),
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
        let layers = self.vars.len();
        match &self.body {
            Body::Distinct(_) => log_width_of_distinct(layers),
            Body::Diagram(shape) => (shape.layered.node_count() as f64 / layers as f64).ln(),
            Body::Lazy { .. } | Body::Bounds(_) | Body::Global(_) => f64::INFINITY,
        }
    }
}

/// The widest layer of a lattice has nearly half of all subsets.
pub(crate) fn log_width_of_distinct(terms: usize) -> f64 {
    terms as f64 * 0.6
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

    pub(crate) fn is_shown(&self, var: u32) -> bool {
        matches!(self.roles[var as usize], Role::Shown(_))
    }

    /// The number, the variables and the alignment of each all-different.
    pub(crate) fn all_different(&self) -> impl Iterator<Item = (u32, &[u32], &Alignment)> {
        (0..).zip(&self.constraints).filter_map(|(index, Constraint { vars, body })| match body {
            Body::Distinct(alignment) => Some((index, &vars[..], &**alignment)),
            _ => None,
        })
    }

    /// The variables of the lazy constraints in their order, then all the others in theirs. Where
    /// some are not shown, their roles rest on the order as it is, so that stays.
    pub(crate) fn natural_order(&self) -> Vec<u32> {
        let count = self.values.len();
        let leads = |body: &Body| matches!(body, Body::Lazy { .. }) && self.shown.len() == count;
        let lazy = self.constraints.iter().filter(|constraint| leads(&constraint.body));
        let all = lazy.flat_map(|constraint| &constraint.vars).copied().chain(0..count as u32);
        let mut is_met = vec![false; count];
        all.filter(|&var| !std::mem::replace(&mut is_met[var as usize], true)).collect()
    }
}
