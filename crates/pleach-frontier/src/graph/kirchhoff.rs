//! The number of spanning trees or rooted forests as a determinant, by Kirchhoff's theorem, or for arcs by Tutte's.
//!
//! The matrix is the Laplacian without the roots. Its vertices come breadth first, so that it is a band. The determinant is
//! found modulo enough primes, and put together by the Chinese remainder theorem.

use pleach_core::{BigUint, Limits, Result};

use super::family::Shape;
use super::{Family, Graph};
use crate::adjacency::{Edge, UNREACHED, breadth_first, neighbours};
use crate::order::by_breadth;
use crate::strong::successors;

/// The primes lie just below two to this power, so that a product and a sum fit a word.
const PRIME_BITS: u32 = 31;

/// What finding a prime or an inverse costs, where one operation on the matrix is one step.
const PRIME_STEPS: usize = 30_000;
const INVERSE_STEPS: usize = 60;

/// The inverse of a number modulo a prime, by Fermat's little theorem.
fn inverse(number: u64, prime: u64) -> u64 {
    (0..PRIME_BITS).rev().fold(1, |power, bit| {
        let square = power * power % prime;
        if (prime - 2) >> bit & 1 == 1 { square * number % prime } else { square }
    })
}

/// The matrix whose determinant is a family's count.
pub struct Laplacian {
    /// For each row, the arcs into its vertex.
    diagonal: Vec<u64>,
    /// The row of the head and of the tail of each arc that has no root at either end.
    arcs: Vec<Edge>,
    /// No entry is further from the diagonal.
    band: usize,
    /// Whether the roots lead to every vertex. Then every principal minor is positive.
    is_connected: bool,
}

impl Laplacian {
    /// That of the edges which are kept, if the family is all spanning trees or rooted forests. Its roots are the graph's.
    pub fn new(graph: &Graph, family: &Family, is_kept: &dyn Fn(usize) -> bool) -> Option<Self> {
        let (roots, has_arcs) = match &family.shape {
            _ if family.has_filters() || graph.vertices == 0 => return None,
            Shape::SpanningTree => (&[0][..], false),
            Shape::RootedForest(roots) => (&roots[..], graph.is_directed),
            _ => return None,
        };
        let kept = graph.edges.iter().enumerate().filter(|(edge, (a, b))| a != b && is_kept(*edge));
        let mut arcs = Vec::from_iter(kept.map(|(_, &ends)| ends));
        let order = by_breadth(&neighbours(graph.vertices, arcs.iter().copied()));
        if !has_arcs {
            arcs.extend(Vec::from_iter(arcs.iter().map(|&(a, b)| (b, a))));
        }
        let mut distances = vec![UNREACHED; graph.vertices];
        breadth_first(&successors(graph.vertices, arcs.iter().copied()), roots, &mut distances);
        let (mut rows, mut diagonal) = (vec![None; graph.vertices], Vec::new());
        for vertex in order.into_iter().filter(|&vertex| distances[vertex] > 0) {
            rows[vertex] = Some(diagonal.len());
            diagonal.push(0);
        }
        for row in arcs.iter().filter_map(|&(_, head)| rows[head]) {
            diagonal[row] += 1;
        }
        let arcs =
            Vec::from_iter(arcs.iter().filter_map(|&(tail, head)| rows[head].zip(rows[tail])));
        let band = arcs.iter().map(|(head, tail)| head.abs_diff(*tail)).max().unwrap_or(0);
        Some(Self { diagonal, arcs, band, is_connected: !distances.contains(&UNREACHED) })
    }

    /// The count has fewer bits than this, as each vertex but the roots has one arc into it.
    fn bits(&self) -> f64 {
        2.0 + self.diagonal.iter().map(|&arcs| (arcs.max(1) as f64).log2()).sum::<f64>()
    }

    /// About the steps that the count takes.
    pub fn steps(&self) -> f64 {
        let each = self.diagonal.len() as f64 * ((self.band as f64).powi(2) + INVERSE_STEPS as f64);
        each * self.bits() / f64::from(PRIME_BITS)
    }

    /// The determinant modulo a prime by Gaussian elimination, unless the prime divides a pivot.
    fn modulo(&self, prime: u64, limits: &Limits) -> Result<Option<u64>> {
        let (rows, band) = (self.diagonal.len(), self.band);
        let at = |row: usize, column: usize| 2 * band * row + band + column;
        let _charge = limits.memory().reserve(at(rows, rows) * size_of::<u32>())?;
        let mut matrix = vec![0u32; at(rows, rows)];
        for (row, &arcs) in self.diagonal.iter().enumerate() {
            matrix[at(row, row)] = arcs as u32;
        }
        for &(row, column) in &self.arcs {
            let entry = &mut matrix[at(row, column)];
            *entry = entry.checked_sub(1).unwrap_or(prime as u32 - 1);
        }
        let mut determinant = 1;
        for pivot in 0..rows {
            let (entry, later) = (u64::from(matrix[at(pivot, pivot)]), band.min(rows - 1 - pivot));
            if entry == 0 {
                return Ok(None);
            }
            limits.spend(INVERSE_STEPS + later * later)?;
            determinant = determinant * entry % prime;
            let factor = prime - inverse(entry, prime);
            for row in pivot + 1..=pivot + later {
                let (above, own) = matrix.split_at_mut(at(row, pivot));
                let factor = factor * u64::from(own[0]) % prime;
                let pairs = own[1..].iter_mut().zip(&above[at(pivot, pivot) + 1..][..later]);
                for (entry, &above) in pairs.filter(|_| factor > 0) {
                    *entry = ((u64::from(*entry) + factor * u64::from(above)) % prime) as u32;
                }
            }
        }
        Ok(Some(determinant))
    }

    /// The count.
    pub fn determinant(&self, limits: &Limits) -> Result<BigUint> {
        let (mut count, mut modulus, bits) = (BigUint::ZERO, BigUint::from(1u8), self.bits());
        let is_prime = |&odd: &u64| (3..=odd.isqrt()).step_by(2).all(|factor| odd % factor != 0);
        let mut primes = (0..1u64 << PRIME_BITS).rev().step_by(2).filter(is_prime);
        while self.is_connected
            && (modulus.bits() as f64) < bits + 1.0
            && let Some(prime) = primes.next()
        {
            limits.report("counting", modulus.bits() as usize, bits as usize + 2);
            limits.spend(PRIME_STEPS)?;
            let Some(wanted) = self.modulo(prime, limits)? else { continue };
            let residue = |number: &BigUint| (number % prime).iter_u64_digits().sum::<u64>();
            let lacking = (wanted + prime - residue(&count)) % prime;
            count += &modulus * (lacking * inverse(residue(&modulus), prime) % prime);
            modulus *= prime;
        }
        Ok(count)
    }
}
