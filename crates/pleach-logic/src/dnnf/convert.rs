//! From a decision-DNNF to a diagram, and back.

use pleach_core::{Bdd, Fill, Limits, Manager, NodeId, Result, Snapshot, Var, require};
use pleach_sat::Lit;

use super::{Dnnf, Recorder};
use crate::measure::Measure;

/// The measure whose values are BDDs.
struct Functions<'a> {
    manager: &'a Manager,
    vars: &'a [Var],
}

impl Measure for Functions<'_> {
    type Value = Bdd;

    fn product<'a>(
        &self,
        literals: &[Lit],
        _: &[u32],
        mut parts: impl Iterator<Item = &'a Bdd>,
    ) -> Result<Bdd> {
        let pair = |literal: &Lit| (self.vars[literal.var()], u32::from(literal.value()));
        let cube = Bdd::cube(self.manager, &Vec::from_iter(literals.iter().map(pair)))?;
        parts.try_fold(cube, |product, part| product.and(part))
    }

    fn sum<'a>(&self, mut terms: impl Iterator<Item = &'a Bdd>) -> Result<Bdd> {
        terms.try_fold(self.manager.constant(false), |sum, term| sum.or(term))
    }
}

/// The BDD of a decision-DNNF, whose variable 1 is the first of `vars`.
pub fn to_diagram(dnnf: &Dnnf, manager: &Manager, vars: &[Var]) -> Result<Bdd> {
    let mut functions = dnnf.evaluate(&Functions { manager, vars })?.of_nodes;
    Ok(dnnf.root.map_or(manager.constant(false), |root| functions.swap_remove(root as usize)))
}

/// The decision-DNNF of a diagram of Boolean variables. `places` has its variable, from 0, for each position.
pub fn from_diagram(snapshot: &Snapshot, places: &[usize], limits: &Limits) -> Result<Dnnf> {
    let is_boolean = snapshot.variables().iter().all(|var| var.size() == 2);
    require!(is_boolean, "a decision-DNNF holds only Boolean variables");
    let recorder = Recorder::new(limits);
    let mut nodes = vec![None; snapshot.node_count() + 2];
    let edge = |mut literals: Vec<Lit>, from: usize, child: NodeId, nodes: &[Option<u32>]| {
        let (skipped, mut free) = (&places[from..snapshot.position(child)], Vec::new());
        if snapshot.fill() == Fill::Free {
            free.extend(skipped.iter().map(|&place| place as u32));
        } else {
            literals.extend(skipped.iter().map(|&place| Lit::new(place, false)));
        }
        recorder.product(&literals, &free, nodes[child.index()].iter())
    };
    for (position, &place) in places.iter().enumerate().rev() {
        limits.check()?;
        for node in snapshot.level(position) {
            let term = |(value, child): (u32, NodeId)| {
                edge(vec![Lit::new(place, value == 1)], position + 1, child, &nodes)
            };
            let terms = snapshot.edges(node).map(term).collect::<Result<Vec<u32>>>()?;
            nodes[node.index()] =
                Some(if let [only] = terms[..] { only } else { recorder.sum(terms.iter())? });
        }
    }
    let root = Some(snapshot.root()).filter(|&root| root != NodeId::FALSE);
    let root = root.map(|root| edge(Vec::new(), 0, root, &nodes)).transpose()?;
    Ok(recorder.finish(places.len(), root))
}
