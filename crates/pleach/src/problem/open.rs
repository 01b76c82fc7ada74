//! From the name of a source and its options to a problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach_core::Manager;
use pleach_formats::{
    Archive, Dimacs, DnnfArchive, Format, Input, Network, ReadOptions, Saved, read_netlist,
};
use pleach_frontier::graph::Graph;
use pleach_minizinc::FlatZinc;
use pleach_sliding::Instance;
use pleach_sudoku::{Grid, Puzzles, Rules, SudokuSolver};

use super::Problem;
use super::error::{ProblemError, Result};
use super::puzzle::Puzzle;
use super::source::{Source, check_size};
use super::subgraphs::Subgraphs;
use super::warnings::Warnings;

/// No problem of the form `name:N` could be finished past this size, and setting one up takes time.
const LARGEST_SIZE: u32 = 256;

/// A vertex of a grid, with its name and its edges.
const GRID_VERTEX_BYTES: usize = 128;

/// The options of a source, and the limits that it is read under.
#[derive(Clone)]
#[must_use]
pub struct ProblemBuilder {
    pub(super) source: PathBuf,
    pub(super) manager: Manager,
    format: Option<Format>,
    content: Option<Arc<[u8]>>,
    pub(super) reading: ReadOptions,
    data: Vec<PathBuf>,
    assignments: Vec<String>,
    pub(super) root: Option<String>,
    subgraphs: Subgraphs,
    pub(super) warnings: Arc<Warnings>,
}

impl std::fmt::Debug for ProblemBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("ProblemBuilder").field(&self.source).finish()
    }
}

/// Digits as a number, which is the greatest there is if it would be greater.
fn whole_number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

fn size(name: &str, text: &str) -> Result<u32> {
    match whole_number(text) {
        None => Err(ProblemError::Misuse(format!(
            "expected a whole number after `{name}:`, found {text:?}"
        ))),
        Some(size) if size <= LARGEST_SIZE as usize => Ok(size as u32),
        Some(_) => Err(ProblemError::TooLarge { source_name: name.into(), limit: LARGEST_SIZE }),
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

    /// Adds a data file of a MiniZinc model.
    pub fn data(mut self, file: impl Into<PathBuf>) -> Self {
        self.data.push(file.into());
        self
    }

    /// Adds assignments to the parameters of a MiniZinc model, such as `n=8;k=3`.
    pub fn define(mut self, assignments: impl Into<String>) -> Self {
        self.assignments.push(assignments.into());
        self
    }

    /// Takes one diagram of a file that has several, or one output of a circuit: by its name, or `#1` for the first.
    pub fn root(self, name: impl Into<String>) -> Self {
        Self { root: Some(name.into()), ..self }
    }

    /// Picks the family of a graph, or filters one that was saved.
    pub fn subgraphs(self, subgraphs: Subgraphs) -> Self {
        Self { subgraphs, ..self }
    }

    /// Calls `listener` with each warning as it arises. [`Problem::warnings`] has them in any case.
    pub fn on_warning(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warnings: Warnings::heard_by(Box::new(listener)), ..self }
    }

    /// Whether [`open`](Self::open) will run MiniZinc, which it ends if the budget is cancelled.
    #[doc(hidden)]
    pub fn runs_minizinc(&self) -> bool {
        self.format.or_else(|| Format::of_path(&self.source)) == Some(Format::MiniZinc)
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
        let input = input.memory_limit(self.manager.limits().memory().limit()).options(reading);
        Ok(input.on_warning(|warning| self.warnings.give(warning)))
    }

    fn one_puzzle(&self, path: &Path) -> Result<Grid> {
        let input = self.input(path)?;
        let name = input.name().to_owned();
        let place = |puzzle: &Grid| format!("{name}:{}", puzzle.line().unwrap_or(1));
        let puzzles: Vec<Grid> =
            Puzzles::new(input).take(2).collect::<std::result::Result<_, _>>()?;
        let [puzzle] = &puzzles[..] else {
            let place = puzzles.last().map_or_else(String::new, place);
            let cause = "expected one puzzle, found a second: `pleach sudoku count` takes many";
            return Err(ProblemError::Misuse(format!("{place}: {cause}")));
        };
        SudokuSolver::check_boxes(puzzle, &self.manager).map_err(|error| match error {
            pleach_core::Error::InvalidArgument(cause) => {
                ProblemError::Misuse(format!("{}: {cause}", place(puzzle)))
            }
            limit => limit.into(),
        })?;
        if let Some(clash) = Rules::for_puzzle(puzzle)?.clash(puzzle) {
            self.warnings.give(format_args!("{}: {clash}", place(puzzle)));
        }
        Ok(puzzle.clone())
    }

    fn grid(&self, text: &str) -> Result<Network> {
        let sides = text.split_once(['x', 'X', '×']);
        let Some((rows, columns)) =
            sides.and_then(|(rows, columns)| whole_number(rows).zip(whole_number(columns)))
        else {
            let cause =
                format!("expected rows and columns after `grid:`, such as 4x5, found {text:?}");
            return Err(ProblemError::Misuse(cause));
        };
        check_size(rows.saturating_mul(columns).saturating_mul(GRID_VERTEX_BYTES), &self.manager)?;
        let mut network = Network::grid(rows, columns)?;
        if self.reading.directed {
            let grid = std::mem::replace(&mut network.graph, Graph::directed(rows * columns)?);
            for &(a, b) in grid.edges() {
                network.graph.add_edge(a, b)?;
            }
        }
        Ok(network)
    }

    /// The source of the form `name:text`, if it is one. A file wins over a source of its name only if a
    /// format is given.
    fn named(&self) -> Result<Option<Source>> {
        let is_file = self.content.is_some() || (self.source.exists() && self.format.is_some());
        let parts = self.source.to_str().and_then(|text| text.split_once(':'));
        let Some((name, text)) = parts.filter(|_| !is_file) else {
            return Ok(None);
        };
        let puzzle = match name {
            "queens" => Puzzle::Queens(size(name, text)?),
            "alldiff" => Puzzle::AllDifferent(size(name, text)?),
            "latin" => Puzzle::Latin(size(name, text)?),
            "trees" => Puzzle::Trees(size(name, text)?),
            "sudoku" => Puzzle::Sudoku(self.one_puzzle(text.as_ref())?),
            "sliding" => Puzzle::Sliding(Instance::read(self.input(text.as_ref())?)?),
            "grid" => return Ok(Some(Source::Graph(self.subgraphs.on(self.grid(text)?, self)?))),
            _ if name.len() > 1
                && name.chars().all(char::is_alphabetic)
                && !self.source.exists() =>
            {
                return Err(ProblemError::UnknownSource(name.into()));
            }
            _ => return Ok(None),
        };
        Ok(Some(Source::Puzzle(puzzle)))
    }

    /// Fails if an option for reading was given that has no meaning for a file of this format, or for a
    /// source that is no file.
    fn check_reading(&self, format: Option<Format>) -> Result<()> {
        use Format::{Cnf, Col, Edges, Gml, GraphMl, NodeLink};
        let check = |option: &str, is_given: bool, formats: &[Format], wanted: &str| {
            if is_given && !format.is_some_and(|format| formats.contains(&format)) {
                return Err(ProblemError::misplaced(
                    option,
                    &format!("the source is not {wanted}"),
                ));
            }
            Ok(())
        };
        let (options, graphs) = (&self.reading, [Gml, GraphMl, NodeLink, Col, Edges]);
        check(
            "--names",
            options.names.is_some(),
            &[Gml, GraphMl, NodeLink],
            "a GML file, GraphML or JSON",
        )?;
        check("--ends", options.ends.is_some(), &[Edges], "an edge list")?;
        check("--titles", options.titles.is_some(), &[Edges], "an edge list")?;
        check("--hash-names", options.hash_names, &[Edges], "an edge list")?;
        check("--hash-comments", options.hash_comments, &[Edges], "an edge list")?;
        check("--exact-names", options.exact_names, &graphs, "a graph file")?;
        check("--simple", options.simple, &graphs, "a graph file")?;
        check("--multigraph", options.multigraph, &graphs, "a graph file")?;
        check("--undirected", options.undirected, &graphs, "a graph file")?;
        check("--unweighted", options.unweighted, &[Cnf, Format::Pleach], "a CNF")?;
        check("--ignore-header", options.ignore_header, &[Cnf, Col], "a DIMACS file")?;
        check("--variables", options.variables.is_some(), &[Format::Nnf], "an .nnf file")?;
        let circuits = [Format::Aiger, Format::Blif, Format::Bench];
        check("--top", options.top.is_some(), &circuits, "a circuit")?;
        check("--initial", options.initial.is_some(), &circuits, "a circuit")?;
        check("--ignore-clocks", options.ignore_clocks, &circuits, "a circuit")?;
        check("--competition", options.follow_task, &[Cnf], "a CNF")?;
        check("--project", options.project.is_some(), &[Cnf, Format::FlatZinc], "a CNF or FlatZinc")
    }

    fn model(&self, model: FlatZinc) -> Source {
        for warning in model.warnings() {
            self.warnings.give(warning);
        }
        Source::Model(model)
    }

    fn read(&self) -> Result<(Source, Format)> {
        if self.runs_minizinc() && self.content.is_some() {
            return Err(ProblemError::Misuse("MiniZinc reads a model only from its file".into()));
        } else if self.runs_minizinc() {
            self.check_reading(Some(Format::MiniZinc))?;
            let files = [std::slice::from_ref(&self.source), &self.data].concat();
            let model = FlatZinc::flatten(&files, &self.assignments, &self.reading, &self.manager)?;
            return Ok((self.model(model), Format::MiniZinc));
        }
        let mut input = self.input(&self.source)?;
        let marked = match self.format {
            Some(format) => Some(format),
            None => Format::of_file(&self.source, &mut input)?,
        };
        // Only an edge list has no mark of its own, and that needs a family.
        let is_plain = self.source.extension().is_some_and(|extension| extension == "txt");
        let is_graph = is_plain || self.subgraphs != Subgraphs::default();
        let format = marked.unwrap_or(if is_graph { Format::Edges } else { Format::Cnf });
        self.check_reading(Some(format))?;
        let source = match format {
            Format::Cnf => Source::Cnf(Dimacs::read(input)?),
            Format::FlatZinc => self.model(FlatZinc::read_within(input, &self.manager)?),
            Format::Pleach => match Saved::load(input, &self.manager)? {
                Saved::Diagrams(archive) => Source::Saved(archive),
                Saved::Circuit(circuit) => Source::Dnnf(circuit),
            },
            Format::Aiger | Format::Blif | Format::Bench => {
                Source::Netlist(read_netlist(input, format)?)
            }
            Format::Nnf => Source::Dnnf(DnnfArchive::read_nnf(input, &self.manager)?),
            Format::Dddmp => Source::Saved(Archive::read_dddmp(input, &self.manager)?),
            _ => Source::Graph(self.subgraphs.on(Network::read(input, format)?, self)?),
        };
        Ok((source, format))
    }

    /// Reads the source. Nothing is compiled until a question needs it.
    pub fn open(self) -> Result<Problem> {
        if !self.runs_minizinc() && (!self.data.is_empty() || !self.assignments.is_empty()) {
            let cause = "data files and -D have no meaning here: the source is not a .mzn model";
            return Err(ProblemError::Misuse(cause.into()));
        }
        if self.reading.directed && self.reading.undirected {
            return Err(ProblemError::Misuse(
                "give only one of --directed and --undirected".into(),
            ));
        } else if self.reading.simple && self.reading.multigraph {
            return Err(ProblemError::Misuse("give only one of --simple and --multigraph".into()));
        }
        let (source, format) = match self.named()? {
            Some(_) if self.format.is_some() => {
                return Err(ProblemError::Misuse("--format has no meaning for this source".into()));
            }
            Some(source) => {
                self.check_reading(None)?;
                (source, None)
            }
            None => self.read().map(|(source, format)| (source, Some(format)))?,
        };
        let is_graph = matches!(source, Source::Graph(_));
        if self.reading.directed && !is_graph {
            return Err(ProblemError::misplaced("--directed", "the source is not a graph"));
        }
        let mut source = match &self.root {
            Some(name) => source.with_root(name)?,
            None => source,
        };
        if !is_graph && self.subgraphs != Subgraphs::default() {
            source = self.subgraphs.on_saved(&source, &self.manager)?;
        }
        Ok(Problem::new(source, format, self))
    }
}
