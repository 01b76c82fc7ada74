//! From a presolved statement to a network. Each rule becomes a diagram on the roots of its arguments,
//! or bounds reasoning where that diagram would be too large.

mod diagram;

use std::sync::Arc;

use diagram::Form;
use hashbrown::HashTable;
use pleach_base::{Charge, Map, Ranges, Set};
use pleach_core::{Manager, Result};

use crate::branching::{Branching, Phase};
use crate::global::Global;
use crate::kernel::{Argument, Bounds, Shifted};
use crate::network::{self, Body, Methods, Network, Role, Shape, Shaper};
use crate::presolve::{Arrangement, CONSTRAINT_STEPS, Presolved};
use crate::rule::Rule;
use crate::slots::{Slots, Values};
use crate::solution::places_of;
use crate::statement::{Constraint, TRUE};
use crate::variable::{IntVar, ModelId};
use crate::view::View;

/// The most values of a shown variable in a diagram of a whole model.
pub(crate) const MAX_SHOWN_VALUES: u128 = 1 << 16;

/// Once so many sums have turned out too large, the others are judged by their estimates. Each miss wastes a whole attempt to build.
const MAX_MISSES: u32 = 8;

pub(crate) struct Lowering<'a> {
    pub(crate) presolved: Presolved<'a>,
    manager: &'a Manager,
    methods: Methods,
    /// The network's variable for each root that has one.
    numbers: Vec<Option<u32>>,
    values: Vec<Values>,
    roles: Vec<Role>,
    words: Vec<u64>,
    constraints: Vec<network::Constraint>,
    phases: Vec<Phase<u32>>,
    shapes: HashTable<Arc<Shape>>,
    /// What each form became. Most constraints are like many others.
    bodies: Map<Form, Option<Body>>,
    misses: u32,
    /// The most values of a shown root that has slots.
    pub(crate) shown_slots: u128,
    charge: Charge,
}

impl<'a> Lowering<'a> {
    /// Declares the roots and posts the constraints. A shown root has slots up to `shown_slots` values.
    pub(crate) fn new(
        presolved: Presolved<'a>,
        arrangement: &Arrangement,
        shown_slots: u128,
        manager: &'a Manager,
        methods: Methods,
    ) -> Result<Self> {
        let mut lowering = Self {
            numbers: vec![None; presolved.roots.len()],
            presolved,
            manager,
            methods,
            values: Vec::new(),
            roles: Vec::new(),
            words: Vec::new(),
            constraints: Vec::new(),
            phases: Vec::new(),
            shapes: HashTable::new(),
            bodies: Map::default(),
            misses: 0,
            shown_slots,
            charge: manager.limits().memory().charge(),
        };
        let globals = std::mem::take(&mut lowering.presolved.globals);
        let needs_slots = Set::from_iter(globals.iter().flat_map(|global| global.vars()));
        for &root in &arrangement.roots {
            let max_slots = match root {
                _ if needs_slots.contains(&root) => u128::MAX,
                _ if lowering.presolved.is_shown[root] => shown_slots,
                _ => methods.max_slots,
            };
            let role = if arrangement.is_witness[root] { Role::Witness } else { Role::Determined };
            lowering.declare(root, max_slots, role)?;
        }
        for network::Constraint { vars, body } in &lowering.presolved.statement.built {
            let vars = vars.iter().filter_map(|&var| lowering.numbers[var as usize]).collect();
            lowering.add(vars, Some(body.clone()))?;
        }
        for constraint in std::mem::take(&mut lowering.presolved.constraints) {
            manager.limits().spend(10 * CONSTRAINT_STEPS)?;
            lowering.post(constraint)?;
        }
        for global in globals {
            lowering.post_global(global)?;
        }
        Ok(lowering)
    }

    fn declare(&mut self, root: usize, max_slots: u128, role: Role) -> Result<()> {
        let domain = &self.presolved.domains[root];
        let values = match self.presolved.statement.slots.get(root) {
            Some(Some(slots)) => Values::Slots(slots.clone()),
            _ if domain.size() <= max_slots => Values::Slots(Slots::new(domain)),
            _ => Values::Interval(domain.clone()),
        };
        let bytes = size_of::<Values>() + size_of::<Role>() + values.bits().div_ceil(8) as usize;
        self.charge.add(bytes)?;
        self.numbers[root] = Some(self.values.len() as u32);
        self.words.extend(values.words(domain));
        self.values.push(values);
        self.roles.push(role);
        Ok(())
    }

    /// Adds a constraint. A body of `None` has no solution.
    fn add(&mut self, vars: Vec<u32>, body: Option<Body>) -> Result<()> {
        self.charge.add(size_of::<network::Constraint>() + size_of_val(&vars[..]))?;
        match body {
            None => self.presolved.is_refuted = true,
            Some(_) if vars.is_empty() => {}
            Some(body) => self.constraints.push(network::Constraint { vars, body }),
        }
        Ok(())
    }

    /// The network's variable for the root of an argument.
    fn number(&self, arg: usize) -> Option<u32> {
        self.numbers[self.presolved.roots[arg]]
    }

    /// The slots of an argument's root, unless it has none, or too many for diagrams.
    fn slots(&self, arg: usize) -> Option<&Slots> {
        let slots = self.values[self.number(arg)? as usize].slots()?;
        (u128::from(slots.len()) <= 2 * MAX_SHOWN_VALUES).then_some(slots)
    }

    /// A new root with the values of an argument that is fixed, or a view of a root with few values.
    fn copy_of(&mut self, arg: usize) -> Result<usize> {
        let (root, view) = (self.presolved.roots[arg], self.presolved.views[arg].clone());
        let fixed = self.presolved.fixed(arg);
        let mut rows = Vec::new();
        if fixed.is_none() {
            let values = self.presolved.domains[root].values();
            rows.extend(values.filter_map(|value| Some(vec![value, view.at(value)?])));
        }
        let copy = self.presolved.add_root(Ranges::of(rows.iter().map(|row| row[1]).chain(fixed)));
        self.numbers.push(None);
        // It comes after every witness, so it is one where its root is.
        let role = self.number(arg).map_or(Role::Determined, |number| self.roles[number as usize]);
        self.declare(copy, u128::MAX, role)?;
        if fixed.is_none() {
            self.post(Constraint { rule: Rule::table(rows), args: vec![root, copy] })?;
        }
        Ok(copy)
    }

    /// The arguments in terms of the distinct variables behind them, and those variables.
    fn arguments(&self, args: &[usize]) -> (Vec<Argument>, Vec<u32>) {
        let mut arguments = Vec::new();
        let mut vars = Vec::new();
        let mut places: Map<u32, usize> = Map::default();
        for &arg in args {
            let (None, Some(var)) = (self.presolved.fixed(arg), self.number(arg)) else {
                arguments.push(Argument::Fixed(self.presolved.span(arg).least));
                continue;
            };
            let place = *places.entry(var).or_insert(vars.len());
            if place == vars.len() {
                vars.push(var);
            }
            arguments.push(Argument::Of(place, self.presolved.views[arg].clone()));
        }
        (arguments, vars)
    }

    /// Puts the terms of a sum in the order of the network, which keeps the keys of a count short.
    fn sort_terms(&self, constraint: &mut Constraint) {
        let Constraint { rule: Rule::Sum(sum), args } = constraint else { return };
        let mut terms = Vec::from_iter(sum.factors.iter().copied().zip(args.iter().copied()));
        let is_open = |arg: usize| self.presolved.fixed(arg).is_none();
        terms.sort_by_key(|&(_, arg)| self.number(arg).filter(|_| is_open(arg)));
        for (place, (factor, arg)) in terms.into_iter().enumerate() {
            (sum.factors[place], args[place]) = (factor, arg);
        }
    }

    fn is_term(&self, arg: usize) -> bool {
        self.slots(arg).is_some() && self.presolved.views[arg].offset().is_some()
    }

    /// The offset that makes a sum say that its second term plus that differs from its first.
    fn as_disequality(&self, Constraint { rule, args }: &Constraint) -> Option<i128> {
        let (Rule::Sum(sum), &[a, b, bit]) = (rule, &args[..]) else { return None };
        let ([1, -1] | [-1, 1]) = sum.factors[..] else { return None };
        let ruled_out = sum.sums_for(1 - self.presolved.fixed(bit)?).hull().value()?;
        (self.is_term(a) && self.is_term(b)).then_some(i128::from(sum.factors[0]) * ruled_out)
    }

    fn post(&mut self, mut constraint: Constraint) -> Result<()> {
        self.sort_terms(&mut constraint);
        // As an all-different, "not equal" has the quickest kernel, and its values count as alike.
        if let Some(offset) = self.as_disequality(&constraint) {
            return self.post_distinct(&constraint.args[..2], &[0, offset]);
        }
        let Constraint { rule, args } = constraint;
        let fits = |&arg: &usize| self.presolved.fixed(arg).is_some() || self.slots(arg).is_some();
        let has_slots = args.iter().all(fits);
        match &rule {
            Rule::Distinct(offsets) if has_slots => return self.post_distinct(&args, offsets),
            Rule::Distinct(offsets) => return self.post_in_pairs(&args, offsets),
            _ => {}
        }
        let (arguments, vars) = self.arguments(&args);
        if vars.is_empty() {
            self.presolved.is_refuted |= !rule.holds(&self.presolved.spans(&args));
            return Ok(());
        }
        let edges = if has_slots { self.most_edges(&rule, &args) } else { None };
        // Most partial sums can be too large or too small to matter, so only building a sum tells its size.
        let is_small = edges.is_some_and(|edges| edges <= self.methods.max_edges);
        if is_small || (edges.is_some() && matches!(rule, Rule::Sum(_)) && self.misses < MAX_MISSES)
        {
            let slots = vars.iter().filter_map(|&var| self.values[var as usize].slots().cloned());
            let form =
                Form { rule: rule.clone(), arguments: arguments.clone(), slots: slots.collect() };
            match self.body_of(form, is_small)? {
                Some(Body::Lazy { .. }) if !is_small => self.misses += 1,
                body => return self.add(vars, body),
            }
        }
        self.charge.add(size_of::<Bounds>() + size_of_val(&arguments[..]))?;
        self.add(vars, Some(Body::Bounds(Arc::new(Bounds { rule, arguments }))))
    }

    /// Unless the form is known to be small, it is lazy past the most edges of a rule, and not remembered then.
    fn body_of(&mut self, form: Form, is_small: bool) -> Result<Option<Body>> {
        if let Some(body) = self.bodies.get(&form) {
            return Ok(body.clone());
        }
        let Self { manager, methods, shapes, charge, .. } = self;
        let eager_steps = if is_small { methods.eager_steps } else { methods.max_edges as usize };
        let methods = Methods { eager_steps, ..*methods };
        let body = form.build(&mut Shaper { manager, methods, shapes, charge })?;
        if is_small || !matches!(body, Some(Body::Lazy { .. })) {
            let lists = size_of_val(&form.arguments[..]) + size_of_val(&form.slots[..]);
            self.charge.add(2 * size_of::<(Form, Option<Body>)>() + lists)?;
            self.bodies.insert(form, body.clone());
        }
        Ok(body)
    }

    fn post_in_pairs(&mut self, args: &[usize], offsets: &[i128]) -> Result<()> {
        for a in 0..args.len() {
            self.manager.limits().check()?;
            for b in 0..a {
                let differences = Ranges::of([offsets[b] - offsets[a]]).complement();
                self.post(Constraint::sum([(1, args[a]), (-1, args[b])], differences, TRUE))?;
            }
        }
        Ok(())
    }

    /// An argument that is no root plus a constant gets a root of its own.
    fn post_distinct(&mut self, args: &[usize], offsets: &[i128]) -> Result<()> {
        let mut plain = Vec::new();
        for &arg in args {
            plain.push(if self.is_term(arg) { arg } else { self.copy_of(arg)? });
        }
        let Self { presolved, numbers, values, manager, methods, shapes, charge, .. } = self;
        let term = |(&arg, more): (&usize, &i128)| {
            let var = numbers[presolved.roots[arg]]?;
            let offset = presolved.views[arg].offset()? + more;
            Some(Shifted { var, slots: values[var as usize].slots()?, offset })
        };
        let terms: Vec<Shifted<'_>> = plain.iter().zip(offsets).filter_map(term).collect();
        let (vars, body) =
            Shaper { manager, methods: *methods, shapes, charge }.all_different(&terms)?;
        self.add(vars, body)
    }

    /// An argument that is fixed, or that came before, gets a root of its own.
    fn post_global(&mut self, global: &Global) -> Result<()> {
        let (mut vars, mut met) = (Vec::new(), Set::default());
        for arg in global.vars() {
            self.manager.limits().check()?;
            let is_plain = self.number(arg).is_some() && met.insert(arg);
            let root = if is_plain { arg } else { self.copy_of(arg)? };
            vars.extend(self.number(root));
        }
        self.add(vars, Some(Body::Global(Arc::new(global.clone()))))
    }

    /// Has a search branch on variables first. A view is replaced by its root if that has its values
    /// in the same order, and else gets a root of its own.
    pub(crate) fn add_phase(&mut self, phase: &Phase<usize>) -> Result<()> {
        let is_by_value =
            matches!(phase.branching, Branching::SmallestValue | Branching::LargestValue);
        let mut vars = Vec::new();
        for &var in &phase.vars {
            if self.presolved.fixed(var).is_some() || self.number(var).is_none() {
                continue;
            }
            let branched = match self.presolved.views[var] {
                View::Offset(offset) if offset == 0 || !is_by_value => var,
                _ => self.copy_of(var)?,
            };
            vars.extend(self.number(branched));
        }
        self.phases.push(Phase { vars, branching: phase.branching, values: phase.values });
        Ok(())
    }

    /// The network, whose solutions have the values of `shown` in turn, as far as presolve left them.
    pub(crate) fn finish(mut self, model: ModelId, shown: &[IntVar]) -> Network {
        let declared = &self.presolved.statement.declared;
        let mut numbers = vec![None; declared.len()];
        let mut in_turn = Vec::new();
        for &var in shown {
            let root = declared[var.index()];
            if let Some(number) = self.numbers[root].filter(|_| self.presolved.is_shown[root]) {
                self.roles[number as usize] = Role::Shown(var);
                numbers[var.index()] = Some(number);
                in_turn.push(number);
            }
        }
        let kept = shown.iter().copied().filter(|var| numbers[var.index()].is_some());
        let places = places_of(&Vec::from_iter(kept), declared.len());
        Network {
            model,
            makers: self.presolved.statement.makers.clone(),
            values: self.values.into(),
            has_witnesses: self.roles.contains(&Role::Witness),
            roles: self.roles,
            words: self.words,
            constraints: self.constraints,
            is_refuted: self.presolved.is_refuted,
            phases: self.phases,
            numbers,
            shown: in_turn,
            places,
            _charge: self.charge,
        }
    }
}
