//! Every long job, stopped at many points by each kind of limit. It must give the right answer or a
//! limit's error, and leave the manager and its handles as they were.

mod programs;
mod questions;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use pleach::cnf::Cnf;
use pleach::formats::{Archive, Input};
use pleach::graph::{Family, Graph, VertexFamily};
use pleach::kind::{BddKind, ZddKind};
use pleach::problem::Guarantee;
use pleach::sliding::{Blank, Instance, TreeBoards};
use pleach::solver::Model;
use pleach::specs::{AllDifferent, Cardinality};
use pleach::{
    Bdd, Budget, Encoding, Error, Manager, Mdd, Mtdd, Order, Problem, ProblemError, Stop, Var, Zdd,
};

const HALF: usize = 10;

/// The points at which each limit stops a job.
const POINTS: u32 = 12;

/// What a job starts from: diagrams that were made before its limit.
struct Given {
    dd: Manager,
    vars: Vec<Var>,
    /// The first half of the variables equals the second.
    equal: Bdd,
    sets: Zdd,
}

fn halves_equal(dd: &Manager, vars: &[Var]) -> Result<Bdd, Error> {
    let pair = |place: usize| {
        Bdd::literal(dd, vars[place], 1)?.xor(&Bdd::literal(dd, vars[place + HALF], 0)?)
    };
    Bdd::and_all(dd, (0..HALF).map(pair).collect::<Result<Vec<_>, _>>()?)
}

impl Given {
    fn new(threads: usize, memory_limit: usize) -> Result<Self, Error> {
        let dd = Manager::builder().threads(threads).memory_limit(memory_limit).build();
        let vars = dd.add_vars(&[2; 2 * HALF])?;
        let equal = halves_equal(&dd, &vars)?;
        Ok(Self { sets: equal.convert(&vars)?, equal, vars, dd })
    }

    fn within(&self, budget: &Budget) -> Self {
        let (equal, sets) = (self.equal.within(budget), self.sets.within(budget));
        Self { dd: self.dd.within(budget), vars: self.vars.clone(), equal, sets }
    }

    fn assert_intact(&self, name: &str) {
        for bits in (0..1u32 << HALF).step_by(37) {
            let mut values = Vec::from_iter((0..2 * HALF).map(|place| bits >> (place % HALF) & 1));
            values.resize(self.dd.variables().len(), 0);
            for holds in [true, false] {
                assert_eq!(
                    (self.equal.evaluate(&values), self.sets.evaluate(&values)),
                    (Ok(holds), Ok(holds)),
                    "{name}"
                );
                values[bits as usize % HALF] ^= 1;
            }
        }
        self.dd.collect_garbage();
        match halves_equal(&self.dd, &self.vars) {
            Ok(again) => assert_eq!(again, self.equal, "{name}"),
            Err(error) => assert!(matches!(error, Error::MemoryLimit { .. }), "{name}: {error}"),
        }
    }
}

type Job = fn(&Given) -> Result<String, Error>;

fn text(answer: impl std::fmt::Debug) -> Result<String, Error> {
    Ok(format!("{answer:?}"))
}

fn formula() -> Result<Cnf, Error> {
    let mut cnf = Cnf::new(40)?;
    (0..70)
        .try_for_each(|i| cnf.add_clause(&[i % 40 + 1, -(i * i % 37 + 1), i * i * i % 31 + 1]))?;
    Ok(cnf)
}

fn formula_file(comments: &str) -> String {
    let clause =
        |i: i32| format!("{} {} {} 0\n", i % 30 + 1, -(i * i % 29 + 1), i * i * i % 23 + 1);
    format!("p cnf 30 45\n{comments}\n{}", String::from_iter((0..45).map(clause)))
}

fn queens(dd: &Manager) -> Result<Model, Error> {
    let mut model = Model::with_limits_of(dd);
    let rows = model.int_vars(9, 1..=9)?;
    (-1..2).try_for_each(|slope| {
        model.all_different((0..).zip(&rows).map(|(row, &queen)| queen + slope * row))
    })?;
    Ok(model)
}

fn flat_model() -> String {
    let vars: String = (0..5).map(|i| format!("var 0..9: x{i} :: output_var;\n")).collect();
    let sum = "constraint int_lin_eq([1, 2, 3, 5, 8], [x0, x1, x2, x3, x4], 80);";
    format!("{vars}{sum} solve satisfy;")
}

/// A file's error is a limit's if it says so.
fn saved_and_loaded(given: &Given) -> Result<String, Error> {
    let (mut archive, mut bytes) = (Archive::new(&given.dd), Vec::new());
    archive.add_root("", given.equal.clone())?;
    match archive.save(&mut bytes) {
        Err(pleach::formats::WriteError::Engine(error)) => return Err(error),
        other => other.unwrap(),
    }
    match Archive::load(Input::new("saved", &bytes[..]), &given.dd) {
        Ok(loaded) => text(loaded.roots()[0].1.summary()?),
        Err(error) if error.is_limit() => Err(Error::OutOfMemory),
        Err(error) => panic!("{error}"),
    }
}

/// Each vertex has an edge to those that are so many steps further round.
fn ring(vertices: usize, steps: &[usize]) -> Result<Graph, Error> {
    let mut graph = Graph::new(vertices)?;
    for vertex in 0..vertices {
        for other in steps.iter().map(|step| (vertex + step) % vertices) {
            if graph.edge_between(vertex, other).is_none() {
                graph.add_edge(vertex, other)?;
            }
        }
    }
    Ok(graph)
}

fn answered(answer: Result<impl std::fmt::Debug, ProblemError>) -> Result<String, Error> {
    match answer {
        Err(error) if error.is_limit() => Err(Error::OutOfMemory),
        answer => text(answer.unwrap()),
    }
}

fn open(given: &Given, file: &str) -> Result<Problem, ProblemError> {
    Problem::builder("file").content(file).limits_of(&given.dd).open()
}

fn ask(
    given: &Given,
    file: &str,
    verb: fn(&Problem) -> Result<String, ProblemError>,
) -> Result<String, Error> {
    answered(open(given, file).and_then(|own| verb(&own)))
}

const JOBS: &[(&str, Job)] = &[
    ("apply", |g| {
        text(g.equal.xor(&Bdd::build(&g.dd, &Cardinality::exactly(&g.vars, HALF))?)?.count()?)
    }),
    ("quantify", |g| {
        text(g.equal.exists(&Vec::from_iter(g.vars.iter().copied().step_by(3)))?.count()?)
    }),
    ("rename", |g| {
        text(
            g.equal
                .rename(&[(g.vars[0], g.vars[HALF + 1]), (g.vars[HALF + 1], g.vars[0])])?
                .count()?,
        )
    }),
    ("families", |g| text(g.sets.join(&g.sets.with_sizes(..3)?)?.maximal()?.count()?)),
    ("images", |g| {
        let pairs = Vec::from_iter(g.vars.chunks(2).map(|pair| (pair[0], pair[1])));
        let states = g.equal.exists(&Vec::from_iter(pairs.iter().map(|pair| pair.1)))?;
        let before = states.within(&g.dd.limits().budget()).preimage(&g.equal, &pairs)?;
        text((before.count()?, g.equal.is_subset(&before)?))
    }),
    ("numeric leaves", |g| {
        let budget = g.dd.limits().budget();
        let table = (0..1 << HALF).map(|row| u128::MAX / (row + 1));
        let rows = Mtdd::from_table(&g.dd, &g.vars[..HALF], table)?.within(&budget);
        let matrix = Mtdd::ite(&g.equal, &rows, 1)?.within(&budget);
        let product = matrix.sum_of_products(&rows, &g.vars[..HALF])?.within(&budget);
        let large: Bdd = product.divided_by(7)?.within(&budget).at_least(u128::MAX)?;
        text((product.sum()?, matrix.max_out(&g.vars[3..])?.values()?, large.count()?))
    }),
    ("sift", |g| g.dd.sift().and_then(|()| text(g.equal.count()?))),
    ("reorder", |g| {
        g.dd.reorder(&Vec::from_iter(g.vars.iter().rev().copied()))
            .and_then(|()| text(g.sets.summary()?))
    }),
    ("marginals", |g| text(g.equal.query()?.marginals()?)),
    ("samples", |g| text(Vec::from_iter(g.sets.query()?.samples(1)?.take(3)))),
    ("cheapest", |g| {
        text(
            g.equal
                .query()?
                .cheapest(|var, value| (var.index() * value as usize) as f64)?
                .take(300)
                .collect::<Result<Vec<_>, _>>()?,
        )
    }),
    ("probability", |g| text(g.equal.query()?.probability(|_, _| 0.5)?.to_f64())),
    ("save", saved_and_loaded),
    ("build and encode", |g| {
        let own = g.dd.sibling();
        let rows = Mdd::build(&own, &AllDifferent::new(&own.add_vars(&[10; 10])?))?;
        text(rows.encode::<ZddKind>(&g.dd.sibling(), Encoding::Binary)?.diagram.count()?)
    }),
    ("estimate", |g| {
        let estimate =
            |problem: &Problem| Ok(format!("{:?}", problem.estimate(Guarantee::default())?));
        ask(g, &formula_file(""), estimate)
    }),
    ("simplify", |g| {
        ask(g, &formula_file("c p show 1 5 9 13 17 0"), |it| {
            Ok(format!("{:?}", it.simplified()?.cnf))
        })
    }),
    ("weigh exactly", |g| {
        let weights = "c p weight 1 1/3 0\nc p weight 7 -0.7 0";
        ask(g, &formula_file(weights), |problem| Ok(problem.exact_weighted_count()?.to_string()))
    }),
    ("compile a formula", |g| {
        text(formula()?.compile::<BddKind>(&g.dd.sibling(), Order::Auto)?.diagram.count()?)
    }),
    ("count a formula", |g| text(pleach::cnf::count(&g.dd, &formula()?)?)),
    ("compile a graph", |g| {
        text(
            Graph::grid(8, 8)?
                .compile::<ZddKind>(&g.dd.sibling(), &Family::cycles(), Order::Auto)?
                .diagram
                .count()?,
        )
    }),
    ("count a graph", |g| {
        text(Graph::grid(7, 7)?.count(&g.dd, &Family::connected(), Order::Auto)?)
    }),
    ("short paths of a dense graph", |g| {
        text(
            ring(30, &[1, 2, 3, 5, 8, 13])?
                .count_by_size(&g.dd, &Family::paths().end_at(0).end_at(4).max_edges(7))?,
        )
    }),
    ("paths among cliques", |g| {
        text(ring(16, &[1, 2, 4, 6, 8])?.count(&g.dd, &Family::paths(), Order::Auto)?)
    }),
    ("trees by cost", |g| {
        text(Graph::grid(5, 5)?.count_by_cost(
            &g.dd,
            &Family::trees(),
            &Vec::from_iter(0..40),
            300,
        )?)
    }),
    ("partitions", |g| {
        text(Graph::grid(4, 5)?.count(&g.dd, &Family::partitions(3, 5..=8), Order::Auto)?)
    }),
    ("colourings", |g| {
        text(Graph::grid(6, 6)?.count_vertices(&g.dd, VertexFamily::Colourings(4), Order::Auto)?)
    }),
    ("a bound on the cost", |g| {
        text(
            g.sets
                .costing_at_most(|var, value| var.index() as i64 * i64::from(value), 90)?
                .minimal_hitting_sets()?
                .count()?,
        )
    }),
    ("automatic reordering", |g| {
        let own = g.dd.sibling();
        own.set_auto_reorder(true);
        let vars = own.add_vars(&[2; 2 * HALF + 4])?;
        text(halves_equal(&own, &vars)?.xor(&halves_equal(&own, &vars[4..])?)?.count()?)
    }),
    ("the optimum of a model", |g| {
        let mut model = Model::with_limits_of(&g.dd);
        let (items, worth) = (model.int_vars(30, 0..2)?, model.var_in(..)?);
        let terms =
            |step: i64| Vec::from_iter((1..).map(|i| i * i * step % 997 + 1).zip(items.clone()));
        (1..4).try_for_each(|row| model.sum_in(&terms(100 * row + 11), ..=6000))?;
        model.sum_in(&[terms(555), vec![(-1, worth)]].concat(), 0)?;
        let best = model.solver()?.maximize(worth)?.expect("no items are a solution");
        if best.is_proved {
            text(best.bounds)
        } else {
            g.dd.limits().check().map(|()| "unproved".into())
        }
    }),
    ("a circuit of a formula", |g| {
        let clauses = Vec::from_iter(
            formula()?.clauses().map(|own| format!("{} {} {} 0\n", own[0], own[1], own[2])),
        );
        ask(g, &format!("p cnf 40 70\n{}", clauses.concat()), |own| {
            Ok(format!("{:?}", own.compile_dnnf()?.dnnf().marginals()?))
        })
    }),
    ("reach", |g| {
        let latches = (0..12)
            .map(|i| format!("q{i} = DFF(d{i})\nd{i} = XOR(q{}, a{})\n", (i + 5) % 12, i % 2));
        ask(
            g,
            &format!("INPUT(a0)\nINPUT(a1)\nOUTPUT(q0)\n{}", String::from_iter(latches)),
            |own| Ok(own.reach()?.states.count()?.to_string()),
        )
    }),
    ("a net", |g| {
        let net = include_str!("../../../../../examples/data/philosophers.pnml")
            .replace("<text>1<", "<text>4<");
        ask(g, &net, |own| {
            let steps = own.satisfying("eats1 = 2")?.trace()?.map(|trace| trace.events.len());
            Ok(format!("{:?}", (steps, own.reach_figures()?, own.marginals()?)))
        })
    }),
    ("a schedule", |g| {
        let mut model = Model::with_limits_of(&g.dd);
        let (starts, end) = (model.int_vars(7, 0..40)?, model.var_in(0..50)?);
        let lengths = (2..9).map(|length| model.var_in(length)).collect::<Result<Vec<_>, _>>()?;
        model.disjunctive(&starts, &lengths)?;
        model.maximum(&starts, end)?;
        let best =
            model.solver()?.minimize(end)?.filter(|best| best.is_proved).ok_or(Stop::Deadline)?;
        text(best.solution[end])
    }),
    ("count a model", |g| text(queens(&g.dd)?.solver()?.count()?)),
    ("list a model", |g| {
        text(queens(&g.dd)?.solver()?.solutions().collect::<Result<Vec<_>, _>>()?.len())
    }),
    ("compile a model", |g| {
        text(queens(&g.dd)?.solver()?.compile(&g.dd.sibling())?.diagram().count()?)
    }),
    ("FlatZinc", |g| {
        ask(g, &flat_model(), |model| {
            Ok(format!(
                "{:?}",
                (model.count()?, model.compile(None, None)?.roots()[0].1.summary()?)
            ))
        })
    }),
    ("boards", |g| {
        let own = g.dd.sibling();
        text(
            TreeBoards::with_tiles_of(&own, Instance::generate(5, 1)?.board(), Blank::Anywhere)?
                .count(&own)?,
        )
    }),
];

fn jobs() -> impl Iterator<Item = &'static (&'static str, Job)> {
    JOBS.iter().chain(questions::JOBS).chain(programs::JOBS)
}

/// Stops each job at every point, as `stopped` does given the share of the job's time and memory.
fn check(stopped: impl Fn(Job, usize, Duration, usize) -> Option<(Given, Result<String, Error>)>) {
    let mut stops = 0;
    for &(name, job) in jobs() {
        let (given, start) = (Given::new(1, usize::MAX).unwrap(), Instant::now());
        let wanted = job(&given).unwrap();
        let (time, bytes) = (start.elapsed(), given.dd.stats().peak_bytes);
        for point in 0..POINTS {
            let share = (time * point / POINTS, bytes * (point as usize + 1) / POINTS as usize);
            let Some((given, answer)) = stopped(job, 1 + point as usize % 2, share.0, share.1)
            else {
                continue;
            };
            // The first point is before the start, and shows nothing of a job that is under way.
            stops += usize::from(point > 0 && answer.is_err());
            assert!(
                answer.as_ref().map_or_else(Error::is_limit, |answer| *answer == wanted),
                "{name}: {answer:?}"
            );
            given.assert_intact(name);
            if answer.is_err() {
                let again = job(&given);
                assert!(
                    again.map_or_else(|error| error.is_limit(), |again| again == wanted),
                    "{name}"
                );
            }
        }
    }
    assert!(stops >= 2 * jobs().count(), "only {stops} jobs were stopped on their way");
}

#[test]
fn by_the_memory_limit() {
    check(|job, threads, _, bytes| {
        let given = Given::new(threads, bytes).ok()?;
        let answer = job(&given);
        Some((given, answer))
    });
}

#[test]
fn by_a_deadline() {
    for &(name, job) in jobs() {
        let late =
            Given::new(1, usize::MAX).unwrap().within(&Budget::new().time_limit(Duration::ZERO));
        assert!(job(&late).is_err(), "{name} passed its deadline");
    }
    check(|job, threads, time, _| {
        let given = Given::new(threads, usize::MAX).unwrap();
        let answer = job(&given.within(&Budget::new().time_limit(time)));
        Some((given, answer))
    });
}

#[test]
fn by_a_cancel_from_another_thread() {
    check(|job, threads, time, _| {
        let (given, budget) = (Given::new(threads, usize::MAX).unwrap(), Budget::new());
        let (switch, (done, waiting)) = (budget.clone(), mpsc::channel::<()>());
        let canceller = std::thread::spawn(move || {
            let _ = waiting.recv_timeout(time);
            switch.cancel();
        });
        let answer = job(&given.within(&budget));
        drop(done);
        canceller.join().unwrap();
        Some((given, answer))
    });
}
