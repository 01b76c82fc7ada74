//! What a user says about a file that could be read in more than one way.

use encoding_rs::Encoding;
use pleach_base::{Error, Message, Setting, message};

use crate::error::mismatch;

/// The two values of an option that settle a doubt, for a message.
pub(crate) fn either(setting: Setting, first: &str, second: &str) -> Message {
    message!("{} or {}", setting.to(first), setting.to(second))
}

/// What names a vertex of a GML, GraphML or JSON file, or a node of a Petri net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VertexNames {
    /// Its `id`.
    Id,
    /// Its `label`, or else the `name` that igraph and PNML write.
    Label,
}

/// What stands before the fraction of a number. The other mark groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1,200.5`.
    Point,
    /// `1.200,5`.
    Comma,
}

/// An encoding of text. It is parsed from a WHATWG label, such as `windows-1252` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(pub(crate) &'static Encoding);

impl std::fmt::Display for Charset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.name())
    }
}

impl std::str::FromStr for Charset {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let cause = || mismatch("an encoding such as windows-1252", label);
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| Error::InvalidArgument(cause()))
    }
}

/// Where a latch starts whose file gives it no initial value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InitialValue {
    /// At 0.
    Zero,
    /// At either value.
    Any,
}

/// Settles what a file leaves in doubt. Each reader takes the fields that concern its format.
///
/// ```
/// # use pleach_formats::{Format, Input, Network, ReadOptions};
/// let mut options = ReadOptions::default();
/// options.ends = Some(["here".into(), "there".into()]);
/// let text = "link,here,there\n1,Mill,Quay\n";
/// let input = Input::new("roads.csv", text.as_bytes()).options(options);
/// assert_eq!(Network::read(input, Format::Edges)?.names(), ["Mill", "Quay"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding of a text that has no byte order mark.
    pub charset: Option<Charset>,
    /// What names a vertex in GML, GraphML or JSON. By default its id does, and its label selects it too. In PNML, the
    /// default is the name.
    pub names: Option<VertexNames>,
    /// The columns of an edge list that hold the ends: each is a title, or a number from 1.
    pub ends: Option<[String; 2]>,
    /// Whether the first row of an edge list has the titles of its columns.
    pub titles: Option<bool>,
    /// In an edge list, `#`, `%` and `//` start a comment only if a space follows.
    pub hash_names: bool,
    /// In an edge list, every line that starts with `#`, `%` or `//` is a comment, even one that looks like an edge.
    pub hash_comments: bool,
    /// In an edge list, names such as `2` and `2.0`, `Bergen` and `bergen`, or `NA` are all vertices of their own.
    pub exact_names: bool,
    /// Merges parallel edges, and drops loops.
    pub simple: bool,
    /// Takes an edge that is listed twice for two parallel edges.
    pub multigraph: bool,
    /// Reads the arcs of a directed file as edges. Two opposite arcs become one edge, unless `multigraph` is set.
    pub undirected: bool,
    /// Reads each edge as an arc from its first vertex to its second. One that goes both ways becomes two arcs.
    pub directed: bool,
    /// Gives a directed graph for a file that says it is one. Without this or one of the two before, that is an error.
    pub allows_arcs: bool,
    /// How to read `1,200` and `1.200` in an edge list, a `.col` file or a file of weights.
    pub decimal: Option<DecimalMark>,
    /// Accepts a DIMACS file that may be cut off, such as one with fewer clauses or edges than its header says.
    pub ignore_header: bool,
    /// Sets aside the weights of a CNF, whatever its `c t` line says.
    pub unweighted: bool,
    /// Whether the `c ind` and `c p show` lines of a CNF project it, whatever its `c t` line says. For FlatZinc,
    /// whether only the output variables tell solutions apart, or all that the modeller declared.
    pub project: Option<bool>,
    /// A CNF's `c t mc` or `c t wmc` line sets all of those aside, as in the model counting competition.
    #[doc(hidden)]
    pub follow_task: bool,
    /// The number of variables of an `.nnf` file, which leaves out those that are free.
    pub variables: Option<usize>,
    /// The model of a BLIF file that is the circuit. By default it is the one that no other uses.
    pub top: Option<String>,
    /// Where the latches of a circuit start that have no initial value in its file.
    pub initial: Option<InitialValue>,
    /// Has all latches of a circuit step together, whatever their types and clocks.
    pub ignore_clocks: bool,
}

impl ReadOptions {
    /// The options that are given, of those that have a meaning only for some formats.
    #[doc(hidden)]
    pub fn given(&self) -> impl Iterator<Item = Setting> {
        let all = [
            (Setting::Names, self.names.is_some()),
            (Setting::Ends, self.ends.is_some()),
            (Setting::Titles, self.titles.is_some()),
            (Setting::HashNames, self.hash_names),
            (Setting::HashComments, self.hash_comments),
            (Setting::ExactNames, self.exact_names),
            (Setting::Simple, self.simple),
            (Setting::Multigraph, self.multigraph),
            (Setting::Undirected, self.undirected),
            (Setting::Directed, self.directed),
            (Setting::IgnoreHeader, self.ignore_header),
            (Setting::Unweighted, self.unweighted),
            (Setting::Project, self.project.is_some()),
            (Setting::Competition, self.follow_task),
            (Setting::Variables, self.variables.is_some()),
            (Setting::Top, self.top.is_some()),
            (Setting::Initial, self.initial.is_some()),
            (Setting::IgnoreClocks, self.ignore_clocks),
        ];
        all.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting))
    }
}
