//! Questions about graphs as users state them, each with an answer from a formula or a short program. All are far too wide
//! for a diagram, so one that misses its engine fails at the memory limit.

use std::collections::{BTreeMap, BTreeSet};

use pleach::formats::Network;
use pleach::graph::Graph;
use pleach::problem::{FamilyName, Solution, Solutions, Subgraphs, Value};
use pleach::{BigUint, Manager, Problem, Sense};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

type Edge = (usize, usize);

fn graph(empty: Graph, edges: impl IntoIterator<Item = Edge>) -> Graph {
    edges.into_iter().fold(empty, |mut graph, (a, b)| {
        graph.add_edge(a, b).unwrap();
        graph
    })
}

/// Each two of so many vertices, with the lower first.
fn pairs(count: usize) -> impl Iterator<Item = Edge> + Clone {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b)))
}

fn complete(count: usize) -> Graph {
    graph(Graph::new(count).unwrap(), pairs(count))
}

/// Each vertex has an arc to each other.
fn complete_digraph(count: usize) -> Graph {
    graph(Graph::directed(count).unwrap(), pairs(count).flat_map(|(a, b)| [(a, b), (b, a)]))
}

/// A triangle, and then each further vertex joined to both ends of an earlier edge.
fn two_tree(count: usize) -> Graph {
    let (mut rng, mut edges) = (Pcg64Mcg::seed_from_u64(1), vec![(0, 1)]);
    for vertex in 2..count {
        let (a, b) = edges[rng.random_range(0..edges.len())];
        edges.extend([(a, vertex), (b, vertex)]);
    }
    graph(Graph::new(count).unwrap(), edges)
}

/// The vertex `v` hangs from `(v - 1) / 2`.
fn binary_tree(depth: u32) -> Graph {
    let count = (2 << depth) - 1;
    graph(Graph::new(count).unwrap(), (1..count).map(|vertex| ((vertex - 1) / 2, vertex)))
}

/// A family on a graph whose edges have the attribute `km`.
fn ask(graph: &Graph, subgraphs: Subgraphs, km: impl Fn(usize, usize) -> usize) -> Problem {
    let mut network = Network::from(graph.clone());
    let numbers = graph.edges().iter().map(|&(a, b)| km(a, b) as f64).enumerate();
    network.set_attribute("km", numbers.collect()).unwrap();
    let limits = Manager::builder().threads(1).memory_limit(256 << 20).build();
    Problem::builder("graph").limits_of(&limits).subgraphs(subgraphs).open_graph(network).unwrap()
}

fn family(graph: &Graph, name: FamilyName) -> Problem {
    ask(graph, Subgraphs::new(name), |_, _| 1)
}

fn paths(from: usize, to: usize) -> Subgraphs {
    Subgraphs::new(FamilyName::Paths).from(from).to(to)
}

fn costs(solutions: Solutions) -> Vec<usize> {
    solutions.map(|solution| solution.unwrap().cost().unwrap() as usize).collect()
}

fn cheapest(problem: &Problem, count: usize) -> Vec<usize> {
    costs(problem.weighted_by("km").best_solutions(count, None).unwrap())
}

fn chosen(graph: &Graph, solution: &Solution) -> Vec<Edge> {
    let values = graph.edges().iter().zip(solution.iter());
    values.filter(|(_, (_, value))| *value == Value::Bool(true)).map(|(&edge, _)| edge).collect()
}

/// How many vertices have each degree but 0.
fn degrees(edges: &[Edge]) -> BTreeMap<usize, usize> {
    let (mut of_vertices, mut counts) = (BTreeMap::new(), BTreeMap::new());
    for vertex in edges.iter().flat_map(|&(a, b)| [a, b]) {
        *of_vertices.entry(vertex).or_insert(0) += 1;
    }
    for degree in of_vertices.into_values() {
        *counts.entry(degree).or_insert(0) += 1;
    }
    counts
}

fn power(base: u32, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
}

#[test]
fn the_shortest_routes_across_a_large_grid() {
    let grid = Graph::grid(60, 60).unwrap();
    let routes = ask(&grid, paths(0, 3599), |_, _| 1);
    assert_eq!(cheapest(&routes, 5), [118; 5]);
    assert_eq!(chosen(&grid, &routes.solve().unwrap().unwrap()).len(), 118);
    let listed = routes.first_solutions(9).unwrap().map(|route| chosen(&grid, &route.unwrap()));
    assert_eq!(BTreeSet::from_iter(listed).len(), 9);
    // Along the top there is one straight route. Each of the next steps down and up again, at two of the six columns.
    let along_the_top = ask(&grid, paths(0, 5), |_, _| 1).weighted_by("km");
    let lengths = along_the_top.best(None).unwrap().map(|route| route.unwrap().cost().unwrap());
    assert!(lengths.take(17).eq([&[5.0][..], &[7.0; 15], &[9.0]].concat()));
    let within = along_the_top.costing_at_most(8.0).unwrap();
    assert_eq!(within.best(None).unwrap().count(), 16);
}

#[test]
fn the_shortest_route_with_a_stop_and_closed_roads() {
    let grid = Graph::grid(40, 40).unwrap();
    // The stop is ten rows below the middle of the top row, and the way back is not the way there.
    assert_eq!(cheapest(&ask(&grid, paths(0, 20).through(410), |_, _| 1), 2), [40, 40]);
    let routes = ask(&grid, paths(0, 20), |_, _| 1);
    assert_eq!(cheapest(&routes.assuming("9--10", false), 1), [22]);
    assert_eq!(cheapest(&routes.assuming("409--410", true), 1), [40]);
    assert_eq!(cheapest(&routes.satisfying("!(3--4 & 7--8)").unwrap(), 1), [22]);
}

#[test]
fn the_cheapest_flight_of_at_most_four_legs() {
    let flights =
        ask(&complete_digraph(41), paths(0, 40).max_edges(4), |a, b| a.abs_diff(b).pow(2));
    assert_eq!(cheapest(&flights, 2), [400, 402]);
}

#[test]
fn the_paths_of_an_acyclic_digraph() {
    // A path is a set of the vertices between its ends.
    let tournament = graph(Graph::directed(100).unwrap(), pairs(100));
    let all = ask(&tournament, paths(0, 99), |_, _| 1);
    assert_eq!(all.count().unwrap(), power(2, 98));
    assert_eq!(all.count_by_size().unwrap()[2], (3, (98u32 * 97 / 2).into()));
    assert_eq!(all.marginals().unwrap().get("0->1", Value::Bool(true)), Some(&power(2, 97)));
    assert_eq!(costs(all.best_solutions(2, Some(Sense::Maximize)).unwrap()), [99, 98]);
    let drawn = chosen(&tournament, &all.samples(1).unwrap().next().unwrap().unwrap());
    assert!(drawn.windows(2).all(|pair| pair[0].1 == pair[1].0));
    assert_eq!(ask(&tournament, paths(0, 99).through(7), |_, _| 1).count().unwrap(), power(2, 97));
    assert_eq!(family(&tournament, FamilyName::Paths).count().unwrap(), power(2, 100) - 101u8);
    assert_eq!(family(&tournament, FamilyName::HamiltonianPaths).count().unwrap(), 1u8.into());
}

#[test]
fn the_cycles_of_a_digraph_that_is_nearly_acyclic() {
    // Each arc back over two vertices closes a cycle for each set of those.
    let back = (0..100).step_by(10).map(|vertex| (vertex + 3, vertex));
    let digraph = graph(Graph::directed(100).unwrap(), pairs(100).chain(back));
    assert_eq!(family(&digraph, FamilyName::Cycles).count().unwrap(), 40u8.into());
}

#[test]
fn the_shortest_cycles() {
    let cycles = Subgraphs::new(FamilyName::Cycles);
    assert_eq!(cheapest(&ask(&complete(40), cycles.clone(), |a, b| a + b), 3), [6, 8, 10]);
    assert_eq!(
        cheapest(&ask(&complete_digraph(40), cycles.through(30), |a, b| a + b), 2),
        [60, 62]
    );
}

#[test]
fn the_spanning_trees_of_a_complete_graph() {
    let network = complete(40);
    let trees = ask(&network, Subgraphs::new(FamilyName::SpanningTrees), |a, b| b - a);
    assert_eq!(trees.count().unwrap(), power(40, 38));
    assert_eq!(cheapest(&trees, 3), [39, 40, 40]);
    for drawn in trees.samples(1).unwrap().take(3) {
        let edges = chosen(&network, &drawn.unwrap());
        assert_eq!((edges.len(), degrees(&edges).values().sum()), (39, 40));
    }
}

#[test]
fn the_arborescences_of_a_complete_digraph() {
    let rooted = Subgraphs::new(FamilyName::Forests).root(20);
    let trees = ask(&complete_digraph(30), rooted, |a, b| if a < b { b - a } else { 2 * (a - b) });
    assert_eq!(trees.count().unwrap(), power(30, 28));
    assert_eq!(cheapest(&trees, 2), [49, 50]);
}

#[test]
fn the_cheapest_assignment_of_forty_jobs() {
    let all = (0..40).flat_map(|worker| (40..80).map(move |job| (worker, job)));
    let (graph, name) = (graph(Graph::new(80).unwrap(), all), FamilyName::PerfectMatchings);
    // By the rearrangement inequality, the dearest worker gets the shortest job. To swap two neighbours adds 1.
    let least = (0..40).map(|worker| worker * (39 - worker)).sum::<usize>();
    let assignments = ask(&graph, Subgraphs::new(name), |worker, job| worker * (job - 40));
    assert_eq!(cheapest(&assignments, 3), [least, least + 1, least + 1]);
}

#[test]
fn a_round_trip_and_a_pairing_of_a_wide_graph() {
    let grid = Graph::grid(24, 24).unwrap();
    let tour = family(&grid, FamilyName::HamiltonianCycles).solve().unwrap().unwrap();
    assert_eq!(degrees(&chosen(&grid, &tour)), [(2, 576)].into());
    let everyone = complete(50);
    let pairings = family(&everyone, FamilyName::PerfectMatchings).first_solutions(4).unwrap();
    let pairings = BTreeSet::from_iter(pairings.map(|pairs| chosen(&everyone, &pairs.unwrap())));
    assert_eq!(pairings.len(), 4);
    assert!(pairings.iter().all(|pairs| degrees(pairs) == [(1, 50)].into()));
}

#[test]
fn a_few_colourings_and_a_few_queens() {
    let colourings = Subgraphs::new(FamilyName::Colourings).colours(16);
    for problem in [ask(&complete(16), colourings, |_, _| 1), Problem::open("queens:16").unwrap()] {
        let found = problem
            .first_solutions(3)
            .unwrap()
            .map(|found| Vec::from_iter(found.unwrap().iter().map(|(_, value)| value.to_string())));
        let found = BTreeSet::from_iter(found);
        assert_eq!(found.len(), 3);
        assert!(found.iter().all(|values| BTreeSet::from_iter(values).len() == 16));
    }
}

#[test]
fn the_sets_of_a_large_tree() {
    let (tree, one) = (binary_tree(13), || BigUint::from(1u8));
    // Those without the root and those with it.
    let (without, with) = (0..13)
        .fold((one(), one()), |(without, with), _| ((&without + with).pow(2), without.pow(2)));
    assert_eq!(family(&tree, FamilyName::IndependentSets).count().unwrap(), &without + &with);
    assert_eq!(family(&tree, FamilyName::VertexCovers).count().unwrap(), without + with);
    // Those that have the root, as sets of vertices, and all of them.
    let (_, subtrees) = (0..13).fold((one(), one()), |(rooted, all), _| {
        let rooted = (rooted + 1u8).pow(2);
        (rooted.clone(), rooted + all * 2u8)
    });
    assert_eq!(family(&tree, FamilyName::ConnectedSubgraphs).count().unwrap(), subtrees - 16383u32);
}

#[test]
fn the_colourings_and_the_cycles_of_a_graph_of_tree_width_two() {
    let graph = two_tree(3000);
    let colourings = ask(&graph, Subgraphs::new(FamilyName::Colourings).colours(4), |_, _| 1);
    assert_eq!(colourings.count().unwrap(), power(2, 2998) * 12u8);
    // For each edge, the paths between its ends through the vertices that came later. A cycle has just one edge whose ends
    // came before all its other vertices, which may be a chord.
    let mut routes =
        BTreeMap::from_iter(graph.edges().iter().map(|&edge| (edge, BigUint::from(1u8))));
    let mut cycles = BigUint::ZERO;
    for added in graph.edges()[1..].rchunks(2) {
        let (round, base) = (&routes[&added[0]] * &routes[&added[1]], (added[0].0, added[1].0));
        cycles += &round * &routes[&base];
        *routes.get_mut(&base).unwrap() += round;
    }
    assert_eq!(family(&graph, FamilyName::Cycles).count().unwrap(), cycles);
}

#[test]
fn every_verb_on_the_forests_of_a_graph_of_tree_width_two() {
    let graph = two_tree(1000);
    let trees = family(&graph, FamilyName::SpanningTrees);
    let marginals = trees.marginals().unwrap();
    let edges = marginals.iter().filter_map(|(_, counts)| counts.last()).map(|(_, count)| count);
    assert_eq!(edges.sum::<BigUint>(), marginals.total() * 999u32);
    let forests = family(&graph, FamilyName::Forests);
    let chance = forests.probability(Some(0.5)).unwrap().to_f64();
    let count: f64 = (forests.count().unwrap() >> 1000u32).to_string().parse().unwrap();
    assert!((chance / (count / 997f64.exp2()) - 1.0).abs() < 1e-9);
    assert!(chosen(&graph, &forests.samples(1).unwrap().next().unwrap().unwrap()).len() < 1000);
    let largest = family(&graph, FamilyName::Trees).best_solutions(2, Some(Sense::Maximize));
    assert_eq!(costs(largest.unwrap()), [999, 999]);
}
