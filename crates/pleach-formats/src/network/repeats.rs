//! Edges with the same ends, which may be parallel, or one edge that is listed again.

use std::collections::BTreeMap;

use pleach_base::{Map, Setting, message};

use super::draft::{Direction, Reader};
use super::plain_ends;
use crate::{Result, excerpt};

impl Reader<'_> {
    /// For each edge, the first one with the same ends.
    pub(super) fn first_edges(&self, is_directed: bool) -> Vec<usize> {
        let mut firsts = Map::default();
        firsts.reserve(self.draft.edges.len());
        let first = |(place, ends)| *firsts.entry(plain_ends(ends, is_directed)).or_insert(place);
        self.draft.edges.iter().map(|edge| edge.ends).enumerate().map(first).collect()
    }

    /// For each arc, an earlier one that leads the other way, or else itself. As in NetworkX, the two must have the same
    /// key, or be equally far among the arcs that are parallel to them.
    fn opposite_arcs(&self) -> Vec<usize> {
        let (mut unpaired, mut parallel) = (Map::default(), Map::default());
        let mut partners = Vec::new();
        for (place, edge) in self.draft.edges.iter().enumerate() {
            let (a, b) = match edge.direction {
                None | Some(Direction::Forwards) => edge.ends,
                Some(Direction::Backwards) => (edge.ends.1, edge.ends.0),
                Some(Direction::Neither | Direction::Both) => {
                    partners.push(place);
                    continue;
                }
            };
            let earlier = parallel.entry((a, b)).and_modify(|count| *count += 1).or_insert(0usize);
            let key = edge.key.clone().unwrap_or_else(|| earlier.to_string());
            let partner = unpaired.remove(&(b, a, key.clone())).filter(|_| a != b);
            if partner.is_none() {
                unpaired.insert((a, b, key), place);
            }
            partners.push(partner.unwrap_or(place));
        }
        partners
    }

    /// Makes each edge one with the edge that `merged` has for it, or drops it for `None`. An attribute in which two
    /// such edges differ is then in doubt.
    fn merge(&mut self, merged: &[Option<usize>], is_directed: bool) {
        debug_assert_eq!(merged.len(), self.draft.edges.len());
        let (mut kept, mut places) = (Vec::new(), Vec::<Option<usize>>::new());
        for (place, &first) in merged.iter().enumerate() {
            if first == Some(place) {
                places.push(Some(kept.len()));
                kept.push(self.draft.edges[place].clone());
            } else {
                places.push(first.and_then(|first| places[first]));
            }
        }
        for (name, numbers) in std::mem::take(&mut self.draft.attributes) {
            let mut firsts = BTreeMap::new();
            for (edge, number) in numbers {
                let Some(place) = places[edge] else { continue };
                let first: f64 = *firsts.entry(place).or_insert(number);
                let is_same = first == number || (first.is_nan() && number.is_nan());
                if !is_same && !self.draft.doubts.contains_key(&name) {
                    let cause = message!(
                        "{} is merged with an earlier edge that has another {}: give {} to keep both",
                        self.edge_name(edge, is_directed),
                        excerpt(&name),
                        Setting::Multigraph
                    );
                    let doubt = self.input.fault_on(self.draft.edges[edge].line, cause);
                    self.draft.doubts.insert(name.clone(), doubt);
                }
            }
            self.draft.attributes.insert(name, firsts.into_iter().collect());
        }
        self.draft.edges = kept;
    }

    /// Merges the edges that the options or the file say are one. A repeat that neither settles is an error.
    pub(super) fn settle_repeats(&mut self, is_directed: bool) -> Result<()> {
        let options = self.input.options().clone();
        if options.multigraph && !options.simple {
            return Ok(());
        } else if options.undirected {
            let partners = Vec::from_iter(self.opposite_arcs().into_iter().map(Some));
            self.merge(&partners, false);
        }
        let (firsts, edges) = (self.first_edges(is_directed), &self.draft.edges);
        if options.simple || self.draft.is_multigraph == Some(false) {
            let is_loop = |place: usize| edges[place].ends.0 == edges[place].ends.1;
            let kept = |first| (!options.simple || !is_loop(first)).then_some(first);
            self.merge(&Vec::from_iter(firsts.into_iter().map(kept)), is_directed);
        } else if self.draft.is_multigraph.is_none()
            && let Some(repeat) = (0..firsts.len()).find(|&place| firsts[place] != place)
        {
            let cause = message!(
                "{} is on line {} already: give {} to merge such edges, or {} to keep them as parallel ones",
                self.edge_name(repeat, is_directed),
                edges[firsts[repeat]].line.to_string(),
                Setting::Simple,
                Setting::Multigraph
            );
            return Err(self.input.fault_on(edges[repeat].line, cause));
        }
        Ok(())
    }
}
