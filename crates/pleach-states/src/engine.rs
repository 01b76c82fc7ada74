//! Applying a relation to a node, and saturating each node that this makes.
//!
//! A node is *saturated* when no event of its level or below adds a state to it. To make one, a *row* first gets the images of the
//! node's children, which are saturated. The level's events are then fired from each local state of the row whose child has grown,
//! until none grows. A union of saturated nodes is saturated.
//!
//! Each call goes one level down, so each level has one frame, and nothing recurses. The frames are the roots of a collection, and
//! the work can be paused between any two calls.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pleach_base::{Charge, Limits};
use pleach_core::Result;

use crate::cache::{Cache, Key};
use crate::forest::{EMPTY, Edge, Forest, Node, TERMINAL};
use crate::relations::{Direction, END, Layout, Level, PieceId, Relations, WALK};
use crate::system::System;

/// In place of a set to stay within.
pub(crate) const ANYWHERE: Node = Node::MAX;

/// The first collection comes when the nodes and the cache take so many bytes.
const FIRST_COLLECTION: usize = 4 << 20;

/// The next comes at so many times what the last one left. It is also a little later each time, in case the results that were
/// dropped are needed again and again.
const LIVE_FACTOR: usize = 3;
const PATIENCE_PART: usize = 8;

/// What a call takes that the cache answers, and what one takes beyond that which it does not.
const CALL_STEPS: usize = 2;
const FRAME_STEPS: usize = 12;

/// The work between two looks at the limits: about half a millisecond.
const STEPS_AT_ONCE: usize = 100_000;

/// A node that outlives collections, which keep this up to date.
pub(crate) type Root = Arc<AtomicU32>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mode {
    pub(crate) direction: Direction,
    pub(crate) saturates: bool,
}

/// How far a saturation has come.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// The binary logarithm of the most states that it has found in one set.
    pub(crate) log_states: f32,
    /// Those of the levels that are saturated.
    pub(crate) variables: usize,
}

#[derive(Default)]
struct Frame {
    key: Key,
    /// Whether the piece is of this level. Otherwise it leaves the local states as they are.
    is_touched: bool,
    /// How many of the node's edges have been taken up, and whether all are done.
    edges_taken: usize,
    is_saturating: bool,
    /// The local state that is being fired from, its arcs that are left, and where the last one leads.
    from: u32,
    arcs: [u32; 2],
    to: u32,
    /// For each local state: its child, and whether it is in the queue.
    row: Vec<(Node, bool)>,
    /// The local states that have a child, and those whose child has grown since they were last fired from.
    used: Vec<u32>,
    queue: VecDeque<u32>,
}

pub(crate) struct Engine {
    pub(crate) limits: Limits,
    pub(crate) forest: Forest,
    pub(crate) relations: Relations,
    cache: Cache,
    mode: Mode,
    frames: Vec<Frame>,
    /// The frames that are in use.
    depth: usize,
    roots: Vec<Root>,
    /// The bytes at which the next collection is due, and those that the last one left.
    pub(crate) next_collection: usize,
    live_bytes: usize,
    _charge: Charge,
}

impl Engine {
    /// The layout has at least one level.
    pub(crate) fn new(system: &System, layout: &Layout, limits: &Limits) -> Result<Self> {
        Ok(Self {
            limits: limits.clone(),
            _charge: limits.memory().reserve(2 * layout.len() * size_of::<Frame>())?,
            forest: Forest::new(limits)?,
            relations: Relations::new(system, layout, limits)?,
            cache: Cache::new(layout.len(), limits.memory()),
            mode: Mode { direction: Direction::Forward, saturates: true },
            frames: layout.iter().map(|_| Frame::default()).collect(),
            depth: 0,
            roots: Vec::new(),
            next_collection: FIRST_COLLECTION,
            live_bytes: 0,
        })
    }

    pub(crate) fn keep(&mut self, node: Node) -> Root {
        if self.roots.len() == self.roots.capacity() {
            self.roots.retain(|root| Arc::strong_count(root) > 1);
            self.roots.reserve(self.roots.len());
        }
        Arc::clone(self.roots.push_mut(Arc::new(node.into())))
    }

    /// The set of one state.
    pub(crate) fn singleton(&mut self, state: &[i64]) -> Result<Node> {
        (0..self.frames.len()).rev().try_fold(TERMINAL, |child, level| {
            let value = self.relations.local_state(level, state)?;
            self.forest.new_edges.clear();
            self.forest.new_edges.push(Edge { value, child });
            self.forest.make(0)
        })
    }

    /// Runs a call. If that fails, all that it has made is dropped, so that the memory is free for the next.
    pub(crate) fn attempt(&mut self, call: impl FnOnce(&mut Self) -> Result<Node>) -> Result<Node> {
        let sizes = Vec::from_iter(self.relations.levels.iter().map(Level::len));
        call(self).and_then(|node| self.report().map(|()| node)).or_else(|error| {
            self.depth = 0;
            self.frames.fill_with(Frame::default);
            self.cache.clear();
            self.relations.go_back_to(&sizes);
            self.collect()?;
            self.forest.shrink()?;
            self.live_bytes = self.bytes();
            Err(error)
        })
    }

    /// Starts to apply a piece to a root. Neither the node nor the set to stay within is empty.
    pub(crate) fn start(&mut self, mode: Mode, key: Key) {
        let is_stale = mode.direction == Direction::Backward && self.relations.refresh_backward();
        if std::mem::replace(&mut self.mode, mode) != mode || is_stale {
            self.cache.clear();
        }
        self.enter(key);
    }

    #[inline]
    fn enter(&mut self, key: Key) {
        let frame = &mut self.frames[self.depth];
        frame.is_touched = self.relations.level_of(key[1]) == self.depth;
        (frame.key, frame.edges_taken, frame.is_saturating, frame.arcs) = (key, 0, false, [0; 2]);
        self.depth += 1;
        self.forest.steps += FRAME_STEPS;
    }

    /// The child and the piece of a frame's next call. The frame notes where the result belongs.
    #[inline(always)]
    fn next_call(&mut self, level: usize) -> Result<Option<(Node, PieceId)>> {
        let (frame, direction) = (&mut self.frames[level], self.mode.direction);
        let [node, piece, _] = frame.key;
        loop {
            if frame.arcs[0] < frame.arcs[1] {
                let arc = self.relations.arcs[frame.arcs[0] as usize];
                (frame.arcs[0], frame.to) = (frame.arcs[0] + 1, arc.to);
                let child = if frame.is_saturating {
                    frame.row[frame.from as usize].0
                } else {
                    self.forest.edges(node)[frame.edges_taken - 1].child
                };
                return Ok(Some((child, arc.tail)));
            } else if frame.is_saturating {
                let Some(from) = frame.queue.pop_front() else { return Ok(None) };
                (frame.from, frame.row[from as usize].1) = (from, false);
                frame.arcs = self.relations.span(self.relations.tops[level], from, direction)?;
            } else if let Some(&Edge { value, child }) =
                self.forest.edges(node).get(frame.edges_taken)
            {
                frame.edges_taken += 1;
                if !frame.is_touched {
                    frame.to = value;
                    return Ok(Some((child, piece)));
                }
                frame.arcs = self.relations.span(piece, value, direction)?;
            } else if self.mode.saturates && self.relations.has_events(level) {
                frame.is_saturating = true;
                for &value in &frame.used {
                    frame.row[value as usize].1 = true;
                    frame.queue.push_back(value);
                }
            } else {
                return Ok(None);
            }
            self.forest.steps += 1;
        }
    }

    /// Unites the result of a frame's call with the child that it belongs to.
    #[inline(always)]
    fn absorb(&mut self, level: usize, result: Node) -> Result<()> {
        let frame = &mut self.frames[level];
        if result == EMPTY {
            return Ok(());
        } else if frame.row.len() <= frame.to as usize {
            frame.row.resize(frame.to as usize + 1, (EMPTY, false));
        }
        let (child, is_queued) = &mut frame.row[frame.to as usize];
        let united = self.forest.union(*child, result)?;
        if united != *child {
            if std::mem::replace(child, united) == EMPTY {
                frame.used.push(frame.to);
            }
            if frame.is_saturating && !std::mem::replace(is_queued, true) {
                frame.queue.push_back(frame.to);
            }
        }
        Ok(())
    }

    /// Makes the node of the last frame's row.
    #[inline]
    fn leave(&mut self) -> Result<Node> {
        let Frame { key, row, used, .. } = &mut self.frames[self.depth - 1];
        used.sort_unstable();
        self.forest.new_edges.clear();
        self.forest.new_edges.extend(
            used.drain(..)
                .map(|value| Edge { value, child: std::mem::take(&mut row[value as usize].0) }),
        );
        let node = self.forest.make(0)?;
        if self.depth > 1 {
            self.cache.insert(self.depth - 1, *key, node)?;
        }
        self.depth -= 1;
        Ok(node)
    }

    /// Works for about so many steps, and gives the result once it has that.
    pub(crate) fn advance(&mut self, steps: usize) -> Result<Option<Node>> {
        self.collect_if_due()?;
        // Tests force a collection after every few calls.
        let result = self.work(if self.next_collection == 0 {
            FRAME_STEPS
        } else {
            steps.min(STEPS_AT_ONCE)
        });
        self.report()?;
        result
    }

    pub(crate) fn report(&mut self) -> Result<()> {
        self.limits.spend(
            std::mem::take(&mut self.forest.steps) + std::mem::take(&mut self.relations.steps),
        )
    }

    fn work(&mut self, steps: usize) -> Result<Option<Node>> {
        let (levels, end) = (self.frames.len(), self.forest.steps + steps);
        while self.forest.steps + self.relations.steps < end {
            let level = self.depth - 1;
            let Some((child, piece)) = self.next_call(level)? else {
                let node = self.leave()?;
                if level == 0 {
                    return Ok(Some(node));
                }
                self.absorb(level - 1, node)?;
                continue;
            };
            self.forest.steps += CALL_STEPS;
            let Frame { key: [.., within], to, .. } = self.frames[level];
            let within = if within == ANYWHERE { ANYWHERE } else { self.forest.child(within, to) };
            if within == EMPTY {
                continue;
            } else if level + 1 == levels || (piece == END && within == ANYWHERE) {
                self.absorb(level, child)?;
            } else if let Some(result) = self.cache.get(level + 1, [child, piece, within]) {
                self.absorb(level, result)?;
            } else {
                self.enter([child, piece, within]);
            }
        }
        Ok(None)
    }

    /// Applies a piece to a root.
    pub(crate) fn run(&mut self, mode: Mode, key @ [node, _, within]: Key) -> Result<Node> {
        if node == EMPTY || within == EMPTY {
            return Ok(EMPTY);
        }
        self.start(mode, key);
        self.finish()
    }

    /// Works until it has the result.
    pub(crate) fn finish(&mut self) -> Result<Node> {
        loop {
            if let Some(node) = self.advance(STEPS_AT_ONCE)? {
                return Ok(node);
            }
        }
    }

    /// It is saturating the initial state.
    pub(crate) fn progress(&mut self) -> Progress {
        let rows = self.frames[..self.depth]
            .iter()
            .map(|frame| frame.used.iter().map(|&value| frame.row[value as usize].0));
        let open =
            self.frames[..self.depth].iter().take_while(|frame| frame.key[1] == WALK).count();
        let variables =
            self.relations.levels[open..].iter().map(|level| level.variables.len()).sum();
        Progress { log_states: self.forest.largest_log_count(rows), variables }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.forest.bytes() + self.cache.bytes()
    }

    /// Collects if that is due, or if memory is short and there is much that is new.
    pub(crate) fn collect_if_due(&mut self) -> Result<()> {
        let is_short = self.limits.memory().available() < self.bytes()
            && self.bytes() > self.live_bytes + self.live_bytes / 2;
        if self.bytes() < self.next_collection && !is_short {
            return Ok(());
        }
        self.collect()?;
        self.live_bytes = self.bytes();
        if self.next_collection > 0 {
            self.next_collection = (LIVE_FACTOR * self.live_bytes)
                .max(self.next_collection + self.next_collection / PATIENCE_PART);
        }
        Ok(())
    }

    /// Calls `visit` with each node of the roots and the frames.
    fn for_each_root(&mut self, mut visit: impl FnMut(&mut Forest, &mut Node)) {
        for root in &self.roots {
            let mut node = root.load(Relaxed);
            visit(&mut self.forest, &mut node);
            root.store(node, Relaxed);
        }
        for Frame { key: [node, _, within], row, used, .. } in &mut self.frames[..self.depth] {
            visit(&mut self.forest, node);
            if *within != ANYWHERE {
                visit(&mut self.forest, within);
            }
            for &value in &*used {
                visit(&mut self.forest, &mut row[value as usize].0);
            }
        }
    }

    /// Keeps what the roots need, and the results for those nodes, which are likely to be asked for again.
    fn collect(&mut self) -> Result<()> {
        let waiting = &mut Vec::new();
        self.roots.retain(|root| Arc::strong_count(root) > 1);
        self.forest.clear_marks();
        self.for_each_root(|forest, node| forest.mark(*node, waiting));
        let is_live = |forest: &Forest, [node, _, within]: Key| {
            forest.is_marked(node) && (within == ANYWHERE || forest.is_marked(within))
        };
        for (key, result) in self.cache.entries() {
            if is_live(&self.forest, key) {
                self.forest.mark(result, waiting);
            }
        }
        self.forest.relocate();
        self.for_each_root(|forest, node| *node = forest.moved(*node));
        let forest = &self.forest;
        self.cache.renew(|(key @ [node, piece, within], result)| {
            let moved = |node: Node| if node == ANYWHERE { ANYWHERE } else { forest.moved(node) };
            (is_live(forest, key) && forest.is_marked(result))
                .then(|| ([moved(node), piece, moved(within)], moved(result)))
        });
        self.forest.compact()
    }
}
