//! A product configurator: what is left to choose, and what the cheapest choices cost.

use pleach::{Problem, ProblemError};

fn main() -> Result<(), ProblemError> {
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/data");
    let bicycles = Problem::open(format!("{data}/bicycle.cnf"))?;
    let electric = bicycles.assuming("motor", true);
    println!("{} of {} bicycles have a motor", electric.count()?, bicycles.count()?);
    for bicycle in electric.weighted_by(format!("{data}/prices.csv")).best(None)?.take(3) {
        let bicycle = bicycle?;
        println!("{:>6}  {bicycle}", bicycle.cost().unwrap_or_default());
    }
    Ok(())
}
