//! The inverse of a basis, as a product of elementary matrices: those of an LU factorisation, and one for each pivot since.

/// A pivot is at least this part of the largest that its column offers.
const STABILITY: f64 = 0.1;

/// A smaller number is no pivot, and a smaller one than the second is taken for 0.
const TINY_PIVOT: f64 = 1e-9;
const NOISE: f64 = 1e-13;

/// A row, and the number in it.
pub(crate) type Entry = (u32, f64);

/// Divides one component by the pivot, and takes multiples of it from others.
#[derive(Clone, Copy)]
struct Eta {
    row: u32,
    pivot: f64,
    start: usize,
    end: usize,
}

#[derive(Default)]
pub(crate) struct Inverse {
    etas: Vec<Eta>,
    entries: Vec<Entry>,
}

impl Inverse {
    /// About the work of one solve.
    pub(crate) fn size(&self) -> usize {
        self.entries.len() + 2 * self.etas.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.etas.len()
    }

    /// Takes back the pivots after which it had more than so many factors.
    pub(crate) fn truncate(&mut self, length: usize) {
        if let Some(first) = self.etas.get(length) {
            self.entries.truncate(first.start);
            self.etas.truncate(length);
        }
    }

    /// Multiplies a column by the inverse.
    pub(crate) fn forward(&self, vector: &mut [f64]) {
        for eta in &self.etas {
            let value = vector[eta.row as usize];
            if value.abs() > NOISE {
                let value = value / eta.pivot;
                vector[eta.row as usize] = value;
                for &(row, factor) in &self.entries[eta.start..eta.end] {
                    vector[row as usize] -= factor * value;
                }
            }
        }
    }

    /// Multiplies a row by the inverse.
    pub(crate) fn backward(&self, vector: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            let others = self.entries[eta.start..eta.end].iter();
            let sum: f64 = others.map(|&(row, factor)| factor * vector[row as usize]).sum();
            let value = vector[eta.row as usize] - sum;
            vector[eta.row as usize] = if value.abs() > NOISE { value / eta.pivot } else { 0.0 };
        }
    }

    fn add(&mut self, row: u32, pivot: f64, others: impl Iterator<Item = Entry>) -> Eta {
        let start = self.entries.len();
        self.entries.extend(others.filter(|entry| entry.1.abs() > NOISE));
        Eta { row, pivot, start, end: self.entries.len() }
    }

    /// Puts a column in place of that of a row. `solved` is the column times the inverse.
    pub(crate) fn replace(&mut self, row: usize, solved: &[f64]) {
        let others = (0..).zip(solved.iter().copied()).filter(|entry| entry.0 as usize != row);
        let eta = self.add(row as u32, solved[row], others);
        self.etas.push(eta);
    }

    /// Factorises the basis of these columns and a unit column for each row that `is_taken`. Returns the row of each column,
    /// unless it depends on the others. Any row that is then left has its unit column too.
    pub(crate) fn factorise(
        &mut self,
        columns: &[&[Entry]],
        mut is_taken: Vec<bool>,
    ) -> Vec<Option<u32>> {
        self.etas.clear();
        self.entries.clear();
        let mut peeling = Peeling::new(columns, &is_taken);
        let (mut rows, mut upper) = (vec![None; columns.len()], Vec::new());
        let (mut dense, mut touched) = (vec![0.0; is_taken.len()], Vec::new());
        // Only a lower factor from the nucleus on can change a later column.
        let mut nucleus = None;
        for (column, wanted) in peeling.order(columns) {
            touched.clear();
            for &(row, value) in columns[column] {
                dense[row as usize] = value;
                touched.push(row);
            }
            for eta in &self.etas[nucleus.unwrap_or(self.etas.len())..] {
                let value: f64 = dense[eta.row as usize];
                for &(row, factor) in
                    self.entries[eta.start..eta.end].iter().filter(|_| value != 0.0)
                {
                    touched.extend((dense[row as usize] == 0.0).then_some(row));
                    dense[row as usize] -= factor * value;
                }
            }
            let take = |&row: &u32| (row, std::mem::take(&mut dense[row as usize]));
            let entries = Vec::from_iter(touched.iter().map(take).filter(|entry| entry.1 != 0.0));
            let open = || entries.iter().copied().filter(|entry| !is_taken[entry.0 as usize]);
            let largest = open().map(|entry| entry.1.abs()).fold(0.0, f64::max);
            let stable =
                open().filter(|entry| entry.1.abs() >= TINY_PIVOT.max(STABILITY * largest));
            let sparsest =
                |entry: &Entry| (wanted != Some(entry.0), peeling.row_counts[entry.0 as usize]);
            let chosen =
                open().find(|entry| wanted == Some(entry.0) && entry.1.abs() >= TINY_PIVOT);
            if chosen.is_none() {
                nucleus.get_or_insert(self.etas.len());
            }
            let Some((row, pivot)) = chosen.or_else(|| stable.min_by_key(sparsest)) else {
                continue;
            };
            let below =
                open().filter(|entry| entry.0 != row).map(|(row, value)| (row, value / pivot));
            let lower = self.add(row, 1.0, below);
            self.etas.extend((lower.start < lower.end).then_some(lower));
            upper.push(self.add(
                row,
                pivot,
                entries.iter().copied().filter(|entry| is_taken[entry.0 as usize]),
            ));
            (rows[column], is_taken[row as usize]) = (Some(row), true);
        }
        self.etas.extend(upper.into_iter().rev());
        rows
    }
}

/// An order of the columns that causes little fill: those with one open row, those that are alone in a row, and the nucleus.
struct Peeling {
    /// For each row that is open: its columns.
    of_rows: Vec<Vec<u32>>,
    /// How many of those are left, and how many open rows each column has. Both are 0 once it has its place.
    row_counts: Vec<u32>,
    column_counts: Vec<u32>,
}

impl Peeling {
    fn new(columns: &[&[Entry]], is_taken: &[bool]) -> Self {
        let (mut of_rows, mut column_counts) =
            (vec![Vec::new(); is_taken.len()], vec![0; columns.len()]);
        for (column, entries) in columns.iter().enumerate() {
            for &(row, _) in entries.iter().filter(|entry| !is_taken[entry.0 as usize]) {
                of_rows[row as usize].push(column as u32);
                column_counts[column] += 1;
            }
        }
        let row_counts = of_rows.iter().map(|columns| columns.len() as u32).collect();
        Self { of_rows, row_counts, column_counts }
    }

    /// Each column that has an open row, with the row for its pivot unless it is in the nucleus.
    fn order(&mut self, columns: &[&[Entry]]) -> Vec<(usize, Option<u32>)> {
        let Self { of_rows, row_counts, column_counts } = self;
        let mut order = Vec::with_capacity(columns.len());
        let mut ready = Vec::from_iter((0..columns.len()).filter(|&at| column_counts[at] == 1));
        while let Some(column) = ready.pop() {
            let open = columns[column].iter().find(|entry| row_counts[entry.0 as usize] > 0);
            let Some(&(row, _)) = open else { continue };
            order.push((column, Some(row)));
            row_counts[row as usize] = 0;
            for &other in &of_rows[row as usize] {
                column_counts[other as usize] -= 1;
                ready.extend((column_counts[other as usize] == 1).then_some(other as usize));
            }
        }
        ready.extend((0..of_rows.len()).filter(|&row| row_counts[row] == 1));
        while let Some(row) = ready.pop() {
            let left = of_rows[row].iter().find(|&&column| column_counts[column as usize] > 0);
            let Some(&column) = left else { continue };
            order.push((column as usize, Some(row as u32)));
            column_counts[column as usize] = 0;
            for &(other, _) in columns[column as usize] {
                let count = &mut row_counts[other as usize];
                *count = count.saturating_sub(1);
                ready.extend((*count == 1).then_some(other as usize));
            }
        }
        let mut nucleus = Vec::from_iter((0..columns.len()).filter(|&at| column_counts[at] > 0));
        nucleus.sort_by_key(|&column| column_counts[column]);
        order.extend(nucleus.into_iter().map(|column| (column, None)));
        order
    }
}
