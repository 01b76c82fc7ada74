//! Random programs, whose answers are checked by duality.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Column, Outcome, Simplex};

struct Row {
    entries: Vec<(u32, f64)>,
    least: f64,
    most: f64,
}

/// The bound that multipliers give on `weight` times the objective.
fn dual_bound(columns: &[Column], rows: &[Row], multipliers: &[(usize, f64)], weight: f64) -> f64 {
    let mut costs = Vec::from_iter(columns.iter().map(|column| weight * column.cost));
    let mut bound = 0.0;
    for &(row, multiplier) in multipliers {
        bound += (multiplier * rows[row].least).min(multiplier * rows[row].most);
        for &(column, factor) in &rows[row].entries {
            costs[column as usize] -= multiplier * factor;
        }
    }
    let cheapest = |(column, cost): (&Column, f64)| (cost * column.least).min(cost * column.most);
    bound + columns.iter().zip(costs).map(cheapest).sum::<f64>()
}

/// Returns whether there is a solution.
fn assert_solved(simplex: &mut Simplex, columns: &[Column], rows: &[Row]) -> bool {
    let outcome = simplex.solve(f64::INFINITY, 1 << 32);
    if outcome == Outcome::Infeasible {
        assert!(dual_bound(columns, rows, &simplex.refutation(), 0.0) > 0.0);
        return false;
    }
    assert_eq!(outcome, Outcome::Optimal);
    let sum =
        |entries: &[(u32, f64)]| entries.iter().map(|it| it.1 * simplex.value(it.0 as usize)).sum();
    let is_within =
        |value: f64, least: f64, most: f64| (least - 1e-4..most + 1e-4).contains(&value);
    assert!(rows.iter().all(|row| is_within(sum(&row.entries), row.least, row.most)));
    assert!(columns.iter().enumerate().all(|(at, it)| is_within(
        simplex.value(at),
        it.least,
        it.most
    )));
    let cost = sum(&Vec::from_iter((0..).zip(columns.iter().map(|column| column.cost))));
    for bound in [simplex.objective(), dual_bound(columns, rows, &simplex.multipliers(), 1.0)] {
        assert!((cost - bound).abs() < 1e-2, "{cost} has the bound {bound}");
    }
    true
}

#[test]
fn each_answer_has_its_certificate_as_rows_and_bounds_come_and_go() {
    let (rng, mut outcomes) = (&mut Pcg64Mcg::seed_from_u64(1), [0, 0]);
    for round in 0..150 {
        let count = if round % 10 == 0 { 120 } else { rng.random_range(1..25) };
        let mut number = |most: i32| f64::from(rng.random_range(-most..=most));
        let mut column =
            |_| Column { cost: number(9), least: -number(3).abs(), most: 1.0 + number(9).abs() };
        let whole = Vec::from_iter((0..count).map(&mut column));
        let (mut simplex, mut columns, mut rows) =
            (Simplex::new(&whole), whole.clone(), Vec::new());
        for _ in 0..3 * count {
            let mut entries = Vec::new();
            for column in 0..count as u32 {
                if rng.random_ratio(4.min(count as u32), count as u32) {
                    entries.push((column, [-7.0, -1.0, 1.0, 1.0, 2.0][rng.random_range(0..5)]));
                }
            }
            let (least, most) =
                [(0.0, 0.0), (-1.0, 4.0), (-900.0, 3.0), (-2.0, 900.0)][rng.random_range(0..4)];
            simplex.add_row(entries.iter().copied(), least, most);
            rows.push(Row { entries, least, most });
            for _ in 0..3 {
                let at = rng.random_range(0..count);
                let Column { least, most, .. } = whole[at];
                let kinds = [
                    (least, most),
                    (least, most),
                    (least, most),
                    (0.0, 0.0),
                    (least, 0.0),
                    (1.0, most),
                ];
                (columns[at].least, columns[at].most) = kinds[rng.random_range(0..kinds.len())];
                simplex.set_bounds(at, columns[at].least, columns[at].most);
                let has_solution = assert_solved(&mut simplex, &columns, &rows);
                outcomes[usize::from(has_solution)] += 1;
                if has_solution {
                    let before = simplex.objective();
                    assert!(
                        simplex.probe(at, columns[at].most, columns[at].most, 4) > before - 1e-6
                    );
                    assert!(assert_solved(&mut simplex, &columns, &rows));
                }
            }
            let is_kept = Vec::from_iter(
                (0..rows.len()).map(|row| !simplex.is_slack(row) || rng.random_ratio(9, 10)),
            );
            simplex.keep_rows(&is_kept);
            rows = rows.into_iter().zip(is_kept).filter(|it| it.1).map(|it| it.0).collect();
        }
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}
