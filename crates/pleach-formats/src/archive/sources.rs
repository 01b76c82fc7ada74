//! The archives of compiled files, with the names and weights that those have.

use pleach_base::Map;
use pleach_core::{Kind, Manager, Result, Var};
use pleach_frontier::graph::CompiledGraph;
use pleach_logic::CompiledCnf;

use super::finder::IDS_AND_LABELS;
use super::{Archive, Label, Values, Weights};
use crate::{Dimacs, Network};

impl Archive {
    /// A file's formula as it was compiled in `manager`, which has no other variables. It is not
    /// projected on the variables that the file shows: [`over`](Self::over) does that.
    pub fn of_dimacs<K: Kind>(
        dimacs: &Dimacs,
        compiled: CompiledCnf<K>,
        manager: &Manager,
    ) -> Result<Self> {
        let mut archive = names_of_dimacs(dimacs, &compiled.variables, manager)?;
        archive.add_root("", compiled.diagram)?;
        Ok(archive)
    }

    /// A network's family as it was compiled in `manager`, which has no other variables. An edge is
    /// named `U--V`, which may be turned round, and a parallel one adds `#2`. Each attribute becomes
    /// weights.
    pub fn of_network<K: Kind>(
        network: &Network,
        compiled: CompiledGraph<K>,
        manager: &Manager,
    ) -> Result<Self> {
        let mut archive = names_of_network(network, &compiled.variables, manager)?;
        archive.add_root("", compiled.diagram)?;
        Ok(archive)
    }
}

/// [`Archive::of_dimacs`] with no diagram. `vars` are the manager's, in the file's order.
pub fn names_of_dimacs(dimacs: &Dimacs, vars: &[Var], manager: &Manager) -> Result<Archive> {
    let label = |(number, &var)| Label::numbered(var, number, dimacs.names.get(&number).cloned());
    let mut archive = Archive::with_labels(manager, (1..).zip(vars).map(label).collect())?;
    archive.keep_numbers(dimacs, vars);
    Ok(archive)
}

/// [`Archive::of_network`] with no diagram. `vars` are the manager's, in the order of the edges.
pub fn names_of_network(network: &Network, vars: &[Var], manager: &Manager) -> Result<Archive> {
    let (names, others, mut met) = (network.names(), network.unique_labels(), Map::default());
    let label = |(&(a, b), &var): (&(usize, usize), _)| {
        let times = met.entry((a.min(b), a.max(b))).and_modify(|times| *times += 1).or_insert(1);
        let suffix = if *times > 1 { format!("#{times}") } else { String::new() };
        let mut pairs = vec![(&*names[a], &*names[b])];
        pairs.extend(others[a].zip(others[b]));
        let both_ways = pairs
            .into_iter()
            .flat_map(|(a, b)| [format!("{a}--{b}{suffix}"), format!("{b}--{a}{suffix}")]);
        let mut aliases: Vec<String> = both_ways.collect();
        Label { var, name: aliases.remove(0), aliases, values: Values::Boolean }
    };
    let labels = network.graph.edges().iter().zip(vars).map(label).collect();
    let mut archive = Archive::with_labels(manager, labels)?;
    if let Some(name) = network.doubtful_name() {
        archive.notes.insert(IDS_AND_LABELS.into(), name.into());
    }
    for (name, numbers) in network.attributes() {
        let weights: Weights =
            numbers.iter().map(|&(edge, number)| (vars[edge], 1, number)).collect();
        archive.weights.insert(name.clone(), weights);
    }
    Ok(archive)
}
