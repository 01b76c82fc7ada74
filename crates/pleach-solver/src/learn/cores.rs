//! Core-guided search, by the OLL method. The cost is a sum of penalties, and all are assumed to be at their least. Where some
//! of them cannot be, the bound rises, and a new variable for their sum takes over part of their weight.
//!
//! The new variables are only definitions, so all that is learnt with them holds for the whole model.

use pleach_sat::Lit;

use super::Learner;
use super::decide::Next;
use super::store::History;
use super::terms::{Atom, TRUE, Weighted};
use crate::reduced::MAX_VALUE;

/// The conflicts after which lighter penalties are assumed too, or a stride is given up.
const PATIENCE: u64 = 50;

/// Each stratum takes in the weights down to this part of the last.
const STRATUM_RATIO: i64 = 3;

/// A penalty with more values than this is raised in strides, as each core would raise it by one.
const WIDE: i64 = 8;

/// A core is tried again in reverse order up to so many times, which often shortens it.
const TRIMS: u32 = 3;

struct Penalty {
    /// It may be 0.
    weight: i64,
    atom: Atom,
    /// Its least value when it was last looked at.
    base: i64,
}

/// Atoms whose sum is at least `least`, and which have each given up so much of their weight to that sum.
struct Core {
    weight: i64,
    atoms: Vec<Atom>,
    least: i128,
}

/// An attempt to show that one penalty is above `limit`.
#[derive(Clone, Copy)]
struct Stride {
    atom: Atom,
    length: i64,
    limit: Option<i64>,
}

#[derive(Default)]
pub(super) struct Cores {
    /// With the cores that wait for their variables, they add up to the cost.
    penalties: Vec<Penalty>,
    constant: i128,
    waiting: Vec<Core>,
    /// The least weight that is assumed.
    stratum: i64,
    /// A core that is being tried again, and how often it has been.
    trial: Vec<usize>,
    trims: u32,
    /// The penalty that is assumed first. It is the last that failed, as the next core is more likely after it than before.
    first: usize,
    /// The assumptions that are known to hold, and the penalty of each decision.
    passed: usize,
    decided: Vec<usize>,
    stride: Option<Stride>,
    /// The conflicts at the last progress.
    progress_at: u64,
    /// Whether there are sums that the last inequality on the cost lacks, and that inequality.
    is_behind: bool,
    posted: Option<(u32, Vec<Atom>)>,
    /// The steps that it has taken beside those of the search.
    pub(super) steps: u64,
}

impl Cores {
    pub(super) fn new(cost: &Weighted) -> Self {
        let penalty = |&(factor, atom): &(i64, Atom)| Penalty {
            weight: factor.abs(),
            atom: if factor < 0 { -atom } else { atom },
            base: i64::MAX,
        };
        let penalties = Vec::from_iter(cost.terms.iter().map(penalty));
        let stratum = penalties.iter().map(|it| it.weight).max().unwrap_or(0) / STRATUM_RATIO + 1;
        Self { penalties, constant: cost.constant, stratum, ..Self::default() }
    }

    pub(super) fn forget_decisions(&mut self) {
        self.passed = 0;
    }

    /// The bound on the cost that the cores have shown.
    pub(super) fn least_cost(&self, now: History<'_>) -> i128 {
        let penalties = self.penalties.iter().map(|it| (it.weight, now.root_of(it.atom).into()));
        let parts = penalties.chain(self.waiting.iter().map(|core| (core.weight, core.least)));
        self.constant + parts.map(|(weight, least)| i128::from(weight) * least).sum::<i128>()
    }

    /// Assumes less after a stride, and else more.
    fn relax(&mut self) {
        match self.stride.take() {
            Some(stride) if stride.length >= 4 => {
                self.stride = Some(Stride { length: stride.length / 4, limit: None, ..stride })
            }
            Some(_) => {}
            None => {
                let lighter =
                    self.penalties.iter().map(|it| it.weight).filter(|&it| it < self.stratum);
                self.stratum = lighter.max().unwrap_or(0) / STRATUM_RATIO + 1;
            }
        }
    }

    pub(super) fn note_solution(&mut self) {
        if !self.decided.is_empty() || self.stride.is_some() {
            self.relax();
        }
        self.decided.clear();
    }

    /// Takes the core on trial. The sum of one penalty is that penalty, whose bound the search has learnt or is told.
    fn accept(&mut self) {
        let members = std::mem::take(&mut self.trial);
        let weight = members.iter().map(|&at| self.penalties[at].weight).min().unwrap_or(0);
        let mut core = Core { weight, atoms: Vec::new(), least: 1 };
        for at in members {
            let penalty = &mut self.penalties[at];
            penalty.weight -= weight;
            core.atoms.push(penalty.atom);
            core.least += i128::from(penalty.base);
        }
        self.waiting.push(core);
        self.trims = 0;
    }
}

impl Learner {
    /// At a fixpoint of level 0: gives the waiting cores their variables. Returns whether there were any.
    pub(super) fn add_cores(&mut self) -> bool {
        let waiting = std::mem::take(&mut self.cores.waiting);
        let has_any = !waiting.is_empty();
        for Core { weight, atoms, least } in waiting {
            let (store, trail) = (&mut self.theory.store, self.sat.trail());
            let most: i128 = atoms.iter().map(|&atom| i128::from(store.most_of(atom, trail))).sum();
            let base = (least - 1) as i64;
            if least > most {
                self.sat.add_clause(&[]);
            } else if let [atom] = atoms[..] {
                self.theory.demands.push(atom.at_least(least as i64));
                self.cores.penalties.push(Penalty { weight, atom, base });
            } else if most.max(-least) <= MAX_VALUE {
                let sum = Atom::View(store.add_variable(vec![(least as i64, most as i64)]));
                for sign in [1, -1] {
                    let terms = atoms.iter().map(|&atom| (sign, atom)).chain([(-sign, sum)]);
                    self.theory.add_linear(terms.collect(), 0, TRUE, trail);
                }
                self.cores.penalties.push(Penalty { weight, atom: sum, base });
            } else {
                self.cores.constant += i128::from(weight) * least;
            }
        }
        self.cores.is_behind |= has_any;
        has_any
    }

    /// At a fixpoint of level 0: has the penalties bound the objective, for every way of searching. Returns whether that is new.
    pub(super) fn post_penalties(&mut self) -> bool {
        let (cores, Some(objective)) = (&mut self.cores, &self.objective) else { return false };
        let trail = self.sat.trail();
        if !std::mem::take(&mut cores.is_behind) {
            return false;
        }
        cores.penalties.retain(|penalty| penalty.weight > 0);
        (cores.trial, cores.passed) = (Vec::new(), 0);
        if let Some((number, atoms)) = cores.posted.take() {
            self.theory.remove_linear(number, &atoms, trail);
        }
        let terms = cores.penalties.iter().map(|penalty| (penalty.weight, penalty.atom));
        let terms = Vec::from_iter(terms.chain([(1, Atom::View(objective.term.view))]));
        cores.steps += 40 * terms.len() as u64;
        cores.posted =
            Some((self.theory.propagators.len() as u32, terms.iter().map(|it| it.1).collect()));
        self.theory.add_linear(
            terms,
            -cores.constant - i128::from(objective.term.offset),
            TRUE,
            trail,
        );
        true
    }

    fn by_stride(&mut self, Stride { atom, mut length, limit }: Stride) -> Next {
        let (store, trail) = (&self.theory.store, self.sat.trail());
        if trail.level() > 0 {
            return Next::Free;
        }
        let (least, most) = (store.least_of(atom, trail), store.most_of(atom, trail));
        if limit.is_some_and(|limit| least > limit) {
            (length, self.cores.progress_at) = (2 * length, self.stats.failures);
        }
        length = length.min((most - least + 1) / 2);
        let limit =
            limit.filter(|&limit| (least..most).contains(&limit)).unwrap_or(least + length - 1);
        self.cores.stride = (least < most).then_some(Stride { atom, length, limit: Some(limit) });
        if least < most { Next::Branch(self.atom_at_least(-atom, -limit)) } else { Next::Restart }
    }

    /// The penalty at `failed` is above its least because of the assumptions so far.
    fn take_core(&mut self, failed: usize, rise: Lit) {
        let decisions = self.sat.decisions_behind(rise, &mut self.theory).to_vec();
        let cores = &mut self.cores;
        let behind =
            decisions.iter().map(|&literal| cores.decided[self.sat.trail().level_of(literal) - 1]);
        let mut members = Vec::from_iter([failed].into_iter().chain(behind));
        members.dedup();
        cores.first = if cores.trial.is_empty() { failed } else { cores.first };
        let is_shorter = cores.trial.is_empty() || members.len() < cores.trial.len();
        (cores.trial, cores.trims, cores.progress_at) =
            (members, cores.trims + 1, self.stats.failures);
        cores.steps += self.sat.trail().literals().len() as u64;
        if !is_shorter || cores.trial.len() <= 2 || cores.trims > TRIMS {
            cores.accept();
        }
    }

    /// The next assumption. Once all hold, the search is free.
    pub(super) fn by_cores(&mut self) -> Next {
        let (store, trail, cores) = (&self.theory.store, self.sat.trail(), &mut self.cores);
        cores.decided.truncate(trail.level());
        if self.stats.failures - cores.progress_at > PATIENCE
            && (cores.stratum > 1 || cores.stride.is_some())
        {
            cores.progress_at = self.stats.failures;
            cores.relax();
            return Next::Restart;
        } else if let Some(stride) = cores.stride {
            return self.by_stride(stride);
        } else if cores.decided.len() < trail.level() {
            return Next::Free;
        }
        let count = if cores.trial.is_empty() { cores.penalties.len() } else { cores.trial.len() };
        while cores.passed < count {
            let at = cores
                .trial
                .get(cores.passed)
                .copied()
                .unwrap_or((cores.first + cores.passed) % count);
            (cores.passed, cores.steps) = (cores.passed + 1, cores.steps + 1);
            let Penalty { weight, atom, ref mut base } = cores.penalties[at];
            let (root, most) = (store.root_of(atom, trail), store.most_of(atom, trail));
            if weight < cores.stratum || (root > *base && !cores.trial.is_empty()) {
                continue;
            } else if root > std::mem::replace(base, root)
                && -store.root_of(-atom, trail) - root > WIDE
            {
                (cores.stride, cores.progress_at) =
                    (Some(Stride { atom, length: 2, limit: None }), self.stats.failures);
                return Next::Restart;
            } else if store.least_of(atom, trail) > root {
                let rise =
                    store.literal_for(atom.at_least(root + 1)).expect("it is above its root");
                self.take_core(at, rise);
                return Next::Restart;
            } else if most > root {
                cores.decided.push(at);
                return Next::Branch(self.atom_at_least(-atom, -root));
            }
        }
        if !cores.trial.is_empty() {
            cores.accept();
            return Next::Restart;
        }
        self.has_cores_to_add = !cores.waiting.is_empty();
        if self.has_cores_to_add { Next::Restart } else { Next::Free }
    }
}
