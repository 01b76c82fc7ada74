//! The engines that need no frontier, and the searches, against brute force on seeded random multigraphs.

use pleach::dp::{self, Search};
use pleach_core::stepping::depth_first;
use pleach_core::{Limits, Sense};
use pleach_frontier::graph::{AnyFamily, Bags, Laplacian, Ranker, VertexRanker, Weighted, Wilson};

use super::*;

/// A family on a graph, with its sets by brute force.
struct Case<'a> {
    graph: &'a Graph,
    family: Family,
    sets: Vec<u32>,
    dd: &'a Manager,
}

/// Calls `check` with each family on each of some graphs, which are by turns plain, directed, acyclic and bipartite.
fn for_each_case(graphs: u64, mut check: impl FnMut(&Case<'_>, &mut Pcg64Mcg)) {
    for seed in 0..graphs {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let (count, is_directed) = (rng.random_range(1..8), matches!(seed % 4, 1 | 2));
        let mut graph =
            if is_directed { Graph::directed(count) } else { Graph::new(count) }.unwrap();
        let mut names = Vec::from_iter(0..count);
        names.shuffle(rng);
        for _ in 0..rng.random_range(0..=12) {
            let (a, b) = (rng.random_range(0..count), rng.random_range(0..count));
            match seed % 4 {
                2 if a != b => graph.add_edge(names[a.min(b)], names[a.max(b)]),
                3 if (a + b) % 2 == 1 => graph.add_edge(names[a], names[b]),
                0 | 1 => graph.add_edge(a, b),
                _ => continue,
            }
            .unwrap();
        }
        let facts =
            Vec::from_iter((0..1 << graph.edges().len()).map(|set| Facts::new(&graph, set)));
        for (family, holds) in if is_directed { directed_families } else { families }(count, rng) {
            let (family, holds) = filtered(family, holds, count, rng);
            let sets = (0..).zip(&facts).filter(|(_, facts)| holds(facts)).map(|(set, _)| set);
            let dd = &Manager::builder().threads(1).build();
            check(&Case { graph: &graph, family, sets: sets.collect(), dd }, rng);
        }
    }
}

impl Case<'_> {
    fn limits(&self) -> &Limits {
        self.dd.limits()
    }

    fn costs(&self, least: i128, rng: &mut Pcg64Mcg) -> Vec<i128> {
        let most = [least, 2, 20][rng.random_range(0..3)];
        self.graph.edges().iter().map(|_| rng.random_range(least..=most)).collect()
    }

    /// Checks that `found` are so many different ones of `sets`, and the cheapest in order.
    fn check_ranking(&self, sets: &[u32], found: &[u32], count: usize, costs: &[i128]) {
        let context = format!("{:?} {:?} {costs:?} {found:?}", self.family, self.graph);
        let cost =
            |set: &u32| (0..).zip(costs).map(|(at, cost)| cost * i128::from(set >> at & 1)).sum();
        let mut wanted: Vec<i128> = sets.iter().map(cost).collect();
        wanted.sort_unstable();
        wanted.truncate(count);
        assert_eq!(Vec::from_iter(found.iter().map(cost)), wanted, "{context}");
        assert!(found.iter().all(|set| sets.binary_search(set).is_ok()), "{context}");
        assert_eq!(std::collections::BTreeSet::from_iter(found).len(), found.len(), "{context}");
    }
}

#[test]
fn the_textbook_methods_rank_every_set() {
    let mut reasons = std::collections::BTreeSet::new();
    for_each_case(2000, |case, rng| {
        let costs = case.costs([-9, 0, 0, 1][rng.random_range(0..4)], rng);
        let has_negative = costs.iter().any(|&cost| cost < 0);
        let Some(ranker) = Ranker::new(case.graph, &case.family, has_negative) else { return };
        reasons.insert(ranker.reason());
        let fixed = (0..rng.random_range(0..4usize).min(costs.len()).saturating_sub(1))
            .map(|_| (rng.random_range(0..costs.len()), rng.random()));
        let (fixed, mut sets): (Vec<(usize, bool)>, _) = (fixed.collect(), case.sets.clone());
        sets.retain(|set| fixed.iter().all(|&(edge, is_in)| (set >> edge & 1 == 1) == is_in));
        let found = ranker.sets(costs.clone(), &fixed, case.limits()).unwrap().take(200);
        let found = found.map(|set| set.unwrap().into_iter().map(|edge| 1 << edge).sum());
        case.check_ranking(&sets, &Vec::from_iter(found), 200, &costs);
    });
    assert_eq!(reasons.len(), 4);
}

#[test]
fn routes_with_many_filters_are_those_of_the_diagram() {
    let (grid, dd) = (Graph::grid(4, 5).unwrap(), Manager::builder().threads(1).build());
    for seed in 0..60 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut family = Family::paths().end_at(rng.random_range(0..10)).end_at(19);
        for _ in 0..seed % 4 {
            family = family.through(rng.random_range(0..20));
        }
        family = family.max_edges(rng.random_range(6..24));
        let costs = Vec::from_iter(grid.edges().iter().map(|_| rng.random_range(0..6u64)));
        let signed = costs.iter().map(|&cost| cost.into()).collect();
        let routes = Ranker::new(&grid, &family, false).unwrap().sets(signed, &[], dd.limits());
        let cost = |route: Vec<usize>| route.into_iter().map(|edge| costs[edge]).sum::<u64>();
        let found = Vec::from_iter(routes.unwrap().map(|route| cost(route.unwrap())));
        assert!(found.is_sorted(), "{family:?}");
        let wanted = grid.count_by_cost(&dd, &family, &costs, u64::MAX).unwrap();
        assert_eq!(histogram(found.into_iter()), wanted, "{family:?}");
    }
}

#[test]
fn the_searches_of_a_spec_find_its_first_and_cheapest_sets() {
    for_each_case(300, |case, rng| {
        let (spec, vars) = case.graph.search_spec(case.dd, &case.family).unwrap();
        let edge = |position: usize| vars.iter().position(|var| var.index() == position).unwrap();
        let sets = |found: Vec<Vec<(usize, u32)>>| {
            Vec::from_iter(found.iter().map(|set| set.iter().map(|at| 1 << edge(at.0)).sum()))
        };
        let (count, costs) = (rng.random_range(1..30), case.costs(-4, rng));
        let found = sets(depth_first(&spec, count, case.limits()).unwrap());
        case.check_ranking(&case.sets, &found, count, &[]);
        let cost = |position, value| costs[edge(position)] as i64 * i64::from(value);
        let best = Search::new(&dp::Weighted::new(&spec, Sense::Minimize, cost))
            .limits_of(case.dd)
            .best(count)
            .unwrap();
        let found = sets(
            best.into_iter()
                .map(|found| found.moves.into_iter().enumerate().filter(|at| at.1 > 0).collect())
                .collect(),
        );
        case.check_ranking(&case.sets, &found, count, &costs);
    });
}

#[test]
fn relaxed_diagrams_rank_independent_sets_cliques_and_covers() {
    use pleach::graph::VertexFamily::{Cliques, IndependentSets, VertexCovers};
    let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(1), &Manager::builder().threads(1).build());
    for round in 0..300 {
        let (size, family) =
            (rng.random_range(1..11), [IndependentSets, Cliques, VertexCovers][round % 3]);
        // Further vertices force the larger states. They are fixed, and cost nothing.
        let mut graph = Graph::new(size + if round % 10 == 0 { 300 } else { 0 }).unwrap();
        for _ in 0..rng.random_range(0..3 * size) {
            graph.add_edge(rng.random_range(0..size), rng.random_range(0..size)).unwrap();
        }
        let mut fixed = Vec::from_iter(
            (0..rng.random_range(0..3)).map(|_| (rng.random_range(0..size), rng.random())),
        );
        let holds = |set: &u32| {
            let has = |vertex: usize| set >> vertex & 1 == 1;
            let is_joined =
                |a, b| graph.edges().contains(&(a, b)) || graph.edges().contains(&(b, a));
            fixed.iter().all(|&(vertex, value)| has(vertex) == value)
                && match family {
                    IndependentSets => graph.edges().iter().all(|&(a, b)| !has(a) || !has(b)),
                    VertexCovers => graph.edges().iter().all(|&(a, b)| has(a) || has(b)),
                    _ => (0..size).all(|a| (0..a).all(|b| !has(a) || !has(b) || is_joined(a, b))),
                }
        };
        let case = Case {
            graph: &graph,
            family: Family::paths(),
            sets: (0..1 << size).filter(holds).collect(),
            dd,
        };
        let (mut costs, count) =
            (Vec::from_iter((0..size).map(|_| rng.random_range(-6..7))), rng.random_range(1..20));
        let wide_costs = Vec::from_iter(costs.iter().map(|&cost| i128::from(cost)));
        costs.resize(graph.vertex_count(), 0i64);
        fixed.extend((size..graph.vertex_count()).map(|vertex| (vertex, false)));
        let found = VertexRanker::new(&graph, family)
            .unwrap()
            .sets(&costs, &fixed, count, dd.limits())
            .unwrap();
        let found =
            Vec::from_iter(found.iter().map(|set| set.iter().map(|vertex| 1 << vertex).sum()));
        case.check_ranking(&case.sets, &found, count, &wide_costs);
    }
}

#[test]
fn bags_and_determinants_count_every_family_of_edges() {
    let mut counted = [0; 2];
    for_each_case(1200, |case, rng| {
        let (context, family) =
            (format!("{:?} {:?}", case.family, case.graph), AnyFamily::Edges(case.family.clone()));
        if let Some(bags) = Bags::new(case.graph, &family, case.limits()).unwrap() {
            let weights = case.costs(1, rng);
            let weight = |edge: usize, value: u32| BigUint::from(weights[edge] as u32).pow(value);
            let of_set = |set: &u32| -> BigUint {
                (0..weights.len()).map(|edge| weight(edge, set >> edge & 1)).product()
            };
            let algebra = &mut Weighted(&|edge, value| Some(weight(edge, value)));
            let sum = bags.evaluate(case.graph, &family, algebra, case.limits()).unwrap();
            assert_eq!(sum.unwrap_or_default(), case.sets.iter().map(of_set).sum(), "{context}");
            counted[0] += 1;
        }
        if let Some(matrix) = Laplacian::new(case.graph, &case.family, &|edge| edge != 3) {
            let wanted = case.sets.iter().filter(|&set| set >> 3 & 1 == 0).count();
            assert_eq!(matrix.determinant(case.limits()).unwrap(), wanted.into(), "{context}");
            counted[1] += 1;
        }
    });
    assert!(counted.iter().all(|&cases| cases > 500), "{counted:?}");
}

#[test]
fn bags_count_the_families_of_vertices() {
    use VertexFamily::*;
    for seed in 0..300 {
        let (rng, dd) = (&mut Pcg64Mcg::seed_from_u64(seed), Manager::builder().threads(1).build());
        let graph = random_graph(rng.random_range(1..14), rng.random_range(0..18), rng);
        for own in [IndependentSets, VertexCovers, DominatingSets, Colourings(1 + seed as u32 % 4)]
        {
            let (family, one) = (AnyFamily::Vertices(own), |_, _| Some(BigUint::from(1u8)));
            let bags = Bags::new(&graph, &family, dd.limits()).unwrap().unwrap();
            let count = bags.evaluate(&graph, &family, &mut Weighted(&one), dd.limits()).unwrap();
            let wanted = graph.count_vertices(&dd, own, Order::Auto).unwrap();
            assert_eq!(count.unwrap_or_default(), wanted, "{own:?} {graph:?}");
        }
    }
}

#[test]
fn the_diagram_of_a_digraph_has_its_sets_in_the_automatic_order() {
    for_each_case(1200, |case, _| {
        if case.graph.is_directed() {
            let (graph, family) = (case.graph, &case.family);
            let built = graph.compile::<ZddKind>(case.dd, family, Order::Auto).unwrap();
            let sets = built.diagram.query_over(&built.variables).unwrap().solutions();
            let sets = sets.map(|values| values.iter().rfold(0, |set, value| set << 1 | value));
            case.check_ranking(&case.sets, &Vec::from_iter(sets), usize::MAX, &[]);
            let sizes = histogram(case.sets.iter().map(|set| set.count_ones().into()));
            assert_eq!(
                graph.count_by_size(case.dd, family).unwrap(),
                sizes,
                "{family:?} {graph:?}"
            );
        }
    });
}

#[test]
fn random_walks_draw_each_tree_equally_often() {
    for_each_case(200, |case, _| {
        let Some(wilson) = Wilson::new(case.graph, &case.family) else { return };
        let sets = Vec::from_iter(case.sets.iter().copied().filter(|set| set >> 3 & 1 == 0));
        let samples = wilson.samples(case.graph, &|edge| edge != 3, 1, case.limits()).unwrap();
        let mut drawn = vec![0; sets.len()];
        for set in samples.take(1 + 200 * sets.len()) {
            let set = set.unwrap().into_iter().map(|edge| 1 << edge).sum();
            drawn[sets.binary_search(&set).unwrap()] += 1;
        }
        // That is five standard deviations to either side.
        assert!(drawn.iter().all(|times| (130..270).contains(times)), "{drawn:?}");
    });
}
