//! The incremental kernel, for wide and irregular diagrams.
//!
//! Each layer keeps its live edges at the front of a list, so backtracking restores one number. A
//! call visits only the layers that a change reaches, and only their live edges.

use pleach_core::{Layered, LayeredEdge};

use super::Scratch;
use crate::domains::Domains;

pub(crate) struct Edges {
    /// The places of the diagram's edges, permuted within each layer.
    order: Vec<u32>,
    /// The first of a cell for each layer: its live edges, and above them the size of its variable's
    /// domain when the layer was last seen.
    first_cell: usize,
}

/// Moves the edges that are not kept behind the others, and returns how many are kept.
#[inline(always)]
fn sift(live: &mut [u32], all: &[LayeredEdge], mut keep: impl FnMut(LayeredEdge) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..live.len() {
        let is_kept = keep(all[live[index] as usize]);
        live.swap(kept, index);
        kept += usize::from(is_kept);
    }
    kept
}

impl Edges {
    pub(crate) fn new(diagram: &Layered, domains: &mut Domains) -> Self {
        let add_cell = |layer| domains.add_cell(diagram.layer(layer).len() as u64);
        let first_cell = (0..diagram.sizes().len()).map(add_cell).min().unwrap_or(0);
        Self { first_cell, order: (0..diagram.edges().len() as u32).collect() }
    }

    pub(crate) fn propagate(
        &mut self,
        diagram: &Layered,
        vars: &[u32],
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        let Scratch { stamps, stamp, touched, words: supported, .. } = scratch;
        stamps.resize(stamps.len().max(diagram.node_count()), 0);
        *stamp += 2;
        let (reached, alive) = (*stamp - 1, *stamp);
        touched.clear();
        debug_assert_eq!(vars.len(), diagram.sizes().len());

        // Down: drop the edges whose value is gone, or whose source is no longer reached.
        let mut lost = false;
        for (layer, &var) in vars.iter().enumerate() {
            let cell = domains.word(self.first_cell + layer);
            let (count, size) = (cell as u32 as usize, domains.size(var));
            let has_changed = size != (cell >> 32) as u32;
            if has_changed || lost {
                let (domain, all_reached) = (domains.of(var), !lost);
                let live = &mut self.order[diagram.layer(layer)][..count];
                let kept = sift(live, diagram.edges(), |edge| {
                    let has_value = domain[edge.value as usize / 64] >> (edge.value % 64) & 1 == 1;
                    let is_kept =
                        has_value & (all_reached | (stamps[edge.from as usize] == reached));
                    let target = &mut stamps[edge.to as usize];
                    *target = if is_kept { reached } else { *target };
                    is_kept
                });
                if kept == 0 {
                    return false;
                }
                lost = kept < count;
                if lost {
                    domains.set(self.first_cell + layer, cell - (count - kept) as u64);
                }
            }
            touched.push(has_changed || lost);
        }

        // Up: drop the edges whose target leads nowhere, and the values that are left with no edge.
        lost = false;
        for (layer, &var) in vars.iter().enumerate().rev() {
            if touched[layer] || lost {
                let count = domains.word(self.first_cell + layer) as u32 as usize;
                supported.clear();
                supported.resize(domains.span(var).len(), 0);
                let live = &mut self.order[diagram.layer(layer)][..count];
                let kept = sift(live, diagram.edges(), |edge| {
                    let is_kept = !lost | (stamps[edge.to as usize] == alive);
                    let source = &mut stamps[edge.from as usize];
                    *source = if is_kept { alive } else { *source };
                    supported[edge.value as usize / 64] |= u64::from(is_kept) << (edge.value % 64);
                    is_kept
                });
                domains.keep(var, |word| supported[word]);
                let cell = u64::from(domains.size(var)) << 32 | kept as u64;
                domains.set(self.first_cell + layer, cell);
                lost = touched[layer] || kept < count;
            }
        }
        true
    }
}
