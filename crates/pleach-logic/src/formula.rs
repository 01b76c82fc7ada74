//! A CNF under assumptions and a projection, and the three things that are made of it: its count, its weight,
//! and a form that answers everything else.

use std::borrow::Cow;
use std::cmp::Reverse;

use pleach_base::count::Count;
use pleach_base::{Map, Race, Set, job};
use pleach_core::{
    AnyDiagram, BigUint, Charge, DiagramKind, FineFloat, Limits, Manager, Result, Var, WideFloat,
};
use pleach_frontier::Order;
use pleach_sat::Lit;

use crate::cnf::{Built, Core, Fate, Simplified, build, first_steps};
use crate::counter::Tuning;
use crate::dnnf::{Classes, Recorder};
use crate::footprint::Footprint;
use crate::measure::{Counting, Weighing};
use crate::pace::Pace;
use crate::prepared::Prepared;
use crate::reduce::{Reduced, Role};
use crate::strategy::{Search, Strategy, Trial};
use crate::{Cnf, Dnnf};

/// The bytes for each variable and each literal of the copies and indices that reducing makes.
const REDUCING_BYTES: Footprint = Footprint { variable: 200, literal: 60 };

/// On a core of up to this many literals, the builders' orders cost little to find, so they start early.
const SMALL_CORE: usize = 4000;

/// The share of the two builders beside the search. They seldom win a count, but then by far. Where the result is kept, a
/// diagram is worth more than a decision-DNNF.
const COUNT_SHARE: f64 = 1.0 / 16.0;
const COMPILE_SHARE: f64 = 1.0 / 3.0;

/// Their share where the formula is about a tree. The search has failed its trial on that only if it cannot cut it in halves, as
/// where a long clause holds it together, which takes it quadratic time.
const TREE_SHARE: f64 = 8.0;
const TREE_WIDTH: usize = 3;

/// The head start of the builders on a small core, in which they finish most of those that they ever finish.
const SMALL_CORE_STEPS: f64 = 10_000_000.0;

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

/// A builder's diagram with the hidden variables left free, and the class of each variable by its index.
fn projected(prepared: &Prepared, built: &Built) -> Result<(pleach_core::Bdd, Vec<usize>)> {
    let by_original: Map<usize, usize> = prepared.core.variables.iter().copied().zip(0..).collect();
    let classes: Vec<usize> = built.variables.iter().map(|var| by_original[var]).collect();
    let mut hidden = built.diagram.manager().variables();
    hidden.retain(|var| !prepared.counted[classes[var.index()]]);
    Ok((built.diagram.exists(&hidden)?, classes))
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

    /// A number, by the search or from a builder's diagram of the reduced formula.
    fn add_up<T: Send>(
        &self,
        manager: &Manager,
        is_pinned: impl Fn(usize) -> bool,
        search: Search<'_, T>,
        of_diagram: impl Fn(&Prepared, &Built) -> Result<T> + Sync,
    ) -> Result<T> {
        let simplified = Simplified::new(manager, &self.cnf, Order::Auto)?;
        let (reduced, _charge) = self.reduced(manager, &simplified, is_pinned)?;
        let limits = manager.limits();
        let prepared = match self.strategy.trial(reduced, search, &mut Pace::new(limits))? {
            Trial::Answered(answer) => return Ok(answer),
            Trial::Hard(prepared) => prepared,
        };
        let by_search = || search(&prepared, self.strategy.tuning, &mut Pace::new(limits));
        let finish = |built| of_diagram(&prepared, &built);
        let is_tree = prepared.decomposition.width <= TREE_WIDTH;
        let share = if is_tree { TREE_SHARE } else { COUNT_SHARE };
        self.race(manager, &prepared.core, share, by_search, finish)
    }

    /// The answer of the search, or what `finish` makes of the builders' diagram, whichever comes first.
    fn race<T: Send>(
        &self,
        manager: &Manager,
        core: &Core,
        share: f64,
        search: impl FnOnce() -> Result<T> + Send,
        finish: impl FnOnce(Built) -> Result<T> + Send,
    ) -> Result<T> {
        std::thread::scope(|scope| {
            let mut race = Race::of_steppers(manager.limits().memory());
            if self.strategy.races_search {
                race.enter(job(scope, search), 1.0);
            }
            let builders = job(scope, || finish(build(manager, core, Order::Auto)?));
            let builders = race.enter(builders, share);
            builders.is_dispensable = true;
            let is_early =
                core.literal_count() <= SMALL_CORE && self.strategy.starts_builders_early;
            builders.head_start =
                if is_early { SMALL_CORE_STEPS } else { -(first_steps(core) as f64) };
            race.run()
        })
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

    /// The exact number of solutions.
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        let search = |prepared: &Prepared, tuning: Tuning, pace: &mut Pace<'_>| {
            Ok(prepared.search(&Counting, tuning, pace)?.unwrap_or(Count::ZERO).into())
        };
        let of_diagram = |prepared: &Prepared, built: &Built| {
            let hidden = prepared.counted.iter().filter(|&&is_counted| !is_counted).count();
            let of_core = projected(prepared, built)?.0.count()? >> hidden;
            Ok(of_core * BigUint::from(prepared.complete(&Counting, &Count::ONE)?))
        };
        self.add_up(manager, |_| false, &search, of_diagram)
    }

    /// The sum over the solutions of the product of their literals' weights. `weights` has those of false
    /// and true for each shown variable.
    pub fn weighted_count(
        &self,
        manager: &Manager,
        weights: &[[WideFloat; 2]],
    ) -> Result<WideFloat> {
        let weighing = |prepared: &Prepared| {
            let of_class = |members: &[Lit], value: bool| {
                let of = |member: &Lit| weights[member.var()][usize::from(member.value() == value)];
                members.iter().fold(FineFloat::ONE, |product, member| product * of(member).into())
            };
            let both = |members: &Vec<Lit>| [of_class(members, false), of_class(members, true)];
            Weighing::new(prepared.members.iter().map(both))
        };
        let search = |prepared: &Prepared, tuning: Tuning, pace: &mut Pace<'_>| {
            Ok(prepared.search(&weighing(prepared), tuning, pace)?.unwrap_or(FineFloat::ZERO))
        };
        let is_pinned = |place: usize| weights[place][0] != weights[place][1];
        let weight = self.add_up(manager, is_pinned, &search, |prepared, built| {
            let (weighing, (diagram, classes)) = (weighing(prepared), projected(prepared, built)?);
            let of_core = diagram.query()?.wide_weighted_count(|var, value| {
                let class = classes[var.index()];
                let is_left_out = value == 1 && !prepared.counted[class];
                let weight = weighing.of(Lit::new(class, value == 1));
                if is_left_out { FineFloat::ZERO } else { weight }.rounded()
            })?;
            prepared.complete(&weighing, &of_core.into())
        })?;
        Ok(weight.rounded())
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
            Trial::Hard(prepared) => search(&prepared, tuning, pace),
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
        match self.race(manager, &simplified.core, COMPILE_SHARE, record, finish)? {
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
