//! The options of a source.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach_base::{Setting, excerpt};
use pleach_core::Manager;
use pleach_formats::{Format, Input, ReadOptions};

use super::error::{ProblemError, Result, misuse};
use super::source::{describe_roots, names_of_roots};
use super::subgraphs::Subgraphs;
use super::warnings::Warnings;

/// The options of a source, and the limits that it is read under.
#[derive(Clone)]
#[must_use]
pub struct ProblemBuilder {
    pub(super) source: PathBuf,
    pub(super) manager: Manager,
    pub(super) format: Option<Format>,
    pub(super) content: Option<Arc<[u8]>>,
    pub(super) reading: ReadOptions,
    pub(super) data: Vec<PathBuf>,
    pub(super) assignments: Vec<String>,
    pub(super) root: Option<String>,
    pub(super) subgraphs: Subgraphs,
    pub(super) wants_deadlocks: bool,
    pub(super) mission_time: Option<f64>,
    pub(super) warnings: Arc<Warnings>,
}

impl std::fmt::Debug for ProblemBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("ProblemBuilder").field(&self.source).finish()
    }
}

impl ProblemBuilder {
    pub(super) fn new(source: &Path) -> Self {
        Self {
            source: source.into(),
            manager: Manager::new(),
            format: None,
            content: None,
            reading: ReadOptions::default(),
            data: Vec::new(),
            assignments: Vec::new(),
            root: None,
            subgraphs: Subgraphs::default(),
            wants_deadlocks: false,
            mission_time: None,
            warnings: Arc::default(),
        }
    }

    /// Has reading and every question keep to the memory limit, the threads and any budget of `manager`.
    pub fn limits_of(self, manager: &Manager) -> Self {
        Self { manager: manager.clone(), ..self }
    }

    /// Reads the source as a file of this format, whatever its name.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Reads these bytes in place of the file, whose name then only serves for its format and for messages. A `.mzn`
    /// model cannot be given so.
    pub fn content(self, bytes: impl AsRef<[u8]>) -> Self {
        Self { content: Some(bytes.as_ref().into()), ..self }
    }

    /// Settles what a file leaves in doubt.
    pub fn reading(self, options: ReadOptions) -> Self {
        Self { reading: options, ..self }
    }

    /// Adds a data file of a MiniZinc model, or a further file of a fault tree.
    pub fn data(mut self, file: impl Into<PathBuf>) -> Self {
        self.data.push(file.into());
        self
    }

    /// Adds assignments to the parameters of a MiniZinc model, such as `n=8;k=3`.
    pub fn define(mut self, assignments: impl Into<String>) -> Self {
        self.assignments.push(assignments.into());
        self
    }

    /// Takes one diagram or net of a file that has several, one output of a circuit or one gate of a fault tree: by its name, or `#1` for the first.
    pub fn root(self, name: impl Into<String>) -> Self {
        Self { root: Some(name.into()), ..self }
    }

    /// Picks the family of a graph, or filters one that was saved.
    pub fn subgraphs(self, subgraphs: Subgraphs) -> Self {
        Self { subgraphs, ..self }
    }

    /// Keeps only those states of a Petri net in which no transition can fire.
    pub fn deadlocks(self) -> Self {
        Self { wants_deadlocks: true, ..self }
    }

    /// Gives the hours for which a fault tree's system is to work, which turn its failure rates into chances.
    pub fn mission_time(self, hours: f64) -> Self {
        Self { mission_time: Some(hours), ..self }
    }

    /// Calls `listener` with each warning as it arises. [`Problem::warnings`](crate::Problem::warnings) has them in any case.
    pub fn on_warning(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warnings: Warnings::heard_by(Box::new(listener)), ..self }
    }

    /// Opens a file, or standard input for `-`.
    pub(super) fn input(&self, path: &Path) -> Result<Input<'_>> {
        let input = match &self.content {
            Some(bytes) if path == self.source => {
                Input::new(path.display().to_string(), &bytes[..])
            }
            _ => Input::open_or_stdin(path)?,
        };
        let mut reading = self.reading.clone();
        reading.allows_arcs = true;
        // Parallel edges change no family of vertices.
        reading.multigraph |= !reading.simple && self.subgraphs.are_of_vertices();
        let limits = self.manager.limits();
        let input =
            input.memory_limit(limits.memory().limit()).within(&limits.budget()).options(reading);
        Ok(input.on_warning(|warning| self.warnings.give(warning)))
    }

    /// Fails if an option was given that is not among `settings`. `what` is the kind of source, such as `a CNF`.
    pub(super) fn check_suits(&self, what: &str, settings: &[Setting]) -> Result<()> {
        let ReadOptions { directed, undirected, simple, multigraph, .. } = self.reading;
        let clash =
            |one: Setting, other: Setting| misuse!("give only one of {} and {}", one, other);
        if directed && undirected {
            return Err(clash(Setting::Directed, Setting::Undirected));
        } else if simple && multigraph {
            return Err(clash(Setting::Simple, Setting::Multigraph));
        }
        let others = [
            (Setting::Data, !self.data.is_empty()),
            (Setting::Define, !self.assignments.is_empty()),
            (Setting::Root, self.root.is_some()),
            (Setting::Deadlocks, self.wants_deadlocks),
            (Setting::MissionTime, self.mission_time.is_some()),
        ];
        let others =
            others.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting));
        // What takes a family checks the options of that.
        let of_family = self.subgraphs.given().filter(|_| !settings.contains(&Setting::Family));
        let mut given = others.chain(self.reading.given()).chain(of_family);
        given.find(|setting| !settings.contains(setting)).map_or(Ok(()), |setting| {
            Err(ProblemError::misplaced(setting, format!("the source is {what}")))
        })
    }

    /// The root that was chosen, by its name or its number after a `#`, or else all of them.
    pub(super) fn chosen<T: Clone>(&self, roots: &[(String, T)]) -> Result<Vec<(String, T)>> {
        let Some(name) = &self.root else { return Ok(roots.to_vec()) };
        let place =
            name.strip_prefix('#').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let root = roots.iter().find(|root| root.0 == *name).or_else(|| roots.get(place?));
        let Some(root) = root else {
            let known = describe_roots(&names_of_roots(roots));
            let cause = format!("there is no root {}: {known}", excerpt(name));
            return Err(ProblemError::UnknownName { option: Setting::Root, cause: cause.into() });
        };
        Ok(vec![root.clone()])
    }
}
