//! Variables that only name a result, which nothing else reads. Without them, the result need not be remembered.

use pleach_base::{Cover, Ranges, Span};
use pleach_core::Result;

use super::{Argument, Image, Net, RankedValue, Relation, Role, Sum, Term};
use crate::rule::{Operation, reach};
use crate::sweep::Purpose;

/// A variable that is `sign` times the sum of the terms, plus a constant.
#[derive(Clone, Debug)]
pub(in crate::sweep) struct Derived {
    pub(in crate::sweep) var: usize,
    sign: i64,
    pub(super) terms: Vec<Term>,
    constant: i128,
}

impl Derived {
    pub(in crate::sweep) fn reads(&self, var: usize) -> bool {
        self.terms.binary_search_by_key(&var, |term| term.var).is_ok()
    }

    /// The sums of its terms for which it has these values.
    pub(super) fn sums_for(&self, values: Span) -> Span {
        values.plus(Span::of(-self.constant)).scaled(self.sign.into())
    }

    /// Its value, from those of the other variables.
    pub(in crate::sweep) fn value(&self, choice_of: impl Fn(usize) -> RankedValue) -> i64 {
        let sum: i64 = self.terms.iter().map(|term| term.image.at(choice_of(term.var))).sum();
        (i128::from(self.sign * sum) + self.constant) as i64
    }
}

impl Net {
    /// What an equation makes of a variable whose factor in it is 1 or −1.
    pub(super) fn solve_for(&self, relation: &Relation, var: usize) -> Option<Derived> {
        let Relation::Sum(Sum { terms, allowed, modulus: None, .. }) = relation else {
            return None;
        };
        let total = allowed.hull().value()?;
        let slope = terms.iter().find(|term| term.var == var)?.image.slope()?;
        let constant =
            i128::from(slope.signum()) * total + i128::from(self.values(var).first().value);
        let others = || terms.iter().filter(|term| term.var != var).cloned().collect();
        (slope.abs() == 1).then(|| Derived { var, sign: -slope, terms: others(), constant })
    }

    /// That a derived variable has one of its values.
    fn within_values(&self, derived: &Derived) -> Relation {
        let allowed = self.values(derived.var).spans().map(|span| derived.sums_for(span)).collect();
        Relation::Sum(Sum { terms: derived.terms.clone(), allowed, modulus: None, verdict: None })
    }

    /// Whether a variable has just one value that meets a relation, whatever the others have.
    fn always_has_result(&self, relation: &Relation, var: usize) -> bool {
        let (args, hull) = (relation.arguments(), |arg: &Argument| self.range(arg).hull());
        if let Relation::Sum(sum) = relation {
            return sum.verdict == Some(var);
        }
        let is_plain = |result: &&Argument| {
            result.var == Some(var) && result.image.slope().is_some_and(|slope| slope.abs() == 1)
        };
        let Some(result) = relation.result().filter(is_plain) else { return false };
        let results: Option<Ranges> = match relation {
            _ if args.iter().filter(|arg| arg.var == Some(var)).count() > 1 => None,
            Relation::Operation(Operation::Power, _) => None,
            Relation::Operation(Operation::Quotient | Operation::Remainder, [_, by, _])
                if hull(by).contains(0) =>
            {
                None
            }
            Relation::Operation(operation, [a, b, _]) => {
                reach(*operation, hull(a), hull(b)).map(Into::into)
            }
            Relation::Maximum(args) => {
                args[1..].iter().map(hull).reduce(Span::greater).map(Into::into)
            }
            _ => {
                let index = hull(&args[0]);
                let items = usize::try_from(index.least)
                    .ok()
                    .and_then(|least| args[2..].get(least..=index.most as usize));
                items.map(|items| {
                    items.iter().flat_map(|item| self.range(item).spans().to_vec()).collect()
                })
            }
        };
        results.is_some_and(|results| self.range(result).intersection(&results) == results)
    }

    /// Moves the cost of a derived variable to those that it is derived from, which it can if the cost is linear.
    fn pass_cost(&mut self, derived: &Derived) -> Result<bool> {
        let Some(cost) = &self.variables[derived.var].cost else { return Ok(true) };
        let Some(slope) = cost.slope() else { return Ok(false) };
        let first = self.values(derived.var).first();
        self.constant_cost += i128::from(cost.at(first))
            + i128::from(slope) * (derived.constant - i128::from(first.value));
        for Term { var, image, .. } in &derived.terms {
            let before = self.variables[*var].cost.take().unwrap_or(Image::constant(0));
            let parts = [(1, &before), ((slope * derived.sign).into(), image)];
            self.variables[*var].cost = Some(Image::sum(self.values(*var), &parts, 0)?);
        }
        self.variables[derived.var].cost = None;
        Ok(true)
    }

    /// If `division` takes the remainder of a variable that `equation` defines: the same as a congruence, whose states are the
    /// remainders and not the sums.
    fn as_congruence(&mut self, var: usize, equation: usize, division: usize) -> Result<bool> {
        let Relation::Operation(Operation::Remainder, [dividend, divisor, rest]) =
            self.relations[division].clone()
        else {
            return Ok(false);
        };
        let derived = self.solve_for(&self.relations[equation], var);
        let (Some(derived), Some(slope), Some(modulus @ 1..)) =
            (derived, dividend.image.slope(), self.range(&divisor).hull().value())
        else {
            return Ok(false);
        };
        let rests = self.range(&rest).hull();
        let is_plain = dividend.var == Some(var) && ![rest.var, divisor.var].contains(&Some(var));
        if !is_plain
            || self.range(&dividend).hull().least < 0
            || rests.least < 0
            || rests.most >= modulus
        {
            return Ok(false);
        }
        let first = self.values(var).first();
        let start = i128::from(dividend.image.at(first));
        let constant = start + i128::from(slope) * (derived.constant - i128::from(first.value));
        let factor = i128::from(slope * derived.sign);
        let scaled =
            derived.terms.iter().map(|term| (factor, Argument::of(term.var, term.image.clone())));
        let terms = Vec::from_iter(scaled.chain([(-1, rest)]));
        let sum = self.sum(&terms, &Span::of(-constant).into())?;
        if sum.terms.is_empty() {
            return Ok(false);
        }
        self.relations[division] = Relation::Sum(Sum { modulus: Some(modulus as i64), ..sum });
        self.relations[equation] = self.within_values(&derived);
        Ok(true)
    }

    fn is_entailed(&self, relation: &Relation) -> bool {
        let Relation::Sum(sum @ Sum { modulus: None, .. }) = relation else { return false };
        sum.allowed.cover(self.reach(&sum.terms)) == Cover::Whole
    }

    /// Tries to rewrite the relations at `places`, which are all that have `var`, without it. One that is left with nothing
    /// to say becomes an empty sum.
    fn drop_from(&mut self, var: usize, places: &[usize], needs_value: bool) -> Result<bool> {
        let is_read = needs_value || self.variables[var].cost.is_some();
        match *places {
            [] => Ok(!is_read && matches!(self.variables[var].role, Role::Witness)),
            [place] if !is_read && self.always_has_result(&self.relations[place], var) => {
                self.relations[place] = Relation::Sum(self.sum(&[], &Span::of(0).into())?);
                Ok(true)
            }
            [place] => {
                let Some(derived) = self.solve_for(&self.relations[place], var) else {
                    return Ok(false);
                };
                if !self.pass_cost(&derived)? {
                    return Ok(false);
                }
                self.relations[place] = self.within_values(&derived);
                self.derived.extend(needs_value.then_some(derived));
                Ok(true)
            }
            [a, b] if !is_read => {
                Ok(self.as_congruence(var, a, b)? || self.as_congruence(var, b, a)?)
            }
            _ => Ok(false),
        }
    }

    /// Drops the variables that `purpose` can do without, and the relations that always hold.
    pub(super) fn drop_spare(&mut self, purpose: Purpose) -> Result<()> {
        let is_ranking = matches!(purpose, Purpose::Ranking { .. });
        // With witnesses, a shown variable may be all that tells two solutions apart.
        let drops_shown = is_ranking || (purpose == Purpose::Count && !self.has_witnesses());
        let mut scopes = Vec::new();
        let mut places = vec![Vec::new(); self.variables.len()];
        for (place, relation) in self.relations.iter().enumerate() {
            scopes.push(if self.is_entailed(relation) { Vec::new() } else { relation.scope() });
            scopes[place].iter().for_each(|&var| places[var].push(place));
        }
        let mut needs_value =
            Vec::from_iter(self.variables.iter().map(|var| is_ranking && var.is_shown()));
        let mut waiting = Vec::from_iter(0..self.variables.len());
        while let Some(var) = waiting.pop() {
            self.limits.spend(20)?;
            let variable = &self.variables[var];
            let is_kept = variable.is_dropped || (variable.is_shown() && !drops_shown);
            if is_kept || !self.drop_from(var, &places[var], needs_value[var])? {
                continue;
            }
            self.variables[var].is_dropped = true;
            for term in self
                .derived
                .last()
                .filter(|last| last.var == var)
                .iter()
                .flat_map(|last| &last.terms)
            {
                needs_value[term.var] = true;
            }
            for place in places[var].clone() {
                let relation = &self.relations[place];
                let scope = if self.is_entailed(relation) { Vec::new() } else { relation.scope() };
                self.is_refuted |= scope.is_empty() && !self.is_entailed(relation);
                self.limits.spend(20 * scope.len())?;
                for other in std::mem::replace(&mut scopes[place], scope) {
                    places[other].retain(|&other| other != place);
                    waiting.push(other);
                }
                scopes[place].iter().for_each(|&other| places[other].push(place));
            }
        }
        let mut scopes = scopes.iter();
        self.relations.retain(|_| scopes.next().is_some_and(|scope| !scope.is_empty()));
        Ok(())
    }
}
