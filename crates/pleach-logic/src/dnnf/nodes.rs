//! The nodes of a smooth decision-DNNF, and recording them.

use std::sync::{Mutex, PoisonError};

use pleach_base::{Buffer, lock};
use pleach_core::{Error, Limits, Result};
use pleach_sat::Lit;

use super::Dnnf;
use crate::measure::Measure;

/// Where the lists of a node end. They start where those of the node before it do.
#[derive(Clone, Copy, Default)]
struct Ends {
    literals: usize,
    numbers: usize,
    /// So many of its numbers are free variables, and the rest are children.
    free: u32,
    is_sum: bool,
}

/// A sum or a product, as [`Measure`] defines them. Every node has a solution.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) is_sum: bool,
    pub(super) literals: &'a [Lit],
    pub(super) free: &'a [u32],
    pub(super) children: &'a [u32],
}

/// Children come before their parents.
pub(super) struct Nodes {
    ends: Buffer<Ends>,
    literals: Buffer<Lit>,
    numbers: Buffer<u32>,
}

impl Nodes {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn node(&self, node: u32) -> Node<'_> {
        let start =
            node.checked_sub(1).map_or_else(Ends::default, |before| self.ends[before as usize]);
        let end = self.ends[node as usize];
        let (free, children) = self.numbers[start.numbers..end.numbers].split_at(end.free as usize);
        let literals = &self.literals[start.literals..end.literals];
        Node { is_sum: end.is_sum, literals, free, children }
    }

    fn push(
        &mut self,
        is_sum: bool,
        literals: &[Lit],
        free: &[u32],
        children: impl Iterator<Item = u32>,
    ) -> Result<u32> {
        let node =
            u32::try_from(self.len()).map_err(|_| Error::too_large("nodes", u32::MAX.into()))?;
        self.literals.extend(literals.iter().copied())?;
        self.numbers.extend(free.iter().copied())?;
        for child in children {
            debug_assert!(child < node, "children come before their parents");
            self.numbers.push(child)?;
        }
        let (literals, numbers) = (self.literals.len(), self.numbers.len());
        self.ends.push(Ends { literals, numbers, free: free.len() as u32, is_sum })?;
        Ok(node)
    }
}

/// The measure whose values are nodes.
pub(crate) struct Recorder {
    nodes: Mutex<Nodes>,
    limits: Limits,
}

impl Recorder {
    pub(crate) fn new(limits: &Limits) -> Self {
        let memory = limits.memory();
        let (ends, literals, numbers) =
            (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self { nodes: Nodes { ends, literals, numbers }.into(), limits: limits.clone() }
    }

    /// The decision-DNNF of a root that has all the variables, or with none, the one that has no solution.
    pub(crate) fn finish(self, variables: usize, root: Option<u32>) -> Dnnf {
        let nodes = self.nodes.into_inner().unwrap_or_else(PoisonError::into_inner).into();
        Dnnf { nodes, root, variables, limits: self.limits, counts: Default::default() }
    }
}

impl Measure for Recorder {
    type Value = u32;

    fn product<'a>(
        &self,
        literals: &[Lit],
        free: &[u32],
        parts: impl Iterator<Item = &'a u32>,
    ) -> Result<u32> {
        lock(&self.nodes).push(false, literals, free, parts.copied())
    }

    fn sum<'a>(&self, terms: impl Iterator<Item = &'a u32>) -> Result<u32> {
        lock(&self.nodes).push(true, &[], &[], terms.copied())
    }
}

/// Records a search whose variables each stand for any number of literals.
pub(crate) struct Classes<'a> {
    recorder: &'a Recorder,
    members: &'a [Vec<Lit>],
    /// For a class of several members, the node of its two values.
    either: Vec<Option<u32>>,
}

impl<'a> Classes<'a> {
    pub(crate) fn new(recorder: &'a Recorder, members: &'a [Vec<Lit>]) -> Result<Self> {
        let mut this = Self { recorder, members, either: vec![None; members.len()] };
        for class in (0..members.len()).filter(|&class| members[class].len() > 1) {
            let of = |value: bool| this.product(&[Lit::new(class, value)], &[], [].iter());
            this.either[class] = Some(recorder.sum([of(false)?, of(true)?].iter())?);
        }
        Ok(this)
    }
}

impl Measure for Classes<'_> {
    type Value = u32;

    fn product<'a>(
        &self,
        literals: &[Lit],
        free: &[u32],
        parts: impl Iterator<Item = &'a u32>,
    ) -> Result<u32> {
        let mut members = Vec::with_capacity(literals.len());
        for literal in literals {
            let of_class = self.members[literal.var()].iter();
            members.extend(of_class.map(|member| member.signed(literal.value())));
        }
        let (mut single, mut children) = (Vec::new(), Vec::from_iter(parts.copied()));
        for &class in free {
            let of_class = self.members[class as usize].iter();
            match self.either[class as usize] {
                Some(node) => children.push(node),
                None => single.extend(of_class.map(|member| member.var() as u32)),
            }
        }
        self.recorder.product(&members, &single, children.iter())
    }

    fn sum<'a>(&self, terms: impl Iterator<Item = &'a u32>) -> Result<u32> {
        self.recorder.sum(terms)
    }
}
