//! The forms of a graph's family.

use std::collections::BTreeMap;
use std::sync::Arc;

use pleach_base::{Set, ones};
use pleach_core::stepping::depth_first;
use pleach_core::{BigUint, DiagramKind, Intersection, Manager, Result, Sense, Spec, Var};
use pleach_dp::{Search, Weighted};
use pleach_formats::Network;
use pleach_frontier::Order;
use pleach_frontier::graph::{Family, Graph, VertexFamily};
use pleach_logic::Cnf;
use pleach_names::Names;
use pleach_solver::{Model, NamedModel};

use crate::problem::engines::first::{Sparse, Wanted};
use crate::problem::source::{Filter, Forms, Lazy, Literal, Rooted, Shape, Shortcut, Walk};
use crate::problem::units::Units;

/// A graph is counted twice for each edge that is required. Past these, the slower walk of a filter costs less.
const MOST_REQUIRED: usize = 3;

/// Each state of a count by cost has a number for each unit, so past these a diagram takes less memory.
const MOST_UNITS: i128 = 1 << 12;

/// What a clause of two literals takes, with the copies that engines make.
const CLAUSE_BYTES: usize = 128;

pub(super) struct EdgeSets {
    pub(super) network: Arc<Network>,
    pub(super) family: Family,
    /// Whether the sets that lack an edge are those of the graph without it. A graph has other partitions then, not fewer.
    pub(super) is_hereditary: bool,
}

fn with_value(assumed: &[Literal], wanted: i64) -> impl Iterator<Item = usize> {
    assumed.iter().filter(move |(_, value)| *value == wanted).map(|&(edge, _)| edge)
}

/// Searches a spec that has a variable for each label, whose values have the numbers from `first` on.
fn search(
    (spec, vars): (impl Spec, Vec<Var>),
    first: i64,
    filter: Filter<'_>,
    Wanted { count, prices }: Wanted<'_>,
    dd: &Manager,
) -> Result<Vec<Sparse>> {
    // The variables were declared in the order of the spec.
    let mut places = Vec::from_iter(0..vars.len());
    places.sort_unstable_by_key(|&place| vars[place]);
    let literal = |position: usize, value: u32| (places[position], first + i64::from(value));
    let spec = Intersection::new(spec, filter(dd, &vars)?)?;
    let found = match prices {
        Some(prices) => {
            let cost = |position, value| prices.of(literal(position, value)) as i64;
            let _costs = dd
                .limits()
                .memory()
                .reserve(vars.iter().map(|var| 8 * (var.size() as usize + 8)).sum())?;
            let best = Search::new(&Weighted::new(spec, Sense::Minimize, cost))
                .limits_of(dd)
                .best(count)?;
            best.into_iter()
                .map(|found| {
                    found.moves.into_iter().enumerate().filter(|&(_, value)| value > 0).collect()
                })
                .collect()
        }
        None => depth_first(spec, count, dd.limits())?,
    };
    let by_place = |nonzeros: Vec<(usize, u32)>| {
        let zeros = if first == 0 { 0 } else { places.len() };
        let values = (0..zeros).map(|position| (position, 0)).chain(nonzeros);
        let numbers = BTreeMap::from_iter(values.map(|(position, value)| literal(position, value)));
        numbers.into_iter().collect()
    };
    Ok(found.into_iter().map(by_place).collect())
}

impl Walk for EdgeSets {
    fn build(&self, shape: Shape, dd: &Manager) -> Result<Rooted> {
        let (graph, kind) = (&self.network.graph, shape.kind.unwrap_or(DiagramKind::Zdd));
        let vars = graph.declare(dd, &self.family, shape.order)?;
        Ok((graph.build_as(kind, dd, &self.family, &vars)?, vars))
    }

    /// The order is that of the whole graph, so a seed gives the same samples either way.
    fn build_assuming<'a>(&'a self, shape: Shape, assumed: &'a [Literal]) -> Shortcut<'a, Rooted> {
        let (graph, gone) = (&self.network.graph, Set::from_iter(with_value(assumed, 0)));
        (self.is_hereditary && !gone.is_empty()).then_some(Box::new(move |dd| {
            let vars = graph.declare(dd, &self.family, shape.order)?;
            let edges = (0..vars.len()).filter(|edge| !gone.contains(edge));
            let left = Vec::from_iter(edges.map(|edge| vars[edge]));
            let smaller = graph.filtered(&|edge| !gone.contains(&edge))?;
            let kind = shape.kind.unwrap_or(DiagramKind::Zdd);
            Ok((smaller.build_as(kind, dd, &self.family, &left)?, vars))
        }))
    }

    fn build_filtered<'a>(&'a self, shape: Shape, filter: Filter<'a>) -> Shortcut<'a, Rooted> {
        Some(Box::new(move |dd| {
            let (graph, kind) = (&self.network.graph, shape.kind.unwrap_or(DiagramKind::Zdd));
            let vars = graph.declare(dd, &self.family, shape.order)?;
            Ok((graph.build_filtered(kind, dd, &self.family, &vars, filter(dd, &vars)?)?, vars))
        }))
    }

    /// An edge is left out by taking it from the graph, and the sets that have it are all but those without it.
    fn count<'a>(&'a self, assumed: &'a [Literal]) -> Shortcut<'a, BigUint> {
        let required = Vec::from_iter(with_value(assumed, 1));
        let is_quick =
            assumed.is_empty() || (self.is_hereditary && required.len() <= MOST_REQUIRED);
        is_quick.then_some(Box::new(move |dd| {
            // The sums over even and odd sets of the required edges that are taken out too.
            let mut sums = [BigUint::ZERO; 2];
            for set in 0u64..1 << required.len() {
                let taken_out = ones(set).map(|place| required[place as usize]);
                let gone = Set::from_iter(with_value(assumed, 0).chain(taken_out));
                let smaller = self.network.graph.filtered(&|edge| !gone.contains(&edge))?;
                sums[set.count_ones() as usize % 2] +=
                    smaller.count(dd, &self.family, Order::Auto)?;
            }
            let [even, odd] = sums;
            Ok(even - odd)
        }))
    }

    fn count_filtered<'a>(&'a self, filter: Filter<'a>) -> Shortcut<'a, BigUint> {
        Some(Box::new(move |dd| {
            let vars = self.network.graph.declare(dd, &self.family, Order::Auto)?;
            self.network.graph.count_filtered(dd, &self.family, &vars, filter(dd, &vars)?)
        }))
    }

    fn count_by_cost(&self, units: &Units) -> Shortcut<'_, Vec<BigUint>> {
        let graph = &self.network.graph;
        let costs = units.of_booleans(graph.edges().len())?;
        let most = u64::try_from(units.most).ok()?;
        let is_narrow = units.most <= MOST_UNITS || costs.iter().all(|&cost| cost <= 1);
        is_narrow.then_some(Box::new(move |dd| graph.count_by_cost(dd, &self.family, &costs, most)))
    }

    fn walk<'a>(&'a self, filter: Filter<'a>, wanted: Wanted<'a>) -> Shortcut<'a, Vec<Sparse>> {
        Some(Box::new(move |dd| {
            search(self.network.graph.search_spec(dd, &self.family)?, 0, filter, wanted, dd)
        }))
    }

    /// The edges from the middle of a narrow order outwards, as those tell most about the widest frontier.
    fn pivots(&self) -> Shortcut<'_, Vec<usize>> {
        Some(Box::new(|dd| {
            let mut edges = self.network.graph.edge_order(dd)?;
            let middle = edges.len() / 2;
            edges[..middle].reverse();
            Ok(edges)
        }))
    }
}

struct VertexSets(Arc<Network>, VertexFamily);

impl Walk for VertexSets {
    fn build(&self, shape: Shape, dd: &Manager) -> Result<Rooted> {
        let is_colouring = matches!(self.1, VertexFamily::Colourings(_));
        let default = if is_colouring { DiagramKind::Mdd } else { DiagramKind::Zdd };
        self.0.graph.compile_vertices_as(shape.kind.unwrap_or(default), dd, self.1, shape.order)
    }

    fn count<'a>(&'a self, assumed: &'a [Literal]) -> Shortcut<'a, BigUint> {
        let count = |dd: &Manager| self.0.graph.count_vertices(dd, self.1, Order::Auto);
        assumed.is_empty().then_some(Box::new(count))
    }

    fn walk<'a>(&'a self, filter: Filter<'a>, wanted: Wanted<'a>) -> Shortcut<'a, Vec<Sparse>> {
        let first = matches!(self.1, VertexFamily::Colourings(_)).into();
        Some(Box::new(move |dd| {
            search(self.0.graph.vertex_search_spec(dd, self.1)?, first, filter, wanted, dd)
        }))
    }

    fn is_tailored(&self) -> bool {
        false
    }
}

fn clauses(graph: &Graph, family: VertexFamily, limits: &Manager) -> Result<Cnf> {
    let (vertices, literal) = (graph.vertex_count(), |vertex: usize| vertex as i32 + 1);
    let size = if family == VertexFamily::Cliques {
        vertices.saturating_mul(vertices) / 2
    } else {
        graph.edges().len()
    };
    limits.limits().memory().reserve(size.saturating_mul(CLAUSE_BYTES))?;
    let (mut cnf, mut around) =
        (Cnf::new(vertices)?, Vec::from_iter((0..vertices).map(|vertex| vec![literal(vertex)])));
    for &(a, b) in graph.edges() {
        around[a].push(literal(b));
        around[b].push(literal(a));
        match family {
            VertexFamily::IndependentSets => cnf.add_clause(&[-literal(a), -literal(b)])?,
            VertexFamily::VertexCovers => cnf.add_clause(&[literal(a), literal(b)])?,
            _ => {}
        }
    }
    for (vertex, around) in around.iter().enumerate() {
        limits.limits().check()?;
        if family == VertexFamily::DominatingSets {
            cnf.add_clause(around)?;
        } else if family == VertexFamily::Cliques {
            let around = Set::from_iter(around);
            for stranger in (0..vertex).map(literal).filter(|other| !around.contains(other)) {
                cnf.add_clause(&[-stranger, -literal(vertex)])?;
            }
        }
    }
    Ok(cnf)
}

fn colouring(graph: &Graph, colours: u32, names: Names, limits: &Manager) -> Result<NamedModel> {
    let mut model = Model::with_limits_of(limits);
    let vars = model.int_vars(graph.vertex_count(), 1..=colours.into())?;
    for &(a, b) in graph.edges() {
        model
            .sum_in(&[(1, vars[a]), (-1, vars[b])], pleach_solver::Domain::from(0).complement())?;
    }
    Ok(NamedModel { model, names: names.into(), vars, ..NamedModel::default() })
}

pub(super) fn vertex_forms(
    network: Arc<Network>,
    family: VertexFamily,
    names: impl Fn() -> Names + Send + Sync + 'static,
) -> Forms {
    let spec = VertexSets(Arc::clone(&network), family);
    let mut forms = Forms { spec: Some(Box::new(spec)), ..Forms::default() };
    if let VertexFamily::Colourings(colours) = family {
        forms.model =
            Some(Lazy::new(move |limits| colouring(&network.graph, colours, names(), limits)));
    } else {
        forms.clauses = Some(Lazy::new(move |limits| clauses(&network.graph, family, limits)));
    }
    forms
}
