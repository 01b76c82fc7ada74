//! Which format a file has.

use std::path::Path;

use crate::archive::MAGIC;
use crate::{Input, ReadError, foreign, netlist};

/// A format that Pleach reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// DIMACS CNF.
    Cnf,
    /// A graph in GML.
    Gml,
    /// A graph in DIMACS `.col` form, or in PACE's `.gr` form.
    Col,
    /// A graph as a list of edges.
    Edges,
    /// Diagrams that Pleach saved.
    Pleach,
    /// Diagrams that CUDD or OxiDD saved.
    Dddmp,
    /// A flat model.
    FlatZinc,
    /// A model that MiniZinc has to flatten.
    MiniZinc,
    /// A decision-DNNF as d4 writes it.
    Nnf,
    /// A circuit in AIGER, as text or binary.
    Aiger,
    /// A circuit in BLIF.
    Blif,
    /// A circuit in the form of the ISCAS benchmarks.
    Bench,
    /// A graph in GraphML.
    GraphMl,
    /// A graph in node-link JSON.
    NodeLink,
}

/// A file's extension in lower case, before any `.gz` or `.xz`.
fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let (_, extension) = name.trim_end_matches(".gz").trim_end_matches(".xz").rsplit_once('.')?;
    Some(extension.to_owned())
}

impl Format {
    /// The format of `input`, which was opened from `path`: by the extension, or else by the content.
    /// Nothing is used up. A known format that Pleach does not read is an error that names it.
    #[doc(hidden)]
    pub fn of_file(
        path: impl AsRef<Path>,
        input: &mut Input<'_>,
    ) -> Result<Option<Self>, ReadError> {
        let by_path = Self::of_path(&path);
        if let Some(by_content) = Self::of_content(input)? {
            return Ok(by_path.or(Some(by_content)));
        }
        let by_extension = || foreign::of_extension(&extension(path.as_ref())?);
        match foreign::of_content(&input.peek()?).or_else(by_extension) {
            Some(format) => Err(input.foreign(format)),
            None => Ok(by_path),
        }
    }

    /// The format that a file's extension stands for, with any `.gz` or `.xz` after it. Extensions
    /// such as `.txt`, `.gr` and `.dimacs` stand for several, and give none.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match &*extension(path.as_ref())? {
            "cnf" => Some(Self::Cnf),
            "gml" => Some(Self::Gml),
            "graphml" => Some(Self::GraphMl),
            "pleach" => Some(Self::Pleach),
            "dddmp" => Some(Self::Dddmp),
            "fzn" => Some(Self::FlatZinc),
            "mzn" => Some(Self::MiniZinc),
            "nnf" => Some(Self::Nnf),
            "aag" | "aig" => Some(Self::Aiger),
            "blif" => Some(Self::Blif),
            "bench" => Some(Self::Bench),
            "col" => Some(Self::Col),
            "edges" | "edgelist" | "csv" | "tsv" => Some(Self::Edges),
            _ => None,
        }
    }

    /// The format that the start of `input` shows. Nothing is used up. An edge list has no mark of
    /// its own, so it gives none.
    pub fn of_content(input: &mut Input<'_>) -> Result<Option<Self>, ReadError> {
        let start = input.peek()?;
        if start.starts_with(MAGIC) {
            return Ok(Some(Self::Pleach));
        }
        let start = String::from_utf8_lossy(&start).to_lowercase();
        let has_key = |key: &&str| start.contains(&format!("\"{key}\""));
        match start.trim_start().chars().next() {
            Some('<') if start.contains("<graphml") => return Ok(Some(Self::GraphMl)),
            Some('{') if ["nodes", "edges", "links", "multigraph"].iter().any(has_key) => {
                return Ok(Some(Self::NodeLink));
            }
            _ => {}
        }
        let lines = start.split(['\n', '\r']).map(str::trim);
        let lines = lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '%']));
        let header = lines.clone().find(|line| !line.starts_with('c')).unwrap_or_default();
        if header.starts_with(".ver dddmp") {
            return Ok(Some(Self::Dddmp));
        } else if let Some(format) = lines.clone().next().and_then(netlist::of_first_line) {
            return Ok(Some(format));
        }
        if let ["o" | "a" | "t" | "f", "1", "0"] = header.split_whitespace().collect::<Vec<_>>()[..]
        {
            let is_closed =
                |line: &str| line.starts_with('c') || line.ends_with(" 0") || line.ends_with("\t0");
            if lines.clone().rev().skip(1).all(is_closed) {
                return Ok(Some(Self::Nnf));
            }
        }
        let starts_item = [
            "predicate ",
            "array [",
            "array[",
            "var ",
            "constraint ",
            "solve ",
            "int: ",
            "bool: ",
            "set of ",
        ];
        if lines.clone().next().is_some_and(|line| {
            starts_item.iter().any(|start| line.starts_with(start))
                && (line.contains(';') || line.contains(':'))
        }) {
            return Ok(Some(Self::FlatZinc));
        }
        let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        if let ["p", kind, vertices, _, ..] = header.split_whitespace().collect::<Vec<_>>()[..]
            && kind.len() > 1
            && is_count(vertices)
        {
            return Ok(Some(if kind.ends_with("cnf") { Self::Cnf } else { Self::Col }));
        }
        let start: String = lines.clone().take(8).flat_map(str::split_whitespace).collect();
        let opens = ["graph[", "creator\"", "version"].iter().any(|key| start.starts_with(key));
        let is_comment = |line: &str| line == "c" || line.starts_with("c ");
        let is_all_comments = lines.clone().count() > 100 && lines.rev().skip(1).all(is_comment);
        Ok((opens && start.contains("graph["))
            .then_some(Self::Gml)
            .or(is_all_comments.then_some(Self::Cnf)))
    }
}
