//! Variables that an equation makes one: `x = y + 3`, a Boolean and its integer, or a Boolean and its negation.

use pleach_base::{Ranges, Span};

use crate::rule::{Rule, Sum};
use crate::statement::Constraint;

/// `sign` times a root, plus `offset`.
#[derive(Clone, Copy)]
pub(crate) struct Alias {
    pub(crate) root: usize,
    pub(crate) sign: i128,
    pub(crate) offset: i128,
}

impl Alias {
    fn root(root: usize) -> Self {
        Self { root, sign: 1, offset: 0 }
    }

    /// The same, where its root is the alias `inner`.
    fn through(self, inner: Self) -> Self {
        Self { root: inner.root, sign: self.sign * inner.sign, offset: self.at(inner.offset) }
    }

    pub(crate) fn at(self, of_root: i128) -> i128 {
        self.sign * of_root + self.offset
    }

    pub(crate) fn span(self, of_root: Span) -> Span {
        of_root.scaled(self.sign).plus(Span::of(self.offset))
    }

    /// The values of the root that give it these.
    pub(crate) fn back(self, values: &Ranges) -> Ranges {
        values
            .spans()
            .iter()
            .map(|span| span.plus(Span::of(-self.offset)).scaled(self.sign))
            .collect()
    }
}

/// A factor, and a root that is not fixed.
pub(crate) type Addend = (i128, usize);

/// A sum over distinct roots, in the order of their numbers, plus a constant.
pub(crate) struct Form {
    pub(crate) terms: Vec<Addend>,
    pub(crate) constant: i128,
}

/// They have the numbers of the statement, and helpers come after those.
pub(crate) struct Variables {
    pub(crate) aliases: Vec<Alias>,
    /// Only those of roots count.
    pub(crate) domains: Vec<Ranges>,
}

impl Variables {
    /// Takes the constraints away that make aliases. `None` if that leaves a variable no value.
    pub(super) fn joined(domains: Vec<Ranges>, constraints: &mut Vec<Constraint>) -> Option<Self> {
        let mut vars = Self { aliases: (0..domains.len()).map(Alias::root).collect(), domains };
        constraints.retain(|constraint| !vars.join(constraint));
        vars.settle_aliases().then_some(vars)
    }

    pub(crate) fn len(&self) -> usize {
        self.aliases.len()
    }

    fn add_alias(&mut self, alias: Alias, domain: Ranges) -> usize {
        self.aliases.push(alias);
        self.domains.push(domain);
        self.len() - 1
    }

    pub(crate) fn add(&mut self, values: Span) -> usize {
        self.add_alias(Alias::root(self.len()), values.into())
    }

    /// A variable that is `sign` times another, plus `offset`.
    pub(crate) fn moved(&mut self, var: usize, sign: i128, offset: i128) -> usize {
        let old = self.aliases[var];
        let alias = Alias { sign: sign * old.sign, offset: sign * old.offset + offset, ..old };
        self.add_alias(alias, Ranges::default())
    }

    pub(crate) fn root(&self, var: usize) -> usize {
        self.aliases[var].root
    }

    pub(crate) fn span(&self, var: usize) -> Span {
        let alias = self.aliases[var];
        alias.span(self.domains[alias.root].hull())
    }

    pub(crate) fn fixed(&self, var: usize) -> Option<i128> {
        let alias = self.aliases[var];
        self.domains[alias.root].hull().value().map(|value| alias.at(value))
    }

    pub(crate) fn size(&self, var: usize) -> u128 {
        self.domains[self.root(var)].size()
    }

    pub(crate) fn values(&self, var: usize) -> Vec<i128> {
        let alias = self.aliases[var];
        self.domains[alias.root].values().map(|value| alias.at(value)).collect()
    }

    pub(crate) fn has(&self, var: usize, value: i128) -> bool {
        let Alias { root, sign, offset } = self.aliases[var];
        self.domains[root].contains(sign * (value - offset))
    }

    /// The form of a sum over `(factor, variable)`.
    pub(crate) fn form(&self, given: impl IntoIterator<Item = (i128, usize)>) -> Form {
        let (mut terms, mut constant) = (Vec::new(), 0);
        for (factor, var) in given {
            let alias = self.aliases[var];
            if let Some(value) = self.fixed(var) {
                constant += factor * value;
            } else {
                constant += factor * alias.offset;
                terms.push((factor * alias.sign, alias.root));
            }
        }
        terms.sort_by_key(|term| term.1);
        terms.dedup_by(|next, kept| {
            kept.0 += if next.1 == kept.1 { next.0 } else { 0 };
            next.1 == kept.1
        });
        terms.retain(|term| term.0 != 0);
        Form { terms, constant }
    }

    pub(crate) fn form_of(&self, sum: &Sum, args: &[usize]) -> Form {
        self.form(sum.factors.iter().map(|&factor| factor.into()).zip(args.iter().copied()))
    }

    /// The terms of a constraint that is an equation, with a constant that makes their sum 0.
    pub(crate) fn equation(&self, Constraint { rule, args }: &Constraint) -> Option<Form> {
        let Rule::Sum(sum) = rule else { return None };
        let total = sum.sums_for(self.fixed(args[sum.factors.len()])?).hull().value()?;
        let Form { terms, constant } = self.form_of(sum, args);
        Some(Form { terms, constant: constant - total })
    }

    /// The bounds of a sum.
    pub(crate) fn reach(&self, terms: &[Addend]) -> Span {
        let spans = terms.iter().map(|&(factor, root)| self.span(root).scaled(factor));
        spans.fold(Span::of(0), Span::plus)
    }

    /// How far a term can vary.
    pub(crate) fn spread(&self, term: Addend) -> i128 {
        self.reach(&[term]).size() as i128 - 1
    }

    /// Has a variable point straight at its root.
    fn find(&mut self, var: usize) -> Alias {
        let mut path = vec![var];
        while let Some(&last) = path.last().filter(|&&last| self.aliases[last].root != last) {
            path.push(self.aliases[last].root);
        }
        for pair in path.windows(2).rev() {
            self.aliases[pair[0]] = self.aliases[pair[0]].through(self.aliases[pair[1]]);
        }
        self.aliases[var]
    }

    /// Makes one variable an alias of another if a constraint says just that. Returns whether it did.
    fn join(&mut self, Constraint { rule, args }: &Constraint) -> bool {
        let (Rule::Sum(sum), Some((&bit, vars))) = (rule, args.split_last()) else { return false };
        let fixed = |var: usize| self.domains[var].hull().value();
        let total = fixed(bit).and_then(|bit| sum.sums_for(bit).hull().value());
        let Some(mut total) = total else { return false };
        let mut open = Vec::new();
        for (&factor, &var) in sum.factors.iter().zip(vars) {
            match fixed(var) {
                Some(value) => total -= i128::from(factor) * value,
                None => open.push((i128::from(factor), var)),
            }
        }
        let [(of_a @ (1 | -1), a), (of_b @ (1 | -1), b)] = open[..] else { return false };
        let (a, b) = (self.find(a), self.find(b));
        if a.root == b.root {
            return false;
        }
        total -= of_a * a.offset + of_b * b.offset;
        let (of_a, of_b) = (of_a * a.sign, of_b * b.sign);
        self.aliases[b.root] = Alias { root: a.root, sign: -of_a * of_b, offset: of_b * total };
        true
    }

    /// Leaves each root the values that all its aliases have. Returns false if one has none.
    fn settle_aliases(&mut self) -> bool {
        for var in 0..self.aliases.len() {
            if self.aliases[var].root != var {
                let alias = self.find(var);
                let allowed = alias.back(&self.domains[var]);
                self.domains[alias.root] = allowed.intersection(&self.domains[alias.root]);
            }
        }
        !self.domains.iter().any(Ranges::is_empty)
    }
}
