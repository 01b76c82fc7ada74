//! Weighted sums of variables that no event changes. Their variables depend on each other, however far apart their events are.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use pleach_base::{Limits, Map};
use pleach_core::Result;

use crate::system::{Effect, System};

/// The elimination gives up once it has written so many terms for each update of the system, and the second number more.
const MOST_TERMS: [usize; 2] = [100, 2_000_000];

/// What a term costs to write.
const TERM_STEPS: usize = 8;

/// Numbers that ascend, each with a factor that is not 0.
pub(super) type Terms = Vec<(usize, i64)>;

fn factor_of(terms: &Terms, number: usize) -> i64 {
    terms.binary_search_by_key(&number, |term| term.0).map_or(0, |place| terms[place].1)
}

/// A sum of multiples of the two in which `number` cancels, in its lowest terms, unless a factor gets too large.
fn cancelled(a: &Terms, b: &Terms, number: usize) -> Option<Terms> {
    let (of_a, of_b) = (factor_of(b, number), -factor_of(a, number));
    let scaled = |terms: &Terms, by: i64| {
        terms
            .iter()
            .map(|&(number, factor)| {
                Some((number, i32::try_from(factor.checked_mul(by)?).ok()?.into()))
            })
            .collect::<Option<Terms>>()
    };
    let mut all = [scaled(a, of_a)?, scaled(b, of_b)?].concat();
    all.sort();
    let sums = all
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same[0].0, same.iter().map(|term| term.1).sum()));
    let sum = Terms::from_iter(sums.filter(|term| term.1 != 0));
    let divisor = sum.iter().fold(0, |divisor, term| num_integer::gcd(divisor, term.1));
    Some(sum.into_iter().map(|(number, factor)| (number, factor / divisor)).collect())
}

/// Sparse rows, and for each column the rows that have it.
struct Matrix<'a> {
    rows: Vec<Terms>,
    users: Vec<BTreeSet<usize>>,
    terms_left: usize,
    limits: &'a Limits,
}

impl Matrix<'_> {
    fn spend(&mut self, terms: usize) -> Result<()> {
        self.terms_left = self.terms_left.saturating_sub(terms);
        self.limits.spend(TERM_STEPS * terms)
    }

    fn replace(&mut self, row: usize, terms: Terms) -> Result<Terms> {
        self.spend(self.rows[row].len() + terms.len())?;
        for &(column, _) in self.rows[row].iter().filter(|term| factor_of(&terms, term.0) == 0) {
            self.users[column].remove(&row);
        }
        for &(column, _) in terms.iter().filter(|term| factor_of(&self.rows[row], term.0) == 0) {
            self.users[column].insert(row);
        }
        Ok(std::mem::replace(&mut self.rows[row], terms))
    }

    /// Gaussian elimination of the columns from `first` on, the sparsest first. The rows that are left have none of them.
    fn eliminate(&mut self, first: usize) -> Result<()> {
        let mut columns = BinaryHeap::from_iter(
            (first..self.users.len()).map(|column| Reverse((self.users[column].len(), column))),
        );
        while let Some(Reverse((users, column))) = columns.pop().filter(|_| self.terms_left > 0) {
            if self.users[column].len() > users {
                columns.push(Reverse((self.users[column].len(), column)));
            } else if let Some(&pivot) =
                self.users[column].iter().min_by_key(|&&row| self.rows[row].len())
            {
                let pivot = self.replace(pivot, Terms::new())?;
                for row in self.users[column].clone() {
                    self.replace(
                        row,
                        cancelled(&self.rows[row], &pivot, column).unwrap_or_default(),
                    )?;
                }
            }
        }
        for row in 0..self.rows.len() {
            if self.rows[row].last().is_some_and(|term| term.0 >= first) {
                self.replace(row, Terms::new())?;
            }
        }
        Ok(())
    }

    /// Adds to a row another with which it has fewer terms, or as many and fewer of the rarer sign. Returns whether there was one.
    fn shorten(&mut self, row: usize) -> Result<bool> {
        let badness = |terms: &Terms| {
            let negative = terms.iter().filter(|term| term.1 < 0).count();
            (terms.len(), negative.min(terms.len() - negative))
        };
        // For each other row: how many columns the two share, and one of them.
        let mut shared = Map::<usize, (usize, usize)>::default();
        for &(column, _) in &self.rows[row] {
            self.users[column]
                .iter()
                .for_each(|&other| shared.entry(other).or_insert((0, column)).0 += 1);
        }
        self.spend(shared.values().map(|shared| shared.0).sum())?;
        let mut others =
            Vec::from_iter(shared.into_iter().filter(|&(other, (count, _))| {
                other != row && 2 * count >= self.rows[other].len()
            }));
        others.sort_unstable();
        for (other, (_, column)) in others {
            self.spend(self.rows[row].len())?;
            if let Some(sum) = cancelled(&self.rows[row], &self.rows[other], column)
                .filter(|sum| badness(sum) < badness(&self.rows[row]))
            {
                return self.replace(row, sum).map(|_| true);
            }
        }
        Ok(false)
    }
}

/// Independent invariants with few variables. There may be others.
pub(super) fn invariants(system: &System, limits: &Limits) -> Result<Vec<Terms>> {
    let count = system.names.len();
    let (mut rows, mut is_set) =
        (Vec::from_iter((0..count).map(|variable| vec![(variable, 1)])), vec![false; count]);
    let cases = system.events.iter().flat_map(|event| &event.cases);
    for (column, case) in (count..).zip(cases.clone()) {
        for update in case {
            match update.effect {
                Effect::Add(0) => {}
                Effect::Add(change) if change > i64::MIN => {
                    rows[update.variable].push((column, change))
                }
                _ => is_set[update.variable] = true,
            }
        }
    }
    let (users, terms_left) = (
        vec![BTreeSet::new(); count + cases.count()],
        MOST_TERMS[0] * system.size() + MOST_TERMS[1],
    );
    let _charge = limits.memory().reserve(16 * size_of::<(usize, i64)>() * system.size())?;
    let mut matrix = Matrix { rows: vec![Terms::new(); count], users, terms_left, limits };
    for (row, terms) in rows.into_iter().enumerate().filter(|(row, _)| !is_set[*row]) {
        matrix.replace(row, terms)?;
    }
    matrix.eliminate(count)?;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for row in 0..count {
            while matrix.terms_left > 0 && matrix.shorten(row)? {
                has_changed = true;
            }
        }
    }
    Ok(matrix.rows.into_iter().filter(|terms| terms.len() > 1).collect())
}
