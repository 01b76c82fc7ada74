//! Integers that have no bounds.
//!
//! Such an integer starts with all values of 64 bits, and inference passes those ends on to others:
//! where `y = 3 * x`, `x` gets a third of them. A bound of that sort is no part of the model. It is
//! told from a true one by inferring twice, as only it moves when the ends do.

use pleach_core::{Manager, Result};

use crate::domain::{ALL_VALUES, Domain, Span};
use crate::fold::Folded;
use crate::problem::FlatZinc;

/// A variable that lacks a bound on one side or both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Open {
    pub(crate) var: usize,
    is_open_below: bool,
    is_open_above: bool,
}

impl Open {
    /// The part of `span` that lies within `reach` of 0, or of the bound that the variable has.
    pub(crate) fn window(&self, (least, most): Span, reach: i128) -> Span {
        let lower = if self.is_open_below { least.max(most.min(0) - reach) } else { least };
        let upper = if self.is_open_above { most.min(least.max(0) + reach) } else { most };
        (lower, upper)
    }
}

impl Folded {
    /// The kept variables that lack a bound, given the domains that were inferred for `model`.
    pub(crate) fn find_open(&self, model: &FlatZinc, manager: &Manager) -> Result<Vec<Open>> {
        let mut open = Vec::new();
        for (var, domain) in model.domains.iter().enumerate() {
            let (least, most) = domain.span();
            let (is_open_below, is_open_above) = (least == ALL_VALUES.0, most == ALL_VALUES.1);
            if self.is_kept[var] && least < most && (is_open_below || is_open_above) {
                open.push(Open { var, is_open_below, is_open_above });
            }
        }
        if open.is_empty() {
            return Ok(open);
        }
        let mut halved = Self::unfolded(model);
        for domain in halved.domains.iter_mut().filter(|domain| domain.size() > 1 << 62) {
            let (least, most) = domain.span();
            let lower = if least == ALL_VALUES.0 { least / 2 } else { least };
            let upper = if most == ALL_VALUES.1 { most / 2 } else { most };
            *domain = domain.intersection(&Domain::range(lower, upper));
        }
        halved.infer(manager)?;
        let is_refuted = halved.is_refuted();
        for own in &mut open {
            let (whole, half) = (self.domains[own.var].span(), halved.domains[own.var].span());
            if is_refuted {
                // Some value is past 2^62, and there is nothing to compare with.
                own.is_open_below &= whole.0 < whole.1;
                own.is_open_above &= whole.0 < whole.1;
            } else {
                own.is_open_below &= whole.0 != half.0;
                own.is_open_above &= whole.1 != half.1;
            }
        }
        open.retain(|own| own.is_open_below || own.is_open_above);
        Ok(open)
    }
}
