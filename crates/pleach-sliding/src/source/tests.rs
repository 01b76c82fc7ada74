//! The two sources on a problem with no tiles in it: no two neighbours of a row are equal.

use std::collections::BTreeSet;

use pleach_core::{Manager, Mdd, Spec, Step, Var};
use pleach_frontier::constraints::ValueCounts;
use pleach_solver::Model;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Assignment, Item, Priced, Searched};

const VALUES: [u32; 7] = [0, 0, 0, 1, 1, 2, 2];

struct Varied(Vec<Var>);

impl Spec for Varied {
    type State = u32;

    fn variables(&self) -> &[Var] {
        &self.0
    }

    fn root(&self) -> u32 {
        u32::MAX
    }

    fn child(&self, _: usize, last: &mut u32, value: u32) -> Step {
        Step::next_if(std::mem::replace(last, value) != value)
    }
}

/// Every order of the items in which neighbours differ.
fn orders(order: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    if order.len() == VALUES.len() {
        found.push(order.clone());
    }
    for (item, value) in VALUES.into_iter().enumerate() {
        if !order.contains(&item) && order.last().is_none_or(|&last| VALUES[last] != value) {
            order.push(item);
            orders(order, found);
            order.pop();
        }
    }
}

#[test]
fn priced_finds_the_optimum_first_and_searched_finds_all() {
    let mut all = Vec::new();
    orders(&mut Vec::new(), &mut all);
    let rows: BTreeSet<Vec<u32>> =
        all.iter().map(|order| order.iter().map(|&i| VALUES[i]).collect()).collect();
    for seed in 0..20 {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let items = VALUES
            .map(|value| Item { value, costs: (0..7).map(|_| rng.random_range(0..20)).collect() });
        let cost = |order: &Vec<usize>| {
            order.iter().enumerate().map(|(at, &i)| u64::from(items[i].costs[at])).sum()
        };
        let dd = Manager::new();
        let vars = dd.add_vars(&[3; 7]).unwrap();
        let relaxed = Mdd::all(&dd, &vars).unwrap();
        let mut priced =
            Priced::new(&dd, Varied(vars.clone()), &relaxed, items.to_vec(), 30.0).unwrap();
        let cheap: Vec<Vec<u32>> = priced.draw(100_000).unwrap();
        let costs: Vec<u64> =
            cheap.iter().map(|row| Assignment::cheapest(&items, row).unwrap().cost).collect();
        assert!(cheap.iter().all(|row| rows.contains(row)) && costs.is_sorted());
        assert_eq!(costs.first().copied(), all.iter().map(cost).min());

        let mut model = Model::new();
        let cells = model.int_vars(7, 0..3).unwrap();
        model
            .post_spec(ValueCounts::new(&vars, [(0, 3..=3), (1, 2..=2)]).unwrap(), &cells)
            .unwrap();
        model.post_lazily(Varied(vars), &cells).unwrap();
        let mut searched = Searched::new(model.solver().unwrap(), cells, vec![3, 2, 2], seed);
        let mut listed: Vec<Vec<u32>> = searched.draw(u64::MAX).map(Result::unwrap).collect();
        listed.sort();
        assert!(listed.iter().eq(&rows));
    }
}
