//! Which way each edge goes, by what the file says and draws, and by the options.

use pleach_base::{Setting, message};

use super::draft::{Direction, Edge, Reader};
use crate::Result;

impl Reader<'_> {
    /// Turns each arc the way that it goes, and returns whether the graph is directed.
    pub(super) fn settle_directions(&mut self) -> Result<bool> {
        if self.draft.directed_at.is_some() {
            for edge in &mut self.draft.edges {
                edge.direction.get_or_insert(Direction::Forwards);
            }
        }
        let first_line = |is_arc: bool| {
            let is_such = |edge: &&Edge| edge.direction.is_some_and(|way| way.is_arc() == is_arc);
            self.draft.edges.iter().find(is_such).map(|edge| edge.line)
        };
        let (first_arc, first_two_way) = (first_line(true), first_line(false));
        let (options, directed_at) = (self.input.options(), self.draft.directed_at.or(first_arc));
        if options.undirected || (directed_at.is_none() && !options.directed) {
            return Ok(false);
        } else if !options.directed && !options.allows_arcs {
            let cause = message!(
                "the graph is directed: give {}, or {} to read its arcs as edges",
                Setting::Directed,
                Setting::Undirected
            );
            return Err(self.input.fault_at(directed_at, cause));
        } else if !options.directed && first_two_way.is_some() {
            let cause = message!(
                "this edge goes both ways, but others are arcs: give {} to read it as two arcs, or {}",
                Setting::Directed,
                Setting::Undirected
            );
            return Err(self.input.fault_at(first_two_way, cause));
        }
        self.make_arcs(first_arc.is_some())?;
        Ok(true)
    }

    /// Beside arcs a plain line goes both ways. With none, it is the user who says that it goes forwards.
    fn make_arcs(&mut self, has_arcs: bool) -> Result<()> {
        let mut opposites = vec![None; self.draft.edges.len()];
        for (place, opposite) in opposites.iter_mut().enumerate() {
            let Edge { ends: (a, b), direction, .. } = self.draft.edges[place];
            let is_two_way = direction == Some(Direction::Both)
                || (has_arcs && direction == Some(Direction::Neither));
            if direction == Some(Direction::Backwards) {
                self.draft.edges[place].ends = (b, a);
            } else if is_two_way && a != b {
                *opposite = Some(self.draft.edges.len());
                self.add_edge(Edge { ends: (b, a), ..self.draft.edges[place].clone() })?;
            }
        }
        for numbers in self.draft.attributes.values_mut() {
            let copies =
                numbers.iter().filter_map(|&(edge, number)| Some((opposites[edge]?, number)));
            numbers.extend(Vec::from_iter(copies));
        }
        Ok(())
    }
}
