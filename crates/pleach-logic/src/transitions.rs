//! A transition relation in parts, and the states that it reaches.

use pleach_base::{Map, Set};
use pleach_core::{Bdd, Budget, Error, Manager, Result, Var, check_distinct};

/// Neighbouring parts become one while that has no more nodes than this. Fewer parts take fewer products, but each costs more.
const CLUSTER_NODES: usize = 2500;

/// A part of the relation, and the variables that no later one has.
#[derive(Clone, Debug)]
struct Stage {
    relation: Bdd,
    retired: Vec<Var>,
}

/// The steps of a system, as a conjunction that is never built whole. Each variable is quantified after the last
/// part that has it.
///
/// ```
/// # use pleach_core::{Bdd, Manager};
/// # use pleach_logic::Transitions;
/// // A counter of two bits, which steps when it is enabled.
/// let dd = Manager::new();
/// let vars = dd.add_vars(&[2; 5])?;
/// let [enable, low, next_low, high, next_high] = [0, 1, 2, 3, 4].map(|place| Bdd::literal(&dd, vars[place], 1).unwrap());
/// let parts = [next_low.iff(&(&low ^ &enable))?, next_high.iff(&(&high ^ (&low & &enable)))?];
/// let counter = Transitions::new(&dd, parts, &[(vars[1], vars[2]), (vars[3], vars[4])], &vars[..1])?;
/// let reached = counter.reach(&!(low | high))?;
/// assert!(reached.states.is_true() && reached.depth == 3);
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Transitions {
    budget: Budget,
    stages: Vec<Stage>,
    /// Each variable of the next state, and that of the present.
    renaming: Vec<(Var, Var)>,
}

/// What [`Transitions::reach`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reached {
    /// All states that some number of steps leads to, the first ones too.
    pub states: Bdd,
    /// The most steps that one of them needs.
    pub depth: u64,
}

/// A part, and those of its variables that are to be quantified.
struct Part {
    relation: Bdd,
    support: Vec<Var>,
}

/// How many parts have each variable.
fn occurrences(parts: &[Part]) -> Map<Var, usize> {
    let mut counts = Map::default();
    for &var in parts.iter().flat_map(|part| &part.support) {
        *counts.entry(var).or_default() += 1;
    }
    counts
}

/// Orders the parts greedily: next is one that retires many of its variables, and brings in few inputs.
fn schedule(manager: &Manager, mut parts: Vec<Part>, inputs: &Set<Var>) -> Result<Vec<Part>> {
    let (mut counts, mut brought, mut ordered) = (occurrences(&parts), Set::default(), Vec::new());
    while !parts.is_empty() {
        manager.limits().check()?;
        let merit = |part: &Part| {
            let retired: f64 = part.support.iter().map(|var| 1.0 / counts[var] as f64).sum();
            let new =
                part.support.iter().filter(|var| inputs.contains(*var) && !brought.contains(*var));
            (retired - new.count() as f64 / 2.0) / (1 + part.support.len()) as f64
        };
        let merits = parts.iter().map(merit).enumerate().rev();
        let part = parts.remove(merits.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |best| best.0));
        for &var in &part.support {
            counts.entry(var).and_modify(|count| *count -= 1);
            brought.insert(var);
        }
        ordered.push(part);
    }
    Ok(ordered)
}

/// Merges neighbours while they stay small. An input that only one part has is quantified there at once.
fn cluster(manager: &Manager, parts: Vec<Part>, inputs: &Set<Var>) -> Result<Vec<Part>> {
    let (budget, mut counts) = (manager.limits().budget(), occurrences(&parts));
    let nodes = |bdd: &Bdd| Bdd::shared_nodes(manager, [bdd]).map(|all| all.with_complement_edges);
    let mut clusters: Vec<Part> = Vec::new();
    for mut part in parts {
        let is_private = |var: &Var, users: usize| inputs.contains(var) && counts[var] == users;
        let private = Vec::from_iter(part.support.extract_if(.., |var| is_private(var, 1)));
        part.relation = part.relation.within(&budget).exists(&private)?;
        let Some(last) = clusters.last_mut() else {
            clusters.push(part);
            continue;
        };
        let (common, new): (Vec<Var>, Vec<Var>) =
            part.support.iter().partition(|var| last.support.contains(var));
        let private = Vec::from_iter(common.iter().copied().filter(|var| is_private(var, 2)));
        let limited = last.relation.within(&budget).with_node_limit(4 * CLUSTER_NODES);
        match limited.and_exists(&part.relation, &private) {
            Ok(both) if nodes(&both)? <= CLUSTER_NODES => {
                last.relation = both;
                last.support.retain(|var| !private.contains(var));
                last.support.extend(new);
                for var in common {
                    counts.entry(var).and_modify(|count| *count -= 1);
                }
            }
            Ok(_) | Err(Error::TooLarge { .. }) => clusters.push(part),
            Err(error) => return Err(error),
        }
    }
    Ok(clusters)
}

impl Transitions {
    /// A step is possible where some values of the `inputs` satisfy all `parts`. Each pair is a variable and its copy
    /// in the next state. Any other variable keeps its value. Later calls are under the budget of `manager`.
    pub fn new(
        manager: &Manager,
        parts: impl IntoIterator<Item = Bdd>,
        pairs: &[(Var, Var)],
        inputs: &[Var],
    ) -> Result<Self> {
        let (present, next): (Vec<Var>, Vec<Var>) = pairs.iter().copied().unzip();
        check_distinct(&[&present, &next, inputs].concat())?;
        let inputs = Set::from_iter(inputs.iter().copied());
        let mut left = Set::from_iter(present.iter().chain(&inputs).copied());
        let budget = pleach_base::own_budget(manager.limits());
        let mut listed = Vec::new();
        for relation in [manager.constant(true)].into_iter().chain(parts) {
            let mut support = relation.within(&budget).support()?;
            support.retain(|var| left.contains(var));
            listed.push(Part { relation, support });
        }
        let clusters = cluster(manager, schedule(manager, listed, &inputs)?, &inputs)?;
        let mut stages = Vec::new();
        let ordered = schedule(manager, clusters, &inputs)?;
        for Part { relation, mut support } in ordered.into_iter().rev() {
            support.retain(|var| left.remove(var));
            stages.push(Stage { relation: relation.within(&budget), retired: support });
        }
        stages.reverse();
        stages[0].retired.extend(present.iter().filter(|var| left.contains(*var)));
        Ok(Self { budget, stages, renaming: next.into_iter().zip(present).collect() })
    }

    /// The states that one step leads to from `states`, which depend on no input and no copy.
    pub fn image(&self, states: &Bdd) -> Result<Bdd> {
        let mut product = states.clone();
        for Stage { relation, retired } in &self.stages {
            product = relation.and_exists(&product, retired)?;
        }
        product.within(&self.budget).rename(&self.renaming)
    }

    /// Takes steps from `initial`, breadth first, until no state is new.
    pub fn reach(&self, initial: &Bdd) -> Result<Reached> {
        let mut reached = Reached { states: initial.clone(), depth: 0 };
        let mut newest = initial.clone();
        loop {
            newest = self.image(&newest)?.within(&self.budget);
            newest.manager().limits().report("reaching", reached.depth as usize, 0);
            let all = newest.or(&reached.states)?;
            if all == reached.states {
                return Ok(reached);
            }
            // Stepping again from an old state does no harm, and the set may be simpler with some.
            newest = newest.simplify(&reached.states.not()?)?;
            reached = Reached { states: all, depth: reached.depth + 1 };
        }
    }
}
