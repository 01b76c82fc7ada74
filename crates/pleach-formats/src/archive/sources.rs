//! The archives of compiled files, with the names and weights that those have.

use pleach_base::Map;
use pleach_core::{Kind, Manager, Result, Var};
use pleach_frontier::graph::CompiledGraph;
use pleach_logic::CompiledCnf;

use super::ends::UNPARTED;
use super::finder::IDS_AND_LABELS;
use super::{Archive, Label, Values, Weights};
use crate::network::{Attribute, link, plain_ends};
use crate::{Dimacs, Network};

/// Before an attribute's name, this is the note that says why its numbers are NaN.
const DOUBT: &str = "doubt about ";

impl Archive {
    /// Why the weights of this name could not be read from their graph, if that is so.
    #[doc(hidden)]
    pub fn doubt_about(&self, weights: &str) -> Option<&str> {
        self.notes.get(&format!("{DOUBT}{weights}")).map(String::as_str)
    }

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
    /// named `U--V`, which may be turned round, or `U->V` if it is an arc. A parallel one adds `#2`. Each attribute becomes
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
    archive.doubt_about_names = dimacs.doubt_about_names.clone();
    Ok(archive)
}

/// [`Archive::of_network`] with no diagram. `vars` are the manager's, in the order of the edges.
pub fn names_of_network(network: &Network, vars: &[Var], manager: &Manager) -> Result<Archive> {
    let (names, others, mut met) = (network.names(), network.unique_labels(), Map::default());
    let is_directed = network.graph.is_directed();
    let label = |(&(a, b), &var): (&(usize, usize), _)| {
        let times =
            met.entry(plain_ends((a, b), is_directed)).and_modify(|times| *times += 1).or_insert(1);
        let suffix = if *times > 1 { format!("#{times}") } else { String::new() };
        let mut aliases = Vec::new();
        for (a, b) in [(&*names[a], &*names[b])].into_iter().chain(others[a].zip(others[b])) {
            aliases.push(format!("{a}{}{b}{suffix}", link(is_directed)));
            if !is_directed {
                aliases.push(format!("{b}--{a}{suffix}"));
            }
        }
        Label { var, name: aliases.remove(0), aliases, values: Values::Boolean }
    };
    let labels = network.graph.edges().iter().zip(vars).map(label).collect();
    let mut archive = with_attributes(network, labels, &network.attributes, manager)?;
    for (name, doubt) in &network.doubts {
        let place =
            doubt.line().map_or_else(String::new, |line| format!("line {line} of the graph: "));
        archive.notes.insert(format!("{DOUBT}{name}"), place + doubt.cause());
    }
    let mut vertices = names.iter().map(String::as_str).chain(others.iter().copied().flatten());
    if let Some(name) =
        vertices.find(|name| is_directed && (name.contains("->") || name.contains('#')))
    {
        archive.notes.insert(UNPARTED.into(), name.into());
    }
    Ok(archive)
}

/// The same for a variable on each vertex. Colours are numbered from 1.
pub fn names_of_vertices(
    network: &Network,
    vars: &[Var],
    are_colours: bool,
    manager: &Manager,
) -> Result<Archive> {
    let label = |((name, other), &var): ((&String, Option<&str>), _)| Label {
        var,
        name: name.clone(),
        aliases: other.into_iter().map(String::from).collect(),
        values: if are_colours { Values::From(1) } else { Values::Boolean },
    };
    let labels = network.names().iter().zip(network.unique_labels()).zip(vars).map(label).collect();
    with_attributes(
        network,
        labels,
        if are_colours { &[] } else { &network.vertex_attributes },
        manager,
    )
}

fn with_attributes(
    network: &Network,
    labels: Vec<Label>,
    attributes: &[Attribute],
    manager: &Manager,
) -> Result<Archive> {
    let mut archive = Archive::with_labels(manager, labels)?;
    archive.doubt_about_names = network.doubt_about_names.clone();
    if let Some(name) = network.doubtful_name() {
        archive.notes.insert(IDS_AND_LABELS.into(), name.into());
    }
    for (name, numbers) in attributes {
        let weights: Weights =
            numbers.iter().map(|&(place, number)| (archive.labels[place].var, 1, number)).collect();
        archive.weights.insert(name.clone(), weights);
    }
    Ok(archive)
}
