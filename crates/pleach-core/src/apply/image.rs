//! An image or a pre-image in one pass, where each variable's copy is its neighbour.
//!
//! Of each pair, the relation's value for one is *summed* over and that for the other is *kept*. An image sums over the
//! present value, and a pre-image over the next. Either way, the states are asked for the summed value, and the result
//! has the kept one on the present variable's level.

use std::hint::select_unpredictable as select;
use std::marker::PhantomData;

use pleach_base::{Error, Result};

use super::cache::Key;
use super::codes::{IMAGE, PREIMAGE};
use super::fork::Fork;
use super::layout::{Layout, Role};
use super::nested::{Join, Product, split_in_two};
use super::operator::Operands;
use super::recursion::{self, Glance, Next, Recursion};
use super::{Applier, Reach};
use crate::kind::Kind;
use crate::store::{Edge, View};

/// What a pass gives up at: states that depend on a variable of the next state.
const COPIES: &str = "copies among the states";

/// The states, and the relation.
type Call = [Edge; 2];

#[inline(always)]
fn key_of(layout: &Layout, is_backwards: bool, call: Call) -> Key {
    Key::new(layout.code + if is_backwards { PREIMAGE } else { IMAGE }, call)
}

#[inline(always)]
fn glance(layout: &Layout, is_backwards: bool, [states, relation]: Call) -> Glance {
    if (states == Edge::FALSE) | (relation == Edge::FALSE) {
        Glance::Known(Edge::FALSE)
    } else {
        Glance::Open(key_of(layout, is_backwards, [states, relation]), Edge::FALSE)
    }
}

/// The level of the states, which must not be that of a copy.
#[inline(always)]
fn level_of_states(layout: &Layout, view: View<'_>, states: Edge) -> Result<u32> {
    let level = view.level(states);
    if layout.role(level).is_next() { Err(Error::too_large(COPIES, 0)) } else { Ok(level) }
}

/// For the binary kinds, which take both levels of a pair in one call.
struct ByPair<'a, K, const BACKWARDS: bool>(&'a Layout, PhantomData<K>);

/// For each kept value, the union of up to two answers.
#[derive(Clone, Copy)]
struct Sums {
    level: u32,
    /// The second call of the sum that is under way, or else one whose relation is false.
    second: Call,
    /// The answer to its first call, once the second is asked.
    first_answer: Edge,
    /// The calls for the kept value 1.
    high: [Call; 2],
    /// The sum for the kept value 0.
    low: Option<Edge>,
}

const NO_CALL: Call = [Edge::FALSE; 2];

impl<K: Kind, const BACKWARDS: bool> ByPair<'_, K, BACKWARDS> {
    /// The present level of the pair that has `level`, and the two calls for each kept value.
    #[inline(always)]
    fn of_pair(
        view: View<'_>,
        [states, relation]: Call,
        level: u32,
        role: Role,
    ) -> (u32, [Call; 4]) {
        let partner = role.partner(level);
        let (present, upper) = (select(role.is_present(), level, partner), level.min(partner));
        let [low, high] = view.cofactors::<K>(states, present);
        let [[a, b], [c, d]] =
            view.cofactors::<K>(relation, upper).map(|half| view.cofactors::<K>(half, upper + 1));
        let is_upper_kept = (present == upper) == BACKWARDS;
        let [b, c] = if is_upper_kept { [b, c] } else { [c, b] };
        (present, [[low, a], [high, b], [low, c], [high, d]])
    }
}

impl<K: Kind, const BACKWARDS: bool> Recursion for ByPair<'_, K, BACKWARDS> {
    type Call = Call;
    type Frame = Sums;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, view: View<'_>, call: Call) -> Glance {
        let is_past =
            || call[0] == Edge::TRUE || (!K::ZERO_SUPPRESSED && view.level(call[0]) >= self.0.end);
        if call[1] == Edge::TRUE && is_past() {
            return Glance::Known(call[0]);
        }
        glance(self.0, BACKWARDS, call)
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Sums, Next<Call>)> {
        let (view, layout, [states, relation]) = (applier.arena.view(), self.0, key.operands);
        let top = level_of_states(layout, view, states)?.min(view.level(relation));
        let role = layout.role(top);
        let sums = |level, second, high| Sums {
            level,
            second,
            first_answer: Edge::FALSE,
            high,
            low: None,
        };
        if top >= layout.end {
            let both = applier.both::<K>(key.operands)?;
            return Ok((sums(top, NO_CALL, [NO_CALL; 2]), Next::Done(both)));
        } else if !role.is_listed() {
            let (states, steps) =
                (view.cofactors::<K>(states, top), view.cofactors::<K>(relation, top));
            let high = [[states[1], steps[1]], NO_CALL];
            return Ok((sums(top, NO_CALL, high), Next::Ask([states[0], steps[0]])));
        }
        let (present, [a, b, c, d]) = Self::of_pair(view, key.operands, top, role);
        let [low, high] = [[a, b], [c, d]].map(|calls| {
            let is_void = calls.map(|call| (call[0] == Edge::FALSE) | (call[1] == Edge::FALSE));
            let second = select(is_void[0] | is_void[1], NO_CALL, calls[1]);
            [select(is_void[0], calls[1], calls[0]), second]
        });
        Ok((sums(present, low[1], high), Next::Ask(low[0])))
    }

    #[inline(always)]
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        _: Key,
        sums: &mut Sums,
        answer: Edge,
    ) -> Result<Next<Call>> {
        if sums.second[1] != Edge::FALSE && (K::ZERO_SUPPRESSED || answer != Edge::TRUE) {
            sums.first_answer = answer;
            return Ok(Next::Ask(std::mem::replace(&mut sums.second, NO_CALL)));
        }
        let sum = match std::mem::take(&mut sums.first_answer) {
            Edge::FALSE => answer,
            first => applier.either::<K>([first, answer])?,
        };
        if let Some(low) = sums.low {
            return applier.arena.make_pair::<K>(sums.level, [low, sum]).map(Next::Done);
        }
        (sums.low, sums.second) = (Some(sum), sums.high[1]);
        Ok(Next::Ask(sums.high[0]))
    }
}

impl<K: Kind, const BACKWARDS: bool> Product for ByPair<'_, K, BACKWARDS> {
    #[inline(always)]
    fn key(&self, call: Call) -> Key {
        key_of(self.0, BACKWARDS, call)
    }

    #[inline(always)]
    fn level(&self, view: View<'_>, [states, relation]: Call) -> Result<u32> {
        let top = level_of_states(self.0, view, states)?.min(view.level(relation));
        let role = self.0.role(top);
        Ok(if role.is_listed() { top.min(role.partner(top)) } else { top })
    }

    fn join(&self, level: u32) -> Join {
        match self.0.role(level) {
            role if role.is_next() => Join::Unions(role.partner(level)),
            role if role.is_present() => Join::Unions(level),
            _ => Join::Node,
        }
    }

    #[inline(always)]
    fn split(&self, view: View<'_>, level: u32, rows: &[Operands<2>], calls: &mut Vec<Call>) {
        match self.0.role(level) {
            role if role.is_listed() => {
                calls.extend(rows.iter().flat_map(|row| Self::of_pair(view, row.0, level, role).1));
            }
            _ => split_in_two::<K>(view, level, rows, calls),
        }
    }
}

/// For an MDD, which takes one level in each call.
struct ByRuns<'a, K, const BACKWARDS: bool>(&'a Layout, PhantomData<K>);

impl<K: Kind, const BACKWARDS: bool> Recursion for ByRuns<'_, K, BACKWARDS> {
    type Call = Call;
    /// With the union so far, on a level that is summed over.
    type Frame = (Fork, Edge);
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, _: View<'_>, call: Call) -> Glance {
        glance(self.0, BACKWARDS, call)
    }

    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Self::Frame, Next<Call>)> {
        let (view, layout, [states, relation]) = (applier.arena.view(), self.0, key.operands);
        let own = level_of_states(layout, view, states)?;
        let role = layout.role(own);
        let summed = if BACKWARDS && role.is_listed() { role.partner(own) } else { own };
        let level = summed.min(view.level(relation));
        if level >= layout.end {
            return Ok((
                (Fork::default(), Edge::FALSE),
                Next::Done(applier.both::<K>(key.operands)?),
            ));
        }
        let lead = if summed == level { own } else { Fork::NO_LEVEL };
        let (fork, first) = Fork::with_lead::<K, 2>(applier, key.operands, level, lead);
        Ok(((fork, Edge::FALSE), Next::Ask(first)))
    }

    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        (fork, sum): &mut Self::Frame,
        answer: Edge,
    ) -> Result<Next<Call>> {
        let role = self.0.role(fork.level);
        if role.is_listed() && role.is_next() == BACKWARDS {
            *sum = applier.either::<K>([*sum, answer])?;
            let children = fork.next::<K, 2>(applier, key.operands).filter(|_| *sum != Edge::TRUE);
            return Ok(children.map_or(Next::Done(*sum), Next::Ask));
        }
        let level = if role.is_next() { role.partner(fork.level) } else { fork.level };
        fork.build::<K, 2>(applier, key.operands, answer, level)
    }
}

impl Applier<'_> {
    /// The image of some states under a relation, or the pre-image. It is `None` if one pass cannot find it, unless
    /// [`remember_image`](Self::remember_image) was told.
    #[inline]
    pub(crate) fn image<K: Kind, const BACKWARDS: bool>(
        &mut self,
        call: Call,
        layout: &Layout,
    ) -> Result<Option<Edge>> {
        let found = if !layout.has_neighbours {
            self.workspace.far.prepare()?;
            return Ok(self.workspace.far.get(key_of(layout, BACKWARDS, call)));
        } else if K::BINARY {
            self.product::<K, _>(layout, &mut ByPair::<K, BACKWARDS>(layout, PhantomData), call)
        } else {
            recursion::run(&mut ByRuns::<K, BACKWARDS>(layout, PhantomData), self, call)
        };
        match found {
            Err(Error::TooLarge { what: COPIES, .. }) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Keeps a result that was found in several passes.
    pub(crate) fn remember_image(
        &mut self,
        is_backwards: bool,
        call: Call,
        layout: &Layout,
        result: Edge,
    ) -> Result<()> {
        if !layout.has_neighbours {
            self.workspace.far.prepare()?;
            self.workspace.far.set(key_of(layout, is_backwards, call), result);
        }
        Ok(())
    }
}
