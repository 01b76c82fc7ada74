//! Sweeping against truth tables, and on circuits that no single search can compare.

use pleach_base::attempt;
use pleach_core::{Error, Limits};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{EFFORT, Effort};
use crate::netlist::{Gates, Wire};

fn limits() -> Limits {
    Limits::new(1, 1 << 30)
}

/// The sum and the carry of three bits, in one of two ways that share no gate.
fn full_adder(gates: &mut Gates, [a, b, c]: [Wire; 3], is_plain: bool) -> (Wire, Wire) {
    if is_plain {
        let half = gates.xor(a, b);
        return (gates.xor(half, c), gates.choice(half, c, a));
    }
    let pairs = [[a, b], [a, c], [b, c]].map(|pair| gates.and(pair));
    let odd = [[a, b, c], [a, !b, !c], [!a, b, !c], [!a, !b, c]].map(|cube| gates.and(cube));
    (gates.or(odd), gates.or(pairs))
}

/// The product of the two halves of the variables. `fault` is added to one partial product.
fn multiplier(gates: &mut Gates, is_plain: bool, fault: Wire) -> Vec<Wire> {
    let width = gates.variables / 2;
    let mut total = vec![Wire::FALSE; 2 * width];
    for row in 0..width {
        let mut carry = Wire::FALSE;
        for column in 0..width {
            let mut bit = gates.and([gates.variable(row), gates.variable(width + column)]);
            if (row, column) == (width / 2, width / 2) {
                bit = gates.xor(bit, fault);
            }
            (total[row + column], carry) =
                full_adder(gates, [total[row + column], bit, carry], is_plain);
        }
        total[row + width] = carry;
    }
    total
}

/// Two multipliers of so many bits, and whether they differ. With a fault, they do on just one assignment.
fn miter(width: usize, has_fault: bool) -> (Gates, Wire) {
    let mut gates = Gates::new(2 * width);
    let rare =
        Vec::from_iter((0..2 * width).map(|number| gates.variable(number) ^ (number % 3 == 0)));
    let fault = if has_fault { gates.and(rare) } else { Wire::FALSE };
    let (first, second) =
        (multiplier(&mut gates, true, Wire::FALSE), multiplier(&mut gates, false, fault));
    let differs = Vec::from_iter(first.into_iter().zip(second).map(|(a, b)| gates.xor(a, b)));
    let root = gates.or(differs);
    (gates, root)
}

#[test]
fn random_gates_match_their_truth_tables_at_any_effort() {
    let (rng, mut satisfiable) = (&mut Pcg64Mcg::seed_from_u64(1), 0);
    for round in 0..3000 {
        let mut gates = Gates::new(round % 7);
        let mut wires = Vec::from_iter((0..=gates.variables).map(Wire::of));
        for _ in 0..rng.random_range(0..60) {
            let [a, b, c] =
                [(); 3].map(|()| wires[rng.random_range(0..wires.len())] ^ rng.random::<bool>());
            wires.push(match rng.random_range(0..6) {
                0 => gates.xor(a, b),
                1 => gates.choice(a, b, c),
                2 => gates.and([a, b, c]),
                3 => full_adder(&mut gates, [a, b, c], rng.random()).1,
                _ => gates.and([a, b]),
            });
        }
        let root = gates.and(wires.iter().rev().take(3).map(|&wire| wire ^ rng.random::<bool>()));
        let values = |bits: u32| Vec::from_iter((0..gates.variables).map(|at| bits >> at & 1 == 1));
        let has_solution =
            (0..1 << gates.variables).any(|bits| gates.evaluate(&values(bits))(root));
        satisfiable += usize::from(has_solution);
        for effort in [EFFORT, Effort { random_words: 0, window: 1 + round % 5, steps: 1 }] {
            let found = gates.sweep_with(root, effort, &limits()).unwrap();
            assert_eq!(
                found.map(|values| gates.evaluate(&values)(root)),
                has_solution.then_some(true)
            );
        }
    }
    assert!((500..2500).contains(&satisfiable), "{satisfiable}");
}

#[test]
fn later_passes_prove_what_the_first_gave_up() {
    for has_fault in [false, true] {
        let (gates, root) = miter(7, has_fault);
        let effort = Effort { random_words: 1, window: 1 << 20, steps: 1 };
        let found = gates.sweep_with(root, effort, &limits()).unwrap();
        assert_eq!(found.map(|values| gates.evaluate(&values)(root)), has_fault.then_some(true));
    }
}

#[test]
fn wide_multipliers_take_few_steps() {
    for has_fault in [false, true] {
        let (gates, root) = miter(24, has_fault);
        let found = attempt(200_000_000, || gates.sweep(root, &limits())).unwrap().unwrap();
        assert_eq!(found.map(|values| gates.evaluate(&values)(root)), has_fault.then_some(true));
    }
}

#[test]
fn it_keeps_to_the_memory_limit() {
    let (gates, root) = miter(24, false);
    assert!(matches!(gates.sweep(root, &Limits::new(1, 1 << 20)), Err(Error::MemoryLimit { .. })));
}
