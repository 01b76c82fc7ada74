//! The rule and the state that suit a family on a graph.

use pleach_core::{Fill, Intersection, Limits, Result, Spec, Step, Var, Words};

use super::acyclic::Acyclic;
use super::arcs::Directed;
use super::components::Components;
use super::degrees::Degrees;
use super::distances::Distances;
use super::family::Shape;
use super::frontier::Frontier;
use super::mates::Mates;
use super::partition::Partition;
use super::reduced::Reduced;
use super::single::Single;
use super::spec::{AnyRule, BOUNDABLE, EdgeSpec, Layout, Packed, Rule};
use super::tabulated::Tabulated;

/// Something to do with a spec, whatever its type.
pub(super) trait SpecUser: Sized {
    type Output;

    fn run_any(self, spec: impl Spec + 'static) -> Result<Self::Output>;

    /// For the spec of one rule.
    fn run<R: Rule, S: Packed>(self, spec: EdgeSpec<R, S>) -> Result<Self::Output> {
        self.run_any(spec)
    }

    /// For such a spec whose state is a word or two.
    fn run_small<R: Rule, S: Packed + Copy>(self, spec: EdgeSpec<R, S>) -> Result<Self::Output> {
        self.run(spec)
    }
}

/// A rule that has its answer before the first edge.
struct Constant(Step);

impl Rule for Constant {
    fn words(&self) -> usize {
        0
    }

    fn start(&self, _: &mut [u64]) -> Step {
        self.0
    }

    fn is_blocked(&self, _: usize, _: &[u64]) -> bool {
        false
    }

    fn step(&self, _: usize, _: &mut [u64], _: bool) -> Step {
        self.0
    }
}

type OneWord<R> = EdgeSpec<R, u64>;
type TwoWords<R> = EdgeSpec<R, [u64; 2]>;
type Wide = EdgeSpec<AnyRule, Words>;

/// The walk of a shape together with that of its filters.
type Filtered = Intersection<Wide, Wide>;

fn both(shape: AnyRule, filters: AnyRule, layout: Layout) -> Result<Filtered> {
    Intersection::new(Wide::new(shape, layout.clone()), Wide::new(filters, layout))
}

impl Reduced<'_> {
    /// The lower bounds of a path or cycle that takes the edges in this order.
    pub(super) fn distances(&self, edges: &[usize]) -> Distances {
        let frontier = self.lay_out(edges, Vec::new()).1;
        Distances::new(&frontier, &self.degrees, self.shape == Shape::Cycle)
    }

    fn lay_out(&self, edges: &[usize], vars: Vec<Var>) -> (Layout, Frontier) {
        let mut layout = Layout { vars, positions: vec![], edges: vec![] };
        for (position, &edge) in (0..).zip(edges) {
            layout.edges.push(layout.positions.len() as u32);
            layout.positions.extend(self.is_live[edge].then_some(position));
        }
        let hands_over = self.is_line() || self.shape == Shape::Any;
        (layout, Frontier::of_edges(self.graph.vertices, &self.live_among(edges), hands_over))
    }

    fn components<const BITS: usize>(&self, frontier: &Frontier) -> Components<BITS> {
        Components::new(frontier, self.graph.vertices, &self.shape)
    }

    /// Whether a rule for components needs one for degrees beside it.
    fn is_filtered(&self) -> bool {
        let seen_to = usize::from(matches!(self.shape, Shape::Single { .. }));
        self.bound.is_some()
            || self.degrees.iter().any(|&(least, most)| least > seen_to || most < usize::MAX)
    }

    /// The rule of the shape, and the one for any filters that it does not see to.
    fn wide_rules(
        &self,
        edges: &[usize],
        frontier: &Frontier,
        limits: Option<&Limits>,
    ) -> Result<(AnyRule, Option<AnyRule>)> {
        let (width, any) = (frontier.width, usize::MAX);
        let degrees = || -> AnyRule {
            if Degrees::<8, BOUNDABLE>::fits(width, any, &self.degrees) {
                Box::new(Degrees::<8, BOUNDABLE>::new(frontier, &self.degrees, self.bound))
            } else {
                Box::new(Degrees::<32, BOUNDABLE>::new(frontier, &self.degrees, self.bound))
            }
        };
        let mut shape: AnyRule = match &self.shape {
            _ if self.is_refuted => return Ok((Box::new(Constant(Step::Reject)), None)),
            Shape::Any => return Ok((degrees(), None)),
            Shape::Path if let Some(rule) = Acyclic::new(self, edges) => {
                return Ok((Box::new(rule), None));
            }
            _ if self.is_line() && Mates::<8>::fits(width, any, false) => {
                Box::new(Mates::<8, BOUNDABLE>::new(self, frontier))
            }
            _ if self.is_line() => Box::new(Mates::<32, BOUNDABLE>::new(self, frontier)),
            &Shape::Single { is_acyclic } if Single::<8>::fits(width, any) => {
                Box::new(Single::<8>::new(frontier, &self.degrees, is_acyclic))
            }
            &Shape::Single { is_acyclic } => {
                Box::new(Single::<32>::new(frontier, &self.degrees, is_acyclic))
            }
            Shape::Partition(parts) => {
                let rule = Partition::new(frontier, self.graph.vertices, parts)?;
                match limits.filter(|_| rule.gains_by_outline()) {
                    Some(limits) => Box::new(rule.outlined(limits)?),
                    None => Box::new(rule),
                }
            }
            shape if Components::<8>::fits(width, any, shape) => {
                Box::new(self.components::<8>(frontier))
            }
            _ => Box::new(self.components::<32>(frontier)),
        };
        if let Some(bounds) = &self.arc_degrees {
            shape = Box::new(Directed::new(shape, &self.live_among(edges), bounds));
        }
        Ok((shape, (self.is_filtered() && !self.is_line()).then(degrees)))
    }

    /// The spec that serves every family and width.
    pub(super) fn general(&self, edges: &[usize], vars: Vec<Var>) -> Result<Filtered> {
        let (layout, frontier) = self.lay_out(edges, vars);
        let (shape, filters) = self.wide_rules(edges, &frontier, None)?;
        both(shape, filters.unwrap_or(Box::new(Constant(Step::Accept(Fill::Free)))), layout)
    }

    /// Runs `user` on the spec with the smallest state that will do.
    pub(super) fn run<J: SpecUser>(
        &self,
        edges: &[usize],
        vars: Vec<Var>,
        limits: &Limits,
        user: J,
    ) -> Result<J::Output> {
        let (layout, frontier) = self.lay_out(edges, vars);
        let (width, shape, is_cycle) = (frontier.width, &self.shape, self.shape == Shape::Cycle);
        match shape {
            _ if self.is_refuted || self.bound.is_some() || self.arc_degrees.is_some() => {}
            Shape::Any if Degrees::<1>::fits(width, 1, &self.degrees) => {
                let rule = Degrees::<1>::new(&frontier, &self.degrees, None);
                return user.run_small(OneWord::new(rule, layout));
            }
            Shape::Path | Shape::Cycle if Mates::<4>::fits(width, 1, is_cycle) => {
                let rule = Mates::<4>::new(self, &frontier);
                if Tabulated::pays(&rule, &frontier) {
                    return user.run_small(OneWord::new(Tabulated::new(rule, &frontier), layout));
                }
                return user.run_small(OneWord::new(rule, layout));
            }
            Shape::Path | Shape::Cycle if Mates::<5>::fits(width, 2, is_cycle) => {
                return user.run_small(TwoWords::new(Mates::<5>::new(self, &frontier), layout));
            }
            Shape::Any | Shape::Path | Shape::Cycle => {}
            _ if self.is_filtered() => {}
            Shape::Partition(parts) => {
                let rule = Partition::new(&frontier, self.graph.vertices, parts)?;
                if rule.gains_by_outline() {
                    let rule = rule.outlined(limits)?;
                    return match rule.words() {
                        1 => user.run(OneWord::new(rule, layout)),
                        _ => user.run(Wide::new(Box::new(rule), layout)),
                    };
                }
            }
            &Shape::Single { is_acyclic } if Single::<4>::fits(width, 1) => {
                let rule = Single::<4>::new(&frontier, &self.degrees, is_acyclic);
                return user.run_small(OneWord::new(rule, layout));
            }
            Shape::Single { .. } => {}
            _ if Components::<4>::fits(width, 1, shape) => {
                return user.run_small(OneWord::new(self.components::<4>(&frontier), layout));
            }
            _ if Components::<6>::fits(width, 2, shape) => {
                return user.run_small(TwoWords::new(self.components::<6>(&frontier), layout));
            }
            _ => {}
        }
        match self.wide_rules(edges, &frontier, Some(limits))? {
            (rule, None) => user.run(Wide::new(rule, layout)),
            (rule, Some(filters)) => user.run_any(both(rule, filters, layout)?),
        }
    }
}
