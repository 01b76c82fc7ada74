//! Restricted diagrams: only the cheapest states of each level are kept.

use pleach_base::{Buffer, Result, require};

use super::build::Unfold;
use super::state::Keep;
use super::{Spec, for_each_branch};
use crate::diagram::Diagram;
use crate::job::BLOCK;
use crate::kind::Kind;
use crate::manager::Manager;
use crate::store::Edge;
use crate::sweep::{Draft, Frontier};

/// The link that a request fills, and the cost of the cheapest path through it.
#[derive(Clone, Copy)]
struct Offer {
    link: u32,
    cost: f64,
}

impl<K: Kind> Diagram<K> {
    /// Builds a subset of `spec`'s solutions that has at most `width` states on each level.
    ///
    /// `cost(position, state, value)` prices one step, from the state before it. Each level keeps
    /// the states that are cheapest to reach, the earliest on a tie. Skipped variables cost
    /// nothing. With a width that no level passes, the result is that of [`build`](Self::build).
    pub fn build_restricted<S: Spec>(
        manager: &Manager,
        spec: &S,
        width: usize,
        cost: impl Fn(usize, &S::State, u32) -> f64,
    ) -> Result<Self> {
        manager.check_variables(K::VALUE, spec.variables())?;
        manager.retrying(|| {
            let unfold = Unfold::new(manager.job(), spec, K::VALUE);
            let draft = draft(&unfold, width, &cost)?;
            Ok(manager.store_draft(K::VALUE, draft, spec.variables())?.into_kind())
        })
    }
}

/// Keeps the `width` entries of least cost, in the order of their places.
fn keep_cheapest(ranked: &mut Buffer<(f64, u32)>, width: usize) {
    if ranked.len() > width {
        ranked.select_nth_unstable_by(width, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        ranked.truncate(width);
        ranked.sort_unstable_by_key(|&(_, place)| place);
    }
}

/// Uses one thread, so that ties fall the same way whatever the manager has.
fn draft<S: Spec>(
    unfold: &Unfold<'_, S>,
    width: usize,
    step_cost: impl Fn(usize, &S::State, u32) -> f64,
) -> Result<Draft> {
    let (job, spec) = (&unfold.job, unfold.spec);
    let mut draft = Draft::new(job.memory());
    let mut frontier = unfold.start(&mut draft, 1, |link| Offer { link, cost: 0.0 })?;
    let (mut parent, mut state) = (spec.root(), spec.root());
    let mut ranked = Buffer::<(f64, u32)>::new(job.memory());
    let mut edges = Buffer::new(job.memory());
    while let Some(level) = frontier.advance(job)? {
        let position = level as usize;
        job.limits.report("building", position, spec.variables().len());
        let Frontier { outboxes, merged } = &mut frontier;
        let (outbox, keys) = (&mut outboxes[0], merged.parts()[0].keys());
        let offers = || {
            let answers = merged.answers(0, outbox, 0);
            let pairs = answers.flat_map(|(requests, places)| requests.iter().zip(places));
            pairs.map(|(request, &place)| (request.payload, place as usize))
        };
        ranked.clear();
        ranked.extend((0..keys.len() as u32).map(|place| (f64::INFINITY, place)))?;
        for (offer, place) in offers() {
            ranked[place].0 = ranked[place].0.min(offer.cost);
        }
        keep_cheapest(&mut ranked, width);
        let first = draft.open_band(level, 0, ranked.len())?;
        edges.reset(keys.len())?;
        for (node, kept) in (first..).zip(ranked.iter()) {
            edges[kept.1 as usize] = Edge::to(node);
        }
        let rows = &mut draft.rows[0];
        for (offer, place) in offers() {
            rows.edges[offer.link as usize] = edges[place];
        }

        for (index, &(so_far, place)) in ranked.iter().enumerate() {
            if index % BLOCK == 0 {
                job.check()?;
            }
            let key = &keys[place as usize];
            parent.restore(key);
            for_each_branch(job, spec, position, key, &mut state, |values, target, child| {
                let request = unfold.write(rows, position + 1, values.clone(), target)?;
                let Some((to, link)) = request else { return Ok(()) };
                let mut least = f64::INFINITY;
                for value in values {
                    let cost = step_cost(position, &parent, value);
                    require!(!cost.is_nan(), "the cost of {value} at position {position} is NaN");
                    least = least.min(cost);
                }
                outbox.request(to, child, Offer { link, cost: so_far + least })
            })?;
        }
        draft.check_links()?;
    }
    Ok(draft)
}
