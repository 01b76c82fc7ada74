//! A numeric diagram as plain lists, for files, pictures and other managers.

use pleach_base::{Buffer, Charge, Map, Memory, Number, Result, require};

use super::Mtdd;
use crate::apply::Applier;
use crate::job::BLOCK;
use crate::manager::Manager;
use crate::store::{Edge, Leaves, Run};
use crate::var::Var;

/// The leaves and the nodes of a numeric diagram, each after its children. The last is the root.
#[derive(Debug)]
pub struct Listing {
    items: Vec<Item>,
    /// The end of each run's values, and the place of its child.
    runs: Buffer<(u32, u32)>,
    charge: Charge,
}

#[derive(Debug)]
enum Item {
    Leaf(Number),
    Node(Var, std::ops::Range<usize>),
}

/// An item of a [`Listing`].
#[derive(Clone, Copy, Debug)]
pub enum Listed<'a> {
    /// A leaf.
    Leaf(&'a Number),
    /// A node, with the end of each run's values and the place of its child.
    Node(Var, &'a [(u32, u32)]),
}

impl Listing {
    /// A listing with no item yet.
    pub fn new(memory: &Memory) -> Self {
        Self { items: Vec::new(), runs: Buffer::new(memory), charge: memory.charge() }
    }

    /// Adds an item. Fails unless a node's runs cover its variable's values, and lead to earlier items.
    pub fn push(&mut self, item: Listed<'_>) -> Result<()> {
        self.charge.add(2 * size_of::<Item>())?;
        match item {
            Listed::Leaf(number) => {
                self.charge.add(number.bytes())?;
                self.items.push(Item::Leaf(number.clone()));
            }
            Listed::Node(var, runs) => {
                let is_whole =
                    runs.last().is_some_and(|last| last.0 == var.size()) && runs[0].0 > 0;
                let are_earlier = runs.iter().all(|run| (run.1 as usize) < self.items.len());
                require!(
                    is_whole && are_earlier && runs.is_sorted_by(|a, b| a.0 < b.0),
                    "a node on {var} has wrong runs"
                );
                self.runs.extend(runs.iter().copied())?;
                self.items.push(Item::Node(var, self.runs.len() - runs.len()..self.runs.len()));
            }
        }
        Ok(())
    }

    /// The items, in order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = Listed<'_>> + Clone {
        self.items.iter().map(|item| match item {
            Item::Leaf(number) => Listed::Leaf(number),
            Item::Node(var, runs) => Listed::Node(*var, &self.runs[runs.clone()]),
        })
    }

    fn build(&self, applier: &mut Applier<'_>, leaves: Leaves) -> Result<Edge> {
        let (mut made, mut runs) = (Buffer::<Edge>::new(applier.job().memory()), Vec::new());
        for item in self.items() {
            if made.len() % BLOCK == 0 {
                applier.job().check()?;
            }
            let edge = match item {
                Listed::Leaf(number) => applier.arena.make_leaf(leaves, number)?,
                Listed::Node(var, listed) => {
                    runs.clear();
                    runs.extend(
                        listed.iter().map(|&(end, child)| Run { end, child: made[child as usize] }),
                    );
                    applier.choose(leaves, applier.order.level(var)?, &mut runs)?
                }
            };
            made.push(edge)?;
        }
        Ok(made[made.len() - 1])
    }

    /// The diagram in `manager`, whatever the order of its variables.
    pub fn diagram(&self, manager: &Manager) -> Result<Mtdd> {
        require!(!self.items.is_empty(), "a diagram needs a leaf");
        let leaves = Leaves::of(self.items().filter_map(|item| match item {
            Listed::Leaf(number) => Some(number),
            Listed::Node(..) => None,
        }));
        Mtdd::made(manager, leaves, &|applier| self.build(applier, leaves))
    }
}

/// What the walk takes for each item beside the listing, while its map doubles.
const WALK_BYTES: usize = 48;

impl Mtdd {
    /// Its items in an order that depends only on the diagram: depth first, from the first value on.
    #[doc(hidden)]
    pub fn listing(&self) -> Result<Listing> {
        self.manager.inspect(|applier| {
            let (view, job) = (applier.arena.view(), applier.job());
            let (mut listing, mut places) =
                (Listing::new(job.memory()), Map::<Edge, u32>::default());
            let (mut waiting, mut runs, mut charge) =
                (Buffer::new(job.memory()), Vec::new(), job.memory().charge());
            waiting.push((self.root.edge(), false))?;
            while let Some((edge, is_open)) = waiting.pop() {
                if places.contains_key(&edge) {
                    continue;
                } else if view.is_leaf(edge) {
                    listing.push(Listed::Leaf(&view.number(self.leaves, edge)))?;
                } else if is_open {
                    runs.clear();
                    runs.extend(
                        view.any_branches(edge).iter().map(|run| (run.end, places[&run.child])),
                    );
                    listing.push(Listed::Node(
                        applier.order.by_level()[view.level(edge) as usize],
                        &runs,
                    ))?;
                } else {
                    waiting.push((edge, true))?;
                    let first = waiting.len();
                    view.any_branches(edge)
                        .iter()
                        .try_for_each(|run| waiting.push((run.child, false)))?;
                    waiting[first..].reverse();
                    continue;
                }
                if places.len() % BLOCK == 0 {
                    job.check()?;
                    charge.add(BLOCK * WALK_BYTES)?;
                }
                places.insert(edge, places.len() as u32);
            }
            Ok(listing)
        })
    }

    /// Like [`rename`](Self::rename), into `target` and under its budget.
    pub fn copy_to(&self, target: &Manager, pairs: &[(Var, Var)]) -> Result<Self> {
        crate::check_distinct(&Vec::from_iter(pairs.iter().map(|pair| pair.0)))?;
        pairs.iter().try_for_each(|&(old, new)| old.check_same_size(new))?;
        let partners = Map::from_iter(pairs.iter().copied());
        let mut listing = self.under(&self.manager.with_budget_of(target)).listing()?;
        for item in &mut listing.items {
            if let Item::Node(var, _) = item {
                *var = *partners.get(var).unwrap_or(var);
            }
        }
        listing.diagram(target)
    }
}
