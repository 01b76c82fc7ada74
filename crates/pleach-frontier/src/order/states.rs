//! Judging an order of many-valued variables by the states that its cuts will have.

/// A constraint, as far as an order matters to it.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Its distinct variables.
    pub vars: Vec<usize>,
    /// The logarithm of about the most states that it has where a cut crosses it.
    pub log_width: f64,
}

/// The logarithm of about how many states all levels have. `log_sizes` has an entry for each variable.
pub fn log_states(order: &[usize], log_sizes: &[f64], scopes: &[Scope]) -> f64 {
    let levels = super::places_in(log_sizes.len(), order.iter().copied());
    // First each level's change from the one before, and then its own size.
    let mut sizes = vec![0.0; order.len()];
    for scope in scopes {
        let mut vars = scope.vars.clone();
        vars.sort_by_key(|&var| levels[var]);
        let all: f64 = vars.iter().map(|&var| log_sizes[var]).sum();
        let (mut above, mut before) = (0.0, 0.0);
        for var in vars {
            above += log_sizes[var];
            let now = scope.log_width.min(above).min(all - above);
            sizes[levels[var]] += now - before;
            before = now;
        }
    }
    for level in 1..sizes.len() {
        sizes[level] += sizes[level - 1];
    }
    super::log_sum(&sizes)
}

/// Moves the variables of each independent part together, so that no cut crosses two parts. They
/// are numbered below `count`.
pub fn group_parts(order: &mut [usize], count: usize, scopes: &[Scope]) {
    let mut uses = vec![Vec::new(); count];
    for (index, scope) in scopes.iter().enumerate() {
        for &var in &scope.vars {
            uses[var].push(index);
        }
    }
    let mut parts = vec![None; count];
    let mut is_met = vec![false; scopes.len()];
    for (part, &first) in order.iter().enumerate() {
        let mut waiting = vec![first];
        while let Some(var) = waiting.pop() {
            if parts[var].is_some() {
                continue;
            }
            parts[var] = Some(part);
            for &index in &uses[var] {
                if !std::mem::replace(&mut is_met[index], true) {
                    waiting.extend(&scopes[index].vars);
                }
            }
        }
    }
    order.sort_by_key(|&var| parts[var]);
}
