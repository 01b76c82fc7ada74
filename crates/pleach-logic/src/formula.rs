//! A CNF under assumptions and a projection, and what is made of it: its count or an estimate of that, its weight, a smaller
//! formula, and a form that answers everything else.

use std::borrow::Cow;
use std::cmp::Reverse;

use pleach_base::count::Count;
use pleach_base::{Packed, Semiring, Set};
use pleach_core::{AnyDiagram, BigUint, Charge, DiagramKind, Limits, Manager, Result, Var};
use pleach_frontier::Order;

use crate::cnf::{Built, Fate, Simplified, build};
use crate::counter::Tuning;
use crate::dnnf::{Classes, Recorder};
use crate::estimate::estimate;
use crate::footprint::Footprint;
use crate::measure::Counting;
use crate::pace::Pace;
use crate::prepared::Prepared;
use crate::reduce::{Reduced, Role};
use crate::strategy::{Strategy, Trial};
use crate::tally::{ByWeights, Tally, Value};
use crate::{Cnf, Dnnf, Estimate, Guarantee, Preprocessed, Weighted};

/// The bytes for each variable and each literal of the copies and indices that reducing makes.
const REDUCING_BYTES: Footprint = Footprint { variable: 200, literal: 60 };

/// The share of the two builders beside the search. Where the result is kept, a diagram is worth more than a decision-DNNF.
const COMPILE_SHARE: f64 = 1.0 / 3.0;

/// A CNF, and the variables that tell its solutions apart.
pub struct Formula<'a> {
    cnf: Cow<'a, Cnf>,
    /// From 0, in order.
    shown: Vec<usize>,
    pub(crate) strategy: Strategy,
}

/// Whichever form was finished first.
pub enum Compiled {
    /// A BDD, and its variable for each of the formula's, shown or not.
    Diagram(AnyDiagram, Vec<Var>),
    /// Over the shown variables, in order.
    Dnnf(Dnnf),
}

enum Won {
    Diagram(Built),
    Dnnf(Dnnf),
}

/// The exact number of solutions of a formula.
///
/// This can succeed where [`Cnf::compile`] cannot, as it needs no single diagram: a search counts
/// independent parts apart, and learns from its conflicts. The manager lends only its threads and limits.
pub fn count(manager: &Manager, cnf: &Cnf) -> Result<BigUint> {
    Formula::new(cnf).count(manager)
}

impl<'a> Formula<'a> {
    /// Over all its variables.
    pub fn new(cnf: &'a Cnf) -> Self {
        let shown = (0..cnf.variable_count()).collect();
        Self { cnf: Cow::Borrowed(cnf), shown, strategy: Strategy::default() }
    }

    /// Adds a clause to a copy of the CNF.
    pub fn add_clause(&mut self, literals: &[i32]) -> Result<()> {
        self.cnf.to_mut().add_clause(literals)
    }

    /// Projected on these of its variables, counted from 0.
    #[must_use]
    pub fn over(mut self, mut shown: Vec<usize>) -> Self {
        shown.sort_unstable();
        shown.dedup();
        self.shown = shown;
        self
    }

    /// `is_pinned` says whether the result depends on the value of a shown variable, by its place.
    fn reduced(
        &self,
        manager: &Manager,
        Simplified { core, fates, .. }: &Simplified,
        is_pinned: impl Fn(usize) -> bool,
    ) -> Result<(Reduced, Charge)> {
        let bytes = REDUCING_BYTES.of(fates.len(), core.literal_count());
        let charge = manager.limits().memory().reserve(bytes)?;
        let mut roles = vec![Role::Hidden; fates.len()];
        for (place, &var) in self.shown.iter().enumerate() {
            roles[var] = if is_pinned(place) { Role::Pinned } else { Role::Counted };
        }
        Ok((Reduced::new(core, fates, roles, self.shown.clone()), charge))
    }

    /// The shown variables that the search would branch on, from the middle of its decomposition outwards, and the most
    /// connected first. Then come the other shown ones. All are counted from 0.
    pub fn pivots(&self, manager: &Manager) -> Result<Vec<usize>> {
        let simplified = Simplified::new(manager, &self.cnf, Order::Auto)?;
        let (mut reduced, _charge) = self.reduced(manager, &simplified, |_| false)?;
        let pace = &mut Pace::new(manager.limits());
        reduced.by_gates(pace)?;
        let Prepared { core, decomposition, members, .. } = self.strategy.prepare(reduced, pace)?;
        let hypergraph = core.hypergraph();
        let degree = |class: usize| hypergraph.nets_of(class as u32).len();
        let mut classes = Vec::from_iter(0..core.variables.len());
        classes.sort_by_key(|&class| (decomposition.depths[class], Reverse(degree(class))));
        let leaders =
            classes.into_iter().filter_map(|class| Some(self.shown[members[class].first()?.var()]));
        let mut met = Set::default();
        let is_kept = |var: &usize| simplified.fates[*var] == Fate::Kept;
        let (kept, others): (Vec<_>, Vec<_>) = self.shown.iter().copied().partition(is_kept);
        Ok(leaders.chain(kept).chain(others).filter(|&var| met.insert(var)).collect())
    }

    fn add_up<T: Tally>(&self, manager: &Manager, tally: &T) -> Result<Option<Value<T>>> {
        let simplified = Simplified::new(manager, &self.cnf, Order::Auto)?;
        let (reduced, _charge) =
            self.reduced(manager, &simplified, |place| tally.is_pinned(place))?;
        self.strategy.add_up(manager, reduced, tally)
    }

    /// The exact number of solutions.
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        Ok(self.add_up(manager, &Counting)?.unwrap_or(Count::ZERO).into())
    }

    /// The sum over the solutions of the product of their literals' weights. `pairs` has those of false and true for the shown
    /// variables.
    pub(crate) fn weigh<S: Semiring + Packed + PartialEq + 'static>(
        &self,
        manager: &Manager,
        pairs: &[[S; 2]],
    ) -> Result<S> {
        Ok(self.add_up(manager, &ByWeights(pairs))?.unwrap_or(S::ZERO))
    }

    /// The formula after all preprocessing, and the charge for that.
    pub(crate) fn fully_reduced(
        &self,
        manager: &Manager,
        is_pinned: impl Fn(usize) -> bool,
        pace: &mut Pace<'_>,
    ) -> Result<(Reduced, Charge)> {
        let simplified = Simplified::new(manager, &self.cnf, Order::Auto)?;
        let (mut reduced, charge) = self.reduced(manager, &simplified, is_pinned)?;
        if self.strategy.uses_gates {
            reduced.by_gates(pace)?;
        }
        if self.strategy.uses_searches {
            reduced.by_search(pace)?;
        }
        Ok((reduced, charge))
    }

    /// An estimate of the number of solutions.
    pub fn estimate(&self, manager: &Manager, guarantee: Guarantee) -> Result<Estimate> {
        let pace = &mut Pace::new(manager.limits());
        let (reduced, _charge) = self.fully_reduced(manager, |_| false, pace)?;
        estimate(&reduced, guarantee, pace)
    }

    /// A smaller formula with the same weighted count. The weights are by the places of the shown variables.
    pub fn preprocessed(&self, manager: &Manager, weighted: &Weighted) -> Result<Preprocessed> {
        let pace = &mut Pace::new(manager.limits());
        let is_pinned = |place: usize| matches!(weighted.pairs.get(place), Some(Some([low, high])) if low != high);
        let (reduced, _charge) = self.fully_reduced(manager, is_pinned, pace)?;
        Preprocessed::new(&reduced, weighted, pace)
    }

    /// One thread records the decision-DNNF, so that it is the same in every run.
    fn record(&self, manager: &Manager, simplified: &Simplified) -> Result<Dnnf> {
        let pace = &mut Pace::new(manager.limits());
        let search = |prepared: &Prepared, tuning: Tuning, pace: &mut Pace<'_>| {
            let recorder = Recorder::new(pace.limits);
            let classes = Classes::new(&recorder, &prepared.members)?;
            let root = prepared.search(&classes, tuning, pace)?;
            Ok(recorder.finish(self.shown.len(), root))
        };
        let (reduced, _charge) = self.reduced(manager, simplified, |_| true)?;
        let tuning = Tuning { lone_steps: None, ..self.strategy.tuning };
        match (Strategy { tuning, ..self.strategy }).trial(reduced, &search, pace)? {
            Trial::Answered(dnnf) => Ok(dnnf),
            Trial::Hard(prepared, _) => search(&prepared, tuning, pace),
        }
    }

    /// The decision-DNNF of the shown variables, by the search alone.
    pub fn dnnf(&self, manager: &Manager) -> Result<Dnnf> {
        self.record(manager, &Simplified::new(manager, &self.cnf, Order::Auto)?)
    }

    /// The decision-DNNF, or the diagram in `manager`, whichever comes first. A small formula gets its diagram.
    pub fn compile(&self, manager: &Manager) -> Result<Compiled> {
        let simplified = Simplified::new(manager, &self.cnf, Order::Auto)?;
        let record = || self.record(manager, &simplified).map(Won::Dnnf);
        let finish = |built| Ok(Won::Diagram(built));
        match self.strategy.race(
            manager,
            &simplified.core,
            COMPILE_SHARE,
            record,
            finish,
            Vec::new(),
        )? {
            Won::Diagram(built) => {
                let (diagram, vars) =
                    simplified.restore(DiagramKind::Bdd, manager, &built, None)?;
                Ok(Compiled::Diagram(diagram, vars))
            }
            Won::Dnnf(dnnf) => Ok(Compiled::Dnnf(dnnf)),
        }
    }

    /// The diagram over all variables, shown or not, by the builders alone. Those are declared in `manager`.
    pub fn diagram(
        &self,
        kind: DiagramKind,
        manager: &Manager,
        order: Order,
    ) -> Result<(AnyDiagram, Vec<Var>)> {
        let simplified = Simplified::new(manager, &self.cnf, order)?;
        simplified.restore(kind, manager, &build(manager, &simplified.core, order)?, None)
    }

    /// One solution over all variables, if there is any.
    pub fn solve(&self, limits: &Limits) -> Result<Option<Vec<bool>>> {
        crate::explain::solve(limits, &self.cnf, &[])
    }

    /// The clauses, with those that were added last.
    pub fn cnf(&self) -> &Cnf {
        &self.cnf
    }
}
