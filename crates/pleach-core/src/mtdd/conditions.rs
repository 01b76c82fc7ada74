//! From sets of assignments to numbers, and back.

use pleach_base::{Number, Result};

use super::{Mtdd, Operand};
use crate::diagram::{AnyDiagram, Diagram};
use crate::kind::{DiagramKind, Kind};
use crate::store::{Arena, Edge, Leaves, Root};
use crate::{on_any, with_kind};

/// A diagram with the same solutions, in which a skipped variable is free.
fn with_free_variables(set: AnyDiagram) -> Result<AnyDiagram> {
    if set.kind() != DiagramKind::Zdd {
        return Ok(set);
    }
    let converted = set.convert(DiagramKind::Mdd, &set.manager().variables())?;
    Ok(converted.within(&set.manager().limits().budget()))
}

impl Mtdd {
    /// 1 where a diagram has the terminal `wanted`, and 0 elsewhere.
    fn of_terminal(
        manager: &crate::Manager,
        root: &Root,
        wanted: Edge,
        leaves: Leaves,
    ) -> Result<Self> {
        Self::made(manager, leaves, &|applier| {
            let leaf = |arena: &mut Arena, terminal| {
                arena.make_word(if terminal == wanted { leaves.one() } else { 0 })
            };
            applier.rebuild(root.edge(), leaf, |applier, level, runs| {
                applier.arena.make_numeric(level, runs)
            })
        })
    }

    /// The exact diagram that is 1 at the solutions of a BDD, ZDD or MDD, and 0 elsewhere.
    pub fn indicator(set: &(impl Clone + Into<AnyDiagram>)) -> Result<Self> {
        let set = with_free_variables(set.clone().into())?;
        on_any!(&set, set => Self::of_terminal(&set.manager, &set.root, Edge::TRUE, Leaves::Exact))
    }

    /// The diagram that is `then` at the solutions of a BDD, ZDD or MDD, and `otherwise` elsewhere.
    #[doc(alias = "if_then_else")]
    pub fn ite(
        condition: &(impl Clone + Into<AnyDiagram>),
        then: impl Operand,
        otherwise: impl Operand,
    ) -> Result<Self> {
        Self::choose(condition.clone().into(), [&otherwise, &then])
    }

    fn choose(condition: AnyDiagram, branches: [&dyn Operand; 2]) -> Result<Self> {
        let condition = with_free_variables(condition)?;
        let (manager, root) = on_any!(&condition, set => (&set.manager, &set.root));
        let masked = |terminal: Edge| {
            let branch = branches[terminal.0 as usize].in_manager(manager)?;
            Self::of_terminal(manager, root, terminal, branch.leaves)?
                .under(manager)
                .times(&*branch)
        };
        masked(Edge::FALSE)?.under(manager).plus(masked(Edge::TRUE)?)
    }

    /// The assignments whose number passes a test, as a diagram of this kind.
    #[doc(hidden)]
    pub fn passing(&self, kind: DiagramKind, test: &dyn Fn(&Number) -> bool) -> Result<AnyDiagram> {
        if kind == DiagramKind::Zdd {
            let set = self.passing(DiagramKind::Mdd, test)?.within(&self.manager.limits().budget());
            return set.convert(kind, &self.manager.variables());
        }
        with_kind!(kind, self.set_of::<K>(test).map(Into::into))
    }

    fn set_of<K: Kind>(&self, test: &dyn Fn(&Number) -> bool) -> Result<Diagram<K>> {
        self.manager.operate(|applier| {
            let leaf = |arena: &mut Arena, leaf| {
                Ok(Edge(test(&arena.view().number(self.leaves, leaf)).into()))
            };
            applier.rebuild(self.root.edge(), leaf, |applier, level, runs| {
                if runs.iter().any(|run| run.child != runs[0].child) {
                    applier.order.by_level()[level as usize].check_kind::<K>()?;
                }
                applier.arena.make::<K>(level, runs)
            })
        })
    }

    fn compared<K: Kind>(
        &self,
        bound: Number,
        holds: fn(&Number, &Number) -> bool,
    ) -> Result<Diagram<K>> {
        self.passing(K::VALUE, &|number| holds(number, &bound)).map(AnyDiagram::into_kind)
    }

    /// The assignments whose number is `bound` or more, as a BDD, ZDD or MDD.
    ///
    /// Like the other comparisons, it is exact, and NaN does not pass it. A BDD or ZDD takes only Boolean variables.
    #[doc(alias = "threshold")]
    pub fn at_least<K: Kind>(&self, bound: impl Into<Number>) -> Result<Diagram<K>> {
        self.compared(bound.into(), Number::ge)
    }

    /// The assignments whose number is `bound` or less.
    pub fn at_most<K: Kind>(&self, bound: impl Into<Number>) -> Result<Diagram<K>> {
        self.compared(bound.into(), Number::le)
    }

    /// The assignments whose number is more than `bound`.
    pub fn above<K: Kind>(&self, bound: impl Into<Number>) -> Result<Diagram<K>> {
        self.compared(bound.into(), Number::gt)
    }

    /// The assignments whose number is less than `bound`.
    pub fn below<K: Kind>(&self, bound: impl Into<Number>) -> Result<Diagram<K>> {
        self.compared(bound.into(), Number::lt)
    }

    /// The assignments whose number is `number`.
    pub fn equal_to<K: Kind>(&self, number: impl Into<Number>) -> Result<Diagram<K>> {
        self.compared(number.into(), Number::eq)
    }

    /// The assignments whose number is not zero. NaN is not.
    pub fn nonzero<K: Kind>(&self) -> Result<Diagram<K>> {
        self.compared(0.into(), Number::ne)
    }
}
