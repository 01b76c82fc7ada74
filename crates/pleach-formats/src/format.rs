//! The formats of files, and what the start of a file shows of its own.

use crate::archive::MAGIC;
use crate::{Input, ReadError, foreign};

/// A format that Pleach reads, by its name. It is no enum, so that a reader in another crate can have its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format(pub &'static str);

#[expect(non_upper_case_globals, reason = "they serve as an enum's variants do")]
impl Format {
    /// DIMACS CNF.
    pub const Cnf: Self = Self("cnf");
    /// A graph in GML.
    pub const Gml: Self = Self("gml");
    /// A graph in GraphML.
    pub const GraphMl: Self = Self("graphml");
    /// A graph in node-link JSON.
    pub const NodeLink: Self = Self("json");
    /// A graph in DIMACS `.col` form, or in PACE's `.gr` form.
    pub const Col: Self = Self("col");
    /// A graph as a list of edges.
    pub const Edges: Self = Self("edges");
    /// What Pleach saved.
    pub const Pleach: Self = Self("pleach");
    /// Diagrams that CUDD or OxiDD saved.
    pub const Dddmp: Self = Self("dddmp");
    /// A decision-DNNF as d4 writes it.
    pub const Nnf: Self = Self("nnf");
    /// A flat model.
    pub const FlatZinc: Self = Self("fzn");
    /// A model that MiniZinc has to flatten.
    pub const MiniZinc: Self = Self("mzn");
    /// A circuit in AIGER, as text or binary.
    pub const Aiger: Self = Self("aiger");
    /// A circuit in BLIF.
    pub const Blif: Self = Self("blif");
    /// A circuit in the form of the ISCAS benchmarks.
    pub const Bench: Self = Self("bench");
    /// A Petri net in PNML.
    pub const Pnml: Self = Self("pnml");
    /// A feature model in UVL.
    pub const Uvl: Self = Self("uvl");
    /// A feature model in FeatureIDE's XML.
    pub const FeatureIde: Self = Self("featureide");
    /// Fault trees in the Open-PSA Model Exchange Format.
    pub const OpenPsa: Self = Self("open-psa");
}

/// The start of a file, which may show its format.
pub struct Start {
    bytes: Vec<u8>,
    /// In lower case.
    text: String,
}

impl Start {
    /// That of `input`, of which nothing is used up.
    pub fn of(input: &mut Input<'_>) -> Result<Self, ReadError> {
        let bytes = input.peek()?;
        Ok(Self { text: String::from_utf8_lossy(&bytes).to_lowercase().trim_start().into(), bytes })
    }

    /// The error that names the format, if this or the extension shows one that Pleach does not read.
    pub fn refusal(&self, extension: &str, input: &Input<'_>) -> Option<ReadError> {
        let format = foreign::of_content(&self.bytes).or_else(|| foreign::of_extension(extension));
        format.map(|format| input.foreign(format))
    }

    /// Those that are not blank, and are no comment by `#` or `%`.
    fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        let lines = self.text.split(['\n', '\r']).map(str::trim);
        lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '%']))
    }

    fn first_line(&self) -> &str {
        self.lines().next().unwrap_or_default()
    }

    /// The words of the first line that is no comment of DIMACS either.
    fn header(&self) -> Vec<&str> {
        let line = self.lines().find(|line| !line.starts_with('c'));
        line.unwrap_or_default().split_whitespace().collect()
    }

    /// The kind of problem in a header such as `p cnf 3 2`.
    fn dimacs_kind(&self) -> Option<&str> {
        let ["p", kind, size, _, ..] = self.header()[..] else { return None };
        (kind.len() > 1 && size.bytes().all(|byte| byte.is_ascii_digit())).then_some(kind)
    }

    /// Whether it has the mark of one of the formats of this crate. An edge list has none.
    pub fn shows(&self, format: Format) -> bool {
        let (text, first) = (&self.text, self.first_line());
        let words = Vec::from_iter(first.split_whitespace());
        let has_tag =
            |tags: [&str; 2]| text.starts_with('<') && tags.iter().any(|tag| text.contains(tag));
        match format {
            Format::Pleach => self.bytes.starts_with(MAGIC),
            Format::GraphMl => text.starts_with('<') && text.contains("<graphml"),
            Format::Pnml => has_tag(["<pnml", ":pnml"]),
            Format::FeatureIde => has_tag(["<featuremodel", "<extendedfeaturemodel"]),
            Format::OpenPsa => has_tag(["<opsa-mef", "<open-psa"]),
            Format::Uvl => {
                let code = self.lines().filter_map(|line| line.split("//").next());
                let code = Vec::from_iter(code.map(str::trim).filter(|line| !line.is_empty()));
                let opens = |line: &&str| {
                    line.starts_with("/*")
                        || line.starts_with("namespace ")
                        || ["features", "imports", "include"].contains(line)
                };
                code.first().is_some_and(opens) && code.contains(&"features")
            }
            Format::NodeLink => {
                let has_key = |key: &&str| text.contains(&format!("\"{key}\""));
                text.starts_with('{')
                    && ["nodes", "edges", "links", "multigraph"].iter().any(has_key)
            }
            Format::Dddmp => {
                matches!(self.header()[..], [".ver", version, ..] if version.starts_with("dddmp"))
            }
            Format::Aiger => {
                matches!(&words[..], ["aag" | "aig", sizes @ ..]
                    if sizes.len() >= 5 && sizes.iter().all(|size| size.parse::<u64>().is_ok()))
            }
            Format::Blif => matches!(words[..], [".model" | ".inputs", ..]),
            Format::Bench => {
                let code = first.split('#').next().unwrap_or_default().trim_end();
                let call = code.strip_suffix(')').and_then(|call| call.split_once('('));
                call.is_some_and(|(word, name)| {
                    matches!(word.trim(), "input" | "output") && !name.contains('(')
                })
            }
            Format::Nnf => {
                let is_closed = |line: &str| {
                    line.starts_with('c') || line.ends_with(" 0") || line.ends_with("\t0")
                };
                matches!(self.header()[..], ["o" | "a" | "t" | "f", "1", "0"])
                    && self.lines().rev().skip(1).all(is_closed)
            }
            Format::FlatZinc => {
                let items =
                    "predicate ,array [,array[,var ,constraint ,solve ,int: ,bool: ,set of ";
                items.split(',').any(|item| first.starts_with(item)) && first.contains([';', ':'])
            }
            Format::Cnf => {
                // A long list of names may hide the header.
                let is_comment = |line: &str| line == "c" || line.starts_with("c ");
                let is_all_comments =
                    || self.lines().count() > 100 && self.lines().rev().skip(1).all(is_comment);
                self.dimacs_kind().map_or_else(is_all_comments, |kind| kind.ends_with("cnf"))
            }
            Format::Col => self.dimacs_kind().is_some_and(|kind| !kind.ends_with("cnf")),
            Format::Gml => {
                let start: String = self.lines().take(8).flat_map(str::split_whitespace).collect();
                let opens =
                    ["graph[", "creator\"", "version"].iter().any(|key| start.starts_with(key));
                opens && start.contains("graph[")
            }
            _ => false,
        }
    }
}
