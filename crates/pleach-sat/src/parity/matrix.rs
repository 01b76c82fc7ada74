//! One system of XORs, kept in reduced form by Gauss-Jordan elimination.
//!
//! Each row has a *basic* column that no other row has. When that gets a value, another of the row's takes its place. So a row
//! with one open column implies it, and nothing else follows. The form holds on any trail, so a backtrack changes no row.

use pleach_base::bits::has;
use pleach_base::members;

use crate::{Lit, Trail};

#[derive(Clone, Copy)]
struct Row {
    basic: usize,
    /// Another column that was open and in the row when it was last read.
    hint: usize,
    is_odd: bool,
}

#[derive(Clone)]
pub(super) struct Matrix {
    /// The variable of each column.
    pub(super) vars: Vec<u32>,
    rows: Vec<Row>,
    /// The columns of each row, as so many words.
    bits: Vec<u64>,
    words: usize,
    /// The columns that have no value, and those that are true.
    open: Vec<u64>,
    truths: Vec<u64>,
    /// A copy of each row that implied a literal, oldest first, and for each implied column the start of that.
    reasons: Vec<u64>,
    starts: Vec<Option<usize>>,
    pub(super) work: u64,
}

impl Matrix {
    pub(super) fn new(vars: Vec<u32>) -> Self {
        let (words, starts) = (vars.len().div_ceil(64), vec![None; vars.len()]);
        let (open, truths) = (vec![u64::MAX; words], vec![0; words]);
        Self {
            vars,
            rows: Vec::new(),
            bits: Vec::new(),
            words,
            open,
            truths,
            reasons: Vec::new(),
            starts,
            work: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        16 * self.bits.len() + 32 * (self.rows.len() + self.vars.len())
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.words..][..self.words]
    }

    fn add_to(&mut self, target: usize, source: usize) {
        let ranges = [target, source].map(|row| row * self.words..(row + 1) * self.words);
        let [to, from] = self.bits.get_disjoint_mut(ranges).expect("the rows differ");
        to.iter_mut().zip(from).for_each(|(to, from)| *to ^= *from);
        self.rows[target].is_odd ^= self.rows[source].is_odd;
        self.work += 1 + self.words as u64 / 8;
    }

    fn pivot(&mut self, row: usize, column: usize) {
        self.rows[row].basic = column;
        for other in (0..self.rows.len()).filter(|&other| other != row) {
            if has(self.row(other), column) {
                self.add_to(other, row);
            }
        }
        self.work += self.rows.len() as u64 / 2;
    }

    /// Adds the XOR of some columns. Returns false if the others contradict it.
    pub(super) fn add(&mut self, columns: impl Iterator<Item = usize>, is_odd: bool) -> bool {
        let last = self.rows.len();
        self.rows.push(Row { basic: 0, hint: 0, is_odd });
        self.bits.resize((last + 1) * self.words, 0);
        columns.for_each(|column| self.bits[last * self.words + column / 64] ^= 1 << (column % 64));
        for row in 0..last {
            if has(self.row(last), self.rows[row].basic) {
                self.add_to(last, row);
            }
        }
        let basic = members(self.row(last)).next();
        if let Some(column) = basic {
            self.pivot(last, column);
            return true;
        }
        self.bits.truncate(last * self.words);
        self.rows.pop().is_some_and(|row| !row.is_odd)
    }

    #[inline]
    pub(super) fn assign(&mut self, column: usize, value: bool) {
        self.open[column / 64] &= !(1 << (column % 64));
        self.truths[column / 64] |= u64::from(value) << (column % 64);
    }

    /// The latest is to be undone first.
    #[inline]
    pub(super) fn unassign(&mut self, column: usize) {
        self.open[column / 64] |= 1 << (column % 64);
        self.truths[column / 64] &= !(1 << (column % 64));
        if let Some(start) = self.starts[column].take() {
            self.reasons.truncate(start);
        }
    }

    /// An open column of a row, other than its basic one.
    #[inline]
    fn other_open(&self, row: usize) -> Option<usize> {
        let (Row { basic, hint, .. }, bits) = (self.rows[row], self.row(row));
        if hint != basic && has(bits, hint) && has(&self.open, hint) {
            return Some(hint);
        }
        bits.iter().zip(&self.open).enumerate().find_map(|(word, (bits, open))| {
            let others = bits & open & !(u64::from(word == basic / 64) << (basic % 64));
            (others != 0).then(|| 64 * word + others.ilog2() as usize)
        })
    }

    /// The false literal of each of these columns that is not `left_out`.
    fn add_falsified(&self, columns: &[u64], left_out: Option<usize>, clause: &mut Vec<Lit>) {
        let others = members(columns).filter(|&column| Some(column) != left_out);
        clause.extend(
            others.map(|column| Lit::new(self.vars[column] as usize, !has(&self.truths, column))),
        );
    }

    /// Puts all that follows on the trail, and its columns in `implied`. On a conflict it returns false, with the clause.
    pub(super) fn propagate(
        &mut self,
        trail: &mut Trail,
        implied: &mut Vec<usize>,
        conflict: &mut Vec<Lit>,
    ) -> bool {
        for row in 0..self.rows.len() {
            if !has(&self.open, self.rows[row].basic)
                && let Some(column) = self.other_open(row)
            {
                self.pivot(row, column);
            }
        }
        self.work += self.rows.len() as u64;
        for row in 0..self.rows.len() {
            if let Some(column) = self.other_open(row) {
                self.rows[row].hint = column;
                continue;
            }
            let Row { basic, is_odd, .. } = self.rows[row];
            let truths = self
                .row(row)
                .iter()
                .zip(&self.truths)
                .fold(0, |sum, (bits, truths)| sum ^ bits & truths);
            let lacks_one = (truths.count_ones() % 2 == 1) != is_odd;
            self.work += self.words as u64 / 2;
            if has(&self.open, basic) {
                self.starts[basic] = Some(self.reasons.len());
                self.reasons.extend(&self.bits[row * self.words..][..self.words]);
                self.assign(basic, lacks_one);
                trail.imply(Lit::new(self.vars[basic] as usize, lacks_one));
                implied.push(basic);
            } else if lacks_one {
                self.add_falsified(self.row(row), None, conflict);
                return false;
            }
        }
        true
    }

    pub(super) fn explain(&self, column: usize, reason: &mut Vec<Lit>) {
        let start = self.starts[column].expect("a row implied it");
        self.add_falsified(&self.reasons[start..][..self.words], Some(column), reason);
    }
}
