//! A new constraint as a spec: strings of brackets that are balanced.

use pleach::{BigUint, Error, Manager, Spec, Step, Var, Zdd};

/// A variable is 1 where a bracket opens, and 0 where one closes.
struct Balanced(Vec<Var>);

impl Spec for Balanced {
    /// The brackets that are open.
    type State = i32;

    fn variables(&self) -> &[Var] {
        &self.0
    }

    fn root(&self) -> i32 {
        0
    }

    fn child(&self, position: usize, open: &mut i32, value: u32) -> Step {
        *open += if value == 1 { 1 } else { -1 };
        let left = (self.0.len() - position - 1) as i32;
        Step::next_if((0..=left).contains(open))
    }
}

/// The balanced strings of this many pairs, and the nodes that hold them all.
fn balanced(pairs: usize) -> Result<(BigUint, usize), Error> {
    let dd = Manager::new();
    let strings = Zdd::build(&dd, &Balanced(dd.add_vars(&vec![2; 2 * pairs])?))?;
    Ok((strings.count()?, strings.node_count()))
}

fn main() -> Result<(), Error> {
    let (count, nodes) = balanced(100)?;
    println!("{count} balanced strings of 100 pairs, in {nodes} nodes");
    Ok(())
}

#[test]
fn the_counts_are_the_catalan_numbers() {
    let catalan = (0..100u32).fold(BigUint::from(1u8), |so_far, n| so_far * (4 * n + 2) / (n + 2));
    assert_eq!(balanced(100).unwrap().0, catalan);
}
