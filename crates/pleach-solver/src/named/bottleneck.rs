//! What makes a model hard to count, in words.

use pleach_base::{Map, excerpt};
use pleach_core::Result;

use super::NamedModel;
use crate::rule::Rule;

/// A cut with fewer states than this, as a logarithm, is not what makes a model hard. It is about ten million.
const WIDE: f64 = 16.0;

/// A message names so many variables of a constraint.
const NAMED: usize = 3;

/// A large number by its logarithm.
fn magnitude(logarithm: f64) -> String {
    format!("10^{:.0}", logarithm / std::f64::consts::LN_10)
}

impl NamedModel {
    /// The labels of some of the statement's variables, as `x, y, z and 7 more`.
    fn list_of(&self, roots: &[usize]) -> Result<String> {
        let labels =
            Map::from_iter(self.model.numbers(&self.vars)?.into_iter().zip(self.names.labels()));
        let named = roots.iter().filter_map(|root| labels.get(root)).take(NAMED);
        let named = Vec::from_iter(named.map(|label| excerpt(&label.name).to_string()));
        Ok(match (named.len(), roots.len() - named.len()) {
            (0, all) => format!("{all} intermediate values"),
            (_, 0) => named.join(", "),
            (_, more) => format!("{} and {more} more", named.join(", ")),
        })
    }

    /// The constraint that has the most states at a cut, or else the variables with the most constraints, and what to try.
    pub fn bottleneck(&self) -> Result<Option<String>> {
        let model = self.for_search()?.0;
        let presolved = model.presolve(&model.shown, Vec::new())?;
        if let Some((constraint, width)) = presolved.widest().filter(|widest| widest.1 > WIDE) {
            let (vars, width) =
                (self.list_of(&presolved.open_roots(&constraint.args))?, magnitude(width));
            return Ok(Some(match constraint.rule {
                Rule::Sum(_) => format!(
                    "The sum over {vars} has up to {width} partial sums. Scale it to smaller numbers"
                ),
                Rule::Distinct(_) => format!(
                    "The all-different over {vars} has up to {width} sets of used values. Give it fewer variables"
                ),
                _ => format!(
                    "A constraint over {vars} has up to {width} states. Narrow their domains"
                ),
            }));
        }
        if model.log_states()? > WIDE {
            let (uses, mut roots) =
                (presolved.uses(), presolved.open_roots(&model.numbers(&model.shown)?));
            roots.sort_by_key(|&root| std::cmp::Reverse(uses[root]));
            return Ok(Some(format!(
                "In every order that was tried, too many constraints cross the middle. They tie together {}. State them with fewer \
                 links between distant variables, or use `solve` if one solution will do",
                self.list_of(&roots)?
            )));
        }
        Ok(self.too_wide()?.map(|name| {
            format!("{} has too many values for a diagram. Narrow its domain", excerpt(name))
        }))
    }
}
