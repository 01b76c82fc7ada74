//! The order of the variables, and whether the helpers among them can multiply a count.

use crate::fold::Folded;
use crate::problem::{Constraint, FlatZinc};
use crate::rule::Rule;

/// Another order must promise this much less work, as a logarithm, to replace the declared one.
const MARGIN: f64 = 1.0;

/// The roots in order, and whether the kept ones determine all others.
pub(crate) struct Arrangement {
    pub(crate) roots: Vec<usize>,
    pub(crate) is_determined: bool,
}

impl Folded {
    /// Whether the other arguments leave at most one value for `root`.
    fn determines(&self, constraint: &Constraint, root: usize) -> bool {
        let Constraint { rule, args } = constraint;
        let result = match rule {
            Rule::Linear(factors, _) => factors.len(),
            Rule::Operation(_) => 2,
            Rule::Extreme(_) => 0,
            Rule::Element => 1,
            Rule::Table(rows)
                if args.len() > 1
                    && self.views[args[0]].root != root
                    && rows.windows(2).all(|pair| pair[0][0] < pair[1][0]) =>
            {
                return args
                    .iter()
                    .any(|&arg| self.views[arg].root == root && self.views[arg].table.is_none());
            }
            _ => return false,
        };
        let is_only_result = (0..args.len())
            .all(|place| (self.views[args[place]].root == root) == (place == result));
        (is_only_result && self.views[args[result]].table.is_none())
            || self.defining(constraint, root).is_some()
    }

    /// `kept` in their order, each helper as soon as it is determined, and then the other helpers.
    fn with_helpers(&self, kept: &[usize], scopes: &[Vec<usize>]) -> Arrangement {
        let (mut open, mut uses) =
            (Vec::from_iter(scopes.iter().map(Vec::len)), vec![Vec::new(); self.views.len()]);
        scopes
            .iter()
            .enumerate()
            .for_each(|(index, scope)| scope.iter().for_each(|&root| uses[root].push(index)));
        let (mut roots, mut is_placed, mut is_determined) =
            (Vec::new(), vec![false; uses.len()], true);
        for first in
            kept.iter().copied().chain((0..uses.len()).filter(|&root| !uses[root].is_empty()))
        {
            is_determined &= is_placed[first] || self.is_kept[first];
            let mut waiting = vec![first];
            while let Some(root) = waiting.pop() {
                if std::mem::replace(&mut is_placed[root], true) {
                    continue;
                }
                roots.push(root);
                for &index in &uses[root] {
                    open[index] -= 1;
                    let last = scopes[index]
                        .iter()
                        .copied()
                        .take(if open[index] == 1 { usize::MAX } else { 0 })
                        .find(|&root| !is_placed[root]);
                    waiting.extend(last.filter(|&last| {
                        !self.is_kept[last] && self.determines(&self.constraints[index], last)
                    }));
                }
            }
        }
        Arrangement { roots, is_determined }
    }

    /// Moves the roots of each independent part together, so that no cut crosses two parts.
    fn group_parts(&self, roots: &mut [usize], scopes: &[Vec<usize>]) {
        let mut uses = vec![Vec::new(); self.views.len()];
        for (index, scope) in scopes.iter().enumerate() {
            for &root in scope {
                uses[root].push(index);
            }
        }
        let (mut parts, mut is_met) = (vec![usize::MAX; uses.len()], vec![false; scopes.len()]);
        for (part, &first) in roots.iter().enumerate() {
            let mut waiting = vec![first];
            while let Some(root) = waiting.pop() {
                parts[root] = parts[root].min(part);
                for &index in &uses[root] {
                    if !std::mem::replace(&mut is_met[index], true) {
                        waiting.extend(&scopes[index]);
                    }
                }
            }
        }
        roots.sort_by_key(|&root| parts[root]);
    }

    /// About how many states a constraint has where a cut crosses it, as a logarithm.
    fn log_width(&self, Constraint { rule, args }: &Constraint) -> f64 {
        match rule {
            Rule::Linear(factors, sets) => {
                let sum =
                    crate::rule::Walk::new(rule, args.iter().map(|&arg| self.span(arg)).collect())
                        .rest[0];
                let allowed = self
                    .fixed(args[factors.len()])
                    .and_then(|bit| sets[bit as usize].clip(sum))
                    .unwrap_or(sum);
                ((allowed.1 - sum.0).min(sum.1 - allowed.0) as f64 + 1.0).ln()
            }
            Rule::Automaton(next, ..) => {
                (next.keys().map(|key| key.0).max().unwrap_or(1).max(1) as f64).ln()
            }
            Rule::Table(rows) => (rows.len() as f64).ln(),
            Rule::Window(length, _) => {
                let values =
                    args.iter().map(|&arg| self.span(arg)).map(|span| span.1 - span.0 + 1).max();
                (length - 1) as f64 * (values.unwrap_or(1) as f64).ln()
            }
            Rule::Parity => 2f64.ln(),
            Rule::Distinct => args.len() as f64 * 0.6,
            _ => f64::INFINITY,
        }
    }

    /// The logarithm of about how many states all levels have.
    fn log_cost(&self, roots: &[usize], scopes: &[Vec<usize>], widths: &[f64]) -> f64 {
        let (mut levels, mut changes) = (vec![0; self.views.len()], vec![0.0; roots.len()]);
        roots.iter().enumerate().for_each(|(level, &root)| levels[root] = level);
        for (scope, width) in scopes.iter().zip(widths) {
            let mut own: Vec<(usize, f64)> = scope
                .iter()
                .map(|&root| (levels[root], (self.domains[root].size() as f64).ln()))
                .collect();
            own.sort_by_key(|own| own.0);
            let (all, mut above, mut last) = (own.iter().map(|own| own.1).sum::<f64>(), 0.0, 0.0);
            for (level, size) in own {
                above += size;
                let now = width.min(above).min(all - above);
                changes[level] += now - std::mem::replace(&mut last, now);
            }
        }
        let sizes = Vec::from_iter(changes.iter().scan(0.0, |size, change| {
            *size += change;
            Some(*size)
        }));
        let most = sizes.iter().copied().fold(0.0, f64::max);
        most + sizes.iter().map(|size| (size - most).exp()).sum::<f64>().ln()
    }

    /// The declared order, or if `is_free` the best of that and the orders that take all arrays together,
    /// by their first or their last index or by the sizes of the domains.
    pub(crate) fn arrange(&self, model: &FlatZinc, is_free: bool) -> Arrangement {
        let scopes: Vec<Vec<usize>> =
            self.constraints.iter().map(|own| self.roots(&own.args)).collect();
        let by = |key: &dyn Fn(usize, usize, usize, usize) -> f64| {
            let mut cells = Vec::new();
            for output in &model.outputs {
                let last =
                    output.dimensions.last().map_or(1, |own| (own.1 - own.0 + 1).max(1) as usize);
                cells.extend(
                    output
                        .vars
                        .iter()
                        .enumerate()
                        .map(|(place, &var)| (key(var, place, output.vars.len(), last), var)),
                );
            }
            cells.retain(|cell| self.is_kept[cell.1]);
            cells.sort_by(|a, b| a.0.total_cmp(&b.0));
            let others = (0..self.views.len()).filter(|&var| self.is_kept[var]);
            self.with_helpers(
                &Vec::from_iter(cells.into_iter().map(|cell| cell.1).chain(others)),
                &scopes,
            )
        };
        let declared = by(&|_, _, _, _| 0.0);
        if !is_free {
            return declared;
        }
        let widths: Vec<f64> = self.constraints.iter().map(|own| self.log_width(own)).collect();
        let costed = |mut arrangement: Arrangement, margin: f64| {
            self.group_parts(&mut arrangement.roots, &scopes);
            (self.log_cost(&arrangement.roots, &scopes, &widths) + margin, arrangement)
        };
        let by_first = by(&|_, place, count, _| place as f64 / count as f64);
        let by_last = by(&|_, place, _, last| (place % last) as f64 / last as f64);
        // Where all else is equal, the fewest values first fail soonest.
        let by_size = by(&|var, _, _, _| self.domains[var].size() as f64);
        let others = [costed(by_size, -0.1), costed(by_first, MARGIN), costed(by_last, MARGIN)];
        others
            .into_iter()
            .fold(costed(declared, 0.0), |best, other| if other.0 < best.0 { other } else { best })
            .1
    }
}
