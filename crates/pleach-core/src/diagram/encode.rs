//! Variables of many values as groups of Boolean ones.

use pleach_base::Result;

use super::{AnyDiagram, Diagram, NodeId, Snapshot};
use crate::job::check_at_most;
use crate::kind::{DiagramKind, Kind};
use crate::manager::Manager;
use crate::spec::{Fill, Spec, Step};
use crate::var::{MAX_VARS, Var};

/// How a variable's values become bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// A bit for each value, of which exactly one is set.
    #[default]
    OneHot,
    /// The value in base two, highest bit first. Codes past the last value are no solutions.
    Binary,
}

impl Encoding {
    /// The bits of a variable with so many values.
    pub fn bits(self, size: u32) -> usize {
        match self {
            Self::OneHot => size as usize,
            Self::Binary => u64::from(size).next_power_of_two().ilog2() as usize,
        }
    }
}

/// The result of [`Diagram::encode`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encoded<K: Kind> {
    /// The diagram over the bits. It has as many solutions over them as the original had.
    pub diagram: Diagram<K>,
    /// Each original variable and its bits, from the top level down.
    pub bits: Vec<(Var, Vec<Var>)>,
}

/// Reads each group of bits, and follows the snapshot when the value is known.
struct Encoder<'a> {
    snapshot: &'a Snapshot,
    encoding: Encoding,
    bits: Vec<Var>,
    /// For each bit, the position in the snapshot that it belongs to.
    owners: Vec<u32>,
    /// For each position in the snapshot and the end, its first bit.
    firsts: Vec<usize>,
}

/// A node, and for binary codes the least value that the group's bits so far allow.
type Reading = (NodeId, u32);

impl Spec for Encoder<'_> {
    type State = Reading;

    fn variables(&self) -> &[Var] {
        &self.bits
    }

    fn root(&self) -> Reading {
        (self.snapshot.root(), 0)
    }

    fn start(&self, root: &mut Reading) -> Step {
        Step::next_if(root.0 != NodeId::FALSE)
    }

    fn child(&self, bit: usize, (node, least): &mut Reading, set: u32) -> Step {
        let position = self.owners[bit] as usize;
        let (first, end) = (self.firsts[position], self.firsts[position + 1]);
        let (child, fill) = match self.encoding {
            Encoding::OneHot if set == 1 => {
                (self.snapshot.run_from(position, *node, (bit - first) as u32).1, Fill::Zero)
            }
            Encoding::OneHot => {
                // Only values that lead somewhere get a step, so a large domain costs little.
                let (mut value, size) = ((bit + 1 - first) as u32, (end - first) as u32);
                while let (run_end, NodeId::FALSE) = self.snapshot.run_from(position, *node, value)
                {
                    if run_end >= size {
                        return Step::Reject;
                    }
                    value = run_end;
                }
                return Step::Skip { to: first + value as usize, fill: Fill::Zero };
            }
            Encoding::Binary => {
                let span = 1u32 << (end - bit - 1);
                *least += set * span;
                let (run_end, child) = self.snapshot.run_from(position, *node, *least);
                if *least < self.snapshot.variables()[position].size() && run_end - *least < span {
                    return Step::Next;
                }
                (child, Fill::Free)
            }
        };
        (*node, *least) = (child, 0);
        if child == NodeId::FALSE { Step::Reject } else { Step::Skip { to: end, fill } }
    }
}

impl<K: Kind> Diagram<K> {
    /// The same solutions over Boolean variables, which are declared in `target`.
    ///
    /// Every variable of this diagram's manager gets a group of bits, so `target` is usually a
    /// new manager, in which the count is then the same. It runs under `target`'s budget, and the
    /// bits stay declared if a limit stops it.
    pub fn encode<To: Kind>(&self, target: &Manager, encoding: Encoding) -> Result<Encoded<To>> {
        let (diagram, bits) = self.any().encode(To::VALUE, target, encoding)?;
        Ok(Encoded { diagram: diagram.into_kind(), bits })
    }
}

/// The bits of each variable.
type Groups = Vec<(Var, Vec<Var>)>;

impl AnyDiagram {
    /// [`Diagram::encode`].
    pub fn encode(
        &self,
        kind: DiagramKind,
        target: &Manager,
        encoding: Encoding,
    ) -> Result<(Self, Groups)> {
        let snapshot = self.snapshot_for(target)?;
        let vars = snapshot.variables();
        let (mut owners, mut firsts) = (Vec::new(), vec![0]);
        for (position, var) in (0..).zip(vars) {
            let end = owners.len() + encoding.bits(var.size());
            check_at_most("variables", end, MAX_VARS)?;
            owners.resize(end, position);
            firsts.push(end);
        }
        let bits = target.add_vars(&vec![2; owners.len()])?;
        let groups = firsts.windows(2).map(|group| bits[group[0]..group[1]].to_vec());
        let groups = vars.iter().copied().zip(groups).collect();
        let encoder = Encoder { snapshot: &snapshot, encoding, bits, owners, firsts };
        Ok((Self::build(target, &encoder, kind)?, groups))
    }
}
