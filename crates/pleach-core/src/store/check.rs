//! The store's invariants, for tests.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use super::{Edge, Store};
use crate::kind::ZddKind;
use crate::kind::sealed::Rules;

impl Store {
    /// Panics unless every live node is reduced, unique, ordered and found by a lookup.
    pub(crate) fn check(&self) {
        let view = self.arena.view();
        let mut todo: Vec<Edge> = self.roots.edges().collect();
        let (mut seen, mut distinct) = (HashSet::new(), HashSet::new());
        while let Some(edge) = todo.pop() {
            let id = edge.node();
            if id == 0 || !seen.insert(id) {
                continue;
            }
            assert!((id as usize) < self.arena.len());
            let content = view.nodes[id as usize].content();
            let mut children = Vec::new();
            view.for_each_child(content, |child| children.push(child));
            let is_leaf = view.is_leaf(edge);
            for &child in children.iter().filter(|_| !is_leaf) {
                assert!(child.node() < id && view.level(child) > (content.tag >> 2), "ordered");
                let is_zdd = |edge| view.node(edge).content().tag & 3 == ZddKind::CODE;
                assert!(child.is_terminal() || is_zdd(child) == is_zdd(edge), "one kind");
            }
            if content.tag & 3 == ZddKind::CODE {
                assert_ne!(children[1], Edge::FALSE, "zero-suppressed");
                assert!(children.iter().all(|c| c.is_terminal() || c.complement() == Edge::FALSE));
            } else if !is_leaf {
                assert!(children.len() > 1 && children.windows(2).all(|w| w[0] != w[1]), "reduced");
                assert_eq!(children[0].complement(), Edge::FALSE, "first edge plain");
            }
            let runs = if content.has_runs() { &view.runs[content.run_range()] } else { &[] };
            let mut ends: Vec<u32> = runs.iter().map(|run| run.end).collect();
            if !is_leaf {
                assert!(ends.is_sorted_by(|a, b| a < b));
                assert_eq!(ends.last().copied().unwrap_or(2), self.order.size(content.tag >> 2));
            } else if runs.is_empty() {
                ends.extend(content.words());
            }
            if view.nodes[view.owner(content) as usize].first_parent.load(Relaxed) != id
                && !self.arena.unlisted.iter().any(|unlisted| unlisted == id as usize)
            {
                let found =
                    self.arena.table.find_or_insert::<false>(view.hash(content), 0, |i| i == id);
                assert_eq!(found, id, "in the table");
            }
            todo.extend(&children);
            assert!(distinct.insert((content.tag, children, ends)), "unique");
        }
    }
}
