//! The engines that count or sample a graph's family with no frontier: a tree decomposition, a determinant, and random walks.

use pleach_base::count::Count;
use pleach_base::{Map, Semiring, Set};
use pleach_core::{FineFloat, Limits, Result};
use pleach_formats::DnnfArchive;
use pleach_frontier::graph::{
    Algebra, AnyFamily, Bags, Family, Graph, Laplacian, Weighted, Wilson,
};
use pleach_logic::dnnf::{Gate, GateReader, Wire};

use super::first::of_set;
use super::offer::{Answer, Case, Engine, Fit, Offer, RIVAL, SEARCH, Task, offer};
use super::ranked::ranked;
use super::spec::has_only_assumptions;
use crate::problem::compiled::Compiled;
use crate::problem::kept::once;
use crate::problem::question::dimacs_literal;
use crate::problem::source::GraphFamily;

/// A graph of fewer vertices whose bags are small has a narrow frontier too.
const FEW_VERTICES: usize = 64;

/// The share of a tree decomposition. A frontier that is narrow enough to beat it mostly ends within its head start, and the
/// steps of a wide one take many times as long as they report.
const TREE_SHARE: f64 = 32.0;

/// A frontier has the trees of any graph with fewer edges within its head start.
const FEW_TREE_EDGES: usize = 40;

/// A determinant of up to the first number of steps takes half a second, and one past the second takes ten minutes.
const DETERMINANT_STEPS: [f64; 2] = [1e8, 1e11];

/// A wire carries up to so many literals, which saves a gate for most products. Longer lists would be copied again and again.
const WIRE_LITERALS: usize = 4;

/// About what it costs to record a gate.
const GATE_STEPS: usize = 60;

/// The algebra whose values are the wires of a DNNF. Its first gate is true.
struct Recording<'a> {
    reader: GateReader,
    gates: usize,
    is_allowed: &'a dyn Fn(usize, u32) -> bool,
    limits: &'a Limits,
}

impl Recording<'_> {
    fn gate(&mut self, is_sum: bool, wires: Vec<Wire>) -> Result<Wire> {
        self.limits.spend(GATE_STEPS)?;
        self.reader.add(&Gate { is_sum, wires })?;
        self.gates += 1;
        Ok(Wire { from: self.gates - 1, literals: Vec::new() })
    }

    fn product(&mut self, [a, b]: [&Wire; 2]) -> Result<Wire> {
        if a.from.min(b.from) > 0 || a.literals.len() + b.literals.len() > WIRE_LITERALS {
            return self.gate(false, vec![a.clone(), b.clone()]);
        }
        Ok(Wire { from: a.from.max(b.from), literals: [&a.literals[..], &b.literals].concat() })
    }
}

impl Algebra for Recording<'_> {
    type Value = Wire;

    fn leaf(&mut self, literal: Option<(usize, u32)>) -> Option<Wire> {
        let literals = literal.map(|(place, value)| dimacs_literal(&(place, value.into())));
        let is_allowed = literal.is_none_or(|(place, value)| (self.is_allowed)(place, value));
        is_allowed.then(|| Wire { from: 0, literals: literals.into_iter().collect() })
    }

    fn sum_of_products<'a>(&mut self, terms: impl Iterator<Item = [&'a Wire; 2]>) -> Result<Wire> {
        let mut wires = terms.map(|term| self.product(term)).collect::<Result<Vec<_>>>()?;
        if wires.len() == 1 { Ok(wires.remove(0)) } else { self.gate(true, wires) }
    }

    fn heap_bytes(wire: &Wire) -> usize {
        size_of_val(&wire.literals[..])
    }
}

fn sum<S: Semiring>(
    form: &GraphFamily,
    bags: &Bags,
    weight: &dyn Fn(usize, u32) -> Option<S>,
    limits: &Limits,
) -> Result<S> {
    let sum = bags.evaluate(&form.network.graph, &form.family, &mut Weighted(weight), limits)?;
    Ok(sum.unwrap_or(S::ZERO))
}

pub(super) fn decompose(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Case { source, question, task, .. } = case;
    let suits = match task {
        Task::Count | Task::Weigh(_) => true,
        // Beside a ranking, the search for bags alone would take longer than the answer.
        Task::Compile | Task::First(_) | Task::Sample(_) => {
            source.is_boolean && case.takes_dnnf() && ranked(case).is_none()
        }
        _ => false,
    };
    let form = source.forms.graph.as_ref().filter(|_| suits && has_only_assumptions(question));
    let Some(form @ GraphFamily { network, family, bags }) = form else { return Ok(None) };
    let is_small = network.graph.vertex_count() < FEW_VERTICES;
    let bags = once(bags, || {
        if !is_small && Bags::are_needless(&network.graph, family) {
            return Ok(None);
        }
        Bags::new(&network.graph, family, case.limits.limits())
    });
    let Some(bags) = bags? else { return Ok(None) };
    let fit = if is_small { Fit::Possible } else { Fit::Rival(TREE_SHARE) };
    let reason = "the graph is like a tree, whose branches need no common order";
    Ok(offer(Engine::TreeDecomposition, fit, reason, move |dd| {
        let (limits, mut assumed) = (dd.limits(), Map::<_, Vec<_>>::default());
        for &(place, number) in &question.assumed {
            assumed.entry(place).or_default().push(number);
        }
        let is_allowed = &|place: usize, value: u32| {
            assumed.get(&place).into_iter().flatten().all(|&number| number == form.number(value))
        };
        Ok(match task {
            Task::Count => {
                let one = |place, value| is_allowed(place, value).then_some(Count::ONE);
                Answer::Count(sum(form, bags, &one, limits)?.into())
            }
            Task::Weigh(weight) => {
                let weight = |place, value| {
                    is_allowed(place, value).then(|| weight(place, form.number(value)).into())
                };
                Answer::Weight(sum::<FineFloat>(form, bags, &weight, limits)?.rounded())
            }
            _ => {
                let reader = GateReader::new(limits);
                let mut recording = Recording { reader, gates: 0, is_allowed, limits };
                recording.gate(false, Vec::new())?;
                let root = bags.evaluate(&network.graph, family, &mut recording, limits)?;
                recording.gate(true, root.into_iter().collect())?;
                let dnnf = recording.reader.finish(source.variables)?;
                Answer::of(Compiled::Dnnf(DnnfArchive::new(source.names.get(dd)?.clone(), dnnf)?))
            }
        })
    }))
}

/// The graph, its family of edges and the edges that are left out, if the question asks no more than that.
fn without_edges(case: Case<'_>) -> Option<(&Graph, &Family, Set<usize>)> {
    let (form, assumed) = (case.source.forms.graph.as_ref()?, &case.question.assumed);
    let AnyFamily::Edges(family) = &form.family else { return None };
    let gone = assumed.iter().map(|&(edge, value)| (value == 0).then_some(edge));
    let gone = gone.collect::<Option<_>>().filter(|_| has_only_assumptions(case.question))?;
    Some((&form.network.graph, family, gone))
}

/// `fit`, unless a frontier has the trees of the graph at once.
fn beside_frontier(case: Case<'_>, fit: Fit) -> Fit {
    if case.source.variables < FEW_TREE_EDGES { Fit::Possible } else { case.unless_ordered(fit) }
}

pub(super) fn determinant(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let asked = without_edges(case).filter(|_| matches!(case.task, Task::Count));
    let matrix = asked.and_then(|(graph, family, gone)| {
        Laplacian::new(graph, family, &|edge| !gone.contains(&edge))
    });
    let Some(matrix) = matrix else { return Ok(None) };
    let fit = match DETERMINANT_STEPS.map(|steps| matrix.steps() <= steps) {
        [true, _] => Fit::Rival(SEARCH),
        [_, true] => Fit::Rival(RIVAL),
        _ => Fit::Possible,
    };
    let reason = "by Kirchhoff's theorem, the count is a determinant";
    Ok(offer(Engine::Determinant, beside_frontier(case, fit), reason, move |dd| {
        matrix.determinant(dd.limits()).map(Answer::Count)
    }))
}

pub(super) fn draw(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let (Task::Sample(seed), Some((graph, family, gone))) = (case.task, without_edges(case)) else {
        return Ok(None);
    };
    let Some(wilson) = Wilson::new(graph, family) else { return Ok(None) };
    let fit = beside_frontier(case, Fit::Rival(SEARCH));
    Ok(offer(Engine::Search, fit, "random walks draw each tree, by Wilson's method", move |dd| {
        let mut sets = wilson.samples(graph, &|edge| !gone.contains(&edge), seed, dd.limits())?;
        // The first is drawn within the race, as on a long and thin graph the walks are slow.
        let all = sets.next().transpose()?.map(Ok).into_iter().chain(sets);
        Ok(Answer::Samples(Box::new(all.map(|set| set.map(of_set)))))
    }))
}
