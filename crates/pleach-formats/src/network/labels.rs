//! A network's edges or vertices as the variables of a family.

use pleach_base::{Map, message};
use pleach_names::{Ends, Label, Names, Values, Weights};

use super::{Attributes, Network, doubtful_name, link, plain_ends};

impl Network {
    /// Each vertex by its id, and by its first label that no other has.
    fn vertex_labels(&self, values: &Values) -> Vec<Label> {
        let mut uses = Map::<&str, usize>::default();
        for (label, _) in &self.labels {
            *uses.entry(label).or_default() += 1;
        }
        let mut vertices =
            Vec::from_iter(self.names.iter().map(|id| Label::new(id, values.clone())));
        for (label, vertex) in self.labels.iter().rev().filter(|(label, _)| uses[&**label] == 1) {
            vertices[*vertex].aliases = vec![label.clone()];
        }
        vertices
    }

    fn table(&self, labels: impl Iterator<Item = Label>, attributes: &Attributes) -> Names {
        let mut names = Names::from_iter(labels);
        names.doubt = self.doubt_about_names.clone();
        names.ambiguous_vertex = doubtful_name(&self.names, &self.labels).map(Into::into);
        for (name, numbers) in attributes {
            let weights = numbers.iter().map(|&(place, number)| ((place, 1), number));
            names.attributes.insert(name.clone(), Weights::from_iter(weights));
        }
        names
    }

    /// A label for each vertex, with these values. Booleans have the attributes of the vertices as weights.
    pub fn names_of_vertices(&self, values: &Values) -> Names {
        let attributes =
            if *values == Values::Boolean { &self.vertex_attributes } else { &Attributes::new() };
        self.table(self.vertex_labels(values).into_iter(), attributes)
    }

    /// A label for each edge, with their attributes as weights. An edge is named `U--V`, which may be turned round, or
    /// `U->V` if it is an arc. A parallel one adds `#2`.
    pub fn names_of_edges(&self) -> Names {
        let vertices = self.vertex_labels(&Values::Boolean);
        let is_directed = self.graph.is_directed();
        let mut met = Map::<_, usize>::default();
        met.reserve(self.graph.edges().len());
        let label = |&(a, b): &(usize, usize)| {
            let times = met.entry(plain_ends((a, b), is_directed)).or_default();
            *times += 1;
            let suffix = if *times > 1 { format!("#{times}") } else { String::new() };
            let (a, b, mut texts) = (&vertices[a], &vertices[b], Vec::with_capacity(2));
            for (a, b) in [(&a.name, &b.name)].into_iter().chain(a.aliases.iter().zip(&b.aliases)) {
                texts.push([a, link(is_directed), b, &suffix].concat());
                texts.extend((!is_directed).then(|| [b, "--", a, &suffix].concat()));
            }
            Label::new(texts.remove(0), Values::Boolean).with_aliases(texts)
        };
        let mut names = self.table(self.graph.edges().iter().map(label), &self.attributes);
        for (name, doubt) in &self.doubts {
            let place =
                doubt.line().map_or_else(String::new, |line| format!("line {line} of the graph: "));
            names.attributes.entry(name.clone()).or_default().doubt =
                Some(message!("{place}{}", doubt.cause().clone()));
        }
        let of_edges = self.graph.edges().iter().map(|&ends| ends.into()).collect();
        names.ends = Some(Ends { vertices, of_edges, is_directed });
        names
    }
}
