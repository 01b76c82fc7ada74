//! The states that one step of a relation leads to, or from.

use pleach_base::Result;

use super::Diagram;
use crate::apply::List;
use crate::kind::{Kind, ZddKind};
use crate::store::Edge;
use crate::var::Var;

impl<K: Kind> Diagram<K> {
    /// The same states with any values for `copies`, which a ZDD that does not mention them would take to be 0.
    fn with_free(&self, copies: &[Var]) -> Result<Self> {
        let any = self.any();
        let Some(sets) = any.as_kind::<ZddKind>() else { return Ok(self.clone()) };
        let all = Diagram::all(&self.manager, copies)?;
        Ok(sets.exists(copies)?.under(&self.manager).join(&all)?.any().into_kind())
    }

    /// An image or a pre-image by a quantifier and a renaming, which suits any order.
    #[inline(never)]
    fn step_in_passes(
        &self,
        relation: &Self,
        pairs: List<'_, (Var, Var)>,
        is_backwards: bool,
    ) -> Result<Self> {
        let (present, next): (Vec<Var>, Vec<Var>) = pairs.items.iter().copied().unzip();
        let result = if is_backwards {
            let states = self.rename(pairs.items)?.under(&self.manager).with_free(&present)?;
            states.under(&self.manager).and_exists(relation, &next)?
        } else {
            let states = self.with_free(&next)?.under(&self.manager);
            let product = states.and_exists(relation, &present)?.under(&self.manager);
            product.rename(&Vec::from_iter(next.into_iter().zip(present)))?
        };
        self.manager.inspect(|applier| {
            let (layout, call) = (applier.layout::<K, _>(pairs)?, [self, relation]);
            let call = call.map(|diagram| diagram.root.edge());
            applier.remember_image(is_backwards, call, &layout, result.root.edge())
        })?;
        Ok(result)
    }

    #[inline]
    pub(super) fn step<const BACKWARDS: bool>(
        &self,
        relation: &Self,
        pairs: List<'_, (Var, Var)>,
    ) -> Result<Self> {
        self.manager.check_same(&relation.manager)?;
        let is_found = std::cell::Cell::new(false);
        let result = self.manager.operate(|applier| {
            let layout = applier.layout::<K, _>(pairs)?;
            let call = [self.root.edge(), relation.root.edge()];
            let found = applier.image::<K, BACKWARDS>(call, &layout)?;
            is_found.set(found.is_some());
            Ok(found.unwrap_or(Edge::FALSE))
        })?;
        if is_found.get() { Ok(result) } else { self.step_in_passes(relation, pairs, BACKWARDS) }
    }

    /// The states that one step of `relation` leads to from these. Each pair is a variable and its copy in the next
    /// state. A variable that is in no pair keeps its value.
    ///
    /// It is one pass where each copy is next to its variable, as after [`Manager::keep_together`](crate::Manager::keep_together).
    /// For many calls with the same pairs, see [`Pairing`](crate::Pairing).
    #[doc(alias("relnext", "post"))]
    pub fn image(&self, relation: &Self, pairs: &[(Var, Var)]) -> Result<Self> {
        self.step::<false>(relation, List::of(pairs))
    }

    /// The states from which one step of `relation` can lead to these. The pairs are those of [`image`](Self::image).
    #[doc(alias("relprev", "pre"))]
    pub fn preimage(&self, relation: &Self, pairs: &[(Var, Var)]) -> Result<Self> {
        self.step::<true>(relation, List::of(pairs))
    }
}
