//! Diagrams with numeric leaves against tables of their values.

use pleach_base::Arithmetic::{self, Add, Divide, Max, Min, Multiply, Subtract};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{assignments, restless_managers, seeded};
use crate::{Bdd, BigInt, Error, Manager, Mdd, Mtdd, Number, Var, Zdd};

type Table = Vec<Number>;

/// Sums and products of these doubles are not rounded, so they do not depend on the order.
fn pool(is_exact: bool) -> Vec<Number> {
    if !is_exact {
        return [0.0, 0.0, -0.0, 1.0, -2.5, 0.125, 7.0].map(Number::from).into();
    }
    let small = [0, 0, 1, -1, 2, 7, i64::MAX, i64::MIN].map(Number::from);
    let large = [(1, 3), (-5, 2), (i128::MAX, 1), (-7, 1i128 << 70)]
        .map(|(a, b)| Number::fraction(a, b).unwrap());
    small.into_iter().chain(large).collect()
}

fn random_table(rng: &mut impl Rng, vars: &[Var], pool: &[Number]) -> Table {
    let Some((var, rest)) = vars.split_first() else {
        return vec![pool.choose(rng).unwrap().clone()];
    };
    let (mut part, mut table) = (random_table(rng, rest, pool), Vec::new());
    for _ in 0..var.size() {
        table.extend(part.iter().cloned());
        match rng.random_range(0..6) {
            0 | 1 => {}
            2 => part.fill(pool[0].clone()),
            _ => part = random_table(rng, rest, pool),
        }
    }
    table
}

fn calculate(operator: Arithmetic, a: &Number, b: &Number) -> Number {
    let (x, y) = (a.to_fraction().unwrap(), b.to_fraction().unwrap());
    let exact = Number::from(match operator {
        Add => x + y,
        Subtract => x - y,
        Multiply => x * y,
        Divide => x / y,
        Min => x.min(y),
        Max => x.max(y),
    });
    if a.is_exact() { exact } else { exact.to_f64().into() }
}

struct Case {
    dd: Manager,
    vars: Vec<Var>,
    rows: Vec<Vec<u32>>,
    tables: [Table; 2],
    diagrams: [Mtdd; 2],
}

impl Case {
    fn at(&self, table: usize, row: &[u32]) -> &Number {
        &self.tables[table][self.rows.binary_search_by(|other| other[..].cmp(row)).unwrap()]
    }

    #[track_caller]
    fn check(&self, diagram: &Mtdd, wanted: impl Fn(&[u32]) -> Number) {
        let table: Table = self.rows.iter().map(|row| wanted(row)).collect();
        assert_eq!(
            Table::from_iter(self.rows.iter().map(|row| diagram.evaluate(row).unwrap())),
            table
        );
        assert_eq!(diagram, &Mtdd::from_table(&self.dd, &self.vars, table).unwrap());
        self.dd.lock_regardless().store.check();
    }

    /// The rows that differ from `row` only in `vars`.
    fn beside<'a>(&'a self, row: &'a [u32], vars: &'a [Var]) -> impl Iterator<Item = &'a Vec<u32>> {
        let is_kept = move |other: &[u32], var: &Var| {
            vars.contains(var) || other[var.index()] == row[var.index()]
        };
        self.rows.iter().filter(move |other| self.vars.iter().all(|var| is_kept(other, var)))
    }
}

/// The variables come in pairs of one size. Half of the managers have only Booleans, and so can sweep.
fn for_each_case(test: impl Fn(&Case, &mut rand_pcg::Pcg64Mcg)) {
    for seed in 0..16 {
        for dd in restless_managers() {
            let mut rng = seeded(seed);
            let sizes = if seed % 2 == 0 { vec![2; 3] } else { vec![2, rng.random_range(1..=4)] };
            let vars =
                dd.add_vars(&Vec::from_iter(sizes.iter().flat_map(|&size| [size; 2]))).unwrap();
            let tables = [(); 2].map(|()| random_table(&mut rng, &vars, &pool(seed % 4 < 2)));
            let diagrams =
                tables.each_ref().map(|table| Mtdd::from_table(&dd, &vars, table).unwrap());
            let mut order = vars.clone();
            order.shuffle(&mut rng);
            dd.reorder(&order).unwrap();
            test(&Case { rows: assignments(&vars), dd, vars, tables, diagrams }, &mut rng);
        }
    }
}

#[test]
fn arithmetic_is_that_of_the_values() {
    for_each_case(|case, _| {
        let [f, g] = &case.diagrams;
        let results = [
            (Add, f + g),
            (Subtract, f - g),
            (Multiply, f * g),
            (Min, f.minimum(g).unwrap()),
            (Max, f.maximum(g).unwrap()),
        ];
        for (operator, result) in results {
            case.check(&result, |row| calculate(operator, case.at(0, row), case.at(1, row)));
            assert_eq!(result, f.apply(g, |a, b| calculate(operator, a, b)).unwrap());
        }
        let divisor = g.abs().unwrap() + 3;
        case.check(&(f / &divisor), |row| {
            calculate(Divide, case.at(0, row), &divisor.evaluate(row).unwrap())
        });
        case.check(&f.to_float().unwrap(), |row| case.at(0, row).to_f64().into());
        case.check(&(f + 0.5), |row| (case.at(0, row).to_f64() + 0.5).into());
        assert_eq!(-f, 0 - f);
    });
}

#[test]
fn variables_are_summed_and_maximised_out() {
    for_each_case(|case, rng| {
        let [f, g] = &case.diagrams;
        let vars = Vec::from_iter(case.vars.iter().copied().filter(|_| rng.random()));
        let fold = |operator, row: &[u32], term: &dyn Fn(&[u32]) -> Number| {
            case.beside(row, &vars)
                .map(|other| term(other))
                .reduce(|a, b| calculate(operator, &a, &b))
                .unwrap()
        };
        for (operator, result) in
            [(Add, f.sum_out(&vars)), (Min, f.min_out(&vars)), (Max, f.max_out(&vars))]
        {
            case.check(&result.unwrap(), |row| {
                fold(operator, row, &|other| case.at(0, other).clone())
            });
        }
        let product = |row: &[u32]| calculate(Multiply, case.at(0, row), case.at(1, row));
        case.check(&f.sum_of_products(g, &vars).unwrap(), |row| fold(Add, row, &product));
        for (operator, result) in [(Add, f.sum()), (Min, f.min()), (Max, f.max())] {
            let wanted = case.tables[0].iter().cloned().reduce(|a, b| calculate(operator, &a, &b));
            assert_eq!(result.ok(), wanted);
        }
    });
}

#[test]
fn variables_are_fixed_and_renamed() {
    for_each_case(|case, rng| {
        let [f, _] = &case.diagrams;
        let (var, vars) = (*case.vars.choose(rng).unwrap(), &case.vars);
        let value = rng.random_range(0..var.size());
        case.check(&f.restrict(&[(var, value)]).unwrap(), |row| {
            case.at(0, case.beside(row, &[var]).nth(value as usize).unwrap()).clone()
        });
        case.check(&Mtdd::value_of(&case.dd, var).unwrap(), |row| row[var.index()].into());
        let partner = |var: &Var| (*var, vars[var.index() ^ usize::from(rng.random_bool(0.7))]);
        let pairs = Vec::from_iter(vars.iter().map(partner));
        let renamed = f.rename(&pairs).unwrap();
        case.check(&renamed, |row| {
            case.at(0, &Vec::from_iter(pairs.iter().map(|pair| row[pair.1.index()]))).clone()
        });
        let other = Manager::new();
        other.add_vars(&Vec::from_iter(vars.iter().map(|var| var.size()))).unwrap();
        assert_eq!(f.copy_to(&other, &pairs).unwrap().copy_to(&case.dd, &[]).unwrap(), renamed);
    });
}

#[test]
fn a_matrix_multiplies_a_vector_from_either_side() {
    for_each_case(|case, _| {
        let pairs = Vec::from_iter(case.vars.chunks(2).map(|pair| (pair[0], pair[1])));
        let (rows, columns): (Vec<Var>, Vec<Var>) = pairs.iter().copied().unzip();
        let (matrix, vector) = (&case.diagrams[0], case.diagrams[1].max_out(&columns).unwrap());
        let swapped = |row: &[u32]| Vec::from_iter((0..row.len()).map(|index| row[index ^ 1]));
        let sum = |terms: Vec<[Vec<u32>; 2]>| {
            let term = |[entry, at]: &[Vec<u32>; 2]| {
                calculate(Multiply, case.at(0, entry), &vector.evaluate(at).unwrap())
            };
            terms.iter().map(term).reduce(|a, b| calculate(Add, &a, &b)).unwrap()
        };
        case.check(&matrix.times_vector(&vector, &pairs).unwrap(), |row| {
            sum(case.beside(row, &columns).map(|entry| [entry.clone(), swapped(entry)]).collect())
        });
        case.check(&vector.times_matrix(matrix, &pairs).unwrap(), |row| {
            sum(case
                .beside(&swapped(row), &rows)
                .map(|entry| [entry.clone(), entry.clone()])
                .collect())
        });
    });
}

#[test]
fn thresholds_lead_to_sets_and_back() {
    for_each_case(|case, rng| {
        let ([f, g], bound) = (&case.diagrams, case.tables[0].choose(rng).unwrap());
        type Test = fn(&Number, &Number) -> bool;
        let sets: [(crate::Result<Mdd>, Test); 5] = [
            (f.at_least(bound), Number::ge),
            (f.at_most(bound), Number::le),
            (f.above(bound), Number::gt),
            (f.below(bound), Number::lt),
            (f.equal_to(bound), Number::eq),
        ];
        for (set, test) in sets {
            let set = set.unwrap();
            assert!(
                case.rows
                    .iter()
                    .all(|row| set.evaluate(row).unwrap() == test(case.at(0, row), bound))
            );
            case.check(&Mtdd::indicator(&set).unwrap(), |row| {
                u8::from(test(case.at(0, row), bound)).into()
            });
            let chosen = Mtdd::ite(&set, f, g).unwrap();
            case.check(&chosen, |row| {
                case.at(usize::from(!test(case.at(0, row), bound)), row).clone()
            });
        }
        if case.vars.iter().all(|var| var.size() == 2) {
            let (bdd, zdd): (Bdd, Zdd) = (f.nonzero().unwrap(), f.nonzero().unwrap());
            assert_eq!(Mtdd::indicator(&bdd), Mtdd::indicator(&zdd));
            case.check(&Mtdd::indicator(&bdd).unwrap(), |row| {
                u8::from(*case.at(0, row) != 0.into()).into()
            });
        }
    });
}

#[test]
fn entries_may_come_in_any_order() {
    for_each_case(|case, rng| {
        let mut entries = Vec::from_iter(case.rows.iter().zip(&case.tables[0]));
        entries.shuffle(rng);
        entries.retain(|entry| *entry.1 != 0.into() || rng.random_bool(0.2));
        let built = Mtdd::from_entries(&case.dd, &case.vars, entries.clone()).unwrap();
        assert!(entries.is_empty() || built == case.diagrams[0]);
        entries.extend([(&case.rows[0], &case.tables[0][0]); 2]);
        assert!(Mtdd::from_entries(&case.dd, &case.vars, entries).is_err());
        let mut values = case.tables[0].clone();
        values.sort_by(Number::total_cmp);
        values.dedup();
        assert_eq!(case.diagrams[0].values().unwrap(), values);
    });
}

#[test]
fn doubles_are_merged_only_if_equal() {
    let dd = Manager::new();
    let vars = dd.add_vars(&[7]).unwrap();
    let table = [-0.0, 0.0, f64::NAN, -f64::NAN, 1.0, 1.0 + f64::EPSILON, f64::INFINITY];
    let f = Mtdd::from_table(&dd, &vars, table).unwrap();
    assert_eq!(format!("{:?}", f.values().unwrap()), "[0.0, 1.0, 1.0000000000000002, inf, NaN]");
    assert_eq!(format!("{:?}", [f.min(), f.max()]), "[Ok(NaN), Ok(NaN)]");
    assert_eq!((&f * -1) * -1, f);
    assert_eq!(f.times(0).unwrap().as_constant(), Some(0.into()));
    assert_eq!(f.at_least::<crate::MddKind>(1).unwrap().count().unwrap(), 3u8.into());
    assert!(f.at_least::<crate::BddKind>(1).is_err());
    assert!(matches!(
        Mtdd::value_of(&dd, vars[0]).unwrap().divided_by(0),
        Err(Error::InvalidArgument(_))
    ));
}

#[test]
fn a_sum_over_many_skipped_variables_neither_overflows_nor_rounds() {
    let dd = Manager::new();
    let x = dd.bool_vars(1500).unwrap();
    let last = Mtdd::indicator(&x[1499]).unwrap();
    assert_eq!(last.sum().unwrap(), (BigInt::from(1) << 1499usize).into());
    assert_eq!((last * 2f64.powi(-1000)).sum().unwrap(), 2f64.powi(499).into());
    let deep = x.iter().rev().fold(dd.constant(true), |all, x| all & x);
    let counted = Mtdd::ite(&deep, 5, 1).unwrap() * Mtdd::ite(&deep, 3, 0).unwrap();
    assert_eq!(counted.sum().unwrap(), 15.into());
}

#[test]
fn an_operator_may_use_the_manager() {
    let dd = Manager::new();
    let vars = dd.add_vars(&[5, 3]).unwrap();
    let [a, b] = [0, 1].map(|index| Mtdd::value_of(&dd, vars[index]).unwrap());
    let power = a.apply(&b, |a, b| {
        dd.reorder(&Vec::from_iter(dd.variables().into_iter().rev())).unwrap();
        a.to_i64().unwrap().pow(b.to_i64().unwrap() as u32)
    });
    assert_eq!(power.unwrap().sum().unwrap(), (5 + 10 + 30).into());
}
