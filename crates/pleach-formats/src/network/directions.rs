//! Which way each edge goes, by what the file says and draws, and by the options.

use pleach_base::{Setting, message};

use super::Reader;
use super::draft::Edge;
use crate::ReadError;

/// Which way one edge goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// From its first vertex to its second.
    Forwards,
    /// From its second vertex to its first, as an arrow with its head at the source.
    Backwards,
    /// No way in particular: a plain line.
    Neither,
    /// An arrow with two heads.
    Both,
}

impl Direction {
    pub(super) fn of_flag(is_directed: bool) -> Self {
        if is_directed { Self::Forwards } else { Self::Neither }
    }

    /// That of an arrow with a head at its source, at its target, or at both.
    pub(super) fn of_heads(at_source: bool, at_target: bool) -> Self {
        match (at_source, at_target) {
            (false, true) => Self::Forwards,
            (true, false) => Self::Backwards,
            (false, false) => Self::Neither,
            (true, true) => Self::Both,
        }
    }

    pub(super) fn is_arc(self) -> bool {
        matches!(self, Self::Forwards | Self::Backwards)
    }
}

impl Reader<'_> {
    /// The direction of an edge that the file both declares and draws. yEd declares every edge an arc, whatever is drawn,
    /// and other programs read only the declaration.
    pub(super) fn as_drawn(
        &self,
        declared: Direction,
        drawn: Direction,
        line: u64,
    ) -> Result<Direction, ReadError> {
        let options = self.input.options();
        if declared.is_arc() == drawn.is_arc() || options.directed || options.undirected {
            return Ok(drawn);
        }
        let cause = match drawn {
            Direction::Neither => "the graph says that it is directed, but this edge has no arrow",
            Direction::Both => {
                "the graph says that it is directed, but this edge has two arrowheads"
            }
            _ => "the graph says that it is undirected, but this edge has an arrow",
        };
        Err(self.input.fault_at(
            Some(line),
            message!("{cause}: give {} or {}", Setting::Directed, Setting::Undirected),
        ))
    }

    /// Turns each arc the way that it goes, and returns whether the graph is directed.
    pub(super) fn settle_directions(&mut self) -> Result<bool, ReadError> {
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
    fn make_arcs(&mut self, has_arcs: bool) -> Result<(), ReadError> {
        let mut opposites = vec![None; self.draft.edges.len()];
        for (place, opposite) in opposites.iter_mut().enumerate() {
            let Edge { ends: (a, b), direction, .. } = self.draft.edges[place];
            let is_two_way = match direction {
                Some(Direction::Both) => true,
                Some(Direction::Neither) => has_arcs,
                _ => false,
            };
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
