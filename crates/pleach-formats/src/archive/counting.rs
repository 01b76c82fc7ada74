//! The weights and the multiplier of a CNF, as an archive keeps them.
//!
//! They are ordinary weights and notes, so they follow the variables and are saved. A weight that no
//! double holds is NaN among the literals' weights, and has its digits and its exponent in two more.

use pleach_base::Map;
use pleach_core::{BigUint, Error, Result, Var, WideFloat};

use super::{Archive, Weights};
use crate::factor::Factor;
use crate::{Dimacs, Multiplier, WeightsUse, WriteError, excerpt};

/// The note that says whether a count is by the weights, and what it has for each answer.
const TASK: &str = "c t";
const USES: [(WeightsUse, &str); 3] =
    [(WeightsUse::Counted, "wmc"), (WeightsUse::Ignored, "mc"), (WeightsUse::Unstated, "")];

const DIGITS: &str = "c p weight: digits";
const TENS: &str = "c p weight: power of ten";

impl Archive {
    /// The name under which [`of_dimacs`](Self::of_dimacs) keeps the weights of literals.
    pub const LITERAL_WEIGHTS: &str = "c p weight";

    /// The note in which [`of_dimacs`](Self::of_dimacs) keeps the file's multiplier.
    #[doc(hidden)]
    pub const MULTIPLIER: &str = "c MUST MULTIPLY BY";

    /// Keeps the numbers of a file whose variables are `vars`.
    pub(super) fn keep_numbers(&mut self, dimacs: &Dimacs, vars: &[Var]) {
        for (&literal, &weight) in &dimacs.weights {
            let index = (literal.unsigned_abs() as usize).checked_sub(1);
            let Some(&var) = index.and_then(|index| vars.get(index)) else { continue };
            let mut keep = |name: &str, number: f64| {
                let weights = self.weights.entry(name.into()).or_default();
                weights.0.push((var, u32::from(literal > 0), number));
            };
            keep(Self::LITERAL_WEIGHTS, weight);
            if let Some(wide) = dimacs.wide_weights.get(&literal) {
                keep(DIGITS, wide.digits);
                keep(TENS, wide.tens as f64);
            }
        }
        if let Some(multiplier) = &dimacs.multiplier {
            self.notes.insert(Self::MULTIPLIER.into(), multiplier.to_string());
        }
        if !dimacs.weights.is_empty() || dimacs.multiplier.is_some() {
            let task = USES.iter().find(|(weights_use, _)| *weights_use == dimacs.weights_use);
            self.notes.extend(task.map(|&(_, text)| (TASK.into(), text.into())));
        }
    }

    /// Whether the count of the CNF that this came from is by its weights. A file of release 0.1 or 0.2 does not say.
    #[doc(hidden)]
    pub fn weights_use(&self) -> Option<WeightsUse> {
        let note = self.notes.get(TASK)?;
        USES.iter().find(|(_, text)| text == note).map(|&(weights_use, _)| weights_use)
    }

    /// What the count of the CNF that this came from is to be multiplied by.
    pub fn multiplier(&self) -> Result<Option<Multiplier>> {
        let Some(text) = self.notes.get(Self::MULTIPLIER) else { return Ok(None) };
        let cause = || format!("the multiplier {} is not a number", excerpt(text));
        Multiplier::parse(text).map(Some).ok_or_else(|| Error::InvalidArgument(cause()))
    }

    /// Fails if a file that has no place for a multiplier or for weights would have another count.
    pub(crate) fn check_count_needs_no_numbers(&self, file: &str) -> Result<(), WriteError> {
        let lost = match self.notes.get(Self::MULTIPLIER) {
            Some(multiplier) => format!("the multiplier {}: save a .pleach file", excerpt(multiplier)),
            None if self.weights_use() == Some(WeightsUse::Counted) => {
                "the weights that the `c t` line asks for: save a .pleach file, or give --unweighted".into()
            }
            None => return Ok(()),
        };
        Err(WriteError::Refused(format!("{file} has no place for {lost}")))
    }

    /// So many solutions of a diagram, times the multiplier if that is a whole number.
    pub fn multiplied(&self, count: BigUint) -> Result<BigUint> {
        Ok(match self.multiplier()?.as_ref().and_then(Multiplier::whole) {
            Some(factor) => count * factor,
            None => count,
        })
    }

    /// The weighted count of the archive's one diagram, by the weights and the multiplier of the CNF
    /// that it came from. A literal with no weight has 1.
    pub fn weighted_count(&self) -> Result<WideFloat> {
        if self.encoding.is_some() {
            return self.clone().decoded()?.weighted_count();
        }
        let [(_, root)] = self.roots() else {
            return Err(Error::InvalidArgument("a weighted count needs exactly one root".into()));
        };
        let weights = LiteralWeights::new(self)?;
        Ok(root.query()?.wide_weighted_count(|var, value| weights.of(var, value))?
            * weights.multiplier)
    }
}

/// The numbers of the CNF that an archive came from.
pub struct LiteralWeights {
    weights: Map<(Var, u32), WideFloat>,
    one: WideFloat,
    /// What a weighted count is to be multiplied by.
    pub multiplier: WideFloat,
}

impl LiteralWeights {
    /// Over the variables of the archive's labels.
    pub fn new(archive: &Archive) -> Result<Self> {
        let table = |name: &str| -> Map<(Var, u32), f64> {
            let entries = archive.weights.get(name).into_iter().flat_map(Weights::iter);
            entries.map(|(var, value, number)| ((var, value), number)).collect()
        };
        let widen = |factor: Factor| {
            let cause = "the weight of a literal is not a number";
            factor.wide().ok_or_else(|| Error::InvalidArgument(cause.into()))
        };
        let (digits, tens) = (table(DIGITS), table(TENS));
        let mut weights = Map::default();
        for (literal, weight) in table(Archive::LITERAL_WEIGHTS) {
            let factor = match (digits.get(&literal), tens.get(&literal)) {
                (Some(&digits), Some(&tens)) if weight.is_nan() => {
                    Factor { digits, tens: tens as i64 }
                }
                _ => Factor { digits: weight, tens: 0 },
            };
            weights.insert(literal, widen(factor)?);
        }
        let one = widen(Factor { digits: 1.0, tens: 0 })?;
        let multiplier = archive.multiplier()?.map_or(one, |multiplier| multiplier.wide);
        Ok(Self { weights, one, multiplier })
    }

    /// The weight of a value, which is 1 where the file has none.
    pub fn of(&self, var: Var, value: u32) -> WideFloat {
        self.weights.get(&(var, value)).copied().unwrap_or(self.one)
    }
}
