//! Which variable a search branches on.

use pleach_base::Span;

use super::choices::ValueWeight;
use crate::branching::{Branching, Left, Phase, PhaseEnd, ValueOrder};
use crate::engine::{Engine, Kernel};

/// Failure-weighted branching looks at no more variables than this, from the first open one on, so that a node
/// costs no more in a huge model. It is a power of two, as the place takes the low bits of a score.
const WINDOW: usize = 2048;

impl Left for Engine {
    type Var = u32;

    #[inline]
    fn is_open(&self, var: u32) -> bool {
        self.domains.is_open(var)
    }

    #[inline]
    fn bounds(&self, var: u32) -> Span {
        self.domains.bounds(var)
    }

    #[inline]
    fn count(&self, var: u32) -> u128 {
        self.domains.count(var)
    }

    fn listed(&self, var: u32) -> Option<Vec<i64>> {
        (!self.domains.is_interval(var)).then(|| self.domains.list(var))
    }

    fn degree(&self, var: u32) -> u32 {
        self.degrees[var as usize] as u32
    }

    #[inline]
    fn weight(&self, var: u32) -> f32 {
        self.weights[var as usize]
    }
}

/// How a solver branches.
#[derive(Default)]
pub(crate) struct Strategy {
    /// As the user set it, and as it is followed.
    pub(crate) asked: Branching,
    branching: Branching,
    /// The order in which variables are taken, if it is fixed.
    order: Vec<u32>,
    pub(crate) seed: Option<u64>,
    /// How likely a random order is to take each value next.
    pub(crate) value_weight: Option<Box<ValueWeight>>,
    /// The solver's count of nodes at which a search gives up.
    pub(crate) node_limit: u64,
    /// The variables of all phases in turn.
    phased: Vec<u32>,
    phases: Vec<PhaseEnd>,
}

impl Strategy {
    pub(crate) fn new(engine: &Engine) -> Self {
        let mut strategy = Self { node_limit: u64::MAX, ..Self::default() };
        strategy.set_branching(engine, Branching::Auto);
        for phase in &engine.network.phases {
            strategy.add_phase(phase);
        }
        strategy
    }

    /// Whether the solver chooses the variables itself. A user's own order may rest on exact domains.
    pub(super) fn is_free(&self) -> bool {
        self.branching == Branching::Auto && self.phases.is_empty() && self.value_weight.is_none()
    }

    /// Whether the user has asked for a search that is the same on every run.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.seed.is_some() || self.node_limit != u64::MAX
    }

    pub(crate) fn add_phase(&mut self, &Phase { ref vars, branching, values }: &Phase<u32>) {
        self.phased.extend(vars);
        self.phases.push(PhaseEnd { end: self.phased.len(), branching, values });
    }

    pub(crate) fn set_branching(&mut self, engine: &Engine, branching: Branching) {
        let has_lazy = engine.kernels.iter().any(|kernel| matches!(kernel, Kernel::Lazy(_)));
        self.asked = branching;
        (self.branching, self.order) = match branching {
            Branching::Auto if has_lazy => (Branching::InputOrder, engine.network.natural_order()),
            Branching::InputOrder => (branching, (0..engine.domains.var_count() as u32).collect()),
            _ => (branching, Vec::new()),
        };
    }

    /// The variable of the phases to branch on, and its order of values, unless all are fixed. Moves
    /// `first_open` past those that are.
    pub(super) fn choose_in_phases(
        &self,
        engine: &Engine,
        first_open: &mut usize,
    ) -> Option<(u32, ValueOrder)> {
        let rest = self.phased.get(*first_open..)?.iter();
        *first_open += rest.take_while(|&&var| !engine.domains.is_open(var)).count();
        let phase = self.phases.iter().find(|phase| phase.end > *first_open)?;
        let vars = self.phased[*first_open..phase.end].iter().copied();
        Some((phase.branching.best(engine, vars)?, phase.values))
    }

    /// The variable to branch on after the phases. Moves `first_open` past those that are fixed.
    #[inline(always)]
    pub(super) fn choose(&self, engine: &Engine, first_open: &mut usize) -> Option<u32> {
        use Branching::*;
        let (domains, count) = (&engine.domains, engine.domains.var_count());
        let var_at = |place: usize| self.order.get(place).copied().unwrap_or(place as u32);
        // `first_open` counts through the phases first.
        let before = self.phased.len();
        let first = (*first_open - before..count).find(|&place| domains.is_open(var_at(place)))?;
        *first_open = before + first;
        let weights = &engine.weights[first..];
        let place = match (self.branching, domains.single_words()) {
            (InputOrder, _) => return Some(var_at(first)),
            (other, _) if !matches!(other, Auto | FailureWeighted | SmallestDomain) => {
                return other.best(engine, first as u32..count as u32);
            }
            (_, Some(all)) => self.best(all[first..].iter().map(|word| word.count_ones()), weights),
            (_, None) => {
                let size = |var: usize| domains.count(var as u32).min(u32::MAX.into()) as u32;
                self.best((first..count).map(size), weights)
            }
        };
        Some((first + place) as u32)
    }

    /// The place of the best among variables of these sizes, of which the first is open.
    #[inline(always)]
    fn best(&self, sizes: impl Iterator<Item = u32>, weights: &[f32]) -> usize {
        if self.branching == Branching::SmallestDomain {
            let mut best = (u32::MAX, 0);
            for (place, size) in sizes.enumerate() {
                if size == 2 {
                    return place;
                }
                best = best.min((size.wrapping_sub(2), place));
            }
            return best.1;
        }
        // The bits of a positive float sort like it. The place takes over the lowest, so that the
        // loop is a plain maximum, which runs on vectors.
        let rank = |((size, weight), place): ((u32, &f32), u32)| {
            let score = if size > 1 { (weight / size as f32).to_bits() } else { 0 };
            (score | (WINDOW as u32 - 1)) - place
        };
        let best = sizes.zip(weights).zip(0..WINDOW as u32).map(rank).max().unwrap_or(u32::MAX);
        !best as usize % WINDOW
    }
}
