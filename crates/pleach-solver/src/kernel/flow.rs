//! Giving each row of a matrix one of its columns, where each column takes between a least and a greatest number of rows.
//!
//! This is Régin's filter for global cardinality. In the residual graph, an arc leads from a column to each column that one of
//! its rows could move to. Arcs to and from a sink stand for a column that can gain or lose a row. A row can have another
//! column exactly if that is in the same strongly connected component as its present one.

use pleach_base::bits::{has, insert};
use pleach_base::{members, ones};

use super::matrix::Matrix;

const NONE: usize = usize::MAX;

/// The least and the greatest number of rows that a column takes.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) least: usize,
    pub(super) most: usize,
}

#[derive(Default)]
pub(super) struct Flow {
    /// The column of each row. It may start as any guess.
    pub(super) assigned: Vec<usize>,
    /// The rows of each column.
    loads: Vec<Vec<usize>>,
    /// For each column that a search has reached: the row that would move to it.
    reached_by: Vec<usize>,
    arcs: Matrix,
    /// While components are found: for each that is unfinished, the nodes of those before it on the path.
    earlier: Matrix,
    /// The number of each node's component, and the nodes of each.
    component: Vec<usize>,
    components: Matrix,
}

impl Flow {
    /// What it takes for so many rows and columns.
    pub(super) fn bytes(rows: usize, columns: usize) -> usize {
        3 * Matrix::bytes(columns + 1, columns + 1) + 64 * (rows + columns)
    }

    /// Moves rows along a shortest path, so that one of `sources` loses a row and a column that `is_target` gains one. Returns
    /// false if there is no such path.
    fn shift(
        &mut self,
        rows: &Matrix,
        mut queue: Vec<usize>,
        is_target: impl Fn(usize, usize) -> bool,
    ) -> bool {
        let mut seen = vec![0; rows.words];
        for &source in &queue {
            insert(&mut seen, source);
            self.reached_by[source] = NONE;
        }
        let mut next = 0;
        let mut column = 'search: loop {
            let Some(&from) = queue.get(next) else { return false };
            next += 1;
            for &row in &self.loads[from] {
                for (index, (word, seen)) in rows.row(row).iter().zip(&mut seen).enumerate() {
                    for to in ones(word & !*seen).map(|bit| 64 * index + bit as usize) {
                        self.reached_by[to] = row;
                        if is_target(to, self.loads[to].len()) {
                            break 'search to;
                        }
                        queue.push(to);
                    }
                    *seen |= word;
                }
            }
        };
        while self.reached_by[column] != NONE {
            let row = self.reached_by[column];
            self.loads[column].push(row);
            column = std::mem::replace(&mut self.assigned[row], column);
            self.loads[column].retain(|&other| other != row);
        }
        true
    }

    /// Mends the assignment until it meets the quotas. Returns false if none does. Each row has some column.
    pub(super) fn assign(&mut self, rows: &Matrix, quotas: &[Quota]) -> bool {
        self.reached_by.resize(quotas.len(), NONE);
        self.loads.resize(quotas.len(), Vec::new());
        self.loads.iter_mut().for_each(Vec::clear);
        let mut homeless = Vec::new();
        for (row, &column) in self.assigned.iter().enumerate() {
            if has(rows.row(row), column) && self.loads[column].len() < quotas[column].most {
                self.loads[column].push(row);
            } else {
                homeless.push(row);
            }
        }
        for row in homeless {
            let need = |&column: &usize| {
                let load = self.loads[column].len();
                (load < quotas[column].least, load < quotas[column].most)
            };
            let Some(column) = members(rows.row(row)).max_by_key(need) else { return false };
            self.assigned[row] = column;
            self.loads[column].push(row);
            if self.loads[column].len() > quotas[column].most
                && !self.shift(rows, vec![column], |to, load| load < quotas[to].most)
            {
                return false;
            }
        }
        for (column, quota) in quotas.iter().enumerate() {
            while self.loads[column].len() < quota.least {
                let has_spare = |&from: &usize| self.loads[from].len() > quotas[from].least;
                let sources = (0..quotas.len()).filter(has_spare).collect();
                if !self.shift(rows, sources, |to, _| to == column) {
                    return false;
                }
            }
        }
        true
    }

    /// Finds the components of the residual graph, by Gabow's path-based search on sets of bits.
    pub(super) fn find_components(&mut self, rows: &Matrix, quotas: &[Quota]) {
        let Self { loads, arcs, earlier, component, components, .. } = self;
        let (sink, nodes) = (quotas.len(), quotas.len() + 1);
        for matrix in [&mut *arcs, earlier, components] {
            matrix.reset(nodes, nodes);
        }
        for (column, (load, quota)) in loads.iter().zip(quotas).enumerate() {
            for &row in load {
                for (arcs, word) in arcs.row_mut(column).iter_mut().zip(rows.row(row)) {
                    *arcs |= word;
                }
            }
            if load.len() < quota.most {
                insert(arcs.row_mut(column), sink);
            }
            if load.len() > quota.least {
                insert(arcs.row_mut(sink), column);
            }
        }
        component.resize(nodes, 0);
        let (mut seen, mut unfinished) = (vec![0; arcs.words], vec![0; arcs.words]);
        let (mut path, mut roots) = (Vec::<usize>::new(), Vec::new());
        let mut starts = 0..nodes;
        loop {
            let unseen = match path.last() {
                Some(&node) => {
                    let mut words = arcs.row(node).iter().zip(&seen).enumerate();
                    words.find_map(|(index, (arcs, seen))| {
                        Some(64 * index + ones(arcs & !seen).next()? as usize)
                    })
                }
                None => starts.find(|&node| !has(&seen, node)),
            };
            if let Some(node) = unseen {
                earlier.row_mut(node).copy_from_slice(&unfinished);
                insert(&mut seen, node);
                insert(&mut unfinished, node);
                path.push(node);
                roots.push(node);
                continue;
            }
            let Some(node) = path.pop() else { return };
            let leads_before = |root: &mut usize| {
                arcs.row(node).iter().zip(earlier.row(*root)).any(|(arcs, nodes)| arcs & nodes != 0)
            };
            while roots.pop_if(leads_before).is_some() {}
            if roots.pop_if(|root| *root == node).is_some() {
                let found = components.row_mut(node);
                for ((found, left), before) in
                    found.iter_mut().zip(&mut unfinished).zip(earlier.row(node))
                {
                    *found = std::mem::replace(left, *before) & !before;
                }
                for member in members(found) {
                    component[member] = node;
                }
            }
        }
    }

    /// The columns that a row can have if it has them at all, once the components are found.
    pub(super) fn choices(&self, row: usize) -> &[u64] {
        self.components.row(self.component[self.assigned[row]])
    }

    /// The number of rows that a column takes in every assignment, if the components show that there is just one.
    pub(super) fn fixed_load(&self, column: usize) -> Option<usize> {
        let sink = self.loads.len();
        (self.component[column] != self.component[sink]).then(|| self.loads[column].len())
    }
}
