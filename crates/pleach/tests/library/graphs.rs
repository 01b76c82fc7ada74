//! Every family against brute force on seeded random multigraphs, and trees against Kirchhoff.

mod engines;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use pleach::graph::{Family, Frontier, Graph, VertexFamily};
use pleach::kind::{MddKind, ZddKind};
use pleach::{Bdd, BigUint, Manager, Order, Zdd};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// What the definitions need to know of one edge set.
struct Facts {
    edges: usize,
    degrees: Vec<usize>,
    components: Vec<usize>,
    cycles: usize,
    /// The chosen arcs that lead to each vertex.
    arrivals: Vec<usize>,
    /// Whether an edge within a component is not chosen.
    has_chord: bool,
}

impl Facts {
    fn new(graph: &Graph, set: u32) -> Self {
        let count = graph.vertex_count();
        let mut facts = Self {
            edges: 0,
            degrees: vec![0; count],
            components: (0..count).collect(),
            cycles: 0,
            arrivals: vec![0; count],
            has_chord: false,
        };
        for (_, &(a, b)) in
            graph.edges().iter().enumerate().filter(|(edge, _)| set >> edge & 1 == 1)
        {
            let (kept, merged) = (facts.components[a], facts.components[b]);
            for own in facts.components.iter_mut().filter(|own| **own == merged) {
                *own = kept;
            }
            facts.cycles += usize::from(kept == merged);
            facts.edges += 1;
            facts.degrees[a] += 1;
            facts.degrees[b] += 1;
            facts.arrivals[b] += 1;
        }
        let mut edges = graph.edges().iter().enumerate();
        facts.has_chord = edges.any(|(edge, &(a, b))| set >> edge & 1 == 0 && facts.joins([a, b]));
        facts
    }

    fn joins(&self, vertices: impl IntoIterator<Item = usize>) -> bool {
        let components: Vec<usize> = vertices.into_iter().map(|v| self.components[v]).collect();
        components.windows(2).all(|pair| pair[0] == pair[1])
    }

    fn spans(&self) -> bool {
        self.joins(0..self.degrees.len())
    }

    fn is_single(&self) -> bool {
        self.edges > 0
            && self.joins((0..self.degrees.len()).filter(|&vertex| self.degrees[vertex] > 0))
    }

    fn is_line(&self, cycles: usize) -> bool {
        self.is_single() && self.cycles == cycles && self.degrees.iter().all(|&d| d <= 2)
    }

    fn follows_arcs(&self) -> bool {
        self.degrees
            .iter()
            .zip(&self.arrivals)
            .all(|(degree, &arrivals)| arrivals <= 1 && degree - arrivals <= 1)
    }

    fn is_partition(&self, parts: usize, sizes: &RangeInclusive<u64>, weights: &[u32]) -> bool {
        let mut sums = BTreeMap::new();
        for (component, &weight) in self.components.iter().zip(weights) {
            *sums.entry(component).or_default() += u64::from(weight);
        }
        !self.has_chord && sums.len() == parts && sums.values().all(|sum| sizes.contains(sum))
    }
}

type Definition = Box<dyn Fn(&Facts) -> bool>;

fn families(count: usize, rng: &mut Pcg64Mcg) -> Vec<(Family, Definition)> {
    let (s, t) = (rng.random_range(0..count), rng.random_range(0..count));
    let some: Vec<usize> = (0..count).filter(|_| rng.random_bool(0.4)).collect();
    let (roots, terminals) = (some.clone(), some.clone());
    let is_route = move |f: &Facts| {
        if s == t { f.edges == 0 } else { f.is_line(0) && f.degrees[s] == 1 && f.degrees[t] == 1 }
    };
    let has_one_root = move |f: &Facts, own: usize| {
        roots.iter().filter(|&&root| f.components[root] == own).count() == 1
    };
    let (parts, sizes) = (rng.random_range(1..5), rng.random_range(0..3)..=rng.random_range(2..9));
    let (weights, wider) =
        (Vec::from_iter((0..count).map(|_| rng.random_range(0..4))), sizes.clone());
    vec![
        (Family::trees(), Box::new(|f| f.is_single() && f.cycles == 0)),
        (Family::connected_subgraphs(), Box::new(Facts::is_single)),
        (
            Family::partitions(parts, sizes.clone()),
            Box::new(move |f| f.is_partition(parts, &sizes, &vec![1; count])),
        ),
        (
            Family::weighted_partitions(parts, wider.clone(), weights.clone()),
            Box::new(move |f| f.is_partition(parts, &wider, &weights)),
        ),
        (Family::all(), Box::new(|_| true)),
        (Family::paths(), Box::new(|f| f.is_line(0))),
        (Family::paths().end_at(s), Box::new(move |f| f.is_line(0) && f.degrees[s] == 1)),
        (Family::paths().end_at(s).end_at(t), Box::new(is_route)),
        (Family::cycles(), Box::new(|f| f.is_line(1))),
        (
            Family::hamiltonian_paths(),
            Box::new(|f| f.spans() && f.cycles == 0 && (f.edges == 0 || f.is_line(0))),
        ),
        (
            Family::hamiltonian_paths().end_at(s).end_at(t),
            Box::new(move |f| is_route(f) && f.spans()),
        ),
        (Family::hamiltonian_cycles(), Box::new(|f| f.is_line(1) && f.spans())),
        (Family::spanning_trees(), Box::new(|f| f.cycles == 0 && f.spans())),
        (Family::forests(), Box::new(|f| f.cycles == 0)),
        (
            Family::rooted_forests(some.clone()),
            Box::new(move |f| {
                f.cycles == 0 && f.components.iter().all(|&own| has_one_root(f, own))
            }),
        ),
        (Family::connected(), Box::new(Facts::spans)),
        (Family::connecting(some), Box::new(move |f| f.joins(terminals.clone()))),
        (Family::matchings(), Box::new(|f| f.degrees.iter().all(|&d| d <= 1))),
        (Family::perfect_matchings(), Box::new(|f| f.degrees.iter().all(|&d| d == 1))),
    ]
}

fn directed_families(count: usize, rng: &mut Pcg64Mcg) -> Vec<(Family, Definition)> {
    let (s, t) = (rng.random_range(0..count), rng.random_range(0..count));
    let roots: Vec<usize> = (0..count).filter(|_| rng.random_bool(0.4)).collect();
    let is_path = |f: &Facts| f.is_line(0) && f.follows_arcs();
    let starts = move |f: &Facts| is_path(f) && (f.degrees[s], f.arrivals[s]) == (1, 0);
    let arrives = move |f: &Facts| is_path(f) && (f.degrees[t], f.arrivals[t]) == (1, 1);
    let is_route = move |f: &Facts| if s == t { f.edges == 0 } else { starts(f) && arrives(f) };
    vec![
        (Family::paths(), Box::new(is_path)),
        (Family::paths().source(s), Box::new(starts)),
        (Family::paths().target(t), Box::new(arrives)),
        (Family::paths().end_at(s), Box::new(move |f| is_path(f) && f.degrees[s] == 1)),
        (Family::paths().source(s).target(t), Box::new(is_route)),
        (
            Family::hamiltonian_paths().source(s).target(t),
            Box::new(move |f| is_route(f) && f.spans()),
        ),
        (Family::cycles(), Box::new(|f| f.is_line(1) && f.follows_arcs())),
        (Family::hamiltonian_cycles(), Box::new(|f| f.is_line(1) && f.follows_arcs() && f.spans())),
        (
            Family::rooted_forests(roots.clone()),
            Box::new(move |f| {
                f.cycles == 0
                    && (0..count).all(|own| f.arrivals[own] == usize::from(!roots.contains(&own)))
            }),
        ),
    ]
}

fn filtered(
    mut family: Family,
    mut holds: Definition,
    count: usize,
    rng: &mut Pcg64Mcg,
) -> (Family, Definition) {
    for _ in 0..rng.random_range(0..6usize).saturating_sub(2) {
        let (vertex, least, most) =
            (rng.random_range(0..count), rng.random_range(0..3), rng.random_range(1..4));
        let edges = rng.random_range(0..7);
        let kind = rng.random_range(0..5);
        family = match kind {
            0 => family.through(vertex),
            1 => family.avoid(vertex),
            2 => family.degree(vertex, least..=most),
            _ => family.max_edges(edges),
        };
        holds = Box::new(move |f| {
            let degree = f.degrees[vertex];
            holds(f)
                && [degree > 0, degree == 0, (least..=most).contains(&degree), f.edges <= edges]
                    [kind.min(3)]
        });
    }
    (family, holds)
}

fn random_graph(vertices: usize, edges: usize, rng: &mut Pcg64Mcg) -> Graph {
    with_random_edges(Graph::new(vertices).unwrap(), edges, rng)
}

fn with_random_edges(mut graph: Graph, edges: usize, rng: &mut Pcg64Mcg) -> Graph {
    let vertices = graph.vertex_count();
    for _ in 0..edges {
        graph.add_edge(rng.random_range(0..vertices), rng.random_range(0..vertices)).unwrap();
    }
    graph
}

fn histogram(numbers: impl Iterator<Item = u64>) -> Vec<BigUint> {
    let mut counts = Vec::new();
    for number in numbers {
        counts.resize(counts.len().max(number as usize + 1), BigUint::ZERO);
        counts[number as usize] += 1u8;
    }
    counts
}

#[test]
fn every_family_of_vertices_has_what_its_definition_has() {
    for seed in 0..300 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let (count, colours) = (rng.random_range(1..8), rng.random_range(1..4));
        let graph = random_graph(count, rng.random_range(0..=14), rng);
        let (edges, all) = (graph.edges(), 0..count);
        for family in [
            VertexFamily::IndependentSets,
            VertexFamily::VertexCovers,
            VertexFamily::DominatingSets,
            VertexFamily::Cliques,
            VertexFamily::Colourings(colours),
        ] {
            let holds = |x: &[u32]| match family {
                VertexFamily::IndependentSets => edges.iter().all(|&(a, b)| x[a] & x[b] == 0),
                VertexFamily::VertexCovers => edges.iter().all(|&(a, b)| x[a] | x[b] == 1),
                VertexFamily::DominatingSets => {
                    all.clone().all(|a| x[a] == 1 || graph.neighbours(a).iter().any(|&b| x[b] == 1))
                }
                VertexFamily::Cliques => all.clone().all(|a| {
                    (0..a).all(|b| x[a] & x[b] == 0 || graph.edge_between(a, b).is_some())
                }),
                _ => edges.iter().all(|&(a, b)| x[a] != x[b]),
            };
            let dd = Manager::builder().threads(1).build();
            let compiled = graph.compile_vertices::<MddKind>(&dd, family, Order::Auto).unwrap();
            let (size, mut wanted) = (compiled.variables[0].size(), 0u32);
            for code in 0..size.pow(count as u32) {
                let (x, mut values) = (
                    Vec::from_iter(all.clone().map(|own| code / size.pow(own as u32) % size)),
                    vec![0; count],
                );
                for (var, &value) in compiled.variables.iter().zip(&x) {
                    values[var.index()] = value;
                }
                assert_eq!(
                    compiled.diagram.evaluate(&values).unwrap(),
                    holds(&x),
                    "{family:?} {graph:?}"
                );
                wanted += u32::from(holds(&x));
            }
            assert_eq!(
                graph.count_vertices(&dd, family, Order::Auto).unwrap(),
                wanted.into(),
                "{family:?} {graph:?}"
            );
        }
    }
}

#[test]
fn a_large_tree_in_breadth_first_order_takes_little_memory() {
    let mut tree = Graph::new(8191).unwrap();
    for vertex in 1..8191 {
        tree.add_edge((vertex - 1) / 2, vertex).unwrap();
    }
    let dd = Manager::builder().memory_limit(128 << 20).build();
    let spanning = tree.compile::<ZddKind>(&dd, &Family::spanning_trees(), Order::Auto).unwrap();
    assert_eq!(spanning.diagram.count().unwrap(), 1u8.into());
    assert_eq!(
        tree.count(&dd, &Family::paths(), Order::Auto).unwrap(),
        (8191u32 * 8190 / 2).into()
    );
}

#[test]
fn every_family_has_the_sets_that_its_definition_has() {
    for seed in 0..1600 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let count = rng.random_range(1..9);
        let empty = if seed % 4 == 0 { Graph::directed(count) } else { Graph::new(count) };
        let graph = with_random_edges(empty.unwrap(), rng.random_range(0..=12), rng);
        let facts: Vec<Facts> =
            (0..1 << graph.edges().len()).map(|set| Facts::new(&graph, set)).collect();
        let all = if graph.is_directed() { directed_families } else { families };
        for (family, holds) in all(count, rng) {
            let (family, holds) = filtered(family, holds, count, rng);
            let wanted: Vec<usize> = (0..facts.len()).filter(|&set| holds(&facts[set])).collect();
            let (dd, context) =
                (Manager::builder().threads(1).build(), format!("{family:?} {graph:?}"));
            assert_eq!(
                graph.count(&dd, &family, Order::Auto).unwrap(),
                wanted.len().into(),
                "{context}"
            );
            let (costs, most) = (
                Vec::from_iter(graph.edges().iter().map(|_| rng.random_range(0..4))),
                rng.random_range(0..16),
            );
            let cost = |set: &usize| {
                (0..costs.len()).map(|edge| costs[edge] * (set >> edge & 1) as u64).sum()
            };
            let by_cost = histogram(wanted.iter().map(cost).filter(|&own| own <= most));
            assert_eq!(
                graph.count_by_cost(&dd, &family, &costs, most).unwrap(),
                by_cost,
                "{context} {costs:?} {most}"
            );
            let by_size = histogram(wanted.iter().map(|set| set.count_ones().into()));
            assert_eq!(graph.count_by_size(&dd, &family).unwrap(), by_size, "{context}");
            let mut vars = dd.add_vars(&vec![2; graph.edges().len()]).unwrap();
            vars.shuffle(rng);
            let zdd: Zdd = graph.build(&dd, &family, &vars).unwrap();
            assert_eq!(zdd.count().unwrap(), wanted.len().into(), "{context}");
            for set in wanted.iter().step_by(1 + wanted.len() / 20) {
                let mut values = vec![0; vars.len()];
                for (edge, var) in vars.iter().enumerate() {
                    values[var.index()] = (set >> edge & 1) as u32;
                }
                assert!(zdd.evaluate(&values).unwrap(), "{context}");
            }
            let general = Bdd::build(&dd, &graph.spec(&family, &vars).unwrap()).unwrap();
            assert_eq!(general.convert::<ZddKind>(&vars).unwrap(), zdd, "{context}");
        }
    }
}

const PRIME: u64 = 1_000_000_007;

/// The spanning trees modulo a prime, as a determinant.
fn kirchhoff(graph: &Graph) -> u64 {
    let size = graph.vertex_count();
    let mut rows = vec![vec![0; size]; size];
    for &(a, b) in graph.edges().iter().filter(|(a, b)| a != b) {
        for (own, other) in [(a, b), (b, a)] {
            rows[own][own] += 1;
            rows[own][other] = (rows[own][other] + PRIME - 1) % PRIME;
        }
    }
    let inverse = |n: u64| {
        (0..30).rev().fold(1, |p, bit| {
            p * p % PRIME * if (PRIME - 2) >> bit & 1 == 1 { n } else { 1 } % PRIME
        })
    };
    (1..size).fold(1, |product, step| {
        let pivot = rows[step].clone();
        for row in &mut rows[step + 1..] {
            let factor = PRIME - row[step] * inverse(pivot[step]) % PRIME;
            for (own, other) in row.iter_mut().zip(&pivot) {
                *own = (*own + factor * other) % PRIME;
            }
        }
        product * pivot[step] % PRIME
    })
}

#[test]
fn spanning_trees_are_as_many_as_kirchhoff_says() {
    for seed in 0..30 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut graph = random_graph(30, 22, rng);
        for vertex in 1..30 - seed as usize % 2 {
            _ = graph.add_edge(vertex, rng.random_range(0..vertex));
        }
        let trees = graph
            .compile::<ZddKind>(&Manager::new(), &Family::spanning_trees(), Order::Auto)
            .unwrap();
        assert_eq!(trees.diagram.count().unwrap() % PRIME, kirchhoff(&graph).into());
    }
}

/// A ring whose odd edges come first has all its vertices on the frontier at once.
#[test]
fn frontiers_of_any_width_work() {
    for size in (12..32).step_by(2).chain([66, 254, 300]) {
        let (mut ring, dd) = (Graph::new(size).unwrap(), Manager::new());
        for vertex in (0..size).step_by(2).chain((1..size).step_by(2)) {
            ring.add_edge(vertex, (vertex + 1) % size).unwrap();
        }
        let count = |family: Family| ring.count(&dd, &family, Order::Input).unwrap();
        assert_eq!(count(Family::paths().max_edges(2)), (2 * size).into());
        assert_eq!(count(Family::matchings().max_edges(1)), (size + 1).into());
        assert_eq!(count(Family::forests().max_edges(1)), (size + 1).into());
        if size < 32 {
            assert_eq!(count(Family::cycles()), 1u8.into());
            assert_eq!(count(Family::paths()), (size * (size - 1)).into());
            assert_eq!(count(Family::spanning_trees()), size.into());
            let joined = (BigUint::from(2u8) << (size / 2)) - 1u8;
            assert_eq!(count(Family::connecting([0, size / 2])), joined);
        }
    }
}

/// These frontiers are wide enough for the rule's tables, which the general spec does not use.
#[test]
fn tables_and_the_rule_agree() {
    for seed in 0..40 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let (graph, dd) = (random_graph(13, 30, rng), Manager::new());
        let paths =
            [Family::paths(), Family::hamiltonian_paths()].map(|paths| paths.end_at(0).end_at(1));
        for family in
            paths.into_iter().chain([Family::cycles().through(2), Family::hamiltonian_cycles()])
        {
            let general = graph.spec(&family, &pleach::Var::list([2; 30])).unwrap();
            assert_eq!(graph.count(&dd, &family, Order::Input), dd.count(&general), "{seed}");
        }
    }
}

#[test]
fn batches_and_single_steps_build_the_same_diagram() {
    // The grid has over 128 edges, where looking ahead stops.
    let graphs = (0..6).map(|seed| random_graph(12, 22, &mut Pcg64Mcg::seed_from_u64(seed)));
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    for graph in graphs.chain([Graph::grid(14, 6).unwrap()]) {
        for (family, _) in families(graph.vertex_count(), rng) {
            let dd = Manager::new();
            let vars = dd.add_vars(&vec![2; graph.edges().len()]).unwrap();
            let general = graph.spec(&family, &vars).unwrap();
            assert_eq!(graph.build(&dd, &family, &vars), Zdd::build(&dd, &general), "{family:?}");
            assert_eq!(graph.build(&dd, &family, &vars), Bdd::build(&dd, &general), "{family:?}");
        }
    }
}

/// The steps of a strip repeat from row to row, except where a filter or an end falls.
#[test]
fn strips_have_the_diagrams_of_the_general_spec() {
    for seed in 0..12 {
        let (rng, columns) = (&mut Pcg64Mcg::seed_from_u64(seed), 1 + seed as usize % 4);
        let (vertices, mut graph) = (48 * columns, Graph::new(48 * columns).unwrap());
        // Every third strip is a helix with diagonals.
        let steps = if seed % 3 == 0 { vec![1, columns, columns + 1] } else { vec![1, columns] };
        for (vertex, step) in
            (0..vertices).flat_map(|vertex| steps.iter().map(move |&step| (vertex, step)))
        {
            let wraps = seed % 3 != 0 && step == 1 && (vertex + 1) % columns == 0;
            if !wraps && vertex + step < vertices {
                graph.add_edge(vertex, vertex + step).unwrap();
            }
        }
        let (near, last) = (rng.random_range(0..3 * columns), vertices - 1);
        let more = [
            Family::paths().end_at(0).end_at(last),
            Family::hamiltonian_paths().end_at(near).end_at(last),
            Family::cycles().through(near),
            Family::trees().through(last - near),
            Family::connecting([0, near]),
            Family::all().degree(near, 1..=1),
        ];
        for family in families(vertices, rng).into_iter().map(|own| own.0).chain(more) {
            let dd = Manager::new();
            let vars = dd.add_vars(&vec![2; graph.edges().len()]).unwrap();
            let built: Zdd = graph.build(&dd, &family, &vars).unwrap();
            let (count, general) = (built.count(), graph.spec(&family, &vars).unwrap());
            assert_eq!(Ok(built), Zdd::build(&dd, &general), "{seed} {family:?}");
            assert_eq!(
                (&count, &count),
                (&dd.count(&general), &graph.count(&dd, &family, Order::Input))
            );
        }
    }
}

#[test]
fn a_large_star_is_counted() {
    let mut star = Graph::new(50_001).unwrap();
    for leaf in 1..=50_000 {
        _ = star.add_edge(0, leaf);
    }
    assert_eq!(
        star.count(&Manager::new(), &Family::matchings(), Order::Auto).unwrap(),
        50_001u32.into()
    );
}

#[test]
fn bad_arguments_are_errors() {
    let (mut graph, dd) = (Graph::grid(2, 2).unwrap(), Manager::new());
    assert!(graph.add_edge(0, 4).is_err() && Graph::grid(1 << 40, 1 << 40).is_err());
    for family in [Family::paths().end_at(4), Family::connecting([9]), Family::all().avoid(4)] {
        assert!(graph.count(&dd, &family, Order::Auto).is_err());
    }
    assert!(graph.build::<ZddKind>(&dd, &Family::all(), &dd.add_vars(&[2; 3]).unwrap()).is_err());
}

#[test]
fn look_ups_and_the_frontier_agree_with_the_list_of_edges() {
    let rng = &mut Pcg64Mcg::seed_from_u64(11);
    for _ in 0..50 {
        let mut graph = Graph::new(7).unwrap();
        for _ in 0..rng.random_range(0..14) {
            graph.add_edge(rng.random_range(0..6), rng.random_range(0..6)).unwrap();
        }
        let edges = graph.edges();
        for a in 0..8 {
            let at = (0..edges.len()).filter(|&edge| edges[edge].0 == a || edges[edge].1 == a);
            assert!(at.eq(graph.edges_at(a)));
            let between = |b| edges.iter().position(|&edge| edge == (a, b) || edge == (b, a));
            assert!((0..8).all(|b| graph.edge_between(a, b) == between(b)));
            assert!((0..8).filter(|&b| between(b).is_some()).eq(graph.neighbours(a)));
        }
        let order = graph.edge_order(&Manager::new()).unwrap();
        let frontier = Frontier::new(&graph, &order).unwrap();
        let mut holders = vec![None; frontier.width()];
        for position in 0..edges.len() {
            let ends = frontier.ends(position);
            for end in ends {
                let before = holders[end.slot].replace(end.vertex);
                assert_eq!(before, Some(end.vertex).filter(|_| !end.enters));
                let later = order[position + 1..].iter().flat_map(|&e| [edges[e].0, edges[e].1]);
                assert_eq!(end.later, later.filter(|&vertex| vertex == end.vertex).count());
            }
            for end in ends.iter().filter(|end| end.later == 0) {
                holders[end.slot] = None;
            }
        }
        assert!(Frontier::new(&graph, &[edges.len()]).is_err());
    }
}

/// A spec has no manager to work out an outline with, so it is the plain walk.
#[test]
fn partitions_along_their_outline_are_those_of_the_plain_walk() {
    let mut solved = 0;
    for seed in 0..60 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let graph = with_random_edges(Graph::grid(4, 4).unwrap(), rng.random_range(0..3), rng);
        let heaviest = [2, 5, 1 << 20, 1 << 28, u32::MAX][seed as usize % 5];
        let weights = Vec::from_iter((0..16).map(|_| rng.random_range(0..heaviest)));
        let parts = rng.random_range(2..5);
        let share = weights.iter().map(|&own| u64::from(own)).sum::<u64>() / parts as u64;
        let most = if seed % 4 == 0 { u64::MAX } else { share + share / 3 };
        let family = Family::weighted_partitions(parts, share - share / 3..=most, weights);
        let dd = Manager::builder().threads(1).build();
        let built = graph.compile::<ZddKind>(&dd, &family, Order::Auto).unwrap();
        let plain = Zdd::build(&dd, &graph.spec(&family, &built.variables).unwrap()).unwrap();
        assert_eq!(built.diagram, plain, "seed {seed}");
        solved += usize::from(!plain.is_empty());
    }
    assert!(solved > 50);
}

#[test]
fn a_grid_is_ordered_to_suit_its_family_however_its_edges_are_listed() {
    let nodes = |graph: &Graph, family: &Family, order| {
        graph.compile::<ZddKind>(&Manager::new(), family, order).unwrap().diagram.node_count()
    };
    for (seed, (rows, columns)) in (0..).zip([(9, 9), (9, 9), (10, 9), (11, 9)]) {
        let grid = Graph::grid(rows, columns).unwrap();
        let (mut edges, mut shuffled) =
            (grid.edges().to_vec(), Graph::new(rows * columns).unwrap());
        edges.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        for (a, b) in edges {
            shuffled.add_edge(a, b).unwrap();
        }
        for (family, share) in [(Family::cycles(), 1.05), (Family::spanning_trees(), 0.8)] {
            let most = share * nodes(&grid, &family, Order::Input) as f64;
            for graph in [&grid, &shuffled] {
                assert!(nodes(graph, &family, Order::Auto) as f64 <= most, "{seed}: {family:?}");
            }
        }
    }
}

#[test]
fn parts_whose_sizes_cannot_add_up_take_no_walk() {
    let dd = Manager::builder().memory_limit(4 << 20).build();
    for (side, parts, sizes) in [(10, 3, 33..=33), (12, 2, 1..=10), (12, 2, 73..=144)] {
        let (grid, family) = (Graph::grid(side, side).unwrap(), Family::partitions(parts, sizes));
        assert!(grid.compile::<ZddKind>(&dd, &family, Order::Auto).unwrap().diagram.is_empty());
    }
}
