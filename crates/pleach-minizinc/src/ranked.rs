//! A model's solutions from the best on, by a search for each. That serves where a diagram would be too large.

use pleach_core::{Error, Manager, Result, Sense};
use pleach_solver::{
    Domain, Goal, IntVar, Model, SearchStats, Solution, Wanted, first_too_wide, search,
    suits_diagram,
};

use crate::answer::Answer;
use crate::flat::FlatZinc;

/// A cost is a double, which holds every whole number up to this.
const EXACT_COSTS: u64 = 1 << 53;

/// The solutions that have not been given yet.
#[derive(Debug)]
pub struct Ranking {
    flat: FlatZinc,
    /// Without those before the last.
    model: Model,
    goal: Goal,
    shown: Vec<IntVar>,
    last: Option<Solution>,
}

/// The name of an output variable that has too many values for a diagram, if there is one.
pub fn too_wide(flat: &FlatZinc, manager: &Manager) -> Result<Option<String>> {
    let wide = first_too_wide(&flat.model_within(manager), &flat.cell_vars())?;
    Ok(wide.and_then(|place| flat.cells().nth(place)).map(|cell| cell.name()))
}

impl Ranking {
    /// A ranking by the model's objective, unless that is not in this `sense`, or a diagram promises to do better.
    pub fn new(flat: &FlatZinc, manager: &Manager, sense: Option<Sense>) -> Result<Option<Self>> {
        let Some(goal) = flat.goal.filter(|goal| sense.is_none_or(|sense| sense == goal.sense))
        else {
            return Ok(None);
        };
        let (mut model, mut shown) = (flat.model_within(manager), flat.cell_vars());
        flat.check_bounded(&model)?;
        flat.show_cells(&mut model, &shown)?;
        if suits_diagram(&model, goal.objective)?
            || !flat.find_open(&model, &[goal.objective])?.is_empty()
        {
            return Ok(None);
        }
        shown.push(goal.objective);
        model.show_only(&shown)?;
        for own in &flat.annotations {
            model.branch_first(&own.vars, own.branching, own.values)?;
        }
        Ok(Some(Self { flat: flat.clone(), model, goal, shown, last: None }))
    }

    /// Leaves only the solutions that differ from this one in some output variable. None of those is better.
    fn rule_out(&mut self, solution: &Solution) -> Result<()> {
        let mut differences = Vec::new();
        for var in self.flat.cell_vars() {
            let differs = self.model.bool_var()?;
            self.model.sum_iff(&[(1, var)], Domain::from(solution[var]).complement(), differs)?;
            differences.push((1, differs));
        }
        self.model.sum_in(&differences, 1..)?;
        self.model.restrict(
            self.goal.objective,
            self.goal.better_than(solution[self.goal.objective]).complement(),
        )?;
        self.model.show_only(&self.shown)
    }

    /// The best of the solutions that are left, if any is.
    pub fn next_best(&mut self) -> Result<Option<Answer<'_>>> {
        if let Some(last) = self.last.take() {
            self.rule_out(&last)?;
        }
        let wanted = Wanted { goal: Some(self.goal), is_free: true, seed: None };
        let mut best = None;
        search(&self.model, wanted, &mut SearchStats::default(), &mut |solution| {
            best = Some(solution.clone());
            true
        })?;
        if best.as_ref().is_some_and(|own| own[self.goal.objective].unsigned_abs() > EXACT_COSTS) {
            return Err(Error::too_large("for the size of a cost", EXACT_COSTS));
        }
        self.last = best;
        Ok(self.last.as_ref().map(|solution| self.flat.answer(solution)))
    }
}
