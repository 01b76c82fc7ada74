//! A spec whose values have costs.

use num_bigint::BigUint;
use pleach_base::Result;

use super::{Spec, Stepwise, Target, start};
use crate::manager::Manager;
use crate::sweep::spread::{Move, Moves, Process, Room, Spread};
use crate::var::{Var, check_distinct};

/// What it costs to bound the rest of a walk, as measured on the distances of paths.
const BOUND_STEPS: u64 = 160;

/// The spec may skip only zeros, and only those that cost nothing. Its position is one less than the level.
pub struct Priced<S, C, L> {
    /// The walk.
    pub spec: S,
    /// The cost of a value at a position.
    pub cost: C,
    /// The least that the rest can cost, from a position and a state.
    pub least_more: L,
}

impl<S: Spec, C, L: Fn(&S, usize, &mut S::State) -> u64> Priced<S, C, L> {
    #[inline(always)]
    fn send(
        &self,
        target: Target,
        child: &mut S::State,
        step: Move,
        moves: &mut Moves<'_, S::State>,
    ) -> Result<()> {
        match target {
            Target::Reject => Ok(()),
            Target::Accept(_) => moves.accept(step),
            Target::State { position, .. } => {
                let more = (self.least_more)(&self.spec, position, child);
                moves.spend(if more > 0 { BOUND_STEPS } else { 0 });
                moves.to(position + 1, child, step, more)
            }
        }
    }
}

impl<S, C, L> Process for Priced<S, C, L>
where
    S: Spec,
    C: Fn(usize, u32) -> u64 + Sync,
    L: Fn(&S, usize, &mut S::State) -> u64 + Sync,
{
    type State = S::State;

    fn root(&self) -> S::State {
        self.spec.root()
    }

    fn expand(
        &self,
        level: usize,
        state: &S::State,
        Room { child, .. }: &mut Room<S::State>,
        moves: &mut Moves<'_, S::State>,
    ) -> Result<()> {
        let (Some(position), vars) = (level.checked_sub(1), self.spec.variables()) else {
            let (mut root, target) = start(&self.spec)?;
            return self.send(target, &mut root, Move { cost: 0, ways: 1 }, moves);
        };
        let (size, mut value) = (vars[position].size(), 0);
        while value < size {
            let cost = (self.cost)(position, value);
            let alike = value + 1..self.spec.same_until(position, state, value).min(size);
            let alike = alike.take_while(|&other| (self.cost)(position, other) == cost);
            let ways = 1 + alike.count() as u32;
            if cost <= moves.slack() {
                child.clone_from(state);
                let target =
                    Target::of(self.spec.child(position, child, value), level, vars.len())?;
                self.send(target, child, Move { cost, ways: ways.into() }, moves)?;
            }
            value += ways;
        }
        Ok(())
    }
}

impl Manager {
    /// How many solutions of `spec` have each cost, from 0 up to the greatest that any has, but not past `most`. A
    /// solution costs the sum of `cost` over its values.
    ///
    /// This is far quicker than a spec that has the sum in its state, as states that differ only in that are one.
    ///
    /// ```
    /// # use pleach_core::{Manager, Zdd};
    /// let dd = Manager::new();
    /// let subsets = Zdd::all(&dd, &dd.add_vars(&[2; 4])?)?.snapshot()?;
    /// let by_size = dd.count_by_cost(&subsets, |_, value| value.into(), 3)?;
    /// assert_eq!(by_size, [1u8, 4, 6, 4].map(Into::into));
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    #[doc(alias("distribution", "histogram"))]
    pub fn count_by_cost(
        &self,
        spec: &impl Spec,
        cost: impl Fn(Var, u32) -> u64 + Sync,
        most: u64,
    ) -> Result<Vec<BigUint>> {
        let vars = spec.variables();
        check_distinct(vars)?;
        self.retrying(|| {
            let cost = |position: usize, value: u32| cost(vars[position], value);
            let priced =
                Priced { spec: Stepwise::new(spec), cost, least_more: |_: &_, _, _: &mut _| 0 };
            let mut spread = Spread::new(self, Box::new(priced), most)?;
            loop {
                if let Some(counts) = spread.step()? {
                    return Ok(counts);
                }
            }
        })
    }
}
