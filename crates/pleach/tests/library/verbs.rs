//! Every verb on every kind of source against brute force, once for each candidate of its plan.

use std::collections::{BTreeMap, BTreeSet};

use pleach::cnf::Cnf;
use pleach::graph::Graph;
use pleach::problem::{
    CoverOptions, DiagramKind, FamilyName, Matching, Solution, Subgraphs, Value,
};
use pleach::solver::Model;
use pleach::states::{System, Update};
use pleach::{BigUint, Manager, Problem, Sense};

use crate::brute_force::{Row, check_cover, minimal};

const EDGES: [(usize, usize); 7] = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (1, 3), (0, 2)];
const LADDER: [(usize, usize); 7] = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];
const CLAUSES: [&[i32]; 4] = [&[1, -2, 3], &[-1, 4], &[2, 5, -4], &[-3, -5]];

struct Source {
    problem: Problem,
    /// The values of each variable.
    domains: Vec<Row>,
    rows: Vec<Row>,
    objective: Option<fn(&Row) -> i64>,
}

fn source(problem: Problem, domains: Vec<Row>, holds: impl Fn(&Row) -> bool) -> Source {
    let longer = |rows: Vec<Row>, domain: &Row| {
        rows.iter()
            .flat_map(|row| domain.iter().map(move |&value| [&row[..], &[value]].concat()))
            .collect()
    };
    let rows = domains.iter().fold(vec![vec![]], longer).into_iter().filter(holds).collect();
    Source { problem, domains, rows, objective: None }
}

fn booleans(count: usize) -> Vec<Row> {
    vec![vec![0, 1]; count]
}

fn numbers(count: usize, most: i64) -> Vec<Row> {
    vec![(1..=most).collect(); count]
}

fn file(content: impl AsRef<[u8]>) -> Problem {
    Problem::builder("file")
        .content(content)
        .limits_of(&Manager::builder().threads(1).build())
        .open()
        .unwrap()
}

fn all_differ(values: impl IntoIterator<Item = i64>) -> bool {
    let mut met = BTreeSet::new();
    values.into_iter().all(|value| met.insert(value))
}

fn satisfies(row: &Row) -> bool {
    let holds = |&literal: &i32| (row[literal.unsigned_abs() as usize - 1] == 1) == (literal > 0);
    CLAUSES.iter().all(|clause| clause.iter().any(holds))
}

/// The least vertex that each is joined to.
fn components(vertices: usize, edges: &[(usize, usize)], row: &Row) -> Vec<usize> {
    let mut least = Vec::from_iter(0..vertices);
    for (&(a, b), _) in edges.iter().zip(row).filter(|(_, is_in)| **is_in == 1) {
        let (low, high) = (least[a].min(least[b]), least[a].max(least[b]));
        least.iter_mut().filter(|vertex| **vertex == high).for_each(|vertex| *vertex = low);
    }
    least
}

fn is_spanning_tree(vertices: usize, edges: &[(usize, usize)], row: &Row) -> bool {
    row.iter().sum::<i64>() == vertices as i64 - 1
        && components(vertices, edges, row).iter().all(|&least| least == 0)
}

fn formulas() -> Vec<Source> {
    let mut cnf = Cnf::new(5).unwrap();
    for clause in CLAUSES {
        cnf.add_clause(clause).unwrap();
    }
    let in_memory = Problem::from_cnf(cnf).unwrap();
    let (mut diagram, mut dnnf) = (Vec::new(), Vec::new());
    in_memory.compile(Some(DiagramKind::Zdd), None).unwrap().save(&mut diagram).unwrap();
    in_memory.compile_dnnf().unwrap().save(&mut dnnf).unwrap();
    let projected =
        file("c p show 1 2 3 4 5 0\np cnf 6 5\n1 -2 3 0 -1 4 0 2 5 -4 0 -3 -5 0 6 1 0\n");
    let mut all = Vec::from_iter(
        [in_memory, projected, file(diagram), file(dnnf)]
            .map(|problem| source(problem, booleans(5), satisfies)),
    );
    let gates = "INPUT(a)\nINPUT(b)\nINPUT(c)\nINPUT(d)\nOUTPUT(y)\nx = XOR(a, b)\nz = AND(c, d)\ny = OR(x, z)\n";
    all.push(source(file(gates), booleans(4), |row| row[0] != row[1] || row[2] + row[3] == 2));
    let model = "features\n r\n  [1..2]\n   a\n   b\n   c\n   d\n";
    all.push(source(file(model), booleans(5), |row| {
        row[0] == 1 && (2..=3).contains(&row.iter().sum::<i64>())
    }));
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| format!("<basic-event name='{name}'/>"));
    let tree = format!(
        "<opsa-mef><define-gate name='top'><or><and>{a}{b}</and><xor>{c}{d}</xor></or></define-gate></opsa-mef>"
    );
    all.push(source(file(tree), booleans(4), |row| row[0] + row[1] == 2 || row[2] != row[3]));
    all
}

fn graphs() -> Vec<Source> {
    let mut graph = Graph::new(5).unwrap();
    for (a, b) in EDGES {
        graph.add_edge(a, b).unwrap();
    }
    let family = |subgraphs| Problem::from_graph(graph.clone(), subgraphs).unwrap();
    let of_vertices =
        |name, holds: fn(&Row) -> bool| source(family(Subgraphs::new(name)), booleans(5), holds);
    fn are_near(a: usize, b: usize) -> bool {
        a == b || EDGES.contains(&(a, b)) || EDGES.contains(&(b, a))
    }
    // From 0 to 3, where an arc of the acyclic graph leads to the higher vertex.
    let (routes, mut arcs) =
        (Subgraphs::new(FamilyName::Paths).from(0).to(3), Graph::directed(5).unwrap());
    let mut ladder = Graph::new(6).unwrap();
    for ((a, b), (c, d)) in EDGES.into_iter().zip(LADDER) {
        arcs.add_edge(a.min(b), a.max(b)).unwrap();
        ladder.add_edge(c, d).unwrap();
    }
    let is_among = |sets: &[&[usize]], row: &Row| {
        sets.iter().any(|set| (0..7).all(|edge| set.contains(&edge) == (row[edge] == 1)))
    };
    let matchings = Problem::from_graph(ladder, Subgraphs::new(FamilyName::Matchings)).unwrap();
    vec![
        source(family(routes.clone()), booleans(7), |row| {
            is_among(&[&[0, 1, 2], &[0, 5], &[6, 2], &[6, 1, 5], &[4, 3]], row)
        }),
        source(Problem::from_graph(arcs, routes).unwrap(), booleans(7), |row| {
            is_among(&[&[0, 1, 2], &[0, 5], &[6, 2]], row)
        }),
        source(matchings, booleans(7), |row| {
            let chosen = LADDER.iter().zip(row).filter(|(_, is_in)| **is_in == 1);
            all_differ(chosen.flat_map(|(&(a, b), _)| [a as i64, b as i64]))
        }),
        source(family(Subgraphs::new(FamilyName::SpanningTrees)), booleans(7), |row| {
            is_spanning_tree(5, &EDGES, row)
        }),
        source(family(Subgraphs::new(FamilyName::Partitions).parts(2)), booleans(7), |row| {
            let least = components(5, &EDGES, row);
            BTreeSet::from_iter(&least).len() == 2
                && EDGES
                    .iter()
                    .zip(row)
                    .all(|(&(a, b), &is_in)| (least[a] == least[b]) == (is_in == 1))
        }),
        of_vertices(FamilyName::IndependentSets, |row| {
            EDGES.iter().all(|&(a, b)| row[a] + row[b] < 2)
        }),
        of_vertices(FamilyName::VertexCovers, |row| {
            EDGES.iter().all(|&(a, b)| row[a] + row[b] > 0)
        }),
        of_vertices(FamilyName::DominatingSets, |row| {
            (0..5).all(|a| (0..5).any(|b| row[b] == 1 && are_near(a, b)))
        }),
        of_vertices(FamilyName::Cliques, |row| {
            (0..5).all(|a| (0..5).all(|b| row[a] + row[b] < 2 || are_near(a, b)))
        }),
        source(family(Subgraphs::new(FamilyName::Colourings).colours(4)), numbers(5, 4), |row| {
            EDGES.iter().all(|&(a, b)| row[a] != row[b])
        }),
    ]
}

fn models() -> Vec<Source> {
    let domains = vec![vec![0, 1], vec![-1, 2, 5], vec![1, 2, 3, 4], vec![0, 1, 2]];
    let mut model = Model::new();
    let vars = Vec::from_iter(domains.iter().map(|values| model.int_var(values.clone()).unwrap()));
    model.sum_in(&[(2, vars[0]), (1, vars[1]), (-1, vars[2]), (1, vars[3])], ..=2).unwrap();
    let in_memory =
        Problem::from_model(&model, ["a", "b", "c", "d"].into_iter().zip(vars)).unwrap();
    let flat = "var 1..3: x :: output_var; var 1..3: y :: output_var; var 1..3: z :: output_var; var 0..99: area :: var_is_introduced;
        constraint int_ne(x, z); constraint int_times(x, y, area); solve maximize area;";
    vec![
        source(in_memory, domains, |row| 2 * row[0] + row[1] - row[2] + row[3] <= 2),
        Source {
            objective: Some(|row| row[0] * row[1]),
            ..source(file(flat), numbers(3, 3), |row| row[0] != row[2])
        },
    ]
}

/// Three tokens go from the first place through a buffer of one to the last.
fn nets() -> Vec<Source> {
    let mut net = System::new();
    for (name, tokens) in [("waiting", 3), ("free", 1), ("full", 0), ("done", 0)] {
        net.add_variable(name, tokens).unwrap();
    }
    net.add_event("in", [Update::take(0, 1), Update::take(1, 1), Update::give(2, 1)]).unwrap();
    net.add_event("out", [Update::take(2, 1), Update::give(1, 1), Update::give(3, 1)]).unwrap();
    let domains = vec![vec![0, 1, 2, 3], vec![0, 1], vec![0, 1], vec![0, 1, 2, 3]];
    vec![source(Problem::from_system(net).unwrap(), domains, |row| {
        row[0] + row[2] + row[3] == 3 && row[1] + row[2] == 1
    })]
}

fn puzzles() -> Vec<Source> {
    let open = |name| Problem::open(name).unwrap();
    let is_latin = |row: &Row| {
        (0..3).all(|line| {
            all_differ((0..3).map(|at| row[3 * line + at]))
                && all_differ((0..3).map(|at| row[3 * at + line]))
        })
    };
    // A perfect board is a spanning tree of all cells but the last. A tile has 1 for left, 2 for up, 4 for right and 8 for down.
    let links = Vec::from_iter(
        (0..8)
            .flat_map(|cell| [(cell, cell + 1), (cell, cell + 3)])
            .filter(|&(a, b)| b < 8 && (b - a == 3 || b % 3 > 0)),
    );
    let mut trees =
        source(open("trees:3"), booleans(links.len()), |row| is_spanning_tree(8, &links, row));
    for row in &mut trees.rows {
        let mut tiles = vec![0; 9];
        for (&(a, b), is_in) in links.iter().zip(&*row) {
            tiles[a] += is_in * if b - a == 1 { 4 } else { 8 };
            tiles[b] += is_in * if b - a == 1 { 1 } else { 2 };
        }
        *row = tiles;
    }
    vec![
        source(open("queens:5"), numbers(5, 5), |row| {
            (-1..=1).all(|slope| all_differ((0..).zip(row).map(|(at, queen)| queen + slope * at)))
        }),
        source(open("alldiff:4"), numbers(4, 4), |row| all_differ(row.clone())),
        source(open("latin:3"), numbers(9, 3), is_latin),
        Source { domains: vec![(0..16).collect(); 9], ..trees },
    ]
}

fn number(value: Value<'_>) -> i64 {
    match value {
        Value::Name(tile) => i64::from_str_radix(tile, 16).unwrap(),
        other => other.to_string().parse().unwrap(),
    }
}

fn row_of(solution: &Solution) -> Row {
    solution.iter().map(|(_, value)| number(value)).collect()
}

/// A problem with what brute force says of it.
struct Asked<'a> {
    source: &'a Source,
    problem: Problem,
    /// Before any projection.
    whole_rows: Vec<Row>,
    kept: Vec<usize>,
    assumed: Vec<usize>,
}

impl Source {
    fn text(&self, place: usize, value: i64) -> String {
        if self.domains[place].len() == 16 { format!("{value:x}") } else { value.to_string() }
    }

    fn name(&self, place: usize) -> String {
        self.problem.names().unwrap().swap_remove(place)
    }

    /// Weights for each value of these variables.
    fn table(&self, places: &[usize], weight: impl Fn(usize, i64) -> f64) -> Vec<(String, f64)> {
        let values = places
            .iter()
            .flat_map(|&place| self.domains[place].iter().map(move |&value| (place, value)));
        values
            .map(|(place, value)| {
                (format!("{}={}", self.name(place), self.text(place, value)), weight(place, value))
            })
            .collect()
    }

    /// Each bit of `ways` narrows it in one way.
    fn asked(&self, ways: u32) -> Asked<'_> {
        let (model, all) = (&self.rows[self.rows.len() / 2], Vec::from_iter(0..self.domains.len()));
        let (mut problem, mut rows) = (self.problem.clone(), self.rows.clone());
        let assumed = Vec::from_iter(
            [0, 3]
                .into_iter()
                .zip([1, 2])
                .filter(|(_, bit)| ways & bit > 0)
                .map(|(place, _)| place % all.len()),
        );
        for (turn, &place) in assumed.iter().enumerate() {
            let value = if turn == 0 && ways & 1 > 0 { model[place] } else { self.rows[0][place] };
            problem = problem.assuming(self.name(place), self.text(place, value));
            rows.retain(|row| row[place] == value);
        }
        if ways & 4 > 0 {
            let equals = |place: usize| {
                format!("{:?} == {:?}", self.name(place), self.text(place, model[place]))
            };
            problem = problem.satisfying(&format!("{} | !({})", equals(1), equals(2))).unwrap();
            rows.retain(|row| row[1] == model[1] || row[2] != model[2]);
        }
        if ways & 8 > 0 {
            let most = cost_of(&all, model);
            problem = problem.weighted(self.table(&all, cost)).costing_at_most(most).unwrap();
            rows.retain(|row| cost_of(&all, row) <= most);
        }
        let kept = if ways & 16 > 0 { vec![0, 2] } else { all };
        if ways & 16 > 0 {
            problem = problem.over(kept.iter().map(|&place| self.name(place)));
        }
        Asked { source: self, problem, whole_rows: rows, kept, assumed }
    }
}

fn cost(place: usize, value: i64) -> f64 {
    ((place as i64 + 1) * value) as f64
}

fn cost_of(places: &[usize], row: &Row) -> f64 {
    places.iter().zip(row).map(|(&place, &value)| cost(place, value)).sum()
}

impl Asked<'_> {
    fn rows(&self) -> BTreeSet<Row> {
        self.whole_rows
            .iter()
            .map(|row| self.kept.iter().map(|&place| row[place]).collect())
            .collect()
    }

    fn priced(&self, problem: &Problem) -> Problem {
        problem.weighted(self.source.table(&self.kept, cost))
    }

    fn chance(&self, place: usize, value: i64) -> f64 {
        let domain = &self.source.domains[place];
        (value + 2) as f64 / domain.iter().map(|other| other + 2).sum::<i64>() as f64
    }

    fn chance_of(&self, row: &Row) -> f64 {
        let drawn = self.kept.iter().zip(row).filter(|(place, _)| !self.assumed.contains(place));
        drawn.map(|(&place, &value)| self.chance(place, value)).product()
    }

    fn by_chance(&self, problem: &Problem) -> Problem {
        problem.weighted(self.source.table(&self.kept, |place, value| self.chance(place, value)))
    }
}

type Verb = fn(&Asked<'_>, &Problem, &BTreeSet<Row>);

const VERBS: &[(&str, Verb)] = &[
    ("count", |_, problem, rows| assert_eq!(problem.count().unwrap(), rows.len().into())),
    ("list", |_, problem, rows| {
        let mut listed =
            Vec::from_iter(problem.solutions().unwrap().map(|found| row_of(&found.unwrap())));
        listed.sort();
        assert!(listed.iter().eq(rows));
    }),
    ("list a few", |_, problem, rows| {
        for count in [2, rows.len() + 1] {
            let listed =
                problem.first_solutions(count).unwrap().map(|found| row_of(&found.unwrap()));
            let mut listed = Vec::from_iter(listed);
            assert_eq!(listed.len(), count.min(rows.len()));
            listed.sort();
            assert!(
                listed.is_sorted_by(|a, b| a < b) && listed.iter().all(|row| rows.contains(row))
            );
        }
    }),
    ("sample", |_, problem, rows| {
        let drawn = Vec::from_iter(
            problem.samples(1).unwrap().take(9).map(|found| row_of(&found.unwrap())),
        );
        assert!(drawn.iter().all(|row| rows.contains(row)) && drawn.is_empty() == rows.is_empty());
    }),
    ("solve", |asked, problem, rows| {
        let found = problem.solve().unwrap();
        assert_eq!(
            found.as_ref().map(|found| rows.contains(&row_of(found))),
            rows.first().map(|_| true)
        );
        let best = asked
            .source
            .objective
            .and_then(|objective| asked.whole_rows.iter().map(objective).max());
        assert_eq!(found.and_then(|found| found.cost()), best.map(|best| best as f64));
    }),
    ("explain", |_, problem, rows| {
        assert_eq!(problem.explain().unwrap().is_some(), rows.is_empty())
    }),
    ("marginals", |_, problem, rows| {
        for (place, (_, counts)) in problem.marginals().unwrap().iter().enumerate() {
            for (value, count) in counts {
                assert_eq!(
                    *count,
                    rows.iter().filter(|row| row[place] == number(value)).count().into()
                );
            }
        }
    }),
    ("best", |asked, problem, rows| {
        let mut costs = Vec::from_iter(rows.iter().map(|row| cost_of(&asked.kept, row)));
        costs.sort_by(|a, b| b.total_cmp(a));
        let best = Vec::from_iter(
            asked.priced(problem).best(Some(Sense::Maximize)).unwrap().map(Result::unwrap),
        );
        assert!(best.iter().map(|found| found.cost().unwrap()).eq(costs));
        assert!(
            best.iter().all(|found| found.cost() == Some(cost_of(&asked.kept, &row_of(found))))
        );
    }),
    ("the cheapest few", |asked, problem, rows| {
        let mut costs = Vec::from_iter(rows.iter().map(|row| cost_of(&asked.kept, row)));
        costs.sort_by(f64::total_cmp);
        costs.truncate(3);
        let best = asked.priced(problem).best_solutions(3, None).unwrap().map(Result::unwrap);
        let best = best.inspect(|found| assert!(rows.contains(&row_of(found))));
        assert_eq!(Vec::from_iter(best.map(|found| found.cost().unwrap())), costs);
    }),
    ("best by the objective", |asked, problem, rows| {
        let is_plain =
            asked.kept.len() == asked.source.domains.len() && problem.count_by_cost().is_err();
        let Some(objective) = asked.source.objective.filter(|_| is_plain) else { return };
        let mut values = Vec::from_iter(rows.iter().map(objective));
        values.sort();
        assert!(
            problem
                .best(None)
                .unwrap()
                .map(|found| found.unwrap().cost().unwrap() as i64)
                .eq(values.into_iter().rev())
        );
    }),
    ("count by cost", |asked, problem, rows| {
        let mut wanted = BTreeMap::<i64, BigUint>::new();
        for row in rows {
            *wanted.entry(cost_of(&asked.kept, row) as i64).or_default() += 1u8;
        }
        assert!(
            asked
                .priced(problem)
                .count_by_cost()
                .unwrap()
                .into_iter()
                .map(|(cost, count)| (cost as i64, count))
                .eq(wanted)
        );
    }),
    ("probability", |asked, problem, rows| {
        let wanted: f64 = rows.iter().map(|row| asked.chance_of(row)).sum();
        assert!(
            (asked.by_chance(problem).probability(None).unwrap().to_f64() - wanted).abs()
                <= 1e-9 * wanted
        );
    }),
    ("weighted marginals", |asked, problem, rows| {
        for (place, (_, weights)) in
            asked.by_chance(problem).weighted_marginals(None).unwrap().iter().enumerate()
        {
            for (value, weight) in weights {
                let wanted: f64 = rows
                    .iter()
                    .filter(|row| row[place] == number(value))
                    .map(|row| asked.chance_of(row))
                    .sum();
                assert!((weight.to_f64() - wanted).abs() <= 1e-9 * wanted);
            }
        }
    }),
    ("compile", |_, problem, rows| {
        let mut saved = Vec::new();
        problem.compile(Some(DiagramKind::Bdd), None).unwrap().save(&mut saved).unwrap();
        assert_eq!(
            BTreeSet::from_iter(
                file(saved).solutions().unwrap().map(|found| row_of(&found.unwrap()))
            ),
            *rows
        );
    }),
    ("compile a decision-DNNF", |asked, problem, rows| match problem.compile_dnnf() {
        Ok(saved) => assert_eq!(saved.dnnf().count().unwrap(), rows.len().into()),
        Err(_) => assert!(asked.kept.iter().any(|&place| asked.source.domains[place] != [0, 1])),
    }),
    ("split", |_, problem, rows| {
        let count = |part: Vec<(String, String)>| {
            part.into_iter()
                .fold(problem.clone(), |part, (name, value)| part.assuming(name, value))
                .count()
                .unwrap()
        };
        assert_eq!(
            problem.split(3).unwrap().into_iter().map(count).sum::<BigUint>(),
            rows.len().into()
        );
    }),
    ("minimal", |asked, problem, rows| match problem.minimal() {
        Ok(sets) => {
            let listed = |sets: Problem| {
                BTreeSet::from_iter(sets.solutions().unwrap().map(|found| row_of(&found.unwrap())))
            };
            let small = minimal(rows).into_iter().filter(|row| row.iter().sum::<i64>() <= 2);
            assert_eq!(listed(sets.with_max_size(2).unwrap()), small.collect());
            assert_eq!(listed(sets), minimal(rows));
        }
        Err(_) => assert!(asked.kept.iter().any(|&place| asked.source.domains[place] != [0, 1])),
    }),
    ("cover", |_, problem, rows| {
        let cover = problem.cover(&CoverOptions::default().effort(0.1)).unwrap();
        check_cover(&cover, &Vec::from_iter(cover.rows().map(|row| row_of(&row))), rows, 2);
    }),
    ("core", |asked, problem, rows| {
        let is_core = |(at, place): &(usize, &usize)| {
            let values = BTreeSet::from_iter(rows.iter().map(|row| row[*at]));
            values.len() == 1 && (asked.source.domains[**place] != [0, 1] || values.contains(&1))
        };
        let core = asked
            .kept
            .iter()
            .enumerate()
            .filter(is_core)
            .map(|(_, &place)| asked.source.name(place));
        assert_eq!(
            Vec::from_iter(problem.core().unwrap().into_iter().map(|found| found.name)),
            Vec::from_iter(core)
        );
    }),
    ("importance", |asked, problem, rows| {
        let Ok(found) = asked.by_chance(problem).importance(None) else {
            return assert!(rows.is_empty());
        };
        let (at, place) = (asked.kept.binary_search(&2).unwrap(), 2);
        for event in found.events.iter().filter(|event| event.name == asked.source.name(place)) {
            let is_value = |value: &&i64| {
                event
                    .value
                    .as_ref()
                    .map_or(**value == 1, |text| *text == asked.source.text(place, **value))
            };
            let value = *asked.source.domains[place].iter().find(is_value).unwrap();
            let sum = |occurs: bool| {
                rows.iter()
                    .filter(|row| (row[at] == value) == occurs)
                    .map(|row| asked.chance_of(row))
                    .sum::<f64>()
            };
            let chance = asked.chance(place, value);
            let slope =
                sum(true) / chance - if chance < 1.0 { sum(false) / (1.0 - chance) } else { 0.0 };
            assert!((event.birnbaum.to_f64() - slope).abs() < 1e-9);
            assert!(
                (event.fussell_vesely.to_f64() - sum(true) / (sum(true) + sum(false))).abs() < 1e-9
            );
        }
    }),
    ("diff", |asked, problem, rows| {
        let (name, value) = (asked.source.name(2), asked.source.rows[0][2]);
        let diff = problem
            .diff(&problem.assuming(name, asked.source.text(2, value)), Matching::Auto)
            .unwrap();
        let both =
            rows.iter().filter(|row| row[asked.kept.binary_search(&2).unwrap()] == value).count();
        let counts = [diff.only_first.count, diff.only_second.count, diff.both.count];
        assert_eq!(counts, [rows.len() - both, 0, both].map(BigUint::from));
    }),
    ("equivalent", |asked, problem, rows| {
        let (name, value) = (asked.source.name(2), asked.source.rows[0][2]);
        let fewer = problem.assuming(name, asked.source.text(2, value));
        let are_equal = rows.iter().all(|row| row[asked.kept.binary_search(&2).unwrap()] == value);
        assert_eq!(problem.difference(&fewer, Matching::Auto).unwrap().is_none(), are_equal);
    }),
];

/// Returns the reasons of the candidates that were forced.
fn check(sources: Vec<Source>) -> BTreeSet<&'static str> {
    let mut reasons = BTreeSet::new();
    for (source, ways) in
        sources.iter().flat_map(|source| [0, 1, 2, 3, 4, 8, 16, 21, 31].map(|ways| (source, ways)))
    {
        let asked = source.asked(ways);
        let rows = asked.rows();
        for (name, verb) in VERBS {
            // What is printed shows only if the test fails.
            println!("{name} of {:?}, narrowed in the ways {ways}", asked.problem);
            verb(&asked, &asked.problem, &rows);
            for forced in 0.. {
                let problem = asked.problem.forcing_candidate(forced);
                verb(&asked, &problem, &rows);
                let plan = problem.plan();
                reasons.extend(plan.winner.map(|winner| plan.candidates[winner].reason));
                if forced + 1 >= plan.candidates.len() {
                    break;
                }
            }
        }
    }
    reasons
}

#[test]
fn on_formulas_circuits_and_saved_files() {
    let reasons = check(formulas());
    assert_eq!(reasons.len(), 11, "{reasons:#?}");
}

#[test]
fn on_graphs() {
    let reasons = check(graphs());
    assert_eq!(reasons.len(), 22, "{reasons:#?}");
}

#[test]
fn on_models() {
    let reasons = check(models());
    assert_eq!(reasons.len(), 5, "{reasons:#?}");
}

#[test]
fn on_puzzles() {
    let reasons = check(puzzles());
    assert_eq!(reasons.len(), 9, "{reasons:#?}");
}

#[test]
fn on_nets() {
    let reasons = check(nets());
    assert_eq!(reasons.len(), 3, "{reasons:#?}");
}
