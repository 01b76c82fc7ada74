//! A model as one diagram over its output variables, with its objective as their weights.

use std::collections::BTreeMap;

use pleach_base::{Map, Set};
use pleach_core::{Error, Manager, Mdd, Result, Var};
use pleach_formats::{Archive, Label, Values, Weights};
use pleach_frontier::Order;
use pleach_solver::IntVar;

use crate::count::projected;
use crate::domain::Domain;
use crate::fold::Folded;
use crate::post::Posted;
use crate::problem::{Constraint, FlatZinc, Output, name_in};
use crate::rule::Rule;

/// The most values of a variable that a diagram is to have.
const MAX_VALUES: u128 = 1 << 16;

/// Weights are doubles, which add whole numbers exactly up to this.
const MAX_OBJECTIVE: u128 = 1 << 53;

/// For each output cell: its variable in the diagram, and what each value of that stands for.
pub(crate) type Cells = Vec<(Var, Vec<i128>)>;

/// A constant, and the view and the factor of each term.
type Sum = (i128, Vec<(usize, i128)>);

impl FlatZinc {
    /// The name under which [`compile`](Self::compile) keeps the objective: as weights, and as a note
    /// that has `minimize` or `maximize`, a space, and a constant to add.
    pub const OBJECTIVE: &str = "objective";

    /// The model with a variable of its own in every output cell.
    fn with_own_cells(&self) -> Self {
        let (mut model, mut met) = (self.clone(), Set::default());
        let holds = model.add_var(Domain::of([1]));
        for (output, place) in (0..self.outputs.len()).flat_map(|output| {
            (0..self.outputs[output].vars.len()).map(move |place| (output, place))
        }) {
            let var = self.outputs[output].vars[place];
            if !met.insert(var) {
                let copy = model.add_var(self.domains[var].clone());
                model.constraints.push(Constraint {
                    rule: Rule::linear(vec![1, -1], Domain::of([0])),
                    args: vec![var, copy, holds],
                });
                model.outputs[output].vars[place] = copy;
            }
        }
        model
    }

    /// The objective as a sum over output variables. If it is none, it becomes one of them.
    fn objective_as_sum(&mut self, folded: &mut Folded, objective: usize) -> Sum {
        let outputs: Set<usize> = self.cells().map(|cell| cell.2).collect();
        let as_sum = |constraint: &Constraint| {
            let ((own, total), Rule::Linear(factors, _)) =
                (folded.defining(constraint, objective)?, &constraint.rule)
            else {
                return None;
            };
            let terms = (0..factors.len())
                .filter(|&place| place != own)
                .map(|place| (constraint.args[place], -factors[place] * factors[own]));
            let is_output = folded
                .roots(&constraint.args)
                .iter()
                .all(|root| *root == objective || outputs.contains(root));
            (is_output && factors[own].abs() == 1).then(|| {
                (total * factors[own] - folded.views[constraint.args[own]].offset, terms.collect())
            })
        };
        if !outputs.contains(&objective) {
            match folded
                .fixed(objective)
                .map(|value| (value, Vec::new()))
                .or_else(|| folded.constraints.iter().find_map(as_sum))
            {
                Some(sum) => {
                    folded.is_kept[objective] = false;
                    return sum;
                }
                None => self.outputs.push(Output {
                    name: "_objective".into(),
                    is_boolean: false,
                    values: None,
                    dimensions: Vec::new(),
                    vars: vec![objective],
                }),
            }
        }
        (0, vec![(objective, 1)])
    }

    /// All solutions as an MDD over the output variables, in a new manager that has the limits of
    /// `manager`. Each may have up to 65,536 values.
    pub fn compile(&self, manager: &Manager, order: Order) -> Result<Archive> {
        Ok(self.compile_cells(manager, order)?.0)
    }

    pub(crate) fn compile_cells(
        &self,
        manager: &Manager,
        order: Order,
    ) -> Result<(Archive, Cells)> {
        let (mut model, objective) = (self.with_own_cells(), self.goal.map(|goal| goal.0));
        let mut folded = Folded::new(&model, objective, &[], manager)?;
        let is_refuted = folded.is_refuted();
        if is_refuted {
            // The names are still wanted, so each variable gets some of its declared values.
            model.constraints.clear();
            model.domains.iter_mut().for_each(|domain| {
                *domain =
                    Domain::of(domain.values().take(64).chain((domain.size() == 0).then_some(0)))
            });
            folded = Folded::new(&model, objective, &[], manager)?;
        }
        let sum = objective.map(|objective| model.objective_as_sum(&mut folded, objective));
        model.check_bounded(&folded)?;
        folded.drop_named_sums(false);
        let roots = folded.arrange(&model, order == Order::Auto).roots;
        let mut posted = Posted::new(folded, &roots, MAX_VALUES, manager)?;
        // A Boolean that is fixed still needs both values to be named as one.
        let mut cells = Vec::new();
        for (output, _, root) in model.cells() {
            let [mut var] = posted.vars_of(root)[..] else {
                return Err(Error::too_large(
                    "values of a variable in a diagram",
                    MAX_VALUES as u64,
                ));
            };
            if let Some(value) = posted.folded.fixed(root).filter(|_| output.is_boolean) {
                var = posted.model.int_var(0..=1)?;
                posted.model.linear(
                    &[(1, var)],
                    pleach_frontier::constraints::Relation::Equal,
                    value as i64,
                )?;
            }
            cells.push(var);
        }
        let (own, target) = (manager.sibling(), manager.sibling());
        let compiled = posted.model.solver()?.compile(&own)?;
        let kept: Vec<Var> = cells.iter().filter_map(|&var| compiled.var(var)).collect();
        let mut by_level = kept.clone();
        by_level.sort_unstable();
        let vars = target.add_vars(&Vec::from_iter(by_level.iter().map(|var| var.size())))?;
        let pairs: Vec<(Var, Var)> = by_level.iter().copied().zip(vars.iter().copied()).collect();
        let diagram = if is_refuted {
            Mdd::empty(&target)
        } else {
            projected(&compiled, &kept, &own)?.copy_to(&target, &pairs)?
        };

        let values = |cell: IntVar| {
            (0..).map_while(|slot| compiled.value(cell, slot)).map(i128::from).collect::<Vec<_>>()
        };
        let (mut labels, mut slots) = (Vec::new(), Map::default());
        for (((output, place, root), &cell), old) in model.cells().zip(&cells).zip(&kept) {
            let (var, values) = (vars[by_level.partition_point(|other| other < old)], values(cell));
            let names = match &output.values {
                _ if output.is_boolean => Values::Boolean,
                None if values[values.len() - 1] - values[0] + 1 == values.len() as i128 => {
                    Values::From(values[0] as i64)
                }
                names => Values::Named(values.iter().map(|&value| name_in(names, value)).collect()),
            };
            labels.push(Label::new(var, output.cell_name(place), names));
            slots.insert(root, (var, values));
        }
        let mut archive = Archive::with_labels(&target, labels)?;
        archive.add_root("", diagram)?;
        if let Some(((mut constant, terms), (_, is_maximum))) = sum.zip(self.goal) {
            let mut costs = BTreeMap::<(Var, u32), i128>::new();
            for (arg, factor) in terms {
                let view = &posted.folded.views[arg];
                match (posted.folded.fixed(arg), slots.get(&view.root)) {
                    (None, Some((var, values))) => (0..).zip(values).for_each(|(slot, &value)| {
                        *costs.entry((*var, slot)).or_default() +=
                            factor * view.at(value).unwrap_or(0)
                    }),
                    (fixed, _) => constant += factor * fixed.unwrap_or(0),
                }
            }
            let most: BTreeMap<Var, u128> = {
                let mut sizes: Vec<(Var, u128)> =
                    costs.iter().map(|(key, cost)| (key.0, cost.unsigned_abs())).collect();
                sizes.sort_unstable();
                sizes.into_iter().collect()
            };
            if most.values().sum::<u128>() + constant.unsigned_abs() > MAX_OBJECTIVE {
                return Err(Error::too_large(
                    "as the size of an objective in a diagram",
                    MAX_OBJECTIVE as u64,
                ));
            }
            let weights: Weights =
                costs.into_iter().map(|((var, slot), cost)| (var, slot, cost as f64)).collect();
            archive.weights.insert(Self::OBJECTIVE.into(), weights);
            archive.notes.insert(
                Self::OBJECTIVE.into(),
                format!("{} {constant}", if is_maximum { "maximize" } else { "minimize" }),
            );
        }
        Ok((archive, model.cells().filter_map(|cell| slots.remove(&cell.2)).collect()))
    }
}
