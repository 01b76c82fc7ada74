//! From a model to its net.

use pleach_base::{Limits, Ranges, Span};
use pleach_core::Result;

use super::{Argument, Image, Net, Relation, Role, Values, check_fits, unroll};
use crate::global::{Global, Task};
use crate::lists::sorted_set;
use crate::lower::MAX_SHOWN_VALUES;
use crate::model::Model;
use crate::network::{self, Body};
use crate::presolve::{MAX_TIMES, Presolved};
use crate::rule::{self, Automaton, Rule, Transition};
use crate::slots::Slots;
use crate::statement::{Constraint, Statement, TRUE};
use crate::sweep::{Purpose, Request};
use crate::view::View;

/// An all-different keeps a bit for each value, unless a variable has more than this. It is then stated for each pair.
const MAX_DISTINCT_VALUES: i64 = 4096;

/// From so many tasks on, a machine's busy times are fewer states than the starts of its tasks.
const MANY_TASKS: usize = 4;

/// The statement with every constraint in the form that has the fewest states, and apart from it the circuits, which presolve
/// would spell out.
fn restated(statement: &Statement) -> (Statement, Vec<Global>) {
    let (mut statement, mut circuits) = (statement.clone(), Vec::new());
    let built = std::mem::take(&mut statement.built);
    for (built, rule) in built.into_iter().zip(std::mem::take(&mut statement.restated)) {
        match rule {
            Some(rule) => statement.constraints.push(rule),
            None => statement.built.push(built),
        }
    }
    for global in std::mem::take(&mut statement.globals) {
        let times = |tasks: &[Task]| {
            Ranges::from_iter(tasks.iter().map(|task| statement.domains[task.start].hull())).size()
        };
        match global {
            Global::Circuit { .. } => circuits.push(global),
            Global::Disjunctive(tasks)
                if tasks.len() >= MANY_TASKS && times(&tasks) <= MAX_TIMES =>
            {
                statement.globals.push(Global::Cumulative { tasks, capacity: TRUE })
            }
            other => statement.globals.push(other),
        }
    }
    (statement, circuits)
}

struct Translator<'a> {
    presolved: &'a Presolved<'a>,
    net: Net,
    /// The net's variable for each root that has one.
    vars: Vec<Option<usize>>,
    /// The statement's variables that have been translated.
    arguments: Vec<Option<Argument>>,
}

impl Translator<'_> {
    fn argument(&mut self, arg: usize) -> Result<Argument> {
        if let Some(known) = &self.arguments[arg] {
            return Ok(known.clone());
        }
        let (root, view) = (self.presolved.roots[arg], &self.presolved.views[arg]);
        let argument = if let Some(value) = self.presolved.fixed(arg) {
            check_fits(Span::of(value))?;
            Argument { var: None, image: Image::constant(value as i64) }
        } else {
            let var = match self.vars[root] {
                Some(var) => var,
                None => self.declare(root, Role::Witness)?,
            };
            let values = self.net.values(var);
            let image = match view {
                View::Offset(offset) => Image::sum(values, &[(1, &Image::SAME)], *offset)?,
                View::Table(_) => {
                    let results = values.iter().map(|choice| view.at(choice.value.into()));
                    Image::listed(values, results.map(|result| result.expect("a view is total")))?
                }
            };
            self.net.spend(image.bytes())?;
            Argument::of(var, image)
        };
        Ok(self.arguments[arg].insert(argument).clone())
    }

    fn arguments(&mut self, args: &[usize]) -> Result<Vec<Argument>> {
        args.iter().map(|&arg| self.argument(arg)).collect()
    }

    fn declare(&mut self, root: usize, role: Role) -> Result<usize> {
        let var = self.net.add_variable(Values::new(&self.presolved.domains[root])?, role)?;
        Ok(*self.vars[root].insert(var))
    }

    /// Adds a relation that is no sum. If all its arguments are constants, the first gets a variable of one value.
    fn add(
        &mut self,
        mut args: Vec<Argument>,
        relation: impl FnOnce(Vec<Argument>) -> Relation,
    ) -> Result<()> {
        if args.iter().all(|arg| arg.var.is_none()) {
            args[0].var = Some(self.net.add_variable(Values::below(1), Role::Helper)?);
        }
        self.net.add(relation(args))
    }

    /// A sum whose bit is open gets that as one more term, with a factor that sets the two cases apart.
    fn add_sum(&mut self, sum: &rule::Sum, mut args: Vec<Argument>) -> Result<()> {
        let bit = args.pop().expect("a sum has a bit");
        let mut terms = Vec::from_iter(sum.factors.iter().map(|&factor| factor.into()).zip(args));
        let Some(var) = bit.var else {
            return self.net.add_sum(&terms, sum.sums_for(self.net.range(&bit).hull().least));
        };
        let spans = Vec::from_iter(terms.iter().map(|(_, arg)| self.net.range(arg).hull()));
        let reach = sum.reach(&spans);
        check_fits(reach)?;
        let gap = reach.size() as i128;
        let if_true = sum.sums_for(1).within(reach).map(|span| span.plus(Span::of(gap)));
        let allowed = sum.sums_for(0).within(reach).chain(if_true).collect();
        let is_verdict =
            self.net.values(var).size() == 2 && terms.iter().all(|(_, arg)| arg.var != Some(var));
        terms.push((gap, bit));
        let sum = self.net.sum(&terms, &allowed)?;
        self.net.add(Relation::Sum(super::Sum { verdict: is_verdict.then_some(var), ..sum }))
    }

    fn add_distinct(&mut self, args: Vec<Argument>) -> Result<()> {
        let is_narrow = |arg: &Argument| self.net.values_behind(arg).size() <= MAX_DISTINCT_VALUES;
        if args.iter().all(is_narrow) && args.len() > 1 {
            return self.add(args, Relation::Distinct);
        }
        let differs = Ranges::of([0]).complement();
        for (place, arg) in args.iter().enumerate() {
            for other in &args[..place] {
                self.net.add_sum(&[(1, arg.clone()), (-1, other.clone())], &differs)?;
            }
        }
        Ok(())
    }

    fn add_word(&mut self, automaton: &Automaton, args: Vec<Argument>) -> Result<()> {
        let letters = Vec::from_iter(args.iter().map(|arg| self.net.range(arg)));
        let positions = unroll(automaton, &letters, &self.net.limits)?;
        self.net.spend(positions.iter().map(|position| position.bytes()).sum())?;
        self.add(args, |args| Relation::Word(args, positions))
    }

    fn scaled(&self, args: &[Argument], factor: i128, constant: i128) -> Result<Vec<Argument>> {
        args.iter().map(|arg| self.net.scaled(arg, factor, constant)).collect()
    }

    fn add_constraint(&mut self, Constraint { rule, args }: &Constraint) -> Result<()> {
        if args.iter().all(|&arg| self.presolved.fixed(arg).is_some()) {
            self.net.is_refuted |= !rule.holds(&self.presolved.spans(args));
            return Ok(());
        }
        let mut args = self.arguments(args)?;
        match rule {
            Rule::Sum(sum) => self.add_sum(sum, args),
            Rule::Operation(operation) => {
                self.net.add(Relation::Operation(*operation, [0, 1, 2].map(|at| args[at].clone())))
            }
            Rule::Extreme { sign } => self.add(self.scaled(&args, *sign, 0)?, Relation::Maximum),
            Rule::Element { first } => {
                args[0] = self.net.scaled(&args[0], 1, -first)?;
                self.add(args, Relation::Element)
            }
            Rule::Table(rows) => self.add(args, |args| Relation::Table(args, rows.clone())),
            Rule::Automaton(automaton) => self.add_word(automaton, args),
            Rule::Window { length, sums, .. } => args.windows(*length).try_for_each(|window| {
                let terms = Vec::from_iter(window.iter().map(|arg| (1, arg.clone())));
                self.net.add_sum(&terms, &(*sums).into())
            }),
            Rule::Distinct(offsets) => {
                let shifted =
                    args.iter().zip(offsets).map(|(arg, &more)| self.net.scaled(arg, 1, more));
                self.add_distinct(shifted.collect::<Result<_>>()?)
            }
        }
    }

    /// A constraint that was built when it was posted reads slots.
    fn add_built(
        &mut self,
        network::Constraint { vars, body }: &network::Constraint,
    ) -> Result<()> {
        let mut args = Vec::new();
        for (layer, &root) in vars.iter().enumerate() {
            let slots = self.presolved.statement.slots[root as usize].as_ref();
            let arg = self.argument(root as usize)?;
            let values = self.net.values_behind(&arg);
            let code = |choice| {
                let slot = slots.and_then(|slots| slots.slot(arg.image.at(choice)));
                let slot = slot.expect("a variable that is built on has a slot for each value");
                match body {
                    Body::Distinct(alignment) => alignment.number(layer, slot as usize).into(),
                    _ => slot.into(),
                }
            };
            let image = Image::listed(&values, values.iter().map(code))?;
            self.net.spend(image.bytes() + values.size() as usize)?;
            args.push(Argument { var: arg.var, image });
        }
        match body {
            Body::Distinct(_) => self.add_distinct(args),
            Body::Diagram(shape) => {
                let transitions = shape.layered.edges().iter().map(|edge| Transition {
                    from: edge.from,
                    value: edge.value.into(),
                    to: edge.to,
                });
                let (transitions, sink) =
                    (sorted_set(transitions.collect()), shape.layered.node_count() - 1);
                self.add_word(
                    &Automaton { start: 0, transitions, accepting: vec![sink as u32] },
                    args,
                )
            }
            Body::Lazy { spec, .. } => self.add(args, |args| Relation::Spec(args, spec.clone())),
            _ => unreachable!("only lowering makes the other bodies"),
        }
    }

    /// For each item that can have a value: whether it does, with the factor for its place.
    fn occurrences(
        &mut self,
        items: &[Argument],
        value: i128,
        factor: impl Fn(usize) -> i128,
    ) -> Result<Vec<(i128, Argument)>> {
        let mut terms = Vec::new();
        for (place, item) in items.iter().enumerate() {
            self.net.limits.spend(20)?;
            if self.net.range(item).contains(value) {
                let values = self.net.values_behind(item);
                let is_it =
                    values.iter().map(|choice| (i128::from(item.image.at(choice)) == value).into());
                let image = Image::listed(&values, is_it)?;
                self.net.spend(image.bytes())?;
                terms.push((factor(place), Argument { var: item.var, image }));
            }
        }
        Ok(terms)
    }

    fn add_global(&mut self, global: &Global) -> Result<()> {
        match global {
            Global::Circuit { successors, first } => {
                let successors = self.arguments(successors)?;
                self.add(self.scaled(&successors, 1, -first)?, Relation::Circuit)
            }
            Global::Inverse { lists: [forward, back], firsts } => {
                let forward = self.arguments(forward)?;
                for (value, &place) in (firsts[1]..).zip(back) {
                    let mut terms =
                        self.occurrences(&forward, value, |item| firsts[0] + item as i128)?;
                    terms.push((-1, self.argument(place)?));
                    self.net.add_sum(&terms, &Span::of(0).into())?;
                }
                self.add_distinct(forward)
            }
            Global::Cardinality { items, values, counts } => {
                let items = self.arguments(items)?;
                for (&value, &count) in values.iter().zip(counts) {
                    let mut terms = self.occurrences(&items, value, |_| 1)?;
                    terms.push((-1, self.argument(count)?));
                    self.net.add_sum(&terms, &Span::of(0).into())?;
                }
                Ok(())
            }
            _ => unreachable!("presolve spells out the other globals"),
        }
    }
}

/// The net of a model, whose first variables are those that the request shows, in turn.
pub(in crate::sweep) fn translate(
    model: &Model,
    request: &Request<'_>,
    limits: &Limits,
) -> Result<Net> {
    let _copy = limits.memory().reserve(model.bytes())?;
    let ((statement, circuits), shown) =
        (restated(&model.statement), model.numbers(request.shown)?);
    let max_values = model.methods.max_slots;
    let presolved = &Presolved::new(&statement, &shown, Vec::new(), max_values, limits)?;
    let count = presolved.roots.len();
    let (vars, arguments) = (vec![None; count], vec![None; count]);
    let mut translator = Translator { presolved, net: Net::new(limits), vars, arguments };
    for (&var, &root) in request.shown.iter().zip(&shown) {
        let domain = &presolved.domains[root];
        let fitting = || (domain.size() <= MAX_SHOWN_VALUES).then(|| Slots::new(domain));
        translator
            .declare(root, Role::Shown(var, statement.slots[root].clone().or_else(fitting)))?;
    }
    if presolved.is_refuted {
        translator.net.is_refuted = true;
        return Ok(translator.net);
    }
    let arrangement = presolved.arrange(&shown)?;
    for &root in &arrangement.roots {
        if translator.vars[root].is_none() && presolved.fixed(root).is_none() {
            let role = if arrangement.is_witness[root] { Role::Witness } else { Role::Helper };
            translator.declare(root, role)?;
        }
    }
    presolved
        .constraints
        .iter()
        .try_for_each(|constraint| translator.add_constraint(constraint))?;
    statement.built.iter().try_for_each(|built| translator.add_built(built))?;
    presolved
        .globals
        .iter()
        .copied()
        .chain(&circuits)
        .try_for_each(|global| translator.add_global(global))?;

    let Translator { mut net, vars, .. } = translator;
    net.orders[0] = (0..shown.len()).collect();
    let suggested = |order: &Vec<usize>| order.iter().filter_map(|&root| vars[root]).collect();
    net.orders.extend(model.suggested_orders.iter().map(suggested));
    match request.purpose {
        Purpose::Diagram if request.keeps_order => {
            net.variables[..shown.len()].iter_mut().for_each(|variable| variable.is_pinned = true)
        }
        Purpose::Ranking { objective } => net.variables[objective].cost = Some(Image::SAME),
        _ => {}
    }
    net.drop_spare(request.purpose)?;
    net.coarsen_helpers()?;
    Ok(net)
}
