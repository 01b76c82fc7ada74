//! From a file, a name or something in memory to a problem.

use std::path::Path;

use pleach_base::Setting;
use pleach_core::{AnyDiagram, Sense};
use pleach_formats::{Archive, Dimacs, Format, Network, PetriNet};
use pleach_solver::{IntVar, Model};
use pleach_states::System;

use super::error::Result;
use super::source::Source;
use super::{Opened, Problem, ProblemBuilder, Subgraphs, sources};

impl Problem {
    /// Opens any source of the command line: a file, `-` for standard input, or the like of `queens:8`.
    pub fn open(source: impl AsRef<Path>) -> Result<Self> {
        Self::builder(source).open()
    }

    /// Like [`open`](Self::open), for a source that needs options or limits.
    pub fn builder(source: impl AsRef<Path>) -> ProblemBuilder {
        ProblemBuilder::new(source.as_ref())
    }

    /// The solutions of a [`Cnf`](crate::cnf::Cnf). Its variables are named by their numbers.
    pub fn from_cnf(cnf: impl Into<Dimacs>) -> Result<Self> {
        Self::builder("the CNF").open_cnf(cnf)
    }

    /// A family on a [`Network`], or on a [`Graph`](crate::graph::Graph), whose vertices are named by their numbers.
    pub fn from_graph(graph: impl Into<Network>, subgraphs: Subgraphs) -> Result<Self> {
        Self::builder("the graph").subgraphs(subgraphs).open_graph(graph)
    }

    /// The values that these variables have in the solutions of a model. One whose values are 0 and 1 is a Boolean.
    pub fn from_model(
        model: &Model,
        variables: impl IntoIterator<Item = (impl Into<String>, IntVar)>,
    ) -> Result<Self> {
        Self::builder("the model").open_model(model, variables, None)
    }

    /// The solutions of a diagram, over all variables of its manager, with their names.
    pub fn from_diagram(diagram: impl Into<AnyDiagram>) -> Result<Self> {
        Self::builder("the diagram").open_diagram(diagram)
    }

    /// The states that a system can reach. A variable that is only ever 0 or 1 is a Boolean.
    pub fn from_system(system: System) -> Result<Self> {
        Self::builder("the system").open_system(system)
    }

    /// Each format that can be read, with its other names.
    pub fn formats() -> impl Iterator<Item = (Format, &'static [&'static str])> {
        sources::formats()
    }

    /// The format of one of those names, in any letter case.
    pub fn format_named(name: &str) -> Option<Format> {
        let is_named = |(format, aliases): &(Format, &[&str])| {
            aliases.iter().chain([&format.0]).any(|known| known.eq_ignore_ascii_case(name))
        };
        Self::formats().find(is_named).map(|(format, _)| format)
    }
}

impl ProblemBuilder {
    fn finish(self, source: Source, format: Option<Format>) -> Problem {
        Problem::new(Opened { source, format, options: self, last_plan: Default::default() })
    }

    /// Whether [`open`](Self::open) will run MiniZinc, which it ends if the budget is cancelled.
    #[doc(hidden)]
    pub fn runs_minizinc(&self) -> bool {
        sources::runs_program(self)
    }

    /// Reads the source. Nothing is compiled until a question needs it.
    pub fn open(self) -> Result<Problem> {
        let (source, format) = sources::open(&self)?;
        Ok(self.finish(source, format))
    }

    /// Like [`Problem::from_cnf`], under these limits. The source's name then only serves for messages.
    pub fn open_cnf(self, cnf: impl Into<Dimacs>) -> Result<Problem> {
        self.check_suits("a CNF in memory", &[])?;
        Ok(self.finish(sources::cnf::source(cnf.into())?, None))
    }

    /// Like [`Problem::from_graph`], under these limits and with these [`subgraphs`](Self::subgraphs).
    pub fn open_graph(self, graph: impl Into<Network>) -> Result<Problem> {
        self.check_suits("a graph in memory", &[Setting::Family])?;
        let source = sources::graph::source(graph.into(), &self)?;
        Ok(self.finish(source, None))
    }

    /// Like [`Problem::from_diagram`], under these limits.
    pub fn open_diagram(self, diagram: impl Into<AnyDiagram>) -> Result<Problem> {
        self.check_suits("a diagram in memory", &[])?;
        let diagram = diagram.into();
        let archive =
            Archive::with_names_of(diagram.manager())?.with_roots([(String::new(), diagram)])?;
        Ok(self.finish(sources::saved::source(archive), None))
    }

    /// Like [`Problem::from_system`], under these limits, and perhaps with only its [`deadlocks`](Self::deadlocks).
    pub fn open_system(self, system: System) -> Result<Problem> {
        self.check_suits("a system in memory", &[Setting::Deadlocks])?;
        let source = sources::net::source(
            PetriNet { aliases: vec![Vec::new(); system.variables().len()], system },
            &self,
        );
        Ok(self.finish(source, None))
    }

    /// Like [`Problem::from_model`], under these limits, and perhaps with a variable to minimise or maximise.
    pub fn open_model(
        self,
        model: &Model,
        variables: impl IntoIterator<Item = (impl Into<String>, IntVar)>,
        objective: Option<(Sense, IntVar)>,
    ) -> Result<Problem> {
        self.check_suits("a model in memory", &[])?;
        let variables = variables.into_iter().map(|(name, var)| (name.into(), var)).collect();
        Ok(self.finish(sources::model::labelled(model, variables, objective)?, None))
    }
}
