//! Groups of Boolean variables as variables of many values.

use pleach_base::{Result, require};

use super::{AnyDiagram, Diagram, Encoding, NodeId, Snapshot};
use crate::kind::{DiagramKind, Kind};
use crate::manager::Manager;
use crate::spec::{Spec, Step};
use crate::var::Var;

/// Follows the snapshot along the bits of each value.
struct Decoder<'a> {
    snapshot: Snapshot,
    encoding: Encoding,
    vars: &'a [Var],
    /// For each variable and the end, its first bit.
    firsts: Vec<usize>,
}

impl Spec for Decoder<'_> {
    type State = NodeId;

    fn variables(&self) -> &[Var] {
        self.vars
    }

    fn root(&self) -> NodeId {
        self.snapshot.root()
    }

    fn start(&self, root: &mut NodeId) -> Step {
        Step::next_if(*root != NodeId::FALSE)
    }

    fn child(&self, position: usize, node: &mut NodeId, value: u32) -> Step {
        let (first, end) = (self.firsts[position], self.firsts[position + 1]);
        let goes_on = (first..end).all(|bit| {
            let set = match self.encoding {
                Encoding::OneHot => u32::from(bit - first == value as usize),
                Encoding::Binary => value >> (end - 1 - bit) & 1,
            };
            *node = self.snapshot.run_from(bit, *node, set).1;
            *node != NodeId::FALSE
        });
        Step::next_if(goes_on)
    }
}

impl<K: Kind> Diagram<K> {
    /// The reverse of [`encode`](Self::encode). This diagram's manager has the bits of each of `vars` in
    /// turn, from the top down, and `target` has `vars`. Bits that stand for no value are dropped.
    pub fn decode<To: Kind>(
        &self,
        target: &Manager,
        vars: &[Var],
        encoding: Encoding,
    ) -> Result<Diagram<To>> {
        self.any().decode(To::VALUE, target, vars, encoding).map(AnyDiagram::into_kind)
    }
}

impl AnyDiagram {
    /// [`Diagram::decode`].
    pub fn decode(
        &self,
        kind: DiagramKind,
        target: &Manager,
        vars: &[Var],
        encoding: Encoding,
    ) -> Result<Self> {
        let (snapshot, mut firsts) = (self.snapshot_for(target)?, vec![0]);
        for var in vars.iter() {
            firsts.push(firsts[firsts.len() - 1] + encoding.bits(var.size()));
        }
        let (bits, wanted) = (snapshot.variables(), firsts[vars.len()]);
        let fits = bits.len() == wanted && bits.iter().all(|bit| bit.size() == 2);
        require!(fits, "expected {wanted} Boolean variables");
        Self::build(target, &Decoder { snapshot, encoding, vars, firsts }, kind)
    }
}
