//! One workload with numeric leaves, which ../../mtdds.py writes to the standard input and compares with CUDD.
//!
//! It prints the seconds, and the nodes, the sum and the greatest number of the result.

use std::error::Error;
use std::time::Instant;

use pleach::{Bdd, Manager, Mtdd, Var};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The bits of `number`, from the highest.
fn bits(number: f64, count: usize) -> impl Iterator<Item = u32> {
    (0..count).rev().map(move |bit| number as u32 >> bit & 1)
}

/// A matrix from lines of a row, a column and a number.
fn matrix(dd: &Manager, [rows, columns]: [&[Var]; 2], lines: &[Vec<f64>]) -> Result<Mtdd> {
    let entry = |line: &Vec<f64>| {
        (Vec::from_iter(bits(line[0], rows.len()).chain(bits(line[1], rows.len()))), line[2])
    };
    Ok(Mtdd::from_entries(dd, &[rows, columns].concat(), lines.iter().map(entry))?)
}

fn main() -> Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let (head, body) = input.split_once('\n').ok_or("expected a workload")?;
    let [kind, size, steps] = head.split(' ').collect::<Vec<_>>()[..] else {
        return Err("expected a kind, a size and the steps".into());
    };
    let (size, steps): (usize, usize) = (size.parse()?, steps.parse()?);
    let numbers =
        |line: &str| line.split(' ').map(str::parse).collect::<std::result::Result<Vec<f64>, _>>();
    let lines = body.lines().map(numbers).collect::<std::result::Result<Vec<_>, _>>()?;

    let dd = Manager::builder().threads(1).build();
    let copies = match kind {
        "product" => 3,
        "markov" => 2,
        _ => 1,
    };
    let vars = dd.add_vars(&vec![2; copies * size])?;
    let [x, y, z] =
        [0, 1, 2].map(|copy| Vec::from_iter(vars.iter().copied().skip(copy).step_by(copies)));
    let (start, result) = match kind {
        "product" => {
            let (left, right) = lines.split_at(lines.len() / 2);
            let (left, right) = (matrix(&dd, [&x, &y], left)?, matrix(&dd, [&y, &z], right)?);
            (Instant::now(), left.sum_of_products(&right, &y)?)
        }
        "markov" => {
            let (chances, pairs) =
                (matrix(&dd, [&x, &y], &lines)?, Vec::from_iter(x.iter().copied().zip(y)));
            let mut vector = Mtdd::from_entries(&dd, &x, [(vec![0; size], 1.0)])?;
            let start = Instant::now();
            for _ in 0..steps {
                vector = vector.times_matrix(&chances, &pairs)?;
            }
            (start, vector)
        }
        _ => {
            let (start, mut sum) = (Instant::now(), Mtdd::constant(&dd, 0.0)?);
            for line in &lines {
                let literal =
                    |literal: &f64| (vars[literal.abs() as usize - 1], u32::from(*literal > 0.0));
                let cube = Bdd::cube(&dd, &Vec::from_iter(line[1..].iter().map(literal)))?;
                sum += Mtdd::indicator(&cube)? * line[0];
            }
            (start, sum)
        }
    };
    let seconds = start.elapsed().as_secs_f64();
    println!("{seconds} {} {} {}", result.node_count()?, result.sum()?, result.max()?);
    Ok(())
}
