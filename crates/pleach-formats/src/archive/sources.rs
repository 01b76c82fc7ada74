//! The archives of compiled files, with the names and weights that those have.

use pleach_base::Map;
use pleach_core::{Kind, Manager, Result};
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
        let vars = &compiled.variables;
        let label =
            |(number, &var)| Label::numbered(var, number, dimacs.names.get(&number).cloned());
        let mut archive = Self::with_labels(manager, (1..).zip(vars).map(label).collect())?;
        archive.add_root("", compiled.diagram)?;
        archive.keep_numbers(dimacs, vars);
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
        let (names, others, mut met) = (network.names(), network.unique_labels(), Map::default());
        let label = |(&(a, b), &var): (&(usize, usize), _)| {
            let times =
                met.entry((a.min(b), a.max(b))).and_modify(|times| *times += 1).or_insert(1);
            let suffix = if *times > 1 { format!("#{times}") } else { String::new() };
            let mut pairs = vec![(&*names[a], &*names[b])];
            pairs.extend(others[a].zip(others[b]));
            let both_ways = pairs
                .into_iter()
                .flat_map(|(a, b)| [format!("{a}--{b}{suffix}"), format!("{b}--{a}{suffix}")]);
            let mut aliases: Vec<String> = both_ways.collect();
            Label { var, name: aliases.remove(0), aliases, values: Values::Boolean }
        };
        let labels = network.graph.edges().iter().zip(&compiled.variables).map(label).collect();
        let mut archive = Self::with_labels(manager, labels)?;
        archive.add_root("", compiled.diagram)?;
        if let Some(name) = network.doubtful_name() {
            archive.notes.insert(IDS_AND_LABELS.into(), name.into());
        }
        for (name, numbers) in network.attributes() {
            let weights: Weights = numbers
                .iter()
                .map(|&(edge, number)| (compiled.variables[edge], 1, number))
                .collect();
            archive.weights.insert(name.clone(), weights);
        }
        Ok(archive)
    }
}
