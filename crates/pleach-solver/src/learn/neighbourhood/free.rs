//! Which variables are free together.

use pleach_sat::Lit;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::global::Global;
use crate::learn::encode::Encoder;
use crate::learn::objective::Guide;
use crate::learn::terms::{Atom, Term};
use crate::model::Model;
use crate::reduced::{Addend, Graph};

/// A walk through the graph follows up to so many of a variable's constraints, and of a constraint's variables.
const FAN_OUT: usize = 6;

/// A variable of more values than this is a time, if it is ordered against others.
const FEW_VALUES: u128 = 4;

/// What the free variables have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    None,
    /// They are neighbours in the model's own order.
    Place,
    /// They have values near each other, such as the tasks of one day.
    Value,
    /// They are near each other in the graph of the constraints.
    Graph,
    /// They are all that some constraints rest on, such as two rows of a roster.
    Constraints,
    /// They are what some penalties rest on, and their neighbours.
    Cost,
    /// They are stretches of a tour.
    Tour,
}

impl Likeness {
    pub(super) const ALL: [Self; 7] = [
        Self::None,
        Self::Place,
        Self::Value,
        Self::Graph,
        Self::Constraints,
        Self::Cost,
        Self::Tour,
    ];
}

pub(super) struct Decision {
    pub(super) term: Term,
    pub(super) root: usize,
    pub(super) is_time: bool,
}

/// A term of the cost with a factor above 0.
pub(super) struct Penalty {
    pub(super) atom: Atom,
    root: usize,
    /// How far it can vary.
    spread: f64,
}

/// The successor of each node as a term that counts from 0, and its root.
type Tour = Vec<(Term, usize)>;

#[derive(Default)]
pub(in crate::learn) struct Structure {
    graph: Graph,
    pub(super) decisions: Vec<Decision>,
    is_decision: Vec<bool>,
    /// The constraints that rest on several variables and define none, by the number of those.
    constraints: Vec<u32>,
    /// Those that can vary most come first, or about so.
    pub(super) penalties: Vec<Penalty>,
    tours: Vec<Tour>,
    /// Each literal that orders two times, and their roots.
    pub(super) orders: Vec<(Lit, [usize; 2])>,
    pub(super) has_times: bool,
}

/// The roots that have been reached, and how many more decisions are wanted.
struct Draw<'a> {
    structure: &'a Structure,
    is_met: Vec<bool>,
    met: Vec<usize>,
    wanted: usize,
    rng: &'a mut Pcg64Mcg,
}

impl Structure {
    /// The decisions are those of `vars` that nothing defines. `cost` has the roots of `atoms`.
    pub(in crate::learn) fn new(
        model: &Model,
        encoder: &mut Encoder<'_>,
        vars: &[usize],
        cost: &[Addend],
        atoms: &[(i64, Atom)],
    ) -> Self {
        let (graph, mut orders) =
            (std::mem::take(&mut encoder.graph), std::mem::take(&mut encoder.orders));
        let count = graph.definitions.len();
        orders.retain(|order| {
            order.1.iter().all(|&root| root < count && encoder.vars.size(root) > FEW_VALUES)
        });
        let mut is_time = vec![false; count];
        for &root in orders.iter().flat_map(|order| &order.1) {
            is_time[root] = true;
        }
        let (mut tours, mut has_times) = (Vec::new(), false);
        for global in &model.statement.globals {
            match global {
                Global::Circuit { successors, first } => {
                    let node = |&var: &usize| {
                        let term = encoder.term(var);
                        (
                            Term { offset: (i128::from(term.offset) - first) as i64, ..term },
                            encoder.vars.root(var),
                        )
                    };
                    tours.push(successors.iter().map(node).collect());
                }
                Global::Cumulative { tasks, .. } => {
                    for task in tasks {
                        (is_time[encoder.vars.root(task.start)], has_times) = (true, true);
                    }
                }
                _ => {}
            }
        }
        let is_free =
            |var: usize, encoder: &Encoder<'_>| graph.definitions[encoder.vars.root(var)].is_none();
        let takes_all =
            4 * vars.iter().filter(|&&var| is_free(var, encoder)).count() < vars.len().min(8);
        let (mut decisions, mut is_decision) = (Vec::new(), vec![false; count]);
        for &var in vars {
            let root = encoder.vars.root(var);
            if (takes_all || is_free(var, encoder))
                && encoder.vars.size(root) > 1
                && !std::mem::replace(&mut is_decision[root], true)
            {
                decisions.push(Decision { term: encoder.term(var), root, is_time: is_time[root] });
            }
        }
        let is_wide = |&at: &u32| {
            graph.defined[at as usize].is_none() && graph.scopes.of(at as usize).len() > 2
        };
        let mut constraints = Vec::from_iter((0..graph.scopes.count() as u32).filter(is_wide));
        constraints.sort_by_key(|&at| graph.scopes.of(at as usize).len().ilog2());
        let penalty = |(&(factor, atom), &term): (&(i64, Atom), &Addend)| Penalty {
            atom: if factor < 0 { -atom } else { atom },
            root: term.1,
            spread: encoder.vars.spread(term) as f64,
        };
        let mut penalties = Vec::from_iter(atoms.iter().zip(cost).map(penalty));
        penalties.sort_by(|a, b| b.spread.total_cmp(&a.spread));
        Self { graph, decisions, is_decision, constraints, penalties, tours, orders, has_times }
    }

    pub(super) fn has(&self, likeness: Likeness) -> bool {
        match likeness {
            Likeness::Constraints => self.constraints.len() > 1,
            Likeness::Cost => self.penalties.len() > 1,
            Likeness::Tour => !self.tours.is_empty(),
            _ => true,
        }
    }

    pub(super) fn shuffle_penalties(&mut self, rng: &mut Pcg64Mcg) {
        // The bits of doubles above 0 are in their order.
        self.penalties.sort_by_cached_key(|it| {
            std::cmp::Reverse((it.spread * rng.random_range(0.3..1.0)).to_bits())
        });
    }

    /// About the steps of a draw.
    pub(super) fn size(&self) -> usize {
        self.is_decision.len() / 8
            + self.orders.len()
            + 4 * (self.decisions.len() + self.penalties.len())
    }

    /// For each root: whether it is one of about `count` free decisions, or is defined straight from one.
    pub(super) fn draw(
        &self,
        likeness: Likeness,
        count: usize,
        guide: &Guide,
        is_costly: impl Fn(Atom) -> bool,
        rng: &mut Pcg64Mcg,
    ) -> Vec<bool> {
        let wanted = count.max(2).min(self.decisions.len());
        let mut draw = Draw {
            structure: self,
            is_met: vec![false; self.is_decision.len()],
            met: Vec::new(),
            wanted,
            rng,
        };
        match likeness {
            Likeness::None => {}
            Likeness::Place => draw.stretches(self.decisions.iter().collect()),
            Likeness::Value => {
                let mut decisions = Vec::from_iter(&self.decisions);
                decisions.shuffle(draw.rng);
                decisions.sort_by_key(|decision| guide.at(decision.term));
                draw.stretches(decisions);
            }
            Likeness::Graph => {
                draw.at_random(1);
                draw.spread();
            }
            Likeness::Constraints => draw.constraints(),
            Likeness::Cost => {
                let costly = Vec::from_iter(self.penalties.iter().filter(|it| is_costly(it.atom)));
                let count = draw.rng.random_range(1..=wanted.div_ceil(2).max(1));
                for penalty in Vec::from_iter(costly.choose_multiple(draw.rng, count)) {
                    draw.ancestors(vec![penalty.root]);
                }
                draw.spread();
            }
            Likeness::Tour => draw.tour(guide),
        }
        draw.at_random(usize::MAX);
        let mut is_free = vec![false; self.is_decision.len()];
        for root in draw.met.into_iter().filter(|&root| self.is_decision[root]) {
            is_free[root] = true;
            for defined in
                self.graph.uses.of(root).iter().filter_map(|&at| self.graph.defined[at as usize])
            {
                is_free[defined as usize] |= !self.is_decision[defined as usize];
            }
        }
        is_free
    }
}

impl Draw<'_> {
    /// Returns whether the root is new, and more were wanted.
    fn meet(&mut self, root: usize) -> bool {
        let is_new = self.wanted > 0 && !std::mem::replace(&mut self.is_met[root], true);
        if is_new {
            self.met.push(root);
            self.wanted -= usize::from(self.structure.is_decision[root]);
        }
        is_new
    }

    fn at_random(&mut self, mut most: usize) {
        while self.wanted > 0 && most > 0 {
            let decision = self.structure.decisions.choose(self.rng).expect("some are wanted");
            most -= usize::from(self.meet(decision.root));
        }
    }

    /// Two stretches, so that they can trade, or one.
    fn stretches(&mut self, mut decisions: Vec<&Decision>) {
        let first = if self.rng.random_ratio(1, 3) { 0 } else { self.wanted / 2 };
        for length in [first, self.wanted - first] {
            let start = self.rng.random_range(0..=decisions.len() - length);
            for decision in decisions.drain(start..start + length) {
                self.meet(decision.root);
            }
        }
    }

    /// Goes on from what has been met to its neighbours, about breadth first.
    fn spread(&mut self) {
        let (graph, mut done) = (&self.structure.graph, 0);
        while done < self.met.len() && self.wanted > 0 {
            let next = self.rng.random_range(done..self.met.len().min(done + 4 * FAN_OUT));
            self.met.swap(done, next);
            for &constraint in
                Vec::from_iter(graph.uses.of(self.met[done]).choose_multiple(self.rng, FAN_OUT))
            {
                // A constraint on very many variables says little of which belong together.
                let scope = graph.scopes.of(constraint as usize);
                if self.rng.random_range(0..scope.len()) < 3 * FAN_OUT {
                    for &root in Vec::from_iter(scope.choose_multiple(self.rng, FAN_OUT)) {
                        self.meet(root as usize);
                    }
                }
            }
            done += 1;
        }
    }

    /// Meets the roots, and all that they are defined from.
    fn ancestors(&mut self, mut roots: Vec<usize>) {
        let graph = &self.structure.graph;
        while !roots.is_empty() {
            let root = roots.swap_remove(self.rng.random_range(0..roots.len()));
            if self.meet(root)
                && let Some(definition) = graph.definitions[root]
            {
                roots
                    .extend(graph.scopes.of(definition as usize).iter().map(|&root| root as usize));
            }
        }
    }

    /// Constraints of about one size, which are likely of one sort: any, or those that were stated one after another.
    fn constraints(&mut self) {
        let Structure { graph, constraints, .. } = self.structure;
        let size = |&at: &u32| graph.scopes.of(at as usize).len().ilog2();
        let sorts = Vec::from_iter(constraints.chunk_by(|a, b| size(a) == size(b)));
        let Some(&sort) = sorts.choose(self.rng) else { return };
        let (mut place, is_in_turn) = (self.rng.random_range(0..sort.len()), self.rng.random());
        for _ in 0..sort.len() {
            self.ancestors(
                graph.scopes.of(sort[place] as usize).iter().map(|&root| root as usize).collect(),
            );
            place = if is_in_turn {
                (place + 1) % sort.len()
            } else {
                self.rng.random_range(0..sort.len())
            };
            if self.wanted == 0 {
                break;
            }
        }
    }

    fn tour(&mut self, guide: &Guide) {
        let Some(tour) = self.structure.tours.choose(self.rng) else { return };
        let (stretches, wanted) = (self.rng.random_range(1..=3), self.wanted.min(tour.len()));
        for _ in 0..stretches {
            let mut node = self.rng.random_range(0..tour.len());
            for _ in 0..wanted.div_ceil(stretches) {
                self.ancestors(vec![tour[node].1]);
                node = guide.at(tour[node].0) as usize;
            }
        }
    }
}
