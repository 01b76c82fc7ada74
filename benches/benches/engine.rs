//! Apply, product, build and count, on one thread.
#![allow(missing_docs)]

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use pleach::specs::{AllDifferent, Cardinality, Linear, Queens, Relation};
use pleach::{Bdd, Manager, Mdd, Var, Zdd};

fn manager(sizes: &[u32]) -> (Manager, Vec<Var>) {
    let dd = Manager::builder().threads(1).build();
    let vars = dd.add_vars(sizes).unwrap();
    (dd, vars)
}

/// A knapsack over Boolean variables, with weights that differ by `seed`.
fn knapsack(vars: &[Var], seed: i64) -> Linear {
    let terms: Vec<_> = (1..).zip(vars).map(|(i, &var)| (i * i * seed % 23 + 1, var)).collect();
    Linear::new(&terms, Relation::AtMost, 6 * vars.len() as i64)
}

/// Each run gets a new manager, so that it finds nothing in the cache or the arena.
fn bench<I, O>(c: &mut Criterion, name: &str, setup: impl Fn() -> I, run: impl Fn(&I) -> O) {
    c.bench_function(name, |b| {
        b.iter_batched_ref(&setup, |input| run(input), BatchSize::PerIteration)
    });
}

fn apply(c: &mut Criterion) {
    let operands = || {
        let (dd, vars) = manager(&[2; 60]);
        [3, 5].map(|seed| Bdd::build(&dd, &knapsack(&vars, seed)).unwrap())
    };
    bench(c, "apply/and of two knapsacks", operands, |[f, g]| f & g);
    bench(c, "apply/xor of two knapsacks", operands, |[f, g]| f ^ g);
    let literals = || manager(&[]).0.bool_vars(1000).unwrap();
    bench(c, "apply/1000 small calls", literals, |x| {
        for pair in x.windows(2) {
            drop(&pair[0] & &pair[1]);
        }
    });
}

fn product(c: &mut Criterion) {
    let units = || {
        let (dd, cells) = manager(&[9; 15]);
        let units = [[0, 1, 2, 3, 4, 5, 6, 7, 8], [0, 1, 2, 9, 10, 11, 12, 13, 14]];
        units
            .map(|unit| Mdd::build(&dd, &AllDifferent::new(&unit.map(|cell| cells[cell]))).unwrap())
    };
    bench(c, "product/MDD row and box", units, |[row, square]| row & square);
    let families = || {
        let (dd, vars) = manager(&[2; 60]);
        [3, 5].map(|seed| Zdd::build(&dd, &knapsack(&vars, seed)).unwrap())
    };
    bench(c, "product/ZDD knapsacks", families, |[f, g]| f & g);
}

fn build(c: &mut Criterion) {
    bench(
        c,
        "build/MDD queens 11",
        || manager(&[11; 11]),
        |(dd, rows)| Mdd::build(dd, &Queens::new(rows).unwrap()),
    );
    bench(
        c,
        "build/MDD all-different 16",
        || manager(&[16; 16]),
        |(dd, vars)| Mdd::build(dd, &AllDifferent::new(vars)),
    );
    bench(
        c,
        "build/ZDD 1000 of 2000",
        || manager(&[2; 2000]),
        |(dd, vars)| Zdd::build(dd, &Cardinality::exactly(vars, 1000)),
    );
}

fn count(c: &mut Criterion) {
    let (dd, vars) = manager(&[2; 60]);
    let [f, g] = [3, 5].map(|seed| Bdd::build(&dd, &knapsack(&vars, seed)).unwrap());
    let both = f & g;
    bench(c, "count/BDD of two knapsacks", || (), |()| both.count());
    bench(
        c,
        "count/spec queens 11",
        || manager(&[11; 11]),
        |(dd, rows)| dd.count(&Queens::new(rows).unwrap()),
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(std::time::Duration::from_millis(500)).measurement_time(std::time::Duration::from_secs(2));
    targets = apply, product, build, count
}
criterion_main!(benches);
