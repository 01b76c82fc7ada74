//! Pictures of diagrams: their nodes, or their width by level if they are too large to read.

pub(crate) mod chart;
mod dot;
mod graph;
mod layout;
mod svg;

use graph::Graph;
use pleach_base::{Error, Map, Result};
use pleach_names::{Label, Values};

use crate::{AnyDiagram, Diagram, Kind, Manager, Mtdd, Var};

/// The most rows of a picture of widths. Each then stands for several levels, so that it fits about two screens.
const MAX_WIDTH_ROWS: usize = 100;

/// A drawing of one or more diagrams of one manager. A node that several of them have is drawn once.
///
/// Variables and values go by the names that they were declared with, or that they have in the source that the diagram was
/// compiled from. For a Boolean variable the edge for 0 is dashed, and the edge for 1 is solid. Other edges are labelled with
/// their values.
///
/// ```
/// # use pleach_core::{Manager, Picture};
/// let dd = Manager::new();
/// let ((_, a), (_, b)) = (dd.named_bool_var("a")?, dd.named_bool_var("b")?);
/// let adder = Picture::new().root("sum", &(&a ^ &b)).root("carry", &(&a & &b));
/// assert!(adder.false_terminal(true).to_svg()?.contains(">carry<"));
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Picture {
    roots: Vec<(String, Drawn)>,
    /// These take the place of the manager's own.
    labels: Option<Map<Var, Label>>,
    has_false_terminal: bool,
}

/// What a [`Picture`] can show. `From` makes it of a diagram of any kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Drawn {
    /// A BDD, ZDD or MDD.
    Set(AnyDiagram),
    /// A diagram with numeric leaves.
    Numbers(Mtdd),
}

impl<D: Into<AnyDiagram>> From<D> for Drawn {
    fn from(diagram: D) -> Self {
        Self::Set(diagram.into())
    }
}

impl From<Mtdd> for Drawn {
    fn from(diagram: Mtdd) -> Self {
        Self::Numbers(diagram)
    }
}

impl Drawn {
    fn manager(&self) -> &Manager {
        match self {
            Self::Set(diagram) => diagram.manager(),
            Self::Numbers(diagram) => diagram.manager(),
        }
    }

    fn kind(&self) -> String {
        match self {
            Self::Set(diagram) => format!("{:?}", diagram.kind()).to_uppercase(),
            Self::Numbers(_) => "MTDD".into(),
        }
    }
}

/// What a picture shows.
enum Content {
    Nodes(Graph),
    /// A heading, and the most nodes on each stretch of levels.
    Widths(String, Vec<(String, usize)>),
}

impl Picture {
    /// A picture with no diagram yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a diagram. Its name, which may be empty, is written above its root.
    pub fn root(mut self, name: impl Into<String>, diagram: &(impl Clone + Into<Drawn>)) -> Self {
        self.roots.push((name.into(), diagram.clone().into()));
        self
    }

    /// Whether to draw the false terminal and the edges to it, as textbooks do. By default they are left out. The zero of
    /// an [`Mtdd`] is always drawn.
    pub fn false_terminal(self, is_drawn: bool) -> Self {
        Self { has_false_terminal: is_drawn, ..self }
    }

    /// Names the variables and their values by these labels, and not by the manager's.
    #[doc(hidden)]
    pub fn labelled(self, labels: impl IntoIterator<Item = (Var, Label)>) -> Self {
        Self { labels: Some(labels.into_iter().collect()), ..self }
    }

    fn label(&self, manager: &Manager, var: Var) -> Label {
        let given = self
            .labels
            .as_ref()
            .map_or_else(|| manager.label_of(var), |all| all.get(&var).cloned());
        given
            .unwrap_or_else(|| Label::new(format!("x{}", var.index()), Values::of_size(var.size())))
    }

    /// A variable that a path skips is free in a BDD and 0 in a ZDD, so a picture of several kinds says which each is.
    fn with_kinds(&self) -> Self {
        let mut picture = self.clone();
        if self.roots.iter().any(|(_, root)| root.kind() != self.roots[0].1.kind()) {
            for (name, root) in &mut picture.roots {
                *name = format!("{name} ({})", root.kind()).trim().into();
            }
        }
        picture
    }

    /// The diagrams are drawn whole up to so many nodes, in all and on a level.
    fn content(&self, (max_nodes, max_width): (usize, usize)) -> Result<Content> {
        let Some(manager) = self.roots.first().map(|(_, root)| root.manager()) else {
            return Err(Error::InvalidArgument("there is no diagram to draw".into()));
        };
        if self.labels.is_none() {
            manager.check_names()?;
        }
        let (mut sets, mut numeric) = (Vec::new(), Vec::new());
        for (_, root) in &self.roots {
            manager.check_same(root.manager())?;
            match root {
                Drawn::Set(diagram) => sets.push(diagram),
                Drawn::Numbers(diagram) => numeric.push(diagram),
            }
        }
        let mut widths = AnyDiagram::shared_nodes(manager, sets.into_iter())?.widths;
        let (numeric_widths, leaves) = Mtdd::shared_widths(manager, &numeric)?;
        widths.iter_mut().zip(numeric_widths).for_each(|(width, level)| *width += level.1);
        let (nodes, diagrams) = (widths.iter().sum::<usize>(), self.roots.len());
        let widest = widths.iter().copied().fold(leaves, usize::max);
        if nodes.max(diagrams) <= max_nodes && widest <= max_width {
            return Graph::new(&self.with_kinds(), manager).map(Content::Nodes);
        }
        let levels = Vec::from_iter(manager.variables().into_iter().zip(widths));
        let row = |levels: &[(Var, usize)]| {
            let [first, last] =
                [0, levels.len() - 1].map(|at| self.label(manager, levels[at].0).name);
            let name = if levels.len() == 1 { first } else { format!("{first} … {last}") };
            (name, levels.iter().map(|level| level.1).max().unwrap_or(0))
        };
        let shared = if diagrams > 1 { format!(", in {diagrams} diagrams") } else { String::new() };
        let heading = format!("Width by level: {nodes} nodes on {} levels{shared}", levels.len());
        let levels_in_row = levels.len().div_ceil(MAX_WIDTH_ROWS).max(1);
        let leaves = (leaves > 0).then(|| ("leaves".into(), leaves));
        Ok(Content::Widths(heading, levels.chunks(levels_in_row).map(row).chain(leaves).collect()))
    }
}

impl AnyDiagram {
    /// [`Diagram::to_svg`].
    pub fn to_svg(&self) -> Result<String> {
        Picture::new().root("", self).to_svg()
    }

    /// [`Diagram::to_dot`].
    pub fn to_dot(&self) -> Result<String> {
        Picture::new().root("", self).to_dot()
    }
}

impl<K: Kind> Diagram<K> {
    /// A drawing, as SVG. [`Picture`] says how to read it, and can draw several diagrams or the false terminal.
    pub fn to_svg(&self) -> Result<String> {
        self.any().to_svg()
    }

    /// The same in Graphviz's DOT language.
    pub fn to_dot(&self) -> Result<String> {
        self.any().to_dot()
    }
}

impl Mtdd {
    /// A drawing, as SVG. [`Picture`] says how to read it, and can draw several diagrams.
    pub fn to_svg(&self) -> Result<String> {
        Picture::new().root("", self).to_svg()
    }

    /// The same in Graphviz's DOT language.
    pub fn to_dot(&self) -> Result<String> {
        Picture::new().root("", self).to_dot()
    }
}
