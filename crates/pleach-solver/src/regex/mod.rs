//! A regular expression as an automaton for one sequence of variables.
//!
//! The length of the sequence is known. So the subset construction goes position by position, and drops the states of the
//! nondeterministic automaton that cannot end in time. That keeps `.* 1 .{30}` small, where the usual one has 2^31 states.

mod parse;

use parse::{Pattern, parse};
use pleach_base::{Charge, Limits, Map, Ranges};
use pleach_core::{Error, Result};

/// The most values of one variable. Each may become a transition of every state.
const MAX_VALUES: u64 = 1 << 16;

/// The node of Thompson's automaton that accepts.
const END: usize = 0;

/// A node of Thompson's automaton. It leads on by one of its values, or without reading any if it has none.
struct Node<'a> {
    values: Option<&'a Ranges>,
    next: Vec<usize>,
}

struct Nondeterministic<'a> {
    nodes: Vec<Node<'a>>,
    /// That of the sequence.
    length: usize,
    limits: &'a Limits,
    charge: Charge,
}

/// Its first state is 0.
pub(crate) struct Unrolled {
    pub(crate) transitions: Vec<(u32, i64, u32)>,
    pub(crate) accepting: Vec<u32>,
}

/// The nodes that `edges` lead to from those of `starts` in any number of steps, in ascending order.
fn closure(starts: Vec<usize>, edges: &[Vec<usize>]) -> Vec<usize> {
    let (mut met, mut open) = (std::collections::BTreeSet::new(), starts);
    while let Some(node) = open.pop() {
        if met.insert(node) {
            open.extend(&edges[node]);
        }
    }
    met.into_iter().collect()
}

impl<'a> Nondeterministic<'a> {
    fn add(&mut self, values: Option<&'a Ranges>, next: Vec<usize>) -> Result<usize> {
        self.limits.check()?;
        // The node, and its edges once more in each direction.
        self.charge.add(3 * (size_of::<Node<'_>>() + size_of_val(&next[..])))?;
        self.nodes.push(Node { values, next });
        Ok(self.nodes.len() - 1)
    }

    /// The node that matches `pattern` and goes on to `next`.
    fn before(&mut self, pattern: &'a Pattern, next: usize) -> Result<usize> {
        match pattern {
            Pattern::Values(values) => self.add(Some(values), vec![next]),
            Pattern::Sequence(parts) => {
                parts.iter().try_rfold(next, |next, part| self.before(part, next))
            }
            Pattern::Alternatives(all) => {
                let starts = all.iter().map(|one| self.before(one, next)).collect::<Result<_>>()?;
                self.add(None, starts)
            }
            // To a sequence of this length, all greater counts are alike.
            &Pattern::Repeat(ref inner, least, most) => {
                let mut start = next;
                if most >= self.length.max(1) {
                    start = self.add(None, vec![next])?;
                    let again = self.before(inner, start)?;
                    self.nodes[start].next.push(again);
                } else {
                    for _ in least..most {
                        let once_more = self.before(inner, start)?;
                        start = self.add(None, vec![once_more, next])?;
                    }
                }
                (0..least.min(self.length + 1))
                    .try_fold(start, |start, _| self.before(inner, start))
            }
        }
    }

    /// For each node, where its edges that read no value lead, and where those into it come from.
    fn free_edges(&self) -> [Vec<Vec<usize>>; 2] {
        let [mut forward, mut back] = [(); 2].map(|()| vec![Vec::new(); self.nodes.len()]);
        for (from, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.values.is_none())
        {
            forward[from].clone_from(&node.next);
            for &to in &node.next {
                back[to].push(from);
            }
        }
        [forward, back]
    }

    /// For each position and the end, the nodes that can read a value there and then match the rest.
    fn live_nodes(&mut self, domains: &[&Ranges], back: &[Vec<usize>]) -> Result<Vec<Vec<usize>>> {
        let mut live = vec![vec![END]];
        for domain in domains.iter().rev() {
            self.limits.check()?;
            let targets = closure(live[live.len() - 1].clone(), back);
            let leads_on = |&node: &usize| {
                let Node { values, next } = &self.nodes[node];
                values.is_some_and(|values| {
                    targets.binary_search(&next[0]).is_ok()
                        && values.intersection(domain).size() > 0
                })
            };
            let nodes = Vec::from_iter((0..self.nodes.len()).filter(leads_on));
            self.charge.add(size_of_val(&nodes[..]))?;
            live.push(nodes);
        }
        live.reverse();
        Ok(live)
    }

    fn unroll(mut self, start: usize, domains: &[&Ranges]) -> Result<Unrolled> {
        let [forward, back] = self.free_edges();
        let live = self.live_nodes(domains, &back)?;
        let subset = |starts: Vec<usize>, position: usize| {
            let mut nodes = closure(starts, &forward);
            nodes.retain(|node| live[position].binary_search(node).is_ok());
            nodes
        };
        let (mut layer, mut transitions, mut states) =
            (vec![(subset(vec![start], 0), 0)], Vec::new(), 1);
        for (position, domain) in domains.iter().enumerate() {
            let (mut numbers, mut next_layer) = (Map::default(), Vec::new());
            for (nodes, from) in layer {
                for value in domain.spans().iter().flat_map(|span| span.least..=span.most) {
                    self.limits.check()?;
                    let reads =
                        |node: &&Node<'_>| node.values.is_some_and(|values| values.contains(value));
                    let readers = nodes.iter().map(|&node| &self.nodes[node]).filter(reads);
                    let next = subset(readers.map(|node| node.next[0]).collect(), position + 1);
                    if next.is_empty() {
                        continue;
                    }
                    if !numbers.contains_key(&next) {
                        self.charge.add(2 * (size_of::<Vec<usize>>() + size_of_val(&next[..])))?;
                        numbers.insert(next.clone(), states);
                        next_layer.push((next.clone(), states));
                        states = u32::checked_add(states, 1)
                            .ok_or(Error::too_large("states", u32::MAX.into()))?;
                    }
                    self.charge.add(4 * size_of::<(u32, i64, u32)>())?;
                    transitions.push((from, value as i64, numbers[&next]));
                }
            }
            layer = next_layer;
        }
        let accepting = layer.iter().filter(|(nodes, _)| nodes.contains(&END));
        Ok(Unrolled { transitions, accepting: accepting.map(|&(_, state)| state).collect() })
    }
}

/// The deterministic automaton of the words that match `text`, and have a value of each domain in turn.
pub(crate) fn automaton(
    text: &str,
    names: &[(&str, i64)],
    domains: &[&Ranges],
    limits: &Limits,
) -> Result<Unrolled> {
    let pattern = parse(text, names)?;
    if domains.iter().any(|domain| domain.size() > MAX_VALUES.into()) {
        return Err(Error::too_large("values of a variable in a regular expression", MAX_VALUES));
    }
    let nodes = vec![Node { values: None, next: Vec::new() }];
    let mut automaton =
        Nondeterministic { nodes, length: domains.len(), limits, charge: limits.memory().charge() };
    let start = automaton.before(&pattern, END)?;
    automaton.unroll(start, domains)
}
