//! How many markings of a net the tokens in one place of its reduction stand for.
//!
//! That is a polynomial in the number of tokens. It is kept as its first values, which are all that a net of few tokens needs, and
//! from which Newton's formula gives the others.

use pleach_base::Limits;
use pleach_base::count::Count;
use pleach_base::decimal::BigInt;
use pleach_core::{BigUint, Result};

use crate::layers::Layers;
use crate::relations::Level;

/// What it costs to add or multiply two big numbers of a few words.
const NUMBER_STEPS: usize = 10;

/// Some places of the net. Its own parts come before it.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Place,
    /// Its tokens are spread over two parts in any way.
    Sum([usize; 2]),
    /// The first part has its tokens, and the second has so many more.
    Copy([usize; 2], i64),
}

pub(crate) struct Parts {
    pub(crate) all: Vec<Part>,
    /// That of each place of the reduction.
    pub(crate) roots: Vec<usize>,
}

#[derive(Default)]
struct Polynomial {
    degree: usize,
    /// From 0 on. If a later one is asked for, there are more than the degree.
    values: Vec<BigUint>,
    /// The forward differences at 0, once they are needed.
    differences: Vec<BigInt>,
}

impl Polynomial {
    fn at(&mut self, tokens: u64, limits: &Limits) -> Result<BigUint> {
        if let Some(value) = self.values.get(tokens as usize) {
            return Ok(value.clone());
        } else if self.differences.is_empty() {
            self.differences =
                self.values[..=self.degree].iter().map(|value| value.clone().into()).collect();
            for order in 1..=self.degree {
                limits.spend(NUMBER_STEPS * self.degree)?;
                for place in (order..=self.degree).rev() {
                    self.differences[place] =
                        &self.differences[place] - &self.differences[place - 1];
                }
            }
        }
        limits.spend(4 * NUMBER_STEPS * self.degree)?;
        let (mut sum, mut binomial) = (BigInt::ZERO, BigInt::from(1));
        for (order, difference) in (0..).zip(&self.differences) {
            sum += difference * &binomial;
            binomial = binomial * (tokens - order) / (order + 1);
        }
        Ok(sum.into_parts().1)
    }
}

impl Parts {
    fn children(&self, part: usize) -> &[usize] {
        match &self.all[part] {
            Part::Place => &[],
            Part::Sum(children) | Part::Copy(children, _) => children,
        }
    }

    /// The polynomial of each root, for up to its `most` tokens.
    fn polynomials(&self, most: &[u64], limits: &Limits) -> Result<Vec<Polynomial>> {
        let mut all = Vec::<Polynomial>::new();
        for (place, part) in self.all.iter().enumerate() {
            let degree = self.children(place).iter().map(|&child| all[child].degree).sum::<usize>()
                + usize::from(matches!(part, Part::Sum(_)));
            all.push(Polynomial { degree, ..Polynomial::default() });
        }
        // The last value that each part is to have.
        let mut lasts = vec![0; all.len()];
        self.roots
            .iter()
            .zip(most)
            .for_each(|(&root, &most)| lasts[root] = most.min(all[root].degree as u64));
        for (place, part) in self.all.iter().enumerate().rev() {
            match *part {
                Part::Place => {}
                Part::Sum([a, b]) => (lasts[a], lasts[b]) = (lasts[place], lasts[place]),
                Part::Copy([a, b], more) => {
                    (lasts[a], lasts[b]) =
                        (lasts[place], (lasts[place] + more as u64).min(all[b].degree as u64))
                }
            }
        }
        for (place, part) in self.all.iter().enumerate() {
            let mut children = Vec::from_iter(
                self.children(place).iter().map(|&child| std::mem::take(&mut all[child])),
            );
            children.sort_by_key(|child| matches!(part, Part::Sum(_)) && child.degree == 0);
            let mut values = Vec::<BigUint>::new();
            for tokens in 0..=if children.is_empty() { 0 } else { lasts[place] } {
                let value = match (*part, &mut children[..]) {
                    (Part::Copy(_, more), [a, b]) => {
                        a.at(tokens, limits)? * b.at(tokens + more as u64, limits)?
                    }
                    // A part of degree 0 is 1 for any tokens, so that the sums grow by one term.
                    (_, [a, b]) if b.degree == 0 => {
                        a.at(tokens, limits)? + values.last().unwrap_or(&BigUint::ZERO)
                    }
                    (_, [a, b]) => (0..=tokens)
                        .map(|first| Ok(a.at(first, limits)? * b.at(tokens - first, limits)?))
                        .sum::<Result<_>>()?,
                    _ => 1u8.into(),
                };
                limits.spend(NUMBER_STEPS)?;
                values.push(value);
            }
            all[place].values = values;
        }
        Ok(self.roots.iter().map(|&root| std::mem::take(&mut all[root])).collect())
    }

    /// For each local state of each level: how many markings it stands for, unless that is 1 or it does not occur.
    pub(crate) fn weights(
        &self,
        layers: &Layers<'_>,
        levels: &[Level],
    ) -> Result<Vec<Vec<Option<Count>>>> {
        let limits = layers.limits;
        let most = Vec::from_iter(
            layers.values(levels).iter().map(|values| values.last().map_or(0, |&most| most as u64)),
        );
        let (mut polynomials, mut all) = (self.polynomials(&most, limits)?, Vec::new());
        for (place, level) in levels.iter().enumerate() {
            let weights = all.push_mut(vec![None; level.len()]);
            for state in layers.local_states(place, level.len()) {
                let factors = level.variables.iter().zip(level.values(state));
                let weight = factors
                    .map(|(&variable, &tokens)| polynomials[variable].at(tokens as u64, limits))
                    .product::<Result<BigUint>>()?;
                weights[state as usize] =
                    Some(weight.into()).filter(|weight| *weight != Count::ONE);
            }
        }
        Ok(all)
    }
}
