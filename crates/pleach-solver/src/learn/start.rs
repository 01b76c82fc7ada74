//! Making a learner of a model.

use pleach_core::{Result, Sense};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::cores::Cores;
use super::decide::Branched;
use super::encode::Encoder;
use super::neighbourhood::{Neighbourhood, Structure};
use super::objective::Objective;
use super::probing::Probing;
use super::relaxed::Tightening;
use super::schedule::{Schedule, Style, Way};
use super::shares::Standing;
use super::{FIRST_SWEEP, Learner};
use crate::branching::{Branching, Phase, PhaseEnd, ValueOrder};
use crate::engine::SearchStats;
use crate::model::Model;
use crate::reduced::{Obstacle, Reduced};
use crate::solution::Goal;

/// About the steps of a descent for each variable of the clauses, and of making the relaxation for each of its terms.
const DESCENT_STEPS: u64 = 40;
const TERM_STEPS: u64 = 10;

/// With a seed, about so many variables start with a random score.
const SHUFFLED: u32 = 4096;

/// The model's phases, or else one for its shown variables but the objective.
fn phases_of(model: &Model, goal: Option<Goal>) -> Result<Vec<Phase<usize>>> {
    if !model.phases.is_empty() {
        return Ok(model.phases.clone());
    }
    let shown =
        model.shown.iter().copied().filter(|&var| goal.is_none_or(|it| it.objective != var));
    let vars = model.numbers(&Vec::from_iter(shown))?;
    Ok(vec![Phase { vars, branching: Branching::InputOrder, values: ValueOrder::Smallest }])
}

impl Learner {
    /// A learner, unless presolve shows that none is needed or that none fits.
    pub(crate) fn new(
        model: &Model,
        goal: Option<Goal>,
        style: Style,
        seed: Option<u64>,
    ) -> Result<Result<Self, Obstacle>> {
        let reduced = match Reduced::of(model, goal)? {
            Ok(reduced) => reduced,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let cost = reduced.cost.map(|cost| (cost, reduced.expanded(cost)));
        let Some(mut encoder) = Encoder::of(model, reduced)? else {
            return Ok(Err(Obstacle::TooLarge));
        };
        let degrees = model.statement.degrees();
        let (mut branched, mut phases, mut decisions) = (Vec::new(), Vec::new(), Vec::new());
        for Phase { vars, branching, values } in phases_of(model, goal)? {
            let looks_within = branching.looks_within() || values.looks_within();
            for &var in &vars {
                let is_listed = looks_within && encoder.list(var);
                let term = encoder.term(var);
                branched.push(Branched { term, is_listed, degree: degrees[var] });
            }
            phases.push(PhaseEnd { end: branched.len(), branching, values });
            decisions.extend(vars);
        }
        let (mut objective, mut structure) = (None, Structure::default());
        if let Some(((cost, form), goal)) = cost.zip(goal) {
            let mut sum = encoder.weighted(&form.terms);
            sum.constant += form.constant;
            decisions.retain(|&var| encoder.vars.root(var) != encoder.vars.root(cost));
            structure = Structure::new(model, &mut encoder, &decisions, &form.terms, &sum.terms);
            let sign = if goal.sense == Sense::Minimize { -1 } else { 1 };
            let term = -encoder.term(cost);
            objective = Some(Objective::new(term, sign, encoder.theory.store.most(term), sum));
        }
        let shown = model.numbers(&model.shown)?.into_iter().map(|var| encoder.term(var)).collect();
        let hint = |(var, value)| Ok((encoder.term(model.number(var)?), value));
        let hints = model.hints_among(|_| true).into_iter().map(hint).collect::<Result<_>>()?;

        let Encoder { mut sat, theory, rows, charge, .. } = encoder;
        let common = theory.store.literals.count();
        let mut rng = Pcg64Mcg::seed_from_u64(seed.unwrap_or(0));
        for var in 0..common {
            let is_shuffled = seed.is_some() && rng.random_range(0..common as u32) < SHUFFLED;
            sat.rank(var, if is_shuffled { rng.random::<f32>() / 1024.0 } else { 0.0 });
        }
        let forced = model.methods.forced_way.filter(|&way| goal.is_some() || way == Way::Probing);
        let mut schedule =
            Schedule::new(style, !model.phases.is_empty(), forced, DESCENT_STEPS * common as u64);
        schedule.charge(Way::Relaxed, TERM_STEPS * rows.size() as u64);
        Ok(Ok(Self {
            sat,
            theory,
            shown,
            cores: objective.as_ref().map_or_else(Cores::default, |it| Cores::new(&it.cost)),
            objective,
            style,
            branched,
            phases,
            first_open: 0,
            first_view: 0,
            hints,
            passed_hints: 0,
            aim: None,
            last_bounded: None,
            has_failed: false,
            is_at_solution: false,
            is_in_conflict: false,
            has_left_neighbourhood: false,
            schedule,
            standing: Standing::new(style),
            near: Neighbourhood::new(structure),
            tightening: if style == Style::Roaming {
                Tightening::default()
            } else {
                Tightening::new(rows)
            },
            has_cores_to_add: false,
            probing: Probing::default(),
            rng,
            next_sweep: FIRST_SWEEP,
            common,
            exports: None,
            imports: Vec::new(),
            waiting_bound: None,
            blocked: Vec::new(),
            stats: SearchStats { nodes: 1, ..SearchStats::default() },
            glue: (0, 0),
            charge,
            extra_steps: 0,
            reported_steps: 0,
        }))
    }
}
