//! Clauses that can be found by their literals, and that are kept free of subsumed ones.

use pleach_sat::Lit;

/// A clause is not compared with others if each of its variables is in more than this many, or adding would take quadratic time.
const COMMON: usize = 400;

#[derive(Default)]
pub(super) struct Occurrences {
    /// Each is sorted. One that was removed is `None`.
    clauses: Vec<Option<Vec<Lit>>>,
    /// A bit for the variables of each clause, by their remainder.
    signatures: Vec<u64>,
    lists: Vec<Vec<u32>>,
    /// The variables of the clauses that came, went or changed.
    pub(super) touched: Vec<u32>,
    pub(super) work: u64,
}

/// How one clause bears on another.
enum Bearing {
    Subsumes,
    /// The other does not need this literal.
    Shortens(Lit),
}

fn signature(clause: &[Lit]) -> u64 {
    clause.iter().fold(0, |bits, literal| bits | 1 << (literal.var() % 64))
}

fn bearing(small: &[Lit], large: &[Lit]) -> Option<Bearing> {
    let (mut rest, mut opposite) = (large.iter(), None);
    for &literal in small {
        let &other = rest.find(|other| other.var() >= literal.var())?;
        if other != literal && (other != !literal || opposite.replace(other).is_some()) {
            return None;
        }
    }
    Some(opposite.map_or(Bearing::Subsumes, Bearing::Shortens))
}

impl Occurrences {
    pub(super) fn new(variables: usize, clauses: Vec<Vec<Lit>>) -> Self {
        let mut this = Self { lists: vec![Vec::new(); 2 * variables], ..Self::default() };
        for mut clause in clauses {
            clause.sort_unstable();
            this.push(clause);
        }
        this.touched.clear();
        this
    }

    pub(super) fn into_clauses(self) -> Vec<Vec<Lit>> {
        self.clauses.into_iter().flatten().collect()
    }

    #[inline]
    pub(super) fn clause(&self, id: u32) -> &[Lit] {
        self.clauses[id as usize].as_deref().unwrap_or_default()
    }

    #[inline]
    pub(super) fn with(&self, literal: Lit) -> &[u32] {
        &self.lists[literal.index()]
    }

    /// The clauses of both literals of a variable.
    pub(super) fn of(&self, var: usize) -> impl Iterator<Item = (usize, &[Lit])> + Clone {
        let ids = self.lists[2 * var].iter().chain(&self.lists[2 * var + 1]);
        ids.map(|&id| (id as usize, self.clause(id)))
    }

    fn push(&mut self, clause: Vec<Lit>) {
        debug_assert!(clause.is_sorted(), "subsumption reads two clauses in step");
        for literal in &clause {
            self.lists[literal.index()].push(self.clauses.len() as u32);
            self.touched.push(literal.var() as u32);
        }
        self.signatures.push(signature(&clause));
        self.clauses.push(Some(clause));
    }

    pub(super) fn remove(&mut self, id: u32) -> Vec<Lit> {
        let clause = self.clauses[id as usize].take().unwrap_or_default();
        for literal in &clause {
            let list = &mut self.lists[literal.index()];
            self.work += 1 + list.len() as u64 / 8;
            if let Some(place) = list.iter().position(|&other| other == id) {
                list.swap_remove(place);
            }
            self.touched.push(literal.var() as u32);
        }
        clause
    }

    /// Adds a sorted clause, and removes or shortens those that it bears on.
    pub(super) fn add(&mut self, clause: Vec<Lit>) {
        let mut pending = vec![clause];
        while let Some(clause) = pending.pop() {
            let uses = |literal: &&Lit| self.with(**literal).len() + self.with(!**literal).len();
            let rarest = clause.iter().min_by_key(uses).filter(|rarest| uses(rarest) <= COMMON);
            let (bits, mut borne, mut is_subsumed) = (signature(&clause), Vec::new(), false);
            for (id, other) in rarest.into_iter().flat_map(|rarest| self.of(rarest.var())) {
                if bits & !self.signatures[id] == 0 {
                    borne.extend(bearing(&clause, other).map(|bearing| (id as u32, bearing)));
                } else if self.signatures[id] & !bits == 0 {
                    is_subsumed |= matches!(bearing(other, &clause), Some(Bearing::Subsumes));
                }
            }
            self.work += rarest.map_or(0, |rarest| uses(&rarest)) as u64;
            if is_subsumed {
                continue;
            }
            for (id, bearing) in borne {
                let mut other = self.remove(id);
                if let Bearing::Shortens(needless) = bearing {
                    other.retain(|&literal| literal != needless);
                    pending.push(other);
                }
            }
            self.push(clause);
        }
    }
}
