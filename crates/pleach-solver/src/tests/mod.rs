//! The solver against brute force, with each of its methods forced in turn.

mod assignments;
mod cliques;
mod kernels;
mod language;
mod learning;
mod optima;
mod said;
mod sweeps;

use pleach_core::Manager;

use crate::Model;
use crate::network::Methods;

fn model_with(methods: Methods) -> Model {
    let mut model = Model::with_limits_of(&Manager::builder().threads(1).build());
    model.methods = methods;
    model
}

/// Every way to take one value of each domain, in increasing order.
fn product(domains: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let mut rows = vec![Vec::new()];
    for domain in domains {
        let longer = |row: &Vec<i64>| {
            Vec::from_iter(domain.iter().map(|&value| [&row[..], &[value]].concat()))
        };
        rows = rows.iter().flat_map(longer).collect();
    }
    rows
}
