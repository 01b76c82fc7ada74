//! The rounds on level 0 that make the relaxation tighter, and the cuts that come from graphs: subtours and cliques.

use pleach_base::{Set, Span};
use pleach_sat::{Lit, Solver};

use super::Relaxation;
use super::branching::fraction;
use super::pool::Draft;
use crate::learn::store::History;
use crate::learn::terms::{Atom, base_of};

/// A cut of whole factors is added if it is broken by this much.
const CLEARLY: f64 = 0.02;

/// The rows of the tableau that a round tries, and the literals that it grows cliques from.
const TABLEAU_ROWS: usize = 40;
const CLIQUE_SEEDS: usize = 200;

impl Relaxation {
    /// How true a literal is in the last values that were read.
    fn truth(&self, literal: Lit) -> f64 {
        let value = |(column, sign): (u32, i128)| sign as f64 * self.values[column as usize];
        self.pool.find(Atom::Bit(literal)).map_or(0.0, |it| value(it) - base_of(literal) as f64)
    }

    /// Adds that at most so many literals are true. Any that has no column is left out, which only says less.
    fn add_at_most(&mut self, literals: impl IntoIterator<Item = Lit>, most: i128) {
        let mut draft = Draft::default();
        for literal in literals {
            if let Some(entry) = self.pool.find(Atom::Bit(literal)) {
                draft.add_literal(1, literal, entry);
            }
        }
        self.work += 50 * draft.entries.len() as u64;
        draft.finish(Span::at_most(most), &mut self.pool);
    }

    /// If a node within a set and one outside are both in the tour, some arc leaves the set. The sets are those that arise as
    /// the nodes are joined along their heaviest arcs.
    fn cut_subtours_of(&mut self, arcs: &[Vec<(usize, Lit)>]) {
        let (count, mut used) = (arcs.len(), Vec::new());
        let mut loops = vec![None; count];
        for (from, arcs) in arcs.iter().enumerate() {
            for &(to, literal) in arcs {
                let truth = self.truth(literal);
                if from == to {
                    loops[from] = Some((truth, literal));
                } else if truth > 1e-6 {
                    used.push((truth, from, to));
                }
            }
            self.work += 10 * arcs.len() as u64;
        }
        used.sort_by(|a, b| b.0.total_cmp(&a.0));
        let skipped = |node: usize| loops[node].map_or(0.0, |it: (f64, Lit)| it.0 + 1e-9);
        let mut parts = Vec::from_iter(0..count);
        for &(_, from, to) in &used {
            let (part, other) = (parts[from], parts[to]);
            if part == other {
                continue;
            }
            for entry in parts.iter_mut().filter(|entry| **entry == other) {
                *entry = part;
            }
            self.work += (4 * count + 2 * used.len()) as u64;
            let side = |is_in: bool| {
                (0..count).filter(|&node| (parts[node] == part) == is_in).collect::<Vec<_>>()
            };
            let sides = [side(true), side(false)];
            let surest = |side: &Vec<usize>| {
                side.iter().copied().min_by(|&a, &b| skipped(a).total_cmp(&skipped(b)))
            };
            let [Some(a), Some(b)] = sides.each_ref().map(surest) else { continue };
            let leaving = used.iter().filter(|arc| parts[arc.1] == part && parts[arc.2] != part);
            if leaving.map(|arc| arc.0).sum::<f64>() + CLEARLY > 1.0 - skipped(a) - skipped(b) {
                continue;
            }
            // Each node has one successor, so that is a limit on the arcs within the smaller side.
            let (nodes, inside, outside) = if sides[0].len() <= sides[1].len() {
                (&sides[0], a, b)
            } else {
                (&sides[1], b, a)
            };
            let is_inner = |from: usize, to: usize| {
                (parts[to] == part) == (parts[from] == part) && (from, to) != (inside, inside)
            };
            let inner = nodes
                .iter()
                .flat_map(|&from| arcs[from].iter().filter(move |arc| is_inner(from, arc.0)));
            let visited = loops[outside]
                .map(|it| !it.1)
                .filter(|&it| self.pool.find(Atom::Bit(it)).is_some());
            if visited.is_some() == loops[outside].is_some() {
                let most = nodes.len() as i128 - i128::from(visited.is_none());
                self.add_at_most(Vec::from_iter(inner.map(|arc| arc.1).chain(visited)), most);
            }
        }
    }

    pub(super) fn cut_subtours(&mut self) {
        let circuits = std::mem::take(&mut self.circuits);
        for arcs in &circuits {
            self.cut_subtours_of(arcs);
        }
        self.circuits = circuits;
    }

    /// Of literals that exclude each other in pairs, one at most is true.
    fn cut_cliques(&mut self, fractional: &[(f64, usize)], sat: &Solver) {
        let mut seeds = Vec::new();
        for &(_, column) in fractional.iter().take(CLIQUE_SEEDS) {
            if let Some(Atom::Bit(literal)) = self.pool.atoms[column] {
                seeds.extend([literal, !literal]);
            }
        }
        for seed in seeds {
            let foes = |literal: Lit| sat.implied_by(literal).iter().map(|&implied| !implied);
            let mut candidates = Vec::from_iter(foes(seed).map(|foe| (self.truth(foe), foe)));
            candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (mut clique, mut sum) = (vec![seed], self.truth(seed));
            while let Some((truth, literal)) =
                candidates.pop().filter(|next| next.0 > 0.0 || sum > 1.0 + CLEARLY)
            {
                let its_foes = Set::from_iter(foes(literal));
                self.work += 20 * (its_foes.len() + candidates.len()) as u64;
                candidates.retain(|candidate| its_foes.contains(&candidate.1));
                clique.push(literal);
                sum += truth;
            }
            if sum > 1.0 + CLEARLY {
                self.add_at_most(clique, 1);
            }
        }
    }

    /// On level 0, with a solution: takes in the rows that it breaks. Returns whether there are any.
    pub(in crate::learn) fn complete(&mut self, root: History<'_>) -> bool {
        self.read_values(root);
        self.cut_subtours();
        self.take_broken_rows(root)
    }

    /// After that has found none: the same with new cuts.
    pub(in crate::learn) fn cut(&mut self, root: History<'_>, sat: &Solver) -> bool {
        let doubt =
            |&column: &u32| Some((fraction(self.values[column as usize])?, column as usize));
        let mut fractional = Vec::from_iter(self.live.iter().filter_map(doubt));
        fractional.sort_by(|a, b| (a.0 - 0.5).abs().total_cmp(&(b.0 - 0.5).abs()));
        self.cut_cliques(&fractional, sat);
        self.round_rows();
        for &(_, column) in fractional.iter().take(TABLEAU_ROWS) {
            self.round_tableau(column);
        }
        self.take_broken_rows(root)
    }
}
