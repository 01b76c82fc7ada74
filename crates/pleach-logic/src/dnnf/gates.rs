//! A decision-DNNF as files hold it: gates whose wires carry literals, with the free variables left out.

use pleach_base::{Charge, ones};
use pleach_core::{Error, Limits, MAX_VARS, Result, require};
use pleach_sat::Lit;

use super::{Dnnf, Recorder};
use crate::measure::Measure;

/// The literals of DIMACS, and an earlier gate, together.
#[derive(Clone, Debug, Default)]
pub struct Wire {
    /// The gate, by its place.
    pub from: usize,
    /// The literals.
    pub literals: Vec<i32>,
}

/// With no wires, a product is true and a sum is false.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    /// Whether one of its wires holds, or all.
    pub is_sum: bool,
    /// Its inputs.
    pub wires: Vec<Wire>,
}

/// Calls `visit` on each gate. The first is true, the last is the root, and each variable is in some wire.
pub fn for_each_gate<E: From<Error>>(
    dnnf: &Dnnf,
    mut visit: impl FnMut(&Gate) -> Result<(), E>,
) -> Result<(), E> {
    let mut count = 0;
    let mut add = |is_sum: bool, wires: Vec<Wire>| {
        count += 1;
        visit(&Gate { is_sum, wires }).map(|()| count - 1)
    };
    let mut places = vec![add(false, Vec::new())?; dnnf.nodes.len()];
    let wire = |node: u32, places: &[usize]| Wire {
        from: places[node as usize],
        literals: dnnf.nodes.node(node).literals.iter().map(|lit| lit.to_dimacs()).collect(),
    };
    let mut is_named = vec![false; dnnf.variables];
    for (id, _) in (0..).zip(dnnf.reached()).filter(|&(_, is_reached)| is_reached) {
        dnnf.check_at(id)?;
        let node = dnnf.nodes.node(id);
        for literal in node.literals {
            is_named[literal.var()] = true;
        }
        let wires: Vec<Wire> = node.children.iter().map(|&child| wire(child, &places)).collect();
        places[id as usize] = match &wires[..] {
            [] => 0,
            [only] if only.literals.is_empty() => only.from,
            _ => add(node.is_sum, wires)?,
        };
    }
    let Some(root) = dnnf.root else { return add(true, Vec::new()).map(drop) };
    let mut factors = vec![wire(root, &places)];
    for (variable, _) in (1..).zip(is_named).filter(|&(_, is_named)| !is_named) {
        let both =
            [-variable, variable].map(|literal: i32| Wire { from: 0, literals: vec![literal] });
        factors.push(Wire { from: add(true, both.into())?, literals: Vec::new() });
    }
    if factors.len() > 1 {
        factors = vec![Wire { from: add(false, factors)?, literals: Vec::new() }];
    }
    add(true, factors).map(drop)
}

/// A set of variables: the words of its bitset that have any, each after its place, in order.
type Support = Vec<(u32, u64)>;

/// The union of words in any order, and a variable that two of them have, if any.
fn united(mut words: Support) -> (Support, Option<u32>) {
    let mut shared = None;
    words.sort_by_key(|word| word.0);
    words.dedup_by(|next, kept| {
        if next.0 == kept.0 {
            shared = shared.or(ones(next.1 & kept.1).next().map(|bit| 64 * kept.0 + bit));
            kept.1 |= next.1;
        }
        next.0 == kept.0
    });
    (words, shared)
}

/// The variables of `all` that are not in `some`.
fn lacking(all: &Support, some: &Support) -> Vec<u32> {
    let (mut some, mut lacking) = (some.iter().peekable(), Vec::new());
    for &(place, bits) in all {
        let had = some.next_if(|word| word.0 == place).map_or(0, |word| word.1);
        lacking.extend(ones(bits & !had).map(|bit| 64 * place + bit));
    }
    lacking
}

/// A product that is not recorded yet.
#[derive(Clone, Default)]
struct Term {
    literals: Vec<Lit>,
    children: Vec<u32>,
    support: Support,
}

/// Makes a decision-DNNF of gates, and checks that no product has a variable twice.
pub struct GateReader {
    recorder: Recorder,
    /// The node and the variables of each gate that is not false.
    gates: Vec<Option<(u32, Support)>>,
    variables: usize,
    limits: Limits,
    charge: Charge,
}

impl GateReader {
    /// With no gate yet.
    pub fn new(limits: &Limits) -> Self {
        let (recorder, charge) = (Recorder::new(limits), limits.memory().charge());
        Self { recorder, gates: Vec::new(), variables: 0, limits: limits.clone(), charge }
    }

    /// The product of some wires, unless one of them is false.
    fn term(&mut self, wires: &[Wire]) -> Result<Option<Term>> {
        let (mut term, mut is_possible) = (Term::default(), true);
        for Wire { from, literals } in wires {
            require!(*from < self.gates.len(), "a wire comes from a gate that is not before it");
            match &self.gates[*from] {
                Some((_, support)) if support.is_empty() => {}
                Some((node, support)) => {
                    term.children.push(*node);
                    term.support.extend(support);
                }
                None => is_possible = false,
            }
            for &number in literals {
                let variable = number.unsigned_abs() as usize;
                let is_known = (1..=MAX_VARS).contains(&variable);
                require!(is_known, "{number} is not a literal of 1 to {MAX_VARS}");
                self.variables = self.variables.max(variable);
                term.literals.push(Lit::from_dimacs(number));
                term.support.push((((variable - 1) / 64) as u32, 1 << ((variable - 1) % 64)));
            }
            self.limits.memory().reserve(size_of_val(&term.support[..]))?;
        }
        let (support, shared) = united(term.support);
        let twice = shared.map_or(0, |var| var + 1);
        require!(shared.is_none(), "variable {twice} is in two parts of a product");
        Ok(is_possible.then_some(Term { support, ..term }))
    }

    /// The node of a term, with the variables of `all` that it lacks left free.
    fn record(&self, term: &Term, all: &Support) -> Result<u32> {
        match (&term.literals[..], &lacking(all, &term.support)[..], &term.children[..]) {
            ([], [], &[only]) => Ok(only),
            (literals, free, children) => self.recorder.product(literals, free, children.iter()),
        }
    }

    /// Adds a gate. That no two wires of a sum share a solution is checked only where one is always true.
    pub fn add(&mut self, gate: &Gate) -> Result<()> {
        self.limits.check()?;
        let (mut terms, mut all) = (Vec::new(), Support::new());
        let groups: Vec<&[Wire]> =
            if gate.is_sum { gate.wires.chunks(1).collect() } else { vec![&gate.wires] };
        let mut charge = self.limits.memory().charge();
        for wires in groups {
            if let Some(term) = self.term(wires)? {
                charge.add(2 * size_of_val(&term.support[..]))?;
                all.extend(&term.support);
                terms.push(term);
            }
        }
        let may_be_apart = terms.len() < 2 || terms.iter().all(|term| !term.support.is_empty());
        require!(may_be_apart, "two parts of a sum share a solution, as one is always true");
        let mut all = united(all).0;
        all.shrink_to_fit();
        let nodes =
            terms.iter().map(|term| self.record(term, &all)).collect::<Result<Vec<u32>>>()?;
        self.charge.add(size_of::<Term>() + size_of_val(&all[..]))?;
        self.gates.push(match nodes[..] {
            [] => None,
            [only] => Some((only, all)),
            _ => Some((self.recorder.sum(nodes.iter())?, all)),
        });
        Ok(())
    }

    /// Whether the gate with this place was added, and has no solution.
    pub fn is_false(&self, gate: usize) -> bool {
        matches!(self.gates.get(gate), Some(None))
    }

    /// The greatest variable of any wire so far.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Whether the last gate has a solution, and lacks any variable up to that one.
    pub fn has_gaps(&self) -> bool {
        let Some(Some((_, support))) = self.gates.last() else { return false };
        support.iter().map(|word| word.1.count_ones() as usize).sum::<usize>() < self.variables
    }

    /// The decision-DNNF whose root is the last gate, over at least [`variables`](Self::variables).
    pub fn finish(mut self, variables: usize) -> Result<Dnnf> {
        let greatest = self.variables;
        require!(variables >= greatest, "variable {greatest} is past the last, {variables}");
        let Some((node, support)) = self.gates.pop().flatten() else {
            return Ok(self.recorder.finish(variables, None));
        };
        let bits_from = |first: usize| u64::MAX >> 64usize.saturating_sub(variables - first);
        let all = (0..).zip((0..variables).step_by(64).map(bits_from)).collect();
        let term = Term { literals: Vec::new(), children: vec![node], support };
        let root = self.record(&term, &all)?;
        Ok(self.recorder.finish(variables, Some(root)))
    }
}
