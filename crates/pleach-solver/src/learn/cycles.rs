//! Cycles of differences that gain on each lap. Bounds would go round one until they ran out of values, and leave a reason
//! as long.

use pleach_base::Map;

use super::propagators::Propagator;
use super::store::{Cause, History, Reason, State, Status};
use super::terms::{Fact, SignedView};

/// Follows the last rise of a view back through its causes on this level, for up to `steps` steps. If those form a cycle that
/// gains, it fails with the facts under which they hold.
pub(super) fn refute_cycle(
    mut view: SignedView,
    propagators: &[Box<dyn Propagator>],
    state: &mut State<'_>,
    steps: &mut u64,
) -> Status {
    let (store, trail) = (&*state.store, &*state.trail);
    let (start, mut place) = (trail.up_to(trail.level() - 1).len(), trail.literals().len());
    // For each view on the way: the sum of the gaps until there, and the number of the facts.
    let (mut met, mut gaps, mut facts) = (Map::default(), 0, Vec::<Fact>::new());
    while *steps > 0 {
        *steps -= 1;
        if let Some((before, first_fact)) = met.insert(view, (gaps, facts.len())) {
            return if gaps > before {
                state.fail(Reason::Eager(&facts[first_fact..]))
            } else {
                Ok(())
            };
        }
        let Some(rise) = store.last_rise(view, place).filter(|&rise| rise >= start) else { break };
        place = rise;
        if trail.is_from_outside(trail.literals()[place])
            && let Cause::Lazy { propagator, tag, .. } = store.causes[place]
            && let Some(propagator) = propagators.get(propagator as usize)
            && let Some(link) = propagator.link(History { store, trail, place }, tag, &mut facts)
            && link.target == view
        {
            (view, gaps) = (link.source, gaps + link.gap);
        } else {
            break;
        }
    }
    Ok(())
}
