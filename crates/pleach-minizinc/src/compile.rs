//! A model as one diagram over its output variables, with its objective as their weights.

use pleach_base::Set;
use pleach_core::{Manager, Mdd, Result, Sense, Var};
use pleach_formats::{Archive, Label, Objective, Values};
use pleach_frontier::Order;
use pleach_solver::{CompiledModel, Domain, IntVar, Model, compile_with_costs};

use crate::flat::{Enum, FlatZinc, name_in};
use crate::narrowed::MOST_VALUES;
use crate::widen::widened;

/// Before a variable's name, this is the note that it was declared with more values than its label has.
const NARROWED: &str = "narrowed ";

/// Whether a variable was declared with too many values for a diagram, so that it has only those that presolve left.
pub fn is_narrowed(archive: &Archive, label: &Label) -> bool {
    archive.notes.contains_key(&format!("{NARROWED}{}", label.name))
}

/// A variable of the solver's diagram, and what it was declared as.
struct Shown {
    var: Var,
    name: String,
    values: Values,
    size: u32,
    /// For each value that presolve left, its place among the declared ones.
    places: Vec<u32>,
    is_narrowed: bool,
}

impl Shown {
    fn new(
        compiled: &CompiledModel,
        var: IntVar,
        name: String,
        declared: &Domain,
        names: &Enum,
    ) -> Option<Self> {
        let left: Vec<i64> = (0..).map_while(|slot| compiled.value(var, slot)).collect();
        let is_narrowed = declared.values().nth(MOST_VALUES as usize).is_some();
        let mut numbers = left.clone();
        if !is_narrowed {
            numbers.extend(declared.values());
            numbers.sort_unstable();
            numbers.dedup();
        }
        let (first, last) = (*numbers.first()?, *numbers.last()?);
        let values = if names.is_none() && last.abs_diff(first) < numbers.len() as u64 {
            Values::From(first)
        } else {
            Values::Named(numbers.iter().map(|&number| name_in(names, number)).collect())
        };
        let places = left
            .iter()
            .map(|value| numbers.partition_point(|number| number < value) as u32)
            .collect();
        Some(Self {
            var: compiled.var(var)?,
            name,
            values,
            size: numbers.len() as u32,
            places,
            is_narrowed,
        })
    }
}

/// The archive of a diagram and its objective, over the declared values.
fn archive_of(diagram: Mdd, shown: Vec<Shown>, objective: Option<Objective>) -> Result<Archive> {
    let (mut sizes, mut places) = (vec![0; shown.len()], vec![Vec::new(); shown.len()]);
    for cell in &shown {
        (sizes[cell.var.index()], places[cell.var.index()]) = (cell.size, cell.places.clone());
    }
    let vars = Var::list(sizes.clone());
    let diagram = if shown.iter().all(|cell| cell.size == cell.var.size()) {
        diagram
    } else {
        let target = diagram.manager().sibling();
        target.add_vars(&sizes)?;
        widened(&diagram, &target, &places)?
    };
    let narrowed = shown.iter().filter(|cell| cell.is_narrowed);
    let notes = narrowed.map(|cell| (format!("{NARROWED}{}", cell.name), String::new())).collect();
    let label = |cell: Shown| Label::new(vars[cell.var.index()], cell.name, cell.values);
    let mut archive =
        Archive::with_labels(diagram.manager(), shown.into_iter().map(label).collect())?;
    archive.notes = notes;
    archive.add_root("", diagram)?;
    if let Some(objective) = objective {
        let moved = |(var, value, cost): (Var, u32, f64)| {
            (vars[var.index()], places[var.index()][value as usize], cost)
        };
        Objective { costs: objective.costs.iter().map(moved).collect(), ..objective }
            .keep_in(&mut archive);
    }
    Ok(archive)
}

/// The diagram with only the best value of `objective` for each assignment to the other variables, so
/// that it tells no two solutions apart.
fn only_best(whole: &Mdd, objective: Var, sense: Sense, manager: &Manager) -> Result<Mdd> {
    manager.limits().budget().scope(|| {
        if whole.exists(&[objective])?.count()? == whole.count()? * objective.size() {
            return Ok(whole.clone());
        }
        let mut values = Vec::from_iter(0..objective.size());
        if sense == Sense::Maximize {
            values.reverse();
        }
        let (mut best, mut better) = (Mdd::empty(manager), Mdd::empty(manager));
        for value in values {
            let first_met = whole.restrict(&[(objective, value)])?.difference(&better)?;
            better = better.or(&first_met)?;
            best = best.or(&first_met.and(&Mdd::literal(manager, objective, value)?)?)?;
        }
        Ok(best)
    })
}

impl FlatZinc {
    /// A variable for each cell that no other cell has, with both values if the cell is Boolean.
    fn own_cell_vars(&self, model: &mut Model) -> Result<Vec<IntVar>> {
        let mut met = Set::default();
        let mut vars = Vec::new();
        for cell in self.cells() {
            let is_boolean = cell.output.is_boolean;
            if is_boolean == self.booleans.contains(&cell.var) && met.insert(cell.var) {
                vars.push(cell.var);
                continue;
            }
            let copy = if is_boolean {
                model.bool_var()?
            } else {
                model.var_in(model.domain(cell.var)?)?
            };
            model.sum_in(&[(1, cell.var), (-1, copy)], 0)?;
            vars.push(copy);
        }
        Ok(vars)
    }

    /// All solutions as an MDD over the output variables, in a new manager that has the limits of
    /// `manager`. Each has the values that it was declared with. If those are over 65,536, it has the ones that
    /// presolve leaves, which must be no more.
    pub fn compile(&self, manager: &Manager, order: Order) -> Result<Archive> {
        let mut model = self.model_within(manager);
        self.check_bounded(&model)?;
        let vars = self.own_cell_vars(&mut model)?;
        self.show_cells(&mut model, &vars)?;
        let target = manager.sibling();
        let (compiled, objective) = match self.goal {
            None => (model.compile(&target, order)?, None),
            Some(goal) => {
                let (compiled, costs) = compile_with_costs(&model, goal.objective, &target, order)?;
                let weights =
                    costs.values.into_iter().map(|((var, value), cost)| (var, value, cost));
                let constant = costs.constant as f64;
                (
                    compiled,
                    Some(Objective { sense: goal.sense, constant, costs: weights.collect() }),
                )
            }
        };

        let mut shown = Vec::new();
        for (cell, &var) in self.cells().zip(&vars) {
            let declared = self.declared_domain(cell)?;
            shown.extend(
                Shown::new(&compiled, var, cell.name(), &declared, &cell.output.values).map(
                    |shown| {
                        if cell.output.is_boolean {
                            Shown { values: Values::Boolean, ..shown }
                        } else {
                            shown
                        }
                    },
                ),
            );
        }
        let mut diagram = compiled.diagram().clone();
        if let Some(goal) = self.goal.filter(|goal| !vars.contains(&goal.objective))
            && let Some(hidden) = Shown::new(
                &compiled,
                goal.objective,
                "_objective".into(),
                &Domain::default(),
                &None,
            )
        {
            diagram = only_best(&diagram, hidden.var, goal.sense, &target)?;
            shown.push(hidden);
        }
        archive_of(diagram, shown, objective)
    }
}
