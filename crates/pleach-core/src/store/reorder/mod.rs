//! Reordering. The live nodes are copied to where neighbouring levels can trade places, and then a
//! new arena is made from them. Until it is whole, the store is not touched.

mod affinity;
mod sift;
mod swap;

use pleach_base::{Buffer, Result};

use swap::{Levels, Movable, NO_PLACE, Row};

use super::Store;
use super::arena::Arena;
use super::node::{BOTTOM, Edge, Run};
use crate::job::{BLOCK, Job};
use crate::kind::sealed::Rules;
use crate::kind::{BddKind, MddKind, ZddKind};
use crate::var::Var;

impl Store {
    /// A copy in which the nodes have the ids that they have here. The arena has no gaps.
    fn levels<'a>(&self, job: &'a Job<'a>) -> Result<Levels<'a>> {
        let (mut levels, view) = (Levels::new(job, &self.order)?, self.arena.view());
        for node in view.nodes.iter().take(self.arena.len()).skip(1) {
            let content = node.content();
            if node.level() == BOTTOM {
                levels.nodes.push(Movable::LEAF)?;
            } else if content.has_runs() {
                levels.add_runs(content.tag, &view.runs[content.run_range()])?;
            } else {
                levels.add_pair(content.tag, content.words().map(Edge))?;
            }
        }
        for root in self.roots.edges() {
            levels.hold(root);
        }
        levels.list_by_level()?;
        Ok(levels)
    }

    /// Replaces the arena by the nodes of `levels`, whose variables are in the order of `vars`.
    fn adopt(&mut self, job: &Job<'_>, levels: &Levels<'_>, vars: &[Var]) -> Result<()> {
        let mut new_levels = vec![0; vars.len()];
        for (level, var) in (0..).zip(vars) {
            new_levels[var.index()] = level;
        }
        let (mut arena, mut runs) = (Arena::new(job.memory()), Vec::new());
        let mut moved = Buffer::<Edge>::new(job.memory());
        moved.reset(levels.nodes.len())?;
        let forward = |moved: &[Edge], edge: Edge| moved[edge.node() as usize] ^ edge.complement();
        for id in (1..self.arena.len()).filter(|&id| levels.nodes[id].is_leaf()) {
            moved[id] = arena.copy_leaf(self.arena.view(), Edge::to(id as u32))?;
        }
        for row in levels.rows.iter().rev() {
            let level = new_levels[self.order.by_level()[row.name as usize].index()];
            for (done, &id) in row.nodes.iter().enumerate() {
                if done.is_multiple_of(BLOCK) {
                    job.check()?;
                }
                let node = levels.nodes[id as usize];
                let copy = |edge: Edge| forward(&moved, edge);
                moved[id as usize] = match node.tag & 3 {
                    BddKind::CODE => arena.make_pair::<BddKind>(level, node.edges.map(copy))?,
                    ZddKind::CODE => arena.make_pair::<ZddKind>(level, node.edges.map(copy))?,
                    _ => {
                        let copy = |&Run { end, child }: &Run| Run { end, child: copy(child) };
                        runs.clear();
                        runs.extend(levels.runs(node).iter().map(copy));
                        arena.make::<MddKind>(level, &mut runs)?
                    }
                };
            }
        }
        self.arena = arena;
        self.roots.forward(|edge| forward(&moved, edge));
        self.order.rearrange(vars);
        self.reorderings += 1;
        Ok(())
    }

    /// Puts the variables in the order of `vars`, which has each once.
    pub(crate) fn reorder(&mut self, job: &Job<'_>, vars: &[Var]) -> Result<()> {
        let mut ranks = vec![0; vars.len()];
        for (rank, &var) in vars.iter().enumerate() {
            ranks[self.order.level(var)? as usize] = rank;
        }
        let mut levels = self.levels(job)?;
        let rank = |row: &Row| ranks[row.name as usize];
        for mut place in 1..levels.rows.len() {
            while place > 0 && rank(&levels.rows[place - 1]) > rank(&levels.rows[place]) {
                place -= 1;
                levels.swap(place)?;
            }
        }
        self.adopt(job, &levels, vars)
    }

    /// Sifts for the sake of all nodes in the arena. A block that has none keeps its place among the blocks.
    pub(crate) fn sift_arena(&mut self, job: &Job<'_>) -> Result<()> {
        let mut levels = self.levels(job)?;
        sift::sift(&mut levels)?;
        let old = self.order.by_level();
        let mut sifted = levels.rows.iter().map(|row| row.name as usize);
        let mut lengths = vec![0; old.len()];
        let (mut vars, mut level) = (Vec::new(), 0);
        for block in self.order.blocks() {
            lengths[level] = block.len();
            level += block.len();
        }
        for level in (0..old.len()).filter(|&level| lengths[level] > 0) {
            let is_sifted = levels.places[level] != NO_PLACE;
            let first = if is_sifted { sifted.find(|&name| lengths[name] > 0) } else { None };
            let first = first.unwrap_or(level);
            vars.extend(&old[first..first + lengths[first]]);
        }
        self.adopt(job, &levels, &vars)
    }
}
