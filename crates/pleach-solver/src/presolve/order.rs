//! The order of the roots, and which helpers among them could multiply a count.

use pleach_base::{Charge, Limits};
use pleach_core::Result;
use pleach_frontier::order::{
    Decomposition, Hypergraph, Scope, by_bisection, group_parts, log_states,
};

use super::Presolved;
use crate::lists::sorted_set;
use crate::network::log_width_of_distinct;
use crate::rule::Rule;
use crate::statement::Constraint;

/// A suggested order must promise this much less work, as a logarithm, to replace the stated one.
const MARGIN: f64 = 1.0;

/// Where all else is equal, the fewest values first fail soonest. So that order gets this much credit.
const BY_SIZE_CREDIT: f64 = 0.1;

/// Orders by the shape of the constraints are worked out if no other promises fewer states than this, as a
/// logarithm, and there are no more arguments than that. Estimates are rough, so they need a wider margin.
const FEW_STATES: f64 = 18.0;
const MAX_ARGUMENTS: usize = 50_000;
const SHAPE_MARGIN: f64 = 4.0;

pub(crate) struct Arrangement {
    pub(crate) roots: Vec<usize>,
    /// For each variable: whether it is a helper that the shown variables leave a choice.
    pub(crate) is_witness: Vec<bool>,
    /// About how many states a count or a diagram has in this order, as a logarithm, if that was estimated.
    pub(crate) log_states: f64,
}

impl Arrangement {
    /// These of so many variables, with no witness among them.
    pub(crate) fn of(roots: Vec<usize>, variables: usize) -> Self {
        Self { roots, is_witness: vec![false; variables], log_states: f64::INFINITY }
    }
}

impl Presolved<'_> {
    /// Whether the other arguments leave at most one value for `root`.
    fn determines(&self, constraint: &Constraint, root: usize) -> bool {
        let Constraint { rule, args } = constraint;
        let is_one_to_one =
            |arg: usize| self.roots[arg] == root && self.views[arg].offset().is_some();
        let result = match rule {
            Rule::Sum(sum) => sum.factors.len(),
            Rule::Operation(_) => 2,
            Rule::Extreme { .. } => 0,
            Rule::Element { .. } => 1,
            Rule::Table(rows) => {
                let has_key = rows.windows(2).all(|pair| pair[0][0] < pair[1][0]);
                let is_keyed = has_key && self.roots[args[0]] != root;
                return is_keyed && args.iter().any(|&arg| is_one_to_one(arg));
            }
            _ => return false,
        };
        let is_used_once = args.iter().filter(|&&arg| self.roots[arg] == root).count() == 1;
        (is_used_once && is_one_to_one(args[result])) || self.definition(constraint, root).is_some()
    }

    /// `shown` in their order, each helper as soon as it is determined, and then the other helpers.
    fn with_helpers(&self, shown: &[usize], scopes: &[Scope]) -> Arrangement {
        let count = self.views.len();
        let mut uses = vec![Vec::new(); count];
        for (index, scope) in scopes.iter().enumerate() {
            for &root in &scope.vars {
                uses[root].push(index);
            }
        }
        let mut unplaced: Vec<usize> = scopes.iter().map(|scope| scope.vars.len()).collect();
        let mut arrangement = Arrangement::of(Vec::new(), count);
        let mut is_placed = vec![false; count];
        let mut has_choice = false;
        let mut waiting = Vec::new();
        let is_given = |var: usize| self.is_shown[var] || self.fixed(var).is_some();
        let functions = self.globals.iter().flat_map(|global| global.functions());
        let of_given = functions.filter(|(given, _)| given.iter().all(|&var| is_given(var)));
        let results = of_given.flat_map(|(_, results)| results).filter(|&&var| !is_given(var));
        let known = shown.iter().chain(results).map(|&root| (root, true));
        let others = (0..count).filter(|&root| !uses[root].is_empty());
        for (first, is_known) in known.chain(others.map(|root| (root, is_given(root)))) {
            has_choice |= !is_placed[first] && !is_known;
            waiting.push(first);
            while let Some(root) = waiting.pop() {
                if std::mem::replace(&mut is_placed[root], true) {
                    continue;
                }
                arrangement.roots.push(root);
                arrangement.is_witness[root] = has_choice;
                for &index in &uses[root] {
                    unplaced[index] -= 1;
                    if unplaced[index] == 1
                        && let Some(constraint) = self.constraints.get(index)
                        && let Some(&last) =
                            scopes[index].vars.iter().find(|&&root| !is_placed[root])
                        && !self.is_shown[last]
                        && self.determines(constraint, last)
                    {
                        waiting.push(last);
                    }
                }
            }
        }
        arrangement
    }

    /// About how many states a constraint has where a cut crosses it, as a logarithm.
    fn log_width(&self, Constraint { rule, args }: &Constraint) -> f64 {
        match rule {
            Rule::Sum(sum) => {
                let reach = sum.reach(&self.spans(args));
                let bit = self.fixed(args[sum.factors.len()]);
                let allowed = bit.and_then(|bit| sum.sums_for(bit).clip(reach)).unwrap_or(reach);
                ((allowed.most - reach.least).min(reach.most - allowed.least) as f64 + 1.0).ln()
            }
            Rule::Automaton(automaton) => {
                let states = automaton.transitions.chunk_by(|a, b| a.from == b.from).count();
                (states.max(1) as f64).ln()
            }
            Rule::Table(rows) => (rows.len().max(1) as f64).ln(),
            Rule::Window { length, .. } => {
                let values = args.iter().map(|&arg| self.span(arg).size()).max().unwrap_or(1);
                (length - 1) as f64 * (values as f64).ln()
            }
            Rule::Distinct(_) => log_width_of_distinct(args.len()),
            _ => f64::INFINITY,
        }
    }

    /// The constraint with the most states at a cut through its middle, and the logarithm of about how many.
    pub(crate) fn widest(&self) -> Option<(&Constraint, f64)> {
        let width = |constraint: &Constraint| {
            let roots = self.open_roots(&constraint.args);
            let all: f64 = roots.iter().map(|&root| (self.domains[root].size() as f64).ln()).sum();
            let is_narrow = matches!(constraint.rule, Rule::Extreme { .. } | Rule::Element { .. });
            if is_narrow { 0.0 } else { self.log_width(constraint).min(all / 2.0) }
        };
        let all = self.constraints.iter().chain(self.statement.restated.iter().flatten());
        all.map(|constraint| (constraint, width(constraint))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The scopes of the constraints in turn, and then of those that were built already and of the globals.
    /// The charge is for them, for each variable's list of them, and for a stack of variables, with room to grow.
    fn scopes(&self) -> Result<(Vec<Scope>, Charge)> {
        let arguments: usize = self.constraints.iter().map(|stated| stated.args.len()).sum();
        let charge = self.charge.memory().reserve(5 * arguments * size_of::<usize>())?;
        let mut scopes = Vec::new();
        for constraint in &self.constraints {
            let vars = self.open_roots(&constraint.args);
            scopes.push(Scope { vars, log_width: self.log_width(constraint) });
        }
        for constraint in &self.statement.built {
            let vars = sorted_set(constraint.vars.iter().map(|&var| var as usize).collect());
            scopes.push(Scope { vars, log_width: constraint.log_width() });
        }
        for global in &self.globals {
            scopes.push(Scope { vars: self.open_roots(&global.vars()), log_width: f64::INFINITY });
        }
        Ok((scopes, charge))
    }

    /// The variables of `first` that are still shown, and then the others that are.
    fn shown_from(&self, first: &[usize], stated: &[usize]) -> Vec<usize> {
        first.iter().chain(stated).copied().filter(|&var| self.is_shown[var]).collect()
    }

    /// The shown variables in the `stated` order, with the helpers among them.
    pub(crate) fn arrange(&self, stated: &[usize]) -> Result<Arrangement> {
        let (scopes, _charge) = self.scopes()?;
        Ok(self.with_helpers(&self.shown_from(&[], stated), &scopes))
    }

    /// The roots that are in some constraint: by recursive bisection, and from the middle of a tree decomposition.
    fn by_shape(&self, scopes: &[Scope], limits: &Limits) -> Result<[Vec<usize>; 2]> {
        let roots = sorted_set(scopes.iter().flat_map(|scope| &scope.vars).copied().collect());
        let vertex = |root: &usize| roots.partition_point(|other| other < root) as u32;
        let graph =
            Hypergraph::new(roots.len(), scopes.iter().map(|scope| scope.vars.iter().map(vertex)));
        let orders = [by_bisection(&graph, limits)?, Decomposition::quick(&graph, limits)?.order];
        Ok(orders.map(|order| order.into_iter().map(|vertex| roots[vertex as usize]).collect()))
    }

    /// Whichever promises the fewest states: the stated order, that by the sizes of the domains, one that is
    /// `suggested`, or, given limits to work within, one by the shape of the constraints.
    pub(crate) fn arrange_freely(
        &self,
        stated: &[usize],
        suggested: &[Vec<usize>],
        limits: Option<&Limits>,
    ) -> Result<Arrangement> {
        let (scopes, _charge) = self.scopes()?;
        let log_sizes: Vec<f64> =
            self.domains.iter().map(|domain| (domain.size() as f64).ln()).collect();
        let costed = |first: &[usize], handicap: f64| {
            let mut arrangement = self.with_helpers(&self.shown_from(first, stated), &scopes);
            group_parts(&mut arrangement.roots, log_sizes.len(), &scopes);
            arrangement.log_states = log_states(&arrangement.roots, &log_sizes, &scopes);
            (arrangement.log_states + handicap, arrangement)
        };
        let mut by_size = stated.to_vec();
        by_size.sort_by_key(|&var| self.domains[var].size());
        let others = suggested.iter().map(|order| (order, MARGIN));
        let better = |best: (f64, Arrangement), (order, handicap): (&Vec<usize>, f64)| {
            let other = costed(order, handicap);
            if other.0 < best.0 { other } else { best }
        };
        let mut best =
            [(&by_size, -BY_SIZE_CREDIT)].into_iter().chain(others).fold(costed(&[], 0.0), better);
        let arguments: usize = scopes.iter().map(|scope| scope.vars.len()).sum();
        if let Some(limits) = limits.filter(|_| best.0 > FEW_STATES && arguments <= MAX_ARGUMENTS) {
            let orders = self.by_shape(&scopes, limits)?;
            best = orders.iter().map(|order| (order, SHAPE_MARGIN)).fold(best, better);
        }
        Ok(best.1)
    }
}
