//! Which roots are functions of others. The rest are free: a search that gives them values has given all one.

use pleach_base::Lists;
use pleach_base::Span;

use super::{Form, MAX_VALUE, Reduced, Variables};
use crate::global::Global;
use crate::rule::Rule;
use crate::statement::{Constraint, Statement};

/// The constraints and their open roots. The globals are numbered after the constraints, and then come those that were built.
#[derive(Default)]
pub(crate) struct Graph {
    /// The roots of each constraint, and the constraints of each root.
    pub(crate) scopes: Lists<u32>,
    pub(crate) uses: Lists<u32>,
    /// For each root: the constraint that defines it. For each constraint: the root that it defines.
    pub(crate) definitions: Vec<Option<u32>>,
    pub(crate) defined: Vec<Option<u32>>,
    /// The open roots, each after those that define it.
    pub(crate) order: Vec<u32>,
}

/// How readily a root is taken as free.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Branched,
    Plain,
    /// An equation could define it.
    Total,
    /// It is the result of some constraint.
    Result,
    Objective,
}

/// The root of the argument that is a function of the others, if it is open and none of those.
fn result_of(vars: &Variables, Constraint { rule, args }: &Constraint) -> Option<usize> {
    let last = args.len().checked_sub(1)?;
    let place = match rule {
        Rule::Sum(_) | Rule::Operation(_) => last,
        Rule::Extreme { .. } => 0,
        Rule::Element { .. } => 1,
        Rule::Table(rows) if rows.windows(2).all(|two| two[0][..last] != two[1][..last]) => last,
        _ => return None,
    };
    let root = vars.root(args[place]);
    let is_alone = || args.iter().filter(|&&arg| vars.root(arg) == root).count() == 1;
    (vars.fixed(root).is_none() && is_alone()).then_some(root)
}

/// The roots that an equation could define: those with no factor that vary as much as any other term. A Boolean among several
/// is more likely a choice than their total.
fn totals_of(vars: &Variables, constraint: &Constraint, standings: &[Standing]) -> Vec<u32> {
    let Some(Form { terms, .. }) = vars.equation(constraint) else { return Vec::new() };
    let widest = terms.iter().map(|&term| vars.spread(term)).max().unwrap_or(0);
    let is_total = |&&(factor, root): &&(i128, usize)| match standings[root] {
        _ if factor.abs() != 1 => false,
        Standing::Objective => true,
        Standing::Result => false,
        _ => vars.spread((1, root)) == widest && (widest > 1 || terms.len() == 2),
    };
    terms.iter().filter(is_total).map(|term| term.1 as u32).collect()
}

fn scopes_of(vars: &Variables, constraints: &[Constraint], statement: &Statement) -> Lists<u32> {
    let (mut scopes, mut last_met) = (Lists::default(), vec![usize::MAX; vars.len()]);
    let mut add = |args: &[usize]| {
        let scope = scopes.count();
        let open = args.iter().filter(|&&arg| vars.fixed(arg).is_none()).map(|&arg| vars.root(arg));
        let new = open.filter(|&root| std::mem::replace(&mut last_met[root], scope) != scope);
        scopes.push(new.map(|root| root as u32));
    };
    for constraint in constraints {
        add(&constraint.args);
    }
    for args in statement.globals.iter().map(Global::vars) {
        add(&args);
    }
    for (built, _) in statement.built.iter().zip(&statement.restated).filter(|it| it.1.is_none()) {
        add(&Vec::from_iter(built.vars.iter().map(|&var| var as usize)));
    }
    scopes
}

impl Graph {
    /// Takes one root after another as free, and has each constraint define the last of its roots if it can.
    pub(super) fn new(
        vars: &Variables,
        constraints: &[Constraint],
        statement: &Statement,
        branched: &[usize],
        cost: Option<usize>,
    ) -> Self {
        let scopes = scopes_of(vars, constraints, statement);
        let mut standings = vec![Standing::Plain; vars.len()];
        let results = Vec::from_iter(constraints.iter().map(|each| result_of(vars, each)));
        for &var in branched {
            standings[vars.root(var)] = Standing::Branched;
        }
        for &root in results.iter().flatten() {
            standings[root] = Standing::Result;
        }
        if let Some(cost) = cost {
            standings[vars.root(cost)] = Standing::Objective;
        }
        let mut candidates = Lists::default();
        for (constraint, result) in constraints.iter().zip(results) {
            let totals = totals_of(vars, constraint, &standings);
            for &root in totals.iter() {
                let standing = &mut standings[root as usize];
                *standing = if *standing == Standing::Plain { Standing::Total } else { *standing };
            }
            candidates.push(totals.into_iter().chain(result.map(|root| root as u32)));
        }
        let is_open_root = |&var: &usize| vars.root(var) == var && vars.fixed(var).is_none();
        let mut roots = Vec::from_iter((0..vars.len()).filter(is_open_root));
        roots.sort_by_cached_key(|&root| match standings[root] {
            Standing::Total => (Standing::Total, vars.size(root)),
            standing => (standing, 0),
        });
        let mut graph = Self {
            uses: scopes.transposed(vars.len()),
            definitions: vec![None; vars.len()],
            defined: vec![None; scopes.count()],
            order: Vec::new(),
            scopes,
        };
        graph.orient(&roots, &candidates);
        graph
    }

    fn orient(&mut self, roots: &[usize], candidates: &Lists<u32>) {
        let mut left = Vec::from_iter((0..candidates.count()).map(|at| self.scopes.of(at).len()));
        let mut ready = Vec::from_iter((0..left.len()).filter(|&at| left[at] == 1));
        let (mut is_known, mut roots) = (vec![false; self.definitions.len()], roots.iter());
        loop {
            let root = if let Some(constraint) = ready.pop() {
                let unknown =
                    candidates.of(constraint).iter().find(|&&root| !is_known[root as usize]);
                let Some(&root) = unknown else { continue };
                self.definitions[root as usize] = Some(constraint as u32);
                self.defined[constraint] = Some(root);
                root as usize
            } else if let Some(&root) = roots.find(|&&root| !is_known[root]) {
                root
            } else {
                return;
            };
            is_known[root] = true;
            self.order.push(root as u32);
            for &constraint in self.uses.of(root) {
                if let Some(left) = left.get_mut(constraint as usize) {
                    *left -= 1;
                    ready.extend((*left == 1).then_some(constraint as usize));
                }
            }
        }
    }

    /// The open roots that nothing defines.
    pub(crate) fn free(&self) -> impl Iterator<Item = usize> {
        let roots = self.order.iter().map(|&root| root as usize);
        roots.filter(|&root| self.definitions[root].is_none())
    }

    pub(crate) fn bytes(&self) -> usize {
        2 * self.scopes.bytes() + 20 * self.definitions.len() + 8 * self.defined.len()
    }
}

impl Reduced<'_> {
    pub(crate) fn definition(&self, root: usize) -> Option<&Constraint> {
        self.graph.definitions[root].map(|at| &self.constraints[at as usize])
    }

    /// The sum that an equation defines a root as.
    pub(crate) fn sum_of(&self, root: usize) -> Option<Form> {
        let Form { mut terms, constant } = self.vars.equation(self.definition(root)?)?;
        let sign = -terms.remove(terms.iter().position(|term| term.1 == root)?).0;
        for term in &mut terms {
            term.0 *= sign;
        }
        Some(Form { terms, constant: sign * constant })
    }

    /// A variable as a sum of roots that are no sums themselves, as far as the sizes of its terms add up to a value.
    pub(crate) fn expanded(&self, var: usize) -> Form {
        let size = |factor: i128, root: usize| {
            let Span { least, most } = self.vars.span(root);
            factor.saturating_abs().saturating_mul(most.max(-least))
        };
        let Form { terms, mut constant } = self.vars.form([(1, var)]);
        let (mut factors, mut room) = (vec![0; self.vars.len()], MAX_VALUE);
        for (factor, root) in terms {
            factors[root] = factor;
        }
        for root in self.graph.order.iter().rev().map(|&root| root as usize) {
            let factor = factors[root];
            let Some(sum) = (factor != 0).then(|| self.sum_of(root)).flatten() else { continue };
            let sizes = sum.terms.iter().map(|term| size(factor.saturating_mul(term.0), term.1));
            let needed = sizes
                .fold(factor.saturating_mul(sum.constant).saturating_abs(), i128::saturating_add);
            if needed <= room {
                (room, constant, factors[root]) =
                    (room - needed, constant + factor * sum.constant, 0);
                for (its_factor, other) in sum.terms {
                    factors[other] += factor * its_factor;
                }
            }
        }
        Form { terms: factors.into_iter().zip(0..).filter(|term| term.0 != 0).collect(), constant }
    }
}
