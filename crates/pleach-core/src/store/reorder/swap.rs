//! Nodes with reference counts, in rows that can trade places with their neighbours.
//!
//! A node keeps its id and its function through a swap, so nothing above it changes. There is no
//! lasting unique table: a swap only makes nodes in the row that goes down, and hashes just that.

use pleach_base::{Buffer, Charge, Map, Memory, Result, mix};

use super::affinity::RootSet;
use crate::job::{Job, check_at_most};
use crate::kind::sealed::Rules;
use crate::kind::{MddKind, ZddKind};
use crate::store::arena::merge_runs;
use crate::store::{Edge, MAX_NODES, Run};
use crate::var::Order;

/// The budget and the memory are checked after about this many nodes, as most swaps are too short for a check each.
const CHECK_EVERY: usize = 1 << 14;

/// What it costs to move a node, in steps of work.
const NODE_STEPS: u64 = 4;

/// A node's place in its row, and in the lists of a swap.
const LISTED_BYTES: usize = 24;

/// The place of a row that was left out.
pub(super) const NO_PLACE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Movable {
    /// The name of its row, and below that the code of its kind.
    pub(super) tag: u32,
    pub(super) references: u32,
    /// For an MDD node, the first is the place of its runs.
    pub(super) edges: [Edge; 2],
}

/// The nodes of one variable.
pub(super) struct Row {
    /// The level that it had at first.
    pub(super) name: u32,
    pub(super) size: u32,
    /// Neighbours that have this alike move together.
    pub(super) block: u32,
    pub(super) roots: RootSet,
    pub(super) nodes: Vec<u32>,
}

/// Levels of binary nodes as they once were.
pub(super) struct Backup {
    nodes: Buffer<Movable>,
    /// The name and the length of each row, and their nodes in turn.
    rows: Vec<(u32, usize)>,
    listed: Buffer<u32>,
    free: Vec<u32>,
}

impl Backup {
    pub(super) fn new(memory: &Memory) -> Self {
        let (nodes, listed) = (Buffer::new(memory), Buffer::new(memory));
        Self { nodes, rows: Vec::new(), listed, free: Vec::new() }
    }
}

pub(super) struct Levels<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) nodes: Buffer<Movable>,
    /// From the top down. After [`list_by_level`](Self::list_by_level), only those of blocks that have nodes.
    pub(super) rows: Vec<Row>,
    /// The place of each row, by its name.
    pub(super) places: Vec<u32>,
    /// About the nodes that swaps have visited.
    pub(super) steps: u64,
    /// The live nodes.
    pub(super) total: usize,
    runs: Vec<Box<[Run]>>,
    run_bytes: usize,
    free: Vec<u32>,
    free_runs: Vec<u32>,
    /// The binary nodes and the MDD nodes of the row that goes down.
    table: Vec<u32>,
    run_table: Map<Box<[Run]>, u32>,
    changed: Vec<u32>,
    work: usize,
    charge: Charge,
}

impl Movable {
    /// The terminal or a numeric leaf. It is in no row, and keeps its id.
    pub(super) const LEAF: Self = Self { tag: u32::MAX, references: 0, edges: [Edge::FALSE; 2] };

    pub(super) fn is_leaf(self) -> bool {
        self.tag == Self::LEAF.tag
    }

    #[inline(always)]
    pub(super) fn has_runs(self) -> bool {
        self.tag & 3 == MddKind::CODE
    }
}

impl<'a> Levels<'a> {
    pub(super) fn new(job: &'a Job<'a>, order: &Order) -> Result<Self> {
        let vars = order.by_level();
        let charge = job.memory().reserve(vars.len() * size_of::<Row>())?;
        let mut nodes = Buffer::new(job.memory());
        nodes.push(Movable::LEAF)?;
        let mut rows = Vec::new();
        for (block, vars) in (0..).zip(order.blocks()) {
            for var in vars {
                let (name, size) = (rows.len() as u32, var.size());
                rows.push(Row { name, size, block, roots: RootSet::default(), nodes: Vec::new() });
            }
        }
        let (runs, free, free_runs, table, run_table, changed) = Default::default();
        Ok(Self {
            job,
            nodes,
            rows,
            places: vec![NO_PLACE; vars.len()],
            steps: 0,
            total: 0,
            runs,
            run_bytes: 0,
            free,
            free_runs,
            table,
            run_table,
            changed,
            work: 0,
            charge,
        })
    }

    pub(super) fn list_by_level(&mut self) -> Result<()> {
        self.check()?;
        let mut is_used = vec![false; self.rows.len()];
        for (id, node) in (0..).zip(self.nodes.iter_mut()).filter(|(_, node)| !node.is_leaf()) {
            let row = &mut self.rows[node.tag as usize >> 2];
            row.nodes.push(id);
            is_used[row.block as usize] = true;
            // What an interrupted call left is to stay too.
            node.references = node.references.max(1);
        }
        self.rows.retain(|row| is_used[row.block as usize]);
        for (place, row) in (0..).zip(&self.rows) {
            self.places[row.name as usize] = place;
        }
        self.find_roots()
    }

    /// Returns false if there are MDD nodes, or there is no room.
    pub(super) fn save(&self, backup: &mut Backup) -> bool {
        let Backup { nodes, rows, listed, free } = backup;
        nodes.clear();
        rows.clear();
        listed.clear();
        free.clone_from(&self.free);
        rows.extend(self.rows.iter().map(|row| (row.name, row.nodes.len())));
        self.runs.is_empty()
            && self.job.memory().available() / 8 > size_of_val(&self.nodes[..])
            && nodes.extend(self.nodes.iter().copied()).is_ok()
            && self.rows.iter().all(|row| listed.extend(row.nodes.iter().copied()).is_ok())
    }

    pub(super) fn restore(&mut self, backup: &Backup) {
        self.nodes.truncate(backup.nodes.len());
        self.nodes.copy_from_slice(&backup.nodes);
        self.free.clone_from(&backup.free);
        let mut listed = &backup.listed[..];
        self.total = listed.len();
        for (place, &(name, length)) in backup.rows.iter().enumerate() {
            self.trade(place, self.places[name as usize] as usize);
            let nodes;
            (nodes, listed) = listed.split_at(length);
            nodes.clone_into(&mut self.rows[place].nodes);
        }
    }

    /// Exchanges two rows, and leaves their nodes as they are.
    #[inline(always)]
    fn trade(&mut self, a: usize, b: usize) {
        if a != b {
            self.places.swap(self.rows[a].name as usize, self.rows[b].name as usize);
            self.rows.swap(a, b);
        }
    }

    fn check(&mut self) -> Result<()> {
        pleach_base::report_work(NODE_STEPS * std::mem::take(&mut self.work) as u64);
        let listed = self.nodes.len() * LISTED_BYTES;
        self.charge.set(listed + self.run_bytes + size_of_val(&self.rows[..]))?;
        self.job.check()
    }

    pub(super) fn runs(&self, node: Movable) -> &[Run] {
        &self.runs[node.edges[0].0 as usize]
    }

    /// A leaf's count means nothing, and may wrap.
    #[inline(always)]
    pub(super) fn hold(&mut self, edge: Edge) {
        let references = &mut self.nodes[edge.node() as usize].references;
        *references = references.wrapping_add(1);
    }

    #[inline(always)]
    fn release(&mut self, edge: Edge) {
        let references = &mut self.nodes[edge.node() as usize].references;
        *references = references.wrapping_sub(1);
    }

    #[inline(always)]
    fn add(&mut self, tag: u32, edges: [Edge; 2]) -> Result<u32> {
        let node = Movable { tag, references: 0, edges };
        self.total += 1;
        if let Some(id) = self.free.pop() {
            self.nodes[id as usize] = node;
            return Ok(id);
        }
        check_at_most("nodes", self.nodes.len() + 1, MAX_NODES)?;
        self.nodes.push(node)?;
        Ok(self.nodes.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn add_pair(&mut self, tag: u32, edges: [Edge; 2]) -> Result<u32> {
        for edge in edges {
            self.hold(edge);
        }
        self.add(tag, edges)
    }

    pub(super) fn add_runs(&mut self, tag: u32, runs: &[Run]) -> Result<u32> {
        let edges = self.keep_runs(runs);
        self.add(tag, edges)
    }

    fn keep_runs(&mut self, runs: &[Run]) -> [Edge; 2] {
        for run in runs.iter() {
            self.hold(run.child);
        }
        self.run_bytes += 2 * size_of_val(runs) + 64;
        let place = self.free_runs.pop().unwrap_or(self.runs.len() as u32);
        self.runs.resize_with(self.runs.len().max(place as usize + 1), Box::default);
        self.runs[place as usize] = runs.into();
        [Edge(place), Edge::FALSE]
    }

    #[inline(always)]
    fn release_children(&mut self, node: Movable) {
        if node.has_runs() {
            let runs = std::mem::take(&mut self.runs[node.edges[0].0 as usize]);
            for run in runs.iter() {
                self.release(run.child);
            }
            self.run_bytes -= 2 * size_of_val(&*runs) + 64;
            self.free_runs.push(node.edges[0].0);
        } else {
            for edge in node.edges {
                self.release(edge);
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_in(&self, edge: Edge, name: u32) -> bool {
        self.nodes[edge.node() as usize].tag >> 2 == name
    }

    /// The bucket of the table that has this binary node, or the empty one where it belongs.
    #[inline(always)]
    fn bucket(&self, tag: u32, edges: [Edge; 2]) -> usize {
        let mask = self.table.len() - 1;
        let mut bucket = mix(u64::from(edges[0].0) << 32 | u64::from(edges[1].0)) as usize & mask;
        while let id @ 1.. = self.table[bucket]
            && let node = self.nodes[id as usize]
            && (node.tag, node.edges) != (tag, edges)
        {
            bucket = (bucket + 1) & mask;
        }
        bucket
    }

    /// The reduced binary function with these edges, in the row that goes down.
    #[inline(always)]
    fn make_pair(&mut self, tag: u32, [low, high]: [Edge; 2], row: &mut Vec<u32>) -> Result<Edge> {
        let is_zdd = tag & 3 == ZddKind::CODE;
        if high == if is_zdd { Edge::FALSE } else { low } {
            return Ok(low);
        }
        let complement = if is_zdd { Edge::FALSE } else { low.complement() };
        let edges = [low ^ complement, high ^ complement];
        let bucket = self.bucket(tag, edges);
        if self.table[bucket] == 0 {
            self.table[bucket] = self.add_pair(tag, edges)?;
            row.push(self.table[bucket]);
        }
        Ok(Edge::to(self.table[bucket]) ^ complement)
    }

    /// Those of a child of a binary node with this tag, in the row `lower`.
    #[inline(always)]
    pub(super) fn cofactors(&self, edge: Edge, tag: u32, lower: u32) -> [Edge; 2] {
        let child = self.nodes[edge.node() as usize];
        let skipped = [edge, if tag & 3 == ZddKind::CODE { Edge::FALSE } else { edge }];
        let children = [child.edges[0] ^ edge.complement(), child.edges[1] ^ edge.complement()];
        std::hint::select_unpredictable(child.tag >> 2 == lower, children, skipped)
    }

    /// Turns a binary node of the upper row into one of the row `lower`.
    #[inline(always)]
    fn turn_pair(&mut self, node: Movable, lower: u32, row: &mut Vec<u32>) -> Result<[Edge; 2]> {
        let low = self.cofactors(node.edges[0], node.tag, lower);
        let high = self.cofactors(node.edges[1], node.tag, lower);
        let edges = [
            self.make_pair(node.tag, [low[0], high[0]], row)?,
            self.make_pair(node.tag, [low[1], high[1]], row)?,
        ];
        for edge in edges {
            self.hold(edge);
        }
        Ok(edges)
    }

    /// The run of a node of any kind that holds `value`.
    fn run_at(&self, node: Movable, value: u32) -> Run {
        if !node.has_runs() {
            return Run { end: value + 1, child: node.edges[value as usize] };
        }
        let runs = self.runs(node);
        runs[runs.partition_point(|run| run.end <= value)]
    }

    /// The reduced function with these runs, in the row that goes down.
    fn make_runs(&mut self, tag: u32, runs: &mut [Run], row: &mut Vec<u32>) -> Result<Edge> {
        let (runs, complement) = merge_runs(runs);
        let edge = match (runs, self.run_table.get(runs)) {
            ([only], _) => only.child,
            (_, Some(&id)) => Edge::to(id),
            (_, None) => {
                row.push(self.add_runs(tag, runs)?);
                self.run_table.insert(runs.into(), row[row.len() - 1]);
                Edge::to(row[row.len() - 1])
            }
        };
        Ok(edge ^ complement)
    }

    /// Like [`turn_pair`](Self::turn_pair), for a node that has runs, or whose children have. Only a numeric diagram has
    /// both sorts. The lower row has risen to `place`. Returns the code of the turned node's kind too.
    fn turn_runs(
        &mut self,
        node: Movable,
        place: usize,
        row: &mut Vec<u32>,
    ) -> Result<(u32, [Edge; 2])> {
        let Row { name: lower, size, .. } = self.rows[place];
        let upper = if node.has_runs() {
            self.runs(node).to_vec()
        } else {
            vec![self.run_at(node, 0), self.run_at(node, 1)]
        };
        let (mut turned, mut start, mut code) = (Vec::new(), 0, MddKind::CODE);
        while start < size {
            let mut end = size;
            let cofactor = |&Run { end: upper_end, mut child }: &Run| {
                if self.is_in(child, lower) {
                    let below = self.nodes[child.node() as usize];
                    let run = self.run_at(below, start);
                    (end, child, code) =
                        (end.min(run.end), run.child ^ child.complement(), below.tag & 3);
                }
                Run { end: upper_end, child }
            };
            let mut runs: Vec<Run> = upper.iter().map(cofactor).collect();
            let child = if node.has_runs() {
                self.make_runs(node.tag, &mut runs, row)?
            } else {
                self.make_pair(node.tag, [runs[0].child, runs[1].child], row)?
            };
            turned.push(Run { end, child });
            (start, self.work) = (end, self.work + upper.len());
        }
        if code == MddKind::CODE {
            return Ok((code, self.keep_runs(merge_runs(&mut turned).0)));
        }
        let edges = [turned[0].child, turned[1].child];
        for edge in edges {
            self.hold(edge);
        }
        Ok((code, edges))
    }

    /// The most binary nodes that turning these can make, where the row at `place` has risen.
    fn most_new_pairs(&self, changed: &[u32], place: usize) -> usize {
        if self.rows[place].size == 2 {
            return 2 * changed.len();
        }
        let pairs =
            changed.iter().map(|&id| self.nodes[id as usize]).filter(|node| !node.has_runs());
        let children =
            pairs.flat_map(|node| node.edges).map(|edge| self.nodes[edge.node() as usize]);
        children.filter(|child| child.has_runs()).map(|child| self.runs(child).len()).sum()
    }

    /// Lets the row at `place` and the one below it trade places.
    pub(super) fn swap(&mut self, place: usize) -> Result<()> {
        self.trade(place, place + 1);
        self.work += 1;
        if self.rows[place].roots.meets(self.rows[place + 1].roots) {
            self.steps += 8 + self.rows[place + 1].nodes.len() as u64;
            self.turn_row(place)?;
        }
        if self.work > CHECK_EVERY { self.check() } else { Ok(()) }
    }

    /// Rebuilds the nodes of the row that has just sunk from `place`, and frees those that the other loses.
    fn turn_row(&mut self, place: usize) -> Result<()> {
        let (lower, is_boolean) = (self.rows[place].name, self.rows[place].size == 2);
        let mut sinking = std::mem::take(&mut self.rows[place + 1].nodes);
        let mut changed = std::mem::take(&mut self.changed);
        self.work += sinking.len();
        changed.resize(sinking.len(), 0);
        let (mut kept, mut turned) = (0, 0);
        // Which list a node goes to is hard to predict, so it is written to both.
        for at in 0..sinking.len() {
            let id = sinking[at];
            let node = self.nodes[id as usize];
            let changes = if node.has_runs() {
                self.runs(node).iter().any(|run| self.is_in(run.child, lower))
            } else {
                self.is_in(node.edges[0], lower) | self.is_in(node.edges[1], lower)
            };
            (sinking[kept], changed[turned]) = (id, id);
            (kept, turned) = (kept + usize::from(!changes), turned + usize::from(changes));
        }
        sinking.truncate(kept);
        changed.truncate(turned);
        if !changed.is_empty() {
            self.table.clear();
            let most = sinking.len() + self.most_new_pairs(&changed, place);
            self.table.resize((2 * most).next_power_of_two(), 0);
            if !self.run_table.is_empty() {
                self.run_table = Map::default();
            }
            for &id in &sinking {
                let node = self.nodes[id as usize];
                if node.has_runs() {
                    self.run_table.insert(self.runs(node).into(), id);
                } else {
                    let bucket = self.bucket(node.tag, node.edges);
                    self.table[bucket] = id;
                }
            }
            // New nodes hold what the old ones lead to, so only nodes of the rising row can die.
            for &id in &changed {
                let node = self.nodes[id as usize];
                let (code, edges) = if is_boolean && !node.has_runs() {
                    (node.tag & 3, self.turn_pair(node, lower, &mut sinking)?)
                } else {
                    self.turn_runs(node, place, &mut sinking)?
                };
                self.release_children(node);
                self.nodes[id as usize] = Movable { tag: lower << 2 | code, edges, ..node };
                self.work += 1;
                if self.work > CHECK_EVERY {
                    self.check()?;
                }
            }
            let mut rising = std::mem::take(&mut self.rows[place].nodes);
            rising.retain(|&id| {
                let node = self.nodes[id as usize];
                if node.references == 0 {
                    self.release_children(node);
                    self.free.push(id);
                    self.total -= 1;
                }
                node.references > 0
            });
            rising.append(&mut changed);
            self.rows[place].nodes = rising;
        }
        (self.rows[place + 1].nodes, self.changed) = (sinking, changed);
        Ok(())
    }
}
