//! Each engine for paths alone, against a search that lists them.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;

/// A graph with twins of both sorts, and a few edges beside.
fn random_graph(rng: &mut impl Rng, is_directed: bool) -> Graph {
    let (count, kinds) = (rng.random_range(2..10), rng.random_range(2..8));
    let mut graph = if is_directed { Graph::directed(count) } else { Graph::new(count) }.unwrap();
    let kind = Vec::from_iter((0..count).map(|_| rng.random_range(0..kinds)));
    let joins = Vec::from_iter((0..kinds * kinds).map(|_| rng.random_bool(0.5)));
    for (a, b) in (0..count * count).map(|pair| (pair / count, pair % count)) {
        let [from, to] = if is_directed {
            [kind[a], kind[b]]
        } else {
            [kind[a].min(kind[b]), kind[a].max(kind[b])]
        };
        if (a < b || (is_directed && a != b)) && joins[from * kinds + to] != rng.random_bool(0.03) {
            graph.add_edge(a, b).unwrap();
        }
    }
    graph
}

fn list(graph: &Graph, path: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    visit(path);
    let last = path[path.len() - 1];
    for &(a, b) in graph.edges() {
        let next = if a == last { b } else { a };
        if (a == last || (b == last && !graph.is_directed())) && !path.contains(&next) {
            path.push(next);
            list(graph, path, visit);
            path.pop();
        }
    }
}

#[test]
fn every_engine_counts_the_paths_of_each_length() -> Result<()> {
    let (rng, mut compared) = (&mut Pcg64Mcg::seed_from_u64(1), 0);
    let dd = &Manager::builder().threads(1).build();
    for round in 0..700 {
        let graph = random_graph(rng, round % 3 == 0);
        let [source, target] =
            [0, graph.vertices - 1].map(|end| rng.random_bool(0.7).then_some(end));
        let family = source.into_iter().fold(Family::paths(), Family::source);
        let (family, most) =
            (target.into_iter().fold(family, Family::target), rng.random_range(1..10));
        let (mut expected, mut all) = (vec![0u32; most + 1], 0u32);
        for start in 0..graph.vertices {
            list(&graph, &mut vec![start], &mut |path| {
                let end = path[path.len() - 1];
                let is_once = graph.is_directed() || source.or(target).is_some() || start < end;
                if start != end
                    && is_once
                    && source.is_none_or(|vertex| vertex == start)
                    && target.is_none_or(|vertex| vertex == end)
                {
                    all += 1;
                    expected.get_mut(path.len() - 1).into_iter().for_each(|count| *count += 1);
                }
            });
        }
        while expected.pop_if(|last| *last == 0).is_some() {}
        let whole = Vec::from_iter((all > 0).then_some(all));
        let reduced = Reduced::new(&graph, &family)?;
        for (measure, most, expected) in
            [(Measure::Size, most as u64, expected), (Measure::Nothing, u64::MAX, whole)]
        {
            let mut engines =
                vec![reduced.by_frontier(dd, &reduced.order(dd, Order::Auto)?, measure, most)?];
            if let Some(paths) = reduced.simple_paths(matches!(measure, Measure::Size).into()) {
                engines.push(from_source(dd, &paths, most)?);
                if !paths.is_directed {
                    let order = by_classes(dd.limits(), &paths.out, f64::INFINITY)?.0;
                    engines.push(of_classes(dd, ByClasses::new(&paths, &order).unwrap(), most)?);
                }
            }
            for (number, engine) in engines.into_iter().enumerate() {
                let mut race = Race::of_steppers(dd.limits().memory());
                race.enter(engine, 1.0);
                let expected = Vec::from_iter(expected.iter().map(|&count| BigUint::from(count)));
                assert_eq!(
                    race.run()?,
                    expected,
                    "engine {number} on {graph:?}, {family:?}, {most}"
                );
                compared += number;
            }
        }
    }
    assert!(compared > 2000, "{compared}");
    Ok(())
}
