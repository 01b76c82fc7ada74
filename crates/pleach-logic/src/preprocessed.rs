//! A formula after preprocessing, for other tools.

use pleach_base::Factor;
use pleach_base::decimal::BigInt;
use pleach_core::Result;
use pleach_sat::Lit;

use crate::cnf::numbers;
use crate::pace::Pace;
use crate::prepared::Prepared;
use crate::reduce::Reduced;
use crate::{Cnf, Weighted};

/// Clauses whose weighted count, projected on their support, is that of the formula which they came from.
pub struct Preprocessed {
    /// Its variables are numbered anew.
    pub cnf: Cnf,
    /// An independent support, counted from 1. It has every variable with weights.
    pub support: Vec<usize>,
    /// Whether the support determines all variables, so that the count needs no projection.
    pub is_determined: bool,
    /// For each variable, and the multiplier.
    pub weighted: Weighted,
}

impl Preprocessed {
    pub(crate) fn new(reduced: &Reduced, given: &Weighted, pace: &mut Pace<'_>) -> Result<Self> {
        let (Prepared { core, counted, members, .. }, support) =
            (Prepared::plain(reduced), reduced.support(pace)?);
        let mut cnf = Cnf::new(core.variables.len())?;
        for clause in &core.clauses {
            cnf.add_clause(&numbers(clause))?;
        }
        let of_class = |members: &[Lit], value: bool| {
            let weight = |member: &Lit| {
                Some(
                    &given.pairs.get(member.var())?.as_ref()?[usize::from(member.value() == value)],
                )
            };
            members
                .iter()
                .filter_map(weight)
                .fold(Factor::default(), |product, weight| &product * weight)
        };
        let (mut pairs, mut multiplier, mut twos) =
            (vec![None; counted.len()], given.multiplier.clone(), 0usize);
        for (class, members) in members.iter().enumerate() {
            pace.limits.check()?;
            let [low, high] = [false, true].map(|value| of_class(members, value));
            let is_free = class > counted.len();
            if class == counted.len() || low == high {
                twos += usize::from(is_free);
                multiplier =
                    if high == Factor::default() { multiplier } else { &multiplier * &high };
            } else if is_free {
                multiplier = &multiplier * &(&low + &high);
            } else {
                pairs[class] = Some([low, high]);
            }
        }
        Ok(Self {
            cnf,
            support: support
                .iter()
                .map(|var| core.variables.partition_point(|other| other <= var))
                .collect(),
            is_determined: !counted.contains(&false),
            weighted: Weighted {
                pairs,
                multiplier: &multiplier * &(BigInt::from(1) << twos).into(),
            },
        })
    }
}
